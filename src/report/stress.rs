//! What a stress test found, for people and for programs.

use super::attempt::{evidence, quoted};
use super::html;
use crate::check::Code;
use crate::run::Size;
use crate::simulator::{Case, Goal};
use crate::solve::{Method, solve};
use crate::text::{SUCCESS, case_file, counted};
use crate::trial::stress::{
    Conclusion, Failing, Finding, Plan, Remark, Run, Shard, Standing, Stressed, Tally,
};
use serde_json::{Value, json};

/// So many moves are shown of the program's answer, and of a right one.
const MOVES_SHOWN: usize = 16;

/// The result in one line.
fn headline(stressed: &Stressed, plan: &Plan) -> String {
    let (cases, kind) = (grouped(stressed.cases_run, "case"), kind_of_cases(plan));
    match &stressed.conclusion {
        Conclusion::Passed if plan.budget.is_some() => format!("accepted on {cases}"),
        Conclusion::Passed if plan.shard == Shard::WHOLE => {
            format!("accepted on {cases}: every {kind} case with B up to {}", plan.domain.max)
        }
        Conclusion::Passed => {
            format!(
                "accepted on {cases}: shard {} of the {kind} cases with B up to {}",
                plan.shard, plan.domain.max
            )
        }
        Conclusion::Found(finding) => {
            let (verdict, input) =
                (finding.failing.attempt.code.name(), input(&finding.failing.cases));
            let aside = if finding.layout_aside { " (layout aside)" } else { "" };
            format!("{verdict} on {input}{}{aside}", standing(finding.standing))
        }
        Conclusion::Untested(unbuilt) => format!("{}: {}", unbuilt.code.name(), unbuilt.message),
        Conclusion::Interrupted => format!("interrupted after {cases}, with nothing wrong so far"),
    }
}

fn kind_of_cases(plan: &Plan) -> &'static str {
    if plan.domain.tie_free { "tie-free" } else { "valid" }
}

/// `1 7 5`, `2 3 1 twice`, `2 3 1, then 1 2 1` or `40 cases`.
pub fn input(cases: &[Case]) -> String {
    match cases {
        [case] => case.to_string(),
        [first, second] if first == second => format!("{first} twice"),
        [first, rest @ ..] if rest.iter().all(|it| it == first) => {
            format!("{first}, {} times", cases.len())
        }
        _ if cases.len() <= 4 => {
            cases.iter().map(Case::to_string).collect::<Vec<_>>().join(", then ")
        }
        _ => format!("{} cases", cases.len()),
    }
}

fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Smallest => ", the smallest failing input",
        Standing::FirstInOrder => "; every smaller case passed, in files with others",
        Standing::Shrunk => "; no smaller case that was tried fails",
        Standing::NeedsHistory => "; each case passes alone",
        Standing::BestSoFar => ", the best so far when shrinking stopped",
        Standing::Flaky => ", but the program is flaky: the failure did not repeat",
    }
}

/// `203,085 cases`
fn grouped(count: u64, noun: &str) -> String {
    counted(count, noun).replacen(&count.to_string(), &indicatif::HumanCount(count).to_string(), 1)
}

/// The headline, its evidence and, for a finding, the `command` to reproduce it. It holds colour
/// codes.
pub fn terminal(stressed: &Stressed, plan: &Plan, command: &str) -> String {
    let details = match &stressed.conclusion {
        Conclusion::Found(finding) => {
            let attempt = &finding.failing.attempt;
            // For WA and PE in a single case, the evidence says all that the message does.
            let says_more = !attempt.is_about_output() || finding.failing.cases.len() > 1;
            let message = if says_more { format!("{}\n", attempt.message) } else { String::new() };
            let evidence = evidence(attempt, MOVES_SHOWN);
            let answer = right_answer(finding, plan.domain.goal);
            let answer = answer.map(|it| format!("a right answer: {it}\n")).unwrap_or_default();
            format!("\n{message}{evidence}\n{answer}to reproduce: {command}\n")
        }
        Conclusion::Untested(unbuilt) => quoted("compiler", &unbuilt.compiler_output),
        Conclusion::Passed | Conclusion::Interrupted => {
            String::from_iter(facts_of_a_pass(stressed, plan).iter().map(|it| format!("  {it}\n")))
        }
    };
    format!("{}\n{details}", headline(stressed, plan))
}

/// The same as a page, with a replay of the program's answer.
pub fn page(stressed: &Stressed, plan: &Plan, program: &str, command: &str) -> String {
    let (code, subject, headline) = (stressed.code(), program, &headline(stressed, plan));
    let page = |message, examination, sections: &[(&str, &str)]| {
        html::Finding { code, subject, message, examination, sections }.page()
    };
    match &stressed.conclusion {
        Conclusion::Found(finding) => {
            let Failing { cases, attempt } = &finding.failing;
            let sections = [
                ("Finding", headline.as_str()),
                ("Input", &case_file(cases)),
                ("Standard error", &attempt.stderr),
                ("To reproduce", command),
            ];
            page(&attempt.message, Some(&attempt.examination), &sections)
        }
        Conclusion::Untested(unbuilt) => {
            page(headline, None, &[("Compiler", &unbuilt.compiler_output)])
        }
        Conclusion::Passed | Conclusion::Interrupted => {
            page(headline, None, &[("What was tried", &facts_of_a_pass(stressed, plan).join("\n"))])
        }
    }
}

/// The reference answer to the guilty case, if it is known which that is.
fn right_answer(finding: &Finding, goal: Goal) -> Option<String> {
    let (cases, attempt) = (&finding.failing.cases, &finding.failing.attempt);
    let rejected = attempt.examination.verdict.rejection().filter(|_| attempt.is_about_output());
    let case = rejected.map(|it| it.case).or((cases.len() == 1).then(|| cases[0]))?;
    let moves = solve(case, goal, Method::Formula).ok()?;
    let mut shown: Vec<_> = moves.iter().map(|step| step.as_str()).collect();
    if moves.len() > MOVES_SHOWN {
        shown.truncate(MOVES_SHOWN / 4);
        return Some(format!("{}, ... ({} moves)", shown.join(", "), moves.len()));
    }
    shown.push(SUCCESS);
    Some(shown.join(", "))
}

fn facts_of_a_pass(
    Stressed { covered, tally, cases_run, .. }: &Stressed,
    plan: &Plan,
) -> Vec<String> {
    if *cases_run == 0 {
        return Vec::new();
    }
    let run = |run: Run| {
        format!(
            "{} ms and {} for {}",
            run.cpu.as_millis(),
            Size(run.memory),
            grouped(run.cases as u64, "case")
        )
    };
    let mut facts = Vec::new();
    if covered.every_case_up_to > 0 {
        facts.push(format!(
            "exhaustive:   every {} case with B up to {}",
            kind_of_cases(plan),
            covered.every_case_up_to
        ));
    }
    if plan.budget.is_some() {
        facts.push(format!(
            "edge classes: {} of {}",
            covered.edge_classes.0, covered.edge_classes.1
        ));
        facts.push(format!(
            "random:       {} (seed {})",
            grouped(covered.random_cases, "case"),
            plan.seed
        ));
        facts.push(format!("slowest test: {}", run(tally.slowest_file)));
    }
    if plan.budget.is_none() || tally.slowest != tally.slowest_file {
        facts.push(format!("slowest run:  {}", run(tally.slowest)));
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
        match (shortest(tally, Goal::Either), shortest(tally, Goal::B)) {
            (true, true) => "always, so --shortest accepts it",
            (true, false) => "always, so --shortest accepts it under --goal either",
            (false, true) => "always for jug B, so --shortest accepts it under --goal b",
            (false, false) => "not always, so --shortest rejects it",
        }
    ));
    facts.extend(tally.remark.map(|it| format!("remark:       {}", remark(it, plan))));
    facts
}

fn shortest(tally: &Tally, goal: Goal) -> bool {
    match goal {
        Goal::Either => !tally.longer_than_either,
        Goal::B => !tally.ended_in_a && !tally.longer_than_b,
    }
}

fn remark(Remark { code, cases }: Remark, plan: &Plan) -> String {
    let (verdict, cases) = (code.name(), grouped(cases as u64, "case"));
    format!(
        "{verdict} with {cases} in one run, but in no test of at most {} that was tried",
        plan.max_cases
    )
}

/// The keys about a pass are null unless the verdict is AC.
pub fn json(stressed: &Stressed, plan: &Plan) -> Value {
    let (finding, tally) = (stressed.finding(), &stressed.tally);
    let passed = stressed.code() == Code::Accepted;
    let cases = finding.iter().flat_map(|it| &it.failing.cases);
    let reason = finding.map(|it| format!(": {}", it.failing.attempt.message)).unwrap_or_default();
    json!({
        "verdict": stressed.code().to_string(),
        "message": headline(stressed, plan) + &reason,
        "seed": plan.seed,
        "cases_run": stressed.cases_run,
        "input": cases.map(|case| [case.a, case.b, case.c]).collect::<Vec<_>>(),
        "smallest": finding.is_some_and(|it| it.standing == Standing::Smallest && !it.layout_aside),
        "flaky": finding.is_some_and(|it| it.standing == Standing::Flaky),
        "every_case_up_to": passed.then_some(stressed.covered.every_case_up_to),
        "edge_classes": passed.then_some(stressed.covered.edge_classes.0),
        "random_cases": passed.then_some(stressed.covered.random_cases),
        "slowest_ms": passed.then_some(tally.slowest.cpu.as_millis() as u64),
        "always_shortest": passed.then_some(shortest(tally, plan.domain.goal)),
        "always_in_b": passed.then_some(!tally.ended_in_a),
        "remarks": Vec::from_iter(tally.remark.map(|it| remark(it, plan))),
    })
}
