//! Watching which files a program tries to open or start (see `seccomp_unotify(2)`).
//!
//! A seccomp filter pauses the program at each such call and tells us of it. We note the path and
//! let the call go on. This only observes: the sandbox alone decides what is allowed.

use crate::toolkit::process::Mode;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use std::ffi::{CStr, OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

/// The most files that are listed.
const MOST_FILES: usize = 2000;

/// The calls that are watched.
const CALLS: &[libc::c_long] = &[
    libc::SYS_openat,
    libc::SYS_execve,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_open,
];

/// Installs the tracing filter in this process, which its children inherit. The filter reports to
/// [`record`] at the other end of `channel`. Call this between `fork` and `exec`.
#[allow(unsafe_code)]
pub fn install_filter(channel: &UnixStream) -> io::Result<()> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter};
    let instruction =
        |code: u32, jt: usize, k: u32| sock_filter { code: code as u16, jt: jt as u8, jf: 0, k };
    // Load the number of the call, and jump to the last instruction if it is one of `CALLS`.
    let mut filter = vec![instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    let tests = CALLS.iter().enumerate();
    filter.extend(
        tests.map(|(at, &call)| instruction(BPF_JMP | BPF_JEQ, CALLS.len() - at, call as u32)),
    );
    let returns = [libc::SECCOMP_RET_ALLOW, libc::SECCOMP_RET_USER_NOTIF];
    filter.extend(returns.map(|action| instruction(BPF_RET, 0, action)));
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };

    rustix::thread::set_no_new_privs(true)?;
    let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    // SAFETY: `program` and its instructions outlive the call, which returns a new descriptor.
    let listener = unsafe {
        match libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) {
            ..0 => return Err(io::Error::last_os_error()),
            descriptor => OwnedFd::from_raw_fd(descriptor as i32),
        }
    };
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let (mut attached, descriptors) = (SendAncillaryBuffer::new(&mut space), [listener.as_fd()]);
    attached.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(channel, &[IoSlice::new(&[0])], &mut attached, SendFlags::empty())?;
    Ok(())
}

/// Lists the files that the traced processes try to use, until all those processes have ended.
/// Paths below `folder` are given relative to that folder.
pub fn record(channel: &UnixStream, folder: &Path) -> Vec<(OsString, Mode)> {
    let mut noted = Vec::new();
    let Some(listener) = receive_listener(channel) else { return noted };
    let folder = folder.canonicalize().unwrap_or(folder.into());
    loop {
        let mut events = [PollFd::new(&listener, PollFlags::IN)];
        let polled = rustix::io::retry_on_intr(|| poll(&mut events, None));
        if polled.is_err() || !events[0].revents().contains(PollFlags::IN) {
            return noted;
        }
        if let Some((path, mode)) = serve(&listener).filter(|_| noted.len() < MOST_FILES) {
            let access = (path.strip_prefix(&folder).unwrap_or(&path).into(), mode);
            if !noted.contains(&access) {
                noted.push(access);
            }
        }
    }
}

fn receive_listener(channel: &UnixStream) -> Option<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    recvmsg(channel, &mut [IoSliceMut::new(&mut [0])], &mut attached, RecvFlags::CMSG_CLOEXEC)
        .ok()?;
    match attached.drain().next()? {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    }
}

/// Lets one paused system call go on, and returns the path and mode that the call asked for.
#[allow(unsafe_code)]
fn serve(listener: &OwnedFd) -> Option<(PathBuf, Mode)> {
    // SAFETY: the structure holds only integers, and is the one that this request fills in.
    let call = unsafe {
        let mut call: libc::seccomp_notif = std::mem::zeroed();
        (libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) == 0)
            .then_some(call)?
    };
    let wanted = wanted_by(&call);
    let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
    let mut reply = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags };
    // SAFETY: `reply` has the type that this request reads. The request fails if the caller died.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut reply) };
    wanted
}

fn wanted_by(call: &libc::seccomp_notif) -> Option<(PathBuf, Mode)> {
    let [first, second, third, ..] = call.data.args;
    let (folder, address, flags) = match libc::c_long::from(call.data.nr) {
        libc::SYS_openat => (first as i32, second, Some(third as i32)),
        libc::SYS_execve => (libc::AT_FDCWD, first, None),
        _ => (libc::AT_FDCWD, first, Some(second as i32)),
    };
    let mode = match flags {
        None => Mode::Execute,
        // A descriptor opened with O_PATH cannot read or write, and the sandbox never refuses it.
        Some(flags) if flags & libc::O_PATH != 0 => return None,
        Some(flags) if flags & (libc::O_WRONLY | libc::O_RDWR) != 0 => Mode::Write,
        Some(_) => Mode::Read,
    };
    let (process, mut bytes) = (format!("/proc/{}", call.pid), [0; libc::PATH_MAX as usize]);
    let len = File::open(format!("{process}/mem")).ok()?.read_at(&mut bytes, address).ok()?;
    let path = OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes[..len]).ok()?.to_bytes());
    let folder = match folder {
        libc::AT_FDCWD => format!("{process}/cwd"),
        descriptor => format!("{process}/fd/{descriptor}"),
    };
    Some((fs::read_link(folder).unwrap_or_default().join(path), mode))
}
