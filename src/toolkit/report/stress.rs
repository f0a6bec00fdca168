//! What a stress test found: for people, as a page and as JSON.

use super::choice::ChoiceReport;
use super::escape::json_line;
use super::explanation::{self, DiagnosisReport, Explanation};
use super::html::verdict_page;
use super::results::milliseconds;
use super::terminal::{diagnoses, evidence};
use crate::check::{Audience, Code};
use crate::generate::Domain;
use crate::simulator::{Case, Goal};
use crate::solve::{Method, solve};
use crate::text::{counted, input_text, printable};
use crate::toolkit::attempt::FailingInput;
use crate::toolkit::process::Size;
use crate::toolkit::stress::{
    Conclusion, Cost, Finding, Minimality, Plan, Remark, Shard, Stressed,
};
use serde::Serialize;

/// The most moves that are shown of the program's answer, and of a right one.
const MOVES_SHOWN: usize = 16;

/// The result in one line.
pub(super) fn headline(stressed: &Stressed, plan: &Plan) -> String {
    let (cases, kind) = (grouped(stressed.cases_run, "case"), kind_of_cases(plan));
    match &stressed.conclusion {
        Conclusion::Passed if !stressed.is_complete() => format!(
            "accepted on {cases}, but the search is incomplete: it ended before all the tests of \
             `judge` had run"
        ),
        Conclusion::Passed if !plan.is_all() => format!("accepted on {cases}"),
        Conclusion::Passed if plan.shard == Shard::WHOLE => {
            format!(
                "accepted on {cases}: every {kind} case {}",
                up_to(plan, plan.problem.domain.max)
            )
        }
        Conclusion::Passed => {
            format!(
                "accepted on {cases}: shard {} of the {kind} cases {}",
                plan.shard,
                up_to(plan, plan.problem.domain.max)
            )
        }
        Conclusion::Found(finding) => {
            let (verdict, input) =
                (finding.failing.attempt.code().name(), input(&finding.failing.cases));
            let aside = if finding.layout_aside { " (layout aside)" } else { "" };
            let group = group(finding, plan).map(|name| format!(" in the group \"{name}\""));
            let (group, minimality) = (group.unwrap_or_default(), minimality(finding.minimality));
            format!("{verdict} on {input}{group}{minimality}{aside}")
        }
        Conclusion::Untested(unbuilt) => {
            let reason = Explanation::of_build(unbuilt, Audience::User).reason;
            format!("{}: {reason}", unbuilt.code().name())
        }
        Conclusion::NoCases => {
            format!("{}: no case was run: this shard is empty", Code::Fail.name())
        }
        Conclusion::Interrupted => format!("interrupted after {cases}, with nothing wrong so far"),
    }
}

/// The name of the group under whose own rules the input fails.
fn group(finding: &Finding, plan: &Plan) -> Option<String> {
    Some(printable(&plan.problem.groups[finding.group?].name))
}

fn kind_of_cases(plan: &Plan) -> &'static str {
    if plan.problem.domain.tie_free { "tie-free" } else { "valid" }
}

fn up_to(plan: &Plan, size: u32) -> String {
    explanation::up_to(plan.problem.domain.edition, size)
}

/// Describes an input in a few words: `1 7 5`, `2 3 1 twice`, `2 3 1, then 1 2 1` or `40 cases`.
pub fn input(cases: &[Case]) -> String {
    match cases {
        [case] => case.to_string(),
        [first, second] if first == second => format!("{first} twice"),
        [first, rest @ ..] if rest.iter().all(|case| case == first) => {
            format!("{first}, {} times", cases.len())
        }
        _ if cases.len() <= 4 => {
            cases.iter().map(Case::to_string).collect::<Vec<_>>().join(", then ")
        }
        _ => format!("{} cases", cases.len()),
    }
}

fn minimality(minimality: Minimality) -> &'static str {
    match minimality {
        Minimality::Smallest => ", the smallest failing input",
        Minimality::FirstInOrder => "; every smaller case passed, in files with others",
        Minimality::Shrunk => "; no smaller case that was tried fails",
        Minimality::NeedsHistory => "; each case passes alone",
        Minimality::BestSoFar => ", the best so far when shrinking stopped",
        Minimality::Flaky => ", but the program is flaky: the failure did not repeat",
    }
}

/// A count with thousands separators and its noun, such as `203,085 cases`.
pub(super) fn grouped(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The evidence for the conclusion. Without a failing input, the headline serves as the reason.
pub(super) fn explain<'a>(stressed: &'a Stressed, plan: &Plan) -> Explanation<'a> {
    let mut explanation = match &stressed.conclusion {
        Conclusion::Found(finding) => Explanation::of_run(&finding.failing.attempt, Audience::User),
        Conclusion::Untested(unbuilt) => Explanation::of_build(unbuilt, Audience::User),
        _ => Explanation::new(stressed.code(), "", Audience::User),
    };
    match stressed.finding() {
        Some(finding) => {
            explanation.input = input_text(plan.problem.domain.edition, &finding.failing.cases)
        }
        None => explanation.reason = headline(stressed, plan),
    }
    let mut explanation = explanation.with(&stressed.insights);
    explanation.caveats.extend(ChoiceReport::new(&stressed.choice, stressed.code()).note);
    explanation
}

/// The headline, its evidence and, for a finding, the `command` to reproduce it. It holds colour
/// codes.
pub fn terminal(stressed: &Stressed, plan: &Plan, command: &str) -> String {
    let explanation = explain(stressed, plan);
    let (evidence, diagnoses) = (evidence(&explanation, MOVES_SHOWN), diagnoses(&explanation));
    let Some(finding) = stressed.finding() else {
        let facts = facts_of_a_pass(stressed, plan).into_iter().map(|fact| format!("  {fact}\n"));
        return format!(
            "{}\n{}{evidence}{diagnoses}",
            explanation.message(),
            String::from_iter(facts)
        );
    };
    let FailingInput { cases, attempt } = &finding.failing;
    // For WA and PE in a single case, the moves usually say all that the message does.
    let says_more = attempt.rejection().is_none()
        || cases.len() > 1
        || attempt.crash.is_some()
        || !explanation.caveats.is_empty();
    let message = if says_more { explanation.message() + "\n" } else { String::new() };
    let diagnoses = if diagnoses.is_empty() { diagnoses } else { format!("\n{diagnoses}") };
    let answer = right_answer(finding, plan.problem.of_group(finding.group).domain);
    let answer = answer.map(|moves| format!("a right answer: {moves}\n")).unwrap_or_default();
    let headline = headline(stressed, plan);
    format!("{headline}\n\n{message}{evidence}{diagnoses}\n{answer}to reproduce: {command}\n")
}

/// What `terminal` shows, as an HTML page with a replay of the program's answer.
pub fn page(stressed: &Stressed, plan: &Plan, subject: &str, command: &str) -> String {
    let sections = match stressed.finding() {
        Some(_) => {
            vec![("Finding", headline(stressed, plan)), ("To reproduce", printable(command))]
        }
        None => vec![("What was tried", facts_of_a_pass(stressed, plan).join("\n"))],
    };
    verdict_page(&explain(stressed, plan), subject, sections)
}

/// The fields are the JSON keys, in order. Those that describe a pass are null unless it is AC.
#[derive(Serialize)]
struct StressJson {
    verdict: Code,
    message: String,
    complete: bool,
    seed: u64,
    cases_run: u64,
    input: Vec<[u32; 3]>,
    group: Option<String>,
    smallest: bool,
    flaky: bool,
    every_case_up_to: Option<u32>,
    edge_classes: Option<usize>,
    random_cases: Option<u64>,
    slowest_ms: Option<u64>,
    slowest_input: Option<Vec<[u32; 3]>>,
    always_shortest: Option<bool>,
    always_in_b: Option<bool>,
    runs_per_second: Option<u64>,
    remarks: Vec<String>,
    diagnoses: Vec<DiagnosisReport>,
    #[serde(flatten)]
    choice: ChoiceReport,
}

/// The result and its reason in one line.
pub(super) fn message(stressed: &Stressed, plan: &Plan) -> String {
    let reason = explain(stressed, plan).message();
    match stressed.finding() {
        Some(_) => format!("{}: {reason}", headline(stressed, plan)),
        None => reason,
    }
}

/// What `stress --json` prints.
pub fn json(stressed: &Stressed, plan: &Plan) -> String {
    let (Stressed { covered, tally, .. }, explanation) = (stressed, explain(stressed, plan));
    let (finding, passed) = (stressed.finding(), stressed.code() == Code::Accepted);
    let numbers = |cases: &[Case]| cases.iter().map(|case| [case.a, case.b, case.c]).collect();
    json_line(&StressJson {
        verdict: stressed.code(),
        message: message(stressed, plan),
        complete: stressed.is_complete(),
        seed: plan.seed,
        cases_run: stressed.cases_run,
        input: numbers(finding.map_or(&[], |found| &found.failing.cases)),
        group: finding.and_then(|found| group(found, plan)),
        smallest: finding
            .is_some_and(|found| found.minimality == Minimality::Smallest && !found.layout_aside),
        flaky: finding.is_some_and(|found| found.minimality == Minimality::Flaky),
        every_case_up_to: passed.then_some(covered.every_case_up_to),
        edge_classes: passed.then_some(covered.edge_classes.0),
        random_cases: passed.then_some(covered.random_cases),
        slowest_ms: passed.then_some(milliseconds(tally.slowest.cpu)),
        slowest_input: passed.then(|| numbers(&tally.slowest_input)),
        always_shortest: passed.then_some(tally.is_always_shortest(plan.problem.domain.goal)),
        always_in_b: passed.then_some(!tally.ended_in_a),
        runs_per_second: passed.then_some(tally.rate()),
        remarks: Vec::from_iter(tally.remark.map(|found| remark(found, plan))),
        diagnoses: explanation.diagnoses,
        choice: ChoiceReport::new(&stressed.choice, stressed.code()),
    })
}

/// The reference answer to the failing case, if it is known which case failed.
fn right_answer(finding: &Finding, domain: Domain) -> Option<String> {
    let (cases, attempt) = (&finding.failing.cases, &finding.failing.attempt);
    let rejected = attempt.rejection();
    let case = rejected.map(|rejection| rejection.case).or((cases.len() == 1).then(|| cases[0]))?;
    let format = &domain.edition.definition().answer;
    let moves = match solve(case, domain.goal, Method::Formula) {
        Ok(moves) => moves,
        Err(why) => return Some(format!("{} ({why})", format.impossible?)),
    };
    let count = counted(moves.len() as u64, "move");
    let mut shown: Vec<_> = moves.iter().map(|&step| format.name_of(step)).collect();
    let is_cut = moves.len() > MOVES_SHOWN;
    if is_cut {
        shown.splice(MOVES_SHOWN / 4.., ["...".to_owned()]);
    }
    Some(match (format.terminator(), shown.join(", ")) {
        (Some(_), moves) if is_cut => format!("{moves} ({count})"),
        (Some(word), moves) if moves.is_empty() => word.to_owned(),
        (Some(word), moves) => format!("{moves}, {word}"),
        (None, moves) if moves.is_empty() => count,
        (None, moves) => format!("{count}: {moves}"),
    })
}

fn facts_of_a_pass(
    Stressed { conclusion, covered, tally, cases_run, .. }: &Stressed,
    plan: &Plan,
) -> Vec<String> {
    if *cases_run == 0 || matches!(conclusion, Conclusion::Untested(_)) {
        return Vec::new();
    }
    let run = |run: Cost| {
        format!(
            "{} ms and {} for {}",
            milliseconds(run.cpu),
            Size(run.memory),
            grouped(run.cases as u64, "case")
        )
    };
    let mut facts = Vec::new();
    if covered.every_case_up_to > 0 {
        facts.push(format!(
            "exhaustive:   every {} case {}",
            kind_of_cases(plan),
            up_to(plan, covered.every_case_up_to)
        ));
    }
    if !plan.is_all() {
        facts.push(format!(
            "edge classes: {} of {}",
            covered.edge_classes.0, covered.edge_classes.1
        ));
        facts.push(format!(
            "random:       {} (seed {})",
            grouped(covered.random_cases, "case"),
            plan.seed
        ));
    }
    let slowest = match &tally.slowest_input[..] {
        [first, _, _, _, _, ..] => format!("{first} and {} more", tally.slowest_input.len() - 1),
        cases => input(cases),
    };
    facts.push(format!("slowest test: {}: {slowest}", run(tally.slowest_file)));
    if tally.slowest != tally.slowest_file {
        facts.push(format!("slowest run:  {}", run(tally.slowest)));
    }
    if plan.problem.most_cases_in_a_run().is_some() {
        let (rate, most) =
            (grouped(tally.rate(), "run"), counted(plan.problem.max_cases as u64, "case"));
        facts.push(format!("rate:         {rate} a second, each with at most {most}"));
    }
    facts.extend(tally.remark.map(|found| format!("remark:       {}", remark(found, plan))));
    // The remaining facts say whether `--goal b` and `--shortest` would accept the program. They
    // are of no use in an edition that always demands a shortest answer.
    if plan.problem.domain.edition.definition().shortest {
        return facts;
    }
    facts.push(format!(
        "ends in B:    {}",
        match tally.ended_in_a {
            false => "always, so --goal b accepts it",
            true => "not always, so --goal b rejects it",
        }
    ));
    facts.push(format!(
        "shortest:     {}",
        match (tally.is_always_shortest(Goal::Either), tally.is_always_shortest(Goal::B)) {
            (true, true) => "always, so --shortest accepts it",
            (true, false) => "always, so --shortest accepts it under --goal either",
            (false, true) => "always for jug B, so --shortest accepts it under --goal b",
            (false, false) => "not always, so --shortest rejects it",
        }
    ));
    facts
}

fn remark(Remark { code, cases }: Remark, plan: &Plan) -> String {
    let (verdict, cases) = (code.name(), grouped(cases as u64, "case"));
    format!(
        "{verdict} with {cases} in one run, but in no test of at most {} that was tried",
        plan.problem.max_cases
    )
}
