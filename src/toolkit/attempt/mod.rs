//! One program on one input. The facts of a run and the checker's findings become a verdict in
//! [`Attempt::code`]. A [`Runner`] makes the runs, and cuts a failing input down.

mod runner;
mod verdict;

pub use runner::{Budget, FailingInput, InputEnd, Isolated, Runner, Setup, is_rejected};
pub use verdict::{Attempt, Culprit, OutputProgress, Reason, RunFailure, Unbuilt};
