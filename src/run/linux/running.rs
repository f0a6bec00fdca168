//! Our end of a run.

use super::pool::{Pool, Supervisor};
use crate::run::job::{Job, Usage};
use crate::run::{Cancel, Excess, Outcome};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

/// Enough for the first line of a Java stack trace that is 1,024 frames deep.
const STDERR_KEPT: usize = 128 * 1024;
const CANCEL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// A program that has been started. Reading gives its standard output, which ends early if it is
/// cancelled or passes the output limit. Dropping it ends the program.
pub struct Running<'a> {
    pool: &'a Pool,
    supervisor: Supervisor,
    /// The supervisor has replied, so all output is in the pipes.
    over: bool,
    stderr_end: Vec<u8>,
    output_bytes: u64,
    output_limit: u64,
    cancel: Cancel<'a>,
    cancelled: bool,
}

impl<'a> Running<'a> {
    pub(in crate::run) fn start(
        pool: &'a Pool,
        job: &Job,
        input: &[u8],
        cancel: Cancel<'a>,
    ) -> io::Result<Self> {
        let mut supervisor = pool.take()?;
        let mut request = serde_json::to_vec(&(job, input.len()))?;
        request.push(b'\n');
        request.extend(input);
        supervisor.control.write_all(&request)?;
        Ok(Running {
            pool,
            supervisor,
            over: false,
            stderr_end: Vec::new(),
            output_bytes: 0,
            output_limit: job.limits.output,
            cancel,
            cancelled: false,
        })
    }

    /// Discards the rest of the output and waits for the end. `None` if it was cancelled; an error
    /// if it could not be launched.
    pub fn finish(mut self) -> io::Result<Option<Outcome>> {
        io::copy(&mut self, &mut io::sink())?;
        if self.cancelled {
            return Ok(None);
        }
        let too_long = self.output_bytes > self.output_limit;
        if too_long {
            self.supervisor.dismiss();
        }
        let mut reply = String::new();
        BufReader::new(&self.supervisor.control).read_line(&mut reply)?;
        let usage: Result<Usage, String> = serde_json::from_str(&reply)
            .map_err(|_| io::Error::other("the process that watched it was killed"))?;
        let usage = usage.map_err(io::Error::other)?;
        while self.read_stderr()? {}
        if !too_long {
            self.pool.put_back(self.supervisor);
        }
        let kept = &self.stderr_end[self.stderr_end.len().saturating_sub(STDERR_KEPT)..];
        Ok(Some(Outcome {
            ending: usage.ending,
            excess: usage.excess.into_iter().chain(too_long.then_some(Excess::Output)).min(),
            cpu: usage.cpu,
            memory: usage.memory,
            output_bytes: self.output_bytes,
            stderr: String::from_utf8_lossy(kept).into_owned(),
        }))
    }

    /// Whether there was anything to read.
    fn read_stderr(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 16 * 1024];
        let len = match self.supervisor.stderr.read(&mut chunk) {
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
        let Supervisor { control, stdout, stderr, .. } = &self.supervisor;
        let mut channels = [
            PollFd::new(control, PollFlags::IN),
            PollFd::new(stdout, PollFlags::IN),
            PollFd::new(stderr, PollFlags::IN),
        ];
        rustix::io::retry_on_intr(|| poll(&mut channels, Some(&CANCEL_INTERVAL)))?;
        let [replied, _, complained] = channels.map(|channel| !channel.revents().is_empty());
        self.over = replied;
        if complained {
            self.read_stderr()?;
        }
        Ok(())
    }
}

impl Read for Running<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.cancelled = self.cancelled || (self.cancel)();
            if self.cancelled || self.output_bytes > self.output_limit {
                return Ok(0);
            }
            match self.supervisor.stdout.read(buffer) {
                Ok(len) => {
                    self.output_bytes += len as u64;
                    return Ok(len);
                }
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                Err(_) if self.over => return Ok(0),
                Err(_) => self.await_output()?,
            }
        }
    }
}
