//! The legacy problem package format, and what the formats built on it share.

use super::{Files, add_solutions, add_tests, padded, quoted};
use crate::package::portable::Call;
use crate::package::{Contents, License, Package};

/// The built-in comparison ignores layout and letter case unless it is given these.
pub const STRICT_ARGUMENTS: [&str; 2] = ["case_sensitive", "space_change_sensitive"];

pub fn arrange(contents: &Contents) -> Package {
    let mut package = Package { files: legacy_files(contents), ..Package::default() };
    package.step("Check the problem's folder with `verifyproblem -e FOLDER`.");
    if contents.statement.needs_chinese_font() {
        package.step("Install the Noto CJK fonts wherever the statement is made into a PDF.");
    }
    package.step(format!(
        "This format holds no time limit: Kattis derives one from submissions/accepted. \
         Set {} s by hand if you want that.",
        contents.seconds()
    ));
    package
}

pub fn legacy_files(contents: &Contents) -> Files {
    let settings = contents.settings;
    let mut files = shared_files(contents);
    let mut yaml =
        format!("name: {}\nauthor: {}\n", quoted(settings.title()), quoted(settings.author()));
    yaml += &shared_yaml(contents);
    if let Some(checker) = contents.checker(Call::Kattis) {
        files.add("output_validators/checker/checker.cpp", checker);
        yaml += "validation: custom\n";
    } else if !settings.rules.lenient {
        yaml += &format!("validator_flags: {}\n", STRICT_ARGUMENTS.join(" "));
    }
    files.add("problem.yaml", yaml + &limits_yaml(contents));
    files.add(
        format!("problem_statement/problem.{}.tex", settings.language.code()),
        format!(
            "%% plainproblemname: {}\n{}",
            settings.title(),
            contents.statement.latex_fragment()
        ),
    );
    files
}

/// The tests, the input validator and the submissions.
pub fn shared_files(contents: &Contents) -> Files {
    let mut files = Files::default();
    add_tests(&mut files, &contents.samples, "ans", |number, _| format!("data/sample/{number}"));
    add_tests(&mut files, &contents.secret, "ans", |number, test| {
        let name = format!("data/secret/{}-{}", padded(number, contents.secret.len()), test.topic);
        name.trim_end_matches('-').to_owned()
    });
    files.add("input_validators/validator/validator.cpp", contents.validator(Call::Kattis));
    add_solutions(&mut files, contents, "submissions");
    files
}

pub fn shared_yaml(contents: &Contents) -> String {
    let settings = contents.settings;
    let mut yaml = format!("uuid: {}\nlicense: {}\n", contents.uuid(), settings.license.key());
    if settings.license != License::PublicDomain {
        yaml += &format!("rights_owner: {}\n", quoted(settings.author()));
    }
    yaml
}

pub fn limits_yaml(contents: &Contents) -> String {
    let (memory, output) = (contents.settings.memory_mib, contents.output_mib);
    format!("limits:\n  memory: {memory}\n  output: {output}\n")
}
