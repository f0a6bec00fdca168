//! What the three command lines share.

mod ending;
mod manual;
mod rules;

pub use ending::{exit_status, note, print, print_result};
pub use manual::ManualFlags;
pub use rules::{CheckingFlags, DataFlags, GoalFlag, MaxCasesFlag, seed_or_fresh};
