//! Every flag and exit status of the commands that run no program.

use crate::support::command::{CHECK, Folder, GEN, SOLVE};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("t.in", "3 5 3\n").write("bad.in", "3 5\n").write("data/1.in", "3 5 4\n");
    folder.write("right", "fill A\nsuccess\n").write("long", "fill A\npour A B\nsuccess\n");
    folder
        .write("wrong", "success\n")
        .write("untidy", "fill a success")
        .write("feedback/.keep", "");
    folder
}

/// Runs the command lines one after another in one folder. Each must end with its status.
#[track_caller]
fn assert_statuses(binary: &str, lines: &[(i32, &str)]) {
    let folder = folder();
    for &(status, line) in lines {
        let (arguments, stdin) = line.split_once(" < ").unwrap_or((line, "t.in"));
        let ran = folder.feed(binary, arguments, folder.read(stdin));
        assert_eq!(ran.status, Some(status), "{line}: {}", ran.stderr);
    }
}

#[test]
fn every_binary_describes_itself() {
    for binary in [GEN, SOLVE, CHECK] {
        let flags = ["-h", "--help", "-V", "--version", "--man"];
        assert_statuses(binary, &flags.map(|flag| (0, flag)));
        for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
            assert_statuses(binary, &[(0, &format!("--completions {shell}"))]);
        }
    }
}

#[test]
fn jugs_gen() {
    let lines = [
        (0, ""),
        (0, "--count 3 --seed 1 --goal b --max 9 --allow-zero --tie-free"),
        (1, "--max 1 --tie-free"),
        (2, "--count 0"),
        (0, "all --goal either --max 9 --allow-zero --tie-free"),
        (2, "all --max 0"),
        (0, "suite s --seed 1 --goal B --max 9 --allow-zero --tie-free --max-cases 50"),
        (1, "suite s --max 9"),
        (0, "suite s --max 9 --force"),
        (2, "suite"),
        (0, "validate t.in data - --goal b --max 9 --allow-zero --tie-free --max-cases 1"),
        (1, "validate bad.in"),
        (1, "validate t.in --max 4"),
        (2, "validate"),
        (0, "validate --protocol testlib --testset tests --group 1 --testCase 1"),
        (0, "validate --protocol testlib --testOverviewLogFileName a --testMarkupFileName b"),
        (0, "validate --protocol testlib --testCaseFileName c"),
        (3, "validate --protocol testlib < bad.in"),
        (42, "validate --protocol kattis"),
        (43, "validate --protocol kattis < bad.in"),
        (0, "suite whole --goal b --max 9 --allow-zero --tie-free --max-cases 50"),
        (0, "audit whole --goal b --max 9 --allow-zero --tie-free --max-cases 50"),
        (1, "audit t.in - --json"),
        (2, "audit"),
    ];
    assert_statuses(GEN, &lines);
}

#[test]
fn jugs_gen_package() {
    let lines = [
        (0, "package plain --out p --max 9 --seed 1 --time-limit 1.5s --memory-limit 64M"),
        (1, "package plain --out p --max 9"),
        (0, "package plain --out p --tests data --force --language zh --title T --author A"),
        (0, "package plain --out q --tests data --language en --goal b --shortest --lenient"),
        (
            0,
            "package plain --out r --max 9 --exact --strict --allow-zero --tie-free --max-cases 50",
        ),
        (0, "package hustoj --out h.xml --tests data"),
        (1, "package plain --out s --tests bad.in"),
        (2, "package nowhere --out s"),
    ];
    assert_statuses(GEN, &lines);
    for judge in "kattis icpc domjudge dmoj plain hydro hustoj qduoj luogu uoj".split(' ') {
        assert_statuses(GEN, &[(0, &format!("package {judge} --out jugs.zip --tests data"))]);
    }
    for license in "permission educational cc0 cc-by cc-by-sa public-domain unknown".split(' ') {
        let line = format!("package kattis --out jugs --tests data --license {license}");
        assert_statuses(GEN, &[(0, &line)]);
    }
}

#[test]
fn jugs_solve() {
    let lines = [
        (0, ""),
        (0, "- --method bfs --goal either"),
        (0, "t.in --method formula --goal b --explain"),
        (0, "t.in --method cycle --html page.html"),
        (1, "t.in --html page.html"),
        (0, "t.in --html page.html --force"),
        (1, "bad.in"),
        (1, "missing.in"),
        (2, "--method guess"),
    ];
    assert_statuses(SOLVE, &lines);
}

#[test]
fn jugs_check() {
    let lines = [
        (0, "t.in right --goal either --strict --shortest --exact --json --html page.html"),
        (3, "t.in right --html page.html"),
        (0, "t.in - --html page.html --force < right"),
        (1, "t.in wrong"),
        (1, "t.in right --goal b"),
        (0, "t.in long"),
        (1, "t.in long --shortest"),
        (1, "t.in right long --exact"),
        (2, "t.in untidy"),
        (0, "t.in untidy --lenient"),
        (3, "bad.in right"),
        (3, "t.in right wrong"),
        (3, "t.in right --no-such-flag"),
        (0, "--protocol testlib --testset tests --group 1 t.in right right report"),
        (1, "t.in wrong right report.xml -appes"),
        (42, "--protocol kattis t.in right feedback < right"),
        (43, "--protocol kattis t.in right feedback < wrong"),
        (43, "--protocol kattis t.in right feedback < untidy"),
        (3, "--protocol kattis bad.in right feedback < right"),
        (0, "--protocol hustoj t.in right long"),
        (1, "--protocol hustoj t.in right wrong"),
        (2, "--protocol hustoj t.in right untidy"),
        (3, "--protocol hustoj t.in wrong right"),
        (0, "--protocol qduoj t.in right"),
        (1, "--protocol qduoj t.in wrong"),
        (1, "--protocol qduoj t.in untidy"),
        (255, "--protocol qduoj bad.in right"),
    ];
    assert_statuses(CHECK, &lines);
}

#[test]
fn the_json_of_check_and_audit_keeps_its_keys() {
    let folder = folder();
    super::json::assert_keeps("check", &folder.run(CHECK, "t.in wrong --json").json());
    super::json::assert_keeps("audit", &folder.run(GEN, "audit t.in --max 5 --json").json());
}
