//! Holding a running program to the limits that the kernel does not enforce for us.

use super::scratch;
use super::tree::{Process, Tree};
use crate::run::{Excess, Limits};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;
use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The time between two looks counts as no more than this. A look can come late on a busy or
/// suspended machine, and we do not know what the program did meanwhile.
const LONGEST_STEP: Duration = Duration::from_millis(50);

pub struct Watchdog {
    tree: Tree,
    limits: Limits,
    /// `None` without the sandbox, where files and processes are not limited.
    scratch_bytes: Option<u64>,
    folder: PathBuf,
    /// The program's folder in `/proc`. The sandbox's rule for `/proc/self` is tied to that folder's
    /// inode, which the kernel would forget if nobody held it open.
    _own_proc: Option<File>,
    last_look: Instant,
    waited: Duration,
    slept: Duration,
    pub cpu: Duration,
    pub memory: u64,
}

impl Watchdog {
    pub fn new(program: Pid, limits: Limits, scratch_bytes: Option<u64>, folder: PathBuf) -> Self {
        Watchdog {
            tree: Tree::new(program),
            limits,
            scratch_bytes,
            folder,
            _own_proc: File::open(format!("/proc/{}", program.as_raw_pid())).ok(),
            last_look: Instant::now(),
            waited: Duration::ZERO,
            slept: Duration::ZERO,
            cpu: Duration::ZERO,
            memory: 0,
        }
    }

    /// Measures the program now, and names a limit that it has broken.
    pub fn look(&mut self) -> io::Result<Option<Excess>> {
        let sandboxed = self.scratch_bytes.is_some();
        let most = if sandboxed { Limits::PROCESSES } else { usize::MAX };
        let was_held_up = is_held_up_by_us()?;
        let processes = self.tree.processes(most)?;
        let threads: u64 = processes.iter().map(|process| process.threads).sum();
        if processes.len() > most || (sandboxed && threads > Limits::THREADS) {
            return Ok(Some(Excess::Processes));
        }

        let step = self.last_look.elapsed().min(LONGEST_STEP);
        self.last_look = Instant::now();
        if !was_held_up && !is_held_up_by_us()? {
            self.waited += step;
            if !processes.iter().any(|process| process.is_busy(&processes)) {
                self.slept += step;
            }
        }
        let ticks: u64 = processes.iter().map(|process| process.ticks).sum();
        self.cpu = self.cpu.max(Duration::from_millis(ticks * 1000 / clock_ticks_per_second()));
        self.measure_memory(&processes);

        let too_large = self.memory > self.limits.memory;
        let is_deep = |process: &Process| process.stack_bytes() > Some(self.limits.memory / 2);
        let excesses = [
            (too_large && processes.iter().any(is_deep), Excess::Stack),
            (too_large, Excess::Memory),
            (output_bytes()? > self.limits.output, Excess::Output),
            (sandboxed && self.folder_is_overfull(deleted_bytes(&processes)), Excess::Disk),
            (self.cpu > self.limits.time, Excess::Time),
            (self.slept > self.limits.sleep(), Excess::Sleep),
            (self.waited > self.limits.patience(), Excess::Patience),
        ];
        Ok(excesses.into_iter().find_map(|(broken, excess)| broken.then_some(excess)))
    }

    pub fn folder_is_overfull(&self, deleted_bytes: u64) -> bool {
        self.scratch_bytes.is_some_and(|limit| {
            let left = limit.checked_sub(deleted_bytes);
            left.is_none_or(|left| scratch::holds_more_than(&self.folder, left))
        })
    }

    /// The kernel records the peak of each process, and we read that at the end. Looking now stops a
    /// program early, and catches processes that pass the limit only together.
    fn measure_memory(&mut self, processes: &[Process]) {
        let resident = |process: &Process| process.resident_pages * page_size() as u64;
        let mut total: u64 = processes.iter().map(resident).sum();
        if total <= self.limits.memory {
            return;
        } else if processes.len() > 1 {
            // Pages that a child shares with its parent count once.
            let share = |it: &Process| it.proportional_bytes().unwrap_or_else(|| resident(it));
            total = processes.iter().map(share).sum();
        }
        self.memory = self.memory.max(total);
    }
}

fn deleted_bytes(processes: &[Process]) -> u64 {
    let files: HashMap<_, _> = processes.iter().flat_map(Process::deleted_files).collect();
    files.values().sum()
}

/// The size of the program's standard output, which is ours too.
pub fn output_bytes() -> io::Result<u64> {
    Ok(rustix::fs::fstat(io::stdout())?.st_size as u64)
}

/// Whether the pipe of standard error is full, so that the program may be waiting for its reader.
fn is_held_up_by_us() -> io::Result<bool> {
    let stderr = io::stderr();
    Ok(poll(&mut [PollFd::new(&stderr, PollFlags::OUT)], Some(&Timespec::default()))? == 0)
}
