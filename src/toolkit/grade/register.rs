//! Who the entries of an export are: earlier students, new ones, or a question for the user.

use super::naming::{Owner, System, folder_of_students, name_key, regex, stem};
use super::student::Student;
use crate::text::printable;
use crate::toolkit::build::{Language, Project};
use crate::toolkit::files::shown;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::iter::repeat;
use std::sync::Arc;

/// The owners in the earlier exports, by what identifies them, and the user's `--student` names.
pub(super) struct Register {
    pub owners: Vec<Owner>,
    by_id: HashMap<(System, String), Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    /// Whether each owner is surely a student, and not a stray file such as the assignment's text.
    is_student: Vec<bool>,
    declared: Vec<String>,
}

impl Register {
    pub fn of(students: &[Student], declared: &[String]) -> Register {
        let owners = Vec::from_iter(students.iter().map(|student| student.owner.clone()));
        let numbered = owners.iter().zip(0..);
        let ids = numbered
            .clone()
            .filter_map(|(owner, at)| Some(((owner.system, owner.id.clone()?), at)));
        let names =
            numbered.flat_map(|(owner, at)| keys_in_any_order(owner).into_iter().zip(repeat(at)));
        let is_student =
            |student: &Student| student.owner.id.is_some() || student.work.may_have_a_program();
        Register {
            by_id: ids.into_group_map(),
            by_name: names.into_group_map(),
            is_student: students.iter().map(is_student).collect(),
            owners,
            declared: declared.to_vec(),
        }
    }

    /// The indices of the owners that `owner` may be. Names count only where IDs cannot be compared.
    pub fn find(&self, owner: &Owner) -> Vec<usize> {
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

    /// Whether `owner` is known to be one student.
    pub fn has(&self, owner: &Owner) -> bool {
        let key = name_key(&owner.name);
        let fits =
            |name: &String| *name == owner.name || (!key.is_empty() && name_key(name) == key);
        self.declared.iter().any(fits)
            || self.find(owner).into_iter().any(|index| self.is_student[index])
    }
}

/// The `name_key` of each rotation of the words in the owner's name.
fn keys_in_any_order(owner: &Owner) -> Vec<String> {
    let name = &owner.name;
    let starts = name.match_indices([' ', '_', '-', '.']).map(|(start, _)| start).take(8);
    let rotated = starts.map(|start| name_key(&format!("{} {}", &name[start..], &name[..start])));
    [name_key(name)].into_iter().chain(rotated).unique().collect()
}

/// A name that no earlier export has may be a new student's, or a misspelling. If it may stand for
/// a student whose earlier work would then keep its score, the user must say which it is.
pub(super) fn refuse_unknown_names(students: &[Student], earlier: &Register) -> Result<()> {
    let with_programs = || students.iter().filter(|student| student.work.may_have_a_program());
    let replaced = with_programs().flat_map(|student| earlier.find(&student.owner));
    let replaced = HashSet::<_>::from_iter(replaced);
    let kept = (0..earlier.owners.len())
        .filter(|index| earlier.is_student[*index] && !replaced.contains(index));
    let kept = kept.map(|index| &earlier.owners[index]);
    let kinds = Vec::from_iter(kept.unique_by(|owner| (owner.system, owner.id.is_some())));
    let unknown = with_programs().filter(|Student { owner, .. }| {
        !earlier.has(owner) && kinds.iter().any(|other| !have_comparable_ids(owner, other))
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
pub(super) fn refuse_a_class_in_one_entry(
    students: &[Student],
    system: System,
    earlier: &Register,
) -> Result<()> {
    let of_system = |system| {
        let with_programs = students.iter().filter(|student| student.work.project.is_some());
        with_programs.filter(move |student| student.owner.system == system)
    };
    let folder_of = |student: &Student| {
        let project = student.work.project.as_ref().filter(|_| !earlier.has(&student.owner))?;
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
    // A script that another imports is a part of that program, even if it could start by itself.
    let import = regex(r#"(?m)(?:^\s*(?:import|from) (?:\w*\.)*|["']\./(?:\w+/)*)(\w+)"#);
    let is_script =
        |path: &str| Language::of(path.as_ref()).is_some_and(|language| language.is_script);
    let scripts = project.files.iter().filter(|(path, _)| is_script(path));
    let texts = Vec::from_iter(scripts.map(|(_, bytes)| String::from_utf8_lossy(bytes)));
    let imports = texts.iter().flat_map(|text| import.captures_iter(text));
    let imported = HashSet::<_>::from_iter(imports.map(|found| found[1].to_owned()));
    let mut entries = project.entry_points();
    entries.retain(|path| !(is_script(path) && imported.contains(stem(path))));
    // Identical files count as one entry point, but may be from two students.
    let programs = entries.iter().map(|path| &project.files[path]);
    let programs = HashSet::<_>::from_iter(programs.filter(|bytes| !bytes.is_empty()));
    let files = project.files.iter().filter(|(_, bytes)| programs.contains(bytes));
    folder_of_students(files.map(|(path, _)| path))
}
