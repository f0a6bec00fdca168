//! A few thousand cases among which every class that can occur does, whatever the domain's size.

use super::Facts;
use super::table::{BYTE_COUNTS, CAPACITIES, MARGIN, MOVE_COUNTS};
use crate::generate::Domain;
use crate::generate::random::Stream;
use crate::simulator::Case;

/// Up to this B, where the families below run into each other, every case is a candidate.
const EXHAUSTIVE: u32 = 13;

const RANDOM_PROBES: usize = 40;

/// In ascending order.
pub(super) fn candidates(domain: Domain) -> Vec<Facts> {
    let max = i64::from(domain.max);
    let past_sizes = CAPACITIES.into_iter().flat_map(|size| size + 1..=size + MARGIN);
    let varied = past_sizes.map(|b| b as i64).chain(max - 2..=max).flat_map(varied_jugs);
    // With A = B - 1, a shortest answer reaches 2B moves or 16.5B bytes, and a cycle 4B moves.
    let for_moves = MOVE_COUNTS.into_iter().flat_map(|moves| [moves / 2, moves / 4]);
    let for_lengths = for_moves.chain(BYTE_COUNTS.map(|bytes| bytes * 2 / 33));
    let adjacent = for_lengths.flat_map(|b| b - 1..=b + 5).map(|b| (b as i64 - 1, b as i64));

    let small = domain.up_to(EXHAUSTIVE).cases().map(|it| [it.a, it.b, it.c].map(i64::from));
    let cases = valid(domain, varied.chain(adjacent).flat_map(varied_amounts).chain(small));
    cases.into_iter().map(|case| Facts::of(case, domain)).collect()
}

/// A few cases with this B that resemble `model`, in ascending order.
pub fn likenesses(domain: Domain, b: u32, model: Case) -> Vec<Case> {
    valid(domain, resembling(b.into(), model))
}

/// Many kinds of case with this B, the [`likenesses`] of `model` among them, in ascending order.
pub fn probes(domain: Domain, b: u32, model: Case) -> Vec<Case> {
    let (mut stream, b) = (Stream::new(b.into()), i64::from(b));
    let mut up_to_b = || stream.below(b as u64) as i64 + 1;
    let random = std::iter::repeat_with(|| [up_to_b(), b, up_to_b()]).take(RANDOM_PROBES);
    let structured = varied_jugs(b).into_iter().flat_map(varied_amounts);
    valid(domain, structured.chain(random).chain(resembling(b, model)))
}

/// A and C each keep their value, their distance from B or their share of it.
fn resembling(b: i64, model: Case) -> impl Iterator<Item = [i64; 3]> {
    let old_b = i64::from(model.b);
    let [capacities, amounts] =
        [model.a, model.c].map(i64::from).map(|n| [n, n + b - old_b, n * b / old_b]);
    capacities.into_iter().flat_map(move |a| amounts.map(|c| [a, b, c]))
}

fn varied_jugs(b: i64) -> [(i64, i64); 11] {
    let golden = b * 618 / 1000;
    [1, 2, 3, b / 3, b / 3 + 1, b / 2, b / 2 + 1, golden, golden + 1, b - 2, b - 1].map(|a| (a, b))
}

fn varied_amounts((a, b): (i64, i64)) -> impl Iterator<Item = [i64; 3]> {
    let middles = [a / 2, b / 2, (a + b) / 2].into_iter().flat_map(|it| it - 2..=it + 2);
    let boundaries = [0, 1, 2, 3, a - 1, a, a + 1, 2 * a, b - a, b - 2, b - 1, b];
    boundaries.into_iter().chain(middles).map(move |c| [a, b, c])
}

fn valid(domain: Domain, triples: impl Iterator<Item = [i64; 3]>) -> Vec<Case> {
    let cases = triples.filter_map(|triple| {
        let [a, b, c] = triple.map(|n| u32::try_from(n).ok());
        Case::new(a?, b?, c?).ok()
    });
    let mut cases: Vec<_> = cases.filter(|&case| domain.contains(case)).collect();
    cases.sort();
    cases.dedup();
    cases
}
