//! The one way in which work is spread over threads.
//!
//! Items are begun in order and results do not depend on the number of threads, so that `--jobs`
//! changes only how long a command takes.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Does `work` on each item, `jobs` at a time, and returns the results in the order of the items.
///
/// If some work fails, the error of the earliest such item is returned instead. No further item is
/// then begun. `work` also gets a function that returns true once an earlier item has failed, so
/// that it can stop early.
pub fn try_map<T, R: Send, E: Send>(
    jobs: NonZero<usize>,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, &(dyn Fn() -> bool + Sync)) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let helpers = jobs.get().min(items.size_hint().1.unwrap_or(usize::MAX)).saturating_sub(1);
    let (items, earliest_error) = (Mutex::new(items.enumerate()), AtomicUsize::new(usize::MAX));
    let next = || items.lock().expect("no worker panics").next();
    let worker = || {
        let mut results = Vec::new();
        while earliest_error.load(Relaxed) == usize::MAX
            && let Some((index, item)) = next()
        {
            let result = work(item, &|| earliest_error.load(Relaxed) < index);
            if result.is_err() {
                earliest_error.fetch_min(index, Relaxed);
            }
            results.push((index, result));
        }
        results
    };
    let mut results = thread::scope(|scope| {
        // This thread works too, so the work gets done even if no other thread can be started.
        let start = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(start).collect();
        let mut results = worker();
        results.extend(
            helpers.into_iter().flat_map(|helper| helper.join().expect("no worker panics")),
        );
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The first `Some` that `work` returns, in the order of the items. Runs like [`try_map`].
pub fn find_map<T, R: Send>(
    jobs: NonZero<usize>,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T, &(dyn Fn() -> bool + Sync)) -> Option<R> + Sync,
) -> Option<R> {
    try_map(jobs, items, |item, is_needless| work(item, is_needless).map_or(Ok(()), Err)).err()
}
