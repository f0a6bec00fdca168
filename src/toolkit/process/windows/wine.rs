//! Support for the tests under Wine. It needs the feature `wine`, which no shipped binary has.
//!
//! When a program crashes, Wine starts its own debugger, which writes into the program's output.
//! Wine also gives a program whose stack overflows the exit status 0. So under Wine we are the
//! program's debugger, and end a crashing program as Windows would: with the code of its exception.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{
    CloseHandle, DBG_CONTINUE, DBG_EXCEPTION_NOT_HANDLED, FILETIME, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Diagnostics::Debug::*;
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::Threading::*;

/// The CPU time of each thread that was ever seen. Wine's job objects keep no account of CPU time.
#[derive(Default)]
pub struct Threads(HashMap<u32, u64>);

impl Threads {
    /// Measures the threads of `processes` again, and returns the ticks of all threads so far.
    pub fn ticks(&mut self, processes: &[usize]) -> u64 {
        let size = size_of::<THREADENTRY32>() as u32;
        let mut thread = THREADENTRY32 { dwSize: size, ..Default::default() };
        // SAFETY: the pointer is to a live value that holds its own size. If the snapshot could not
        // be made, each call with its handle fails.
        unsafe {
            let snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
            let mut found = Thread32First(snapshot, &mut thread);
            while found != 0 {
                if processes.contains(&(thread.th32OwnerProcessID as usize)) {
                    let ticks = self.0.entry(thread.th32ThreadID).or_default();
                    *ticks = ticks_of_thread(thread.th32ThreadID).max(*ticks);
                }
                found = Thread32Next(snapshot, &mut thread);
            }
            CloseHandle(snapshot);
        }
        self.0.values().sum()
    }
}

/// The CPU time of the thread `id` in ticks of 100 ns, or 0 if the thread has ended.
fn ticks_of_thread(id: u32) -> u64 {
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the pointers are to live values. If the thread has ended, each call fails.
    unsafe {
        let thread = OpenThread(THREAD_QUERY_LIMITED_INFORMATION, 0, id);
        GetThreadTimes(thread, &mut start, &mut end, &mut kernel, &mut user);
        CloseHandle(thread);
    }
    let ticks =
        |time: FILETIME| (u64::from(time.dwHighDateTime) << 32) | u64::from(time.dwLowDateTime);
    ticks(kernel) + ticks(user)
}

/// Acts as the debugger of `program` for no longer than `time`, and says whether it has ended.
pub fn debug(program: &Child, time: Duration) -> bool {
    let (start, mut event) = (Instant::now(), DEBUG_EVENT::default());
    while let Some(left) = time.checked_sub(start.elapsed()) {
        let mut reply = DBG_CONTINUE;
        // SAFETY: the pointer is to a live value, whose code says which member of its union is
        // filled in. The handles of files in it are ours to close, and the program's is open.
        unsafe {
            if WaitForDebugEvent(&mut event, left.as_millis() as u32) == 0 {
                break;
            }
            match event.dwDebugEventCode {
                CREATE_PROCESS_DEBUG_EVENT => _ = CloseHandle(event.u.CreateProcessInfo.hFile),
                LOAD_DLL_DEBUG_EVENT => _ = CloseHandle(event.u.LoadDll.hFile),
                EXCEPTION_DEBUG_EVENT => {
                    let code = event.u.Exception.ExceptionRecord.ExceptionCode;
                    if code == STATUS_STACK_OVERFLOW || event.u.Exception.dwFirstChance == 0 {
                        TerminateProcess(program.as_raw_handle(), code as u32);
                    }
                    reply = DBG_EXCEPTION_NOT_HANDLED;
                }
                _ => {}
            }
            ContinueDebugEvent(event.dwProcessId, event.dwThreadId, reply);
        }
        if event.dwDebugEventCode == EXIT_PROCESS_DEBUG_EVENT && event.dwProcessId == program.id() {
            return true;
        }
    }
    false
}

/// Detaches from `program`, which cannot finish exiting while it waits for its debugger.
pub fn stop_debugging(program: &Child) {
    // SAFETY: the call takes no pointers.
    unsafe { DebugActiveProcessStop(program.id()) };
}
