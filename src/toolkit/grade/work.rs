//! One student's files, read under limits on their number, size and nesting.

use super::container::{Container, is_archive};
use super::tools::{ToolFiles, is_never_source, is_setup_script};
use crate::check::Code;
use crate::text::printable;
use crate::toolkit::build::{Language, Project};
use crate::toolkit::files::archive::{Archive, Contents, Item, Kind};
use crate::toolkit::files::{FileError, distinct_name, listed, shown};
use crate::toolkit::process::{MIB, Size};
use itertools::{Either, Itertools};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

// docs/projects.md states these limits.
const MOST_FILES: usize = 2_000;
const MOST_BYTES: u64 = 256 * MIB;
const MOST_SOURCE_BYTES: u64 = 16 * MIB;
const MOST_FOLDER_DEPTH: usize = 32;
const MOST_ARCHIVE_DEPTH: usize = 3;
const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 1024;
/// These two limits count tool-made files too, because an archive must be read to skip them.
const MOST_ARCHIVE_BYTES: u64 = 1024 * MIB;
const MOST_ARCHIVE_ENTRIES: usize = 200_000;
/// This many bytes of non-code files are kept, in case the program reads them.
const MOST_DATA_BYTES: u64 = 16 * MIB;
/// Reports, pictures and executables are listed but not read, so that they take no memory.
#[rustfmt::skip]
const NO_DATA: [&str; 16] = [
    "pdf", "doc", "docx", "odt", "ppt", "pptx", "xlsx", "png", "jpg", "jpeg", "gif", "bmp", "mp4",
    "exe", "dll", "jar",
];
/// Notes, settings and test data. If such a file cannot be read, no program is missing.
const TEXT_DATA: [&str; 8] = ["txt", "md", "json", "log", "csv", "in", "out", "ans"];

/// Why none of a student's work was run. The `Display` text must be escaped before it is shown.
#[derive(Clone, Debug, thiserror::Error)]
enum Ungraded {
    #[error("no source file ({})", Language::usual_extensions())]
    NoSource,
    #[error("`{0}` would leave its folder")]
    Escapes(String),
    #[error("`{0}` is a link, and links are not followed")]
    Link(String),
    #[error("`{0}` is not a regular file")]
    Special(String),
    #[error("`{0}` is unreadable: {1}")]
    Unreadable(String, String),
    #[error("more than {0} files")]
    TooMany(usize),
    #[error("more than {} of {}", Size(*.0), .1)]
    TooLarge(u64, &'static str),
    #[error("folders nested more than {MOST_FOLDER_DEPTH} deep")]
    DeepFolders,
    #[error("archives nested more than {MOST_ARCHIVE_DEPTH} deep")]
    DeepArchives,
    #[error("a name longer than {LONGEST_NAME} bytes, or a path longer than {LONGEST_PATH}")]
    LongName,
    #[error("{0}; it may hold the program, as the other files get {1}")]
    Incomplete(Box<Ungraded>, Code),
}

/// What a student handed in.
#[derive(Debug, Default)]
pub struct Work {
    /// The sources, unless there is nothing to run.
    pub project: Option<Arc<Project>>,
    ungraded: Option<Ungraded>,
    /// The paths of the student's own files.
    pub files: Vec<String>,
    /// The tool-made files and folders that were skipped, apart from hidden ones, each with whether
    /// it may be or hold a source.
    skipped: BTreeMap<String, bool>,
    /// The archives, links and other files that could not be read.
    unreadable: Vec<Ungraded>,
    /// Whether the program was rejected. Always true for `--project`, which is read before its run.
    may_be_rejected: bool,
}

impl Work {
    /// Whether it has a program, or may have one among the files that could not be read.
    pub(super) fn may_have_a_program(&self) -> bool {
        !matches!(self.ungraded, Some(Ungraded::NoSource))
    }

    /// The program whose result counts, if there is one.
    pub(super) fn graded_project(&self) -> Option<&Arc<Project>> {
        self.project.as_ref().filter(|_| self.ungraded.is_none())
    }

    /// Removes and returns the last unread file that may be or hold a source.
    fn take_unread_program(&mut self) -> Option<Ungraded> {
        let index = self.unreadable.iter().rposition(|unread| match unread {
            Ungraded::Link(path) | Ungraded::Special(path) | Ungraded::Unreadable(path, _) => {
                let name = path.strip_suffix(".gz").unwrap_or(path);
                !has_extension(name, &NO_DATA) && !has_extension(name, &TEXT_DATA)
            }
            _ => true,
        })?;
        Some(self.unreadable.remove(index))
    }

    /// Records that the program got the verdict `code`. If a file that could not be read may hold
    /// the real program, the rejection does not count, and the work gets no score.
    pub(super) fn reject(&mut self, code: Code) {
        self.may_be_rejected = true;
        self.ungraded =
            self.take_unread_program().map(|unread| Ungraded::Incomplete(unread.into(), code));
    }

    /// Why there is nothing to run, if so, and then whatever else may bear on the result.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.ungraded.iter().map(Ungraded::to_string));
        remarks.extend(self.unreadable.iter().take(3).map(Ungraded::to_string));
        if self.ungraded.is_some() {
            let found = if self.files.is_empty() { "no files".into() } else { listed(&self.files) };
            remarks.push(format!("found: {found}"));
        }
        let matters =
            |has_source: bool| self.ungraded.is_some() || (has_source && self.may_be_rejected);
        let left_out = self.skipped.iter().filter(|(_, has_source)| matters(**has_source));
        let left_out = Vec::from_iter(left_out.map(|(path, _)| path.clone()));
        remarks.extend((!left_out.is_empty()).then(|| format!("left out: {}", listed(&left_out))));
        remarks
    }
}

/// Reads the folder, archive or source at `path` as one program, for `--project`.
pub fn project(path: &Path) -> anyhow::Result<Work> {
    let (mut intake, name, is_folder) = (Intake::default(), distinct_name(path), path.is_dir());
    let mut read = || {
        let mut container =
            if is_folder { Container::open(path) } else { Container::single(path) }?;
        let mut tool_files = ToolFiles::default();
        container.each(|item, _| {
            tool_files.notice(&item);
            io::Result::Ok(())
        })?;
        container.each(|item, contents| {
            let tools_part = tool_files.tools_part(&item.path, 0).filter(|_| is_folder);
            intake.add(item, tools_part, contents);
            io::Result::Ok(())
        })
    };
    read().map_err(FileError::at(path))?;
    let folder = if is_folder || is_archive(&name) { path } else { path.parent().unwrap_or(path) };
    let work = Work { may_be_rejected: true, ..intake.finish(name, folder.into()) };
    let remarks = || printable(&work.remarks().join("; "));
    anyhow::ensure!(work.project.is_some(), "nothing to run in {}: {}", shown(path), remarks());
    Ok(work)
}

/// A [`Work`] whose files are still arriving.
#[derive(Default)]
pub(super) struct Intake {
    /// Each path with its bytes, if they may be needed for the build.
    pub files: BTreeMap<String, Option<Vec<u8>>>,
    work: Work,
    file_count: usize,
    bytes: u64,
    source_bytes: u64,
    data_bytes: u64,
    archive_bytes: u64,
    archive_entries: usize,
}

/// What ends the reading of an archive.
enum Stop {
    Refused(Ungraded),
    Unreadable(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Unreadable(error)
    }
}

impl Intake {
    /// Takes `item`, whose path is relative to the student's own folder. If the item was left by a
    /// tool, `tools_part` is the index of the part of the path that shows this, such as `venv`.
    pub fn add(&mut self, item: Item, tools_part: Option<usize>, contents: Contents) {
        if self.work.ungraded.is_none() {
            self.work.ungraded = self.try_add(item, tools_part, contents, 0).err();
            if self.work.ungraded.is_some() {
                self.files.values_mut().for_each(|bytes| *bytes = None);
            }
        }
    }

    fn try_add(
        &mut self,
        Item { path: parts, kind }: Item,
        tools_part: Option<usize>,
        contents: Contents,
        archive_depth: usize,
    ) -> Result<(), Ungraded> {
        let (mut path, name) = (parts.join("/"), parts.last().map_or("", String::as_str));
        let is_long =
            path.len() > LONGEST_PATH || parts.iter().any(|part| part.len() > LONGEST_NAME);
        path.truncate(path.floor_char_boundary(LONGEST_PATH));
        let size = match (kind, tools_part) {
            (Kind::Escaping, _) => return Err(Ungraded::Escapes(path)),
            (Kind::Folder, None) => return Ok(()),
            // A build folder's files are taken or left out one by one.
            (Kind::Folder, Some(_)) if !is_never_source(name) => return Ok(()),
            (kind, Some(at)) => {
                let is_hidden = parts[at].starts_with('.') || parts[at] == "__MACOSX";
                if !is_hidden && !is_long && self.work.skipped.len() < MOST_FILES {
                    let is_unsearched = matches!(kind, Kind::Folder) && name != "__pycache__";
                    *self.work.skipped.entry(parts[..=at].join("/")).or_default() |=
                        is_unsearched || Project::is_code(name);
                }
                return Ok(());
            }
            (Kind::Link, _) => Err(Ungraded::Link(path.clone())),
            (Kind::Special, _) => Err(Ungraded::Special(path.clone())),
            (Kind::Unreadable(cause), _) => Err(Ungraded::Unreadable(path.clone(), cause)),
            (Kind::File(size), _) => Ok(size),
        };
        self.file_count += 1;
        if self.file_count > MOST_FILES {
            return Err(Ungraded::TooMany(MOST_FILES));
        } else if parts.len() > MOST_FOLDER_DEPTH + 1 {
            return Err(Ungraded::DeepFolders);
        } else if is_long || path.contains('\0') {
            return Err(Ungraded::LongName);
        }
        self.files.insert(path.clone(), None);
        let Ok(size) = size.map_err(|why| self.work.unreadable.push(why)) else { return Ok(()) };
        if is_archive(name) {
            spend(&mut self.archive_bytes, size, MOST_ARCHIVE_BYTES, "archives")?;
            return self.add_archive(parts, contents, archive_depth + 1);
        }
        spend(&mut self.bytes, size, MOST_BYTES, "files")?;
        if Project::is_code(name) {
            spend(&mut self.source_bytes, size, MOST_SOURCE_BYTES, "source code")?;
        } else if has_extension(name, &NO_DATA) || self.data_bytes + size > MOST_DATA_BYTES {
            return Ok(());
        } else {
            self.data_bytes += size;
        }
        let mut bytes = Vec::with_capacity(size as usize);
        contents(&mut bytes)
            .map_err(|error| Ungraded::Unreadable(path.clone(), error.to_string()))?;
        if is_setup_script(name, &bytes) {
            self.files.remove(&path);
            self.work.skipped.insert(path, true);
        } else {
            self.files.insert(path, Some(bytes));
        }
        Ok(())
    }

    /// Adds an archive's files. They go into a folder with the archive's name, so they cannot
    /// replace any other files.
    fn add_archive(
        &mut self,
        folder: Vec<String>,
        contents: Contents,
        depth: usize,
    ) -> Result<(), Ungraded> {
        if depth > MOST_ARCHIVE_DEPTH {
            return Err(Ungraded::DeepArchives);
        }
        let mut read = || {
            let mut file = tempfile::tempfile()?;
            contents(&mut file)?;
            let mut archive = Archive::new(file)?;
            let tool_files = self.survey(&mut archive)?;
            archive.each(|Item { path, kind }, contents| {
                let tools_part = tool_files.tools_part(&path, 0).map(|at| folder.len() + at);
                let item = Item { path: [&folder[..], &path].concat(), kind };
                self.try_add(item, tools_part, contents, depth).map_err(Stop::Refused)
            })
        };
        match read() {
            Ok(()) => drop(self.files.remove(&folder.join("/"))),
            Err(Stop::Refused(why)) => return Err(why),
            Err(Stop::Unreadable(error)) => {
                self.work.unreadable.push(Ungraded::Unreadable(folder.join("/"), error.to_string()))
            }
        }
        Ok(())
    }

    /// Checks an archive against the limits, and finds what tools have made, before extraction.
    fn survey(&mut self, archive: &mut Archive) -> Result<ToolFiles, Stop> {
        let mut tool_files = ToolFiles::default();
        let is_stream = matches!(archive, Archive::Tar { .. });
        archive.each(|item, _| {
            self.archive_entries += 1;
            if self.archive_entries > MOST_ARCHIVE_ENTRIES {
                return Err(Stop::Refused(Ungraded::TooMany(MOST_ARCHIVE_ENTRIES)));
            }
            let name_bytes =
                item.path.iter().map(|part| (part.len() + size_of::<String>()) as u64).sum::<u64>();
            // In a zip we can skip what is left out, but a tar.gz must be unpacked to get past it.
            let size = if is_stream { item.kind.size() } else { 0 }.saturating_add(name_bytes);
            if item.path.len() <= MOST_FOLDER_DEPTH && name_bytes <= LONGEST_PATH as u64 {
                tool_files.notice(&item);
            }
            spend(&mut self.archive_bytes, size, MOST_ARCHIVE_BYTES, "archives")
                .map_err(Stop::Refused)
        })?;
        Ok(tool_files)
    }

    /// Completes the work. Messages will call the program `name`, and place its files in `folder`.
    pub fn finish(self, name: String, folder: PathBuf) -> Work {
        let Intake { files, mut work, .. } = self;
        let wrapping = wrapping_archives(&files).to_owned();
        let unwrapped =
            |path: String| path.strip_prefix(&wrapping).map(str::to_owned).unwrap_or(path);
        work.skipped = work
            .skipped
            .into_iter()
            .map(|(path, has_source)| (unwrapped(path), has_source))
            .collect();
        let files = Vec::from_iter(files.into_iter().map(|(path, bytes)| (unwrapped(path), bytes)));
        work.files = files.iter().map(|(path, _)| path.clone()).collect();
        if work.ungraded.is_none() {
            let (read, left_out) = files.into_iter().partition_map(|(path, bytes)| match bytes {
                Some(bytes) => Either::Left((path, bytes)),
                None => Either::Right(path),
            });
            let project = Project::new(name, folder, read);
            work.project = project.map(|project| Arc::new(Project { left_out, ..project }));
            if work.project.is_none() {
                work.ungraded = work.take_unread_program().or(Some(Ungraded::NoSource));
            }
        }
        work
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| extensions.contains(&&*own.to_lowercase()))
}

fn spend(spent: &mut u64, bytes: u64, limit: u64, what: &'static str) -> Result<(), Ungraded> {
    *spent = spent.saturating_add(bytes);
    if *spent > limit { Err(Ungraded::TooLarge(limit, what)) } else { Ok(()) }
}

/// The path prefix of the archives that hold all of the files, such as `hw.zip/`. Messages leave
/// the prefix out, because the student never saw it as a folder.
fn wrapping_archives(files: &BTreeMap<String, Option<Vec<u8>>>) -> &str {
    let Some(first) = files.keys().next() else { return "" };
    let ends = first.rmatch_indices('/').filter(|&(at, _)| is_archive(&first[..at]));
    let mut starts = ends.map(|(at, _)| &first[..=at]);
    starts.find(|start| files.keys().all(|path| path.starts_with(start))).unwrap_or_default()
}
