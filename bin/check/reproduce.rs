//! The commands suggested after a rejection: to reproduce the failure, and to look for a fix.

use crate::stress::StressCommand;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command};
use itertools::Itertools;
use jugs::check::Code;
use jugs::text::printable;
use jugs::toolkit::build::{Builder, Choice, Submission};
use jugs::toolkit::cli::{self, ProgramFlags, RunningFlags};
use jugs::toolkit::files::distinct_name;
use jugs::toolkit::process::Shell;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// An input with more lines than this is passed in a file, not on the command line.
const MOST_LINES: usize = 10;

/// A `judge` command that runs the program on `input`, which may have been saved in `file`. It
/// repeats the arguments `given` to `stress` that affect a verdict. It also sets the environment
/// `variables`, which a new shell may lack.
pub fn on_input(
    input: &str,
    file: Option<&Path>,
    given: &ArgMatches,
    variables: &[(String, OsString)],
) -> String {
    let shell = Shell::of_user();
    let feed = shell.feed(input);
    let needs_file = feed.is_none() || input.lines().count() > MOST_LINES;
    let file = needs_file
        .then(|| file.map_or_else(|| keep(input).ok(), |path| Some(path.into())))
        .flatten();
    let (feed, tests) = match file {
        Some(file) => (None, quoted(file.as_ref())),
        None => (feed, "-".into()),
    };
    line(feed, variables, vec![format!("jugs-check judge --tests {tests}")], given)
}

/// A `stress` command that repeats the search, with the arguments that were `given` and the `seed`
/// that was used.
pub fn by_search(seed: u64, given: &ArgMatches, variables: &[(String, OsString)]) -> String {
    let flags = StressCommand::augment_args(Command::new(""));
    let is_of_plan =
        |flag: &&Arg| ["all", "shard", "budget", "cases"].contains(&flag.get_id().as_str());
    let mut words = vec![format!("jugs-check stress --seed {seed}")];
    words.extend(as_given(flags.get_arguments().filter(is_of_plan), given));
    line(None, variables, words, given)
}

/// Prints the `fix` command for `submission`, if its verdict `code` is a rejection and it has
/// source code. Returns whether the command was printed.
pub fn suggest_fix(
    submission: &Submission,
    code: Code,
    choice: &Choice,
    given: &ArgMatches,
    builder: &Builder,
) -> bool {
    let mut projects = given.get_many::<PathBuf>("project").into_iter().flatten();
    let program = match submission {
        _ if matches!(code, Code::Accepted | Code::Fail) || choice.counted.is_none() => None,
        Submission::File(path) => Some(as_argument(path)),
        _ => projects
            .find(|path| distinct_name(path) == submission.to_string())
            .map(|path| format!("--project {}", as_argument(path))),
    };
    let Some(program) = program else { return false };
    let variables = builder.variables_in_effect(choice.language());
    let variables = variables.iter().map(|(name, value)| Shell::of_user().assign(name, value));
    let flags = as_given(RunningFlags::augment_args(Command::new("")).get_arguments(), given);
    let command = variables.chain([format!("jugs-check fix {program}")]).chain(flags).join(" ");
    cli::note(format_args!("to look for a fix: {}", printable(&command)));
    true
}

fn line(
    feed: Option<String>,
    variables: &[(String, OsString)],
    command: Vec<String>,
    given: &ArgMatches,
) -> String {
    let variables = variables.iter().map(|(name, value)| Shell::of_user().assign(name, value));
    let words = feed.into_iter().chain(variables).chain(command).chain(shared_arguments(given));
    Vec::from_iter(words).join(" ")
}

fn keep(input: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("jugs-").suffix(".in").tempfile()?;
    file.write_all(input.as_bytes())?;
    Ok(file.keep()?.1)
}

/// The program argument and the flags that `stress` shares with `judge`, as they were `given`.
fn shared_arguments(given: &ArgMatches) -> Vec<String> {
    let program = given.get_one::<PathBuf>("program").map(|path| as_argument(path));
    let flags = RunningFlags::augment_args(ProgramFlags::augment_args(Command::new("")));
    program.into_iter().chain(as_given(flags.get_arguments(), given)).collect()
}

fn as_argument(path: &Path) -> String {
    match path.to_string_lossy().starts_with('-') {
        true => quoted(Path::new(".").join(path).as_ref()),
        false => quoted(path.as_ref()),
    }
}

/// Those of `flags` that were on the command line, with their values.
fn as_given<'a>(flags: impl Iterator<Item = &'a Arg>, given: &ArgMatches) -> Vec<String> {
    let mut words = Vec::new();
    for flag in flags {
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

fn quoted(word: &OsStr) -> String {
    Shell::of_user().quote(word)
}
