//! A verdict for programs.

use crate::check::Verdict;
use serde_json::{Value, json};

/// `case` and `line` are null unless the output is rejected.
pub fn verdict(verdict: &Verdict) -> Value {
    json!({
        "verdict": verdict.code().to_string(),
        "message": verdict.to_string(),
        "case": verdict.case(),
        "line": verdict.line(),
    })
}
