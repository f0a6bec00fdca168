//! One program on one input. The facts of a run and the checker's findings become a verdict in
//! [`Attempt::code`].

pub(crate) mod budget;
pub(crate) mod runner;
mod verdict;

pub use runner::FailingInput;
pub use verdict::{Attempt, Culprit, OutputProgress, RunFailure};

use crate::toolkit::build::Builder;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::Cancel;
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
