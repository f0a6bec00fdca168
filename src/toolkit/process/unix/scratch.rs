//! The folder in which a program may write.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// An empty folder that is removed on drop, whatever a program has made in it.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let private = Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("jugs-run-").permissions(private).tempdir()?;
        Ok(Scratch(folder.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A program can nest folders deeper than a path can reach, and take their permissions away. So
    /// each folder is unlocked and moved to the top before it is emptied.
    fn remove(&self) -> io::Result<()> {
        let unlock = |folder: &Path| fs::set_permissions(folder, Permissions::from_mode(0o700));
        let mut lifted = Vec::new();
        let mut next = Some(self.0.clone());
        unlock(&self.0)?;
        while let Some(folder) = next {
            for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
                if entry.file_type()?.is_dir() {
                    let top = tempfile::tempdir_in(&self.0)?.keep();
                    unlock(&entry.path())?;
                    fs::rename(entry.path(), &top)?;
                    lifted.push(top);
                } else {
                    fs::remove_file(entry.path())?;
                }
            }
            if folder != self.0 {
                fs::remove_dir(folder)?;
            }
            next = lifted.pop();
        }
        fs::remove_dir(&self.0)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0).or_else(|_| self.remove());
    }
}
