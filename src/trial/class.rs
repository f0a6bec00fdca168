//! The results of judging some programs on the same tests.

use super::{Attempt, Expectation, Insights};
use crate::check::Code;
use crate::problem::Problem;
use crate::run::{CompileError, Obstacle, Submission};
use std::time::Duration;

/// Every submission's results.
#[derive(Clone, Debug)]
pub struct Class {
    /// What they were held to.
    pub problem: Problem,
    /// In name order.
    pub tests: Vec<TestSummary>,
    /// In the order given, and in name order within a folder.
    pub submissions: Vec<Judged>,
}

/// A test without its data.
#[derive(Clone, Debug)]
pub struct TestSummary {
    /// Such as `secret/03-ties`. It comes from a file's name and is not yet safe to show.
    pub name: String,
    /// How many cases it has.
    pub cases: usize,
}

/// One submission's results.
#[derive(Clone, Debug)]
pub struct Judged {
    /// What was handed in.
    pub submission: Submission,
    /// What `--expect` holds it to.
    pub expected: Option<Expectation>,
    /// Why it did not become a program, if it did not.
    pub unbuilt: Option<Unbuilt>,
    /// Its runs, in the order of [`Class::tests`]. Under `--fail-fast` they end with the deciding
    /// one. So that a large class takes little memory, only the deciding run and the first few that
    /// fail keep their moves and their standard error.
    pub tests: Vec<Attempt>,
    /// What following up its verdict has shown.
    pub insights: Insights,
}

/// Why a submission did not become a program that could be run.
#[derive(Clone, Debug)]
pub enum Unbuilt {
    /// Its source is at fault.
    Rejected(CompileError),
    /// Something else is.
    Obstructed(Obstacle),
}

impl Unbuilt {
    /// CE or FAIL.
    pub fn code(&self) -> Code {
        match self {
            Unbuilt::Rejected(_) => Code::CompileError,
            Unbuilt::Obstructed(_) => Code::Fail,
        }
    }
}

impl Judged {
    /// The verdict: that of its first failing test, but PE only if nothing is worse.
    pub fn code(&self) -> Code {
        let of_tests = || self.deciding().map_or(Code::Accepted, |(_, attempt)| attempt.code());
        self.unbuilt.as_ref().map_or_else(of_tests, Unbuilt::code)
    }

    /// The run that gave a verdict other than AC, and its index.
    pub fn deciding(&self) -> Option<(usize, &Attempt)> {
        deciding(&self.tests).map(|index| (index, &self.tests[index]))
    }

    /// How many tests it passed.
    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|it| it.passed()).count()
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
        self.expected.unwrap_or(Expectation::Verdict(Code::Accepted)).is_met_by(self.code())
    }
}

/// The index of the run that decides.
pub(super) fn deciding(attempts: &[Attempt]) -> Option<usize> {
    Code::deciding(&Vec::from_iter(attempts.iter().map(Attempt::code)))
}
