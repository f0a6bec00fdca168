//! The tests of a package: the generated suite or the setter's own, each with its answer.

use super::{MIB, PackageError, Settings};
use crate::files::{self, FileError};
use crate::generate::{Violation, suite};
use crate::simulator::{Case, Goal, Move};
use crate::solve::{Method, shortest_of_solvable, solve};
use crate::text::{AnswerWriter, CaseReader, case_file};
use std::path::Path;

/// A package is put together in memory, and no judge takes an upload of this size by default.
const MAX_ANSWERS_MIB: u64 = 1024;
/// The longest move, with its line feed.
const MAX_LINE_BYTES: u64 = 9;
const MAX_TOPIC_LENGTH: usize = 40;

/// One input file and the jury's answer to it.
pub struct Test {
    /// What it is about, in characters that every judge allows in a file's name. It may be empty.
    pub topic: String,
    pub cases: Vec<Case>,
    pub input: String,
    pub answer: String,
}

/// A test's path below its folder, without extension, and its cases.
type Named = (String, Vec<Case>);

/// The samples and the secret tests, of each at least one.
pub fn gather(settings: &Settings) -> Result<(Vec<Test>, Vec<Test>), PackageError> {
    let generated = |wanted: fn(&Named) -> bool| -> Result<Vec<Named>, PackageError> {
        let tests = suite(settings.domain, settings.max_cases, settings.seed)?;
        Ok(tests.into_iter().map(|test| (test.name, test.cases)).filter(wanted).collect())
    };
    let mut tests = match &settings.tests {
        Some(folder) => read_folder(folder, settings)?,
        None => generated(|_| true)?,
    };
    if !tests.iter().any(is_sample) {
        tests.extend(generated(is_sample)?);
    }
    let goal = settings.rules.goal;
    let cases = tests.iter().flat_map(|(_, cases)| cases);
    let lines: u64 = cases.map(|&case| shortest_of_solvable(case, goal).moves + 1).sum();
    if lines * MAX_LINE_BYTES > MAX_ANSWERS_MIB * MIB {
        return Err(PackageError::TooLarge(MAX_ANSWERS_MIB));
    }
    let answered = |tests: Vec<Named>| tests.into_iter().map(|it| Test::new(it, goal)).collect();
    let (samples, secret) = tests.into_iter().partition(is_sample);
    Ok((answered(samples), answered(secret)))
}

impl Test {
    fn new((name, cases): Named, goal: Goal) -> Test {
        let answer = output(cases.iter().map(|&case| best_moves(case, goal)));
        Test { topic: topic(&name), input: case_file(&cases), answer, cases }
    }
}

/// The jury's moves for a valid case.
pub fn best_moves(case: Case, goal: Goal) -> Vec<Move> {
    solve(case, goal, Method::Formula).expect("a valid case is solvable")
}

/// The output that gives each list of moves, with its `success`.
pub fn output(answers: impl IntoIterator<Item = Vec<Move>>) -> String {
    let mut bytes = Vec::new();
    let mut writer = AnswerWriter::new(&mut bytes);
    let written = answers.into_iter().try_for_each(|moves| writer.answer(&moves));
    written.and_then(|()| writer.flush()).expect("a vector takes every write");
    String::from_utf8(bytes).expect("instructions are ASCII")
}

/// Whether a part of the path is `sample` or `samples`, perhaps with a number.
fn is_sample((name, _): &Named) -> bool {
    name.split('/').any(|part| {
        let word = part.trim_matches(|it: char| it.is_ascii_digit() || "-_. ".contains(it));
        word.eq_ignore_ascii_case("sample") || word.eq_ignore_ascii_case("samples")
    })
}

/// The words of a name, without the folders and numbers that only sort it.
fn topic(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric());
    let sorts = |word: &&str| {
        matches!(*word, "data" | "secret") || word.bytes().all(|it| it.is_ascii_digit())
    };
    let words: Vec<_> = words.filter(|word| !word.is_empty()).skip_while(sorts).collect();
    let mut topic = words.join("-");
    topic.truncate(MAX_TOPIC_LENGTH);
    topic.trim_end_matches('-').to_owned()
}

fn read_folder(folder: &Path, settings: &Settings) -> Result<Vec<Named>, PackageError> {
    let mut tests = Vec::new();
    for file in files::find_inputs(folder)? {
        // A single file is named by the whole argument, whose folders say nothing about it.
        let name = if file.path == folder { folder.file_name() } else { None };
        let name = Path::new(name.unwrap_or(file.name.as_ref())).with_extension("");
        tests.push((name.to_string_lossy().into_owned(), read_test(&file.path, settings)?));
    }
    if tests.iter().all(is_sample) {
        return Err(PackageError::OnlySamples(folder.to_owned()));
    }
    Ok(tests)
}

fn read_test(path: &Path, settings: &Settings) -> Result<Vec<Case>, PackageError> {
    let source = files::open(path).map_err(FileError::at(path))?;
    let mut reader = CaseReader::new(source, settings.rules.goal);
    let mut cases = Vec::new();
    while let Some(case) = reader.next() {
        let case = case.map_err(|error| FileError::Cases(path.to_owned(), error))?;
        if let Some(violation) = settings.domain.violation(case) {
            let why = match violation {
                Violation::Tied if settings.rules.exact => {
                    "the case has two shortest answers, and --exact would reject one".to_owned()
                }
                _ => violation.to_string(),
            };
            return Err(PackageError::BadCase {
                path: path.into(),
                line: reader.line(),
                case,
                why,
            });
        } else if cases.len() == settings.max_cases {
            return Err(PackageError::TooManyCases(path.to_owned(), settings.max_cases));
        }
        cases.push(case);
    }
    Ok(cases)
}
