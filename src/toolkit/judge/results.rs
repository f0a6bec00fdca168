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
    /// The problem whose rules and limits the submissions were judged under.
    pub problem: Problem,
    /// In name order or, if the problem has groups, group by group after the samples.
    pub tests: Vec<TestSummary>,
    /// In the order given, and in name order within a folder.
    pub submissions: Vec<Judged>,
    /// How near to the time limit the submissions run, if timing was asked for.
    pub timing: Option<Timing>,
}

/// A test without its data.
#[derive(Clone, Debug)]
pub struct TestSummary {
    /// Such as `secret/03-ties`. It comes from a file's name, so escape it before showing it.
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
    /// The result that `--expect` requires.
    pub expected: Option<Expectation>,
    /// Which of the submission's candidates these results are for.
    pub choice: Choice,
    /// The program built from the chosen candidate.
    pub program: Option<Program>,
    /// Why the submission could not be built or judged, if so.
    pub unbuilt: Option<Unbuilt>,
    /// Its run on each of [`Results::tests`], if it had one. So that a large class takes little
    /// memory, only the deciding run and the first few that fail keep their moves and their
    /// standard error.
    pub tests: Vec<Option<Attempt>>,
    /// What it earned, if the problem has groups and the verdict is not FAIL.
    pub score: Option<Score>,
    /// The diagnoses and caveats that explain the verdict.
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
    /// test. A time of [`MARGIN`](super::MARGIN) times the limit or more is only a lower bound,
    /// because the rerun was stopped too.
    pub fastest_over_limit: Option<Timed>,
}

impl Judged {
    /// The verdict: that of its first failing test, but PE only if nothing is worse.
    pub fn code(&self) -> Code {
        let of_tests = || self.deciding().map_or(Code::Accepted, |(_, attempt)| attempt.code());
        self.unbuilt.as_ref().map_or_else(of_tests, Unbuilt::code)
    }

    /// The run that decides a verdict other than AC, with the index of its test.
    pub fn deciding(&self) -> Option<(usize, &Attempt)> {
        self.runs().nth(Code::deciding(&Vec::from_iter(self.runs().map(|(_, run)| run.code())))?)
    }

    /// Whether the submission failed a test by its own fault, so not with a FAIL.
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

    /// The highest peak memory of its runs, in bytes, if it ran.
    pub fn memory(&self) -> Option<u64> {
        self.runs().map(|(_, run)| run.memory).max()
    }

    /// Whether the submission has the expected result, or AC if nothing was expected.
    pub fn is_as_wanted(&self) -> bool {
        self.expected
            .unwrap_or(Expectation::Verdict(Code::Accepted))
            .is_met_by(self.code(), self.score.as_ref())
    }
}
