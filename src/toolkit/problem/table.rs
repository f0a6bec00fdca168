//! The values in a TOML table, with errors that give the file, the line and the cause.

use super::ProblemError;
use super::error::FileLine;
use crate::text::name_of_character;
use clap::ValueEnum;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use toml::de::{DeTable, DeValue};

type Result<T> = std::result::Result<T, ProblemError>;

/// The text of a file, and the name that errors give it.
#[derive(Clone, Copy)]
pub(super) struct Document<'a> {
    pub file: &'a Path,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    pub fn parse(self) -> Result<DeTable<'a>> {
        DeTable::parse(self.text).map(toml::Spanned::into_inner).map_err(|error| {
            let offset = error.span().map_or(0, |it| it.start);
            let place = self.place(offset);
            let line = self.text.lines().nth(place.line as usize - 1).unwrap_or_default().trim();
            let character = name_of_character(line.as_bytes()).map(|it| format!("it holds {it}"));
            let cause = character.as_deref().unwrap_or(error.message());
            place.error(format_args!("`{line:.60}` is not valid TOML: {cause}"))
        })
    }

    /// The keys that stand before the first heading.
    pub fn top_level(self, entries: &'a DeTable<'a>) -> Table<'a> {
        Table { document: self, entries, offset: 0 }
    }

    fn place(self, offset: usize) -> FileLine {
        let line_ends = self.text.bytes().take(offset).filter(|&it| it == b'\n').count();
        FileLine { file: self.file.to_owned(), line: line_ends as u64 + 1 }
    }
}

/// The top level of a file, or what stands under one heading such as `[[group]]`. Each method that
/// reads a value gives `None` if its key is absent.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    document: Document<'a>,
    entries: &'a DeTable<'a>,
    /// Where its heading is in the text.
    offset: usize,
}

impl<'a> Table<'a> {
    /// The line of the heading.
    pub fn place(&self) -> FileLine {
        self.document.place(self.offset)
    }

    /// An error on the line of `key`, or of the heading if there is no such key.
    pub fn error(&self, key: &str, cause: impl Display) -> ProblemError {
        let offset = self.entries.get(key).map_or(self.offset, |it| it.span().start);
        self.document.place(offset).error(cause)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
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
        let likeness = |it: &&&str| (strsim::jaro_winkler(&start, it) * 1000.0) as u32;
        let nearest = known.iter().max_by_key(likeness).expect("some key is known");
        Err(self.document.place(unknown.span().start).error(match misplaced(key) {
            Some(explanation) => format!("`{key}` {explanation}"),
            None => format!("unknown key `{key:.60}`; the nearest known key is `{nearest}`"),
        }))
    }

    /// The value of `key`, which `convert` must accept. `wanted` tells the user what it accepts.
    fn value<T>(
        &self,
        key: &str,
        wanted: impl Display,
        convert: impl FnOnce(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.entries.get(key) else { return Ok(None) };
        convert(value.get_ref()).map(Some).ok_or_else(|| {
            let written = self.document.text.get(value.span()).and_then(|it| it.lines().next());
            let written = written.unwrap_or_default();
            self.error(key, format_args!("`{key}` must be {wanted}, not {written:.60}"))
        })
    }

    pub fn switch(&self, key: &str) -> Result<Option<bool>> {
        self.value(key, "true or false", DeValue::as_bool)
    }

    pub fn number(&self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let (least, most) = (range.start(), range.end());
        self.value(key, format_args!("a whole number from {least} to {most}"), |value| {
            let digits = value.as_integer()?;
            u64::from_str_radix(digits.as_str(), digits.radix())
                .ok()
                .filter(|it| range.contains(it))
        })
    }

    /// One of the words that the flag of the same name takes.
    pub fn word<T: ValueEnum>(&self, key: &str) -> Result<Option<T>> {
        let words =
            Vec::from_iter(T::value_variants().iter().map(|it| format!("\"{}\"", word(it))));
        let wanted = format!("one of {}", words.join(", "));
        self.value(key, wanted, |value| T::from_str(value.as_str()?, true).ok())
    }

    /// Text, as `parse` reads it.
    pub fn text<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> std::result::Result<T, String>,
    ) -> Result<Option<T>> {
        let text = self.value(key, "text in quotes", DeValue::as_str)?;
        text.map(parse).transpose().map_err(|why| self.error(key, format_args!("`{key}`: {why}")))
    }

    /// A time or a size, which may also be a bare number.
    pub fn quantity<T>(
        &self,
        key: &str,
        parse: fn(&str) -> std::result::Result<T, String>,
    ) -> Result<Option<T>> {
        let number = match self.entries.get(key).map(toml::Spanned::get_ref) {
            Some(DeValue::Integer(number)) if number.radix() == 10 => number.as_str(),
            Some(DeValue::Float(number)) => number.as_str(),
            _ => return self.text(key, parse),
        };
        parse(number).map(Some).map_err(|why| self.error(key, format_args!("`{key}`: {why}")))
    }

    /// The tables under the headings `[[key]]`.
    pub fn tables(&self, key: &str) -> Result<Vec<Table<'a>>> {
        let tables = self.value(key, format_args!("written [[{key}]]"), |value| {
            let tables = value.as_array()?.iter().map(|it| {
                Some(Table { entries: it.get_ref().as_table()?, offset: it.span().start, ..*self })
            });
            tables.collect()
        });
        Ok(tables?.unwrap_or_default())
    }
}

/// How a flag or a key spells `value`.
pub(super) fn word(value: &impl ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().to_owned()
}
