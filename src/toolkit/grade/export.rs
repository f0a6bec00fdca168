//! From a course system's downloads to each student's work.

use super::container::Container;
use super::naming::{
    KnownIds, Label, Owner, System, fit_for_a_file, folder_of_students, moodle_label, name_key,
    without_canvas_number,
};
use super::tools::{self, Environments};
use super::work::{Intake, Work};
use crate::text::printable;
use crate::toolkit::build::{Language, Project};
use crate::toolkit::files::archive::{Contents, Item, Kind};
use crate::toolkit::files::{FileError, distinct_name, shown};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io;
use std::iter::repeat;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most folders that zipping and unzipping may have put around a course system's names.
const MOST_WRAPPERS: usize = 3;

/// Everyone who handed something in.
#[derive(Debug)]
pub struct Export {
    /// The course system of the first export that came from one.
    pub system: System,
    /// In the natural order of their names.
    pub students: Vec<Student>,
    /// What the teacher should look into. The texts must be escaped before they are shown.
    pub warnings: Vec<String>,
}

/// A student, or a team that handed in together.
#[derive(Debug)]
pub struct Student {
    pub owner: Owner,
    /// Whether the export marks the work as late, which only Canvas does.
    pub is_late: bool,
    pub work: Work,
    /// The export that the work came from, as the user named it.
    pub export: PathBuf,
    pub is_from_later_export: bool,
    /// The stem of the student's file names in the results. It is unique in the class.
    pub file_stem: String,
    /// The path of the student's page within the results.
    pub page: String,
    /// The student's Canvas uploads, to which feedback can be attached.
    pub(super) uploads: Vec<Upload>,
    /// Where the work lies in the export.
    location: PathBuf,
}

/// A file in a Canvas export, whose name there is `prefix` and then `name`.
#[derive(Debug)]
pub(super) struct Upload {
    pub prefix: String,
    pub name: String,
}

/// Options and hints for reading an export.
#[derive(Debug, Default)]
pub struct ExportOptions {
    /// The course system that the user named. If `None`, it is detected from the file names.
    pub system: Option<System>,
    /// The teacher's files, which may lie in an export's folder and belong to no student.
    pub own_files: Vec<PathBuf>,
    pub known_ids: KnownIds,
    /// More exports, whose students are in no other export. They may lie within one.
    pub sections: Vec<PathBuf>,
    /// The names of entries that the user has declared to be one student each.
    pub students: Vec<String>,
}

impl ExportOptions {
    fn declares(&self, owner: &Owner) -> bool {
        let key = name_key(&owner.name);
        let fits =
            |name: &String| *name == owner.name || (!key.is_empty() && name_key(name) == key);
        self.students.iter().any(fits)
    }
}

impl Export {
    /// Reads the exports at `paths`, each a folder, an archive or one student's source file. A
    /// student's work in a later export replaces that in an earlier one.
    pub fn read(paths: &[PathBuf], mut options: ExportOptions) -> Result<Export> {
        let mut export =
            Export { system: System::Plain, students: Vec::new(), warnings: Vec::new() };
        // An export that lies within another is not also a student of that one.
        let sections = std::mem::take(&mut options.sections);
        options.own_files.extend(paths.iter().chain(&sections).cloned());
        let (first, later) = paths.split_at(paths.len().min(1));
        let originals = Vec::from_iter(first.iter().chain(&sections));
        ensure!(
            originals.iter().filter_map(|path| path.canonicalize().ok()).all_unique(),
            "a --section is given twice, or is the first export itself"
        );
        for (index, path) in originals.iter().copied().chain(later).enumerate() {
            let is_later = index >= originals.len();
            let earlier = Register::of(if is_later { &export.students } else { &[] });
            let (system, students) =
                read_one(path, &options, &earlier).map_err(FileError::at(path))?;
            let may_be_empty = index == 0 && !sections.is_empty();
            ensure!(may_be_empty || !students.is_empty(), "no students in {}", shown(path));
            if options.system.is_none() {
                refuse_a_class_in_one_entry(&students, system, &options, &earlier)?;
            }
            refuse_unknown_names(&students, &options, &earlier)?;
            if export.system == System::Plain {
                export.system = system;
            }
            for Owner { name, id, .. } in students.iter().map(|student| &student.owner) {
                options.known_ids.extend(id.clone().map(|id| (id, name.clone())));
            }
            export.add(students, &earlier)?;
        }
        export.students.sort_by(|x, y| natord::compare_ignore_case(&x.owner.name, &y.owner.name));
        let mut stems = HashSet::new();
        for student in &mut export.students {
            student.file_stem = free_stem(&student.owner, &mut stems);
            student.page = format!("feedback/{}.html", student.file_stem);
            if student.owner.is_in_doubt() {
                let advice = match student.owner.system {
                    System::Canvas => {
                        "give Canvas's sheet with --gradebook, or delete the underscore that joins \
                         a number to the team's name or to the student's own file name"
                    }
                    _ => "delete the underscores from the assignment's title in that name",
                };
                export.warnings.push(format!(
                    "the ID of {} is unclear, as the name of {} can be read in two ways; {advice}",
                    student.owner.name,
                    distinct_name(&student.location)
                ));
            }
        }
        Ok(export)
    }

    /// Adds the students of one export to those of the `earlier` ones.
    fn add(&mut self, students: Vec<Student>, earlier: &Register) -> Result<()> {
        let mut replaced = HashSet::new();
        for mut student in students {
            student.is_from_later_export = !earlier.owners.is_empty();
            let (name, export) = (printable(&student.owner.name), shown(&student.export));
            let index = match earlier.find(&student.owner)[..] {
                [] => {
                    self.students.push(student);
                    continue;
                }
                [index] => index,
                ref several => bail!(
                    "{export}: the name `{name}` fits {}; name the work as the earlier export does",
                    printable(&several.iter().map(|&index| &earlier.owners[index]).join(" and "))
                ),
            };
            let before = &mut self.students[index];
            ensure!(
                replaced.insert(index),
                "{} and {} both fit {}; remove one of them",
                shown(&before.location),
                shown(&student.location),
                printable(&before.owner.to_string())
            );
            // Work that came by mail keeps the earlier ID, so that the course system can match it.
            if student.owner.system == System::Plain {
                student.owner = before.owner.clone();
                student.uploads = std::mem::take(&mut before.uploads);
            }
            *before = student;
        }
        Ok(())
    }
}

/// The owners in the earlier exports, by what identifies them.
struct Register {
    owners: Vec<Owner>,
    by_id: HashMap<(System, String), Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    /// Whether each owner is surely a student, and not a stray file such as the assignment's text.
    is_student: Vec<bool>,
}

impl Register {
    fn of(students: &[Student]) -> Register {
        let owners = Vec::from_iter(students.iter().map(|student| student.owner.clone()));
        let numbered = owners.iter().zip(0..);
        let ids = numbered
            .clone()
            .filter_map(|(owner, at)| Some(((owner.system, owner.id.clone()?), at)));
        let names =
            numbered.flat_map(|(owner, at)| keys_in_any_order(owner).into_iter().zip(repeat(at)));
        let is_student =
            |student: &Student| student.owner.id.is_some() || student.work.project.is_some();
        Register {
            by_id: ids.into_group_map(),
            by_name: names.into_group_map(),
            is_student: students.iter().map(is_student).collect(),
            owners,
        }
    }

    /// The indices of the owners that `owner` may be. Names count only where IDs cannot be compared.
    fn find(&self, owner: &Owner) -> Vec<usize> {
        if let Some(found) = owner.id.clone().and_then(|id| self.by_id.get(&(owner.system, id))) {
            return found.clone();
        }
        let keys = keys_in_any_order(owner);
        let namesakes = keys.iter().filter_map(|key| self.by_name.get(key)).flatten().copied();
        let fits = |&index: &usize| {
            let other = &self.owners[index];
            // Canvas puts the family name first, so `leeann` is `Ann Lee`.
            let is_same = match name_key(&owner.name) {
                key if key.is_empty() => other.name == owner.name,
                key => {
                    key == name_key(&other.name)
                        || [owner.system, other.system].contains(&System::Canvas)
                }
            };
            is_same && !have_comparable_ids(owner, other)
        };
        namesakes.filter(fits).sorted().dedup().collect()
    }

    fn has(&self, owner: &Owner) -> bool {
        self.find(owner).into_iter().any(|index| self.is_student[index])
    }
}

/// The `name_key` of each rotation of the words in the owner's name.
fn keys_in_any_order(owner: &Owner) -> Vec<String> {
    let name = &owner.name;
    let starts = name.match_indices([' ', '_', '-', '.']).map(|(start, _)| start).take(8);
    let rotated = starts.map(|start| name_key(&format!("{} {}", &name[start..], &name[..start])));
    [name_key(name)].into_iter().chain(rotated).unique().collect()
}

fn read_one(
    path: &Path,
    options: &ExportOptions,
    earlier: &Register,
) -> io::Result<(System, Vec<Student>)> {
    let own_name = distinct_name(path.file_name().unwrap_or_default().as_ref());
    // A folder or archive that is named for a known student is that student's work.
    let is_source = !path.is_dir() && Language::of(path).is_some();
    let is_student = |name: &str, is_folder| {
        let owner = Label::plain(name, is_folder).owner;
        earlier.has(&owner) || options.declares(&owner)
    };
    let is_single = is_source || is_student(&own_name, path.is_dir());
    let (mut container, mut root) = match is_single {
        true => (Container::single(path)?, path.with_file_name("")),
        false => (Container::open(path)?, path.to_owned()),
    };
    let own_files =
        Vec::from_iter(options.own_files.iter().filter_map(|file| path_within(path, file)));
    let is_own = |item: &Item| {
        own_files.iter().any(|file| item.path[usize::from(is_single)..].starts_with(file))
    };

    let (mut environments, mut starts) = (Environments::default(), BTreeSet::new());
    container.each(|item, _| {
        environments.notice(&item);
        if !is_own(&item) {
            starts.insert(Vec::from_iter(item.path.into_iter().take(MOST_WRAPPERS + 1)));
        }
        io::Result::Ok(())
    })?;
    let is_archive = !is_single && !path.is_dir();
    let wrappers = wrappers(&starts, |name| is_archive && !is_student(name, true));
    root.extend(&wrappers);
    let top = wrappers.len();
    let names = names_at(&starts, top);
    let system = options.system.unwrap_or_else(|| System::of_names(&names));
    let labels = system.labels(&names, &options.known_ids);

    let mut arrivals = BTreeMap::<Owner, Arrival>::new();
    container.each(|item, contents| {
        let Some(name) = item.path.get(top) else { return Ok(()) };
        if is_own(&item) || item.path[..=top].iter().any(|part| is_clutter(part)) {
            return Ok(());
        }
        let is_folder = item.path.len() > top + 1 || matches!(item.kind, Kind::Folder);
        let label =
            labels.get(name.as_str()).cloned().unwrap_or_else(|| Label::plain(name, is_folder));
        let arrival = arrivals.entry(label.owner.clone()).or_default();
        arrival.location = root.join(name);
        if !label.is_skipped {
            arrival.add(label, item, top, &environments, contents);
        }
        io::Result::Ok(())
    })?;
    let students = arrivals.into_iter().map(|(owner, arrival)| arrival.finish(owner, path));
    Ok((system, students.collect()))
}

/// The folders that zipping and unzipping have put around the students' entries. Every lone folder
/// above a course system's names is such a wrapper. Above plain names, only the outermost folder
/// can be a wrapper, and `is_wrapper` decides.
fn wrappers(starts: &BTreeSet<Vec<String>>, is_wrapper: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut folders = Vec::new();
    for depth in 0..=MOST_WRAPPERS {
        let names = names_at(starts, depth);
        if System::of_names(&names) != System::Plain {
            return folders;
        }
        match names[..] {
            [name] if !names_at(starts, depth + 1).is_empty() => folders.push(name),
            _ => break,
        }
    }
    folders.into_iter().take(1).filter(|name| is_wrapper(name)).collect()
}

/// A name that no earlier export has may be a new student's, or a misspelling. If it may stand for
/// a student whose earlier work would then keep its score, the user must say which it is.
fn refuse_unknown_names(
    students: &[Student],
    options: &ExportOptions,
    earlier: &Register,
) -> Result<()> {
    let replaced = students.iter().flat_map(|student| earlier.find(&student.owner));
    let replaced = HashSet::<_>::from_iter(replaced);
    let kept = (0..earlier.owners.len())
        .filter(|index| earlier.is_student[*index] && !replaced.contains(index));
    let kept = kept.map(|index| &earlier.owners[index]);
    let kinds = Vec::from_iter(kept.unique_by(|owner| (owner.system, owner.id.is_some())));
    let unknown = students.iter().filter(|Student { owner, work, .. }| {
        work.may_have_a_program()
            && !options.declares(owner)
            && earlier.find(owner).is_empty()
            && kinds.iter().any(|other| !have_comparable_ids(owner, other))
    });
    let unknown = Vec::from_iter(unknown);
    let Some(first) = unknown.first() else { return Ok(()) };
    bail!(
        "{}: no earlier export has {}. To replace a student's work, name the file or folder as \
         the earlier export names the student. For a new student, add --student NAME; for a whole \
         export of new students, put --section before it",
        shown(&first.export),
        unknown.iter().map(|student| format!("`{}`", printable(&student.owner.name))).join(", ")
    )
}

fn have_comparable_ids(one: &Owner, other: &Owner) -> bool {
    one.system == other.system && one.id.is_some() && other.id.is_some()
}

/// One student's folder with several programs looks just like a folder of several students, so the
/// user must say which it is.
fn refuse_a_class_in_one_entry(
    students: &[Student],
    system: System,
    options: &ExportOptions,
    earlier: &Register,
) -> Result<()> {
    let is_known = |owner: &Owner| earlier.has(owner) || options.declares(owner);
    let of_system = |system| {
        let with_programs = students.iter().filter(|student| student.work.project.is_some());
        with_programs.filter(move |student| student.owner.system == system)
    };
    let folder_of = |student: &Student| {
        let project = student.work.project.as_ref().filter(|_| !is_known(&student.owner))?;
        Some(student.location.join(folder_of_programs(project)?))
    };
    // A teacher's own names, such as `lab_3_2024001_ann.c`, may look like those of one Canvas user.
    if let Some(first) = of_system(System::Canvas).next()
        && of_system(System::Canvas).all(|student| folder_of(student).is_some())
    {
        bail!(
            "the names in {} look like Canvas's, and then `{}` has several programs; \
             say which they are with --system canvas or --system plain",
            shown(&first.export),
            printable(&first.owner.name)
        );
    }
    let unclear = of_system(System::Plain).filter_map(|entry| Some((entry, folder_of(entry)?)));
    let (entries, folders): (Vec<_>, Vec<_>) = unclear.unzip();
    // Late work must be matched with the earlier students, which a section never is.
    let flag = if earlier.owners.is_empty() { "--section " } else { "" };
    let arguments = folders.iter().map(|at| format!("{flag}{}", shown(at.components().as_path())));
    ensure!(
        entries.is_empty(),
        "there are several programs in {}, which may be from one student or from several. For \
         several, add {}, unpacked if need be. For one, add --student NAME{}",
        entries.iter().map(|entry| format!("`{}`", printable(&entry.owner.name))).join(", "),
        arguments.format(" "),
        match system == System::Plain && earlier.owners.is_empty() {
            true => ", or --system plain if every entry is one student",
            false => "",
        }
    );
    Ok(())
}

/// The folder of `project` whose programs may be from different students.
fn folder_of_programs(project: &Arc<Project>) -> Option<&str> {
    // Finding the entry points means reading every source, so the names alone are tried first.
    folder_of_students(project.files.keys().filter(|path| Language::of(path.as_ref()).is_some()))?;
    // Identical files count as one entry point, but may be from two students.
    let programs = project.entry_points().into_iter().map(|path| &project.files[&path]);
    let programs = HashSet::<_>::from_iter(programs.filter(|bytes| !bytes.is_empty()));
    let files = project.files.iter().filter(|(_, bytes)| programs.contains(bytes));
    folder_of_students(files.map(|(path, _)| path))
}

/// A student whose files are still being read.
#[derive(Default)]
struct Arrival {
    intake: Intake,
    is_late: bool,
    uploads: Vec<Upload>,
    location: PathBuf,
}

impl Arrival {
    /// Adds `item` to the student's work. `label` was read from the part `top` of the item's path.
    fn add(
        &mut self,
        label: Label,
        item: Item,
        top: usize,
        environments: &Environments,
        contents: Contents,
    ) {
        // Tools' files are recognised by name, so the number that Canvas adds is removed first.
        let usual_name = match &label.own_name {
            Some(name) if label.owner.system == System::Canvas => Some(without_canvas_number(name)),
            other => other.clone(),
        };
        let first_own_part = top + usize::from(label.own_name.is_none());
        let tools_part = environments
            .tools_part(usual_name.as_slice(), 0)
            .or_else(|| environments.tools_part(&item.path, top + 1).map(|at| at - first_own_part));
        self.is_late |= label.is_late;
        if item.path.len() == top + 1 && !matches!(item.kind, Kind::Folder) {
            let upload = label.upload_prefix.zip(label.own_name.clone());
            self.uploads.extend(upload.map(|(prefix, name)| Upload { prefix, name }));
        }
        let path = label.own_name.into_iter().chain(item.path.into_iter().skip(top + 1));
        self.intake.add(Item { path: path.collect(), ..item }, tools_part, contents);
    }

    fn finish(mut self, owner: Owner, export: &Path) -> Student {
        self.undo_canvas_numbers();
        Student {
            work: self.intake.finish(owner.name.clone(), PathBuf::new()),
            owner,
            is_late: self.is_late,
            export: export.to_owned(),
            is_from_later_export: false,
            file_stem: String::new(),
            page: String::new(),
            uploads: self.uploads,
            location: self.location,
        }
    }

    /// Removes the numbers that Canvas adds to names, as in `jug-1.h`. A number stays if it seems
    /// to be the student's own: if it tells two files apart, or if a file mentions the numbered
    /// name.
    fn undo_canvas_numbers(&mut self) {
        let files = &mut self.intake.files;
        let plain_names =
            Vec::from_iter(self.uploads.iter().map(|upload| without_canvas_number(&upload.name)));
        for (Upload { name, .. }, plain_name) in self.uploads.iter().zip(&plain_names) {
            let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
            let quotations = [
                format!("{name}\""),
                format!("{name}'"),
                format!("/{stem}\""),
                format!("/{stem}'"),
            ];
            let is_quoted = |text: &Vec<u8>| {
                quotations
                    .iter()
                    .any(|quoted| memchr::memmem::find(text, quoted.as_bytes()).is_some())
            };
            if name != plain_name
                && plain_names.iter().filter(|other| *other == plain_name).count() == 1
                && !files.values().flatten().any(is_quoted)
                && let Some(bytes) = files.remove(name)
            {
                files.insert(plain_name.clone(), bytes);
            }
        }
    }
}

/// A name for the files of `owner` that is not yet `taken`, even where letter case is ignored.
fn free_stem(owner: &Owner, taken: &mut HashSet<String>) -> String {
    let id = owner.id.as_ref().filter(|&id| *id != owner.name);
    let id = id.map(|id| format!("_{:.20}", fit_for_a_file(id))).unwrap_or_default();
    let start = fit_for_a_file(&owner.name) + &id;
    let numbered = (2..).map(|number| format!("{start} ({number})"));
    let mut stems = [start.clone()].into_iter().chain(numbered);
    stems.find(|stem| taken.insert(stem.to_lowercase())).expect("there is no end of numbers")
}

/// Whether `name`, at the top of an export, was left by a tool. A leading dot is not enough,
/// because a student's name in Moodle may begin with a dot too.
fn is_clutter(name: &str) -> bool {
    name.starts_with("._")
        || (tools::is_never_source(name) && name != ".." && moodle_label(name).is_none())
}

/// The different names at `depth` in `paths`, without clutter.
fn names_at(paths: &BTreeSet<Vec<String>>, depth: usize) -> Vec<&str> {
    let paths = paths.iter().filter_map(|path| path.get(..=depth));
    let kept = paths.filter(|path| !path.iter().any(|part| is_clutter(part)));
    kept.map(|path| path[depth].as_str()).unique().collect()
}

/// The parts of the path that leads from `folder` down to `file`, if one does.
fn path_within(folder: &Path, file: &Path) -> Option<Vec<String>> {
    let (folder, file) = (folder.canonicalize().ok()?, file.canonicalize().ok()?);
    let parts = file.strip_prefix(folder).ok()?.iter().map(|part| distinct_name(part.as_ref()));
    Some(Vec::from_iter(parts)).filter(|parts| !parts.is_empty())
}
