//! A source file, made ready for its compiler.

use super::language::Language;
use super::limits::{MIB, Size};
use crate::text::decoded;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_BYTES: u64 = 16 * MIB;

/// A program's text under a name that its compiler takes, whatever the file was called.
#[derive(Debug)]
pub(super) struct Source {
    pub name: String,
    pub text: Vec<u8>,
    /// The class to start, for Java.
    pub class: String,
}

impl Source {
    /// A file past the size limit gives `ErrorKind::FileTooLarge`.
    pub fn read(file: &Path, language: &Language) -> io::Result<Source> {
        let mut text = Vec::new();
        decoded(File::open(file)?).take(MAX_BYTES + 1).read_to_end(&mut text)?;
        if text.len() as u64 > MAX_BYTES {
            let message = format!("the source is larger than the limit of {}", Size(MAX_BYTES));
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        Ok(Source::new(text, &extension.to_ascii_lowercase(), language))
    }

    pub fn new(mut text: Vec<u8>, extension: &str, language: &Language) -> Source {
        if language.needs_utf8 && str::from_utf8(&text).is_err() {
            text = spelled_in_ascii(&text);
        }
        let (stem, class) = match extension {
            "java" => java_names(&String::from_utf8_lossy(&text)),
            _ => ("main".to_owned(), String::new()),
        };
        Source { name: format!("{stem}.{extension}"), text, class }
    }
}

/// No right answer has a letter outside ASCII, so the encoding need not be known. Spelling out the
/// bytes leaves comments as comments and different names different.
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

/// The name that `javac` wants the file to have, and the full name of the class with `main`.
fn java_names(text: &str) -> (String, String) {
    let tokens = java_tokens(text);
    let mut package = String::new();
    let (mut public, mut with_main) = (None, Vec::new());
    // For each open brace, the type that it began.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for (index, &token) in tokens.iter().enumerate() {
        match (token, &tokens[index + 1..]) {
            ("package", rest) if open.is_empty() => {
                package = rest.iter().copied().take_while(|&it| it != ";").chain(["."]).collect();
            }
            ("public", _) => is_public |= open.is_empty(),
            ("class" | "interface" | "enum" | "record", &[name, ..])
                if name.starts_with(in_word) =>
            {
                declared = Some(name);
                if std::mem::take(&mut is_public) {
                    public = public.or(declared);
                }
            }
            ("void", ["main", "(", ..]) => {
                with_main.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            ("{", _) => open.push(declared.take()),
            ("}", _) => drop(open.pop()),
            _ => {}
        }
    }
    let stem = public.unwrap_or("Main");
    with_main.retain(|class| !class.is_empty());
    let class = with_main.iter().find(|&class| class == stem).or(with_main.first());
    (stem.to_owned(), package + class.map_or(stem, String::as_str))
}

fn in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Words and single signs, without comments and literals.
fn java_tokens(mut text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((start, end)) = SKIPPED.iter().find(|(start, _)| text.starts_with(start)) {
            let mut rest = text[start.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(end) {
                if rest.next() == Some('\\') && first != '/' {
                    rest.next();
                }
            }
            text = rest.as_str().strip_prefix(end).unwrap_or_default();
            continue;
        }
        let word = text.find(|character| !in_word(character)).unwrap_or(text.len());
        let (token, rest) = text.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::java_names;

    #[test]
    fn finds_the_file_name_and_main_class_of_java() {
        let main = "public static void main(String[] a) {}";
        for (text, stem, class) in [
            (format!("public final class Jugs {{ {main} }}"), "Jugs", "Jugs"),
            (format!("class Node {{}} class Solver {{ {main} }}"), "Main", "Solver"),
            (format!("package zoj.p1005; public class P {{ {main} }}"), "P", "zoj.p1005.P"),
            (format!("class Old {{ {main} }} public class New {{ {main} }}"), "New", "New"),
            (format!("public class A {{ public static class B {{ {main} }} }}"), "A", "A$B"),
            (
                format!("// public class X {{\n/* public class Y */ class Z {{ {main} }}"),
                "Main",
                "Z",
            ),
            (format!("class Q {{ char c = '}}'; String s = \"\\\"}}\"; {main} }}"), "Main", "Q"),
            (format!("public class 水壶 {{ Object o = int.class; {main} }}"), "水壶", "水壶"),
            ("/* never closed".to_owned(), "Main", "Main"),
        ] {
            assert_eq!(java_names(&text), (stem.to_owned(), class.to_owned()), "{text}");
        }
    }
}
