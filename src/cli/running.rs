//! The flags of the commands that run programs.

use crate::run::{Limits, MIB, Settings, Submission};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread::available_parallelism;
use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const LARGEST_SIZE: u64 = 1 << 40;
/// Each job holds some open files, of which a process often gets only 1,024.
const MOST_JOBS: usize = 128;

/// How programs are built, limited and confined.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct RunningFlags {
    /// Run this command line as a program: split into words without a shell, and with the files
    /// that it names made readable
    #[arg(long, value_name = "COMMAND", help_heading = "Running")]
    cmd: Vec<String>,

    /// CPU time for one run, such as 2, 1.5s or 500ms
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = parse_time)]
    #[arg(help_heading = "Running")]
    time_limit: Duration,

    /// Resident memory, and the size of the stack, such as 256 (MiB), 65536K or 1G
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = parse_size)]
    #[arg(help_heading = "Running")]
    memory_limit: u64,

    /// Standard output of one run
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = parse_size)]
    #[arg(help_heading = "Running")]
    output_limit: u64,

    /// How many programs run at one time [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = parse_jobs, help_heading = "Running")]
    jobs: Option<NonZero<usize>>,

    /// Build C and C++ with sanitizers, so that a silent overflow becomes RE
    #[arg(long, help_heading = "Running")]
    sanitize: bool,

    /// Let compilers and programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Running")]
    allow_read: Vec<PathBuf>,

    /// Run programs with all your rights; only for programs that you trust
    #[arg(long, help_heading = "Running")]
    no_sandbox: bool,
}

impl RunningFlags {
    /// The PROGRAM arguments, then each `--cmd`.
    pub fn submissions(&self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<Submission> {
        let commands = self.cmd.iter().cloned().map(Submission::Command);
        paths.into_iter().map(Submission::File).chain(commands).collect()
    }

    /// The limits of one run.
    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: self.memory_limit, output: self.output_limit }
    }

    /// For [`Builder::new`](crate::run::Builder::new).
    pub fn settings(&self) -> Settings {
        Settings {
            sandbox: !self.no_sandbox,
            sanitize: self.sanitize,
            allow_read: self.allow_read.clone(),
            ..Settings::default()
        }
    }

    /// How many programs run at one time.
    pub fn jobs(&self) -> NonZero<usize> {
        let cores = || NonZero::new(available_parallelism().ok()?.get().min(MOST_JOBS));
        self.jobs.or_else(cores).unwrap_or(NonZero::<usize>::MIN)
    }
}

/// Reads a time from 1 ms to a day. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| (Duration::from_millis(1)..=LONGEST_TIME).contains(time))
        .ok_or_else(|| "expected a time from 1ms to 24h, such as 2, 1.5s or 500ms".to_owned())
}

/// Reads a size up to 1 TiB. K, M and G are binary, and a bare number is MiB.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let size = parse_size::Config::new().with_binary().with_default_factor(MIB).parse_size(text);
    size.ok().filter(|size| (1..=LARGEST_SIZE).contains(size)).ok_or_else(|| {
        "expected a size from 1B to 1024G, such as 256M or 65536K; a bare number is MiB".to_owned()
    })
}

fn parse_jobs(text: &str) -> Result<NonZero<usize>, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZero<usize>| jobs.get() <= MOST_JOBS);
    jobs.ok_or_else(|| format!("expected a number from 1 to {MOST_JOBS}"))
}

#[cfg(test)]
mod tests {
    use super::{Duration, Limits, MIB, RunningFlags, parse_size, parse_time};
    use clap::Parser;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        running: RunningFlags,
    }

    #[test]
    fn the_flags_default_to_the_default_limits() {
        assert_eq!(Line::parse_from(["jugs"]).running.limits(), Limits::default());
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
