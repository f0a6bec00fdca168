//! A folder, a zip or a tar archive, as one sequence of items. No link is ever followed.

use super::tools;
use crate::toolkit::files::{distinct_name, open_regular};
use crate::toolkit::interrupt;
use crate::toolkit::process::MIB;
use flate2::read::MultiGzDecoder;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::ZipArchive;
use zip::unstable::read::ZipIterable;

/// The kinds of archive that can be read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Format {
    Zip,
    TarGz,
    Tar,
}

impl Format {
    const ENDINGS: [(&str, Format); 4] = [
        (".zip", Format::Zip),
        (".tar.gz", Format::TarGz),
        (".tgz", Format::TarGz),
        (".tar", Format::Tar),
    ];

    /// The format that a file's name claims, and the name without that ending.
    pub fn of_name(name: &str) -> Option<(Format, &str)> {
        let lower = name.to_ascii_lowercase();
        let (ending, format) = Format::ENDINGS.into_iter().find(|it| lower.ends_with(it.0))?;
        Some((format, &name[..name.len() - ending.len()]))
    }
}

/// Whether `name` is that of an archive, readable or not. The contents would be no guide, because a
/// Word document and a jar are zips too.
pub(super) fn is_archive(name: &str) -> bool {
    let others = [".rar", ".7z", ".gz", ".bz2", ".tbz2", ".xz", ".txz", ".zst", ".zipx", ".cab"];
    Format::of_name(name).is_some() || others.iter().any(|it| name.to_lowercase().ends_with(it))
}

/// One entry of a container.
#[derive(Debug)]
pub(super) struct Item {
    pub path: Vec<String>,
    pub kind: Kind,
}

#[derive(Debug)]
pub(super) enum Kind {
    /// It claims to have this many bytes.
    File(u64),
    Folder,
    Link,
    /// A pipe, a device or the like.
    Special,
    /// Its name is absolute or has `..`.
    Escaping,
    Unreadable(String),
}

/// Copies the current item's bytes, but no more than it claims to have.
pub(super) type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

pub(super) enum Container {
    Folder(PathBuf),
    Zip(ZipArchive<BufReader<File>>),
    Tar { file: File, is_compressed: bool },
}

impl Container {
    /// The zip library keeps a record of each entry in memory, so their number is checked first.
    const MOST_ZIP_ENTRIES: usize = 500_000;

    pub fn open(path: &Path) -> io::Result<Container> {
        match path.is_dir() {
            true => Ok(Container::Folder(path.into())),
            false => Container::of_archive(open_regular(path)?),
        }
    }

    /// The first bytes decide the format, because people rename archives.
    pub fn of_archive(mut file: File) -> io::Result<Container> {
        let mut start = Vec::new();
        file.rewind()?;
        (&file).take(262).read_to_end(&mut start)?;
        let is_compressed = start.starts_with(b"\x1f\x8b");
        if start.starts_with(b"PK") {
            let entries = ZipIterable::try_new(BufReader::new(&file), Default::default())?.len();
            if entries > Container::MOST_ZIP_ENTRIES {
                return Err(io::Error::other(format!(
                    "it has {entries} entries, too many to list"
                )));
            }
            Ok(Container::Zip(ZipArchive::new(BufReader::new(file))?))
        } else if is_compressed || start.ends_with(b"ustar") {
            Ok(Container::Tar { file, is_compressed })
        } else {
            Err(io::Error::other("it is neither a zip nor a tar.gz"))
        }
    }

    /// Shows `visit` every item, in the same order each time.
    pub fn each<E: From<io::Error>>(
        &mut self,
        mut visit: impl FnMut(Item, Contents) -> Result<(), E>,
    ) -> Result<(), E> {
        let visit = |item, contents: Contents| {
            interrupt::check().map_err(io::Error::other)?;
            visit(item, contents)
        };
        match self {
            Container::Folder(root) => each_in_folder(root, visit),
            Container::Zip(zip) => each_in_zip(zip, visit),
            Container::Tar { file, is_compressed } => {
                file.rewind()?;
                match is_compressed {
                    true => each_in_tar(MultiGzDecoder::new(file), visit),
                    false => each_in_tar(BufReader::new(file), visit),
                }
            }
        }
    }
}

fn each_in_folder<E: From<io::Error>>(
    root: &Path,
    mut visit: impl FnMut(Item, Contents) -> Result<(), E>,
) -> Result<(), E> {
    let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let (file, kind) = match entry.and_then(|it| Ok((it.metadata()?, it.into_path()))) {
            Ok((facts, file)) if facts.is_file() => (file, Kind::File(facts.len())),
            Ok((facts, file)) if facts.is_dir() => (file, Kind::Folder),
            Ok((facts, file)) if facts.is_symlink() => (file, Kind::Link),
            Ok((_, file)) => (file, Kind::Special),
            Err(error) => match (error.path().filter(|&it| it != root), error.io_error()) {
                (Some(file), Some(cause)) => (file.into(), Kind::Unreadable(cause.to_string())),
                _ => return Err(io::Error::from(error).into()),
            },
        };
        let parts = file.strip_prefix(root).unwrap_or(&file).iter();
        let path = Vec::from_iter(parts.map(|part| distinct_name(part.as_ref())));
        // A tool's folder, such as `.git`, is skipped. At the top level it is entered all the same,
        // because a student's folder may have such a name.
        if let (Kind::Folder, [_, .., name]) = (&kind, &path[..])
            && tools::is_never_source(name)
        {
            walk.skip_current_dir();
        }
        let size = kind.size();
        visit(Item { path, kind }, &mut |to| copy(open_regular(&file)?, size, to))?;
    }
    Ok(())
}

fn each_in_zip<E: From<io::Error>>(
    zip: &mut ZipArchive<BufReader<File>>,
    mut visit: impl FnMut(Item, Contents) -> Result<(), E>,
) -> Result<(), E> {
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(io::Error::from)?;
        let kind = match () {
            () if entry.is_symlink() => Kind::Link,
            () if entry.is_dir() => Kind::Folder,
            () => Kind::File(entry.size()),
        };
        // Some tools on Windows write backslashes between folders.
        let name = entry.name().map_err(io::Error::from)?.replace('\\', "/");
        let size = kind.size();
        visit(Item::named(&name, kind), &mut |to| copy(zip.by_index(index)?, size, to))?;
    }
    Ok(())
}

fn each_in_tar<E: From<io::Error>>(
    stream: impl Read,
    mut visit: impl FnMut(Item, Contents) -> Result<(), E>,
) -> Result<(), E> {
    let allowance = Cell::new(MIB);
    for entry in tar::Archive::new(Rationed { stream, allowance: &allowance }).entries()? {
        let mut entry = entry?;
        let size = entry.size();
        allowance.set(size.saturating_add(MIB));
        let kind = match entry.header().entry_type() {
            // `git archive` begins with a note about the commit.
            it if it.is_pax_global_extensions() && size < MIB => continue,
            // Any entry with bytes counts as a file, so that its bytes count against the limits.
            it if it.is_file() || size > 0 => Kind::File(size),
            it if it.is_symlink() || it.is_hard_link() => Kind::Link,
            it if it.is_dir() => Kind::Folder,
            _ => Kind::Special,
        };
        let item = Item::named(&distinct_name(&entry.path()?), kind);
        visit(item, &mut |to| copy(&mut entry, size, to))?;
        io::copy(&mut entry, &mut io::sink())?;
        allowance.set(MIB);
    }
    Ok(())
}

/// The tar library reads a long name into memory, however long it claims to be. This stream gives
/// it no more bytes than the current entry should need.
struct Rationed<'a, R> {
    stream: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        interrupt::check().map_err(io::Error::other)?;
        let count = self.stream.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance.set(left.ok_or_else(|| io::Error::other("an entry's name is too long"))?);
        Ok(count)
    }
}

fn copy(from: impl Read, size: u64, to: &mut dyn Write) -> io::Result<()> {
    // Reading on to the end also makes the zip library compare the checksum.
    match io::copy(&mut from.take(size.saturating_add(1)), to)? == size {
        true => Ok(()),
        false => Err(io::Error::other("its size is not what the archive says")),
    }
}

impl Item {
    fn named(name: &str, kind: Kind) -> Item {
        let parts = name.split('/').filter(|it| !matches!(*it, "" | "."));
        let path = Vec::from_iter(parts.map(str::to_owned));
        let has_drive =
            matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        let is_absolute = (name.starts_with('/') || has_drive) && !path.is_empty();
        let escapes = is_absolute || path.iter().any(|it| it == "..");
        Item { path, kind: if escapes { Kind::Escaping } else { kind } }
    }
}

impl Kind {
    pub fn size(&self) -> u64 {
        if let Kind::File(size) = *self { size } else { 0 }
    }
}
