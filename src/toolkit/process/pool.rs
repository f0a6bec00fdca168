//! Supervisors are kept for the next run, as starting one costs more than most runs.

use super::job::{Job, Usage};
use super::os::{Machine, Supervisor};
use super::shortage::Shortage;
use super::{Cancel, CannotJudge, Outcome, RunError};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The supervisors that wait for work. There are as many as there were runs at one time.
#[derive(Debug)]
pub(crate) struct Pool {
    executable: PathBuf,
    idle: Mutex<Vec<Supervisor>>,
    machine: Machine,
}

/// What is left of a run, apart from its output.
pub(crate) struct Finished {
    pub usage: Usage,
    pub stderr: Vec<u8>,
}

impl Pool {
    pub fn new(executable: PathBuf) -> Pool {
        Pool { executable, idle: Mutex::default(), machine: Machine::now() }
    }

    /// Runs `job` to its end, then lets `read` see its output from the start.
    pub fn run<T>(
        &self,
        job: &Job,
        input: &[u8],
        cancel: Cancel,
        read: impl FnOnce(Finished, &mut File) -> T,
    ) -> Result<T, RunError> {
        let idle = self.idle().pop();
        let mut supervisor = idle.map_or_else(|| Supervisor::start(&self.executable), Ok)?;
        let finished = supervisor.run(job, input, cancel).map_err(|error| {
            let executable = Path::new(&job.command[0]).display();
            let named = || CannotJudge::CannotRun(format!("{executable}: {error}"));
            RunError::CannotJudge(Shortage::behind(&error).unwrap_or_else(named))
        });
        let finished = finished?.ok_or(RunError::Cancelled)?;
        // The output is cut at the limit. How much more a program writes before it is stopped
        // depends on timing, and must not change the report.
        supervisor.output.set_len(finished.usage.output_bytes.min(job.limits.output))?;
        supervisor.output.rewind()?;
        let result = read(finished, &mut supervisor.output);
        if Supervisor::IS_REUSABLE {
            supervisor.output.set_len(0)?;
            supervisor.output.rewind()?;
            self.idle().push(supervisor);
        }
        Ok(result)
    }

    /// All that the machine withheld from `job`, whether or not that mattered to it.
    pub fn shortages(&self, job: &Job, outcome: &Outcome) -> Vec<Shortage> {
        self.machine.shortages(job, outcome)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps the end of what is written to it.
#[derive(Default)]
pub(crate) struct Tail(Vec<u8>);

impl Tail {
    /// How many bytes are kept. This is enough for a Java stack trace of 1,024 frames.
    const KEPT: usize = 128 * 1024;
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() > 2 * Tail::KEPT {
            self.0.drain(..Tail::KEPT);
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl From<Tail> for Vec<u8> {
    fn from(Tail(mut bytes): Tail) -> Vec<u8> {
        bytes.drain(..bytes.len().saturating_sub(Tail::KEPT));
        bytes
    }
}
