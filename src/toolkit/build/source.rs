//! Maps the file names and line numbers in a tool's message back to the user's own files.

use std::path::PathBuf;
use std::sync::Arc;

/// A line of the user's own code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The file, as the user named it.
    pub file: PathBuf,
    /// The number of the line, from 1.
    pub line: usize,
    /// The text of the line. Escape it before showing it.
    pub text: Box<str>,
}

/// One of the user's source files, and the name by which compilers and runtimes speak of it.
#[derive(Clone, Debug)]
pub struct OwnFile {
    /// Its path as the user named it.
    pub path: PathBuf,
    /// Its path within the program.
    pub name: String,
    /// What the tools call it.
    pub alias: String,
    pub text: Arc<str>,
}

impl OwnFile {
    /// The text before and after each mention of this file in a tool's `message`.
    fn mentions<'a>(&'a self, message: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let in_name = |next: char| next.is_alphanumeric() || matches!(next, '_' | '-');
        message.match_indices(&self.alias).filter_map(move |(at, alias)| {
            let (before, after) = (&message[..at], &message[at + alias.len()..]);
            let before = ["./", "file://"].into_iter().fold(before, str::trim_end_matches);
            // A library may have a file of the same name in some folder.
            let is_another =
                before.ends_with(|last| in_name(last) || std::path::is_separator(last));
            (!is_another && !after.starts_with(in_name)).then_some((before, after))
        })
    }

    /// `message`, with the tools' name for each of `files` replaced by the user's name for it.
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

    /// The lines of `files` that a tool's `message` refers to, in order of mention.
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

    pub(super) fn place(&self, line: usize) -> Option<SourceLine> {
        let text = self.text.lines().nth(line.checked_sub(1)?)?.into();
        Some(SourceLine { file: self.path.clone(), line, text })
    }
}

/// Tools write `a.c:9`, `a.pas(9,2)`, `"a.py", line 9`, `a.c, line 9` or `line 9 of a.pas`.
fn line_number(before: &str, after: &str) -> Option<usize> {
    let is_no_digit = |character: char| !character.is_ascii_digit();
    let digits = match [":", "(", "\", line ", ", line "]
        .into_iter()
        .find_map(|separator| after.strip_prefix(separator))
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
            Vec::from_iter(places.iter().map(|place| (place.line, &*place.text))),
            [(2, "y"), (1, "x")]
        );
    }
}
