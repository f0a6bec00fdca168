//! The verdict that a program is expected to get, as given by the name of its folder.

use crate::check::Code;
use crate::toolkit::problem::Score;
use std::fmt;
use std::path::Path;

/// What `--expect` wants of a program. `Display` gives the abbreviation, `rejected` or
/// `partial`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// Just this verdict.
    Verdict(Code),
    /// Any verdict on a program that ran and is not accepted.
    Rejected,
    /// A score above zero and below full.
    Partial,
}

impl Expectation {
    /// The folders' names: those of Kattis packages, and the same style for the other verdicts.
    pub const FOLDERS: [(&str, Expectation); 10] = [
        ("accepted", Self::Verdict(Code::Accepted)),
        ("wrong_answer", Self::Verdict(Code::WrongAnswer)),
        ("presentation_error", Self::Verdict(Code::PresentationError)),
        ("run_time_error", Self::Verdict(Code::RuntimeError)),
        ("time_limit_exceeded", Self::Verdict(Code::TimeLimitExceeded)),
        ("memory_limit_exceeded", Self::Verdict(Code::MemoryLimitExceeded)),
        ("output_limit_exceeded", Self::Verdict(Code::OutputLimitExceeded)),
        ("compile_error", Self::Verdict(Code::CompileError)),
        ("rejected", Self::Rejected),
        ("partially_accepted", Self::Partial),
    ];

    /// The expectation of the nearest folder above `file` whose name is in `FOLDERS`.
    pub fn of(file: &Path) -> Option<Expectation> {
        let file = std::path::absolute(file).ok()?;
        file.ancestors().skip(1).find_map(|folder| {
            Self::FOLDERS
                .into_iter()
                .find_map(|(name, verdict)| folder.ends_with(name).then_some(verdict))
        })
    }

    /// Whether a program with this verdict and score is as expected.
    pub fn is_met_by(self, code: Code, score: Option<&Score>) -> bool {
        match self {
            Expectation::Verdict(expected) => code == expected,
            Expectation::Rejected => Code::Accepted < code && code < Code::CompileError,
            Expectation::Partial => score.is_some_and(Score::is_partial),
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expectation::Verdict(code) => code.fmt(f),
            Expectation::Rejected => f.pad("rejected"),
            Expectation::Partial => f.pad("partial"),
        }
    }
}
