//! What the edge classes ask about a case, all in O(log B).

use crate::generate::Domain;
use crate::simulator::{Case, Direction, Goal, Move};
use crate::solve::{Shortest, pourings, shortest_of_solvable};
use crate::text::SUCCESS;

/// The moves of the textbook cycle from A into B and from B into A, until B holds C.
fn cycles(case: Case) -> [u64; 2] {
    pourings(case, Goal::B).map(|it| it.map_or(0, |it| it.moves))
}

/// The moves of the longer of the two textbook cycles: what a long right answer may take.
pub fn cycle_moves(case: Case) -> u64 {
    cycles(case).into_iter().max().unwrap_or(0)
}

#[derive(Clone, Copy)]
pub(in crate::generate) struct Facts {
    pub case: Case,
    pub(super) a: u64,
    pub(super) b: u64,
    pub(super) c: u64,
    pub(super) max: u64,
    pub(super) shortest: Shortest,
    pub(super) cycle_from_a: u64,
    pub(super) cycle_from_b: u64,
    /// Whether some answer leaves C in jug A sooner than any leaves it in jug B.
    pub(super) sooner_in_a: bool,
    /// How many moves more the other direction takes than the shortest answer.
    pub(super) lead: u64,
}

impl Facts {
    /// `case` must be in `domain`.
    pub fn of(case: Case, domain: Domain) -> Facts {
        let [cycle_from_a, cycle_from_b] = cycles(case);
        let [from_a, from_b] = pourings(case, domain.goal).map(|it| it.map_or(0, |it| it.moves));
        Facts {
            case,
            a: case.a.into(),
            b: case.b.into(),
            c: case.c.into(),
            max: domain.max.into(),
            shortest: shortest_of_solvable(case, domain.goal),
            cycle_from_a,
            cycle_from_b,
            sooner_in_a: shortest_of_solvable(case, Goal::Either).moves
                < cycle_from_a.min(cycle_from_b),
            lead: from_a.abs_diff(from_b),
        }
    }

    pub(super) fn pours(&self, direction: Direction) -> bool {
        self.shortest.moves >= 2 && self.shortest.pouring.direction == direction
    }

    /// How often the shortest answer empties its target.
    pub(super) fn empties(&self) -> u64 {
        let pouring = self.shortest.pouring;
        let (source, target) = pouring.direction.orient(self.a, self.b);
        // Each pour follows a fill or an emptying, and what came in and did not go out is left.
        let (rounds, left) = (pouring.moves.div_ceil(2), u64::from(pouring.end.a + pouring.end.b));
        (rounds * source - left) / (source + target)
    }

    /// The size of the shortest answer as text.
    pub(super) fn bytes(&self) -> u64 {
        let line = |text: &str| text.len() as u64 + 1;
        let [fill, empty, pour] =
            self.shortest.pouring.direction.moves().map(Move::as_str).map(line);
        let (moves, empties) = (self.shortest.moves, self.empties());
        (moves.div_ceil(2) - empties) * fill + empties * empty + moves / 2 * pour + line(SUCCESS)
    }

    pub(super) fn is_large(&self) -> bool {
        10 * self.b > 9 * self.max
    }

    pub(super) fn is_small(&self) -> bool {
        self.b <= (self.max / 10).max(2) && !self.is_large()
    }

    /// No shortest answer is longer than 2B.
    pub(super) fn is_long(&self) -> bool {
        self.shortest.moves >= self.max.max(3)
    }

    pub(super) fn is_short(&self) -> bool {
        self.shortest.moves <= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{Method, solve};

    #[test]
    fn sizes_match_the_written_answer() {
        for goal in [Goal::Either, Goal::B] {
            let domain = Domain { goal, max: 20, allow_zero: true, tie_free: false };
            for case in domain.cases() {
                let moves = solve(case, goal, Method::Bfs).unwrap();
                let text: String = moves.iter().map(|step| format!("{step}\n")).collect();
                let facts = Facts::of(case, domain);
                assert_eq!(facts.bytes(), (text.len() + "success\n".len()) as u64, "{case}");
                assert_eq!(facts.empties(), text.matches("empty").count() as u64, "{case}");
            }
        }
    }
}
