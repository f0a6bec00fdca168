//! Supervisors that wait for work. Starting one costs more than most runs.

use super::supervisor;
use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, PipeReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};

const PIPE_BYTES: usize = 256 * 1024;

/// It grows to as many supervisors as there were runs at one time.
#[derive(Debug)]
pub(in crate::run) struct Pool {
    executable: PathBuf,
    idle: Mutex<Vec<Supervisor>>,
}

impl Pool {
    pub fn new(executable: PathBuf) -> Pool {
        Pool { executable, idle: Mutex::default() }
    }

    pub(super) fn take(&self) -> io::Result<Supervisor> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        idle.map_or_else(|| Supervisor::start(&self.executable), Ok)
    }

    /// Its run must be over, and its pipes empty.
    pub(super) fn put_back(&self, supervisor: Supervisor) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(supervisor);
    }
}

/// Our ends of a supervisor's channels. Dropping it ends the supervisor and all that it runs.
#[derive(Debug)]
pub(super) struct Supervisor {
    process: Child,
    pub control: UnixStream,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
}

impl Supervisor {
    fn start(executable: &Path) -> io::Result<Supervisor> {
        let (control, their_control) = UnixStream::pair()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        fcntl_setfl(&stdout, OFlags::NONBLOCK)?;
        fcntl_setfl(&stderr, OFlags::NONBLOCK)?;
        // Only for speed: a user who is out of pipe memory keeps the default size.
        let _ = rustix::pipe::fcntl_setpipe_size(&stdout, PIPE_BYTES);
        let process = Command::new(executable)
            .arg0(supervisor::NAME)
            .stdin(OwnedFd::from(their_control))
            .stdout(their_stdout)
            .stderr(their_stderr)
            // Ctrl-C must not reach it: it has the cleaning up to do.
            .process_group(0)
            .spawn()?;
        Ok(Supervisor { process, control, stdout, stderr })
    }

    /// Makes it end its run, report on it and exit.
    pub fn dismiss(&self) {
        // This fails only if it has gone already.
        let _ = self.control.shutdown(Shutdown::Write);
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.process.wait();
    }
}
