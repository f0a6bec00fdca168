//! The search for a failing input, in batches sized to the program.

use super::plan::count;
use super::{Progress, Stress};
use crate::check::{Code, Verdict};
use crate::parallel;
use crate::simulator::{Case, Goal};
use crate::solve::shortest;
use crate::toolkit::attempt::runner::{Runner, Sought};
use crate::toolkit::attempt::{Attempt, FailingInput};
use crate::toolkit::process::{Cancel, RunError};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// A batch aims at this much CPU time, or a quarter of the limit, and at half the output limit.
const BATCH_TIME: Duration = Duration::from_millis(500);
/// A batch is at most this many times the size of the one before it.
const GROWTH: f64 = 4.0;
const MOST_CASES_IN_A_BATCH: u64 = 100_000;
/// A failing batch is cut into no more parts than this when we look for the cases that it needs. It
/// may well need most of them, and finer steps would take many runs to show that.
const BATCH_PARTS: usize = 8;

/// What the runs that passed showed.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The run with the most CPU time.
    pub slowest: Cost,
    /// The slowest of the runs that had at most `--max-cases` cases.
    pub slowest_file: Cost,
    /// How many runs passed.
    pub runs: u64,
    /// How long the search had taken when the last of them passed.
    pub elapsed: Duration,
    /// Whether some answer left C only in jug A.
    pub ended_in_a: bool,
    /// Whether some answer was longer than the shortest with C in either jug.
    pub longer_than_either: bool,
    /// Whether some answer was longer than the shortest with C in jug B, if none ended in A.
    pub longer_than_b: bool,
    /// The smallest batch that failed without giving a finding.
    pub remark: Option<Remark>,
}

impl Tally {
    /// How many runs passed in a second.
    pub fn rate(&self) -> u64 {
        (self.runs as f64 / self.elapsed.as_secs_f64()).round() as u64
    }

    /// Whether every answer was a shortest one for `goal`.
    pub fn is_always_shortest(&self, goal: Goal) -> bool {
        match goal {
            Goal::Either => !self.longer_than_either,
            Goal::B => !self.ended_in_a && !self.longer_than_b,
        }
    }
}

/// The time and memory that one run took, and how many cases it had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// How many cases it answered.
    pub cases: usize,
}

/// A rejection of a run with more cases than a test may hold. It is mentioned, but is no finding.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    /// Its verdict.
    pub code: Code,
    /// How many cases the run had.
    pub cases: usize,
}

pub(super) struct Searched {
    pub found: Sought,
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

/// An estimate of the work that `cases` are for a program: the capacity, and a little for each
/// case.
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
        if before > 0 && search.is_out_of_time() {
            return None;
        }
        let batch = search.next_batch(&mut files, stress.plan.may_join(before))?;
        handed_out += count(&batch);
        Some((before, batch))
    });
    let cancel = stress.setup.cancel;
    let end = parallel::find_map(runner.jobs, batches, |(before, batch), is_needless| match search
        .try_batch(&batch, &|| cancel() || is_needless())
    {
        Ok(Tried::Passed) => None,
        Ok(Tried::OutOfTime) => Some((before, Ok(None))),
        Ok(Tried::Failed(index, failing)) => {
            Some((before + count(&batch[..index]), Ok(Some(*failing))))
        }
        Err(error) => Some((before, Err(error))),
    });
    let (passed, found) = end.unwrap_or((handed_out, Ok(None)));
    Searched { found, passed, tally: search.shared().tally.clone() }
}

/// What came of a batch.
enum Tried {
    Passed,
    /// The budget ran out before it was clear.
    OutOfTime,
    /// A failing input, and how many files of the batch come before it.
    Failed(usize, Box<FailingInput>),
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

    fn is_out_of_time(&self) -> bool {
        self.stress.plan.budget.is_some_and(|budget| self.started.elapsed() >= budget)
    }

    fn try_batch(&self, batch: &[Vec<Case>], cancel: Cancel) -> Result<Tried, RunError> {
        let failed = |index, failing| Tried::Failed(index, Box::new(failing));
        let Some(failing) = self.try_cases(batch.concat(), cancel)? else {
            return Ok(Tried::Passed);
        };
        if batch.len() == 1 {
            return Ok(failed(0, failing));
        }
        // Time, memory and output add up over a batch. We chose the batch's size, so breaking a
        // limit in this way is not the program's fault.
        let added_up = failing.may_have_added_up();
        if added_up {
            let mut shared = self.shared();
            shared.batch_cases = shared.batch_cases.min(failing.cases.len() as u64 / 2);
        }
        let suspect = failing.first_suspect() as u64;
        let first = (1..batch.len()).take_while(|&files| count(&batch[..files]) <= suspect).count();
        for index in (first..batch.len()).chain(0..first) {
            // The first two suspects are tried even when the budget has run out, because the
            // program may loop for ever on one of them.
            if added_up && !(first..first + 2).contains(&index) && self.is_out_of_time() {
                return Ok(Tried::OutOfTime);
            } else if let Some(failing) = self.try_cases(batch[index].clone(), cancel)? {
                return Ok(failed(index, failing));
            }
        }
        Ok(self.blame_history(failing, cancel)?.map_or(Tried::Passed, |it| failed(0, it)))
    }

    /// For a batch that fails although each of its files passes. A few of its cases, from different
    /// files, may still be enough to make it fail.
    fn blame_history(&self, mut failing: FailingInput, cancel: Cancel) -> Sought {
        if failing.attempt.may_be_endless() {
            return Ok(None);
        } else if !failing.may_have_added_up() {
            let place = |it: &Attempt| (it.code(), it.examination.verdict.case());
            if place(&self.runner.run(&failing.cases, cancel)?) != place(&failing.attempt) {
                // A failure that does not repeat is not due to the batch's size, so it is reported.
                return Ok(Some(failing));
            }
            failing.drop_cases(BATCH_PARTS, |cases| {
                Ok(self.runner.fails(cases, cancel)?.filter(|it| !it.may_have_added_up()))
            })?;
            if failing.cases.len() <= self.stress.plan.max_cases {
                return Ok(Some(failing));
            }
        }
        let (code, cases) = (failing.attempt.code(), failing.cases.len());
        let mut shared = self.shared();
        shared.batch_cases = shared.batch_cases.min(cases as u64 / 2);
        let is_smallest = shared.tally.remark.is_none_or(|it| cases < it.cases);
        if is_smallest && cases > self.stress.plan.max_cases {
            shared.tally.remark = Some(Remark { code, cases });
        }
        Ok(None)
    }

    fn try_cases(&self, cases: Vec<Case>, cancel: Cancel) -> Sought {
        let attempt = self.runner.run(&cases, cancel)?;
        if attempt.passed() {
            self.note_pass(&cases, &attempt);
        }
        Ok((!attempt.passed()).then_some(FailingInput { cases, attempt }))
    }

    fn note_pass(&self, cases: &[Case], attempt: &Attempt) {
        let Verdict::Accepted(summary) = attempt.examination.verdict else { return };
        // No valid answer is below the optimum, so equal sums mean that each one is shortest.
        let is_longer = |goal| {
            summary.moves
                > cases.iter().map(|&it| shortest(it, goal).map_or(0, |it| it.moves)).sum()
        };
        let (longer_than_either, longer_than_b) =
            (is_longer(Goal::Either), summary.all_in_b && is_longer(Goal::B));
        let limits = self.runner.limits;
        let time_used = attempt.cpu.div_duration_f64(BATCH_TIME.min(limits.time / 4));
        let used = time_used.max(2.0 * attempt.output_bytes as f64 / limits.output as f64);
        let run = Cost { cpu: attempt.cpu, memory: attempt.memory, cases: cases.len() };

        let mut shared = self.shared();
        shared.batch_weight = (weight(cases) as f64 * used.recip().min(GROWTH)) as u64;
        shared.passed += cases.len() as u64;
        let Shared { tally, passed, .. } = &mut *shared;
        (tally.runs, tally.elapsed) = (tally.runs + 1, self.started.elapsed());
        tally.ended_in_a |= !summary.all_in_b;
        tally.longer_than_either |= longer_than_either;
        tally.longer_than_b |= longer_than_b;
        tally.slowest = tally.slowest.max(run);
        if cases.len() <= self.stress.plan.max_cases {
            tally.slowest_file = tally.slowest_file.max(run);
        }
        let share = self.stress.plan.share_done(*passed, tally.elapsed);
        (self.stress.progress)(Progress::Searching(*passed, share));
    }
}
