//! Who the entries of an export are: earlier students, new ones, or a question for the user.

use super::naming::{
    KnownIds, Label, Owner, System, folder_of_students, has_same_letters, is_called, name_key,
    personal_part, regex, stem,
};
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

    /// The indices of the owners that `owner` may be, apart from stray files.
    fn find_students(&self, owner: &Owner) -> impl Iterator<Item = usize> {
        self.find(owner).into_iter().filter(|&index| self.is_student[index])
    }

    fn is_declared(&self, owner: &Owner) -> bool {
        let key = name_key(&owner.name);
        let fits =
            |name: &String| *name == owner.name || (!key.is_empty() && name_key(name) == key);
        self.declared.iter().any(fits)
    }

    /// Whether `owner` is known to be one student.
    pub fn has(&self, owner: &Owner) -> bool {
        self.is_declared(owner) || self.find_students(owner).next().is_some()
    }

    /// Another student, after whom the plain `entry` or one of its sources is named.
    fn namesake_in(&self, entry: &Student) -> Option<&Owner> {
        let same = self.find(&entry.owner);
        let is_source = |path: &&String| Language::of(path.as_ref()).is_some();
        let paths = entry.work.files.iter().filter(is_source);
        let names = paths.flat_map(|path| path.rsplit('/').zip((0..).map(|height| height > 0)));
        let names = names.filter(|&(name, is_folder)| !personal_part(name, is_folder).is_empty());
        let owners = names.map(|(name, is_folder)| Label::plain(name, is_folder).owner);
        let found = owners.flat_map(|owner| self.find_students(&owner).collect_vec());
        let mut others = found.filter(|index| !same.contains(index));
        others.next().map(|index| &self.owners[index])
    }
}

/// Late work that has been put into an export would be graded as a student of its own, while the
/// real student kept the earlier score. So work that is named after another student is a question.
pub(super) fn refuse_work_of_another(students: &[Student], earlier: &Register) -> Result<()> {
    let own = Register::of(students, &earlier.declared);
    let is_plain = |entry: &&Student| entry.owner.system == System::Plain;
    for entry in students.iter().filter(is_plain) {
        if !entry.work.may_have_a_program() || own.is_declared(&entry.owner) {
            continue;
        }
        let mut namesakes = own.find(&entry.owner).into_iter().map(|index| &own.owners[index]);
        let other = namesakes.find(|owner| owner.system != System::Plain);
        if let Some(other) = other.or_else(|| own.namesake_in(entry).or(earlier.namesake_in(entry)))
        {
            bail!(
                "{} has work that is named after {}. If it is late work, give it as a later \
                 export, after the first. If one of the two is no student's, move that one away. For \
                 another section, add --section PATH. If `{}` is a student, add --student with \
                 that name",
                shown(&entry.location),
                printable(&other.to_string()),
                printable(&entry.owner.name)
            );
        }
    }
    Ok(())
}

/// The names in the gradebook of those who have certainly handed in nothing. That is known only if
/// each `earlier` student is in it under their own name. A team is not, and may have any members.
pub(super) fn absent(earlier: &[Student], gradebook: &KnownIds) -> Vec<String> {
    let listed_id = |Student { owner, .. }: &Student| {
        let (id, name) = gradebook.get_key_value(owner.id.as_ref()?)?;
        (is_called(&owner.name, name) || has_same_letters(&owner.name, name)).then_some(id)
    };
    let students = earlier.iter().filter(|student| student.work.may_have_a_program());
    let ids: Option<HashSet<_>> = students.map(listed_id).collect();
    let Some(ids) = ids.filter(|ids| !ids.is_empty()) else { return Vec::new() };
    gradebook.iter().filter(|(id, _)| !ids.contains(id)).map(|(_, name)| name.clone()).collect()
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
    // Students' own folders, given one by one, would replace each other's `main.c`.
    let is_nameless = |Student { owner, .. }: &Student| {
        let is_plain = owner.system == System::Plain;
        is_plain && personal_part(&owner.name, true).is_empty() && !earlier.is_declared(owner)
    };
    if let Some(first) = with_programs().find(|student| earlier.has(&student.owner))
        && with_programs().all(is_nameless)
    {
        bail!(
            "{}: `{}` seems to be a program's name, and not a student's. If each export is one \
             student's folder, give the folder that holds them all. Otherwise add --student NAME",
            shown(&first.export),
            printable(&first.owner.name)
        );
    }
    let replaced = with_programs().flat_map(|student| earlier.find(&student.owner));
    let replaced = HashSet::<_>::from_iter(replaced);
    let kept = (0..earlier.owners.len())
        .filter(|index| earlier.is_student[*index] && !replaced.contains(index));
    let kept = kept.map(|index| &earlier.owners[index]);
    let kinds = Vec::from_iter(kept.unique_by(|owner| (owner.system, owner.id.is_some())));
    let unknown = with_programs().filter(|Student { owner, .. }| {
        let is_known = earlier.is_declared(owner) || !earlier.find(owner).is_empty();
        !is_known && kinds.iter().any(|other| !have_comparable_ids(owner, other))
    });
    let unknown = Vec::from_iter(unknown);
    let Some(first) = unknown.first() else { return Ok(()) };
    bail!(
        "{}: no earlier export has {}. Give each file or folder its student's name, as the earlier \
         export or the gradebook spells it. If the name is right and the student is new, add \
         --student with that name. For a whole export of new students, put --section before it",
        shown(&first.export),
        unknown.iter().map(|student| format!("`{}`", printable(&student.owner.name))).join(", ")
    )
}

/// A student who is in two sections would be graded twice.
pub(super) fn refuse_repeated_ids(section: &[Student], others: &[Student]) -> Result<()> {
    let owners = others.iter().map(|student| &student.owner);
    let owners = HashSet::<_>::from_iter(owners.filter(|owner| owner.id.is_some()));
    let Some(student) = section.iter().find(|student| owners.contains(&student.owner)) else {
        return Ok(());
    };
    bail!(
        "{} is in {} and in another export, so that is no --section. Give it as a later export, \
         or move it away if it is a leftover",
        printable(&student.owner.to_string()),
        shown(&student.export)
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
    is_detected: bool,
    earlier: &Register,
) -> Result<()> {
    let of_system = |system| {
        let with_programs = students.iter().filter(|student| student.work.project.is_some());
        with_programs.filter(move |student| student.owner.system == system)
    };
    let folder_of = |student: &Student| {
        let project = student.work.project.as_ref().filter(|_| !earlier.has(&student.owner))?;
        Some(student.location.join(folder_of_programs(&student.owner, project)?))
    };
    // A teacher's own names, such as `lab_3_2024001_ann.c`, may look like those of one Canvas user.
    if let Some(first) = of_system(System::Canvas).next().filter(|_| is_detected)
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
         several, add {}, unpacked if need be. For one, add --student NAME{}. Move a leftover away",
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
fn folder_of_programs<'a>(owner: &Owner, project: &'a Arc<Project>) -> Option<&'a str> {
    // Finding the entry points means reading every source, so the names alone are tried first.
    let sources = project.files.keys().filter(|path| Language::of(path.as_ref()).is_some());
    folder_of_students(owner, sources)?;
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
    folder_of_students(owner, files.map(|(path, _)| path))
}
