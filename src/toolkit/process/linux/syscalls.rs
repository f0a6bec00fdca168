//! The system calls that a sandboxed process may make.
//!
//! All others fail with `ENOSYS`, which C libraries and runtimes take for an old kernel and work
//! around. Left out on purpose: sockets, `ptrace`, `setsid` and `setpgid` (so that one signal ends
//! everything), memory that no process is charged for (`memfd_create`, System V IPC), calls whose
//! arguments a filter cannot see (`clone3`, `openat2`, `io_uring`), and changes to files that the
//! first Landlock does not govern (`truncate`, `chmod`, `chown`, times and attributes).

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use known::restrict;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub fn restrict() -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod known {
    use libc::*;
    use seccompiler::{
        BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
        SeccompFilter, SeccompRule,
    };
    use std::collections::BTreeMap;
    use std::io;

    #[rustfmt::skip]
    const ALLOWED: &[c_long] = &[
        // Open files
        SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64,
        SYS_pwritev, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat,
        SYS_fstatfs, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_getdents64,
        SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown,
        // Paths
        SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
        SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat,
        SYS_symlinkat, SYS_umask,
        // Memory
        SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
        SYS_mincore, SYS_membarrier,
        // Processes and threads
        SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_rseq,
        SYS_set_tid_address, SYS_set_robust_list, SYS_sched_yield, SYS_personality,
        // Signals and waiting
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending,
        SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_ppoll,
        SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
        // Time
        SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
        SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
        SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
        // Queries about the process and the system
        SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
        SYS_getresuid, SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget,
        SYS_getrusage, SYS_getpriority, SYS_getcpu, SYS_sched_getaffinity, SYS_sched_getparam,
        SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_sysinfo,
        SYS_uname, SYS_getrandom, SYS_getsockname, SYS_getsockopt,
    ];

    /// Older forms of the calls above.
    #[cfg(target_arch = "x86_64")]
    #[rustfmt::skip]
    const ALLOWED_HERE: &[c_long] = &[
        SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir,
        SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll,
        SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_pause,
        SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
    ];

    /// `renameat`, `getrlimit` and `setrlimit`, which not every C library names.
    #[cfg(target_arch = "aarch64")]
    const ALLOWED_HERE: &[c_long] = &[38, 163, 164];

    type Rules = Result<Vec<SeccompRule>, BackendError>;

    /// Installs the seccomp filter for this thread and for every thread or process that it starts.
    pub fn restrict() -> io::Result<()> {
        seccompiler::apply_filter(&filter().map_err(io::Error::other)?).map_err(io::Error::other)
    }

    fn filter() -> Result<BpfProgram, BackendError> {
        let us = std::process::id() as c_int;
        let descriptors = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
        let locks = [F_GETLK, F_SETLK, F_SETLKW];
        let controls = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
        let namespaces = CLONE_NEWNS
            | CLONE_NEWCGROUP
            | CLONE_NEWUTS
            | CLONE_NEWIPC
            | CLONE_NEWUSER
            | CLONE_NEWPID
            | CLONE_NEWNET;
        let limited = [
            (SYS_openat, opening(2)?),
            #[cfg(target_arch = "x86_64")]
            (SYS_open, opening(1)?),
            (SYS_clone, masked(0, namespaces | CLONE_PARENT, &[0])?),
            // 0 and the negative id both mean the program's own process group.
            (SYS_kill, one_of(0, &[us, 0, -us])?),
            (SYS_tkill, one_of(0, &[us])?),
            (SYS_tgkill, one_of(0, &[us])?),
            (SYS_prlimit64, one_of(0, &[0, us])?),
            // Programs pin themselves to a core for steadier timing.
            (SYS_sched_setaffinity, one_of(0, &[0, us])?),
            (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
            // F_SETOWN and F_SETLEASE are left out, because they can be used to signal other
            // processes.
            (SYS_fcntl, one_of(1, &[&descriptors[..], &locks].concat())?),
            (SYS_ioctl, one_of(1, &controls.map(|request| request as c_int))?),
            // Only mode 0 is allowed, because other modes reserve space past the limit on a file's
            // size.
            (SYS_fallocate, one_of(1, &[0])?),
            // Runtimes use socket pairs to start children. A datagram pair could send to any
            // address, so that kind is left out.
            (SYS_socketpair, masked(1, 0xf, &[SOCK_STREAM, SOCK_SEQPACKET])?),
        ];
        let free = ALLOWED.iter().chain(ALLOWED_HERE).map(|&call| (call, Vec::new()));
        let rules: BTreeMap<_, _> = free.chain(limited).collect();
        let refuse = SeccompAction::Errno(ENOSYS as u32);
        let processor = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, refuse, SeccompAction::Allow, processor)?.try_into()
    }

    /// Allows `O_TRUNC` only together with writing. The flag empties even a file that is opened for
    /// reading, and the first version of Landlock would not stop that.
    fn opening(flags: u8) -> Rules {
        let mut rules = masked(flags, O_TRUNC, &[0])?;
        rules.extend(masked(flags, O_WRONLY | O_RDWR, &[O_WRONLY, O_RDWR])?);
        Ok(rules)
    }

    fn one_of(argument: u8, values: &[c_int]) -> Rules {
        masked(argument, !0, values)
    }

    fn masked(argument: u8, mask: c_int, values: &[c_int]) -> Rules {
        let rule = |&value| {
            let equals = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
            let value = u64::from(value as u32);
            let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, equals, value);
            SeccompRule::new(vec![condition?])
        };
        values.iter().map(rule).collect()
    }
}
