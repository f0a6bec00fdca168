//! The evidence and the diagnoses that go with a verdict in the terminal.
//!
//! The text holds colour codes, so print it through `anstream`.

use super::foreign::{self, quoted};
use super::{sentences, terminal};
use crate::check::Code;
use crate::toolkit::attempt::Attempt;
use crate::toolkit::build::{CompileError, SourceLine};
use crate::toolkit::diagnose::Insights;
use crate::toolkit::files::shown;
use crate::toolkit::judge::Unbuilt;
use annotate_snippets::renderer::AnsiColor;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The verdict's abbreviation, in its colour.
pub fn coloured(code: Code) -> String {
    let colour = match code {
        Code::Accepted => AnsiColor::Green,
        Code::PresentationError | Code::CompileError => AnsiColor::Yellow,
        Code::Fail => AnsiColor::Magenta,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{code}{style:#}")
}

/// What backs up a run's verdict: the offending line after up to `last_moves` moves, and the end of
/// standard error.
pub fn evidence(attempt: &Attempt, last_moves: usize) -> String {
    let moves =
        attempt.rejection().and_then(|_| terminal::rejection(&attempt.examination, last_moves));
    moves.unwrap_or_default() + &quoted("standard error", &sentences::stderr(attempt))
}

/// What backs up CE or FAIL: the line at fault, and the compiler's message.
pub fn build_evidence(unbuilt: &Unbuilt) -> String {
    let line = match unbuilt {
        Unbuilt::Rejected(CompileError::Reported { place: Some(place), .. }) => {
            pointing_at(Group::with_level(Level::ERROR), Some(place))
        }
        _ => String::new(),
    };
    line + &quoted("compiler", &sentences::compiler_output(Some(unbuilt)))
}

/// Each diagnosis, with the line of the user's code that it is about. They are only warnings if the
/// program has `passed`.
pub fn diagnoses(insights: &Insights, passed: bool) -> String {
    let level = if passed { Level::WARNING } else { Level::HELP.with_name("diagnosis") };
    let each = insights.diagnoses.iter().map(|diagnosis| {
        let title = level.clone().primary_title(sentences::of_diagnosis(diagnosis));
        pointing_at(Group::with_title(title), diagnosis.place())
    });
    each.collect()
}

fn pointing_at(group: Group, place: Option<&SourceLine>) -> String {
    let snippet = place.map(|SourceLine { file, line, text }| {
        let text = foreign::line(text);
        let code = text.len() - text.trim_start().len()..text.len();
        let snippet = Snippet::source(text).path(shown(file)).line_start(*line);
        snippet.annotation(AnnotationKind::Primary.span(code))
    });
    Renderer::styled().render(&[group.elements(snippet)]) + "\n"
}
