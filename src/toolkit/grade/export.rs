//! From a course system's download to each student's work.

use super::container::{Container, Item, Kind};
use super::naming::{Label, Owner, System, fit_for_a_file, without_canvas_number};
use super::tools::{self, Environments};
use super::work::{Intake, Work};
use crate::toolkit::files::{FileError, distinct_name, shown};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

/// Everyone who handed something in.
#[derive(Debug)]
pub struct Export {
    /// Whose names it has.
    pub system: System,
    /// In the natural order of their names.
    pub students: Vec<Student>,
}

/// A student, or a team that handed in together.
#[derive(Debug)]
pub struct Student {
    /// Who it is.
    pub owner: Owner,
    /// Whether the export marks the work as late, which only Canvas does.
    pub is_late: bool,
    /// What was handed in.
    pub work: Work,
    /// The path of the student's page within the results. No other student has the same.
    pub page: String,
    /// The files on which Canvas takes feedback.
    pub(super) uploads: Vec<Upload>,
}

/// A file in a Canvas export, whose name there is `prefix` and then `name`.
#[derive(Debug)]
pub(super) struct Upload {
    pub prefix: String,
    pub name: String,
}

/// Why an export cannot be graded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ExportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("no students in {}", shown(.0))]
    NoStudents(PathBuf),
}

impl Export {
    /// Reads the folder or archive at `path`, with the names of `system` or else of the one that
    /// they fit. The teacher's `own_files` may lie in that folder, and belong to no student.
    pub fn read(
        path: &Path,
        system: Option<System>,
        own_files: &[&Path],
    ) -> Result<Export, ExportError> {
        let own_files = Vec::from_iter(own_files.iter().filter_map(|it| path_within(path, it)));
        let export = Container::open(path).and_then(|it| Export::of(it, system, &own_files));
        match export.map_err(FileError::at(path))? {
            export if export.students.is_empty() => Err(ExportError::NoStudents(path.into())),
            export => Ok(export),
        }
    }

    fn of(
        mut container: Container,
        system: Option<System>,
        own_files: &[Vec<String>],
    ) -> io::Result<Export> {
        let is_own = |item: &Item| own_files.iter().any(|it| item.path.starts_with(it));
        let (mut environments, mut starts) = (Environments::default(), BTreeSet::new());
        container.each(|item, _| {
            environments.notice(&item);
            if !is_own(&item) {
                starts.insert(Vec::from_iter(item.path.into_iter().take(2)));
            }
            io::Result::Ok(())
        })?;
        // Zipping a folder wraps everything in that folder, and unzipping often adds another.
        let (outer, inner) = (names_at(&starts, 0), names_at(&starts, 1));
        let is_wrapped = outer.len() == 1
            && System::of_names(&outer) == System::Plain
            && !inner.is_empty()
            && (!matches!(container, Container::Folder(_))
                || System::of_names(&inner) != System::Plain);
        let top = usize::from(is_wrapped);
        let system = system.unwrap_or(System::of_names(if is_wrapped { &inner } else { &outer }));

        let mut arrivals = BTreeMap::<Owner, Arrival>::new();
        container.each(|item, contents| {
            let name = item.path.get(top).filter(|_| !is_own(&item));
            if let Some(name) = name.filter(|_| !item.path[..=top].iter().any(|it| is_clutter(it)))
            {
                let is_folder = item.path.len() > top + 1 || matches!(item.kind, Kind::Folder);
                let Label { owner, is_late, own_name, upload_prefix } =
                    system.label(name, is_folder);
                // Tools' files are recognised by name, so the number that Canvas adds is removed
                // first.
                let usual_name = match &own_name {
                    Some(it) if owner.system == System::Canvas => Some(without_canvas_number(it)),
                    other => other.clone(),
                };
                let tools_part = match usual_name {
                    Some(name)
                        if environments.tools_part(std::slice::from_ref(&name), 0).is_some() =>
                    {
                        Some(0)
                    }
                    _ => environments
                        .tools_part(&item.path, top + 1)
                        .map(|at| at - top - usize::from(own_name.is_none())),
                };
                let arrival = arrivals.entry(owner).or_default();
                arrival.is_late |= is_late;
                let upload = upload_prefix.zip(own_name.clone()).filter(|_| !is_folder);
                arrival.uploads.extend(upload.map(|(prefix, name)| Upload { prefix, name }));
                let path = own_name.into_iter().chain(item.path.into_iter().skip(top + 1));
                arrival.intake.add(Item { path: path.collect(), ..item }, tools_part, contents);
            }
            io::Result::Ok(())
        })?;
        let mut pages = BTreeSet::new();
        let students =
            arrivals.into_iter().map(|(owner, it)| it.finish(free_page(&owner, &mut pages), owner));
        let mut students = Vec::from_iter(students);
        students.sort_by(|x, y| natord::compare_ignore_case(&x.owner.name, &y.owner.name));
        Ok(Export { system, students })
    }
}

/// A student whose files are still being read.
#[derive(Default)]
struct Arrival {
    intake: Intake,
    is_late: bool,
    uploads: Vec<Upload>,
}

impl Arrival {
    fn finish(mut self, page: String, owner: Owner) -> Student {
        self.undo_canvas_numbers();
        let work = self.intake.finish(owner.name.clone(), PathBuf::new());
        Student { owner, is_late: self.is_late, work, page, uploads: self.uploads }
    }

    /// Removes the numbers that Canvas adds to names, as in `jug-1.h`. A number stays if it seems
    /// to be the student's own: if it tells two files apart, or if a file mentions the numbered
    /// name.
    fn undo_canvas_numbers(&mut self) {
        let files = &mut self.intake.files;
        let plain_names =
            Vec::from_iter(self.uploads.iter().map(|it| without_canvas_number(&it.name)));
        for (Upload { name, .. }, plain_name) in self.uploads.iter().zip(&plain_names) {
            let stem = name.rsplit_once('.').map_or(name.as_str(), |it| it.0);
            let quotations = [
                format!("{name}\""),
                format!("{name}'"),
                format!("/{stem}\""),
                format!("/{stem}'"),
            ];
            let is_quoted = |text: &Vec<u8>| {
                quotations.iter().any(|it| memchr::memmem::find(text, it.as_bytes()).is_some())
            };
            if name != plain_name
                && plain_names.iter().filter(|it| *it == plain_name).count() == 1
                && !files.values().flatten().any(is_quoted)
                && let Some(bytes) = files.remove(name)
            {
                files.insert(plain_name.clone(), bytes);
            }
        }
    }
}

/// A path for the page of `owner` that is not yet `taken`, even where letter case is ignored.
fn free_page(owner: &Owner, taken: &mut BTreeSet<String>) -> String {
    let id = owner.id.as_ref().map(|it| format!("_{it:.20}")).unwrap_or_default();
    let start = format!("feedback/{}{id}", fit_for_a_file(&owner.name));
    let numbered = (2..).map(|number| format!("{start} ({number}).html"));
    let mut paths = [format!("{start}.html")].into_iter().chain(numbered);
    paths.find(|it| taken.insert(it.to_lowercase())).expect("there is no end of numbers")
}

/// Whether a tool has left this at the top of an export. A student's name in Moodle may begin with
/// a dot, as a hidden file's does.
fn is_clutter(name: &str) -> bool {
    let is_a_students = name == ".." || System::Moodle.own_label(name).is_some();
    name.starts_with("._") || (tools::is_never_source(name) && !is_a_students)
}

/// The different names at `depth` in `paths`, without clutter.
fn names_at(paths: &BTreeSet<Vec<String>>, depth: usize) -> Vec<&str> {
    let paths = paths.iter().filter_map(|it| it.get(..=depth));
    let kept = paths.filter(|path| !path.iter().any(|it| is_clutter(it)));
    Vec::from_iter(BTreeSet::from_iter(kept.map(|path| path[depth].as_str())))
}

/// The parts of the path that leads from `folder` down to `file`, if one does.
fn path_within(folder: &Path, file: &Path) -> Option<Vec<String>> {
    let (folder, file) = (folder.canonicalize().ok()?, file.canonicalize().ok()?);
    let parts = file.strip_prefix(folder).ok()?.iter().map(|it| distinct_name(it.as_ref()));
    Some(Vec::from_iter(parts)).filter(|it| !it.is_empty())
}
