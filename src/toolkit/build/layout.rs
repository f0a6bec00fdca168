//! The folder that a compiler is given: where each file is put, and what the command line names.

use super::paths::{file_name, folded, folders_above};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The files of a project go into this folder, so that none can overwrite a file of ours.
pub const FOLDER: &str = "project/";

/// How one candidate is built. Each language adjusts it to the rules of its tools.
#[derive(Debug, Default)]
pub struct Layout {
    /// The sources for the compiler come first, beginning with the entry point. The other files
    /// follow, code before data and those nearest to the entry point first, and then our own.
    pub files: Vec<BuildFile>,
    /// The compiler's flags for this candidate. Initially they are the flags of its standard.
    pub flags: Vec<String>,
    /// The compiler's arguments for the project's own library, which is compiled first.
    pub library: Option<Vec<String>>,
    /// The words that tell the runtime what to start, if that is not the entry point's file.
    pub start: Option<Vec<String>>,
    /// The name of a search-path variable, and the folders within the build that it should list.
    pub search_path: Option<(&'static str, Vec<String>)>,
}

/// One file of a build.
#[derive(Clone, Debug, Default)]
pub struct BuildFile {
    /// Its path in the project, or empty for a file that we add.
    pub own_path: String,
    /// Its path in the build.
    pub path: String,
    /// What the compiler is given.
    pub bytes: Vec<u8>,
    /// The text as people are shown it.
    pub text: Arc<str>,
    /// Whether it is named on the compiler's command line.
    pub is_source: bool,
}

impl Layout {
    pub fn entry(&self) -> &BuildFile {
        &self.files[0]
    }

    /// The words for `{source}` in the compiler's command.
    pub fn words(&self) -> Vec<String> {
        let sources = self.files.iter().filter(|file| file.is_source).map(|file| &file.path);
        self.flags.iter().chain(sources).cloned().collect()
    }

    /// Adds a file that we generate, which is not part of the project.
    pub fn add(&mut self, path: String, text: &str) {
        self.files.push(BuildFile { path, bytes: text.into(), ..BuildFile::default() });
    }

    /// The nearest file called `name` beside or above the entry point.
    pub fn manifest(&self, name: &str) -> Option<&BuildFile> {
        folders_above(&self.entry().own_path).find_map(|folder| {
            self.files.iter().find(|file| file.own_path.strip_prefix(folder) == Some(name))
        })
    }

    /// The folders that hold a file whose name is `wanted`, and all their parent folders.
    pub fn folders(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let files = self.files.iter().filter(|file| wanted(file_name(&file.path)));
        let folders = files.flat_map(|file| folders_above(&file.path));
        folders.filter_map(|folder| folder.strip_suffix('/')).unique().map(str::to_owned).collect()
    }

    /// Returns a function that looks a path up among the files as Windows or macOS would, ignoring
    /// case, and gives the real path. If several files match, only an exact match counts.
    pub fn finder(&self) -> impl Fn(&str) -> Option<String> + use<> {
        let paths = self.files.iter().map(|file| file.path.clone());
        let by_folded: HashMap<_, _> = paths.into_group_map_by(|path| folded(path));
        move |wanted| match &by_folded.get(&folded(wanted))?[..] {
            [only] => Some(only.clone()),
            several => several.iter().find(|path| *path == wanted).cloned(),
        }
    }

    /// Drops each file whose path clashes with an earlier file or folder, as when two versions of a
    /// Java class are moved to one place.
    pub fn drop_conflicts(&mut self) {
        let (mut files, mut folders) = (HashSet::new(), HashSet::new());
        self.files.retain(|file| {
            let above = folders_above(&file.path).filter_map(|folder| folder.strip_suffix('/'));
            let above = Vec::from_iter(above.map(str::to_owned));
            let is_free = !folders.contains(&file.path)
                && !above.iter().any(|folder| files.contains(folder))
                && files.insert(file.path.clone());
            if is_free {
                folders.extend(above);
            }
            is_free
        });
    }
}
