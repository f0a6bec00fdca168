//! What a user hands in, and the files of one program.

use super::errors::{BuildError, CompileError};
use super::language::Language;
use super::paths::is_header;
use crate::text::decoded;
use crate::toolkit::files::{distinct_name, open_regular};
use crate::toolkit::process::{CannotJudge, MIB, Size};
use encoding_rs::Encoding;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LARGEST_SOURCE: u64 = 16 * MIB;

/// What a user hands in. `Display` gives its path or command line, unescaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Submission {
    /// A source file or an executable.
    File(PathBuf),
    /// Several files that are one program.
    Project(Arc<Project>),
    /// A command line, which is split into words without a shell.
    Command(String),
    /// A link that leads out of the folder of submissions in which it was found. It is never read.
    OutwardLink(PathBuf),
}

/// The files of one program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// What messages call the project. Escape it before showing it.
    pub name: String,
    /// The folder that messages put before the path of each of its files.
    pub folder: PathBuf,
    /// The bytes of each file as they were saved, by its relative path. A path has `/` between its
    /// parts, and no `..`.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// The paths of the files that were not read: documents, pictures and too large data files.
    pub left_out: Vec<String>,
}

impl Submission {
    /// Its files, if it is given as sources.
    pub fn project(&self) -> Result<Option<Arc<Project>>, BuildError> {
        let path = match self {
            Submission::Project(project) => return Ok(Some(project.clone())),
            Submission::File(path) if Language::of(path).is_some() => path,
            _ => return Ok(None),
        };
        let bytes = read_source(path)
            .map_err(|error| CannotJudge::Unreadable(path.to_owned(), error.to_string()))?;
        if bytes.len() as u64 > LARGEST_SOURCE {
            return Err(CompileError::TooLarge(Size(LARGEST_SOURCE)).into());
        }
        let name = distinct_name(path.file_name().unwrap_or_default().as_ref());
        let folder = path.parent().unwrap_or(path).into();
        Ok(Project::new(distinct_name(path), folder, vec![(name, bytes)]).map(Arc::new))
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Submission::File(file) | Submission::OutwardLink(file) => distinct_name(file).fmt(f),
            Submission::Project(project) => project.name.fmt(f),
            Submission::Command(line) => line.fmt(f),
        }
    }
}

impl Project {
    /// A project of `files`, or `None` if none of them is a source.
    pub fn new(name: String, folder: PathBuf, files: Vec<(String, Vec<u8>)>) -> Option<Project> {
        let has_source = files.iter().any(|(path, _)| Language::of(path.as_ref()).is_some());
        let files = files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        has_source.then_some(Project { name, folder, files, left_out: Vec::new() })
    }

    /// Whether a file of this name is a source or a header.
    pub fn is_code(name: &str) -> bool {
        Language::of(name.as_ref()).is_some() || is_header(name)
    }
}

/// Reads a source, up to one byte past `LARGEST_SOURCE` so that the caller can tell it is too big.
pub(super) fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_regular(path)?.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Converts `file` to UTF-8 by its byte-order mark or by the user's `encoding`. A file that neither
/// applies to is returned as it is.
pub(super) fn to_utf8(file: &[u8], encoding: Option<&'static Encoding>) -> Vec<u8> {
    let mut bytes = Vec::new();
    decoded(file).read_to_end(&mut bytes).expect("it reads from memory");
    // The students of a class seldom all use one encoding, so valid UTF-8 is left alone. UTF-16 and
    // ISO-2022-JP can be valid UTF-8 too, but then have NUL or escape bytes.
    let is_utf8 = str::from_utf8(&bytes).is_ok() && !bytes.contains(&0) && !bytes.contains(&0x1b);
    match encoding {
        Some(encoding) if !is_utf8 => encoding.decode(&bytes).0.into_owned().into_bytes(),
        _ => bytes,
    }
}
