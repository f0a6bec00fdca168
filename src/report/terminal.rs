//! A rejection for people: the last moves with the jugs' levels, and the offending line.
//!
//! The text holds colour codes, so print it through `anstream`.

use crate::check::{Examination, Fault, Step};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many moves are shown before the offending line, unless a caller needs more.
pub const LAST_MOVES: usize = 6;

/// Lines that show where the output went wrong, if it did, with up to `last_moves` moves.
pub fn rejection(examination: &Examination, last_moves: usize) -> Option<String> {
    let (rejection, trail) = (examination.verdict.rejection()?, examination.trail.as_ref()?);
    let steps = trail.steps_before(rejection.line, last_moves);
    let mut lines: Vec<_> = steps.iter().map(|it| (it.line, move_with_levels(it))).collect();
    if let (Fault::ExtraOutput(_), Some(line)) = (&rejection.fault, trail.success_line) {
        lines.push((line, crate::text::SUCCESS.to_owned()));
    }
    let offending = rejection.line_text().unwrap_or_else(|| "(end of the output)".to_owned());
    let mut text: String = lines.iter().map(|(_, line)| format!("{line}\n")).collect();
    let span = text.len()..text.len() + offending.len();
    text += &offending;
    text += "\n";

    // Where instructions share or skip lines, the rows here are not the file's lines.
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

/// `pour A B   A=0 B=3`
pub fn move_with_levels(step: &Step) -> String {
    format!("{:8}   {}", step.step, step.after)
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
