//! What a run may use.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

pub use crate::edition::MIB;

/// The limits of one run, for the program and its children together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory in bytes, which is also the size of the stack.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: u64,
}

impl Limits {
    /// Processes at one time, in the sandbox.
    pub const PROCESSES: usize = 64;
    /// Threads at one time, in the sandbox.
    pub const THREADS: u64 = 512;
    /// Files and folders in the scratch folder, in the sandbox.
    pub const FILES: usize = 1024;
    /// Bytes in the scratch folder, in the sandbox.
    pub const SCRATCH: u64 = 64 * MIB;

    pub(crate) const COMPILER: Limits =
        Limits { time: Duration::from_secs(60), memory: 2048 * MIB, output: 64 * MIB };
    /// A compiler's stack is smaller than its memory limit, because each of its threads reserves a
    /// whole stack.
    pub(crate) const COMPILER_STACK: u64 = 64 * MIB;

    /// How long a program may sleep in total. Waiting for a core, or for us to read its standard
    /// error, is not sleeping, so a busy machine does not change a verdict.
    pub fn sleep(&self) -> Duration {
        self.time.max(Duration::from_secs(1))
    }

    /// The wall-clock time after which we give up on a run that a busy machine starves of CPU.
    pub fn patience(&self) -> Duration {
        self.time.saturating_mul(30).saturating_add(Duration::from_secs(60))
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: Duration::from_secs(2), memory: 256 * MIB, output: 64 * MIB }
    }
}

/// What the folder of a sandboxed process may hold.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Quota {
    pub bytes: u64,
    /// Files and folders together.
    pub files: usize,
}

impl Quota {
    pub const PROGRAM: Quota = Quota { bytes: Limits::SCRATCH, files: Limits::FILES };
    /// A compiler's folder starts with a whole project in it.
    pub const COMPILER: Quota = Quota { bytes: 512 * MIB, files: 100_000 };
}

/// A number of bytes. `Display` uses binary units, and shows a decimal place only if it is needed.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [("GiB", MIB << 10), ("MiB", MIB), ("KiB", 1 << 10)];
        match units.into_iter().find(|&(_, unit)| self.0 >= unit) {
            Some((name, unit)) if self.0.is_multiple_of(unit) => {
                write!(f, "{} {name}", self.0 / unit)
            }
            Some((name, unit)) => write!(f, "{:.1} {name}", self.0 as f64 / unit as f64),
            None => write!(f, "{} bytes", self.0),
        }
    }
}
