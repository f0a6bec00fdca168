//! What an experiment has to work with.

use super::{EXPERIMENTS, Then};
use crate::check::{AnswerFile, Code, Rules};
use crate::simulator::Case;
use crate::toolkit::attempt::runner::Runner;
use crate::toolkit::attempt::{Attempt, FailingInput};
use crate::toolkit::build::{BuildError, Crash, Program, Variant};
use crate::toolkit::diagnose::Insights;
use crate::toolkit::diagnose::inquiry::Inquiry;
use crate::toolkit::problem::{ChoiceError, Choices, Problem};
use crate::toolkit::process::Accesses;
use std::cell::OnceCell;

/// A program, an input on which it fails, and the means to try others.
pub(crate) struct Lab<'a> {
    pub(super) inquiry: &'a Inquiry<'a>,
    pub(super) problem: &'a Problem,
    pub(super) runner: Runner<'a>,
    /// The input that fails. It has been cut down to one case if some case fails alone.
    pub(super) failing: &'a FailingInput,
    /// The files that the program tried to use.
    pub(super) accesses: &'a Accesses,
    /// Whether the input has several cases, each of which passes in a run of its own.
    pub(super) each_passes_alone: bool,
    sanitized: OnceCell<Result<Program, BuildError>>,
    sanitizers_report: OnceCell<Option<Crash>>,
}

impl<'a> Lab<'a> {
    pub fn new(
        inquiry: &'a Inquiry,
        runner: Runner<'a>,
        failing: &'a FailingInput,
        accesses: &'a Accesses,
        each_passes_alone: bool,
    ) -> Lab<'a> {
        let (problem, (sanitized, sanitizers_report)) = (inquiry.setup.problem, Default::default());
        Lab {
            inquiry,
            problem,
            runner,
            failing,
            accesses,
            each_passes_alone,
            sanitized,
            sanitizers_report,
        }
    }

    /// Makes the experiments, and adds what they find to `insights`.
    pub fn diagnose(self, insights: &mut Insights) {
        for &(experiment, then) in EXPERIMENTS {
            let Some(diagnosis) = experiment(&self) else { continue };
            insights.diagnoses.push(diagnosis);
            if then == Then::Stop {
                break;
            }
        }
        insights.lacked_sanitizers =
            matches!(self.sanitized.get(), Some(Err(BuildError::CannotJudge(_))));
    }

    /// The verdict that is to be explained.
    pub(super) fn code(&self) -> Code {
        self.failing.attempt.code()
    }

    /// The case that fails alone, if one does.
    pub(super) fn case(&self) -> Option<Case> {
        (self.failing.cases.len() == 1).then(|| self.failing.cases[0])
    }

    /// One run on `cases`. `None` ends the experiment: the budget is used up, the user
    /// has cancelled, or the run has met an obstacle.
    pub(super) fn run(&self, runner: Runner, cases: &[Case]) -> Option<Attempt> {
        self.run_on(runner, &runner.input(cases), cases)
    }

    /// The same with an `input` that is not written in the usual way.
    pub(super) fn run_on(&self, runner: Runner, input: &str, cases: &[Case]) -> Option<Attempt> {
        runner.run_on(input, cases, AnswerFile::None, self.inquiry.setup.cancel).ok()
    }

    /// Whether every one of `tests` passes.
    pub(super) fn passes(
        &self,
        runner: Runner,
        tests: impl IntoIterator<Item = Vec<Case>>,
    ) -> Option<bool> {
        for cases in tests {
            if !self.run(runner, &cases)?.passed() {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether the failing input and then every test pass under `rules`. Cases for which `remain`
    /// is false are left out. The failing input goes first, as it rules most ideas out in one run.
    pub(super) fn passes_all_under(
        &self,
        rules: Rules,
        remain: impl Fn(&Case) -> bool,
    ) -> Option<bool> {
        let all = [&self.failing.cases[..]].into_iter().chain(self.inquiry.tests.iter().copied());
        let all = all.map(|it| Vec::from_iter(it.iter().copied().filter(&remain)));
        self.passes(Runner { rules, ..self.runner }, all.filter(|it| !it.is_empty()))
    }

    /// The problem as it would be after a `change` to the command line.
    pub(super) fn changed_problem(
        &self,
        change: impl FnOnce(&mut Choices),
    ) -> Result<Problem, ChoiceError> {
        let mut choices = self.problem.choices;
        change(&mut choices);
        Problem::new(choices)
    }

    /// Runs the program as built with the sanitizers, if its language has them.
    pub(super) fn sanitized(&self) -> Option<Runner<'_>> {
        let Inquiry { setup, submission, .. } = self.inquiry;
        submission.language().filter(|it| it.has_sanitizers())?;
        let build = || setup.builder.build(submission, Variant::Sanitized, setup.cancel);
        Some(Runner { program: self.sanitized.get_or_init(build).as_ref().ok()?, ..self.runner })
    }

    /// What the sanitized program reports on the failing input.
    pub(super) fn sanitizers_report(&self) -> Option<&Crash> {
        let run = || {
            // A sanitized program gets three times the time limit. A run that may be endless would
            // use it all and find nothing, so its limit is cut.
            let mut runner = self.sanitized()?;
            runner.limits.time /= if self.failing.attempt.may_be_endless() { 4 } else { 1 };
            self.run(runner, &self.failing.cases)?.crash
        };
        self.sanitizers_report.get_or_init(run).as_ref()
    }
}
