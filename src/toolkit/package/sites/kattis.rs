//! The legacy problem package format, and what the formats built on it share.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::data::AnsweredTest;
use crate::toolkit::package::write::{Package, padded, quoted};
use crate::toolkit::problem::{Group, License};
use crate::toolkit::protocol::Protocol;
use anyhow::Result;

/// The built-in comparison ignores layout and letter case unless it is given these arguments.
pub const STRICT_ARGUMENTS: [&str; 2] = ["case_sensitive", "space_change_sensitive"];

pub fn arrange(contents: &Contents) -> Result<Package> {
    // Without the second flag, one failed group would reject the whole submission.
    let mut package = legacy_package(contents, "sum accept_if_any_accepted");
    package.step("Check the problem's folder with `verifyproblem -e FOLDER`.");
    if contents.statement.needs_chinese_font {
        package.step("Install the Noto CJK fonts wherever the statement is made into a PDF.");
    }
    package.step(format!(
        "This format holds no time limit: Kattis derives one from submissions/accepted. \
         Set {} s by hand if you want that.",
        contents.seconds()
    ));
    Ok(package)
}

/// A package in the legacy format. `grader_flags` say how the groups' scores are combined.
pub fn legacy_package(contents: &Contents, grader_flags: &str) -> Package {
    let credits = &contents.problem.credits;
    let mut package = shared_package(contents);
    let files = &mut package.files;
    let mut yaml =
        format!("name: {}\nauthor: {}\n", quoted(credits.title()), quoted(credits.author()));
    yaml += &shared_yaml(contents);
    if let Some(checker) = contents.checker(Protocol::Kattis) {
        files.add("output_validators/checker/checker.cpp", checker);
        yaml += "validation: custom\n";
    } else if !contents.problem.rules.lenient {
        yaml += &format!("validator_flags: {}\n", STRICT_ARGUMENTS.join(" "));
    }
    if contents.has_groups() {
        yaml += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
        for (folder, yaml) in grading(contents, grader_flags) {
            files.add(format!("{folder}/testdata.yaml"), yaml);
        }
    }
    files.add("problem.yaml", yaml + &limits_yaml(contents));
    files.add_pictures("problem_statement/", &contents.statement);
    files.add(
        format!("problem_statement/problem.{}.tex", credits.language().code()),
        format!(
            "%% plainproblemname: {}\n{}",
            credits.title(),
            contents.statement.latex_fragment()
        ),
    );
    package
}

/// Each folder of tests with its `testdata.yaml`. Every file is complete, because DOMjudge inherits
/// nothing from the folder above.
fn grading(contents: &Contents, grader_flags: &str) -> Vec<(String, String)> {
    let yaml = |on_reject, flags, most: u64| {
        format!("on_reject: {on_reject}\ngrader_flags: {flags}\nrange: 0 {most}\n")
    };
    let total = contents.total_points();
    let mut folders = vec![
        ("data".to_owned(), yaml("continue", "ignore_sample", total)),
        ("data/sample".to_owned(), yaml("continue", "sum", 0) + "accept_score: 0\n"),
        ("data/secret".to_owned(), yaml("continue", grader_flags, total)),
    ];
    folders.extend((1..).zip(contents.groups()).map(|(position, (group, _))| {
        let score = format!("accept_score: {}\n", group.points);
        (folder_of(position, group, contents), yaml("break", "min", group.points.into()) + &score)
    }));
    folders
}

/// Judges run the groups in the order of their names, so each name starts with its `position`.
fn folder_of(position: usize, group: &Group, contents: &Contents) -> String {
    let count = contents.problem.groups.len();
    format!("data/secret/{}-{}", padded(position, count), group.folder)
}

/// The tests and the input validator.
pub fn shared_package(contents: &Contents) -> Package {
    let mut package = Package::new(contents.site);
    package.add_tests(&contents.samples, "ans", |position, _| format!("data/sample/{position}"));
    let mut add_secret = |folder: &str, tests: &[AnsweredTest]| {
        package.add_tests(tests, "ans", |position, test| {
            let name = format!("{folder}/{}-{}", padded(position, tests.len()), test.topic);
            name.trim_end_matches('-').to_owned()
        });
    };
    if !contents.has_groups() {
        add_secret("data/secret", &contents.secret);
    }
    for (position, (group, tests)) in (1..).zip(contents.groups()) {
        add_secret(&folder_of(position, group, contents), tests);
    }
    let validator = contents.validator(Protocol::Kattis);
    package.files.add("input_validators/validator/validator.cpp", validator);
    package
}

pub fn shared_yaml(contents: &Contents) -> String {
    let credits = &contents.problem.credits;
    let mut yaml = format!("uuid: {}\nlicense: {}\n", contents.uuid(), credits.license().key());
    if credits.license() != License::PublicDomain {
        yaml += &format!("rights_owner: {}\n", quoted(credits.author()));
    }
    yaml
}

pub fn limits_yaml(contents: &Contents) -> String {
    let (memory, output) = (contents.memory_mib(), contents.output_mib);
    format!("limits:\n  memory: {memory}\n  output: {output}\n")
}
