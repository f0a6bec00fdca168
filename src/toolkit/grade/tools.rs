//! What editors, build tools and operating systems put among a student's files.

use crate::toolkit::build::Project;
use crate::toolkit::files::archive::Item;
use std::collections::HashSet;

#[rustfmt::skip]
const NAMES: [&str; 11] = [
    "__MACOSX", "__pycache__", "node_modules", "venv", "site-packages", "CMakeFiles", "nbproject",
    "Thumbs.db", "desktop.ini", "gradlew", "gradlew.bat",
];
/// The folders of build tools. Students use these names too, so the sources in them are kept.
const BUILD_FOLDERS: [&str; 3] = ["build", "target", "gradle"];
/// The files of build tools, each with the names that belong to the tool if they lie beside it.
const MANIFESTS: [(&str, &[&str]); 6] = [
    ("Cargo.toml", &["target", "build.rs"]),
    ("pom.xml", &["target"]),
    ("build.gradle", &["build"]),
    ("build.gradle.kts", &["build"]),
    ("pyproject.toml", &["build"]),
    ("setup.py", &["build"]),
];
/// Build scripts and settings that are written in one of the languages, under reserved names.
const BUILD_SCRIPTS: [&str; 3] = ["conftest.py", "gulpfile.js", "module-info.java"];
const ENDINGS: [&str; 9] = [".class", ".o", ".obj", ".pyc", ".ppu", ".gch", ".pch", ".pdb", ".ilk"];
/// The folders of a Python environment. The student's own files may lie beside them.
const OF_ENVIRONMENT: [&str; 9] =
    ["bin", "scripts", "lib", "lib64", "include", "share", "etc", "conda-meta", "pyvenv.cfg"];

/// Whether a file or folder of this name was made by a tool, wherever it lies.
pub(super) fn is_never_source(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("cmake-build-") || NAMES.contains(&name)
}

/// Whether this is the script that packages a Python project, and not a module of the same name.
pub(super) fn is_setup_script(name: &str, text: &[u8]) -> bool {
    let mentions = |library: &[u8]| memchr::memmem::find(text, library).is_some();
    name == "setup.py" && (mentions(b"setuptools") || mentions(b"distutils"))
}

/// What tools have made in one container, as far as other files show it.
#[derive(Default)]
pub(super) struct ToolFiles {
    /// The folders that hold a Python environment, which may have any name.
    environments: HashSet<Vec<String>>,
    /// The paths that belong to a build tool because its manifest lies beside them.
    built: HashSet<Vec<String>>,
}

impl ToolFiles {
    pub fn notice(&mut self, item: &Item) {
        let is_mark = |name: &String| name == "pyvenv.cfg" || name == "conda-meta";
        let environment = item.path.iter().position(is_mark).map(|at| item.path[..at].to_vec());
        self.environments.extend(environment);
        if let Some((name, folder)) = item.path.split_last()
            && let Some((_, names)) = MANIFESTS.iter().find(|(manifest, _)| manifest == name)
        {
            self.built.extend(names.iter().map(|&name| [folder, &[name.to_owned()]].concat()));
        }
    }

    /// The index of the first part of `path`, from `start` on, that names a file or folder made by a
    /// tool.
    pub fn tools_part(&self, path: &[String], start: usize) -> Option<usize> {
        let is_code = path.last().is_some_and(|name| Project::is_code(name));
        (start..path.len()).find(|&at| {
            let (name, folder) = (path[at].as_str(), &path[..at]);
            let is_environment =
                || self.environments.contains(folder) || folder[start..].ends_with(&["env".into()]);
            is_never_source(name)
                || self.built.contains(&path[..=at])
                || (BUILD_FOLDERS.contains(&name)
                    && !is_code
                    && !folder[start..].contains(&"src".into()))
                || BUILD_SCRIPTS.contains(&name)
                || ENDINGS.iter().any(|ending| name.ends_with(ending))
                || (OF_ENVIRONMENT.iter().any(|folder| folder.eq_ignore_ascii_case(name))
                    && is_environment())
        })
    }
}
