//! Programs against cases. The facts of a run and the checker's findings become a verdict in
//! [`Attempt::code`], and a submission's verdict in [`Judged::code`].

mod attempt;
mod budget;
mod class;
pub mod diagnose;
mod example;
mod expectation;
mod inquiry;
mod judge;
mod roster;
mod runner;
pub mod stress;
mod test_set;
mod timing;

pub use attempt::{Attempt, Culprit, Mishap, Reach};
pub use class::{Class, Judged, TestSummary, Unbuilt};
pub use example::Example;
pub use expectation::Expectation;
pub use inquiry::Insights;
pub use judge::{Judge, Progress};
pub use roster::{Entry, Roster, RosterError};
pub use runner::Failing;
pub use test_set::{TestSet, TestSetError};
pub use timing::{MARGIN, Timed, Timing};

use crate::problem::Problem;
use crate::run::{Builder, Cancel};
use std::num::NonZero;

/// What judging and stress-testing both work with.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// Builds and confines the programs.
    pub builder: &'a Builder,
    /// What they are held to.
    pub problem: &'a Problem,
    /// How many builds or runs go on at one time.
    pub jobs: NonZero<usize>,
    /// Whether to look for the cause of each rejection.
    pub diagnose: bool,
    /// Ends the work early.
    pub cancel: Cancel<'a>,
}
