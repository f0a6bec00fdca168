//! Stands in for `linux/` on systems where programs cannot be run.

use super::job::{Job, Symptom, Usage};
use super::shortage::Shortage;
use super::{Cancel, Outcome, RunError, SetupError};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub(super) const SYSTEM_PATHS: &[&str] = &[];

/// Always fails.
pub fn check_support(_sandbox: bool) -> Result<(), SetupError> {
    Err(SetupError::NotLinux)
}

/// Does nothing.
pub fn supervise_if_asked() {}

/// The signal's number.
pub fn signal_name(signal: i32) -> String {
    format!("signal {signal}")
}

pub(super) fn symptom(_signal: i32) -> Option<Symptom> {
    None
}

pub(super) fn shed_inherited_limits() {}

pub(super) fn inherited_shortages() -> Vec<Shortage> {
    Vec::new()
}

pub(super) fn installed_memory() -> u64 {
    u64::MAX
}

pub(super) fn is_open_to_all(_path: &Path) -> bool {
    false
}

pub(super) fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn is_executable(_file: &Path) -> bool {
    false
}

pub(super) fn create_private_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)
}

pub(super) struct Finished {
    pub usage: Usage,
    pub stderr: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Pool;

impl Pool {
    pub fn new(_executable: PathBuf) -> Pool {
        Pool
    }

    pub fn run<T>(
        &self,
        _: &Job,
        _input: &[u8],
        _: Cancel,
        _read: impl FnOnce(Finished, &mut File) -> T,
    ) -> Result<T, RunError> {
        Err(io::Error::other(SetupError::NotLinux).into())
    }

    pub fn shortages(&self, _: &Job, _: &Outcome) -> Vec<Shortage> {
        Vec::new()
    }
}
