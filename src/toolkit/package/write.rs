//! A package's files and the steps that remain, and writing the files whole or not at all.

use super::contents::Contents;
use super::data::AnsweredTest;
use super::site::Site;
use super::statement::Statement;
use crate::text::{counted, printable};
use crate::toolkit::files::archive::Format;
use crate::toolkit::files::{self, FileError, Staging, has_extension, shown};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Files by their paths, with `/` between the parts.
#[derive(Debug, Default)]
pub(super) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// `folder` is empty or ends in `/`.
    pub fn add_pictures(&mut self, folder: &str, statement: &Statement) {
        for picture in statement.pictures() {
            self.add(format!("{folder}{}", picture.name), &*picture.bytes);
        }
    }

    pub fn count_below(&self, folder: &str) -> usize {
        self.0.keys().filter(|path| path.starts_with(folder)).count()
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.0.iter()
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.0.retain(|path, _| is_kept(path));
    }

    pub fn total_bytes(&self) -> u64 {
        self.0.values().map(|bytes| bytes.len() as u64).sum()
    }
}

/// A problem in one site's layout.
#[derive(Debug)]
pub struct Package {
    pub(super) site: Site,
    pub(super) files: Files,
    /// Files that the judge would not accept in the same upload.
    pub(super) extras: Files,
    /// The path in `files` of each test's input, by the test's number.
    pub(super) input_paths: BTreeMap<usize, String>,
    steps: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// Why the judge, as installed, could not use the package.
    pub exceeded_bounds: Vec<String>,
    /// If the judge could not use the package for its time limit, a lower limit that would do.
    pub time_limit_that_fits: Option<Duration>,
    /// The tests and the limits, in a few words.
    pub summary: String,
}

impl Package {
    pub(super) fn new(site: Site) -> Package {
        Package {
            site,
            files: Files::default(),
            extras: Files::default(),
            input_paths: BTreeMap::new(),
            steps: Vec::new(),
            warnings: Vec::new(),
            exceeded_bounds: Vec::new(),
            time_limit_that_fits: None,
            summary: String::new(),
        }
    }

    /// Adds each test as `NAME.in` and `NAME.{answer}`. `name` is given the test's position among
    /// `tests`, from 1.
    pub(super) fn add_tests<'a>(
        &mut self,
        tests: impl IntoIterator<Item = &'a AnsweredTest>,
        answer: &str,
        name: impl Fn(usize, &AnsweredTest) -> String,
    ) {
        for (position, test) in (1..).zip(tests) {
            let name = name(position, test);
            self.files.add(format!("{name}.in"), &*test.input);
            self.files.add(format!("{name}.{answer}"), &*test.answer);
            self.input_paths.insert(test.number, format!("{name}.in"));
        }
    }

    pub(super) fn step(&mut self, text: impl Into<String>) {
        self.steps.push(text.into());
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.warnings.push(text.into());
    }

    /// A sentence if `value` is above `bound`, which is the judge's default limit.
    fn excess(&self, what: &str, value: u64, bound: u64, advice: &str) -> Option<String> {
        let judge = self.site.name();
        (value > bound)
            .then(|| format!("{what} is {value}, and by default {judge} allows {bound}. {advice}"))
    }

    pub(super) fn warn_above(&mut self, what: &str, value: u64, bound: u64, advice: &str) {
        self.warnings.extend(self.excess(what, value, bound, advice));
    }

    /// For a bound above which the judge cannot use the package.
    pub(super) fn require_at_most(&mut self, what: &str, value: u64, bound: u64, advice: &str) {
        self.exceeded_bounds.extend(self.excess(what, value, bound, advice));
    }

    pub(super) fn require_memory_at_most(&mut self, contents: &Contents, most_mib: u64) {
        let advice = "Lower --memory-limit.";
        self.require_at_most("the memory limit in MiB", contents.memory_mib(), most_mib, advice);
    }

    pub(super) fn warn_of_output(&mut self, contents: &Contents, most_mib: u64) {
        let advice = "A right program may be cut off: lower --max or --max-total.";
        self.warn_above("the output limit in MiB", contents.output_mib, most_mib, advice);
    }

    /// The ways in which the site will not do what the problem says, once the package is at `out`.
    pub fn warnings(&self, out: &Path) -> Vec<String> {
        let mut warnings = [&self.exceeded_bounds[..], &self.warnings].concat();
        let can_be_an_id = name_of(out).contains(|letter: char| letter.is_ascii_alphanumeric());
        if self.site == Site::Domjudge && !can_be_an_id {
            warnings.push(
                "DOMjudge takes the problem's id from the zip's name, and refuses a name without an \
                 ASCII letter or digit. Rename the zip."
                    .into(),
            );
        }
        if let Some(others) = self.other_files(out) {
            warnings.push(format!("left {others}, in place; the judge may use those too"));
        }
        warnings
    }

    /// What is left to do on the site, once the package is at `out`.
    pub fn steps(&self, out: &Path) -> impl Iterator<Item = &str> {
        let first = match self.site {
            Site::Domjudge | Site::Hydro | Site::Qduoj | Site::Luogu | Site::Uoj
                if !is_zip(out) =>
            {
                Some(
                    "This judge takes a zip: zip what is in the folder, or export again with --out NAME.zip.",
                )
            }
            _ if self.is_a_named_folder() && !is_short_name(&name_of(out)) => Some(
                "Export again under another name: this format allows only lower-case letters and digits.",
            ),
            _ => None,
        };
        first.into_iter().chain(self.steps.iter().map(String::as_str))
    }

    /// Whether the folder's name is the problem's id. A zip then holds that folder.
    fn is_a_named_folder(&self) -> bool {
        matches!(self.site, Site::Kattis | Site::Icpc)
    }

    /// The folder beside `out` for the files that the judge would not take in `out`, if any.
    pub fn extras_folder(&self, out: &Path) -> Option<PathBuf> {
        let parent = out.file_name().and(out.parent()).map_or_else(|| out.join(".."), Into::into);
        let folder = parent.join(name_of(out) + "-extras");
        (!self.extras.0.is_empty()).then_some(folder)
    }

    /// The package's only file, if `out` has that file's extension.
    fn lone_file(&self, out: &Path) -> Option<&[u8]> {
        let (name, bytes) = self.files.0.first_key_value().filter(|_| self.files.0.len() == 1)?;
        has_extension(out, Path::new(name).extension()?).then_some(bytes)
    }

    /// Fails if writing to `out` would change the setter's own `file`. Even `--force` must not
    /// change it, because the package's copy lacks the seed or the comments.
    pub fn refuse_to_change(&self, file: &Path, out: &Path) -> Result<()> {
        let Some(name) = file.file_name().and_then(OsStr::to_str) else { return Ok(()) };
        let folders =
            [(Some(out.to_owned()), &self.files), (self.extras_folder(out), &self.extras)];
        for (folder, files) in folders {
            if let (Some(folder), Some(bytes)) = (folder, files.0.get(name))
                && same_file::is_same_file(folder.join(name), file).unwrap_or(false)
                && !has_bytes(file, bytes)
            {
                bail!(
                    "the package would replace {}, which it is made from; give another --out",
                    shown(file)
                );
            }
        }
        Ok(())
    }

    /// Writes a zip if `out` ends in `.zip`, HUSTOJ's one file if it ends in `.xml`, or a folder.
    /// The files of the `earlier` export to `out` are removed, unless they have been changed.
    pub fn write(&self, out: &Path, force: bool, earlier: Option<&Package>) -> Result<()> {
        if self.site == Site::Handout
            && let Some(others) = self.other_files(out)
        {
            bail!(
                "{} holds {others}, which students would get too; give an empty folder",
                shown(out)
            );
        }
        let stage = |folder: &Path, part: fn(&Package) -> &Files| {
            let (files, mut staging) = (part(self), Staging::new(folder, force)?);
            for (path, bytes) in earlier.iter().flat_map(|earlier| &part(earlier).0) {
                if !files.0.contains_key(path) && has_bytes(&folder.join(path), bytes) {
                    staging.remove(path)?;
                }
            }
            files.0.iter().try_for_each(|(path, bytes)| staging.add(path, bytes))?;
            Ok::<_, FileError>(staging)
        };
        let extras = self
            .extras_folder(out)
            .map(|folder| stage(&folder, |package| &package.extras))
            .transpose()?;
        if is_zip(out) {
            files::check_writable(out, force)?;
            let prefix = if self.is_a_named_folder() { name_of(out) + "/" } else { String::new() };
            let entries =
                self.files.0.iter().map(|(path, bytes)| (format!("{prefix}{path}"), bytes));
            files::write_file(out, &Format::Zip.pack(entries).map_err(FileError::at(out))?, force)?;
        } else if let Some(bytes) = self.lone_file(out) {
            files::write_file(out, bytes, force)?;
        } else {
            stage(out, |package| &package.files)?.commit()?;
        }
        Ok(extras.map_or(Ok(()), Staging::commit)?)
    }

    /// Describes the files in the folder `out` that are not the package's, if there are any. They
    /// may be the tests or the checker of an earlier export.
    fn other_files(&self, out: &Path) -> Option<String> {
        if !out.is_dir() {
            return None;
        }
        let mut others = files::find(out, |_| true).ok()?;
        others.retain(|file| !self.files.0.contains_key(&file.name));
        let first = printable(&others.first()?.name);
        Some(format!("{}, such as {first}", counted(others.len() as u64, "other file")))
    }
}

/// Divides `points` among `count` tests as evenly as whole numbers allow.
pub(super) fn shares(points: u64, count: usize) -> impl Iterator<Item = u64> {
    let count = count as u64;
    (1..=count).map(move |position| points * position / count - points * (position - 1) / count)
}

/// `number` with leading zeros, so that the names of `count` numbered files sort in order.
pub(super) fn padded(number: usize, count: usize) -> String {
    format!("{number:0width$}", width = count.to_string().len().max(2))
}

/// Users' text as a quoted YAML string. Every JSON string is also valid YAML.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The package's name: that of the folder `out` (even if given as `.`), or of the zip or XML file
/// without its extension.
fn name_of(out: &Path) -> String {
    let resolved = out.file_name().is_none().then(|| out.canonicalize().ok()).flatten();
    let out = resolved.as_deref().unwrap_or(out);
    let name =
        if is_zip(out) || has_extension(out, "xml") { out.file_stem() } else { out.file_name() };
    name.map_or("jugs".into(), |name| name.to_string_lossy().into_owned())
}

pub(super) fn has_bytes(file: &Path, bytes: &[u8]) -> bool {
    file.is_file() && std::fs::read(file).is_ok_and(|own| own == bytes)
}

fn is_short_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}
