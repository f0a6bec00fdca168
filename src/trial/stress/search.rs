//! The search for a failing input, in batches sized to the program.

use super::plan::count;
use super::runner::{Failing, Outcome, Runner, Stop};
use super::{Progress, Stress};
use crate::check::{Code, Verdict};
use crate::run::Cancel;
use crate::simulator::{Case, Goal};
use crate::solve::shortest_of_solvable;
use crate::trial::Attempt;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// A batch aims at this much CPU time, or a quarter of the limit, and at half the output limit.
const BATCH_TIME: Duration = Duration::from_millis(500);
const GROWTH: f64 = 4.0;
const MOST_CASES_IN_A_BATCH: u64 = 100_000;
/// A failing batch is cut down in steps no finer than this, as it may well need most of its cases.
const BATCH_PARTS: usize = 8;

/// What the runs that passed showed.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The run with the most CPU time.
    pub slowest: Run,
    /// The same among the runs within `--max-cases`.
    pub slowest_file: Run,
    /// Whether some answer left C only in jug A.
    pub ended_in_a: bool,
    /// Whether some answer was longer than the shortest with C in either jug.
    pub longer_than_either: bool,
    /// Whether some answer was longer than the shortest with C in jug B, if none ended in A.
    pub longer_than_b: bool,
    /// The smallest batch that failed without giving a finding.
    pub remark: Option<Remark>,
}

/// The size and cost of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// How many cases it answered.
    pub cases: usize,
}

/// A rejection that took more cases than a test may hold.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    /// Its verdict.
    pub code: Code,
    /// How many cases the run had.
    pub cases: usize,
}

pub(super) struct Searched {
    pub outcome: Outcome,
    /// So many cases from the start of the plan passed.
    pub passed: u64,
    pub tally: Tally,
}

struct Search<'a> {
    stress: &'a Stress<'a>,
    runner: Runner<'a>,
    started: Instant,
    shared: Mutex<Shared>,
}

struct Shared {
    tally: Tally,
    passed: u64,
    batch_weight: u64,
    batch_cases: u64,
}

/// About what cases cost a program.
fn weight(cases: &[Case]) -> u64 {
    cases.iter().map(|case| u64::from(case.b) + 30).sum()
}

pub(super) fn search(stress: &Stress, runner: Runner) -> Searched {
    let shared = Shared {
        tally: Tally::default(),
        passed: 0,
        batch_weight: 0,
        batch_cases: MOST_CASES_IN_A_BATCH,
    };
    let search = Search { stress, runner, started: Instant::now(), shared: Mutex::new(shared) };
    let (mut files, mut handed_out) = (stress.plan.files().peekable(), 0);
    let batches = std::iter::from_fn(|| {
        let before = handed_out;
        if before > 0 && stress.plan.budget.is_some_and(|it| search.started.elapsed() >= it) {
            return None;
        }
        let batch = search.next_batch(&mut files, stress.plan.may_join(before))?;
        handed_out += count(&batch);
        Some((before, batch))
    });
    let end = runner.first(batches, stress.cancel, |(before, batch), cancel| {
        match search.try_batch(&batch, cancel) {
            Ok(None) => None,
            Ok(Some((files_before, failing))) => {
                Some((before + count(&batch[..files_before]), Ok(Some(failing))))
            }
            Err(stop) => Some((before, Err(stop))),
        }
    });
    let (passed, outcome) = end.unwrap_or((handed_out, Ok(None)));
    Searched { outcome, passed, tally: search.shared().tally.clone() }
}

impl Search<'_> {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().expect("no worker panics")
    }

    fn next_batch(
        &self,
        files: &mut std::iter::Peekable<impl Iterator<Item = Vec<Case>>>,
        may_join: bool,
    ) -> Option<Vec<Vec<Case>>> {
        let Shared { batch_weight, batch_cases, .. } = *self.shared();
        let mut batch = vec![files.next()?];
        let (mut total_weight, mut total_cases) = (weight(&batch[0]), count(&batch));
        while let Some(file) = files.next_if(|file| {
            total_weight += weight(file);
            total_cases += file.len() as u64;
            may_join && total_weight <= batch_weight && total_cases <= batch_cases
        }) {
            batch.push(file);
        }
        Some(batch)
    }

    /// A finding, and how many files of the batch come before it.
    fn try_batch(
        &self,
        batch: &[Vec<Case>],
        cancel: Cancel,
    ) -> Result<Option<(usize, Failing)>, Stop> {
        let Some(failing) = self.try_cases(batch.concat(), cancel)? else { return Ok(None) };
        if batch.len() == 1 {
            return Ok(Some((0, failing)));
        }
        let suspect = failing.first_suspect() as u64;
        let first = (1..batch.len()).take_while(|&files| count(&batch[..files]) <= suspect).count();
        for index in (first..batch.len()).chain(0..first) {
            if let Some(failing) = self.try_cases(batch[index].clone(), cancel)? {
                return Ok(Some((index, failing)));
            }
        }
        Ok(self.blame_history(failing, cancel)?.map(|failing| (0, failing)))
    }

    /// For a batch that fails though each of its files passes: a few of its cases may still do it.
    fn blame_history(&self, mut failing: Failing, cancel: Cancel) -> Outcome {
        // Time, memory and output add up over a batch, which is our doing.
        let is_fault = |it: &Failing| it.attempt.code <= Code::RuntimeError;
        if is_fault(&failing) {
            let place = |it: &Attempt| (it.code, it.examination.verdict.case());
            if place(&self.runner.run(&failing.cases, cancel)?) != place(&failing.attempt) {
                // What does not repeat cannot be put down to the size of the batch.
                return Ok(Some(failing));
            }
            failing.drop_cases(BATCH_PARTS, |cases| {
                let attempt = self.runner.run(&cases, cancel)?;
                Ok(Failing::of(cases, attempt).filter(is_fault))
            })?;
            if failing.cases.len() <= self.stress.plan.max_cases {
                return Ok(Some(failing));
            }
        }
        let (code, cases) = (failing.attempt.code, failing.cases.len());
        let mut shared = self.shared();
        shared.batch_cases = shared.batch_cases.min(cases as u64 / 2);
        let is_smallest = shared.tally.remark.is_none_or(|it| cases < it.cases);
        if is_smallest && cases > self.stress.plan.max_cases {
            shared.tally.remark = Some(Remark { code, cases });
        }
        Ok(None)
    }

    fn try_cases(&self, cases: Vec<Case>, cancel: Cancel) -> Outcome {
        let attempt = self.runner.run(&cases, cancel)?;
        if attempt.code == Code::Accepted {
            self.note_pass(&cases, &attempt);
        }
        Ok(Failing::of(cases, attempt))
    }

    fn note_pass(&self, cases: &[Case], attempt: &Attempt) {
        let Verdict::Accepted(summary) = attempt.examination.verdict else { return };
        // No valid answer is below the optimum, so equal sums mean that each one is shortest.
        let is_longer = |goal| {
            summary.moves > cases.iter().map(|&it| shortest_of_solvable(it, goal).moves).sum()
        };
        let (longer_than_either, longer_than_b) =
            (is_longer(Goal::Either), summary.all_in_b && is_longer(Goal::B));
        let limits = self.runner.conditions.limits;
        let time_used = attempt.cpu.div_duration_f64(BATCH_TIME.min(limits.time / 4));
        let used = time_used.max(2.0 * attempt.output_bytes as f64 / limits.output as f64);
        let run = Run { cpu: attempt.cpu, memory: attempt.memory, cases: cases.len() };

        let mut shared = self.shared();
        shared.batch_weight = (weight(cases) as f64 * used.recip().min(GROWTH)) as u64;
        shared.passed += cases.len() as u64;
        let Shared { tally, passed, .. } = &mut *shared;
        tally.ended_in_a |= !summary.all_in_b;
        tally.longer_than_either |= longer_than_either;
        tally.longer_than_b |= longer_than_b;
        tally.slowest = tally.slowest.max(run);
        if cases.len() <= self.stress.plan.max_cases {
            tally.slowest_file = tally.slowest_file.max(run);
        }
        let share = self.stress.plan.share_done(*passed, self.started.elapsed());
        (self.stress.progress)(Progress::Searching(*passed, share));
    }
}
