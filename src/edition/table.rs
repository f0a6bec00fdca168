//! The facts of each edition. To add one, add a variant to [`Edition`] and a definition here.

use super::{AnswerFormat, Constraints, Definition, Edition, Framing, InputFormat, MIB};
use crate::simulator::{Goal, Move};
use std::time::Duration;

impl Edition {
    /// The edition's formats, constraints and defaults.
    #[doc(hidden)]
    pub const fn definition(self) -> &'static Definition {
        match self {
            Edition::Classic => &CLASSIC,
            Edition::Hdu1415 => &HDU_1415,
            Edition::Poj3414 => &POJ_3414,
            Edition::Pour1 => &POUR1,
            Edition::P1432 => &P1432,
        }
    }
}

const CLASSIC: Definition = Definition {
    name: "classic",
    aliases: &["zoj1005", "uva571", "poj1606"],
    title: "ZOJ 1005",
    summary: "Also zoj1005, uva571 and poj1606: moves such as `fill A`, then `success`",
    input: InputFormat { counted: false, separator: ' ', one_case: false },
    answer: AnswerFormat {
        moves: Some([
            Move::FillA.as_str(),
            Move::FillB.as_str(),
            Move::EmptyA.as_str(),
            Move::EmptyB.as_str(),
            Move::PourAB.as_str(),
            Move::PourBA.as_str(),
        ]),
        framing: Framing::Terminator("success"),
        separator: '\n',
        impossible: None,
    },
    constraints: Constraints { max: 1000, ordered: true, coprime: true, c_fits: true },
    max_cases: 100,
    // Pouring in the worse direction then takes at most 120,000 moves, which are 1 MB of output.
    max_total: 30_000,
    goal: Goal::Either,
    shortest: false,
    exact: false,
    lenient: false,
    time_limit: Duration::from_secs(2),
    memory_limit: 256 * MIB,
    samples: &[&[[3, 5, 4], [5, 7, 3]], &[[2, 7, 5], [2, 7, 4]]],
    every_case_up_to: 10,
};

/// The site has no special judge. These rules follow from its sample, and were not tried there.
const HDU_1415: Definition = Definition {
    name: "hdu1415",
    aliases: &[],
    title: "HDU 1415",
    summary: "The classic formats with --exact --goal b",
    goal: Goal::B,
    exact: true,
    time_limit: Duration::from_secs(1),
    memory_limit: 32 * MIB,
    ..CLASSIC
};

const POJ_3414: Definition = Definition {
    name: "poj3414",
    aliases: &[],
    title: "POJ 3414",
    summary: "One case up to 100: the fewest moves such as `FILL(1)`, or `impossible`",
    input: InputFormat { counted: false, separator: ' ', one_case: true },
    answer: AnswerFormat {
        moves: Some(["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"]),
        framing: Framing::Count,
        separator: '\n',
        impossible: Some("impossible"),
    },
    constraints: Constraints { max: 100, ordered: false, coprime: false, c_fits: true },
    max_cases: 1,
    max_total: 100,
    goal: Goal::Either,
    shortest: true,
    exact: false,
    lenient: true,
    time_limit: Duration::from_secs(1),
    memory_limit: 64 * MIB,
    samples: &[&[[3, 5, 4]]],
    every_case_up_to: 2,
};

const POUR1: Definition = Definition {
    name: "pour1",
    aliases: &[],
    title: "SPOJ POUR1",
    summary: "Up to 100 cases up to 40,000: only the number of moves, or `-1`",
    input: InputFormat { counted: true, separator: '\n', one_case: false },
    answer: AnswerFormat {
        moves: None,
        framing: Framing::Count,
        separator: '\n',
        impossible: Some("-1"),
    },
    constraints: Constraints { max: 40_000, ordered: false, coprime: false, c_fits: false },
    max_cases: 100,
    // Two of the largest cases have 320,000 states. Even a search that uses an ordered map visits
    // them all in a small part of the time limit.
    max_total: 80_000,
    goal: Goal::Either,
    shortest: true,
    exact: false,
    lenient: true,
    time_limit: Duration::from_secs(1),
    memory_limit: 256 * MIB,
    samples: &[&[[5, 2, 3], [2, 3, 4]]],
    every_case_up_to: 6,
};

const P1432: Definition = Definition {
    name: "p1432",
    aliases: &[],
    title: "Luogu P1432",
    summary: "Up to 30 classic cases: the fewest moves into jug B, as numbers on one line",
    input: InputFormat { counted: true, separator: ' ', one_case: false },
    answer: AnswerFormat {
        // The site numbers `pour B A` before `pour A B`.
        moves: Some(["1", "2", "3", "4", "6", "5"]),
        framing: Framing::Count,
        separator: ' ',
        impossible: None,
    },
    max_cases: 30,
    goal: Goal::B,
    shortest: true,
    lenient: true,
    time_limit: Duration::from_secs(1),
    memory_limit: 128 * MIB,
    samples: &[&[[3, 5, 4], [5, 7, 3]], &[[26, 29, 11]]],
    ..CLASSIC
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_definition_is_one_that_the_readers_can_serve() {
        for edition in Edition::ALL {
            let Definition { answer, constraints, input, max_cases, .. } = *edition.definition();
            match answer.framing {
                Framing::Terminator(_) => {
                    assert!(answer.moves.is_some() && answer.impossible.is_none(), "{edition}");
                    assert_eq!(answer.separator, '\n', "{edition}");
                }
                Framing::Count => {
                    let words = answer.moves.into_iter().flatten().chain(answer.impossible);
                    words.for_each(|word| assert!(!word.contains(' '), "{edition}"));
                }
            }
            let always_solvable = constraints.ordered && constraints.coprime && constraints.c_fits;
            assert_eq!(answer.impossible.is_none(), always_solvable, "{edition}");
            assert_eq!(input.one_case, max_cases == 1, "{edition}");
        }
    }
}
