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

    /// The next two moves and the state after them: fill the source if it is empty, else empty
    /// the target; then pour.
    #[inline(always)]
    pub fn round(self, case: Case, state: State) -> ([Move; 2], State) {
        let [fill, empty, pour] = self.moves();
        let dry = self.orient(state.a, state.b).0 == 0;
        let (filled, emptied) = (state.apply(case, fill), state.apply(case, empty));
        // The choice follows no short pattern, so a branch would often be mispredicted.
        let ready = State {
            a: select_unpredictable(dry, filled.a, emptied.a),
            b: select_unpredictable(dry, filled.b, emptied.b),
        };
        let first = select_unpredictable(dry, fill, empty);
        ([first, pour], ready.apply(case, pour))
    }

    /// The endless moves of pouring this way from `state`.
    pub fn walk(self, case: Case, mut state: State) -> impl Iterator<Item = Move> {
        std::iter::repeat_with(move || {
            let (moves, next) = self.round(case, state);
            state = next;
            moves
        })
        .flatten()
    }
}
