//! Following up a rejection by running the program again.
//!
//! Two questions are always asked, because the verdict's own message needs their answers: which
//! case brought about a crash or broke a limit, and whether the sandbox was in the way. The
//! [diagnoses](super) then build on what these runs have found.

use super::{Diagnosis, Lab};
use crate::check::{Code, Fault};
use crate::simulator::Case;
use crate::toolkit::attempt::budget::Budget;
use crate::toolkit::attempt::runner::{Runner, Sought};
use crate::toolkit::attempt::{Attempt, Culprit, FailingInput, OutputProgress, RunFailure, Setup};
use crate::toolkit::build::{BuildError, Caveat, Program, Submission, Variant};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::judge::Unbuilt;
use crate::toolkit::process::{Access, Accesses, CannotJudge, Mode, RunError};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What is known about a verdict beyond its immediate evidence.
#[derive(Clone, Debug, Default)]
pub struct Insights {
    /// What we did or chose that may be behind a rejection.
    pub caveats: Vec<Caveat>,
    /// The most useful first.
    pub diagnoses: Vec<Diagnosis>,
    /// Whether memory errors could not be looked for, as the compiler has no sanitizers.
    pub lacked_sanitizers: bool,
}

/// The follow-up on one submission.
#[derive(Clone, Copy)]
pub(crate) struct Inquiry<'a> {
    pub setup: Setup<'a>,
    pub submission: &'a Submission,
    /// The tests that it must pass.
    pub tests: &'a [&'a [Case]],
}

impl Inquiry<'_> {
    /// The program, or why there is none.
    pub fn build(&self) -> Result<Result<Program, (Unbuilt, Insights)>, Interrupted> {
        let Setup { builder, diagnose, cancel, .. } = self.setup;
        Ok(match builder.build(self.submission, Variant::Usual, cancel) {
            Ok(program) => Ok(program),
            Err(BuildError::Cancelled) => return Err(Interrupted),
            Err(BuildError::CannotJudge(it)) => {
                Err((Unbuilt::CannotJudge(it), Insights::default()))
            }
            Err(BuildError::Rejected(error, caveats)) => {
                let found = diagnose.then(|| super::compile_error(self, &error)).flatten();
                let (caveats, diagnoses) = (caveats.into(), Vec::from_iter(found));
                let insights = Insights { caveats, diagnoses, ..Insights::default() };
                Err((Unbuilt::Rejected(error), insights))
            }
        })
    }

    /// Runs the program again to explain `failing`, and records there which case is at fault. An
    /// obstacle as the error means that the failure was not the program's fault after all.
    pub fn follow_up(
        &self,
        program: &Program,
        failing: &mut FailingInput,
    ) -> Result<Insights, RunError> {
        let Setup { problem, jobs, diagnose, cancel, .. } = self.setup;
        let runner = Runner::new(program, problem, jobs);
        let mut caveats = program.caveats().to_vec();
        let attempt = &failing.attempt;
        let ends_early =
            attempt.examination.verdict.rejection().is_some_and(|it| it.fault == Fault::EarlyEnd);
        let may_be_refused = ends_early || attempt.code() == Code::RuntimeError;
        let accesses = match attempt.code() > Code::PresentationError
            && (may_be_refused || diagnose)
        {
            true => program.trace(&runner.input(&failing.cases), runner.brief().limits, cancel)?,
            false => Accesses::default(),
        };
        if may_be_refused && program.is_sandboxed() {
            check_launcher(program, attempt, &accesses).map_err(RunError::CannotJudge)?;
            caveats.extend(refusal(attempt, &accesses));
        }
        let may_use_files = attempt.output_bytes == 0
            && (attempt.run_failure.is_none() || !accesses.read_its_input);
        if diagnose && may_use_files && accesses.are_unknown {
            caveats.push(Caveat::Untraced);
        }

        let for_diagnoses = Budget::new(Budget::DIAGNOSES);
        // Showing that a case breaks the time limit takes a whole limit, so that is allowed on top.
        let for_culprit = Budget::new(Budget::DIAGNOSES + 2 * program.limits(problem.limits).time);
        let needs_culprit = matches!(
            attempt.reach(),
            Some(OutputProgress::BrokenOff(_) | OutputProgress::Wrong(_))
        );
        let runner = Runner {
            budget: Some(if needs_culprit { &for_culprit } else { &for_diagnoses }),
            ..runner
        };
        let isolated = match &failing.cases[..] {
            [_] => Some((Some(failing.clone()), false)),
            _ if needs_culprit || diagnose => self.isolate(runner, failing).ok(),
            _ => None,
        };
        if let Some((single, _)) =
            isolated.as_ref().filter(|_| needs_culprit && failing.cases.len() > 1)
        {
            failing.attempt.culprit = self.culprit(runner, failing, single.as_ref()).ok();
        }
        let (single, each_passes_alone) = isolated.unwrap_or_default();
        let mut insights = Insights { caveats, ..Insights::default() };
        if diagnose {
            let witness = single.as_ref().unwrap_or(failing);
            let runner = Runner { budget: Some(&for_diagnoses), ..runner };
            Lab::new(self, runner, witness, &accesses, each_passes_alone).diagnose(&mut insights);
        }
        if cancel() { Err(RunError::Cancelled) } else { Ok(insights) }
    }

    /// Runs the cases of `failing` alone. Returns the first that gets the same verdict, if any
    /// does, and whether all of them passed.
    fn isolate(
        &self,
        runner: Runner,
        failing: &FailingInput,
    ) -> Result<(Option<FailingInput>, bool), RunError> {
        let (code, some_failed) = (failing.attempt.code(), AtomicBool::new(false));
        let inputs = failing.single_cases(|cases| runner.fails(cases, self.setup.cancel))?;
        let single =
            runner.first_failing(inputs.into_iter(), self.setup.cancel, |cases, cancel| {
                let single = runner.fails(cases, cancel)?;
                some_failed.fetch_or(single.is_some(), Relaxed);
                Ok(single.filter(|it| it.attempt.code() == code))
            })?;
        Ok((single, !some_failed.into_inner()))
    }

    fn culprit(
        &self,
        runner: Runner,
        failing: &FailingInput,
        single: Option<&FailingInput>,
    ) -> Result<Culprit, RunError> {
        let fails_alike = |cases| -> Sought {
            let found = runner.fails(cases, self.setup.cancel)?;
            Ok(found.filter(|it| it.attempt.code() == failing.attempt.code()))
        };
        Ok(match single {
            Some(FailingInput { cases, attempt }) => {
                let index = failing.cases.iter().position(|it| *it == cases[0]).unwrap_or(0);
                Culprit::Alone(index as u64 + 1, cases[0], Box::new(attempt.clone()))
            }
            None if failing.may_have_added_up() => Culprit::AllTogether,
            None => match fails_alike(failing.cases.clone())? {
                Some(again) => {
                    let cases = again.shortest_start(fails_alike)?.cases;
                    Culprit::AfterOthers(cases.len() as u64, cases[cases.len() - 1])
                }
                None => Culprit::Unrepeatable,
            },
        })
    }
}

/// Whether `access` was refused and could matter. Runtimes routinely read `/proc`, `/sys` and the
/// terminal, and carry on if they may not.
fn is_notable(access: &&Access) -> bool {
    access.refused && !["/proc", "/sys", "/dev/tty"].iter().any(|it| access.path.starts_with(it))
}

/// Fails if the user's launcher, such as a version manager's shim, gave up because the sandbox
/// refused it a file. No line of the program has run by then, so a contestant cannot fake this.
fn check_launcher(
    program: &Program,
    attempt: &Attempt,
    accesses: &Accesses,
) -> Result<(), CannotJudge> {
    let gave_up =
        matches!(attempt.run_failure, Some(RunFailure::Crashed(_))) && attempt.output_bytes == 0;
    if !program.has_launcher() || !gave_up || !accesses.by_program.is_empty() {
        return Ok(());
    }
    // Every shell and runtime tries some of the system's settings when it starts.
    let is_setting =
        |it: &Access| ["/etc", "/usr/share"].iter().any(|start| it.path.starts_with(start));
    let last = accesses.by_launcher.iter().filter(is_notable).rfind(|it| !is_setting(it));
    last.map_or(Ok(()), |access| Err(CannotJudge::LauncherRefused(access.clone())))
}

/// The last thing that the sandbox refused the program, if that may have mattered.
fn refusal(attempt: &Attempt, accesses: &Accesses) -> Option<Caveat> {
    // Python tries to list the script's folder on every import. That refusal matters only if a
    // module was then not found.
    let lacks_a_module = attempt.crash.as_ref().is_some_and(|it| it.name == "ModuleNotFoundError");
    let matters = |it: &&Access| it.mode != Mode::Read || lacks_a_module || !it.path.is_dir();
    let last = accesses.by_program.iter().filter(is_notable).rfind(matters);
    // This is how the C library and Node.js spell the error of a system call that is not allowed.
    let call = ["Function not implemented", "ENOSYS"].iter().any(|it| attempt.stderr.contains(it))
        || attempt.crash.as_ref().is_some_and(|it| it.detail.contains("Function not implemented"));
    call.then_some(Caveat::RefusedCall).or(last.cloned().map(Caveat::Refused))
}
