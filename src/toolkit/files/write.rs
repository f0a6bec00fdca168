//! Files are written under a hidden name and take their places only once all are complete.

use super::FileError;
use crate::toolkit::interrupt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Fails as [`write_file`] would for lack of `--force` or of a folder to write in. Call it before
/// long work.
pub fn check_writable(path: &Path, force: bool) -> Result<(), FileError> {
    check_vacant(path, force)?;
    if !is_stream(path) {
        hidden_folder_in(folder_of(path)).map_err(FileError::at(path))?;
    }
    Ok(())
}

/// Writes `bytes` to `path`, whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8], force: bool) -> Result<(), FileError> {
    check_writable(path, force)?;
    if is_stream(path) {
        return fs::write(path, bytes).map_err(FileError::at(path));
    }
    // A symbolic link is followed, so that we replace the file it points to and not the link.
    let path = &if path.is_symlink() {
        path.canonicalize().map_err(FileError::at(path))?
    } else {
        path.to_owned()
    };
    let name = path.file_name().ok_or_else(|| FileError::IsFolder(path.to_owned()))?;
    let mut staging = Staging::new(folder_of(path), force)?;
    staging.add(name, bytes)?;
    staging.commit()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A device or pipe, such as `/dev/stdout`, is written to and must never be replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn check_vacant(path: &Path, force: bool) -> Result<(), FileError> {
    if path.is_dir() {
        Err(FileError::IsFolder(path.to_owned()))
    } else if path.symlink_metadata().is_ok() && !force && !is_stream(path) {
        Err(FileError::Exists(path.to_owned()))
    } else {
        Ok(())
    }
}

fn hidden_folder_in(folder: &Path) -> io::Result<TempDir> {
    // Only the error's kind is kept, as its message would show the hidden folder's name.
    tempfile::Builder::new()
        .prefix(".jugs-")
        .tempdir_in(folder)
        .map_err(|error| error.kind().into())
}

/// A set of files that are written to a folder all together or not at all. If it is dropped before
/// [`Staging::commit`], or after a failure or Ctrl-C, the folder is left as it was.
pub struct Staging {
    folder: PathBuf,
    force: bool,
    /// A hidden folder that holds the new files under numbers, and later the files they replace.
    hidden: Option<TempDir>,
    targets: Vec<PathBuf>,
    /// The files to remove on commit.
    removals: Vec<PathBuf>,
    /// The folders that we created, outermost first. They are removed again unless we commit.
    created_folders: Vec<PathBuf>,
}

impl Staging {
    /// Starts staging files for `folder`, creating it if needed. Replacing a file needs `force`.
    pub fn new(folder: &Path, force: bool) -> Result<Staging, FileError> {
        interrupt::catch();
        let mut staging = Staging {
            folder: folder.to_owned(),
            force,
            hidden: None,
            targets: Vec::new(),
            removals: Vec::new(),
            created_folders: Vec::new(),
        };
        staging.create_folder(folder)?;
        staging.hidden = Some(hidden_folder_in(folder).map_err(FileError::at(folder))?);
        Ok(staging)
    }

    /// Adds the file `name`, a path below the folder.
    pub fn add(&mut self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), FileError> {
        self.add_with(name, |file| file.write_all(bytes))
    }

    /// Adds the file `name`, which `write` fills.
    pub fn add_with(
        &mut self,
        name: impl AsRef<Path>,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), FileError> {
        interrupt::check()?;
        let target = self.folder.join(name);
        check_vacant(&target, self.force)?;
        let file = File::create(self.hidden_file("new", self.targets.len()));
        file.and_then(|mut file| write(&mut file)).map_err(FileError::at(&target))?;
        self.targets.push(target);
        Ok(())
    }

    /// On commit, removes the file `name`, if it exists, and any folders that become empty. Like
    /// replacing a file, removing one needs `force`.
    pub fn remove(&mut self, name: impl AsRef<Path>) -> Result<(), FileError> {
        let file = self.folder.join(name);
        check_vacant(&file, self.force)?;
        self.removals.push(file);
        Ok(())
    }

    /// Moves every file to its place, or none.
    pub fn commit(mut self) -> Result<(), FileError> {
        interrupt::check()?;
        let mut renamed = Vec::new();
        if let Err(error) = self.move_into_place(&mut renamed) {
            let stuck = renamed.iter().rev().filter(|(from, to)| fs::rename(to, from).is_err());
            if stuck.count() > 0 {
                // What could not be put back must not be deleted with the hidden folder.
                self.hidden.take().map(TempDir::keep);
            }
            return Err(error);
        }
        self.created_folders.clear();
        for file in &self.removals {
            for folder in file.ancestors().skip(1).take_while(|&folder| folder != self.folder) {
                // This fails unless the folder is empty.
                drop(fs::remove_dir(folder));
            }
        }
        Ok(())
    }

    fn move_into_place(&mut self, renamed: &mut Vec<(PathBuf, PathBuf)>) -> Result<(), FileError> {
        let mut rename = |from: &Path, to: &Path| {
            fs::rename(from, to).map(|()| renamed.push((from.to_owned(), to.to_owned())))
        };
        for (index, file) in self.removals.iter().enumerate() {
            if file.symlink_metadata().is_ok() {
                rename(file, &self.hidden_file("removed", index)).map_err(FileError::at(file))?;
            }
        }
        for (index, target) in std::mem::take(&mut self.targets).iter().enumerate() {
            self.create_folder(folder_of(target))?;
            check_vacant(target, self.force)?;
            if target.symlink_metadata().is_ok() {
                rename(target, &self.hidden_file("old", index)).map_err(FileError::at(target))?;
            }
            rename(&self.hidden_file("new", index), target).map_err(FileError::at(target))?;
        }
        Ok(())
    }

    fn hidden_file(&self, age: &str, index: usize) -> PathBuf {
        let hidden = self.hidden.as_ref().expect("it exists from `new` to the end of `commit`");
        hidden.path().join(format!("{age}-{index}"))
    }

    fn create_folder(&mut self, folder: &Path) -> Result<(), FileError> {
        let outermost_first = folder.ancestors().collect::<Vec<_>>().into_iter().rev();
        for folder in
            outermost_first.filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        {
            if folder.exists() {
                return Err(FileError::IsFile(folder.to_owned()));
            }
            fs::create_dir(folder).map_err(FileError::at(folder))?;
            self.created_folders.push(folder.to_owned());
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        drop(self.hidden.take());
        for folder in self.created_folders.iter().rev() {
            // This fails if someone else has put a file in the folder, and the folder should then
            // stay.
            drop(fs::remove_dir(folder));
        }
    }
}
