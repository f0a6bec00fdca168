//! The tests that programs are judged on.

use super::TestSummary;
use crate::check::{AnswerFile, Fault, Rules, Verdict, examine};
use crate::generate::total;
use crate::simulator::Case;
use crate::text::{counted, printable};
use crate::toolkit::attempt::{Attempt, Runner};
use crate::toolkit::files::shown;
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::problem::{Problem, ProblemTest, Stored, TestFile, find_tests};
use crate::toolkit::process::{CannotJudge, RunError};
use anyhow::{bail, ensure};
use std::io::{self, BufReader, Read};
use std::path::Path;

/// Tests in their order, each with the jury's answers if those are needed.
#[derive(Debug)]
pub struct TestSet(Vec<(ProblemTest, Option<Stored>)>);

impl From<Vec<ProblemTest>> for TestSet {
    fn from(tests: Vec<ProblemTest>) -> TestSet {
        TestSet(tests.into_iter().map(|test| (test, None)).collect())
    }
}

impl TestSet {
    /// The tests of `--tests PATH`, and warnings about them. Under [`Rules::exact`] the answers
    /// beside the inputs are the jury's, and must be right.
    ///
    /// A file with more cases than the edition allows in a run becomes the tests `NAME#1`, `NAME#2`
    /// and so on.
    pub fn read(path: &Path, problem: &Problem) -> anyhow::Result<(TestSet, Vec<String>)> {
        let (files, left_out) = find_tests(path)?;
        let mut warnings = Vec::from_iter(left_out);
        let (rules, mut tests) = (problem.rules, Vec::new());
        let test = |name, cases| ProblemTest { name, cases, group: None, is_sample: false };
        for TestFile { name, input, answer, .. } in files {
            let cases = input.cases(problem.domain, |_| None)?;
            let answer = answer.filter(|_| rules.exact);
            let is_one_run = problem.runs(&cases).count() <= 1;
            if let Some(answer) = &answer {
                if is_blank(answer)? {
                    let path = shown(&answer.path);
                    warnings
                        .push(format!("{path} is empty, so the reference solver's answer counts"));
                }
                let differs = differs_from_the_solver(&cases, answer, rules)?;
                ensure!(
                    is_one_run || !differs,
                    "{}: its test has more cases than one run may have, and these answers cannot \
                     be split with it, as they differ from the reference solver's; split both files",
                    shown(&answer.path)
                );
            }
            if is_one_run {
                tests.push((test(name, cases), answer));
            } else {
                for (cases, part) in problem.runs(&cases).zip(1..) {
                    tests.push((test(format!("{name}#{part}"), cases.to_vec()), None));
                }
            }
        }
        let tests = TestSet(tests);
        warnings.extend(tests.broken_constraints(problem));
        Ok((tests, warnings))
    }

    /// These tests, with the tests of each of the `groups` replaced by a copy of `own`. The
    /// `groups` must be the last groups of `problem`.
    #[must_use]
    pub fn with_own_in_groups(
        mut self,
        own: &TestSet,
        problem: &Problem,
        groups: &[usize],
    ) -> TestSet {
        self.0.retain(|(test, _)| test.group.is_some_and(|group| !groups.contains(&group)));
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
    fn broken_constraints(&self, problem: &Problem) -> Vec<String> {
        let (domain, max_cases) = (problem.domain_of_own_tests(), problem.max_cases);
        let cases = self.iter().flat_map(|test| test.cases.iter().map(move |&case| (test, case)));
        let mut outside =
            cases.filter_map(|(test, case)| Some((test, case, domain.violation(case)?)));
        let outside = outside.next().map(|(test, case, violation)| {
            let (count, name) =
                (counted(1 + outside.count() as u64, "case"), printable(&test.name));
            format!(
                "the tests have {count} outside the constraints; in {name}, {case}: {violation}"
            )
        });
        let crowded = self.iter().find(|test| test.cases.len() > max_cases).map(|test| {
            let (name, count) = (printable(&test.name), test.cases.len());
            format!("test {name} has {count} cases, more than {max_cases} (--max-cases)")
        });
        let heavy = domain.max_total.and_then(|limit| {
            let test = self.iter().find(|test| total(&test.cases) > limit)?;
            let (name, total) = (printable(&test.name), total(&test.cases));
            Some(format!(
                "in test {name} the larger capacities add up to {total}, more than {limit} (--max-total)"
            ))
        });
        [outside, crowded, heavy].into_iter().flatten().collect()
    }

    pub fn get(&self, index: usize) -> &ProblemTest {
        &self.0[index].0
    }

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

    pub(super) fn attempt(&self, index: usize, runner: Runner) -> Result<Attempt, Interrupted> {
        let (ProblemTest { cases, .. }, answer) = &self.0[index];
        let run = |answer: AnswerFile| runner.run_with_answer(cases, answer);
        let attempt = match answer.as_ref().map(|answer| (answer, answer.reader())) {
            None => run(AnswerFile::None),
            Some((_, Ok(mut reader))) => run(AnswerFile::UnlessEmpty(&mut reader)),
            Some((answer, Err(error))) => {
                Ok(CannotJudge::Unreadable(answer.path.clone(), error.to_string()).into())
            }
        };
        attempt.or_else(|error| match error {
            RunError::CannotJudge(cause) => Ok(cause.into()),
            RunError::Cancelled => Err(Interrupted),
        })
    }
}

fn is_blank(answer: &Stored) -> anyhow::Result<bool> {
    let mut bytes = BufReader::new(answer.open()?).bytes();
    Ok(bytes.all(|byte| byte.is_ok_and(|byte| byte.is_ascii_whitespace())))
}

/// Whether the jury's `answer` differs from the reference solver's. A wrong answer is an error.
fn differs_from_the_solver(cases: &[Case], answer: &Stored, rules: Rules) -> anyhow::Result<bool> {
    let cases = || cases.iter().copied().map(Ok);
    let as_jury =
        examine(cases(), io::empty(), AnswerFile::UnlessEmpty(&mut answer.open()?), rules);
    if let Verdict::Fail(failure) = as_jury.verdict {
        bail!("{}: {failure}", shown(&answer.path));
    }
    let as_output = examine(cases(), answer.open()?, AnswerFile::None, rules).verdict;
    Ok(as_output
        .rejection()
        .is_some_and(|rejection| matches!(rejection.fault, Fault::Differs { .. })))
}
