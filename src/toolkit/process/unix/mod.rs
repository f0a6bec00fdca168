//! Processes on Linux, macOS and the BSDs. Where those differ, it calls on `linux/` or `posix.rs`.

mod channel;
mod child;
mod machine;
pub(crate) mod resources;
mod supervisor;

pub(crate) use channel::Supervisor;
pub(crate) use machine::{Machine, inherited_shortages, installed_memory, shed_inherited_limits};
pub use supervisor::supervise_if_asked;

use super::job::Symptom;
use super::{Ending, Shell};
use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

/// How an executable begins: ELF, or on macOS Mach-O for one processor or for several.
pub(crate) const EXECUTABLE_MARKS: &[&[u8]] = match cfg!(target_vendor = "apple") {
    true => &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"],
    false => &[b"\x7fELF"],
};

pub(crate) fn shell() -> Shell {
    Shell::Posix
}

/// Sets the execute permission of `file`, because a sandboxed linker may not call `chmod`.
pub(crate) fn make_executable(file: &Path, _stack_bytes: u64) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o700))
}

pub(crate) fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

pub(crate) fn symptom(ending: Ending) -> Option<Symptom> {
    let Ending::Signal(signal) = ending else { return None };
    match signal {
        libc::SIGSEGV | libc::SIGBUS => Some(Symptom::InvalidMemory),
        libc::SIGABRT => Some(Symptom::Aborted),
        libc::SIGKILL | libc::SIGXCPU => Some(Symptom::Killed),
        libc::SIGXFSZ => Some(Symptom::FileTooLarge),
        _ => None,
    }
}

/// A signal's name and what it usually means.
pub fn signal_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (invalid memory access)",
        libc::SIGABRT => "SIGABRT (aborted)",
        libc::SIGFPE => "SIGFPE (arithmetic error, such as division by zero)",
        libc::SIGBUS => "SIGBUS (invalid memory access)",
        libc::SIGILL => "SIGILL (illegal instruction, often a missing `return`)",
        libc::SIGTRAP => "SIGTRAP (trap)",
        libc::SIGSYS => "SIGSYS (forbidden system call; the sandbox runs only 64-bit programs)",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGINT => "SIGINT",
        libc::SIGALRM => "SIGALRM",
        libc::SIGPIPE => "SIGPIPE",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}
