//! `judge` and `stress` in the other editions.

#![cfg(target_os = "linux")]

use crate::support::command::{CHECK, Ran, project};
use crate::support::programs;
use crate::support::programs::{Judged, Lab, has, ran};
use jugs::toolkit::build::Language;
use serde_json::json;

/// Each wrong sample, the input that `stress` ends on, and how each of its diagnoses begins.
#[rustfmt::skip]
const WRONG: &[(&str, [u32; 3], &[&str])] = &[
    ("poj3414/run_time_error/one_too_short.rs", [100, 1, 1], &[
        "exception, one_too_short.rs:19: line 19 fails with panic: index out of bounds",
        "threshold: it starts to fail when the larger jug is 100: ",
    ]),
    ("poj3414/wrong_answer/equal_jugs.c", [2, 2, 1], &[]),
    ("poj3414/wrong_answer/move_buffer_100.c", [53, 54, 27], &[
        "threshold: it starts to fail when an answer has 104 moves",
    ]),
    ("poj3414/wrong_answer/wrong_capacity.py", [3, 1, 2], &[
        "wrong-move: `POUR(1,2)` computes the remaining water with A's capacity instead of B's",
    ]),
    ("pour1/time_limit_exceeded/c_above_both.c", [1, 1, 2], &[
        "wrong-count: it never prints `-1` when the only obstacle is that C fits neither jug",
    ]),
    ("pour1/wrong_answer/assumes_order.c", [2, 1, 2], &[]),
    ("pour1/wrong_answer/gives_up.c", [503, 501, 502], &[
        "threshold: it starts to fail when an answer has 1002 moves",
    ]),
    ("p1432/wrong_answer/both_on_a_tie.c", [1, 2, 1], &[]),
    ("p1432/wrong_answer/swapped_codes.c", [1, 2, 1], &[
        "wrong-move: the names `6 (pour A B)` and `5 (pour B A)` are swapped",
    ]),
    ("hdu1415/wrong_answer/always_from_b.py", [1, 3, 1], &[
        "other-edition: it solves ZOJ 1005: it passes with --edition classic",
    ]),
];

/// A right program for each format, and what the edition is called.
const RIGHT: [(&str, &str, &str); 4] = [
    ("classic", "ZOJ 1005", "submissions/accepted/cycle.c"),
    ("poj3414", "POJ 3414", "editions/poj3414/accepted/one_case.cpp"),
    ("pour1", "SPOJ POUR1", "editions/pour1/accepted/ordered_map.cpp"),
    ("p1432", "Luogu P1432", "editions/p1432/accepted/Main.java"),
];

fn run(lab: &Lab, arguments: &str, program: &str) -> Ran {
    let mut command = lab.process(CHECK);
    command.args(arguments.split(' ')).arg(project("testdata").join(program));
    ran(command)
}

fn has_toolchain(program: &str) -> bool {
    has(Language::of(program.as_ref()).unwrap().name)
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_sample_gets_the_verdict_of_its_folder() {
    let Some(lab) = Lab::new("C") else { return };
    let all = jugs::toolkit::files::find(&project("testdata/editions"), |_| true).unwrap();
    for name in all.iter().map(|found| &found.name).filter(|name| has_toolchain(name)) {
        let wrong = WRONG.iter().find(|row| row.0 == name);
        assert_eq!(wrong.is_none(), name.contains("/accepted/"), "{name}");
        // The sites allow 1 s, so that is what a right program must do with.
        let edition = name.split('/').next().unwrap();
        let flags = format!("judge --edition {edition} --time-limit 1 --expect --fail-fast --json");
        let ran = run(&lab, &flags, &format!("editions/{name}")).exits(0);
        Judged::all(&ran)[0].is_diagnosed(wrong.map_or(&[], |row| row.2));
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn stress_shrinks_every_wrong_sample_inside_its_edition() {
    let Some(lab) = Lab::new("C") else { return };
    for (name, input, _) in WRONG.iter().filter(|row| has_toolchain(row.0)) {
        let edition = name.split('/').next().unwrap();
        let flags =
            "--seed 1 --budget 1h --time-limit 0.3 --no-diagnose --json --save a.in --force";
        let ran =
            run(&lab, &format!("stress --edition {edition} {flags}"), &format!("editions/{name}"));
        assert_eq!(ran.exits(1).json()["input"], json!([input]), "{name}");
        let mut validate = lab.process(crate::support::command::GEN);
        validate.args(["validate", "--edition", edition, "a.in"]);
        programs::ran(validate).exits(0);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_right_program_under_the_wrong_edition_is_told_its_own() {
    let Some(lab) = Lab::new("C++") else { return };
    for (own, title, program) in RIGHT.into_iter().filter(|row| has_toolchain(row.2)) {
        for (other, ..) in RIGHT.into_iter().filter(|row| row.0 != own) {
            let flags = format!("judge --edition {other} --time-limit 0.3 --fail-fast --json");
            let told = format!(
                "other-edition: it is written for {title}, whose sample it answers rightly; try --edition {own}"
            );
            Judged::all(&run(&lab, &flags, program).exits(1))[0].is_diagnosed(&[&told]);
        }
    }
}

#[test]
fn a_test_with_more_cases_than_the_edition_allows_is_split() {
    let Some(lab) = Lab::new("C++") else { return };
    lab.write("many.in", "3 5 4\r\n2,2,1\r\n5 7 3\r\n");
    let flags = "judge --edition poj3414 --tests many.in --json";
    let right = run(&lab, flags, RIGHT[1].2).exits(0);
    assert_eq!((Judged::all(&right)[0].tests(), right.stderr.as_str()), (vec!["AC"; 3], ""));
    let wrong = run(&lab, flags, "editions/poj3414/wrong_answer/equal_jugs.c").exits(1);
    Judged::all(&wrong)[0].has("test", "many#2").says("case 1 (2 2 1)");

    // The jury's answers cannot be split, so they must be those that the reference solver gives.
    lab.write("tied.in", "1 3 1\n2 4 2\n").write("tied.ans", "1\nFILL(1)\n1\nFILL(1)\n");
    let exact = "judge --edition poj3414 --exact --tests tied.in";
    run(&lab, exact, RIGHT[1].2).exits(0);
    lab.write("tied.in", "1 3 1\n2 2 2\n").write("tied.ans", "1\nFILL(1)\n1\nFILL(2)\n");
    run(&lab, exact, RIGHT[1].2).exits(3).tells("tied.ans: its test has more cases than one run");
}

#[test]
fn stress_gives_a_program_no_more_cases_than_it_may_rely_on() {
    let Some(lab) = Lab::new("C++") else { return };
    let flags = "stress --edition poj3414 --seed 1 --budget 1h --cases 300 --no-diagnose";
    run(&lab, flags, RIGHT[1].2).exits(0).prints("runs a second, each with at most 1 case\n");
    let all = "stress --edition pour1 --all --max 12 --no-diagnose";
    let passed = run(&lab, all, RIGHT[2].2).exits(0);
    passed.prints("accepted on 1,728 cases: every valid case with A, B and C up to 12\n");
}

#[test]
fn the_line_to_reproduce_gives_the_input_of_the_edition() {
    let Some(lab) = Lab::new("C") else { return };
    let program = "editions/pour1/wrong_answer/assumes_order.c";
    let found = run(&lab, "stress --edition pour1 --seed 1", program).exits(1);
    let found = found.prints("a right answer: 1 move: fill A\n");
    let line = found.stdout.lines().last().unwrap().strip_prefix("to reproduce: ").unwrap();
    let mut shell = lab.process("sh");
    shell.arg("-c").arg(line.replace("jugs-check judge", &format!("'{CHECK}' judge")));
    ran(shell).exits(1).prints("case 1 (2 1 2)");
}
