//! The one loader of a user's tests: a file, or a folder or zip in the layout of any of our
//! packages or of Polygon.

use super::FILE_NAME;
use super::table::FileLine;
use crate::generate::Domain;
use crate::simulator::Case;
use crate::text::{CaseReader, counted, printable};
use crate::toolkit::files::{
    self, FileError, Found, Unpacked, has_extension, is_standard_stream, shown,
};
use anyhow::{Result, ensure};
use quick_xml::events::Event;
use quick_xml::reader::Reader;
use std::collections::HashSet;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The problem package format tests a problem's validator and checker with the files in these
/// folders. Many are wrong on purpose, and no submission is run on any of them.
const SELF_TEST_FOLDERS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_answer", "invalid_output", "valid_output"];
/// The extensions tried, in order, for the jury's answer beside an input. Polygon uses the last.
const ANSWER_EXTENSIONS: [&str; 5] = ["ans", "ANS", "out", "OUT", "a"];

/// An input, and the jury's answer if there is one.
#[derive(Clone, Debug)]
pub struct TestFile {
    /// The input's path below the folder, without its extension. It is not yet safe to print.
    pub name: String,
    pub is_sample: bool,
    pub input: Stored,
    pub answer: Option<Stored>,
}

/// A file, or the part of an XML file that stands for one.
#[derive(Clone, Debug)]
pub struct Stored {
    /// The path that messages show.
    pub path: PathBuf,
    storage: Storage,
}

#[derive(Clone, Debug)]
enum Storage {
    /// A regular file. If it comes from a zip, `_zip` keeps that zip unpacked.
    File {
        path: PathBuf,
        _zip: Option<Unpacked>,
    },
    /// Standard input, or a pipe that the user named. It can be read only once.
    Stream,
    Memory(Arc<[u8]>),
}

impl Stored {
    pub(super) fn file(path: PathBuf, zip: Option<&Unpacked>) -> Stored {
        Stored {
            path: zip.map_or_else(|| path.clone(), |zip| zip.path_to_show(&path)),
            storage: Storage::File { path, _zip: zip.cloned() },
        }
    }

    /// Starts reading the file from its beginning.
    pub fn reader(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match &self.storage {
            Storage::File { path, .. } => Box::new(files::open_regular(path)?),
            Storage::Stream => files::open(&self.path)?,
            Storage::Memory(bytes) => Box::new(&bytes[..]),
        })
    }

    /// Like [`Stored::reader`], with an error that names the file.
    pub fn open(&self) -> Result<Box<dyn Read + '_>> {
        Ok(self.reader().map_err(FileError::at(&self.path))?)
    }

    pub fn can_be_read_twice(&self) -> bool {
        !matches!(self.storage, Storage::Stream)
    }

    /// Keeps a stream in memory, so that it can be read twice.
    pub(super) fn buffer(&mut self) -> Result<()> {
        if !self.can_be_read_twice() {
            let mut bytes = Vec::new();
            self.open()?.read_to_end(&mut bytes).map_err(FileError::at(&self.path))?;
            self.storage = Storage::Memory(bytes.into());
        }
        Ok(())
    }

    /// Its cases, in the format of the edition of `domain`. `objection` says why a case is refused.
    pub fn cases(
        &self,
        domain: Domain,
        objection: impl Fn(Case) -> Option<String>,
    ) -> Result<Vec<Case>> {
        let mut reader = CaseReader::for_edition(self.open()?, domain.edition, domain.goal);
        let mut cases = Vec::new();
        while let Some(case) = reader.next() {
            let case = case.map_err(|error| FileError::Cases(self.path.clone(), error))?;
            if let Some(why) = objection(case) {
                let line = FileLine { file: self.path.clone(), line: reader.line() };
                return Err(line.error(format_args!("`{case}` is not allowed: {why}")));
            }
            cases.push(case);
        }
        Ok(cases)
    }
}

/// The tests that `path` stands for, of which there is at least one, and a warning that names the
/// files which were left out.
pub fn find_tests(path: &Path) -> Result<(Vec<TestFile>, Option<String>)> {
    let (tests, left_out) = if Unpacked::takes(path) {
        tests_in_folder(&Unpacked::new(path)?)?
    } else if has_extension(path, "xml") {
        (tests_in_xml(&Stored::file(path.into(), None))?, Vec::new())
    } else {
        (vec![lone_test(path)?], Vec::new())
    };
    ensure!(!tests.is_empty(), "no tests in {}: it has no *.in files", shown(path));
    let warning = (!left_out.is_empty()).then(|| {
        let count = counted(left_out.len() as u64, "file");
        let names = printable(&files::listed(&left_out));
        format!(
            "left out {count} in {}: {names}; a test is named NAME.in, or only by a number",
            shown(path)
        )
    });
    Ok((tests, warning))
}

/// A file that the user named is a test, whatever it is called.
fn lone_test(path: &Path) -> Result<TestFile> {
    if !is_standard_stream(path) {
        path.symlink_metadata().map_err(FileError::at(path))?;
    }
    let is_stream = is_standard_stream(path) || !path.is_file();
    let storage =
        if is_stream { Storage::Stream } else { Storage::File { path: path.into(), _zip: None } };
    // An answer is checked by reading its input again, which a stream does not allow.
    let answer = answer_beside(path).filter(|_| !is_stream);
    Ok(TestFile {
        name: match is_standard_stream(path) {
            true => shown(path),
            false => files::distinct_name(&path.with_extension("")),
        },
        is_sample: is_sample(
            &path.with_file_name("."),
            &path.file_stem().unwrap_or_default().to_string_lossy(),
        ),
        input: Stored { path: path.into(), storage },
        answer: answer.map(|answer| Stored::file(answer, None)),
    })
}

/// The tests below a folder, and the names of the files that are neither inputs nor answers.
fn tests_in_folder(folder: &Unpacked) -> Result<(Vec<TestFile>, Vec<String>)> {
    let found = files::find(folder.folder(), |_| true)?;
    let stored = |path: &Path| Stored::file(path.into(), Some(folder));
    let (mut tests, mut used) = (Vec::new(), HashSet::new());
    for Found { path, name } in found.iter().filter(|file| is_input(file)) {
        let name = &name[..name.len() - path.extension().map_or(0, |suffix| suffix.len() + 1)];
        let answer = answer_beside(path).map(|answer| stored(&answer));
        let (name, is_sample) = (name.to_owned(), is_sample(folder.folder(), name));
        tests.push(TestFile { name, is_sample, input: stored(path), answer });
        used.extend(ANSWER_EXTENSIONS.map(|extension| path.with_extension(extension)));
        used.insert(path.clone());
    }
    // HUSTOJ's package keeps all its tests in one XML file.
    if tests.is_empty() {
        for Found { path, .. } in found.iter().filter(|file| has_extension(&file.path, "xml")) {
            tests.extend(tests_in_xml(&stored(path))?);
            used.insert(path.clone());
        }
    }
    // A package of ours has many other files, none of which is a test, so they get no warning.
    let is_package =
        found.iter().any(|file| file.path.ends_with(FILE_NAME) && lists_tests(&file.path));
    let left_out = found.into_iter().filter(|file| !is_package && !used.contains(&file.path));
    Ok((tests, left_out.map(|file| file.name).collect()))
}

/// Whether a problem file lists its tests, as the problem file of a package does.
pub(super) fn lists_tests(file: &Path) -> bool {
    let text = files::open_regular(file).and_then(io::read_to_string).unwrap_or_default();
    toml::de::DeTable::parse(&text).is_ok_and(|table| table.get_ref().contains_key("test"))
}

/// Whether a file is named `NAME.in`, or only by a number, as Polygon names its tests. A folder that
/// could not be listed counts too, so that opening it reports the error.
fn is_input(file: &Found) -> bool {
    let mut parts = file.name.rsplit('/');
    let is_number = parts.next().is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_digit()));
    (is_number || has_extension(&file.path, "in") || file.path.is_dir())
        && !parts.any(|folder| SELF_TEST_FOLDERS.contains(&folder))
}

/// Whether the test at the path `name` below `folder` is a sample. Samples are published, so a
/// folder called `secret` overrules any name within it.
fn is_sample(folder: &Path, name: &str) -> bool {
    let folder = folder.canonicalize().unwrap_or_default();
    let folder = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_called = |part: &str, word: &str| {
        let part = part.trim_matches(|mark: char| mark.is_ascii_digit() || "-_. ".contains(mark));
        part.eq_ignore_ascii_case(word) || part.eq_ignore_ascii_case(&format!("{word}s"))
    };
    name.split('/').any(|part| is_called(part, "sample"))
        && !name.split('/').chain([&*folder]).any(|part| is_called(part, "secret"))
}

fn answer_beside(input: &Path) -> Option<PathBuf> {
    let mut answers = ANSWER_EXTENSIONS.iter().map(|extension| input.with_extension(extension));
    answers.find(|answer| answer != input && answer.exists())
}

/// The samples and tests of an FPS file, in which each output follows its input.
fn tests_in_xml(file: &Stored) -> Result<Vec<TestFile>> {
    let mut reader = Reader::from_reader(BufReader::new(file.open()?));
    let (mut tests, mut text, mut buffer) = (Vec::<TestFile>::new(), String::new(), Vec::new());
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(io::Error::other);
        match event.map_err(FileError::at(&file.path))? {
            Event::Eof => return Ok(tests),
            Event::Start(_) => text.clear(),
            Event::CData(part) => text.push_str(&part),
            Event::Text(part) => text.push_str(&part),
            Event::End(element) => {
                let stored = |name| Stored {
                    path: file.path.join(name),
                    storage: Storage::Memory(text.as_bytes().into()),
                };
                let count = tests.len();
                match (element.name().as_ref(), tests.last_mut()) {
                    (tag @ ("sample_input" | "test_input"), _) => tests.push(TestFile {
                        name: (count + 1).to_string(),
                        is_sample: tag == "sample_input",
                        input: stored(format!("input {}", count + 1)),
                        answer: None,
                    }),
                    ("sample_output" | "test_output", Some(test)) => {
                        test.answer = Some(stored(format!("output {count}")));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
