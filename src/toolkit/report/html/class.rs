//! The report on a class: submissions by tests.

use super::explanations::Explanations;
use super::player_data::PlayerData;
use super::{LINE_BYTES, clipped, render, script_data};
use crate::check::{Code, Rules};
use crate::text::{counted, printable};
use crate::toolkit::grade::{Course, Grade};
use crate::toolkit::judge::{Expectation, Judged, Results};
use crate::toolkit::problem::{Problem, Score};
use crate::toolkit::process::Size;
use crate::toolkit::report::{grade, sentences};
use askama::Template;
use serde_json::json;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::is_separator;
use std::time::Duration;

/// The room for explanations and for shortest answers. Together with a table of 200 submissions by
/// 25 tests, they keep the page below 5 MB.
const EXPLANATION_BYTES: u64 = 3_200_000;
const SHORTEST_BYTES: u64 = 800_000;

const NAME_BYTES: usize = 400;
const CAUSE_BYTES: usize = 100;

/// The report of `judge`.
pub fn class_page(class: &Results) -> String {
    page(class, &[])
}

/// The report of `grade`, which also links to each student's page and lists those who have no
/// program.
pub fn course_page(course: &Course) -> String {
    page(&course.class, &course.grades())
}

fn page(class: &Results, grades: &[Grade]) -> String {
    let explanations = Explanations::of(class, EXPLANATION_BYTES);
    let bytes = SHORTEST_BYTES + EXPLANATION_BYTES.saturating_sub(explanations.bytes);
    let player_data = PlayerData::new(explanations.replays(), bytes);
    let paths = Vec::from_iter(class.submissions.iter().map(|it| it.submission.to_string()));
    let folder = if grades.is_empty() { common_folder(&paths) } else { "" };
    let rows = class.submissions.iter().zip(&paths).enumerate();
    let rows = rows.map(|(at, (it, path))| Row::new(at, it, &path[folder.len()..], &explanations));
    let mut rows: Vec<_> = rows.collect();
    let (with_program, without): (Vec<_>, Vec<_>) =
        grades.iter().partition(|it| it.judged.is_some());
    rows.iter_mut()
        .zip(with_program)
        .for_each(|(row, grade)| row.student = Some(Student::new(grade)));
    rows.sort_by(|x, y| natord::compare_ignore_case(&x.name, &y.name));
    render(&ClassPage {
        folder: name(folder),
        facts: facts(class, rows.len() + without.len(), &rows),
        verdicts: tally(rows.iter().map(|it| it.code)).into_iter().collect(),
        scores: tally(rows.iter().filter_map(|it| Some(Reverse(it.score.as_ref()?.score))))
            .into_iter()
            .map(|(score, count)| (score.0, count))
            .collect(),
        causes: commonest(
            rows.iter()
                .filter(|it| it.code != Code::Accepted)
                .map(|it| (it.code, it.cause.clone())),
        ),
        diagnoses: commonest(rows.iter().filter_map(|it| it.diagnosis)),
        groups: class.problem.groups.iter().map(|it| (name(&it.name), it.points)).collect(),
        ungraded: without.into_iter().map(Student::new).collect(),
        tests: (0..class.tests.len()).map(|index| Column::new(index, class)).collect(),
        rows,
        left_out: left_out(&explanations),
        data: script_data(&json!({ "playerData": player_data, "explanations": explanations.all })),
    })
}

#[derive(Template)]
#[template(path = "report/html/templates/class.html")]
struct ClassPage {
    folder: String,
    facts: Vec<String>,
    verdicts: Vec<(Code, usize)>,
    scores: Vec<(u32, usize)>,
    causes: Vec<((Code, String), usize)>,
    diagnoses: Vec<(&'static str, usize)>,
    /// The name and the points of each group.
    groups: Vec<(String, u32)>,
    /// The students who have nothing to run.
    ungraded: Vec<Student>,
    tests: Vec<Column>,
    rows: Vec<Row>,
    left_out: Option<String>,
    data: String,
}

impl ClassPage {
    const STYLES: &str = include_str!("styles/class.css");
    const SCRIPT: &str = concat!(
        include_str!("scripts/view.js"),
        include_str!("scripts/table.js"),
        include_str!("scripts/focus.js"),
        include_str!("scripts/class.js"),
    );

    /// How many columns stand between the names and the tests.
    fn summary_columns(&self) -> usize {
        4 + usize::from(!self.groups.is_empty()) + self.groups.len()
    }

    fn submissions(&self) -> usize {
        self.rows.len() + self.ungraded.len()
    }

    /// The students who were graded, but with a choice among their files or without some of them.
    fn with_remarks(&self) -> Vec<&Student> {
        self.rows
            .iter()
            .filter_map(|it| it.student.as_ref())
            .filter(|it| !it.remarks.is_empty())
            .collect()
    }

    /// Every verdict on the page, mildest first.
    fn codes(&self) -> Vec<Code> {
        let of_runs = self.rows.iter().flat_map(|row| row.runs.iter().flatten().map(|it| it.code));
        tally(of_runs.chain(self.rows.iter().map(|it| it.code))).into_keys().collect()
    }
}

struct Column {
    name: String,
    /// The name, without the folder if that is the same as in the column before.
    label: String,
    cases: String,
    failures: usize,
}

impl Column {
    fn new(index: usize, class: &Results) -> Column {
        let runs = class.submissions.iter().filter_map(|it| it.tests.get(index)?.as_ref());
        let split = |index: usize| class.tests[index].name.rsplit_once('/');
        let label = match (index.checked_sub(1).and_then(split), split(index)) {
            (Some((earlier, _)), Some((folder, rest))) if earlier == folder => rest,
            _ => &class.tests[index].name,
        };
        Column {
            name: name(&class.tests[index].name),
            label: name(label),
            cases: counted(class.tests[index].cases as u64, "case"),
            failures: runs.filter(|it| !it.passed()).count(),
        }
    }
}

/// What `grade` knows about a submission beside its results.
struct Student {
    name: String,
    /// The address of the student's page, relative to the report.
    page: String,
    is_late: bool,
    remarks: String,
}

impl Student {
    fn new(grade: &Grade) -> Student {
        Student {
            name: name(&grade.student.owner.name),
            page: grade.student.page.replace(' ', "%20"),
            is_late: grade.student.is_late,
            remarks: clipped(&grade::remarks(grade).join("; "), LINE_BYTES),
        }
    }
}

struct Row {
    name: String,
    student: Option<Student>,
    score: Option<Score>,
    /// The kind of its most useful diagnosis.
    diagnosis: Option<&'static str>,
    language: &'static str,
    code: Code,
    cause: String,
    /// What `--expect` wanted, if the verdict is another.
    missed: Option<Expectation>,
    passed: usize,
    usage: Option<Usage>,
    /// The test that decided the verdict.
    deciding: Option<usize>,
    /// The index of the explanation, if the submission failed before any test was run.
    explanation: Option<usize>,
    /// One for each test up to the last that was run.
    runs: Vec<Option<Cell>>,
}

struct Cell {
    code: Code,
    usage: Usage,
    explanation: Option<usize>,
}

struct Usage {
    milliseconds: u64,
    mebibytes: String,
}

impl Usage {
    fn new(cpu: Duration, memory: u64) -> Usage {
        let mebibytes = format!("{:.1}", memory as f64 / f64::from(1 << 20));
        Usage { milliseconds: sentences::milliseconds(cpu), mebibytes }
    }
}

impl Row {
    fn new(row: usize, judged: &Judged, path: &str, explanations: &Explanations) -> Row {
        let explanation = |test| explanations.index_of_cell.get(&(row, test)).copied();
        let up_to_last = judged.runs().last().map_or(0, |(test, _)| test + 1);
        let runs = judged.tests[..up_to_last].iter().enumerate().map(|(test, it)| {
            it.as_ref().map(|it| Cell {
                code: it.code(),
                usage: Usage::new(it.cpu, it.memory),
                explanation: explanation(Some(test)),
            })
        });
        Row {
            name: name(path),
            student: None,
            score: judged.score.clone().filter(|_| judged.code() != Code::Fail),
            diagnosis: judged.insights.diagnoses.first().map(|it| it.kind()),
            language: judged.submission.language().map_or("", |it| it.name),
            code: judged.code(),
            cause: clipped(&sentences::kind_of_mistake(judged), CAUSE_BYTES),
            missed: judged.expected.filter(|_| !judged.is_as_wanted()),
            passed: judged.passed(),
            usage: judged.cpu().zip(judged.memory()).map(|(cpu, bytes)| Usage::new(cpu, bytes)),
            deciding: judged.deciding().map(|(index, _)| index),
            explanation: explanation(None),
            runs: runs.collect(),
        }
    }
}

/// Each of the different `items` with its count, the most common first.
fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = Vec::from_iter(tally(items));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// What a kind of diagnosis says about all the programs that get it.
fn meaning(kind: &str) -> &str {
    match kind {
        "memory-error" => "memory error or undefined behaviour",
        "exception" => "uncaught exception",
        "recursion" => "recursion too deep",
        "end-of-input" => "misses the end of the input",
        "reads-a-file" => "uses a file of its own",
        "wrong-move" => "one move works wrongly",
        "threshold" => "fails from some size on",
        "history" => "passes each case only alone",
        "dialect" => "another version of the language",
        "other-rules" => "passes under other rules",
        "other-edition" => "solves another edition",
        other => other,
    }
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn name(text: &str) -> String {
    clipped(&printable(text), NAME_BYTES)
}

/// The folder that every path starts with, up to and with its last separator.
fn common_folder(paths: &[String]) -> &str {
    let [first, _, ..] = paths else { return "" };
    let mut folders = first.rmatch_indices(is_separator).map(|(at, _)| &first[..=at]);
    let is_common = |folder: &&str| paths.iter().all(|it| it.starts_with(folder));
    folders.find(is_common).unwrap_or_default()
}

fn facts(class: &Results, submissions: usize, rows: &[Row]) -> Vec<String> {
    let Problem { rules: Rules { goal, shortest, exact, lenient, .. }, limits, .. } = class.problem;
    let cases = class.tests.iter().map(|it| it.cases as u64).sum();
    let facts = [
        counted(submissions as u64, "submission"),
        format!("{} with {}", counted(class.tests.len() as u64, "test"), counted(cases, "case")),
        format!("{} s and {} a test", limits.time.as_secs_f64(), Size(limits.memory)),
        format!("C in {goal}"),
    ];
    let flags = [(shortest, "--shortest"), (exact, "--exact"), (lenient, "--lenient")];
    let flags = flags.into_iter().filter(|(given, _)| *given).map(|(_, flag)| flag.to_owned());
    let mean =
        sentences::mean_score(&Vec::from_iter(rows.iter().filter_map(|it| it.score.as_ref())));
    facts.into_iter().chain(flags).chain(mean).collect()
}

fn left_out(explanations: &Explanations) -> Option<String> {
    let losses =
        [("some moves", explanations.shortened), ("all the moves", explanations.without_moves)];
    let losses = losses.into_iter().filter(|(_, cells)| *cells > 0);
    let losses: Vec<_> = losses
        .map(|(what, cells)| format!("{what} of {}", counted(cells, "failing run")))
        .collect();
    (!losses.is_empty()).then(|| losses.join(" and "))
}
