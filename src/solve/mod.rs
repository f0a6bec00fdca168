//! Three ways to answer a case.
//!
//! ```
//! use jugs::simulator::{Case, Goal, Move};
//! use jugs::solve::{Method, shortest, solve};
//!
//! let case = Case::new(2, 7, 5)?;
//! assert_eq!(solve(case, Goal::B, Method::Bfs)?, [Move::FillB, Move::PourBA]);
//! assert_eq!(shortest(case, Goal::B)?.moves, 2);
//! # Ok::<(), jugs::simulator::CaseError>(())
//! ```

mod batches;
mod bfs;
mod formula;

pub use formula::{Shortest, shortest};
pub(crate) use formula::{pourings, shortest_of_solvable};
#[doc(hidden)]
pub use {batches::Batches, bfs::Search};

use crate::simulator::{Case, CaseError, Goal, Move};

/// How to find an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// Breadth-first search: the shortest answer, on a tie the one that starts with `fill A`
    #[default]
    Bfs,
    /// The same answer, from a modular inverse
    Formula,
    /// Pour from A into B until B holds C: valid, but often not shortest
    Cycle,
}

/// The moves that answer `case`, without `success`. For many cases, [`Solver`] is faster.
pub fn solve(case: Case, goal: Goal, method: Method) -> Result<Vec<Move>, CaseError> {
    Solver::new(goal, method).solve(case).map(<[Move]>::to_vec)
}

/// Answers one case after another, reusing its memory.
pub struct Solver {
    goal: Goal,
    method: Method,
    search: Search,
    moves: Vec<Move>,
}

impl Solver {
    /// A solver that meets `goal` by `method`.
    pub fn new(goal: Goal, method: Method) -> Solver {
        Solver { goal, method, search: Search::default(), moves: Vec::new() }
    }

    /// The moves that answer `case`, without `success`.
    pub fn solve(&mut self, case: Case) -> Result<&[Move], CaseError> {
        self.check(case)?;
        Ok(self.answer(case))
    }

    fn check(&self, case: Case) -> Result<(), CaseError> {
        case.solvable(if self.method == Method::Cycle { Goal::B } else { self.goal })
    }

    /// `case` must have passed [`Solver::check`].
    fn answer(&mut self, case: Case) -> &[Move] {
        match self.method {
            Method::Bfs => self.search.answer(case, self.goal, &mut self.moves),
            Method::Formula => {
                shortest_of_solvable(case, self.goal).pouring.write(case, &mut self.moves)
            }
            Method::Cycle => {
                let [from_a, _] = pourings(case, Goal::B);
                from_a.expect("C fits in jug B").write(case, &mut self.moves);
            }
        }
        &self.moves
    }
}
