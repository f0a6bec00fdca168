//! File and folder arguments.

use super::{FileError, distinct_name};
use crate::edition::Edition;
use crate::simulator::{Case, Goal};
use crate::text::CaseReader;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Whether `path` is `-`.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` has this extension, in any letter case.
pub fn has_extension(path: &Path, extension: impl AsRef<OsStr>) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard_stream(path) {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path)?)
    })
}

/// Opens `path` only if it is a regular file, as opening a pipe or a device could wait for ever.
pub fn open_regular(path: &Path) -> io::Result<File> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        // If a folder cannot be listed, that is the more telling error.
        fs::read_dir(path)?;
    }
    match metadata.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a regular file")),
    }
}

/// All the cases of a file, or of standard input for `-`.
pub fn read_cases(path: &Path, edition: Edition, goal: Goal) -> Result<Vec<Case>, FileError> {
    let cases = CaseReader::for_edition(open(path).map_err(FileError::at(path))?, edition, goal);
    cases.collect::<Result<_, _>>().map_err(|error| FileError::Cases(path.to_owned(), error))
}

/// A file that an argument stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub path: PathBuf,
    /// Its path below the folder, with `/` between the parts, or else the argument itself. Escape
    /// it before printing it.
    pub name: String,
}

/// The files below the folder `path` that are `wanted`, in name order and without hidden ones. If
/// `path` is not a folder, the result is `path` alone.
///
/// The result also lists pipes, broken links and folders that cannot be listed. The caller gets the
/// error when it opens such an entry, and can still use the other entries.
pub fn find(path: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Vec<Found>, FileError> {
    if !is_standard_stream(path) {
        fs::symlink_metadata(path).map_err(FileError::at(path))?;
    }
    if is_standard_stream(path) || !path.is_dir() {
        return Ok(vec![Found { path: path.to_owned(), name: distinct_name(path) }]);
    }
    let walk = WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        let file = match entry {
            Ok(entry) if !entry.file_type().is_dir() && wanted(entry.path()) => entry.into_path(),
            Ok(_) => continue,
            Err(error) => match error.path().filter(|&failed| failed != path) {
                Some(failed) if !is_hidden(failed) && (failed.is_dir() || wanted(failed)) => {
                    failed.to_owned()
                }
                Some(_) => continue,
                None => return Err(FileError::Io(path.to_owned(), error.into())),
            },
        };
        let parts = file.strip_prefix(path).unwrap_or(&file).iter();
        let name = Vec::from_iter(parts.map(|part| distinct_name(part.as_ref()))).join("/");
        found.push(Found { path: file, name });
    }
    Ok(found)
}

/// The `*.in` files below the folder `path`, or `path` itself if it is a file. Fails if none.
pub fn find_inputs(path: &Path) -> Result<Vec<Found>, FileError> {
    let found = find(path, |file| has_extension(file, "in"))?;
    if found.is_empty() { Err(FileError::NoTests(path.to_owned())) } else { Ok(found) }
}
