//! A program and all that it starts, held in what Windows calls a job object.

#![allow(unsafe_code)]

#[cfg(feature = "wine")]
use super::wine;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// Resumes a suspended process. This call is undocumented. The documented one needs the handle
    /// of the first thread, which Rust's standard library does not expose.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// The most processes of a job whose memory is measured.
const MOST_PROCESSES: usize = 256;
const NANOS_PER_TICK: u64 = 100;

/// A program and its descendants. Windows ends them all when this is dropped, or if we die.
pub struct Family {
    job: OwnedHandle,
    program: Child,
    #[cfg(feature = "wine")]
    threads: wine::Threads,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one process id.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

impl Family {
    /// Starts `command`. Windows commits at most `most_committed` bytes to the whole job.
    pub fn start(mut command: Command, most_committed: u64) -> io::Result<Family> {
        // SAFETY: both arguments may be null, and the handle is new.
        let job = unsafe { own(CreateJobObjectW(null(), null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        limits.JobMemoryLimit = most_committed.try_into().unwrap_or(usize::MAX);
        let (handle, class) = (job.as_raw_handle(), JobObjectExtendedLimitInformation);
        let (pointer, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the pointer is to a live value of the type and size that this class takes.
        check(unsafe { SetInformationJobObject(handle, class, pointer, size) })?;

        // The program must be in the job before it starts a child, and Ctrl-C must reach only us.
        let flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
        let debugged = if cfg!(feature = "wine") { DEBUG_ONLY_THIS_PROCESS } else { 0 };
        let mut program = command.creation_flags(flags | debugged).spawn()?;
        // SAFETY: both handles are open.
        let started = check(unsafe {
            let process = program.as_raw_handle();
            (AssignProcessToJobObject(handle, process) != 0 && NtResumeProcess(process) >= 0).into()
        });
        started.inspect_err(|_| drop(program.kill()))?;
        Ok(Family {
            job,
            program,
            #[cfg(feature = "wine")]
            threads: wine::Threads::default(),
        })
    }

    /// Waits up to `time` for the program's main process, and returns whether it has ended.
    #[cfg(not(feature = "wine"))]
    pub fn ends_within(&self, time: Duration) -> bool {
        let (process, millis) = (self.program.as_raw_handle(), time.as_millis() as u32);
        // SAFETY: the handle is open.
        unsafe {
            WaitForSingleObject(process, millis) != windows_sys::Win32::Foundation::WAIT_TIMEOUT
        }
    }

    #[cfg(feature = "wine")]
    pub fn ends_within(&self, time: Duration) -> bool {
        wine::debug(&self.program, time)
    }

    /// Ends all the processes, and returns the exit status of the main process.
    pub fn end(&mut self) -> io::Result<i32> {
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        #[cfg(feature = "wine")]
        wine::stop_debugging(&self.program);
        let status = self.program.wait()?;
        // Until the processes are gone, they can write output and their folder cannot be removed.
        let deadline = Instant::now() + Duration::from_secs(10);
        while self.account()?.ActiveProcesses > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(status.code().unwrap_or(1))
    }

    /// The CPU time of all the processes so far, and their resident memory. The memory is the
    /// present sum or the highest peak of one process, whichever is larger.
    pub fn spent(&mut self) -> io::Result<(Duration, u64)> {
        let mut list = IdList { assigned: 0, listed: 0, ids: [0; _] };
        // SAFETY: `IdList` starts with the layout that this information class needs. If the list is
        // too short, it is still filled.
        let _ = unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        let ids = &list.ids[..MOST_PROCESSES.min(list.listed as usize)];

        // SAFETY: the call takes no pointers, and the handle is new.
        let open = |id| unsafe { own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) };
        let living = ids.iter().filter_map(|&id| open(id as u32).ok());
        let (mut sum, mut peak) = (0, memory_of(&self.program).PeakWorkingSetSize);
        for memory in living.map(|process| memory_of(&process)) {
            (sum, peak) = (sum + memory.WorkingSetSize, peak.max(memory.PeakWorkingSetSize));
        }

        let account = self.account()?;
        let ticks = (account.TotalUserTime + account.TotalKernelTime) as u64;
        #[cfg(feature = "wine")]
        let ticks = ticks.max(self.threads.ticks(ids));
        Ok((Duration::from_nanos(ticks * NANOS_PER_TICK), sum.max(peak) as u64))
    }

    fn account(&self) -> io::Result<JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: `account` has the type that this information class fills in.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut account) }?;
        Ok(account)
    }

    /// # Safety
    ///
    /// `T` must have the layout that `class` fills in.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> io::Result<()> {
        let (job, answer) = (self.job.as_raw_handle(), std::ptr::from_mut(answer).cast());
        let size = size_of::<T>() as u32;
        // SAFETY: the handle is open, and the pointer is to a live value of this size.
        check(unsafe { QueryInformationJobObject(job, class, answer, size, null_mut()) })
    }
}

/// The memory counters of `process`, or all zeros if they cannot be read.
fn memory_of(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&memory) as u32;
    // SAFETY: the handle is open, and the pointer is to a live value of this size.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut memory, size) };
    memory
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
///
/// `handle` must come straight from the call that opened it, or that failed to.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: the handle is open, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
