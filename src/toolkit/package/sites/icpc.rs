//! The 2025-09 problem package format.

use super::kattis::{STRICT_ARGUMENTS, limits_yaml, shared_package, shared_yaml};
use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::self_tests;
use crate::toolkit::package::write::{Package, quoted};
use crate::toolkit::problem::StatementLanguage;
use crate::toolkit::protocol::Protocol;
use anyhow::Result;

pub fn arrange(contents: &Contents) -> Result<Package> {
    let credits = &contents.problem.credits;
    let language = credits.language().code();
    let mut package = shared_package(contents);
    let files = &mut package.files;
    let mut yaml = format!(
        "problem_format_version: 2025-09\ntype: pass-fail\nname:\n  {language}: {}\n\
         credits:\n  authors:\n  - name: {}\n{}{}  time_limit: {:?}\n",
        quoted(credits.title()),
        quoted(credits.author()),
        shared_yaml(contents),
        limits_yaml(contents),
        contents.seconds(),
    );
    if contents.problem.limits.time.subsec_millis() != 0 {
        // The time limit must be a multiple of `time_resolution`, which defaults to one second.
        yaml += &format!("  time_resolution: {:?}\n", contents.seconds());
    }
    files.add("problem.yaml", yaml);
    files.add(format!("statement/problem.{language}.tex"), contents.statement.latex_fragment());
    files.add_pictures("statement/", &contents.statement);
    if let Some(checker) = contents.checker(Protocol::Kattis) {
        files.add("output_validator/checker.cpp", checker);
    }
    if !contents.problem.rules.lenient {
        // Our checker ignores these arguments. Without them BAPCtools expects a lenient checker.
        let yaml = format!("output_validator_args: [{}]\n", STRICT_ARGUMENTS.join(", "));
        for group in ["sample", "secret", "valid_output", "invalid_output"] {
            files.add(format!("data/{group}/test_group.yaml"), &*yaml);
        }
    }
    for (name, input) in self_tests::invalid_inputs(contents) {
        files.add(format!("data/invalid_input/{name}.in"), input);
    }
    for test in self_tests::outputs(contents) {
        let folder = if test.valid { "valid_output" } else { "invalid_output" };
        for (extension, text) in [("in", test.input), ("ans", test.answer), ("out", test.output)] {
            files.add(format!("data/{folder}/{}.{extension}", test.name), text);
        }
    }

    if contents.has_groups() {
        package.step(
            "BAPCtools refuses scored problems, so this one is pass or fail: every group must pass, \
             and the statement gives no points. For points, export for kattis or domjudge.",
        );
    }
    package.step("In the problem's folder, run `bt validate` and `bt run`.");
    if credits.language() == StatementLanguage::Zh {
        package.step(
            "BAPCtools has no Chinese labels. Beside the problem's folder, create latex/lang/zh.tex \
             with the line `\\input{lang/en.tex}`.",
        );
    }
    if [credits.title(), credits.author()]
        .iter()
        .any(|text| text.contains(['%', '#', '\\', '{', '}']))
    {
        package.step(
            "`bt pdf` reads the name and author in problem.yaml as LaTeX. Escape or remove their \
             % # \\ { } while it runs.",
        );
    }
    package.step(if contents.statement.needs_chinese_font {
        "Install the Noto CJK fonts, and make the statement with `bt pdf --tex-command lualatex`."
    } else {
        "Make the statement with `bt pdf`."
    });
    Ok(package)
}
