//! A program's sources as the compiler gets them, and the way back from a tool's message to the
//! names that their author gave them.

use super::language::Language;
use super::layout::Layout;
use super::project::split;
use super::{BuildError, Caveat, CompileError, Project};
use crate::text::decoded;
use crate::toolkit::files::{distinct_name, open_regular};
use crate::toolkit::process::CannotJudge;
use crate::toolkit::process::limits::{MIB, Size};
use encoding_rs::Encoding;
use regex_lite::Regex;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_BYTES: u64 = 16 * MIB;

/// A program's files under names that its compiler takes, whatever they were called.
#[derive(Debug)]
pub struct Source {
    pub(super) language: &'static Language,
    pub(super) layout: Layout,
    /// The entry point comes first.
    pub(super) parts: Vec<Part>,
    /// The sources and headers, as tools will speak of them.
    pub own_files: Vec<OwnFile>,
    pub(super) caveats: Vec<Caveat>,
}

/// One file of a build.
#[derive(Debug, Default)]
pub(super) struct Part {
    /// Its path in the build.
    pub place: String,
    /// What the compiler is given.
    pub text: Vec<u8>,
    /// The text converted to UTF-8, which the compiler gets if it rejects the original `text`.
    pub second_text: Option<Vec<u8>>,
    is_undecoded: bool,
}

impl Project {
    /// The program that is the one source `path`.
    pub(super) fn of_file(path: &Path) -> Result<Project, BuildError> {
        let bytes = read_bounded(path)
            .map_err(|error| CannotJudge::Unreadable(path.to_owned(), error.to_string()))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(CompileError::TooLarge(Size(MAX_BYTES)).into());
        }
        let name = distinct_name(path.file_name().unwrap_or_default().as_ref());
        let folder = path.parent().unwrap_or(path).into();
        let project = Project::new(distinct_name(path), folder, vec![(name, bytes)]);
        Ok(project.ok_or(CannotJudge::NotAProgram)?)
    }
}

impl Source {
    /// The files of `project`. Those that are not Unicode are read in `encoding`, if one is given.
    pub fn new(project: &Project, encoding: Option<&'static Encoding>) -> Source {
        let language = project.language;
        let read = project.files.iter().map(|it| match Project::is_code(&it.path) {
            true => Part::of_code(&it.bytes, language, encoding),
            false => (
                Part { text: it.bytes.clone(), ..Part::default() },
                String::from_utf8_lossy(&it.bytes).into(),
            ),
        });
        let (unplaced, texts): (Vec<_>, Vec<_>) = read.unzip();
        let layout = Layout::of(project, &texts);
        let (mut parts, mut own_files) = (Vec::new(), Vec::new());
        for (((part, text), file), place) in
            unplaced.into_iter().zip(texts).zip(&project.files).zip(&layout.places)
        {
            let Some(place) = place else { continue };
            // These tools name a file without its folder.
            let bare = Some(split(place).1)
                .filter(|it| it != place && ["Java", "Pascal"].contains(&language.name));
            for alias in
                [place.as_str()].into_iter().chain(bare).filter(|_| Project::is_code(place))
            {
                let (path, name) = (project.folder.join(&file.path), file.path.clone());
                own_files.push(OwnFile { path, name, alias: alias.into(), text: text.clone() });
            }
            parts.push(Part { place: place.clone(), ..part });
        }
        let not_utf8 = parts.iter().any(|it| it.is_undecoded).then_some(Caveat::NotUtf8);
        let caveats = not_utf8.into_iter().chain(layout.caveats.iter().cloned()).collect();
        Source { language, layout, parts, own_files, caveats }
    }
}

impl Part {
    /// A source or header, and its text as people are shown it.
    fn of_code(
        file: &[u8],
        language: &Language,
        encoding: Option<&'static Encoding>,
    ) -> (Part, Arc<str>) {
        let mut bytes = Vec::new();
        decoded(file).read_to_end(&mut bytes).expect("it reads from memory");
        let is_utf8 = str::from_utf8(&bytes).is_ok();
        // A class's sources are seldom all saved alike, so those in UTF-8 are left as they are.
        let encoding = encoding.filter(|it| !is_utf8 || !it.is_ascii_compatible());
        let readable = match encoding {
            Some(encoding) => encoding.decode(&bytes).0.into_owned().into_bytes(),
            None if !is_utf8 && language.needs_utf8 => spelled_in_ascii(&bytes),
            None => bytes.clone(),
        };
        let shown: Arc<str> = String::from_utf8_lossy(&readable).into();
        let part = match !is_utf8 && declares_its_encoding(&shown, language) {
            true => Part { text: bytes, second_text: Some(readable), ..Part::default() },
            false => Part {
                text: readable,
                is_undecoded: !is_utf8 && encoding.is_none(),
                ..Part::default()
            },
        };
        (part, shown)
    }
}

/// Reads one byte past the limit at most.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoded(open_regular(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether the language's own tool will find another encoding than UTF-8 named in `text`.
fn declares_its_encoding(text: &str, language: &Language) -> bool {
    let Some(pattern) = language.encoding_declaration else { return false };
    let declared = Regex::new(pattern).expect("the pattern is valid").captures(text);
    declared.is_some_and(|it| !it[1].to_ascii_lowercase().starts_with("utf"))
}

/// Replaces each byte outside ASCII by `xNN`, for a source in an unknown encoding. This is safe
/// because a right answer prints only ASCII. Comments stay comments, and different names stay
/// different.
fn spelled_in_ascii(text: &[u8]) -> Vec<u8> {
    let mut ascii = Vec::with_capacity(text.len());
    for &byte in text {
        match byte {
            ..0x80 => ascii.push(byte),
            _ => ascii.extend(format!("x{byte:02x}").bytes()),
        }
    }
    ascii
}

/// A line of the user's own code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The file, as the user named it.
    pub file: PathBuf,
    /// The number of the line, from 1.
    pub line: usize,
    /// The text of the line, which is not yet safe to show.
    pub text: Box<str>,
}

/// One of the user's source files, and the name by which compilers and runtimes speak of it.
#[derive(Clone, Debug)]
pub struct OwnFile {
    path: PathBuf,
    /// Its path within the program.
    name: String,
    alias: String,
    text: Arc<str>,
}

impl OwnFile {
    /// A source that an interpreter is given where it lies, under the name `alias`.
    pub fn in_place(path: &Path, alias: &Path) -> Option<OwnFile> {
        Language::of(path)?;
        let text = String::from_utf8_lossy(&read_bounded(path).ok()?).into();
        let name = distinct_name(path.file_name()?.as_ref());
        Some(OwnFile { path: path.into(), name, alias: alias.to_str()?.into(), text })
    }

    /// The text before and after each mention of this file in a tool's `message`.
    fn mentions<'a>(&'a self, message: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let in_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | '-');
        message.match_indices(&self.alias).filter_map(move |(at, alias)| {
            let (before, after) = (&message[..at], &message[at + alias.len()..]);
            let before = ["./", "file://"].into_iter().fold(before, str::trim_end_matches);
            // A library may have a file of the same name in some folder.
            let is_another = before.ends_with(|it| in_name(it) || std::path::is_separator(it));
            (!is_another && !after.starts_with(in_name)).then_some((before, after))
        })
    }

    /// `message` with the names that the user gave to `files`.
    pub fn with_own_names(files: &[OwnFile], message: &str) -> String {
        files.iter().fold(message.to_owned(), |message, file| file.with_own_name(&message))
    }

    fn with_own_name(&self, message: &str) -> String {
        let (mut renamed, mut copied) = (String::new(), 0);
        for (before, after) in self.mentions(message) {
            renamed.extend([&message[copied.min(before.len())..before.len()], &self.name]);
            copied = message.len() - after.len();
        }
        renamed + &message[copied..]
    }

    /// The lines of `files` that a tool's `message` names, in the order in which it does.
    pub fn places_in(files: &[OwnFile], message: &str) -> Vec<SourceLine> {
        let mut places = Vec::new();
        for file in files {
            let mentions = file.mentions(message);
            places.extend(mentions.filter_map(|(before, after)| {
                Some((before.len(), file.place(line_number(before, after)?)?))
            }));
        }
        places.sort_by_key(|(position, _)| *position);
        places.into_iter().map(|(_, place)| place).collect()
    }

    fn place(&self, line: usize) -> Option<SourceLine> {
        let text = self.text.lines().nth(line.checked_sub(1)?)?.into();
        Some(SourceLine { file: self.path.clone(), line, text })
    }
}

/// Tools write `a.c:9`, `a.pas(9,2)`, `"a.py", line 9`, `a.c, line 9` or `line 9 of a.pas`.
fn line_number(before: &str, after: &str) -> Option<usize> {
    let is_no_digit = |it: char| !it.is_ascii_digit();
    let digits = match [":", "(", "\", line ", ", line "]
        .into_iter()
        .find_map(|it| after.strip_prefix(it))
    {
        Some(rest) => rest.split(is_no_digit).next(),
        None => before.strip_suffix(" of ")?.rsplit(is_no_digit).next(),
    };
    digits?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::OwnFile;

    #[test]
    fn only_the_users_own_file_is_renamed_and_placed() {
        let file = OwnFile {
            path: "a/hw3.c".into(),
            name: "hw3.c".into(),
            alias: "main.c".into(),
            text: "x\ny\n".into(),
        };
        let message = "/lib/main.c:1 domain.c:1 main.cpp:1 ./main.c:2:5 line 1 of main.c main.c:3";
        let renamed = "/lib/main.c:1 domain.c:1 main.cpp:1 hw3.c:2:5 line 1 of hw3.c hw3.c:3";
        assert_eq!(file.with_own_name(message), renamed);
        let places = OwnFile::places_in(&[file], message);
        assert_eq!(
            Vec::from_iter(places.iter().map(|it| (it.line, &*it.text))),
            [(2, "y"), (1, "x")]
        );
    }
}
