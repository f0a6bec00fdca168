//! File and folder arguments.

use super::FileError;
use crate::simulator::{Case, Goal};
use crate::text::CaseReader;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Whether `path` is `-`.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard_stream(path) {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path)?)
    })
}

/// All the cases of a file, or of standard input for `-`.
pub fn read_cases(path: &Path, goal: Goal) -> Result<Vec<Case>, FileError> {
    let cases = CaseReader::new(open(path).map_err(FileError::at(path))?, goal);
    cases.collect::<Result<_, _>>().map_err(|error| FileError::Cases(path.to_owned(), error))
}

/// A file that an argument stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// Where it is.
    pub path: PathBuf,
    /// Its path below the folder, with `/` between the parts, or the argument itself. Not escaped.
    pub name: String,
}

/// The files below the folder `path` that are `wanted`, in name order and without hidden ones.
/// Any other `path` stands for itself.
pub fn find(path: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Vec<Found>, FileError> {
    if is_standard_stream(path) || !fs::metadata(path).map_err(FileError::at(path))?.is_dir() {
        return Ok(vec![Found {
            path: path.to_owned(),
            name: path.to_string_lossy().into_owned(),
        }]);
    }
    let walk = WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let entry = entry.map_err(|error| {
            FileError::Io(error.path().unwrap_or(path).to_owned(), error.into())
        })?;
        if entry.file_type().is_file() && wanted(entry.path()) {
            let parts = entry.path().strip_prefix(path).unwrap_or(entry.path()).iter();
            let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            found.push(Found { path: entry.into_path(), name });
        }
    }
    Ok(found)
}

/// The `*.in` files below the folder `path`, of which there must be one, or the file `path`.
pub fn find_inputs(path: &Path) -> Result<Vec<Found>, FileError> {
    let found =
        find(path, |file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("in")))?;
    if found.is_empty() { Err(FileError::NoTests(path.to_owned())) } else { Ok(found) }
}
