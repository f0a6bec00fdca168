//! Starting a program: all that happens between `fork` and `exec`.

use super::confine::confine;
use super::reaper::Spent;
use super::tree::Load;
use crate::run::job::Job;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, getrlimit, set_parent_process_death_signal, setrlimit,
};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// Far above [`Limits::THREADS`](crate::run::Limits::THREADS), as other runs draw on it too.
const SPARE_THREADS: u64 = 8192;

pub struct Launched {
    /// A child that has not been waited for, and leads a process group.
    pub program: Pid,
    /// The part of its CPU time that was ours.
    pub setup_cpu: Duration,
}

#[allow(unsafe_code)]
pub fn launch(job: Job, input: File, folder: PathBuf) -> io::Result<Launched> {
    // The last program shared these, and may have made them non-blocking.
    fcntl_setfl(io::stdout(), OFlags::empty())?;
    fcntl_setfl(io::stderr(), OFlags::empty())?;

    let (executable, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let name = Path::new(executable).display().to_string();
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
        make_repeatable();
        set_parent_process_death_signal(Some(Signal::KILL))?;
        job.sandbox.as_ref().map_or(Ok(()), |sandbox| confine(sandbox, &folder))?;
        to_us.write_all(&(Spent::by_us().cpu.as_micros() as u64).to_ne_bytes())
    };
    // SAFETY: this process has one thread, so no lock is held at `fork` and the child may allocate.
    unsafe { command.pre_exec(prepare) };
    let child = command.spawn().map_err(|error| io::Error::other(format!("{name}: {error}")))?;
    drop(command);

    let mut micros = [0; 8];
    // Nothing comes if the child was killed before `exec`, which waiting for it will show.
    let _ = from_child.read_exact(&mut micros);
    let setup_cpu = Duration::from_micros(u64::from_ne_bytes(micros));
    Ok(Launched { program: Pid::from_child(&child), setup_cpu })
}

fn set_limits(job: &Job) -> io::Result<()> {
    let set = |resource, value: u64, may_raise: bool| {
        let maximum = getrlimit(resource).maximum;
        let current = Some(value.min(maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current, maximum: if may_raise { maximum } else { current } })
    };
    // Programs that recurse deeply raise this themselves; the memory limit still binds them.
    set(Resource::Stack, job.stack_bytes, true)?;
    // Unlike 0, 1 also stops a dump that the system would pipe to a crash reporter.
    set(Resource::Core, 1, false)?;
    // In case the watchdog is stopped.
    set(Resource::Cpu, job.limits.time.as_secs().saturating_add(3), false)?;
    if let Some(sandbox) = &job.sandbox {
        set(Resource::Fsize, sandbox.scratch_bytes + 1, false)?;
        set(Resource::Nofile, 1024, false)?;
        // In case the watchdog is outrun. This counts all of a user's threads, and spares root.
        if let Some(load) = Load::now() {
            set(Resource::Nproc, load.threads + SPARE_THREADS, false)?;
        }
    }
    Ok(())
}

/// A kernel or a container may refuse either call, and the run is then still valid.
#[allow(unsafe_code)]
fn make_repeatable() {
    // Huge pages would make resident memory depend on the machine.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    // With the same addresses in every run, a program that strays out of bounds gets the same
    // verdict each time. Older sanitizers even crash at random without it.
    // SAFETY: the call takes no pointers, and changes only how `exec` lays out memory.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}
