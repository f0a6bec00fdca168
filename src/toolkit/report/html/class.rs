//! The report on a class: submissions by tests.

use super::explanations::Explanations;
use super::player::{LINE_BYTES, clipped, render};
use crate::check::{Code, Rules};
use crate::text::counted;
use crate::toolkit::grade::Course;
use crate::toolkit::judge::Results;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::Size;
use crate::toolkit::report::escape::Name;
use crate::toolkit::report::explanation::seconds;
use crate::toolkit::report::patch::FixReport;
use crate::toolkit::report::results::{ScoreReport, StudentReport, SubmissionReport, mebibytes};
use askama::Template;
use itertools::Itertools;
use std::cmp::Reverse;
use std::path::is_separator;

const NAME_BYTES: usize = 400;
const CAUSE_BYTES: usize = 100;

/// The most test columns that fit on paper. With more, a row lists its failed tests by number.
const MOST_TESTS_ON_PAPER: usize = 20;

/// The report of `judge`.
pub fn class_page(results: &Results) -> String {
    let reports = SubmissionReport::all(results);
    let paths = Vec::from_iter(reports.iter().map(|report| report.path.to_string()));
    let folder = common_folder(&paths);
    let rows = reports.iter().zip(&paths);
    let rows = rows.map(|(report, path)| Row::new(&path[folder.len()..], report, None));
    ClassPage::render_with(results, folder, rows.collect(), Vec::new())
}

/// The report of `grade`, which also links to each student's page and lists those who have no
/// program.
pub fn course_page(course: &Course) -> String {
    let students = StudentReport::all(course);
    let rows = students.iter().filter_map(|student| {
        Some(Row::new(&student.name.to_string(), student.submission.as_ref()?, Some(student)))
    });
    let ungraded = students.iter().filter(|student| student.submission.is_none());
    ClassPage::render_with(&course.class, "", rows.collect(), ungraded.collect())
}

#[derive(Template)]
#[template(path = "report/html/templates/class.html")]
struct ClassPage<'a> {
    results: &'a Results,
    /// What the paths of all submissions start with.
    folder: String,
    rows: Vec<Row<'a>>,
    /// The students whose work could not be graded.
    ungraded: Vec<&'a StudentReport<'a>>,
    tests: Vec<Column>,
    explanations: Explanations,
}

struct Row<'a> {
    name: String,
    /// The kind of mistake.
    cause: String,
    report: &'a SubmissionReport<'a>,
    student: Option<&'a StudentReport<'a>>,
}

struct Column {
    name: String,
    /// The name, without the folder if that is the same as in the column before.
    label: String,
    cases: String,
    failures: usize,
}

impl<'a> ClassPage<'a> {
    const STYLES: &'static str = include_str!("styles/class.css");
    const SCRIPT: &'static str = concat!(
        include_str!("scripts/view.js"),
        include_str!("scripts/table.js"),
        include_str!("scripts/focus.js"),
        include_str!("scripts/class.js"),
    );

    fn render_with(
        results: &'a Results,
        folder: &str,
        mut rows: Vec<Row<'a>>,
        ungraded: Vec<&'a StudentReport<'a>>,
    ) -> String {
        rows.sort_by(|x, y| natord::compare_ignore_case(&x.name, &y.name));
        render(&ClassPage {
            results,
            folder: clipped(&folder, NAME_BYTES),
            tests: (0..results.tests.len()).map(|test| Column::new(test, results, &rows)).collect(),
            explanations: Explanations::of(rows.iter().map(|row| row.report).enumerate()),
            rows,
            ungraded,
        })
    }

    fn reports(&self) -> impl Iterator<Item = &'a SubmissionReport<'a>> {
        self.rows.iter().map(|row| row.report)
    }

    fn submissions(&self) -> usize {
        self.rows.len() + self.ungraded.len()
    }

    fn facts(&self) -> String {
        let Problem { rules: Rules { goal, shortest, exact, lenient, .. }, limits, .. } =
            self.results.problem;
        let cases = self.results.tests.iter().map(|test| test.cases as u64).sum();
        let facts = [
            counted(self.submissions() as u64, "submission"),
            format!("{} with {}", counted(self.tests.len() as u64, "test"), counted(cases, "case")),
            format!("{} and {} a test", seconds(limits.time), Size(limits.memory)),
            format!("C in {goal}"),
        ];
        let flags = [(shortest, "--shortest"), (exact, "--exact"), (lenient, "--lenient")];
        let flags = flags.into_iter().filter(|(given, _)| *given).map(|(_, flag)| flag.to_owned());
        let mean = ScoreReport::mean(self.reports().filter_map(|report| report.score.as_ref()));
        facts.into_iter().chain(flags).chain(mean).join(" · ")
    }

    // Each of the next four functions gives one summary chart's bars: counts with their labels.

    fn scores(&self) -> Vec<(usize, u32)> {
        self.reports()
            .filter_map(SubmissionReport::points)
            .sorted()
            .rev()
            .dedup_with_count()
            .collect()
    }

    fn verdicts(&self) -> Vec<(usize, Code)> {
        self.reports().map(|report| report.verdict).sorted().dedup_with_count().collect()
    }

    fn diagnoses(&self) -> Vec<(usize, (&'static str, &'static str))> {
        let most_useful = self.reports().filter_map(|report| report.diagnoses.first());
        commonest(most_useful.map(|diagnosis| (diagnosis.kind, diagnosis.meaning)))
    }

    fn causes(&self) -> Vec<(usize, (Code, &str))> {
        let rejected = self.rows.iter().filter(|row| row.report.verdict != Code::Accepted);
        commonest(rejected.map(|row| (row.report.verdict, row.cause.as_str())))
    }

    /// The name and the points of each group.
    fn groups(&self) -> Vec<(Name, u32)> {
        let groups = self.results.problem.groups.iter();
        groups.map(|group| (Name::new(&group.name), group.points)).collect()
    }

    /// How many columns stand between the names and the tests.
    fn summary_columns(&self) -> usize {
        let groups = self.results.problem.groups.len();
        4 + usize::from(groups > 0) + groups
    }

    fn is_too_wide_for_paper(&self) -> bool {
        self.tests.len() > MOST_TESTS_ON_PAPER
    }

    /// The graded students with remarks, such as that a file was chosen or left out.
    fn with_remarks(&self) -> Vec<&StudentReport<'a>> {
        let students = self.rows.iter().filter_map(|row| row.student);
        students.filter(|student| !student.remarks.is_empty()).collect()
    }

    /// The students for whom `--fix` has found a patch.
    fn fixes(&self) -> Vec<(&Name, &FixReport)> {
        let students = self.rows.iter().filter_map(|row| row.student);
        students.filter_map(|student| Some((&student.name, student.fix.as_ref()?))).collect()
    }

    /// Every verdict on the page, mildest first.
    fn codes(&self) -> Vec<Code> {
        let of_runs = self.reports().flat_map(|report| &report.tests).map(|test| test.verdict);
        of_runs.chain(self.reports().map(|report| report.verdict)).sorted().dedup().collect()
    }
}

impl<'a> Row<'a> {
    fn new(
        name: &str,
        report: &'a SubmissionReport<'a>,
        student: Option<&'a StudentReport<'a>>,
    ) -> Row<'a> {
        let cause = clipped(&report.explanation.mistake(), CAUSE_BYTES);
        Row { name: clipped(&name, NAME_BYTES), cause, report, student }
    }

    /// The kind of the submission's most useful diagnosis.
    fn diagnosis(&self) -> Option<&'static str> {
        Some(self.report.diagnoses.first()?.kind)
    }

    /// The small print under the name.
    fn details(&self) -> String {
        let id = self.student.and_then(id_of).unwrap_or_default();
        let details = [&id, self.report.language.unwrap_or_default(), &self.cause];
        details.iter().filter(|detail| !detail.is_empty()).join(" · ")
    }

    /// The number of tests up to and including the last one that the submission ran on.
    fn tests_reached(&self) -> usize {
        self.report.tests.last().map_or(0, |test| test.index + 1)
    }

    /// The tests not passed, by verdict and number, such as `WA 1, 3–5; not run 6–9`.
    fn failures(&self, tests: usize) -> String {
        let verdicts = (0..tests).map(|index| self.report.run(index).map(|test| test.verdict));
        let (mut ranges, mut first) = (Vec::new(), 1);
        for (length, verdict) in verdicts.dedup_with_count() {
            let last = first + length - 1;
            let range = if length == 1 { last.to_string() } else { format!("{first}–{last}") };
            ranges.push((verdict, range));
            first = last + 1;
        }
        let by_verdict = ranges.into_iter().into_group_map().into_iter();
        by_verdict
            .filter(|(verdict, _)| *verdict != Some(Code::Accepted))
            .sorted_by_key(|&(verdict, _)| (verdict.is_none(), verdict))
            .map(|(verdict, ranges)| {
                let verdict = verdict.map_or("not run".to_owned(), |code| code.to_string());
                format!("{verdict} {}", ranges.join(", "))
            })
            .join("; ")
    }
}

impl Column {
    fn new(index: usize, results: &Results, rows: &[Row]) -> Column {
        let test = &results.tests[index];
        let split = |index: usize| results.tests[index].name.rsplit_once('/');
        let label = match (index.checked_sub(1).and_then(split), split(index)) {
            (Some((earlier, _)), Some((folder, rest))) if earlier == folder => rest,
            _ => &test.name,
        };
        let runs = rows.iter().filter_map(|row| row.report.run(index));
        Column {
            name: clipped(&Name::new(&test.name), NAME_BYTES),
            label: clipped(&Name::new(label), NAME_BYTES),
            cases: counted(test.cases as u64, "case"),
            failures: runs.filter(|run| run.verdict != Code::Accepted).count(),
        }
    }
}

fn id_of(student: &StudentReport) -> Option<String> {
    student.id.as_ref().map(|id| format!("ID {}", clipped(id, NAME_BYTES)))
}

/// The address of a student's page, relative to the report.
fn address_of(student: &StudentReport) -> String {
    student.feedback.to_string().replace(' ', "%20")
}

fn remarks_of(student: &StudentReport) -> String {
    clipped(&student.remarks.join("; "), LINE_BYTES)
}

/// Each of the different `items` with its count, the most common first.
fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(usize, T)> {
    items.sorted().dedup_with_count().sorted_by_key(|&(count, _)| Reverse(count)).collect()
}

/// The folder that every path starts with, up to and with its last separator.
fn common_folder(paths: &[String]) -> &str {
    let [first, _, ..] = paths else { return "" };
    let mut folders = first.rmatch_indices(is_separator).map(|(at, _)| &first[..=at]);
    let is_common = |folder: &&str| paths.iter().all(|path| path.starts_with(folder));
    folders.find(is_common).unwrap_or_default()
}
