//! Hydro's own import format. Its importers of other formats lose or miscall the checker.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::portable::Caller;
use crate::toolkit::package::write::{Package, quoted};
use crate::toolkit::protocol::Protocol;
use anyhow::Result;

/// The folder that the judge reads. It may hold no other folders.
const DATA: &str = "jugs/testdata/";

pub fn arrange(contents: &Contents) -> Result<Package> {
    let credits = &contents.problem.credits;
    let mut package = Package::new(contents.site);
    package.add_tests(contents.scored_tests(), "out", |_, test| format!("{DATA}{}", test.number));
    let files = &mut package.files;
    files.add("jugs/problem.yaml", format!("title: {}\nhidden: true\n", quoted(credits.title())));
    files.add("jugs/problem.md", contents.statement.markdown(&contents.samples));
    files.add_pictures("jugs/additional_file/", &contents.statement);
    // A hack (a test that a contestant submits) runs under the top-level limits, so the limits are
    // set there and not in the subtasks.
    let mut yaml =
        format!("time: {}ms\nmemory: {}m\n", contents.milliseconds(), contents.memory_mib());
    // Contestants see each test's verdict, but not the checker's message.
    yaml += "detail: case\n";
    // Hydro passes an empty ANSWER with a hack, and counts any verdict but AC as a successful hack.
    // So the checker must not answer FAIL to an empty ANSWER.
    let caller =
        Caller { protocol: Protocol::Testlib, ignores_blank_answer: true, hides_reason: true };
    if let Some(checker) = contents.checker(caller) {
        files.add(format!("{DATA}checker.cc"), checker);
        yaml += "checker_type: testlib\nchecker: checker.cc\n";
    }
    files.add(format!("{DATA}validator.cc"), contents.validator(Protocol::Testlib));
    // A successful hack joins the last subtask, so there must be one even without groups.
    yaml += "validator: validator.cc\nsubtasks:\n";
    let groups =
        contents.groups().map(|(group, tests)| (group.points, "min", Vec::from_iter(tests)));
    let subtasks = if contents.has_groups() {
        groups.collect()
    } else {
        vec![(100, "sum", contents.scored_tests())]
    };
    for (id, (points, kind, tests)) in (1..).zip(subtasks) {
        yaml += &format!("- id: {id}\n  score: {points}\n  type: {kind}\n  cases:\n");
        for test in tests {
            yaml += &format!("  - {{input: {0}.in, output: {0}.out}}\n", test.number);
        }
    }
    files.add(format!("{DATA}config.yaml"), yaml);

    package.step("In the problem list, import the zip as a Hydro package (not as FPS or Kattis).");
    package.step("The problem starts hidden: make it visible.");

    let tests = contents.scored_tests().len() as u64;
    let seconds = (contents.milliseconds() as u64 * tests).div_ceil(1000);
    let data_files = package.files.count_below(DATA) as u64;
    package.warn_of_memory(contents, 512, "Judging breaks above that: lower --memory-limit.");
    package.warn_of_output(contents, 32);
    package.warn_above(
        "the number of tests",
        tests,
        100,
        "Raise that setting, or use fewer tests.",
    );
    package.warn_of_unscored_tests(contents, tests as usize);
    package.warn_above(
        "the sum of the tests' time limits in seconds",
        seconds,
        60,
        "Hydro refuses to judge above that: raise that setting, or lower --time-limit.",
    );
    package.warn_above(
        "the number of data files",
        data_files,
        100,
        "The import works, but later uploads and hacks fail until you raise that setting.",
    );
    Ok(package)
}
