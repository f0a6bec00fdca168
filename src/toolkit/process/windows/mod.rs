//! Processes on Windows.

mod family;
mod stack;
mod supervisor;
#[cfg(feature = "wine")]
mod wine;

pub(crate) use stack::set_size as make_executable;
pub(crate) use supervisor::Supervisor;

use super::job::{Job, Symptom};
use super::shortage::Shortage;
use super::{Ending, Shell};
use std::path::Path;
use std::{env, io};
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

pub(crate) const EXECUTABLE_MARKS: &[&[u8]] = &[b"MZ"];

/// Windows passes on no limits like those of `ulimit`, so only the machine's memory can fall short.
#[derive(Debug)]
pub(crate) struct Machine {
    memory: u64,
}

impl Machine {
    pub fn now() -> Machine {
        Machine { memory: installed_memory() }
    }

    pub fn shortages(&self, job: &Job, _went_wrong: bool) -> Vec<Shortage> {
        Vec::from_iter((self.memory < job.limits.memory).then_some(Shortage::Memory(self.memory)))
    }
}

pub(crate) fn inherited_shortages() -> Vec<Shortage> {
    Vec::new()
}

/// Turns off the dialogs about a crash or a missing library, for every process that we start.
#[allow(unsafe_code)]
pub(crate) fn shed_inherited_limits() {
    // SAFETY: the call takes no pointers.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

#[allow(unsafe_code)]
pub(crate) fn installed_memory() -> u64 {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut memory = MEMORYSTATUSEX { dwLength: size, ..Default::default() };
    // SAFETY: the pointer is to a live value that holds its own size.
    match unsafe { GlobalMemoryStatusEx(&mut memory) } {
        0 => u64::MAX,
        _ => memory.ullTotalPhys,
    }
}

/// Does nothing, as no process is a supervisor here.
pub fn supervise_if_asked() {}

/// The command prompt sets `PROMPT`, and PowerShell does not.
pub(crate) fn shell() -> Shell {
    match ["PROMPT", "PSModulePath"].map(env::var_os) {
        [None, Some(_)] => Shell::PowerShell,
        _ => Shell::Cmd,
    }
}

pub(crate) fn is_executable(file: &Path) -> bool {
    file.is_file()
        && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

/// A folder below the user's own is private already.
pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)
}

/// How a process with this exit status ended. An exception leaves its code as the status. Those
/// codes are far from the small numbers, positive or negative, that programs return.
fn ending(code: i32) -> Ending {
    let is_exception = matches!(code as u32 >> 16, 0x8000 | 0xC000);
    if is_exception { Ending::Signal(code) } else { Ending::Exit(code) }
}

pub(crate) fn symptom(ending: Ending) -> Option<Symptom> {
    match ending {
        Ending::Signal(status::STATUS_STACK_OVERFLOW) => Some(Symptom::InvalidMemory),
        // `abort` exits with 3 in the old C library, and raises `STATUS_STACK_BUFFER_OVERRUN` in
        // the new library. An aborting Node.js exits with 134.
        Ending::Exit(3 | 134) | Ending::Signal(status::STATUS_STACK_BUFFER_OVERRUN) => {
            Some(Symptom::Aborted)
        }
        _ => None,
    }
}

/// An exception's name and what it usually means.
pub fn signal_name(code: i32) -> String {
    let name = match code {
        status::STATUS_ACCESS_VIOLATION => "an access violation",
        status::STATUS_STACK_OVERFLOW => "a stack overflow",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        status::STATUS_INTEGER_OVERFLOW => "an integer overflow",
        status::STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction, often a missing `return`",
        status::STATUS_HEAP_CORRUPTION => "a corrupted heap",
        status::STATUS_STACK_BUFFER_OVERRUN => "an abort or a failed safety check",
        status::STATUS_BREAKPOINT => "a breakpoint",
        _ => "an exception",
    };
    format!("{name} (0x{code:08X})")
}
