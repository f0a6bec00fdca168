//! Strict layout: every line is exactly one instruction, but for empty lines at the very end.

use super::{Excerpt, spellings};

/// Watches the lines of an answer go by and remembers the first that breaks the layout.
#[derive(Default)]
pub(super) struct Layout {
    /// An empty line is a fault only if something follows it.
    first_empty_line: Option<u64>,
    pub fault: Option<(u64, Excerpt)>,
}

impl Layout {
    /// Notes a line that has been read to its end, which is a line feed or the end of the file.
    pub fn line_ended(&mut self, line: u64, text: &Excerpt, by_line_feed: bool) {
        if self.fault.as_ref().is_some_and(|(first, _)| *first < line) {
            return;
        }
        let content = match text.bytes().strip_suffix(b"\r") {
            Some(content) if by_line_feed => content,
            _ => text.bytes(),
        };
        if content.is_empty() {
            self.first_empty_line.get_or_insert(line);
        } else if let Some(empty_line) = self.first_empty_line {
            self.fault = Some((empty_line, Excerpt::default()));
        } else if !spellings().iter().any(|it| it.as_bytes() == content) {
            let text = if by_line_feed { text.without_final_cr() } else { text.clone() };
            self.fault = Some((line, text));
        }
    }

    /// Notes a second instruction on `line` now, while the first one's case is still current.
    pub fn line_shared(&mut self, line: u64) {
        let first = self.first_empty_line.unwrap_or(line);
        self.fault.get_or_insert((first, Excerpt::default()));
    }
}

/// What is wrong with a line of an answer whose words are all in order.
pub fn describe_layout(line: &Excerpt) -> &'static str {
    let text = line.bytes();
    let blank = |byte: &u8| matches!(byte, b' ' | b'\t');
    let words: Vec<_> = text.split(blank).filter(|word| !word.is_empty()).collect();
    let phrase = words.join(&b' ').to_ascii_lowercase();
    let instructions = spellings().map(|it| it.as_bytes().to_ascii_lowercase());
    if text.contains(&b'\r') {
        "a CR without LF"
    } else if words.is_empty() && !line.is_cut() {
        "a blank line"
    } else if text.first().is_some_and(blank) {
        "leading white space"
    } else if instructions.contains(&phrase) {
        if text.last().is_some_and(blank) {
            "trailing white space"
        } else if text.eq_ignore_ascii_case(&phrase) {
            "wrong letter case"
        } else {
            "not a single space between words"
        }
    } else if instructions.iter().any(|it| it.starts_with(&phrase)) {
        if line.is_cut() { "a long run of white space" } else { "an instruction split over lines" }
    } else {
        "several instructions on one line"
    }
}
