//! What a supervisor is asked to do, and what comes of it.

use super::{Limits, Quota};
use crate::toolkit::files::distinct_name;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

/// One process to run. Paths are `OsString`s because serde refuses a `PathBuf` that is not UTF-8.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub command: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    /// Where the process runs and may write. `None` means a scratch folder, removed afterwards.
    pub folder: Option<OsString>,
    /// Sends standard error to standard output.
    pub merge_streams: bool,
    /// Records which files the process tries to open or start.
    pub trace: bool,
    pub limits: Limits,
    pub stack_bytes: u64,
    pub sandbox: Option<Sandbox>,
}

/// What a sandboxed process may touch besides its folder.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Sandbox {
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    pub quota: Quota,
}

/// How the program's main process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It exited with this status.
    Exit(i32),
    /// It was killed by this signal, or on Windows this exception. If there was an
    /// [`ExceededLimit`], we may have sent the signal ourselves.
    Signal(i32),
}

/// What a fatal signal stands for, in terms that hold on any system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symptom {
    InvalidMemory,
    Aborted,
    Killed,
    FileTooLarge,
}

impl Ending {
    pub fn is_success(self) -> bool {
        self == Ending::Exit(0)
    }
}

/// The limit that a run broke. Of several, the first in this order is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ExceededLimit {
    /// [`Limits::patience`], which is the machine's fault and becomes a
    /// [`CannotJudge`](super::CannotJudge).
    Patience,
    /// [`Limits::memory`], where most of the memory was the stack of the program's first thread.
    Stack,
    /// [`Limits::memory`].
    Memory,
    /// [`Limits::output`].
    Output,
    /// [`Limits::SCRATCH`] or [`Limits::FILES`].
    Disk,
    /// [`Limits::time`].
    Time,
    /// [`Limits::sleep`].
    Sleep,
    /// [`Limits::PROCESSES`] or [`Limits::THREADS`].
    Processes,
}

/// The result of a run, apart from its standard output.
pub(crate) struct Finished {
    pub usage: Usage,
    pub stderr: Vec<u8>,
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

/// What the supervisor measured during one run, as it sends it back to `jugs-check`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub ending: Ending,
    pub excess: Option<ExceededLimit>,
    pub cpu: Duration,
    pub memory: u64,
    pub output_bytes: u64,
    /// How far the program read its standard input.
    pub input_bytes: u64,
    /// With [`Job::trace`], each file that the program tried to use, in order of first attempt. A
    /// path is relative if it lies in the job's folder.
    pub traced: Vec<(OsString, Mode)>,
}

/// How a process tried to use a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    Read,
    Write,
    Execute,
}

/// One attempt to use a file. `Display` says that the sandbox refused it, and names the flag that
/// would allow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    /// Relative if the file lies in the program's working folder.
    pub path: PathBuf,
    pub mode: Mode,
    /// Whether the sandbox forbids the access. A file that does not exist is simply not found.
    pub refused: bool,
}

/// The files that a run tried to use, each in the order of its first try.
#[derive(Clone, Debug, Default)]
pub struct Accesses {
    /// The accesses that the runtime or launcher made before touching any of the program's files.
    pub by_launcher: Vec<Access>,
    /// All later accesses. There are none if the program itself never started.
    pub by_program: Vec<Access>,
    /// Whether the program read any of its standard input.
    pub read_its_input: bool,
    /// Whether the lists are empty because this system cannot trace a program.
    pub are_unknown: bool,
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, flag) = match self.mode {
            Mode::Read => ("read", "--allow-read"),
            Mode::Execute => ("start", "--allow-read"),
            Mode::Write => ("write", "--no-sandbox"),
        };
        let path = distinct_name(&self.path);
        write!(f, "the sandbox did not let it {verb} {path}, which {flag} allows")?;
        if self.path.starts_with("/dev/shm") {
            f.write_str(" (locks between processes, as in Python's multiprocessing, live there)")?;
        }
        Ok(())
    }
}
