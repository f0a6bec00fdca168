//! Searches that are slightly wrong, in the ways that real programs are.
//!
//! Some mistakes spoil only one case in a hundred, and no simple property of A, B and C says which.
//! So we make the mistake ourselves, run the search, and see on which cases it goes wrong.

use super::facts::states;
use crate::simulator::{Case, Direction, Goal, Move, State};
use crate::solve::pourings;
use rustc_hash::FxHashSet;

/// A solving method with one mistake. A [`Direction`] says which jug is source and which target.
#[derive(Clone, Copy)]
pub(super) enum WrongSearch {
    /// It confuses two states that have the same key. The source jug comes first in the key.
    Key(Direction, Key),
    /// It never makes this move.
    Without(Move),
    /// It pours in this direction only if the source's water and the target's room pass this test.
    GuardedPour(Direction, fn(u32, u32) -> bool),
    /// It gives up after a number of moves that this function computes from A and B.
    MostMoves(fn(u64, u64) -> u64),
    /// Its queue holds only as many states as this function computes from A and B.
    MostStates(fn(u64, u64) -> u64),
    /// It calls these cases impossible without searching.
    Refuses(fn(Case) -> bool),
    /// It pours only in the direction that this function picks.
    Pours(fn(Case) -> Direction),
}

/// How the levels x and y, of jugs with the capacities X and Y, are packed into one number.
#[derive(Clone, Copy)]
pub(super) enum Key {
    /// The digits of x and then those of y, with no separator.
    Digits,
    /// `x * multiplier + y`
    Times(u32),
    /// `x * Y + y`
    TimesCapacity,
    /// `x * (X + 1) + y`
    TimesWrongCapacity,
    /// The right key, `x * (Y + 1) + y`, cut to 16 bits.
    SixteenBits,
    /// x, and y cut to 8 bits.
    Byte,
}

/// How badly a search does on a case that has an answer. The worst is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::generate) enum Outcome {
    Shortest,
    /// A checker accepts this unless the rules ask for a shortest answer.
    Longer,
    NoAnswer,
}

impl Outcome {
    fn of(found: Option<u64>, fewest: u64) -> Outcome {
        match found {
            None => Outcome::NoAnswer,
            Some(moves) if moves > fewest => Outcome::Longer,
            Some(_) => Outcome::Shortest,
        }
    }
}

impl WrongSearch {
    /// A quick test that is false only if the search is right on every case with these jugs.
    pub fn can_fail(self, jugs: Case) -> bool {
        match self {
            WrongSearch::Key(order, key) => key.can_collide(order.orient(jugs.a, jugs.b)),
            WrongSearch::MostMoves(most) | WrongSearch::MostStates(most) => {
                most(jugs.a.into(), jugs.b.into()) < states(jugs)
            }
            _ => true,
        }
    }

    /// How the search does on a solvable `case`, whose shortest answer has `fewest` moves.
    pub fn outcome(self, case: Case, goal: Goal, fewest: u64) -> Outcome {
        if !self.can_fail(case) {
            return Outcome::Shortest;
        }
        let search = || self.search(case, |state, _| goal.is_met(case, state));
        Outcome::of(self.moves_found(case, goal, fewest, search), fewest)
    }

    /// Like [`WrongSearch::outcome`], for any case with the capacities of `jugs`. One search serves
    /// all those cases, because C decides only where the search stops.
    pub fn outcomes(self, jugs: Case, goal: Goal) -> impl Fn(Case, u64) -> Outcome {
        let moves_to_amount = std::cell::LazyCell::new(move || {
            let mut moves_to_amount = vec![None; jugs.a.max(jugs.b) as usize + 1];
            self.search(jugs, |state, moves| {
                moves_to_amount[state.b as usize].get_or_insert(moves);
                if goal == Goal::Either {
                    moves_to_amount[state.a as usize].get_or_insert(moves);
                }
                false
            });
            moves_to_amount
        });
        move |case, fewest| {
            let search = || moves_to_amount[case.c as usize];
            Outcome::of(self.moves_found(case, goal, fewest, search), fewest)
        }
    }

    /// The length of the answer that is found. `search` is called only if the mistake lies in the
    /// search itself.
    fn moves_found(
        self,
        case: Case,
        goal: Goal,
        fewest: u64,
        search: impl FnOnce() -> Option<u64>,
    ) -> Option<u64> {
        match self {
            WrongSearch::MostMoves(most) => {
                (fewest <= most(case.a.into(), case.b.into())).then_some(fewest)
            }
            WrongSearch::Refuses(is_refused) => (!is_refused(case)).then_some(fewest),
            WrongSearch::Pours(direction) => {
                let [from_a, from_b] = pourings(case, goal);
                direction(case).orient(from_a, from_b).0.map(|pouring| pouring.moves)
            }
            _ => search(),
        }
    }

    /// Searches breadth first, and returns the number of moves to the first state that `is_goal`.
    ///
    /// A state is tested for the goal before it is looked up or queued. That is the most forgiving
    /// order, so a case that defeats this search also defeats one that tests its states later.
    fn search(self, jugs: Case, mut is_goal: impl FnMut(State, u64) -> bool) -> Option<u64> {
        // Every reachable state is on the rim of the A by B grid, so its total and its half of the
        // rim identify it. Checking this table first keeps repeats from the slower set of keys.
        let mut seen = vec![[false; 2]; (jugs.a + jugs.b) as usize + 1];
        let mut is_new = |state: State| {
            let half = usize::from(state.a == 0 || state.b == jugs.b);
            !std::mem::replace(&mut seen[state.total() as usize][half], true)
        };
        let mut keys = FxHashSet::default();
        let mut has_room = |state: State, queued: usize| match self {
            WrongSearch::Key(order, key) => {
                keys.insert(key.of(order.orient(state.a, state.b), order.orient(jugs.a, jugs.b)))
            }
            WrongSearch::MostStates(most) => (queued as u64) < most(jugs.a.into(), jugs.b.into()),
            _ => true,
        };

        let mut queue = vec![(State::EMPTY, 0)];
        is_new(State::EMPTY);
        has_room(State::EMPTY, 0);
        let mut head = 0;
        while let Some(&(state, moves)) = queue.get(head) {
            head += 1;
            for step in Move::ALL.into_iter().filter(|&step| self.allows(jugs, state, step)) {
                let next = state.apply(jugs, step);
                if !is_new(next) {
                    continue;
                }
                if is_goal(next, moves + 1) {
                    return Some(moves + 1);
                }
                if has_room(next, queue.len()) {
                    queue.push((next, moves + 1));
                }
            }
        }
        None
    }

    fn allows(self, jugs: Case, state: State, step: Move) -> bool {
        match self {
            WrongSearch::Without(missing) => step != missing,
            WrongSearch::GuardedPour(direction, guard)
                if Direction::of(step) == Some(direction) =>
            {
                let (source, target) = direction.orient(state.a, state.b);
                guard(source, direction.orient(jugs.a, jugs.b).1 - target)
            }
            _ => true,
        }
    }
}

impl Key {
    fn of(self, (x, y): (u32, u32), (x_capacity, y_capacity): (u32, u32)) -> u64 {
        let packed = |multiplier: u32, y: u32| u64::from(x) * u64::from(multiplier) + u64::from(y);
        match self {
            // The leading 1 keeps "011" apart from "11".
            Key::Digits => {
                let scale = |level: u32| 10_u64.pow(level.checked_ilog10().unwrap_or(0) + 1);
                (scale(x) + u64::from(x)) * scale(y) + u64::from(y)
            }
            Key::Times(multiplier) => packed(multiplier, y),
            Key::TimesCapacity => packed(y_capacity, y),
            Key::TimesWrongCapacity => packed(x_capacity + 1, y),
            Key::SixteenBits => packed(y_capacity + 1, y) % (1 << 16),
            Key::Byte => packed(256, y % 256),
        }
    }

    fn can_collide(self, (x_capacity, y_capacity): (u32, u32)) -> bool {
        match self {
            // In every state one jug is empty or full. So the digits of (x, Y) can also be those of
            // (x', 0), if Y ends in 0, or of (X, y), if X ends as Y begins.
            Key::Digits => {
                let (first, second) = (x_capacity.to_string(), y_capacity.to_string());
                let overlaps = |digits| first.ends_with(&second[..digits]);
                let lengths = 1..first.len().min(second.len());
                !lengths.is_empty() && (second.ends_with('0') || lengths.into_iter().any(overlaps))
            }
            Key::Times(multiplier) => y_capacity >= multiplier,
            Key::TimesCapacity => true,
            Key::TimesWrongCapacity => y_capacity > x_capacity,
            Key::SixteenBits => u64::from(x_capacity + 1) * u64::from(y_capacity + 1) > 1 << 16,
            Key::Byte => y_capacity >= 256,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn digits_collide_only_where_the_quick_test_says_that_they_can() {
        for capacities @ (a, b) in (1..=130).cartesian_product((1..=45).chain(98..=124)) {
            let rim = (0..=a).flat_map(|x| [(x, 0), (x, b)]);
            let rim = rim.chain((1..b).flat_map(|y| [(0, y), (a, y)]));
            if !Key::Digits.can_collide(capacities) {
                assert!(rim.map(|state| Key::Digits.of(state, capacities)).all_unique(), "{a} {b}");
            }
        }
    }
}
