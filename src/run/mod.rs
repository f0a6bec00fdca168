//! Building and running one program under limits: facts about a process, no verdicts.
//!
//! Every run, a compiler's too, involves three processes:
//!
//! ```text
//! jugs-check ── job, then usage (a socket) ── supervisor ── program and its children
//!     └──────────── standard output and standard error (pipes) ────────────┘
//! ```
//!
//! The supervisor is this executable, started afresh, and serves one run after another. Being
//! small, it does not inflate the peak memory that the program inherits; having one thread, it can
//! set up the sandbox after `fork`. It adopts orphans, enforces the limits and ends everything when
//! the program exits or the socket closes, so nothing survives even if `jugs-check` is killed. A
//! binary that runs programs must call [`supervise_if_asked`] first in `main`.

mod build;
mod cache;
mod command;
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod job;
mod language;
mod limits;
mod program;
mod source;
mod toolchain;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "elsewhere.rs"]
mod platform;

pub use build::{BuildError, Builder, Settings, SetupError, Submission};
pub use job::{Ending, Excess, Outcome};
pub use language::{LANGUAGES, Language};
pub use limits::{Limits, MIB, Size};
pub use platform::{Running, check_support, signal_name, supervise_if_asked};
pub use program::Program;

/// Asked now and then while a process runs; `true` ends it.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
