//! `jugs-check stress`: find the smallest input that breaks a program.

use crate::{FAIL, reproduce};
use anyhow::Result;
use clap::ArgMatches;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use jugs::check::Code;
use jugs::text::input_text;
use jugs::toolkit::cli::{self, DescribesProblem, PageFlags, ProgramFlags, RunningFlags};
use jugs::toolkit::files::{self, shown};
use jugs::toolkit::problem::Problem;
use jugs::toolkit::stress::{Plan, Progress, Shard, Stress, Stressed};
use jugs::toolkit::{interrupt, report};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

pub const ABOUT: &str = "Find the smallest input that breaks a program";

const EXAMPLES: &str = "\
Examples:
  jugs-check stress sol.cpp                       search for about 10 seconds, then shrink
  jugs-check stress sol.py --save bug.in          keep the input as a test
  jugs-check stress sol.cpp --goal b --shortest   test under stricter rules
  jugs-check stress sol.cpp --all --max 100       every case with B up to 100
  jugs-check stress sol.cpp --all --shard 3/16    a sixteenth of all cases

Exit status: 0 if nothing is wrong, 1 if the program is rejected, 3 for FAIL.";

const BAR_STEPS: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct StressCommand {
    /// A source file or an executable
    #[arg(required_unless_present_any = ["cmd", "project"], conflicts_with_all = ["cmd", "project"])]
    program: Option<PathBuf>,

    /// Picks the random cases [default: the problem file's, or a new one that is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Stop searching after this many cases
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(hide_short_help = true)]
    cases: Option<u64>,

    /// Stop searching after this time, such as 30, 90s or 5m [default: 10s, or as long as the
    /// tests of `judge` take]
    #[arg(long, value_name = "TIME", value_parser = cli::parse_time)]
    budget: Option<Duration>,

    /// Run every valid case up to --max, however long it takes
    #[arg(long, conflicts_with_all = ["cases", "budget"])]
    all: bool,

    /// Do part I of N equal parts of the search, such as 2/8
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    shard: Option<Shard>,

    /// Write the failing input as a test file
    #[arg(long, value_name = "FILE", value_parser = cli::file_to_write(), help_heading = "Results")]
    save: Option<PathBuf>,

    /// If the program passes, write its slowest input as a test file
    #[arg(long, value_name = "FILE", value_parser = cli::file_to_write(), help_heading = "Results")]
    #[arg(hide_short_help = true)]
    slowest: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long, help_heading = "Results", hide_short_help = true)]
    json: bool,

    #[command(flatten)]
    page: PageFlags,

    #[command(flatten)]
    other_program: ProgramFlags,

    #[command(flatten)]
    running: RunningFlags,
}

impl StressCommand {
    /// `given` has the arguments as the user gave them.
    pub fn run(self, given: &ArgMatches) -> Result<ExitCode> {
        let [submission] = &self.other_program.submissions(self.program.clone())?[..] else {
            anyhow::bail!("stress takes one program; `jugs-check judge` takes many");
        };
        anyhow::ensure!(
            !self.program.as_ref().is_some_and(|path| path.is_dir()),
            "stress takes one program, not a folder; `jugs-check judge` takes a folder, and --project one that is a single program"
        );
        self.check_files()?;
        let problem = self.running.problem()?;
        let plan = self.plan(&problem)?;
        let builder = self.running.builder_for_own_code(&problem)?;
        let (setup, bar) = (self.running.setup(&builder, &problem), progress_bar());
        let stressed =
            Stress { setup, plan: &plan, progress: &|step| show(step, &bar) }.run(submission)?;
        drop(bar);
        let interrupted = interrupt::acknowledge();
        if stressed.insights.lacked_sanitizers {
            cli::note(report::NO_SANITIZERS);
        }
        let variables = builder.variables_in_effect(stressed.choice.language());
        // `judge` refuses --tests for a problem with groups, so for such a problem the printed
        // command repeats the search.
        let reproduce = |input: &str, file: Option<&Path>| match problem.groups.is_empty() {
            true => reproduce::on_input(input, file, given, &variables),
            false => reproduce::by_search(plan.seed, given, &variables),
        };
        self.deliver(&stressed, &plan, &submission.to_string(), reproduce)?;
        if !self.json && !interrupted && stressed.insights.written_for().is_none() {
            reproduce::suggest_fix(submission, stressed.code(), &stressed.choice, given, &builder);
        }
        Ok(ExitCode::from(match stressed.code() {
            _ if interrupted => interrupt::EXIT_STATUS,
            Code::Accepted => 0,
            Code::Fail => FAIL,
            _ => 1,
        }))
    }

    /// Fails if a file for the results cannot be written, so that no search is wasted.
    fn check_files(&self) -> Result<()> {
        for path in self.save.iter().chain(&self.slowest) {
            files::check_writable(path, self.page.force)?;
        }
        self.page.check_writable()?;
        let flags = [
            ("--save", self.save.as_ref()),
            ("--slowest", self.slowest.as_ref()),
            ("--html", self.page.path()),
        ];
        let paths = flags.map(|(flag, path)| Some((flag, std::path::absolute(path?).ok()?)));
        for [(flag, path), (other, other_path)] in paths.iter().flatten().array_combinations() {
            anyhow::ensure!(path != other_path, "{flag} and {other} name the same file");
        }
        Ok(())
    }

    fn plan(&self, problem: &Problem) -> Result<Plan> {
        let (shard, seed) =
            (self.shard.unwrap_or(Shard::WHOLE), self.seed.or(problem.choices.seed));
        problem.domain.check()?;
        if self.all {
            return Plan::all(problem, seed.unwrap_or(problem.seed()), shard);
        }
        Plan::within(self.budget, self.cases, problem, cli::seed_or_fresh(seed), shard)
    }

    /// Saves and prints the result. It is printed even if a file cannot be written.
    fn deliver(
        &self,
        stressed: &Stressed,
        plan: &Plan,
        program: &str,
        reproduce: impl Fn(&str, Option<&Path>) -> String,
    ) -> Result<()> {
        let text = |cases| input_text(plan.problem.edition(), cases);
        let input = stressed.finding().map(|finding| text(&finding.failing.cases));
        let (what, to_save) = match stressed.code() {
            Code::Accepted => (
                "slowest input",
                self.slowest.as_deref().zip(Some(text(&stressed.tally.slowest_input))),
            ),
            _ => ("input", self.save.as_deref().zip(input.clone())),
        };
        let saved = to_save.map(|(path, text)| {
            files::write_file(path, text.as_bytes(), self.page.force).map(|()| path)
        });
        let is_shown = !self.json || self.page.path().is_some();
        let file = saved.as_ref().and_then(|saved| saved.as_deref().ok());
        let command = input.filter(|_| is_shown).map(|input| reproduce(&input, file));
        let command = command.unwrap_or_default();
        let drawn = self.page.write(|| report::stress::page(stressed, plan, program, &command));
        cli::print_result(match self.json {
            true => report::stress::json(stressed, plan),
            false => report::stress::terminal(stressed, plan, &command),
        })?;
        if let Some(path) = saved.transpose()? {
            cli::note(format_args!("saved the {what} as {}", shown(path)));
        }
        Ok(drawn?)
    }
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template(
        "searching [{bar:24}] {percent}%, about {eta} left, {wide_msg}",
    );
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}

fn show(step: Progress, bar: &ProgressBar) {
    match step {
        Progress::Searching(cases, share) => {
            bar.set_message(format!("{} cases", HumanCount(cases)));
            bar.set_position((share * BAR_STEPS as f64) as u64);
        }
        Progress::Shrinking(failing) => {
            bar.set_style(
                ProgressStyle::with_template("shrinking: {wide_msg}")
                    .expect("the template is valid"),
            );
            bar.set_message(format!(
                "{} on {}",
                failing.attempt.code().name(),
                report::stress::input(&failing.cases)
            ));
        }
    }
}
