//! The client side of a supervisor: starting it, sending it jobs and reading the results.

use super::supervisor;
use crate::toolkit::process::job::{Finished, Job, Tail, Usage};
use crate::toolkit::process::{Cancel, sandbox};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

const CANCEL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// Our ends of a supervisor's channels. Dropping it ends the supervisor and all that it runs.
#[derive(Debug)]
pub struct Supervisor {
    process: Child,
    control: UnixStream,
    /// The program's standard output. It is a regular file, as on a judge, because some runtimes
    /// queue what they write to a pipe, and lose the queue if the program exits at once.
    pub output: File,
    stderr: PipeReader,
}

impl Supervisor {
    /// Whether a supervisor can serve another run. It cannot if a process may survive a run,
    /// because that process would write into the next run's output.
    pub const IS_REUSABLE: bool = sandbox::ENDS_EVERY_DESCENDANT;

    pub fn start(executable: &Path) -> io::Result<Supervisor> {
        let (control, their_control) = UnixStream::pair()?;
        let output = sandbox::output_file()?;
        let (stderr, their_stderr) = io::pipe()?;
        fcntl_setfl(&stderr, OFlags::NONBLOCK)?;
        let process = Command::new(executable)
            .arg0(supervisor::NAME)
            .stdin(OwnedFd::from(their_control))
            .stdout(output.try_clone()?)
            .stderr(their_stderr)
            // In its own process group the supervisor misses Ctrl-C, and so lives to clean up.
            .process_group(0)
            .spawn()?;
        Ok(Supervisor { process, control, output, stderr })
    }

    /// Has the supervisor run `job` on `input`. Returns `None` if the run was cancelled.
    pub fn run(&mut self, job: &Job, input: &[u8], cancel: Cancel) -> io::Result<Option<Finished>> {
        let mut request = serde_json::to_vec(&(job, input.len()))?;
        request.push(b'\n');
        request.extend(input);
        self.control.write_all(&request)?;

        // Standard error is emptied while we wait, or a program that fills the pipe would hang.
        let (mut stderr, mut replied) = (Tail::default(), false);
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
        Ok(Some(Finished { usage: usage.map_err(io::Error::other)?, stderr: stderr.into() }))
    }

    /// Returns whether there was anything to read.
    fn read_stderr(&mut self, kept: &mut Tail) -> io::Result<bool> {
        let mut chunk = [0; 16 * 1024];
        let len = match self.stderr.read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            result => result?,
        };
        kept.write_all(&chunk[..len])?;
        Ok(len > 0)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Closing the socket makes the supervisor end its run and exit. An error means it is gone.
        let _ = self.control.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
