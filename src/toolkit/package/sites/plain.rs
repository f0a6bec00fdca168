//! A layout for no particular judge: the separate parts, for Polygon, for `oj` or for use by hand.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::portable::Caller;
use crate::toolkit::package::write::{Package, padded};
use crate::toolkit::protocol::Protocol;
use anyhow::Result;
use itertools::Itertools;

pub fn arrange(contents: &Contents) -> Result<Package> {
    let mut package = Package::new(contents.site);
    let count = contents.test_count();
    package.add_tests(contents.tests(), "out", |position, _| {
        format!("tests/{}", padded(position, count))
    });
    let files = &mut package.files;
    files.add("validator.cpp", contents.validator(Protocol::Testlib));
    files.add_pictures("", &contents.statement);
    files.add("statement.html", contents.statement.html(&contents.samples));
    files.add("statement.md", contents.statement.markdown(&contents.samples));
    files.add("statement.tex", contents.statement.latex(&contents.samples));

    if let Some(checker) = contents.checker(Caller::showing_messages(Protocol::Testlib)) {
        package.files.add("checker.cpp", checker);
        package.step(
            "Build the checker with `c++ -O2 -o checker checker.cpp`. Call it as testlib's are \
             called: `checker INPUT OUTPUT ANSWER`. Its message does not quote the failing case. \
             For the whole message, first set HIDE_REASON to 0 in checker.cpp.",
        );
    }
    package.step(format!(
        "In Polygon, upload the .cpp files, solutions/ and tests/*.in, mark the first {} as shown \
         in the statement, and set the limits above.",
        match contents.samples.len() {
            1 => "test".to_owned(),
            count => format!("{count} tests"),
        },
    ));
    if contents.has_groups() {
        let mut groups = contents.groups().map(|(group, tests)| {
            let (first, last) = (tests[0].number, tests[tests.len() - 1].number);
            format!("tests {first} to {last} earn {}", group.points)
        });
        package.step(format!(
            "Set the groups up by hand, so that each earns its points only if all its tests pass: {}.",
            groups.join(", "),
        ));
    }
    Ok(package)
}
