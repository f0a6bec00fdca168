//! Wine, on which this back end is tested, differs from Windows in how a program crashes.
//!
//! It starts its own debugger, which writes into the program's output, and it gives a program whose
//! stack overflows the exit status 0. So under Wine we are the program's debugger, and end a
//! crashing program as Windows would: with the code of its exception.

#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};
use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{
    CloseHandle, DBG_CONTINUE, DBG_EXCEPTION_NOT_HANDLED, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Diagnostics::Debug::*;
use windows_sys::Win32::System::Threading::TerminateProcess;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetModuleHandleA(name: *const c_char) -> *const c_void;
    fn GetProcAddress(module: *const c_void, name: *const c_char) -> *const c_void;
}

pub fn is_running() -> bool {
    // SAFETY: both names end in NUL, and every process has this library.
    unsafe {
        !GetProcAddress(GetModuleHandleA(c"ntdll".as_ptr()), c"wine_get_version".as_ptr()).is_null()
    }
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

/// A program cannot finish ending while it waits for its debugger.
pub fn stop_debugging(program: &Child) {
    // SAFETY: the call takes no pointers.
    unsafe { DebugActiveProcessStop(program.id()) };
}
