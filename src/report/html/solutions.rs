//! The page of the solver's answers.

use super::finding::ReplayPage;
use super::render;
use super::replay::Replay;
use super::route::{MOST_MOVES, Route};
use crate::simulator::{Case, Goal, Move};
use crate::text::counted;

const MOST_CASES: usize = 100;
/// No case is added once those before it hold this many moves.
const MOVES_IN_ALL: u64 = 150_000;

/// Collects the first answers of a stream, in bounded memory.
#[derive(Debug)]
pub struct Solutions {
    goal: Goal,
    cases: u64,
    moves_kept: u64,
    replays: Vec<Replay>,
}

impl Solutions {
    /// For answers that meet `goal`.
    pub fn new(goal: Goal) -> Solutions {
        Solutions { goal, cases: 0, moves_kept: 0, replays: Vec::new() }
    }

    /// Adds the answer to the next case, or only counts it if the page is full.
    pub fn add(&mut self, case: Case, moves: &[Move]) {
        self.cases += 1;
        if self.replays.len() < MOST_CASES && self.moves_kept < MOVES_IN_ALL {
            let replay = Replay::of_solution(self.cases, case, self.goal, moves, MOST_MOVES);
            self.moves_kept += replay.answer.as_ref().map_or(0, Route::kept);
            self.replays.push(replay);
        }
    }

    /// The whole page.
    pub fn page(&self) -> String {
        let kept = self.replays.len() as u64;
        let title = match &self.replays[..] {
            [only] => format!("the answer to {}", only.case),
            _ => format!("answers to {}", counted(self.cases, "case")),
        };
        let message = match self.cases - kept {
            0 => String::new(),
            rest => format!("This page holds the first {kept} and leaves out the other {rest}."),
        };
        render(&ReplayPage {
            code: None,
            title,
            subject: String::new(),
            message,
            cause: None,
            sections: Vec::new(),
            replays: &self.replays,
            goal: self.goal,
        })
    }
}
