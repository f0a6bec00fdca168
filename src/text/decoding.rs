//! From the bytes of a file to UTF-8 in a buffer.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

const BUFFER_SIZE: usize = 64 * 1024;
/// The buffer starts small, because zeroing a large one takes longer than checking a short output.
const FIRST_BUFFER_SIZE: usize = 4096;

/// Reads again when a signal interrupts a read. The decoder must not see the interruption, or it
/// can lose the last character.
pub(crate) struct Uninterrupted<R>(R);

impl<R: Read> Read for Uninterrupted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

/// Drops a byte-order mark and turns UTF-16 into UTF-8. All other bytes pass unchanged.
pub(crate) fn decoded<R: Read>(source: R) -> DecodeReaderBytes<Uninterrupted<R>, Vec<u8>> {
    // `strip_bom` makes a file that holds only a byte-order mark read as empty. As a side effect,
    // it also drops a second such mark from UTF-16.
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(Uninterrupted(source))
}

/// A [`decoded`] stream with a buffer.
pub(super) struct Decoded<R> {
    source: DecodeReaderBytes<Uninterrupted<R>, Vec<u8>>,
    /// The bytes that have arrived but are not yet consumed are `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        let source = decoded(source);
        Decoded { source, buffer: vec![0; FIRST_BUFFER_SIZE], start: 0, end: 0, exhausted: false }
    }

    /// The bytes that can be consumed without waiting for more.
    #[inline(always)]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Like [`Decoded::buffered`], but waits for more if there are none. It is empty only at the
    /// end of the stream.
    #[inline(always)]
    pub fn fill(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end && !self.exhausted {
            self.read_more()?;
        }
        Ok(self.buffered())
    }

    /// The next byte, which stays unconsumed.
    #[inline(always)]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.fill()?.first().copied())
    }

    /// Moves past this many of the buffered bytes.
    #[inline(always)]
    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    #[inline(never)]
    fn read_more(&mut self) -> io::Result<()> {
        if self.end == self.buffer.len() {
            self.buffer.resize(BUFFER_SIZE, 0);
        }
        let len = self.source.read(&mut self.buffer)?;
        (self.start, self.end, self.exhausted) = (0, len, len == 0);
        Ok(())
    }
}
