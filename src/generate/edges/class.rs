//! What an edge class is. `table.rs` lists them.

use super::facts::CaseFacts;
use super::searches::WrongSearch;

/// A kind of case, sequence or file that exposes a mistake.
pub(in crate::generate) struct EdgeClass {
    pub topic: Topic,
    /// What is special about its members.
    pub name: String,
    /// The mistake that goes unnoticed if the test data has no member of this class.
    pub exposes: String,
    pub(super) shape: Shape,
}

type PairTest = Box<dyn Fn(&CaseFacts, &CaseFacts) -> bool + Send + Sync>;

/// What it takes to be a member of a class.
pub(super) enum Shape {
    /// A case that passes this test.
    Case(Box<dyn Fn(&CaseFacts) -> bool + Send + Sync>),
    /// A case with the greatest value of this measure among the cases of the topic.
    Greatest(fn(&CaseFacts) -> u64),
    /// A case on which this search goes wrong, as badly as it can.
    Defeats(WrongSearch),
    /// Two consecutive cases of a file that together pass this test.
    Pair(PairTest),
    /// A file with exactly one case.
    OneCase,
    /// A file with as many cases as a file may hold.
    ManyCases,
    /// A file that is full of cases which are nearly the greatest in this measure.
    Full(fn(&CaseFacts) -> u64),
}

/// The classes of one topic share test files, which are named after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::generate) enum Topic {
    Zero,
    Boundaries,
    Answers,
    Capacities,
    Lengths,
    /// Solvable cases with A > B or a common factor.
    OtherJugs,
    Impossible,
    WrongSearches,
    Sequences,
    OneCase,
    ManyCases,
    LargestJugs,
    LongestAnswers,
}

impl Topic {
    /// Every topic, in the order of a suite's tests.
    pub const ALL: [Topic; 13] = [
        Topic::Zero,
        Topic::Boundaries,
        Topic::Answers,
        Topic::Capacities,
        Topic::Lengths,
        Topic::OtherJugs,
        Topic::Impossible,
        Topic::WrongSearches,
        Topic::Sequences,
        Topic::OneCase,
        Topic::ManyCases,
        Topic::LargestJugs,
        Topic::LongestAnswers,
    ];

    /// The words that end the names of this topic's tests.
    pub fn name(self) -> &'static str {
        match self {
            Topic::Zero => "zero",
            Topic::Boundaries => "boundaries",
            Topic::Answers => "directions-and-ties",
            Topic::Capacities => "capacities",
            Topic::Lengths => "lengths",
            Topic::OtherJugs => "other-jugs",
            Topic::Impossible => "impossible",
            Topic::WrongSearches => "wrong-searches",
            Topic::Sequences => "sequences",
            Topic::OneCase => "one-case",
            Topic::ManyCases => "many-cases",
            Topic::LargestJugs => "largest-jugs",
            Topic::LongestAnswers => "longest-answers",
        }
    }

    /// Whether `case` can count for a class of this topic. A program may deal with C = 0 or an
    /// unsolvable case before it reaches the code that another class is about. So such a case must
    /// not count as, say, "B = max".
    pub(super) fn admits(self, case: &CaseFacts) -> bool {
        match self {
            Topic::Zero => case.c == 0,
            _ if case.c == 0 => false,
            Topic::Impossible => !case.is_solvable(),
            Topic::OtherJugs => case.is_solvable() && !case.is_classic(),
            Topic::WrongSearches | Topic::LargestJugs | Topic::LongestAnswers => case.is_solvable(),
            Topic::Sequences => true,
            _ => case.is_classic(),
        }
    }
}
