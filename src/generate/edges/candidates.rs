//! Structured cases: numbers at and around the boundaries where mistakes show.
//!
//! A domain can have far too many cases to look at. The few thousand [`candidates`] stand in for
//! all of them: every edge class that can occur at all has a member among the candidates. The
//! shrinker looks for smaller failing cases among the same families.

use super::facts::CaseFacts;
use super::table::{BYTE_COUNTS, CAPACITIES, MARGIN, MOVE_COUNTS};
use crate::generate::Domain;
use crate::generate::random::Stream;
use crate::simulator::{Case, Move};

/// Up to this size every case is a candidate. At such small sizes the families below overlap too
/// much to be sure of covering every class.
const EXHAUSTIVE: u32 = 13;

const RANDOM_PROBES: usize = 40;

/// A, B and C, which may still be negative or otherwise invalid.
type Triple = [i64; 3];

/// The candidates of `domain`, smallest first.
pub(super) fn candidates(domain: Domain) -> Vec<CaseFacts> {
    let max = i64::from(domain.max);
    let just_past = CAPACITIES.into_iter().flat_map(|size| size + 1..=size + MARGIN);
    let varied = just_past.map(|size| size as i64).chain(max - 2..=max).flat_map(structured);

    // Jugs with A = B - 1 give answers of any length: a shortest one takes up to 2B moves, and a
    // cycle up to 4B. So these values of B give answers just past each number of moves or bytes.
    let format = &domain.edition.definition().answer;
    let four_moves = [Move::FillA, Move::PourAB, Move::EmptyB, Move::PourAB];
    let bytes_of_four: u64 =
        four_moves.map(|step| format.spelling(step).len() as u64 + 1).iter().sum();
    let for_moves = MOVE_COUNTS.into_iter().flat_map(|moves| [moves / 2, moves / 4]);
    let for_lengths = for_moves.chain(BYTE_COUNTS.map(|bytes| bytes * 2 / bytes_of_four));
    let adjacent = for_lengths.flat_map(|b| b - 1..=b + 5).map(|b| (b as i64 - 1, b as i64));

    let small =
        domain.up_to(EXHAUSTIVE).cases().map(|case| [case.a, case.b, case.c].map(i64::from));
    let cases = valid(domain, varied.chain(adjacent.flat_map(varied_amounts)).chain(small));
    cases.into_iter().map(|case| CaseFacts::of(case, domain)).collect()
}

/// A few valid cases of this [size](Case::size) that resemble `model`, in ascending order.
pub fn likenesses(domain: Domain, size: u32, model: Case) -> Vec<Case> {
    valid_of_size(domain, size, resembling(size.into(), model))
}

/// Many kinds of valid case of this [size](Case::size), in ascending order. The [`likenesses`] of
/// `model` are among them.
pub fn probes(domain: Domain, size: u32, model: Case) -> Vec<Case> {
    let (mut stream, b) = (Stream::new(size.into()), i64::from(size));
    let mut up_to_b = || stream.below(b as u64) as i64 + 1;
    let random = std::iter::repeat_with(|| [up_to_b(), b, up_to_b()]).take(RANDOM_PROBES);
    valid_of_size(domain, size, structured(b).chain(random).chain(resembling(b, model)))
}

/// Triples that are like `model`, scaled to `size`. Each of A, B and C keeps either its value, its
/// distance from the size, or its ratio to the size, in every combination.
fn resembling(size: i64, model: Case) -> impl Iterator<Item = Triple> {
    let old_size = i64::from(model.size());
    let scaled =
        |n: u32| [n.into(), i64::from(n) + size - old_size, i64::from(n) * size / old_size];
    let [for_a, for_b, for_c] = [model.a, model.b, model.c].map(scaled);
    let jugs = for_a.into_iter().flat_map(move |a| for_b.map(|b| (a, b)));
    jugs.flat_map(move |(a, b)| for_c.map(|c| [a, b, c]))
}

/// Varied triples in which B is `size`, and a few in which C is `size` and both jugs are smaller.
fn structured(size: i64) -> impl Iterator<Item = Triple> {
    let b = size;
    // Near the golden ratio, fills and emptyings follow each other most irregularly.
    let golden = b * 618 / 1000;
    let capacities =
        [1, 2, 3, b / 3, b / 3 + 1, b / 2, b / 2 + 1, golden, golden + 1, b - 2, b - 1, b];
    let above_both = [[1, 2, size], [size / 3, size / 2, size], [size - 2, size - 1, size]];
    capacities.into_iter().flat_map(move |a| varied_amounts((a, b))).chain(above_both)
}

fn varied_amounts((a, b): (i64, i64)) -> impl Iterator<Item = Triple> {
    // The cases with the longest answers have C near these midpoints.
    let middles =
        [a / 2, b / 2, (a + b) / 2].into_iter().flat_map(|middle| middle - 2..=middle + 2);
    let boundaries = [0, 1, 2, 3, a - 1, a, a + 1, 2 * a, b - a, b - 2, b - 1, b, b + 1, a + b];
    boundaries.into_iter().chain(middles).map(move |c| [a, b, c])
}

fn valid_of_size(domain: Domain, size: u32, triples: impl Iterator<Item = Triple>) -> Vec<Case> {
    let mut cases = valid(domain, triples);
    cases.retain(|case| case.size() == size);
    cases
}

/// The valid cases among `triples`, smallest first. Where A may be larger than B, each triple is
/// also tried with A and B swapped.
fn valid(domain: Domain, triples: impl Iterator<Item = Triple>) -> Vec<Case> {
    let orders = if domain.constraints().ordered { 1 } else { 2 };
    let triples = triples.flat_map(|[a, b, c]| [[a, b, c], [b, a, c]].into_iter().take(orders));
    let cases = triples.filter_map(|triple| {
        let [a, b, c] = triple.map(|n| u32::try_from(n).ok());
        Case::new(a?, b?, c?).ok()
    });
    let mut cases: Vec<_> = cases.filter(|&case| domain.contains(case)).collect();
    cases.sort_by_key(|case| case.by_size());
    cases.dedup();
    cases
}
