//! Stress-testing: search for an input that breaks a program, then shrink it.
//!
//! Cases come in *files*, which the seed fixes and which are no larger than a suite's tests. To
//! save starting the program so often, the search joins files into *batches* where the edition
//! allows it. A batch has more cases than a program must cope with, so a failure is a *finding*
//! only if it can be had within `--max-cases`.

mod counterexample;
mod plan;
mod search;
mod shrink;

pub use counterexample::Counterexample;
pub use plan::{Covered, Plan, Shard};
pub use search::{Cost, Remark, Tally};
pub use shrink::{Finding, Minimality};

use crate::check::Code;
use crate::toolkit::attempt::runner::Runner;
use crate::toolkit::attempt::{FailingInput, Setup};
use crate::toolkit::build::{Program, Submission, Variant};
use crate::toolkit::diagnose;
use crate::toolkit::diagnose::Insights;
use crate::toolkit::diagnose::inquiry::Inquiry;
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::judge::Unbuilt;
use crate::toolkit::process::RunError;
use search::Searched;
use std::thread;

/// How to stress a program.
pub struct Stress<'a> {
    /// What the program is built with and held to. Cancelling gives the best finding so far.
    pub setup: Setup<'a>,
    /// Which cases to try.
    pub plan: &'a Plan,
    /// Is told of each step, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// A step of the work.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// How many cases have passed, and roughly what share of the search that is, from 0 to 1.
    Searching(u64, f64),
    /// This is the smallest failing input so far.
    Shrinking(&'a FailingInput),
}

/// What came of a stress test.
#[derive(Clone, Debug, Default)]
pub struct Stressed {
    /// How it ended.
    pub conclusion: Conclusion,
    /// The cases that passed, and those of the file that failed.
    pub cases_run: u64,
    /// What the cases that passed amount to.
    pub covered: Covered,
    /// What the runs that passed showed.
    pub tally: Tally,
    /// What following up the conclusion has shown.
    pub insights: Insights,
}

/// How a stress test ended.
#[derive(Clone, Debug, Default)]
pub enum Conclusion {
    /// At least one case was run, and nothing is wrong.
    Passed,
    /// An input breaks the program.
    Found(Box<Finding>),
    /// The program was not built, or could not be judged.
    Untested(Unbuilt),
    /// This shard has no case.
    #[default]
    NoCases,
    /// The user stopped the search before it found anything.
    Interrupted,
}

impl Stress<'_> {
    /// Builds `submission`, searches, shrinks what it finds and explains it.
    pub fn run(&self, submission: &Submission) -> Result<Stressed, Interrupted> {
        let Setup { builder, diagnose, cancel, .. } = self.setup;
        let suite = self.plan.suite();
        let tests = Vec::from_iter(suite.iter().map(Vec::as_slice));
        let inquiry = Inquiry { setup: self.setup, submission, tests: &tests };
        let program = match inquiry.build()? {
            Ok(program) => program,
            Err((unbuilt, insights)) => {
                return Ok(Stressed {
                    conclusion: Conclusion::Untested(unbuilt),
                    insights,
                    ..Stressed::default()
                });
            }
        };
        let mut stressed = thread::scope(|scope| {
            // The diagnoses will need the sanitized build whatever the search finds, so it is built
            // into the cache meanwhile.
            if diagnose && submission.language().is_some_and(|it| it.has_sanitizers()) {
                let build = || builder.build(submission, Variant::Sanitized, cancel);
                drop(thread::Builder::new().spawn_scoped(scope, build));
            }
            self.search_and_shrink(&program)
        });
        match &mut stressed.conclusion {
            Conclusion::Passed if diagnose => {
                stressed.insights = diagnose::in_passing_program(&inquiry, &program);
            }
            Conclusion::Found(finding) if finding.standing != Minimality::Flaky => {
                match inquiry.follow_up(&program, &mut finding.failing) {
                    Ok(insights) => stressed.insights = insights,
                    Err(RunError::CannotJudge(it)) => {
                        stressed.conclusion = Conclusion::Untested(Unbuilt::CannotJudge(it))
                    }
                    Err(RunError::Cancelled) => {}
                }
            }
            _ => {}
        }
        Ok(stressed)
    }

    fn search_and_shrink(&self, program: &Program) -> Stressed {
        let runner = Runner::new(program, self.setup.problem, self.setup.jobs);
        if let Some(finding) = self.endless_from_the_start(runner) {
            return Stressed {
                conclusion: Conclusion::Found(Box::new(finding)),
                cases_run: 1,
                ..Stressed::default()
            };
        }
        let Searched { found, passed, tally } = self.search(runner);
        let (mut cases_run, covered) = (passed, self.plan.covered(passed));
        let conclusion = match found {
            Ok(None) if cases_run == 0 => Conclusion::NoCases,
            Ok(None) => Conclusion::Passed,
            Ok(Some(failing)) => {
                cases_run += failing.cases.len() as u64;
                Conclusion::Found(Box::new(shrink::shrink(self, runner, failing, covered.frontier)))
            }
            Err(RunError::CannotJudge(obstacle)) => {
                Conclusion::Untested(Unbuilt::CannotJudge(obstacle))
            }
            Err(RunError::Cancelled) => Conclusion::Interrupted,
        };
        Stressed { conclusion, cases_run, covered, tally, insights: Insights::default() }
    }

    /// A program that misses the end of its input fails on every input, and each run takes a whole
    /// limit. So the smallest case is tried at once, and nothing needs shrinking.
    fn endless_from_the_start(&self, runner: Runner) -> Option<Finding> {
        let Setup { problem, cancel, .. } = self.setup;
        diagnose::never_stops(runner, problem, cancel).then_some(())?;
        let smallest = problem.domain.smallest_first().next()?;
        let failing = runner.fails(vec![smallest], cancel).ok()??;
        Some(Finding { failing, standing: Minimality::Smallest, layout_aside: false })
    }

    /// Searches for a failing input. After a PE it searches again with lenient layout, because the
    /// verdict is PE only if nothing is worse, as in `judge`.
    fn search(&self, mut runner: Runner) -> Searched {
        let strict = search::search(self, runner);
        if !matches!(&strict.found, Ok(Some(it)) if it.attempt.code() == Code::PresentationError) {
            return strict;
        }
        runner.rules.lenient = true;
        let lenient = search::search(self, runner);
        if matches!(lenient.found, Ok(Some(_))) { lenient } else { strict }
    }
}

impl Stressed {
    /// The verdict. A search that was cut short is no pass.
    pub fn code(&self) -> Code {
        match &self.conclusion {
            Conclusion::Passed => Code::Accepted,
            Conclusion::Found(finding) => finding.failing.attempt.code(),
            Conclusion::Untested(unbuilt) => unbuilt.code(),
            Conclusion::NoCases | Conclusion::Interrupted => Code::Fail,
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
