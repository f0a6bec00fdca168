//! Which files a program tried to use, as the kernel saw it in a traced run.

use crate::toolkit::files::distinct_name;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

/// What a process wanted with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Mode {
    Read,
    Write,
    Execute,
}

/// One attempt to use a file. `Display` says that the sandbox refused it, and names the flag that
/// would allow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    /// The file. The path is relative if it lies in the program's working folder.
    pub path: PathBuf,
    /// What was wanted.
    pub mode: Mode,
    /// Whether the sandbox forbids it. A file that does not exist is simply not found.
    pub refused: bool,
}

/// The files that a run tried to use, each in the order of its first try.
#[derive(Clone, Debug, Default)]
pub struct Accesses {
    /// The accesses before any of the program's own files was touched. Its runtime made these.
    pub by_launcher: Vec<Access>,
    /// All later accesses. There are none if the program itself never started.
    pub by_program: Vec<Access>,
    /// Whether it read any of its standard input.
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
