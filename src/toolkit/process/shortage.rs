//! What the machine withholds from a run, and whether that is why the run failed.
//!
//! Most programs never notice that a resource is short, so a shortage alone does not stop us from
//! running them. A run gets FAIL only if it ends in a way that the shortage would cause. A program
//! cannot fake that by printing an error, because we always measure the shortage ourselves.

use super::{Size, os};
use std::path::PathBuf;
use std::{fmt, io};

/// A resource of which the machine gives less than a run is entitled to, and how much it gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code))]
pub enum Shortage {
    Stack(u64),
    CpuSeconds(u64),
    AddressSpace(u64),
    DataSegment(u64),
    FileSize(u64),
    OpenFiles(u64),
    Processes(u64),
    /// The machine has less memory than the limit allows.
    Memory(u64),
    /// The kernel has been killing processes for lack of memory.
    MemoryExhausted,
    /// There is little room left in this folder.
    Disk(PathBuf),
}

impl Shortage {
    /// The shortage that made one of our own calls to the system fail, if one did.
    pub(crate) fn behind(error: &io::Error) -> Option<Shortage> {
        let said = error.to_string();
        let mut all = os::inherited_shortages().into_iter();
        all.find(|shortage| shortage.is_named_in(&said))
    }

    /// A limit on address space or data, which is the likely cause if a tool does not work at all.
    /// Many tools reserve far more than they use, and each words that failure differently.
    pub(crate) fn of_address_space() -> Option<Shortage> {
        let is_of_address_space =
            |shortage: &_| matches!(shortage, Shortage::AddressSpace(_) | Shortage::DataSegment(_));
        os::inherited_shortages().into_iter().find(is_of_address_space)
    }

    /// Whether `text` has a phrase with which a system, compiler or runtime reports this shortage.
    pub(crate) fn is_named_in(&self, text: &str) -> bool {
        const NO_THREAD: [&str; 4] = [
            "temporarily unavailable",
            "start new thread",
            "native thread",
            "create new os thread",
        ];
        const NO_MEMORY: [&str; 4] =
            ["memory exhausted", "out of memory", "cannot allocate", "failed to map"];
        let words: &[&str] = match self {
            // Pascal's runtime catches the fault itself, and may report a full stack in the same
            // words as a bad pointer.
            Shortage::Stack(_) => &["runtime error 202", "runtime error 216", "eaccessviolation"],
            Shortage::AddressSpace(_) | Shortage::DataSegment(_) => {
                &[NO_MEMORY, NO_THREAD].concat()
            }
            Shortage::FileSize(_) => &["file too large", "file size limit"],
            Shortage::OpenFiles(_) => &["too many open files", "error 24"],
            Shortage::Processes(_) => &NO_THREAD,
            Shortage::MemoryExhausted => &["killed signal"],
            Shortage::Disk(_) => &["no space left", "quota exceeded", "disk full", "error 101"],
            Shortage::CpuSeconds(_) | Shortage::Memory(_) => &[],
        };
        let text = text.to_ascii_lowercase();
        words.iter().any(|words| text.contains(words))
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, flag) = match self {
            Shortage::Stack(bytes) => (format!("the stack to {}", Size(*bytes)), 's'),
            Shortage::CpuSeconds(seconds) => (format!("CPU time to {seconds} s"), 't'),
            Shortage::AddressSpace(bytes) => (format!("address space to {}", Size(*bytes)), 'v'),
            Shortage::DataSegment(bytes) => (format!("data to {}", Size(*bytes)), 'd'),
            Shortage::FileSize(bytes) => (format!("the size of a file to {}", Size(*bytes)), 'f'),
            Shortage::OpenFiles(count) => (format!("open files to {count}"), 'n'),
            Shortage::Processes(count) => (format!("processes and threads to {count}"), 'u'),
            Shortage::Memory(bytes) => {
                return write!(f, "this machine has only {} of memory", Size(*bytes));
            }
            Shortage::MemoryExhausted => return f.write_str("this machine ran out of memory"),
            Shortage::Disk(folder) => {
                return write!(f, "no space is left on the disk of {}", folder.display());
            }
        };
        write!(
            f,
            "this machine limits {what} (ulimit -H{flag}), which may be what stopped it; \
             judge it where that limit is higher"
        )
    }
}
