//! DMOJ: one problem's folder on a judge server.

use super::{padded, shares};
use crate::toolkit::package::statement::Dialect;
use crate::toolkit::package::{AnsweredTest, Contents, MIB, Package};
use crate::toolkit::protocol::Protocol;

pub fn arrange(contents: &Contents) -> Package {
    let mut package = Package::default();
    let name = |test: &AnsweredTest| padded(test.number, contents.test_count());
    package.add_tests(contents.tests(), "out", |_, test| name(test));
    let files = &mut package.files;
    let mut yaml = format!("output_limit_length: {}\n", contents.output_mib * MIB);
    if let Some(checker) = contents.checker(Protocol::Testlib) {
        files.add("checker.cpp", checker);
        yaml +=
            "checker:\n  name: bridged\n  args: {files: checker.cpp, lang: CPP17, type: testlib}\n";
    }
    yaml += "test_cases:\n";
    let paths = |test| format!("in: {0}.in, out: {0}.out", name(test));
    if contents.has_groups() {
        for (group, tests) in contents.groups() {
            yaml += &format!("- points: {}\n  batched:\n", group.points);
            yaml.extend(tests.iter().map(|test| format!("  - {{{}}}\n", paths(test))));
        }
        // The samples come last, because DMOJ skips everything after a failed test of 0 points.
        yaml.extend(contents.samples.iter().map(|it| format!("- {{{}, points: 0}}\n", paths(it))));
    } else {
        for (test, points) in contents.tests().zip(shares(100, contents.test_count())) {
            yaml += &format!("- {{{}, points: {}}}\n", paths(test), points.max(1));
        }
    }
    files.add("init.yml", yaml);
    files.add("validator.cpp", contents.validator(Protocol::Testlib));
    files.add("statement.md", contents.statement.markdown(&contents.samples, Dialect::Dmoj));

    package.step(
        "Put the files in a folder named after the problem's code, in the problem storage of a \
         judge that has the CPP17 executor.",
    );
    package.step(format!(
        "Create the problem on the site: paste statement.md, and set {} s and {} KB.",
        contents.seconds(),
        contents.options.memory_mib() * 1024,
    ));
    if contents.has_groups() {
        package.step(format!(
            "Make it worth {} points, tick \"allows partial points\", and leave \"short circuit\" \
             off. Otherwise the groups do not earn their points.",
            contents.total_points(),
        ));
    }
    package
}
