//! What Linux adds to `unix/`: the sandbox, tracing, and a reliable way to end every descendant.

mod confine;
mod syscalls;
mod trace;
mod tree;
mod watchdog;

pub use confine::{SYSTEM_PATHS, check_sandbox, is_open_to_all};
pub use watchdog::Watchdog;

use super::job::{Job, Usage};
use super::os::resources::{OPEN_FILES, SPARE_THREADS, largest_file, set_limit};
use rustix::fs::{FallocateFlags, MemfdFlags, SealFlags, fallocate, fcntl_add_seals, memfd_create};
use rustix::io::Errno;
use rustix::process::{
    Pid, PidfdFlags, Resource, Signal, getpid, pidfd_open, set_child_subreaper,
    set_parent_process_death_signal,
};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use tree::{Load, Tree};

pub const TRACES_FILES: bool = true;
pub const ENDS_EVERY_DESCENDANT: bool = true;
/// Without this, `wait4` passes over children that were made by `clone`.
pub const WAIT_FLAGS: i32 = libc::__WALL;

/// A path to our own executable that still works if the file is replaced while we run.
pub fn own_executable() -> PathBuf {
    "/proc/self/exe".into()
}

pub fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

pub fn orphans() -> io::Result<impl Iterator<Item = Pid>> {
    Tree::children()
}

/// Becomes readable when `program` has ended.
pub fn exit_notice(program: Pid) -> io::Result<OwnedFd> {
    Ok(pidfd_open(program, PidfdFlags::empty())?)
}

/// Copies `input` to a regular file, as on a judge: programs seek in it, map it or ask its size.
pub fn input_file(mut input: impl Read) -> io::Result<File> {
    let mut file =
        File::from(memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    io::copy(&mut input, &mut file)?;
    file.rewind()?;
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

pub fn output_file() -> io::Result<File> {
    Ok(memfd_create("output", MemfdFlags::CLOEXEC)?.into())
}

/// Calls `run` with tracing, and adds to its result the files that the program tried to use. Paths
/// below `folder` are given relative to it.
pub fn traced(
    folder: &Path,
    run: impl FnOnce(Option<UnixStream>) -> io::Result<Usage>,
) -> io::Result<Usage> {
    let (ours, theirs) = UnixStream::pair()?;
    std::thread::scope(|scope| {
        let recorder =
            std::thread::Builder::new().spawn_scoped(scope, || trace::record(&ours, folder))?;
        let usage = run(Some(theirs))?;
        Ok(Usage { traced: recorder.join().expect("recording does not panic"), ..usage })
    })
}

/// The last steps between `fork` and `exec`.
pub fn prepare_child(job: &Job, folder: &Path, tracer: Option<&UnixStream>) -> io::Result<()> {
    if job.sandbox.is_some() {
        set_limit(Resource::Fsize, largest_file(job), false)?;
        set_limit(Resource::Nofile, OPEN_FILES, false)?;
        // This stops a program that forks faster than the watchdog can notice. The kernel does not
        // apply this limit to root.
        if let Some(load) = Load::now() {
            set_limit(Resource::Nproc, load.threads + SPARE_THREADS, false)?;
        }
    }
    make_repeatable();
    set_parent_process_death_signal(Some(Signal::KILL))?;
    job.sandbox.iter().try_for_each(|sandbox| confine::confine_files(sandbox, folder))?;
    // Where the kernel or a container refuses to trace, nothing is recorded.
    tracer.iter().for_each(|tracer| drop(trace::install_filter(tracer)));
    job.sandbox.iter().try_for_each(|_| syscalls::restrict())
}

/// Makes a program's use of memory the same in every run. A kernel or a container may refuse either
/// call, and the run is then still valid.
#[allow(unsafe_code)]
fn make_repeatable() {
    // Huge pages would make resident memory depend on the machine.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    // With the same addresses in every run, a program that strays out of bounds gets the same
    // verdict each time. Older sanitizers even crash at random if addresses are randomised.
    // SAFETY: the call takes no pointers, and changes only how `exec` lays out memory.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}

/// Whether a disk quota is used up. A quota does not show in the disk's free space, so this tries
/// to reserve some room.
pub fn is_over_quota(folder: &Path) -> bool {
    let probe = tempfile::tempfile_in(folder).map_err(|error| Errno::from_io_error(&error));
    let reserved =
        probe.and_then(|file| fallocate(file, FallocateFlags::empty(), 0, 1 << 20).map_err(Some));
    matches!(reserved, Err(Some(Errno::NOSPC | Errno::DQUOT)))
}

/// How many processes the kernel has killed for lack of memory since it started.
pub fn kills_for_memory() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
