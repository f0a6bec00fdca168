//! Reading a runtime's report of why a program, or one of its threads, died.
//!
//! A program may print anything, so keywords alone prove nothing. A report must match the full
//! format that the program's runtime uses, and the process must have ended with the exit status or
//! signal that goes with that report.

use super::source::{OwnFile, SourceLine};
use super::synopsis::{captures, regex};
use crate::toolkit::process::Ending;
use crate::toolkit::process::job::Symptom;
use itertools::Itertools;
use std::fmt;

/// A runtime's or sanitizer's report. `Display` gives its name and detail, unescaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The kind of crash.
    pub kind: CrashKind,
    /// The runtime's name for the error, such as `IndexError`.
    pub name: String,
    /// The runtime's message, which may be empty.
    pub detail: String,
    /// The innermost line of the user's own code in the report or, after a stack overflow or too
    /// deep a recursion, the line that occurs most often in the report.
    pub place: Option<SourceLine>,
    /// The line of standard error, from 0, on which the report names the error.
    pub line_of_name: usize,
}

/// The kinds of [`Crash`].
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
    /// A sanitizer saw an invalid memory access, such as one out of bounds or after a `free`.
    BadAccess {
        /// Whether it was a write, if the sanitizer says.
        writes: Option<bool>,
        /// The array that was overrun, if that is certain.
        array: Option<Box<Array>>,
    },
    /// A sanitizer saw other undefined behaviour.
    Undefined,
}

/// An array, as a sanitizer reports it. An array on the heap has no name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    pub name: Option<String>,
    /// The line that declares or allocates it.
    pub declaration: Option<SourceLine>,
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

/// One format of crash report, and how to recognise it.
#[derive(Debug)]
pub struct Form {
    ends: Ends,
    kind: CrashKind,
    /// Text that every such report holds. Looking for it is much quicker than trying the pattern.
    mark: &'static str,
    /// A regular expression with the group `name`, and optionally `detail` and `report`. `report`
    /// marks the report itself, in a pattern that also matches text before the report.
    pub pattern: &'static str,
    /// Whether its stack trace ends with the innermost call. Most begin with it.
    is_innermost_last: bool,
}

/// The kind of a [`Form`] whose details are read from the rest of the sanitizer's report.
pub const BAD_ACCESS: CrashKind = CrashKind::BadAccess { writes: None, array: None };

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
        let kind =
            if self.kind == BAD_ACCESS { bad_access(onwards, files) } else { self.kind.clone() };
        let mut innermost_last = match self.is_innermost_last {
            true => OwnFile::places_in(files, report.as_str()),
            false => OwnFile::places_in(files, onwards).into_iter().rev().collect(),
        };
        let place = match kind {
            // The stack can run out on any line. The most frequent line is the recursive call.
            CrashKind::StackOverflow | CrashKind::RecursionLimit => {
                let counts = innermost_last.iter().counts_by(|place| (&place.file, place.line));
                innermost_last
                    .iter()
                    .max_by_key(|place| counts[&(&place.file, place.line)])
                    .cloned()
            }
            _ => innermost_last.pop(),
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

/// Each report of the sanitizers in `stderr`, with whatever follows it up to the next.
pub fn split_at_sanitizer_reports(stderr: &str) -> Vec<&str> {
    let lines = stderr.split_inclusive('\n');
    let offsets =
        lines.scan(0, |end, line| Some((std::mem::replace(end, *end + line.len()), line)));
    let starts = offsets.filter(|(_, line)| {
        line.contains("==ERROR: AddressSanitizer: ") || line.contains(": runtime error: ")
    });
    let bounds = starts.map(|(offset, _)| offset).chain([stderr.len()]);
    bounds.tuple_windows().map(|(start, end)| &stderr[start..end]).collect()
}

/// Reads the rest of the address sanitizer's `report`.
fn bad_access(report: &str, files: &[OwnFile]) -> CrashKind {
    let access = captures(r"\b(READ|WRITE) (?:of size|memory access)", report);
    let writes = access.first().map(|&access| access == "WRITE");
    CrashKind::BadAccess { writes, array: overrun_array(report, files).map(Box::new) }
}

/// The array that was overrun, if the access in `report` begins right at its end. For other stray
/// accesses the report names the nearest array, which may be an innocent neighbour.
fn overrun_array(report: &str, files: &[OwnFile]) -> Option<Array> {
    const GLOBAL: &str =
        r"located 0 bytes (?:to the right of|after) global variable '(.+?)' defined in ('.+?')";
    const ON_THE_HEAP: &str =
        r"located 0 bytes (?:to the right of|after) \d+-byte region.*\nallocated by ((?:.+\n)+)";
    const LOCAL: &str = r"in frame\n(?<frame>.*)(?s:.*)\[\d+, (?<end>\d+)\) '(?<name>.+)'(?: \(line (?<line>\d+)\))? <== Memory access at offset (?<offset>\d+) (?:partially )?overflows";
    let first_place = |text: &str| OwnFile::places_in(files, text).into_iter().next();
    if let Some(global) = regex(GLOBAL).captures(report) {
        return Some(Array { name: Some(global[1].into()), declaration: first_place(&global[2]) });
    } else if let Some(allocation) = regex(ON_THE_HEAP).captures(report) {
        return Some(Array { name: None, declaration: first_place(&allocation[1]) });
    }
    let local = regex(LOCAL).captures(report)?;
    let number = |group| local.name(group)?.as_str().parse::<usize>().ok();
    let declaration = first_place(&local["frame"]).and_then(|function| {
        files.iter().find(|file| file.path == function.file)?.place(number("line")?)
    });
    let array = Array { name: Some(local["name"].into()), declaration };
    (number("offset")? <= number("end")?).then_some(array)
}
