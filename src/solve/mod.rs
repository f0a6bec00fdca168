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

pub(crate) use formula::{Pouring, pourings, shortest_of_solvable};
pub use formula::{Shortest, shortest};
#[doc(hidden)]
pub use {batches::Batches, bfs::Search};

use crate::edition::Edition;
use crate::simulator::{Case, CaseError, Goal, Move};
use crate::text::AnswerWriter;
use std::io::{self, Write};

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

/// The reference output for `cases`, in the exact format of `edition`.
///
/// ```
/// use jugs::{edition::Edition, simulator::{Case, Goal}, solve::answer_text};
///
/// let cases = [Case::new(5, 2, 3)?, Case::new(2, 3, 4)?];
/// assert_eq!(answer_text(Edition::Pour1, Goal::Either, &cases)?, "2\n-1\n");
/// # Ok::<(), jugs::simulator::CaseError>(())
/// ```
///
/// It is an error if a case is unsolvable and the edition has no way to say so.
pub fn answer_text(edition: Edition, goal: Goal, cases: &[Case]) -> Result<String, CaseError> {
    if edition.definition().answer.impossible.is_none() {
        cases.iter().try_for_each(|case| case.solvable(goal))?;
    }
    let mut bytes = Vec::new();
    write_answers(&mut bytes, edition, goal, cases).expect("a vector takes every write");
    Ok(String::from_utf8(bytes).expect("answers are ASCII"))
}

/// Like [`answer_text`], but streams the output to `sink`.
#[doc(hidden)]
pub fn write_answers(
    sink: impl Write,
    edition: Edition,
    goal: Goal,
    cases: &[Case],
) -> io::Result<()> {
    let mut solver = Solver::new(goal, Method::Formula);
    let mut writer = AnswerWriter::for_edition(sink, edition);
    cases.iter().try_for_each(|&case| writer.outcome(solver.solve(case)))?;
    writer.flush()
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
        Ok(&self.moves)
    }

    /// Says why this solver cannot answer `case`, if it cannot. The cycle always ends in jug B.
    fn check(&self, case: Case) -> Result<(), CaseError> {
        case.solvable(if self.method == Method::Cycle { Goal::B } else { self.goal })
    }
}
