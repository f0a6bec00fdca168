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

// `examine.rs` decides the verdict, from what `player.rs` finds in each answer. `likely_cause.rs`
// runs only after a rejection, and only adds to the explanation.

#[doc(hidden)]
mod cause;
mod counted;
#[doc(hidden)]
mod examine;
mod likely_cause;
mod missing_success;
mod player;
mod rejection;
#[doc(hidden)]
mod trail;
mod verdict;

pub use rejection::Rejection;
pub use verdict::{Code, Failure, Summary, Verdict};

#[doc(hidden)]
pub use {
    cause::{Audience, Cause, Repair},
    examine::{AnswerFile, Examination, examine, examine_watching},
    rejection::Fault,
    trail::{Claim, Step, Trail},
    verdict::Role,
};

use crate::edition::{Definition, Edition};
use crate::simulator::Goal;
use crate::text::CaseReader;
use std::io::Read;

/// What an answer must do. The default accepts any classic answer in strict layout that leaves C
/// in a jug.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The formats of input and output. [`Rules::for_edition`] sets the other rules to match.
    pub edition: Edition,
    /// Which jug must hold C at the end of an answer.
    pub goal: Goal,
    /// A longer answer than the optimum is wrong.
    pub shortest: bool,
    /// The answer must be the jury's, move for move.
    pub exact: bool,
    /// Layout and letter case do not matter.
    pub lenient: bool,
}

impl Rules {
    /// The rules that the edition's own site judges by.
    pub fn for_edition(edition: Edition) -> Rules {
        let Definition { goal, shortest, exact, lenient, .. } = *edition.definition();
        Rules { edition, goal, shortest, exact, lenient }
    }
}

/// Judges `output` as the answer to the case file `input`. Neither needs buffering.
///
/// Under [`Rules::exact`], the jury's answer is the reference solver's.
pub fn check(input: impl Read, output: impl Read, rules: Rules) -> Verdict {
    let cases = CaseReader::for_edition(input, rules.edition, rules.goal);
    examine(cases, output, AnswerFile::None, rules).verdict
}

/// Like [`check`], with the jury's `answer`. If that is itself wrong or empty, the verdict is FAIL.
pub fn check_with_answer(
    input: impl Read,
    output: impl Read,
    mut answer: impl Read,
    rules: Rules,
) -> Verdict {
    let cases = CaseReader::for_edition(input, rules.edition, rules.goal);
    examine(cases, output, AnswerFile::Given(&mut answer), rules).verdict
}
