//! What the tests share.

pub mod command;
#[cfg(target_os = "linux")]
pub mod course;
pub mod naive;
pub mod page;
#[cfg(unix)]
pub mod portable;
#[cfg(target_os = "linux")]
pub mod programs;
