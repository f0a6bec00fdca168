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

mod table;

use crate::simulator::{Goal, Move};
use clap::builder::PossibleValue;
use std::fmt;
use std::time::Duration;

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

/// The most digits in the count that starts an answer. No sensible answer has ten million moves,
/// even with the largest jugs, so a longer number is rejected before any move is read.
#[doc(hidden)]
pub const MOST_COUNT_DIGITS: usize = 7;

/// Bytes in a mebibyte.
#[doc(hidden)]
pub const MIB: u64 = 1 << 20;

/// Everything that sets one edition apart.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Definition {
    /// What `--edition` takes.
    pub name: &'static str,
    /// Other names that `--edition` takes for this edition.
    pub aliases: &'static [&'static str],
    /// The edition's usual name, such as `POJ 3414`.
    pub title: &'static str,
    /// The edition's line in `--help`.
    pub summary: &'static str,
    /// How a test file is laid out.
    pub input: InputFormat,
    /// How the answer to a case is spelled.
    pub answer: AnswerFormat,
    /// Which cases a test may hold.
    pub constraints: Constraints,
    /// The default of `--max-cases`.
    pub max_cases: usize,
    /// The default of `--max-total`, unless twice `--max` is more.
    pub max_total: u64,
    /// The default of `--goal`.
    pub goal: Goal,
    /// Whether `--shortest` holds without being given.
    pub shortest: bool,
    /// Whether `--exact` holds without being given.
    pub exact: bool,
    /// Whether `--lenient` holds unless `--strict` is given.
    pub lenient: bool,
    /// The default time limit of a package.
    pub time_limit: Duration,
    /// The default memory limit of a package, in bytes.
    pub memory_limit: u64,
    /// The cases `[A, B, C]` of each published sample.
    pub samples: &'static [&'static [[u32; 3]]],
    /// The suite holds every case whose numbers are at most this.
    pub every_case_up_to: u32,
}

/// How a test file is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct InputFormat {
    /// Whether the first line holds the number of cases.
    pub counted: bool,
    /// What stands between A, B and C: a space or a line feed.
    pub separator: char,
    /// Whether a file holds exactly one case.
    pub one_case: bool,
}

impl InputFormat {
    /// Whether programs may rely on a limit on the cases in a file, and so must never be given
    /// more. The classic format has no limit: its programs read to the end of the file.
    pub fn limits_cases(&self) -> bool {
        self.counted || self.one_case
    }

    /// How many of a case's three numbers share a line.
    pub fn numbers_per_line(&self) -> usize {
        if self.separator == '\n' { 1 } else { 3 }
    }
}

/// How the answer to a case is spelled. Every answer ends with a line feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct AnswerFormat {
    /// The moves, in the order of [`Move::ALL`]. `None` means that only their number is printed.
    /// After a count, each move must be a single word.
    pub moves: Option<[&'static str; 6]>,
    /// How a reader knows where the answer ends.
    pub framing: Framing,
    /// What stands between the parts of one answer: a line feed or, after a count, a space.
    pub separator: char,
    /// The word that stands in place of the count when a case has no answer. An edition without
    /// such a word has only solvable cases.
    pub impossible: Option<&'static str>,
}

/// How a reader knows where an answer ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Framing {
    /// This word follows the moves.
    Terminator(&'static str),
    /// The number of moves comes before the moves.
    Count,
}

impl AnswerFormat {
    /// The word that follows the moves, unless a count comes before them.
    pub const fn terminator(&self) -> Option<&'static str> {
        match self.framing {
            Framing::Terminator(word) => Some(word),
            Framing::Count => None,
        }
    }

    /// How `step` is written. A format that prints no moves borrows the classic words.
    pub fn spelling(&self, step: Move) -> &'static str {
        self.moves.map_or(step.as_str(), |moves| moves[step as usize])
    }

    /// How `step` is shown to people: its spelling, plus its meaning if it is spelled as a number.
    pub fn name_of(&self, step: Move) -> String {
        match self.spelling(step) {
            code if self.count_in(code.as_bytes()).is_some() => format!("{code} ({step})"),
            words => words.to_owned(),
        }
    }

    /// Every fixed phrase that an answer may hold: the moves, and the terminator or the word for a
    /// case without an answer.
    pub fn instructions(&self) -> impl Iterator<Item = &'static str> {
        self.moves.into_iter().flatten().chain(self.terminator()).chain(self.impossible)
    }

    /// The move that `word` spells, in any letter case.
    pub fn move_in(&self, word: &[u8]) -> Option<Move> {
        let index =
            self.moves?.iter().position(|step| step.as_bytes().eq_ignore_ascii_case(word))?;
        Some(Move::ALL[index])
    }

    /// The count that `word` spells: plain digits, without a sign or a leading zero.
    pub fn count_in(&self, word: &[u8]) -> Option<u64> {
        let is_count = matches!(word, [b'0'] | [b'1'..=b'9', ..])
            && word.len() <= MOST_COUNT_DIGITS
            && word.iter().all(u8::is_ascii_digit);
        is_count.then(|| word.iter().fold(0, |count, digit| count * 10 + u64::from(digit - b'0')))
    }

    /// Whether `word` says that a case has no answer, in any letter case.
    pub fn says_impossible(&self, word: &[u8]) -> bool {
        self.impossible.is_some_and(|own| own.as_bytes().eq_ignore_ascii_case(word))
    }
}

/// Which cases a test may hold. A, B and C always lie between 1 and `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Constraints {
    /// The default of `--max`.
    pub max: u32,
    /// A is at most B.
    pub ordered: bool,
    /// A and B have no common factor.
    pub coprime: bool,
    /// C is at most the larger capacity.
    pub c_fits: bool,
}
