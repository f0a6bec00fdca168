//! A suite as files.

use super::Test;
use crate::files::{FileError, Found, Staging, find};
use crate::simulator::Goal;
use crate::solve::{Method, Solver};
use crate::text::{AnswerWriter, case_file};
use std::io::{self, Write};
use std::path::Path;

impl Test {
    /// Writes the reference solver's answers.
    #[doc(hidden)]
    pub fn write_answers(&self, goal: Goal, sink: impl Write) -> io::Result<()> {
        let (mut solver, mut writer) = (Solver::new(goal, Method::Bfs), AnswerWriter::new(sink));
        for &case in &self.cases {
            writer.answer(solver.solve(case).map_err(io::Error::other)?)?;
        }
        writer.flush()
    }
}

/// Writes NAME.in and NAME.ans for every test, or nothing. Returns the other `*.in` files that lie
/// among them, which a judge would take for tests too.
pub fn save(
    tests: &[Test],
    goal: Goal,
    folder: &Path,
    force: bool,
) -> Result<Vec<Found>, FileError> {
    let mut staging = Staging::new(folder, force)?;
    for test in tests {
        staging.add(format!("{}.in", test.name), case_file(&test.cases).as_bytes())?;
        staging.add_with(format!("{}.ans", test.name), |file| test.write_answers(goal, file))?;
    }
    staging.commit()?;
    let inputs =
        find(folder, |path| path.extension().is_some_and(|it| it == "in")).unwrap_or_default();
    let ours: std::collections::HashSet<_> =
        tests.iter().map(|it| format!("{}.in", it.name)).collect();
    let beside_ours = |name: &str| name.starts_with("sample/") || name.starts_with("secret/");
    Ok(inputs.into_iter().filter(|it| beside_ours(&it.name) && !ours.contains(&it.name)).collect())
}
