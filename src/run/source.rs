//! A source file: made ready for its compiler, and known to its author by another name.

use super::java::Classes;
use super::language::Language;
use super::limits::{MIB, Size};
use super::{BuildError, Caveat, CompileError, Obstacle};
use crate::files::{distinct_name, open_regular};
use crate::text::decoded;
use encoding_rs::Encoding;
use regex_lite::Regex;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_BYTES: u64 = 16 * MIB;

/// A program's text under a name that its compiler takes, whatever the file was called.
#[derive(Debug)]
pub(super) struct Source {
    pub file: OwnFile,
    /// What the compiler is given.
    pub text: Vec<u8>,
    /// What it is given next, if it rejects `text`.
    pub second_text: Option<Vec<u8>>,
    /// The class to start, for Java.
    pub class: String,
    pub caveats: Vec<Caveat>,
}

impl Source {
    pub fn read(
        path: &Path,
        language: &Language,
        encoding: Option<&'static Encoding>,
    ) -> Result<Source, BuildError> {
        let bytes = read_bounded(path)
            .map_err(|error| Obstacle::Unreadable(path.to_owned(), error.to_string()))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(CompileError::TooLarge(Size(MAX_BYTES)).into());
        }
        Ok(Source::new(path, bytes, language, encoding))
    }

    pub fn new(
        path: &Path,
        bytes: Vec<u8>,
        language: &Language,
        encoding: Option<&'static Encoding>,
    ) -> Source {
        let is_utf8 = str::from_utf8(&bytes).is_ok();
        // A class's sources are seldom all saved alike, so those in UTF-8 are left as they are.
        let encoding = encoding.filter(|it| !is_utf8 || !it.is_ascii_compatible());
        let mut caveats = Vec::new();
        let readable = match encoding {
            Some(encoding) => encoding.decode(&bytes).0.into_owned().into_bytes(),
            None if is_utf8 => bytes.clone(),
            None => {
                caveats.push(Caveat::NotUtf8);
                if language.needs_utf8 { spelled_in_ascii(&bytes) } else { bytes.clone() }
            }
        };
        let shown = String::from_utf8_lossy(&readable).into_owned();
        let (text, second_text) = if !is_utf8 && declares_its_encoding(&shown, language) {
            caveats.clear();
            (bytes, Some(readable))
        } else {
            (readable, None)
        };

        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let (mut stem, mut class) = ("main".to_owned(), String::new());
        if extension == "java" {
            let classes = Classes::of(&shown);
            let (started, is_a_guess) = classes.to_start(path);
            caveats.extend(is_a_guess.then(|| Caveat::Started(started.clone())));
            (stem, class) = (classes.file_stem().to_owned(), started);
        }
        let file =
            OwnFile { path: path.into(), alias: format!("{stem}.{extension}"), text: shown.into() };
        Source { file, text, second_text, class, caveats }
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

/// No right answer has a letter outside ASCII, so the encoding need not be known. Spelling out the
/// bytes leaves comments as comments, and different names different.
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
pub struct Place {
    /// The file, as the user named it.
    pub file: PathBuf,
    /// The number of the line, from 1.
    pub line: usize,
    /// The text of the line, which is not yet safe to show.
    pub text: Box<str>,
}

/// One of the user's source files, and the name by which compilers and runtimes speak of it.
#[derive(Clone, Debug)]
pub(super) struct OwnFile {
    path: PathBuf,
    pub alias: String,
    text: Arc<str>,
}

impl OwnFile {
    /// A source that an interpreter is given where it lies, under the name `alias`.
    pub fn in_place(path: &Path, alias: &Path) -> Option<OwnFile> {
        Language::of(path)?;
        let text = String::from_utf8_lossy(&read_bounded(path).ok()?).into();
        Some(OwnFile { path: path.into(), alias: alias.to_str()?.into(), text })
    }

    /// The text before and after each mention of this file in a tool's `message`.
    fn mentions<'a>(&'a self, message: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let in_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | '-');
        message.match_indices(&self.alias).filter_map(move |(at, alias)| {
            let (before, after) = (&message[..at], &message[at + alias.len()..]);
            let before = ["./", "file://"].into_iter().fold(before, str::trim_end_matches);
            // A library may have a file of the same name in some folder.
            let is_another = before.ends_with(|it| in_name(it) || it == '/');
            (!is_another && !after.starts_with(in_name)).then_some((before, after))
        })
    }

    /// `message` with the name that the user gave this file.
    pub fn with_own_name(&self, message: &str) -> String {
        let name = distinct_name(Path::new(self.path.file_name().unwrap_or_default()));
        let (mut renamed, mut copied) = (String::new(), 0);
        for (before, after) in self.mentions(message) {
            renamed.extend([&message[copied.min(before.len())..before.len()], &name]);
            copied = message.len() - after.len();
        }
        renamed + &message[copied..]
    }

    /// The lines of `files` that a tool's `message` names, in the order in which it does.
    pub fn places_in(files: &[OwnFile], message: &str) -> Vec<Place> {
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

    fn place(&self, line: usize) -> Option<Place> {
        let text = self.text.lines().nth(line.checked_sub(1)?)?.into();
        Some(Place { file: self.path.clone(), line, text })
    }
}

/// Tools write `a.c:9`, `a.pas(9,2)`, `"a.py", line 9` or `line 9 of a.pas`.
fn line_number(before: &str, after: &str) -> Option<usize> {
    let is_no_digit = |it: char| !it.is_ascii_digit();
    let digits = match [":", "(", "\", line "].into_iter().find_map(|it| after.strip_prefix(it)) {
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
        let file =
            OwnFile { path: "a/hw3.c".into(), alias: "main.c".into(), text: "x\ny\n".into() };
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
