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

mod case_error;
mod case_line;
mod cases;
mod decoding;
mod instructions;
#[doc(hidden)]
mod layout;
mod padded;
mod prediction;
mod resemblance;
mod wording;
mod words;
mod write;

pub use case_error::CaseFileError;
pub use cases::CaseReader;
pub use instructions::{InstructionReader, Token};
pub use wording::Excerpt;
pub use write::input_text;

#[doc(hidden)]
pub use {
    layout::{LayoutFault, Untidiness},
    wording::{counted, printable},
    write::{AnswerWriter, write_input},
};

pub(crate) use {
    case_error::EditionHint,
    decoding::decoded,
    prediction::Predicted,
    resemblance::{OutputStart, editions_of_input, nearest_instructions},
    wording::name_of_character,
    words::WordReader,
};

/// White space is exactly these four bytes.
#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}
