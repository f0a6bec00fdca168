//! Lays out explanations and tables for the terminal.
//!
//! The text holds colour codes, so print it through `anstream`.

use super::explanation::{Explanation, QuotedLine};
use super::replay::{OffendingRow, Replay};
use crate::check::Code;
use crate::simulator::Move;
use crate::text::counted;
use annotate_snippets::renderer::AnsiColor;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::io::Write;
use std::ops::Range;
use tabwriter::TabWriter;

/// How many rows are shown before the offending line, unless a caller needs more.
pub const LAST_MOVES: usize = 6;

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

/// The evidence for a verdict: the offending output line after up to `last_moves` moves, or the
/// offending source line. Then come the program's standard error and the compiler's messages.
pub fn evidence(explanation: &Explanation, last_moves: usize) -> String {
    let mut text = String::new();
    if explanation.run.is_some_and(|attempt| attempt.rejection().is_some()) {
        let cause = explanation.cause.as_ref();
        let cause = cause.map(|cause| Level::HELP.with_name("likely cause").message(cause));
        let group = listing(explanation, last_moves).map(|group| group.elements(cause));
        text.extend(group.map(|group| Renderer::styled().render(&[group]) + "\n"));
    }
    if explanation.compiler_line.place().is_some() {
        text += &pointing_at(Group::with_level(Level::ERROR), &explanation.compiler_line, None);
    }
    text += &quoted("standard error", &explanation.stderr);
    text + &quoted("compiler", &explanation.compiler_output)
}

/// Each diagnosis, with the line of the user's code that it is about. With AC, each is a warning.
pub fn diagnoses(explanation: &Explanation) -> String {
    let level = match explanation.code {
        Code::Accepted => Level::WARNING,
        _ => Level::HELP.with_name("diagnosis"),
    };
    let each = explanation.diagnoses.iter().map(|diagnosis| {
        let title = level.clone().primary_title(&diagnosis.message);
        pointing_at(Group::with_title(title), &diagnosis.line, None)
    });
    each.collect()
}

/// The offending line after up to `last_moves` moves, without colour, for paper and plain text.
pub(super) fn plain_listing(explanation: &Explanation, last_moves: usize) -> Option<String> {
    Some(Renderer::plain().render(&[listing(explanation, last_moves)?]))
}

/// `group` with the source `line`, of which `part` is underlined, or else all.
pub(super) fn pointing_at<'a>(
    group: Group<'a>,
    line: &'a QuotedLine,
    part: Option<Range<usize>>,
) -> String {
    let snippet = line.place().map(|(file, number)| {
        let code = line.text.len() - line.text.trim_start().len()..line.text.len();
        let snippet = Snippet::source(&line.text).path(file.to_string()).line_start(number);
        snippet.annotation(AnnotationKind::Primary.span(part.unwrap_or(code)))
    });
    Renderer::styled().render(&[group.elements(snippet)]) + "\n"
}

/// Quotes `lines` under a title. A bar before each line keeps it from being taken for our words.
fn quoted(title: &str, lines: &str) -> String {
    if lines.is_empty() {
        return String::new();
    }
    lines.lines().fold(format!("  {title}:\n"), |text, line| text + "  | " + line + "\n")
}

/// A move with its levels, or another line of the output.
struct Row {
    id: OffendingRow,
    /// How many moves have been made up to and including this row.
    moves: u64,
    line: Option<u64>,
    text: String,
}

/// The rows around the offending one, which is underlined.
fn listing(explanation: &Explanation, last_moves: usize) -> Option<Group<'static>> {
    // A replay divides its limit among up to four places, each with moves on both sides: hence 8.
    let replay = explanation.replay(8 * (last_moves as u64 + 1))?;
    let (offence, total) = (replay.fault.as_ref()?, replay.answer.as_ref()?.total);
    let mut rows = rows(&replay);
    let offending = rows.iter().position(|row| row.id == offence.row)?;
    rows[offending].text = offence.written.clone().unwrap_or(rows[offending].text.clone());

    // A count is about the moves after it, so those are shown too.
    let is_count = offending == 0 && replay.format().terminator().is_none();
    let first = offending.saturating_sub(last_moves);
    let end = if is_count { rows.len().min(last_moves + 1) } else { offending + 1 };
    let shown = &rows[first..end];

    // Rows get line numbers only if they are consecutive lines of the file. That is not so if
    // instructions share a line, or if blank lines lie between them.
    let first_line = shown[0].line.unwrap_or(1);
    let numbered = shown.iter().zip(first_line..).all(|(row, line)| row.line == Some(line));
    let mut text = String::new();
    let earlier = shown[0].moves.saturating_sub(1);
    if earlier > 0 && !numbered {
        text += &format!("({} left out)\n", counted(earlier, "move"));
    }
    let mut span = 0..0;
    for row in shown {
        if row.id == offence.row {
            span = text.len()..text.len() + row.text.len();
        }
        text += &format!("{}\n", row.text);
    }
    let later = total - shown[shown.len() - 1].moves;
    if is_count && later > 0 {
        text += &format!("({} left out)\n", counted(later, "move"));
    }
    let snippet = Snippet::source(text).line_start(first_line as usize).line_numbering(numbered);
    let underline = AnnotationKind::Primary.span(span).label(offence.problem.clone());
    Some(Group::with_level(Level::ERROR).element(snippet.fold(false).annotation(underline)))
}

/// The moves that were kept and the other lines, in the order of the output.
fn rows(replay: &Replay) -> Vec<Row> {
    let names = Move::ALL.map(|step| replay.format().name_of(step));
    let width = names.iter().map(String::len).max().unwrap_or(0);
    let moves = replay.answer.iter().flat_map(|route| &route.steps).map(|step| Row {
        id: OffendingRow::Move(step.number),
        moves: step.number,
        line: Some(step.line),
        text: format!("{:width$}   {}", names[step.step as usize], step.after),
    });
    let others = replay.others.iter().enumerate().map(|(index, other)| Row {
        id: OffendingRow::Other(index),
        moves: other.moves,
        line: other.line,
        text: other.text.clone().unwrap_or_else(|| "(end of the output)".to_owned()),
    });
    let mut rows: Vec<_> = moves.chain(others).collect();
    rows.sort_by_key(|row| row.moves);
    rows
}

/// Rows in aligned columns under a header, without borders. A cell may hold colour codes.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut writer = TabWriter::new(Vec::new()).ansi(true);
    for row in [header.map(str::to_owned)].into_iter().chain(rows) {
        writeln!(writer, "{}", row.join("\t")).expect("it writes to memory");
    }
    let bytes = writer.into_inner().expect("it writes to memory");
    String::from_utf8_lossy(&bytes).lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}
