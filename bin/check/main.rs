//! `jugs-check`: the special judge.

mod fix;
mod grade;
mod hints;
mod judge;
mod judging;
mod output;
mod reproduce;
mod stress;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use jugs::check::Failure;
use jugs::toolkit::cli::{self, ManualFlags};
use jugs::toolkit::protocol::Protocol;
use std::ffi::OsString;
use std::process::ExitCode;

/// The exit status of FAIL, where no judge's protocol says otherwise.
const FAIL: u8 = 3;

const EXAMPLES: &str = "\
Examples:
  jugs-check t.in t.out                      check an output; no jury answer is needed
  ./sol < t.in | jugs-check t.in -           check an output from a pipe
  jugs-check --goal b --lenient t.in t.out   C must end in jug B; layout is free
  jugs-check judge sol.cpp                   judge a program on the built-in suite
  jugs-check stress sol.cpp                  find the smallest input that breaks a program
  jugs-check fix sol.cpp                     find a small edit that makes a program right
  jugs-check grade hw3.zip --out graded      grade a download from Moodle or Canvas

Exit status of a plain check: 0 for AC, 1 for WA, 2 for PE and 3 for FAIL. See --protocol.";

/// Check an output, judge, stress-test or fix a program, or grade a course
#[derive(Parser)]
#[command(name = "jugs-check", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(
    override_usage = "jugs-check [OPTIONS] INPUT OUTPUT [ANSWER]\n       jugs-check <COMMAND>"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    output: output::Output,

    #[command(flatten)]
    manual: ManualFlags,
}

// A judge starts the plain checker for every test, so `defer` sets up a subcommand's many flags
// only when that subcommand is used.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = judge::ABOUT)]
    Judge(judge::JudgeCommand),
    #[command(about = stress::ABOUT)]
    Stress(stress::StressCommand),
    #[command(about = fix::ABOUT)]
    Fix(fix::FixCommand),
    #[command(about = grade::ABOUT)]
    Grade(grade::GradeCommand),
}

fn main() -> ExitCode {
    jugs::toolkit::process::supervise_if_asked();
    // testlib spells this flag with one dash.
    let arguments = std::env::args_os()
        .map(|word| if word.eq_ignore_ascii_case("-appes") { "--appes".into() } else { word });
    let arguments: Vec<OsString> = arguments.collect();
    let matches = Cli::command().try_get_matches_from(&arguments);
    match matches.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches))) {
        Ok((args, matches)) => cli::exit_status(run(args, &matches), FAIL),
        Err(error) => refuse(&error, &arguments),
    }
}

fn run(args: Cli, matches: &ArgMatches) -> anyhow::Result<ExitCode> {
    if let Some(printed) = args.manual.print::<Cli>() {
        printed?;
        return Ok(ExitCode::SUCCESS);
    }
    let given = matches.subcommand().map_or(matches, |(_, given)| given);
    match args.command {
        Some(Command::Judge(command)) => command.run(given),
        Some(Command::Stress(command)) => command.run(given),
        Some(Command::Fix(command)) => command.run(),
        Some(Command::Grade(command)) => command.run(),
        None => Ok(args.output.run()),
    }
}

/// Reports a bad command line as FAIL. clap's own exit status, 2, would mean PE to a judge.
fn refuse(error: &clap::Error, arguments: &[OsString]) -> ExitCode {
    if !error.use_stderr() {
        drop(error.print());
        return ExitCode::SUCCESS;
    }
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    let words: Vec<_> = words.iter().skip(1).flat_map(|word| word.split('=')).collect();
    let protocol = words.windows(2).find(|pair| pair[0] == "--protocol");
    let protocol =
        protocol.and_then(|pair| Protocol::from_str(pair[1], true).ok()).unwrap_or_default();

    let text = error.render().to_string();
    let (problem, advice) = text.split_once("\n\n").unwrap_or((&text, ""));
    let problem =
        problem.trim_start_matches("error: ").split_whitespace().collect::<Vec<_>>().join(" ");
    let status =
        output::announce(&Failure::new(problem).into(), protocol, words.contains(&"--json"));
    let advice = words
        .first()
        .and_then(|word| hints::for_subcommand(word))
        .unwrap_or_else(|| advice.to_owned());
    advice.lines().for_each(|line| cli::note(jugs::text::printable(line)));
    status
}
