//! Supervisors are kept for the next run, as starting one costs more than most runs.

use super::job::{Finished, Job};
use super::os::{Machine, Supervisor};
use super::shortage::Shortage;
use super::{Cancel, CannotJudge, RunError};
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The idle supervisors. The pool grows to the largest number of simultaneous runs.
#[derive(Debug)]
pub(crate) struct Pool {
    executable: PathBuf,
    idle: Mutex<Vec<Supervisor>>,
    machine: Machine,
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
            RunError::CannotJudge(
                Shortage::behind(&error).map_or_else(named, CannotJudge::Shortage),
            )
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

    /// The resources that the machine could not give to `job`, even if the job did not need them.
    pub fn shortages(&self, job: &Job, went_wrong: bool) -> Vec<Shortage> {
        self.machine.shortages(job, went_wrong)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
