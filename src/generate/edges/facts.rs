//! The facts about a case that the edge classes test. All are computed in O(log B).

use crate::edition::AnswerFormat;
use crate::generate::Domain;
use crate::simulator::{Case, Direction, Goal};
use crate::solve::{Pouring, pourings, shortest};
use num_integer::gcd;

#[derive(Clone, Copy)]
pub(in crate::generate) struct CaseFacts {
    pub case: Case,
    /// A, B, C and the domain's `max`, as `u64` so that their products do not overflow.
    pub(super) a: u64,
    pub(super) b: u64,
    pub(super) c: u64,
    pub(super) max: u64,
    /// The greatest common factor of A and B.
    pub(super) factor: u64,
    /// The shortest answer, if the case has any.
    way: Option<Pouring>,
    /// The length of the shortest answer, or 0 if there is none.
    pub(super) moves: u64,
    /// Whether a second answer is as short.
    pub(super) tied: bool,
    /// How many moves more than the shortest answer it takes to pour in the other direction.
    pub(super) lead: u64,
    /// The lengths of the textbook cycles, which go on until B holds C.
    pub(super) cycle_from_a: u64,
    pub(super) cycle_from_b: u64,
    /// Whether some answer leaves C in jug A sooner than any leaves it in jug B.
    pub(super) sooner_in_a: bool,
    pub(super) goal: Goal,
    format: &'static AnswerFormat,
}

impl CaseFacts {
    /// `case` must be in `domain`.
    pub fn of(case: Case, domain: Domain) -> CaseFacts {
        let [cycle_from_a, cycle_from_b] = cycles(case);
        let best = shortest(case, domain.goal).ok();
        let both_ways = best.map_or([None; 2], |_| pourings(case, domain.goal));
        let [from_a, from_b] = both_ways.map(length);
        let in_either = shortest(case, Goal::Either);
        CaseFacts {
            case,
            a: case.a.into(),
            b: case.b.into(),
            c: case.c.into(),
            max: domain.max.into(),
            factor: gcd(case.a, case.b).into(),
            way: best.map(|answer| answer.pouring),
            moves: best.map_or(0, |answer| answer.moves),
            tied: best.is_some_and(|answer| answer.tied),
            lead: from_a.abs_diff(from_b),
            cycle_from_a,
            cycle_from_b,
            sooner_in_a: in_either
                .is_ok_and(|answer| answer.moves < cycle_from_a.min(cycle_from_b)),
            goal: domain.goal,
            format: &domain.edition.definition().answer,
        }
    }

    pub(super) fn is_solvable(&self) -> bool {
        self.way.is_some()
    }

    /// Whether the classic edition allows a case of this kind.
    pub(super) fn is_classic(&self) -> bool {
        self.a <= self.b && self.factor == 1 && self.is_solvable()
    }

    pub(super) fn larger_jug(&self) -> u64 {
        self.a.max(self.b)
    }

    /// Whether the shortest answer pours at all, and in this direction.
    pub(super) fn pours(&self, direction: Direction) -> bool {
        self.moves >= 2 && self.way.is_some_and(|way| way.direction == direction)
    }

    /// How many times the shortest answer empties the jug that it pours into.
    pub(super) fn empties(&self) -> u64 {
        let Some(way) = self.way else { return 0 };
        let (source, target) = way.direction.orient(self.a, self.b);
        // Each round is a fill or an emptying, and the water left at the end is what the fills
        // brought in less what the emptyings took out: left = fills * source - empties * target.
        let (rounds, left) = (way.moves.div_ceil(2), u64::from(way.end.total()));
        (rounds * source - left) / (source + target)
    }

    /// The size of the shortest answer as text. It is 0 unless there are moves to print.
    pub(super) fn bytes(&self) -> u64 {
        let Some(way) = self.way.filter(|_| self.format.moves.is_some()) else { return 0 };
        // Every word comes with a separator or the final line feed.
        let size = |word: &str| word.len() as u64 + 1;
        let [fill, empty, pour] =
            way.direction.moves().map(|step| size(self.format.spelling(step)));
        let count_size = || u64::from(self.moves.checked_ilog10().unwrap_or(0)) + 2;
        let (fills, pours) = (self.moves.div_ceil(2) - self.empties(), self.moves / 2);
        let frame = self.format.terminator().map_or_else(count_size, size);
        fills * fill + self.empties() * empty + pours * pour + frame
    }

    /// Whether B is in the top tenth of its range.
    pub(super) fn is_large(&self) -> bool {
        10 * self.b > 9 * self.max
    }

    /// Whether B is in the bottom tenth of its range.
    pub(super) fn is_small(&self) -> bool {
        self.b <= (self.max / 10).max(2) && !self.is_large()
    }

    /// Whether the shortest answer has at least half of the greatest possible length, 2 * max.
    pub(super) fn is_long(&self) -> bool {
        self.moves >= self.max.max(3)
    }

    pub(super) fn is_short(&self) -> bool {
        self.moves <= 2
    }
}

/// The lengths of the textbook cycles from A into B and from B into A, each until B holds C. Both
/// are 0 if B can never hold C.
pub(super) fn cycles(case: Case) -> [u64; 2] {
    match case.solvable(Goal::B) {
        Ok(()) => pourings(case, Goal::B).map(length),
        Err(_) => [0; 2],
    }
}

/// How many states the jugs of `case` can reach.
pub(super) fn states(case: Case) -> u64 {
    2 * u64::from((case.a + case.b) / gcd(case.a, case.b))
}

fn length(pouring: Option<Pouring>) -> u64 {
    pouring.map_or(0, |pouring| pouring.moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::Edition;
    use crate::simulator::Move;
    use crate::solve::{Method, answer_text, solve};

    #[test]
    fn sizes_match_the_written_answer() {
        for edition in [Edition::Classic, Edition::Poj3414, Edition::P1432] {
            for goal in [Goal::Either, Goal::B] {
                let domain =
                    Domain { goal, max: 16, allow_zero: true, ..Domain::for_edition(edition) };
                for case in domain.cases().filter(|case| case.solvable(goal).is_ok()) {
                    let facts = CaseFacts::of(case, domain);
                    let text = answer_text(edition, goal, &[case]).unwrap();
                    assert_eq!(facts.bytes(), text.len() as u64, "{case}");
                    let moves = solve(case, goal, Method::Bfs).unwrap().into_iter();
                    let empties = moves.filter(|step| matches!(step, Move::EmptyA | Move::EmptyB));
                    assert_eq!(facts.empties(), empties.count() as u64, "{case}");
                }
            }
        }
    }
}
