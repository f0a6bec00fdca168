//! A package's files, and writing them whole or not at all.

use crate::toolkit::files::{self, FileError, Staging};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

/// Files by their paths, with `/` between the parts.
#[derive(Debug, Default)]
pub(super) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    pub fn count_below(&self, folder: &str) -> usize {
        self.0.keys().filter(|path| path.starts_with(folder)).count()
    }

    pub fn total_bytes(&self) -> u64 {
        self.0.values().map(|bytes| bytes.len() as u64).sum()
    }

    /// A zip that has the same bytes wherever and whenever it is made. `prefix` goes before each
    /// path.
    fn zip(&self, prefix: &str) -> io::Result<Vec<u8>> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(format!("{prefix}{path}"), options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// How a judge wants its files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Upload {
    /// As they are.
    #[default]
    Files,
    /// In a folder that names the problem. A zip holds the folder, and has the same name.
    NamedFolder,
    /// At the top level of a zip.
    Zip,
}

/// A problem in one judge's layout.
#[derive(Debug, Default)]
pub struct Package {
    pub(super) files: Files,
    /// What the judge would not take in the same upload.
    pub(super) extras: Files,
    pub(super) upload: Upload,
    /// Where the input of each test is among `files`, by the test's number.
    pub(super) input_paths: BTreeMap<usize, String>,
    pub(super) steps: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) summary: String,
}

impl Package {
    pub(super) fn step(&mut self, text: impl Into<String>) {
        self.steps.push(text.into());
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.warnings.push(text.into());
    }

    /// The ways in which the judge, as it is installed, will not do what the problem says.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The tests and the limits, in a few words.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What is left to do in the judge, once the package is at `out`.
    pub fn steps(&self, out: &Path) -> impl Iterator<Item = &str> {
        let first = match self.upload {
            Upload::Zip if !is_zip(out) => Some(
                "This judge takes a zip: zip what is in the folder, or export again with --out NAME.zip.",
            ),
            Upload::NamedFolder if !is_short_name(&name_of(out)) => Some(
                "Export again under another name: this format allows only lower-case letters and digits.",
            ),
            _ => None,
        };
        first.into_iter().chain(self.steps.iter().map(String::as_str))
    }

    /// The folder beside `out` that gets what the judge would not take in `out`, if there is any.
    pub fn extras_folder(&self, out: &Path) -> Option<PathBuf> {
        let parent = out.file_name().and(out.parent()).map_or_else(|| out.join(".."), Into::into);
        let folder = parent.join(name_of(out) + "-extras");
        (!self.extras.0.is_empty()).then_some(folder)
    }

    /// The package's only file, if `out` has its extension.
    fn lone_file(&self, out: &Path) -> Option<&[u8]> {
        let (name, bytes) = self.files.0.first_key_value().filter(|_| self.files.0.len() == 1)?;
        has_extension(out, Path::new(name).extension()?).then_some(bytes)
    }

    /// Writes a zip if `out` ends in `.zip`, HUSTOJ's one file if it ends in `.xml`, or a folder.
    pub fn write(&self, out: &Path, force: bool) -> Result<(), FileError> {
        let stage = |folder: &Path, files: &Files| {
            let mut staging = Staging::new(folder, force)?;
            files.0.iter().try_for_each(|(path, bytes)| staging.add(path, bytes))?;
            Ok::<_, FileError>(staging)
        };
        let extras = self.extras_folder(out).map(|it| stage(&it, &self.extras)).transpose()?;
        if is_zip(out) {
            files::check_writable(out, force)?;
            let named = self.upload == Upload::NamedFolder;
            let prefix = if named { name_of(out) + "/" } else { String::new() };
            files::write_file(out, &self.files.zip(&prefix).map_err(FileError::at(out))?, force)?;
        } else if let Some(bytes) = self.lone_file(out) {
            files::write_file(out, bytes, force)?;
        } else {
            stage(out, &self.files)?.commit()?;
        }
        extras.map_or(Ok(()), Staging::commit)
    }

    /// The files in the folder `out` that are not the package's. A judge would take an earlier
    /// export's tests or checker for this one's.
    pub fn other_files(&self, out: &Path) -> Vec<String> {
        let found = if out.is_dir() { files::find(out, |_| true).ok() } else { None };
        let names = found.into_iter().flatten().map(|file| file.name);
        names.filter(|name| !self.files.0.contains_key(name)).collect()
    }
}

/// The name of a folder, also if it is given as `.`, or of a zip or XML file without its extension.
fn name_of(out: &Path) -> String {
    let resolved = out.file_name().is_none().then(|| out.canonicalize().ok()).flatten();
    let out = resolved.as_deref().unwrap_or(out);
    let name =
        if is_zip(out) || has_extension(out, "xml") { out.file_stem() } else { out.file_name() };
    name.map_or("jugs".into(), |name| name.to_string_lossy().into_owned())
}

fn is_short_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

fn has_extension(path: &Path, extension: impl AsRef<OsStr>) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}
