//! The page of one verdict.

use super::replay::{Replay, split_cause};
use super::route::MOST_MOVES;
use super::shared::Shared;
use super::{Section, clipped, render, script_data};
use crate::check::{Code, Examination};
use crate::simulator::Goal;
use crate::text::printable;
use askama::Template;
use serde_json::json;

const LINE_BYTES: usize = 2_000;
const SECTION_BYTES: usize = 20_000;
const SHORTEST_BYTES: u64 = 1_000_000;

/// The page of the checker's verdict on the output named `subject`.
pub fn examination_page(examination: &Examination, subject: &str) -> String {
    let (code, message) = (examination.verdict.code(), &examination.verdict.to_string());
    Finding { code, subject, message, examination: Some(examination), sections: &[] }.page()
}

/// A verdict and what goes with it. No text needs escaping.
#[derive(Clone, Copy, Debug)]
pub struct Finding<'a> {
    /// The verdict, which may outrank that of `examination`.
    pub code: Code,
    /// The name of the output or program.
    pub subject: &'a str,
    /// The reason, on one line.
    pub message: &'a str,
    /// The answer to replay, and the likely cause.
    pub examination: Option<&'a Examination>,
    /// Titles with lines of text, such as the failing input. Those without text are not shown.
    pub sections: &'a [(&'a str, &'a str)],
}

impl Finding<'_> {
    /// The whole page.
    pub fn page(&self) -> String {
        let Finding { code, subject, message, examination, sections } = *self;
        let (message, cause) =
            examination.map_or((message, None), |it| split_cause(message, it, code));
        let replay = examination.and_then(|it| Replay::of_examination(it, code, MOST_MOVES));
        let goal = examination.and_then(goal_of).unwrap_or_default();
        let sections =
            sections.iter().filter_map(|(title, text)| Section::new(title, text, SECTION_BYTES));
        let page = ReplayPage {
            code: Some(code),
            title: code.name().to_owned(),
            subject: clipped(&printable(subject), LINE_BYTES),
            message: clipped(&printable(message), LINE_BYTES),
            cause,
            sections: sections.collect(),
            replays: replay.as_slice(),
            goal,
        };
        render(&page)
    }
}

fn goal_of(examination: &Examination) -> Option<Goal> {
    let of_trail = examination.trail.as_ref().map(|it| it.goal);
    of_trail.or(examination.verdict.rejection().map(|it| it.goal))
}

/// A heading, and a player for any number of replays.
#[derive(Template)]
#[template(path = "report/html/templates/replay.html")]
pub(super) struct ReplayPage<'a> {
    pub code: Option<Code>,
    pub title: String,
    pub subject: String,
    pub message: String,
    pub cause: Option<String>,
    pub sections: Vec<Section>,
    pub replays: &'a [Replay],
    pub goal: Goal,
}

impl ReplayPage<'_> {
    const SCRIPT: &'static str = include_str!("scripts/replay.js");

    fn data(&self) -> String {
        let shared = Shared::new(self.replays.iter().map(|it| (it, 1)), self.goal, SHORTEST_BYTES);
        script_data(&json!({ "shared": shared, "replays": self.replays }))
    }
}
