//! A few thousand cases among which every class that can occur does, whatever the domain's size.

use super::Facts;
use super::table::{BYTE_COUNTS, CAPACITIES, MARGIN, MOVE_COUNTS};
use crate::generate::Domain;
use crate::simulator::Case;

/// Up to this B, where the families below run into each other, every case is a candidate.
const EXHAUSTIVE: u32 = 13;

/// In ascending order.
pub(super) fn candidates(domain: Domain) -> Vec<Facts> {
    let max = i64::from(domain.max);
    let past_sizes =
        CAPACITIES.into_iter().flat_map(|size| size + 1..=size + MARGIN).map(|b| b as i64);
    let varied = past_sizes.chain(max - 2..=max).flat_map(|b| {
        let golden = b * 618 / 1000;
        let capacities =
            [1, 2, 3, b / 3, b / 3 + 1, b / 2, b / 2 + 1, golden, golden + 1, b - 2, b - 1];
        capacities.map(|a| (a, b))
    });
    // With A = B - 1, a shortest answer reaches 2B moves or 16.5B bytes, and a cycle 4B moves.
    let for_moves = MOVE_COUNTS.into_iter().flat_map(|moves| [moves / 2, moves / 4]);
    let for_lengths = for_moves.chain(BYTE_COUNTS.map(|bytes| bytes * 2 / 33));
    let adjacent = for_lengths.flat_map(|b| b - 1..=b + 5).map(|b| (b as i64 - 1, b as i64));

    let structured = varied.chain(adjacent).flat_map(|(a, b)| {
        let middles =
            [a / 2, b / 2, (a + b) / 2].into_iter().flat_map(|middle| middle - 2..=middle + 2);
        let amounts = [0, 1, 2, 3, a - 1, a, a + 1, 2 * a, b - a, b - 2, b - 1, b].into_iter();
        amounts.chain(middles).filter_map(move |c| {
            Case::new(a.try_into().ok()?, b.try_into().ok()?, c.try_into().ok()?).ok()
        })
    });
    let mut cases: Vec<_> = structured.filter(|&case| domain.contains(case)).collect();
    cases.extend(domain.up_to(EXHAUSTIVE).cases());
    cases.sort();
    cases.dedup();
    cases.into_iter().map(|case| Facts::of(case, domain)).collect()
}
