//! From a course system's downloads to each student's work.

use super::container::{Container, is_archive};
use super::naming::{KnownIds, Label, Owner, System, fit_for_a_file, moodle_label};
use super::register::{
    Register, absent, refuse_a_class_in_one_entry, refuse_repeated_ids, refuse_unknown_names,
    refuse_work_of_another,
};
use super::student::{Arrival, Student};
use super::tools::{self, ToolFiles};
use crate::text::printable;
use crate::toolkit::build::Language;
use crate::toolkit::files::archive::{Item, Kind};
use crate::toolkit::files::{FileError, distinct_name, shown};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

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
        let gradebook = options.known_ids.clone();
        for (index, path) in originals.iter().copied().chain(later).enumerate() {
            let is_later = index >= originals.len();
            let earlier = if is_later { &export.students[..] } else { &[] };
            let declared = [options.students.clone(), absent(earlier, &gradebook)].concat();
            let earlier = Register::of(earlier, &declared);
            let (system, students) = read_one(path, &options, &earlier, &mut export.warnings)
                .map_err(FileError::at(path))?;
            let may_be_empty = index == 0 && !sections.is_empty();
            ensure!(may_be_empty || !students.is_empty(), "no students in {}", shown(path));
            if options.system != Some(System::Plain) {
                refuse_work_of_another(&students, &earlier)?;
                refuse_a_class_in_one_entry(&students, system, options.system.is_none(), &earlier)?;
            }
            refuse_unknown_names(&students, &earlier)?;
            if export.system == System::Plain {
                export.system = system;
            }
            if !is_later {
                refuse_repeated_ids(&students, &export.students)?;
            }
            for Owner { name, id, .. } in students.iter().map(|student| &student.owner) {
                options.known_ids.extend(id.clone().map(|id| (id, name.clone())));
            }
            export.add(students, &earlier)?;
        }
        export.students.sort_by(|x, y| natord::compare_ignore_case(&x.owner.name, &y.owner.name));
        let mut stems = HashSet::new();
        let declared = Register::of(&[], &options.students);
        for student in &mut export.students {
            student.is_declared = declared.has(&student.owner);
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
    fn add(&mut self, mut students: Vec<Student>, earlier: &Register) -> Result<()> {
        let mut replaced = HashSet::new();
        // Programs go first, so that a warning about a report can say which program counts.
        students.sort_by_key(|student| !student.work.may_have_a_program());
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
            if before.work.may_have_a_program() && !student.work.may_have_a_program() {
                let (later, owner) = (distinct_name(&student.location), &before.owner);
                let counted = match replaced.contains(&index) {
                    true => distinct_name(&before.location),
                    false => format!("the earlier work of {owner}"),
                };
                self.warnings.push(format!("{later} has no source, so {counted} counts"));
                continue;
            }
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

fn read_one(
    path: &Path,
    options: &ExportOptions,
    earlier: &Register,
    warnings: &mut Vec<String>,
) -> io::Result<(System, Vec<Student>)> {
    let own_name = distinct_name(path.file_name().unwrap_or_default().as_ref());
    // A folder or archive that is named for a known student is that student's work.
    let is_source = !path.is_dir() && Language::of(path).is_some();
    let is_student = |name: &str, is_folder| earlier.has(&Label::plain(name, is_folder).owner);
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

    let (mut tool_files, mut starts) = (ToolFiles::default(), BTreeSet::new());
    container.each(|item, _| {
        tool_files.notice(&item);
        if !is_own(&item) {
            starts.insert(Vec::from_iter(item.path.into_iter().take(MOST_WRAPPERS + 1)));
        }
        io::Result::Ok(())
    })?;
    let is_packed = !is_single && !path.is_dir();
    let wrappers = wrappers(&starts, |name| is_packed && !is_student(name, true));
    root.extend(&wrappers);
    let top = wrappers.len();
    let names = names_at(&starts, top);
    let system = options.system.unwrap_or_else(|| System::of_names(&names));
    let labels = system.labels(&names, &options.known_ids);

    let mut arrivals = BTreeMap::<Owner, Arrival>::new();
    let mut skipped = BTreeSet::new();
    container.each(|item, contents| {
        let Some(name) = item.path.get(top) else { return Ok(()) };
        if is_own(&item) {
            return Ok(());
        }
        if let Some(clutter) = item.path[..=top].iter().find(|part| is_clutter(part)) {
            // A Mac's `._a.c` holds only the attributes of `a.c`.
            let file = item.path.last().filter(|file| !file.starts_with("._"));
            if file.is_some_and(|file| Language::of(file.as_ref()).is_some() || is_archive(file)) {
                skipped.insert(clutter.clone());
            }
            return Ok(());
        }
        let is_folder = item.path.len() > top + 1 || matches!(item.kind, Kind::Folder);
        let label =
            labels.get(name.as_str()).cloned().unwrap_or_else(|| Label::plain(name, is_folder));
        let arrival = arrivals.entry(label.owner.clone()).or_default();
        arrival.location = root.join(name);
        if !label.is_skipped {
            arrival.add(label, item, top, &tool_files, contents);
        }
        io::Result::Ok(())
    })?;
    warnings.extend(skipped.iter().map(|name| {
        let entry = distinct_name(&root.join(name));
        format!("{entry} is left out as hidden or made by a tool; rename it if it is a student's")
    }));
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
