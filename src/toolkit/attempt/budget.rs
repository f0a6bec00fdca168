//! A bound on the time that follow-up runs may take.

use super::{Attempt, RunFailure};
use crate::toolkit::process::ExceededLimit;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The time that some runs may take together. It counts their CPU time and not the clock's, so that
/// a busy machine finds the same explanations.
#[derive(Debug)]
pub(crate) struct Budget {
    allowed: Duration,
    spent_micros: AtomicU64,
}

impl Budget {
    /// What the diagnoses of one program may take.
    pub const DIAGNOSES: Duration = Duration::from_secs(5);

    pub fn new(allowed: Duration) -> Budget {
        Budget { allowed, spent_micros: AtomicU64::new(0) }
    }

    pub fn is_used_up(&self) -> bool {
        Duration::from_micros(self.spent_micros.load(Relaxed)) > self.allowed
    }

    pub fn charge(&self, attempt: &Attempt) {
        let time = match attempt.run_failure {
            Some(RunFailure::Exceeded(ExceededLimit::Sleep, limits)) => limits.sleep(),
            _ => attempt.cpu,
        };
        self.spent_micros.fetch_add(time.as_micros() as u64, Relaxed);
    }
}
