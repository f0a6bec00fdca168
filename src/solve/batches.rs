//! A stream of cases, searched on all cores and answered in order.
//!
//! This does not use [`crate::parallel`], which returns only once all its work is done. Printing
//! the answers takes nearly as long as finding them, so here the caller must be able to print one
//! batch while later ones are still being searched.

use super::{Method, Solver};
use crate::simulator::{Case, CaseError, Move};
use std::collections::VecDeque;
use std::sync::LazyLock;
use std::thread::{self, JoinHandle};

/// A batch is full once its capacities add up to this, which is a few milliseconds of search.
const BATCH_WEIGHT: u32 = 250_000;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

type Batch = JoinHandle<Vec<(Case, Result<Vec<Move>, CaseError>)>>;

/// Takes cases one by one, and hands out their answers somewhat later.
pub struct Batches {
    solver: Solver,
    searching: VecDeque<Batch>,
    /// The cases that are not yet in a batch. `weight` is the sum of their capacities.
    waiting: Vec<Case>,
    weight: u32,
}

impl Batches {
    /// Answers as `solver` does.
    pub fn new(solver: Solver) -> Batches {
        Batches { solver, searching: VecDeque::new(), waiting: Vec::new(), weight: 0 }
    }

    /// Takes the next case. Call [`Batches::deliver`] after each push. Pushing fails if the case
    /// has an answer that the solver's method cannot find.
    pub fn push(&mut self, case: Case) -> Result<(), CaseError> {
        if self.solver.method == Method::Cycle && case.solvable(self.solver.goal).is_ok() {
            self.solver.check(case)?;
        }
        self.waiting.push(case);
        self.weight += case.a + case.b;
        Ok(())
    }

    /// Gives finished answers to `pass_on`, in order. With `all` it waits for every outstanding
    /// answer, and otherwise only for enough to keep memory bounded. An unsolvable case is passed
    /// on with the reason.
    pub fn deliver<E>(
        &mut self,
        all: bool,
        mut pass_on: impl FnMut(Case, Result<&[Move], CaseError>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !all && self.weight < BATCH_WEIGHT {
            return Ok(());
        }
        let (mut cases, weight) =
            (std::mem::take(&mut self.waiting), std::mem::take(&mut self.weight));
        // Only the search is slow enough to gain from threads. A batch that is far too heavy holds
        // a huge case, and several of those at once would take too much memory.
        let wants_thread = !all && self.solver.method == Method::Bfs && weight < 2 * BATCH_WEIGHT;
        let mut may_keep_searching = 0;
        if wants_thread && let Some(batch) = self.start(cases.clone()) {
            self.searching.push_back(batch);
            cases.clear();
            may_keep_searching = *CORES;
        }
        let due = self.searching.len().saturating_sub(may_keep_searching);
        for batch in self.searching.drain(..due) {
            for (case, outcome) in batch.join().expect("a search does not panic") {
                pass_on(case, outcome.as_deref().map_err(|why| *why))?;
            }
        }
        cases.into_iter().try_for_each(|case| pass_on(case, self.solver.solve(case)))
    }

    /// Searches `cases` on a new thread. Returns `None` if no thread can be started, which some
    /// judges forbid.
    fn start(&self, cases: Vec<Case>) -> Option<Batch> {
        let mut solver = Solver::new(self.solver.goal, self.solver.method);
        let answer = move |case| (case, solver.solve(case).map(<[Move]>::to_vec));
        thread::Builder::new().spawn(|| cases.into_iter().map(answer).collect()).ok()
    }
}
