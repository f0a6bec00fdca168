//! What `judge` and `grade` have in common: the flags that choose the tests, and running the judge
//! with a progress bar and warnings.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use jugs::text::printable;
use jugs::toolkit::build::{Builder, Program};
use jugs::toolkit::cli::{self, DescribesProblem, RunningFlags};
use jugs::toolkit::files::shown;
use jugs::toolkit::judge::{Entry, Judge, Progress, Results, TestSet};
use jugs::toolkit::problem::{Choices, Problem};
use jugs::toolkit::report;
use std::path::{Path, PathBuf};

/// The most failing tests of a program that a class report replays. It is enough for the whole
/// built-in suite.
pub const MOST_REPLAYS: usize = 50;

#[derive(clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Data")]
pub struct JudgingFlags {
    /// Use the *.in files below this folder, or this one file, instead of the built-in suite; - is
    /// standard input
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,

    /// Picks the random cases of the built-in suite [default: a fixed one]
    #[arg(long, value_name = "S", conflicts_with = "tests")]
    seed: Option<u64>,

    /// Stop judging a program once its verdict is settled, in each group
    #[arg(long, help_heading = "Running", hide_short_help = true)]
    fail_fast: bool,

    #[command(flatten)]
    pub running: RunningFlags,
}

impl JudgingFlags {
    pub fn problem(&self) -> anyhow::Result<Problem> {
        let seed = Choices { seed: self.seed, ..Choices::default() };
        Ok(self.running.problem()?.overridden_by(seed)?)
    }

    /// The tests of `--tests`, if it was given.
    pub fn own_tests(&self, problem: &Problem) -> anyhow::Result<Option<TestSet>> {
        let Some(path) = &self.tests else { return Ok(None) };
        problem.refuse_groups_beside_tests_flag()?;
        let (tests, warnings) = TestSet::read(path, problem)?;
        cli::warn(warnings);
        Ok(Some(tests))
    }

    /// Calls `work` with a judge that shows its progress. The judge warns if a program can read the
    /// tests, or one of the folders in `classes`, which hold the other submissions.
    pub fn with_judge<R>(
        &self,
        builder: &Builder,
        problem: &Problem,
        tests: &TestSet,
        classes: &[PathBuf],
        work: impl FnOnce(Judge) -> R,
    ) -> R {
        let secrets = self.tests.iter().chain(classes.iter().filter(|path| path.is_dir()));
        let (secrets, bar) = (Vec::from_iter(secrets.map(PathBuf::as_path)), progress_bar());
        work(Judge {
            setup: self.running.setup(builder, problem),
            tests,
            fail_fast: self.fail_fast,
            timing: false,
            evidence: 0,
            progress: &|step| show(step, &secrets, &bar),
        })
    }
}

pub fn tell_of_missing_sanitizers(class: &Results) {
    if class.submissions.iter().any(|judged| judged.insights.lacked_sanitizers) {
        cli::note(report::NO_SANITIZERS);
    }
}

fn show(step: Progress, secrets: &[&Path], bar: &ProgressBar) {
    match step {
        Progress::Begins(stage, steps) => {
            bar.set_prefix(stage);
            bar.set_length(steps as u64);
            bar.reset();
        }
        Progress::Built(entry, program) => {
            if let Some(warning) =
                secrets.iter().find_map(|secret| exposure(entry, program, secret))
            {
                bar.suspend(|| cli::note(warning));
            }
        }
        Progress::Done(entry) => {
            bar.set_message(printable(&entry.submission.to_string()));
            bar.inc(1);
        }
    }
}

/// A warning if the sandbox, though on, lets `program` read `secret`.
fn exposure(entry: &Entry, program: &Program, secret: &Path) -> Option<String> {
    let folder = shown(&program.reaches(secret).filter(|grant| grant.is_dir())?);
    let (name, secret) = (printable(&entry.submission.to_string()), shown(secret));
    Some(format!("warning: {name} can read {secret}, as the sandbox lets it read {folder}"))
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:10} [{bar:24}] {pos}/{len} {wide_msg}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
