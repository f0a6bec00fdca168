//! The packaged C validator agrees with the Rust one on the verdict and the line.
#![cfg(unix)]

mod portable;

use jugs::generate::{Domain, validate};
use jugs::package::portable::{Call, validator};
use jugs::simulator::Goal;
use jugs::text::case_file;
use portable::{Built, Dice, push_file};

#[rustfmt::skip]
const PIECES: &[&[u8]] = &[
    b" ", b"\n", b"\r", b"\r\n", b"\t", b"\0", b"0", b"1", b"7", b"+", b"-", b",", b".0", b"\x1a",
    b"\xef\xbb\xbf", b"\xc2\xa0", b"\xff", b"0 0 0\n", b"1 1 1\n", b"2 4 2\n", b"3 5 0\n", b"2 3 1\n",
    b"4294967297", b"18446744073709551617", b"1 1000000 1\n", b"1 1000001 1\n",
];

struct Trial {
    domain: Domain,
    max_cases: usize,
    input: Vec<u8>,
}

/// Every combination of the data flags, with this `--max`.
fn domains(max: u32) -> impl Iterator<Item = Domain> {
    (0..8).map(move |bits| {
        let mut domain = Domain::default();
        (domain.max, domain.allow_zero, domain.tie_free) = (max, bits & 1 != 0, bits & 2 != 0);
        domain.goal = if bits & 4 != 0 { Goal::B } else { Goal::Either };
        domain
    })
}

/// Returns how many were valid.
fn assert_agreement(trials: &[Trial]) -> usize {
    let source = validator(Call::Testlib, Domain::default(), 1);
    let built = Built::driven(&source, include_str!("portable/validator_driver.c"));
    let mut records = Vec::new();
    for Trial { domain, max_cases, input } in trials {
        let [x, y, z] = [domain.allow_zero, domain.tie_free, domain.goal == Goal::B].map(u8::from);
        records.extend(format!("\n{} {max_cases} {x} {y} {z} ", domain.max).bytes());
        push_file(&mut records, input);
    }
    let lines = built.answers(&records, trials.len());
    for (Trial { domain, max_cases, input }, in_c) in trials.iter().zip(&lines) {
        let in_rust =
            validate(&input[..], *domain, Some(*max_cases)).map_or_else(|it| it.line(), |_| 0);
        assert_eq!(*in_c, in_rust.to_string(), "{domain:?}, {max_cases}: {}", input.escape_ascii());
    }
    lines.iter().filter(|line| *line == "0").count()
}

#[test]
fn agrees_on_every_small_triple() {
    let triples = (0..14 * 14 * 14).map(|n| format!("{} {} {}\n", n / 196, n / 14 % 14, n % 14));
    let trials = domains(12).flat_map(|domain| {
        triples.clone().map(move |line| Trial { domain, max_cases: 1, input: line.into() })
    });
    let valid = assert_agreement(&trials.collect::<Vec<_>>());
    assert_eq!(valid, domains(12).map(|domain| domain.cases().count()).sum::<usize>());
}

#[test]
fn agrees_on_right_damaged_and_junk_files() {
    let (mut dice, mut trials) = (Dice::new(1), Vec::new());
    for (max, count) in [(2, 100), (9, 400), (1000, 400), (1_000_000, 4)] {
        for domain in domains(max) {
            let mut cases = domain.random(max.into()).unwrap();
            for _ in 0..count {
                let cases: Vec<_> = cases.by_ref().take(1 + dice.below(4)).collect();
                let mut input =
                    if dice.one_in(8) { dice.junk(PIECES) } else { case_file(&cases).into() };
                (0..dice.below(3)).for_each(|_| dice.damage(&mut input, PIECES));
                trials.push(Trial { domain, max_cases: dice.pick(&[3, 100]), input });
            }
        }
    }
    let valid = assert_agreement(&trials);
    assert!(valid > 1000 && trials.len() - valid > 1000, "{valid} of {} are valid", trials.len());
}

#[test]
fn has_its_limits_and_exit_statuses_fixed_at_export() {
    let mut domain = Domain::default();
    (domain.max, domain.allow_zero, domain.tie_free, domain.goal) = (50, true, true, Goal::B);
    for (call, valid, invalid) in [(Call::Testlib, 0, 3), (Call::Kattis, 42, 43)] {
        let built = Built::new(&validator(call, domain, 2));
        let run = |input: &str| built.run(&["--testset", "tests"], input.as_bytes());
        assert_eq!(run("1 50 50\n3 5 0\n").status.code(), Some(valid));
        for (input, message) in [
            ("1 51 1\n", "FAIL line 1: a number is above the largest capacity\n"),
            ("3 5 4\n3 5 4\n3 5 4\n", "FAIL line 3: too many cases\n"),
            ("1 2 1\n", "FAIL line 1: two answers are shortest\n"),
            ("", "FAIL line 1: no cases\n"),
        ] {
            let output = run(input);
            assert_eq!(output.status.code(), Some(invalid), "{input:?}");
            assert_eq!(String::from_utf8_lossy(&output.stderr), message);
        }
    }
}
