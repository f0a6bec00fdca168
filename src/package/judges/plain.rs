//! No judge's layout: the parts, for Polygon, for `oj` or by hand.

use super::{add_solutions, add_tests, padded};
use crate::package::portable::Call;
use crate::package::{Contents, Package};

pub fn arrange(contents: &Contents) -> Package {
    let mut package = Package::default();
    let files = &mut package.files;
    let name = |number| format!("tests/{}", padded(number, contents.test_count()));
    add_tests(files, contents.tests(), "out", |number, _| name(number));
    files.add("validator.cpp", contents.validator(Call::Testlib));
    files.add("statement.html", contents.statement.html(&contents.samples));
    files.add("statement.md", contents.statement.markdown(&contents.samples, '$'));
    files.add("statement.tex", contents.statement.latex(&contents.samples));
    add_solutions(files, contents, "solutions");

    if let Some(checker) = contents.checker(Call::Testlib) {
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
    package
}
