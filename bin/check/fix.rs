//! `jugs-check fix`: find a small edit that makes a rejected program right.

use crate::FAIL;
use anyhow::{Context, Result, bail, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressFinish};
use jugs::check::Code;
use jugs::generate::fresh_seed;
use jugs::text::printable;
use jugs::toolkit::cli::{self, DescribesProblem, ProgramFlags, RunningFlags};
use jugs::toolkit::fix::Fixer;
use jugs::toolkit::report;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

pub const ABOUT: &str = "Find a small edit that makes a rejected program right";

const EXAMPLES: &str = "\
Examples:
  jugs-check fix sol.cpp                       print a patch; your files are not changed
  jugs-check fix sol.cpp | patch -p1           apply the patch
  jugs-check fix --project hw3 --budget 2m     several files, and a longer search

Exit status: 0 if the program is right or a fix was found, 1 if none was found, 3 for FAIL.";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
#[command(mut_arg("cmd", |flag| flag.hide(true)))]
pub struct FixCommand {
    /// A source file
    #[arg(required_unless_present_any = ["cmd", "project"], conflicts_with_all = ["cmd", "project"])]
    program: Option<PathBuf>,

    /// End after this time, such as 90s or 5m
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = cli::parse_time)]
    budget: Duration,

    /// Picks the random cases [default: the problem file's, or a new one]
    #[arg(long, value_name = "S", hide_short_help = true)]
    seed: Option<u64>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    other_program: ProgramFlags,

    #[command(flatten)]
    running: RunningFlags,
}

impl FixCommand {
    pub fn run(self) -> Result<ExitCode> {
        let [submission] = &self.other_program.submissions(self.program.clone())?[..] else {
            bail!("fix takes one program; `jugs-check grade --fix` takes a class");
        };
        ensure!(
            !self.program.as_ref().is_some_and(|path| path.is_dir()),
            "fix takes one source, not a folder; --project takes a folder that is a single program"
        );
        ensure!(
            !matches!(submission.project(), Ok(None)),
            "fix needs a program's source, and `{}` is not a source in a known language",
            printable(&submission.to_string())
        );
        let problem = self.running.problem()?;
        let seed = self.seed.or(problem.choices.seed).unwrap_or_else(fresh_seed);
        let builder = self.running.builder_for_own_code(&problem)?;
        let fixer = Fixer::new(self.running.setup(&builder, &problem), self.budget, seed)?;

        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        spinner.set_message("testing the program");
        spinner.enable_steady_tick(Duration::from_millis(100));
        let progress =
            |count| spinner.set_message(format!("{} edits tried", HumanCount(count as u64)));
        let searched = fixer.run(submission, &progress)?;
        drop(spinner);

        let folder = self.folder_in_patch();
        if searched.stressed.insights.lacked_sanitizers {
            cli::note(report::NO_SANITIZERS);
        }
        if self.json {
            cli::print_result(report::fix::json(&searched, &fixer, &folder))?;
        } else {
            cli::note(report::fix::terminal(&searched, &fixer).trim_end());
            searched.fix().iter().try_for_each(|fix| print_patch(&fix.patch.unified(&folder)))?;
        }
        let is_right = searched.stressed.code() == Code::Accepted || searched.fix().is_some();
        Ok(ExitCode::from(if searched.is_fail() { FAIL } else { u8::from(!is_right) }))
    }

    /// The program's folder with a final `/`, if it lies below the working folder. Otherwise the
    /// result is empty, because `patch` and `git apply` refuse a path that leads outside.
    fn folder_in_patch(&self) -> String {
        let project = self.other_program.project.first().filter(|path| path.is_dir());
        let folder =
            self.program.as_deref().and_then(Path::parent).or(project.map(PathBuf::as_path));
        let below = || {
            let folder = Path::new(".").join(folder?).canonicalize().ok()?;
            let below = folder.strip_prefix(Path::new(".").canonicalize().ok()?).ok()?;
            let with_slash = |part: Component| Some(format!("{}/", part.as_os_str().to_str()?));
            below.components().map(with_slash).collect::<Option<String>>()
        };
        below().unwrap_or_default()
    }
}

/// Prints the patch: byte for byte to a file or a pipe, but escaped to a terminal.
fn print_patch(diff: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = if stdout.is_terminal() {
        let safe = |line: &str| printable(&line.replace('\t', "    "));
        String::from_utf8_lossy(diff)
            .lines()
            .try_for_each(|line| writeln!(stdout, "{}", safe(line)))
    } else {
        stdout.write_all(diff)
    };
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("standard output"),
    }
}
