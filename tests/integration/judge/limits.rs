//! Time, memory and output: what is measured, and which verdict comes of it. CI runs these
//! tests a second time with the feature `posix`.

#![cfg(target_os = "linux")]

use crate::support::programs::{Judged, Lab, sample};
use std::fs;

#[test]
fn cpu_time_is_limited_for_all_processes_together() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("spin.c", "for (;;) {}");
    lab.result("spin.c --time-limit 0.2")
        .is("TLE")
        .says("case 1 (3 5 4): uses more than 0.2 s of CPU");
    lab.c("pair.c", "int child = fork(); burn(0.2); if (!child) _exit(0); wait(0);");
    lab.result("pair.c --time-limit 300ms").is("TLE");
    let within = lab.result("pair.c --time-limit 1");
    assert!((400..1000).contains(&within.is("AC").number("cpu_ms")), "{within:?}");
}

#[test]
fn a_sleeper_is_stopped_by_the_clock() {
    let Some(lab) = Lab::new("C") else { return };
    for wait in ["pause();", "raise(SIGSTOP);", "if (!vfork()) pause();"] {
        lab.c("wait.c", wait).result("wait.c --time-limit 0.5").is("TLE").says("sleeps or waits");
    }
    let nap = lab.c("nap.c", "usleep(400000);").result("nap.c --time-limit 0.2");
    assert!(nap.is("AC").number("cpu_ms") < 200);
}

#[test]
fn waiting_for_a_core_is_not_held_against_a_program() {
    let Some(lab) = Lab::new("C") else { return };
    // On one core, twelve such runs take 2.4 s each, and the limit on sleeping is 1 s.
    let core = rustix::thread::sched_getcpu();
    let mut only = rustix::thread::CpuSet::new();
    only.set(core);
    rustix::thread::sched_setaffinity(None, &only).unwrap();
    (0..12).for_each(|test| _ = lab.write(&format!("tests/{test}.in"), "3 5 4"));
    lab.c("work.c", "burn(0.2);");
    lab.judge("work.c --tests tests --jobs 12 --time-limit 0.5").exits(0).prints("12/12");
}

#[test]
fn resident_memory_is_limited_for_all_processes_together() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("big.c", "touch(40);")
        .result("big.c --memory-limit 32")
        .is("MLE")
        .says("more than 32 MiB");
    let within = lab.result("big.c --memory-limit 48M");
    assert!((40 << 10..44 << 10).contains(&within.is("AC").number("memory_kib")), "{within:?}");

    lab.c("pair.c", "int child = fork(); touch(20); usleep(900000); if (!child) _exit(0);");
    // With POSIX alone shared pages cannot be told apart, so there the limit is for each process.
    lab.result("pair.c --memory-limit 32").is(if cfg!(feature = "posix") { "AC" } else { "MLE" });
    lab.c("shared.c", "touch(20); int child = fork(); usleep(100000); if (!child) _exit(0);");
    lab.result("shared.c --memory-limit 32").is("AC");
    lab.c("sparse.c", "static volatile char grid[1 << 28]; grid[7] = 1;");
    lab.result("sparse.c --memory-limit 32").is("AC");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("deep.c", "dive(50000);").result("deep.c --memory-limit 64").is("AC");
    lab.result("deep.c --memory-limit 32")
        .is("MLE")
        .says("recursion takes more than 32 MiB of stack");
}

#[test]
fn an_empty_program_reports_its_own_memory_whatever_the_input() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("empty.c", "int main(void) { return 0; }")
        .write("one.in", "997 1000 500\n".repeat(600_000));
    let empty = lab.result("empty.c");
    assert!(empty.is("WA").says("output ends early").number("memory_kib") < 5 << 10, "{empty:?}");
}

#[test]
fn standard_error_may_be_flooded_and_its_end_is_shown() {
    let Some(lab) = Lab::new("C") else { return };
    let flood = r#"for (int line = 1; line <= 20000; line++) fprintf(stderr, "%50d\n", line);"#;
    lab.c("chatty.c", flood).result("chatty.c").is("AC");
    let crashed = lab.c("crash.c", &format!("{flood} abort();")).result("crash.c");
    crashed.is("RE").says("SIGABRT").has("stderr", " 20000");
    assert_eq!(crashed.text("stderr").lines().count(), 12);
}

#[test]
fn endless_output_is_stopped_in_flat_memory() {
    let Some(lab) = Lab::new("C") else { return };
    let endless = sample("output_limit_exceeded/endless.c");
    let arguments = format!("{endless} --tests one.in --output-limit 128M --time-limit 60");
    let mut judge = lab.start(&arguments, 1);
    let mut peak_kib = 0;
    while judge.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", judge.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak_kib =
            peak.map_or(peak_kib, |peak| peak.trim_end_matches("kB").trim().parse().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let table = String::from_utf8(judge.wait_with_output().unwrap().stdout).unwrap();
    assert!(table.contains("OLE on one: case 1 (3 5 4): prints more than 128 MiB"), "{table}");
    assert!((1..32 << 10).contains(&peak_kib), "{peak_kib} KiB");
}

#[test]
fn the_output_limit_is_exact() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("right.c", "").result("right.c --output-limit 57B").is("AC");
    lab.result("right.c --output-limit 56B").is("OLE");
}

#[test]
fn a_program_is_not_stopped_at_its_first_wrong_line() {
    let Some(lab) = Lab::new("C") else { return };
    let wrong = r#"puts("nonsense"); fflush(stdout); usleep(50000);"#;
    let flood = r#"for (int line = 0; line < 99999; line++) puts("fill A");"#;
    for (then, verdict) in [
        ("", "WA"),
        ("exit(1);", "RE"),
        ("burn(0.4); exit(1);", "TLE"),
        (&format!("{flood} exit(1);"), "OLE"),
        (&format!("touch(20); {flood}"), "MLE"),
    ] {
        lab.c("late.c", &format!("{wrong} {then}"));
        lab.result("late.c --time-limit 0.3 --memory-limit 16 --output-limit 64K").is(verdict);
    }
}

#[test]
fn a_crash_names_its_signal_or_exit_status() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("null.c", "*(volatile int *) 0 = 1;").result("null.c").is("RE").says("killed by SIGSEGV");
    lab.c("status.c", "answer(); return 7;").result("status.c").is("RE");
    lab.result("status.c").says("exit status 7 instead of 0, though its answers are right");
    let third =
        r#"for (int a; scanf("%d %*d %*d", &a) == 1; answer()) if (a == 5) abort(); return 0;"#;
    lab.write("one.in", "3 5 4\n3 5 4\n5 7 3\n").c("third.c", third);
    lab.result("third.c").is("RE").says("case 3 (5 7 3): killed by SIGABRT");
}

#[test]
fn standard_input_is_a_clean_regular_file() {
    let Some(lab) = Lab::new("C") else { return };
    let statements = r#"
        struct stat file;
        char text[99] = "";
        need(!fstat(0, &file) && S_ISREG(file.st_mode) && file.st_size == 6 && write(0, "x", 1) < 0);
        need(fread(text, 1, 99, fopen("/dev/stdin", "r")) && !strcmp(text, "3 5 4\n"));"#;
    lab.write("one.in", "\u{feff}A,B,C\r\n3,5,4\r\n");
    lab.c("reader.c", statements).result("reader.c").is("AC");
}

#[test]
fn closing_the_output_early_ends_nothing() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("closes.c", "answer(); close(1); close(2); usleep(100000); return 9;");
    lab.result("closes.c").is("RE").says("exit status 9");
}

#[test]
fn a_run_inherits_nothing_from_the_one_before() {
    let Some(lab) = Lab::new("C") else { return };
    let untidy =
        r#"fcntl(1, F_SETFL, O_NONBLOCK); touch(30); burn(0.2); fputs("mine", stderr); puts("x");"#;
    lab.c("a.c", untidy).c("b.c", "need(!(fcntl(1, F_GETFL) & O_NONBLOCK)); answer(); return 5;");
    let results = Judged::all(&lab.judge("a.c b.c --tests one.in --jobs 1 --json"));
    results[0].is("WA").has("stderr", "mine");
    let next = results[1].says("exit status 5 instead of 0, though its answers are right");
    assert!(next.number("cpu_ms") < 200 && next.number("memory_kib") < 5 << 10, "{next:?}");
}

#[test]
fn compiling_is_bounded() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("long.c", " ".repeat(17 << 20)).result("long.c").is("CE").says("limit of 16 MiB");
    // Only the limits matter here, so a stand-in for the compiler breaks one cheaply.
    lab.script("bin/cc", r#"grep -q greedy main.c 2>/dev/null && exec yes; : > main; exit"#);
    lab.write("greedy.c", "greedy");
    let compiler = lab.path("bin/cc");
    let result = lab.result_with(&[("CC", compiler.to_str().unwrap())], "greedy.c");
    result.is("CE").says("compiling takes more than the limit of 64 MiB of messages");
}

#[cfg(feature = "posix")]
#[test]
fn without_a_sandbox_nothing_runs_unasked_and_no_child_is_left() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("parent.c", "if (!fork()) pause(); if (!fork()) { setsid(); pause(); } pause();");
    lab.judge_with(&[("JUGS_NO_SANDBOX", "0")], "parent.c").exits(3).tells("has no sandbox");
    lab.result("parent.c --time-limit 0.5 --no-diagnose").is("TLE");
    crate::support::programs::eventually("the children are gone", || lab.is_clean());
    lab.c("file.c", r#"freopen("out.txt", "w", stdout);"#).result("file.c").is("WA");
    lab.result("file.c").says("only on Linux can we see").is_diagnosed(&[]);
}
