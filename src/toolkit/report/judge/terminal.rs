//! What `judge` prints for people.

use super::deciding_test;
use crate::check::Code;
use crate::text::{counted, printable};
use crate::toolkit::judge::{Judged, MARGIN, Results, Timed, Timing};
use crate::toolkit::process::MIB;
use crate::toolkit::report::attempt::{build_evidence, coloured, diagnoses, evidence};
use crate::toolkit::report::sentences::{self, milliseconds};
use crate::toolkit::report::terminal::{LAST_MOVES, table};
use std::collections::BTreeMap;
use std::time::Duration;

/// With more rejections than this, each gets a line or two, so that the table stays in sight.
const MOST_IN_FULL: usize = 3;

/// A table of the programs, the reason for each unwanted verdict, and a summary. With `verbose`,
/// every rejection is explained in full and every test is listed.
pub fn terminal(class: &Results, verbose: bool) -> String {
    let is_explained = |it: &&Judged| verbose || !it.is_as_wanted();
    let explained: Vec<_> = class.submissions.iter().filter(is_explained).collect();
    let mut parts = vec![programs(class)];
    if verbose || explained.len() <= MOST_IN_FULL {
        parts.extend(explained.iter().map(|judged| in_full(class, judged, verbose)));
    } else {
        let lines: String = explained.iter().map(|judged| in_brief(class, judged)).collect();
        parts.push(lines + "(--verbose shows the moves, standard error and compiler messages)\n");
    }
    parts.extend(summary(class));
    parts.extend(class.timing.map(|it| timing(class, it)));
    parts.join("\n")
}

fn programs(class: &Results) -> String {
    let row = |judged: &Judged| {
        let ran = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
        let passed = format!("{}/{}", judged.passed(), class.tests.len());
        let passed = match &judged.score {
            Some(score) => Some(format!("{}/{}", score.score, score.max_score)),
            None => judged.runs().next().map(|_| passed),
        };
        let cells = [
            judged.code().to_string() + &unmet_expectation(judged),
            ran(passed),
            ran(judged.cpu().map(time)),
            ran(judged.memory().map(memory)),
            printable(&judged.submission.to_string()),
        ];
        (judged.code(), cells)
    };
    verdict_table(
        [
            "verdict",
            if class.problem.groups.is_empty() { "passed" } else { "score" },
            "time",
            "memory",
            "program",
        ],
        class.submissions.iter().map(row),
    )
}

/// A table whose rows each start with a verdict. That is coloured only after the layout, as the
/// table would count the colour codes as width.
fn verdict_table<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = (Code, [String; N])>,
) -> String {
    let (codes, rows): (Vec<_>, Vec<_>) = rows.unzip();
    let codes = [None].into_iter().chain(codes.into_iter().map(Some));
    let paint = |(line, code): (&str, Option<Code>)| match code {
        Some(code) => coloured(code) + &line[code.to_string().len()..],
        None => line.to_owned(),
    };
    table(header, rows).split_inclusive('\n').zip(codes).map(paint).collect()
}

fn unmet_expectation(judged: &Judged) -> String {
    let unmet = judged.expected.filter(|expected| !expected.is_met_by(judged));
    unmet.map(|expected| format!(" (expected {expected})")).unwrap_or_default()
}

fn reason(class: &Results, judged: &Judged) -> String {
    let test = deciding_test(class, judged).map(|name| format!(" on {}", printable(name)));
    let (path, code, unmet) = (
        printable(&judged.submission.to_string()),
        coloured(judged.code()),
        unmet_expectation(judged),
    );
    let (test, message) = (test.unwrap_or_default(), sentences::of_judged(judged));
    format!("{path}: {code}{unmet}{test}: {message}\n{}", groups(judged).unwrap_or_default())
}

/// A line with each group's verdict and points, if the program ran.
fn groups(judged: &Judged) -> Option<String> {
    let groups = judged.score.as_ref().filter(|_| judged.unbuilt.is_none())?.groups.iter();
    let groups = groups.map(|it| {
        format!("{} {} {}/{}", printable(&it.name), coloured(it.verdict), it.score, it.max_score)
    });
    Some(format!("  groups: {}\n", Vec::from_iter(groups).join(", ")))
}

fn in_brief(class: &Results, judged: &Judged) -> String {
    let each = judged.insights.diagnoses.iter().map(sentences::of_diagnosis);
    each.fold(reason(class, judged), |text, it| text + "  diagnosis: " + &it + "\n")
}

fn in_full(class: &Results, judged: &Judged, with_tests: bool) -> String {
    let mut text = reason(class, judged);
    text.extend(judged.unbuilt.as_ref().map(build_evidence));
    text.extend(judged.deciding().map(|(_, attempt)| evidence(attempt, LAST_MOVES)));
    text += &diagnoses(&judged.insights, false);
    if with_tests && judged.unbuilt.is_none() {
        let rows = judged.runs().map(|(test, it)| {
            let (name, message) = (printable(&class.tests[test].name), sentences::of_attempt(it));
            (it.code(), [it.code().to_string(), time(it.cpu), memory(it.memory), name, message])
        });
        text += &verdict_table(["verdict", "time", "memory", "test", "message"], rows);
    }
    text
}

fn summary(class: &Results) -> Option<String> {
    let all = &class.submissions;
    let expects = all.iter().any(|judged| judged.expected.is_some());
    if all.len() == 1 && !expects {
        return None;
    }
    let mut counts = BTreeMap::new();
    all.iter().for_each(|judged| *counts.entry(judged.code()).or_insert(0) += 1);
    let counts: Vec<_> = counts.iter().map(|(&it, n)| format!("{n} {}", coloured(it))).collect();
    let expectations = match all.iter().filter(|judged| !judged.is_as_wanted()).count() {
        _ if !expects => String::new(),
        0 => "; all as expected".to_owned(),
        missed => format!("; {missed} not as expected"),
    };
    Some(format!("{}: {}{expectations}\n", counted(all.len() as u64, "program"), counts.join(", ")))
}

fn timing(class: &Results, timing: Timing) -> String {
    let limit = class.problem.limits.time;
    let describe = |run: Option<Timed>| {
        let Some(Timed { cpu, submission, test }) = run else { return "none".to_owned() };
        let path = printable(&class.submissions[submission].submission.to_string());
        let more = if cpu >= MARGIN * limit { "more than " } else { "" };
        let (cpu, test) =
            (milliseconds(cpu.min(MARGIN * limit)), printable(&class.tests[test].name));
        format!("{more}{cpu} ms, {path} on {test}")
    };
    format!(
        "time limit:             {} ms\nslowest accepted run:   {}\nfastest over the limit: {}\n",
        milliseconds(limit),
        describe(timing.slowest_accepted),
        describe(timing.fastest_over_limit)
    )
}

fn time(cpu: Duration) -> String {
    format!("{:4} ms", milliseconds(cpu))
}

fn memory(bytes: u64) -> String {
    format!("{:5.1} MiB", bytes as f64 / MIB as f64)
}
