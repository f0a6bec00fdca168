//! The page of one verdict, and the page of many right answers.

use super::player::{LINE_BYTES, PageExplanation, clipped, render, replay_data};
use crate::check::{Code, Rules, Trail, Verdict};
use crate::simulator::{Case, Move};
use crate::text::counted;
use crate::toolkit::report::escape::Name;
use crate::toolkit::report::explanation::Explanation;
use crate::toolkit::report::replay::Replay;
use askama::Template;

const MOST_CASES: usize = 100;
/// No more cases are added once the page holds this many moves.
const MOVES_IN_ALL: usize = 150_000;

#[derive(Template)]
#[template(path = "report/html/templates/replay.html")]
struct ReplayPage<'a> {
    code: Option<Code>,
    title: &'a str,
    subject: String,
    explanation: &'a PageExplanation,
    replays: &'a [Replay],
}

impl ReplayPage<'_> {
    fn data(&self) -> Option<String> {
        replay_data(self.replays)
    }
}

/// The page of a verdict on the output or program named `subject`. The `extra` sections, which must
/// be safe to print, follow those of the explanation.
pub fn verdict_page(
    explanation: &Explanation,
    subject: &str,
    extra: Vec<(&'static str, String)>,
) -> String {
    let (code, mut explanation) = (explanation.code, PageExplanation::whole(explanation));
    explanation.sections.extend(extra.into_iter().filter(|(_, text)| !text.is_empty()));
    render(&ReplayPage {
        code: Some(code),
        title: code.name(),
        subject: clipped(&Name::new(subject), LINE_BYTES),
        explanation: &explanation,
        replays: explanation.replay.as_slice(),
    })
}

/// Collects the first answers of the solver or of an output, in bounded memory.
#[derive(Debug, Default)]
pub struct AnswersPage {
    cases: u64,
    moves_kept: usize,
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
            self.moves_kept += replay.answer.as_ref().map_or(0, |route| route.steps.len());
            self.replays.push(replay);
        }
    }

    /// The whole page, for the solver's answers.
    pub fn of_solver(&self) -> String {
        let title = match &self.replays[..] {
            [only] => format!("the answer to {}", only.case),
            _ => format!("answers to {}", counted(self.cases, "case")),
        };
        self.render(None, &title, "", self.left_out().unwrap_or_default())
    }

    /// The whole page, for the output named `subject`, which `verdict` accepts.
    pub fn of_accepted(&self, verdict: &Verdict, subject: &str) -> String {
        let left_out = self.left_out().map(|sentence| format!(". {sentence}")).unwrap_or_default();
        let code = verdict.code();
        self.render(Some(code), code.name(), subject, format!("{verdict}{left_out}"))
    }

    fn render(&self, code: Option<Code>, title: &str, subject: &str, message: String) -> String {
        render(&ReplayPage {
            code,
            title,
            subject: clipped(&Name::new(subject), LINE_BYTES),
            explanation: &PageExplanation { message, ..PageExplanation::default() },
            replays: &self.replays,
        })
    }

    fn left_out(&self) -> Option<String> {
        let kept = self.replays.len() as u64;
        let rest = self.cases - kept;
        (rest > 0)
            .then(|| format!("This page holds the first {kept} and leaves out the other {rest}."))
    }
}
