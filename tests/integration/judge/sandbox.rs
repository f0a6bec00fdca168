//! Each promise of the sandbox, with the same program succeeding under `--no-sandbox`. The programs
//! aim only at files, listeners and processes that the test itself has made.

#![cfg(target_os = "linux")]

use crate::support::command::CHECK;
use crate::support::programs::{ANSWER, Judged, Lab, eventually, ran};
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::ExitStatusExt;

/// The C `condition`, in which `@` is the lab's folder, holds only without the sandbox.
#[track_caller]
fn is_refused(lab: &Lab, condition: &str) {
    let condition = condition.replace('@', lab.path("").to_str().unwrap());
    lab.c("try.c", &format!("need({condition});"));
    lab.result_with(&[("SECRET", "1")], "try.c").is("RE").says("exit status 42");
    lab.result_with(&[("SECRET", "1")], "try.c --no-sandbox").is("AC");
}

#[test]
fn cannot_read_answers_other_submissions_or_the_users_files() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("one.ans", "fill B\n").write("class/other.c", "int main;").write(".profile", "x");
    is_refused(&lab, r#"fopen("@one.ans", "r") != 0"#);
    is_refused(&lab, r#"fopen("@class/other.c", "r") || opendir("@class")"#);
    is_refused(&lab, r#"fopen("@.profile", "r") || fopen("/proc/self/root@.profile", "r")"#);
    is_refused(&lab, r#"!symlink("@one.ans", "a") && fopen("a", "r") || !link("@one.ans", "b")"#);
}

#[test]
fn can_read_its_own_build_but_not_change_it_or_read_another() {
    let Some(lab) = Lab::new("C").map(Lab::with_own_cache) else { return };
    lab.c("other.c", r#"need(fopen("/proc/self/exe", "r") != 0);"#).result("other.c").is("AC");
    let build = fs::read_dir(lab.path("cache/jugs/builds")).unwrap().next().unwrap().unwrap();
    is_refused(&lab, &format!(r#"fopen("{}/main.c", "r") != 0"#, build.path().display()));
    is_refused(&lab, r#"fopen(strcat(realpath("/proc/self/exe", malloc(9999)), ".c"), "a") != 0"#);
}

#[test]
fn cannot_read_the_users_environment() {
    let Some(lab) = Lab::new("C") else { return };
    is_refused(&lab, r#"getenv("SECRET") != 0"#);
    is_refused(
        &lab,
        r#"({ char p[99]; sprintf(p, "/proc/%d/environ", getppid()); fopen(p, "r") != 0; })"#,
    );
}

#[test]
fn cannot_use_a_file_that_the_shell_left_open() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("try.c", "char byte; need(read(7, &byte, 1) == 1);").write("secret", "x");
    for (flag, verdict) in [("", "RE"), ("--no-sandbox", "AC")] {
        let mut shell = lab.process("sh");
        let line = format!(r#""$0" judge try.c --tests one.in --json {flag} 7<secret"#);
        shell.args(["-c", &line, CHECK]);
        Judged::all(&ran(shell))[0].is(verdict);
    }
}

#[test]
fn the_compiler_cannot_read_the_users_files_or_environment() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("secret.h", "int hidden;");
    lab.c("try.c", &format!("#include {:?}\nhidden = 1;", lab.path("secret.h")));
    lab.result("try.c").is("CE").says("Permission denied");
    lab.result("try.c --no-sandbox").is("AC");
    lab.result("try.c --allow-read secret.h").is("AC");

    lab.write("try.rs", format!(r#"fn main() {{ env!("SECRET"); print!("{ANSWER}") }}"#));
    lab.result_with(&[("SECRET", "1")], "try.rs").is("CE").says("SECRET");
    lab.result_with(&[("SECRET", "1")], "try.rs --no-sandbox").is("AC");
}

#[test]
fn cannot_change_files_outside_its_scratch_folder() {
    let Some(lab) = Lab::new("C") else { return };
    for change in [
        r#"fopen("@new", "w") || !mkdir("@new", 0700)"#,
        r#"fopen("@mine", "a") != 0"#,
        r#"!truncate("@mine", 0) || open("@mine", O_RDONLY | O_TRUNC) >= 0"#,
        r#"!chmod("@mine", 0777) || !utimensat(AT_FDCWD, "@mine", 0, 0)"#,
        r#"!unlink("@mine") || !rename("@mine", "taken")"#,
    ] {
        lab.write("mine", "kept");
        is_refused(&lab, change);
    }
}

#[test]
fn allow_read_allows_only_reading() {
    let Some(lab) = Lab::new("C") else { return };
    let table = lab.write("data/table", "kept").path("data/table");
    let statements = format!(
        r#"need(fopen({table:?}, "r") && !fopen({table:?}, "a")); open({table:?}, O_RDONLY | O_TRUNC);"#
    );
    lab.c("try.c", &statements).result("try.c --allow-read data").is("AC");
    assert_eq!(lab.read("data/table"), "kept");
    lab.judge("try.c --allow-read nowhere").exits(3).tells("--allow-read nowhere");
    lab.judge("try.c --tests one.in --allow-read .").tells("warning: try.c can read one.in");
}

#[test]
fn each_run_has_an_empty_scratch_folder_that_is_removed() {
    let Some(lab) = Lab::new("C") else { return };
    let statements = r#"
        need(open("mine", O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0);
        for (int depth = 0; depth < 50; depth++) need(!mkdir("deeper", 0700) && !chdir("deeper"));"#;
    lab.c("try.c", statements).write("tests/1.in", "3 5 4").write("tests/2.in", "3 5 4");
    lab.judge("try.c --tests tests --jobs 1").exits(0).prints("2/2");
    assert!(lab.is_clean());
}

#[test]
fn cannot_open_a_socket() {
    let Some(lab) = Lab::new("C") else { return };
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for (kind, address) in [("SOCK_STREAM", tcp.local_addr()), ("SOCK_DGRAM", udp.local_addr())] {
        let port = address.unwrap().port();
        let to = format!(
            "&(struct sockaddr_in) {{ AF_INET, htons({port}), {{ htonl(INADDR_LOOPBACK) }} }}"
        );
        is_refused(&lab, &format!("!connect(socket(AF_INET, {kind}, 0), (void *) {to}, 16)"));
    }
    let _local = UnixListener::bind(lab.path("socket")).unwrap();
    let to = r#"&(struct sockaddr_un) { AF_UNIX, "@socket" }"#;
    is_refused(&lab, &format!("!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *) {to}, 110)"));
}

#[test]
fn cannot_signal_another_process() {
    let Some(lab) = Lab::new("C") else { return };
    let mut victim = lab.process("sleep").arg("600").spawn().unwrap();
    let id = victim.id();
    lab.c("try.c", &format!("need(!kill({id}, SIGTERM) || !tgkill({id}, {id}, SIGTERM));"));
    let sandboxed = lab.result("try.c");
    let survived = victim.try_wait().unwrap().is_none();
    let free = lab.result("try.c --no-sandbox");
    victim.kill().unwrap();
    assert_eq!((survived, victim.wait().unwrap().signal()), (true, Some(Signal::TERM.as_raw())));
    sandboxed.is("RE").says("exit status 42");
    free.is("AC");
}

#[test]
fn cannot_fill_the_disk() {
    let Some(lab) = Lab::new("C") else { return };
    let files = |count, mib, then| {
        format!(
            r#"static char block[1 << 20];
            for (int number = 0; number < {count}; number++) {{
                char name[20];
                sprintf(name, "%d", number);
                int file = creat(name, 0600);
                for (int mib = 0; mib < {mib}; mib++) need(write(file, block, sizeof block) > 0);
                {then};
            }}
            usleep(300000);"#
        )
    };
    for statements in [
        files(1, 70, ""),
        files(2, 35, ""),
        files(2, 35, "unlink(name)"),
        files(1100, 0, "close(file)"),
    ] {
        lab.c("try.c", &statements).result("try.c --time-limit 20").is("OLE").says("to disk");
        lab.result("try.c --time-limit 20 --no-sandbox").is("AC");
        assert!(lab.is_clean());
    }
}

#[test]
fn cannot_multiply() {
    let Some(lab) = Lab::new("C") else { return };
    for start in [
        "for (int n = 0; n < 80; n++) if (!fork()) idle(0);",
        "pthread_t it; for (int n = 0; n < 600; n++) need(!pthread_create(&it, 0, idle, 0));",
    ] {
        lab.c("try.c", &format!("{start} usleep(300000);"));
        lab.result("try.c").is("RE").says("starts more than 64 processes or 512 threads");
        lab.result("try.c --no-sandbox").is("AC");
        assert!(lab.is_clean());
    }
}

/// A grandchild that tries to leave the session, holds the output open and ignores signals.
const DETACH: &str = r#"
    int ready[2];
    need(!pipe(ready));
    if (!fork()) {
        setsid();
        if (fork()) _exit(0);
        signal(SIGTERM, SIG_IGN), signal(SIGHUP, SIG_IGN), signal(SIGINT, SIG_IGN);
        write(ready[1], "!", 1);
        sleep(300);
        _exit(0);
    }
    wait(0);
    need(read(ready[0], ready, 1) == 1);"#;

#[test]
fn cannot_leave_its_process_group() {
    let Some(lab) = Lab::new("C") else { return };
    is_refused(
        &lab,
        "({ int it; if (!fork()) _exit(setsid() < 0 && setpgid(0, 0)); wait(&it); !it; })",
    );
}

#[test]
fn a_detached_child_is_gone_afterwards() {
    let Some(lab) = Lab::new("C") else { return };
    for flag in ["", "--no-sandbox"] {
        lab.c("try.c", DETACH).result(&format!("try.c {flag}")).is("AC");
        assert!(lab.is_clean(), "{flag}");
    }
}

#[test]
fn nothing_outlives_ctrl_c_or_our_own_death() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("try.c", &format!("{DETACH} sleep(300);"));
    for (flag, signal) in [("", Signal::INT), ("--no-sandbox", Signal::INT), ("", Signal::KILL)] {
        let judge = lab.start(&format!("try.c --tests one.in --time-limit 300 {flag}"), 2);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let status = judge.wait_with_output().unwrap().status;
        if signal == Signal::INT {
            assert_eq!((status.code(), lab.is_clean()), (Some(130), true), "{flag}");
        }
        eventually("all is cleaned up", || lab.is_clean());
    }
}

/// Runs its arguments as if the kernel had no Landlock, whose first call is 444 on every processor.
const WITHOUT_LANDLOCK: &str = r#"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {4, filter};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) || execv(words[1], words + 1);
}"#;

#[test]
fn a_system_without_landlock_needs_no_sandbox() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("right.c", "").write("old-kernel.c", WITHOUT_LANDLOCK);
    assert!(lab.process("cc").args(["old-kernel.c", "-oold-kernel"]).status().unwrap().success());
    let judge = |flags: &[&str], waiver: &str| {
        let mut command = lab.process(lab.path("old-kernel"));
        command.env("JUGS_NO_SANDBOX", waiver);
        command.args([CHECK, "judge", "right.c", "--tests", "one.in"]).args(flags);
        ran(command)
    };
    judge(&[], "").exits(3).tells("Landlock is missing").tells("--no-sandbox");
    judge(&["--no-sandbox"], "").exits(0).prints("AC");
    judge(&[], "1").exits(0).prints("AC");
}
