//! Reading a runtime's report of why a program, or one of its threads, died.
//!
//! A program may print anything, so words alone count for nothing. A report must have the whole
//! form that the program's own runtime gives it, and the process must have ended as that runtime
//! ends it.

use super::source::OwnFile;
use super::{Language, SourceLine};
use crate::toolkit::process::Ending;
use crate::toolkit::process::job::Symptom;
use regex_lite::Regex;
use std::fmt;
use std::sync::OnceLock;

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
#[derive(Clone, Copy)]
enum Ends {
    /// Any ending counts, because a thread can die while the program goes on.
    Anyhow,
    Failing,
    With(i32),
    Aborted,
}

/// One form of report.
struct Form {
    languages: &'static [&'static str],
    ends: Ends,
    kind: CrashKind,
    /// Text that every such report holds. Looking for it is much quicker than trying the pattern.
    mark: &'static str,
    /// It may have the groups `name`, `detail` and `report`. The last is the report itself, where
    /// the pattern also takes in what comes before.
    pattern: &'static str,
}

const fn form(
    languages: &'static [&'static str],
    ends: Ends,
    kind: CrashKind,
    [mark, pattern]: [&'static str; 2],
) -> Form {
    Form { languages, ends, kind, mark, pattern }
}

const SANITIZED: &[&str] = &["C", "C++"];
const BAD_ACCESS: CrashKind = CrashKind::BadAccess { writes: None, variable: None };
const TRACEBACK: &str = "Traceback (most recent call last):";

/// The first form that matches counts, so each language has its special ones before its general
/// one.
#[rustfmt::skip]
static FORMS: [Form; 29] = {
    use CrashKind::{Exception, OutOfMemory, RecursionLimit, StackOverflow, Undefined};
    use Ends::{Aborted, Anyhow, Failing, With};
    [
        form(&["C++"], Aborted, OutOfMemory, ["std::bad_alloc", r"(?:terminate called after throwing an instance of '|terminating \w+ (?:to )?uncaught exception of type )(?<name>std::bad_alloc)"]),
        form(&["C++"], Aborted, Exception, ["terminat", r"(?:terminate called after throwing an instance of '|terminating \w+ (?:to )?uncaught exception of type )(?<name>[^'\s]*[^'\s:])(?:.*'\n  what\(\):  |: )?(?<detail>[^'\n].*)?"]),
        form(SANITIZED, Aborted, Exception, ["Assertion `", r".+:\d+: .*(?<name>Assertion) (?<detail>`.*' failed)"]),
        // This is how the C libraries of Windows and macOS put it.
        form(SANITIZED, Aborted, Exception, ["Assertion failed: ", r"(?<name>Assertion failed): (?<detail>.*?), (?:function .*, )?file .*, line \d+"]),
        // The C++ library quotes its own checks, such as that of an index, in another way.
        form(&["C++"], Aborted, Undefined, ["Assertion '", r".+:\d+: .*(?<name>Assertion) (?<detail>'.*' failed)"]),
        form(SANITIZED, Failing, OutOfMemory, ["AddressSanitizer", r"==\d+==ERROR: (?<name>AddressSanitizer): (?<detail>allocator is out of memory|out of memory|requested allocation size)"]),
        form(SANITIZED, Failing, StackOverflow, ["AddressSanitizer", r"==\d+==ERROR: AddressSanitizer: (?<name>stack-overflow)"]),
        form(SANITIZED, Failing, BAD_ACCESS, ["AddressSanitizer", r"==\d+==ERROR: AddressSanitizer: (?:attempting )?(?<name>[a-z][a-z-]+|SEGV|BUS)\b"]),
        form(SANITIZED, Failing, Undefined, [": runtime error: ", r".+:\d+(?::\d+)?: (?<name>runtime error): (?<detail>.*)"]),

        form(&["Rust"], Aborted, OutOfMemory, ["memory allocation of", r"(?<name>memory allocation) (?<detail>of \d+ bytes failed)\n"]),
        form(&["Rust"], Aborted, StackOverflow, ["has overflowed its stack", r"thread '.*'.* has overflowed its stack\nfatal runtime error: (?<name>stack overflow)"]),
        form(&["Rust"], Anyhow, Exception, [" panicked at ", r"thread '.*'.* (?<name>panic)ked at .+:\d+:\d+:\n(?<detail>.*)"]),

        form(&["Python"], With(1), OutOfMemory, ["MemoryError", r"(?s:.*)(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>MemoryError)(?:: (?<detail>.*))?)\n\z"]),
        form(&["Python"], Anyhow, OutOfMemory, ["MemoryError", r"Exception in thread .*:\n(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>MemoryError))\b"]),
        form(&["Python"], Anyhow, RecursionLimit, ["RecursionError", r"(?:Exception in thread .*:\n)(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>RecursionError): (?<detail>.*))"]),
        // This traceback is often so long that its heading is no longer kept.
        form(&["Python"], With(1), RecursionLimit, ["RecursionError", r#"(?m)^(?:  File ".*\n(?:    .*\n|  \[.*\n)*)+(?<name>RecursionError): (?<detail>.*)\n\z"#]),
        form(&["Python"], With(1), Exception, [TRACEBACK, r"(?s:.*)(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>[\w.]+)(?:: (?<detail>.*))?)"]),
        form(&["Python"], Anyhow, Exception, [TRACEBACK, r"Exception in thread .*:\n(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>[\w.]+)(?:: (?<detail>.*))?)"]),

        // The virtual machine is told to exit when its heap is full, in whichever thread.
        form(&["Java"], With(3), OutOfMemory, ["Terminating due to", r"Terminating due to (?<name>java\.lang\.OutOfMemoryError): (?<detail>.*)\n\z"]),
        form(&["Java"], Anyhow, OutOfMemory, ["OutOfMemoryError", r#"Exception in thread ".*" (?<name>java\.lang\.OutOfMemoryError): (?<detail>Java heap space|GC overhead.*)\n"#]),
        form(&["Java"], Anyhow, RecursionLimit, ["StackOverflowError", r#"Exception in thread ".*" (?<name>java\.lang\.StackOverflowError)\n"#]),
        form(&["Java"], Anyhow, Exception, ["Exception in thread", r#"Exception in thread "[^"\n]*" (?<name>[\w.$]+)(?:: (?<detail>.*))?\n"#]),

        form(&["Go"], With(2), OutOfMemory, ["out of memory", r"(?m)^(?<name>fatal error): (?<detail>(?:runtime: )?out of memory).*\n\n(?:runtime stack:|goroutine )"]),
        form(&["Go"], With(2), RecursionLimit, ["stack overflow", r"(?m)^fatal error: (?<name>stack overflow)\n\nruntime stack:"]),
        form(&["Go"], With(2), Exception, ["goroutine ", r"(?<name>panic|fatal error): (?<detail>.*)\n(?:.+\n)*\ngoroutine \d+ "]),

        form(&["JavaScript"], Aborted, OutOfMemory, ["heap out of memory", r"(?m)^FATAL ERROR: .* (?<name>JavaScript heap out of memory)$"]),
        form(&["JavaScript"], Failing, RecursionLimit, ["Maximum call stack", r"(?m)^(?<name>RangeError)(?: \[\w+\])?: (?<detail>Maximum call stack size exceeded)\n    at (?s:.*)\nNode\.js v"]),
        form(&["JavaScript"], Failing, Exception, ["\nNode.js v", r"(?m)^ *\^+\n+(?<report>(?<name>\w+)(?: \[\w+\])?: (?<detail>.*)\n(?:.*\n)*?    at (?s:.*))"]),

        form(&["Pascal"], Failing, Exception, [" at $", r"(?:An unhandled exception occurred at \$\w+:\n)?(?<name>Runtime error \d+|E[A-Z]\w+)(?: at \$\w+|: (?<detail>.*))\n  \$\w+"]),
    ]
};

/// Pascal has one form for all its errors, and only their names tell them apart.
const KINDS_BY_NAME: [(&str, CrashKind); 4] = [
    ("Runtime error 202", CrashKind::StackOverflow),
    ("EStackOverflow", CrashKind::StackOverflow),
    ("Runtime error 203", CrashKind::OutOfMemory),
    ("EOutOfMemory", CrashKind::OutOfMemory),
];

impl Crash {
    /// The report in `stderr`, if there is one. Where the language is not known, any runtime's
    /// counts.
    pub fn read(
        stderr: &str,
        ending: Ending,
        language: Option<&Language>,
        files: &[OwnFile],
    ) -> Option<Crash> {
        static PATTERNS: [OnceLock<Regex>; FORMS.len()] = [const { OnceLock::new() }; _];
        FORMS.iter().zip(&PATTERNS).find_map(|(form, pattern)| {
            let is_its_own = language.is_none_or(|it| form.languages.contains(&it.name));
            if !is_its_own || !form.ends.fits(ending) || !stderr.contains(form.mark) {
                return None;
            }
            let groups = pattern.get_or_init(|| compiled(form.pattern)).captures(stderr)?;
            let text = |group| groups.name(group).map_or("", |it| it.as_str()).to_owned();
            let report = groups.name("report").or(groups.get(0))?;
            let onwards = &stderr[report.start()..];
            let name = text("name");
            let kind = match KINDS_BY_NAME.into_iter().find(|it| it.0 == name) {
                Some((_, kind)) => kind,
                None if form.kind == BAD_ACCESS => bad_access(onwards),
                None => form.kind.clone(),
            };
            // Python lists the innermost call last, and the others list it first.
            let place = match form.languages {
                ["Python"] => OwnFile::places_in(files, report.as_str()).pop(),
                _ => OwnFile::places_in(files, onwards).into_iter().next(),
            };
            let line_of_name = stderr[..groups.name("name")?.start()].matches('\n').count();
            Some(Crash { kind, name, detail: text("detail"), place, line_of_name })
        })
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
    let first = |pattern| Some(compiled(pattern).captures(report)?.get(1)?.as_str().to_owned());
    let access = first(r"\b(READ|WRITE) (?:of size|memory access)");
    // For an access between two globals the report names both. We take the one that lies before the
    // access, because running past the end of an array is far more common.
    let variable = first(r"(?:to the right of|after) global variable '([^']+)'")
        .or_else(|| first(r"'([^']+)'.* <== Memory access"));
    CrashKind::BadAccess { writes: access.map(|it| it == "WRITE"), variable }
}

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a test compiles every pattern")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pattern_compiles_and_names_the_error() {
        for form in &super::FORMS {
            let pattern = super::compiled(form.pattern);
            assert!(pattern.capture_names().any(|it| it == Some("name")), "{}", form.pattern);
        }
    }
}
