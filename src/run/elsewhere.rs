//! Stands in for `linux/` on systems where programs cannot be run.

use super::job::Job;
use super::{Cancel, Outcome, SetupError};
use std::convert::Infallible;
use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

pub(super) const SYSTEM_PATHS: &[&str] = &[];

/// Always fails.
pub fn check_support(_sandbox: bool) -> Result<(), SetupError> {
    Err(SetupError::NotLinux)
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

/// Does nothing.
pub fn supervise_if_asked() {}

/// The signal's number.
pub fn signal_name(signal: i32) -> String {
    format!("signal {signal}")
}

#[derive(Debug)]
pub(super) struct Pool;

impl Pool {
    pub fn new(_executable: PathBuf) -> Pool {
        Pool
    }
}

/// Never exists.
pub struct Running<'a>(Infallible, PhantomData<Cancel<'a>>);

impl<'a> Running<'a> {
    pub(super) fn start(_: &'a Pool, _: &Job, _input: &[u8], _: Cancel<'a>) -> io::Result<Self> {
        Err(io::Error::other(SetupError::NotLinux))
    }

    /// Cannot be called.
    pub fn finish(self) -> io::Result<Option<Outcome>> {
        match self.0 {}
    }
}

impl Read for Running<'_> {
    fn read(&mut self, _buffer: &mut [u8]) -> io::Result<usize> {
        match self.0 {}
    }
}
