//! The seed of a command that was given none.

use super::note;
use crate::generate::fresh_seed;

/// The seed given, or else a new one. A new one is told on standard error, so that the user can
/// repeat the command.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        note(format_args!("seed: {seed}"));
        seed
    })
}
