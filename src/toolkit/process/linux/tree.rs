//! Finding a supervisor's descendants in `/proc`.

use rustix::process::Pid;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;

/// A process or thread as `/proc/PID/stat` describes it (see `proc_pid_stat(5)`).
pub struct Process {
    id: i32,
    parent: i32,
    group: i32,
    /// Running, or waiting for a core.
    runnable: bool,
    /// Waiting for a disk, or for the child of a `vfork`.
    blocked: bool,
    /// CPU time, with that of the children it has waited for.
    pub ticks: u64,
    pub threads: u64,
    pub resident_pages: u64,
}

impl Process {
    fn read(folder: &str, id: i32) -> Option<Process> {
        let mut line = [0; 1024];
        let len = File::open(format!("{folder}/{id}/stat")).ok()?.read(&mut line).ok()?;
        // The second field is the process's name in brackets, and the name may hold any bytes.
        let name_end = memchr::memrchr(b')', &line[..len])?;
        let fields: Vec<_> = str::from_utf8(&line[name_end..len]).ok()?.split(' ').collect();
        let field = |number: usize| fields.get(number - 2)?.parse::<u64>().ok();
        Some(Process {
            id,
            parent: field(4)? as i32,
            group: field(5)? as i32,
            runnable: *fields.get(1)? == "R",
            blocked: *fields.get(1)? == "D",
            ticks: field(14)? + field(15)? + field(16)? + field(17)?,
            threads: field(20)?,
            resident_pages: field(24)?,
        })
    }

    /// Merges in the state of all the process's threads. `/proc/PID/stat` describes only the first
    /// thread, which may sleep or have exited while the others work.
    fn with_its_threads(mut self) -> Process {
        if self.threads > 1 && !self.runnable {
            let folder = format!("/proc/{}/task", self.id);
            let ids = ids_in(&folder).unwrap_or_default();
            for thread in ids.into_iter().filter_map(|id| Process::read(&folder, id)) {
                self.runnable |= thread.runnable;
                self.blocked |= thread.blocked;
                self.resident_pages = self.resident_pages.max(thread.resident_pages);
            }
        }
        self
    }

    /// Whether this process is running, or is waiting for a core or the disk. A blocked process
    /// with a child in `all` is waiting for that child, and not for the disk.
    pub fn is_busy(&self, all: &[Process]) -> bool {
        self.runnable || (self.blocked && all.iter().all(|other| other.parent != self.id))
    }

    /// Resident bytes, with each shared page divided among its users. Slow to read.
    pub fn proportional_bytes(&self) -> Option<u64> {
        self.bytes_in("smaps_rollup", "Pss:")
    }

    pub fn stack_bytes(&self) -> Option<u64> {
        self.bytes_in("status", "VmStk:")
    }

    fn bytes_in(&self, file: &str, label: &str) -> Option<u64> {
        let summary = fs::read_to_string(format!("/proc/{}/{file}", self.id)).ok()?;
        let size = summary.lines().find_map(|line| line.strip_prefix(label))?;
        Some(size.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }

    /// The inode and size of each deleted file that the process keeps open, except its streams.
    pub fn deleted_files(&self) -> impl Iterator<Item = (u64, u64)> + use<> {
        let input = memory_device();
        let open = fs::read_dir(format!("/proc/{}/fd", self.id)).into_iter().flatten();
        open.filter_map(|entry| fs::metadata(entry.ok()?.path()).ok())
            .filter(move |file| file.is_file() && file.nlink() == 0 && Some(file.dev()) != input)
            .map(|file| (file.ino(), file.len()))
    }
}

/// The device number of memfd files, which exist only in memory.
fn memory_device() -> Option<u64> {
    let file = rustix::fs::memfd_create("probe", rustix::fs::MemfdFlags::CLOEXEC).ok()?;
    Some(File::from(file).metadata().ok()?.dev())
}

fn ids_in(folder: &str) -> io::Result<HashSet<i32>> {
    Ok(fs::read_dir(folder)?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect())
}

/// The descendants of this process. Not every kernel lists a process's children, so this goes
/// through all processes, and remembers which are not ours.
pub struct Tree {
    program: i32,
    foreign: Option<HashSet<i32>>,
}

impl Tree {
    pub fn new(program: Pid) -> Tree {
        Tree { program: program.as_raw_pid(), foreign: None }
    }

    pub fn children() -> io::Result<impl Iterator<Item = Pid>> {
        let all = ids_in("/proc")?.into_iter().filter_map(|id| Process::read("/proc", id));
        let us = std::process::id() as i32;
        Ok(all
            .filter(move |process| process.parent == us)
            .filter_map(|child| Pid::from_raw(child.id)))
    }

    /// The current descendants. The search may stop early once it has found more than `most`.
    pub fn processes(&mut self, most: usize) -> io::Result<Vec<Process>> {
        let us = std::process::id() as i32;
        let mut ids = ids_in("/proc")?;
        ids.remove(&us);
        let foreign = self.foreign.get_or_insert_with(|| older_than(self.program, &ids));
        foreign.retain(|id| ids.remove(id));

        let (mut ours, mut undecided) = (Vec::new(), Vec::new());
        for process in ids.into_iter().filter_map(|id| Process::read("/proc", id)) {
            if process.parent == us || process.group == self.program {
                ours.push(process.with_its_threads());
            } else if foreign.contains(&process.parent) {
                foreign.insert(process.id);
            } else {
                undecided.push(process);
            }
            if ours.len() > most {
                return Ok(ours);
            }
        }
        // Without the sandbox, a descendant can leave the process group.
        let mut searched = 0;
        while let Some(parent) = ours.get(searched).map(|process| process.id) {
            let children = undecided.extract_if(.., |process| process.parent == parent);
            ours.extend(children.map(Process::with_its_threads));
            searched += 1;
        }
        Ok(ours)
    }
}

/// The whole machine, as `/proc/loadavg` describes it.
pub struct Load {
    pub threads: u64,
    newest_id: i32,
}

impl Load {
    pub fn now() -> Option<Load> {
        let line = fs::read_to_string("/proc/loadavg").ok()?;
        let (threads, newest_id) = line.trim_end().split_once('/')?.1.split_once(' ')?;
        Some(Load { threads: threads.parse().ok()?, newest_id: newest_id.parse().ok()? })
    }
}

/// The `ids` of the processes that began before `program`, and so cannot descend from it. The
/// kernel hands out ids in ascending order, so younger processes have ids between the program's and
/// the newest. Knowing this saves reading every process on the machine.
fn older_than(program: i32, ids: &HashSet<i32>) -> HashSet<i32> {
    match Load::now().map(|load| load.newest_id) {
        Some(newest) if program <= newest => {
            ids.iter().copied().filter(|id| !(program..=newest).contains(id)).collect()
        }
        _ => HashSet::new(),
    }
}
