//! Running one program on inputs of our choosing, and cutting a failing input down.

use super::Attempt;
use super::budget::Budget;
use crate::check::{AnswerFile, Code, Rules};
use crate::parallel;
use crate::simulator::Case;
use crate::text::input_text;
use crate::toolkit::build::Program;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::{Cancel, Limits, MIB, RunError};
use std::collections::HashSet;
use std::num::NonZero;
use std::time::Duration;

/// An input and the rejection that it earned.
#[derive(Clone, Debug)]
pub struct FailingInput {
    /// At least one case.
    pub cases: Vec<Case>,
    /// The run on exactly these cases.
    pub attempt: Attempt,
}

/// A failing input if one was found, or why the search could not go on.
pub(crate) type Sought = Result<Option<FailingInput>, RunError>;

/// A program, and what it is held to.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub program: &'a Program,
    pub rules: Rules,
    pub limits: Limits,
    pub jobs: NonZero<usize>,
    /// Once this is used up, every further run counts as cancelled.
    pub budget: Option<&'a Budget>,
}

impl<'a> Runner<'a> {
    /// The time limit of a [brief](Runner::brief) run.
    pub const BRIEF_TIME: Duration = Duration::from_secs(1);

    pub fn new(program: &'a Program, problem: &Problem, jobs: NonZero<usize>) -> Runner<'a> {
        Runner { program, rules: problem.rules, limits: problem.limits, jobs, budget: None }
    }

    /// The same with limits that are ample for a few small cases, and that an endless run soon
    /// breaks.
    pub fn brief(mut self) -> Runner<'a> {
        self.limits.time = self.limits.time.min(Runner::BRIEF_TIME);
        self.limits.output = self.limits.output.min(MIB / 4);
        self
    }

    /// What a program reads for `cases`.
    pub fn input(&self, cases: &[Case]) -> String {
        input_text(self.rules.edition, cases)
    }

    /// Runs the program once on `cases`.
    pub fn run(&self, cases: &[Case], cancel: Cancel) -> Result<Attempt, RunError> {
        self.run_on(&self.input(cases), cases, AnswerFile::None, cancel)
    }

    /// Runs the program once on `input`, and checks its output as the answer to `cases`.
    pub fn run_on(
        &self,
        input: &str,
        cases: &[Case],
        answer: AnswerFile,
        cancel: Cancel,
    ) -> Result<Attempt, RunError> {
        if self.budget.is_some_and(Budget::is_used_up) {
            return Err(RunError::Cancelled);
        }
        let held_to = (self.rules, self.program.limits(self.limits));
        let attempt = self.program.run(input, self.limits, cancel, |outcome, output| {
            Attempt::new(outcome, output, cases, answer, held_to)
        })?;
        self.budget.inspect(|budget| budget.charge(&attempt));
        Ok(attempt)
    }

    /// The run on `cases`, unless it passes.
    pub fn fails(&self, cases: Vec<Case>, cancel: Cancel) -> Sought {
        let attempt = self.run(&cases, cancel)?;
        Ok((!attempt.passed()).then_some(FailingInput { cases, attempt }))
    }

    /// Tries several `inputs` at once, and returns what `fails` finds for the earliest.
    pub fn first_failing(
        &self,
        inputs: impl Iterator<Item = Vec<Case>> + Send,
        cancel: Cancel,
        fails: impl Fn(Vec<Case>, Cancel) -> Sought + Sync,
    ) -> Sought {
        let found = parallel::find_map(self.jobs, inputs, |cases, is_needless| {
            fails(cases, &|| cancel() || is_needless()).transpose()
        });
        found.transpose()
    }
}

impl FailingInput {
    /// Whether the run broke a limit that the costs of many cases can add up to.
    pub(crate) fn may_have_added_up(&self) -> bool {
        self.attempt.code() > Code::RuntimeError
    }

    /// The index of the first case that may be at fault, which is the one before the rejected case.
    /// An answer that lacks its `success` runs on into the next answer, so it may be rejected one
    /// case late.
    pub(crate) fn first_suspect(&self) -> usize {
        let rejected = self.attempt.examination.verdict.case();
        rejected.map_or(0, |number| number.saturating_sub(2) as usize)
    }

    /// Each of its cases once, as an input of its own, beginning with the most likely to fail.
    ///
    /// A crash loses the output that would show where it happened. So halving, with `fails`, first
    /// finds the case at which the input starts to fail. That would be too slow after a broken
    /// limit, as each failing run then takes long.
    pub(crate) fn single_cases(
        &self,
        fails: impl Fn(Vec<Case>) -> Sought,
    ) -> Result<Vec<Vec<Case>>, RunError> {
        let first = match self.attempt.code() {
            Code::RuntimeError => self.clone().shortest_start(fails)?.cases.len() - 1,
            _ => self.first_suspect(),
        };
        let ((cleared, suspects), mut seen) = (self.cases.split_at(first), HashSet::new());
        let each = suspects.iter().chain(cleared).filter(|&case| seen.insert(case));
        Ok(each.map(|&case| vec![case]).collect())
    }

    /// Removes runs of consecutive cases while the rest still `fails`, halving the length of a run
    /// each round. It stops at single cases, or once a run is at most 1 / `parts` of what is left.
    pub(crate) fn drop_cases(
        &mut self,
        parts: usize,
        fails: impl Fn(Vec<Case>) -> Sought,
    ) -> Result<(), RunError> {
        let mut stretch = usize::MAX;
        while stretch > 1 && stretch.saturating_mul(parts) > self.cases.len() {
            stretch = stretch.min(self.cases.len()).div_ceil(2);
            let mut end = self.cases.len();
            while end > 0 {
                let start = end.saturating_sub(stretch);
                let rest = [&self.cases[..start], &self.cases[end..]].concat();
                if !rest.is_empty()
                    && let Some(smaller) = fails(rest)?
                {
                    *self = smaller;
                }
                end = start;
            }
        }
        Ok(())
    }

    /// The shortest start of this input that still `fails`, found by halving.
    pub(crate) fn shortest_start(
        self,
        fails: impl Fn(Vec<Case>) -> Sought,
    ) -> Result<FailingInput, RunError> {
        let (mut passing, mut shortest) = (0, self);
        while passing + 1 < shortest.cases.len() {
            let middle = passing.midpoint(shortest.cases.len());
            match fails(shortest.cases[..middle].to_vec())? {
                Some(failing) => shortest = failing,
                None => passing = middle,
            }
        }
        Ok(shortest)
    }
}
