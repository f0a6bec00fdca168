//! Our end of a run.

use super::supervisor;
use crate::run::job::{Job, Usage};
use crate::run::{Cancel, Excess, Outcome};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, BufReader, ErrorKind, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

/// Enough for the first line of a Java stack trace that is 1,024 frames deep.
const STDERR_KEPT: usize = 128 * 1024;
const PIPE_BYTES: usize = 256 * 1024;
const CANCEL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// A program that has been started. Reading gives its standard output, which ends early if it is
/// cancelled or passes the output limit. Dropping it ends the program.
pub struct Running<'a> {
    supervisor: Child,
    control: UnixStream,
    stdout: PipeReader,
    stderr: PipeReader,
    stderr_end: Vec<u8>,
    output_bytes: u64,
    output_limit: u64,
    cancel: Cancel<'a>,
    cancelled: bool,
}

impl<'a> Running<'a> {
    pub(in crate::run) fn start(
        supervisor: &Path,
        job: &Job,
        cancel: Cancel<'a>,
    ) -> io::Result<Self> {
        let (control, their_control) = UnixStream::pair()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        fcntl_setfl(&stdout, OFlags::NONBLOCK)?;
        fcntl_setfl(&stderr, OFlags::NONBLOCK)?;
        // Only for speed: a user who is out of pipe memory keeps the default size.
        let _ = rustix::pipe::fcntl_setpipe_size(&stdout, PIPE_BYTES);
        let supervisor = Command::new(supervisor)
            .arg0(supervisor::NAME)
            .stdin(OwnedFd::from(their_control))
            .stdout(their_stdout)
            .stderr(their_stderr)
            // Ctrl-C must not reach it: it has the cleaning up to do.
            .process_group(0)
            .spawn()?;
        let mut running = Running {
            supervisor,
            control,
            stdout,
            stderr,
            stderr_end: Vec::new(),
            output_bytes: 0,
            output_limit: job.limits.output,
            cancel,
            cancelled: false,
        };
        let mut line = serde_json::to_vec(job)?;
        line.push(b'\n');
        running.control.write_all(&line)?;
        Ok(running)
    }

    /// Discards the rest of the output and waits for the end. `None` if it was cancelled; an error
    /// if it could not be launched.
    pub fn finish(mut self) -> io::Result<Option<Outcome>> {
        io::copy(&mut self, &mut io::sink())?;
        if self.cancelled {
            return Ok(None);
        }
        self.stop();
        let usage: Result<Usage, String> =
            serde_json::from_reader(BufReader::new(&self.control))
                .map_err(|_| io::Error::other("the process that watched it was killed"))?;
        let usage = usage.map_err(io::Error::other)?;
        while self.read_stderr()? {}
        let too_long = (self.output_bytes > self.output_limit).then_some(Excess::Output);
        let kept = &self.stderr_end[self.stderr_end.len().saturating_sub(STDERR_KEPT)..];
        Ok(Some(Outcome {
            ending: usage.ending,
            excess: usage.excess.into_iter().chain(too_long).min(),
            cpu: usage.cpu,
            memory: usage.memory,
            output_bytes: self.output_bytes,
            stderr: String::from_utf8_lossy(kept).into_owned(),
        }))
    }

    fn stop(&self) {
        // This fails only if the supervisor has gone already.
        let _ = self.control.shutdown(Shutdown::Write);
    }

    /// Whether there was anything to read.
    fn read_stderr(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 16 * 1024];
        let len = match self.stderr.read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            result => result?,
        };
        if self.stderr_end.len() > 2 * STDERR_KEPT {
            self.stderr_end.drain(..STDERR_KEPT);
        }
        self.stderr_end.extend_from_slice(&chunk[..len]);
        Ok(len > 0)
    }

    /// Standard error is emptied meanwhile, or a program that fills it would wait for ever.
    fn await_output(&mut self) -> io::Result<()> {
        let mut pipes = [&self.stdout, &self.stderr].map(|pipe| PollFd::new(pipe, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut pipes, Some(&CANCEL_INTERVAL)))?;
        if pipes[1].revents().contains(PollFlags::IN) {
            self.read_stderr()?;
        }
        Ok(())
    }
}

impl Read for Running<'_> {
    /// The supervisor holds the pipe too, so the end comes only when every process has gone.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.cancelled = self.cancelled || (self.cancel)();
            if self.cancelled || self.output_bytes > self.output_limit {
                return Ok(0);
            }
            match self.stdout.read(buffer) {
                Ok(len) => {
                    self.output_bytes += len as u64;
                    return Ok(len);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.await_output()?,
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.stop();
        let _ = self.supervisor.wait();
    }
}
