//! How much work a case is for an ordinary right program, and files that are not too much work.

use super::Domain;
use crate::simulator::{Case, Goal};
use crate::solve::pourings;
use num_integer::gcd;

/// The moves of the textbook cycles from A into B and from B into A, each until B holds C. They are
/// 0 if B never does.
pub(super) fn cycles(case: Case) -> [u64; 2] {
    match case.solvable(Goal::B) {
        Ok(()) => pourings(case, Goal::B).map(|it| it.map_or(0, |it| it.moves)),
        Err(_) => [0; 2],
    }
}

/// How many states the jugs of `case` can reach.
pub(super) fn states(case: Case) -> u64 {
    2 * u64::from((case.a + case.b) / gcd(case.a, case.b))
}

#[doc(hidden)]
impl Domain {
    /// The most moves that an ordinary right program makes for `cases`.
    ///
    /// Where every case is solvable, that is the longer of the two textbook cycles. Elsewhere a
    /// program may well visit every state, to find that there is no answer or to try both ways.
    pub fn effort(self, cases: &[Case]) -> u64 {
        let may_be_unsolvable = self.edition.definition().answer.impossible.is_some();
        let effort = |&case: &Case| match may_be_unsolvable {
            true => states(case),
            false => cycles(case).into_iter().max().unwrap_or(0),
        };
        cases.iter().map(effort).sum()
    }
}
