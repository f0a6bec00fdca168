//! Neither our limits nor the state of the machine is ever held against a program.

#![cfg(target_os = "linux")]

use crate::support::command::CHECK;
use crate::support::programs::{ANSWER, Judged, Lab, has, has_sanitizers, ran, sample, skip};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use std::fs;
use std::path::PathBuf;

const MIB: u64 = 1 << 20;

#[test]
fn a_right_program_is_accepted_under_any_limits_that_are_enough() {
    let Some(lab) = Lab::new("C").filter(|_| has_sanitizers()) else { return };
    let thread = "pthread_t thread; need(!pthread_create(&thread, 0, idle, 0)); dive(100);";
    lab.c("right.c", thread);
    let mut random = ChaCha8Rng::seed_from_u64(11);
    // Every order of magnitude is about as likely.
    let mut between = |least: u64, most: u64| {
        let top = random.random_range(least.ilog2()..=most.ilog2());
        random.random_range(1 << top..2 << top).clamp(least, most)
    };
    for round in 0..80 {
        let (time, memory) = (between(200_000, 86_400_000_000), between(16 * MIB, 1 << 40));
        let (output, sanitize) = (between(57, 1 << 40), ["", "--sanitize"][round % 2]);
        let limits =
            format!("--time-limit {time}us --memory-limit {memory}B --output-limit {output}B");
        let result = lab.result(&format!("right.c {limits} {sanitize}"));
        assert_eq!(result.text("verdict"), "AC", "{limits} {sanitize}: {result:?}");
    }
    lab.result("right.c --sanitize --memory-limit 268.8M").is("AC");
}

#[test]
fn every_runtime_and_its_threads_start_under_odd_and_huge_memory_limits() {
    let Some(lab) = Lab::new("C++") else { return };
    let threads = [
        (
            "C++",
            "a.cpp",
            "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { printf(\"ANSWER\"); }).join(); }",
        ),
        (
            "Python",
            "a.py",
            "import threading\nthreading.Thread(target=lambda: print('ANSWER', end='')).start()",
        ),
        (
            "Java",
            "a.java",
            "class Main { public static void main(String[] a) { new Thread(() -> System.out.print(\"ANSWER\")).start(); } }",
        ),
        (
            "JavaScript",
            "a.js",
            "new (require('worker_threads').Worker)(String.raw`process.stdout.write('ANSWER')`, {eval: true})",
        ),
    ];
    for (_, name, source) in threads.into_iter().filter(|row| has(row.0)) {
        lab.write(name, source.replace("ANSWER", ANSWER));
        for limit in ["268.8M", "32G", "1024G"] {
            lab.result(&format!("{name} --memory-limit {limit}")).is("AC");
        }
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn stress_shrinks_what_only_a_sanitizer_sees() {
    let Some(lab) = Lab::new("C").filter(|_| has_sanitizers()) else { return };
    let mut stress = lab.process(CHECK);
    let program = crate::support::command::project("testdata/submissions/accepted/stray_write.c");
    stress.args(["stress", "--sanitize", "--json", "--budget=1h", "--seed=1"]).arg(program);
    let found = ran(stress).exits(1).json();
    assert_eq!(found["input"], serde_json::json!([[1, 40, 1]]), "{found}");
    assert!(found["verdict"] == "RE" && found["flaky"] == false, "{found}");
}

/// Where we may raise a hard limit, the program is judged as if there were none.
#[track_caller]
fn is_spared_or_fail(result: &Judged, spared: &str, limit: &str) {
    if result.text("verdict") != spared {
        result.is("FAIL").says(limit);
    }
}

#[test]
fn an_inherited_soft_limit_is_raised() {
    let Some(lab) = Lab::new("C") else { return };
    let files = r#"for (int n = 0; n < 200; n++) need(dup(0) > 0);"#;
    lab.c("needy.c", &format!("dive(40000); touch(100); burn(1.1); {files}"));
    lab.result_after("ulimit -S -s 8192 -t 1 -v 100000 -d 100000 -f 1 -n 30", "needy.c").is("AC");
}

#[test]
fn an_inherited_hard_limit_is_never_the_programs_verdict() {
    let Some(lab) = Lab::new("C") else { return };
    let long = r#"for (int n = 0; n < 999999; n++) puts("empty A");"#;
    // On a busy machine, the kernel's limit on CPU time strikes early like this.
    let overcharged = "struct rlimit cpu; getrlimit(RLIMIT_CPU, &cpu); \
        if (cpu.rlim_max == 1) { burn(0.6); raise(SIGKILL); }";
    for (limit, statements, spared, named) in [
        ("-s 8192", "dive(40000);", "AC", "the stack to 8 MiB (ulimit -Hs)"),
        ("-s 8192", "volatile char a[40 << 20]; a[0] = 1;", "AC", "ulimit -Hs"),
        ("-t 1", "for (;;) {}", "TLE", "CPU time to 1 s (ulimit -Ht)"),
        ("-t 1", overcharged, "AC", "CPU time to 1 s (ulimit -Ht)"),
        ("-v 900000", "char *volatile a = malloc(1 << 30); a[9] = 1;", "AC", "ulimit -Hv"),
        ("-d 900000", "char *volatile a = malloc(1 << 30); a[9] = 1;", "AC", "ulimit -Hd"),
        ("-f 2000", long, "AC", "ulimit -Hf"),
        ("-n 100", "for (int n = 0; n < 200; n++) need(dup(0) > 0);", "AC", "ulimit -Hn"),
    ] {
        lab.c("a.c", statements);
        is_spared_or_fail(&lab.result_after(&format!("ulimit {limit}"), "a.c"), spared, named);
    }
    if has("Java") {
        let java = lab.result_after("ulimit -v 900000", &sample("accepted/Bfs.java"));
        is_spared_or_fail(&java, "AC", "ulimit -Hv");
    }
}

#[test]
fn a_hard_limit_that_played_no_part_changes_no_verdict() {
    let Some(lab) = Lab::new("C") else { return };
    let limits = "ulimit -s 8192 -t 4 -f 2000 -n 100";
    for (statements, verdict) in
        [("", "AC"), ("return 0;", "WA"), ("*(volatile int *) 0 = 1;", "RE"), ("abort();", "RE")]
    {
        lab.c("a.c", statements).result_after(limits, "a.c").is(verdict);
    }
    lab.write("a.c", "int main(void) { return x; }").result_after(limits, "a.c").is("CE");
}

#[test]
fn ignored_signals_and_a_strict_umask_are_not_inherited() {
    let Some(lab) = Lab::new("C").map(Lab::with_own_cache) else { return };
    lab.c("a.c", "int status; if (!fork()) _exit(0); need(wait(&status) > 0);");
    lab.result_after("trap '' CHLD PIPE; umask 077", "a.c").is("AC");
}

fn cached(lab: &Lab, name: &str) -> PathBuf {
    let all = walkdir::WalkDir::new(lab.path("cache")).into_iter().map(Result::unwrap);
    all.filter(|entry| entry.file_name() == name).last().unwrap().into_path()
}

#[test]
fn a_damaged_build_is_made_again() {
    let Some(lab) = Lab::new("C").map(Lab::with_own_cache) else { return };
    lab.c("a.c", "").result("a.c").is("AC");
    let whole = fs::read(cached(&lab, "main")).unwrap();
    for damaged in [&whole[..whole.len() / 2], &vec![0; whole.len()], &[]] {
        fs::write(cached(&lab, "main"), damaged).unwrap();
        lab.result("a.c").is("AC");
    }
    fs::remove_file(cached(&lab, "main")).unwrap();
    lab.result("a.c").is("AC");
    if has("Python") {
        lab.write("a.py", format!("print('{ANSWER}', end='')")).result("a.py").is("AC");
        fs::write(cached(&lab, "main.py"), "print(").unwrap();
        lab.result("a.py").is("AC");
    }
}

#[test]
fn a_changed_header_of_the_toolchain_makes_a_new_build() {
    let Some(lab) = Lab::new("C").map(Lab::with_own_cache) else { return };
    // The folder beside a compiler's `bin` is readable without a flag, as /usr/include is.
    let (include, compiler) = (lab.path("tools/include"), lab.path("tools/bin/cc"));
    lab.script("tools/bin/cc", &format!(r#"exec /usr/bin/cc -isystem {include:?} "$@""#));
    lab.c("a.c", "#include <system.h>");
    for (header, verdict) in [("", "AC"), ("return 1;", "RE"), ("return 0;", "WA")] {
        lab.write("tools/include/system.h", header);
        lab.result_with(&[("CC", compiler.to_str().unwrap())], "a.c").is(verdict);
    }
}

#[test]
fn a_full_disk_is_fail() {
    let Some(lab) = Lab::new("Go").filter(|_| has("C")).map(Lab::with_own_cache) else { return };
    fs::create_dir(lab.path("cache")).unwrap();
    let on_a_small_disk = |folder: &str, size: &str, command: &str| {
        let mut shell = lab.process("unshare");
        let line = format!("mount -t tmpfs -o size={size} small {folder} && {command}");
        shell.args(["-rm", "sh", "-c", &line, CHECK]);
        ran(shell)
    };
    if which::which("unshare").is_err() || on_a_small_disk("tmp", "4k", "true").status != Some(0) {
        return skip("a small disk cannot be mounted");
    }
    lab.c("a.c", "");
    lab.c(
        "log.c",
        r#"static char log[1 << 20]; need(fwrite(log, sizeof log, 1, fopen("log", "w")));"#,
    );
    let go = sample("accepted/cycle_from_b.go");
    for (folder, size, program) in
        [("cache", "300k", &*go), ("cache", "12k", "a.c"), ("tmp", "12k", "log.c")]
    {
        let ran = on_a_small_disk(folder, size, &format!("\"$0\" judge {program} --tests one.in"));
        assert!(ran.stdout.to_lowercase().contains("no space"), "{program}: {ran:?}");
        ran.exits(3).prints("FAIL");
    }
}

#[test]
fn a_launcher_that_the_sandbox_stops_is_fail_and_names_the_flag() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("versions/1/tool", r#"exec sh "$@""#).script("a.sh", "");
    lab.script("shims/tool", &format!(r#"exec {:?} "$@""#, lab.path("versions/1/tool")));
    let path = format!("{}:{}", lab.path("shims").display(), std::env::var("PATH").unwrap());
    let judge =
        |flags: &str| lab.result_with(&[("PATH", &path)], &format!("--cmd 'tool a.sh' {flags}"));
    judge("").is("FAIL").says("versions/1/tool, which --allow-read allows");
    judge("--allow-read versions").is("AC");
    // Once the program runs, what it is refused is its own affair.
    lab.script("a.sh", &format!("exec {:?}", lab.path("one.in")));
    judge("--allow-read versions").is("RE");
}

#[test]
fn one_bad_entry_costs_only_itself() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    let Some(lab) = Lab::new("C") else { return };
    lab.c("class/right.c", "");
    symlink("nowhere", lab.path("class/dangling.c")).unwrap();
    symlink("loop.c", lab.path("class/loop.c")).unwrap();
    assert!(lab.process("mkfifo").arg("class/pipe.c").status().unwrap().success());
    for name in [b"\xd5\xc5\xc8\xfd.c", b"\xc0\xee\xcb\xc4.c"] {
        let path = lab.path("class").join(std::ffi::OsStr::from_bytes(name));
        fs::copy(lab.path("class/right.c"), path).unwrap();
    }
    let ran = lab.judge("class --tests one.in --json --csv all.csv --html all.html").exits(3);
    let results = Judged::all(&ran);
    let verdicts = Vec::from_iter(results.iter().map(|result| result.text("verdict")));
    assert_eq!(verdicts, ["FAIL", "FAIL", "FAIL", "AC", "AC", "AC"], "{ran:?}");
    let table = lab.judge("class --tests one.in").stdout;
    for report in [
        results[4].text("path").to_owned() + results[5].text("path"),
        table,
        lab.read("all.csv"),
        lab.read("all.html"),
    ] {
        assert!(
            report.contains(r"\xc0\xee\xcb\xc4.c") && report.contains(r"\xd5\xc5\xc8\xfd.c"),
            "{report:.2000}"
        );
    }
}
