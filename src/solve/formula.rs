//! Answer lengths without search, in O(log B). docs/mathematics.md has the derivation.

use crate::simulator::{Case, CaseError, Direction, Goal, Move, State};
use num_integer::Integer;

/// What is known of a case's shortest answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortest {
    /// Its length, not counting `success`.
    pub moves: u64,
    /// Whether a second answer is as short.
    pub tied: bool,
    pub(crate) pouring: Pouring,
}

impl Shortest {
    /// Its first move. It has none if C is 0.
    #[doc(hidden)]
    pub fn first_move(&self) -> Option<Move> {
        (self.moves > 0).then(|| self.pouring.direction.moves()[0])
    }
}

/// An answer that pours in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pouring {
    pub direction: Direction,
    pub moves: u64,
    /// The levels after the last move.
    pub end: State,
}

/// The length of the shortest answer and whether it is the only one, in O(log B).
pub fn shortest(case: Case, goal: Goal) -> Result<Shortest, CaseError> {
    case.solvable(goal)?;
    Ok(shortest_of_solvable(case, goal))
}

/// Like [`shortest`], for a case that is known to be solvable. It may panic on any other.
pub(crate) fn shortest_of_solvable(case: Case, goal: Goal) -> Shortest {
    let both = pourings(case, goal);
    // On a tie `min_by_key` keeps the first, which is the answer that starts with `fill A`.
    let pouring = both.into_iter().flatten().min_by_key(|pouring| pouring.moves);
    let pouring = pouring.expect("a solvable case is solved by pouring either way");
    let tied =
        case.c != 0 && both.iter().all(|way| way.is_some_and(|way| way.moves == pouring.moves));
    Shortest { moves: pouring.moves, tied, pouring }
}

/// The answers that pour from A into B and from B into A, each up to where it first meets `goal`.
/// C must be a multiple of the capacities' common factor.
pub(crate) fn pourings(case: Case, goal: Goal) -> [Option<Pouring>; 2] {
    // The numbers are kept to 32 bits here, because common processors divide those several times
    // faster than numbers of 64 bits.
    let bezout = (case.a as i32).extended_gcd(&(case.b as i32));
    let unit = bezout.gcd as u32;
    let (a, b, c) = (case.a / unit, case.b / unit, case.c / unit);
    let jug_a = Jug { capacity: a, inverse: bezout.x, may_hold_c: goal == Goal::Either };
    let jug_b = Jug { capacity: b, inverse: bezout.y, may_hold_c: true };
    [Direction::AToB, Direction::BToA].map(|direction| {
        let (source, target) = direction.orient(jug_a, jug_b);
        let (moves, in_source, in_target) = first_goal(source, target, c)?;
        let (a, b) = direction.orient(in_source * unit, in_target * unit);
        Some(Pouring { direction, moves, end: State { a, b } })
    })
}

/// A jug measured in units of the common factor.
#[derive(Clone, Copy)]
struct Jug {
    capacity: u32,
    /// The modular inverse of `capacity`, modulo the other jug's capacity.
    inverse: i32,
    may_hold_c: bool,
}

/// The number of moves until the goal is first met, and what source and target hold then.
fn first_goal(source: Jug, target: Jug, c: u32) -> Option<(u64, u32, u32)> {
    if c == 0 {
        return Some((0, 0, 0));
    } else if source.may_hold_c && c == source.capacity {
        return Some((1, c, 0));
    }
    let (s, t) = (i64::from(source.capacity), i64::from(target.capacity));
    // A pour ends whenever the total poured so far is a multiple of either capacity. Each pour
    // comes with one fill or emptying, which makes two moves.
    let moves_to_pour = |total: i64| 2 * ((total - 1) / s + (total - 1) / t + 1) as u64;
    // docs/mathematics.md has a table of the amounts poured when C first appears in each jug.
    let in_target = (target.may_hold_c && c <= target.capacity).then(|| {
        if c == target.capacity {
            return (moves_to_pour(t), (-t).rem_euclid(s) as u32, c);
        }
        let fills = (i64::from(c) * i64::from(source.inverse)).rem_euclid(t);
        (moves_to_pour(fills * s), 0, c)
    });
    let in_source = (source.may_hold_c && c < source.capacity).then(|| {
        let overflows = (-i64::from(c) * i64::from(target.inverse)).rem_euclid(s);
        (moves_to_pour(overflows * t), c, target.capacity)
    });
    in_target.into_iter().chain(in_source).min()
}

impl Pouring {
    /// The answer, move by move.
    pub fn iter(self, case: Case) -> impl Iterator<Item = Move> {
        self.direction.walk(case, 0).take(self.moves as usize)
    }

    /// Replaces `moves` with the answer.
    pub fn write(self, case: Case, moves: &mut Vec<Move>) {
        #[inline(always)]
        fn fill(direction: Direction, case: Case, rounds: &mut [[Move; 2]]) {
            let mut total = 0;
            for round in rounds {
                (*round, total) = direction.round(case, total);
            }
        }
        let len = self.moves as usize;
        moves.resize(len.next_multiple_of(2), Move::FillA);
        let (rounds, _) = moves.as_chunks_mut();
        // Each arm gets its own copy of the loop, so the loop never branches on the direction.
        match self.direction {
            Direction::AToB => fill(Direction::AToB, case, rounds),
            Direction::BToA => fill(Direction::BToA, case, rounds),
        }
        moves.truncate(len);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pouring_knows_the_levels_at_its_end() {
        for (a, b) in (1..=12).flat_map(|a| (1..=12).map(move |b| (a, b))) {
            let cases = (0..=12).map(|c| Case { a, b, c });
            for case in cases.filter(|case| case.solvable(Goal::Either).is_ok()) {
                for pouring in pourings(case, Goal::Either).into_iter().flatten() {
                    let end = pouring
                        .iter(case)
                        .fold(State::EMPTY, |state, step| state.apply(case, step));
                    assert_eq!(pouring.end, end, "{case}");
                }
            }
        }
    }
}
