//! Moves with the levels that they leave, cut down to what a page can hold.

use crate::check::Step;
use crate::simulator::{Case, Move, State};
use serde::Serialize;

/// The most moves of one answer that a page holds. Pouring one way never takes more than 4,000
/// within the problem's own constraints.
pub const MOST_MOVES: u64 = 10_000;

/// About how much of a page one move takes, at three digits a level.
pub const BYTES_PER_MOVE: u64 = 8;

/// The way that an answer takes through the states.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Route {
    /// How many moves it has, kept or not.
    pub total: u64,
    runs: Vec<Run>,
}

/// Consecutive moves: how many come before them, a digit each for its place in [`Move::ALL`], and
/// the levels of A and B before the first and after each.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Run(u64, String, Vec<u32>);

impl Route {
    /// The `steps` that were kept of `total`.
    pub fn new(steps: &[Step], total: u64) -> Route {
        let runs = steps.chunk_by(|x, y| x.number + 1 == y.number).map(|run| {
            let moves = run.iter().map(|it| char::from(b'0' + it.step as u8)).collect();
            let states = std::iter::once(run[0].before).chain(run.iter().map(|it| it.after));
            Run(run[0].number - 1, moves, states.flat_map(|it| [it.a, it.b]).collect())
        });
        Route { total, runs: runs.collect() }
    }

    /// The start and the end of `total` moves from empty jugs.
    pub fn played(case: Case, moves: impl Iterator<Item = Move>, total: u64, limit: u64) -> Route {
        let steps = (1..).zip(moves).scan(State::EMPTY, |state, (number, step)| {
            let before = std::mem::replace(state, state.apply(case, step));
            Some(Step { number, line: number, step, before, after: *state })
        });
        Route::new(&select(steps, total, &[], limit), total)
    }

    /// How many of its moves were kept.
    pub fn kept(&self) -> u64 {
        self.runs.iter().map(|Run(_, moves, _)| moves.len() as u64).sum()
    }
}

/// At most `limit` of `total` steps: the first, the last, and those around each move in `notable`.
pub fn select(
    steps: impl Iterator<Item = Step>,
    total: u64,
    notable: &[u64],
    limit: u64,
) -> Vec<Step> {
    if total <= limit {
        return steps.collect();
    }
    let mut centres: Vec<_> = notable.iter().map(|&it| it.max(1)).chain([1, total]).collect();
    centres.sort_unstable();
    centres.dedup();
    let width = (limit / centres.len() as u64).max(1);
    let windows = centres.into_iter().map(|centre| {
        let first = centre.saturating_sub(width / 2).clamp(1, total + 1 - width);
        first..first + width
    });
    let windows: Vec<_> = windows.collect();
    steps.filter(|step| windows.iter().any(|it| it.contains(&step.number))).collect()
}
