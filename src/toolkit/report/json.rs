//! `jugs-check --json`: the verdict on one output, for programs to read.

use crate::check::Verdict;
use serde::Serialize;

#[derive(Serialize)]
struct VerdictJson {
    verdict: String,
    message: String,
    /// This and `line` are null unless the output is rejected.
    case: Option<u64>,
    line: Option<u64>,
}

/// One line of JSON, without its line feed.
pub fn verdict(verdict: &Verdict) -> String {
    let json = VerdictJson {
        verdict: verdict.code().to_string(),
        message: verdict.to_string(),
        case: verdict.case(),
        line: verdict.line(),
    };
    serde_json::to_string(&json).expect("strings and numbers can always be written")
}
