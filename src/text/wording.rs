//! Helpers for messages: counting things, and quoting a user's text safely.

use std::fmt;

/// The start of some text from a file. `Display` quotes it as short, printable ASCII.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    bytes: Vec<u8>,
    /// Whether the text goes on after `bytes`.
    cut: bool,
}

impl Excerpt {
    /// The most bytes that are kept.
    const KEPT: usize = 64;
    /// About how many characters a quotation in a message has.
    const QUOTED: usize = 32;

    pub(crate) fn of(bytes: &[u8]) -> Excerpt {
        let mut excerpt = Excerpt::default();
        bytes.iter().for_each(|&byte| excerpt.push(byte));
        excerpt
    }

    /// The first bytes of the text, at most 64.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The kept bytes as text for people. Visible UTF-8 characters stay as they are, and any other
    /// byte is escaped.
    pub(crate) fn readable(&self) -> String {
        // Among Latin letters, a Cyrillic or Greek `А` could not be told from the right letter.
        let has_latin = self.bytes.iter().any(u8::is_ascii_alphabetic);
        let is_look_alike = |letter: char| has_latin && ('\u{370}'..'\u{530}').contains(&letter);
        let mut text = String::new();
        let mut chunks = self.bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            for character in chunk.valid().chars() {
                if character == '\''
                    || (character.escape_debug().len() == 1 && !is_look_alike(character))
                {
                    text.push(character);
                } else {
                    text += &character.to_string().as_bytes().escape_ascii().to_string();
                }
            }
            // The cut may have split the last character, which is no fault of the text.
            if !self.cut || chunks.peek().is_some() {
                text += &chunk.invalid().escape_ascii().to_string();
            }
        }
        if self.cut { text + "..." } else { text }
    }

    /// The text in quotes. ASCII text is quoted as `Display` does it, and any other text as
    /// [`Excerpt::readable`] gives it.
    pub(crate) fn quoted_readably(&self) -> String {
        if self.bytes.is_ascii() { self.to_string() } else { format!("\"{}\"", self.readable()) }
    }

    fn escaped_within(&self, width: usize) -> String {
        let mut text = String::new();
        for &byte in &self.bytes {
            if text.len() >= width {
                return text + "...";
            }
            match byte {
                b'\'' => text.push('\''),
                _ => text.extend(byte.escape_ascii().map(char::from)),
            }
        }
        if self.cut { text + "..." } else { text }
    }

    pub(super) fn is_cut(&self) -> bool {
        self.cut
    }

    #[inline]
    pub(super) fn push(&mut self, byte: u8) {
        if self.bytes.len() < Self::KEPT {
            self.bytes.push(byte);
        } else {
            self.cut = true;
        }
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.cut = false;
    }

    /// A copy without the CR of a CRLF.
    pub(super) fn without_final_cr(&self) -> Excerpt {
        match self.bytes.strip_suffix(b"\r") {
            Some(text) if !self.cut => Excerpt::of(text),
            _ => self.clone(),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.escaped_within(Self::QUOTED))
    }
}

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
