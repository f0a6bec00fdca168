//! Plain `jugs-check`.

mod memory;
mod properties;
mod protocols;
mod verdicts;
