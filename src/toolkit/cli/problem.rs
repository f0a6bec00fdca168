//! The flags that describe the problem, and the seed. A flag means the same on every command.
//!
//! [`Choices`] declares the flags, and a command takes only those that affect it.

use super::note;
use crate::generate::fresh_seed;
use crate::toolkit::problem::{ChoiceError, Choices, Problem, TestSource, flags_of, set};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use std::any::TypeId;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

// The sets of flags that a command may take, besides `--problem`, `--edition` and `--goal`.
const LENGTH: u8 = 1;
const LAYOUT: u8 = 2;
const CASES: u8 = 4;
const TEST_SIZE: u8 = 8;
const LIMITS: u8 = 16;
const CHECKING: u8 = LENGTH | LAYOUT;

pub type SolverFlags = Flags<0>;
/// The flags of a command that checks an output.
pub type CheckerFlags = Flags<CHECKING>;
/// The flags of a command that prints cases.
pub type CaseFlags = Flags<CASES>;
/// The flags of a command that writes or examines test files.
pub type TestFlags = Flags<{ CASES | TEST_SIZE }>;
/// The flags of `audit`, which must know whether an answer that is too long is wrong.
pub type AuditFlags = Flags<{ LENGTH | CASES | TEST_SIZE }>;
/// The flags of a command that both makes tests and checks outputs.
pub type ProblemFlags = Flags<{ CHECKING | CASES | TEST_SIZE }>;
/// The flags of a command that also runs programs.
pub type ProblemAndLimitFlags = Flags<{ CHECKING | CASES | TEST_SIZE | LIMITS }>;

/// `--problem`, and the flags that are in one of the `SETS`.
#[derive(Clone, Debug, Default)]
pub struct Flags<const SETS: u8> {
    file: Option<PathBuf>,
    choices: Choices,
}

impl<const SETS: u8> Flags<SETS> {
    fn settings() -> Vec<Arg> {
        let is_taken = |flag: &&Arg| match flag.get_long().unwrap_or_default() {
            "edition" | "goal" => true,
            "shortest" | "exact" => SETS & LENGTH != 0,
            "lenient" => SETS & LAYOUT != 0,
            "max" | "allow-zero" | "tie-free" => SETS & CASES != 0,
            "max-cases" | "max-total" => SETS & TEST_SIZE != 0,
            "time-limit" | "memory-limit" | "output-limit" => SETS & LIMITS != 0,
            _ => false,
        };
        flags_of::<Choices>().get_arguments().filter(is_taken).cloned().collect()
    }
}

impl<const SETS: u8> Args for Flags<SETS> {
    fn augment_args(command: Command) -> Command {
        let file = Arg::new("problem").long("problem").value_name("PATH").help_heading("Rules");
        let mut command = command.arg(file.value_parser(value_parser!(PathBuf)).help(
            "A problem file, or a package of ours as a folder or zip; a flag overrides the key of the same name",
        ));
        for mut flag in Self::settings() {
            // In a problem file such a key takes true or false, but as a flag it is a plain switch.
            if flag.get_value_parser().type_id() == TypeId::of::<bool>() {
                flag = flag.action(ArgAction::SetTrue).value_name(None);
            }
            command = command.arg(flag.display_order(None));
        }
        if SETS & LAYOUT != 0 {
            let strict = Arg::new("strict").long("strict").action(ArgAction::SetTrue);
            let strict =
                strict.conflicts_with("lenient").help_heading("Rules").hide_short_help(true);
            command = command.arg(strict.help("Require the exact layout and letter case"));
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const SETS: u8> FromArgMatches for Flags<SETS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.file = matches.get_one("problem").cloned();
        for flag in Self::settings() {
            let (id, key) = (flag.get_id().as_str(), flag.get_long().unwrap_or_default());
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                for text in matches.get_raw(id).into_iter().flatten() {
                    set(&mut self.choices, key, &text.to_string_lossy()).expect("clap took it");
                }
            }
        }
        if SETS & LAYOUT != 0 && matches.get_flag("strict") {
            self.choices.lenient = Some(false);
        }
        Ok(())
    }
}

/// A set of flags that says something about the problem.
pub trait DescribesProblem {
    /// The argument of `--problem`.
    fn file(&self) -> Option<&Path>;

    /// The problem of `--problem`, or else the default, with these flags overriding its keys.
    fn problem(&self) -> anyhow::Result<Problem>;
}

impl<const SETS: u8> DescribesProblem for Flags<SETS> {
    fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    fn problem(&self) -> anyhow::Result<Problem> {
        let problem = self.file().map(Problem::read).transpose()?.unwrap_or_default();
        // The warnings are about tests, so only a command that works with tests shows them.
        if SETS & TEST_SIZE != 0 {
            warn(&problem.warnings);
        }
        Ok(problem.overridden_by(self.choices)?)
    }
}

/// Writes each of the `warnings` to standard error.
pub fn warn(warnings: impl IntoIterator<Item: std::fmt::Display>) {
    warnings.into_iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// The given seed, or else a new one. A new seed is printed to standard error, so that the user can
/// repeat the command.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        note(format_args!("seed: {seed}"));
        seed
    })
}

/// `problem` with a seed for its secret tests, if it generates any. The seed comes from `--seed` or
/// the problem file, or else is `earlier` (saved by a previous run), or else is new.
///
/// `problem` must have `--seed` applied already, and all its groups.
pub fn with_secret_seed(problem: Problem, earlier: Option<u64>) -> anyhow::Result<Problem> {
    // A package's problem file has no seed, so this seed must come from `--seed`.
    if problem.test_source == TestSource::Package && problem.choices.seed.is_some() {
        let reason = "cannot apply to a package, which has its own tests; give --problem the \
                      setter's problem file to get new ones";
        return Err(ChoiceError { flag: "seed", reason: reason.into() }.into());
    }
    if problem.with_groups().all(|problem| problem.test_source != TestSource::Generated) {
        return Ok(problem);
    }
    problem.domain.check()?;
    let seed = seed_or_fresh(problem.choices.seed.or(earlier));
    Ok(problem.overridden_by(Choices { seed: Some(seed), ..Choices::default() })?)
}

/// Prints any error, and returns the exit status of `jugs-gen` or `jugs-solve`. That is 2 if the
/// flags contradict each other, as for any other bad command line, and 1 for other errors.
pub fn exit_status_of_tool(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    let is_bad_command_line = outcome.as_ref().is_err_and(|error| error.is::<ChoiceError>());
    super::exit_status(outcome, if is_bad_command_line { 2 } else { 1 })
}
