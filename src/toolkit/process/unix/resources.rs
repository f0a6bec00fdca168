//! The kernel's limits on a run, and the two streams that a program shares with its supervisor.

use crate::toolkit::process::Limits;
use crate::toolkit::process::job::Job;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io;

/// How many threads a run may add to those that the machine already has. This is far above
/// [`Limits::THREADS`], because the kernel counts the threads of all runs together.
pub const SPARE_THREADS: u64 = 8192;
/// The most files that a sandboxed process may have open.
pub const OPEN_FILES: u64 = 1024;

/// Sets a limit of this process, as far as the hard limit allows.
pub fn set_limit(resource: Resource, value: u64, may_raise: bool) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(value.min(maximum.unwrap_or(u64::MAX)));
    let maximum = if may_raise { maximum } else { current };
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}

/// The kernel's limit on CPU time. It matters only if the watchdog is held up. It is generous
/// because the kernel enforces it by counting clock ticks, which overcharges on a busy machine.
pub fn cpu_seconds(job: &Job) -> u64 {
    job.limits.time.as_secs().saturating_mul(2).saturating_add(3)
}

/// The kernel's limit on the size of any file, including standard output. It is one byte more than
/// we allow, so that a file that reaches this size has broken our limit.
pub fn largest_file(job: &Job) -> u64 {
    let scratch_bytes = job.sandbox.as_ref().map_or(Limits::SCRATCH, |sandbox| sandbox.quota.bytes);
    scratch_bytes.max(job.limits.output) + 1
}

/// The size of the program's standard output, which is also the supervisor's standard output.
pub fn output_bytes() -> io::Result<u64> {
    Ok(rustix::fs::fstat(io::stdout())?.st_size as u64)
}

/// Whether the pipe of standard error is full, so that the program may be waiting for its reader.
pub fn is_held_up_by_us() -> io::Result<bool> {
    let stderr = io::stderr();
    Ok(poll(&mut [PollFd::new(&stderr, PollFlags::OUT)], Some(&Timespec::default()))? == 0)
}
