//! `--project`: one student's work, outside any course.

use super::container::{Container, Item, Kind, is_archive};
use super::tools::Environments;
use super::work::{Intake, Work};
use crate::text::printable;
use crate::toolkit::files::{FileError, distinct_name, open_regular, shown};
use std::io;
use std::path::Path;

/// Reads the folder, archive or source at `path` as one program.
pub fn project(path: &Path) -> anyhow::Result<Work> {
    let (mut intake, name) = (Intake::default(), distinct_name(path));
    let mut read = || {
        if !path.is_dir() {
            let mut file = open_regular(path)?;
            let own_name = distinct_name(path.file_name().unwrap_or_default().as_ref());
            let item = Item { path: vec![own_name], kind: Kind::File(file.metadata()?.len()) };
            intake.add(item, None, &mut |to| io::copy(&mut file, to).map(drop));
            return Ok(());
        }
        let (mut container, mut environments) = (Container::open(path)?, Environments::default());
        container.each(|item, _| {
            environments.notice(&item);
            io::Result::Ok(())
        })?;
        container.each(|item, contents| {
            let tools_part = environments.tools_part(&item.path, 0);
            intake.add(item, tools_part, contents);
            io::Result::Ok(())
        })
    };
    read().map_err(FileError::at(path))?;
    let holds_them = path.is_dir() || is_archive(&name);
    let folder = if holds_them { path } else { path.parent().unwrap_or(path) };
    let work = intake.finish(name, folder.into());
    let remarks = || printable(&work.remarks().join("; "));
    anyhow::ensure!(work.project.is_some(), "nothing to run in {}: {}", shown(path), remarks());
    Ok(work)
}
