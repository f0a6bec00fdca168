//! Plain `jugs-check`.

mod memory;
mod properties;
mod protocols;
mod stray_text;
mod verdicts;
