//! The explanations that open when a cell of a class report is clicked. They are cut down to fit a
//! budget of bytes.

use super::player::{PageExplanation, PlayerData, script_data};
use crate::check::Code;
use crate::text::counted;
use crate::toolkit::report::explanation::Explanation;
use crate::toolkit::report::replay::MOST_MOVES;
use crate::toolkit::report::results::SubmissionReport;
use itertools::Itertools;
use serde::Serialize;
use std::collections::{HashMap, HashSet};

/// The room for explanations and for shortest answers. Together with a table of 200 submissions by
/// 25 tests, they keep the page below 5 MB.
const EXPLANATION_BYTES: usize = 3_200_000;
const SHORTEST_BYTES: usize = 800_000;

/// Limits on the moves of each replay. The first limit with which the page fits is used, and texts
/// are shortened in proportion. If none fits, the replays are left out.
const MOVE_LIMITS: [u64; 5] = [MOST_MOVES, 2_000, 500, 100, 16];

/// A row's index and a test's index. `None` stands for the cell with the row's verdict.
type Cell = (usize, Option<usize>);

/// The explanations of a class. Cells that fail in the same way share one.
#[derive(Default)]
pub struct Explanations {
    distinct: Vec<PageExplanation>,
    index_of_json: HashMap<String, usize>,
    index_of_cell: HashMap<Cell, usize>,
    bytes: usize,
}

impl Explanations {
    /// The cells that decide a verdict share a third of the room, and the others share the rest.
    pub fn of<'a>(rows: impl Iterator<Item = (usize, &'a SubmissionReport<'a>)>) -> Explanations {
        let (mut deciding, mut others) = (Vec::new(), Vec::new());
        for (row, report) in rows.filter(|(_, report)| report.needs_explaining()) {
            deciding.push(((row, report.deciding), &report.explanation));
            let failed = report.tests.iter().filter(|test| test.verdict != Code::Accepted);
            let failed = failed.filter(|test| Some(test.index) != report.deciding);
            others.extend(failed.map(|test| ((row, Some(test.index)), &test.explanation)));
        }
        let mut all = Explanations::default();
        all.add(&deciding, EXPLANATION_BYTES / 3);
        all.add(&others, EXPLANATION_BYTES);
        all
    }

    /// Adds the explanations of `cells`, shortened as needed to keep the total within `room` bytes.
    fn add(&mut self, cells: &[(Cell, &Explanation)], room: usize) {
        let cut_to = |moves: u64| {
            let text_bytes = (4 * moves as usize).clamp(250, 8_000);
            cells.iter().map(move |&(cell, explanation)| {
                let cut = PageExplanation::cut(explanation, moves, text_bytes);
                (cell, script_data(&cut), cut)
            })
        };
        let fits = |&moves: &u64| {
            let (mut bytes, mut seen) = (self.bytes, HashSet::new());
            cut_to(moves).all(|(_, json, _)| {
                let size = json.len() + 1;
                if !self.index_of_json.contains_key(&json) && seen.insert(json) {
                    bytes += size;
                }
                bytes <= room
            })
        };
        let moves = MOVE_LIMITS.into_iter().find(fits).unwrap_or(0);
        for (cell, json, cut) in cut_to(moves) {
            let index = *self.index_of_json.entry(json).or_insert_with_key(|json| {
                self.bytes += json.len() + 1;
                self.distinct.push(cut);
                self.distinct.len() - 1
            });
            self.index_of_cell.insert(cell, index);
        }
    }

    /// The index of a cell's explanation in the page's data, if it has one.
    pub fn index(&self, row: usize, test: Option<usize>) -> Option<usize> {
        self.index_of_cell.get(&(row, test)).copied()
    }

    /// The JSON that scripts/class.js reads.
    pub fn data(&self) -> String {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Data<'a> {
            player_data: PlayerData,
            explanations: &'a [PageExplanation],
        }
        let replays = Vec::from_iter(self.distinct.iter().flat_map(|kept| &kept.replay));
        let room = SHORTEST_BYTES + EXPLANATION_BYTES.saturating_sub(self.bytes);
        let player_data = PlayerData::new(&replays, room as u64);
        script_data(&Data { player_data, explanations: &self.distinct })
    }

    /// Says how many runs had some or all of their moves left out, if any had.
    pub fn left_out(&self) -> Option<String> {
        let (mut shortened, mut without_moves) = (0, 0);
        for kept in self.index_of_cell.values().map(|&index| &self.distinct[index]) {
            match kept.replay.as_ref().map(|replay| &replay.answer) {
                Some(Some(route)) => shortened += u64::from(route.total > route.steps.len() as u64),
                Some(None) => without_moves += 1,
                None => without_moves += u64::from(kept.no_room),
            }
        }
        let losses = [("some moves", shortened), ("all the moves", without_moves)]
            .into_iter()
            .filter(|&(_, runs)| runs > 0)
            .map(|(what, runs)| format!("{what} of {}", counted(runs, "failing run")))
            .join(" and ");
        (!losses.is_empty()).then_some(losses)
    }
}
