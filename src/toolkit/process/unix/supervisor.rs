//! The process that runs one program after another, watches each and cleans up after it.
//!
//! Its standard input is a socket. A request is a line of JSON, with the job and the length of the
//! program's input, and then that input. The reply is a line of JSON.

use super::child::{Launched, end_everything, launch};
use super::resources::output_bytes;
use crate::toolkit::process::job::{Job, Usage};
use crate::toolkit::process::sandbox::{self, Watchdog};
use crate::toolkit::process::{Ending, ExceededLimit};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::Pid;
use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process;

/// The `argv[0]` that makes a process a supervisor.
pub(super) const NAME: &str = "jugs-supervisor";

/// If this process was started as a supervisor, does that job and exits.
pub fn supervise_if_asked() {
    if std::env::args_os().next().is_some_and(|name| name == NAME) {
        process::exit(serve().is_err().into());
    }
}

fn serve() -> io::Result<()> {
    sandbox::adopt_orphans()?;
    let mut control = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    while let Some(request) = control.by_ref().lines().next() {
        let (job, input_bytes): (Job, u64) = serde_json::from_str(&request?)?;
        let mut request = control.by_ref().take(input_bytes);
        let input = sandbox::input_file(&mut request);
        // After an error, the rest of the input must still be taken off the socket.
        io::copy(&mut request, &mut io::sink())?;
        let usage =
            input.and_then(|input| supervise(job, input)).map_err(|error| error.to_string());
        control.get_mut().write_all((serde_json::to_string(&usage)? + "\n").as_bytes())?;
    }
    Ok(())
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
    match job.trace {
        true => sandbox::traced(&folder, |tracer| measure(job, input, tracer, folder.clone())),
        false => measure(job, input, None, folder),
    }
}

fn measure(
    job: Job,
    mut input: File,
    tracer: Option<UnixStream>,
    folder: PathBuf,
) -> io::Result<Usage> {
    let limits = job.limits;
    let quota = job.sandbox.as_ref().map(|sandbox| sandbox.quota);
    let Launched { program, setup_cpu } = launch(job, input.try_clone()?, folder.clone(), tracer)?;
    let mut watchdog = Watchdog::new(program, limits, quota, folder);
    let stopped_for = watch(program, &mut watchdog);
    watchdog.end_strays();
    let (ending, spent) = end_everything(program)?;

    let overfull = ending == Ending::Signal(libc::SIGXFSZ) || watchdog.folder_is_overfull();
    let excess = stopped_for?.into_iter().chain(overfull.then_some(ExceededLimit::Disk)).min();
    watchdog.meter.record(spent.cpu.saturating_sub(setup_cpu), spent.memory);
    Ok(watchdog.meter.usage(ending, excess, output_bytes()?, input.stream_position()?))
}

/// Returns when the program exits, breaks a limit or is no longer wanted.
fn watch(program: Pid, watchdog: &mut Watchdog) -> io::Result<Option<ExceededLimit>> {
    let exit = sandbox::exit_notice(program)?;
    let interval = Timespec::try_from(Watchdog::INTERVAL).expect("it is short");
    let control = io::stdin();
    loop {
        let mut events = [PollFd::new(&exit, PollFlags::IN), PollFd::new(&control, PollFlags::IN)];
        if retry_on_intr(|| poll(&mut events, Some(&interval)))? > 0 {
            return Ok(None);
        } else if let Some(excess) = watchdog.look()? {
            return Ok(Some(excess));
        }
    }
}

/// An empty folder that is removed on drop, whatever a program has made in it.
struct Scratch(PathBuf);

impl Scratch {
    fn new() -> io::Result<Scratch> {
        let private = Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("jugs-run-").permissions(private).tempdir()?;
        Ok(Scratch(folder.keep()))
    }

    fn path(&self) -> &Path {
        &self.0
    }

    /// A program can nest folders deeper than a path can reach, and take their permissions away. So
    /// each folder is unlocked and moved to the top before it is emptied.
    fn remove(&self) -> io::Result<()> {
        let unlock = |folder: &Path| fs::set_permissions(folder, Permissions::from_mode(0o700));
        let mut lifted = Vec::new();
        let mut next = Some(self.0.clone());
        unlock(&self.0)?;
        while let Some(folder) = next {
            for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
                if entry.file_type()?.is_dir() {
                    let top = tempfile::tempdir_in(&self.0)?.keep();
                    unlock(&entry.path())?;
                    fs::rename(entry.path(), &top)?;
                    lifted.push(top);
                } else {
                    fs::remove_file(entry.path())?;
                }
            }
            if folder != self.0 {
                fs::remove_dir(folder)?;
            }
            next = lifted.pop();
        }
        fs::remove_dir(&self.0)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0).or_else(|_| self.remove());
    }
}
