//! What an audit found, for people and for programs.

use super::terminal::table;
use crate::generate::{Audit, Coverage};
use crate::simulator::Case;
use crate::text::counted;
use serde_json::{Value, json};

/// The covered classes, then the gaps, then the totals.
pub fn text(audit: &Audit) -> String {
    let (gaps, covered): (Vec<_>, Vec<_>) = audit.coverage().partition(|it| it.count == 0);
    let mut text = String::new();
    if !covered.is_empty() {
        text += &table(
            ["covered", "times"],
            covered.iter().map(|it| [it.name.to_owned(), it.count.to_string()]),
        );
        text += "\n";
    }
    if !gaps.is_empty() {
        let row = |it: &Coverage| [it.name.to_owned(), it.exposes.to_owned(), example(it.example)];
        text += &table(["missing", "lets through", "filled by"], gaps.iter().map(row));
        text += "\n";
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
        many => format!("any {} cases", many.len()),
    }
}

/// Every class, covered or not. `invalid_cases` were left out of the counts.
pub fn json(audit: &Audit, invalid_cases: u64) -> Value {
    let class = |it: Coverage| {
        let example: Vec<_> = it.example.iter().map(|case| [case.a, case.b, case.c]).collect();
        json!({ "name": it.name, "count": it.count, "exposes": it.exposes, "example": example })
    };
    json!({
        "files": audit.files,
        "cases": audit.cases,
        "invalid_cases": invalid_cases,
        "gaps": audit.gaps(),
        "classes": audit.coverage().map(class).collect::<Vec<_>>(),
    })
}
