//! Ctrl-C as a flag, for commands that have something to clean up or to report first.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a shell reports for a command that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// The user asked to stop.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on, Ctrl-C, SIGTERM and SIGHUP set the flag and do not end the process.
pub fn catch() {
    static INSTALLED: Once = Once::new();
    // If the handler cannot be set, the signal ends the process as it did before.
    INSTALLED.call_once(|| drop(ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed))));
}

/// Whether the user asked to stop.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails if the user asked to stop.
pub fn check() -> Result<(), Interrupted> {
    if requested() { Err(Interrupted) } else { Ok(()) }
}

/// Whether the user asked to stop. Clears the flag, so that results can still be written.
pub fn acknowledge() -> bool {
    REQUESTED.swap(false, Ordering::Relaxed)
}
