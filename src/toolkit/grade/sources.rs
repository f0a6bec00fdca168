//! The students' sources: which programs are the same, and the files of `sources/`.

use super::declarations::declared_names;
use super::naming::{is_windows_device, stem};
use super::student::Student;
use crate::text::decoded;
use crate::toolkit::build::tokens::{Kind, tokenize};
use crate::toolkit::build::{Candidate, Language, Project};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// A token's kind and text.
type Word = (Kind, Vec<u8>);

/// A digest that two programs share if their tokens are equal after a consistent renaming of the
/// names that they declare. The names and the order of their files do not count.
pub fn fingerprint(program: &Candidate) -> [u8; 32] {
    let is_in_language = |path: &&String| {
        let path = Path::new(path);
        Language::of(path).is_none() || program.language.takes(path)
    };
    let paths = program.project.files.keys().filter(|path| Project::is_code(path));
    let paths = Vec::from_iter(paths.filter(is_in_language));
    let stems = HashSet::from_iter(paths.iter().map(|path| stem(path)));
    let mut files = Vec::from_iter(paths.iter().map(|&path| (path, words(program, path, &stems))));

    // Another entry point, such as an older copy, is no part of the program unless it is imported.
    let is_uncompiled =
        |path: &String| Language::of(path.as_ref()).is_some() && !program.sources.contains(path);
    if paths.iter().copied().any(is_uncompiled) {
        let mut others = HashSet::<_>::from_iter(program.project.entry_points());
        others.retain(|path| !program.sources.contains(path));
        let all_words = files.iter().flat_map(|(_, words)| words);
        let names = all_words.filter(|(kind, _)| *kind == Kind::Name);
        let imported = HashSet::<_>::from_iter(names.filter_map(|(_, name)| {
            let name = str::from_utf8(name).ok()?;
            quoted_file(name).or(program.language.is_script.then_some(name)).map(str::to_owned)
        }));
        files.retain(|(path, _)| !others.contains(*path) || imported.contains(stem(path)));
    }

    let declared =
        files.iter().flat_map(|(path, _)| declared_names(&text(program, path), program.language));
    let mut own_names = HashSet::<_>::from_iter(declared);
    if program.language.is_script && files.len() > 1 {
        own_names.extend(files.iter().map(|(path, _)| stem(path).to_owned()));
    }
    for (kind, word) in files.iter_mut().flat_map(|(_, words)| words) {
        let word = String::from_utf8_lossy(word);
        // A library's name can no more be changed than a keyword.
        if *kind == Kind::Name && !own_names.contains(&*word) && quoted_file(&word).is_none() {
            *kind = Kind::Keyword;
        }
    }
    let files = files.iter().map(|(_, words)| words).filter(|words| !words.is_empty()).unique();
    digest(files.sorted_by_cached_key(|&words| digest([words])))
}

fn text(program: &Candidate, path: &str) -> Vec<u8> {
    let mut text = Vec::new();
    decoded(&program.project.files[path][..]).read_to_end(&mut text).expect("it reads from memory");
    text
}

/// The tokens of the file at `path`. A quoted path of a file with one of these `stems` counts as a
/// name.
fn words(program: &Candidate, path: &str, stems: &HashSet<&str>) -> Vec<Word> {
    let (syntax, text) = (&program.language.syntax, text(program, path));
    let mut words = Vec::<Word>::new();
    for token in tokenize(&text, syntax) {
        let (mut kind, mut word) = (token.kind, text[token.span].to_vec());
        if kind == Kind::String {
            word.retain(|&byte| byte != b'\r');
            let file = str::from_utf8(&word).ok().and_then(quoted_file);
            if file.is_some_and(|file| stems.contains(file)) {
                kind = Kind::Name;
            }
        } else if syntax.ignores_case {
            word.make_ascii_lowercase();
        }
        // A string that is a whole statement is a comment, as a docstring is.
        let ends_a_docstring = kind == Kind::Newline
            && matches!(
                words[..],
                [(Kind::String, _)]
                    | [.., (Kind::Newline | Kind::Indent | Kind::Dedent, _), (Kind::String, _)]
            );
        if ends_a_docstring {
            words.pop();
        } else {
            words.push((kind, word));
        }
    }
    words
}

/// Hashes `files`, with each name replaced by the number of different names before its first use.
fn digest<'a>(files: impl IntoIterator<Item = &'a Vec<Word>>) -> [u8; 32] {
    let (mut hasher, mut numbers) = (Sha256::new(), HashMap::new());
    for (kind, word) in files.into_iter().flatten() {
        hasher.update([*kind as u8]);
        if *kind == Kind::Name {
            let next = numbers.len();
            hasher.update(numbers.entry(word).or_insert(next).to_le_bytes());
        } else {
            hasher.update(word.len().to_le_bytes());
            hasher.update(word);
        }
    }
    hasher.finalize().into()
}

/// The stem of the file in a literal such as `"inc/jug.h"` or `'./jug'`.
fn quoted_file(literal: &str) -> Option<&str> {
    let path = literal.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    path.contains(['.', '/']).then(|| stem(path))
}

/// Each of the student's sources and headers, with its path within the results. The paths are valid
/// and distinct on every system.
pub fn source_files(student: &Student) -> Vec<(String, &[u8])> {
    let files = student.work.project.iter().flat_map(|project| &project.files);
    let files = files.filter(|(path, _)| Project::is_code(path));
    let files = Vec::from_iter(
        files.map(|(path, bytes)| (path.split('/').map(portable_name).join("/"), &bytes[..])),
    );
    // A file may not have the same path as a folder, so the folders count as taken.
    let folders = files.iter().flat_map(|(path, _)| {
        path.match_indices('/').map(|(slash, _)| path[..slash].to_lowercase())
    });
    let mut taken = HashSet::<_>::from_iter(folders);
    let placed = files.into_iter().map(|(path, bytes)| {
        let copies = (2..).map(|number| format!("copy {number}/{path}"));
        let mut places = [path.clone()].into_iter().chain(copies);
        let place = places.find(|place| taken.insert(place.to_lowercase()));
        let place = place.expect("there is no end of numbers");
        (format!("sources/{}/{place}", student.file_stem), bytes)
    });
    placed.collect()
}

/// `name` without what Windows forbids in a name, and without control characters.
fn portable_name(name: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || r#"<>:"\|?*"#.contains(letter);
    let mut name = name.nfc().collect::<String>().replace(is_forbidden, "_");
    if name.ends_with(['.', ' ']) {
        name.pop();
        name.push('_');
    }
    if is_windows_device(name.split('.').next().unwrap_or_default()) {
        name.replace_range(..1, "_");
    }
    // Composing accents can lengthen a name. Its end stays, because the extension is there.
    name[name.ceil_char_boundary(name.len().saturating_sub(255))..].to_owned()
}
