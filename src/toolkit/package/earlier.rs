//! Finding what an earlier export wrote, so that `--force` leaves none of its tests behind.
//!
//! A package is a problem file, and exporting that problem gives the same files again. So the
//! earlier export is repeated, and any file that it does not give is the user's own.

use super::site::Site;
use super::sites::build;
use super::sites::setters_files::STORY;
use super::write::{Package, has_bytes};
use crate::toolkit::files::shown;
use crate::toolkit::problem::{FILE_NAME, Problem, TestSource};
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The package that `new` would replace at `out`, without the setter's own solutions. Fails if one
/// of its tests would be neither replaced nor removed.
pub fn earlier_export(new: &Package, out: &Path) -> Result<Option<Package>> {
    // A handout is never written beside other files.
    if new.site == Site::Handout {
        return Ok(None);
    }
    let extras = new.extras_folder(out);
    let folder = extras.as_deref().unwrap_or(out);
    let paths_in_folder = |package: &Package| -> Vec<PathBuf> {
        let files = if extras.is_some() { &package.extras } else { &package.files };
        files.paths().map(|path| folder.join(path)).collect()
    };
    let mut ours = HashSet::<PathBuf>::from_iter(paths_in_folder(new));
    let file =
        ours.iter().filter(|path| path.ends_with(FILE_NAME)).min_by_key(|path| path.iter().count());
    let problem = file.filter(|file| file.is_file()).and_then(|file| Problem::read(file).ok());
    let problem = problem.filter(|problem| problem.test_source == TestSource::Package);
    // Another judge's package may keep its problem file elsewhere.
    let of_another_judge = || out.is_dir().then(|| Problem::of_package(out).ok()?).flatten();
    let Some(mut problem) = problem.or_else(of_another_judge) else {
        return Ok(None);
    };
    // The user may have put solutions into the package by hand, and have no other copy.
    problem.solutions = None;
    let mut earlier = build(new.site, &problem).ok();
    if let Some(earlier) = &mut earlier {
        let files = if extras.is_some() { &mut earlier.extras } else { &mut earlier.files };
        // The repeated export copies the story and the inputs as they are now, so an edit of those
        // shows only in the files that are made from them: the statement, and the answers.
        let differs = |file: PathBuf, bytes| file.exists() && !has_bytes(&file, bytes);
        let changed = files.iter().filter(|(path, bytes)| differs(folder.join(path), bytes));
        let inputs = changed.map(|(path, _)| Path::new(path).with_extension("in"));
        let inputs = HashSet::<_>::from_iter(inputs);
        files.retain(|path| {
            if path.ends_with(STORY) {
                inputs.is_empty()
            } else {
                !inputs.contains(Path::new(path))
            }
        });
    }
    ours.extend(earlier.iter().flat_map(paths_in_folder));
    if let Some(input) = problem.own_inputs().find(|&input| !ours.contains(input)) {
        bail!(
            "{} holds a package that is for another judge or was changed by hand, and its test {} \
             would stay; remove that package, or give another --out",
            shown(folder),
            shown(input)
        );
    }
    Ok(earlier)
}
