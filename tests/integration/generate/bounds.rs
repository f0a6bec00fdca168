//! The size of a test: `--max`, `--max-cases` and `--max-total`.

use crate::support::command::{CHECK, Folder, GEN, feed, run};
use crate::support::portable::Built;
use crate::support::programs::{Lab, ran};
use itertools::Itertools;
use jugs::generate::{Domain, suite, total};
use jugs::simulator::{Case, Goal};
use jugs::solve::shortest;
use jugs::text::CaseReader;

const HEAVY_CASE: &str = "999 1000 500\n";

/// A right program that aborts if its input breaks the bounds MAX, MAX_CASES and MAX_TOTAL.
const GUARDED: &str = r#"
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int a, b, c, cases = 0, total = 0;
    while (scanf("%d %d %d", &a, &b, &c) == 3) {
        if (b > MAX || ++cases > MAX_CASES || (total += b) > MAX_TOTAL) abort();
        for (int x = 0, y = 0; y != c;) {
            if (x == 0) { x = a; puts("fill A"); }
            if (y == b) { y = 0; puts("empty B"); }
            int poured = x < b - y ? x : b - y;
            x -= poured, y += poured;
            puts("pour A B");
        }
        puts("success");
    }
}"#;

/// The cases of each input below `prefix`.
fn inputs(folder: &Folder, prefix: &str) -> Vec<Vec<Case>> {
    let names = folder.names().into_iter();
    let names = names.filter(|name| name.starts_with(prefix) && name.ends_with(".in"));
    let cases =
        |text: String| CaseReader::new(text.as_bytes(), Goal::Either).try_collect().unwrap();
    names.map(|name| cases(folder.read(&name))).collect()
}

#[test]
#[ignore = "slow; CI runs it"]
fn statement_validators_suite_and_stress_keep_the_same_bounds() {
    // A seeded stream of numbers from 1 to 1000.
    let mut dice = Domain::default().random(22).unwrap().map(|case| case.c() as usize);
    for _ in 0..5 {
        let Some(lab) = Lab::new("C") else { return };
        let (max, max_cases) = (5 + dice.next().unwrap() % 60, 3 + dice.next().unwrap() % 20);
        // The total is the tighter bound for the largest jugs, and the count for the smallest.
        let max_total = 2 * max + dice.next().unwrap() % (max * (max_cases - 2));
        let flags = format!("--max {max} --max-cases {max_cases} --max-total {max_total}");
        lab.run(GEN, &format!("package plain --out p --seed 1 {flags}")).exits(0);

        let statement = lab.read("p/statement.md");
        for bound in [
            format!("B \\le {max}$"),
            format!("between $1$ and ${max_cases}$ cases"),
            format!("all cases of a test is at most ${max_total}$"),
        ] {
            assert!(statement.contains(&bound), "{flags}: no {bound:?} in {statement}");
        }

        let validator = Built::new(&lab.read("p/validator.cpp"));
        let with_total = |total: usize| {
            let sizes = std::iter::repeat_n(max, total / max).chain([total % max]);
            sizes.filter(|&b| b > 0).map(|b| format!("1 {b} 1\n")).join("")
        };
        for (input, is_valid) in [
            (format!("1 {max} 1\n"), true),
            (format!("1 {} 1\n", max + 1), false),
            ("1 1 1\n".repeat(max_cases), true),
            ("1 1 1\n".repeat(max_cases + 1), false),
            (with_total(max_total), true),
            (with_total(max_total + 1), false),
        ] {
            let verdict = validator.run(&[], input.as_bytes()).status;
            assert_eq!(verdict.success(), is_valid, "{flags}: {input}");
            feed(GEN, &format!("validate - {flags}"), input).exits((!is_valid).into());
        }

        lab.run(GEN, &format!("validate p {flags}")).exits(0);
        let tests = inputs(&lab, "p/tests/");
        let largest =
            |cases: &Vec<Case>| cases.iter().filter(|case| case.b() as usize == max).count();
        assert_eq!(tests.iter().map(largest).max(), Some(max_total / max), "{flags}");
        assert_eq!(tests.iter().map(Vec::len).max(), Some(max_cases), "{flags}");

        // The second program relies on a total that is too low by one of the largest jugs.
        for (relied_on, status) in [(max_total, 0), (max_total - max, 1)] {
            let bounds = format!(
                "enum {{ MAX = {max}, MAX_CASES = {max_cases}, MAX_TOTAL = {relied_on} }};"
            );
            let mut stress = lab.write("guarded.c", bounds + GUARDED).process(CHECK);
            stress.args(
                "stress guarded.c --seed 1 --cases 1500 --budget 1h --no-diagnose".split(' '),
            );
            stress.args(flags.split(' '));
            ran(stress).exits(status);
        }
    }
}

#[test]
fn the_suite_has_a_test_full_of_the_largest_jugs_and_one_of_the_longest_answers() {
    for (max_total, count) in [(None, 30), (Some(100_000), 100), (Some(2999), 2)] {
        let mut domain = Domain::default();
        domain.max_total = max_total;
        let tests = suite(domain, 100, 1).unwrap();
        assert!(tests.iter().all(|test| total(&test.cases) <= domain.total_limit()));
        let [largest, longest] = ["largest-jugs", "longest-answers"]
            .map(|topic| &tests.iter().find(|test| test.name.ends_with(topic)).unwrap().cases);
        for cases in [largest, longest] {
            assert_eq!((cases.len(), cases.iter().unique().count()), (count, count));
            assert!(cases.iter().all(|case| (case.a(), case.b()) == (999, 1000)));
        }
        // No shortest answer has more than 1996 moves.
        assert!(longest.iter().all(|&case| shortest(case, Goal::Either).unwrap().moves >= 1796));
    }
}

#[test]
fn the_default_total_has_room_for_two_of_the_largest_jugs_and_binds_validate_only_if_given() {
    let mut domain = Domain::default();
    assert_eq!(domain.total_limit(), 30_000);
    domain.max = 1_000_000;
    assert_eq!(domain.total_limit(), 2_000_000);
    feed(GEN, "validate -", HEAVY_CASE.repeat(100)).exits(0);
    let ran = feed(GEN, "validate - --max-total 30000", HEAVY_CASE.repeat(100)).exits(1);
    ran.tells("line 31, column 1: the larger capacities add up to more than 30000");
    run(GEN, "suite t --max-total 999").exits(2).tells("at least the largest capacity");
    run(GEN, "suite t --edition poj3414 --max-total 500").exits(2).tells("cannot apply");
}

/// The release 0.1.0 wrote `heavy.zip` with `jugs-gen package kattis --tests heavy`.
#[test]
fn a_heavy_test_from_before_the_bound_raises_the_default_and_exports_again() {
    let folder = Folder::new();
    folder.write("heavy.zip", include_bytes!("files/heavy.zip"));
    folder.write("heavy/1.in", HEAVY_CASE.repeat(100));
    folder.write("jugs.toml", "format = 1\nedition = \"classic\"\ntests = \"heavy\"\n");
    for (problem, out) in [("heavy.zip", "a"), ("jugs.toml", "b"), ("a", "c")] {
        folder.run(GEN, &format!("package plain --problem {problem} --out {out}")).exits(0);
        let heavy = vec![Case::new(999, 1000, 500).unwrap(); 100];
        assert!(inputs(&folder, &format!("{out}/")).contains(&heavy), "{problem}");
        assert!(folder.read(&format!("{out}/validator.cpp")).contains("MAX_TOTAL 100000."));
    }
    let ran = folder.run(GEN, "package plain --problem jugs.toml --out d --max-total 30000");
    ran.exits(1).tells("1.in: the larger capacities add up to 100000");
}
