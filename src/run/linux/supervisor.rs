//! The process that starts one program, watches it and cleans up after it.

use super::confine::confine;
use super::scratch::Scratch;
use super::tree::{Load, Tree};
use super::watchdog::Watchdog;
use crate::run::job::{Job, Usage};
use crate::run::{Ending, Excess};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions, getpid, getrlimit, kill_process,
    kill_process_group, pidfd_open, set_child_subreaper, set_parent_process_death_signal,
    setrlimit, wait,
};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitStatus};
use std::time::Duration;

/// The `argv[0]` that makes a process a supervisor.
pub(super) const NAME: &str = "jugs-supervisor";

/// Far above [`Limits::THREADS`](crate::run::Limits::THREADS), as other runs draw on it too.
const SPARE_THREADS: u64 = 8192;
const WATCH_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// If this process was started as a supervisor, does that job and exits.
pub fn supervise_if_asked() {
    if std::env::args_os().next().is_none_or(|name| name != NAME) {
        return;
    }
    let usage = supervise().map_err(|error| error.to_string());
    let reply = || {
        let mut control = File::from(io::stdin().as_fd().try_clone_to_owned()?);
        control.write_all(&serde_json::to_vec(&usage)?)
    };
    process::exit(reply().is_err().into());
}

fn supervise() -> io::Result<Usage> {
    let mut job: Job = serde_json::from_str(&io::stdin().lines().next().unwrap_or(Ok("".into()))?)?;
    // Freed now, or the program would start with it in its peak memory.
    let input = input_file(std::mem::take(&mut job.input))?;
    let scratch;
    let folder = match &job.folder {
        Some(folder) => Path::new(folder),
        None => {
            scratch = Scratch::new()?;
            scratch.path()
        }
    }
    .to_owned();
    let limits = job.limits;
    let scratch_bytes = job.sandbox.as_ref().map(|sandbox| sandbox.scratch_bytes);

    set_child_subreaper(Some(getpid()))?;
    let mut program = launch(job, input, folder.clone())?;
    let mut watchdog = Watchdog::new(Pid::from_child(&program), limits, scratch_bytes, folder);
    let stopped_for = watch(&program, &mut watchdog);
    let status = end_everything(&mut program)?;

    let (cpu, memory) = usage_of_children();
    let (cpu, memory) = (cpu.max(watchdog.cpu), memory.max(watchdog.memory));
    let ending = match status.signal() {
        Some(signal) => Ending::Signal(signal),
        None => Ending::Exit(status.code().unwrap_or_default()),
    };
    // A short excess can fall between two looks, and must count all the same.
    let overfull = ending == Ending::Signal(libc::SIGXFSZ) || watchdog.folder_is_overfull(0);
    let excesses = [
        stopped_for?,
        (memory > limits.memory).then_some(Excess::Memory),
        (cpu > limits.time).then_some(Excess::Time),
        overfull.then_some(Excess::Disk),
    ];
    Ok(Usage { ending, excess: excesses.into_iter().flatten().min(), cpu, memory })
}

/// A regular file, as on a judge: programs seek in it, map it or ask for its size.
fn input_file(text: String) -> io::Result<File> {
    let mut file =
        File::from(memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

#[allow(unsafe_code)]
fn launch(job: Job, input: File, folder: PathBuf) -> io::Result<Child> {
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
    let prepare = move || {
        set_limits(&job)?;
        job.sandbox.as_ref().map_or(Ok(()), |sandbox| confine(sandbox, &folder))
    };
    // SAFETY: this process has one thread, so no lock is held at `fork` and the child may allocate.
    unsafe { command.pre_exec(prepare) };
    command.spawn().map_err(|error| io::Error::other(format!("{name}: {error}")))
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
    fix_addresses();
    // Huge pages would make resident memory depend on the machine. Not every kernel has them.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// With the same addresses in every run, a program that reads or writes out of bounds gets the same
/// verdict each time. Older sanitizers even crash at random without it. Containers may refuse.
#[allow(unsafe_code)]
fn fix_addresses() {
    // SAFETY: the call takes no pointers, and changes only how `exec` lays out memory.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}

/// Returns when the program exits, breaks a limit or is no longer wanted.
fn watch(program: &Child, watchdog: &mut Watchdog) -> io::Result<Option<Excess>> {
    let exit = pidfd_open(Pid::from_child(program), PidfdFlags::empty())?;
    let control = io::stdin();
    loop {
        let mut events = [PollFd::new(&exit, PollFlags::IN), PollFd::new(&control, PollFlags::IN)];
        if retry_on_intr(|| poll(&mut events, Some(&WATCH_INTERVAL)))? > 0 {
            return Ok(None);
        } else if let Some(excess) = watchdog.look()? {
            return Ok(Some(excess));
        }
    }
}

/// Signals go only to children that we have not yet waited for, whose ids cannot have been reused.
fn end_everything(program: &mut Child) -> io::Result<ExitStatus> {
    // In the sandbox nothing can leave the group, so this one call is enough.
    let _ = kill_process_group(Pid::from_child(program), Signal::KILL);
    program.kill()?;
    let status = program.wait()?;
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => {
                for orphan in Tree::children()? {
                    let _ = kill_process(orphan, Signal::KILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
            Err(_no_children) => return Ok(status),
        }
    }
}

/// The total CPU time and the largest peak memory of the processes waited for.
#[allow(unsafe_code)]
fn usage_of_children() -> (Duration, u64) {
    // SAFETY: `rusage` holds only integers, and the pointer is to a live one.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    (duration(usage.ru_utime) + duration(usage.ru_stime), usage.ru_maxrss as u64 * 1024)
}
