//! Luogu: a flat upload of test data. The statement and the rest go beside it.

use super::{add_solutions, add_tests, padded};
use crate::package::portable::Call;
use crate::package::{Contents, Package, PackageError};

pub fn arrange(contents: &Contents) -> Result<Package, PackageError> {
    let mut package = Package::default();
    let files = &mut package.files;
    let name = |number| format!("jugs{}", padded(number, contents.test_count()));
    add_tests(files, contents.tests(), "out", |number, _| name(number));
    let entries = (1..=contents.test_count()).map(|number| {
        format!(
            "{}.in:\n  timeLimit: {}\n  memoryLimit: {}\n  score: {}\n  subtaskId: 0\n",
            name(number),
            contents.milliseconds(),
            contents.settings.memory_mib * 1024,
            contents.score(number),
        )
    });
    files.add("config.yml", entries.collect::<String>());
    if files.total_bytes() > 100_000_000 {
        return Err(PackageError::JudgeLimit(
            "Luogu takes at most 100 MB of test data; lower --max or --max-cases, or use fewer tests",
        ));
    }
    let extras = &mut package.extras;
    extras.add("statement.md", contents.statement.markdown(&contents.samples, '$'));
    extras.add("validator.cpp", contents.validator(Call::Testlib));
    add_solutions(extras, contents, "solutions");

    package.step("Create a problem, and paste the sections of statement.md into its fields.");
    package.step("Upload the zip as its test data.");
    if let Some(checker) = contents.checker(Call::Testlib) {
        package.files.add("checker.cpp", checker);
        package.step("Add the tag \"Special Judge\". Without it Luogu ignores the checker.");
    }
    Ok(package)
}
