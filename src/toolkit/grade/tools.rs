//! What editors, build tools and operating systems put among a student's files.

use crate::toolkit::files::archive::Item;
use std::collections::HashSet;

#[rustfmt::skip]
const NAMES: [&str; 11] = [
    "__MACOSX", "__pycache__", "node_modules", "venv", "site-packages", "CMakeFiles", "nbproject",
    "Thumbs.db", "desktop.ini", "gradlew", "gradlew.bat",
];
/// The folders of build tools. Below `src`, a folder with such a name is the student's own code.
const BUILD_FOLDERS: [&str; 3] = ["build", "target", "gradle"];
/// Build scripts and settings that are written in one of the languages.
const BUILD_SCRIPTS: [&str; 5] =
    ["build.rs", "setup.py", "conftest.py", "gulpfile.js", "module-info.java"];
#[rustfmt::skip]
const ENDINGS: [&str; 12] = [
    ".class", ".o", ".obj", ".pyc", ".ppu", ".gch", ".pch", ".pdb", ".ilk",
    ".config.js", ".config.cjs", ".config.mjs",
];
/// The folders of a Python environment. The student's own files may lie beside them.
const OF_ENVIRONMENT: [&str; 9] =
    ["bin", "scripts", "lib", "lib64", "include", "share", "etc", "conda-meta", "pyvenv.cfg"];

/// Whether a file or folder of this name was made by a tool, wherever it lies.
pub(super) fn is_never_source(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("cmake-build-") || NAMES.contains(&name)
}

/// The folders of one container that hold a Python environment, which may have any name.
#[derive(Default)]
pub(super) struct Environments(HashSet<Vec<String>>);

impl Environments {
    pub fn notice(&mut self, item: &Item) {
        let is_mark = |name: &String| name == "pyvenv.cfg" || name == "conda-meta";
        self.0.extend(item.path.iter().position(is_mark).map(|at| item.path[..at].to_vec()));
    }

    /// The index of the first part of `path`, from `start` on, that names a file or folder made by a
    /// tool.
    pub fn tools_part(&self, path: &[String], start: usize) -> Option<usize> {
        (start..path.len()).find(|&at| {
            let (name, folder) = (path[at].as_str(), &path[..at]);
            let is_environment =
                || self.0.contains(folder) || folder[start..].ends_with(&["env".into()]);
            is_never_source(name)
                || (BUILD_FOLDERS.contains(&name) && !folder[start..].contains(&"src".into()))
                || BUILD_SCRIPTS.contains(&name)
                || ENDINGS.iter().any(|ending| name.ends_with(ending))
                || (OF_ENVIRONMENT.iter().any(|folder| folder.eq_ignore_ascii_case(name))
                    && is_environment())
        })
    }
}
