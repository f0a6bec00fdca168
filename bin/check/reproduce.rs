//! The command line with which a shell repeats what `stress` has found.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command};
use jugs::cli::{ProgramFlags, RunningFlags};
use jugs::text::printable;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A longer input than this goes to a file.
const MOST_LINES: usize = 10;

/// `judge` on `input`, which may have been saved in `file`. It gets whatever else was `given` to
/// `stress` that bears on a verdict, and the `variables`, which a new shell may lack.
pub fn command(
    input: &str,
    file: Option<&Path>,
    given: &ArgMatches,
    variables: &[(String, OsString)],
) -> String {
    let is_long = input.lines().count() > MOST_LINES;
    let file =
        is_long.then(|| file.map_or_else(|| keep(input).ok(), |it| Some(it.into()))).flatten();
    let (feed, tests) = match file {
        Some(file) => (None, quoted(file.as_ref())),
        None if input.lines().count() == 1 => {
            (Some(format!("echo {} |", input.trim_end())), "-".into())
        }
        None => (Some(format!("printf '{}' |", input.escape_default())), "-".into()),
    };
    let judge = format!("jugs-check judge --tests {tests}");
    let variables = variables.iter().map(|(name, value)| format!("{name}={}", quoted(value)));
    let words = feed.into_iter().chain(variables).chain([judge]).chain(shared_arguments(given));
    Vec::from_iter(words).join(" ")
}

fn keep(input: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("jugs-").suffix(".in").tempfile()?;
    file.write_all(input.as_bytes())?;
    Ok(file.keep()?.1)
}

/// The program, and the flags that `judge` takes too.
fn shared_arguments(given: &ArgMatches) -> Vec<String> {
    let program = given.get_one::<PathBuf>("program").map(|path| {
        match path.to_string_lossy().starts_with('-') {
            true => quoted(Path::new(".").join(path).as_ref()),
            false => quoted(path.as_ref()),
        }
    });
    let mut words = Vec::from_iter(program);
    for flag in
        RunningFlags::augment_args(ProgramFlags::augment_args(Command::new(""))).get_arguments()
    {
        let (id, name) = (flag.get_id().as_str(), flag.get_long().unwrap_or_default());
        if given.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        for value in given.get_raw(id).into_iter().flatten() {
            words.push(match flag.get_action().takes_values() {
                true if value.as_encoded_bytes().starts_with(b"-") => {
                    format!("--{name}={}", quoted(value))
                }
                true => format!("--{name} {}", quoted(value)),
                false => format!("--{name}"),
            });
        }
    }
    words
}

/// One word for a shell. Bytes that a terminal must not be sent are left for `printf` to produce.
fn quoted(word: &OsStr) -> String {
    match word.to_str().filter(|text| printable(text) == *text).map(shlex::try_quote) {
        Some(Ok(text)) => text.into_owned(),
        _ => {
            let octal = word.as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}"));
            format!("\"$(printf '{}')\"", String::from_iter(octal))
        }
    }
}
