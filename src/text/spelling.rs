//! The seven instructions as text, and whole lines that can be compared in one step.

use crate::simulator::Move;

/// The line that ends the answer to a case.
pub const SUCCESS: &str = "success";

/// Every instruction: the moves in the order of [`Move::ALL`], then `success`.
pub fn spellings() -> [&'static str; 7] {
    std::array::from_fn(|index| Move::ALL.get(index).map_or(SUCCESS, |step| step.as_str()))
}

/// The instruction that `text` was probably meant to be.
pub fn nearest_instruction(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    let likeness = |it: &str| strsim::normalized_damerau_levenshtein(&text, &it.to_lowercase());
    let scored = spellings().map(|it| (likeness(it), it));
    let (best, instruction) = scored.into_iter().rev().max_by(|x, y| x.0.total_cmp(&y.0))?;
    (best >= 0.55).then_some(instruction)
}

/// A short line, its end included, padded to a fixed width.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub bytes: [u8; Line::WIDTH],
    mask: [u8; Line::WIDTH],
    pub len: u8,
}

impl Line {
    pub const WIDTH: usize = 16;

    /// `text` and a line feed, if they fit.
    pub fn new(text: &[u8]) -> Option<Line> {
        let mut bytes = [0; Line::WIDTH];
        *bytes.get_mut(text.len())? = b'\n';
        bytes[..text.len()].copy_from_slice(text);
        let mask = std::array::from_fn(|index| if index <= text.len() { 0xff } else { 0 });
        let len = text.len() as u8 + 1;
        Some(Line { bytes, mask, len })
    }

    /// The lines of a clean answer, indexed like [`spellings`].
    pub fn clean() -> [Line; 7] {
        spellings().map(|text| Line::new(text.as_bytes()).expect("instructions are short"))
    }

    /// Zero if `window` starts with this line.
    #[inline(always)]
    pub fn difference(&self, window: &[u8; Line::WIDTH]) -> u128 {
        (u128::from_ne_bytes(*window) ^ u128::from_ne_bytes(self.bytes))
            & u128::from_ne_bytes(self.mask)
    }
}
