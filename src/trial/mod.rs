//! Programs against cases: where the facts of a run and the checker's findings become a verdict.

mod attempt;
mod class;
mod expectation;
mod judge;
mod roster;
mod stderr;
pub mod stress;
mod test_set;

pub use attempt::{Attempt, Conditions, attempt};
pub use class::{Class, Judged, TestSummary, Unbuilt};
pub use expectation::Expectation;
pub use judge::{Judge, Progress};
pub use roster::{Entry, Roster, RosterError};
pub use test_set::{TestSet, TestSetError};
