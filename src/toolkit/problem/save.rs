//! A suite as files.

use crate::generate::Domain;
use crate::simulator::Case;
use crate::solve::write_answers;
use crate::text::input_text;
use crate::toolkit::files::{FileError, Found, Staging, find};
use std::path::Path;

/// Writes NAME.in and NAME.ans for each test; on an error, no file is written. Returns the other
/// `*.in` files that lie among them, which a judge would take for tests too.
pub fn save(
    tests: &[(String, &[Case])],
    domain: Domain,
    folder: &Path,
    force: bool,
) -> Result<Vec<Found>, FileError> {
    let Domain { edition, goal, .. } = domain;
    let mut staging = Staging::new(folder, force)?;
    for (name, cases) in tests {
        staging.add(format!("{name}.in"), input_text(edition, cases).as_bytes())?;
        staging
            .add_with(format!("{name}.ans"), |file| write_answers(file, edition, goal, cases))?;
    }
    staging.commit()?;
    let inputs =
        find(folder, |path| path.extension().is_some_and(|it| it == "in")).unwrap_or_default();
    let ours: std::collections::HashSet<_> =
        tests.iter().map(|(name, _)| format!("{name}.in")).collect();
    let beside_ours = |name: &str| name.starts_with("sample/") || name.starts_with("secret/");
    Ok(inputs.into_iter().filter(|it| beside_ours(&it.name) && !ours.contains(&it.name)).collect())
}
