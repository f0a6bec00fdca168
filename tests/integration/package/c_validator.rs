//! The packaged C validator agrees with the Rust one on the verdict and the line.
#![cfg(unix)]

use crate::support::portable::{Built, Dice, push_file};
use jugs::check::Rules;
use jugs::edition::Edition;
use jugs::generate::{Domain, validate};
use jugs::simulator::{Case, Goal};
use jugs::text::input_text;
use jugs::toolkit::package::portable::{KnownTest, validator};
use jugs::toolkit::protocol::Protocol;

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
fn domains(edition: Edition, max: u32) -> impl Iterator<Item = Domain> {
    (0..8).map(move |bits| {
        let mut domain = Domain::for_edition(edition);
        (domain.max, domain.allow_zero, domain.tie_free) = (max, bits & 1 != 0, bits & 2 != 0);
        domain.goal = if bits & 4 != 0 { Goal::B } else { Goal::Either };
        domain
    })
}

/// The trials are of one edition. Returns how many were valid.
fn assert_agreement(trials: &[Trial]) -> usize {
    let source = validator(Protocol::Testlib, trials[0].domain, 1, &[]);
    let built = Built::driven(&source, include_str!("../support/portable/validator_driver.c"));
    let mut records = Vec::new();
    for Trial { domain, max_cases, input } in trials {
        let [x, y, z] = [domain.allow_zero, domain.tie_free, domain.goal == Goal::B].map(u8::from);
        let total = domain.max_total.unwrap_or(u64::MAX);
        records.extend(format!("\n{} {max_cases} {x} {y} {z} {total} ", domain.max).bytes());
        push_file(&mut records, input);
    }
    let lines = built.answers(&records, trials.len());
    for (Trial { domain, max_cases, input }, in_c) in trials.iter().zip(&lines) {
        let in_rust = validate(&input[..], *domain, Some(*max_cases))
            .map_or_else(|invalid| invalid.line(), |_| 0);
        assert_eq!(*in_c, in_rust.to_string(), "{domain:?}, {max_cases}: {}", input.escape_ascii());
    }
    lines.iter().filter(|line| *line == "0").count()
}

#[test]
#[ignore = "slow; CI runs it"]
fn agrees_on_every_small_triple() {
    for &edition in Edition::ALL {
        let format = edition.definition().input;
        let (count, gap) = (if format.counted { "1\n" } else { "" }, format.separator);
        let text = |n| format!("{count}{}{gap}{}{gap}{}\n", n / 196, n / 14 % 14, n % 14);
        let trials = domains(edition, 12).flat_map(|domain| {
            (0..14 * 14 * 14).map(move |n| Trial { domain, max_cases: 1, input: text(n).into() })
        });
        let valid = assert_agreement(&trials.collect::<Vec<_>>());
        assert_eq!(valid, domains(edition, 12).map(|domain| domain.cases().count()).sum::<usize>());
    }
}

#[test]
fn agrees_on_right_damaged_and_junk_files() {
    for &edition in Edition::ALL {
        let (mut dice, mut trials) = (Dice::new(1), Vec::new());
        let one_case = edition.definition().input.one_case;
        for (max, count) in [(2, 100), (9, 400), (1000, 400), (1_000_000, 2)] {
            for mut domain in domains(edition, max) {
                let mut cases = domain.random(max.into()).unwrap();
                for _ in 0..count {
                    let length = 1 + dice.below(if one_case { 2 } else { 4 });
                    let text = input_text(edition, &Vec::from_iter(cases.by_ref().take(length)));
                    let mut input = if dice.one_in(8) { dice.junk(PIECES) } else { text.into() };
                    (0..dice.below(3)).for_each(|_| dice.damage(&mut input, PIECES));
                    let max_cases = if one_case { 1 } else { dice.pick(&[3, 100]) };
                    domain.max_total = dice.one_in(3).then_some(u64::from(max) * 3 / 2);
                    trials.push(Trial { domain, max_cases, input });
                }
            }
        }
        let (valid, all) = (assert_agreement(&trials), trials.len());
        assert!(valid > 1000 && all - valid > 1000, "{edition}: {valid} of {all} are valid");
    }
}

#[test]
fn passes_a_known_test_of_a_wider_group_if_it_is_well_formed() {
    let known = KnownTest { cases: &[Case::new(1, 2000, 0).unwrap()], rules: Rules::default() };
    let built = Built::new(&validator(Protocol::Testlib, Domain::default(), 100, &[known]));
    for (input, status) in
        [("1 2000 0\n", 0), ("1 2000 1\n", 3), ("1 2000 0\n\n", 3), ("1 2000 0", 3)]
    {
        assert_eq!(built.run(&[], input.as_bytes()).status.code(), Some(status), "{input:?}");
    }
}

#[test]
fn has_its_limits_and_exit_statuses_fixed_at_export() {
    let mut domain = Domain::default();
    (domain.max, domain.allow_zero, domain.tie_free, domain.goal) = (50, true, true, Goal::B);
    domain.max_total = Some(99);
    for (protocol, valid, invalid) in [(Protocol::Testlib, 0, 3), (Protocol::Kattis, 42, 43)] {
        let built = Built::new(&validator(protocol, domain, 2, &[]));
        let run = |input: &str| built.run(&["--testset", "tests"], input.as_bytes());
        assert_eq!(run("1 50 50\n3 5 0\n").status.code(), Some(valid));
        for (input, message) in [
            ("1 51 1\n", "FAIL line 1: B is above its limit\n"),
            ("3 5 4\n3 5 4\n3 5 4\n", "FAIL line 3: too many cases\n"),
            ("1 2 1\n", "FAIL line 1: two answers are shortest\n"),
            ("1 50 1\n1 50 1\n", "FAIL line 2: the sum of max(A, B) is above its limit\n"),
            ("", "FAIL line 1: no cases\n"),
        ] {
            let output = run(input);
            assert_eq!(output.status.code(), Some(invalid), "{input:?}");
            assert_eq!(String::from_utf8_lossy(&output.stderr), message);
        }
    }
}
