//! Hydro's own import format. Its importers of other formats lose or miscall the checker.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::portable::Caller;
use crate::toolkit::package::write::{Package, quoted};
use crate::toolkit::protocol::Protocol;
use anyhow::Result;
use std::time::Duration;

/// The folder that the judge reads. It may hold no other folders.
const DATA: &str = "jugs/testdata/";
/// By default Hydro refuses to judge if the time limits of all tests add up to more than this.
const MOST_SECONDS: u64 = 60;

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
        contents.groups().map(|(group, tests)| (group.points.into(), "min", Vec::from_iter(tests)));
    let subtasks = if contents.has_groups() {
        groups.collect()
    } else {
        vec![(contents.points_without_groups(), "sum", contents.scored_tests())]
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
    check_bounds(contents, &mut package);
    Ok(package)
}

fn check_bounds(contents: &Contents, package: &mut Package) {
    let tests = contents.scored_tests().len() as u64;
    let advice = match contents.has_groups() {
        true => "Use fewer groups, or give some of them a lower `max`.",
        false => {
            "Use fewer tests of your own, or allow more in each with --max-cases and --max-total."
        }
    };
    package.require_at_most("the number of tests", tests, 100, advice);

    let seconds = (contents.milliseconds() as u64 * tests).div_ceil(1000);
    let tenths_per_test = (MOST_SECONDS * 10 / tests).max(1);
    let fitting = Duration::from_millis(tenths_per_test * 100);
    let advice = format!("Give --time-limit {}.", fitting.as_secs_f64());
    let what = "the sum of the tests' time limits in seconds";
    package.require_at_most(what, seconds, MOST_SECONDS, &advice);
    package.time_limit_that_fits = (seconds > MOST_SECONDS).then_some(fitting);

    package.require_memory_at_most(contents, 512);
    package.warn_of_output(contents, 32);
    package.warn_above(
        "the number of data files",
        package.files.count_below(DATA) as u64,
        100,
        "The import works, but later uploads and hacks fail until you raise that setting.",
    );
}
