//! Luogu: a flat upload of test data. The statement and the rest go beside it.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::data::AnsweredTest;
use crate::toolkit::package::portable::Caller;
use crate::toolkit::package::write::{Package, padded, shares};
use crate::toolkit::protocol::Protocol;
use anyhow::{Result, bail};

pub fn arrange(contents: &Contents) -> Result<Package> {
    let mut package = Package::new(contents.site);
    let tests = contents.scored_tests();
    let name = |position| format!("jugs{}", padded(position, tests.len()));
    package.add_tests(tests.iter().copied(), "out", |position, _| name(position));
    // A subtask that is scored by its minimum needs its full points on each of its tests.
    let subtask = |test: &AnsweredTest, share| match test.test.group {
        Some(index) => (index, contents.problem.groups[index].points.into()),
        None => (0, share),
    };
    let shares = shares(contents.points_without_groups(), tests.len());
    let entries = (1..).zip(&tests).zip(shares).map(|((position, test), share)| {
        let (id, score) = subtask(test, share);
        format!(
            "{}.in:\n  timeLimit: {}\n  memoryLimit: {}\n  score: {score}\n  subtaskId: {id}\n",
            name(position),
            contents.milliseconds(),
            contents.memory_mib() * 1024,
        )
    });
    package.files.add("config.yml", entries.collect::<String>());
    if package.files.total_bytes() > 100_000_000 {
        bail!(
            "Luogu takes at most 100 MB of test data; lower --max or --max-total, or use fewer tests"
        );
    }
    let extras = &mut package.extras;
    extras.add("statement.md", contents.statement.markdown(&contents.samples));
    extras.add_pictures("", &contents.statement);
    extras.add("validator.cpp", contents.validator(Protocol::Testlib));

    package
        .step("Create a private problem, and paste the sections of statement.md into its fields.");
    package.step("Upload the zip as its test data.");
    if let Some(checker) = contents.checker(Caller::showing_messages(Protocol::Testlib)) {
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
