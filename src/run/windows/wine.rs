//! Wine, on which this back end is tested, differs from Windows in how a program crashes.

use std::ffi::{c_char, c_void};
use std::io;
use std::path::Path;
use std::process::Command;

#[allow(unsafe_code)]
#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetModuleHandleA(name: *const c_char) -> *const c_void;
    fn GetProcAddress(module: *const c_void, name: *const c_char) -> *const c_void;
}

#[allow(unsafe_code)]
pub fn is_running() -> bool {
    // SAFETY: both names end in NUL, and every process has this library.
    unsafe {
        !GetProcAddress(GetModuleHandleA(c"ntdll".as_ptr()), c"wine_get_version".as_ptr()).is_null()
    }
}

/// Keeps Wine's debugger from starting after a crash, as it would write into the program's output.
/// Wine looks for the debugger in the working `folder` first, so we put an empty file of that name
/// there.
pub fn prepare(command: &mut Command, folder: &Path) -> io::Result<()> {
    if is_running() {
        command.env("WINEDEBUG", "-all,err+virtual");
        std::fs::write(folder.join("winedbg.exe"), "")?;
    }
    Ok(())
}

/// Wine 8 gives a program whose stack overflows the exit status 0, and tells of it only in its log.
pub fn tells_of_overflow(stderr: &str) -> bool {
    is_running() && stderr.contains(":err:virtual:virtual_setup_exception stack overflow")
}
