//! What the release 4f56250 promised, and every later release must keep.
//!
//! These tests stand for programs and files that users already have, so a change that needs an edit
//! here breaks a promise. Later releases may add anything. The files in `stored/` were written by
//! that release's binaries, and are never written again.

#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
#[path = "../programs/mod.rs"]
mod programs;

mod api;
mod commands;
mod json;
#[cfg(target_os = "linux")]
mod running;
mod seeds;
mod stored;
