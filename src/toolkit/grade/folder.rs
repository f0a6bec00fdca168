//! The folder of results, and what an earlier run has left in it.

use super::naming::Owner;
use super::sheet::Sheet;
use super::student::Student;
use crate::text::printable;
use crate::toolkit::files::{FileError, Staging, distinct_name, listed, shown};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

pub const GRADES: &str = "grades.csv";
pub const REPORT: &str = "class.html";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
pub const GRADEBOOK: &str = "gradebook.csv";
const RECORD: &str = "grading.json";

/// The path of a student's patch within the folder.
pub fn patch_file(student: &Student) -> String {
    format!("fixes/{}.patch", student.file_stem)
}

/// What `grading.json` keeps for the next run into the same folder.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Record {
    /// The seed is stored as text, because a JSON reader may round a large number.
    seed: Option<String>,
    /// Each student's name and ID.
    students: Vec<(String, Option<String>)>,
    /// Each export's absolute path, and the path by which the user named it.
    exports: BTreeMap<String, String>,
    /// The files that the run wrote. No other file is ever removed.
    files: Vec<String>,
}

/// The folder of `--out`.
#[derive(Debug)]
pub struct ResultsFolder {
    path: PathBuf,
    force: bool,
    earlier: Record,
}

impl ResultsFolder {
    pub fn open(path: &Path, force: bool) -> Result<ResultsFolder> {
        let file = path.join(RECORD);
        let damaged = || {
            format!(
                "{} is damaged; remove the earlier results, or give another --out",
                shown(&file)
            )
        };
        let mut earlier = match fs::read(&file) {
            Ok(bytes) => serde_json::from_slice(&bytes).ok().with_context(damaged)?,
            Err(error) if file.exists() => return Err(FileError::Io(file, error).into()),
            Err(_) => record_from_grades(path).unwrap_or_default(),
        };
        ensure!(earlier.seed.iter().all(|seed| seed.parse::<u64>().is_ok()), damaged());
        earlier.files.retain(|name| is_file_within(path, name));
        Ok(ResultsFolder { path: path.to_owned(), force, earlier })
    }

    /// The seed of the earlier run's tests.
    pub fn seed(&self) -> Option<u64> {
        self.earlier.seed.as_ref()?.parse().ok()
    }

    /// The folder, and the earlier results at its top. None of these is a student's work.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let names = self.earlier.files.iter().filter_map(|name| name.split('/').next());
        let names = HashSet::<_>::from_iter(names.chain([RECORD, ""]));
        names.into_iter().map(|name| self.path.join(name)).collect()
    }

    /// A warning for each kind of thing that the earlier results had and the new ones lack.
    fn losses(&self, new: &Record) -> Vec<String> {
        let exports = self.earlier.exports.iter();
        let exports = exports.filter(|(path, _)| !new.exports.contains_key(*path));
        let exports = exports.map(|(_, as_named)| as_named);
        let files = HashSet::<_>::from_iter(&new.files);
        let files = self.earlier.files.iter().filter(|file| !files.contains(file));
        let files = files.cloned().sorted_by_key(|file| file.contains('/')).collect_vec();
        let lists = [
            ("no longer in the results", self.missing(&new.students).join(", ")),
            ("graded before, but not this time", exports.format(", ").to_string()),
            ("removed from the earlier results", listed(&files)),
        ];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        lists.map(|(what, list)| format!("{what}: {list}")).collect()
    }

    /// The students of the earlier results who are not among `present`.
    fn missing(&self, present: &[(String, Option<String>)]) -> Vec<String> {
        let ids = HashSet::<_>::from_iter(present.iter().filter_map(|(_, id)| id.as_ref()));
        let names = HashSet::<_>::from_iter(present.iter().map(|(name, _)| name));
        let missing = self.earlier.students.iter().filter_map(|(name, id)| match id {
            Some(id) => (!ids.contains(id)).then(|| format!("{name} ({id})")),
            None => (!names.contains(name)).then(|| name.clone()),
        });
        missing.collect()
    }

    /// Fails now if files with these `names` could not be written after the long work of grading, or
    /// if that would replace or remove one of the command's `inputs`.
    pub fn check(&self, names: &[String], inputs: &[&Path]) -> Result<()> {
        let folder = self.path.canonicalize().unwrap_or_default();
        for input in inputs {
            let Ok(real) = input.canonicalize() else { continue };
            // The results may lie within an export's folder, because reading the export skips them.
            if folder.starts_with(&real) {
                continue;
            }
            let mut touched = names.iter().chain(&self.earlier.files).map(|name| folder.join(name));
            ensure!(
                !touched.any(|file| file.starts_with(&real)),
                "{} is read by this command, and the results would replace it; \
                 copy it out of {}, or give another --out",
                shown(input),
                shown(&self.path)
            );
        }
        ensure!(
            self.force || self.earlier.exports.is_empty(),
            "{} has the results of {}. --force replaces all of them. To add late work, give the \
             earlier exports again, and then the late work",
            shown(&self.path),
            printable(&self.earlier.exports.values().join(", "))
        );
        self.stage(names.iter().map(|name| (name.as_str(), &[][..])))?;
        Ok(())
    }

    /// Replaces the earlier results by `files`, as a whole or not at all. A run without a `seed`
    /// keeps the earlier one. Returns warnings on what is gone, which must be escaped.
    pub fn save(
        &self,
        files: &[(String, Vec<u8>)],
        students: &[Student],
        exports: &[PathBuf],
        seed: Option<u64>,
    ) -> Result<Vec<String>> {
        let absolute = |path: &Path| distinct_name(&path.canonicalize().unwrap_or(path.into()));
        let record = Record {
            seed: seed.or(self.seed()).map(|seed| seed.to_string()),
            students: students.iter().map(|student| identity(&student.owner)).collect(),
            exports: exports.iter().map(|path| (absolute(path), distinct_name(path))).collect(),
            files: files.iter().map(|(name, _)| name.clone()).collect(),
        };
        let mut staging =
            self.stage(files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])))?;
        staging.add(RECORD, &serde_json::to_vec_pretty(&record)?)?;
        staging.commit()?;
        Ok(self.losses(&record))
    }

    fn stage<'a>(
        &self,
        files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Staging, FileError> {
        let mut staging = Staging::new(&self.path, self.force)?;
        for (name, bytes) in files {
            staging.add(name, bytes)?;
        }
        for name in self.earlier.files.iter().map(String::as_str).chain([RECORD]) {
            staging.remove(name)?;
        }
        Ok(staging)
    }
}

fn identity(owner: &Owner) -> (String, Option<String>) {
    (owner.name.clone(), owner.id.clone())
}

/// Version 0.1 kept no record, but its `grades.csv` lists the students and their pages.
fn record_from_grades(folder: &Path) -> Option<Record> {
    let sheet = Sheet::read(&Some(folder.join(GRADES)).filter(|file| file.is_file())?).ok()?;
    let column = |heading| sheet.columns().find(|&column| sheet.heading(column) == heading);
    let (names, ids, pages) = (column("name")?, column("id")?, column("feedback")?);
    let mut record = Record::default();
    record.files.extend([GRADES, REPORT, FEEDBACK_ZIP, GRADEBOOK].map(String::from));
    for row in &sheet.rows {
        let id = Some(row.cell(ids).to_owned()).filter(|id| !id.is_empty());
        record.students.push((row.cell(names).trim_start_matches('\'').to_owned(), id));
        record
            .files
            .extend(Some(row.cell(pages).to_owned()).filter(|page| page.starts_with("feedback/")));
    }
    Some(record)
}

/// Whether `name` is a file that lies within `folder`. The record may have been edited, and one of
/// our folders may have become a link.
fn is_file_within(folder: &Path, name: &str) -> bool {
    let name = Path::new(name);
    let mut folders = name.ancestors().skip(1).filter(|part| !part.as_os_str().is_empty());
    name.components().all(|part| matches!(part, Component::Normal(_)))
        && !folders.any(|part| folder.join(part).is_symlink())
        && folder.join(name).is_file()
}
