//! The special judge: replays an output on the simulator, in constant memory.
//!
//! ```
//! use jugs::check::{Code, Rules, check};
//! use jugs::simulator::Goal;
//!
//! let (input, output) = ("3 5 3\n".as_bytes(), "fill A\nsuccess\n".as_bytes());
//! let mut rules = Rules::default();
//! assert_eq!(check(input, output, rules).code(), Code::Accepted);
//!
//! rules.goal = Goal::B;
//! let verdict = check(input, output, rules);
//! assert_eq!((verdict.code(), verdict.line()), (Code::WrongAnswer, Some(2)));
//! ```

mod cause;
mod examine;
mod player;
mod rejection;
mod trail;
mod verdict;

pub use rejection::Rejection;
pub use verdict::{Code, Failure, Summary, Verdict};

#[doc(hidden)]
pub use {
    cause::Cause,
    examine::{Answer, Examination, examine},
    rejection::Fault,
    trail::{Step, Trail},
    verdict::Role,
};

use crate::simulator::Goal;
use crate::text::CaseReader;
use std::io::Read;

/// What an answer must do. The default accepts any answer in strict layout that leaves C in a jug.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Which jug must hold C at `success`.
    pub goal: Goal,
    /// A longer answer than the optimum is wrong.
    pub shortest: bool,
    /// The answer must be the jury's, move for move.
    pub exact: bool,
    /// Layout and letter case do not matter.
    pub lenient: bool,
}

/// Judges `output` as the answer to the case file `input`. Neither needs buffering.
///
/// Under [`Rules::exact`], the jury's answer is the reference solver's.
pub fn check(input: impl Read, output: impl Read, rules: Rules) -> Verdict {
    examine(CaseReader::new(input, rules.goal), output, Answer::None, rules).verdict
}

/// Like [`check`], with the jury's `answer`. If that is itself wrong or empty, the verdict is FAIL.
pub fn check_with_answer(
    input: impl Read,
    output: impl Read,
    mut answer: impl Read,
    rules: Rules,
) -> Verdict {
    examine(CaseReader::new(input, rules.goal), output, Answer::Given(&mut answer), rules).verdict
}
