//! Hydro's own import format. Its importers of other formats lose or miscall the checker.

use super::{add_solutions, add_tests, quoted};
use crate::package::portable::Call;
use crate::package::{Contents, Package};

/// A server's default limits on one problem.
const MAX_FILES: usize = 100;
const MAX_TOTAL_SECONDS: f64 = 60.0;

pub fn arrange(contents: &Contents) -> Package {
    let settings = contents.settings;
    let mut package = Package::default();
    let files = &mut package.files;
    files.add("jugs/problem.yaml", format!("title: {}\n", quoted(settings.title())));
    files.add("jugs/problem.md", contents.statement.markdown(&contents.samples, '$'));
    add_tests(files, contents.tests(), "out", |number, _| format!("jugs/testdata/{number}"));
    let mut yaml =
        format!("time: {}ms\nmemory: {}m\n", contents.milliseconds(), settings.memory_mib);
    if let Some(checker) = contents.checker(Call::Testlib) {
        files.add("jugs/testdata/checker.cc", checker);
        yaml += "checker_type: testlib\nchecker: checker.cc\n";
    }
    files.add("jugs/testdata/validator.cc", contents.validator(Call::Testlib));
    yaml += "validator: validator.cc\ncases:\n";
    for number in 1..=contents.test_count() {
        yaml += &format!("- {{input: {number}.in, output: {number}.out}}\n");
    }
    files.add("jugs/testdata/config.yaml", yaml);
    add_solutions(files, contents, "jugs/solutions");

    let total_seconds = contents.seconds() * contents.test_count() as f64;
    if total_seconds > MAX_TOTAL_SECONDS {
        package.step(format!(
            "The tests' time limits add up to {total_seconds:.0} s, and by default Hydro allows \
             {MAX_TOTAL_SECONDS}. Raise that setting, or lower --time-limit."
        ));
    }
    let file_count = 2 * contents.test_count() + 3;
    if file_count > MAX_FILES {
        package.step(format!(
            "The test data is about {file_count} files, and by default Hydro allows {MAX_FILES}. \
             Raise that setting, or use fewer tests."
        ));
    }
    package.step("In the problem list, import the zip as a Hydro package (not as FPS or Kattis).");
    package
}
