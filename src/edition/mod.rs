//! The editions of the puzzle: the formats and constraints under which different judges set it.
//!
//! ```
//! use jugs::check::{Code, Rules, check};
//! use jugs::edition::Edition;
//!
//! let rules = Rules::for_edition(Edition::Poj3414);
//! let verdict = check("2 2 1\n".as_bytes(), "impossible\n".as_bytes(), rules);
//! assert_eq!(verdict.code(), Code::Accepted);
//! ```
//!
//! An edition is only data. The readers, the writers, the checker and the generator look at that
//! data and never at which edition it belongs to.

mod definition;
mod table;

#[doc(hidden)]
pub use definition::{
    AnswerFormat, Constraints, Definition, Framing, InputFormat, MIB, MOST_COUNT_DIGITS,
};

use clap::builder::PossibleValue;
use std::fmt;

/// One way in which the puzzle is set. `Display` gives the name that `--edition` takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// ZOJ 1005, UVa 571 and POJ 1606: moves in words, and then `success`.
    #[default]
    Classic,
    /// HDU 1415: the classic formats, but only the jury's answer passes.
    Hdu1415,
    /// POJ 3414: a count and the moves of a shortest answer, or `impossible`.
    Poj3414,
    /// SPOJ POUR1: only the length of a shortest answer, or `-1`.
    Pour1,
    /// Luogu P1432: a count and the numbered moves of a shortest answer, on one line.
    P1432,
}

impl Edition {
    /// Every edition, the classic one first.
    pub const ALL: &[Edition] =
        &[Edition::Classic, Edition::Hdu1415, Edition::Poj3414, Edition::Pour1, Edition::P1432];
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.definition().name)
    }
}

impl clap::ValueEnum for Edition {
    fn value_variants<'a>() -> &'a [Edition] {
        Edition::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let Definition { name, aliases, summary, .. } = *self.definition();
        Some(PossibleValue::new(name).aliases(aliases).help(summary))
    }
}
