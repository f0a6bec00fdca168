//! Makes answers for pages, and reads pages back.

use jugs::check::{AnswerFile, Examination, Rules, examine};
use jugs::simulator::{Case, Goal};
use jugs::solve::{Method, solve};
use jugs::text::CaseReader;
use serde_json::Value;

pub const MARKUP: &str = "\"'></script><!--<img src=x>&amp;";

pub fn examined(input: &str, output: &str) -> Examination {
    examined_under(input, output, Rules::default())
}

pub fn examined_under(input: &str, output: &str, rules: Rules) -> Examination {
    examine(
        CaseReader::new(input.as_bytes(), rules.goal),
        output.as_bytes(),
        AnswerFile::None,
        rules,
    )
}

/// The moves, without `success`.
pub fn answer(a: u32, b: u32, c: u32, method: Method) -> String {
    let moves = solve(Case::new(a, b, c).unwrap(), Goal::Either, method).unwrap();
    moves.iter().flat_map(|step| [step.as_str(), "\n"]).collect()
}

/// The JSON that the page's script reads.
pub fn data(page: &str) -> Value {
    let (_, rest) = page.split_once("type=\"application/json\">").unwrap();
    serde_json::from_str(rest.split_once("</script").unwrap().0).unwrap()
}

/// The numbers of the moves in `route`.
pub fn kept_moves(route: &Value) -> Vec<u64> {
    let numbers = route["segments"].as_array().unwrap().iter().flat_map(|run| {
        let earlier = run[0].as_u64().unwrap();
        earlier + 1..=earlier + run[1].as_str().unwrap().len() as u64
    });
    numbers.collect()
}

/// No part of [`MARKUP`], and no character that disguises text, is in the page as it came.
#[track_caller]
pub fn assert_inert(page: &str) {
    assert!(page.contains("img src=x"), "the markup is not shown at all");
    assert_eq!(page.matches("</script>").count(), 2);
    for raw in ["<img", "<!--", "\x1b", "\u{202e}"] {
        assert!(!page.contains(raw), "{raw:?} is in the page");
    }
    let (markup, _) = page.split_once("<script").unwrap();
    assert!(!markup.contains("\"'>"), "a quote could end an attribute");
}
