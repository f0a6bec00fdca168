//! `jugs-gen`: test data.

mod audit;
mod cases;
mod init;
mod package;
mod suite;
mod validate;

use anyhow::Result;
use clap::{Parser, Subcommand};
use jugs::toolkit::cli::{self, ManualFlags};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-gen --count 100 --seed 1 > t.in      100 random cases
  jugs-gen suite tests                      samples and secret tests, with answers
  jugs-gen suite tests --edition pour1      the same for SPOJ POUR1
  jugs-gen audit my-tests                   what existing tests miss
  jugs-gen init                             a file that describes your own problem
  jugs-gen package kattis --out jugs.zip    a problem ready to import";

/// Make and examine test data; without a command, print random cases
#[derive(Parser)]
#[command(name = "jugs-gen", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    random: cases::Random,

    #[command(flatten)]
    manual: ManualFlags,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    All(cases::All),
    Suite(suite::Suite),
    Validate(validate::Validate),
    Audit(audit::Audit),
    Package(package::Package),
}

fn main() -> ExitCode {
    cli::exit_status_of_tool(run(Cli::parse()))
}

fn run(args: Cli) -> Result<ExitCode> {
    if let Some(printed) = args.manual.print::<Cli>() {
        printed?;
        return Ok(ExitCode::SUCCESS);
    }
    match args.command {
        None => args.random.run(),
        Some(Command::Init(command)) => command.run(),
        Some(Command::All(command)) => command.run(),
        Some(Command::Suite(command)) => command.run(),
        Some(Command::Validate(command)) => command.run(),
        Some(Command::Audit(command)) => command.run(),
        Some(Command::Package(command)) => command.run(),
    }
}
