//! Small helpers for the sentences that we print.

/// A count with its noun in the singular or plural, such as `1 case` or `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` as one line that is safe for a terminal. Letters of any script stay as they are, and
/// characters that could move the cursor or reorder the line are escaped.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let reorders = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Names the first character in `bytes` that is invisible or looks like another.
pub fn name_of_character(bytes: &[u8]) -> Option<&'static str> {
    bytes.utf8_chunks().find_map(|chunk| {
        // The byte A0 right after valid text is the no-break space of Latin-1. After other invalid
        // bytes it is more likely part of a letter in an encoding such as GBK.
        let latin1 = chunk.invalid() == b"\xa0" && !chunk.valid().is_empty();
        let mut characters = chunk.valid().chars().chain(latin1.then_some('\u{a0}'));
        characters.find_map(|character| match character {
            '\0' => Some("a NUL byte (UTF-16 needs its byte-order mark)"),
            '\x0b' => Some("a vertical tab"),
            '\x0c' => Some("a form feed"),
            '\x1a' => Some("Ctrl-Z (the DOS end-of-file mark)"),
            '\x1b' => Some("a terminal escape code"),
            '\u{a0}' | '\u{202f}' => Some("a no-break space"),
            '\u{200b}' => Some("a zero-width space"),
            '\u{3000}' => Some("a full-width space"),
            '\u{feff}' => Some("a byte-order mark after the start of the file"),
            '０'..='９' => Some("a full-width digit"),
            '！'..='～' => Some("a full-width character"),
            '\t' | '\r' | '\n' | ' ' => None,
            _ if character.is_control() => Some("a control character"),
            _ if character.is_whitespace() => Some("a Unicode space"),
            _ => None,
        })
    })
}
