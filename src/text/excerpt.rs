//! A short piece of a user's file, kept so that a message can quote it safely.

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

    /// All that was kept, for people to read. Valid UTF-8 that can be seen stays as it is, and any
    /// other byte is escaped.
    pub(crate) fn readable(&self) -> String {
        // Among Latin letters, a Cyrillic or Greek `А` could not be told from the right letter.
        let has_latin = self.bytes.iter().any(u8::is_ascii_alphabetic);
        let is_look_alike = |it: char| has_latin && ('\u{370}'..'\u{530}').contains(&it);
        let mut text = String::new();
        let mut chunks = self.bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            for it in chunk.valid().chars() {
                if it == '\'' || (it.escape_debug().len() == 1 && !is_look_alike(it)) {
                    text.push(it);
                } else {
                    text += &it.to_string().as_bytes().escape_ascii().to_string();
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
