//! Ending a program with all that it started, and adding up what they used.

use crate::toolkit::process::{Ending, sandbox};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::io;
use std::time::Duration;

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
    pub fn by_us() -> Spent {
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

    /// Waits for `child`, or for any if it is -1. `None` if none has ended, under `WNOHANG`.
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
    kill_process(program, Signal::KILL)
        .or_else(|it| (it == Errno::SRCH).then_some(()).ok_or(it))?;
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
