//! What the three command lines share.

mod ending;
mod manual;
mod page;
mod rules;
mod running;

pub use ending::{exit_status, note, print, print_result};
pub use manual::ManualFlags;
pub use page::{PageFlags, file_to_write};
pub use rules::{CheckingFlags, DataFlags, GoalFlag, MaxCasesFlag, seed_or_fresh};
pub use running::{RunningFlags, parse_size, parse_time};
