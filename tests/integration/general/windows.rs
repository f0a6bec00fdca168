//! The Windows binaries under Wine. `.ci/windows` builds them, installs the tools and runs these tests.

#![cfg(target_os = "linux")]

use crate::support::command::{GEN, Ran, project};
use crate::support::course;
use crate::support::programs::{ANSWER, Judged, Lab, eventually, ran};
use serde_json::json;
use std::fs;
use std::path::Path;
use std::process::Command;

/// `path` as Wine's programs see it.
fn on_drive_z(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

/// A Windows `program` in the lab's folder, with our binaries, Python and GCC on its `PATH`.
fn wine(lab: &Lab, program: &str) -> Command {
    let folders = [
        "target/x86_64-pc-windows-gnu/release",
        "target/cross/windows",
        "target/cross/windows/Library/mingw-w64/bin",
    ];
    let mut command = lab.process("wine");
    command
        .arg(program)
        .env("WINEPATH", folders.map(|folder| on_drive_z(&project(folder))).join(";"));
    command.env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8").env_remove("TMPDIR");
    command
}

fn run(lab: &Lab, program: &str, arguments: &str) -> Ran {
    let mut command = wine(lab, program);
    command.args(shlex::split(arguments).unwrap());
    ran(command)
}

/// Runs `line` in the command prompt, and gives only the Windows program's own standard error.
/// Wine prints its own errors on the stream that it was started with, for example when a program
/// ends while one of its threads is still starting.
fn run_with_own_errors(lab: &Lab, line: &str) -> Ran {
    let mut prompt = wine(lab, "cmd");
    prompt.args(["/c", &format!("{line} 2> errors.txt")]);
    let ended = ran(prompt);
    Ran { stderr: lab.read("errors.txt"), ..ended }
}

fn judge(lab: &Lab, arguments: &str) -> Vec<Judged> {
    Judged::all(&run(lab, "jugs-check", &format!("judge {arguments} --tests one.in --json")))
}

/// Builds `NAME.exe`, which runs `statements` and then answers `one.in`.
fn executable(lab: &Lab, name: &str, statements: &str) {
    let source = format!(
        r#"#include <assert.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <windows.h>
        int dive(long kib) {{ volatile char frame[1024]; frame[0] = 0; return kib ? dive(kib - 1) + frame[0] : 0; }}
        int main(int count, char **words) {{ {statements} printf("{ANSWER}"); }}"#
    );
    lab.write("source.c", source);
    let mut compiler = lab.process("x86_64-w64-mingw32-gcc");
    compiler.args(["source.c", "-o", &format!("{name}.exe")]);
    ran(compiler).exits(0);
}

const LIMITS: &str = "--time-limit 1.5 --memory-limit 64 --output-limit 1 --no-diagnose";

#[test]
#[ignore = "needs .ci/windows"]
fn executables_get_every_verdict() {
    let lab = Lab::new("C").unwrap();
    let programs = [
        ("", "AC", ""),
        ("dive(30000);", "AC", ""),
        ("static volatile char grid[1 << 28]; grid[7] = 1;", "AC", ""),
        (r#"puts("success"); return 0;"#, "WA", "4 is needed"),
        (r#"putchar(' ');"#, "PE", ""),
        ("return 7;", "RE", "exit status 7"),
        ("*(volatile int *) 0 = 1;", "RE", "an access violation (0xC0000005)"),
        ("volatile int zero = 0; count /= zero;", "RE", "a division by zero"),
        ("assert(count == 2);", "RE", "count == 2"),
        ("for (;;) {}", "TLE", ""),
        ("Sleep(INFINITE);", "TLE", ""),
        (r#"for (;;) puts("fill A");"#, "OLE", ""),
        (
            "for (int i = 0; i < 200; i++) memset(malloc(1 << 20), 1, 1 << 20); Sleep(500);",
            "MLE",
            "",
        ),
        ("dive(-1);", "MLE", "stack"),
        // Node.js ends like this when its heap is full.
        (
            r#"fputs("FATAL ERROR: Reached heap limit - JavaScript heap out of memory\n", stderr); return 134;"#,
            "MLE",
            "",
        ),
        // The `python.exe` of a virtual environment exits like this when it is copied elsewhere.
        (r#"if (strstr(words[0], "jugs-copy-")) return 106; dive(-1);"#, "RE", "a stack overflow"),
    ];
    for (at, (statements, ..)) in programs.iter().enumerate() {
        fs::create_dir_all(lab.path("作业 1")).unwrap();
        executable(&lab, &format!("作业 1/{at:02}"), statements);
    }
    let results = judge(&lab, &format!("'作业 1' {LIMITS}"));
    assert_eq!(results.len(), programs.len());
    for (result, (_, verdict, message)) in results.iter().zip(programs) {
        result.is(verdict).says(message);
    }
}

#[test]
#[ignore = "needs .ci/windows"]
fn python_sources_get_every_verdict() {
    let lab = Lab::new("C").unwrap();
    let programs = [
        ("# 倒水", "AC"),
        ("print('success'); exit()", "WA"),
        ("print(end=' ')", "PE"),
        ("[][1]", "RE"),
        ("while True: pass", "TLE"),
        ("while True: print('fill A\\n' * 1000, end='')", "OLE"),
        ("import time; kept = b'x' * (200 << 20); time.sleep(0.5)", "MLE"),
        ("print(", "CE"),
    ];
    for (at, (statements, _)) in programs.iter().enumerate() {
        lab.write(
            &format!("作业 1/{at}.py"),
            format!("{statements}\r\nprint('{ANSWER}', end='')\r\n"),
        );
    }
    let results = judge(&lab, &format!("'作业 1' {LIMITS}"));
    assert_eq!(results.len(), programs.len());
    results.iter().zip(programs).for_each(|(result, (_, verdict))| _ = result.is(verdict));
    judge(&lab, "'作业 1/3.py'")[0]
        .is_diagnosed(&["exception, 作业 1\\3.py:1: line 1 fails with IndexError"]);
    judge(&lab, r#"--cmd 'python "作业 1\0.py"'"#)[0].is("AC");
}

#[test]
#[ignore = "needs .ci/windows"]
fn nothing_runs_unasked_and_the_variable_does_not_count_for_grade() {
    let lab = Lab::new("C").unwrap();
    lab.write("class/a.py", "");
    let unasked = run_with_own_errors(&lab, "set JUGS_NO_SANDBOX=& jugs-check judge class");
    let refusal = unasked.exits(3).tells("has no sandbox").tells("--no-sandbox");
    assert_eq!(refusal.stderr.lines().count(), 1, "{}", refusal.stderr);
    run_with_own_errors(&lab, "jugs-check grade class --out out").exits(3).tells("has no sandbox");
}

#[test]
#[ignore = "needs .ci/windows"]
fn a_detached_child_does_not_survive() {
    let lab = Lab::new("C").unwrap();
    let statements = r#"
        if (count > 1) Sleep(INFINITE);
        STARTUPINFO start = {sizeof start};
        PROCESS_INFORMATION child;
        char line[] = "detached-by-a-jugs-test forever", self[MAX_PATH];
        GetModuleFileName(NULL, self, sizeof self);
        int flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
        assert(CreateProcess(self, line, NULL, NULL, FALSE, flags, NULL, NULL, &start, &child));
        assert(WaitForSingleObject(child.hProcess, 300) == WAIT_TIMEOUT);"#;
    executable(&lab, "parent", statements);
    judge(&lab, "parent.exe")[0].is("AC");
    let lines = || {
        fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|process| fs::read(process.path().join("cmdline")).ok())
    };
    eventually("the child is gone", || {
        lines().all(|line| {
            !String::from_utf8_lossy(&line).trim_end_matches('\0').ends_with("\0forever")
        })
    });
}

#[test]
#[ignore = "needs .ci/windows"]
fn stress_shrinks_a_source_and_the_command_prompt_reproduces_it() {
    let lab = Lab::new("C").unwrap();
    let source = fs::read(project("testdata/submissions/wrong_answer/wrong_capacity.cpp")).unwrap();
    lab.write("my work/grid.cpp", source);
    // The GCC that runs under Wine is too old for our default standard.
    let mut stress = wine(&lab, "jugs-check");
    stress
        .args(["stress", "my work\\grid.cpp", "--seed=1", "--budget=1h"])
        .env("CXXFLAGS", "-std=gnu++14");
    let found = ran(stress).exits(1).prints("wrong answer on 1 7 5, the smallest failing input");
    let found = found.prints("diagnosis: `pour B A` tests against B's capacity");
    let line = found.stdout.lines().find_map(|line| line.strip_prefix("to reproduce: ")).unwrap();
    lab.write("again.bat", line);
    run(&lab, "cmd", "/c again.bat").exits(1).prints("success with A=0 B=7, but 5 is needed");
}

#[test]
#[ignore = "needs .ci/windows"]
fn grade_reads_a_zip() {
    let lab = Lab::new("C").unwrap();
    let right = fs::read(project("testdata/submissions/accepted/cycle_either.py")).unwrap();
    let export = course::files([
        ("Student 1 张三_7_assignsubmission_file/src/jugs.py", &right),
        ("Student 2_8_assignsubmission_file/main.py", b"print("),
    ]);
    lab.write("下载 1.zip", course::zip(&export));
    let arguments = "grade '下载 1.zip' --out 成绩 --max 8 --no-sandbox --json";
    let students = run(&lab, "jugs-check", arguments).exits(0).json()["students"].take();
    assert_eq!(json!([students[0]["score"], students[1]["verdict"]]), json!([100, "CE"]));
    assert!(lab.read("成绩/feedback/Student 1 张三_7.html").contains("passes every test"));
}

#[test]
#[ignore = "needs .ci/windows"]
fn seeds_give_the_same_bytes_as_on_linux() {
    let lab = Lab::new("C").unwrap();
    for arguments in ["--seed 7 --count 2000", "--seed 7 --edition pour1", "all --max 9"] {
        assert_eq!(
            run(&lab, "jugs-gen", arguments).exits(0).stdout,
            lab.run(GEN, arguments).stdout
        );
    }
    run(&lab, "jugs-gen", "package hydro --seed 1 --out windows.zip").exits(0);
    lab.run(GEN, "package hydro --seed 1 --out linux.zip").exits(0);
    let [windows, linux] =
        ["windows.zip", "linux.zip"].map(|name| fs::read(lab.path(name)).unwrap());
    assert!(course::unzip(&windows) == course::unzip(&linux));
}
