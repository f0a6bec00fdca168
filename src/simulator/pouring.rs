//! Pouring in one direction, which every shortest answer and nearly every real one does.
//!
//! Such an answer is a series of *rounds* of two moves: fill the source if it is dry and otherwise
//! empty the target, and then pour. After a pour, the total of water in both jugs determines the
//! state, so the functions here keep that one number in place of two levels.

use super::{Case, Move, State};
use std::hint::select_unpredictable;

/// Which jug is the source and which the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    AToB,
    BToA,
}

impl Direction {
    /// The direction of a pour.
    pub fn of(step: Move) -> Option<Direction> {
        match step {
            Move::PourAB => Some(Direction::AToB),
            Move::PourBA => Some(Direction::BToA),
            _ => None,
        }
    }

    /// The moves that fill the source, empty the target, and pour.
    #[inline(always)]
    pub fn moves(self) -> [Move; 3] {
        match self {
            Direction::AToB => [Move::FillA, Move::EmptyB, Move::PourAB],
            Direction::BToA => [Move::FillB, Move::EmptyA, Move::PourBA],
        }
    }

    /// Takes a value for jug A and one for jug B, and returns the source's and then the target's.
    #[inline(always)]
    pub fn orient<T>(self, a: T, b: T) -> (T, T) {
        match self {
            Direction::AToB => (a, b),
            Direction::BToA => (b, a),
        }
    }

    /// The levels after a pour. The target takes all it can, so they depend only on the `total` of
    /// water in both jugs.
    #[inline(always)]
    pub fn levels(self, case: Case, total: u32) -> State {
        let in_target = total.min(self.orient(case.a, case.b).1);
        let (a, b) = self.orient(total - in_target, in_target);
        State { a, b }
    }

    /// Whether the next round fills the source, and the total after that round. `source` and
    /// `target` are the capacities, and `total` is the water in both jugs after a pour.
    #[inline(always)]
    pub fn next_round(source: u32, target: u32, total: u32) -> (bool, u32) {
        let is_dry = total <= target;
        // Fills and emptyings follow no short pattern, so a branch would often be mispredicted.
        (is_dry, select_unpredictable(is_dry, total + source, total.wrapping_sub(target)))
    }

    /// The two moves of the next round, and the total after them.
    #[inline(always)]
    pub fn round(self, case: Case, total: u32) -> ([Move; 2], u32) {
        let [fill, empty, pour] = self.moves();
        let (source, target) = self.orient(case.a, case.b);
        let (fills, total) = Direction::next_round(source, target, total);
        ([select_unpredictable(fills, fill, empty), pour], total)
    }

    /// The endless sequence of moves that pours in this direction. It starts after a pour that left
    /// `total` in the jugs, or from empty jugs if `total` is 0.
    pub fn walk(self, case: Case, mut total: u32) -> impl Iterator<Item = Move> {
        std::iter::repeat_with(move || {
            let (moves, next) = self.round(case, total);
            total = next;
            moves
        })
        .flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_does_what_its_moves_do_from_every_state_after_a_pour() {
        let cases = (1..=12).flat_map(|a| (1..=12).map(move |b| Case { a, b, c: 1 }));
        for (case, direction) in
            cases.flat_map(|case| [(case, Direction::AToB), (case, Direction::BToA)])
        {
            let [fill, empty, pour] = direction.moves();
            for before in (0..=case.a).flat_map(|a| (0..=case.b).map(move |b| State { a, b })) {
                let state = before.apply(case, pour);
                assert_eq!(direction.levels(case, state.total()), state);

                let first = if direction.orient(state.a, state.b).0 == 0 { fill } else { empty };
                let after = state.apply(case, first).apply(case, pour);
                assert_eq!(direction.round(case, state.total()), ([first, pour], after.total()));
            }
        }
    }
}
