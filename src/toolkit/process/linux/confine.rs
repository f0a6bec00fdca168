//! Entering the sandbox: Landlock for files, seccomp for everything else.

use super::syscalls;
use crate::toolkit::process::SetupError;
use crate::toolkit::process::job::Sandbox;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};
use std::io;
use std::path::Path;

/// Only the first version is used, so the sandbox is the same on every kernel that has Landlock.
const LANDLOCK: ABI = ABI::V1;

/// What every program may read: the system's programs and libraries, and facts about the hardware.
pub const SYSTEM_PATHS: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/usr/share/zoneinfo",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/self",
    "/sys/devices/system/cpu",
];

/// Fails unless the kernel has what the sandbox needs.
pub fn check_sandbox() -> Result<(), SetupError> {
    let lacking = |what| move |_| SetupError::NoSandbox(what);
    empty_ruleset().map_err(lacking("Landlock is missing or turned off (it needs Linux 5.13)"))?;
    // A seccomp filter binds only the thread that installs it, so a spare thread can try it out.
    let trial = std::thread::spawn(syscalls::restrict).join();
    match trial {
        Ok(Ok(())) => Ok(()),
        _ => Err(SetupError::NoSandbox(
            "seccomp is missing, or the processor is not x86-64 or AArch64",
        )),
    }
}

/// Whether every process may open `path`: it leads to the process's own files, or is `/dev/null`.
pub fn is_open_to_all(path: &Path) -> bool {
    let open = ["/proc/self", "/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null"];
    open.iter().any(|open| path.starts_with(open))
}

/// Restricts the file access of this process and its descendants. Call this between `fork` and
/// `exec`, and then call [`syscalls::restrict`].
pub fn confine_files(sandbox: &Sandbox, folder: &Path) -> io::Result<()> {
    close_inherited_files()?;
    restrict_files(sandbox, folder).map_err(io::Error::other)?;
    // Drop all capabilities except root's right to read regardless of permissions, so that root can
    // run other users' programs and toolchains. Landlock still limits what can be read.
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    let inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?)
}

fn empty_ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .create()
}

fn restrict_files(sandbox: &Sandbox, folder: &Path) -> Result<(), RulesetError> {
    let read = AccessFs::from_read(LANDLOCK);
    let special = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    let write = AccessFs::from_all(LANDLOCK) & !special;
    empty_ruleset()?
        .add_rules(path_beneath_rules(SYSTEM_PATHS, read))?
        .add_rules(path_beneath_rules(&sandbox.readable, read))?
        .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], write))?
        .add_rules(path_beneath_rules(&sandbox.writable, write))?
        .restrict_self()
        .map(drop)
}

/// Landlock does not govern files that are open already, such as those a shell passed to us.
#[allow(unsafe_code)]
fn close_inherited_files() -> io::Result<()> {
    // SAFETY: the call takes no pointers, and only marks descriptors to be closed by `exec`.
    match unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
