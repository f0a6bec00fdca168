//! Running many inputs at once, with a result that does not depend on how many.

use crate::check::{Answer, Code};
use crate::run::{Cancel, Program};
use crate::simulator::Case;
use crate::trial::{Attempt, Conditions, attempt};
use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// An input and the rejection that it earned.
#[derive(Clone, Debug)]
pub struct Failing {
    /// At least one case.
    pub cases: Vec<Case>,
    /// The run on exactly these cases.
    pub attempt: Attempt,
}

/// Why work ends without a result.
pub(super) enum Stop {
    Cancelled,
    /// FAIL, with its message.
    Failed(String),
}

/// A failing input, or none.
pub(super) type Outcome = Result<Option<Failing>, Stop>;

#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    pub program: &'a Program,
    pub conditions: Conditions,
    pub jobs: NonZero<usize>,
}

impl Runner<'_> {
    pub fn run(&self, cases: &[Case], cancel: Cancel) -> Result<Attempt, Stop> {
        match attempt(self.program, cases, Answer::None, self.conditions, cancel) {
            Ok(attempt) if attempt.code == Code::Fail => Err(Stop::Failed(attempt.message)),
            Ok(attempt) => Ok(attempt),
            Err(_) => Err(Stop::Cancelled),
        }
    }

    /// Does `work` on several items at once, and returns the result of the earliest that has one.
    /// Work on later items is then cancelled.
    pub fn first<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        cancel: Cancel,
        work: impl Fn(T, Cancel) -> Option<R> + Sync,
    ) -> Option<R> {
        let (items, earliest) = (Mutex::new(items.enumerate()), AtomicUsize::new(usize::MAX));
        let worker = || {
            while earliest.load(Relaxed) == usize::MAX {
                let (index, item) = items.lock().expect("no worker panics").next()?;
                if let Some(result) = work(item, &|| cancel() || earliest.load(Relaxed) < index) {
                    earliest.fetch_min(index, Relaxed);
                    return Some((index, result));
                }
            }
            None
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs.get()).map(|_| scope.spawn(worker)).collect();
            let results = workers.into_iter().filter_map(|it| it.join().expect("no worker panics"));
            results.min_by_key(|(index, _)| *index).map(|(_, result)| result)
        })
    }
}

impl Failing {
    /// `None` if `attempt` is AC.
    pub(super) fn of(cases: Vec<Case>, attempt: Attempt) -> Option<Failing> {
        (attempt.code != Code::Accepted).then_some(Failing { cases, attempt })
    }

    /// The index of the first case that may be guilty. It can lie before the rejected one, whose
    /// `success` was taken for its own, and a crash loses the answers that were still in a buffer.
    pub(super) fn first_suspect(&self) -> usize {
        self.attempt
            .examination
            .verdict
            .case()
            .map_or(0, |number| number.saturating_sub(2) as usize)
    }

    /// Leaves out ever smaller stretches of cases for as long as the rest still `fails`, down to
    /// single cases or to one of so many `parts` of what is left.
    pub(super) fn drop_cases(
        &mut self,
        parts: usize,
        fails: impl Fn(Vec<Case>) -> Outcome,
    ) -> Result<(), Stop> {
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
}
