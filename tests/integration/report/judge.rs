//! What `jugs-check judge` prints and saves.

#![cfg(target_os = "linux")]

use crate::support::command::CHECK;
use crate::support::programs::{Judged, Lab, ran};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use std::collections::HashMap;
use std::fs::File;
use std::io;

const WRONG: &str = r"printf 'fill A\npour A B\nsuccess\n'; echo lost >&2; exit";

/// Times and sizes differ from run to run, so only their places are compared.
fn without_measures(table: &str) -> String {
    let row = |line: &str| match line.split_once(" MiB") {
        Some((start, name)) => format!("{:16}...{name}\n", &start[..16]),
        None => format!("{line}\n"),
    };
    table.lines().map(row).collect()
}

#[test]
fn prints_a_table_then_explains_each_rejection() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("class/right", "").script("class/wrong", WRONG);
    let ran = lab.judge("class --tests one.in").exits(1);
    let expected = "\
verdict  passed  time     memory     program
AC       1/1    ...  class/right
WA       0/1    ...  class/wrong

class/wrong: WA on one: case 1 (3 5 4), line 3: success with A=0 B=3, but 4 is needed in either jug
  |
1 | fill A     A=3 B=0
2 | pour A B   A=0 B=3
3 | success
  | ^^^^^^^ success with A=0 B=3, but 4 is needed in either jug
  standard error:
  | lost
diagnosis: it reads no input: it prints the same when the input is empty

2 programs: 1 AC, 1 WA
";
    assert_eq!((without_measures(&ran.stdout).as_str(), ran.stderr.as_str()), (expected, ""));
}

#[test]
fn many_rejections_get_a_line_each_unless_verbose() {
    let Some(lab) = Lab::new("Rust") else { return };
    (0..4).for_each(|number| _ = lab.script(&format!("class/{number}"), WRONG));
    let count = |flag, text| {
        lab.judge(&format!("class --tests one.in {flag}")).stdout.matches(text).count()
    };
    assert_eq!(
        [count("", ": WA on one: case 1"), count("", "| lost"), count("-v", "| lost")],
        [4, 0, 4]
    );
}

#[test]
fn json_has_every_test_of_every_program() {
    let Some(lab) = Lab::new("Rust") else { return };
    let mut result = lab.script("wrong", WRONG).result("wrong").0;
    for pointer in ["/cpu_ms", "/memory_kib", "/tests/0/cpu_ms", "/tests/0/memory_kib"] {
        assert!(result.pointer_mut(pointer).unwrap().take().as_u64() > Some(0), "{pointer}");
    }
    let message = "case 1 (3 5 4), line 3: success with A=0 B=3, but 4 is needed in either jug";
    let expected = json!({
        "path": "wrong", "language": null, "verdict": "WA", "expected": null, "test": "one",
        "message": message, "compiler_output": "", "stderr": "lost", "passed": 0, "cpu_ms": null,
        "memory_kib": null,
        "tests": [{
            "name": "one", "verdict": "WA", "message": message, "case": 1, "line": 3, "cpu_ms": null,
            "memory_kib": null,
        }],
        "diagnoses": [{
            "kind": "reads-no-input",
            "message": "it reads no input: it prints the same when the input is empty",
            "source_file": null, "source_line": null,
        }],
        "candidates": [], "untried_candidates": [],
    });
    assert_eq!(result, expected);
}

#[test]
fn csv_keeps_names_as_text() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("=1+1", "").script("张三, \"甲\"", WRONG).write("007", "");
    lab.judge("=1+1 '张三, \"甲\"' 007 --tests one.in --csv grades.csv").exits(3).prints("verdict");
    let text = lab.read("grades.csv");
    let mut reader = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
    let header = Vec::from_iter(reader.headers().unwrap()).join(" ");
    assert_eq!(
        header,
        "path language verdict expected passed tests cpu_ms memory_kib test message one \
         diagnosis diagnosis_message source_file source_line"
    );
    let rows = reader.records().map(Result::unwrap);
    let rows: Vec<_> = rows.map(|row| [0, 2, 4, 5, 8, 10].map(|at| &row[at]).join("|")).collect();
    assert_eq!(rows, ["'=1+1|AC|1|1||AC", "张三, \"甲\"|WA|0|1|one|WA", "'007|FAIL|0|1||"]);
    assert!(
        lab.judge("=1+1 --tests one.in --csv -").exits(0).stdout.starts_with("\u{feff}\"path\"")
    );
}

#[test]
fn the_page_has_the_evidence_of_every_failing_test() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("wrong", r#"read a b c; echo "lost at $((b * 1001))" >&2; exit 1"#);
    lab.write("t/1.in", "3 5 4").write("t/2.in", "3 7 4");
    lab.judge("wrong --tests t --html page.html").exits(1).prints("verdict");
    let page = lab.read("page.html");
    assert!(page.contains("lost at 5005") && page.contains("lost at 7007"));
}

#[test]
fn contestants_bytes_never_reach_the_terminal_raw() {
    let Some(lab) = Lab::new("C") else { return };
    let hostile = "\u{1b}[2J\u{1b}]0;x\u{7}\u{9b}\u{202e}\u{8}\u{7f}\r";
    lab.script(
        &format!("class/out{hostile}\n"),
        &format!("echo '{hostile}'; echo '{hostile}x' >&2"),
    );
    lab.script("class/err", &format!("echo 'ValueError: {hostile}x' >&2; exit 1"));
    lab.write("class/ce.c", format!("#error {hostile}x\n"))
        .write(&format!("class/{hostile}.txt"), "");
    lab.write(&format!("tests/{hostile}.in"), "2 4 2");
    for flag in ["", "--verbose", "--json", "--csv -"] {
        // Without forced colour, escape codes would be stripped on their way to a pipe.
        let ran = lab
            .judge_with(&[("CLICOLOR_FORCE", "1")], &format!("class --tests tests {flag}"))
            .exits(1);
        let all = (ran.stdout + &ran.stderr).replace("\r\n", "\n");
        let is_colour = |rest: &str| {
            rest.trim_start_matches(|character| "[;0123456789".contains(character)).starts_with('m')
        };
        assert!(all.split('\u{1b}').skip(1).all(is_colour), "{flag}: {all:?}");
        assert!(
            !all.contains(['\u{7}', '\u{9b}', '\u{202e}', '\u{8}', '\u{7f}', '\r']),
            "{flag}: {all:?}"
        );
    }
    Judged::all(&lab.judge("class --tests tests --json"))[2]
        .has("path", &format!("out{hostile}\n"));
}

#[test]
fn files_are_checked_before_the_work_and_replaced_only_by_force() {
    let Some(lab) = Lab::new("Rust") else { return };
    // It would leave a mark if it ran.
    lab.script("a", &format!("touch {:?}", lab.path("ran"))).write("old", "kept");
    let judge = |flags: &str| lab.judge(&format!("a --tests one.in --no-sandbox {flags}"));
    for flag in ["--csv", "--html"] {
        judge(&format!("{flag} old")).exits(3).tells("old exists already; --force");
        judge(&format!("{flag} missing/new")).exits(3).tells("missing/new");
        judge(&format!("{flag} tmp --force")).exits(3).tells("tmp is a folder");
        judge(&format!("{flag} - --json")).exits(3).tells("would both go to `-`");
    }
    judge("--csv new --html ./new").exits(3).tells("would both go to `./new`");
    assert_eq!(
        (lab.names().join(" "), lab.read("old")),
        ("a old one.in tmp".into(), "kept".into())
    );
    judge("--csv old --force").exits(0);
    assert!(lab.read("old").contains("AC") && lab.path("ran").exists());
}

#[test]
fn a_full_disk_loses_only_what_was_to_go_there() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("a", "");
    lab.judge("a --tests one.in --csv /dev/full")
        .exits(3)
        .tells("/dev/full: No space")
        .prints("AC");
    let mut command = lab.judge_command("a --tests one.in --csv grades.csv");
    let output = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("standard output: No space"));
    assert_eq!((output.status.code(), lab.read("grades.csv").lines().count()), (Some(3), 2));
}

#[test]
fn a_closed_pipe_keeps_the_exit_status_and_the_files() {
    let Some(lab) = Lab::new("Rust") else { return };
    let mut command =
        lab.script("wrong", WRONG).judge_command("wrong --tests one.in --csv grades.csv");
    let output = command.stdout(io::pipe().unwrap().1).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
    assert!(lab.read("grades.csv").contains("WA"));
}

#[test]
fn ctrl_c_leaves_an_old_file_as_it_was() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("slow", "sleep 300").write("grades.csv", "kept");
    let judge = lab.start("slow --time-limit 300 --csv grades.csv --force", 1);
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    let output = judge.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(130), &b"error: interrupted\n"[..])
    );
    assert_eq!(
        (lab.names().join(" "), lab.read("grades.csv")),
        ("grades.csv one.in slow tmp".into(), "kept".into())
    );
}

#[test]
fn after_fail_no_format_has_a_score() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("p.toml", "format = 1\n[[group]]\nname = 'g'\npoints = 7\nmax = 4\n");
    lab.c("class/a.c", "");
    let run = |arguments: &str| {
        let mut command = lab.process(CHECK);
        command.args(arguments.split(' ')).args(["--problem", "p.toml"]).env("CC", "no-such-cc");
        ran(command).exits(3)
    };
    let cells = |name: &str, headings: [&str; 2]| {
        let text = lab.read(name);
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let row: HashMap<String, String> = reader.deserialize().next().unwrap().unwrap();
        headings.map(|heading| row[heading].clone())
    };

    let table = run("judge class --csv a.csv --html a.html").stdout;
    assert!(table.contains("FAIL     -  ") && !table.contains("/7"), "{table}");
    let table = run("grade class --out out").stdout;
    assert!(table.contains("-  FAIL") && table.contains("1 student: 1 not graded"), "{table}");
    for (arguments, list) in [("judge class", "submissions"), ("grade class --out o", "students")] {
        let result = &run(&format!("{arguments} --json")).json()[list][0];
        let points = [&result["score"], &result["max_score"], &result["groups"]];
        assert_eq!(points, [&json!(null), &json!(7), &json!([])]);
    }
    assert_eq!(cells("a.csv", ["score", "group g"]), ["", ""]);
    assert_eq!(cells("out/grades.csv", ["score", "g"]), ["", ""]);
    for page in ["a.html", "out/class.html"].map(|name| lab.read(name)) {
        assert!(!page.contains("data-score=") && !page.contains("mean score"));
    }
    let page = lab.read("out/feedback/a.html");
    assert!(page.contains("Not graded") && !page.contains(" of 7"));
}
