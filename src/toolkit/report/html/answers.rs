//! The page of many right answers: the solver's, or those of an accepted output.

use super::replay::Replay;
use super::replay_page::ReplayPage;
use super::route::Route;
use super::{LINE_BYTES, clipped, render};
use crate::check::{Code, Rules, Trail, Verdict};
use crate::simulator::{Case, Move};
use crate::text::{counted, printable};

const MOST_CASES: usize = 100;
/// No case is added once those before it hold this many moves.
const MOVES_IN_ALL: u64 = 150_000;

/// Collects the first answers of a stream, in bounded memory.
#[derive(Debug, Default)]
pub struct AnswersPage {
    cases: u64,
    moves_kept: u64,
    replays: Vec<Replay>,
}

impl AnswersPage {
    /// Adds the solver's answer to the next case. There are no `moves` if it cannot be solved.
    pub fn add_solved(&mut self, case: Case, moves: Option<&[Move]>, rules: Rules) {
        self.add(|number| Replay::of_solver(number, case, moves, rules));
    }

    /// Adds the next answer of an output.
    pub fn add_checked(&mut self, trail: &Trail) {
        self.add(|_| Replay::of_trail(trail));
    }

    /// Once the page is full, an answer is only counted.
    fn add(&mut self, replay: impl FnOnce(u64) -> Replay) {
        self.cases += 1;
        if self.replays.len() < MOST_CASES && self.moves_kept < MOVES_IN_ALL {
            let replay = replay(self.cases);
            self.moves_kept += replay.answer.as_ref().map_or(0, Route::kept);
            self.replays.push(replay);
        }
    }

    /// The whole page, for the solver's answers.
    pub fn of_solver(&self) -> String {
        let title = match &self.replays[..] {
            [only] => format!("the answer to {}", only.case),
            _ => format!("answers to {}", counted(self.cases, "case")),
        };
        let message = self.left_out().unwrap_or_default();
        render(&ReplayPage { title, message, replays: &self.replays, ..ReplayPage::default() })
    }

    /// The whole page, for the output named `subject`, which `verdict` accepts.
    pub fn of_accepted(&self, verdict: &Verdict, subject: &str) -> String {
        let left_out = self.left_out().map(|it| format!(". {it}")).unwrap_or_default();
        render(&ReplayPage {
            code: Some(Code::Accepted),
            title: Code::Accepted.name().to_owned(),
            subject: clipped(&printable(subject), LINE_BYTES),
            message: format!("{verdict}{left_out}"),
            replays: &self.replays,
            ..ReplayPage::default()
        })
    }

    fn left_out(&self) -> Option<String> {
        let kept = self.replays.len() as u64;
        let rest = self.cases - kept;
        (rest > 0)
            .then(|| format!("This page holds the first {kept} and leaves out the other {rest}."))
    }
}
