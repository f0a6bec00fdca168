//! The replay pages, as far as they can be checked without a browser.

use crate::support::page::{
    MARKUP, answer, assert_inert, data, examined, examined_under, kept_moves,
};
use jugs::check::{Audience, Examination, Failure, Rules};
use jugs::simulator::{Case, Goal, Move};
use jugs::solve::{Method, solve};
use jugs::toolkit::attempt::{Attempt, Culprit, RunFailure};
use jugs::toolkit::process::Ending;
use jugs::toolkit::report::Explanation;
use jugs::toolkit::report::html::{AnswersPage, verdict_page};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn examination_page(examination: &Examination, subject: &str) -> String {
    let attempt = Attempt::from(examination.clone());
    verdict_page(&Explanation::of_run(&attempt, Audience::User), subject, Vec::new())
}

fn replay_of(examination: &Examination) -> Value {
    data(&examination_page(examination, "t.out"))["replays"][0].take()
}

#[test]
fn a_wrong_answer_has_its_levels_its_lines_and_a_shortest_answer() {
    let output = "fill B\npour B A\nsuccess\nfill A\npour A B\nfill A\nsuccess\n";
    let page = examination_page(&examined("2 7 5\n3 5 4\n", output), "t.out");
    let data = data(&page);
    assert_eq!(
        data["replays"],
        json!([{
            "number": 2,
            "case": [3, 5, 4],
            "answer": {
                "total": 3,
                "segments": [[0, "040", [0, 0, 3, 0, 0, 3, 3, 3]]],
                "lines": [[1, 4]],
            },
            "others": [{ "moves": 3, "line": 7, "text": "success" }],
            "fault": { "other": 0, "problem": "success with A=3 B=3, but 4 is needed in either jug" },
        }])
    );
    assert_eq!(
        data["playerData"]["shortest"]["3 5 4"]["segments"],
        json!([[0, "152515", [0, 0, 0, 5, 3, 2, 0, 2, 2, 0, 2, 5, 3, 4]]])
    );
    assert!(page.contains("<title>Wrong answer: t.out</title>"));
}

#[test]
fn every_kind_of_fault_is_marked_in_its_place() {
    let success = |moves, line| json!([moves, line, "success"]);
    let mut strictest = Rules::default();
    (strictest.shortest, strictest.exact) = (true, true);
    for (output, place, others) in [
        ("fill B\n", ("other", 0), json!([[1, 2, null]])),
        ("fill B\noops\n", ("other", 0), json!([[1, 2, "oops"]])),
        ("fill B\npour B A\nsuccess\nx\n", ("other", 1), json!([success(2, 3), [2, 4, "x"]])),
        ("fill B\npour B A \nsuccess\n", ("move", 2), json!([success(2, 3)])),
        ("fill B\npour B A\nSuccess\n", ("other", 0), json!([success(2, 3)])),
        ("fill B\n\npour B A\nsuccess\n", ("other", 0), json!([[1, 2, ""], success(2, 4)])),
        ("\nfill B\npour B A\nsuccess\n", ("other", 0), json!([[0, 1, ""], success(2, 4)])),
        ("fill B\npour B A\nsuccess\n \n", ("other", 1), json!([success(2, 3), [2, 4, " "]])),
        ("fill B\nfill B\npour B A\nsuccess\n", ("other", 0), json!([success(3, 4)])),
    ] {
        let replay = replay_of(&examined_under("2 7 5\n", output, strictest));
        assert_eq!(replay["fault"][place.0], place.1, "{output:?}: {replay}");
        let found = replay["others"].as_array().unwrap().iter();
        let found =
            Value::from_iter(found.map(|row| json!([row["moves"], row["line"], row["text"]])));
        assert_eq!(found, others, "{output:?}");
    }
}

/// A right output for `2 7 5` and `1 2 1`, with up to three lines replaced.
fn edited_outputs() -> impl Strategy<Value = String> {
    const LINES: [&str; 9] = [
        "",
        "x",
        "success",
        "fill A",
        "Empty B",
        "pour B A ",
        "\nfill B",
        "empty A\nfill B\npour B A",
        "fill B pour B A success",
    ];
    prop::collection::vec((0..6_usize, prop::sample::select(&LINES[..])), 1..=3).prop_map(|edits| {
        let mut lines = ["fill B", "pour B A", "success", "fill A", "success", ""];
        edits.into_iter().for_each(|(index, line)| lines[index] = line);
        lines.join("\n")
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1005),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn moves_and_faults_stand_on_their_true_lines(output in edited_outputs(), flags: [bool; 3]) {
        let mut rules = Rules::default();
        [rules.shortest, rules.exact, rules.lenient] = flags;
        let examination = examined_under("2 7 5\n1 2 1\n", &output, rules);
        let replay = replay_of(&examination);
        let starts: Vec<(u64, u64)> = serde_json::from_value(replay["answer"]["lines"].clone())?;
        let line_of = |number: u64| {
            let (first, line) = starts.iter().rfind(|(first, _)| *first <= number).unwrap();
            line + number - first
        };
        let digits = replay["answer"]["segments"][0][1].as_str().unwrap_or_default();
        for (number, digit) in (1..).zip(digits.bytes()) {
            let written = output.lines().nth(line_of(number) as usize - 1).unwrap().to_lowercase();
            let instruction = Move::ALL[usize::from(digit - b'0')].as_str().to_lowercase();
            prop_assert!(written.contains(&instruction), "move {number} in {replay}");
        }
        let fault = &replay["fault"];
        let of_other = fault["other"].as_u64().and_then(|index| replay["others"][index as usize]["line"].as_u64());
        prop_assert_eq!(fault["move"].as_u64().map(line_of).or(of_other), examination.verdict.line());
    }
}

#[test]
fn the_first_move_that_differs_from_the_jurys_is_marked_within_its_line() {
    let mut rules = Rules::default();
    (rules.exact, rules.lenient) = (true, true);
    let replay = replay_of(&examined_under("2 7 5\n", "fill B empty A pour B A success", rules));
    assert_eq!(replay["fault"]["move"], 2);
    assert_eq!(replay["answer"]["lines"], json!([[1, 1], [2, 1], [3, 1]]));
}

#[test]
fn the_likely_cause_stands_apart_and_points_at_its_move() {
    let examination = examined("2 7 5\n", "fill B\npour B A\nempty B\nsuccess\n");
    let page = examination_page(&examination, "t.out");
    assert!(page.contains("but 5 is needed in either jug</p>"));
    assert!(page.contains("Likely cause:</b> C was held after move 2 (line 2) and then lost</p>"));
    assert_eq!(replay_of(&examination)["clue"], 2);
}

#[test]
fn an_accepted_output_is_replayed_without_a_fault() {
    let replay = replay_of(&examined("2 7 5\n", "fill B\npour B A\nsuccess\n"));
    assert_eq!((&replay["fault"], &replay["isReference"]), (&Value::Null, &json!(true)));
}

#[test]
fn visible_text_of_any_script_is_shown_and_the_rest_is_escaped() {
    let (long, cut) = ("水".repeat(30), "水".repeat(21) + "...");
    for (output, shown) in [
        ("请输入：", "请输入："),
        ("Ответ", "Ответ"),
        ("fill А", r"fill \xd0\x90"),
        ("水\u{a0}\u{202e}\u{200b}\x1b", r"水\xc2\xa0\xe2\x80\xae\xe2\x80\x8b\x1b"),
        (&long, &cut),
    ] {
        let examination = examined("3 5 4\n", output);
        let replay = replay_of(&examination);
        assert_eq!(replay["others"][0]["text"], shown);
        assert!(replay["fault"]["problem"].as_str().unwrap().contains(shown), "{replay}");
        assert!(examination.verdict.to_string().is_ascii(), "judges need ASCII");
    }
}

#[test]
fn a_failure_has_its_message_and_no_script() {
    let page = examination_page(&Failure::new("no such file").into(), "t.out");
    assert!(page.contains("Judging failed") && page.contains("no such file"));
    assert!(!page.contains("<script"));
}

#[test]
fn the_longest_answer_within_the_constraints_is_whole() {
    let output = answer(999, 1000, 1, Method::Cycle) + "success\n";
    let replay = replay_of(&examined("999 1000 1\n", &output));
    assert_eq!(kept_moves(&replay["answer"]), Vec::from_iter(1..=3994));
}

#[test]
fn of_millions_of_moves_the_ends_and_the_clue_are_kept() {
    // C is held after move 400,000, and the same pouring goes on to move 1,999,998.
    let output = answer(999_999, 1_000_000, 500_000, Method::Cycle) + "success\n";
    let page = examination_page(&examined("999999 1000000 899999\n", &output), "t.out");
    assert!(page.len() < 400_000, "{} bytes", page.len());
    let replay = &data(&page)["replays"][0];
    let (kept, clue) = (kept_moves(&replay["answer"]), replay["clue"].as_u64().unwrap());
    assert_eq!(replay["answer"]["total"], 1_999_998);
    assert!(kept.len() <= 10_000 && (400_000..400_010).contains(&clue), "{clue}");
    for number in [1, 1000, clue - 1000, clue, clue + 1000, 1_999_000, 1_999_998] {
        assert!(kept.contains(&number), "move {number}");
    }
}

#[test]
fn a_million_erratic_lines_give_a_small_page() {
    let output = "fill A\n\nempty A\n\n".repeat(250_000) + "success\n";
    let page = examination_page(&examined("3 5 4\n", &output), "t.out");
    assert!(page.len() < 200_000, "{} bytes", page.len());
    let replay = &data(&page)["replays"][0];
    assert_eq!(kept_moves(&replay["answer"]).last(), Some(&500_000));
    assert_eq!(
        replay["answer"]["lines"].as_array().unwrap().last(),
        Some(&json!([500_000, 999_999]))
    );
}

#[test]
fn a_crash_is_not_blamed_on_the_output_that_it_lost() {
    let attempt = Attempt {
        run_failure: Some(RunFailure::Crashed(Ending::Signal(11))),
        culprit: Some(Culprit::Only(Case::new(3, 5, 4).unwrap())),
        ..examined("3 5 4\n", "").into()
    };
    let mut explanation = Explanation::of_run(&attempt, Audience::User);
    explanation.input = "3 5 4\n".into();
    let page = verdict_page(&explanation, "sol.c", Vec::new());
    assert!(page.contains("Run-time error") && page.contains(">3 5 4</pre>"));
    assert!(!page.contains("Likely cause:") && !page.contains("Standard error"));
    let replay = &data(&page)["replays"][0];
    assert_eq!(replay["isCutOff"], true);
    let problem = replay["fault"]["problem"].as_str().unwrap();
    assert!(problem.contains("SIGSEGV") && problem.contains("not flushed was lost"), "{problem}");

    // Among other cases, the one in which the output breaks off may be innocent.
    let attempt = Attempt { culprit: None, ..attempt.clone() };
    let page = verdict_page(&Explanation::of_run(&attempt, Audience::User), "sol.c", Vec::new());
    assert!(!page.contains("<script"));
}

#[test]
fn other_peoples_text_stays_text_and_short() {
    let examination = examined("3 5 4\n", MARKUP);
    let long = format!("\x1b[2J\u{202e}{}", MARKUP.repeat(100_000));
    let attempt = Attempt { stderr: long.clone(), ..examination.into() };
    let mut explanation = Explanation::of_run(&attempt, Audience::User);
    explanation.reason = Explanation::new(explanation.code, &long, Audience::User).reason;
    explanation.input = explanation.reason.clone();
    let page = verdict_page(&explanation, &long, Vec::new());
    assert_inert(&page);
    assert!(page.len() < 100_000, "{} bytes", page.len());
    assert_eq!(data(&page)["replays"][0]["others"][0]["text"], MARKUP.replace('"', "\\\""));
}

fn solutions(cases: impl IntoIterator<Item = (u32, u32, u32)>, method: Method) -> String {
    let mut solutions = AnswersPage::default();
    for (a, b, c) in cases {
        let case = Case::new(a, b, c).unwrap();
        let moves = solve(case, Goal::Either, method).unwrap();
        solutions.add_solved(case, Some(&moves), Rules::default());
    }
    solutions.of_solver()
}

#[test]
fn a_shortest_answer_goes_beside_a_solution_only_if_that_is_another() {
    let data = data(&solutions([(3, 5, 4), (1, 2, 2)], Method::Cycle));
    assert_eq!(data["replays"][0]["answer"]["total"], 8);
    assert_eq!(data["playerData"]["shortest"]["3 5 4"]["total"], 6);
    assert_eq!(data["playerData"]["instructions"], json!(Move::ALL.map(Move::as_str)));
    let data = self::data(&solutions([(3, 5, 4)], Method::Bfs));
    assert_eq!(data["playerData"]["shortest"], json!({}));
}

#[test]
fn solutions_say_how_many_cases_they_leave_out() {
    let page = solutions((2..=251).map(|b| (1, b, 1)), Method::Bfs);
    assert_eq!(data(&page)["replays"].as_array().unwrap().len(), 100);
    assert!(page.contains("Answers to 250 cases"));
    assert!(page.contains("holds the first 100 and leaves out the other 150"));
    assert!(solutions([], Method::Bfs).contains("Answers to 0 cases"));
}

#[test]
fn solutions_of_the_largest_cases_stay_under_4_mb() {
    let page = solutions((0..20).map(|more| (999_999, 1_000_000, 900_000 + more)), Method::Cycle);
    assert!(page.len() < 4_000_000, "{} bytes", page.len());
    assert!(page.contains("holds the first 15 and leaves out the other 5"));
}
