//! The flags of the commands that run programs.

use super::problem::{DescribesProblem, ProblemAndLimitFlags};
use crate::toolkit::attempt::Setup;
use crate::toolkit::build::Builder;
use crate::toolkit::interrupt;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::{Settings, SetupError};
use encoding_rs::Encoding;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;

/// The cap on `--jobs`. Each job holds several files open, and a process often may open only 1,024.
const MOST_JOBS: usize = 128;

/// The problem, and how programs are built, limited and confined.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct RunningFlags {
    #[command(flatten)]
    problem: ProblemAndLimitFlags,

    /// How many programs run at one time [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = parse_jobs, help_heading = "Running")]
    #[arg(hide_short_help = true)]
    jobs: Option<NonZero<usize>>,

    /// Build C and C++ with sanitizers, so that a silent overflow becomes RE
    #[arg(long, help_heading = "Running", hide_short_help = true)]
    sanitize: bool,

    /// The encoding of the sources that are not Unicode, such as gbk, big5 or latin1
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, help_heading = "Running")]
    #[arg(hide_short_help = true)]
    source_encoding: Option<&'static Encoding>,

    /// Do not look for the cause of a rejection
    #[arg(long, help_heading = "Running", hide_short_help = true)]
    no_diagnose: bool,

    /// Let compilers and programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Running", hide_short_help = true)]
    pub allow_read: Vec<PathBuf>,

    /// Run programs with all your rights; only for programs that you trust. Windows and macOS have
    /// no sandbox, and need this
    #[arg(long, help_heading = "Running")]
    no_sandbox: bool,
}

impl DescribesProblem for RunningFlags {
    fn problem(&self) -> anyhow::Result<Problem> {
        self.problem.problem()
    }

    fn file(&self) -> Option<&Path> {
        self.problem.file()
    }
}

impl RunningFlags {
    /// What builds and confines the programs for `problem`.
    pub fn builder(&self, problem: &Problem) -> Result<Builder, SetupError> {
        self.builder_with(!self.no_sandbox, problem)
    }

    /// Like `builder`, for a command that people run on their own code. On a system without a
    /// sandbox, `JUGS_NO_SANDBOX=1` has the effect of `--no-sandbox`.
    pub fn builder_for_own_code(&self, problem: &Problem) -> anyhow::Result<Builder> {
        let is_waived = std::env::var_os("JUGS_NO_SANDBOX").is_some_and(|value| value == "1");
        match self.builder(problem) {
            Err(SetupError::Unconfined | SetupError::NoSandbox(_)) if is_waived => {
                Ok(self.builder_with(false, problem)?)
            }
            Err(error @ SetupError::Unconfined) => {
                anyhow::bail!("{error} or set JUGS_NO_SANDBOX=1")
            }
            other => Ok(other?),
        }
    }

    fn builder_with(&self, sandbox: bool, problem: &Problem) -> Result<Builder, SetupError> {
        Builder::new(Settings {
            sandbox,
            sanitize: self.sanitize,
            allow_read: self.allow_read.clone(),
            source_encoding: self.source_encoding,
            limits: problem.limits,
            ..Settings::default()
        })
    }

    /// What `judge` and `stress` work with.
    pub fn setup<'a>(&self, builder: &'a Builder, problem: &'a Problem) -> Setup<'a> {
        let cores = || NonZero::new(available_parallelism().ok()?.get().min(MOST_JOBS));
        let jobs = self.jobs.or_else(cores).unwrap_or(NonZero::<usize>::MIN);
        Setup { builder, problem, jobs, diagnose: !self.no_diagnose, cancel: &interrupt::requested }
    }
}

fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let encoding = Encoding::for_label_no_replacement(name.as_bytes());
    encoding
        .ok_or("expected the name of an encoding, such as gbk, big5, shift_jis, euc-kr or latin1")
}

fn parse_jobs(text: &str) -> Result<NonZero<usize>, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZero<usize>| jobs.get() <= MOST_JOBS);
    jobs.ok_or_else(|| format!("expected a number from 1 to {MOST_JOBS}"))
}

#[cfg(test)]
mod tests {
    use super::{DescribesProblem, RunningFlags};
    use crate::toolkit::problem::{parse_size, parse_time};
    use crate::toolkit::process::{Limits, MIB};
    use clap::Parser;
    use std::time::Duration;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        running: RunningFlags,
    }

    #[test]
    fn the_flags_default_to_the_default_limits() {
        assert_eq!(Line::parse_from(["jugs"]).running.problem().unwrap().limits, Limits::default());
    }

    #[test]
    fn reads_times_as_people_write_them() {
        for text in ["1.5", "1.5s", "1500ms", "1500 ms", " 1.5 ", "1s 500ms", "1.5 seconds"] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(1500)), "{text}");
        }
        for text in ["", "0", "-1", "nan", "inf", "1,5", "2 days", "fast"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn reads_sizes_as_people_write_them() {
        for text in ["64", "64M", "64m", "64MB", "64 MiB", "65536K", "65536 KB", "0.0625G"] {
            assert_eq!(parse_size(text), Ok(64 * MIB), "{text}");
        }
        assert_eq!(parse_size("100B"), Ok(100));
        for text in ["", "0", "-1", "268435456", "much"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
