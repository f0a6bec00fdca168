//! A folder, an archive or a single file, as one sequence of items. No link in it is ever followed.

use super::tools;
use crate::toolkit::files::archive::{Archive, Contents, Format, Item, Kind, copy_exactly};
use crate::toolkit::files::{distinct_name, open_regular};
use crate::toolkit::interrupt;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Whether `name` is the name of an archive, readable or not. The contents would be no guide,
/// because a Word document and a jar are zips too.
pub(super) fn is_archive(name: &str) -> bool {
    let others = [".rar", ".7z", ".gz", ".bz2", ".tbz2", ".xz", ".txz", ".zst", ".zipx", ".cab"];
    let lower = name.to_lowercase();
    Format::of_name(name).is_some() || others.iter().any(|ending| lower.ends_with(ending))
}

pub(super) enum Container {
    Folder(PathBuf),
    /// A file or folder that is itself the only entry at the top.
    Single(PathBuf),
    Archive(Archive),
}

impl Container {
    pub fn open(path: &Path) -> io::Result<Container> {
        match path.is_dir() {
            true => Ok(Container::Folder(path.into())),
            false => Archive::new(open_regular(path)?).map(Container::Archive),
        }
    }

    pub fn single(path: &Path) -> io::Result<Container> {
        if !path.is_dir() {
            open_regular(path)?;
        }
        Ok(Container::Single(path.into()))
    }

    /// Calls `visit` for every item, in the same order each time.
    pub fn each<E: From<io::Error>>(
        &mut self,
        visit: impl FnMut(Item, Contents) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Container::Folder(root) => each_on_disk(root, None, visit),
            Container::Single(root) => each_on_disk(root, root.file_name().map(Path::new), visit),
            Container::Archive(archive) => archive.each(visit),
        }
    }
}

/// Visits what lies below `root`. With a `root_name`, the paths begin with that name, and `root`
/// itself is visited too. The user named `root`, so it may be a link.
fn each_on_disk<E: From<io::Error>>(
    root: &Path,
    root_name: Option<&Path>,
    mut visit: impl FnMut(Item, Contents) -> Result<(), E>,
) -> Result<(), E> {
    let walk = WalkDir::new(root).min_depth(usize::from(root_name.is_none()));
    let mut walk = walk.sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        interrupt::check().map_err(io::Error::other)?;
        let (file, kind) = match entry {
            Ok(entry) => {
                let metadata = match entry.depth() {
                    0 => Ok(root.metadata()?),
                    _ => entry.path().symlink_metadata(),
                };
                let kind = match metadata {
                    Ok(metadata) if metadata.is_file() => Kind::File(metadata.len()),
                    Ok(metadata) if metadata.is_dir() => Kind::Folder,
                    Ok(metadata) if metadata.is_symlink() => Kind::Link,
                    Ok(_) => Kind::Special,
                    Err(cause) => Kind::Unreadable(cause.to_string()),
                };
                (entry.into_path(), kind)
            }
            Err(error) => match (error.path().filter(|&file| file != root), error.io_error()) {
                (Some(file), Some(cause)) => (file.into(), Kind::Unreadable(cause.to_string())),
                _ => return Err(io::Error::from(error).into()),
            },
        };
        let below = file.strip_prefix(root).unwrap_or(&file).iter().map(Path::new);
        let path = Vec::from_iter(root_name.into_iter().chain(below).map(distinct_name));
        // A tool's folder, such as `.git`, is skipped. At the top level it is entered all the same,
        // because a student's folder may have such a name.
        if let (Kind::Folder, [_, .., name]) = (&kind, &path[..])
            && tools::is_never_source(name)
        {
            walk.skip_current_dir();
        }
        let size = kind.size();
        visit(Item { path, kind }, &mut |to| copy_exactly(open_regular(&file)?, size, to))?;
    }
    Ok(())
}
