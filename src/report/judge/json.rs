//! `judge --json`.

use super::{deciding_test, kibibytes, milliseconds};
use crate::text::printable;
use crate::trial::{Attempt, Class, Judged, TestSummary};
use serde_json::{Value, json};

/// One line of JSON.
pub fn json(class: &Class) -> String {
    let submissions: Vec<_> = class.submissions.iter().map(|it| submission(class, it)).collect();
    let text = json!({ "submissions": submissions }).to_string();
    // JSON lets some control characters stand, and names may have them.
    let mut safe = String::with_capacity(text.len() + 1);
    for character in text.chars() {
        if matches!(character, ' '..='~') || !printable(&character.to_string()).starts_with('\\') {
            safe.push(character);
        } else {
            safe += &format!("\\u{:04x}", u32::from(character));
        }
    }
    safe + "\n"
}

fn submission(class: &Class, judged: &Judged) -> Value {
    json!({
        "path": judged.path,
        "language": judged.language,
        "verdict": judged.code.to_string(),
        "expected": judged.expected.map(|it| it.to_string()),
        "test": deciding_test(class, judged),
        "message": judged.message,
        "compiler_output": judged.compiler_output,
        "stderr": judged.deciding().map_or("", |(_, attempt)| &attempt.stderr),
        "passed": judged.passed(),
        "cpu_ms": judged.cpu().map(milliseconds),
        "memory_kib": judged.memory().map(kibibytes),
        "tests": class.tests.iter().zip(&judged.tests).map(test).collect::<Vec<_>>(),
    })
}

fn test((test, attempt): (&TestSummary, &Attempt)) -> Value {
    let rejection = attempt.examination.verdict.rejection().filter(|_| attempt.is_about_output());
    json!({
        "name": test.name,
        "verdict": attempt.code.to_string(),
        "message": attempt.message,
        "case": rejection.map(|it| it.number),
        "line": rejection.map(|it| it.line),
        "cpu_ms": milliseconds(attempt.cpu),
        "memory_kib": kibibytes(attempt.memory),
    })
}
