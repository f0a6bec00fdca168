//! What macOS and the BSDs use in place of `linux/`. The feature `posix` selects it on Linux too.
//!
//! A running program is watched with `ps`, the only process listing that these systems share.

pub use super::unconfined::*;

use super::job::{Job, Usage};
use super::meter::Meter;
use super::os::resources::{is_held_up_by_us, output_bytes};
use super::{ExceededLimit, Limits};
use rustix::process::{Pid, Signal, kill_process};
use std::collections::HashMap;
use std::io::{self, PipeReader};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

/// False: a process that leaves the group and loses its parent between two polls cannot be found.
pub const ENDS_EVERY_DESCENDANT: bool = false;
pub const WAIT_FLAGS: i32 = 0;

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn orphans() -> io::Result<[Pid; 0]> {
    Ok([])
}

/// A pipe that becomes readable when `program` has ended. The caller must still reap the program.
#[allow(unsafe_code)]
pub fn exit_notice(program: Pid) -> io::Result<PipeReader> {
    let (notice, closed_at_exit) = io::pipe()?;
    let is_only_stopped = move || {
        let (id, options) = (program.as_raw_pid() as _, libc::WEXITED | libc::WNOWAIT);
        // SAFETY: all zeros are a valid `siginfo_t`, and the pointer is to a live one.
        unsafe {
            let mut news: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, id, &mut news, options) == 0
                && news.si_code == libc::CLD_STOPPED
        }
    };
    thread::Builder::new().spawn(move || {
        // On macOS `waitid` also returns when the program is merely stopped, so we wait again.
        while is_only_stopped() {
            thread::sleep(Duration::from_millis(10));
        }
        drop(closed_at_exit);
    })?;
    Ok(notice)
}

pub fn traced(
    _folder: &Path,
    run: impl FnOnce(Option<UnixStream>) -> io::Result<Usage>,
) -> io::Result<Usage> {
    run(None)
}

pub fn prepare_child(_job: &Job, _folder: &Path, _tracer: Option<&UnixStream>) -> io::Result<()> {
    Ok(())
}

pub fn is_over_quota(_folder: &Path) -> bool {
    false
}

pub fn kills_for_memory() -> Option<u64> {
    None
}

const PS: &str = "/bin/ps";

pub struct Watchdog {
    program: i32,
    /// The program and its descendants at the last poll.
    living: Vec<Process>,
    /// The CPU time of each process that was ever seen.
    cpu: HashMap<i32, Duration>,
    pub meter: Meter,
}

impl Watchdog {
    /// The time between two polls. It is long because each poll starts `ps`, and most runs are then
    /// over before the first poll.
    pub const INTERVAL: Duration = Duration::from_millis(50);

    pub fn new(program: Pid, limits: Limits, _: Option<super::Quota>, _: PathBuf) -> Self {
        let meter = Meter::new(limits, Watchdog::INTERVAL);
        Watchdog { program: program.as_raw_pid(), living: Vec::new(), cpu: HashMap::new(), meter }
    }

    /// Measures the program now, and names a limit that it has broken.
    pub fn look(&mut self) -> io::Result<Option<ExceededLimit>> {
        let was_held_up = is_held_up_by_us()?;
        self.find_descendants()?;
        if was_held_up || is_held_up_by_us()? {
            self.meter.skip_time();
        } else {
            self.meter.count_time(self.living.iter().any(|process| process.is_busy(&self.living)));
        }
        self.cpu.extend(self.living.iter().map(|process| (process.id, Duration::ZERO)));
        self.living
            .iter()
            .for_each(|process| *self.cpu.entry(process.id).or_default() += process.cpu);
        // We take the largest process, because a sum would count shared pages twice.
        let memory =
            self.living.iter().map(|process| process.resident_kib * 1024).max().unwrap_or(0);
        self.meter.record(self.cpu.values().sum(), memory);
        Ok(self.meter.excess(output_bytes()?))
    }

    /// Kills the descendants that have left the program's process group. It lists them afresh
    /// first, so that no signal goes to a stale process id.
    pub fn end_strays(&mut self) {
        let program = self.program;
        let is_stray = |process: &&Process| process.group != program;
        if self.living.iter().any(|process| is_stray(&process)) && self.find_descendants().is_ok() {
            for stray in
                self.living.iter().filter(is_stray).filter_map(|process| Pid::from_raw(process.id))
            {
                let _ = kill_process(stray, Signal::KILL);
            }
        }
    }

    /// Only the sandbox limits files.
    pub fn folder_is_overfull(&self) -> bool {
        false
    }

    fn find_descendants(&mut self) -> io::Result<()> {
        let mut others = Process::all()?;
        let is_known = |process: &mut Process| {
            process.group == self.program || self.living.iter().any(|known| known.id == process.id)
        };
        let mut ours = Vec::from_iter(others.extract_if(.., is_known));
        let mut searched = 0;
        while let Some(parent) = ours.get(searched).map(|process| process.id) {
            ours.extend(others.extract_if(.., |process| process.parent == parent));
            searched += 1;
        }
        self.living = ours;
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
struct Process {
    id: i32,
    parent: i32,
    group: i32,
    resident_kib: u64,
    state: char,
    cpu: Duration,
}

impl Process {
    fn all() -> io::Result<Vec<Process>> {
        let columns = ["pid=", "ppid=", "pgid=", "rss=", "state=", "time="];
        let mut ps = Command::new(PS);
        ps.arg("-A").args(columns.into_iter().flat_map(|column| ["-o", column]));
        // Linux's `ps` describes only a process's first thread, unless `-L` lists every thread.
        ps.args(cfg!(target_os = "linux").then_some("-L"));
        let listed = ps.env_clear().stdin(Stdio::null()).output();
        let listed = listed.map_err(|error| io::Error::other(format!("{PS}: {error}")))?;
        let lines = String::from_utf8_lossy(&listed.stdout);
        match Vec::from_iter(lines.lines().filter_map(Process::parse)) {
            all if all.is_empty() => Err(io::Error::other(format!("{PS} lists no processes"))),
            all => Ok(all),
        }
    }

    fn parse(line: &str) -> Option<Process> {
        let [id, parent, group, resident, state, time] =
            Vec::from_iter(line.split_whitespace()).try_into().ok()?;
        let add = |sum: f64, part: &str| Some(sum * 60.0 + part.parse::<f64>().ok()?);
        Some(Process {
            id: id.parse().ok()?,
            parent: parent.parse().ok()?,
            group: group.parse().ok()?,
            resident_kib: resident.parse().ok()?,
            state: state.chars().next()?,
            cpu: Duration::try_from_secs_f64(time.split(':').try_fold(0.0, add)?).ok()?,
        })
    }

    /// Whether this process is running, or is waiting for a core or the disk. A disk wait is state
    /// `U` on macOS and `D` elsewhere, but a parent that waits after `vfork` has that state too.
    fn is_busy(&self, all: &[Process]) -> bool {
        let is_blocked = matches!(self.state, 'D' | 'U');
        self.state == 'R' || (is_blocked && all.iter().all(|other| other.parent != self.id))
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, Process};

    #[test]
    fn reads_times_with_hundredths_and_with_hours() {
        for (time, millis) in [("1:02.25", 62_250), ("01:00:03", 3_603_000)] {
            let cpu = Duration::from_millis(millis);
            let process = Process { id: 7, parent: 1, group: 5, resident_kib: 90, state: 'R', cpu };
            assert_eq!(Process::parse(&format!("   7  1 5   90 Rs+  {time}")), Some(process));
        }
    }
}
