//! The process that runs one program after another, watches each and cleans up after it.
//!
//! Its standard input is a socket. A request is a line of JSON, with the job and the length of the
//! program's input, and then that input. The reply is a line of JSON.

use super::launch::{Launched, launch};
use super::reaper::end_everything;
use super::scratch::Scratch;
use super::trace;
use super::watchdog::{Watchdog, output_bytes};
use crate::run::job::{Job, Usage};
use crate::run::{Ending, Excess};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, PidfdFlags, getpid, pidfd_open, set_child_subreaper};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process;

/// The `argv[0]` that makes a process a supervisor.
pub(super) const NAME: &str = "jugs-supervisor";

const WATCH_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// If this process was started as a supervisor, does that job and exits.
pub fn supervise_if_asked() {
    if std::env::args_os().next().is_some_and(|name| name == NAME) {
        process::exit(serve().is_err().into());
    }
}

fn serve() -> io::Result<()> {
    set_child_subreaper(Some(getpid()))?;
    let mut control = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    while let Some(request) = control.by_ref().lines().next() {
        let (job, input_bytes): (Job, u64) = serde_json::from_str(&request?)?;
        let mut request = control.by_ref().take(input_bytes);
        let input = input_file(&mut request);
        // After an error, the rest of the input must still be taken off the socket.
        io::copy(&mut request, &mut io::sink())?;
        let usage = input.and_then(|it| supervise(job, it)).map_err(|error| error.to_string());
        control.get_mut().write_all((serde_json::to_string(&usage)? + "\n").as_bytes())?;
    }
    Ok(())
}

/// A regular file, as on a judge: programs seek in it, map it or ask for its size.
fn input_file(mut input: impl Read) -> io::Result<File> {
    let mut file =
        File::from(memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    io::copy(&mut input, &mut file)?;
    file.rewind()?;
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

fn supervise(job: Job, input: File) -> io::Result<Usage> {
    let scratch;
    let folder = match &job.folder {
        Some(folder) => PathBuf::from(folder),
        None => {
            scratch = Scratch::new()?;
            scratch.path().to_owned()
        }
    };
    if !job.trace {
        return measure(job, input, None, folder);
    }
    let (ours, theirs) = UnixStream::pair()?;
    std::thread::scope(|scope| {
        let recorder =
            std::thread::Builder::new().spawn_scoped(scope, || trace::record(&ours, &folder))?;
        let usage = measure(job, input, Some(theirs), folder.clone())?;
        Ok(Usage { traced: recorder.join().expect("recording does not panic"), ..usage })
    })
}

fn measure(
    job: Job,
    mut input: File,
    tracer: Option<UnixStream>,
    folder: PathBuf,
) -> io::Result<Usage> {
    let limits = job.limits;
    let scratch_bytes = job.sandbox.as_ref().map(|sandbox| sandbox.scratch_bytes);
    let Launched { program, setup_cpu } = launch(job, input.try_clone()?, folder.clone(), tracer)?;
    let mut watchdog = Watchdog::new(program, limits, scratch_bytes, folder);
    let stopped_for = watch(program, &mut watchdog);
    let (ending, spent) = end_everything(program)?;

    let cpu = spent.cpu.saturating_sub(setup_cpu).max(watchdog.cpu);
    let (memory, output_bytes) = (spent.memory.max(watchdog.memory), output_bytes()?);
    // A short excess can fall between two looks of the watchdog, and must count all the same.
    let overfull = ending == Ending::Signal(libc::SIGXFSZ) || watchdog.folder_is_overfull(0);
    let too_large = memory > limits.memory;
    let excesses = [
        stopped_for?,
        (too_large && ending == Ending::Signal(libc::SIGSEGV)).then_some(Excess::Stack),
        too_large.then_some(Excess::Memory),
        (output_bytes > limits.output).then_some(Excess::Output),
        (cpu > limits.time).then_some(Excess::Time),
        overfull.then_some(Excess::Disk),
    ];
    let excess = excesses.into_iter().flatten().min();
    let input_bytes = input.stream_position()?;
    Ok(Usage { ending, excess, cpu, memory, output_bytes, input_bytes, traced: Vec::new() })
}

/// Returns when the program exits, breaks a limit or is no longer wanted.
fn watch(program: Pid, watchdog: &mut Watchdog) -> io::Result<Option<Excess>> {
    let exit = pidfd_open(program, PidfdFlags::empty())?;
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
