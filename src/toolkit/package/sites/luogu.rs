//! Luogu: a flat upload of test data. The statement and the rest go beside it.

use super::{padded, scored_tests, shares};
use crate::toolkit::package::statement::Dialect;
use crate::toolkit::package::{AnsweredTest, Contents, Package, PackageError};
use crate::toolkit::protocol::Protocol;

pub fn arrange(contents: &Contents) -> Result<Package, PackageError> {
    let mut package = Package::default();
    let tests = scored_tests(contents);
    let name = |place| format!("jugs{}", padded(place, tests.len()));
    package.add_tests(tests.iter().copied(), "out", |place, _| name(place));
    // A subtask that is scored by its minimum needs its full points on each of its tests.
    let subtask = |test: &AnsweredTest, share| match test.test.group {
        Some(index) => (index, contents.options.problem.groups[index].points.into()),
        None => (0, share),
    };
    let entries = (1..).zip(&tests).zip(shares(100, tests.len())).map(|((place, test), share)| {
        let (id, score) = subtask(test, share);
        format!(
            "{}.in:\n  timeLimit: {}\n  memoryLimit: {}\n  score: {score}\n  subtaskId: {id}\n",
            name(place),
            contents.milliseconds(),
            contents.options.memory_mib() * 1024,
        )
    });
    package.files.add("config.yml", entries.collect::<String>());
    if package.files.total_bytes() > 100_000_000 {
        return Err(PackageError::SiteLimit(
            "Luogu takes at most 100 MB of test data; lower --max or --max-cases, or use fewer tests",
        ));
    }
    let extras = &mut package.extras;
    extras.add("statement.md", contents.statement.markdown(&contents.samples, Dialect::Common));
    extras.add("validator.cpp", contents.validator(Protocol::Testlib));

    package.step("Create a problem, and paste the sections of statement.md into its fields.");
    package.step("Upload the zip as its test data.");
    if let Some(checker) = contents.checker(Protocol::Testlib) {
        package.files.add("checker.cpp", checker);
        package.step("Add the tag \"Special Judge\". Without it Luogu ignores the checker.");
    }
    if contents.has_groups() {
        package.step(format!(
            "Set each subtask to be scored by the minimum of its tests, and the problem by the sum \
             of its subtasks. The upload cannot say that, and without it the scores are wrong. The \
             reference solution must then get {} points.",
            contents.total_points(),
        ));
    }
    Ok(package)
}
