//! Seeded randomness that never changes.
//!
//! A seed must give the same cases in every release. The ranges and shuffles of the rand crate
//! differ between its versions, so only the raw numbers of its ChaCha generator are used.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// A seed for a user who gave none. Its 48 bits are too many to find by trying them against a
/// leaked test, and few enough for a JSON number.
pub fn fresh_seed() -> u64 {
    rand::rng().next_u64() >> 16
}

pub(super) struct Stream(ChaCha8Rng);

impl Stream {
    pub fn new(seed: u64) -> Stream {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Stream(ChaCha8Rng::from_seed(key))
    }

    /// A uniform number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: u64) -> u64 {
        // Raw numbers from `unbiased` upwards are drawn again, because they would make small
        // results slightly more likely.
        let unbiased = u64::MAX - u64::MAX % bound;
        loop {
            let raw = self.0.next_u64();
            if raw < unbiased {
                return raw % bound;
            }
        }
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len() as u64) as usize])
    }
}
