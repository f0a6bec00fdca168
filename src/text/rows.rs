//! The lines of a case file, one at a time.

use super::case_error::{MAX_LINE_BYTES, Reason};
use super::decoding::Decoded;
use std::io::Read;

/// Splits a stream at LF, CRLF or CR. It never looks past the end of a line, so that a case typed
/// at a terminal is answered at once.
pub(super) struct Rows<R> {
    source: Decoded<R>,
    /// The line last read, without its ending.
    pub text: Vec<u8>,
    /// Its number, from 1.
    pub line: u64,
    /// Whether it ended in CR, so that an LF right after it belongs to the same ending.
    after_cr: bool,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R) -> Self {
        Rows { source: Decoded::new(source), text: Vec::new(), line: 0, after_cr: false }
    }

    /// Reads the next line, and returns `false` if there is none.
    pub fn advance(&mut self) -> Result<bool, Reason> {
        self.text.clear();
        self.line += 1;
        loop {
            let available = self.source.fill()?;
            if available.is_empty() {
                return Ok(!self.text.is_empty());
            }
            if std::mem::take(&mut self.after_cr) && available[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\r', b'\n', available);
            let len = end.unwrap_or(available.len());
            self.text.extend_from_slice(&available[..len]);
            self.after_cr = available.get(len) == Some(&b'\r');
            self.source.consume(len + usize::from(end.is_some()));
            if self.text.len() > MAX_LINE_BYTES {
                return Err(Reason::LongLine);
            } else if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// Whether `count` whole lines with a digit in them have arrived already.
    pub fn has_lines_with_digits(&self, count: usize) -> bool {
        let mut rest = self.source.buffered().iter();
        (0..count)
            .all(|_| rest.any(u8::is_ascii_digit) && rest.any(|byte| matches!(byte, b'\r' | b'\n')))
    }
}
