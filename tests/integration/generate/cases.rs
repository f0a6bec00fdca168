//! `jugs-gen` and `jugs-gen all`.

use crate::support::command::{CHECK, Folder, GEN, SOLVE, feed, run};
use jugs::generate::{Domain, DomainError};
use std::collections::HashMap;

#[test]
fn generated_cases_are_solved_and_accepted() {
    let folder = Folder::new();
    folder.write("t.in", folder.run(GEN, "--count 100 --seed 1").exits(0).stdout);
    folder.write("t.out", folder.run(SOLVE, "t.in").exits(0).stdout);
    folder.run(CHECK, "t.in t.out").exits(0).tells("ok 100 cases");
}

/// These bytes are promised for every platform and release.
#[test]
fn a_seed_always_gives_the_same_cases() {
    for (arguments, cases) in [
        ("--seed 0", "689 917 256, 446 961 753, 254 325 98, 530 609 12"),
        ("--seed 1", "249 925 211, 671 959 172, 325 863 24, 144 953 701"),
        ("--seed 18446744073709551615", "373 662 345, 8 877 411, 649 876 756, 201 953 794"),
        (
            "--seed 2 --max 1000000",
            "94681 673580 545909, 390594 712729 258912, 181091 981551 842767, 255383 979606 183461",
        ),
        ("--seed 3 --max 4 --allow-zero", "2 3 1, 1 3 3, 3 4 0, 1 1 1"),
        ("--seed 4 --max 4 --tie-free --goal b", "2 3 2, 1 2 2, 3 4 1, 1 3 1"),
    ] {
        let ran = run(GEN, &format!("--count 4 {arguments}")).exits(0);
        assert_eq!(
            (ran.stdout.replace('\n', ", "), &*ran.stderr),
            (format!("{cases}, "), ""),
            "{arguments}"
        );
    }
}

#[test]
fn without_a_seed_it_tells_the_one_it_picked() {
    let ran = run(GEN, "").exits(0);
    assert_eq!(ran.stdout.lines().count(), 10);
    let seed = ran.stderr.strip_prefix("seed: ").unwrap().trim_end();
    assert_eq!(run(GEN, &format!("--seed {seed}")).stdout, ran.stdout);
    assert!((0..3).any(|_| run(GEN, "").stdout != ran.stdout));
}

#[test]
fn random_cases_are_uniform_over_the_valid_ones() {
    for flags in ["--max 7", "--max 6 --allow-zero", "--max 7 --tie-free --goal b"] {
        let all = run(GEN, &format!("all {flags}")).stdout;
        let mut counts: HashMap<_, _> = all.lines().map(|case| (case, 0.0)).collect();
        let kinds = counts.len() as f64;
        for case in run(GEN, &format!("{flags} --seed 3 --count {}", 500.0 * kinds)).stdout.lines()
        {
            *counts.get_mut(case).unwrap() += 1.0;
        }
        let chi_squared: f64 =
            counts.values().map(|count: &f64| (count - 500.0).powi(2) / 500.0).sum();
        assert!(chi_squared < kinds + 4.0 * (2.0 * kinds).sqrt(), "{flags}: {chi_squared}");
    }
}

#[test]
fn all_is_ordered_by_b_then_a_then_c() {
    let cases = |flags| run(GEN, &format!("all {flags}")).exits(0).stdout.replace('\n', ", ");
    assert_eq!(cases("--max 3"), "1 1 1, 1 2 1, 1 2 2, 1 3 1, 1 3 2, 1 3 3, 2 3 1, 2 3 2, 2 3 3, ");
    assert_eq!(cases("--max 2 --allow-zero"), "1 1 0, 1 1 1, 1 2 0, 1 2 1, 1 2 2, ");
    assert_eq!(cases("--max 2 --tie-free"), "1 2 1, 1 2 2, ");
    assert_eq!(cases("--max 2 --tie-free --goal b"), "1 1 1, 1 2 2, ");
}

#[test]
fn counts_ties_and_lengths_are_the_known_ones() {
    for (max, cases, goals) in [
        (30, 5_601, [("either", 87_385, 48), ("b", 90_094, 95)]),
        (100, 203_085, [("either", 11_134_669, 519), ("b", 11_235_208, 1_037)]),
    ] {
        let all = run(GEN, &format!("all --max {max}")).stdout;
        assert_eq!(all.lines().count(), cases);
        for (goal, moves, ties) in goals {
            let tie_free = run(GEN, &format!("all --max {max} --goal {goal} --tie-free")).stdout;
            assert_eq!(tie_free.lines().count(), cases - ties);
            let answers = feed(SOLVE, &format!("--goal {goal}"), &*all).exits(0).stdout;
            assert_eq!(memchr::memchr_iter(b'\n', answers.as_bytes()).count(), moves + cases);
        }
    }
}

#[test]
fn flags_that_leave_no_case_are_an_error() {
    for command in ["", "all", "suite tests", "audit -"] {
        let ran = run(GEN, &format!("{command} --max 1 --tie-free")).exits(1);
        assert_eq!(
            (&*ran.stdout, &*ran.stderr),
            ("", "error: these data flags leave no case; raise --max or drop --tie-free\n")
        );
    }
    let mut domain = Domain::default();
    for (max, error) in [(0, DomainError::Empty), (1_000_001, DomainError::TooLarge)] {
        domain.max = max;
        assert_eq!((domain.all().err(), domain.random(1).err()), (Some(error), Some(error)));
    }
    assert_eq!(jugs::generate::suite(Domain::default(), 0, 1), Err(DomainError::Empty));
}

#[test]
fn a_bad_command_line_exits_with_2() {
    for arguments in [
        "--max 0",
        "--max 1000001",
        "--count 0",
        "--seed x",
        "--max-cases 5",
        "all --max-cases 5",
        "--shortest",
        "all --seed 1",
    ] {
        run(GEN, arguments).exits(2);
    }
    run(SOLVE, "--max 5").exits(2);
}
