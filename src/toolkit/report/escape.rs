//! Escapes other people's text for a terminal, for JSON and for a spreadsheet.

use crate::text::printable;
use csv::{QuoteStyle, Terminator, WriterBuilder};
use itertools::Itertools;
use serde::Serialize;
use std::fmt;

const LINE_CHARACTERS: usize = 200;

/// Without a byte-order mark, Excel reads a file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The name of a file, a test or a person. `Display` escapes it. JSON gets the exact name, so that
/// a script can find what it names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Name(String);

impl Name {
    pub fn new(exact: impl ToString) -> Name {
        Name(exact.to_string())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

/// One line, shortened and escaped.
pub fn line(text: &str) -> String {
    let text = text.trim_end();
    let end = text.char_indices().nth(LINE_CHARACTERS).map_or(text.len(), |(index, _)| index);
    printable(&text[..end].replace('\t', "    ")) + if end < text.len() { "..." } else { "" }
}

/// At most `count` lines of `text`, with `...` for the rest.
pub fn lines(text: &str, count: usize) -> String {
    let more = text.lines().nth(count).map(|_| "...".to_owned());
    text.lines().take(count).map(line).chain(more).join("\n")
}

/// `value` as one line of JSON. JSON leaves some characters unescaped that a terminal would obey,
/// and a file's name may hold them, so they are escaped here.
pub fn json_line(value: &impl Serialize) -> String {
    let mut safe = String::new();
    for character in serde_json::to_string(value).expect("the keys are strings").chars() {
        if matches!(character, ' '..='~')
            || printable(&character.to_string()).starts_with(character)
        {
            safe.push(character);
        } else {
            safe += &format!("\\u{:04x}", u32::from(character));
        }
    }
    safe + "\n"
}

/// A CSV file with a row for each of `rows`. A column is a heading with the function that fills it.
pub struct Spreadsheet<'a, R> {
    rows: &'a [R],
    columns: Vec<Vec<String>>,
}

impl<'a, R> Spreadsheet<'a, R> {
    pub fn new(rows: &'a [R]) -> Self {
        Spreadsheet { rows, columns: Vec::new() }
    }

    /// Adds a column whose cells a spreadsheet must not take for formulas, numbers or dates.
    pub fn text<T: ToString>(&mut self, heading: &str, cell: impl Fn(&'a R) -> Option<T>) {
        self.values(heading, |row| cell(row).map(|text| as_text(&text.to_string())));
    }

    /// Adds a column of numbers, or of words of our own.
    pub fn values<T: ToString>(&mut self, heading: &str, cell: impl Fn(&'a R) -> Option<T>) {
        let cells = self.rows.iter().map(cell);
        let cells = cells.map(|value| value.map(|value| value.to_string()).unwrap_or_default());
        self.columns.push([as_text(heading)].into_iter().chain(cells).collect());
    }

    pub fn finish(self) -> String {
        let mut writer = WriterBuilder::new()
            .terminator(Terminator::CRLF)
            .quote_style(QuoteStyle::NonNumeric)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in 0..=self.rows.len() {
            let cells = self.columns.iter().map(|column| &column[row]);
            writer.write_record(cells).expect("the rows are equally long, and go to memory");
        }
        let bytes = writer.into_inner().expect("it writes to memory");
        String::from_utf8(bytes).expect("the cells are text")
    }
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a date.
pub fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_letter = |character: char| character.is_alphabetic() && !matches!(character, 'e' | 'E');
    let is_number = text.contains(char::is_numeric) && !text.contains(is_letter);
    if is_formula || is_number { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::{Name, as_text};

    #[test]
    fn marks_only_what_a_spreadsheet_would_convert() {
        for text in ["=1+1", " =1+1", "+a.c", "-a.c", "@a.c", "＝1", "007", "1e5", "1/2", "3-4"] {
            assert_eq!(as_text(text), format!("'{text}"));
        }
        for text in ["", "a=1.c", "007.c", "2024001/张三.cpp", "12 tests passed", "sample/1"] {
            assert_eq!(as_text(text), text);
        }
        assert_eq!(as_text(&Name::new("\t=1+a\n").to_string()), "\\t=1+a\\n");
    }
}
