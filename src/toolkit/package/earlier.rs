//! Finding what an earlier export wrote, so that `--force` leaves none of its tests behind.
//!
//! A package is a problem file, and exporting that problem gives the same files again. So the
//! earlier export is repeated, and any file that it does not give is the user's own.

use super::site::Site;
use super::sites::build;
use super::sites::setters_files::STORY;
use super::write::{Files, Package, has_bytes};
use crate::toolkit::files::{self, shown};
use crate::toolkit::problem::{FILE_NAME, Problem, TestSource};
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The files of the earlier export to `out` that may be removed. Fails if one of that export's tests
/// would be neither replaced by `new` nor removed.
pub fn earlier_export(new: &Package, out: &Path) -> Result<Option<Package>> {
    // A handout is never written beside other files.
    if new.site == Site::Handout {
        return Ok(None);
    }
    let extras = new.extras_folder(out);
    let folder = extras.as_deref().unwrap_or(out);
    let new_files = if extras.is_some() { &new.extras } else { &new.files };
    let mut ours = HashSet::<PathBuf>::from_iter(new_files.paths().map(|path| folder.join(path)));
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
    let solutions = problem.solutions.take();
    let mut earlier = build(new.site, &problem).ok();
    if let Some(earlier) = &mut earlier {
        let files = if extras.is_some() { &mut earlier.extras } else { &mut earlier.files };
        spare_edited(files, folder);
        if let Some(solutions) = solutions {
            add_moved_solutions(files, new_files, folder, &solutions);
        }
        ours.extend(files.paths().map(|path| folder.join(path)));
    }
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

/// Drops from `earlier` the story and the inputs that may have been edited in `folder`. The repeated
/// export copies those as they are now, so an edit shows only in the files that are made from them:
/// the statement, and the answers.
fn spare_edited(earlier: &mut Files, folder: &Path) {
    let differs = |file: PathBuf, bytes| file.exists() && !has_bytes(&file, bytes);
    let changed = earlier.iter().filter(|(path, bytes)| differs(folder.join(path), bytes));
    let inputs = changed.map(|(path, _)| Path::new(path).with_extension("in"));
    let inputs = HashSet::<_>::from_iter(inputs);
    earlier.retain(|path| match path.ends_with(STORY) {
        true => inputs.is_empty(),
        false => !inputs.contains(Path::new(path)),
    });
}

/// Adds to `earlier` each file in `solutions` that the `new` package has under any name. Removing
/// it loses nothing, and it would otherwise stay in the folder of its old verdict.
fn add_moved_solutions(earlier: &mut Files, new: &Files, folder: &Path, solutions: &Path) {
    let kept =
        Vec::from_iter(new.iter().filter(|(path, _)| folder.join(path).starts_with(solutions)));
    let found = files::find(folder, |_| true).unwrap_or_default();
    for file in found.into_iter().filter(|file| file.path.starts_with(solutions)) {
        if let Some((_, bytes)) = kept.iter().find(|(_, bytes)| has_bytes(&file.path, bytes)) {
            earlier.add(file.name, &bytes[..]);
        }
    }
}
