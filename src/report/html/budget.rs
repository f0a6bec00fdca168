//! Sharing the room on a page.

/// Bytes that are dealt out by weight. What one claim does not use goes to those after it, so the
/// claims that need least for their weight should come first.
pub struct Budget {
    bytes: u64,
    /// Of the claims that are still to come.
    weight: u64,
}

impl Budget {
    pub fn new(bytes: u64, total_weight: u64) -> Budget {
        Budget { bytes, weight: total_weight }
    }

    /// What the next claim may use.
    pub fn share(&self, weight: u64) -> u64 {
        self.bytes * weight / self.weight
    }

    /// Settles the next claim, which may have used more than its share.
    pub fn spend(&mut self, weight: u64, bytes: u64) {
        self.bytes = self.bytes.saturating_sub(bytes);
        self.weight -= weight;
    }
}
