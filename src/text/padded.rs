//! Short texts that are compared or copied in a single machine instruction.

/// A text of at most [`PaddedText::WIDTH`] bytes, padded with zeros to that width.
#[derive(Clone, Copy, PartialEq, Eq)]
// A size that is a power of two makes an array of these quick to index.
#[repr(align(64))]
pub(super) struct PaddedText {
    pub padded: [u8; PaddedText::WIDTH],
    /// All ones over the text, and zeros over the padding.
    mask: [u8; PaddedText::WIDTH],
    pub len: u8,
}

impl PaddedText {
    pub const WIDTH: usize = 16;

    /// `first` followed by `second`, if they fit.
    pub fn new(first: &[u8], second: &[u8]) -> Option<PaddedText> {
        let (mut padded, len) = ([0; PaddedText::WIDTH], first.len() + second.len());
        padded.get_mut(first.len()..len)?.copy_from_slice(second);
        padded[..first.len()].copy_from_slice(first);
        let mask = std::array::from_fn(|index| if index < len { 0xff } else { 0 });
        Some(PaddedText { padded, mask, len: len as u8 })
    }

    /// The text without its padding.
    pub fn text(&self) -> &[u8] {
        &self.padded[..self.len.into()]
    }

    /// Whether `window` starts with the text.
    #[inline(always)]
    pub fn starts(&self, window: &[u8; PaddedText::WIDTH]) -> bool {
        let [window, text, mask] = [*window, self.padded, self.mask].map(u128::from_ne_bytes);
        window & mask == text
    }
}
