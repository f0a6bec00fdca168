//! Other people's words, such as a compiler's, cut down and made safe to print.

use crate::text::printable;

const LINE_CHARACTERS: usize = 200;

/// One line, shortened and escaped.
pub fn line(text: &str) -> String {
    let text = text.trim_end();
    let end = text.char_indices().nth(LINE_CHARACTERS).map_or(text.len(), |(index, _)| index);
    printable(&text[..end].replace('\t', "    ")) + if end < text.len() { "..." } else { "" }
}

/// At most `count` lines of `text`, with `...` for the rest.
pub fn lines(text: &str, count: usize) -> String {
    let more = text.lines().nth(count).map(|_| "...".to_owned());
    Vec::from_iter(text.lines().take(count).map(line).chain(more)).join("\n")
}

/// Quotes `lines`, which must be safe to print, under a title. A bar before each line keeps them
/// from being taken for our own words.
pub fn quoted(title: &str, lines: &str) -> String {
    if lines.is_empty() {
        return String::new();
    }
    lines.lines().fold(format!("  {title}:\n"), |text, line| text + "  | " + line + "\n")
}
