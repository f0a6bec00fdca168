//! `jugs-check stress`.

#![cfg(target_os = "linux")]

use crate::support::command::{CHECK, GEN, Ran, SOLVE, project};
use crate::support::programs::{Lab, eventually, has, ran, sample};
use jugs::generate::Domain;
use jugs::toolkit::build::Language;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use std::process::{Command, Stdio};

/// A number of cases ends the search, so that a busy machine changes nothing.
const LONG: &str = "--seed 1 --budget 1h";

fn command(lab: &Lab, arguments: &str) -> Command {
    let mut command = lab.process(CHECK);
    command.arg("stress").args(shlex::split(arguments).unwrap());
    command
}

fn stress(lab: &Lab, arguments: &str) -> Ran {
    ran(command(lab, arguments))
}

fn finding(lab: &Lab, arguments: &str) -> Value {
    stress(lab, &format!("{arguments} {LONG} --cases 100000 --json")).exits(1).json()
}

/// Writes a C program that answers by the cycle from A, and runs `statements` before each case.
/// They see `a`, `b`, `c` and `n`, which counts cases from 1.
fn cycle_with(lab: &Lab, name: &str, statements: &str) {
    let source = r#"
        #include <stdio.h>
        #include <stdlib.h>
        #include <unistd.h>
        int main(void) {
            int a, b, c, n = 0;
            while (n++, scanf("%d %d %d", &a, &b, &c) == 3) {
                STATEMENTS
                for (int x = 0, y = 0; y != c; puts("pour A B")) {
                    if (x == 0) { x = a; puts("fill A"); } else { y = 0; puts("empty B"); }
                    int poured = x < b - y ? x : b - y;
                    x -= poured;
                    y += poured;
                }
                puts("success");
            }
        }"#;
    lab.write(name, source.replace("STATEMENTS", statements));
}

/// The samples that are tried outside CI: one for each kind of result.
const FEW_SAMPLES: [&str; 13] = [
    "cycle.c",
    "bfs_map.cpp",
    "cycle_either.py",
    "includes_conio.c",
    "hoards.cpp",
    "endless.c",
    "trailing_space.c",
    "crash_on_c_equals_b.c",
    "spins_when_c_equals_a.c",
    "fifty_cases.c",
    "stale_state.cpp",
    "move_buffer_1000.c",
    "wrong_capacity.cpp",
];

/// The names of the sample submissions that are `accepted`, or of those that are not.
fn samples(accepted: bool) -> Vec<String> {
    let is_ci = std::env::var_os("JUGS_REQUIRE_TOOLCHAINS").is_some();
    let files = jugs::toolkit::files::find(&project("testdata/submissions"), |path| {
        is_ci || FEW_SAMPLES.iter().any(|name| path.ends_with(name))
    });
    let mut files = files.unwrap();
    files.retain(|file| file.name.starts_with("accepted/") == accepted);
    files.retain(|file| Language::of(&file.path).is_some_and(|language| has(language.name)));
    assert!(!files.is_empty());
    files.into_iter().map(|file| file.name).collect()
}

/// The first case with B up to 30 that `judge` rejects in a file of its own.
fn first_failing_alone(lab: &Lab, arguments: &str, last: &Value) -> Value {
    let cases =
        Domain::default().up_to(30).cases().map(|case| json!([[case.a(), case.b(), case.c()]]));
    let mut cases: Vec<_> = cases.collect();
    cases.truncate(cases.iter().position(|case| case == last).unwrap() + 1);
    let folder = crate::support::command::Folder::new();
    for (index, case) in cases.iter().enumerate() {
        folder.write(
            &format!("{index:04}.in"),
            format!("{} {} {}\n", case[0][0], case[0][1], case[0][2]),
        );
    }
    let judged =
        lab.judge(&format!("{arguments} --json --tests '{}'", folder.path("").display())).json();
    let tests = judged["submissions"][0]["tests"].as_array().unwrap();
    cases[tests.iter().position(|test| test["verdict"] != "AC").unwrap()].clone()
}

/// The least B at which each fault of size shows.
const LEAST_B: [(&str, u64); 4] = [
    ("grid_200.rs", 200),
    ("char_buffer.c", 305),
    ("move_buffer_1000.c", 252),
    ("move_buffer_2000.c", 502),
];

#[test]
#[ignore = "slow; CI runs it"]
fn catches_and_shrinks_every_rejected_sample() {
    let Some(lab) = Lab::new("C") else { return };
    for name in samples(false) {
        let limits = if name.starts_with("time_limit") {
            "--time-limit 0.2"
        } else {
            "--memory-limit 64 --output-limit 4"
        };
        let arguments = format!("{} {limits} --no-diagnose", sample(&name));
        let json = finding(&lab, &arguments);
        let (input, b) = (&json["input"], json["input"][0][1].as_u64().unwrap_or(0));
        assert_eq!(json["flaky"], false, "{name}: {json}");
        if name.starts_with("compile_error") {
            assert_eq!((&json["verdict"], input), (&json!("CE"), &json!([])), "{name}: {json}");
        } else if name.ends_with("stale_state.cpp") {
            assert_eq!(*input, json!([[1, 1, 1], [1, 1, 1]]), "{json}");
        } else if name.ends_with("fifty_cases.c") {
            assert_eq!(*input, json!(vec![[1, 1, 1]; 51]), "{json}");
        } else if let Some((_, least)) = LEAST_B.iter().find(|(file, _)| name.ends_with(file)) {
            assert!(
                input[1].is_null() && (*least..=least + least / 10).contains(&b),
                "{name}: {json}"
            );
        } else if name.ends_with("recursion_limit.py") {
            // How far a slow program gets in the time for shrinking depends on the machine.
            assert!(input[1].is_null() && json["verdict"] == "RE" && b < 1000, "{json}");
        } else {
            assert_eq!(*input, first_failing_alone(&lab, &arguments, input), "{name}: {json}");
        }
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn passes_every_accepted_sample() {
    let Some(lab) = Lab::new("C") else { return };
    for name in samples(true) {
        let json =
            stress(&lab, &format!("{} {LONG} --cases 1500 --no-diagnose --json", sample(&name)))
                .exits(0)
                .json();
        assert_eq!((&json["verdict"], &json["cases_run"]), (&json!("AC"), &json!(1500)), "{name}");
    }
}

#[test]
fn explains_a_finding_and_saves_it_as_a_valid_test_that_reproduces_it() {
    let Some(lab) = Lab::new("C++") else { return };
    std::fs::copy(
        project("testdata/submissions/wrong_answer/wrong_capacity.cpp"),
        lab.path("my sol.cpp"),
    )
    .unwrap();
    let arguments = "--seed=1 'my sol.cpp' --save bug.in --goal either --html bug.html";
    let found = stress(&lab, arguments).exits(1).tells("saved the input as bug.in");
    assert!(
        found.stdout.starts_with("wrong answer on 1 7 5, the smallest failing input\n"),
        "{found:?}"
    );
    let found =
        found.prints("4 | pour B A   A=1 B=5\n").prints("likely cause: C was held after move 4");
    let found = found.prints("a right answer: fill B, pour B A, empty A, pour B A, success\n");
    let line = "echo 1 7 5 | jugs-check judge --tests - 'my sol.cpp' --goal either";
    found.prints(&format!("to reproduce: {line}\n"));
    let mut shell = lab.process("sh");
    shell.arg("-c").arg(line.replace("jugs-check", &format!("'{CHECK}'")));
    ran(shell).exits(1).prints("WA on standard input: case 1 (1 7 5)");

    assert_eq!(lab.read("bug.in"), "1 7 5\n");
    lab.run(GEN, "validate bug.in").exits(0);
    assert!(lab.read("bug.html").contains("wrong answer on 1 7 5, the smallest failing input"));
    stress(&lab, arguments).exits(3).tells("bug.in exists already");
    stress(&lab, &format!("{arguments} --force")).exits(1);
}

#[test]
fn a_crash_that_loses_its_output_is_traced_to_the_guilty_case() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(
        &lab,
        "crash.c",
        "static char all[1 << 22]; if (n == 1) setvbuf(stdout, all, _IOFBF, sizeof all); if (a == 5 && b == 9 && c == 7) abort();",
    );
    let json = finding(&lab, "crash.c");
    assert_eq!(
        [&json["verdict"], &json["input"], &json["smallest"]],
        [&json!("RE"), &json!([[5, 9, 7]]), &json!(true)]
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_fault_of_history_shrinks_to_the_shortest_sequence() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(
        &lab,
        "pair.c",
        "static int last; if (last > 500 && b < 5) puts(\"success\"); last = b;",
    );
    let json = finding(&lab, "pair.c");
    assert!(
        json["input"][0][1].as_u64() > Some(500)
            && json["input"][1] == json!([1, 1, 1])
            && json["input"][2].is_null(),
        "{json}"
    );
    cycle_with(&lab, "count.c", "if (n > 36) break;");
    stress(&lab, &format!("count.c {LONG}"))
        .exits(1)
        .prints("wrong answer on 1 1 1, 37 times; each case passes alone\n");
}

#[test]
fn shrinking_runs_no_failing_batch_again_if_its_output_points_to_the_case() {
    let Some(lab) = Lab::new("C") else { return };
    let log = lab.path("log");
    let fail = format!(r#"fprintf(fopen("{}", "a"), "%d\n", n); return 1;"#, log.display());
    cycle_with(&lab, "a.c", &format!("if (b >= 20) {{ {fail} }}"));
    let json = finding(&lab, "a.c --max 30 --no-sandbox --no-diagnose --jobs 1");
    assert_eq!(json["input"], json!([[1, 20, 1]]));
    // One such run is the search's, and one is the batch of all smaller cases.
    let log = lab.read("log");
    assert_eq!(log.lines().filter(|&number| number != "1").count(), 2, "{log}");
}

#[test]
fn two_cases_that_only_a_batch_brings_together_are_a_finding() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(
        &lab,
        "far.c",
        "static int seen; seen |= a == 4 && b == 9 && c == 5; if (seen && a == 4 && b == 11 && c == 1) abort();",
    );
    let json = stress(&lab, "far.c --all --max 30 --jobs 1 --json").exits(1).json();
    assert_eq!(json["input"], json!([[4, 9, 5], [4, 11, 1]]));
}

#[test]
fn letter_case_that_only_the_editions_default_lets_pass_is_a_warning() {
    let Some(lab) = Lab::new("Python") else { return };
    let right =
        std::fs::read_to_string(project("testdata/editions/poj3414/accepted/to_the_end.py"));
    let right = right.unwrap();
    lab.write("right.py", &right).write("capital.py", right.replace("\"imp", "\"Imp"));
    let passed = |arguments: &str| {
        stress(&lab, &format!("{arguments} --edition poj3414 --max 4 --all")).exits(0)
    };
    passed("capital.py").prints("warning: \"Impossible\" has the wrong letter case");
    for quiet in ["right.py", "capital.py --lenient"] {
        assert!(!passed(quiet).stdout.contains("warning"), "{quiet}");
    }
}

#[test]
fn what_needs_more_than_max_cases_is_a_remark() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(&lab, "few.c", "if (n > 150) abort();");
    let passed = stress(&lab, &format!("few.c {LONG} --cases 3000"))
        .exits(0)
        .prints("accepted on 3,000 cases");
    passed
        .prints("remark:       run-time error with ")
        .prints(", but in no test of at most 100 that was tried");
    assert_eq!(finding(&lab, "few.c --max-cases 200")["input"].as_array().unwrap().len(), 151);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_layout_fault_does_not_hide_a_wrong_answer() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(&lab, "both.c", r#"printf(" "); if (b == 5) puts("success");"#);
    let found = stress(&lab, &format!("both.c {LONG}")).exits(1);
    found.prints("wrong answer on 1 5 1, the smallest failing input (layout aside)\n");
    cycle_with(&lab, "later.c", r#"printf(" "); if (b == 12) puts("success");"#);
    let json = finding(&lab, "later.c");
    assert_eq!(
        [&json["verdict"], &json["input"], &json["smallest"]],
        [&json!("WA"), &json!([[1, 12, 1]]), &json!(false)]
    );
}

#[test]
fn a_failure_of_a_batch_that_does_not_repeat_is_flaky_and_no_remark() {
    let Some(lab) = Lab::new("C") else { return };
    let mark = lab.path("mark");
    cycle_with(&lab, "once.c", &format!("if (n == 150 && fopen({mark:?}, \"wx\")) abort();"));
    let json = finding(&lab, "once.c --no-sandbox");
    assert_eq!(
        [&json["verdict"], &json["flaky"], &json["remarks"]],
        [&json!("RE"), &json!(true), &json!([])]
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_keeps_its_input() {
    let Some(lab) = Lab::new("C") else { return };
    let mark = lab.path("mark");
    cycle_with(&lab, "once.c", &format!("if (n == 3 && fopen({mark:?}, \"wx\")) abort();"));
    let json = finding(&lab, "once.c --no-sandbox --jobs 1 --max-cases 5");
    assert_eq!([&json["verdict"], &json["flaky"]], [&json!("RE"), &json!(true)]);
    assert_eq!(json["input"], json!([[1, 1, 1], [1, 2, 1], [1, 2, 2], [1, 3, 1], [1, 3, 2]]));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_seed_gives_the_same_finding_whatever_the_jobs() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(
        &lab,
        "rare.c",
        "if (b > 40 && (a * 7919 + b * 104729 + c * 31) % 4001 == 77) abort();",
    );
    let [one, five] =
        ["--jobs 1", "--jobs 5"].map(|jobs| finding(&lab, &format!("rare.c --max 60 {jobs}")));
    assert_eq!(one, five);
    assert_eq!(one["smallest"], false);
}

#[test]
#[ignore = "slow; CI runs it"]
fn all_runs_every_case_and_its_shards_add_up() {
    let Some(lab) = Lab::new("Rust") else { return };
    let all = |flags: &str| stress(&lab, &format!("'{SOLVE}' --all {flags}")).exits(0);
    let passed =
        all("--max 100").prints("accepted on 203,085 cases: every valid case with B up to 100\n");
    assert_eq!(passed.prints("exhaustive:   every valid case with B up to 100\n").stderr, "");
    let shards =
        [1, 2, 3, 4].map(|shard| all(&format!("--max 100 --shard {shard}/4 --json")).json());
    assert_eq!(
        shards.each_ref().map(|json| json["cases_run"].as_u64().unwrap()),
        [50_772, 50_771, 50_771, 50_771]
    );
    assert_eq!(shards[0]["every_case_up_to"], 0);
    all("--max 30 --exact --allow-zero")
        .prints("accepted on 5,831 cases: every tie-free case with B");

    cycle_with(&lab, "late.c", "if (b >= 37 && a == 20 && c >= 11) abort();");
    stress(&lab, "late.c --all")
        .exits(1)
        .prints("run-time error on 20 37 11; every smaller case passed, in files with others");
}

#[test]
fn a_pass_says_what_was_tried_and_which_rules_would_accept_it() {
    let Some(lab) = Lab::new("C") else { return };
    let pass = |flags: &str| {
        stress(&lab, &format!("--cmd \"'{SOLVE}' {flags}\" {LONG} --cases 7000")).exits(0)
    };
    let passed = pass("")
        .prints("accepted on 7,000 cases\n  exhaustive:   every valid case with B up to 30\n");
    let passed = passed.prints("edge classes: 138 of 138\n").prints(" (seed 1)\n  slowest test: ");
    passed
        .prints("not always, so --goal b rejects it")
        .prints("always, so --shortest accepts it under --goal either");
    pass("--goal b")
        .prints("always, so --goal b accepts it")
        .prints("always for jug B, so --shortest accepts it under --goal b");
    pass("--method cycle")
        .prints("always, so --goal b accepts it")
        .prints("not always, so --shortest rejects it");

    let json = stress(&lab, &format!("'{SOLVE}' {LONG} --cases 9 --json")).exits(0).json();
    assert_eq!([&json["seed"], &json["cases_run"], &json["every_case_up_to"]], [1, 9, 3]);
    assert_eq!([&json["always_shortest"], &json["always_in_b"]], [true, false]);
    assert!(json["edge_classes"].as_u64().unwrap() < 30, "{json}");
}

#[test]
fn the_rule_and_data_flags_apply() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(&lab, "cycle.c", "if (c == 0) abort();");
    assert_eq!(finding(&lab, "cycle.c --shortest --goal b")["input"], json!([[1, 1, 1]]));
    assert_eq!(finding(&lab, "cycle.c --exact")["input"], json!([[1, 2, 1]]));
    assert_eq!(finding(&lab, "cycle.c --allow-zero")["input"], json!([[1, 1, 0]]));
}

#[test]
fn the_budget_ends_the_search_but_never_before_the_first_run() {
    let Some(lab) = Lab::new("Rust") else { return };
    let passed = stress(&lab, &format!("'{SOLVE}' --budget 1ms --json")).exits(0).tells("seed: ");
    assert!(passed.json()["cases_run"].as_u64() >= Some(100));
}

#[test]
fn a_search_that_ends_before_the_tests_of_judge_says_so() {
    let Some(lab) = Lab::new("C") else { return };
    let incomplete = ", but the search is incomplete: it ended before all the tests of `judge`";
    for flags in ["--budget 1ms", "--cases 50"] {
        let passed = stress(&lab, &format!("'{SOLVE}' {flags}")).exits(0);
        assert!(passed.stdout.lines().next().unwrap().contains(incomplete), "{passed:?}");
        assert_eq!(stress(&lab, &format!("'{SOLVE}' {flags} --json")).json()["complete"], false);
    }
    let whole = stress(&lab, &format!("'{SOLVE}' {LONG} --max 9 --cases 5000 --json"));
    assert_eq!(whole.exits(0).json()["complete"], true);
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_default_budget_never_cuts_the_tests_of_judge_short() {
    let Some(lab) = Lab::new("C") else { return };
    // Each of some 90 tests has a run of its own, so together they sleep for more than 10 s.
    lab.c(
        "a.c",
        &format!("usleep(130000); execl({SOLVE:?}, \"solve\", \"--edition=poj3414\", NULL);"),
    );
    let arguments = "a.c --edition poj3414 --seed 1005 --jobs 1 --no-sandbox --no-diagnose --json";
    let json = stress(&lab, arguments).exits(0).json();
    assert!(json["complete"] == true && json["cases_run"].as_u64() > Some(80), "{json}");
}

#[test]
fn whatever_judge_rejects_in_a_group_is_found() {
    let Some(lab) = Lab::new("C") else { return };
    let groups = |keys: &str| {
        let group = |name| format!("[[group]]\nname = \"{name}\"\npoints = 50\n");
        format!("format = 1\nmax = 20\n{}{}{keys}\n", group("any"), group("hard"))
    };
    cycle_with(&lab, "a.c", "if (c == 0 || b > 30) abort();");
    for (keys, verdict, input) in [
        ("shortest = true", "WA", [1, 1, 1]),
        ("allow-zero = true", "RE", [1, 1, 0]),
        ("max = 40", "RE", [1, 31, 1]),
    ] {
        lab.write("jugs.toml", groups(keys));
        lab.judge("a.c --problem jugs.toml --fail-fast --no-diagnose").exits(1);
        let json = finding(&lab, "a.c --problem jugs.toml --no-diagnose");
        let expected = [&json!(verdict), &json!([input]), &json!("hard")];
        assert_eq!([&json["verdict"], &json["input"], &json["group"]], expected, "{keys}");
        assert!(json["message"].as_str().unwrap().contains(" in the group \"hard\""), "{json}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn it_takes_the_seed_of_the_problem_file_and_keeps_max_total() {
    let Some(lab) = Lab::new("C") else { return };
    cycle_with(&lab, "a.c", "static int total; if ((total += b) > 150) abort();");
    lab.write("jugs.toml", "format = 1\nseed = 77\nmax = 50\nmax-total = 150\n");
    let arguments = "a.c --problem jugs.toml --budget 1h --cases 3000 --no-diagnose --json";
    let passed = stress(&lab, arguments).exits(0);
    assert_eq!((&passed.json()["seed"], &*passed.stderr), (&json!(77), ""));
    let found = stress(&lab, &format!("{arguments} --max-total 200 --save bug.in")).exits(1);
    assert_eq!(found.json()["flaky"], false);
    lab.run(GEN, "validate bug.in --max 50 --max-total 200").exits(0);
}

#[test]
fn a_pass_names_its_slowest_input_and_saves_it() {
    let Some(lab) = Lab::new("C") else { return };
    let slow = "if (a == 2 && b == 9 && c == 5) for (volatile int i = 0; i < 100000000;) i++;";
    cycle_with(&lab, "a.c", slow);
    let arguments = format!("a.c {LONG} --max 9 --max-cases 1 --cases 300 --no-diagnose");
    let passed = stress(&lab, &format!("{arguments} --slowest slow.in --save bug.in")).exits(0);
    passed.prints(" for 1 case: 2 9 5\n").tells("saved the slowest input as slow.in");
    assert_eq!((&*lab.read("slow.in"), lab.path("bug.in").exists()), ("2 9 5\n", false));
    stress(&lab, &format!("{arguments} --slowest slow.in"))
        .exits(3)
        .tells("slow.in exists already");
}

#[test]
fn a_run_that_checked_nothing_is_never_a_pass() {
    let Some(lab) = Lab::new("Rust") else { return };
    stress(&lab, &format!("'{SOLVE}' --all --max 2 --shard 4/4"))
        .exits(3)
        .prints("no case was run");
    stress(&lab, "--cmd no-such-command").exits(3).prints("judging failed");
    cycle_with(&lab, "a.c", "");
    for (arguments, complaint) in [
        ("", "required"),
        ("absent.c", "absent.c"),
        (".", "not a folder"),
        ("a.c b.c", "unexpected argument"),
        ("--cmd a --cmd b", "takes one program"),
        ("a.c --cases 0", "--cases"),
        ("a.c --shard 0/4", "I from 1 to N"),
        ("a.c --shard 5/4", "I from 1 to N"),
        ("a.c --all --cases 5", "cannot be used with"),
        ("a.c --save x --html x", "--save and --html name the same file"),
        ("a.c --save x --slowest ./x", "--save and --slowest name the same file"),
        ("a.c --save -", "--save"),
        ("a.c --max 1 --tie-free", "leave no case"),
    ] {
        let refused = stress(&lab, arguments).exits(3);
        assert!((refused.stderr + &refused.stdout).contains(complaint), "{arguments}");
    }
}

#[test]
fn ctrl_c_gives_the_best_so_far_and_leaves_nothing_behind() {
    let Some(lab) = Lab::new("C") else { return };
    let mark = lab.path("mark");
    let wait = format!("{{ fclose(fopen({mark:?}, \"w\")); sleep(300); }}");
    cycle_with(&lab, "searching.c", &wait);
    cycle_with(
        &lab,
        "shrinking.c",
        &format!(
            "if (n == 2) abort(); if (n == 1 && b > 1 && getchar() && ungetc(getchar(), stdin) == EOF) {wait}"
        ),
    );
    for (program, headline) in [
        ("searching.c", "interrupted after 0 cases"),
        ("shrinking.c", "run-time error on 100 cases, the best so far"),
    ] {
        let mut command =
            command(&lab, &format!("{program} {LONG} --no-sandbox --time-limit 300 --save bug.in"));
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        eventually("the program waits", || mark.exists());
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        assert!(stdout.starts_with(headline), "{stdout}");
        assert_eq!((output.status.code(), lab.is_clean()), (Some(130), true));
        std::fs::remove_file(&mark).unwrap();
    }
    assert_eq!(lab.read("bug.in").lines().count(), 100);
}
