//! Command lines as the user's shell writes them.

use crate::text::printable;
use std::ffi::OsStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    /// `sh`, `bash`, `zsh` and their kin.
    Posix,
    /// The command prompt of Windows.
    Cmd,
    /// PowerShell. A line is written as for [`Shell::Cmd`] wherever that works in both.
    PowerShell,
}

impl Shell {
    /// The shell that most likely started this process.
    pub fn of_user() -> Shell {
        super::os::shell()
    }

    /// Quotes `word` so that this shell reads it as one argument.
    pub fn quote(self, word: &OsStr) -> String {
        let text = word.to_string_lossy();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-./:".contains(letter);
        if self == Shell::Posix {
            return quote_for_posix(word);
        } else if !text.is_empty() && text.chars().all(is_plain) {
            return text.into_owned();
        }
        let mut quoted = String::from('"');
        for character in printable(&text).chars() {
            match (self, character) {
                (Shell::Cmd, '"') => quoted = with_closing_quote(quoted) + "\"",
                // cmd expands %NAME% even inside quotes, so `%` is escaped outside them.
                (Shell::Cmd, '%') => quoted = with_closing_quote(quoted) + "^%\"",
                (Shell::PowerShell, '"' | '$' | '`' | '“' | '”' | '„') => {
                    quoted.extend(['`', character]);
                }
                _ => quoted.push(character),
            }
        }
        with_closing_quote(quoted)
    }

    /// The prefix that runs a command with the environment variable `name` set to `value`.
    pub fn assign(self, name: &str, value: &OsStr) -> String {
        let text = printable(&value.to_string_lossy()).to_string();
        match self {
            Shell::Posix => format!("{name}={}", self.quote(value)),
            Shell::Cmd => format!("set \"{name}={text}\" &&"),
            Shell::PowerShell => format!("$env:{name}='{}';", text.replace('\'', "''")),
        }
    }

    /// The prefix that pipes `input`, which is lines of numbers, into a command. It is `None` on
    /// Windows, where no syntax for this works in both cmd and PowerShell.
    pub fn feed(self, input: &str) -> Option<String> {
        (self == Shell::Posix).then(|| match input.lines().count() {
            1 => format!("echo {} |", input.trim_end()),
            _ => format!("printf '{}' |", input.escape_default()),
        })
    }

    /// The words of `line`, unless a quote is left open. On Windows a backslash belongs to a path.
    pub(crate) fn split(self, line: &str) -> Option<Vec<String>> {
        match self {
            Shell::Posix => shlex::split(line),
            Shell::Cmd | Shell::PowerShell => shlex::split(&line.replace('\\', r"\\")),
        }
    }
}

/// Appends a closing quote. Backslashes just before it are doubled, or they would escape it.
fn with_closing_quote(text: String) -> String {
    let backslashes = &text[text.trim_end_matches('\\').len()..];
    format!("{text}{backslashes}\"")
}

/// Quotes `word` for a POSIX shell. A word that is not safe to print is written as octal escapes,
/// which `printf` turns back into the bytes.
fn quote_for_posix(word: &OsStr) -> String {
    match word.to_str().filter(|text| printable(text) == *text).map(shlex::try_quote) {
        Some(Ok(text)) => text.into_owned(),
        _ => {
            let octal = word.as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}"));
            format!("\"$(printf '{}')\"", String::from_iter(octal))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shell::{Cmd, PowerShell};

    #[test]
    fn quotes_for_the_shells_of_windows() {
        for (word, cmd, power_shell) in [
            ("a.cpp", "a.cpp", "a.cpp"),
            (r"C:\作业 1\a&b.c", r#""C:\作业 1\a&b.c""#, r#""C:\作业 1\a&b.c""#),
            (r"a b\", r#""a b\\""#, r#""a b\\""#),
            ("$a%b", r#""$a"^%"b""#, r#""`$a%b""#),
            (r#"py "a b""#, r#""py ""a b""""#, r#""py `"a b`"""#),
        ] {
            assert_eq!(
                [Cmd, PowerShell].map(|shell| shell.quote(word.as_ref())),
                [cmd, power_shell]
            );
        }
        assert_eq!(PowerShell.assign("CC", "it's".as_ref()), "$env:CC='it''s';");
    }
}
