//! Reading a problem file. docs/problem-file.md describes the format.

use super::locate::Paths;
use super::table::{Document, Table};
use super::test_data::{OwnTest, OwnTests};
use super::{
    ChoiceError, Choices, Credits, Group, Problem, ProblemError, ShortText, parse_size, parse_time,
};
use crate::simulator::MAX_CAPACITY;
use crate::text::decoded;
use crate::toolkit::files::{self, FileError, Unpacked};
use crate::toolkit::process::MIB;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The newest format that this release reads, and the one that it writes.
pub(super) const FORMAT: u64 = 1;

/// The limit for the problem file, and for the statement.
const LARGEST_TEXT_MIB: u64 = 4;
const MOST_GROUPS: usize = 100;
const MOST_POINTS: u64 = 1_000_000;

/// The keys that the top level sets for all groups, and that a group may set for itself.
#[rustfmt::skip]
const SHARED_KEYS: &[&str] = &[
    "shortest", "exact", "lenient", "strict", "max", "allow-zero", "tie-free", "max-cases", "tests",
];
#[rustfmt::skip]
const TOP_KEYS: &[&str] = &[
    "format", "edition", "goal", "seed", "time-limit", "memory-limit", "output-limit",
    "title", "author", "language", "license", "statement", "solutions", "group", "test",
];
const GROUP_KEYS: &[&str] = &["name", "points"];
const TEST_KEYS: &[&str] = &["input", "group", "sample"];

type Result<T> = std::result::Result<T, ProblemError>;

/// The problem in the file `path`, which may lie in a `package`.
pub(super) fn read_file(path: &Path, package: Option<&Unpacked>) -> Result<Problem> {
    let file = &package.map_or_else(|| path.to_owned(), |it| it.path_to_show(path));
    let text = &read_text(path).map_err(FileError::at(file))?;
    let document = Document { file, text };
    let entries = document.parse()?;
    if entries.is_empty() {
        // This is more likely a failed save than a wish for the default problem.
        return Err(ProblemError::InFile(
            file.clone(),
            "it has no keys, not even `format = 1`".into(),
        ));
    }
    let top = document.top_level(&entries);
    // This comes first, because a newer format may well have keys that this release does not know.
    if let Some(format) = top.number("format", 1..=u32::MAX.into())?.filter(|&it| it > FORMAT) {
        let cause = format!(
            "this is format {format}, but this release of Jugs reads only format {FORMAT}; install a newer one"
        );
        return Err(top.error("format", cause));
    }
    top.allow_only(&[TOP_KEYS, SHARED_KEYS].concat(), |key| {
        GROUP_KEYS
            .contains(&key)
            .then_some("belongs under a heading [[group]]; the problem's name is its `title`")
    })?;

    let listed = top.tables("test")?;
    let paths = Paths {
        folder: path.parent().unwrap_or(Path::new("")),
        must_stay_inside: package.is_some() || !listed.is_empty(),
    };
    let statement = top.text("statement", |name| {
        let text = read_text(&paths.resolve(name)?).map_err(|why| format!("{name}: {why}"))?;
        Ok(text.replace("\r\n", "\n"))
    })?;
    let solutions = top.text("solutions", |name| {
        let folder = paths.resolve(name)?;
        folder.is_dir().then_some(folder).ok_or_else(|| format!("{name} is not a folder"))
    })?;
    let credits = Credits {
        title: top.text("title", str::parse)?,
        author: top.text("author", str::parse)?,
        language: top.word("language")?,
        license: top.word("license")?,
    };
    let own = read_problem(top, read_choices(top)?, paths)?;
    let mut problem = Problem { statement, solutions, credits, package: package.cloned(), ..own };
    for table in top.tables("group")? {
        if top.has("tests") {
            return Err(top.error("tests", "`tests` must be in a group, as the problem has groups"));
        }
        problem.groups.push(read_group(table, &problem, paths)?);
    }
    if !listed.is_empty() {
        use_listed_tests(&mut problem, &listed, paths)?;
    }
    Ok(problem)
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

/// The keys of `table` that stand for flags. Which of them it may have has been checked already.
fn read_choices(table: Table) -> Result<Choices> {
    let (lenient, strict) = (table.switch("lenient")?, table.switch("strict")?);
    if lenient.is_some() && lenient == strict {
        return Err(table.error("strict", "`strict` and `lenient` are opposites; keep only one"));
    }
    Ok(Choices {
        edition: table.word("edition")?,
        goal: table.word("goal")?,
        shortest: table.switch("shortest")?,
        exact: table.switch("exact")?,
        lenient: lenient.or(strict.map(|strict| !strict)),
        max: table.number("max", 1..=MAX_CAPACITY.into())?.map(|it| it as u32),
        allow_zero: table.switch("allow-zero")?,
        tie_free: table.switch("tie-free")?,
        max_cases: table.number("max-cases", 1..=u32::MAX.into())?.map(|it| it as usize),
        seed: table.number("seed", 0..=u64::MAX)?,
        time_limit: table.quantity("time-limit", parse_time)?,
        memory_limit: table.quantity("memory-limit", parse_size)?,
        output_limit: table.quantity("output-limit", parse_size)?,
    })
}

/// The problem that the top level or a group describes with `choices`, and the tests that it adds.
fn read_problem(table: Table, choices: Choices, paths: Paths) -> Result<Problem> {
    let problem = Problem::new(choices).map_err(|error| {
        let ChoiceError { flag: key, edition, reason } = error;
        table.error(key, format_args!("`{key}` cannot apply to the edition {edition}: {reason}"))
    })?;
    if problem.domain.check().is_err() {
        let cause = "these keys leave no case; raise `max`, or drop `tie-free` and `exact`";
        return Err(table.error("max", cause));
    }
    let added = table.text("tests", |name| {
        let found = files::find_inputs(&paths.resolve(name)?).map_err(|why| why.to_string())?;
        let test = |path: PathBuf| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            OwnTest { name, path, is_sample: false }
        };
        Ok(found.into_iter().map(|it| test(it.path)).collect())
    })?;
    Ok(Problem {
        own_tests: OwnTests { files: added.unwrap_or_default(), are_all: false },
        ..problem
    })
}

fn read_group(table: Table, parent: &Problem, paths: Paths) -> Result<Group> {
    table.allow_only(&[GROUP_KEYS, SHARED_KEYS].concat(), |key| {
        TOP_KEYS
            .contains(&key)
            .then_some("is the same for all groups; move it above the first [[group]]")
    })?;
    let others = &parent.groups;
    if others.len() == MOST_GROUPS {
        return Err(table.place().error(format_args!("there are more than {MOST_GROUPS} groups")));
    }
    let lacks = |key| table.place().error(format_args!("this group needs the key `{key}`"));
    let name: ShortText = table.text("name", str::parse)?.ok_or_else(|| lacks("name"))?;
    let name = name.as_str().to_owned();
    if let Some(first) = others.iter().find(|it| it.name == name).and_then(|it| it.place.as_ref()) {
        let cause = format!("the group on line {} is called \"{name}\" too", first.line);
        return Err(table.error("name", cause));
    }
    let points = table.number("points", 1..=MOST_POINTS)?.ok_or_else(|| lacks("points"))? as u32;
    let choices = read_choices(table)?;
    let problem = read_problem(table, choices.or(parent.choices), paths)?;
    let (folder, place) = (folder_name(&name, others), Some(table.place()));
    Ok(Group { name, folder, points, problem, choices, place })
}

/// The ASCII letters and digits of `name`. The group's number stands in for them if there are none,
/// and is added if one of the `others` has the same.
fn folder_name(name: &str, others: &[Group]) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut folder = Vec::from_iter(words).join("-").to_ascii_lowercase();
    while folder.is_empty() || others.iter().any(|it| it.folder == folder) {
        let stem = if folder.is_empty() { "group" } else { &folder };
        folder = format!("{stem}-{}", others.len() + 1);
    }
    folder
}

/// A package lists all its tests under headings `[[test]]`, so that it needs no seed.
fn use_listed_tests(problem: &mut Problem, listed: &[Table], paths: Paths) -> Result<()> {
    problem.own_tests.are_all = true;
    problem.groups.iter_mut().for_each(|group| group.problem.own_tests.are_all = true);
    for table in listed {
        table.allow_only(TEST_KEYS, |_| None)?;
        let input = table.text("input", |name| Ok((paths.resolve(name)?, name.to_owned())))?;
        let (path, name) =
            input.ok_or_else(|| table.error("input", "this test needs the key `input`"))?;
        let group = table.text("group", |name| {
            let index = problem.groups.iter().position(|it| it.name == name);
            index.ok_or_else(|| format!("no group is called \"{name}\""))
        })?;
        let is_sample = table.switch("sample")?.unwrap_or(false);
        let owner = match group {
            Some(index) if !is_sample => &mut problem.groups[index].problem,
            None if is_sample || problem.groups.is_empty() => &mut *problem,
            _ => {
                return Err(table
                    .place()
                    .error("a test must either be a sample or have a `group`"));
            }
        };
        let name = name.strip_suffix(".in").unwrap_or(&name).to_owned();
        owner.own_tests.files.push(OwnTest { name, path, is_sample });
    }
    Ok(())
}
