//! The tests that programs are judged on.

use super::TestSummary;
use crate::check::{AnswerFile, Failure, Fault, Rules, Verdict, examine};
use crate::generate::Domain;
use crate::simulator::Case;
use crate::text::{counted, printable};
use crate::toolkit::attempt::Attempt;
use crate::toolkit::attempt::runner::Runner;
use crate::toolkit::files::{self, FileError, Found, is_standard_stream, shown};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::problem::{Problem, ProblemTest};
use crate::toolkit::process::{Cancel, CannotJudge, RunError};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// What a jury's answer is called: the first of these beside the input.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "ANS", "out", "OUT"];

/// Tests in their order, each with the file of the jury's answers if that is needed.
#[derive(Debug)]
pub struct TestSet(Vec<(ProblemTest, Option<PathBuf>)>);

/// Why a folder of tests cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TestSetError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", shown(.0), .1)]
    Answer(PathBuf, Failure),
    #[error(
        "{}: its test has more cases than one run may have, and these answers cannot be split \
         with it, as they differ from the reference solver's; split both files",
        shown(.0)
    )]
    CannotSplit(PathBuf),
}

impl From<Vec<ProblemTest>> for TestSet {
    fn from(tests: Vec<ProblemTest>) -> TestSet {
        TestSet(tests.into_iter().map(|test| (test, None)).collect())
    }
}

impl TestSet {
    /// The `*.in` files below the folder `path`, or that one file. Under [`Rules::exact`] the
    /// answers beside them are the jury's, and must be right.
    ///
    /// A file with more cases than the edition allows in a run becomes the tests `NAME#1`, `NAME#2`
    /// and so on.
    pub fn read(path: &Path, problem: &Problem) -> Result<TestSet, TestSetError> {
        let (rules, mut tests) = (problem.rules, Vec::new());
        let test = |name, cases| ProblemTest { name, cases, group: None, is_sample: false };
        for Found { path, name } in files::find_inputs(path)? {
            let cases = files::read_cases(&path, rules.edition, rules.goal)?;
            let mut answers = ANSWER_EXTENSIONS.iter().map(|it| path.with_extension(it));
            let answer = answers.find(|file| rules.exact && file.exists());
            let stem = name.len() - Path::new(&name).extension().map_or(0, |it| it.len() + 1);
            let name = if is_standard_stream(&path) { shown(&path) } else { name[..stem].into() };
            let differs = answer.as_ref().map(|it| check_answer(&cases, it, rules)).transpose()?;
            match problem.most_cases_in_a_run().filter(|&most| cases.len() > most) {
                None => tests.push((test(name, cases), answer)),
                Some(_) if let Some(answer) = answer.filter(|_| differs == Some(true)) => {
                    return Err(TestSetError::CannotSplit(answer));
                }
                Some(most) => {
                    tests.extend(cases.chunks(most).zip(1..).map(|(cases, part)| {
                        (test(format!("{name}#{part}"), cases.to_vec()), None)
                    }))
                }
            }
        }
        Ok(TestSet(tests))
    }

    /// These tests, but with a copy of the `own` ones in place of those of each of the `groups`,
    /// which must be the last groups of `problem`.
    #[must_use]
    pub fn with_own_in_groups(
        mut self,
        own: &TestSet,
        problem: &Problem,
        groups: &[usize],
    ) -> TestSet {
        self.0.retain(|(test, _)| test.group.is_some_and(|it| !groups.contains(&it)));
        for &index in groups {
            let group = &problem.groups[index];
            self.0.extend(own.0.iter().map(|(test, answer)| {
                let name = format!("{}/{}", group.folder, test.name);
                let answer = answer.clone().filter(|_| group.problem.rules.exact);
                (ProblemTest { name, group: Some(index), ..test.clone() }, answer)
            }));
        }
        self
    }

    /// A sentence for each way in which the data breaks what contestants were promised.
    pub fn breaches(&self, domain: Domain, max_cases: usize) -> Vec<String> {
        let tests = || self.iter();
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

    /// The test with this index.
    pub fn get(&self, index: usize) -> &ProblemTest {
        &self.0[index].0
    }

    /// Every test.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &ProblemTest> {
        self.0.iter().map(|(test, _)| test)
    }

    /// The rules and constraints for the test with this index, which are its group's if it has one.
    pub fn problem_of<'a>(&self, index: usize, whole: &'a Problem) -> &'a Problem {
        whole.of_group(self.get(index).group)
    }

    pub(super) fn summaries(&self) -> Vec<TestSummary> {
        let summary = |ProblemTest { name, cases, group, .. }: &ProblemTest| TestSummary {
            name: name.clone(),
            cases: cases.len(),
            group: *group,
        };
        self.iter().map(summary).collect()
    }

    pub(super) fn attempt(
        &self,
        index: usize,
        runner: Runner,
        cancel: Cancel,
    ) -> Result<Attempt, Interrupted> {
        let (ProblemTest { cases, .. }, answer) = &self.0[index];
        let run = |answer: AnswerFile| runner.run_on(&runner.input(cases), cases, answer, cancel);
        let attempt = match answer.as_ref().map(|path| (path, File::open(path))) {
            None => run(AnswerFile::None),
            Some((_, Ok(mut file))) => run(AnswerFile::UnlessEmpty(&mut file)),
            Some((path, Err(error))) => {
                Ok(CannotJudge::Unreadable(path.clone(), error.to_string()).into())
            }
        };
        attempt.or_else(|error| match error {
            RunError::CannotJudge(obstacle) => Ok(obstacle.into()),
            RunError::Cancelled => Err(Interrupted),
        })
    }
}

/// Whether the jury's answers in `path` differ from the reference solver's. It is an error if they
/// are wrong.
fn check_answer(cases: &[Case], path: &Path, rules: Rules) -> Result<bool, TestSetError> {
    let open = || File::open(path).map_err(FileError::at(path));
    let cases = || cases.iter().copied().map(Ok);
    let as_jury = examine(cases(), io::empty(), AnswerFile::UnlessEmpty(&mut open()?), rules);
    if let Verdict::Fail(failure) = as_jury.verdict {
        return Err(TestSetError::Answer(path.into(), failure));
    }
    let as_output = examine(cases(), open()?, AnswerFile::None, rules).verdict;
    Ok(as_output.rejection().is_some_and(|it| matches!(it.fault, Fault::Differs { .. })))
}
