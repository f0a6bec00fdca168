//! What `judge` prints and saves: a table for people, JSON and CSV.

use super::escape::{Name, Spreadsheet, json_line};
use super::results::{SubmissionReport, mebibytes, milliseconds};
use super::terminal::{LAST_MOVES, coloured, diagnoses, evidence, table};
use crate::check::Code;
use crate::text::counted;
use crate::toolkit::judge::{MARGIN, Results, Timed, Timing};
use itertools::Itertools;
use serde_json::json;

/// With more programs to explain than this, each gets a line or two, so that the table stays in
/// sight.
const MOST_IN_FULL: usize = 3;

/// A table of the programs, the reason for each unwanted verdict, and a summary. With `verbose`,
/// every rejection is explained in full and every test is listed.
pub fn terminal(results: &Results, verbose: bool) -> String {
    let reports = SubmissionReport::all(results);
    let is_explained = |report: &&SubmissionReport| {
        let has_a_remark = report.verdict == Code::Accepted && report.needs_explaining();
        verbose || !report.is_as_wanted || has_a_remark
    };
    let explained: Vec<_> = reports.iter().filter(is_explained).collect();
    let mut parts = vec![programs(&reports, results)];
    if verbose || explained.len() <= MOST_IN_FULL {
        parts.extend(explained.iter().map(|report| in_full(report, verbose)));
    } else {
        let lines: String = explained.into_iter().map(in_brief).collect();
        parts.push(lines + "(--verbose shows the moves, standard error and compiler messages)\n");
    }
    parts.extend(summary(&reports));
    parts.extend(results.timing.map(|timing| timing_lines(timing, results)));
    parts.join("\n")
}

fn programs(reports: &[SubmissionReport], results: &Results) -> String {
    let row = |report: &SubmissionReport| {
        let earned = match &report.score {
            Some(score) => score.score.map(|points| format!("{points}/{}", score.max_score)),
            None if report.tests.is_empty() => None,
            None => Some(format!("{}/{}", report.passed, results.tests.len())),
        };
        let cells = [
            Some(verdict(report)),
            earned,
            report.cpu_ms.map(time),
            report.memory_kib.map(memory),
            Some(report.path.to_string()),
        ];
        cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()))
    };
    let earned = if results.problem.groups.is_empty() { "passed" } else { "score" };
    table(["verdict", earned, "time", "memory", "program"], reports.iter().map(row))
}

fn verdict(report: &SubmissionReport) -> String {
    let missed = report.missed().map(|expected| format!(" (expected {expected})"));
    coloured(report.verdict) + &missed.unwrap_or_default()
}

/// The message and, if the program ran and has a score, a line with each group's points.
fn reason(report: &SubmissionReport) -> String {
    let test = report.test.as_ref().map(|name| format!(" on {name}")).unwrap_or_default();
    let mut text = format!("{}: {}{test}: {}\n", report.path, verdict(report), report.message);
    let groups = report.score.iter().flat_map(|score| &score.groups).map(|group| {
        format!("{} {} {}/{}", group.name, coloured(group.verdict), group.score, group.max_score)
    });
    if report.points().is_some() && !report.tests.is_empty() {
        text += &format!("  groups: {}\n", groups.format(", "));
    }
    text
}

fn in_brief(report: &SubmissionReport) -> String {
    let diagnoses =
        report.diagnoses.iter().map(|found| format!("  diagnosis: {}\n", found.message));
    reason(report) + &String::from_iter(diagnoses)
}

fn in_full(report: &SubmissionReport, with_tests: bool) -> String {
    let explanation = &report.explanation;
    let mut text = reason(report) + &evidence(explanation, LAST_MOVES) + &diagnoses(explanation);
    if with_tests && !report.tests.is_empty() {
        let rows = report.tests.iter().map(|test| {
            let (name, message) = (test.name.to_string(), test.message.clone());
            [coloured(test.verdict), time(test.cpu_ms), memory(test.memory_kib), name, message]
        });
        text += &table(["verdict", "time", "memory", "test", "message"], rows);
    }
    text
}

fn summary(reports: &[SubmissionReport]) -> Option<String> {
    let expects = reports.iter().any(|report| report.expected.is_some());
    if reports.len() == 1 && !expects {
        return None;
    }
    let verdicts = reports.iter().map(|report| report.verdict).sorted().dedup_with_count();
    let counts = verdicts.map(|(count, code)| format!("{count} {}", coloured(code))).join(", ");
    let expectations = match reports.iter().filter(|report| !report.is_as_wanted).count() {
        _ if !expects => String::new(),
        0 => "; all as expected".to_owned(),
        missed => format!("; {missed} not as expected"),
    };
    Some(format!("{}: {counts}{expectations}\n", counted(reports.len() as u64, "program")))
}

fn timing_lines(timing: Timing, results: &Results) -> String {
    let limit = results.problem.limits.time;
    let describe = |run: Option<Timed>| {
        let Some(run) = run else { return "none".to_owned() };
        let (path, test) = names_of(run, results);
        let more = if run.cpu >= MARGIN * limit { "more than " } else { "" };
        format!("{more}{} ms, {path} on {test}", milliseconds(run.cpu.min(MARGIN * limit)))
    };
    format!(
        "time limit:             {} ms\nslowest accepted run:   {}\nfastest over the limit: {}\n",
        milliseconds(limit),
        describe(timing.slowest_accepted),
        describe(timing.fastest_over_limit)
    )
}

/// The program and the test of a timed run.
fn names_of(Timed { submission, test, .. }: Timed, results: &Results) -> (Name, Name) {
    (Name::new(&results.submissions[submission].submission), Name::new(&results.tests[test].name))
}

fn time(milliseconds: u64) -> String {
    format!("{milliseconds:4} ms")
}

fn memory(kibibytes: u64) -> String {
    format!("{:>5} MiB", mebibytes(kibibytes))
}

/// What `judge --json` prints.
pub fn json(results: &Results) -> String {
    let timed = |run: Timed| {
        let (path, test) = names_of(run, results);
        json!({ "path": path, "test": test, "cpu_ms": milliseconds(run.cpu) })
    };
    let mut json = json!({ "submissions": SubmissionReport::all(results) });
    if let Some(timing) = results.timing {
        json["slowest_accepted"] = timing.slowest_accepted.map(timed).into();
        json["fastest_over_limit"] = timing.fastest_over_limit.map(timed).into();
    }
    json_line(&json)
}

/// A row for each program. Scripts may count on a column's place, so new columns go at the end.
pub fn csv(results: &Results) -> String {
    let reports = SubmissionReport::all(results);
    let mut sheet = Spreadsheet::new(&reports);
    sheet.text("path", |report| Some(&report.path));
    sheet.values("language", |report| report.language);
    sheet.values("verdict", |report| Some(report.verdict));
    sheet.values("expected", |report| report.expected.as_ref());
    sheet.values("passed", |report| Some(report.passed));
    sheet.values("tests", |_| Some(results.tests.len()));
    sheet.values("cpu_ms", |report| report.cpu_ms);
    sheet.values("memory_kib", |report| report.memory_kib);
    sheet.text("test", |report| report.test.as_ref());
    sheet.text("message", |report| Some(&report.message));
    for (index, test) in results.tests.iter().enumerate() {
        sheet.values(&Name::new(&test.name).to_string(), |report| Some(report.run(index)?.verdict));
    }
    sheet.values("diagnosis", |report| Some(report.diagnoses.first()?.kind));
    sheet.text("diagnosis_message", |report| Some(&report.diagnoses.first()?.message));
    sheet.text("source_file", |report| report.diagnoses.first()?.line.source_file.as_ref());
    sheet.values("source_line", |report| report.diagnoses.first()?.line.source_line);
    if !results.problem.groups.is_empty() {
        sheet.values("score", SubmissionReport::points);
        sheet.values("max_score", |report| Some(report.score.as_ref()?.max_score));
    }
    for (index, group) in results.problem.groups.iter().enumerate() {
        let heading = format!("group {}", Name::new(&group.name));
        sheet.values(&heading, |report| report.score.as_ref()?.of_group(index));
    }
    sheet.finish()
}
