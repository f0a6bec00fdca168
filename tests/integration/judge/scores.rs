//! `judge` on a problem with groups, and on a setter's own solutions.

#![cfg(target_os = "linux")]

use crate::support::command::project;
use crate::support::programs::{Judged, Lab, sample};
use serde_json::{Value, json};

/// Three groups, of which the last wants the shortest answer. The cases are few and small.
const PROBLEM: &str = r#"format = 1
goal = "b"
max = 40
max-cases = 200
[[group]]
name = "small"
points = 30
max = 6
[[group]]
name = "=large"
points = 50
[[group]]
name = "shortest"
points = 20
max = 8
shortest = true
"#;

fn scores(judged: &Judged) -> Value {
    let groups = judged.0["groups"].as_array().unwrap().iter();
    json!([judged.0["score"], Vec::from_iter(groups.map(|group| &group["verdict"]))])
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_example_problem_gives_the_built_in_solutions_100_80_and_30() {
    let Some(lab) = Lab::new("C++") else { return };
    let problem = project("tests/judges/scored/jugs.toml");
    let flags =
        format!("--problem '{}' --expect --fail-fast --no-diagnose --json", problem.display());
    let all = Judged::all(&lab.judge(&flags).exits(0));
    for (path, score) in [
        ("accepted/bfs.cpp", 100),
        ("partially_accepted/cycle.c", 80),
        ("partially_accepted/small_grid.cpp", 30),
    ] {
        let judged =
            all.iter().find(|judged| judged.text("path") == format!("(built in)/{path}")).unwrap();
        assert_eq!((judged.number("score"), judged.number("max_score")), (score, 100), "{path}");
    }
}

#[test]
fn each_group_has_its_own_rules_and_fail_fast_changes_no_score() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("p.toml", PROBLEM).write("broken.c", "int main(");
    let programs = ["accepted/cycle.c", "wrong_answer/move_buffer_100.c"].map(sample).join(" ");
    for flag in ["", "--fail-fast"] {
        let ran =
            lab.judge(&format!("--problem p.toml {programs} broken.c --json {flag}")).exits(1);
        let all = Judged::all(&ran);
        assert_eq!(scores(&all[0]), json!([80, ["AC", "AC", "WA"]]));
        assert_eq!(scores(&all[1]), json!([30, ["AC", "WA", "WA"]]));
        assert_eq!(scores(&all[2]), json!([0, ["CE", "CE", "CE"]]));
        all[0].is("WA").is_diagnosed(&["other-rules: it passes without --shortest"]);
        let failures = all[1].tests().into_iter().filter(|&verdict| verdict == "WA").count();
        assert_eq!(failures == 2, flag == "--fail-fast");
    }
}

#[test]
fn the_terminal_and_the_spreadsheet_show_the_score() {
    let Some(lab) = Lab::new("C") else { return };
    let flags = format!("--problem p.toml {} --csv a.csv", sample("accepted/cycle.c"));
    let ran = lab.write("p.toml", PROBLEM).judge(&flags).exits(1).prints("WA       80/100");
    ran.prints("  groups: small AC 30/30, =large AC 50/50, shortest WA 0/20\n");
    let sheet = lab.read("a.csv");
    assert!(sheet.starts_with("\u{feff}\"path\",\"language\",\"verdict\","));
    let columns =
        r#""source_line","score","max_score","group small","group =large","group shortest""#;
    assert!(sheet.contains(columns) && sheet.ends_with(",80,100,30,50,0\r\n"), "{sheet}");
    lab.judge(&format!("{flags} --force --tests one.in")).exits(3).tells("--tests");
}

#[test]
fn partially_accepted_needs_some_points_but_not_all() {
    let Some(lab) = Lab::new("C") else { return };
    let cycle = std::fs::read(project("testdata/submissions/accepted/cycle.c")).unwrap();
    lab.write("partially_accepted/a.c", cycle).write("p.toml", PROBLEM);
    let flags = "partially_accepted --expect --no-diagnose";
    lab.judge(&format!("{flags} --problem p.toml")).exits(0);
    lab.judge(&format!("{flags} --max 5")).exits(1).prints("AC (expected partial)");
    lab.write("partially_accepted/a.c", "int main() {}");
    lab.judge(&format!("{flags} --problem p.toml")).exits(1).prints("WA (expected partial)");
}

#[test]
fn the_seed_picks_the_random_tests() {
    let Some(lab) = Lab::new("C") else { return };
    let moves = |seed: &str| {
        let ran = lab.judge(&format!("{} --max 30 --json {seed}", sample("accepted/cycle.c")));
        let tests = ran.json()["submissions"][0]["tests"].as_array().unwrap().clone();
        tests.last().unwrap()["message"].clone()
    };
    assert!(moves("") == moves("--seed 1005") && moves("") != moves("--seed 1"));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_setters_solutions_show_how_fair_the_time_limit_is() {
    let Some(lab) = Lab::new("C++") else { return };
    lab.write("p.toml", "format = 1\nmax = 2\ntime-limit = \"400ms\"\nsolutions = \"mine\"\n");
    let cycle = std::fs::read_to_string(project("testdata/submissions/accepted/cycle.c")).unwrap();
    let taking = |seconds: f64| {
        let wait = format!("while (clock() < {seconds} * CLOCKS_PER_SEC) {{}}");
        format!("#include <time.h>\n__attribute__((constructor)) void wait() {{ {wait} }}\n{cycle}")
    };
    lab.write("mine/accepted/slow.c", taking(0.25)).write("mine/notes.txt", "");
    lab.write("mine/time_limit_exceeded/endless.c", taking(99.0));
    let flags = "--problem p.toml --expect --no-diagnose --fail-fast";
    let ran = lab.judge(flags).exits(0).prints("(built in)/accepted/bfs.cpp");
    let ran =
        ran.prints("fastest over the limit: more than 800 ms, mine/time_limit_exceeded/endless.c");
    ran.tells("warning: the time limit is at most 2 times the slowest").tells("mine/notes.txt");

    lab.write("mine/accepted/slow.c", taking(0.1))
        .write("mine/time_limit_exceeded/a.c", taking(0.5));
    let ran = lab.judge(&format!("{flags} --json")).exits(0);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    for (key, path, least) in [
        ("slowest_accepted", "mine/accepted/slow.c", 90),
        ("fastest_over_limit", "mine/time_limit_exceeded/a.c", 490),
    ] {
        let run = &ran.json()[key];
        assert!(run["path"] == path && run["cpu_ms"].as_u64().unwrap() >= least, "{run}");
    }
    lab.judge("--expect").exits(3).tells("--expect needs a PROGRAM, or a --problem");
}
