//! The promised bounds on memory, as Linux measures it.

#![cfg(target_os = "linux")]

use crate::support::command::{CHECK, Folder, SOLVE};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn peak_mib(child: &Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let kib = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    kib.parse::<u64>().unwrap() / 1024
}

#[test]
fn the_checker_stays_under_16_mib_however_long_the_output_or_a_line() {
    let folder = Folder::new();
    let report = folder.path("report");
    rustix::fs::mkfifoat(rustix::fs::CWD, &report, 0o600.into()).unwrap();
    let (circle, erratic) = ("fill A\npour A B\nempty B\npour A B\n", "fill A\n".repeat(4000));
    let erratic = erratic + "success\n";
    for (cases, piece, ending, verdict) in [
        (1, circle, "empty B\n", "wrong answer"),
        (1, circle, "fill A \nsuccess\n", "wrong output format"),
        (1, "fill B ", "success", "wrong output format"),
        (1, "  \t     ", "", "wrong answer"),
        (1000, &erratic, "", "wrong answer"),
    ] {
        folder
            .write("t.in", "1 1 1\n".repeat(cases))
            .write("t.ans", "fill A success ".repeat(cases));
        let mut command = Command::new(CHECK);
        command.args(["t.in", "-", "t.ans", "report"]).current_dir(folder.path(""));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = piece.repeat((24 << 20) / piece.len()) + ending;
        child.stdin.take().unwrap().write_all(output.as_bytes()).unwrap();
        // After its verdict, it waits for someone to open the report.
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let peak = peak_mib(&child);
        std::fs::read(&report).unwrap();
        child.wait().unwrap();
        assert!(line.starts_with(verdict) && peak < 16, "{piece:?}: {peak} MiB, {line}");
    }
}

#[test]
fn the_solver_stays_under_100_mib_on_the_largest_case() {
    let mut child =
        Command::new(SOLVE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"999999 1000000 500000\n").unwrap();
    let moves = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .position(|line| line.unwrap() == "success");
    let peak = peak_mib(&child);
    assert!(
        child.wait().unwrap().success() && moves == Some(1_999_996) && peak < 100,
        "{moves:?}, {peak} MiB"
    );
}
