//! A layout for no particular judge: the separate parts, for Polygon, for `oj` or for use by hand.

use super::padded;
use crate::toolkit::package::statement::Dialect;
use crate::toolkit::package::{Contents, Package};
use crate::toolkit::protocol::Protocol;

pub fn arrange(contents: &Contents) -> Package {
    let mut package = Package::default();
    let count = contents.test_count();
    package
        .add_tests(contents.tests(), "out", |place, _| format!("tests/{}", padded(place, count)));
    let files = &mut package.files;
    files.add("validator.cpp", contents.validator(Protocol::Testlib));
    files.add("statement.html", contents.statement.html(&contents.samples));
    files.add("statement.md", contents.statement.markdown(&contents.samples, Dialect::Common));
    files.add("statement.tex", contents.statement.latex(&contents.samples));

    if let Some(checker) = contents.checker(Protocol::Testlib) {
        package.files.add("checker.cpp", checker);
        package.step(
            "Build the checker with `c++ -O2 -o checker checker.cpp`. Call it as testlib's are \
             called: `checker INPUT OUTPUT ANSWER`.",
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
        let groups = contents.groups().map(|(group, tests)| {
            let (first, last) = (tests[0].number, tests[tests.len() - 1].number);
            format!("tests {first} to {last} earn {}", group.points)
        });
        package.step(format!(
            "Set the groups up by hand, so that each earns its points only if all its tests pass: {}.",
            Vec::from_iter(groups).join(", "),
        ));
    }
    package
}
