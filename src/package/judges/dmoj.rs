//! DMOJ: one problem's folder on a judge server.

use super::{add_solutions, add_tests, padded};
use crate::package::portable::Call;
use crate::package::{Contents, MIB, Package};

pub fn arrange(contents: &Contents) -> Package {
    let mut package = Package::default();
    let files = &mut package.files;
    let name = |number| padded(number, contents.test_count());
    add_tests(files, contents.tests(), "out", |number, _| name(number));
    let mut yaml = format!("output_limit_length: {}\n", contents.output_mib * MIB);
    if let Some(checker) = contents.checker(Call::Testlib) {
        files.add("checker.cpp", checker);
        yaml +=
            "checker:\n  name: bridged\n  args: {files: checker.cpp, lang: CPP17, type: testlib}\n";
    }
    yaml += "test_cases:\n";
    for number in 1..=contents.test_count() {
        let (name, points) = (name(number), contents.score(number).max(1));
        yaml += &format!("- {{in: {name}.in, out: {name}.out, points: {points}}}\n");
    }
    files.add("init.yml", yaml);
    files.add("validator.cpp", contents.validator(Call::Testlib));
    files.add("statement.md", contents.statement.markdown(&contents.samples, '~'));
    add_solutions(files, contents, "solutions");

    package.step(
        "Put the files in a folder named after the problem's code, in the problem storage of a \
         judge that has the CPP17 executor.",
    );
    package.step(format!(
        "Create the problem on the site: paste statement.md, and set {} s and {} KB.",
        contents.seconds(),
        contents.settings.memory_mib * 1024,
    ));
    package
}
