//! The tests that a user has stored: one file, or a folder or zip in the layout of any of our
//! packages.

use crate::toolkit::files::{self, FileError, Unpacked, is_standard_stream};
use quick_xml::events::Event;
use quick_xml::reader::Reader;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

/// The problem package format tests a problem's validator and checker with the files in these
/// folders. Many are wrong on purpose, and no submission is run on any of them.
const SELF_TEST_FOLDERS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_answer", "invalid_output", "valid_output"];
/// The jury's answer is the first of these beside the input.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "ANS", "out", "OUT"];

/// An input, and the jury's answer if there is one.
#[allow(missing_docs, reason = "the names say it all")]
pub struct StoredTest {
    pub input: Stored,
    pub answer: Option<Stored>,
}

/// A file, or the part of an XML file that stands for one.
pub struct Stored {
    /// What a message calls it.
    pub name: PathBuf,
    storage: Storage,
}

enum Storage {
    File(PathBuf),
    Text(String),
}

impl Stored {
    /// Starts reading it from its beginning.
    pub fn open(&self) -> Result<Box<dyn Read + '_>, FileError> {
        match &self.storage {
            Storage::File(path) => files::open(path).map_err(FileError::at(&self.name)),
            Storage::Text(text) => Ok(Box::new(text.as_bytes())),
        }
    }
}

/// Shows `visit` each test that `path` stands for. There must be at least one.
pub fn each_stored_test<E: From<FileError>>(
    path: &Path,
    mut visit: impl FnMut(StoredTest) -> Result<(), E>,
) -> Result<(), E> {
    let unpacked = Unpacked::takes(path).then(|| Unpacked::new(path)).transpose()?;
    let root = unpacked.as_ref().map_or(path, Unpacked::folder);
    let name = |file: &Path| unpacked.as_ref().map_or(file.into(), |it| it.path_to_show(file));
    let stored = |file: PathBuf| Stored { name: name(&file), storage: Storage::File(file) };
    let has = |file: &Path, extension| {
        file.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };

    let mut found = files::find(root, |file| has(file, "in"))?;
    found.retain(|it| {
        it.path == root || !it.name.split('/').any(|part| SELF_TEST_FOLDERS.contains(&part))
    });
    if found.is_empty() {
        // HUSTOJ's package keeps all its tests in one XML file.
        found = files::find(root, |file| has(file, "xml"))?;
    }
    let mut is_empty = true;
    for file in found.into_iter().map(|it| it.path) {
        let tests = if has(&file, "xml") {
            tests_in_xml(&file, &name(&file)).map_err(FileError::at(&name(&file)))?
        } else {
            let mut answers = ANSWER_EXTENSIONS.iter().map(|it| file.with_extension(it));
            // An answer is checked by reading its input again, which a pipe does not allow.
            let can_reread = !is_standard_stream(&file) && file.is_file();
            let answer = answers.find(|it| can_reread && *it != file && it.is_file());
            vec![StoredTest { input: stored(file), answer: answer.map(stored) }]
        };
        is_empty &= tests.is_empty();
        tests.into_iter().try_for_each(&mut visit)?;
    }
    if is_empty { Err(FileError::NoTests(path.into()).into()) } else { Ok(()) }
}

/// The samples and tests of an FPS file, in which each output follows its input.
fn tests_in_xml(file: &Path, name: &Path) -> io::Result<Vec<StoredTest>> {
    let mut reader = Reader::from_reader(BufReader::new(files::open(file)?));
    let (mut tests, mut text, mut buffer) = (Vec::<StoredTest>::new(), String::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(io::Error::other)? {
            Event::Eof => return Ok(tests),
            Event::Start(_) => text.clear(),
            Event::CData(part) => text.push_str(&part),
            Event::Text(part) => text.push_str(&part),
            Event::End(element) => {
                let mut stored =
                    |name| Stored { name, storage: Storage::Text(std::mem::take(&mut text)) };
                let count = tests.len();
                match (element.name().as_ref(), tests.last_mut()) {
                    ("sample_input" | "test_input", _) => {
                        let input = stored(name.join(format!("input {}", count + 1)));
                        tests.push(StoredTest { input, answer: None });
                    }
                    ("sample_output" | "test_output", Some(test)) => {
                        test.answer = Some(stored(name.join(format!("output {count}"))));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
