//! The values in a TOML table, with errors that give the file, the line and the cause.

use super::choices::{flags_of, parse_number, set};
use crate::text::{name_of_character, printable};
use crate::toolkit::files::shown;
use anyhow::{Error, Result, anyhow};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use toml::de::{DeTable, DeValue};

/// A line of a file.
#[derive(Clone, Debug)]
pub(super) struct FileLine {
    pub file: PathBuf,
    pub line: u64,
}

impl FileLine {
    fn at(file: &Path, text: &str, offset: usize) -> FileLine {
        let line_ends = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        FileLine { file: file.to_owned(), line: line_ends as u64 + 1 }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}: line {}: {}", shown(&self.file), self.line, printable(&cause.to_string()))
    }
}

pub(super) fn parse<'a>(file: &Path, text: &'a str) -> Result<DeTable<'a>> {
    DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|error| {
        let place = FileLine::at(file, text, error.span().map_or(0, |span| span.start));
        let line = text.lines().nth(place.line as usize - 1).unwrap_or_default().trim();
        let character = name_of_character(line.as_bytes()).map(|name| format!("it holds {name}"));
        let cause = character.as_deref().unwrap_or(error.message());
        place.error(format_args!("`{line:.60}` is not valid TOML: {cause}"))
    })
}

/// The keys of a struct of settings.
pub(super) fn keys_of<Settings: clap::Args>() -> Vec<String> {
    flags_of::<Settings>()
        .get_arguments()
        .filter_map(|flag| Some(flag.get_long()?.into()))
        .collect()
}

/// The top level of a file, or what stands under one heading such as `[[group]]`. Each method that
/// reads a value gives `None` if its key is absent.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    /// The name that errors give the file.
    pub file: &'a Path,
    /// The whole file.
    pub text: &'a str,
    pub entries: &'a DeTable<'a>,
    /// Where the table's heading is in the text.
    pub offset: usize,
}

impl<'a> Table<'a> {
    pub fn heading_line(&self) -> FileLine {
        FileLine::at(self.file, self.text, self.offset)
    }

    /// An error on the line of `key`, or of the heading if there is no such key.
    pub fn error(&self, key: &str, cause: impl Display) -> Error {
        let offset = self.entries.get(key).map_or(self.offset, |value| value.span().start);
        FileLine::at(self.file, self.text, offset).error(cause)
    }

    /// Fails on the first key that is not `known`. `misplaced` explains a key that belongs
    /// elsewhere.
    pub fn allow_only(
        &self,
        known: &[&str],
        misplaced: impl Fn(&str) -> Option<&str>,
    ) -> Result<()> {
        let unknown = self.entries.keys().filter(|key| !known.contains(&&**key.get_ref()));
        let Some(unknown) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let key = &**unknown.get_ref();
        let start = String::from_iter(key.to_lowercase().chars().take(60));
        let likeness = |other: &&&str| (strsim::jaro_winkler(&start, other) * 1000.0) as u32;
        let nearest = known.iter().max_by_key(likeness).expect("some key is known");
        Err(FileLine::at(self.file, self.text, unknown.span().start).error(match misplaced(key) {
            Some(explanation) => format!("`{key}` {explanation}"),
            None => format!("unknown key `{key:.60}`; the nearest known key is `{nearest}`"),
        }))
    }

    /// The value of `key`, parsed by `parse` from the same text that a flag would be given.
    pub fn value<T, E: Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        let Some(value) = self.entries.get(key) else { return Ok(None) };
        let text = match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Boolean(switch) => switch.to_string(),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.as_str().to_owned(), |number| number.to_string()),
            _ => {
                let wanted = "must be a number, true, false or text in quotes";
                return Err(self.error(key, format_args!("`{key}` {wanted}")));
            }
        };
        parse(&text).map(Some).map_err(|why| self.error(key, format_args!("`{key}`: {why}")))
    }

    pub fn switch(&self, key: &str) -> Result<Option<bool>> {
        self.value(key, |text| text.parse().map_err(|_| "expected one of true, false"))
    }

    /// A number from 1 to `most`.
    pub fn count(&self, key: &str, most: u32) -> Result<Option<u32>> {
        self.value(key, |text| parse_number(text, 1, most))
    }

    /// Reads each key that `Settings` declares, in the same way as the flag of its name.
    pub fn settings<Settings: clap::Args + Default>(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        for key in keys_of::<Settings>() {
            self.value(&key, |text| set(&mut settings, &key, text))?;
        }
        Ok(settings)
    }

    /// The tables under the headings `[[key]]`.
    pub fn tables(&self, key: &str) -> Result<Vec<Table<'a>>> {
        let Some(value) = self.entries.get(key) else { return Ok(Vec::new()) };
        let table = |item: &'a toml::Spanned<DeValue<'a>>| {
            Some(Table { entries: item.get_ref().as_table()?, offset: item.span().start, ..*self })
        };
        let tables = value.get_ref().as_array().and_then(|items| items.iter().map(table).collect());
        tables.ok_or_else(|| self.error(key, format_args!("`{key}` must be written [[{key}]]")))
    }
}
