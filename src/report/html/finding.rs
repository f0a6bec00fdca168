//! The page of one verdict.

use super::replay::Replay;
use super::route::MOST_MOVES;
use super::shared::Shared;
use super::{Section, clipped, render, script_data};
use crate::check::{Code, Examination};
use crate::files::shown;
use crate::report::{foreign, sentences};
use crate::run::Place;
use crate::simulator::Goal;
use crate::text::printable;
use crate::trial::{Attempt, Culprit, Insights, Reach};
use askama::Template;
use serde_json::json;

const LINE_BYTES: usize = 2_000;
const SECTION_BYTES: usize = 20_000;
const SHORTEST_BYTES: u64 = 1_000_000;

/// The page of the checker's verdict on the output named `subject`.
pub fn examination_page(examination: &Examination, subject: &str) -> String {
    VerdictPage::of(&examination.clone().into(), subject).render()
}

/// A verdict and what goes with it. No text needs escaping.
#[derive(Clone, Debug)]
pub struct VerdictPage<'a> {
    /// The verdict.
    pub code: Code,
    /// The name of the output or program.
    pub subject: &'a str,
    /// The reason, on one line.
    pub message: String,
    /// The run to replay, which also has the likely cause.
    pub attempt: Option<&'a Attempt>,
    /// Titles with lines of text, such as the failing input. Those without text are not shown.
    pub sections: Vec<(&'static str, String)>,
}

impl<'a> VerdictPage<'a> {
    /// The page of `attempt`, so far without sections.
    pub fn of(attempt: &'a Attempt, subject: &'a str) -> VerdictPage<'a> {
        let (code, (message, _)) = (attempt.code(), sentences::reason_and_cause(attempt));
        VerdictPage { code, subject, message, attempt: Some(attempt), sections: Vec::new() }
    }

    /// The whole page.
    pub fn render(&self) -> String {
        let VerdictPage { code, subject, ref message, attempt, ref sections } = *self;
        let replay = attempt.and_then(|it| replay_of(it, MOST_MOVES));
        let sections =
            sections.iter().filter_map(|(title, text)| Section::new(title, text, SECTION_BYTES));
        render(&ReplayPage {
            code: Some(code),
            title: code.name().to_owned(),
            subject: clipped(&printable(subject), LINE_BYTES),
            message: clipped(&printable(message), LINE_BYTES),
            cause: attempt.and_then(|it| sentences::reason_and_cause(it).1),
            sections: sections.collect(),
            replays: replay.as_slice(),
            goal: attempt.and_then(|it| goal_of(&it.examination)).unwrap_or_default(),
        })
    }
}

/// The answer to the case at fault, with at most `limit` moves. After a crash or a broken limit, the
/// place where the output breaks off may be innocent, so there is a replay only if the case is known.
pub(super) fn replay_of(attempt: &Attempt, limit: u64) -> Option<Replay> {
    match (&attempt.culprit, attempt.reach()) {
        (Some(Culprit::Alone(number, _, alone)), _) => {
            let mut replay = replay_of(alone, limit)?;
            replay.number = *number;
            return Some(replay);
        }
        (Some(Culprit::Only(_)), _) | (_, None | Some(Reach::Wrong(_) | Reach::Beyond)) => {}
        _ => return None,
    }
    let replay = Replay::of_examination(&attempt.examination, attempt.code(), limit)?;
    Some(
        attempt
            .cut_line
            .into_iter()
            .fold(replay, |it, line| it.cut_off_in(line, &attempt.examination)),
    )
}

/// A section for each diagnosis, with the line of the user's code that it is about.
pub fn diagnosis_sections(insights: &Insights) -> Vec<(&'static str, String)> {
    let quote = |Place { file, line, text }: &Place| {
        format!("\n\n{}:{line}\n{}", shown(file), foreign::line(text))
    };
    let each = insights
        .diagnoses
        .iter()
        .map(|it| sentences::of_diagnosis(it) + &it.place().map(quote).unwrap_or_default());
    each.map(|text| ("Diagnosis", text)).collect()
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
