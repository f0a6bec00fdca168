//! Enforces the limits that the kernel does not enforce for us.

use super::tree::{Process, Tree};
use crate::toolkit::process::meter::Meter;
use crate::toolkit::process::os::resources::{is_held_up_by_us, output_bytes};
use crate::toolkit::process::{ExceededLimit, Limits, Quota};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;

pub struct Watchdog {
    tree: Tree,
    limits: Limits,
    /// What the program's folder may hold. It is `None` without the sandbox, where
    /// files and processes are not limited.
    quota: Option<Quota>,
    folder: PathBuf,
    /// The program's folder in `/proc`. The sandbox's rule for `/proc/self` is tied to that
    /// folder's inode, which the kernel would forget if nobody held it open.
    _own_proc: Option<File>,
    pub meter: Meter,
}

impl Watchdog {
    pub const INTERVAL: Duration = Duration::from_millis(10);

    pub fn new(program: Pid, limits: Limits, quota: Option<Quota>, folder: PathBuf) -> Self {
        Watchdog {
            tree: Tree::new(program),
            limits,
            quota,
            folder,
            _own_proc: File::open(format!("/proc/{}", program.as_raw_pid())).ok(),
            meter: Meter::new(limits, Watchdog::INTERVAL),
        }
    }

    /// Measures the program now, and names a limit that it has broken.
    pub fn look(&mut self) -> io::Result<Option<ExceededLimit>> {
        let sandboxed = self.quota.is_some();
        let most = if sandboxed { Limits::PROCESSES } else { usize::MAX };
        let was_held_up = is_held_up_by_us()?;
        let processes = self.tree.processes(most)?;
        let threads: u64 = processes.iter().map(|process| process.threads).sum();
        if processes.len() > most || (sandboxed && threads > Limits::THREADS) {
            return Ok(Some(ExceededLimit::Processes));
        }

        if was_held_up || is_held_up_by_us()? {
            self.meter.skip_time();
        } else {
            self.meter.count_time(processes.iter().any(|process| process.is_busy(&processes)));
        }
        let ticks: u64 = processes.iter().map(|process| process.ticks).sum();
        let cpu = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        self.meter.record(cpu, self.memory_past_the_limit(&processes));

        let is_deep = |process: &Process| process.stack_bytes() > Some(self.limits.memory / 2);
        let overfull = sandboxed && self.is_overfull_with(deleted_bytes(&processes));
        Ok(match self.meter.excess(output_bytes()?) {
            Some(ExceededLimit::Memory) if processes.iter().any(is_deep) => {
                Some(ExceededLimit::Stack)
            }
            Some(excess @ (ExceededLimit::Memory | ExceededLimit::Output)) => Some(excess),
            other => overfull.then_some(ExceededLimit::Disk).or(other),
        })
    }

    /// Does nothing on Linux. A process that leaves the program's group becomes our child once its
    /// parent dies, and is killed then.
    pub fn end_strays(&self) {}

    pub fn folder_is_overfull(&self) -> bool {
        self.is_overfull_with(0)
    }

    fn is_overfull_with(&self, deleted_bytes: u64) -> bool {
        self.quota.is_some_and(|Quota { bytes, files }| {
            let left = bytes.checked_sub(deleted_bytes);
            left.is_none_or(|bytes| holds_more_than(&self.folder, Quota { bytes, files }))
        })
    }

    /// The processes' total memory, or 0 if their resident sizes add up to no more than the limit.
    /// Each process's peak is read from the kernel at the end anyway. Measuring now stops a program
    /// early, and catches processes that pass the limit only together.
    fn memory_past_the_limit(&self, processes: &[Process]) -> u64 {
        let resident = |process: &Process| process.resident_pages * page_size() as u64;
        let mut total: u64 = processes.iter().map(resident).sum();
        if total <= self.limits.memory {
            return 0;
        } else if processes.len() > 1 {
            // Pages that a child shares with its parent count once.
            let share = |process: &Process| {
                process.proportional_bytes().unwrap_or_else(|| resident(process))
            };
            total = processes.iter().map(share).sum();
        }
        total
    }
}

fn deleted_bytes(processes: &[Process]) -> u64 {
    let files: HashMap<_, _> = processes.iter().flat_map(Process::deleted_files).collect();
    files.values().sum()
}

/// Whether `folder` holds more than `quota`. A folder that cannot be measured
/// counts as too full.
fn holds_more_than(folder: &Path, quota: Quota) -> bool {
    let mut total = 0;
    for (count, entry) in WalkDir::new(folder).min_depth(1).into_iter().enumerate() {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) if metadata.is_file() => total += metadata.len(),
            Ok(_) => {}
            Err(error) => {
                if error.io_error().is_none_or(|error| error.kind() != ErrorKind::NotFound) {
                    return true;
                }
            }
        }
        if total > quota.bytes || count >= quota.files {
            return true;
        }
    }
    false
}
