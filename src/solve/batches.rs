//! A stream of cases, searched on all cores and answered in order.

use super::{Method, Solver};
use crate::simulator::{Case, CaseError, Move};
use std::collections::VecDeque;
use std::sync::LazyLock;
use std::thread::{self, JoinHandle};

/// A batch's capacities add up to this, which is a few milliseconds of search.
const BATCH_WEIGHT: u32 = 250_000;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

type Batch = JoinHandle<Vec<(Case, Vec<Move>)>>;

/// Takes cases one by one, and hands out their answers somewhat later.
pub struct Batches {
    solver: Solver,
    searching: VecDeque<Batch>,
    /// The cases after those being searched.
    waiting: Vec<Case>,
    weight: u32,
}

impl Batches {
    /// Answers as `solver` does.
    pub fn new(solver: Solver) -> Batches {
        Batches { solver, searching: VecDeque::new(), waiting: Vec::new(), weight: 0 }
    }

    /// Takes the next case, unless it has no answer. Call [`Batches::deliver`] after each.
    pub fn push(&mut self, case: Case) -> Result<(), CaseError> {
        self.solver.check(case)?;
        self.waiting.push(case);
        self.weight += case.a + case.b;
        Ok(())
    }

    /// Passes on `all` outstanding answers, or else enough of them to keep memory flat.
    pub fn deliver<E>(
        &mut self,
        all: bool,
        mut pass_on: impl FnMut(Case, &[Move]) -> Result<(), E>,
    ) -> Result<(), E> {
        if !all && self.weight < BATCH_WEIGHT {
            return Ok(());
        }
        let (cases, weight) = (std::mem::take(&mut self.waiting), std::mem::take(&mut self.weight));
        // The other methods keep up with the output, and a huge case takes much memory.
        let hand_over = !all && self.solver.method == Method::Bfs && weight < 2 * BATCH_WEIGHT;
        let started = hand_over.then(|| self.start(cases.clone())).flatten();
        let (may_run_on, own_cases) =
            if started.is_some() { (*CORES, &[][..]) } else { (0, &cases[..]) };
        self.searching.extend(started);

        for batch in self.searching.drain(..self.searching.len().saturating_sub(may_run_on)) {
            let answers = batch.join().expect("a search does not panic");
            answers.iter().try_for_each(|(case, moves)| pass_on(*case, moves))?;
        }
        own_cases.iter().try_for_each(|&case| pass_on(case, self.solver.answer(case)))
    }

    /// `None` where no thread may be started, as on some judges.
    fn start(&self, cases: Vec<Case>) -> Option<Batch> {
        let mut solver = Solver::new(self.solver.goal, self.solver.method);
        let answer = move |case| (case, solver.answer(case).to_vec());
        thread::Builder::new().spawn(|| cases.into_iter().map(answer).collect()).ok()
    }
}
