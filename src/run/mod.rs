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
//! supervisor also adopts orphans and enforces the limits. It ends everything when the program exits
//! or the socket closes, so nothing survives even if `jugs-check` is killed. A binary that runs
//! programs must call [`supervise_if_asked`] first in `main`.

mod access;
mod build;
mod cache;
mod command;
mod compile;
mod crash;
mod environment;
mod errors;
mod java;
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod job;
mod language;
mod layout;
mod limits;
mod precompiled;
mod program;
mod project;
mod settings;
mod shortage;
mod source;
mod toolchain;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "elsewhere.rs"]
mod platform;

pub use access::{Access, Accesses, Mode};
pub use build::{Builder, Submission, Variant};
pub use crash::{Crash, CrashKind};
pub use errors::{BuildError, CompileError, Obstacle, RunError, SetupError};
pub use job::{Ending, Excess, Outcome};
pub use language::{LANGUAGES, Language};
pub use limits::{Limits, MIB, Size};
pub use platform::{check_support, signal_name, supervise_if_asked};
pub use program::{Caveat, Program};
pub use project::Project;
pub use settings::Settings;
pub use source::Place;

/// A question that is asked now and then while a process runs. The answer `true` ends the process.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
