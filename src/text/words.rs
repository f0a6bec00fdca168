//! Reading answers that start with a count, word by word and in constant memory.
//!
//! What a word means depends on its place, since `3` can be a count or a move. So the reader only
//! shows the next word. Its caller decides what the word means, and says which white space the
//! strict layout wants in front of it.

use super::decoding::Decoded;
use super::layout::{LayoutFault, Untidiness};
use super::{Excerpt, is_space};
use std::io::{self, Read};

/// The white space between two words.
#[derive(Default)]
struct Gap {
    /// How many line feeds the gap holds.
    breaks: u64,
    /// The white space before its first line feed, and between its first and second. The CR of a
    /// CRLF is left out. A gap with a third line is a fault anyway, so no more is kept.
    lines: [Excerpt; 2],
    /// Whether the gap holds anything but line endings.
    has_spaces: bool,
}

/// Reads one word ahead of its caller.
pub(crate) struct WordReader<R> {
    source: Decoded<R>,
    /// The word last taken, and its line. Until a word is taken, they are empty and 0.
    last: Excerpt,
    last_line: u64,
    gap: Gap,
    /// The word after `gap`. It is empty at the end of the file, and until it has been read.
    next: Excerpt,
    has_read_next: bool,
    layout_fault: Option<(u64, LayoutFault)>,
}

impl<R: Read> WordReader<R> {
    pub fn new(source: R) -> Self {
        // The file starts as if a line 0 had just ended.
        let gap = Gap { breaks: 1, ..Gap::default() };
        let source = Decoded::new(source);
        WordReader {
            source,
            last: Excerpt::default(),
            last_line: 0,
            gap,
            next: Excerpt::default(),
            has_read_next: false,
            layout_fault: None,
        }
    }

    /// The next word, or its start if it is very long. It is empty at the end of the file.
    #[inline]
    pub fn peek(&mut self) -> io::Result<&[u8]> {
        if !self.has_read_next {
            self.read_gap()?;
            self.read_until(is_space)?;
            self.has_read_next = true;
        }
        Ok(self.next.bytes())
    }

    /// The line, from 1, of the word last taken.
    pub fn last_line(&self) -> u64 {
        self.last_line
    }

    /// The line of the word that `peek` showed. At the end of the file, `last_line` plus 1.
    pub fn next_line(&self) -> u64 {
        self.last_line + if self.next.bytes().is_empty() { 1 } else { self.gap.breaks }
    }

    /// Moves past the word that `peek` showed. In strict layout it follows `separator`, and has the
    /// letter case of `spelling`, if it has letters.
    #[inline]
    pub fn take(&mut self, separator: char, spelling: Option<&str>) {
        if self.layout_fault.is_none() {
            self.layout_fault = self.fault_in_gap(separator).or_else(|| {
                let is_misspelt =
                    spelling.is_some_and(|right| right.as_bytes() != self.next.bytes());
                let text = [self.next.bytes()];
                is_misspelt.then(|| fault(self.next_line(), Untidiness::LetterCase, &text))
            });
        }
        self.last_line = self.next_line();
        std::mem::swap(&mut self.last, &mut self.next);
        self.next.clear();
        self.gap.lines.iter_mut().for_each(Excerpt::clear);
        (self.gap.breaks, self.gap.has_spaces, self.has_read_next) = (0, false, false);
    }

    /// Checks the layout of the rest of the line after an answer's last word. Doing so now blames a
    /// fault there on this answer, and not on the next.
    pub fn end_answer(&mut self) -> io::Result<()> {
        let is_at_end = self.peek()?.is_empty();
        if self.layout_fault.is_none() && (self.gap.has_spaces || !is_at_end) {
            let blames_this_answer = |(line, _): &(u64, _)| is_at_end || *line == self.last_line;
            self.layout_fault = self.fault_in_gap('\n').filter(blames_this_answer);
        }
        Ok(())
    }

    /// The text from the word that `peek` showed to the end of its line. No word can be read after.
    pub fn rest_of_line(&mut self) -> io::Result<Excerpt> {
        self.read_until(|byte| byte == b'\n')?;
        Ok(self.next.without_final_cr())
    }

    /// Like [`WordReader::rest_of_line`], but starting one word earlier, on the same line.
    pub fn line_from_last_word(&mut self) -> io::Result<Excerpt> {
        let rest = self.rest_of_line()?;
        Ok(Excerpt::of(&[self.last.bytes(), self.gap.lines[0].bytes(), rest.bytes()].concat()))
    }

    /// Whether a word follows the line that [`WordReader::rest_of_line`] gave. If that line was too
    /// long to be read to its end, the result is false.
    pub fn has_later_line(&mut self) -> io::Result<bool> {
        self.read_gap()?;
        Ok(!self.next.is_cut() && self.source.peek()?.is_some())
    }

    /// The first line so far that breaks the strict layout.
    pub fn layout_fault(&self) -> Option<&(u64, LayoutFault)> {
        self.layout_fault.as_ref()
    }

    fn fault_in_gap(&self, separator: char) -> Option<(u64, LayoutFault)> {
        let (last, next, line) = (self.last.bytes(), self.next.bytes(), self.last_line);
        let [after_last, on_next_line] = self.gap.lines.each_ref().map(Excerpt::bytes);
        let (line, untidiness, text) = match (self.gap.breaks, separator) {
            (0, ' ') if after_last == b" " => return None,
            (0, ' ') => (line, Untidiness::Spacing, [last, after_last, next]),
            (_, ' ') => (line, Untidiness::SplitAnswer, [last, after_last, b""]),
            (0, _) if !next.is_empty() => {
                (line, Untidiness::MissingLineBreak, [last, after_last, next])
            }
            _ if !after_last.is_empty() => {
                (line, Untidiness::TrailingSpace, [last, after_last, b""])
            }
            (1, _) if on_next_line.is_empty() => return None,
            (1, _) if !next.is_empty() => {
                (line + 1, Untidiness::LeadingSpace, [on_next_line, next, b""])
            }
            _ => (line + 1, Untidiness::BlankLine, [on_next_line, b"", b""]),
        };
        let has_cr = text.iter().any(|part| part.contains(&b'\r'));
        Some(fault(line, if has_cr { Untidiness::LoneCr } else { untidiness }, &text))
    }

    #[inline]
    fn read_gap(&mut self) -> io::Result<()> {
        while let Some(byte) = self.source.peek()?.filter(|&byte| is_space(byte)) {
            self.source.consume(1);
            if byte == b'\n' {
                self.gap.breaks += 1;
            } else if byte != b'\r' || self.source.peek()? != Some(b'\n') {
                self.gap.has_spaces = true;
                if let Some(line) = self.gap.lines.get_mut(self.gap.breaks as usize) {
                    line.push(byte);
                }
            }
        }
        Ok(())
    }

    /// Adds bytes to the next word until one `ends` it, or until it is too long to be any word.
    #[inline]
    fn read_until(&mut self, ends: impl Fn(u8) -> bool) -> io::Result<()> {
        while !self.next.is_cut()
            && let Some(byte) = self.source.peek()?.filter(|&byte| !ends(byte))
        {
            self.source.consume(1);
            self.next.push(byte);
        }
        Ok(())
    }
}

#[cold]
fn fault(line: u64, untidiness: Untidiness, text: &[&[u8]]) -> (u64, LayoutFault) {
    (line, LayoutFault { untidiness, text: Excerpt::of(&text.concat()) })
}
