//! The search for a failing input, in batches sized to the program.

use super::plan::{File, Plan, count, is_a_valid_test};
use crate::check::{Code, Verdict};
use crate::parallel;
use crate::simulator::{Case, Goal};
use crate::solve::shortest;
use crate::toolkit::attempt::{Attempt, FailingInput, Runner};
use crate::toolkit::process::RunError;
use std::iter::Peekable;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// A batch is sized to take this much CPU time or a quarter of the time limit, whichever is less,
/// and at most half the output limit.
const BATCH_TIME: Duration = Duration::from_millis(500);
/// A batch is at most this many times the size of the one before it.
const GROWTH: f64 = 4.0;
const MOST_CASES_IN_A_BATCH: u64 = 100_000;
/// A failing batch is cut into at most this many parts to find the cases that the failure needs. It
/// may well need most of the cases, and finer steps would take many runs to show that.
const BATCH_PARTS: usize = 8;

/// A step of the work.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// How many cases have passed, and roughly what share of the search that is, from 0 to 1.
    Searching(u64, f64),
    /// This is the smallest failing input so far.
    Shrinking(&'a FailingInput),
}

/// Statistics of the runs that passed.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The run with the most CPU time.
    pub slowest: Cost,
    /// The slowest of the runs that had a single file, and so a valid test.
    pub slowest_file: Cost,
    /// The cases of that file.
    pub slowest_input: Vec<Case>,
    pub runs: u64,
    /// How long the search had taken when the last run passed.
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
    /// The number of passing runs per second.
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

/// What one run took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    pub cases: usize,
}

/// A failed run with more cases than a test may hold. It is reported, but is not a finding.
#[derive(Clone, Copy, Debug)]
pub struct Remark {
    pub code: Code,
    pub cases: usize,
}

pub(super) struct Searched {
    /// A failing input, and the group under whose rules it fails.
    pub found: Result<Option<(FailingInput, Option<usize>)>, RunError>,
    /// How many cases from the start of the plan have passed.
    pub passed: u64,
    pub tally: Tally,
}

struct Search<'a> {
    plan: &'a Plan,
    progress: &'a (dyn Fn(Progress) + Sync),
    started: Instant,
    shared: Mutex<Shared>,
}

struct Shared {
    tally: Tally,
    passed: u64,
    batch_weight: u64,
    batch_cases: u64,
}

/// Estimates the work that `cases` take: the capacity of jug B plus a small overhead, summed over
/// the cases.
fn weight(cases: &[Case]) -> u64 {
    cases.iter().map(|case| u64::from(case.b) + 30).sum()
}

/// Runs the files of `plan` up to the first that fails.
pub(super) fn search(
    plan: &Plan,
    runner: Runner,
    ignores_layout: bool,
    progress: &(dyn Fn(Progress) + Sync),
) -> Searched {
    let shared = Shared {
        tally: Tally::default(),
        passed: 0,
        batch_weight: 0,
        batch_cases: MOST_CASES_IN_A_BATCH,
    };
    let search = Search { plan, progress, started: Instant::now(), shared: Mutex::new(shared) };
    let (mut files, mut handed_out) = (plan.files().peekable(), 0);
    let batches = std::iter::from_fn(|| {
        let before = handed_out;
        if search.is_out_of_time(before) {
            return None;
        }
        let batch = search.next_batch(&mut files)?;
        handed_out += count(&batch);
        Some((before, batch))
    });
    let end = parallel::find_map(runner.setup.jobs, batches, |(before, batch), is_needless| {
        let (group, cancel) = (batch[0].group, || (runner.setup.cancel)() || is_needless());
        let mut runner = runner.in_group(group).cancelled_by(&cancel);
        runner.rules.lenient |= ignores_layout;
        match search.try_batch(runner, &batch, before) {
            Ok(Tried::Passed) => None,
            Ok(Tried::OutOfTime) => Some((before, Ok(None))),
            Ok(Tried::Failed(index, failing)) => {
                Some((before + count(&batch[..index]), Ok(Some((*failing, group)))))
            }
            Err(error) => Some((before, Err(error))),
        }
    });
    let (passed, found) = end.unwrap_or((handed_out, Ok(None)));
    Searched { found, passed, tally: search.shared().tally.clone() }
}

/// What came of a batch.
enum Tried {
    Passed,
    /// The budget ran out before the batch's result was clear.
    OutOfTime,
    /// A failing input, and how many files of the batch come before it.
    Failed(usize, Box<FailingInput>),
}

impl Search<'_> {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().expect("no worker panics")
    }

    fn next_batch(&self, files: &mut Peekable<impl Iterator<Item = File>>) -> Option<Vec<File>> {
        let Shared { batch_weight, batch_cases, .. } = *self.shared();
        let first = files.next()?;
        let (group, may_join) = (first.group, first.may_join);
        let (mut total_weight, mut total_cases) = (weight(&first.cases), first.cases.len() as u64);
        let mut batch = vec![first];
        while let Some(file) = files.next_if(|file| {
            total_weight += weight(&file.cases);
            total_cases += file.cases.len() as u64;
            let has_room = total_weight <= batch_weight && total_cases <= batch_cases;
            may_join && file.may_join && file.group == group && has_room
        }) {
            batch.push(file);
        }
        Some(batch)
    }

    fn is_out_of_time(&self, cases_before: u64) -> bool {
        self.plan.is_out_of_time(cases_before, self.started.elapsed())
    }

    fn try_batch(&self, runner: Runner, batch: &[File], before: u64) -> Result<Tried, RunError> {
        let failed = |index, failing| Tried::Failed(index, Box::new(failing));
        let Some(failing) = self.try_files(runner, batch)? else { return Ok(Tried::Passed) };
        if batch.len() == 1 {
            return Ok(failed(0, failing));
        }
        // Time, memory and output add up over a batch. We chose the batch's size, so breaking a
        // limit in this way is not the program's fault.
        let added_up = failing.may_have_added_up();
        if added_up {
            self.keep_batches_below(failing.cases.len());
        }
        let suspect = failing.first_suspect() as u64;
        let first = (1..batch.len()).take_while(|&files| count(&batch[..files]) <= suspect).count();
        for index in (first..batch.len()).chain(0..first) {
            // The first two suspects are tried even when the budget has run out, because the
            // program may loop for ever on one of them.
            if added_up && !(first..first + 2).contains(&index) && self.is_out_of_time(before) {
                return Ok(Tried::OutOfTime);
            } else if let Some(failing) = self.try_files(runner, &batch[index..=index])? {
                return Ok(failed(index, failing));
            }
        }
        Ok(self.blame_history(runner, failing)?.map_or(Tried::Passed, |failing| failed(0, failing)))
    }

    fn keep_batches_below(&self, cases: usize) {
        let mut shared = self.shared();
        shared.batch_cases = shared.batch_cases.min(cases as u64 / 2);
    }

    /// Handles a batch that fails although each file passes. Returns the batch if it is flaky, or a
    /// failing valid test cut from it. Otherwise the failure is at most a `Remark`.
    fn blame_history(
        &self,
        runner: Runner,
        mut failing: FailingInput,
    ) -> Result<Option<FailingInput>, RunError> {
        if failing.attempt.may_be_endless() {
            return Ok(None);
        }
        let is_valid =
            |failing: &FailingInput| is_a_valid_test(runner.setup.problem, &failing.cases);
        if !failing.may_have_added_up() {
            let place = |attempt: &Attempt| (attempt.code(), attempt.examination.verdict.case());
            if place(&runner.run(&failing.cases)?) != place(&failing.attempt) {
                // A failure that does not repeat is not due to the batch's size, so it is reported.
                return Ok(Some(failing));
            }
            runner.drop_cases(&mut failing, BATCH_PARTS, &|attempt| {
                !attempt.passed() && attempt.code() <= Code::RuntimeError
            })?;
            if is_valid(&failing) {
                return Ok(Some(failing));
            }
        }
        let (code, cases) = (failing.attempt.code(), failing.cases.len());
        self.keep_batches_below(cases);
        let remark = &mut self.shared().tally.remark;
        if !is_valid(&failing) && remark.is_none_or(|remark| cases < remark.cases) {
            *remark = Some(Remark { code, cases });
        }
        Ok(None)
    }

    /// Runs `files` together, and returns the run unless it passes.
    fn try_files(&self, runner: Runner, files: &[File]) -> Result<Option<FailingInput>, RunError> {
        let cases = Vec::from_iter(files.iter().flat_map(|file| file.cases.iter().copied()));
        let attempt = runner.run(&cases)?;
        let (true, Verdict::Accepted(summary)) = (attempt.passed(), &attempt.examination.verdict)
        else {
            return Ok(Some(FailingInput { cases, attempt }));
        };
        // No valid answer beats the optimum, so equal totals mean that every answer is shortest.
        let is_longer = |goal| {
            let fewest = cases.iter().filter_map(|&case| shortest(case, goal).ok());
            summary.moves > fewest.map(|shortest| shortest.moves).sum()
        };
        let longer_than_either = is_longer(Goal::Either);
        let longer_than_b = summary.all_in_b && is_longer(Goal::B);
        let time_used = attempt.cpu.div_duration_f64(BATCH_TIME.min(runner.limits.time / 4));
        let used = time_used.max(2.0 * attempt.output_bytes as f64 / runner.limits.output as f64);
        let cost = Cost { cpu: attempt.cpu, memory: attempt.memory, cases: cases.len() };

        let mut shared = self.shared();
        let Shared { tally, passed, batch_weight, .. } = &mut *shared;
        *batch_weight = (weight(&cases) as f64 * used.recip().min(GROWTH)) as u64;
        *passed += cases.len() as u64;
        tally.runs += 1;
        tally.elapsed = self.started.elapsed();
        tally.ended_in_a |= !summary.all_in_b;
        tally.longer_than_either |= longer_than_either;
        tally.longer_than_b |= longer_than_b;
        tally.slowest = tally.slowest.max(cost);
        if files.len() == 1 && cost > tally.slowest_file {
            tally.slowest_file = cost;
            tally.slowest_input = cases;
        }
        (self.progress)(Progress::Searching(*passed, self.plan.share_done(*passed, tally.elapsed)));
        Ok(None)
    }
}
