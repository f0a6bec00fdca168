//! The JSON of `judge` and `stress`. Each struct's fields are the keys, in their order.

use super::sentences::{self, milliseconds};
use super::stress::{headline, remark};
use crate::check::Code;
use crate::text::printable;
use crate::toolkit::attempt::Attempt;
use crate::toolkit::diagnose::Insights;
use crate::toolkit::files::distinct_name;
use crate::toolkit::judge::{Judged, Results, TestSummary, Timed};
use crate::toolkit::problem::Score;
use crate::toolkit::stress::{Minimality, Plan, Stressed};
use serde::Serialize;

#[derive(Serialize)]
struct ClassJson {
    submissions: Vec<SubmissionJson>,
    #[serde(flatten)]
    timing: Option<TimingJson>,
}

#[derive(Serialize)]
struct TimingJson {
    slowest_accepted: Option<TimedJson>,
    fastest_over_limit: Option<TimedJson>,
}

#[derive(Serialize)]
struct TimedJson {
    path: String,
    test: String,
    cpu_ms: u64,
}

#[derive(Serialize)]
struct SubmissionJson {
    path: String,
    language: Option<&'static str>,
    verdict: String,
    expected: Option<String>,
    test: Option<String>,
    message: String,
    compiler_output: String,
    stderr: String,
    passed: usize,
    cpu_ms: Option<u64>,
    memory_kib: Option<u64>,
    tests: Vec<TestJson>,
    diagnoses: Vec<DiagnosisJson>,
    #[serde(flatten)]
    score: Option<Score>,
}

#[derive(Serialize)]
struct TestJson {
    name: String,
    verdict: String,
    message: String,
    case: Option<u64>,
    line: Option<u64>,
    cpu_ms: u64,
    memory_kib: u64,
}

#[derive(Serialize)]
pub(super) struct DiagnosisJson {
    kind: &'static str,
    message: String,
    source_file: Option<String>,
    source_line: Option<usize>,
}

#[derive(Serialize)]
struct StressJson {
    verdict: String,
    message: String,
    seed: u64,
    cases_run: u64,
    input: Vec<[u32; 3]>,
    smallest: bool,
    flaky: bool,
    every_case_up_to: Option<u32>,
    edge_classes: Option<usize>,
    random_cases: Option<u64>,
    slowest_ms: Option<u64>,
    always_shortest: Option<bool>,
    always_in_b: Option<bool>,
    runs_per_second: Option<u64>,
    remarks: Vec<String>,
    diagnoses: Vec<DiagnosisJson>,
}

/// What `judge --json` prints.
pub fn class(class: &Results) -> String {
    let timed = |Timed { cpu, submission, test }| TimedJson {
        path: class.submissions[submission].submission.to_string(),
        test: class.tests[test].name.clone(),
        cpu_ms: milliseconds(cpu),
    };
    one_line(&ClassJson {
        timing: class.timing.map(|it| TimingJson {
            slowest_accepted: it.slowest_accepted.map(timed),
            fastest_over_limit: it.fastest_over_limit.map(timed),
        }),
        submissions: class.submissions.iter().map(|it| submission(class, it)).collect(),
    })
}

fn submission(class: &Results, judged: &Judged) -> SubmissionJson {
    let deciding = judged.deciding();
    SubmissionJson {
        path: judged.submission.to_string(),
        language: judged.submission.language().map(|it| it.name),
        verdict: judged.code().to_string(),
        expected: judged.expected.map(|it| it.to_string()),
        test: deciding.map(|(index, _)| class.tests[index].name.clone()),
        message: sentences::of_judged(judged),
        compiler_output: sentences::compiler_output(judged.unbuilt.as_ref()),
        stderr: deciding.map(|(_, attempt)| sentences::stderr(attempt)).unwrap_or_default(),
        passed: judged.passed(),
        cpu_ms: judged.cpu().map(milliseconds),
        memory_kib: judged.memory().map(sentences::kibibytes),
        tests: judged.runs().map(|(index, it)| test(&class.tests[index], it)).collect(),
        score: judged.score.clone(),
        diagnoses: diagnoses(&judged.insights),
    }
}

fn test(test: &TestSummary, attempt: &Attempt) -> TestJson {
    TestJson {
        name: test.name.clone(),
        verdict: attempt.code().to_string(),
        message: sentences::of_attempt(attempt),
        case: attempt.rejection().map(|it| it.number),
        line: attempt.rejection().map(|it| it.line),
        cpu_ms: milliseconds(attempt.cpu),
        memory_kib: sentences::kibibytes(attempt.memory),
    }
}

pub(super) fn diagnoses(insights: &Insights) -> Vec<DiagnosisJson> {
    let each = insights.diagnoses.iter().map(|it| DiagnosisJson {
        kind: it.kind(),
        message: sentences::of_diagnosis(it),
        source_file: it.place().map(|place| distinct_name(&place.file)),
        source_line: it.place().map(|place| place.line),
    });
    each.collect()
}

/// What `stress --json` prints. The keys about a pass are null unless the verdict is AC.
pub fn stress(stressed: &Stressed, plan: &Plan) -> String {
    let Stressed { covered, tally, insights, .. } = stressed;
    let (finding, passed) = (stressed.finding(), stressed.code() == Code::Accepted);
    let cases = finding.iter().flat_map(|it| &it.failing.cases);
    let reason = finding.map(|it| format!(": {}", sentences::of_attempt(&it.failing.attempt)));
    one_line(&StressJson {
        verdict: stressed.code().to_string(),
        message: sentences::with_caveats(
            headline(stressed, plan) + &reason.unwrap_or_default(),
            insights,
        ),
        seed: plan.seed,
        cases_run: stressed.cases_run,
        input: cases.map(|case| [case.a, case.b, case.c]).collect(),
        smallest: finding.is_some_and(|it| it.standing == Minimality::Smallest && !it.layout_aside),
        flaky: finding.is_some_and(|it| it.standing == Minimality::Flaky),
        every_case_up_to: passed.then_some(covered.every_case_up_to),
        edge_classes: passed.then_some(covered.edge_classes.0),
        random_cases: passed.then_some(covered.random_cases),
        slowest_ms: passed.then_some(milliseconds(tally.slowest.cpu)),
        always_shortest: passed.then_some(tally.is_always_shortest(plan.domain.goal)),
        always_in_b: passed.then_some(!tally.ended_in_a),
        runs_per_second: passed.then_some(tally.rate()),
        remarks: Vec::from_iter(tally.remark.map(|it| remark(it, plan))),
        diagnoses: diagnoses(insights),
    })
}

/// `value` as one line of JSON that is safe to print. JSON leaves some characters unescaped that a
/// terminal would obey, and a file's name may hold them, so they are escaped here.
pub(super) fn one_line(value: &impl Serialize) -> String {
    let mut safe = String::new();
    for character in serde_json::to_string(value).expect("the keys are strings").chars() {
        if matches!(character, ' '..='~')
            || printable(&character.to_string()).starts_with(character)
        {
            safe.push(character);
        } else {
            safe += &format!("\\u{:04x}", u32::from(character));
        }
    }
    safe + "\n"
}
