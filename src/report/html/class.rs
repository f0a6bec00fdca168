//! The report on a class: submissions by tests.

use super::explanations::Explanations;
use super::player_data::PlayerData;
use super::{clipped, render, script_data};
use crate::check::{Code, Rules};
use crate::problem::Problem;
use crate::report::sentences;
use crate::run::Size;
use crate::text::{counted, printable};
use crate::trial::{Class, Expectation, Judged};
use askama::Template;
use serde_json::json;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::is_separator;
use std::time::Duration;

/// With the table of 200 submissions by 25 tests, these come to less than 5 MB.
const EXPLANATION_BYTES: u64 = 3_200_000;
const SHORTEST_BYTES: u64 = 800_000;

const NAME_BYTES: usize = 400;
const CAUSE_BYTES: usize = 100;

/// The whole page.
pub fn class_page(class: &Class) -> String {
    let explanations = Explanations::of(class, EXPLANATION_BYTES);
    let bytes = SHORTEST_BYTES + EXPLANATION_BYTES.saturating_sub(explanations.bytes);
    let player_data = PlayerData::new(explanations.replays(), bytes);
    let paths = Vec::from_iter(class.submissions.iter().map(|it| it.submission.to_string()));
    let folder = common_folder(&paths);
    let rows = class.submissions.iter().zip(&paths).enumerate();
    let rows = rows.map(|(at, (it, path))| Row::new(at, it, &path[folder.len()..], &explanations));
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|x, y| natord::compare_ignore_case(&x.name, &y.name));
    render(&ClassPage {
        folder: name(folder),
        facts: facts(class),
        verdicts: tally(rows.iter().map(|it| it.code)).into_iter().collect(),
        causes: causes(&rows),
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
    causes: Vec<(Code, String, usize)>,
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
    fn new(index: usize, class: &Class) -> Column {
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

struct Row {
    name: String,
    language: &'static str,
    code: Code,
    cause: String,
    /// What `--expect` wanted, if the verdict is another.
    missed: Option<Expectation>,
    passed: usize,
    usage: Option<Usage>,
    /// The test that decided the verdict.
    deciding: Option<usize>,
    /// Why it failed before any test.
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

/// The most common first.
fn causes(rows: &[Row]) -> Vec<(Code, String, usize)> {
    let rejected = rows.iter().filter(|it| it.code != Code::Accepted);
    let counts = tally(rejected.map(|it| (it.code, it.cause.clone())));
    let mut causes: Vec<_> = counts.into_iter().map(|((code, why), n)| (code, why, n)).collect();
    causes.sort_by_key(|&(_, _, count)| Reverse(count));
    causes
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

fn facts(class: &Class) -> Vec<String> {
    let Problem { rules: Rules { goal, shortest, exact, lenient, .. }, limits, .. } = class.problem;
    let cases = class.tests.iter().map(|it| it.cases as u64).sum();
    let facts = [
        counted(class.submissions.len() as u64, "submission"),
        format!("{} with {}", counted(class.tests.len() as u64, "test"), counted(cases, "case")),
        format!("{} s and {} a test", limits.time.as_secs_f64(), Size(limits.memory)),
        format!("C in {goal}"),
    ];
    let flags = [(shortest, "--shortest"), (exact, "--exact"), (lenient, "--lenient")];
    let flags = flags.into_iter().filter(|(given, _)| *given).map(|(_, flag)| flag.to_owned());
    facts.into_iter().chain(flags).collect()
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
