//! Finding and reading the user's files and archives, and writing files whole or not at all.

pub mod archive;
mod read;
mod write;

pub use archive::Unpacked;
pub use read::{
    Found, find, find_inputs, has_extension, is_standard_stream, open, open_regular, read_cases,
};
pub use write::{Staging, check_writable, write_file};

use crate::text::{CaseFileError, printable};
use crate::toolkit::interrupt::Interrupted;
use std::io;
use std::path::{Path, PathBuf};

/// Why a file could not be used. `Display` names the file.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}: {}", shown(.0), .1)]
    Io(PathBuf, io::Error),
    #[error("{}: {}", shown(.0), .1)]
    Cases(PathBuf, CaseFileError),
    #[error("{} exists already; --force replaces it", shown(.0))]
    Exists(PathBuf),
    #[error("{} is a folder, but a file is needed here", shown(.0))]
    IsFolder(PathBuf),
    #[error("{} is a file, but a folder is needed here", shown(.0))]
    IsFile(PathBuf),
    #[error("no tests in {}: it has no *.in files", shown(.0))]
    NoTests(PathBuf),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

impl FileError {
    /// For `map_err`: an I/O error at `path`.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |error| FileError::Io(path.to_owned(), error)
    }
}

/// `path`, escaped so that it is safe to print. `-` becomes "standard input".
pub fn shown(path: &Path) -> String {
    if is_standard_stream(path) {
        "standard input".to_owned()
    } else {
        printable(&distinct_name(path))
    }
}

/// A path as text. Bytes that are not UTF-8 are spelled `\xNN`, so that different names stay
/// different.
pub fn distinct_name(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// The first few of `names`, and how many more there are.
pub fn listed(names: &[String]) -> String {
    const MOST: usize = 8;
    match names.split_at_checked(MOST) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
