//! The results of judging some programs on the same tests.

use super::Expectation;
use crate::check::Code;
use crate::toolkit::attempt::{Attempt, Unbuilt};
use crate::toolkit::build::{Choice, Program, Submission};
use crate::toolkit::diagnose::Insights;
use crate::toolkit::problem::{Problem, Score};
use std::time::Duration;

/// Every submission's results.
#[derive(Clone, Debug)]
pub struct Results {
    /// What they were held to.
    pub problem: Problem,
    /// In name order or, if the problem has groups, group by group after the samples.
    pub tests: Vec<TestSummary>,
    /// In the order given, and in name order within a folder.
    pub submissions: Vec<Judged>,
    /// How near to the time limit they run, if that was asked.
    pub timing: Option<Timing>,
}

/// A test without its data.
#[derive(Clone, Debug)]
pub struct TestSummary {
    /// Such as `secret/03-ties`. It comes from a file's name and is not yet safe to show.
    pub name: String,
    /// How many cases it has.
    pub cases: usize,
    /// The index of its group in the problem.
    pub group: Option<usize>,
}

/// One submission's results.
#[derive(Clone, Debug)]
pub struct Judged {
    /// What was handed in.
    pub submission: Submission,
    /// What `--expect` holds it to.
    pub expected: Option<Expectation>,
    /// Which of its candidates these results are of.
    pub choice: Choice,
    /// What that candidate was built into.
    pub program: Option<Program>,
    /// Why it did not become a program, if it did not.
    pub unbuilt: Option<Unbuilt>,
    /// Its run on each of [`Results::tests`], if it had one. So that a large class takes little
    /// memory, only the deciding run and the first few that fail keep their moves and their
    /// standard error.
    pub tests: Vec<Option<Attempt>>,
    /// What it earned, if the problem has groups and the verdict is not FAIL.
    pub score: Option<Score>,
    /// What following up its verdict has shown.
    pub insights: Insights,
}

/// The CPU time of one submission on one test. Both are given by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the fields are as just described")]
pub struct Timed {
    pub cpu: Duration,
    pub submission: usize,
    pub test: usize,
}

/// The runs that are nearest to the time limit.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The slowest run of any accepted program.
    pub slowest_accepted: Option<Timed>,
    /// Of the programs that break the limit, the one that needs the least time for its slowest
    /// test. A time of [`MARGIN`](super::MARGIN) limits or more means only that it was stopped again.
    pub fastest_over_limit: Option<Timed>,
}

impl Judged {
    /// The verdict: that of its first failing test, but PE only if nothing is worse.
    pub fn code(&self) -> Code {
        let of_tests = || self.deciding().map_or(Code::Accepted, |(_, attempt)| attempt.code());
        self.unbuilt.as_ref().map_or_else(of_tests, Unbuilt::code)
    }

    /// The run that gave a verdict other than AC, and its index.
    pub fn deciding(&self) -> Option<(usize, &Attempt)> {
        self.runs().nth(Code::deciding(&Vec::from_iter(self.runs().map(|(_, run)| run.code())))?)
    }

    /// Whether it has failed a test by its own fault.
    pub fn is_rejected(&self) -> bool {
        self.deciding().is_some() && self.code() != Code::Fail
    }

    /// Each run that it had, with the index of its test.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &Attempt)> {
        self.tests.iter().enumerate().filter_map(|(index, run)| Some((index, run.as_ref()?)))
    }

    /// How many tests it passed.
    pub fn passed(&self) -> usize {
        self.runs().filter(|(_, run)| run.passed()).count()
    }

    /// The CPU time of its slowest run, if it ran.
    pub fn cpu(&self) -> Option<Duration> {
        self.runs().map(|(_, run)| run.cpu).max()
    }

    /// The peak memory in bytes of its largest run, if it ran.
    pub fn memory(&self) -> Option<u64> {
        self.runs().map(|(_, run)| run.memory).max()
    }

    /// Whether it has the verdict that was expected or, if none was, AC.
    pub fn is_as_wanted(&self) -> bool {
        self.expected
            .unwrap_or(Expectation::Verdict(Code::Accepted))
            .is_met_by(self.code(), self.score.as_ref())
    }
}
