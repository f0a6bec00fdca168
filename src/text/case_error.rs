//! Why a case file cannot be used.

use super::case_line::Malformed;
use super::counted;
use crate::edition::Edition;
use crate::simulator::{Case, CaseError};
use std::{error, fmt, io};

pub(super) const MAX_LINE_BYTES: usize = 64 * 1024;

/// Why a case file cannot be used. `Display` gives the line and the cause.
#[derive(Debug)]
pub struct CaseFileError {
    pub(super) line: Option<u64>,
    pub(super) reason: Reason,
    pub(super) hint: EditionHint,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Reason {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("{0}")]
    Malformed(#[from] Malformed),
    #[error("{0}")]
    OutOfRange(#[from] CaseError),
    #[error("`{0}` has no answer: {1}")]
    Unsolvable(Case, CaseError),
    #[error(
        "`{case}` has no answer: {why}. Its numbers run on to line {last_line}, so one may be missing"
    )]
    UnsolvableAcrossLines { case: Case, why: CaseError, last_line: u64 },
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("one number alone; case files do not start with a count of cases, so remove it")]
    UnwantedCount,
    #[error("`0 0 0` is no case; case files end without a terminator, so remove it")]
    Terminator,
    #[error("expected three numbers A B C, found {0}")]
    NotThreeNumbers(usize),
    #[error("the count of cases is missing: every line holds three numbers")]
    MissingCount,
    #[error("the count is {count}, but the file ends after {}", cases_and_numbers(*.cases, *.numbers))]
    TooFewCases { count: u64, cases: u64, numbers: usize },
    #[error("the count is {0}, but more numbers follow that many cases")]
    TooManyCases(u64),
    #[error("no cases; expected a line `A B C` for each")]
    NoCases,
    #[error("no cases; expected their count, and then A, B and C for each")]
    NoCountedCases,
    #[error("no cases, but instructions; the files may be swapped")]
    Instructions,
}

fn cases_and_numbers(cases: u64, numbers: usize) -> String {
    match numbers {
        0 => counted(cases, "case"),
        _ => format!("{} and {}", counted(cases, "case"), counted(numbers as u64, "more number")),
    }
}

impl Reason {
    /// Whether no single line is at fault.
    pub fn concerns_the_whole_file(&self) -> bool {
        use Reason::*;
        matches!(
            self,
            Unreadable(_)
                | MissingCount
                | TooFewCases { .. }
                | NoCases
                | NoCountedCases
                | Instructions
        )
    }
}

/// The other editions whose format a faulty file matches. `Display` gives a clause to end a message
/// with, or nothing if there are none.
#[derive(Debug, Default)]
pub(crate) struct EditionHint(pub Vec<Edition>);

impl fmt::Display for EditionHint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags: Vec<_> = self.0.iter().map(|edition| format!("--edition {edition}")).collect();
        if flags.is_empty() {
            return Ok(());
        }
        write!(f, "; the file is laid out for {}", flags.join(" or "))
    }
}

impl CaseFileError {
    /// The line at fault, from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for CaseFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}{}", self.reason, self.hint)
    }
}

impl error::Error for CaseFileError {}
