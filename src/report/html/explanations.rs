//! What the failing cells of a class report open, within a budget of bytes.

use super::budget::Budget;
use super::replay::{Replay, split_cause};
use super::route::{BYTES_PER_MOVE, MOST_MOVES};
use super::{Section, clipped, script_data};
use crate::check::Code;
use crate::trial::{Attempt, Class, Judged};
use serde::Serialize;
use std::collections::HashMap;

/// The run that decides a verdict gets this many times the share of another.
const DECIDING_WEIGHT: u64 = 12;

/// How much an explanation keeps.
#[derive(Clone, Copy)]
struct Detail {
    /// Moves of the replay; without any there is no replay.
    moves: u64,
    message_bytes: usize,
    section_bytes: usize,
}

/// Each explanation gets the first of these that its share can pay for, or else the last.
const DETAILS: [Detail; 8] = [
    Detail { moves: MOST_MOVES, message_bytes: 2_000, section_bytes: 8_000 },
    Detail { moves: 2_000, message_bytes: 2_000, section_bytes: 4_000 },
    Detail { moves: 800, message_bytes: 1_000, section_bytes: 4_000 },
    Detail { moves: 300, message_bytes: 1_000, section_bytes: 2_000 },
    Detail { moves: 100, message_bytes: 500, section_bytes: 1_000 },
    Detail { moves: 32, message_bytes: 300, section_bytes: 300 },
    Detail { moves: 12, message_bytes: 300, section_bytes: 100 },
    Detail { moves: 0, message_bytes: 250, section_bytes: 100 },
];

/// Why one run or build failed. scripts/class.js reads this JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    section: Option<Section>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Replay>,
    /// Whether there was an answer to replay, but no room for it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_room: bool,
}

/// A submission's index with a test's, or with none for a failure before any test.
pub type Cell = (usize, Option<usize>);

struct Failure<'a> {
    cell: Cell,
    judged: &'a Judged,
    attempt: Option<&'a Attempt>,
    weight: u64,
}

impl Failure<'_> {
    fn moves(&self) -> u64 {
        self.attempt.and_then(|it| it.examination.trail.as_ref()).map_or(0, |it| it.moves)
    }

    fn explain(&self, detail: Detail) -> Explanation {
        let Judged { message, compiler_output, .. } = self.judged;
        let (message, cause) = self.attempt.map_or((message.as_str(), None), |it| {
            split_cause(&it.message, &it.examination, it.code)
        });
        let (title, text) = match self.attempt {
            Some(attempt) => ("Standard error", &attempt.stderr),
            None => ("Compiler output", compiler_output),
        };
        let rejected = self.attempt.filter(|it| it.examination.verdict.rejection().is_some());
        let replay = rejected
            .filter(|_| detail.moves > 0)
            .and_then(|it| Replay::of_examination(&it.examination, it.code, detail.moves));
        Explanation {
            message: clipped(message, detail.message_bytes),
            cause,
            section: Section::new(title, text, detail.section_bytes),
            no_room: rejected.is_some() && replay.is_none(),
            replay,
        }
    }
}

/// The explanations of a class. Cells that fail in the same way share one.
#[derive(Default)]
pub struct Explanations {
    pub all: Vec<Explanation>,
    pub index_of_cell: HashMap<Cell, usize>,
    /// The index and the weight of each cell's explanation.
    claims: Vec<(usize, u64)>,
    pub bytes_left: u64,
    /// How many cells have a replay that lacks some moves.
    pub shortened: u64,
    /// How many cells have none of their answer's moves.
    pub without_moves: u64,
}

impl Explanations {
    pub fn of(class: &Class, bytes: u64) -> Explanations {
        let mut failures = failures(class);
        failures.sort_by_key(|it| it.moves() / it.weight);
        let mut budget = Budget::new(bytes, failures.iter().map(|it| it.weight).sum());
        let (mut found, mut known) = (Explanations::default(), HashMap::new());
        for failure in failures {
            let (explanation, cost) = within(budget.share(failure.weight), &failure, &known);
            budget.spend(failure.weight, cost);
            found.count_losses(&explanation);
            let index = *known.entry(explanation).or_insert_with_key(|explanation| {
                found.all.push(explanation.clone());
                found.all.len() - 1
            });
            found.index_of_cell.insert(failure.cell, index);
            found.claims.push((index, failure.weight));
        }
        Explanations { bytes_left: budget.bytes_left(), ..found }
    }

    /// Each cell's replay, with the cell's weight.
    pub fn replays(&self) -> impl Iterator<Item = (&Replay, u64)> {
        self.claims.iter().filter_map(|&(at, weight)| Some((self.all[at].replay.as_ref()?, weight)))
    }

    fn count_losses(&mut self, explanation: &Explanation) {
        match explanation.replay.as_ref().map(|it| &it.answer) {
            Some(Some(route)) => self.shortened += u64::from(route.kept() < route.total),
            Some(None) => self.without_moves += 1,
            None => self.without_moves += u64::from(explanation.no_room),
        }
    }
}

/// The fullest explanation that costs at most `share` bytes, and its cost.
fn within(
    share: u64,
    failure: &Failure,
    known: &HashMap<Explanation, usize>,
) -> (Explanation, u64) {
    let priced = |detail: Detail| {
        let explanation = failure.explain(detail);
        let is_new = !known.contains_key(&explanation);
        let cost = if is_new { script_data(&explanation).len() as u64 + 1 } else { 0 };
        (explanation, cost)
    };
    let [fuller @ .., barest] = DETAILS;
    let may_fit = |it: &Detail| it.moves.min(failure.moves()) * BYTES_PER_MOVE / 2 <= share;
    let fitting = fuller.into_iter().filter(may_fit).map(priced).find(|(_, cost)| *cost <= share);
    fitting.unwrap_or_else(|| priced(barest))
}

fn failures(class: &Class) -> Vec<Failure<'_>> {
    let mut failures = Vec::new();
    for (row, judged) in class.submissions.iter().enumerate() {
        let deciding = judged.deciding().map(|(index, _)| index);
        let mut add = |test, attempt| {
            let weight = if test == deciding { DECIDING_WEIGHT } else { 1 };
            failures.push(Failure { cell: (row, test), judged, attempt, weight });
        };
        if deciding.is_none() && judged.code != Code::Accepted {
            add(None, None);
        }
        let failed = judged.tests.iter().enumerate().filter(|(_, it)| it.code != Code::Accepted);
        failed.for_each(|(index, attempt)| add(Some(index), Some(attempt)));
    }
    failures
}
