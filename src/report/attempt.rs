//! The verdict on a run or a build, for people.
//!
//! The text holds colour codes, so print it through `anstream`.

use super::terminal;
use crate::check::Code;
use crate::trial::Attempt;
use annotate_snippets::renderer::AnsiColor;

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

/// Lines that back up [`Attempt::message`], if there are any: the offending line after up to
/// `last_moves` moves, and the end of standard error.
pub fn evidence(attempt: &Attempt, last_moves: usize) -> String {
    let moves = terminal::rejection(&attempt.examination, last_moves);
    let moves = moves.filter(|_| attempt.is_about_output()).unwrap_or_default();
    moves + &quoted("standard error", &attempt.stderr)
}

/// Other people's `lines`, which must be safe to print, set off so that they cannot pass for ours.
pub fn quoted(title: &str, lines: &str) -> String {
    if lines.is_empty() {
        return String::new();
    }
    lines.lines().fold(format!("  {title}:\n"), |text, line| text + "  | " + line + "\n")
}
