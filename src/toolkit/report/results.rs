//! The result of a submission, and of a student. The fields are the JSON keys, in their order.

use super::choice::ChoiceReport;
use super::escape::Name;
use super::explanation::{DiagnosisReport, Explanation};
use super::patch::FixReport;
use crate::check::{Audience, Code};
use crate::text::{counted, printable};
use crate::toolkit::attempt::{Attempt, Reason};
use crate::toolkit::files::{distinct_name, listed, shown};
use crate::toolkit::grade::{Course, Grade};
use crate::toolkit::judge::{Judged, Results};
use crate::toolkit::problem::{GroupScore, Problem, Score};
use itertools::Itertools;
use serde::Serialize;
use std::time::Duration;

/// One program's result on all tests. It may quote secret tests.
#[derive(Clone, Debug, Serialize)]
pub struct SubmissionReport<'a> {
    pub path: Name,
    pub language: Option<&'static str>,
    pub verdict: Code,
    /// The result that `--expect` requires of the program.
    pub expected: Option<String>,
    /// The test that decided a verdict other than AC.
    pub test: Option<Name>,
    pub message: String,
    pub compiler_output: String,
    pub stderr: String,
    pub passed: usize,
    /// `cpu_ms` and `memory_kib` are the maxima over the program's runs.
    pub cpu_ms: Option<u64>,
    pub memory_kib: Option<u64>,
    /// The tests that the program ran on.
    pub tests: Vec<TestReport<'a>>,
    pub diagnoses: Vec<DiagnosisReport>,
    #[serde(flatten)]
    pub choice: ChoiceReport,
    /// `None` if the problem has no groups.
    #[serde(flatten)]
    pub score: Option<ScoreReport>,
    /// Whether the verdict is the expected one. Without an expectation, whether it is AC.
    #[serde(skip)]
    pub is_as_wanted: bool,
    /// The index of `test` among all tests.
    #[serde(skip)]
    pub deciding: Option<usize>,
    #[serde(skip)]
    pub explanation: Explanation<'a>,
}

/// One program's result on one test.
#[derive(Clone, Debug, Serialize)]
pub struct TestReport<'a> {
    pub name: Name,
    pub verdict: Code,
    pub message: String,
    /// This and `line` are known only for WA and PE.
    pub case: Option<u64>,
    pub line: Option<u64>,
    pub cpu_ms: u64,
    pub memory_kib: u64,
    /// The test's index among all tests.
    #[serde(skip)]
    pub index: usize,
    #[serde(skip)]
    pub explanation: Explanation<'a>,
}

/// The points under a problem with groups.
#[derive(Clone, Debug, Serialize)]
pub struct ScoreReport {
    /// `None` after FAIL, and where there was nothing to run. `groups` is then empty.
    pub score: Option<u32>,
    pub max_score: u32,
    pub groups: Vec<GroupScore>,
}

/// One student's result, for the teacher.
#[derive(Clone, Debug, Serialize)]
pub struct StudentReport<'a> {
    pub name: Name,
    pub id: Option<Name>,
    pub late: bool,
    pub files: Vec<Name>,
    pub entry_point: Option<Name>,
    pub language: Option<&'static str>,
    /// `None` if there was nothing to run.
    pub verdict: Option<Code>,
    /// The submission's message, followed by the remarks.
    pub message: String,
    #[serde(flatten)]
    pub score: ScoreReport,
    pub diagnoses: Vec<DiagnosisReport>,
    #[serde(flatten)]
    pub choice: ChoiceReport,
    /// The path of the student's page.
    pub feedback: Name,
    /// The export that the work came from.
    pub export: Name,
    /// The students whose program is the same apart from names, comments and layout.
    pub same_as: Vec<Name>,
    /// What `--fix` has found.
    pub fix: Option<FixReport>,
    /// What was chosen or passed over in the student's files, and then what only the teacher is
    /// told. If nothing was run, the first remark says why.
    #[serde(skip)]
    pub remarks: Vec<String>,
    #[serde(skip)]
    pub submission: Option<SubmissionReport<'a>>,
}

impl<'a> SubmissionReport<'a> {
    pub fn all(results: &'a Results) -> Vec<SubmissionReport<'a>> {
        results.submissions.iter().map(|judged| SubmissionReport::new(judged, results)).collect()
    }

    fn new(judged: &'a Judged, results: &Results) -> SubmissionReport<'a> {
        let deciding = judged.deciding();
        let explanation = match (&judged.unbuilt, deciding) {
            (Some(unbuilt), _) => Explanation::of_build(unbuilt, Audience::User),
            (None, Some((_, attempt))) => Explanation::of_run(attempt, Audience::User),
            (None, None) => {
                let tests = counted(judged.passed() as u64, "test");
                Explanation::new(Code::Accepted, tests + " passed", Audience::User)
            }
        };
        let choice = ChoiceReport::new(&judged.choice, judged.code());
        let mut explanation = explanation.with(&judged.insights);
        explanation.caveats.extend(choice.note.clone());
        let tests = judged.runs().map(|(index, attempt)| TestReport::new(index, attempt, results));
        let is_scored = !results.problem.groups.is_empty();
        SubmissionReport {
            path: Name::new(&judged.submission),
            language: judged.choice.language().map(|language| language.name),
            verdict: judged.code(),
            expected: judged.expected.map(|expected| expected.to_string()),
            test: deciding.map(|(index, _)| Name::new(&results.tests[index].name)),
            message: explanation.message(),
            compiler_output: explanation.compiler_output.clone(),
            stderr: explanation.stderr.clone(),
            passed: judged.passed(),
            cpu_ms: judged.cpu().map(milliseconds),
            memory_kib: judged.memory().map(kibibytes),
            tests: tests.collect(),
            diagnoses: explanation.diagnoses.clone(),
            choice,
            score: is_scored.then(|| ScoreReport::new(judged.score.as_ref(), &results.problem)),
            is_as_wanted: judged.is_as_wanted(),
            deciding: deciding.map(|(index, _)| index),
            explanation,
        }
    }

    /// The program's result on the test with this index, if it ran on that test.
    pub fn run(&self, index: usize) -> Option<&TestReport<'a>> {
        let place = self.tests.binary_search_by_key(&index, |test| test.index).ok()?;
        Some(&self.tests[place])
    }

    pub fn points(&self) -> Option<u32> {
        self.score.as_ref()?.score
    }

    /// What `--expect` wanted, if the program did not meet that expectation.
    pub fn missed(&self) -> Option<&str> {
        self.expected.as_deref().filter(|_| !self.is_as_wanted)
    }

    /// Whether the program was rejected, or passed with a diagnosis or a caveat.
    pub fn needs_explaining(&self) -> bool {
        self.verdict != Code::Accepted
            || !self.diagnoses.is_empty()
            || !self.explanation.caveats.is_empty()
    }
}

impl<'a> TestReport<'a> {
    fn new(index: usize, attempt: &'a Attempt, results: &Results) -> TestReport<'a> {
        let explanation = Explanation::of_run(attempt, Audience::User);
        TestReport {
            name: Name::new(&results.tests[index].name),
            verdict: attempt.code(),
            message: explanation.message(),
            case: attempt.rejection().map(|rejection| rejection.number),
            line: attempt.rejection().map(|rejection| rejection.line),
            cpu_ms: milliseconds(attempt.cpu),
            memory_kib: kibibytes(attempt.memory),
            index,
            explanation,
        }
    }
}

impl ScoreReport {
    pub fn new(score: Option<&Score>, problem: &Problem) -> ScoreReport {
        let groups = score.iter().flat_map(|score| &score.groups);
        let groups = groups.map(|group| GroupScore { name: printable(&group.name), ..*group });
        ScoreReport {
            score: score.map(|score| score.score),
            max_score: problem.groups.iter().map(|group| group.points).sum(),
            groups: groups.collect(),
        }
    }

    /// The points earned in the group with this index.
    pub fn of_group(&self, index: usize) -> Option<u32> {
        Some(self.groups.get(index)?.score)
    }

    /// `mean score 72.5 of 100`, if any of `reports` has a score.
    pub fn mean<'r>(reports: impl Iterator<Item = &'r ScoreReport>) -> Option<String> {
        let (scores, maxima): (Vec<_>, Vec<_>) =
            reports.filter_map(|report| Some((f64::from(report.score?), report.max_score))).unzip();
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        Some(format!("mean score {} of {}", (mean * 10.0).round() / 10.0, maxima.first()?))
    }
}

impl<'a> StudentReport<'a> {
    pub fn all(course: &'a Course) -> Vec<StudentReport<'a>> {
        course.grades().iter().map(|grade| StudentReport::new(grade, &course.class)).collect()
    }

    fn new(grade: &Grade<'a>, results: &Results) -> StudentReport<'a> {
        let (student, remarks) = (grade.student, remarks(grade));
        let submission = grade.judged.map(|judged| SubmissionReport::new(judged, results));
        let report = submission.as_ref();
        StudentReport {
            name: Name::new(&student.owner.name),
            id: student.owner.id.as_ref().map(Name::new),
            late: student.is_late,
            files: student.work.files.iter().map(Name::new).collect(),
            entry_point: grade
                .judged
                .and_then(|judged| Some(Name::new(judged.choice.counted.as_ref()?.entry()))),
            language: report.and_then(|report| report.language),
            verdict: report.map(|report| report.verdict),
            message: report.iter().map(|report| &report.message).chain(&remarks).join("; "),
            score: ScoreReport::new(grade.score.as_ref(), &results.problem),
            diagnoses: report.map(|report| report.diagnoses.clone()).unwrap_or_default(),
            choice: report.map(|report| report.choice.clone()).unwrap_or_default(),
            feedback: Name::new(&student.page),
            export: Name::new(distinct_name(&student.export)),
            same_as: grade.same_as.iter().map(|other| Name::new(&other.owner.name)).collect(),
            fix: grade.fix.map(|fix| FixReport::new(fix, "")),
            remarks: remarks.into_iter().chain(remarks_for_teacher(grade)).collect(),
            submission,
        }
    }
}

/// The remarks on a student's files, which the teacher and the student both see.
pub fn remarks(grade: &Grade) -> Vec<String> {
    grade.student.work.remarks().iter().map(|remark| printable(remark)).collect()
}

fn remarks_for_teacher(grade: &Grade) -> Vec<String> {
    let student = grade.student;
    let mut remarks = Vec::new();
    if student.is_from_later_export {
        remarks.push(format!("from {}", shown(&student.export)));
    }
    remarks.extend(costlier_fault(grade));
    if !grade.same_as.is_empty() {
        let names = Vec::from_iter(grade.same_as.iter().map(|other| printable(&other.owner.name)));
        let names = listed(&names);
        remarks.push(format!("the same program as {names}, apart from names, comments and layout"));
    }
    remarks
}

/// The verdict and its cause come from the first test that fails. This remark names the fault that
/// costs the most points, if that is another one.
fn costlier_fault(grade: &Grade) -> Option<String> {
    let deciding = grade.judged?.deciding()?.1.reason();
    let points_of_verdict = grade.losses.iter().find(|loss| loss.reason == deciding)?.points;
    let costliest = grade.losses.first().filter(|loss| loss.points > points_of_verdict)?;
    let Reason { code, broken_rule } = costliest.reason;
    let diagnosis = costliest.example.diagnoses().first().map(|found| printable(&found.message));
    let cause = diagnosis.or(broken_rule.map(str::to_owned)).map(|cause| format!(": {cause}"));
    let (points, cause) = (counted(costliest.points.into(), "point"), cause.unwrap_or_default());
    Some(format!("the costliest fault is another, {}, worth {points}{cause}", code.name()))
}

/// A time in milliseconds, rounded up so that a run past a limit never shows as within it.
pub fn milliseconds(time: Duration) -> u64 {
    time.as_micros().div_ceil(1000) as u64
}

/// A size in KiB, rounded up so that a run past a limit never shows as within it.
fn kibibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1024)
}

/// A size in MiB with one decimal, for people.
pub fn mebibytes(kibibytes: u64) -> String {
    format!("{:.1}", kibibytes as f64 / 1024.0)
}
