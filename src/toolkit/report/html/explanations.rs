//! The explanations that open when a failing cell of a class report is clicked. They are cut down
//! to fit a budget of bytes.

use super::finding::{blamed_moves, diagnosis_sections, replay_of};
use super::replay::Replay;
use super::route::MOST_MOVES;
use super::{Section, clipped, script_data};
use crate::check::Code;
use crate::toolkit::attempt::Attempt;
use crate::toolkit::judge::{Judged, Results};
use crate::toolkit::report::sentences;
use serde::Serialize;
use std::collections::HashMap;

/// How much an explanation keeps.
#[derive(Clone, Copy)]
struct Detail {
    /// The most moves in the replay. If this is 0, there is no replay.
    moves: u64,
    text_bytes: usize,
}

/// From the fullest to the barest.
const DETAILS: [Detail; 6] = [
    Detail { moves: MOST_MOVES, text_bytes: 8_000 },
    Detail { moves: 2_000, text_bytes: 4_000 },
    Detail { moves: 500, text_bytes: 2_000 },
    Detail { moves: 100, text_bytes: 1_000 },
    Detail { moves: 16, text_bytes: 300 },
    Detail { moves: 0, text_bytes: 200 },
];

/// Why one run or build failed. scripts/class.js reads this JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sections: Vec<Section>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Replay>,
    /// Whether there was an answer to replay, but no room for it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_room: bool,
}

/// A submission's index with a test's, or with none for a failure before any test.
pub type Position = (usize, Option<usize>);

/// A cell that is not AC.
struct FailingCell<'a> {
    position: Position,
    judged: &'a Judged,
    attempt: Option<&'a Attempt>,
    /// Whether it is the one that decided the submission's verdict.
    decides: bool,
}

impl FailingCell<'_> {
    fn explain(&self, Detail { moves, text_bytes }: Detail) -> Explanation {
        let FailingCell { judged, attempt, decides, .. } = *self;
        let (mut message, cause) = match (attempt, &judged.unbuilt) {
            (Some(attempt), _) => sentences::reason_and_cause(attempt),
            (None, unbuilt) => {
                (unbuilt.as_ref().map(sentences::of_unbuilt).unwrap_or_default(), None)
            }
        };
        let mut sections = Vec::new();
        if decides {
            message = sentences::with_caveats(message, &judged.insights);
            sections = diagnosis_sections(&judged.insights);
        }
        sections.push(match attempt {
            Some(attempt) => ("Standard error", sentences::stderr(attempt)),
            None => ("Compiler output", sentences::compiler_output(judged.unbuilt.as_ref())),
        });
        let replay = attempt.filter(|it| !it.passed()).and_then(|it| replay_of(it, moves.max(2)));
        // Blamed moves are marked only in the deciding cell, because only that cell shows the
        // diagnosis that explains the marks.
        let blamed = if decides { blamed_moves(&judged.insights) } else { Vec::new() };
        let replay = replay.map(|it| it.blaming(&blamed));
        Explanation {
            message: clipped(&message, text_bytes.max(250)),
            cause,
            sections: sections
                .iter()
                .filter_map(|(title, text)| Section::new(title, text, text_bytes))
                .collect(),
            no_room: moves == 0 && replay.is_some(),
            replay: replay.filter(|_| moves > 0),
        }
    }
}

/// The explanations of a class. Cells that fail in the same way share one.
#[derive(Clone, Default)]
pub struct Explanations {
    pub all: Vec<Explanation>,
    pub index_of_cell: HashMap<Position, usize>,
    known: HashMap<Explanation, usize>,
    /// How much of the page they take.
    pub bytes: u64,
    /// How many cells have a replay that lacks some moves.
    pub shortened: u64,
    /// How many cells have none of their answer's moves.
    pub without_moves: u64,
}

impl Explanations {
    /// The cells that decide a verdict get the fullest detail that fits in a third of `bytes`, and
    /// the others the fullest that fits in the rest.
    pub fn of(class: &Results, bytes: u64) -> Explanations {
        let (deciding, others): (Vec<_>, Vec<_>) =
            failing_cells(class).into_iter().partition(|it| it.decides);
        Explanations::default().with(&deciding, bytes / 3).with(&others, bytes)
    }

    fn with(self, cells: &[FailingCell], bytes: u64) -> Explanations {
        let within = |detail, bytes| {
            let mut more = self.clone();
            let fits =
                cells.iter().all(|cell| more.add(cell.position, cell.explain(detail)) <= bytes);
            fits.then_some(more)
        };
        let [fuller @ .., barest] = DETAILS;
        let fitting = fuller.into_iter().find_map(|detail| within(detail, bytes));
        fitting.or_else(|| within(barest, u64::MAX)).expect("anything fits without a limit")
    }

    /// Returns the bytes that are now taken.
    fn add(&mut self, position: Position, explanation: Explanation) -> u64 {
        match explanation.replay.as_ref().map(|it| &it.answer) {
            Some(Some(route)) => self.shortened += u64::from(route.kept() < route.total),
            Some(None) => self.without_moves += 1,
            None => self.without_moves += u64::from(explanation.no_room),
        }
        let index = *self.known.entry(explanation).or_insert_with_key(|explanation| {
            self.bytes += script_data(explanation).len() as u64 + 1;
            self.all.push(explanation.clone());
            self.all.len() - 1
        });
        self.index_of_cell.insert(position, index);
        self.bytes
    }

    /// Every replay, those of the deciding cells first.
    pub fn replays(&self) -> impl Iterator<Item = &Replay> {
        self.all.iter().filter_map(|it| it.replay.as_ref())
    }
}

fn failing_cells(class: &Results) -> Vec<FailingCell<'_>> {
    let mut cells = Vec::new();
    for (row, judged) in class.submissions.iter().enumerate() {
        let deciding = judged.deciding().map(|(index, _)| index);
        let mut add = |test, attempt| {
            cells.push(FailingCell {
                position: (row, test),
                judged,
                attempt,
                decides: test == deciding,
            });
        };
        if deciding.is_none() && judged.code() != Code::Accepted {
            add(None, None);
        }
        let failed = judged.runs().filter(|(_, it)| !it.passed());
        failed.for_each(|(index, attempt)| add(Some(index), Some(attempt)));
    }
    cells
}
