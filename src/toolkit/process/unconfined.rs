//! What the systems without a sandbox have in common.

use super::SetupError;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub const SYSTEM_PATHS: &[&str] = &[];
pub const TRACES_FILES: bool = false;

pub fn check_sandbox() -> Result<(), SetupError> {
    Err(SetupError::Unconfined)
}

pub fn is_open_to_all(_path: &Path) -> bool {
    true
}

pub fn own_executable() -> PathBuf {
    std::env::current_exe().unwrap_or_default()
}

/// Copies `input` to a read-only regular file, as on a judge: programs seek in it or ask its size.
pub fn input_file(mut input: impl Read) -> io::Result<File> {
    let mut file = tempfile::NamedTempFile::with_prefix("jugs-input-")?;
    io::copy(&mut input, &mut file)?;
    File::open(file.path())
}

pub fn output_file() -> io::Result<File> {
    tempfile::tempfile()
}
