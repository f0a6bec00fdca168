//! Showing other people's bytes safely.

use std::fmt;

/// The start of some text from a file. `Display` quotes it as short, printable ASCII.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    bytes: Vec<u8>,
    cut: bool,
}

impl Excerpt {
    const KEPT: usize = 64;
    const QUOTED: usize = 32;

    pub(crate) fn of(bytes: &[u8]) -> Excerpt {
        let mut excerpt = Excerpt::default();
        bytes.iter().for_each(|&byte| excerpt.push(byte));
        excerpt
    }

    /// The first bytes of the text, at most 64.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// All that was kept, as printable ASCII.
    #[doc(hidden)]
    pub fn escaped(&self) -> String {
        self.escaped_within(usize::MAX)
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

/// One line of `text` for a terminal: letters of any script stay, and what could move the cursor
/// or reorder the line is escaped.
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
        // A lone A0 is the no-break space of Latin-1, but in the midst of other high bytes it is
        // part of some other encoding's letter.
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
