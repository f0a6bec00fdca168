//! The results of judging some programs on the same tests.

use super::{Attempt, Conditions, Entry, Expectation, stderr};
use crate::check::Code;
use crate::interrupt::Interrupted;
use crate::run::{BuildError, Language, Submission};
use crate::text::{counted, printable};
use std::time::Duration;

/// Every program's results.
#[derive(Clone, Debug)]
pub struct Class {
    /// What they were held to.
    pub conditions: Conditions,
    /// In name order.
    pub tests: Vec<TestSummary>,
    /// In the order given, and in name order within a folder.
    pub submissions: Vec<Judged>,
}

/// A test without its data.
#[derive(Clone, Debug)]
pub struct TestSummary {
    /// Such as `secret/03-ties`. It comes from a file's name and is not escaped.
    pub name: String,
    /// How many cases it has.
    pub cases: usize,
}

/// One program's results.
#[derive(Clone, Debug)]
pub struct Judged {
    /// Its path as the user would type it, or its command line. Not escaped.
    pub path: String,
    /// Its language, if it is a source.
    pub language: Option<&'static str>,
    /// The verdict: that of its first failing test, but PE only if nothing is worse.
    pub code: Code,
    /// The reason, on one line and without the test's name. Safe to print.
    pub message: String,
    /// The first lines of the compiler's message, if it did not build. Safe to print.
    pub compiler_output: String,
    /// What `--expect` holds it to.
    pub expected: Option<Expectation>,
    /// Its runs, in the order of [`Class::tests`]: none if it did not build, and only those up to
    /// the deciding one under `--fail-fast`. Only the deciding run and the first few that fail
    /// keep their trail and standard error, so that a large class takes little memory.
    pub tests: Vec<Attempt>,
}

/// The verdict on a submission that did not become a program. The texts are safe to print.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    /// CE or FAIL.
    pub code: Code,
    /// The reason, on one line.
    pub message: String,
    /// The first lines of the compiler's message, unless `message` says it all.
    pub compiler_output: String,
}

impl Unbuilt {
    const LINES: usize = 30;

    /// Fails if the build was cancelled.
    pub fn new(error: BuildError) -> Result<Unbuilt, Interrupted> {
        let text = error.to_string();
        let lines: Vec<_> = text.lines().collect();
        let (code, message, rest) = match (error, &lines[..]) {
            (BuildError::Cancelled, _) => return Err(Interrupted),
            (BuildError::Failed(_), [first, rest @ ..]) => (Code::Fail, printable(first), rest),
            (BuildError::Failed(_), []) => (Code::Fail, String::new(), &[][..]),
            (BuildError::Rejected(_), [only]) => (Code::CompileError, stderr::shown(only), &[][..]),
            (BuildError::Rejected(_), all) => (Code::CompileError, stderr::first_error(all), all),
        };
        Ok(Unbuilt { code, message, compiler_output: stderr::first_lines(rest, Self::LINES) })
    }
}

impl Judged {
    pub(super) fn new(entry: &Entry, result: Result<Vec<Attempt>, Unbuilt>) -> Judged {
        let (tests, code, message, compiler_output) = match result {
            Ok(tests) => {
                let (code, message) = match deciding(&tests) {
                    Some(index) => (tests[index].code, tests[index].message.clone()),
                    None => (Code::Accepted, counted(tests.len() as u64, "test") + " passed"),
                };
                (tests, code, message, String::new())
            }
            Err(unbuilt) => (Vec::new(), unbuilt.code, unbuilt.message, unbuilt.compiler_output),
        };
        let language = match &entry.submission {
            Submission::File(file) => Language::of(file).map(|it| it.name),
            Submission::Command(_) => None,
        };
        let (path, expected) = (entry.submission.to_string(), entry.expected);
        Judged { path, language, code, message, compiler_output, expected, tests }
    }

    /// The run that gave a verdict other than AC, and its index.
    pub fn deciding(&self) -> Option<(usize, &Attempt)> {
        deciding(&self.tests).map(|index| (index, &self.tests[index]))
    }

    /// How many tests it passed.
    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|it| it.code == Code::Accepted).count()
    }

    /// The CPU time of its slowest run, if it ran.
    pub fn cpu(&self) -> Option<Duration> {
        self.tests.iter().map(|it| it.cpu).max()
    }

    /// The peak memory in bytes of its largest run, if it ran.
    pub fn memory(&self) -> Option<u64> {
        self.tests.iter().map(|it| it.memory).max()
    }

    /// Whether it has the verdict that was expected or, if none was, AC.
    pub fn is_as_wanted(&self) -> bool {
        self.expected.unwrap_or(Expectation::Verdict(Code::Accepted)).is_met_by(self.code)
    }
}

/// FAIL outranks everything, as the other verdicts are then not known to be the first.
pub(super) fn deciding(attempts: &[Attempt]) -> Option<usize> {
    let first_above = |code| attempts.iter().position(|it| it.code > code);
    [Code::CompileError, Code::PresentationError, Code::Accepted].into_iter().find_map(first_above)
}
