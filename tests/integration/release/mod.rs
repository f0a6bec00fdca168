//! What the releases 4f56250 and 63c92e0 promised, and every later release must keep.
//!
//! These tests stand for programs and files that users already have, so a change that needs an edit
//! here breaks a promise, and needs its upgrade step in CHANGELOG.md. Later releases may add
//! anything. The files in `stored/` were written by those releases' binaries, or given to them, and
//! are never written again.

mod api;
mod commands;
mod editions;
#[cfg(target_os = "linux")]
mod grade;
mod json;
#[cfg(target_os = "linux")]
mod problem_files;
#[cfg(target_os = "linux")]
mod running;
mod seeds;
mod stored;
