//! The edge classes, each with the mistake that it exposes.

use super::Facts;
use crate::simulator::Direction::{AToB, BToA};
use num_integer::Integer;

/// The largest values that round arrays and small integers hold.
pub(super) const CAPACITIES: [u64; 11] =
    [100, 127, 200, 255, 500, 1000, 1023, 10_000, 32_767, 65_535, 100_000];
pub(super) const MOVE_COUNTS: [u64; 12] =
    [100, 127, 255, 500, 1000, 1024, 2000, 2048, 10_000, 32_767, 65_535, 100_000];
pub(super) const BYTE_COUNTS: [u64; 5] = [1024, 4096, 8192, 10_000, 65_536];

/// How far "just past" reaches. Lengths grow in steps of up to four moves, or 33 bytes.
pub(super) const MARGIN: u64 = 4;
const BYTE_MARGIN: u64 = 40;

/// Classes of one group share test files, which are named after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::generate) enum Group {
    /// Cases with C = 0, which count for no other group.
    Zero,
    Boundaries,
    Answers,
    Capacities,
    Lengths,
    Sequences,
    OneCase,
    ManyCases,
}

pub(in crate::generate) struct Class {
    pub group: Group,
    pub name: String,
    pub exposes: String,
    pub(super) shape: Shape,
}

pub(super) enum Shape {
    Case(Box<dyn Fn(&Facts) -> bool + Send + Sync>),
    /// A case that no valid case exceeds in this measure.
    Greatest(fn(&Facts) -> u64),
    /// A case and the next in its file.
    Pair(fn(&Facts, &Facts) -> bool),
    OneCase,
    ManyCases,
}

fn class(group: Group, name: impl Into<String>, exposes: impl Into<String>, shape: Shape) -> Class {
    Class { group, name: name.into(), exposes: exposes.into(), shape }
}

fn case(test: impl Fn(&Facts) -> bool + Send + Sync + 'static) -> Shape {
    Shape::Case(Box::new(test))
}

type Row<T> = (&'static str, &'static str, T);
type MeasureRow = Row<fn(&Facts) -> u64>;
type CaseRow = Row<fn(&Facts) -> bool>;

pub(super) fn classes() -> Vec<Class> {
    let cases = |group, rows: &'static [CaseRow]| {
        rows.iter().map(move |&(name, exposes, test)| class(group, name, exposes, case(test)))
    };
    let greatest = GREATEST
        .map(|(name, exposes, it)| class(Group::Answers, name, exposes, Shape::Greatest(it)));
    let pairs =
        PAIRS.map(|(name, exposes, it)| class(Group::Sequences, name, exposes, Shape::Pair(it)));
    let files = [
        class(
            Group::OneCase,
            "a file with one case",
            "reading the first number as a count of cases",
            Shape::OneCase,
        ),
        class(
            Group::ManyCases,
            "a file with many cases",
            "reading too few cases; leaks; costly clearing",
            Shape::ManyCases,
        ),
    ];
    let classes = boundaries().chain(cases(Group::Boundaries, RELATIONS));
    let classes = classes.chain(cases(Group::Answers, ANSWERS)).chain(greatest);
    let classes = classes.chain(capacities()).chain(cases(Group::Capacities, OVERFLOWS));
    classes.chain(lengths()).chain(pairs).chain(files).collect()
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

/// Each boundary of the jugs and of the amount, then each combination.
fn boundaries() -> impl Iterator<Item = Class> {
    let group = |name: &str| if name.ends_with("C = 0") { Group::Zero } else { Group::Boundaries };
    let alone = JUGS.into_iter().chain(AMOUNTS);
    let alone =
        alone.map(move |(name, exposes, test)| class(group(name), name, exposes, case(test)));
    let together = JUGS.into_iter().flat_map(move |(jugs, _, has_jugs)| {
        // Where A is fixed, C = A is another boundary's twin.
        let amounts = AMOUNTS.into_iter().filter(move |it| it.0 != "C = A" || !jugs.contains('A'));
        amounts.map(move |(amount, _, has_amount)| {
            let shape = case(move |it| has_jugs(it) && has_amount(it));
            class(
                group(amount),
                format!("{jugs}, {amount}"),
                "special cases that clash where they meet",
                shape,
            )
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
    ("the shortest answer refills B", "a wrong pour into a partly full A", |it| it.pours(BToA) && it.shortest.moves / 2 > it.empties() + 1),
    ("two shortest answers", "comparing with one fixed answer; printing both", |it| it.shortest.tied && it.b > 2),
    ("two shortest answers, both long", "a tie that is handled only when small", |it| it.shortest.tied && 2 * it.shortest.moves >= it.max.max(8)),
    ("the directions nearly tie", "choosing the direction by a miscount", |it| (1..=2).contains(&it.lead) && it.shortest.moves > 2),
];

#[rustfmt::skip]
const GREATEST: [MeasureRow; 4] = [
    ("the longest shortest answer", "any buffer, queue or stack too small", |it| it.shortest.moves),
    ("the longest shortest answer with A = 1", "a bound on the moves that is taken from A", |it| if it.a == 1 { it.shortest.moves } else { 0 }),
    ("longest from A, short from B", "a cycle from A that is cut off or too slow", |it| it.cycle_from_a),
    ("longest from B, short from A", "a cycle from B that is cut off or too slow", |it| it.cycle_from_b),
];

fn is_just_past(value: u64, size: u64, margin: u64) -> bool {
    (size + 1..=size + margin).contains(&value)
}

fn capacities() -> impl Iterator<Item = Class> {
    CAPACITIES.into_iter().map(|size| {
        let shape = case(move |it| is_just_past(it.b, size, MARGIN));
        class(
            Group::Capacities,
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

fn inverse_of_a(facts: &Facts) -> u64 {
    let (a, b) = (facts.a as i64, facts.b as i64);
    a.extended_gcd(&b).x.rem_euclid(b) as u64
}

fn lengths() -> impl Iterator<Item = Class> {
    let answers: [MeasureRow; 3] = [
        ("shortest answer", "a search", |it| it.shortest.moves),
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
                Group::Lengths,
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
            Group::Lengths,
            name,
            exposes,
            case(move |it| is_just_past(it.bytes(), size, BYTE_MARGIN)),
        )
    }))
}

type PairRow = Row<fn(&Facts, &Facts) -> bool>;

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
    // With larger jugs, the two could break an output limit of 8 MiB that each keeps alone.
    ("two long answers", "a buffer index that is never reset", |x, y| x.is_long() && y.is_long() && x.max <= 200_000),
    ("from A, then from B", "a direction kept from the last case", |x, y| x.pours(AToB) && y.pours(BToA)),
    ("from B, then from A", "jugs left swapped by the last case", |x, y| x.pours(BToA) && y.pours(AToB)),
];
