//! A package's files, and writing them whole or not at all.

use crate::files::{self, FileError, Staging};
use std::collections::BTreeMap;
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

    pub fn total_bytes(&self) -> u64 {
        self.0.values().map(|bytes| bytes.len() as u64).sum()
    }

    /// The same bytes on every platform and at every time.
    fn zip(&self) -> io::Result<Vec<u8>> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// A problem in one judge's layout.
#[derive(Debug, Default)]
pub struct Package {
    pub(super) files: Files,
    /// What the judge would not take in the same upload.
    pub(super) extras: Files,
    pub(super) steps: Vec<String>,
    pub(super) summary: String,
}

impl Package {
    pub(super) fn step(&mut self, text: impl Into<String>) {
        self.steps.push(text.into());
    }

    /// The tests and the limits, in a few words.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What is left to do in the judge.
    pub fn steps(&self) -> &[String] {
        &self.steps
    }

    /// The folder beside `out` that gets what the judge would not take in `out`, if there is any.
    pub fn extras_folder(&self, out: &Path) -> Option<PathBuf> {
        let mut name = if is_zip(out) { out.file_stem() } else { out.file_name() }
            .unwrap_or("jugs".as_ref())
            .to_owned();
        name.push("-extras");
        let folder = if out.file_name().is_some() { out.with_file_name(name) } else { out.join(name) };
        (!self.extras.0.is_empty()).then_some(folder)
    }

    /// The package's only file, if `out` has its extension.
    fn lone_file(&self, out: &Path) -> Option<&[u8]> {
        let (name, bytes) = self.files.0.first_key_value().filter(|_| self.files.0.len() == 1)?;
        out.extension()?.eq_ignore_ascii_case(Path::new(name).extension()?).then_some(bytes)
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
            files::write_file(out, &self.files.zip().map_err(FileError::at(out))?, force)?;
        } else if let Some(bytes) = self.lone_file(out) {
            files::write_file(out, bytes, force)?;
        } else {
            stage(out, &self.files)?.commit()?;
        }
        extras.map_or(Ok(()), Staging::commit)
    }

    /// The files in the folder `out` that are not the package's. A judge would take an earlier
    /// export's tests or checker for this one's.
    pub fn strangers(&self, out: &Path) -> Vec<String> {
        let found = if out.is_dir() { files::find(out, |_| true).ok() } else { None };
        let names = found.into_iter().flatten().map(|file| file.name);
        names.filter(|name| !self.files.0.contains_key(name)).collect()
    }
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}
