//! What the player needs beside the replays themselves. scripts/frames.js reads this JSON.

use super::replay::Replay;
use super::route::{MOST_MOVES, Route};
use crate::simulator::{Case, Goal, Move};
use crate::solve::{Shortest, shortest};
use serde::Serialize;
use std::collections::BTreeMap;

/// About how much of a page a route takes before its first move.
const BYTES_PER_ROUTE: u64 = 80;

/// The facts that all the replays of one page have in common.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerData {
    /// In the order of [`Move::ALL`].
    instructions: [String; 6],
    /// The word that ends an answer, if the edition has one.
    terminator: Option<&'static str>,
    either_jug: bool,
    /// A shortest answer to each case that has one and whose replay is not one itself.
    shortest: BTreeMap<String, Route>,
}

impl PlayerData {
    /// If the shortest answers would take more than `bytes`, the longest of them lose their
    /// middles.
    pub fn new<'a>(replays: impl Iterator<Item = &'a Replay>, bytes: u64) -> PlayerData {
        let mut replays = replays.peekable();
        let (edition, goal) = replays.peek().map(|it| (it.edition, it.goal)).unwrap_or_default();
        let cases = replays.filter(|it| !it.is_reference).map(|it| it.case);
        let answers: BTreeMap<_, _> =
            cases.filter_map(|case| Some((case, shortest(case, goal).ok()?))).collect();
        let fits = |limit| answers.iter().map(|it| size(it, limit)).sum::<u64>() <= bytes;
        // The first and the last move are always kept.
        let mut limits = std::iter::successors(Some(MOST_MOVES), |it| (*it > 2).then_some(it / 2));
        let limit = limits.find(|&limit| fits(limit)).unwrap_or(2);
        let routes = answers.into_iter().map(|(case, answer)| {
            (case.to_string(), Route::played(case, answer.pouring.iter(case), answer.moves, limit))
        });
        let format = &edition.definition().answer;
        PlayerData {
            instructions: Move::ALL.map(|step| format.name_of(step)),
            terminator: format.terminator(),
            either_jug: goal == Goal::Either,
            shortest: routes.collect(),
        }
    }
}

/// The most bytes that `limit` moves of an answer take. Each is a digit and two levels with commas.
fn size((case, answer): (&Case, &Shortest), limit: u64) -> u64 {
    let digits = u64::from(case.a.ilog10() + case.b.ilog10() + 2);
    BYTES_PER_ROUTE + answer.moves.min(limit) * (digits + 3)
}
