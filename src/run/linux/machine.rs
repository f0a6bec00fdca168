//! The limits that we inherit and the state of the machine, neither of which is a program's fault.

use super::launch::{self, OPEN_FILES};
use crate::run::Limits;
use crate::run::job::Job;
use crate::run::shortage::Shortage;
use rustix::fs::{FallocateFlags, fallocate};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

type Describe = fn(u64) -> Shortage;

const INHERITED: [(Resource, Describe); 7] = [
    (Resource::Fsize, Shortage::FileSize),
    (Resource::Cpu, Shortage::CpuSeconds),
    (Resource::Stack, Shortage::Stack),
    (Resource::Nofile, Shortage::OpenFiles),
    (Resource::As, Shortage::AddressSpace),
    (Resource::Data, Shortage::DataSegment),
    (Resource::Nproc, Shortage::Processes),
];

/// Raises the limits that our parent left us as far as we may, and undoes its other settings that
/// would reach a program. Supervisors and programs inherit the result.
#[allow(unsafe_code)]
pub(in crate::run) fn shed_inherited_limits() {
    for (resource, _) in INHERITED {
        let Rlimit { current, maximum } = getrlimit(resource);
        // The number of open files cannot be unlimited, and some tools loop over all of them.
        let wanted = (resource == Resource::Nofile).then_some(4 * OPEN_FILES);
        let is_enough = |limit: Option<u64>| limit.is_none_or(|it| wanted.is_some_and(|w| it >= w));
        // Only a privileged user may raise a hard limit, but anyone may go up to it.
        for maximum in [if is_enough(maximum) { maximum } else { wanted }, maximum] {
            let raised = if is_enough(maximum) { wanted } else { maximum };
            // Each program gets a stack of its own size, and ours is large enough.
            let stays = resource == Resource::Stack || is_enough(current);
            let current = if stays { current } else { raised };
            if setrlimit(resource, Rlimit { current, maximum }).is_ok() {
                break;
            }
        }
    }
    // SAFETY: neither call installs a handler.
    unsafe {
        // If this signal is ignored, the kernel does not tell us how a child ended.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        // A write of ours past the limit on a file's size then fails with an error that we can report.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Every hard limit that is left, however high.
pub(in crate::run) fn inherited_shortages() -> Vec<Shortage> {
    let finite = |(resource, describe): (_, Describe)| getrlimit(resource).maximum.map(describe);
    INHERITED.into_iter().filter_map(finite).collect()
}

/// Whether an inherited limit is below what `job` would otherwise be given.
pub fn falls_short_of(shortage: &Shortage, job: &Job) -> bool {
    match *shortage {
        Shortage::Stack(bytes) => bytes < job.stack_bytes,
        Shortage::CpuSeconds(seconds) => seconds < launch::cpu_seconds(job),
        Shortage::FileSize(bytes) => bytes < launch::largest_file(job),
        Shortage::OpenFiles(count) => count < OPEN_FILES,
        Shortage::Processes(count) => count < launch::SPARE_THREADS,
        _ => true,
    }
}

/// What the machine lacks right now.
pub fn present_shortages(job: &Job, earlier_kills: Option<u64>) -> Vec<Shortage> {
    let mut shortages = Vec::new();
    if installed_memory() < job.limits.memory {
        shortages.push(Shortage::Memory(installed_memory()));
    }
    if kills_for_memory() > earlier_kills {
        shortages.push(Shortage::MemoryExhausted);
    }
    let folder = job.folder.as_ref().map_or_else(std::env::temp_dir, PathBuf::from);
    let bytes = job.sandbox.as_ref().map_or(Limits::SCRATCH, |it| it.scratch_bytes);
    if lacks_room(&folder, bytes) {
        // The folder of a build is about to be removed, but the one around it stays.
        let lasting = folder.parent().filter(|_| job.folder.is_some()).unwrap_or(&folder);
        shortages.push(Shortage::Disk(lasting.into()));
    }
    shortages
}

/// Failing tools delete what they had written, so the disk need no longer be quite full. Asking for
/// the room finds a quota too, which the figures of the disk do not show.
fn lacks_room(folder: &Path, bytes: u64) -> bool {
    if rustix::fs::statvfs(folder).is_ok_and(|it| it.f_bavail.saturating_mul(it.f_frsize) < bytes) {
        return true;
    }
    let probe = tempfile::tempfile_in(folder).map_err(|error| Errno::from_io_error(&error));
    let reserved =
        probe.and_then(|it| fallocate(it, FallocateFlags::empty(), 0, 1 << 20).map_err(Some));
    matches!(reserved, Err(Some(Errno::NOSPC | Errno::DQUOT)))
}

/// The bytes of memory that the machine has.
pub(in crate::run) fn installed_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let machine = rustix::system::sysinfo();
        machine.totalram as u64 * u64::from(machine.mem_unit)
    });
    *BYTES
}

/// How many processes the kernel has killed for lack of memory since it started.
pub fn kills_for_memory() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}
