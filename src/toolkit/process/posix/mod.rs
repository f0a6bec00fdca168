//! What macOS and the BSDs use in place of `linux/`. The feature `posix` selects it on Linux too.

mod watchdog;

pub use super::unconfined::*;
pub use watchdog::Watchdog;

use super::job::{Job, Usage};
use rustix::process::Pid;
use std::io::{self, PipeReader};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// A process that leaves the group and loses its parent between two looks cannot be found.
pub const ENDS_EVERY_DESCENDANT: bool = false;
pub const WAIT_FLAGS: i32 = 0;

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn orphans() -> io::Result<[Pid; 0]> {
    Ok([])
}

/// Becomes readable when `program` has ended. The program is still to be waited for then.
#[allow(unsafe_code)]
pub fn exit_notice(program: Pid) -> io::Result<PipeReader> {
    let (notice, closed_at_exit) = io::pipe()?;
    let is_only_stopped = move || {
        let (id, options) = (program.as_raw_pid() as _, libc::WEXITED | libc::WNOWAIT);
        // SAFETY: all zeros are a valid `siginfo_t`, and the pointer is to a live one.
        unsafe {
            let mut news: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, id, &mut news, options) == 0
                && news.si_code == libc::CLD_STOPPED
        }
    };
    thread::Builder::new().spawn(move || {
        // On macOS `waitid` also returns when the program is merely stopped, so we wait again.
        while is_only_stopped() {
            thread::sleep(Duration::from_millis(10));
        }
        drop(closed_at_exit);
    })?;
    Ok(notice)
}

pub fn traced(
    _folder: &Path,
    run: impl FnOnce(Option<UnixStream>) -> io::Result<Usage>,
) -> io::Result<Usage> {
    run(None)
}

pub fn prepare_child(_job: &Job, _folder: &Path, _tracer: Option<&UnixStream>) -> io::Result<()> {
    Ok(())
}

pub fn is_over_quota(_folder: &Path) -> bool {
    false
}

pub fn kills_for_memory() -> Option<u64> {
    None
}
