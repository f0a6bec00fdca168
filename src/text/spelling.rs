//! The seven instructions as text, and whole lines that can be compared in one step.

use crate::simulator::Move;

/// The line that ends the answer to a case.
pub const SUCCESS: &str = "success";

/// Every instruction: the moves in the order of [`Move::ALL`], then `success`.
pub fn spellings() -> [&'static str; 7] {
    std::array::from_fn(|index| Move::ALL.get(index).map_or(SUCCESS, |step| step.as_str()))
}

/// The instructions that `text` was most probably meant to be, if it is like any.
pub fn nearest_instructions(text: &str) -> Vec<&'static str> {
    const LEAST_LIKENESS: f64 = 0.55;
    let text = text.to_lowercase();
    let likeness = |it: &str| strsim::normalized_damerau_levenshtein(&text, &it.to_lowercase());
    let best = spellings().map(likeness).into_iter().fold(LEAST_LIKENESS, f64::max);
    spellings().into_iter().filter(|it| likeness(it) == best).collect()
}

/// A short line, its end included, padded to a fixed width.
#[derive(Clone, Copy)]
#[repr(align(64))]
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

/// Two lines that together take 16 to 32 bytes, as their first 16 and their last 16.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct LinePair {
    head: [u8; Line::WIDTH],
    tail: [u8; Line::WIDTH],
    /// Where the tail starts.
    shift: u8,
}

impl LinePair {
    pub const WIDTH: usize = 2 * Line::WIDTH;

    /// `None` if they are too short, which no pour and other move are.
    pub fn new(first: &Line, second: &Line) -> Option<LinePair> {
        let mut bytes = [0; LinePair::WIDTH];
        bytes[..Line::WIDTH].copy_from_slice(&first.bytes);
        bytes[first.len.into()..][..Line::WIDTH].copy_from_slice(&second.bytes);
        let text = &bytes[..usize::from(first.len + second.len)];
        let (&head, &tail) = (text.first_chunk()?, text.last_chunk()?);
        Some(LinePair { head, tail, shift: (text.len() - Line::WIDTH) as u8 })
    }

    /// Its length, if `window` starts with it.
    #[inline(always)]
    pub fn len_at_start_of(&self, window: &[u8; 2 * LinePair::WIDTH]) -> Option<usize> {
        // This changes no shift, but spares the tests of the bounds.
        let shift = usize::from(self.shift) % LinePair::WIDTH;
        let (head, tail) = (&window[..Line::WIDTH], &window[shift..][..Line::WIDTH]);
        // Without an early exit, this compiles to a few vector instructions.
        let mut same = true;
        for at in 0..Line::WIDTH {
            same &= (head[at] == self.head[at]) & (tail[at] == self.tail[at]);
        }
        same.then_some(shift + Line::WIDTH)
    }
}
