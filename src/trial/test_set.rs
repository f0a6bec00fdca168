//! The tests that programs are judged on.

use super::runner::Runner;
use super::{Attempt, TestSummary};
use crate::check::{Answer, Failure, Rules, Verdict, examine};
use crate::files::{self, FileError, Found, is_standard_stream, shown};
use crate::generate::{Domain, Test};
use crate::interrupt::Interrupted;
use crate::run::{Cancel, Obstacle, RunError};
use crate::simulator::Case;
use crate::text::{counted, printable};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// What a jury's answer is called: the first of these beside the input.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "ANS", "out", "OUT"];

/// Tests in name order, each with the file of the jury's answers if that is needed.
#[derive(Debug)]
pub struct TestSet(Vec<(Test, Option<PathBuf>)>);

/// Why a folder of tests cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TestSetError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", shown(.0), .1)]
    Answer(PathBuf, Failure),
}

impl From<Vec<Test>> for TestSet {
    fn from(tests: Vec<Test>) -> TestSet {
        TestSet(tests.into_iter().map(|test| (test, None)).collect())
    }
}

impl TestSet {
    /// The `*.in` files below the folder `path`, or that one file. Under [`Rules::exact`] the
    /// answers beside them are the jury's, and must be right.
    pub fn read(path: &Path, rules: Rules) -> Result<TestSet, TestSetError> {
        let read = |Found { path, name }| {
            let cases = files::read_cases(&path, rules.goal)?;
            let mut answers = ANSWER_EXTENSIONS.iter().map(|it| path.with_extension(it));
            let answer = answers.find(|file| rules.exact && file.exists());
            let stem = name.len() - Path::new(&name).extension().map_or(0, |it| it.len() + 1);
            let name = if is_standard_stream(&path) { shown(&path) } else { name[..stem].into() };
            let test = Test { name, cases };
            answer.iter().try_for_each(|answer| check_answer(&test, answer, rules))?;
            Ok((test, answer))
        };
        files::find_inputs(path)?.into_iter().map(read).collect::<Result<_, _>>().map(TestSet)
    }

    /// A sentence for each way in which the data breaks what contestants were promised.
    pub fn breaches(&self, domain: Domain, max_cases: usize) -> Vec<String> {
        let tests = || self.0.iter().map(|(test, _)| test);
        let cases = tests().flat_map(|test| test.cases.iter().map(move |&case| (test, case)));
        let mut outside = cases.filter_map(|(test, it)| Some((test, it, domain.violation(it)?)));
        let outside = outside.next().map(|(test, case, violation)| {
            let (count, name) =
                (counted(1 + outside.count() as u64, "case"), printable(&test.name));
            format!(
                "the tests have {count} outside the constraints; in {name}, {case}: {violation}"
            )
        });
        let crowded = tests().find(|test| test.cases.len() > max_cases).map(|test| {
            let (name, count) = (printable(&test.name), test.cases.len());
            format!("test {name} has {count} cases, more than {max_cases} (--max-cases)")
        });
        outside.into_iter().chain(crowded).collect()
    }

    pub(super) fn summaries(&self) -> Vec<TestSummary> {
        let summary =
            |test: &Test| TestSummary { name: test.name.clone(), cases: test.cases.len() };
        self.0.iter().map(|(test, _)| summary(test)).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn cases(&self) -> Vec<&[Case]> {
        self.0.iter().map(|(test, _)| &test.cases[..]).collect()
    }

    pub(super) fn attempt(
        &self,
        index: usize,
        runner: Runner,
        cancel: Cancel,
    ) -> Result<Attempt, Interrupted> {
        let (Test { cases, .. }, answer) = &self.0[index];
        let run = |answer: Answer| runner.run_on(&runner.input(cases), cases, answer, cancel);
        let attempt = match answer.as_ref().map(|path| (path, File::open(path))) {
            None => run(Answer::None),
            Some((_, Ok(mut file))) => run(Answer::UnlessEmpty(&mut file)),
            Some((path, Err(error))) => {
                Ok(Obstacle::Unreadable(path.clone(), error.to_string()).into())
            }
        };
        attempt.or_else(|error| match error {
            RunError::Obstructed(obstacle) => Ok(obstacle.into()),
            RunError::Cancelled => Err(Interrupted),
        })
    }
}

fn check_answer(test: &Test, path: &Path, rules: Rules) -> Result<(), TestSetError> {
    let mut file = File::open(path).map_err(FileError::at(path))?;
    let cases = test.cases.iter().copied().map(Ok);
    match examine(cases, io::empty(), Answer::UnlessEmpty(&mut file), rules).verdict {
        Verdict::Fail(failure) => Err(TestSetError::Answer(path.into(), failure)),
        _ => Ok(()),
    }
}
