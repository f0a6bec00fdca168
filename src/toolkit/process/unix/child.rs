//! Starting a program, ending it with all that it started, and adding up what they used.

use super::resources::{cpu_seconds, set_limit};
use crate::toolkit::process::job::Job;
use crate::toolkit::process::{Ending, sandbox};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Signal, kill_process, kill_process_group};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub struct Launched {
    /// A child that has not been waited for, and leads a process group.
    pub program: Pid,
    /// The CPU time that the child spent on setting itself up, before it became the program.
    pub setup_cpu: Duration,
}

/// Starts `job`. With a `tracer` socket, the files that it uses are reported to the other end.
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
    // Nothing arrives if the child was killed before `exec`. The later `wait4` reports that.
    let _ = from_child.read_exact(&mut micros);
    let setup_cpu = Duration::from_micros(u64::from_ne_bytes(micros));
    Ok(Launched { program: Pid::from_child(&child), setup_cpu })
}

fn set_limits(job: &Job) -> io::Result<()> {
    // A program may raise this limit, as deeply recursive ones do. The memory limit still binds it.
    set_limit(Resource::Stack, job.stack_bytes, true)?;
    // A limit of 0 would still let the system pipe a core dump to a crash reporter, but 1 does not.
    set_limit(Resource::Core, 1, false)?;
    set_limit(Resource::Cpu, cpu_seconds(job), false)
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

/// What some processes used, by the kernel's own count.
#[derive(Default)]
pub struct Spent {
    /// The CPU time of all of them together.
    pub cpu: Duration,
    /// The largest peak, in bytes.
    pub memory: u64,
}

impl Spent {
    /// What this process itself has used so far.
    #[allow(unsafe_code)]
    fn by_us() -> Spent {
        let mut spent = Spent::default();
        // SAFETY: `rusage` holds only integers, and the pointer is to a live one.
        spent.add(&unsafe {
            let mut usage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            usage
        });
        spent
    }

    fn add(&mut self, usage: &libc::rusage) {
        for time in [usage.ru_utime, usage.ru_stime] {
            self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        // macOS counts bytes, and the other systems KiB.
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        self.memory = self.memory.max(usage.ru_maxrss as u64 * unit);
    }

    /// Reaps `child`, or any child if -1, and adds its usage. `None` if `WNOHANG` finds none ended.
    #[allow(unsafe_code)]
    fn wait(&mut self, child: i32, options: i32) -> io::Result<Option<Ending>> {
        let mut status = 0;
        // SAFETY: `rusage` holds only integers, and both pointers are to live values.
        let (ended, usage) = unsafe {
            let mut usage = std::mem::zeroed();
            (libc::wait4(child, &mut status, options | sandbox::WAIT_FLAGS, &mut usage), usage)
        };
        if ended < 0 {
            return Err(io::Error::last_os_error());
        }
        self.add(&usage);
        Ok((ended > 0).then(|| match libc::WIFSIGNALED(status) {
            true => Ending::Signal(libc::WTERMSIG(status)),
            false => Ending::Exit(libc::WEXITSTATUS(status)),
        }))
    }
}

/// Kills `program` and all that it started, and says how it ended and what they used.
///
/// Signals go only to children that we have not yet waited for, whose ids cannot have been reused.
pub fn end_everything(program: Pid) -> io::Result<(Ending, Spent)> {
    // In the sandbox nothing can leave the group, so this one call is enough.
    let _ = kill_process_group(program, Signal::KILL);
    // Some systems refuse to signal a process that has ended.
    match kill_process(program, Signal::KILL) {
        Ok(()) | Err(Errno::SRCH) => {}
        Err(error) => return Err(error.into()),
    }
    let mut spent = Spent::default();
    let ending = spent.wait(program.as_raw_pid(), 0)?.expect("it waits until the child ends");
    loop {
        match spent.wait(-1, libc::WNOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => {
                for orphan in sandbox::orphans()? {
                    let _ = kill_process(orphan, Signal::KILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
            Err(_no_children) => return Ok((ending, spent)),
        }
    }
}
