//! `jugs-solve`: the reference solver.

use anyhow::{Context, Result};
use clap::Parser;
use jugs::cli::{self, DescribesProblem, ManualFlags, PageFlags, SolverFlags};
use jugs::files::{self, FileError, shown};
use jugs::report::html::Solutions;
use jugs::solve::{Batches, Method, Solver};
use jugs::text::{AnswerWriter, CaseReader};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-solve t.in > t.out                  answer every case of a file
  jugs-solve --goal b t.in                 leave C in jug B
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
    cli::exit_status(run(&Cli::parse()).map(|()| ExitCode::SUCCESS), 1)
}

fn run(args: &Cli) -> Result<()> {
    if let Some(printed) = args.manual.print::<Cli>() {
        return Ok(printed?);
    }
    args.page.check_writable()?;
    if files::is_standard_stream(&args.file) && io::stdin().is_terminal() {
        cli::note("Type a case A B C on each line, such as 3 5 4. Ctrl-D ends.");
    }
    let (path, goal) = (&args.file, args.flags.problem()?.rules.goal);
    let mut cases = CaseReader::new(files::open(path).map_err(FileError::at(path))?, goal);
    let mut batches = Batches::new(Solver::new(goal, args.method));
    let mut writer = AnswerWriter::new(io::stdout().lock());
    let mut page = args.page.path().map(|_| Solutions::new(goal));
    let mut deliver = |batches: &mut Batches, all: bool| {
        let written = batches.deliver(all, |case, moves| {
            page.iter_mut().for_each(|page| page.add(case, moves));
            if args.explain { writer.explanation(case, goal, moves) } else { writer.answer(moves) }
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
        // Whoever types a case wants its answer now.
        deliver(&mut batches, !cases.is_ready())?;
    }
    // The answers before a bad line are still wanted.
    deliver(&mut batches, true)?;
    read.with_context(|| shown(path))?;
    Ok(page.map_or(Ok(()), |page| args.page.write(|| page.page()))?)
}
