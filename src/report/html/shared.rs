//! What the replays of one page share.

use super::budget::Budget;
use super::replay::Replay;
use super::route::{BYTES_PER_MOVE, MOST_MOVES, Route};
use super::script_data;
use crate::simulator::{Goal, Move};
use crate::solve::shortest_of_solvable;
use serde::Serialize;
use std::collections::BTreeMap;

/// About how much of a page the key, brackets and first levels of a route take.
const BYTES_PER_ROUTE: u64 = 80;

/// scripts/frames.js reads this JSON.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shared {
    instructions: [&'static str; 6],
    either_jug: bool,
    /// A shortest answer to each case whose replay is not one itself.
    shortest: BTreeMap<String, Route>,
}

impl Shared {
    /// The shortest answers share `bytes` by the weights of their replays, but each keeps its first
    /// and last move.
    pub fn new<'a>(
        replays: impl Iterator<Item = (&'a Replay, u64)>,
        goal: Goal,
        bytes: u64,
    ) -> Self {
        let mut weights = BTreeMap::new();
        for (replay, weight) in replays.filter(|(it, _)| !it.is_reference) {
            let greatest = weights.entry(replay.case).or_default();
            *greatest = weight.max(*greatest);
        }
        let mut cases = Vec::from_iter(weights);
        cases.sort_by_cached_key(|&(case, weight)| shortest_of_solvable(case, goal).moves / weight);
        let bytes = bytes.saturating_sub(BYTES_PER_ROUTE * cases.len() as u64);
        let mut budget = Budget::new(bytes, cases.iter().map(|(_, weight)| weight).sum());
        let shortest = cases.into_iter().map(|(case, weight)| {
            let limit = (budget.share(weight) / BYTES_PER_MOVE).clamp(2, MOST_MOVES);
            let answer = shortest_of_solvable(case, goal);
            let route = Route::played(case, answer.pouring.iter(case), answer.moves, limit);
            let entry = (case.to_string(), route);
            budget
                .spend(weight, (script_data(&entry).len() as u64).saturating_sub(BYTES_PER_ROUTE));
            entry
        });
        Shared {
            instructions: Move::ALL.map(Move::as_str),
            either_jug: goal == Goal::Either,
            shortest: shortest.collect(),
        }
    }
}
