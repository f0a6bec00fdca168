//! Stress-testing: search for an input that breaks a program, then shrink it.
//!
//! Cases come in *files*: valid tests that are generated from the seed. To start the program less
//! often, the search joins files into *batches* where the edition allows it. A batch has more cases
//! than a program must cope with, so a failure is a *finding* only if a valid test shows it.

mod counterexample;
mod plan;
mod search;
mod shrink;

pub use counterexample::Counterexample;
pub use plan::{Covered, Plan, Shard};
pub use search::{Cost, Progress, Remark, Tally};
pub use shrink::{Finding, Minimality};

use crate::check::Code;
use crate::toolkit::attempt::{Runner, Setup, Unbuilt};
use crate::toolkit::build::{Candidates, Choice, Program, Submission, Variant};
use crate::toolkit::diagnose::{self, Insights};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::process::RunError;
use search::{Searched, search};
use std::thread;

/// How to stress a program.
pub struct Stress<'a> {
    /// Cancelling through this setup ends the test with the best finding so far.
    pub setup: Setup<'a>,
    pub plan: &'a Plan,
    /// Called at each step, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What came of a stress test.
#[derive(Clone, Debug, Default)]
pub struct Stressed {
    pub conclusion: Conclusion,
    /// How many cases passed, plus the number of cases in the input that failed.
    pub cases_run: u64,
    /// The coverage of the cases that passed.
    pub covered: Covered,
    /// Statistics of the runs that passed.
    pub tally: Tally,
    pub insights: Insights,
    /// Which of the submission's candidates these results are for.
    pub choice: Choice,
}

/// How a stress test ended.
#[derive(Clone, Debug, Default)]
pub enum Conclusion {
    /// At least one case was run, and nothing is wrong.
    Passed,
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
    /// Tests the candidates of `submission` until one passes, and returns the best result.
    pub fn run(&self, submission: &Submission) -> Result<Stressed, Interrupted> {
        let mut candidates = Candidates::of(submission);
        while let Some(built) = candidates.build_next(self.setup.builder, self.setup.cancel) {
            let program = built.as_ref().ok().cloned();
            let stressed = match built {
                Ok(program) => self.test(&program),
                Err(error) => {
                    let (unbuilt, insights) = diagnose::unbuilt(error)?;
                    Stressed { insights, ..Conclusion::Untested(unbuilt).into() }
                }
            };
            let crash = stressed.finding().and_then(|found| found.failing.attempt.crash.clone());
            let code = stressed.code();
            candidates.record((stressed, program), code, 0, crash.as_ref());
            if (self.setup.cancel)() {
                break;
            }
        }
        candidates.rank_by(|(_, program)| self.as_judged(program.as_ref()?));
        let ((mut stressed, _), choice) = candidates.finish();
        let unbuilt = match &stressed.conclusion {
            Conclusion::Untested(unbuilt) => Some(unbuilt),
            _ => None,
        };
        diagnose::explain_build(self.setup, &choice, unbuilt, &mut stressed.insights);
        Ok(Stressed { choice, ..stressed })
    }

    /// The verdict and points that `judge` gives to `program`, unless a run is cancelled or fails.
    fn as_judged(&self, program: &Program) -> Option<(Code, u32)> {
        let mut runs = Vec::new();
        for test in self.setup.problem.tests().ok()? {
            let is_settled = runs
                .iter()
                .any(|&(group, code)| group == test.group && code > Some(Code::PresentationError));
            if !is_settled {
                let runner = Runner::new(self.setup, program).in_group(test.group);
                runs.push((test.group, Some(runner.run(&test.cases).ok()?.code())));
            }
        }
        let codes = Vec::from_iter(runs.iter().filter_map(|&(_, code)| code));
        let code = Code::deciding(&codes).map_or(Code::Accepted, |index| codes[index]);
        Some((code, self.setup.problem.score(runs, code).map_or(0, |score| score.score)))
    }

    /// Searches for an input that breaks `program`, shrinks it and explains it.
    pub fn test(&self, program: &Program) -> Stressed {
        self.test_with(Runner::new(self.setup, program))
    }

    fn test_with(&self, runner: Runner) -> Stressed {
        let (Setup { builder, diagnose, cancel, .. }, program) = (self.setup, runner.program);
        let mut stressed = thread::scope(|scope| {
            // The diagnoses will need the sanitized build whatever the search finds, so it is built
            // into the cache meanwhile.
            if let Some(candidate) =
                program.candidate().filter(|built| diagnose && built.language.has_sanitizers())
            {
                let build = || builder.build(candidate, Variant::Sanitized, cancel);
                drop(thread::Builder::new().spawn_scoped(scope, build));
            }
            self.search_and_shrink(runner).unwrap_or_else(|error| Conclusion::from(error).into())
        });
        match &mut stressed.conclusion {
            Conclusion::Passed if diagnose => {
                stressed.insights = diagnose::check_passing(runner, &self.plan.tests(None));
            }
            Conclusion::Found(finding) if finding.minimality != Minimality::Flaky => {
                let runner = runner.in_group(finding.group);
                let tests = self.plan.tests(finding.group);
                match diagnose::explain(runner, &tests, &mut finding.failing) {
                    Ok(insights) => stressed.insights = insights,
                    Err(RunError::Cancelled) => {}
                    Err(error) => stressed.conclusion = error.into(),
                }
            }
            _ => {}
        }
        stressed
    }

    fn search_and_shrink(&self, runner: Runner) -> Result<Stressed, RunError> {
        // A program that never ends takes a whole time limit for every run. If it is endless even
        // on the smallest case, there is nothing to search for or to shrink.
        let smallest = Vec::from_iter(runner.setup.problem.domain.smallest_first().take(1));
        let first_run = runner.fails(smallest, &|_| true)?.expect("every run counts");
        if first_run.attempt.may_be_endless() && !runner.is_set_aside(&first_run.attempt) {
            (self.progress)(Progress::Shrinking(&first_run));
            let finding = Finding::new(first_run, None, Minimality::Smallest);
            return Ok(Stressed { cases_run: 1, ..Conclusion::Found(Box::new(finding)).into() });
        }

        let Searched { found, passed, tally } = self.search(runner);
        let covered = self.plan.covered(passed);
        let mut cases_run = match found {
            Ok(None) => self.plan.cases_in_a_pass(passed),
            _ => passed,
        };
        let conclusion = match found {
            Ok(None) if cases_run == 0 => Conclusion::NoCases,
            Ok(None) => Conclusion::Passed,
            Ok(Some((failing, group))) => {
                cases_run += failing.cases.len() as u64;
                let runner = runner.in_group(group);
                let shrinking = shrink::Shrinking {
                    runner,
                    group,
                    passed_below: match group {
                        None => covered.frontier,
                        Some(_) => runner.setup.problem.domain.smallest_first().next(),
                    },
                    start_up: first_run.attempt.cpu,
                    progress: self.progress,
                };
                Conclusion::Found(Box::new(shrinking.shrink(failing)))
            }
            Err(error) => error.into(),
        };
        Ok(Stressed { conclusion, cases_run, covered, tally, ..Stressed::default() })
    }

    /// Searches for a failing input. After a PE it searches again and ignores layout, because the
    /// verdict is PE only if nothing is worse, as in `judge`.
    fn search(&self, runner: Runner) -> Searched {
        let strict = search(self.plan, runner, false, self.progress);
        match &strict.found {
            Ok(Some((failing, _))) if failing.attempt.code() == Code::PresentationError => {}
            _ => return strict,
        }
        let lenient = search(&self.plan.for_second_search(), runner, true, self.progress);
        if matches!(lenient.found, Ok(Some(_))) { lenient } else { strict }
    }
}

impl From<RunError> for Conclusion {
    fn from(error: RunError) -> Conclusion {
        match error {
            RunError::CannotJudge(why) => Conclusion::Untested(Unbuilt::CannotJudge(why)),
            RunError::Cancelled => Conclusion::Interrupted,
        }
    }
}

impl From<Conclusion> for Stressed {
    fn from(conclusion: Conclusion) -> Stressed {
        Stressed { conclusion, ..Stressed::default() }
    }
}

impl Stressed {
    /// The verdict. A search that was interrupted is no pass.
    pub fn code(&self) -> Code {
        match &self.conclusion {
            Conclusion::Passed => Code::Accepted,
            Conclusion::Found(finding) => finding.failing.attempt.code(),
            Conclusion::Untested(unbuilt) => unbuilt.code(),
            Conclusion::NoCases | Conclusion::Interrupted => Code::Fail,
        }
    }

    /// Whether the verdict is settled: the program is rejected, or it has passed all of `judge`'s
    /// tests.
    pub fn is_complete(&self) -> bool {
        match self.code() {
            Code::Accepted => self.covered.judges_tests,
            code => code != Code::Fail,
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
