//! QDUOJ's import format.

use super::{add_solutions, add_tests};
use crate::package::portable::Call;
use crate::package::statement::Format;
use crate::package::{Contents, Package, PackageError};
use serde_json::{Value, json};

pub fn arrange(contents: &Contents) -> Result<Package, PackageError> {
    let settings = contents.settings;
    if contents.milliseconds() > 60_000 || settings.memory_mib > 10_240 {
        return Err(PackageError::JudgeLimit("QDUOJ takes limits of at most 60 s and 10 GiB"));
    }
    let html = |section| json!({"format": "html", "value": contents.statement.body(section, Format::Html)});
    let scores = (1..=contents.test_count()).map(|number| {
        json!({
            "score": contents.score(number).max(1),
            "input_name": format!("{number}.in"),
            "output_name": format!("{number}.out"),
        })
    });
    let samples = contents.samples.iter().map(|it| json!({"input": it.input, "output": it.answer}));
    let problem = json!({
        "display_id": "jugs",
        "title": settings.title(),
        "description": html("legend"),
        "input_description": html("input"),
        "output_description": html("output"),
        "hint": html("example"),
        "test_case_score": scores.collect::<Value>(),
        "time_limit": contents.milliseconds(),
        "memory_limit": settings.memory_mib,
        "samples": samples.collect::<Value>(),
        "template": {},
        "spj": contents.checker(Call::Qduoj).map(|code| json!({"code": code, "language": "C++"})),
        "rule_type": "ACM",
        "source": settings.credit(),
        "answers": [],
        "tags": [],
    });

    let mut package = Package::default();
    let files = &mut package.files;
    files.add("1/problem.json", format!("{problem:#}\n"));
    add_tests(files, contents.tests(), "out", |number, _| format!("1/testcase/{number}"));
    files.add("1/validator.cpp", contents.validator(Call::Testlib));
    add_solutions(files, contents, "1/solutions");
    package.step("On the admin pages, import the zip as a QDUOJ problem (not as FPS).");
    package.step("The problem starts hidden: make it visible.");
    Ok(package)
}
