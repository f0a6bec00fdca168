//! The edge classes, each with the mistake that it exposes.

use super::class::{EdgeClass, Shape, Topic};
use super::facts::{CaseFacts, cycles, states};
use super::searches::{Key, WrongSearch};
use crate::generate::Domain;
use crate::simulator::Direction::{AToB, BToA};
use crate::simulator::Move;
use num_integer::Integer;

/// The sizes that people give their arrays, and the largest values of small integer types.
pub(super) const CAPACITIES: [u64; 11] =
    [100, 127, 200, 255, 500, 1000, 1023, 10_000, 32_767, 65_535, 100_000];
pub(super) const MOVE_COUNTS: [u64; 12] =
    [100, 127, 255, 500, 1000, 1024, 2000, 2048, 10_000, 32_767, 65_535, 100_000];
pub(super) const BYTE_COUNTS: [u64; 5] = [1024, 4096, 8192, 10_000, 65_536];

/// How far above a size still counts as "just past" it. From one case to the next longer one, an
/// answer grows by up to four moves or 36 bytes, so a smaller margin might contain no case.
pub(super) const MARGIN: u64 = 4;
const BYTE_MARGIN: u64 = 40;

fn class(
    topic: Topic,
    name: impl Into<String>,
    exposes: impl Into<String>,
    shape: Shape,
) -> EdgeClass {
    EdgeClass { topic, name: name.into(), exposes: exposes.into(), shape }
}

fn single(test: impl Fn(&CaseFacts) -> bool + Send + Sync + 'static) -> Shape {
    Shape::Case(Box::new(test))
}

/// The name of a class, the mistake that it exposes, and its test or measure.
type Row<T> = (&'static str, &'static str, T);
type MeasureRow = Row<fn(&CaseFacts) -> u64>;
type CaseRow = Row<fn(&CaseFacts) -> bool>;
type PairRow = Row<fn(&CaseFacts, &CaseFacts) -> bool>;

/// Every class. Those that cannot occur in a domain are dropped later, for lack of members.
pub(super) fn classes(domain: Domain) -> Vec<EdgeClass> {
    let cases = |topic, rows: &'static [CaseRow]| {
        rows.iter().map(move |&(name, exposes, test)| class(topic, name, exposes, single(test)))
    };
    let greatest = |topic, rows: &'static [MeasureRow]| {
        rows.iter().map(move |&(name, exposes, measure)| {
            class(topic, name, exposes, Shape::Greatest(measure))
        })
    };
    let mut classes = Vec::from_iter(boundaries());
    classes.extend(cases(Topic::Boundaries, RELATIONS));
    classes.extend(cases(Topic::Answers, ANSWERS).chain(greatest(Topic::Answers, LONGEST)));
    classes.extend(capacities().chain(cases(Topic::Capacities, OVERFLOWS)));
    classes.extend(lengths());
    classes.extend(cases(Topic::OtherJugs, OTHER_JUGS));
    classes.extend(greatest(Topic::OtherJugs, LONGEST_WITH_OTHER_JUGS));
    classes.extend(cases(Topic::Impossible, IMPOSSIBLE));
    classes.extend(greatest(Topic::Impossible, LARGEST_IMPOSSIBLE));
    classes.extend(wrong_searches(domain.max));
    classes.extend(sequences().chain(files(domain)));
    classes
}

fn files(domain: Domain) -> impl Iterator<Item = EdgeClass> {
    let input = domain.edition.definition().input;
    let alone_exposes = match input.counted {
        true => "a loop over the cases that assumes several",
        false => "reading the first number as a count of cases",
    };
    let many_exposes = "reading too few cases; leaks; costly clearing";
    let classes = [
        class(Topic::OneCase, "a file with one case", alone_exposes, Shape::OneCase),
        class(Topic::ManyCases, "a file with many cases", many_exposes, Shape::ManyCases),
        class(
            Topic::LargestJugs,
            "a file full of the largest jugs",
            "a whole grid made or cleared for each case",
            Shape::Full(|case| case.a * case.b),
        ),
        class(
            Topic::LongestAnswers,
            "a file full of the longest answers",
            "slow output; copying the path at each move",
            Shape::Full(|case| case.moves),
        ),
    ];
    classes.into_iter().filter(move |_| !input.one_case)
}

#[rustfmt::skip]
const JUGS: [CaseRow; 5] = [
    ("A = 1", "an inverse or remainder that breaks at 1", |case| case.a == 1 && case.b > 1),
    ("A = B - 1", "a queue too short for the most states", |case| case.a + 1 == case.b && case.a > 1),
    ("B = max", "an array that ends one short of the largest B", |case| case.b == case.max),
    ("A = 1, B = max", "a loop over B / A that ends too soon", |case| case.a == 1 && case.b == case.max),
    ("A = B - 1, B = max", "a grid too small in both directions", |case| case.a + 1 == case.b && case.b == case.max),
];

#[rustfmt::skip]
const AMOUNTS: [CaseRow; 5] = [
    ("C = 0", "testing the goal only after a move", |case| case.c == 0),
    ("C = 1", "a search that skips the least amount", |case| case.c == 1),
    ("C = A", "missing a goal that the first move meets", |case| case.c == case.a && case.a < case.b),
    ("C = B - 1", "a loop that ends one short", |case| case.c + 1 == case.b),
    ("C = B", "emptying a full jug B before testing it", |case| case.c == case.b),
];

/// Each boundary of the jugs and of the amount, and then each combination of the two.
fn boundaries() -> impl Iterator<Item = EdgeClass> {
    let [zero, _, equal_to_a, ..] = AMOUNTS.map(|(name, ..)| name);
    let [_, _, any_a, ..] = JUGS.map(|(name, ..)| name);
    let topic = move |name| if name == zero { Topic::Zero } else { Topic::Boundaries };
    let alone = JUGS.into_iter().chain(AMOUNTS);
    let alone =
        alone.map(move |(name, exposes, test)| class(topic(name), name, exposes, single(test)));
    let together = JUGS.into_iter().flat_map(move |(jugs, _, has_jugs)| {
        // Where A is 1 or B - 1, C = A would only repeat C = 1 or C = B - 1.
        let amounts =
            AMOUNTS.into_iter().filter(move |&(amount, ..)| amount != equal_to_a || jugs == any_a);
        amounts.map(move |(amount, _, has_amount)| {
            let (name, exposes) =
                (format!("{jugs}, {amount}"), "special cases that clash where they meet");
            class(
                topic(amount),
                name,
                exposes,
                single(move |case| has_jugs(case) && has_amount(case)),
            )
        })
    });
    alone.chain(together)
}

#[rustfmt::skip]
const RELATIONS: &[CaseRow] = &[
    ("A = B = C = 1", "assuming that A is less than B", |case| case.b == 1),
    ("A = 2", "a shortcut that is right only for A = 1", |case| case.a == 2),
    ("B = kA + 1", "a remainder of 1 taken for none", |case| case.a > 2 && case.b > 2 * case.a && case.b % case.a == 1),
    ("B = kA - 1", "a pour that overflows by 1 taken to fit", |case| case.a > 2 && (case.b + 1) % case.a == 0),
    ("C < A", "forgetting that C fits in both jugs", |case| 1 < case.c && case.c < case.a),
    ("A < C < B", "looking for C in a jug too small for it", |case| case.a < case.c && case.c < case.b && case.c % case.a != 0),
    ("C = A - 1", "comparing C with A off by one", |case| case.c + 1 == case.a && case.c > 1),
    ("C = A + 1", "comparing C with A off by one", |case| case.c == case.a + 1 && case.a > 1 && case.c < case.b),
    ("C = B - A", "testing the goal only in the jug poured into", |case| case.a + case.c == case.b && case.c > 1),
    ("C = B mod A", "stopping a pour too early when A is full", |case| case.b > 2 * case.a && case.c == case.b % case.a),
    ("C = B / 2", "an estimate of the direction that has no middle", |case| 2 * case.c == case.b && case.b > 2),
    ("C a multiple of A", "expecting jug B to overflow", |case| case.a > 1 && case.c > case.a && case.c % case.a == 0),
];

#[rustfmt::skip]
const ANSWERS: &[CaseRow] = &[
    ("C reaches jug A first", "watching the wrong jugs for the goal", |case| case.sooner_in_a && case.c < case.a),
    ("the shortest answer empties B", "a wrong pour from A into B", |case| case.pours(AToB) && case.empties() > 0),
    ("the shortest answer empties A", "a wrong pour from B into A", |case| case.pours(BToA) && case.empties() > 0),
    ("the shortest answer refills B", "a wrong pour into a partly full A", |case| case.pours(BToA) && case.moves / 2 > case.empties() + 1),
    ("two shortest answers", "comparing with one fixed answer; printing both", |case| case.tied && case.b > 2),
    ("two shortest answers, both long", "a tie that is handled only when small", |case| case.tied && 2 * case.moves >= case.max.max(8)),
    ("the directions nearly tie", "choosing the direction by a miscount", |case| (1..=2).contains(&case.lead) && case.moves > 2),
];

#[rustfmt::skip]
const LONGEST: &[MeasureRow] = &[
    ("the longest shortest answer", "any buffer, queue or stack too small", |case| case.moves),
    ("the longest shortest answer with A = 1", "a bound on the moves that is taken from A", |case| if case.a == 1 { case.moves } else { 0 }),
    ("longest from A, short from B", "a cycle from A that is cut off or too slow", |case| case.cycle_from_a),
    ("longest from B, short from A", "a cycle from B that is cut off or too slow", |case| case.cycle_from_b),
];

fn is_just_past(value: u64, size: u64, margin: u64) -> bool {
    (size + 1..=size + margin).contains(&value)
}

fn capacities() -> impl Iterator<Item = EdgeClass> {
    CAPACITIES.into_iter().map(|size| {
        let shape = single(move |case| is_just_past(case.b, size, MARGIN));
        class(
            Topic::Capacities,
            format!("B just past {size}"),
            format!("an array or integer that ends at {size}"),
            shape,
        )
    })
}

#[rustfmt::skip]
const OVERFLOWS: &[CaseRow] = &[
    ("A + B > max", "an array for the total water sized like a jug", |case| case.a + case.b > case.max),
    ("A * B > 2^16", "a state packed into 16 bits", |case| case.a * case.b > 1 << 16),
    ("A * B > 2^32", "a state packed into 32 bits; an A by B grid", |case| case.a * case.b > 1 << 32),
    ("C * inverse > 2^31", "a modular product in 32 bits", |case| case.b * case.c > 1 << 31 && case.c * inverse_of_a(case) > 1 << 31),
];

fn inverse_of_a(facts: &CaseFacts) -> u64 {
    let (a, b) = (facts.a as i64, facts.b as i64);
    a.extended_gcd(&b).x.rem_euclid(b) as u64
}

fn lengths() -> impl Iterator<Item = EdgeClass> {
    let answers: [MeasureRow; 3] = [
        ("shortest answer", "a search", |case| case.moves),
        ("cycle from A", "that cycle", |case| case.cycle_from_a),
        ("cycle from B", "that cycle", |case| case.cycle_from_b),
    ];
    let moves = answers.into_iter().flat_map(|(answer, method, moves)| {
        MOVE_COUNTS.map(|size| {
            let (name, exposes) = (
                format!("{answer} just past {size} moves"),
                format!("{method} with room for {size} moves"),
            );
            class(
                Topic::Lengths,
                name,
                exposes,
                single(move |case| is_just_past(moves(case), size, MARGIN)),
            )
        })
    });
    moves.chain(BYTE_COUNTS.map(|size| {
        let (name, exposes) = (
            format!("shortest answer just past {size} bytes"),
            format!("a text buffer of {size} bytes"),
        );
        class(
            Topic::Lengths,
            name,
            exposes,
            single(move |case| is_just_past(case.bytes(), size, BYTE_MARGIN)),
        )
    }))
}

#[rustfmt::skip]
const OTHER_JUGS: &[CaseRow] = &[
    ("A > B", "assuming that A is the smaller jug", |case| case.a > case.b && case.moves > 4),
    ("A > B, starting from A", "swapping the jugs without swapping the moves", |case| case.a > case.b && case.pours(AToB) && case.empties() > 0),
    ("A > B, starting from B", "swapping the jugs without swapping the moves", |case| case.a > case.b && case.pours(BToA) && case.empties() > 0),
    ("A > B, two shortest answers", "a tie that is handled only when A is smaller", |case| case.a > case.b && case.tied && case.moves > 2),
    ("C = A > B", "calling C impossible because it is above B", |case| case.c == case.a && case.a > case.b),
    ("C = B < A", "missing a goal that the first move meets", |case| case.c == case.b && case.a > case.b && case.c > 1),
    ("B < C < A", "looking for C in jug B only", |case| case.b < case.c && case.c < case.a && case.c % case.b != 0),
    ("C < B < A", "looking for C in the larger jug only", |case| case.c < case.b && case.b < case.a && case.moves > 2),
    ("A = max", "an array that ends one short of the largest A", |case| case.a == case.max && case.a > case.b && case.moves > 2),
    ("A = max, B = 1", "a loop over A / B that ends too soon", |case| case.a == case.max && case.b == 1 && case.moves > 2),
    ("A = max, B = A - 1", "a grid too small in both directions", |case| case.a == case.max && case.b + 1 == case.a && case.moves > 2),
    ("A = max, C = A", "an array for the amounts that ends one short", |case| case.a == case.max && case.c == case.a && case.a > case.b),
    ("equal jugs, C = A", "dividing by the difference of the jugs", |case| case.a == case.b),
    ("A = B = C = max", "a grid without its last corner", |case| case.a == case.max && case.b == case.max),
    ("a common factor, A < B", "taking every common factor for impossible", |case| case.factor > 1 && case.a < case.b && case.moves > 4),
    ("a common factor, A > B", "an inverse modulo a number that has none", |case| case.factor > 1 && case.a > case.b && case.moves > 4),
    ("B a multiple of A", "a remainder of 0 where a gcd is computed", |case| case.a > 1 && case.factor == case.a && case.moves > 2),
    ("A a multiple of B", "a remainder of 0 where a gcd is computed", |case| case.b > 1 && case.factor == case.b && case.moves > 2),
];

#[rustfmt::skip]
const LONGEST_WITH_OTHER_JUGS: &[MeasureRow] = &[
    ("the longest shortest answer with A > B", "a buffer or queue that is sized by B", |case| if case.a > case.b { case.moves } else { 0 }),
    ("the longest shortest answer with B = 1", "a bound on the moves that is taken from B", |case| if case.b == 1 { case.moves } else { 0 }),
];

#[rustfmt::skip]
const IMPOSSIBLE: &[CaseRow] = &[
    ("impossible, A < B", "a loop that never ends without an answer", |case| case.a < case.b && case.c < case.b && case.factor < case.a),
    ("impossible, A > B", "a loop that never ends without an answer", |case| case.a > case.b && case.c < case.a && case.c % case.factor != 0 && case.factor < case.b),
    ("impossible, equal jugs", "taking equal jugs for solvable; dividing by their difference", |case| case.a == case.b && case.c < case.a),
    ("impossible, B a multiple of A", "a remainder of 0 where a gcd is computed", |case| case.a < case.b && case.c < case.b && case.factor == case.a),
    ("impossible, A a multiple of B", "a remainder of 0 where a gcd is computed", |case| case.a > case.b && case.c < case.a && case.c % case.factor != 0 && case.factor == case.b),
    ("impossible, an odd common factor", "testing only whether the jugs are even", |case| case.factor % 2 == 1 && case.c % case.factor != 0 && case.c < case.larger_jug()),
    ("impossible, A = B = max", "a grid without its last corner", |case| case.a == case.max && case.b == case.max),
    ("C fits only in jug A", "accepting C in the wrong jug", |case| case.b < case.c && case.c <= case.a && case.c % case.factor == 0),
    ("C one above the larger jug", "comparing C with the jugs off by one", |case| case.c == case.larger_jug() + 1 && case.factor == 1),
    ("C = A + B", "counting the water of both jugs together", |case| case.c == case.a + case.b && case.a.min(case.b) > 1),
    ("C = max, above both jugs", "testing only the common factor; indexing an array by C", |case| case.c == case.max && case.c > case.a + case.b && case.factor == 1),
];

#[rustfmt::skip]
const LARGEST_IMPOSSIBLE: &[MeasureRow] = &[
    ("the most states without an answer", "a queue too short for a search that finds nothing", |case| states(case.case)),
];

/// The multipliers that people use in a key `x * multiplier + y`. `--max` is tried as well.
const MULTIPLIERS: [u32; 6] = [10, 31, 100, 256, 1000, 10_000];
/// A larger `--max` is not tried as a multiplier. The search would take long, and it is wrong only
/// if a jug has exactly that capacity, which is rarer than one case in ten thousand.
const LARGEST_MULTIPLIER: u32 = 50_000;

/// A class for each wrong search. The mistakes about one jug come twice, once for each jug.
fn wrong_searches(max: u32) -> impl Iterator<Item = EdgeClass> {
    use WrongSearch::{GuardedPour, Without};
    let mut multipliers = Vec::from(MULTIPLIERS);
    if max <= LARGEST_MULTIPLIER && !multipliers.contains(&max) {
        multipliers.push(max);
    }
    let mut rows = Vec::new();
    for direction in [AToB, BToA] {
        let ((x, y), (source, target)) = (direction.orient("a", "b"), direction.orient("A", "B"));
        let key = |key| WrongSearch::Key(direction, key);
        let small = "a key whose multiplier is too small";
        let narrow = "a key in too narrow an integer";
        let guard = "a pour behind a wrong condition";
        let pour = |condition| format!("pour {source} {target} only if {condition}");
        #[rustfmt::skip]
        rows.extend([
            (format!("the key \"{x}{y}\""), "a key of two numbers without a separator", key(Key::Digits)),
            (format!("the key {x} * {target} + {y}"), small, key(Key::TimesCapacity)),
            (format!("the key {x} * ({source} + 1) + {y}"), small, key(Key::TimesWrongCapacity)),
            (format!("the key {x} * ({target} + 1) + {y} in 16 bits"), narrow, key(Key::SixteenBits)),
            (format!("a key with {y} in 8 bits"), narrow, key(Key::Byte)),
            (pour("all fits"), guard, GuardedPour(direction, |water, room| water <= room)),
            (pour("it overflows"), guard, GuardedPour(direction, |water, room| water > room)),
            (pour("it moves more than 1"), guard, GuardedPour(direction, |water, room| water.min(room) > 1)),
        ]);
        rows.extend(multipliers.iter().map(|&multiplier| {
            (format!("the key {x} * {multiplier} + {y}"), small, key(Key::Times(multiplier)))
        }));
    }
    let missing = "a search that lacks a move";
    rows.extend(Move::ALL.map(|step| (format!("no move {step}"), missing, Without(step))));
    rows.extend(SHORTCUTS.map(|(name, exposes, search)| (name.into(), exposes, search)));
    rows.into_iter().map(|(name, exposes, search)| {
        class(Topic::WrongSearches, format!("defeats: {name}"), exposes, Shape::Defeats(search))
    })
}

/// Searches that give up early or guess the direction. Limits that do not depend on A and B are
/// covered by [`lengths`] and [`LONGEST`].
#[rustfmt::skip]
const SHORTCUTS: [Row<WrongSearch>; 15] = {
    use WrongSearch::{MostMoves, MostStates, Pours, Refuses};
    let bound = "a bound on the search that is too low";
    let refusal = "calling a case impossible that has an answer";
    let one_way = "choosing the direction without comparing both";
    [
        ("at most max(A, B) moves", bound, MostMoves(|a, b| a.max(b))),
        ("at most 2 * min(A, B) moves", bound, MostMoves(|a, b| 2 * a.min(b))),
        ("at most A + B states", bound, MostStates(|a, b| a + b)),
        ("at most 2 * max(A, B) states", bound, MostStates(|a, b| 2 * a.max(b))),
        ("at most A * B states", bound, MostStates(|a, b| a * b)),
        ("impossible if C > A", refusal, Refuses(|case| case.c > case.a)),
        ("impossible if C > B", refusal, Refuses(|case| case.c > case.b)),
        ("impossible if C fills the larger jug", refusal, Refuses(|case| case.c == case.a.max(case.b))),
        ("impossible if A = B", refusal, Refuses(|case| case.a == case.b)),
        ("impossible if gcd(A, B) > 1", refusal, Refuses(|case| case.a.gcd(&case.b) > 1)),
        ("always from A", one_way, Pours(|_| AToB)),
        ("always from B", one_way, Pours(|_| BToA)),
        ("from the smaller jug", one_way, Pours(|case| if case.a <= case.b { AToB } else { BToA })),
        ("from the jug nearer to C", one_way, Pours(|case| if case.a.abs_diff(case.c) <= case.b.abs_diff(case.c) { AToB } else { BToA })),
        ("from the jug that gets C into B sooner", one_way, Pours(|case| { let [from_a, from_b] = cycles(case); if from_a <= from_b { AToB } else { BToA } })),
    ]
};

fn sequences() -> impl Iterator<Item = EdgeClass> {
    // These classes are about what a search leaves behind for the next case. A program may answer
    // an unsolvable case without searching, so only solvable cases count.
    let solvable = PAIRS.map(|(name, exposes, test)| {
        let test = move |first: &CaseFacts, next: &CaseFacts| {
            first.is_solvable() && next.is_solvable() && test(first, next)
        };
        class(Topic::Sequences, name, exposes, Shape::Pair(Box::new(test)))
    });
    let mixed = PAIRS_WITH_IMPOSSIBLE.map(|(name, exposes, test)| {
        class(Topic::Sequences, name, exposes, Shape::Pair(Box::new(test)))
    });
    solvable.into_iter().chain(mixed)
}

#[rustfmt::skip]
const PAIRS_WITH_IMPOSSIBLE: [PairRow; 2] = [
    ("an answer, then none", "a result kept from the last case", |first, next| first.is_solvable() && !next.is_solvable()),
    ("no answer, then one", "an early exit that skips the clearing, or ends the program", |first, next| !first.is_solvable() && next.is_solvable()),
];

#[rustfmt::skip]
const PAIRS: [PairRow; 11] = [
    ("the same case twice", "search state kept from the last case", |first, next| first.case == next.case),
    ("the same jugs, another C", "a result cached by the jugs alone", |first, next| (first.a, first.b) == (next.a, next.b) && first.c != next.c),
    ("the same A and C, another B", "a cache that ignores B", |first, next| (first.a, first.c) == (next.a, next.c) && first.b != next.b),
    ("the same B and C, another A", "a cache that ignores A", |first, next| (first.b, first.c) == (next.b, next.c) && first.a != next.a),
    ("large jugs, then small", "clearing only what the new case seems to need", |first, next| first.is_large() && next.is_small()),
    ("small jugs, then large", "memory sized by the first case", |first, next| first.is_small() && next.is_large()),
    ("a long answer, then a short one", "moves left over in a buffer", |first, next| first.is_long() && next.is_short()),
    ("a short answer, then a long one", "a queue not drained after an early exit", |first, next| first.is_short() && next.is_long()),
    // With larger jugs, two long answers together could exceed the usual output limit of 8 MiB.
    ("two long answers", "a buffer index that is never reset", |first, next| first.is_long() && next.is_long() && first.max <= 200_000),
    ("from A, then from B", "a direction kept from the last case", |first, next| first.pours(AToB) && next.pours(BToA)),
    ("from B, then from A", "jugs left swapped by the last case", |first, next| first.pours(BToA) && next.pours(AToB)),
];
