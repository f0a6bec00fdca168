//! Reading a runtime's report of why a program, or one of its threads, died.
//!
//! A program may print anything, so words alone count for nothing. A report must have the whole
//! form that the program's own runtime gives it, and the process must have ended as that runtime
//! ends it.

use super::outline::{captures, regex};
use super::source::{OwnFile, SourceLine};
use crate::toolkit::process::Ending;
use crate::toolkit::process::job::Symptom;
use std::fmt;

/// A runtime's or sanitizer's report. `Display` gives its name and detail, not yet safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// What sort of death it was.
    pub kind: CrashKind,
    /// The runtime's name for the error, such as `IndexError`.
    pub name: String,
    /// The runtime's message, which may be empty.
    pub detail: String,
    /// The innermost line of the user's own code that the report names.
    pub place: Option<SourceLine>,
    /// The line of standard error, from 0, on which the report names the error.
    pub line_of_name: usize,
}

/// What sort of death a [`Crash`] was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CrashKind {
    /// An allocation failed, or a heap that is sized from the memory limit was full.
    OutOfMemory,
    /// The system's stack ran out.
    StackOverflow,
    /// The runtime's own limit on recursion was reached.
    RecursionLimit,
    /// An uncaught exception, a panic or a failed assertion.
    Exception,
    /// A sanitizer saw an access to memory that is not the program's, or no longer.
    BadAccess {
        /// Whether it was a write, if the sanitizer says.
        writes: Option<bool>,
        /// The array that was overrun, if the sanitizer names one.
        variable: Option<String>,
    },
    /// A sanitizer saw other undefined behaviour.
    Undefined,
}

/// How the process must have ended for a report to count.
#[derive(Clone, Copy, Debug)]
pub enum Ends {
    /// Any ending counts, because a thread can die while the program goes on.
    Anyhow,
    Failing,
    With(i32),
    Aborted,
}

/// One form of report.
#[derive(Debug)]
pub struct Form {
    ends: Ends,
    kind: CrashKind,
    /// Text that every such report holds. Looking for it is much quicker than trying the pattern.
    mark: &'static str,
    /// It may have the groups `name`, `detail` and `report`. The last is the report itself, where
    /// the pattern also takes in what comes before.
    pub pattern: &'static str,
    /// Whether its stack trace ends with the innermost call. Most begin with it.
    is_innermost_last: bool,
}

/// The kind of a [`Form`] whose details are read from the rest of the sanitizer's report.
pub const BAD_ACCESS: CrashKind = CrashKind::BadAccess { writes: None, variable: None };

impl Form {
    pub const fn new(
        ends: Ends,
        kind: CrashKind,
        mark: &'static str,
        pattern: &'static str,
    ) -> Form {
        Form { ends, kind, mark, pattern, is_innermost_last: false }
    }

    pub const fn innermost_last(mut self) -> Form {
        self.is_innermost_last = true;
        self
    }

    /// The report of this form in `stderr`, if there is one.
    pub fn read(&self, stderr: &str, ending: Ending, files: &[OwnFile]) -> Option<Crash> {
        if !self.ends.fits(ending) || !stderr.contains(self.mark) {
            return None;
        }
        let groups = regex(self.pattern).captures(stderr)?;
        let text = |group| groups.name(group).map_or("", |found| found.as_str()).to_owned();
        let report = groups.name("report").or(groups.get(0))?;
        let onwards = &stderr[report.start()..];
        let kind = if self.kind == BAD_ACCESS { bad_access(onwards) } else { self.kind.clone() };
        let place = match self.is_innermost_last {
            true => OwnFile::places_in(files, report.as_str()).pop(),
            false => OwnFile::places_in(files, onwards).into_iter().next(),
        };
        let line_of_name = stderr[..groups.name("name")?.start()].matches('\n').count();
        Some(Crash { kind, name: text("name"), detail: text("detail"), place, line_of_name })
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.detail.trim_end() {
            "" => f.write_str(&self.name),
            detail => write!(f, "{}: {detail}", self.name),
        }
    }
}

impl Ends {
    fn fits(self, ending: Ending) -> bool {
        match self {
            Ends::Anyhow => true,
            Ends::Failing => !ending.is_success(),
            Ends::With(status) => ending == Ending::Exit(status),
            Ends::Aborted => ending.shows(Symptom::Aborted),
        }
    }
}

/// Reads the rest of the address sanitizer's `report`.
fn bad_access(report: &str) -> CrashKind {
    let first = |pattern| captures(pattern, report).first().map(|&found| found.to_owned());
    let access = first(r"\b(READ|WRITE) (?:of size|memory access)");
    // For an access between two globals the report names both. We take the one that lies before the
    // access, because running past the end of an array is far more common.
    let variable = first(r"(?:to the right of|after) global variable '([^']+)'")
        .or_else(|| first(r"'([^'\n]+)'.* <== Memory access"));
    CrashKind::BadAccess { writes: access.map(|access| access == "WRITE"), variable }
}
