//! Why a program fails, as opposed to how.
//!
//! Each kind of diagnosis is one file with one experiment: another build, another input, a replay
//! under other rules, or a reading of the runtime's own report. None guesses from the source's
//! text, and none changes a verdict. An experiment that is in any doubt finds nothing.
//!
//! To add a kind, write such a file and give it a row in `EXPERIMENTS`.

mod dialect;
mod end_of_input;
mod exception;
mod history;
pub(super) mod inquiry;
mod lab;
mod measure;
mod memory_error;
mod other_edition;
mod other_rules;
mod reads_a_file;
mod recursion;
mod threshold;
mod wrong_move;

pub(super) use dialect::compile_error;
pub(super) use end_of_input::never_stops;
pub(super) use lab::Lab;
pub(super) use memory_error::in_passing_program;

use crate::toolkit::build::SourceLine;
pub use inquiry::Insights;

use crate::simulator::Move;
use std::fmt::{Debug, Display};
use std::sync::Arc;

/// What an experiment has established. `Display` gives one line, which is not yet safe to show.
pub trait Established: Debug + Display + Send + Sync {
    /// The name of its kind in JSON, such as `memory-error`.
    fn kind(&self) -> &'static str;

    /// The line of the user's code that it is about, if it is about one.
    fn place(&self) -> Option<&SourceLine> {
        None
    }

    /// The moves that the program gets wrong, which a replay marks.
    fn blamed_moves(&self) -> Vec<Move> {
        Vec::new()
    }
}

/// The result of any of the experiments.
pub type Diagnosis = Arc<dyn Established>;

/// Whether the experiments go on after one has found something.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    /// It explains the failure in full. Later ones would only describe its symptoms.
    Stop,
    GoOn,
}

type Experiment = fn(&Lab) -> Option<Diagnosis>;

/// The experiments on a program that fails on some input, the most useful first.
const EXPERIMENTS: &[(Experiment, Then)] = &[
    (dialect::experiment, Then::Stop),
    (reads_a_file::experiment, Then::Stop),
    (end_of_input::experiment, Then::Stop),
    (other_rules::experiment, Then::Stop),
    (other_edition::experiment, Then::Stop),
    (memory_error::experiment, Then::GoOn),
    (recursion::experiment, Then::GoOn),
    (exception::experiment, Then::GoOn),
    (wrong_move::experiment, Then::Stop),
    (threshold::experiment, Then::Stop),
    (history::experiment, Then::Stop),
];

fn found(established: impl Established + 'static) -> Option<Diagnosis> {
    Some(Arc::new(established))
}
