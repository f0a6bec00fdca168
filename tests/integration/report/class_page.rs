//! The class report, as far as it can be checked without a browser.

use crate::support::page::{MARKUP, answer, assert_inert, data, examined, kept_moves};
use itertools::Itertools;
use jugs::check::{Audience, Examination};
use jugs::solve::Method;
use jugs::toolkit::attempt::Unbuilt;
use jugs::toolkit::attempt::{Attempt, RunFailure};
use jugs::toolkit::build::{CompileError, Crash, CrashKind, Submission};
use jugs::toolkit::judge::{Expectation, Judged, Results, TestSummary};
use jugs::toolkit::problem::Problem;
use jugs::toolkit::process::Ending;
use jugs::toolkit::report::{Explanation, html::class_page};
use serde_json::Value;
use std::time::Duration;

const LIMIT: usize = 5_000_000;

fn run(examination: Examination) -> Attempt {
    Attempt { cpu: Duration::from_millis(1234), memory: 200 << 20, ..examination.into() }
}

fn run_on_2_7_5(output: &str) -> Attempt {
    run(examined("2 7 5\n", output))
}

pub(super) fn judged(path: &str, tests: Vec<Attempt>) -> Judged {
    let (expected, unbuilt, score, insights) = Default::default();
    let tests = tests.into_iter().map(Some).collect();
    Judged {
        submission: Submission::File(path.into()),
        choice: Default::default(),
        program: None,
        expected,
        unbuilt,
        tests,
        score,
        insights,
    }
}

pub(super) fn class(submissions: Vec<Judged>) -> Results {
    let tests = submissions.iter().map(|judged| judged.tests.len()).max().unwrap();
    let tests = (1..=tests).map(|number| TestSummary {
        name: format!("secret/{number:02}"),
        cases: 1,
        group: None,
    });
    Results { problem: Problem::default(), tests: tests.collect(), submissions, timing: None }
}

fn class_of_200_by_25(run: impl Fn(u32, u32) -> Attempt) -> Results {
    let submission = |row| {
        let path = format!("class/{row:03} a student with a long name/solution.cpp");
        judged(&path, (0..25).map(|test| run(row, test)).collect())
    };
    class((0..200).map(submission).collect())
}

/// The explanations that each row's cells open.
fn explanations(page: &str) -> Vec<Vec<Value>> {
    let data = data(page);
    let opened = |cell: &str| {
        let index: usize = cell.split_once('"').unwrap().0.parse().unwrap();
        data["explanations"][index].clone()
    };
    let rows = page.split("<tr data-code").skip(1);
    rows.map(|row| row.split("data-why=\"").skip(1).map(opened).collect()).collect()
}

#[test]
fn each_failing_cell_has_its_own_explanation() {
    let right = || run_on_2_7_5("fill B\npour B A\nsuccess\n");
    let unbuilt = Judged {
        unbuilt: Some(Unbuilt::Rejected(CompileError::Reported {
            first_error: "c.cpp:1: error".to_owned(),
            place: None,
            output: "c.cpp:1: error\nexpected a semicolon".to_owned(),
        })),
        expected: Some(Expectation::Rejected),
        ..judged("class/c.cpp", Vec::new())
    };
    let page = class_page(&class(vec![
        judged("class/a.cpp", vec![right(), right(), right()]),
        judged("class/b.cpp", vec![run_on_2_7_5("fill A\n"), right(), run_on_2_7_5("oops\n")]),
        unbuilt,
    ]));
    let [a, b, c] = &explanations(&page)[..] else { panic!("three rows") };
    assert_eq!((a.len(), b.len(), c.len()), (0, 2, 1));
    assert_eq!(b[0]["replay"]["answer"]["segments"][0][1], "0");
    assert_eq!(b[1]["replay"]["others"][0]["text"], "oops");
    assert_eq!(c[0]["sections"][0][1], "c.cpp:1: error\nexpected a semicolon");
    assert!(page.contains("Class report: class/") && page.contains("expected rejected"));
    assert!(page.contains("colspan=\"3\">not run") && !page.contains("page-left-out"));
}

#[test]
fn causes_are_counted_by_submission_with_the_most_common_first() {
    let outputs = ["fill B \npour B A\nsuccess\n", "fill B\npour B A\n", "fill B\npour B A\n"];
    let submissions =
        outputs.map(|output| judged("s.c", vec![run_on_2_7_5(output), run_on_2_7_5(output)]));
    let page = class_page(&class(submissions.into()));
    let place = |text| page.find(text).unwrap_or_else(|| panic!("no {text}"));
    assert!(
        place("success is missing</span><i></i><b>2<")
            < place("trailing white space</span><i></i><b>1<")
    );
    assert_eq!(data(&page)["explanations"].as_array().unwrap().len(), 2, "equal ones are shared");
}

#[test]
fn a_run_without_its_trail_shows_a_shortest_answer_and_is_counted() {
    let mut attempt = run_on_2_7_5("fill A\n");
    attempt.examination.trail = None;
    let page = class_page(&class(vec![judged("a.c", vec![attempt])]));
    assert_eq!(explanations(&page)[0][0]["replay"]["answer"], Value::Null);
    assert_eq!(data(&page)["playerData"]["shortest"]["2 7 5"]["total"], 2);
    assert!(page.contains("leaves out all the moves of 1 failing run."));
}

#[test]
#[ignore = "slow; CI runs it"]
fn five_thousand_different_long_answers_stay_under_5_mb() {
    let outputs: Vec<_> =
        (0..25).map(|more| answer(999, 1000, 500 + more, Method::Cycle)).collect();
    let class = class_of_200_by_25(|row, test| {
        let input = format!("{} {} {}\n", 999 - test, 1000 - test, 1 + row);
        run(examined(&input, &format!("{}{row}\n", outputs[test as usize])))
    });
    let page = class_page(&class);
    assert!(page.len() < LIMIT, "{} bytes", page.len());
    assert!(page.contains("this page leaves out some moves of"));
    assert_eq!(page, class_page(&class), "the same results give the same page");
    let shortest = &data(&page)["playerData"]["shortest"];
    for (row, judged) in explanations(&page).iter().zip(&class.submissions) {
        let kept = kept_moves(&row[0]["replay"]["answer"]);
        assert!(kept.len() >= 100, "the deciding run has {} moves", kept.len());
        assert_eq!(kept.last(), Some(&1998));
        let beside = &shortest[row[0]["replay"]["case"].as_array().unwrap().iter().join(" ")];
        assert!(kept_moves(beside).len() as u64 >= beside["total"].as_u64().unwrap().min(50));
        for (cell, attempt) in row.iter().zip(judged.tests.iter().flatten()) {
            let message = Explanation::of_run(attempt, Audience::User).message();
            assert!(message.starts_with(cell["message"].as_str().unwrap()));
            assert_ne!(cell["replay"].is_object(), cell["noRoom"] == true);
        }
    }
}

#[test]
fn markup_everywhere_stays_text_and_under_5_mb() {
    let mut class = class_of_200_by_25(|row, test| Attempt {
        run_failure: Some(RunFailure::Crashed(Ending::Exit(1))),
        crash: Some(Crash {
            kind: CrashKind::Exception,
            name: MARKUP.to_owned(),
            detail: format!("{row} {test} {}", MARKUP.repeat(10)),
            place: None,
            line_of_name: 0,
        }),
        stderr: format!("{row} {test} \x1b{}\n", MARKUP.repeat(6)).repeat(12),
        ..run(examined(&format!("1 {} {}\n", 1000 - row, 500 + test), MARKUP))
    });
    let name = |index| format!("{MARKUP}\u{202e}/{index}{}", MARKUP.repeat(7));
    class
        .submissions
        .iter_mut()
        .enumerate()
        .for_each(|(at, judged)| judged.submission = Submission::Command(name(at)));
    class.tests.iter_mut().enumerate().for_each(|(at, test)| test.name = name(at));
    let page = class_page(&class);
    assert_inert(&page);
    assert!(page.len() < LIMIT, "{} bytes", page.len());
}
