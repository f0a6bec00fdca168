//! Reading a folder and a zip in the same way, by unpacking the zip into a temporary folder.

use super::{FileError, open_regular};
use crate::toolkit::interrupt;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;
use zip::ZipArchive;

/// A package's answers take at most 1 GiB, so this leaves room for the rest of it.
const MOST_GIB: u64 = 2;
const MOST_ENTRIES: usize = 100_000;

/// A folder, or a zip that stays unpacked in a temporary folder until the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Unpacked {
    given: PathBuf,
    temporary: Option<Arc<TempDir>>,
}

impl Unpacked {
    /// Whether `path` is a folder, or is named like a zip.
    pub fn takes(path: &Path) -> bool {
        path.is_dir() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
    }

    /// Unpacks `path`, unless it is a folder already.
    pub fn new(path: &Path) -> Result<Unpacked, FileError> {
        let temporary = (!path.is_dir()).then(|| unzip(path)).transpose();
        let temporary = temporary.map_err(FileError::at(path))?.map(Arc::new);
        Ok(Unpacked { given: path.to_owned(), temporary })
    }

    /// Where the files are.
    pub fn folder(&self) -> &Path {
        self.temporary.as_ref().map_or(&self.given, |it| it.path())
    }

    /// A path below [`Unpacked::folder`] as the user knows it, with the zip in place of that
    /// folder.
    pub fn path_to_show(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(self.folder()) {
            Ok(inside) => self.given.iter().chain(inside).collect(),
            Err(_) => path.to_owned(),
        }
    }
}

/// Makes only plain files: a link in the zip becomes a file that holds the link's target as text.
fn unzip(path: &Path) -> io::Result<TempDir> {
    let mut zip = ZipArchive::new(BufReader::new(open_regular(path)?))?;
    if zip.len() > MOST_ENTRIES
        || zip.decompressed_size().is_none_or(|it| it > u128::from(MOST_GIB << 30))
    {
        return Err(io::Error::other(format!(
            "it holds more than the limit of {MOST_GIB} GiB or {MOST_ENTRIES} files; unpack it yourself"
        )));
    }
    let folder = tempfile::Builder::new().prefix("jugs-").tempdir()?;
    for index in 0..zip.len() {
        interrupt::check().map_err(io::Error::other)?;
        let entry = zip.by_index(index)?;
        let name = entry
            .enclosed_name()
            .ok_or_else(|| io::Error::other("a path in it leads outside it"))?;
        if !entry.is_dir() {
            let (target, size) = (folder.path().join(name), entry.size());
            fs::create_dir_all(target.parent().unwrap_or(folder.path()))?;
            // Reading on to the entry's end makes the library compare its checksum.
            if io::copy(&mut entry.take(size + 1), &mut File::create(target)?)? != size {
                return Err(io::Error::other(
                    "it is damaged: a file has another size than it says",
                ));
            }
        }
    }
    Ok(folder)
}
