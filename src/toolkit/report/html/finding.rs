//! The page of one verdict.

use super::replay::Replay;
use super::replay_page::ReplayPage;
use super::route::MOST_MOVES;
use super::{LINE_BYTES, Section, clipped, render};
use crate::check::{Code, Examination};
use crate::simulator::Move;
use crate::text::printable;
use crate::toolkit::attempt::{Attempt, Culprit, OutputProgress};
use crate::toolkit::build::SourceLine;
use crate::toolkit::diagnose::Insights;
use crate::toolkit::files::shown;
use crate::toolkit::report::{foreign, sentences};

const SECTION_BYTES: usize = 20_000;

/// The page of the checker's verdict on the output named `subject`.
pub fn examination_page(examination: &Examination, subject: &str) -> String {
    VerdictPage::of(&examination.clone().into(), subject).render()
}

/// A verdict and what goes with it. The caller need not escape any text, as rendering does that.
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
    /// The kinds of move that the replay marks, from [`blamed_moves`].
    pub blamed: Vec<Move>,
}

impl<'a> VerdictPage<'a> {
    /// The page of `attempt`, so far without sections.
    pub fn of(attempt: &'a Attempt, subject: &'a str) -> VerdictPage<'a> {
        let (code, (message, _)) = (attempt.code(), sentences::reason_and_cause(attempt));
        let (sections, blamed) = Default::default();
        VerdictPage { code, subject, message, attempt: Some(attempt), sections, blamed }
    }

    /// The whole page.
    pub fn render(&self) -> String {
        render(&self.with_replays(self.replay().as_slice()))
    }

    pub(super) fn replay(&self) -> Option<Replay> {
        Some(replay_of(self.attempt?, MOST_MOVES)?.blaming(&self.blamed))
    }

    /// What the template is given.
    pub(super) fn with_replays<'r>(&self, replays: &'r [Replay]) -> ReplayPage<'r> {
        let VerdictPage { code, subject, ref message, attempt, ref sections, .. } = *self;
        let sections =
            sections.iter().filter_map(|(title, text)| Section::new(title, text, SECTION_BYTES));
        ReplayPage {
            code: Some(code),
            title: code.name().to_owned(),
            subject: clipped(&printable(subject), LINE_BYTES),
            message: clipped(&printable(message), LINE_BYTES),
            cause: attempt.and_then(|it| sentences::reason_and_cause(it).1),
            sections: sections.collect(),
            replays,
        }
    }
}

/// The answer to the case at fault, with at most `limit` moves. After a crash or a broken limit,
/// the place where the output breaks off may be innocent, so there is a replay only if the case is
/// known.
pub(super) fn replay_of(attempt: &Attempt, limit: u64) -> Option<Replay> {
    match (&attempt.culprit, attempt.reach()) {
        (Some(Culprit::Alone(number, _, alone)), _) => {
            let mut replay = replay_of(alone, limit)?;
            replay.number = *number;
            return Some(replay);
        }
        (Some(Culprit::Only(_)), _)
        | (_, None | Some(OutputProgress::Wrong(_) | OutputProgress::Beyond)) => {}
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

/// The kinds of move that the diagnoses say the program gets wrong.
pub fn blamed_moves(insights: &Insights) -> Vec<Move> {
    insights.diagnoses.iter().flat_map(|it| it.blamed_moves()).collect()
}

/// A section for each diagnosis, with the line of the user's code that it is about.
pub fn diagnosis_sections(insights: &Insights) -> Vec<(&'static str, String)> {
    let quote = |SourceLine { file, line, text }: &SourceLine| {
        format!("\n\n{}:{line}\n{}", shown(file), foreign::line(text))
    };
    let each = insights
        .diagnoses
        .iter()
        .map(|it| sentences::of_diagnosis(it) + &it.place().map(quote).unwrap_or_default());
    each.map(|text| ("Diagnosis", text)).collect()
}
