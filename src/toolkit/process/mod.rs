//! Running one process under limits. This module reports facts about a process, and
//! leaves the verdicts to `attempt`.
//!
//! Every run, a compiler's too, involves three processes:
//!
//! ```text
//! jugs-check ── job, then usage (a socket) ── supervisor ── program and its children
//!     └──────── standard output (a file) and standard error (a pipe) ────────┘
//! ```
//!
//! The supervisor is this same executable, started afresh, and it serves one run after another. A
//! child inherits its parent's peak memory, so only a small parent lets us measure the child. The
//! supervisor also adopts orphans and enforces the limits. It ends everything when the program
//! exits or the socket closes, so nothing survives even if `jugs-check` is killed. A binary that
//! runs programs must call [`supervise_if_asked`] first in `main`.
//!
//! On Windows a job object does the supervisor's work, so no separate process is started.

pub(crate) mod environment;
pub(crate) mod errors;
pub(crate) mod job;
pub(crate) mod limits;
mod meter;
pub(crate) mod pool;
mod settings;
mod shell;
pub(crate) mod shortage;

// `os` starts and ends processes. `sandbox` confines and watches them, where the system can.
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
pub(crate) mod os;
#[cfg(all(target_os = "linux", not(feature = "posix")))]
#[path = "linux/mod.rs"]
pub(crate) mod sandbox;
#[cfg(all(unix, any(not(target_os = "linux"), feature = "posix")))]
#[path = "posix.rs"]
pub(crate) mod sandbox;
#[cfg(any(not(target_os = "linux"), feature = "posix"))]
pub(crate) mod unconfined;
#[cfg(windows)]
pub(crate) use unconfined as sandbox;

pub use errors::{CannotJudge, RunError, SetupError};
pub use job::{Access, Accesses, Ending, ExceededLimit, Mode};
pub(crate) use limits::Quota;
pub use limits::{Limits, MIB, Size};
pub use os::{signal_name, supervise_if_asked};
pub use settings::Settings;
pub use shell::Shell;

/// A callback that is polled while a process runs. If it returns `true`, the process is ended.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);

impl Ending {
    pub(crate) fn shows(self, symptom: job::Symptom) -> bool {
        os::symptom(self) == Some(symptom)
    }
}

/// Fails if the `sandbox` is asked for and this system has none.
pub fn check_support(sandbox: bool) -> Result<(), SetupError> {
    if sandbox { sandbox::check_sandbox() } else { Ok(()) }
}
