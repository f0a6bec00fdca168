//! What an audit found, for people and for programs.

use super::terminal::table;
use crate::generate::{Audit, Coverage};
use crate::simulator::Case;
use crate::text::counted;
use serde::Serialize;

/// The errors that an audit found in the test data. Edge classes that no case covers are reported
/// separately. The names of the fields are JSON keys.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Faults {
    /// Cases that break the constraints. They count for no class.
    pub invalid_cases: u64,
    /// How many inputs have an answer beside them, each of which was checked.
    pub answer_files: u64,
    /// How many of the answer files are wrong.
    pub wrong_answer_files: u64,
}

/// The covered classes, then the gaps, then the totals.
pub fn text(audit: &Audit, faults: Faults) -> String {
    let (gaps, covered): (Vec<_>, Vec<_>) = audit.coverage().partition(|class| class.count == 0);
    let mut text = String::new();
    if !covered.is_empty() {
        text += &table(
            ["covered", "times"],
            covered.iter().map(|class| [class.name.to_owned(), class.count.to_string()]),
        );
        text += "\n";
    }
    if !gaps.is_empty() {
        let row =
            |gap: &Coverage| [gap.name.to_owned(), gap.exposes.to_owned(), example(gap.example)];
        text += &table(["missing", "lets through", "filled by"], gaps.iter().map(row));
        text += "\n";
    }
    if faults.answer_files > 0 {
        let checked = counted(faults.answer_files, "answer file");
        text += &format!("{checked} checked, {} wrong\n", faults.wrong_answer_files);
    }
    let (cases, files) = (counted(audit.cases, "valid case"), counted(audit.files, "file"));
    text += &format!(
        "{cases} in {files}: {} of {} edge classes covered",
        covered.len(),
        covered.len() + gaps.len()
    );
    text + if gaps.is_empty() { "\n" } else { "; `jugs-gen suite DIR` covers them all\n" }
}

fn example(cases: &[Case]) -> String {
    match cases {
        [case] => case.to_string(),
        [first, second] => format!("{first}, then {second}"),
        many => format!("{} cases such as {}", many.len(), many[0]),
    }
}

#[derive(Serialize)]
struct AuditJson<'a> {
    files: u64,
    cases: u64,
    #[serde(flatten)]
    faults: Faults,
    gaps: usize,
    classes: Vec<EdgeClassJson<'a>>,
}

#[derive(Serialize)]
struct EdgeClassJson<'a> {
    name: &'a str,
    count: u64,
    exposes: &'a str,
    example: Vec<[u32; 3]>,
}

/// Every class, covered or not.
pub fn json(audit: &Audit, faults: Faults) -> String {
    let classes = audit.coverage().map(|Coverage { name, exposes, count, example }| {
        let example = example.iter().map(|case| [case.a, case.b, case.c]).collect();
        EdgeClassJson { name, count, exposes, example }
    });
    let (files, cases, gaps) = (audit.files, audit.cases, audit.gaps());
    let json = AuditJson { files, cases, faults, gaps, classes: classes.collect() };
    serde_json::to_string_pretty(&json).expect("every key is a string") + "\n"
}
