//! The files that may be edited, the program after some changes, and the patch that leads there.

use super::edit::{Change, changed};
use super::outline::Outline;
use crate::text::decoded;
use crate::toolkit::build::{Candidate, Language, Project, SourceLine};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use itertools::Itertools;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, capture_diff_slices, group_diff_ops};
use std::io::Read;

/// Limits on the source that is edited, in all files together. Larger sources build more slowly.
pub const MOST_BYTES: usize = 256 * 1024;
pub const MOST_TOKENS: usize = 20_000;

/// The sources of a candidate. A file that is too large to edit stays as it is.
pub struct Sources {
    candidate: Candidate,
    /// Each file's path within the program, and its bytes as they were given.
    files: Vec<(String, Vec<u8>)>,
    pub outlines: Vec<Outline>,
    /// The paths of the sources that are too large.
    pub too_large: Vec<String>,
}

/// Changes to a program's files.
#[derive(Clone, Debug)]
pub struct Patch {
    pub edits: Vec<LineEdit>,
    /// The path of each changed file within the program, and its hunks.
    files: Vec<(String, Vec<u8>)>,
}

/// One change, as it is reported. Its texts are untrusted, and must be escaped before display.
#[derive(Clone, Debug)]
pub struct LineEdit {
    /// The line on which the change starts.
    pub line: SourceLine,
    /// The part of that line that comes before the change.
    pub before: String,
    pub old: String,
    pub new: String,
}

impl Sources {
    pub fn new(candidate: &Candidate) -> Sources {
        let (files, outlines, too_large) = Default::default();
        let mut sources = Sources { candidate: candidate.clone(), files, outlines, too_large };
        let (mut bytes_left, mut tokens_left) = (MOST_BYTES, MOST_TOKENS);
        let files = &candidate.project.files;
        let is_foreign = |path: &str| {
            Language::of(path.as_ref()).is_some_and(|own| own.name != candidate.language.name)
        };
        let others = files.keys().filter(|path| Project::is_code(path) && !is_foreign(path));
        for path in candidate.sources.iter().chain(others).unique() {
            let bytes = &files[path][..];
            let text = (bytes.len() <= bytes_left).then(|| without_utf16(bytes));
            let syntax = &candidate.language.syntax;
            let Some(outline) = text.and_then(|text| Outline::new(text, syntax, tokens_left))
            else {
                sources.too_large.push(path.into());
                continue;
            };
            bytes_left -= bytes.len();
            tokens_left -= outline.tokens.len();
            sources.files.push((path.into(), bytes.into()));
            sources.outlines.push(outline);
        }
        sources
    }

    /// The file index and line number of `line`. It is found by its text, as changes may move it.
    pub fn locate(&self, line: &SourceLine) -> Option<(usize, usize)> {
        let is_its_file =
            |(path, _): &(String, _)| self.candidate.project.folder.join(path) == line.file;
        let file = self.files.iter().position(is_its_file)?;
        let text = String::from_utf8_lossy(&self.outlines[file].text);
        let alike = text.lines().positions(|text| *text == *line.text).map(|index| index + 1);
        Some((file, alike.min_by_key(|number| number.abs_diff(line.line)).unwrap_or(line.line)))
    }

    /// The program after `changes`.
    pub fn edited(&self, changes: &[Change]) -> Candidate {
        let files = changes.iter().map(|change| change.file).unique();
        files.fold(self.candidate.clone(), |candidate, file| {
            candidate.with_file(&self.files[file].0, self.bytes_after(file, changes))
        })
    }

    /// The program after `changes`, but with `text` as the whole of `file`.
    pub fn with_text(&self, changes: &[Change], file: usize, text: Vec<u8>) -> Candidate {
        self.edited(changes).with_file(&self.files[file].0, text)
    }

    /// A file after `changes`, in its own encoding.
    fn bytes_after(&self, file: usize, changes: &[Change]) -> Vec<u8> {
        let text = &self.outlines[file].text;
        let in_file = changes.iter().filter(|change| change.file == file);
        let tidied = in_file.map(|change| with_emptied_line(change, text)).collect_vec();
        let edited = changed(text, 0..text.len(), &tidied);
        let to_bytes = match Encoding::for_bom(&self.files[file].1) {
            Some((encoding, _)) if encoding == UTF_16LE => u16::to_le_bytes,
            Some((encoding, _)) if encoding == UTF_16BE => u16::to_be_bytes,
            _ => return edited,
        };
        format!("\u{feff}{}", String::from_utf8_lossy(&edited))
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    }

    pub fn patch(&self, changes: &[Change]) -> Patch {
        let in_order = changes.iter().sorted_by_key(|change| change.place());
        let describe = |change: &Change| {
            let (outline, path) = (&self.outlines[change.file], &self.files[change.file].0);
            let number = outline.line_at(change.span.start);
            let text = String::from_utf8_lossy(&outline.text);
            let text = text.lines().nth(number - 1).unwrap_or_default().into();
            let before = outline.text[..change.span.start].rsplit(|&byte| byte == b'\n').next();
            LineEdit {
                line: SourceLine {
                    file: self.candidate.project.folder.join(path),
                    line: number,
                    text,
                },
                before: String::from_utf8_lossy(before.unwrap_or_default()).into(),
                old: String::from_utf8_lossy(&outline.text[change.span.clone()]).into(),
                new: change.new.clone(),
            }
        };
        let diff = |file: usize| {
            let (path, old) = &self.files[file];
            (path.clone(), hunks(old, &self.bytes_after(file, changes)))
        };
        Patch {
            edits: in_order.clone().map(describe).collect(),
            files: in_order.map(|change| change.file).dedup().map(diff).collect(),
        }
    }
}

impl Patch {
    /// The unified diff, with `folder` before each path. `folder` is empty or ends with `/`.
    pub fn unified(&self, folder: &str) -> Vec<u8> {
        let mut diff = Vec::new();
        for (path, hunks) in &self.files {
            let [old, new] = ["a", "b"].map(|side| header_name(&format!("{side}/{folder}{path}")));
            diff.extend(format!("--- {old}\n+++ {new}\n").bytes());
            diff.extend(hunks);
        }
        diff
    }
}

/// A path as `patch` and `git apply` read it. Without a tab or quotes it would end at a space.
fn header_name(path: &str) -> String {
    if path.contains(|letter: char| letter.is_control() || matches!(letter, '"' | '\\')) {
        return format!("\"{}\"", path.bytes().map(|byte| format!("\\{byte:03o}")).join(""));
    }
    if path.contains(' ') { format!("{path}\t") } else { path.into() }
}

/// The hunks of a unified diff. As for `patch`, only a line feed ends a line.
fn hunks(old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] =
        [old, new].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect_vec());
    let mut hunks = Vec::new();
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), 3) {
        hunks.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for line in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            hunks.extend(line.tag().to_string().bytes().chain(line.value().iter().copied()));
            if !line.value().ends_with(b"\n") {
                hunks.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    hunks
}

/// The tokenizer needs an encoding that extends ASCII, so UTF-16 becomes UTF-8.
fn without_utf16(bytes: &[u8]) -> Vec<u8> {
    if bytes.starts_with("\u{feff}".as_bytes()) {
        return bytes.into();
    }
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("it reads from memory");
    text
}

/// `change`, extended to delete its whole line if it would leave that line blank.
fn with_emptied_line(change: &Change, text: &[u8]) -> Change {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r');
    let Change { span, new, .. } = change;
    let start = span.start - text[..span.start].iter().rev().take_while(is_blank).count();
    let end = span.end + text[span.end..].iter().take_while(is_blank).count();
    let is_alone = (start == 0 || text[start - 1] == b'\n') && text.get(end) == Some(&b'\n');
    let span = if new.is_empty() && is_alone { start..end + 1 } else { span.clone() };
    Change { span, ..change.clone() }
}
