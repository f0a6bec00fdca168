//! The evidence for WA and PE, and its wording.

use super::Cause;
use crate::simulator::{Case, Goal, State};
use crate::text::{Excerpt, SUCCESS, counted, describe_layout};
use std::fmt;

/// Where and why an output was rejected. `Display` gives one line of ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// The number of the case, from 1.
    pub number: u64,
    /// The case itself.
    pub case: Case,
    /// The offending line of the output, from 1.
    pub line: u64,
    /// What the jugs held there.
    pub state: State,
    #[doc(hidden)]
    pub goal: Goal,
    #[doc(hidden)]
    pub fault: Fault,
    #[doc(hidden)]
    pub cause: Option<Cause>,
}

/// The rule that an output broke.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// `success` came without the goal being met.
    GoalNotMet,
    /// This text is no instruction.
    UnknownInstruction(Excerpt),
    /// The output ended before the case's `success`.
    EarlyEnd,
    /// This text follows the last `success`.
    ExtraOutput(Excerpt),
    /// The answer is valid but too long.
    NotShortest {
        /// Its length.
        moves: u64,
        /// The optimum.
        shortest: u64,
    },
    /// The answer is valid but not the jury's.
    Differs {
        /// The first instruction that differs.
        found: &'static str,
        /// The jury's in its place.
        expected: &'static str,
    },
    /// This line is not exactly one instruction.
    Layout(Excerpt),
}

#[doc(hidden)]
impl Rejection {
    /// The offending line as printable ASCII, unless the output ended before it.
    pub fn line_text(&self) -> Option<String> {
        match &self.fault {
            Fault::GoalNotMet | Fault::NotShortest { .. } => Some(SUCCESS.to_owned()),
            Fault::UnknownInstruction(text) | Fault::ExtraOutput(text) | Fault::Layout(text) => {
                Some(text.escaped())
            }
            Fault::Differs { found, .. } => Some((*found).to_owned()),
            Fault::EarlyEnd => None,
        }
    }

    /// What is wrong with the offending line, without its place or cause.
    pub fn problem(&self) -> String {
        let Rejection { case, state, goal, .. } = *self;
        let needed = format!("{} is needed in {goal}", case.c);
        match &self.fault {
            Fault::GoalNotMet => format!("success with {state}, but {needed}"),
            Fault::UnknownInstruction(text) => {
                format!("{text} is not an instruction ({state}, {needed})")
            }
            Fault::EarlyEnd if goal.is_met(case, state) => {
                format!("output ends early with {state}")
            }
            Fault::EarlyEnd => format!("output ends early with {state}, but {needed}"),
            Fault::ExtraOutput(text) => format!("{text} follows the last success ({state})"),
            Fault::NotShortest { moves, shortest } => {
                format!(
                    "{} to reach {state}, but --shortest needs {shortest}",
                    counted(*moves, "move")
                )
            }
            Fault::Differs { found, expected } => {
                format!(
                    "valid, but \"{found}\" ({state}) where --exact needs the jury's \"{expected}\""
                )
            }
            Fault::Layout(text) if text.bytes().is_empty() => {
                format!("{}; --lenient accepts it", describe_layout(text))
            }
            Fault::Layout(text) => {
                format!("{} in {text}; --lenient accepts it", describe_layout(text))
            }
        }
    }

    /// A few words that rejections of the same kind share.
    pub fn kind(&self) -> &'static str {
        match &self.fault {
            Fault::NotShortest { .. } => "longer than the shortest answer",
            Fault::Differs { .. } => "valid, but not the jury's answer",
            Fault::Layout(text) => describe_layout(text),
            _ if let Some(kind) = self.cause.as_ref().and_then(Cause::kind) => kind,
            Fault::GoalNotMet => "the moves do not measure C",
            Fault::UnknownInstruction(_) => "text that is no instruction",
            Fault::EarlyEnd => "output ends early",
            Fault::ExtraOutput(_) => "output after the last case",
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "case {} ({}), line {}: {}", self.number, self.case, self.line, self.problem())?;
        self.cause.iter().try_for_each(|cause| write!(f, "; {cause}"))
    }
}
