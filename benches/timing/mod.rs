//! Whole processes, timed side by side.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use tempfile::TempDir;

pub const GEN: &str = env!("CARGO_BIN_EXE_jugs-gen");
pub const SOLVE: &str = env!("CARGO_BIN_EXE_jugs-solve");
pub const CHECK: &str = env!("CARGO_BIN_EXE_jugs-check");
pub const ACCEPTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/submissions/accepted");

/// A program and its arguments, and the file on its standard input.
#[derive(Clone)]
pub struct Job {
    words: Vec<String>,
    input: Option<String>,
    exit_status: i32,
}

impl Job {
    /// The same job, which must end with this status instead of 0.
    pub fn exiting(self, exit_status: i32) -> Job {
        Job { exit_status, ..self }
    }
}

/// Whether the command line names this part of a benchmark, or names none.
pub fn is_wanted(part: &str) -> bool {
    let parts = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    parts.is_empty() || parts.iter().any(|named| named == part)
}

/// `arguments` are split as a shell would, and may end in `< FILE`.
pub fn job(program: &str, arguments: &str) -> Job {
    let mut words = [vec![program.to_owned()], shlex::split(arguments).unwrap()].concat();
    let redirected = words.iter().position(|word| word == "<");
    Job { input: redirected.and_then(|at| words.split_off(at).pop()), words, exit_status: 0 }
}

/// A scratch folder to run jobs in.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Bench {
        Bench(TempDir::new().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    fn start(&self, job: &Job, output: Stdio) -> Child {
        let mut command = Command::new(self.folder().join(&job.words[0]));
        if !job.words[0].contains('/') {
            // Searching PATH would count as the program's time.
            command = Command::new(which::which(&job.words[0]).unwrap());
        }
        let input = job.input.as_ref().map(|name| File::open(self.folder().join(name)).unwrap());
        command
            .args(&job.words[1..])
            .current_dir(self.folder())
            .env("XDG_CACHE_HOME", self.folder());
        command
            .stdin(input.map_or(Stdio::null(), Stdio::from))
            .stdout(output)
            .stderr(Stdio::null());
        command.spawn().unwrap()
    }

    fn finish(job: &Job, mut child: Child) {
        assert_eq!(child.wait().unwrap().code(), Some(job.exit_status), "{:?}", job.words);
    }

    /// Runs `job` with its output in the file `name`.
    pub fn save(&self, job: &Job, name: &str) {
        let file = File::create(self.folder().join(name)).unwrap();
        Bench::finish(job, self.start(job, file.try_clone().unwrap().into()));
        // Writing it back later would disturb what is being timed then.
        file.sync_all().unwrap();
    }

    /// Seconds from start to exit, writing to a pipe that is drained.
    pub fn time(&self, job: &Job) -> f64 {
        let mut buffer = vec![0; 1 << 16];
        let start = Instant::now();
        let mut child = self.start(job, Stdio::piped());
        let mut pipe = child.stdout.take().unwrap();
        while pipe.read(&mut buffer).unwrap() > 0 {}
        Bench::finish(job, child);
        start.elapsed().as_secs_f64()
    }

    /// Median seconds. The jobs take turns, so that a busy spell hits them alike.
    pub fn medians<const N: usize>(&self, rounds: usize, jobs: [&Job; N]) -> [f64; N] {
        let rounds: Vec<_> = (0..rounds).map(|_| jobs.map(|job| self.time(job))).collect();
        std::array::from_fn(|index| median(rounds.iter().map(|round| round[index])))
    }

    /// Peak resident memory in KiB, as Linux last showed it before the exit. A short job may be
    /// seen only as it starts, or not at all, so this is the highest of several runs that were seen.
    pub fn peak_memory(&self, job: &Job) -> u64 {
        let run = || {
            let child = self.start(job, Stdio::null());
            let peak = || {
                let status =
                    std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
                status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
            };
            let last = std::iter::from_fn(peak).last();
            Bench::finish(job, child);
            last
        };
        (0..100).filter_map(|_| run()).take(5).max().expect("the job runs long enough to be seen")
    }
}

pub fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Prints two times in seconds, and how many times as long the first is.
pub fn report(what: &str, against: &str, [time, base]: [f64; 2]) {
    let (ratio, [time, base]) = (time / base, [time, base].map(|seconds| seconds * 1000.0));
    println!("{what:32}{time:9.2} ms  {against:24}{base:9.2} ms  {ratio:6.3}");
}
