//! Building and running one program under limits. This module reports facts about a process, and
//! leaves the verdicts to `trial`.
//!
//! Every run, a compiler's too, involves three processes:
//!
//! ```text
//! jugs-check ── job, then usage (a socket) ── supervisor ── program and its children
//!     └──────── standard output (a file) and standard error (a pipe) ────────┘
//! ```
//!
//! The supervisor is this same executable, started afresh, and it serves one run after another. A
//! child inherits its parent's peak memory, so a small parent keeps that measurement honest. The
//! supervisor also adopts orphans and enforces the limits. It ends everything when the program
//! exits or the socket closes, so nothing survives even if `jugs-check` is killed. A binary that
//! runs programs must call [`supervise_if_asked`] first in `main`.
//!
//! On Windows a job object does all that, so the supervisor is no process of its own.

mod access;
mod build;
mod cache;
mod command;
mod compile;
mod crash;
mod environment;
mod errors;
mod java;
mod job;
mod language;
mod layout;
mod limits;
mod meter;
mod pool;
mod precompiled;
mod program;
mod project;
mod settings;
mod shell;
mod shortage;
mod source;
mod toolchain;

// `platform` starts and ends processes. `system` is what confines and watches them, as far as it
// can.
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;
#[cfg(all(target_os = "linux", not(feature = "posix")))]
#[path = "linux/mod.rs"]
mod system;
#[cfg(all(unix, any(not(target_os = "linux"), feature = "posix")))]
#[path = "posix/mod.rs"]
mod system;
#[cfg(any(not(target_os = "linux"), feature = "posix"))]
mod unconfined;
#[cfg(windows)]
use unconfined as system;

pub use access::{Access, Accesses, Mode};
pub use build::{Builder, Submission, Variant};
pub use crash::{Crash, CrashKind};
pub use errors::{BuildError, CompileError, Obstacle, RunError, SetupError};
pub use job::{Ending, Excess, Outcome};
pub use language::{LANGUAGES, Language};
pub use limits::{Limits, MIB, Size};
pub use platform::{signal_name, supervise_if_asked};
pub use program::{Caveat, Program};
pub use project::Project;
pub use settings::Settings;
pub use shell::Shell;
pub use source::{Place, Source};

/// A callback that is polled while a process runs. If it returns `true`, the process is ended.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);

/// Fails if the `sandbox` is asked for and this system has none.
pub fn check_support(sandbox: bool) -> Result<(), SetupError> {
    if sandbox { system::check_sandbox() } else { Ok(()) }
}
