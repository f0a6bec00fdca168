//! Stress-testing: search for an input that breaks a program, then shrink it.
//!
//! Cases come in *files*, fixed by the seed and no larger than a suite's. For speed the search
//! joins files into *batches*, but only what fails within `--max-cases` is a finding.

mod plan;
mod runner;
mod search;
mod shrink;

pub use plan::{Covered, Plan, Shard};
pub use runner::Failing;
pub use search::{Remark, Run, Tally};
pub use shrink::{Finding, Standing};

use super::{Conditions, Unbuilt};
use crate::check::Code;
use crate::run::{Cancel, Program};
use runner::{Runner, Stop};
use std::num::NonZero;

/// How to stress a program.
pub struct Stress<'a> {
    /// Which cases to try.
    pub plan: &'a Plan,
    /// What the program is held to.
    pub conditions: Conditions,
    /// How many runs at one time.
    pub jobs: NonZero<usize>,
    /// Ends the work early, with the best so far.
    pub cancel: Cancel<'a>,
    /// Told of each step, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// A step of the work.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// So many cases have passed, which is about this share of the search.
    Searching(u64, f64),
    /// This is the smallest failing input so far.
    Shrinking(&'a Failing),
}

/// What came of a stress test.
#[derive(Clone, Debug)]
pub struct Stressed {
    /// How it ended.
    pub conclusion: Conclusion,
    /// The cases that passed, and those of the file that failed.
    pub cases_run: u64,
    /// What the cases that passed amount to.
    pub covered: Covered,
    /// What the runs that passed showed.
    pub tally: Tally,
}

/// How a stress test ended.
#[derive(Clone, Debug)]
pub enum Conclusion {
    /// At least one case was run, and nothing is wrong.
    Passed,
    /// An input breaks the program.
    Found(Box<Finding>),
    /// The program was not built, or could not be judged.
    Untested(Unbuilt),
    /// The user stopped the search before it found anything.
    Interrupted,
}

impl Stress<'_> {
    /// Searches, and shrinks what it finds.
    pub fn run(&self, program: &Program) -> Stressed {
        let runner = Runner { program, conditions: self.conditions, jobs: self.jobs };
        let mut searched = search::search(self, runner);
        // As for `judge`, the verdict is PE only if nothing is worse.
        if matches!(&searched.outcome, Ok(Some(it)) if it.attempt.code == Code::PresentationError) {
            let mut lenient = runner;
            lenient.conditions.rules.lenient = true;
            let further = search::search(self, lenient);
            if let Ok(Some(_)) = further.outcome {
                searched = further;
            }
        }
        let (mut cases_run, covered) = (searched.passed, self.plan.covered(searched.passed));
        let untested = |message| {
            Conclusion::Untested(Unbuilt {
                code: Code::Fail,
                message,
                compiler_output: String::new(),
            })
        };
        let conclusion = match searched.outcome {
            Ok(None) if cases_run == 0 => {
                untested("no case was run: this shard is empty".to_owned())
            }
            Ok(None) => Conclusion::Passed,
            Ok(Some(failing)) => {
                cases_run += failing.cases.len() as u64;
                let finding = shrink::shrink(self, runner, failing, covered.frontier);
                Conclusion::Found(Box::new(finding))
            }
            Err(Stop::Failed(message)) => untested(message),
            Err(Stop::Cancelled) => Conclusion::Interrupted,
        };
        Stressed { conclusion, cases_run, covered, tally: searched.tally }
    }
}

impl Stressed {
    /// The result for a program that was never run.
    pub fn unbuilt(unbuilt: Unbuilt) -> Stressed {
        let (covered, tally) = Default::default();
        Stressed { conclusion: Conclusion::Untested(unbuilt), cases_run: 0, covered, tally }
    }

    /// The verdict. A search that was cut short is no pass.
    pub fn code(&self) -> Code {
        match &self.conclusion {
            Conclusion::Passed => Code::Accepted,
            Conclusion::Found(finding) => finding.failing.attempt.code,
            Conclusion::Untested(unbuilt) => unbuilt.code,
            Conclusion::Interrupted => Code::Fail,
        }
    }

    /// The input that breaks the program, if one was found.
    pub fn finding(&self) -> Option<&Finding> {
        match &self.conclusion {
            Conclusion::Found(finding) => Some(finding),
            _ => None,
        }
    }
}
