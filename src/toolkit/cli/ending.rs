//! Printing without panics, and turning an error into an exit status.

use crate::toolkit::interrupt;
use anyhow::Context;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Writes `text` to standard output, with its colours only on a terminal that wants them.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.to_string().as_bytes())?;
    stdout.flush()
}

/// Like [`print()`], for a command whose exit status is its verdict: a closed pipe must not turn a
/// rejection into success.
pub fn print_result(text: impl Display) -> anyhow::Result<()> {
    match print(text) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("standard output"),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    drop(anstream::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Whether `error` is a broken pipe: the reader of our output has exited, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints any error and returns `failure`, or 130 after Ctrl-C. A closed pipe counts as success.
pub fn exit_status(outcome: anyhow::Result<ExitCode>, failure: u8) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        note(format_args!("error: {error:#}"));
        ExitCode::from(if interrupt::requested() { interrupt::EXIT_STATUS } else { failure })
    })
}
