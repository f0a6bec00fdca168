//! Reading and writing zip and tar archives: exports, students' uploads, feedback and packages.

use super::{FileError, distinct_name, open_regular};
use crate::toolkit::interrupt;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, IBM866, SHIFT_JIS};
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;
use zip::unstable::read::ZipIterable;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// The kinds of archive that can be read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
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
        let (ending, format) =
            Format::ENDINGS.into_iter().find(|(ending, _)| lower.ends_with(ending))?;
        Some((format, &name[..name.len() - ending.len()]))
    }

    /// An archive of `files`, each a path with `/` between its parts and the file's bytes. The
    /// archive has the same bytes wherever and whenever it is made.
    pub fn pack(
        self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> io::Result<Vec<u8>> {
        if self == Format::Zip {
            let options = SimpleFileOptions::default()
                .compression_method(CompressionMethod::Deflated)
                .last_modified_time(DateTime::default())
                .system(System::Unix)
                .unix_permissions(0o644);
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (path, bytes) in files {
                zip.start_file(path.as_ref(), options)?;
                zip.write_all(bytes.as_ref())?;
            }
            return Ok(zip.finish()?.into_inner());
        }
        let mut tar = tar::Builder::new(Vec::new());
        for (path, bytes) in files {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.as_ref().len() as u64);
            header.set_mode(0o644);
            tar.append_data(&mut header, path.as_ref(), bytes.as_ref())?;
        }
        let tar = tar.into_inner()?;
        if self == Format::Tar {
            return Ok(tar);
        }
        let mut gzip = GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(&tar)?;
        gzip.finish()
    }
}

/// One entry of an archive or a folder.
#[derive(Debug)]
pub struct Item {
    pub path: Vec<String>,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    /// A file that claims to have this many bytes.
    File(u64),
    Folder,
    Link,
    /// A pipe, a device or the like.
    Special,
    /// An entry whose path is absolute or has `..`.
    Escaping,
    Unreadable(String),
}

impl Item {
    fn named(name: &str, kind: Kind) -> Item {
        let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
        let path = Vec::from_iter(parts.map(str::to_owned));
        let has_drive =
            matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        let is_absolute = (name.starts_with('/') || has_drive) && !path.is_empty();
        let mut components = path.iter().flat_map(|part| Path::new(part).components());
        let escapes = is_absolute || components.any(|part| !matches!(part, Component::Normal(_)));
        Item { path, kind: if escapes { Kind::Escaping } else { kind } }
    }
}

impl Kind {
    pub fn size(&self) -> u64 {
        if let Kind::File(size) = *self { size } else { 0 }
    }
}

/// Copies the current item's bytes to a writer. It fails if the size is not the listed size.
pub type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// An archive that is open for reading. Links in it are never followed.
pub enum Archive {
    Zip(ZipArchive<BufReader<File>>),
    Tar { file: File, is_compressed: bool },
}

impl Archive {
    /// The zip library keeps a record of each entry in memory, so their number is checked first.
    const MOST_ZIP_ENTRIES: usize = 500_000;

    /// Opens an archive. Its first bytes decide the format, because people rename archives.
    pub fn new(mut file: File) -> io::Result<Archive> {
        let mut start = Vec::new();
        file.rewind()?;
        (&file).take(262).read_to_end(&mut start)?;
        let is_compressed = start.starts_with(b"\x1f\x8b");
        if start.starts_with(b"PK") {
            let entries = ZipIterable::try_new(BufReader::new(&file), Default::default())?.len();
            if entries > Archive::MOST_ZIP_ENTRIES {
                let cause = format!("it has {entries} entries, too many to list");
                return Err(io::Error::other(cause));
            }
            Ok(Archive::Zip(ZipArchive::new(BufReader::new(file))?))
        } else if is_compressed || start.ends_with(b"ustar") {
            Ok(Archive::Tar { file, is_compressed })
        } else {
            Err(io::Error::other("it is neither a zip nor a tar.gz"))
        }
    }

    /// Calls `visit` for every item, in the same order each time.
    pub fn each<E: From<io::Error>>(
        &mut self,
        visit: impl FnMut(Item, Contents) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Archive::Zip(zip) => each_in_zip(zip, visit),
            Archive::Tar { file, is_compressed } => {
                file.rewind()?;
                match is_compressed {
                    true => each_in_tar(MultiGzDecoder::new(file), visit),
                    false => each_in_tar(BufReader::new(file), visit),
                }
            }
        }
    }
}

fn each_in_zip<E: From<io::Error>>(
    zip: &mut ZipArchive<BufReader<File>>,
    mut visit: impl FnMut(Item, Contents) -> Result<(), E>,
) -> Result<(), E> {
    let encoding = legacy_encoding(zip);
    for index in 0..zip.len() {
        interrupt::check().map_err(io::Error::other)?;
        let entry = zip.by_index_data(index).map_err(io::Error::from)?;
        let name = match (str::from_utf8(entry.name_raw()), encoding) {
            (Ok(name), _) => name.to_owned(),
            (_, Some(encoding)) => encoding.decode_without_bom_handling(entry.name_raw()).0.into(),
            (_, None) => entry.name().map_err(io::Error::from)?.into_owned(),
        };
        // Some tools on Windows write backslashes between folders.
        let (name, size) = (name.replace('\\', "/"), entry.size());
        let kind = match (entry.is_symlink(), name.ends_with('/')) {
            (true, _) => Kind::Link,
            (_, true) => Kind::Folder,
            _ => Kind::File(size),
        };
        visit(Item::named(&name, kind), &mut |to| copy_exactly(zip.by_index(index)?, size, to))?;
    }
    Ok(())
}

/// Guesses the encoding of a zip's names, which Windows writes in the local code page without
/// saying which. `None` means the format's default, code page 437, which the detector lacks.
fn legacy_encoding(zip: &ZipArchive<BufReader<File>>) -> Option<&'static Encoding> {
    let names = zip.file_names_raw().filter(|name| str::from_utf8(name).is_err());
    let names = Vec::from_iter(names).join(&b'\n');
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&names, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    if !detected.is_single_byte() || detected == IBM866 {
        return Some(detected);
    }
    // Short names are too little for the detector, so look for signs of Shift JIS or GBK: a byte
    // that would be a symbol in code page 437, or a backslash as a character's second byte.
    let has_symbol = names.iter().any(|&byte| byte > 0xA5 && byte != 0xE1);
    let has_backslash = names.windows(2).any(|pair| !pair[0].is_ascii() && pair[1] == b'\\');
    // Most Japanese characters begin with one of these bytes, and no common Chinese character does.
    let is_japanese = names.iter().any(|byte| (0x81..=0x9F).contains(byte));
    let encoding = if is_japanese { SHIFT_JIS } else { GBK };
    let is_valid = !encoding.decode_without_bom_handling(&names).1;
    ((has_symbol || has_backslash) && is_valid).then_some(encoding)
}

fn each_in_tar<E: From<io::Error>>(
    stream: impl Read,
    mut visit: impl FnMut(Item, Contents) -> Result<(), E>,
) -> Result<(), E> {
    const MOST_HEADER_BYTES: u64 = 1 << 20;
    let allowance = Cell::new(MOST_HEADER_BYTES);
    for entry in tar::Archive::new(Rationed { stream, allowance: &allowance }).entries()? {
        let mut entry = entry?;
        let size = entry.size();
        allowance.set(size.saturating_add(MOST_HEADER_BYTES));
        let kind = match entry.header().entry_type() {
            // `git archive` begins with a note about the commit.
            kind if kind.is_pax_global_extensions() && size < MOST_HEADER_BYTES => continue,
            // Any entry with bytes counts as a file, so that its bytes count against the limits.
            kind if kind.is_file() || size > 0 => Kind::File(size),
            kind if kind.is_symlink() || kind.is_hard_link() => Kind::Link,
            kind if kind.is_dir() => Kind::Folder,
            _ => Kind::Special,
        };
        let item = Item::named(&distinct_name(&entry.path()?), kind);
        visit(item, &mut |to| copy_exactly(&mut entry, size, to))?;
        io::copy(&mut entry, &mut io::sink())?;
        allowance.set(MOST_HEADER_BYTES);
    }
    Ok(())
}

/// The tar library reads a long name into memory, however long the name claims to be. This stream
/// gives the library no more bytes than the current entry should need.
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

/// Copies a file that is listed with `size` bytes, and fails if it has another size.
pub fn copy_exactly(from: impl Read, size: u64, to: &mut dyn Write) -> io::Result<()> {
    // Reading on to the end also makes the zip library compare the checksum.
    if io::copy(&mut from.take(size.saturating_add(1)), to)? != size {
        return Err(io::Error::other("a file has another size than it is listed with"));
    }
    Ok(())
}

/// A folder, or a zip that stays unpacked in a temporary folder until the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Unpacked {
    given: PathBuf,
    temporary: Option<Arc<TempDir>>,
}

impl Unpacked {
    /// Whether `path` is a folder, or is named like a zip.
    pub fn takes(path: &Path) -> bool {
        path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
    }

    /// Unpacks `path`, unless it is a folder already.
    pub fn new(path: &Path) -> Result<Unpacked, FileError> {
        let temporary = (!path.is_dir()).then(|| unpack(path)).transpose();
        let temporary = temporary.map_err(FileError::at(path))?.map(Arc::new);
        Ok(Unpacked { given: path.to_owned(), temporary })
    }

    pub fn folder(&self) -> &Path {
        self.temporary.as_ref().map_or(&self.given, |folder| folder.path())
    }

    /// Rewrites a path below [`Unpacked::folder`] for messages, with the zip's path in place of the
    /// temporary folder.
    pub fn path_to_show(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(self.folder()) {
            Ok(inside) => self.given.iter().chain(inside).collect(),
            Err(_) => path.to_owned(),
        }
    }
}

fn unpack(path: &Path) -> io::Result<TempDir> {
    /// A package's answers take at most 1 GiB, so this leaves room for the rest of the package.
    const MOST_GIB: u64 = 2;
    const MOST_ENTRIES: usize = 100_000;

    let mut archive = Archive::new(open_regular(path)?)?;
    let (mut entries, mut bytes) = (0, 0_u64);
    archive.each(|item, _| {
        entries += 1;
        bytes = bytes.saturating_add(item.kind.size());
        if entries > MOST_ENTRIES || bytes > MOST_GIB << 30 {
            return Err(io::Error::other(format!(
                "it holds more than the limit of {MOST_GIB} GiB or {MOST_ENTRIES} files; unpack it yourself"
            )));
        }
        Ok(())
    })?;
    let folder = tempfile::Builder::new().prefix("jugs-").tempdir()?;
    archive.each(|item, contents| {
        let target = folder.path().join(PathBuf::from_iter(&item.path));
        match item.kind {
            Kind::Folder => Ok(()),
            Kind::Escaping => Err(io::Error::other("a path in it leads outside it")),
            // A link becomes a plain file that holds the link's target, which is never long.
            Kind::Link => write_new(&target, &mut |to| {
                let mut link = Cursor::new([0; 4096]);
                contents(&mut link)?;
                to.write_all(&link.get_ref()[..link.position() as usize])
            }),
            _ => write_new(&target, contents),
        }
    })?;
    Ok(folder)
}

fn write_new(path: &Path, contents: Contents) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    contents(&mut File::create(path)?)
}
