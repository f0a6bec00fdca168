//! The streaming checker agrees with a naive one on right, damaged and junk outputs.

use crate::support::naive;
use crate::support::naive::compare::{assert_agreement, assert_agreement_in};
use crate::support::naive::counted::{FORMATS, Format};
use crate::support::naive::{Case, MOVES, Rules};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::RefCell;
use std::collections::BTreeMap;

const DEFAULT_RULES: Rules = Rules { only_b: false, shortest: false, exact: false, lenient: false };

#[derive(Clone, Debug)]
enum Edit {
    Drop(Index),
    Swap(Index),
    Double(Index),
    Insert(Index, &'static str),
    CutOff(Index),
}

impl Edit {
    fn apply(&self, lines: &mut Vec<&'static str>) {
        let len = lines.len();
        match self {
            _ if len == 0 => {}
            Edit::Drop(at) => drop(lines.remove(at.index(len))),
            Edit::Swap(at) => lines.swap(at.index(len), (at.index(len) + 1) % len),
            Edit::Double(at) => lines.insert(at.index(len), lines[at.index(len)]),
            Edit::Insert(at, line) => lines.insert(at.index(len + 1), line),
            Edit::CutOff(at) => lines.truncate(at.index(len)),
        }
    }
}

fn edit() -> impl Strategy<Value = Edit> {
    let at = any::<Index>;
    prop_oneof![
        at().prop_map(Edit::Drop),
        at().prop_map(Edit::Swap),
        at().prop_map(Edit::Double),
        (at(), select(&MOVES[..])).prop_map(|(at, line)| Edit::Insert(at, line)),
        (at(), select(&["success", "", " "][..])).prop_map(|(at, line)| Edit::Insert(at, line)),
        at().prop_map(Edit::CutOff),
    ]
}

/// Also with A > B, C = 0 and common factors.
fn cases() -> impl Strategy<Value = Vec<Case>> {
    let case = (1..40u32, 1..40u32, 0..40u32).prop_map(|(a, b, c)| {
        let unit = num_integer::gcd(a, b);
        [a, b, c % (b + 1) / unit * unit]
    });
    prop::collection::vec(case, 1..5)
}

fn rules() -> impl Strategy<Value = Rules> {
    let rarely = || prop::bool::weighted(0.25);
    let flags = (any::<bool>(), rarely(), rarely(), rarely());
    flags.prop_map(|(only_b, shortest, exact, lenient)| Rules { only_b, shortest, exact, lenient })
}

const PIECES: [&[u8]; 20] = [
    b" ",
    b"  ",
    b"\t",
    b"\r",
    b"\n",
    b"\r\n",
    b"\n\n",
    b"\0",
    b"\x1a",
    b"\x0b",
    b"\xc2\xa0",
    b"\xff",
    b"\xef\xbb\xbf",
    b"A",
    b"b",
    b"fill",
    b"pour A",
    b"EMPTY",
    b"success",
    b"                  ",
];

fn write(lines: &[&str], style: usize) -> String {
    let ending = ["\n", "\n", "\n", "\r\n", " \n", " \r\n", " ", "\r"][style % 8];
    let text: String = lines.iter().map(|line| format!("{line}{ending}")).collect();
    match style / 8 {
        0 => text.to_uppercase(),
        1 => text.trim_end().to_owned(),
        2 => text + "\n\r\n",
        3 => format!("\u{feff}{text}"),
        _ => text,
    }
}

/// Runs `test` on seeded values, and checks that it saw each of `verdicts` often.
fn for_many<S: Strategy>(values: S, verdicts: &[&str], test: impl Fn(S::Value) -> &'static str) {
    let config = Config {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1005),
        failure_persistence: None,
        ..Config::default()
    };
    let seen = RefCell::new(BTreeMap::new());
    let outcome = TestRunner::new(config).run(&values, |value| {
        let verdict = test(value);
        *seen.borrow_mut().entry(verdict).or_insert(0) += 1;
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let seen = seen.into_inner();
    assert!(
        verdicts.iter().all(|verdict| seen.get(verdict).is_some_and(|&count| count > 100)),
        "{seen:?}"
    );
}

fn sizes() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![1..4usize, 1..100usize], 1..5)
}

fn answers(cases: &[Case], only_b: bool) -> Vec<&'static str> {
    cases.iter().flat_map(|&case| naive::solve(case, only_b).unwrap()).collect()
}

#[test]
fn agrees_when_moves_are_dropped_swapped_doubled_or_cut_off() {
    let edits = prop::collection::vec(edit(), 0..3);
    let values = (cases(), any::<bool>(), edits, 0..64usize, rules(), sizes());
    for_many(values, &["AC", "PE", "WA"], |(cases, only_b, edits, style, rules, sizes)| {
        let mut lines = answers(&cases, only_b);
        edits.iter().for_each(|edit| edit.apply(&mut lines));
        assert_agreement(&cases, write(&lines, style).as_bytes(), rules, &sizes)
    });
}

#[test]
fn agrees_when_bytes_are_damaged() {
    let damage = (
        any::<Index>(),
        0..2usize,
        select(&PIECES[..7]).prop_union(select(&PIECES[..])),
        any::<bool>(),
    );
    let values = (cases(), prop::collection::vec(damage, 1..3), 0..64usize, rules(), sizes());
    for_many(values, &["AC", "PE", "WA"], |(cases, damages, style, rules, sizes)| {
        let mut bytes = write(&answers(&cases, rules.only_b), style).into_bytes();
        for (at, removed, piece, between_words) in damages {
            let mut at = at.index(bytes.len() + 1);
            while between_words && bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
                at += 1;
            }
            bytes.splice(at..bytes.len().min(at + removed), piece.iter().copied());
        }
        assert_agreement(&cases, &bytes, rules, &sizes)
    });
}

#[test]
fn agrees_on_utf16() {
    let values = (
        cases(),
        prop::collection::vec(edit(), 0..2),
        32..64usize,
        any::<bool>(),
        rules(),
        sizes(),
    );
    for_many(values, &["AC", "PE", "WA"], |(cases, edits, style, big_endian, rules, sizes)| {
        let mut lines = answers(&cases, rules.only_b);
        edits.iter().for_each(|edit| edit.apply(&mut lines));
        let encode = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
        let text = format!("\u{feff}{}", write(&lines, style));
        assert_agreement(
            &cases,
            &Vec::from_iter(text.encode_utf16().flat_map(encode)),
            rules,
            &sizes,
        )
    });
}

#[test]
fn agrees_on_junk() {
    let piece = prop_oneof![
        select(&PIECES[..]).prop_map(Vec::from),
        any::<u8>().prop_map(|byte| vec![byte])
    ];
    let values = (cases(), prop::collection::vec(piece, 0..12), rules(), sizes());
    for_many(values, &["WA"], |(cases, pieces, rules, sizes)| {
        assert_agreement(&cases, &pieces.concat(), rules, &sizes)
    });
}

#[test]
fn half_a_utf16_character_at_the_end_is_not_lost_between_reads() {
    let right = "\u{feff}fill A\nsuccess\n".encode_utf16().flat_map(u16::to_be_bytes);
    let output: Vec<_> = right.chain([0xbf]).collect();
    assert_eq!(assert_agreement(&[[1, 1, 1]], &output, DEFAULT_RULES, &[1]), "WA");
}

#[test]
fn only_utf16_may_start_with_two_byte_order_marks() {
    for (marks, in_utf8, in_utf16) in [(1, "AC", "AC"), (2, "WA", "AC"), (3, "WA", "WA")] {
        let text = "\u{feff}".repeat(marks) + "fill A\nsuccess\n";
        assert_eq!(assert_agreement(&[[1, 1, 1]], text.as_bytes(), DEFAULT_RULES, &[1]), in_utf8);
        for encode in [u16::to_be_bytes, u16::to_le_bytes] {
            let output = Vec::from_iter(text.encode_utf16().flat_map(encode));
            assert_eq!(assert_agreement(&[[1, 1, 1]], &output, DEFAULT_RULES, &[1]), in_utf16);
        }
    }
}

/// What gets into an output whose answers start with a count: white space first, and then words.
const COUNTED_PIECES: [&str; 22] = [
    " ",
    "\t",
    "\r",
    "\n",
    "\r\n",
    "\n\n",
    " \n",
    "",
    "0",
    "1",
    "2 ",
    " 6",
    "\n5",
    "-",
    "-1\n",
    "+",
    "99999999",
    "impossible\n",
    "\nDROP(1)",
    "fill(2)\n",
    "POUR(1, 2)",
    "\u{a0}",
];

/// The right output for some cases, which may be unsolvable where the format can say so.
fn right_output(format: Format) -> impl Strategy<Value = (Vec<Case>, Rules, String)> {
    let any_cases = prop::collection::vec([1..14u32, 1..14u32, 0..14u32], 1..4).boxed();
    let cases = if format.impossible.is_some() { any_cases } else { cases().boxed() };
    (cases, rules()).prop_map(move |(cases, rules)| {
        let output = format.output(&cases, rules.only_b).unwrap();
        (cases, rules, output)
    })
}

#[test]
fn agrees_on_damaged_answers_that_start_with_a_count() {
    for format in FORMATS {
        let piece = select(&COUNTED_PIECES[..8]).prop_union(select(&COUNTED_PIECES[..]));
        let damages = prop::collection::vec((any::<Index>(), 0..3usize, piece), 0..3);
        let values = (right_output(format), damages, 0..8usize, sizes());
        for_many(values, &["AC", "PE", "WA"], |((cases, rules, output), damages, style, sizes)| {
            let mut output = match style {
                0 => output.to_lowercase(),
                1 => output.replace('\n', "\r\n"),
                2 => output.replace('\n', " "),
                _ => output,
            }
            .into_bytes();
            for (at, removed, piece) in damages {
                let mut at = at.index(output.len() + 1);
                while output.get(at).is_some_and(u8::is_ascii_alphabetic) {
                    at += 1;
                }
                output.splice(at..output.len().min(at + removed), piece.bytes());
            }
            assert_agreement_in(format, &cases, &output, rules, &sizes)
        });
    }
}

#[test]
fn agrees_on_counted_answers_that_are_valid_for_other_rules() {
    for format in FORMATS {
        let values = (right_output(format), rules(), sizes());
        for_many(values, &["AC", "WA"], |((cases, _, output), rules, sizes)| {
            assert_agreement_in(format, &cases, output.as_bytes(), rules, &sizes)
        });
    }
}
