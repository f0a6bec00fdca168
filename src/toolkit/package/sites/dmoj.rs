//! DMOJ: one problem's folder on a judge server.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::data::AnsweredTest;
use crate::toolkit::package::write::{Package, padded, shares};
use crate::toolkit::process::MIB;
use crate::toolkit::protocol::Protocol;
use anyhow::Result;

pub fn arrange(contents: &Contents) -> Result<Package> {
    let mut package = Package::new(contents.site);
    let name = |test: &AnsweredTest| padded(test.number, contents.test_count());
    package.add_tests(contents.tests(), "out", |_, test| name(test));
    let files = &mut package.files;
    // By default DMOJ shows a contestant the start of their output and the checker's message. Both
    // give the secret input away.
    let mut yaml =
        format!("output_limit_length: {}\noutput_prefix_length: 0\n", contents.output_mib * MIB);
    if let Some(checker) = contents.checker(Protocol::Testlib) {
        files.add("checker.cpp", checker);
        yaml += "checker:\n  name: bridged\n  \
                 args: {files: checker.cpp, lang: CPP17, type: testlib, feedback: false}\n";
    }
    yaml += "test_cases:\n";
    let paths = |test| format!("in: {0}.in, out: {0}.out", name(test));
    if contents.has_groups() {
        for (group, tests) in contents.groups() {
            yaml += &format!("- points: {}\n  batched:\n", group.points);
            yaml.extend(tests.iter().map(|test| format!("  - {{{}}}\n", paths(test))));
        }
        // The samples come last, because DMOJ skips everything after a failed test of 0 points.
        yaml.extend(
            contents.samples.iter().map(|test| format!("- {{{}, points: 0}}\n", paths(test))),
        );
    } else {
        let shares = shares(contents.points_without_groups(), contents.test_count());
        for (test, points) in contents.tests().zip(shares) {
            yaml += &format!("- {{{}, points: {points}}}\n", paths(test));
        }
    }
    files.add("init.yml", yaml);
    files.add_pictures("", &contents.statement);
    files.add("validator.cpp", contents.validator(Protocol::Testlib));
    files.add("statement.md", contents.statement.markdown(&contents.samples));

    package.step(
        "Put the files in a folder named after the problem's code, in the problem storage of a \
         judge that has the CPP17 executor.",
    );
    package.step(format!(
        "Create the problem on the site: paste statement.md, and set {} s and {} KB. Do not make it \
         public before its contest.",
        contents.seconds(),
        contents.memory_mib() * 1024,
    ));
    if contents.has_groups() {
        package.step(format!(
            "Make it worth {} points, tick \"allows partial points\", and leave \"short circuit\" \
             off. Otherwise the groups do not earn their points.",
            contents.total_points(),
        ));
    }
    Ok(package)
}
