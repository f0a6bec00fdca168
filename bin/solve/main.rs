//! `jugs-solve`: the reference solver.

use anyhow::{Context, Result};
use clap::Parser;
use jugs::check::Rules;
use jugs::solve::{Batches, Method, Solver};
use jugs::text::{AnswerWriter, CaseReader};
use jugs::toolkit::cli::{self, DescribesProblem, ManualFlags, PageFlags, SolverFlags};
use jugs::toolkit::files::{self, FileError, shown};
use jugs::toolkit::problem::ChoiceError;
use jugs::toolkit::report::html::AnswersPage;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-solve t.in > t.out                  answer every case of a file
  jugs-solve --goal b t.in                 leave C in jug B
  jugs-solve --edition poj3414 t.in        answer in the format of POJ 3414
  echo 3 5 4 | jugs-solve --explain        show the jugs after each move
  echo 3 5 4 | jugs-solve --html a.html    write a page that replays the answer";

/// Print the moves that measure C with jugs of A and B units, for each line `A B C`
#[derive(Parser)]
#[command(name = "jugs-solve", version, after_help = EXAMPLES)]
struct Cli {
    /// The cases; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// How to find each answer
    #[arg(long, value_enum, default_value_t)]
    method: Method,

    /// Print each move with both jugs' levels, for people to read
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    page: PageFlags,

    #[command(flatten)]
    flags: SolverFlags,

    #[command(flatten)]
    manual: ManualFlags,
}

fn main() -> ExitCode {
    cli::exit_status_of_tool(run(&Cli::parse()).map(|()| ExitCode::SUCCESS))
}

fn run(args: &Cli) -> Result<()> {
    if let Some(printed) = args.manual.print::<Cli>() {
        return Ok(printed?);
    }
    let rules = args.flags.problem()?.rules;
    let Rules { edition, goal, .. } = rules;
    let Rules { shortest, exact, .. } = Rules::for_edition(edition);
    if args.method == Method::Cycle && (shortest || exact) {
        let reason = "it needs shortest answers, which the cycle often misses";
        return Err(ChoiceError::not_for_edition("method cycle", edition, reason).into());
    }
    args.page.check_writable()?;
    let path = &args.file;
    if files::is_standard_stream(path) && io::stdin().is_terminal() {
        let count =
            if edition.definition().input.counted { "the number of cases, then " } else { "" };
        cli::note(format_args!(
            "Type {count}a case A B C on each line, such as 3 5 4. Ctrl-D ends."
        ));
    }
    let source = files::open(path).map_err(FileError::at(path))?;
    let mut cases = CaseReader::for_edition(source, edition, goal);
    let mut batches = Batches::new(Solver::new(goal, args.method));
    let mut writer = AnswerWriter::for_edition(io::stdout().lock(), edition);
    let mut page = args.page.path().map(|_| AnswersPage::default());
    let mut deliver = |batches: &mut Batches, all: bool| {
        let written = batches.deliver(all, |case, outcome| {
            if let Some(page) = &mut page {
                page.add_solved(case, outcome.ok(), rules);
            }
            if args.explain {
                writer.explanation(case, goal, outcome)
            } else {
                writer.outcome(outcome)
            }
        });
        written.and_then(|()| if all { writer.flush() } else { Ok(()) }).context("standard output")
    };

    let mut read = Ok(());
    while read.is_ok()
        && let Some(case) = cases.next()
    {
        read = case.map_err(anyhow::Error::from).and_then(|case| {
            let line = cases.line();
            batches
                .push(case)
                .with_context(|| format!("line {line}: the cycle cannot answer `{case}`"))
        });
        // If the next case has not arrived, someone may be typing and waiting for this answer.
        deliver(&mut batches, !cases.is_ready())?;
    }
    // Print the answers to the cases before a bad line, and only then report the error.
    deliver(&mut batches, true)?;
    read.with_context(|| shown(path))?;
    Ok(page.map_or(Ok(()), |page| args.page.write(|| page.of_solver()))?)
}
