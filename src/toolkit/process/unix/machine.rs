//! The limits that we inherit and the state of the machine, neither of which is a program's fault.

use super::resources::{self, OPEN_FILES};
use crate::toolkit::process::job::Job;
use crate::toolkit::process::shortage::Shortage;
use crate::toolkit::process::{Limits, sandbox};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The machine as it was before our first run.
#[derive(Debug)]
pub struct Machine {
    earlier_kills: Option<u64>,
}

impl Machine {
    pub fn now() -> Machine {
        Machine { earlier_kills: sandbox::kills_for_memory() }
    }

    pub fn shortages(&self, job: &Job, went_wrong: bool) -> Vec<Shortage> {
        let mut shortages = inherited_shortages();
        shortages.retain(|shortage| falls_short_of(shortage, job));
        // The other shortages take longer to detect, and could only explain a run that went wrong.
        if went_wrong {
            shortages.extend(present_shortages(job, self.earlier_kills));
        }
        shortages
    }
}

type Describe = fn(u64) -> Shortage;

const INHERITED: &[(Resource, Describe)] = &[
    (Resource::Fsize, Shortage::FileSize),
    (Resource::Cpu, Shortage::CpuSeconds),
    (Resource::Stack, Shortage::Stack),
    (Resource::Nofile, Shortage::OpenFiles),
    #[cfg(not(target_os = "openbsd"))]
    (Resource::As, Shortage::AddressSpace),
    (Resource::Data, Shortage::DataSegment),
    (Resource::Nproc, Shortage::Processes),
];

/// Raises the limits that our parent left us as far as we may, and undoes its other settings that
/// would reach a program. Supervisors and programs inherit the result.
#[allow(unsafe_code)]
pub fn shed_inherited_limits() {
    for &(resource, _) in INHERITED {
        let Rlimit { current, maximum } = getrlimit(resource);
        // The number of open files cannot be unlimited, and some tools loop over all of them.
        let wanted = (resource == Resource::Nofile).then_some(4 * OPEN_FILES);
        let is_enough = |limit: Option<u64>| {
            limit.is_none_or(|limit| wanted.is_some_and(|wanted| limit >= wanted))
        };
        // Only a privileged user may raise a hard limit, but anyone may go up to it.
        for maximum in [if is_enough(maximum) { maximum } else { wanted }, maximum] {
            let raised = if is_enough(maximum) { wanted } else { maximum };
            // The soft limit on the stack stays, because each program is given its own at launch.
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
        // With this signal ignored, a write of ours past the limit on a file's size fails with an
        // error that we can report, and does not kill us.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Every hard limit that is still finite, even one too high to matter for a given job.
pub fn inherited_shortages() -> Vec<Shortage> {
    let finite = |(resource, describe): (_, Describe)| getrlimit(resource).maximum.map(describe);
    INHERITED.iter().copied().filter_map(finite).collect()
}

/// Whether an inherited limit is below what `job` would otherwise be given.
fn falls_short_of(shortage: &Shortage, job: &Job) -> bool {
    match *shortage {
        Shortage::Stack(bytes) => bytes < job.stack_bytes,
        Shortage::CpuSeconds(seconds) => seconds < resources::cpu_seconds(job),
        Shortage::FileSize(bytes) => bytes < resources::largest_file(job),
        Shortage::OpenFiles(count) => count < OPEN_FILES,
        Shortage::Processes(count) => count < resources::SPARE_THREADS,
        _ => true,
    }
}

/// What the machine lacks right now.
fn present_shortages(job: &Job, earlier_kills: Option<u64>) -> Vec<Shortage> {
    let mut shortages = Vec::new();
    if installed_memory() < job.limits.memory {
        shortages.push(Shortage::Memory(installed_memory()));
    }
    if sandbox::kills_for_memory() > earlier_kills {
        shortages.push(Shortage::MemoryExhausted);
    }
    let folder = job.folder.as_ref().map_or_else(std::env::temp_dir, PathBuf::from);
    let bytes = job.sandbox.as_ref().map_or(Limits::SCRATCH, |sandbox| sandbox.quota.bytes);
    if lacks_room(&folder, bytes) {
        // A build's folder is about to be removed, so the message names its parent.
        let lasting = folder.parent().filter(|_| job.folder.is_some()).unwrap_or(&folder);
        shortages.push(Shortage::Disk(lasting.into()));
    }
    shortages
}

/// Whether `folder` has room for fewer than `bytes`. Testing for a completely full disk would miss
/// the shortage, because a tool that fails deletes what it had written.
fn lacks_room(folder: &Path, bytes: u64) -> bool {
    rustix::fs::statvfs(folder)
        .is_ok_and(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) < bytes)
        || sandbox::is_over_quota(folder)
}

/// The bytes of memory that the machine has.
#[allow(unsafe_code)]
pub fn installed_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        // SAFETY: the call takes no pointers.
        let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
        u64::try_from(pages).map_or(u64::MAX, |pages| pages * rustix::param::page_size() as u64)
    });
    *BYTES
}
