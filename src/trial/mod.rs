//! Programs against cases: where the facts of a run and the checker's findings become a verdict.

mod attempt;
mod class;
mod expectation;
mod stderr;

pub use attempt::{Attempt, Conditions, attempt};
pub use class::{Class, Judged, TestSummary};
pub use expectation::Expectation;
