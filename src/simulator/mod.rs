//! The puzzle itself: cases, moves, and what each move does to the jugs ([`State::apply`]).
//!
//! ```
//! use jugs::simulator::{Case, Goal, Move, State};
//!
//! let case = Case::new(2, 7, 5)?;
//! let state = State::EMPTY.apply(case, Move::FillB).apply(case, Move::PourBA);
//! assert_eq!(state, State { a: 2, b: 5 });
//! assert!(Goal::B.is_met(case, state));
//! # Ok::<(), jugs::simulator::CaseError>(())
//! ```

mod case;
mod pouring;

pub use case::{Case, CaseError, MAX_CAPACITY};
pub(crate) use pouring::Direction;

use std::fmt;

/// One of the six moves. `Display` gives its instruction, such as `pour A B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `fill A`
    FillA,
    /// `fill B`
    FillB,
    /// `empty A`
    EmptyA,
    /// `empty B`
    EmptyB,
    /// `pour A B`
    PourAB,
    /// `pour B A`
    PourBA,
}

impl Move {
    /// Every move, in the order that the search tries them.
    pub const ALL: [Move; 6] =
        [Move::FillA, Move::FillB, Move::EmptyA, Move::EmptyB, Move::PourAB, Move::PourBA];

    /// The instruction as it is written in the classic edition.
    pub const fn as_str(self) -> &'static str {
        match self {
            Move::FillA => "fill A",
            Move::FillB => "fill B",
            Move::EmptyA => "empty A",
            Move::EmptyB => "empty B",
            Move::PourAB => "pour A B",
            Move::PourBA => "pour B A",
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How much each jug holds. `Display` gives `A=2 B=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The water in jug A.
    pub a: u32,
    /// The water in jug B.
    pub b: u32,
}

impl State {
    /// Where every case starts.
    pub const EMPTY: State = State { a: 0, b: 0 };

    /// The water in both jugs together.
    #[inline(always)]
    pub(crate) fn total(self) -> u32 {
        self.a + self.b
    }

    /// The state after `step`. Both levels must be within the capacities of `case`.
    #[inline(always)]
    #[must_use]
    pub fn apply(self, case: Case, step: Move) -> State {
        let State { a, b } = self;
        let (a, b) = match step {
            Move::FillA => (case.a, b),
            Move::FillB => (a, case.b),
            Move::EmptyA => (0, b),
            Move::EmptyB => (a, 0),
            Move::PourAB => {
                let target = (a + b).min(case.b);
                (a + b - target, target)
            }
            Move::PourBA => {
                let target = (a + b).min(case.a);
                (target, a + b - target)
            }
        };
        State { a, b }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A={} B={}", self.a, self.b)
    }
}

/// Which jug must hold C at the end of an answer. `Display` gives `either jug` or `jug B`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
#[non_exhaustive]
pub enum Goal {
    /// Jug A or jug B
    #[default]
    Either,
    /// Jug B only
    B,
}

impl Goal {
    /// Whether an answer may end in `state`.
    #[inline(always)]
    pub fn is_met(self, case: Case, state: State) -> bool {
        state.b == case.c || (state.a == case.c && self == Goal::Either)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Goal::Either => "either jug",
            Goal::B => "jug B",
        })
    }
}
