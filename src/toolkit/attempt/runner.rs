//! Running one program on inputs of our choosing, and cutting a failing input down.

use super::verdict::{Attempt, Reason, RunFailure};
use crate::check::{AnswerFile, Code, Rules};
use crate::parallel;
use crate::simulator::Case;
use crate::text::input_text;
use crate::toolkit::build::{Builder, Outcome, Program};
use crate::toolkit::problem::Problem;
use crate::toolkit::process::{Cancel, Ending, ExceededLimit, Limits, MIB, RunError};
use itertools::Itertools;
use std::fs::File;
use std::io::Read;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The settings of a command that runs programs.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub builder: &'a Builder,
    pub problem: &'a Problem,
    /// How many builds or runs go on at one time.
    pub jobs: NonZero<usize>,
    /// Whether to look for the cause of each rejection.
    pub diagnose: bool,
    pub cancel: Cancel<'a>,
}

/// Everything needed to run a program. A diagnosis experiment copies it and changes one field.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub setup: Setup<'a>,
    pub program: &'a Program,
    pub rules: Rules,
    pub limits: Limits,
    pub input_end: InputEnd,
    /// Once the budget is used up, every further run counts as cancelled.
    pub budget: Option<&'a Budget>,
    /// The program's other reasons for failing, which are explained on their own. Shrinking does
    /// not follow them, and no diagnosis rests on them.
    pub set_aside: &'a [Reason],
}

/// How an input ends. Only experiments depart from the usual end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEnd {
    Usual,
    /// A line `0 0 0` follows the last case.
    Zeros,
    /// The last line has no line break.
    NoLineBreak,
}

/// The total time that a series of runs may take. It counts CPU time and not wall-clock time, so
/// that a busy machine gives the same results.
#[derive(Debug)]
pub struct Budget {
    allowed: Duration,
    spent_micros: AtomicU64,
}

/// An input, and the run that failed on it.
#[derive(Clone, Debug)]
pub struct FailingInput {
    /// At least one case.
    pub cases: Vec<Case>,
    pub attempt: Attempt,
}

/// What came of running each case of a failing input alone.
pub enum Isolated {
    /// This case fails alone.
    Case(Box<FailingInput>),
    EachPasses,
    /// Some cases fail alone, but not in the way that was looked for.
    OtherFailures,
}

/// Says whether a run shows the failure that a search is looking for.
type IsFailure<'a> = &'a (dyn Fn(&Attempt) -> bool + Sync);

/// The predicate for a search that counts any verdict but AC as a failure.
pub fn is_rejected(attempt: &Attempt) -> bool {
    !attempt.passed()
}

impl<'a> Runner<'a> {
    /// The time limit of a [brief](Runner::brief) run.
    pub const BRIEF_TIME: Duration = Duration::from_secs(1);

    /// Holds `program` to the rules and limits of the problem in `setup`.
    pub fn new(setup: Setup<'a>, program: &'a Program) -> Runner<'a> {
        let Problem { rules, limits, .. } = *setup.problem;
        Runner {
            setup,
            program,
            rules,
            limits,
            input_end: InputEnd::Usual,
            budget: None,
            set_aside: &[],
        }
    }

    /// Holds the program to the rules and limits of a `group` of the problem.
    #[must_use]
    pub fn in_group(self, group: Option<usize>) -> Runner<'a> {
        let problem = self.setup.problem.of_group(group);
        let setup = Setup { problem, ..self.setup };
        Runner { set_aside: self.set_aside, ..Runner::new(setup, self.program) }
    }

    /// Whether `attempt` fails for one of the reasons that are set aside.
    pub fn is_set_aside(&self, attempt: &Attempt) -> bool {
        self.set_aside.contains(&attempt.reason())
    }

    /// This runner with lower time and output limits. They are ample for a few small cases, but
    /// stop an endless run soon.
    #[must_use]
    pub fn brief(mut self) -> Runner<'a> {
        self.limits.time = self.limits.time.min(Runner::BRIEF_TIME);
        self.limits.output = self.limits.output.min(MIB / 4);
        self
    }

    /// This runner, but with `cancel` in place of the setup's cancel function.
    #[must_use]
    pub fn cancelled_by(self, cancel: Cancel<'a>) -> Runner<'a> {
        Runner { setup: Setup { cancel, ..self.setup }, ..self }
    }

    /// The text that the program reads for `cases`.
    pub fn input(&self, cases: &[Case]) -> String {
        let text = input_text(self.rules.edition, cases);
        match self.input_end {
            InputEnd::Usual => text,
            InputEnd::Zeros => text + "0 0 0\n",
            InputEnd::NoLineBreak => text.trim_end().to_owned(),
        }
    }

    /// Runs the program once on `cases`, and checks its output.
    pub fn run(&self, cases: &[Case]) -> Result<Attempt, RunError> {
        self.run_with_answer(cases, AnswerFile::None)
    }

    /// Like `run`, but the checker also gets the jury's `answer`.
    pub fn run_with_answer(&self, cases: &[Case], answer: AnswerFile) -> Result<Attempt, RunError> {
        let limits = self.program.limits(self.limits);
        self.execute(&self.input(cases), |outcome, output| {
            Attempt::new(outcome, output, cases, answer, self.rules, limits)
        })
    }

    /// Runs the program briefly on any `input`, and returns what it prints without checking it.
    pub fn output_on(&self, input: &str) -> Result<String, RunError> {
        let mut bytes = Vec::new();
        self.brief().execute(input, |_, output| output.read_to_end(&mut bytes))??;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn execute<T>(
        &self,
        input: &str,
        read: impl FnOnce(Outcome, &mut File) -> T,
    ) -> Result<T, RunError> {
        if (self.setup.cancel)() || self.budget.is_some_and(Budget::is_used_up) {
            return Err(RunError::Cancelled);
        }
        self.program.run(input, self.limits, self.setup.cancel, |outcome, output| {
            if let Some(budget) = self.budget {
                let slept = outcome.excess == Some(ExceededLimit::Sleep);
                budget.charge(if slept { self.limits.sleep() } else { outcome.cpu });
            }
            read(outcome, output)
        })
    }

    /// Runs the program on `cases`, and returns the run if `is_failure` holds for it.
    pub fn fails(
        &self,
        cases: Vec<Case>,
        is_failure: IsFailure,
    ) -> Result<Option<FailingInput>, RunError> {
        let attempt = self.run(&cases)?;
        Ok(is_failure(&attempt).then_some(FailingInput { cases, attempt }))
    }

    /// The earliest of `inputs` that fails. Several are run at a time.
    pub fn first_failing(
        &self,
        inputs: impl Iterator<Item = Vec<Case>> + Send,
        is_failure: IsFailure,
    ) -> Result<Option<FailingInput>, RunError> {
        let found = parallel::find_map(self.setup.jobs, inputs, |cases, is_needless| {
            let cancel = || (self.setup.cancel)() || is_needless();
            self.cancelled_by(&cancel).fails(cases, is_failure).transpose()
        });
        found.transpose()
    }

    /// Looks for a case of `failing` that fails alone, trying the likeliest case first.
    pub fn isolate(
        &self,
        failing: &FailingInput,
        is_failure: IsFailure,
    ) -> Result<Isolated, RunError> {
        if failing.cases.len() == 1 {
            return Ok(Isolated::Case(Box::new(failing.clone())));
        }
        let mut first = failing.first_suspect();
        if let Some(RunFailure::Crashed(ending)) = failing.attempt.run_failure {
            // Most runtimes flush their output before they exit. So after an exit, the case that
            // failed is probably the one at which the output stops.
            if matches!(ending, Ending::Exit(_))
                && failing.attempt.output_bytes > 0
                && let Some(single) = self.failing_suspect(failing, is_failure)?
            {
                return Ok(Isolated::Case(Box::new(single)));
            }
            // Otherwise the buffered output may be lost, so we bisect. We do not bisect after a
            // broken limit, because each failing run would then take long.
            first = self.shortest_prefix(failing.clone(), is_failure)?.cases.len() - 1;
        }
        let (cleared, suspects) = failing.cases.split_at(first);
        let singles = suspects.iter().chain(cleared).unique().map(|&case| vec![case]);
        let any_rejected = AtomicBool::new(false);
        let found = self.first_failing(singles, &|attempt| {
            any_rejected.fetch_or(!attempt.passed(), Relaxed);
            is_failure(attempt)
        })?;
        Ok(match found {
            Some(single) => Isolated::Case(Box::new(single)),
            None if any_rejected.into_inner() => Isolated::OtherFailures,
            None => Isolated::EachPasses,
        })
    }

    /// Runs only the two likeliest cases of `failing` alone, and returns the first that fails.
    pub fn failing_suspect(
        &self,
        failing: &FailingInput,
        is_failure: IsFailure,
    ) -> Result<Option<FailingInput>, RunError> {
        let suspects = failing.cases[failing.first_suspect()..].iter().take(2);
        self.first_failing(suspects.map(|&case| vec![case]), is_failure)
    }

    /// The shortest prefix of `failing` that still fails, found by bisection.
    pub fn shortest_prefix(
        &self,
        mut failing: FailingInput,
        is_failure: IsFailure,
    ) -> Result<FailingInput, RunError> {
        let mut passing = 0;
        while passing + 1 < failing.cases.len() {
            let middle = passing.midpoint(failing.cases.len());
            match self.fails(failing.cases[..middle].to_vec(), is_failure)? {
                Some(shorter) => failing = shorter,
                None => passing = middle,
            }
        }
        Ok(failing)
    }

    /// Removes chunks of consecutive cases from `failing` while the rest still fails, and halves
    /// the chunks each round. It stops at single cases, or once a chunk is at most 1 / `parts` of
    /// what is left. After an error, `failing` is the smallest input so far.
    pub fn drop_cases(
        &self,
        failing: &mut FailingInput,
        parts: usize,
        is_failure: IsFailure,
    ) -> Result<(), RunError> {
        let mut chunk = usize::MAX;
        while chunk > 1 && chunk.saturating_mul(parts) > failing.cases.len() {
            chunk = chunk.min(failing.cases.len()).div_ceil(2);
            let mut end = failing.cases.len();
            while end > 0 {
                let start = end.saturating_sub(chunk);
                let rest = [&failing.cases[..start], &failing.cases[end..]].concat();
                if !rest.is_empty()
                    && let Some(smaller) = self.fails(rest, is_failure)?
                {
                    *failing = smaller;
                }
                end = start;
            }
        }
        Ok(())
    }
}

impl Budget {
    pub fn new(allowed: Duration) -> Budget {
        Budget { allowed, spent_micros: AtomicU64::new(0) }
    }

    pub fn is_used_up(&self) -> bool {
        Duration::from_micros(self.spent_micros.load(Relaxed)) > self.allowed
    }

    fn charge(&self, time: Duration) {
        self.spent_micros.fetch_add(time.as_micros() as u64, Relaxed);
    }
}

impl Isolated {
    /// The case that fails alone, if one does.
    pub fn case(self) -> Option<FailingInput> {
        match self {
            Isolated::Case(single) => Some(*single),
            Isolated::EachPasses | Isolated::OtherFailures => None,
        }
    }
}

impl FailingInput {
    /// Whether the run broke a limit, such as time or memory, that all its cases use up together.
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
}
