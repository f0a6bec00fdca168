//! A rejection for people: the last moves with the jugs' levels, and the offending line.
//!
//! The text holds colour codes, so print it through `anstream`.

use crate::check::{Examination, Fault, Rejection, Step, Trail};
use crate::edition::AnswerFormat;
use crate::simulator::Move;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many moves are shown before the offending line, unless a caller needs more.
pub const LAST_MOVES: usize = 6;

/// Lines that show where the output went wrong, if it did, with up to `last_moves` moves.
pub fn rejection(examination: &Examination, last_moves: usize) -> Option<String> {
    let (rejection, trail) = (examination.verdict.rejection()?, examination.trail.as_ref()?);
    let format = &trail.edition.definition().answer;
    let steps = steps_leading_to(rejection, trail, last_moves);
    let mut lines: Vec<_> = steps.iter().map(|it| (it.line, row(it, format))).collect();
    if let (Fault::ExtraOutput(_), Some(line), Some(word)) =
        (&rejection.fault, trail.success_line, format.terminator())
    {
        lines.push((line, word.to_owned()));
    }
    let offending = rejection.line_text().unwrap_or_else(|| "(end of the output)".to_owned());
    let mut text: String = lines.iter().map(|(_, line)| format!("{line}\n")).collect();
    let span = text.len()..text.len() + offending.len();
    text += &offending;
    text += "\n";

    // The rows get line numbers only if they are consecutive lines of the file. They are not where
    // instructions share a line, or blank lines lie between them.
    let first = lines.first().map_or(rejection.line, |it| it.0);
    let numbered =
        lines.iter().map(|it| it.0).chain([rejection.line]).zip(first..).all(|(x, y)| x == y);
    let snippet =
        Snippet::source(&text).line_start(first as usize).line_numbering(numbered).fold(false);
    let snippet = snippet.annotation(AnnotationKind::Primary.span(span).label(rejection.problem()));
    let cause = rejection
        .cause
        .as_ref()
        .map(|it| Level::HELP.with_name("likely cause").message(it.to_string()));
    let group = Group::with_level(Level::ERROR).element(snippet).elements(cause);
    Some(Renderer::styled().render(&[group]) + "\n")
}

/// The last `count` moves before the offending text.
fn steps_leading_to(rejection: &Rejection, trail: &Trail, count: usize) -> Vec<Step> {
    match (&rejection.fault, trail.claim) {
        // Without a terminator, the last move is itself the offending text.
        (Fault::GoalNotMet, Some(_)) => {
            let mut steps = trail.steps_before(u64::MAX, count + 1);
            steps.pop();
            steps
        }
        // The offending text comes after every move that was played. Those moves may be on the same
        // line as it, so they are not chosen by line.
        (Fault::UnknownInstruction(_) | Fault::ExtraOutput(_), Some(_)) => {
            trail.steps_before(u64::MAX, count)
        }
        _ => trail.steps_before(rejection.line, count),
    }
}

/// A move in the words of `format`, and the levels after it: `pour A B   A=0 B=3`.
fn row(step: &Step, format: &AnswerFormat) -> String {
    let width = Move::ALL.map(|it| format.name_of(it).len()).into_iter().max().unwrap_or(0);
    format!("{:width$}   {}", format.name_of(step.step), step.after)
}

/// Rows in aligned columns under a header, without borders.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt() + "\n"
}
