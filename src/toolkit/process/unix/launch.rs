//! Starting a program: all that happens between `fork` and `exec`.

use super::reaper::Spent;
use crate::toolkit::process::job::Job;
use crate::toolkit::process::{Limits, sandbox};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// How many threads a run may add to those that the machine already has. This is far above
/// [`Limits::THREADS`], because the kernel counts the threads of all runs together.
pub const SPARE_THREADS: u64 = 8192;
/// A sandboxed process may have so many files open.
pub const OPEN_FILES: u64 = 1024;

pub struct Launched {
    /// A child that has not been waited for, and leads a process group.
    pub program: Pid,
    /// The CPU time that the child spent on setting itself up, before it became the program.
    pub setup_cpu: Duration,
}

/// With a `tracer`, the program's use of files is recorded at its other end.
#[allow(unsafe_code)]
pub fn launch(
    job: Job,
    input: File,
    folder: PathBuf,
    tracer: Option<UnixStream>,
) -> io::Result<Launched> {
    // The previous program shared these descriptors, and may have changed their flags.
    fcntl_setfl(io::stdout(), OFlags::empty())?;
    fcntl_setfl(io::stderr(), OFlags::empty())?;

    let (executable, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(executable);
    command.args(arguments).stdin(input).current_dir(&folder).process_group(0);
    if job.merge_streams {
        command.stderr(io::stdout());
    }
    if job.sandbox.is_some() {
        command.env_clear().env("HOME", &folder);
    }
    command.env("TMPDIR", &folder).envs(job.environment.iter().map(|(name, value)| (name, value)));
    let (mut from_child, mut to_us) = io::pipe()?;
    let prepare = move || {
        set_limits(&job)?;
        reset_inherited_settings();
        sandbox::prepare_child(&job, &folder, tracer.as_ref())?;
        to_us.write_all(&(Spent::by_us().cpu.as_micros() as u64).to_ne_bytes())
    };
    // SAFETY: our only other thread is the tracer's, which waits for this child and shares no lock
    // with it. The C library keeps its allocator usable across `fork`.
    unsafe { command.pre_exec(prepare) };
    let child = command.spawn()?;
    drop(command);

    let mut micros = [0; 8];
    // Nothing comes if the child was killed before `exec`, which waiting for it will show.
    let _ = from_child.read_exact(&mut micros);
    let setup_cpu = Duration::from_micros(u64::from_ne_bytes(micros));
    Ok(Launched { program: Pid::from_child(&child), setup_cpu })
}

/// Sets a limit of this process, as far as the hard limit allows.
pub fn set_limit(resource: Resource, value: u64, may_raise: bool) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(value.min(maximum.unwrap_or(u64::MAX)));
    let maximum = if may_raise { maximum } else { current };
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}

fn set_limits(job: &Job) -> io::Result<()> {
    // A program may raise this limit, as deeply recursive ones do. The memory limit still binds it.
    set_limit(Resource::Stack, job.stack_bytes, true)?;
    // A limit of 0 would still let the system pipe a core dump to a crash reporter, but 1 does not.
    set_limit(Resource::Core, 1, false)?;
    set_limit(Resource::Cpu, cpu_seconds(job), false)
}

/// The kernel's limit on CPU time. It matters only if the watchdog is held up. It is generous
/// because the kernel enforces it by counting clock ticks, which overcharges on a busy machine.
pub fn cpu_seconds(job: &Job) -> u64 {
    job.limits.time.as_secs().saturating_mul(2).saturating_add(3)
}

/// The kernel's limit on the size of a file, of which standard output is one. It is a byte more
/// than is allowed, so that a file that reaches it has broken a limit.
pub fn largest_file(job: &Job) -> u64 {
    let scratch_bytes = job.sandbox.as_ref().map_or(Limits::SCRATCH, |it| it.scratch_bytes);
    scratch_bytes.max(job.limits.output) + 1
}

/// Resets the ignored signals and the umask, which a program would otherwise inherit from us.
#[allow(unsafe_code)]
fn reset_inherited_settings() {
    for signal in 1..32 {
        // SAFETY: this installs no handler. It fails for the two signals that cannot be ignored.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
}
