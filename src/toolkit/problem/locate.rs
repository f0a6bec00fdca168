//! Finding the problem file that `--problem` stands for, and the files that it names.

use super::read::read_file;
use super::{Problem, ProblemError};
use crate::toolkit::files::{FileError, Unpacked};
use std::io;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// What a package calls its problem file, and `init` too unless it is given a name.
pub const FILE_NAME: &str = "jugs.toml";

impl Problem {
    /// The problem in the file `path`, or in the package of ours at `path`.
    pub fn read(path: &Path) -> Result<Problem, ProblemError> {
        if Unpacked::takes(path) {
            if let Some(problem) = read_package(path)? {
                return Ok(problem);
            }
        } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml")) {
            path.metadata().map_err(FileError::at(path))?;
        } else {
            return read_file(path, None);
        }
        // Some judges take no other files in their upload, so `package` writes those beside it.
        let mut extras =
            if path.is_dir() { path.components().collect() } else { path.with_extension("") };
        extras.as_mut_os_string().push("-extras");
        let problem = if extras.is_dir() { read_package(&extras)? } else { None };
        let cause = format!("it holds no {FILE_NAME}; `jugs-gen init` writes one");
        problem.ok_or_else(|| ProblemError::InFile(path.to_owned(), cause))
    }
}

/// The problem that the folder or zip `path` carries, if it has a problem file.
fn read_package(path: &Path) -> Result<Option<Problem>, ProblemError> {
    let package = Unpacked::new(path)?;
    // Some layouts put everything in a folder, and zipping a package by hand adds another.
    for depth in 1..=3 {
        let entries = WalkDir::new(package.folder()).min_depth(depth).max_depth(depth).into_iter();
        let mut found =
            entries.flatten().filter(|it| it.file_name() == FILE_NAME && it.file_type().is_file());
        match (found.next(), found.next()) {
            (None, _) => {}
            (Some(file), None) => return read_file(file.path(), Some(&package)).map(Some),
            (Some(_), Some(_)) => {
                let cause = format!("it holds more than one {FILE_NAME}; name the one to use");
                return Err(ProblemError::InFile(path.to_owned(), cause));
            }
        }
    }
    Ok(None)
}

/// Turns the paths in a problem file into paths that can be opened.
#[derive(Clone, Copy)]
pub(super) struct Paths<'a> {
    /// Where the problem file is.
    pub folder: &'a Path,
    /// A package may come from anyone, so it must not make us read, or export, other files.
    pub must_stay_inside: bool,
}

impl Paths<'_> {
    pub fn resolve(self, name: &str) -> Result<PathBuf, String> {
        let path = self.folder.join(name);
        let real = path.canonicalize().map_err(|why| match why.kind() {
            io::ErrorKind::NotFound => {
                format!("there is no \"{name}\"; paths start at the folder of this file")
            }
            _ => format!("{name}: {why}"),
        })?;
        if self.must_stay_inside {
            let root = self.folder.join(".").canonicalize().map_err(|why| why.to_string())?;
            let has_link = WalkDir::new(&real).into_iter().flatten().any(|it| it.path_is_symlink());
            let goes_up = Path::new(name).components().any(|it| it == Component::ParentDir);
            if has_link || goes_up || Path::new(name).has_root() || !real.starts_with(root) {
                return Err(format!(
                    "a package's paths must stay inside it, but \"{name}\" leads outside or holds a link"
                ));
            }
        }
        Ok(path)
    }
}
