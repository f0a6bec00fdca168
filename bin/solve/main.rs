//! `jugs-solve`: the reference solver.

use anyhow::{Context, Result};
use clap::Parser;
use jugs::cli::{self, GoalFlag, ManualFlags, PageFlags};
use jugs::files::{self, FileError, shown};
use jugs::report::html::Solutions;
use jugs::solve::{Method, Solver};
use jugs::text::{AnswerWriter, CaseReader};
use std::io::{self, IsTerminal, Write};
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
    goal: GoalFlag,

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
    let mut writer = AnswerWriter::new(io::stdout().lock());
    let mut page = args.page.path().map(|_| Solutions::new(args.goal.goal));
    let answered = answer_each_case(args, &mut writer, page.as_mut());
    // The answers before a bad line are still wanted.
    answered.and(writer.flush().context("standard output"))?;
    Ok(page.map_or(Ok(()), |page| args.page.write(|| page.page()))?)
}

fn answer_each_case(
    args: &Cli,
    writer: &mut AnswerWriter<impl Write>,
    mut page: Option<&mut Solutions>,
) -> Result<()> {
    let (path, goal) = (&args.file, args.goal.goal);
    let mut cases = CaseReader::new(files::open(path).map_err(FileError::at(path))?, goal);
    let mut solver = Solver::new(goal, args.method);
    while let Some(case) = cases.next() {
        let case = case.with_context(|| shown(path))?;
        let moves = solver.solve(case).with_context(|| {
            format!("{}: line {}: the cycle cannot answer `{case}`", shown(path), cases.line())
        })?;
        page.iter_mut().for_each(|page| page.add(case, moves));
        let written =
            if args.explain { writer.explanation(case, goal, moves) } else { writer.answer(moves) };
        written
            .and_then(|()| if cases.is_ready() { Ok(()) } else { writer.flush() })
            .context("standard output")?;
    }
    Ok(())
}
