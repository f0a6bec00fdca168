//! Reading and writing case files and answers.
//!
//! ```
//! use jugs::simulator::Goal;
//! use jugs::text::CaseReader;
//!
//! let spreadsheet = "\u{feff}A,B,C\r\n3,5,4\r\n";
//! let cases = CaseReader::new(spreadsheet.as_bytes(), Goal::Either).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(cases[0].to_string(), "3 5 4");
//! # Ok::<(), jugs::text::CaseFileError>(())
//! ```

mod case_line;
mod cases;
mod excerpt;
mod instructions;
mod layout;
mod spelling;
mod write;

pub use cases::{CaseFileError, CaseReader};
pub use excerpt::Excerpt;
pub use instructions::{InstructionReader, Token};

#[doc(hidden)]
pub use {
    excerpt::printable,
    spelling::SUCCESS,
    write::{AnswerWriter, case_file, counted},
};

pub(crate) use {
    excerpt::name_of_character,
    layout::describe_layout,
    spelling::{nearest_instructions, spellings},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

const BUFFER_SIZE: usize = 64 * 1024;

pub(crate) type Decoded<R> = DecodeReaderBytes<Uninterrupted<R>, Vec<u8>>;

/// Reads again after a signal. The decoder must not see one, or it can lose the last character.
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

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
///
/// `strip_bom` makes a file of nothing but a mark empty. With it, UTF-16 loses a second mark too.
pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(Uninterrupted(source))
}

/// White space is exactly these four bytes.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}
