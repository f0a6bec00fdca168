//! QDUOJ's import format.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::statement::{Markup, Part};
use crate::toolkit::package::write::{Package, shares};
use crate::toolkit::protocol::Protocol;
use anyhow::{Result, bail};
use serde_json::json;

pub fn arrange(contents: &Contents) -> Result<Package> {
    let credits = &contents.problem.credits;
    if contents.milliseconds() > 60_000 || contents.memory_mib() > 10_240 {
        bail!("QDUOJ takes limits of at most 60 s and 10 GiB");
    }
    let html = |value: String| json!({"format": "html", "value": value});
    let part = |part| html(contents.statement.body(part, Markup::Html));
    // Every test must be worth at least 1, so a group's points may have to be multiplied.
    let needed =
        contents.groups().map(|(group, tests)| (tests.len() as u64).div_ceil(group.points.into()));
    let factor = needed.max().unwrap_or(1);
    let scores: Vec<_> = match contents.has_groups() {
        true => {
            let groups = contents.groups();
            groups
                .flat_map(|(group, tests)| shares(factor * u64::from(group.points), tests.len()))
                .collect()
        }
        false => shares(contents.points_without_groups(), contents.test_count()).collect(),
    };
    let scores = (1..).zip(scores).map(|(position, score)| {
        let (input, output) = (format!("{position}.in"), format!("{position}.out"));
        json!({"score": score, "input_name": input, "output_name": output})
    });
    let samples =
        contents.samples.iter().map(|test| json!({"input": test.input, "output": test.answer}));
    let checker = contents.checker(Protocol::Qduoj);
    // The importer requires every one of these keys, even where it is empty.
    let problem = json!({
        "display_id": "jugs",
        "title": credits.title(),
        "description": part(Part::Story),
        "input_description": part(Part::Input),
        "output_description": part(Part::Output),
        "hint": html(contents.statement.hint()),
        "test_case_score": Vec::from_iter(scores),
        "time_limit": contents.milliseconds(),
        "memory_limit": contents.memory_mib(),
        "samples": Vec::from_iter(samples),
        "template": {},
        "spj": checker.map(|code| json!({"code": code, "language": "C++"})),
        "rule_type": if contents.has_groups() { "OI" } else { "ACM" },
        "source": credits.author_and_license(),
        "answers": [],
        // The edit form cannot be saved without a tag.
        "tags": ["jugs"],
    });

    let mut package = Package::new(contents.site);
    package.files.add("1/problem.json", format!("{problem:#}\n"));
    package
        .add_tests(contents.scored_tests(), "out", |position, _| format!("1/testcase/{position}"));
    package.files.add("1/validator.cpp", contents.validator(Protocol::Testlib));
    package.step("On the admin pages, import the zip as a QDUOJ problem (not as FPS).");
    if contents.needs_checker() {
        package.step("Edit the problem, press \"Compile\" under Special Judge, and save it.");
    }
    package.step(
        "The problem starts hidden: make it visible. Its display ID is \"jugs\" on every import, so \
         change that if another problem has it.",
    );
    if contents.has_groups() {
        package.step(
            "QDUOJ has no groups, so each test earns a part of its group's points. A program that \
             passes part of a group scores more here than in `jugs-check judge`. Only a contest \
             with OI rules takes the problem.",
        );
    }
    package.require_memory_at_most(contents, 1024);
    package.warn_of_output(contents, 16);
    if factor > 1 {
        package.warn(format!(
            "all points are multiplied by {factor}, because QDUOJ wants at least 1 for each test. \
             To avoid that, give each group as many points as it has tests."
        ));
    }
    Ok(package)
}
