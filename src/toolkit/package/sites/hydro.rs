//! Hydro's own import format. Its importers of other formats lose or miscall the checker.

use super::{quoted, scored_tests};
use crate::toolkit::package::portable::BlankAnswer;
use crate::toolkit::package::statement::Dialect;
use crate::toolkit::package::{Contents, Package};
use crate::toolkit::protocol::Protocol;

/// The folder that the judge reads. It may hold no other folders.
pub const DATA: &str = "jugs/testdata/";

pub fn arrange(contents: &Contents) -> Package {
    let options = contents.options;
    let mut package = Package::default();
    package.add_tests(scored_tests(contents), "out", |_, test| format!("{DATA}{}", test.number));
    let files = &mut package.files;
    files.add("jugs/problem.yaml", format!("title: {}\n", quoted(options.title())));
    files.add("jugs/problem.md", contents.statement.markdown(&contents.samples, Dialect::Hydro));
    // A hack runs under these limits, so they stand at the top level and not in the subtasks.
    let mut yaml =
        format!("time: {}ms\nmemory: {}m\n", contents.milliseconds(), options.memory_mib());
    // Hydro passes an empty ANSWER with a hack, and counts any verdict but AC as a successful hack.
    // So the checker must not answer FAIL to an empty ANSWER.
    if let Some(checker) = contents.checker_with(Protocol::Testlib, BlankAnswer::IsIgnored) {
        files.add(format!("{DATA}checker.cc"), checker);
        yaml += "checker_type: testlib\nchecker: checker.cc\n";
    }
    files.add(format!("{DATA}validator.cc"), contents.validator(Protocol::Testlib));
    // A successful hack joins the last subtask, so there must be one even without groups.
    yaml += "validator: validator.cc\nsubtasks:\n";
    let subtasks = match contents.has_groups() {
        true => {
            contents.groups().map(|(it, tests)| (it.points, "min", Vec::from_iter(tests))).collect()
        }
        false => vec![(100, "sum", scored_tests(contents))],
    };
    for (id, (points, kind, tests)) in (1..).zip(subtasks) {
        yaml += &format!("- id: {id}\n  score: {points}\n  type: {kind}\n  cases:\n");
        for test in tests {
            yaml += &format!("  - {{input: {0}.in, output: {0}.out}}\n", test.number);
        }
    }
    files.add(format!("{DATA}config.yaml"), yaml);

    package.step("In the problem list, import the zip as a Hydro package (not as FPS or Kattis).");
    package
        .step("The problem is public as soon as it is imported. For a contest, hide it at once.");
    package
}
