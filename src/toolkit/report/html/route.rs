//! Moves with the levels that they leave, cut down to what a page can hold.

use crate::check::Step;
use crate::simulator::{Case, Move, State};
use serde::Serialize;

/// The most moves of one answer that a page holds. Pouring one way never takes more than 4,000
/// within the problem's own constraints.
pub const MOST_MOVES: u64 = 10_000;

/// The way that an answer takes through the states.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Route {
    /// How many moves it has, kept or not.
    pub total: u64,
    segments: Vec<Segment>,
}

/// Moves that follow each other without a gap. To keep pages small, this is a tuple of three parts:
/// how many moves come before them; one digit for each move, which is its place in [`Move::ALL`];
/// and the levels of A and B, first before all the moves and then after each.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Segment(u64, String, Vec<u32>);

impl Route {
    /// The `steps` that were kept of `total`.
    pub fn new(steps: &[Step], total: u64) -> Route {
        let segments = steps.chunk_by(|x, y| x.number + 1 == y.number).map(|segment| {
            let moves = segment.iter().map(|it| char::from(b'0' + it.step as u8)).collect();
            let states =
                std::iter::once(segment[0].before).chain(segment.iter().map(|it| it.after));
            Segment(segment[0].number - 1, moves, states.flat_map(|it| [it.a, it.b]).collect())
        });
        Route { total, segments: segments.collect() }
    }

    /// Plays `total` moves from empty jugs, and keeps `limit` of them from the start and the end.
    pub fn played(case: Case, moves: impl Iterator<Item = Move>, total: u64, limit: u64) -> Route {
        let steps = (1..).zip(moves).scan(State::EMPTY, |state, (number, step)| {
            let before = std::mem::replace(state, state.apply(case, step));
            Some(Step { number, line: number, step, before, after: *state })
        });
        Route::new(&select(steps, total, &[], limit), total)
    }

    /// How many of its moves were kept.
    pub fn kept(&self) -> u64 {
        self.segments.iter().map(|Segment(_, moves, _)| moves.len() as u64).sum()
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
