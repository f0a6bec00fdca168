//! Finding and reading a problem file. docs/problem-file.md describes the format.

use super::table::{self, Table, keys_of};
use super::test_files::{Stored, TestFile, find_tests, lists_tests};
use super::{
    ChoiceError, Choices, Credits, FILE_NAME, FORMAT, Group, Problem, ShortText, TestSource,
};
use crate::edition::MIB;
use crate::text::decoded;
use crate::toolkit::files::{FileError, Unpacked, has_extension, shown};
use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use std::fs::File;
use std::io::{self, Read};
use std::iter::successors;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// The size limit for the problem file, and for the statement.
const LARGEST_TEXT_MIB: u64 = 4;
const MOST_GROUPS: usize = 100;
const MOST_POINTS: u32 = 1_000_000;

/// The settings that a group cannot change.
const SAME_FOR_ALL_GROUPS: &[&str] =
    &["edition", "goal", "seed", "time-limit", "memory-limit", "output-limit"];

// The keys that are not settings.
const TOP_KEYS: &[&str] = &["format", "statement", "solutions", "group", "test"];
const GROUP_KEYS: &[&str] = &["name", "points"];
const TOP_OR_GROUP_KEYS: &[&str] = &["strict", "tests"];
const TEST_KEYS: &[&str] = &["input", "group", "sample"];

impl Problem {
    /// The problem in the file `path`, or in the package of ours at `path`.
    pub fn read(path: &Path) -> Result<Problem> {
        if Unpacked::takes(path) {
            if let Some(problem) = read_package(path)? {
                return Ok(problem);
            }
        } else if has_extension(path, "xml") {
            path.metadata().map_err(FileError::at(path))?;
        } else {
            return read_file(path, None);
        }
        let problem = extras_beside(path).map(|extras| read_package(&extras)).transpose()?;
        problem.flatten().ok_or_else(|| {
            anyhow!("{}: it holds no {FILE_NAME}; `jugs-gen init` writes one", shown(path))
        })
    }

    /// The problem of `path`, if that is a package of ours. Unlike [`Problem::read`], this does not
    /// take a folder that merely holds a package or a setter's problem file among other things.
    pub fn of_package(path: &Path) -> Result<Option<Problem>> {
        let own = Unpacked::takes(path).then(|| path.to_owned());
        let extras = extras_beside(path).filter(|_| own.is_some() || has_extension(path, "xml"));
        for place in own.into_iter().chain(extras) {
            let package = Unpacked::new(&place)?;
            let folders =
                successors(Some(package.folder().to_owned()), |outer| only_folder_in(outer));
            if let Some(file) =
                folders.map(|folder| folder.join(FILE_NAME)).find(|file| lists_tests(file))
            {
                return read_file(&file, Some(&package)).map(Some);
            }
        }
        Ok(None)
    }
}

/// Some judges take no extra files in their upload, so `package` puts them in `NAME-extras`.
fn extras_beside(path: &Path) -> Option<PathBuf> {
    let mut extras =
        if path.is_dir() { path.components().collect() } else { path.with_extension("") };
    extras.as_mut_os_string().push("-extras");
    extras.is_dir().then_some(extras)
}

/// The folder in `outer`, if `outer` holds nothing else but hidden files.
fn only_folder_in(outer: &Path) -> Option<PathBuf> {
    let entries = outer.read_dir().ok()?.flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let only = visible.exactly_one().ok()?;
    only.file_type().ok()?.is_dir().then(|| only.path())
}

/// The problem that the folder or zip `path` carries, if it has a problem file.
fn read_package(path: &Path) -> Result<Option<Problem>> {
    let package = Unpacked::new(path)?;
    // Some layouts put everything in a folder, and zipping a package by hand adds another.
    for depth in 1..=3 {
        let entries = WalkDir::new(package.folder()).min_depth(depth).max_depth(depth).into_iter();
        let found = entries
            .flatten()
            .filter(|entry| entry.file_name() == FILE_NAME && entry.file_type().is_file());
        match found.at_most_one() {
            Ok(None) => {}
            Ok(Some(file)) => return read_file(file.path(), Some(&package)).map(Some),
            Err(_) => {
                bail!("{}: it holds more than one {FILE_NAME}; name the one to use", shown(path))
            }
        }
    }
    Ok(None)
}

/// The problem in the file `path`, which may lie in a `package`.
fn read_file(path: &Path, package: Option<&Unpacked>) -> Result<Problem> {
    let file = &package.map_or_else(|| path.to_owned(), |package| package.path_to_show(path));
    let text = &read_text(path).map_err(FileError::at(file))?;
    let entries = &table::parse(file, text)?;
    // An empty file is more likely a failed save than a wish for the default problem.
    ensure!(!entries.is_empty(), "{}: it has no keys, not even `format = 1`", shown(file));
    let top = Table { file, text, entries, offset: 0 };
    // This comes first, because a newer format may well have keys that this release does not know.
    if let Some(format) = top.count("format", u32::MAX)?.filter(|&format| format > FORMAT) {
        let cause = format!(
            "this is format {format}, but this release of Jugs reads only format {FORMAT}; install a newer one"
        );
        return Err(top.error("format", cause));
    }
    let settings = [keys_of::<Choices>(), keys_of::<Credits>()].concat();
    let settings = Vec::from_iter(settings.iter().map(String::as_str));
    let top_keys = [&settings, TOP_KEYS, TOP_OR_GROUP_KEYS].concat();
    top.allow_only(&top_keys, |key| {
        GROUP_KEYS
            .contains(&key)
            .then_some("belongs under a heading [[group]]; the problem's name is its `title`")
    })?;

    let listed = top.tables("test")?;
    let paths = Paths {
        folder: path.parent().unwrap_or(Path::new("")),
        package,
        must_stay_inside: package.is_some() || !listed.is_empty(),
    };
    let statement = top.value("statement", |name| {
        let path = paths.resolve(name)?;
        let text = read_text(&path).map_err(|why| anyhow!("{name}: {why}"))?;
        anyhow::Ok((text.replace("\r\n", "\n"), path))
    })?;
    let solutions = top.value("solutions", |name| {
        let folder = paths.resolve(name)?;
        ensure!(folder.is_dir(), "{name} is not a folder");
        Ok(folder)
    })?;
    let (statement, statement_path) = statement.unzip();
    let mut problem = Problem {
        statement,
        statement_path,
        folder: paths.folder.join("."),
        solutions,
        credits: top.settings()?,
        package: package.cloned(),
        ..read_problem(top, read_choices(top)?, paths)?
    };
    for table in top.tables("group")? {
        if entries.contains_key("tests") {
            return Err(top.error("tests", "`tests` must be in a group, as the problem has groups"));
        }
        let mut group = read_group(table, &top_keys, &problem, paths)?;
        problem.warnings.append(&mut group.problem.warnings);
        problem.groups.push(group);
    }
    if !listed.is_empty() {
        use_listed_tests(&mut problem, &listed, paths)?;
    }
    Ok(problem.with_room_for_own_tests())
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let limit = LARGEST_TEXT_MIB * MIB;
    match decoded(File::open(path)?).take(limit + 1).read_to_string(&mut text) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err(io::Error::other("it is not Unicode text; save it as UTF-8"))
        }
        Ok(length) if length as u64 > limit => {
            Err(io::Error::other(format!("it is larger than the limit of {LARGEST_TEXT_MIB} MiB")))
        }
        outcome => outcome.map(|_| text),
    }
}

fn read_choices(table: Table) -> Result<Choices> {
    let (choices, strict): (Choices, _) = (table.settings()?, table.switch("strict")?);
    if strict.is_some() && strict == choices.lenient {
        return Err(table.error("strict", "`strict` and `lenient` are opposites; keep only one"));
    }
    Ok(Choices { lenient: choices.lenient.or(strict.map(|strict| !strict)), ..choices })
}

/// The problem that the top level or a group describes with `choices`, and the tests that it adds.
fn read_problem(table: Table, choices: Choices, paths: Paths) -> Result<Problem> {
    let mut problem = Problem::new(choices).map_err(|ChoiceError { flag: key, reason }| {
        table.error(key, format_args!("`{key}` {reason}"))
    })?;
    if problem.domain.check().is_err() {
        let cause = "these keys leave no case; raise `max`, or drop `tie-free` and `exact`";
        return Err(table.error("max", cause));
    }
    let found = table.value("tests", |name| find_tests(&paths.resolve(name)?))?;
    let (files, left_out) = found.unwrap_or_default();
    problem.own_tests = files;
    problem.warnings.extend(left_out);
    Ok(problem)
}

fn read_group(table: Table, top_keys: &[&str], parent: &Problem, paths: Paths) -> Result<Group> {
    let settings = keys_of::<Choices>();
    let settings = settings.iter().map(String::as_str);
    let settings = Vec::from_iter(settings.filter(|key| !SAME_FOR_ALL_GROUPS.contains(key)));
    table.allow_only(&[&settings, GROUP_KEYS, TOP_OR_GROUP_KEYS].concat(), |key| {
        top_keys
            .contains(&key)
            .then_some("is the same for all groups; move it above the first [[group]]")
    })?;
    let (others, heading) = (&parent.groups, table.heading_line());
    if others.len() == MOST_GROUPS {
        return Err(heading.error(format_args!("there are more than {MOST_GROUPS} groups")));
    }
    let lacks = |key| heading.error(format_args!("this group needs the key `{key}`"));
    let name: ShortText = table.value("name", str::parse)?.ok_or_else(|| lacks("name"))?;
    let name = name.as_str().to_owned();
    let namesake = others.iter().find(|other| other.name == name);
    if let Some(first) = namesake.and_then(|other| other.heading.as_ref()) {
        let cause = format!("the group on line {} is called \"{name}\" too", first.line);
        return Err(table.error("name", cause));
    }
    let points = table.count("points", MOST_POINTS)?.ok_or_else(|| lacks("points"))?;
    let choices = read_choices(table)?;
    let problem = read_problem(table, choices.or(parent.choices), paths)?;
    let folder = folder_name(&name, others);
    Ok(Group { name, folder, points, problem, choices, heading: Some(heading) })
}

/// A folder name made of the ASCII letters and digits of `name`. If there are none, it is
/// `group-N`. The group's number N is also appended if one of the `others` has the same folder.
fn folder_name(name: &str, others: &[Group]) -> String {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric());
    let mut folder = words.filter(|word| !word.is_empty()).join("-").to_ascii_lowercase();
    while folder.is_empty() || others.iter().any(|other| other.folder == folder) {
        let stem = if folder.is_empty() { "group" } else { &folder };
        folder = format!("{stem}-{}", others.len() + 1);
    }
    folder
}

/// A package lists all its tests under headings `[[test]]`, so that it needs no seed.
fn use_listed_tests(problem: &mut Problem, listed: &[Table], paths: Paths) -> Result<()> {
    problem.choices.seed = None;
    problem.test_source = TestSource::Package;
    for group in &mut problem.groups {
        group.problem.test_source = TestSource::Package;
    }
    for table in listed {
        table.allow_only(TEST_KEYS, |_| None)?;
        let is_sample = table.switch("sample")?.unwrap_or(false);
        let file = table.value("input", |name| {
            let input = Stored::file(paths.resolve(name)?, paths.package);
            let name = name.strip_suffix(".in").unwrap_or(name).to_owned();
            anyhow::Ok(TestFile { name, is_sample, input, answer: None })
        })?;
        let file = file.ok_or_else(|| table.error("input", "this test needs the key `input`"))?;
        let group = table.value("group", |name| {
            let index = problem.groups.iter().position(|group| group.name == name);
            index.ok_or_else(|| format!("no group is called \"{name}\""))
        })?;
        match group {
            Some(index) if !is_sample => problem.groups[index].problem.own_tests.push(file),
            None if is_sample || problem.groups.is_empty() => problem.own_tests.push(file),
            _ => {
                let cause = "a test must either be a sample or have a `group`";
                return Err(table.heading_line().error(cause));
            }
        }
    }
    Ok(())
}

/// Turns the paths in a problem file into paths that can be opened.
#[derive(Clone, Copy)]
struct Paths<'a> {
    /// Where the problem file is.
    folder: &'a Path,
    package: Option<&'a Unpacked>,
    /// A package may come from anyone, so its paths must not make us read or export outside files.
    must_stay_inside: bool,
}

impl Paths<'_> {
    fn resolve(self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let real = path.canonicalize().map_err(|why| match why.kind() {
            io::ErrorKind::NotFound => {
                anyhow!("there is no \"{name}\"; paths start at the folder of this file")
            }
            _ => anyhow!("{name}: {why}"),
        })?;
        if self.must_stay_inside {
            let root = self.folder.join(".").canonicalize()?;
            let has_link =
                WalkDir::new(&real).into_iter().flatten().any(|entry| entry.path_is_symlink());
            let goes_up = Path::new(name).components().contains(&Component::ParentDir);
            if has_link || goes_up || Path::new(name).has_root() || !real.starts_with(root) {
                bail!(
                    "a package's paths must stay inside it, but \"{name}\" leads outside or holds a link"
                );
            }
        }
        Ok(path)
    }
}
