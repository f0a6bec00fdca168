//! What the search for a fix found: for people and as JSON.

use super::escape::{self, json_line};
use super::explanation::{DiagnosisReport, seconds, up_to};
use super::patch::FixReport;
use super::stress::{explain, grouped, headline, message};
use super::terminal::{diagnoses, pointing_at};
use crate::check::Code;
use crate::text::{counted, printable};
use crate::toolkit::fix::{Ending, FixResult, Fixer, MOST_BYTES, MOST_TOKENS, Passed, Sanitizers};
use crate::toolkit::problem::Problem;
use crate::toolkit::process::Size;
use annotate_snippets::{Group, Level};
use itertools::Itertools;
use serde::Serialize;

#[derive(Serialize)]
struct FixJson {
    verdict: Code,
    message: String,
    #[serde(flatten)]
    fix: FixReport,
    seed: u64,
    edits_tried: usize,
    diagnoses: Vec<DiagnosisReport>,
}

fn of_passed(Passed { cases, covered, sanitizers }: &Passed, problem: &Problem) -> String {
    let tests = if problem.groups.is_empty() { "all tests" } else { "the tests of every group" };
    let mut text = format!(
        "the edited program passed {tests}{} a stress test of {}",
        if covered.every_case_up_to > 0 { "," } else { " and" },
        grouped(*cases, "case")
    );
    if covered.every_case_up_to > 0 {
        text += &format!(", and every case {}", up_to(problem.edition(), covered.every_case_up_to));
    }
    match sanitizers {
        Sanitizers::Absent => text,
        Sanitizers::Silent => text + "; the sanitizers report nothing on the tests",
        Sanitizers::AsBefore(report) => {
            let line = report.place.as_ref().map(|place| format!(" on line {}", place.line));
            let (name, line) = (escape::line(&report.name), line.unwrap_or_default());
            format!("{text}; the sanitizers still report {name}{line}, as before the edit")
        }
    }
}

/// The search's outcome, on one line. `None` if the program got FAIL, so that no search was made.
fn conclusion(result: &FixResult, fixer: &Fixer) -> Option<String> {
    let budget = seconds(fixer.budget);
    let count = grouped(result.tried.values().sum::<usize>() as u64, "edit");
    let kinds = result.tried.iter().map(|(kind, count)| format!("{count} of {}", kind.subject()));
    let tried = match kinds.len() {
        0 => "no edit could be run".to_owned(),
        _ => format!("tried {count} ({})", kinds.format(", ")),
    };
    let mut text = match &result.ending {
        Ending::NotRejected if result.is_fail() => return None,
        Ending::NotRejected => return Some("there is nothing to fix".into()),
        Ending::OtherEdition(edition) => {
            format!(
                "no edit was tried, as the program is for another site: give --edition {edition}"
            )
        }
        Ending::Fixed(fix) => return Some(of_passed(&fix.passed, &fixer.plan.problem)),
        Ending::CannotJudge(why) => {
            format!("the edits cannot be tried: {}", printable(&why.to_string()))
        }
        Ending::OutOfTime if result.is_fail() => {
            format!("the budget of {budget} ended before the program had a verdict; raise --budget")
        }
        Ending::OutOfTime => {
            format!("no small fix was found within {budget}, and --budget allows more: {tried}")
        }
        Ending::Exhausted => format!("no small fix was found: {tried}"),
    };
    if let [first, others @ ..] = &result.too_large[..] {
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(" and {}", counted(others.len() as u64, "other file"))
        };
        let (bytes, tokens) = (Size(MOST_BYTES as u64), grouped(MOST_TOKENS as u64, "token"));
        text += &format!(
            "; left out {}{others}, as only {bytes} and {tokens} are edited",
            printable(first)
        );
    }
    Some(text)
}

/// The verdict and its diagnoses, each edit at its line, and what came of the search. It holds
/// colour codes.
pub fn terminal(result: &FixResult, fixer: &Fixer) -> String {
    let (stressed, plan) = (&result.stressed, &fixer.plan);
    let mut text = format!("{}\n{}", headline(stressed, plan), diagnoses(&explain(stressed, plan)));
    if let Some(fix) = result.fix() {
        let report = FixReport::new(fix, "");
        for edit in &report.edits {
            let title = Level::HELP.with_name("fix").primary_title(edit.action());
            text += &pointing_at(Group::with_title(title), &edit.line, edit.part.clone());
        }
        text.extend(
            report.doubt.map(|doubt| format!("warning: {doubt}; no better edit was found\n")),
        );
    }
    text.extend(conclusion(result, fixer).map(|line| line + "\n"));
    text
}

/// What `fix --json` prints. The paths in the patch start with `folder`.
pub fn json(result: &FixResult, fixer: &Fixer, folder: &str) -> String {
    let (stressed, plan) = (&result.stressed, &fixer.plan);
    let fix = result.fix().map(|fix| FixReport::new(fix, folder)).unwrap_or_default();
    let parts = [Some(message(stressed, plan)), conclusion(result, fixer), fix.doubt.clone()];
    json_line(&FixJson {
        verdict: stressed.code(),
        message: parts.into_iter().flatten().join("; "),
        fix,
        seed: plan.seed,
        edits_tried: result.tried.values().sum(),
        diagnoses: explain(stressed, plan).diagnoses,
    })
}
