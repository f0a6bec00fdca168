//! The user's choices of how programs are built and confined.

use super::Limits;
use super::sandbox::{SYSTEM_PATHS, own_executable};
use encoding_rs::Encoding;
use std::path::{Path, PathBuf};

/// How programs are built and confined.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether compilers and programs run in the sandbox.
    pub sandbox: bool,
    /// Whether C and C++ are built with the address and undefined-behaviour sanitizers.
    pub sanitize: bool,
    /// More files and folders that compilers and programs may read.
    pub allow_read: Vec<PathBuf>,
    /// The encoding of the sources that are not Unicode.
    pub source_encoding: Option<&'static Encoding>,
    /// The limits of each run of a program.
    pub limits: Limits,
    /// An executable that calls [`supervise_if_asked`](super::supervise_if_asked).
    pub supervisor: PathBuf,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            sandbox: true,
            sanitize: false,
            allow_read: Vec::new(),
            source_encoding: None,
            limits: Limits::default(),
            supervisor: own_executable(),
        }
    }
}

impl Settings {
    /// The files and folders that the sandbox lets every process read.
    pub(crate) fn readable(&self) -> impl Iterator<Item = &Path> {
        self.allow_read.iter().map(PathBuf::as_path).chain(SYSTEM_PATHS.iter().map(Path::new))
    }
}
