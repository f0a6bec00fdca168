//! Pouring in one direction, which every shortest answer and nearly every real one does.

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

    /// Fill the source, empty the target, pour.
    #[inline(always)]
    pub fn moves(self) -> [Move; 3] {
        match self {
            Direction::AToB => [Move::FillA, Move::EmptyB, Move::PourAB],
            Direction::BToA => [Move::FillB, Move::EmptyA, Move::PourBA],
        }
    }

    /// Reorders what belongs to A and B as source and target.
    #[inline(always)]
    pub fn orient<T>(self, a: T, b: T) -> (T, T) {
        match self {
            Direction::AToB => (a, b),
            Direction::BToA => (b, a),
        }
    }

    /// The levels after a pour, which depend only on the `total` in both jugs.
    #[inline(always)]
    pub fn levels(self, case: Case, total: u32) -> State {
        let in_target = total.min(self.orient(case.a, case.b).1);
        let (a, b) = self.orient(total - in_target, in_target);
        State { a, b }
    }

    /// The two moves that follow a pour, and the total after them: fill the source if it ran dry,
    /// else empty the target; then pour.
    ///
    /// Each round must wait for the last one's result, and a total is ready sooner than two levels.
    #[inline(always)]
    pub fn round(self, case: Case, total: u32) -> ([Move; 2], u32) {
        let [fill, empty, pour] = self.moves();
        let (source, target) = self.orient(case.a, case.b);
        // The choice follows no short pattern, so a branch would often be mispredicted.
        let dry = total <= target;
        let next = select_unpredictable(dry, total + source, total.wrapping_sub(target));
        ([select_unpredictable(dry, fill, empty), pour], next)
    }

    /// The endless moves of pouring this way, after a pour or from empty jugs.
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
        for (case, direction) in cases.flat_map(|it| [(it, Direction::AToB), (it, Direction::BToA)])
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
