//! The edge classes, each with the mistake that it exposes.

use super::class::Shape;
use super::{CaseFacts, EdgeClass, Topic};
use crate::edition::Edition;
use crate::generate::effort::states;
use crate::simulator::Direction::{AToB, BToA};
use num_integer::Integer;

/// The sizes that people give their arrays, and the largest values of small integer types.
pub(super) const CAPACITIES: [u64; 11] =
    [100, 127, 200, 255, 500, 1000, 1023, 10_000, 32_767, 65_535, 100_000];
pub(super) const MOVE_COUNTS: [u64; 12] =
    [100, 127, 255, 500, 1000, 1024, 2000, 2048, 10_000, 32_767, 65_535, 100_000];
pub(super) const BYTE_COUNTS: [u64; 5] = [1024, 4096, 8192, 10_000, 65_536];

/// How far "just past" a size reaches. From one case to the next longer one, an answer grows by up
/// to four moves or 36 bytes, so a smaller margin could hold no case.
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

fn case(test: impl Fn(&CaseFacts) -> bool + Send + Sync + 'static) -> Shape {
    Shape::Case(Box::new(test))
}

/// The name of a class, the mistake that it exposes, and its test or measure.
type Row<T> = (&'static str, &'static str, T);
type MeasureRow = Row<fn(&CaseFacts) -> u64>;
type CaseRow = Row<fn(&CaseFacts) -> bool>;
type PairRow = Row<fn(&CaseFacts, &CaseFacts) -> bool>;

/// Every class. Those that cannot occur in a domain are dropped later, for lack of members.
pub(super) fn classes(edition: Edition) -> Vec<EdgeClass> {
    let cases = |topic, rows: &'static [CaseRow]| {
        rows.iter().map(move |&(name, exposes, test)| class(topic, name, exposes, case(test)))
    };
    let greatest = |topic, rows: &'static [MeasureRow]| {
        rows.iter()
            .map(move |&(name, exposes, it)| class(topic, name, exposes, Shape::Greatest(it)))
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
    classes.extend(sequences().chain(files(edition)));
    classes
}

fn files(edition: Edition) -> impl Iterator<Item = EdgeClass> {
    let input = edition.definition().input;
    let alone_exposes = match input.counted {
        true => "a loop over the cases that assumes several",
        false => "reading the first number as a count of cases",
    };
    let many_exposes = "reading too few cases; leaks; costly clearing";
    let classes = [
        class(Topic::OneCase, "a file with one case", alone_exposes, Shape::OneCase),
        class(Topic::ManyCases, "a file with many cases", many_exposes, Shape::ManyCases),
    ];
    classes.into_iter().filter(move |_| !input.one_case)
}

#[rustfmt::skip]
const JUGS: [CaseRow; 5] = [
    ("A = 1", "an inverse or remainder that breaks at 1", |it| it.a == 1 && it.b > 1),
    ("A = B - 1", "a queue too short for the most states", |it| it.a + 1 == it.b && it.a > 1),
    ("B = max", "an array that ends one short of the largest B", |it| it.b == it.max),
    ("A = 1, B = max", "a loop over B / A that ends too soon", |it| it.a == 1 && it.b == it.max),
    ("A = B - 1, B = max", "a grid too small in both directions", |it| it.a + 1 == it.b && it.b == it.max),
];

#[rustfmt::skip]
const AMOUNTS: [CaseRow; 5] = [
    ("C = 0", "testing the goal only after a move", |it| it.c == 0),
    ("C = 1", "a search that skips the least amount", |it| it.c == 1),
    ("C = A", "missing a goal that the first move meets", |it| it.c == it.a && it.a < it.b),
    ("C = B - 1", "a loop that ends one short", |it| it.c + 1 == it.b),
    ("C = B", "emptying a full jug B before testing it", |it| it.c == it.b),
];

/// Each boundary of the jugs and of the amount, and then each combination of the two.
fn boundaries() -> impl Iterator<Item = EdgeClass> {
    let [zero, _, equal_to_a, ..] = AMOUNTS.map(|(name, ..)| name);
    let [_, _, any_a, ..] = JUGS.map(|(name, ..)| name);
    let topic = move |name| if name == zero { Topic::Zero } else { Topic::Boundaries };
    let alone = JUGS.into_iter().chain(AMOUNTS);
    let alone =
        alone.map(move |(name, exposes, test)| class(topic(name), name, exposes, case(test)));
    let together = JUGS.into_iter().flat_map(move |(jugs, _, has_jugs)| {
        // Where A is 1 or B - 1, C = A would only repeat C = 1 or C = B - 1.
        let amounts = AMOUNTS.into_iter().filter(move |it| it.0 != equal_to_a || jugs == any_a);
        amounts.map(move |(amount, _, has_amount)| {
            let (name, exposes) =
                (format!("{jugs}, {amount}"), "special cases that clash where they meet");
            class(topic(amount), name, exposes, case(move |it| has_jugs(it) && has_amount(it)))
        })
    });
    alone.chain(together)
}

#[rustfmt::skip]
const RELATIONS: &[CaseRow] = &[
    ("A = B = C = 1", "assuming that A is less than B", |it| it.b == 1),
    ("A = 2", "a shortcut that is right only for A = 1", |it| it.a == 2),
    ("B = kA + 1", "a remainder of 1 taken for none", |it| it.a > 2 && it.b > 2 * it.a && it.b % it.a == 1),
    ("B = kA - 1", "a pour that overflows by 1 taken to fit", |it| it.a > 2 && (it.b + 1) % it.a == 0),
    ("C < A", "forgetting that C fits in both jugs", |it| 1 < it.c && it.c < it.a),
    ("A < C < B", "looking for C in a jug too small for it", |it| it.a < it.c && it.c < it.b && it.c % it.a != 0),
    ("C = A - 1", "comparing C with A off by one", |it| it.c + 1 == it.a && it.c > 1),
    ("C = A + 1", "comparing C with A off by one", |it| it.c == it.a + 1 && it.a > 1 && it.c < it.b),
    ("C = B - A", "testing the goal only in the jug poured into", |it| it.a + it.c == it.b && it.c > 1),
    ("C = B mod A", "stopping a pour too early when A is full", |it| it.b > 2 * it.a && it.c == it.b % it.a),
    ("C = B / 2", "an estimate of the direction that has no middle", |it| 2 * it.c == it.b && it.b > 2),
    ("C a multiple of A", "expecting jug B to overflow", |it| it.a > 1 && it.c > it.a && it.c % it.a == 0),
];

#[rustfmt::skip]
const ANSWERS: &[CaseRow] = &[
    ("C reaches jug A first", "watching the wrong jugs for the goal", |it| it.sooner_in_a && it.c < it.a),
    ("the shortest answer empties B", "a wrong pour from A into B", |it| it.pours(AToB) && it.empties() > 0),
    ("the shortest answer empties A", "a wrong pour from B into A", |it| it.pours(BToA) && it.empties() > 0),
    ("the shortest answer refills B", "a wrong pour into a partly full A", |it| it.pours(BToA) && it.moves / 2 > it.empties() + 1),
    ("two shortest answers", "comparing with one fixed answer; printing both", |it| it.tied && it.b > 2),
    ("two shortest answers, both long", "a tie that is handled only when small", |it| it.tied && 2 * it.moves >= it.max.max(8)),
    ("the directions nearly tie", "choosing the direction by a miscount", |it| (1..=2).contains(&it.lead) && it.moves > 2),
];

#[rustfmt::skip]
const LONGEST: &[MeasureRow] = &[
    ("the longest shortest answer", "any buffer, queue or stack too small", |it| it.moves),
    ("the longest shortest answer with A = 1", "a bound on the moves that is taken from A", |it| if it.a == 1 { it.moves } else { 0 }),
    ("longest from A, short from B", "a cycle from A that is cut off or too slow", |it| it.cycle_from_a),
    ("longest from B, short from A", "a cycle from B that is cut off or too slow", |it| it.cycle_from_b),
];

fn is_just_past(value: u64, size: u64, margin: u64) -> bool {
    (size + 1..=size + margin).contains(&value)
}

fn capacities() -> impl Iterator<Item = EdgeClass> {
    CAPACITIES.into_iter().map(|size| {
        let shape = case(move |it| is_just_past(it.b, size, MARGIN));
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
    ("A + B > max", "an array for the total water sized like a jug", |it| it.a + it.b > it.max),
    ("A * B > 2^16", "a state packed into 16 bits", |it| it.a * it.b > 1 << 16),
    ("A * B > 2^32", "a state packed into 32 bits; an A by B grid", |it| it.a * it.b > 1 << 32),
    ("C * inverse > 2^31", "a modular product in 32 bits", |it| it.b * it.c > 1 << 31 && it.c * inverse_of_a(it) > 1 << 31),
];

fn inverse_of_a(facts: &CaseFacts) -> u64 {
    let (a, b) = (facts.a as i64, facts.b as i64);
    a.extended_gcd(&b).x.rem_euclid(b) as u64
}

fn lengths() -> impl Iterator<Item = EdgeClass> {
    let answers: [MeasureRow; 3] = [
        ("shortest answer", "a search", |it| it.moves),
        ("cycle from A", "that cycle", |it| it.cycle_from_a),
        ("cycle from B", "that cycle", |it| it.cycle_from_b),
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
                case(move |it| is_just_past(moves(it), size, MARGIN)),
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
            case(move |it| is_just_past(it.bytes(), size, BYTE_MARGIN)),
        )
    }))
}

#[rustfmt::skip]
const OTHER_JUGS: &[CaseRow] = &[
    ("A > B", "assuming that A is the smaller jug", |it| it.a > it.b && it.moves > 4),
    ("A > B, starting from A", "swapping the jugs without swapping the moves", |it| it.a > it.b && it.pours(AToB) && it.empties() > 0),
    ("A > B, starting from B", "swapping the jugs without swapping the moves", |it| it.a > it.b && it.pours(BToA) && it.empties() > 0),
    ("A > B, two shortest answers", "a tie that is handled only when A is smaller", |it| it.a > it.b && it.tied && it.moves > 2),
    ("C = A > B", "calling C impossible because it is above B", |it| it.c == it.a && it.a > it.b),
    ("C = B < A", "missing a goal that the first move meets", |it| it.c == it.b && it.a > it.b && it.c > 1),
    ("B < C < A", "looking for C in jug B only", |it| it.b < it.c && it.c < it.a && it.c % it.b != 0),
    ("C < B < A", "looking for C in the larger jug only", |it| it.c < it.b && it.b < it.a && it.moves > 2),
    ("A = max", "an array that ends one short of the largest A", |it| it.a == it.max && it.a > it.b && it.moves > 2),
    ("A = max, B = 1", "a loop over A / B that ends too soon", |it| it.a == it.max && it.b == 1 && it.moves > 2),
    ("A = max, B = A - 1", "a grid too small in both directions", |it| it.a == it.max && it.b + 1 == it.a && it.moves > 2),
    ("A = max, C = A", "an array for the amounts that ends one short", |it| it.a == it.max && it.c == it.a && it.a > it.b),
    ("equal jugs, C = A", "dividing by the difference of the jugs", |it| it.a == it.b),
    ("A = B = C = max", "a grid without its last corner", |it| it.a == it.max && it.b == it.max),
    ("a common factor, A < B", "taking every common factor for impossible", |it| it.factor > 1 && it.a < it.b && it.moves > 4),
    ("a common factor, A > B", "an inverse modulo a number that has none", |it| it.factor > 1 && it.a > it.b && it.moves > 4),
    ("B a multiple of A", "a remainder of 0 where a gcd is computed", |it| it.a > 1 && it.factor == it.a && it.moves > 2),
    ("A a multiple of B", "a remainder of 0 where a gcd is computed", |it| it.b > 1 && it.factor == it.b && it.moves > 2),
];

#[rustfmt::skip]
const LONGEST_WITH_OTHER_JUGS: &[MeasureRow] = &[
    ("the longest shortest answer with A > B", "a buffer or queue that is sized by B", |it| if it.a > it.b { it.moves } else { 0 }),
    ("the longest shortest answer with B = 1", "a bound on the moves that is taken from B", |it| if it.b == 1 { it.moves } else { 0 }),
];

#[rustfmt::skip]
const IMPOSSIBLE: &[CaseRow] = &[
    ("impossible, A < B", "a loop that never ends without an answer", |it| it.a < it.b && it.c < it.b && it.factor < it.a),
    ("impossible, A > B", "a loop that never ends without an answer", |it| it.a > it.b && it.c < it.a && it.c % it.factor != 0 && it.factor < it.b),
    ("impossible, equal jugs", "taking equal jugs for solvable; dividing by their difference", |it| it.a == it.b && it.c < it.a),
    ("impossible, B a multiple of A", "a remainder of 0 where a gcd is computed", |it| it.a < it.b && it.c < it.b && it.factor == it.a),
    ("impossible, A a multiple of B", "a remainder of 0 where a gcd is computed", |it| it.a > it.b && it.c < it.a && it.c % it.factor != 0 && it.factor == it.b),
    ("impossible, an odd common factor", "testing only whether the jugs are even", |it| it.factor % 2 == 1 && it.c % it.factor != 0 && it.c < it.larger_jug()),
    ("impossible, A = B = max", "a grid without its last corner", |it| it.a == it.max && it.b == it.max),
    ("C fits only in jug A", "accepting C in the wrong jug", |it| it.b < it.c && it.c <= it.a && it.c % it.factor == 0),
    ("C one above the larger jug", "comparing C with the jugs off by one", |it| it.c == it.larger_jug() + 1 && it.factor == 1),
    ("C = A + B", "counting the water of both jugs together", |it| it.c == it.a + it.b && it.a.min(it.b) > 1),
    ("C = max, above both jugs", "testing only the common factor; indexing an array by C", |it| it.c == it.max && it.c > it.a + it.b && it.factor == 1),
];

#[rustfmt::skip]
const LARGEST_IMPOSSIBLE: &[MeasureRow] = &[
    ("the most states without an answer", "a queue too short for a search that finds nothing", |it| states(it.case)),
];

fn sequences() -> impl Iterator<Item = EdgeClass> {
    // These classes are about what a search leaves behind for the next case. A program may answer
    // an unsolvable case without searching, so only solvable cases count.
    let solvable = PAIRS.map(|(name, exposes, test)| {
        let test =
            move |x: &CaseFacts, y: &CaseFacts| x.is_solvable() && y.is_solvable() && test(x, y);
        class(Topic::Sequences, name, exposes, Shape::Pair(Box::new(test)))
    });
    let mixed = PAIRS_WITH_IMPOSSIBLE.map(|(name, exposes, test)| {
        class(Topic::Sequences, name, exposes, Shape::Pair(Box::new(test)))
    });
    solvable.into_iter().chain(mixed)
}

#[rustfmt::skip]
const PAIRS_WITH_IMPOSSIBLE: [PairRow; 2] = [
    ("an answer, then none", "a result kept from the last case", |x, y| x.is_solvable() && !y.is_solvable()),
    ("no answer, then one", "an early exit that skips the clearing, or ends the program", |x, y| !x.is_solvable() && y.is_solvable()),
];

#[rustfmt::skip]
const PAIRS: [PairRow; 11] = [
    ("the same case twice", "search state kept from the last case", |x, y| x.case == y.case),
    ("the same jugs, another C", "a result cached by the jugs alone", |x, y| (x.a, x.b) == (y.a, y.b) && x.c != y.c),
    ("the same A and C, another B", "a cache that ignores B", |x, y| (x.a, x.c) == (y.a, y.c) && x.b != y.b),
    ("the same B and C, another A", "a cache that ignores A", |x, y| (x.b, x.c) == (y.b, y.c) && x.a != y.a),
    ("large jugs, then small", "clearing only what the new case seems to need", |x, y| x.is_large() && y.is_small()),
    ("small jugs, then large", "memory sized by the first case", |x, y| x.is_small() && y.is_large()),
    ("a long answer, then a short one", "moves left over in a buffer", |x, y| x.is_long() && y.is_short()),
    ("a short answer, then a long one", "a queue not drained after an early exit", |x, y| x.is_short() && y.is_long()),
    // With larger jugs, two long answers together could exceed the usual output limit of 8 MiB.
    ("two long answers", "a buffer index that is never reset", |x, y| x.is_long() && y.is_long() && x.max <= 200_000),
    ("from A, then from B", "a direction kept from the last case", |x, y| x.pours(AToB) && y.pours(BToA)),
    ("from B, then from A", "jugs left swapped by the last case", |x, y| x.pours(BToA) && y.pours(AToB)),
];
