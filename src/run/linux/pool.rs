//! Our end of a run. Supervisors are kept for the next one, as starting them costs more than most runs.

use super::{machine, supervisor};
use crate::run::job::{Job, Usage};
use crate::run::shortage::Shortage;
use crate::run::{Cancel, Outcome, RunError};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create};
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// So much of the end of standard error is kept. It holds a Java stack trace of 1,024 frames.
const STDERR_KEPT: usize = 128 * 1024;
const CANCEL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// The supervisors that wait for work. There are as many as there were runs at one time.
#[derive(Debug)]
pub(in crate::run) struct Pool {
    executable: PathBuf,
    idle: Mutex<Vec<Supervisor>>,
    /// How many processes the kernel had killed for lack of memory before we began.
    earlier_kills: Option<u64>,
}

/// What is left of a run, apart from its output.
pub(in crate::run) struct Finished {
    pub usage: Usage,
    pub stderr: Vec<u8>,
}

impl Pool {
    pub fn new(executable: PathBuf) -> Pool {
        Pool { executable, idle: Mutex::default(), earlier_kills: machine::kills_for_memory() }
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
        let finished = supervisor.run(job, input, cancel)?.ok_or(RunError::Cancelled)?;
        // How far past the limit a program gets is chance, and must not change what is said of it.
        supervisor.output.set_len(finished.usage.output_bytes.min(job.limits.output))?;
        supervisor.output.rewind()?;
        let result = read(finished, &mut supervisor.output);
        supervisor.output.set_len(0)?;
        supervisor.output.rewind()?;
        self.idle().push(supervisor);
        Ok(result)
    }

    /// All that the machine withheld from `job`, whether or not that mattered to it.
    pub fn shortages(&self, job: &Job, outcome: &Outcome) -> Vec<Shortage> {
        let mut shortages = machine::inherited_shortages();
        shortages.retain(|shortage| machine::falls_short_of(shortage, job));
        // The rest takes longer to find out, and could only explain a run that went wrong.
        if !outcome.ending.is_success() || outcome.crash.is_some() {
            shortages.extend(machine::present_shortages(job, self.earlier_kills));
        }
        shortages
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Our ends of a supervisor's channels. Dropping it ends the supervisor and all that it runs.
#[derive(Debug)]
struct Supervisor {
    process: Child,
    control: UnixStream,
    /// A regular file, as on a judge. Some runtimes queue what they write to a pipe, and lose the
    /// queue if the program exits at once.
    output: File,
    stderr: PipeReader,
}

impl Supervisor {
    fn start(executable: &Path) -> io::Result<Supervisor> {
        let (control, their_control) = UnixStream::pair()?;
        let output = File::from(memfd_create("output", MemfdFlags::CLOEXEC)?);
        let (stderr, their_stderr) = io::pipe()?;
        fcntl_setfl(&stderr, OFlags::NONBLOCK)?;
        let process = Command::new(executable)
            .arg0(supervisor::NAME)
            .stdin(OwnedFd::from(their_control))
            .stdout(output.try_clone()?)
            .stderr(their_stderr)
            // Ctrl-C must not reach it, as it has the cleaning up to do.
            .process_group(0)
            .spawn()?;
        Ok(Supervisor { process, control, output, stderr })
    }

    /// `None` if the run was cancelled.
    fn run(&mut self, job: &Job, input: &[u8], cancel: Cancel) -> io::Result<Option<Finished>> {
        let mut request = serde_json::to_vec(&(job, input.len()))?;
        request.push(b'\n');
        request.extend(input);
        self.control.write_all(&request)?;

        // Standard error is emptied while we wait, or a program that fills the pipe would hang.
        let (mut stderr, mut replied) = (Vec::new(), false);
        while !replied {
            if cancel() {
                return Ok(None);
            }
            let mut channels = [
                PollFd::new(&self.control, PollFlags::IN),
                PollFd::new(&self.stderr, PollFlags::IN),
            ];
            rustix::io::retry_on_intr(|| poll(&mut channels, Some(&CANCEL_INTERVAL)))?;
            replied = !channels[0].revents().is_empty();
            while self.read_stderr(&mut stderr)? && replied {}
        }
        let mut reply = String::new();
        BufReader::new(&self.control).read_line(&mut reply)?;
        let usage: Result<Usage, String> = serde_json::from_str(&reply)
            .map_err(|_| io::Error::other("the process that watched it was killed"))?;
        stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
        Ok(Some(Finished { usage: usage.map_err(io::Error::other)?, stderr }))
    }

    /// Returns whether there was anything to read.
    fn read_stderr(&mut self, kept: &mut Vec<u8>) -> io::Result<bool> {
        let mut chunk = [0; 16 * 1024];
        let len = match self.stderr.read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            result => result?,
        };
        if kept.len() > 2 * STDERR_KEPT {
            kept.drain(..STDERR_KEPT);
        }
        kept.extend_from_slice(&chunk[..len]);
        Ok(len > 0)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // This makes it end its run and exit. It fails only if the supervisor has gone already.
        let _ = self.control.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
