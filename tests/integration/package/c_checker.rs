//! The packaged C checker agrees with the Rust one on verdict, case and line, and speaks each
//! judge's protocol.
#![cfg(unix)]

use crate::support::portable::{Built, Dice, push_file};
use jugs::check::{Code, Rules, check, check_with_answer};
use jugs::edition::Edition;
use jugs::simulator::{Case, Goal, Move, State};
use jugs::solve::{Method, solve};
use jugs::text::{AnswerWriter, input_text};
use jugs::toolkit::package::portable::{Caller, KnownTest, checker};
use jugs::toolkit::protocol::Protocol;
use std::collections::BTreeMap;
use std::fs;

#[rustfmt::skip]
const PIECES: &[&[u8]] = &[
    b" ", b" ", b"\n", b"\n", b"\r", b"\r\n", b"\t", b"\0", b"\x0b", b"\x0c", b"\x1a", b"\xc2\xa0",
    b"\xef\xbb\xbf", b"\xef\xbb", b"\x80", b"success\n", b"success", b"SUCCESS ", b"fill A\n",
    b"empty A\n", b"empty B\n", b"pour A B\n", b"pour B A\n", b"pour A A\n", b"fill", b"pour A",
    b"pour\n", b"A", b"b", b"%s%n", b"3 5 4\n", b"successsuccesssuccesssuccesssuccess",
    b"                                        ",
];

/// More pieces, for the editions whose answers start with a count.
#[rustfmt::skip]
const COUNTED_PIECES: &[&[u8]] = &[
    b"0", b"1", b"6", b"7", b" 1", b" 3 ", b"2\n", b"0\n", b"-1\n", b"-", b"+", b"01", b"9999999",
    b"10000000", b"18446744073709551617", b"impossible\n", b"IMPOSSIBLE", b"FILL(1)\n",
    b"drop(2)\n", b"POUR(1, 2)\n", b"POUR(2,1) ",
];

struct Trial {
    rules: Rules,
    input: Vec<u8>,
    output: Vec<u8>,
    answer: Option<Vec<u8>>,
}

fn rule_sets(edition: Edition) -> impl Iterator<Item = Rules> {
    (0..16).map(move |bits| {
        let mut rules = Rules::for_edition(edition);
        rules.goal = if bits & 8 != 0 { Goal::B } else { Goal::Either };
        (rules.shortest, rules.exact, rules.lenient) =
            (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        rules
    })
}

/// Also with A above B, C = 0 or a common factor. Unless the edition has a word for a case without
/// an answer, either goal can be met.
fn any_case(dice: &mut Dice, edition: Edition) -> Case {
    let max = if dice.one_in(100) { 1000 } else { dice.pick(&[3, 8, 20]) };
    loop {
        let [a, b] = [(); 2].map(|()| 1 + dice.below(max));
        let case = Case::new(a as u32, b as u32, dice.below(a.max(b) + 2) as u32).unwrap();
        if case.solvable(Goal::B).is_ok() || edition.definition().answer.impossible.is_some() {
            return case;
        }
    }
}

/// Pours from B into A, which on a tie is the shortest answer that the jury does not give.
fn from_b(case: Case, goal: Goal) -> Vec<Move> {
    let (mut state, mut moves) = (State::EMPTY, Vec::new());
    while !goal.is_met(case, state) {
        let step = match state {
            State { b: 0, .. } => Move::FillB,
            State { a, .. } if a == case.a() => Move::EmptyA,
            _ => Move::PourBA,
        };
        state = state.apply(case, step);
        moves.push(step);
    }
    moves
}

/// Mostly the jury's answers, and now and then one that only some rules accept.
fn answers(dice: &mut Dice, cases: &[Case], Rules { edition, goal, .. }: Rules) -> String {
    let mut text = Vec::new();
    let mut writer = AnswerWriter::for_edition(&mut text, edition);
    for &case in cases {
        let jurys = solve(case, goal, Method::Bfs);
        let moves = match dice.below(12) {
            0 => solve(case, goal, Method::Cycle),
            1 => solve(case, Goal::Either, Method::Bfs),
            2 => jurys.map(|_| from_b(case, goal)),
            3 => Ok([vec![Move::EmptyB], jurys.unwrap_or_default()].concat()),
            _ => jurys,
        };
        writer.outcome(moves.as_deref().map_err(|&why| why)).unwrap();
    }
    writer.flush().unwrap();
    String::from_utf8(text).unwrap()
}

/// The same words, perhaps in another layout.
fn laid_out(dice: &mut Dice, text: &str) -> Vec<u8> {
    let at = dice.below(text.len());
    let (head, tail) = text.split_at(if dice.one_in(2) { at } else { 0 });
    let tail = match dice.below(16) {
        0 | 1 => tail.replace('\n', "\r\n"),
        2 => tail.replacen('\n', dice.pick(&[" ", "\r", " \n", "\n\n", "\n ", "\r\r\n"]), 1),
        3 => tail.replace('\n', dice.pick(&[" ", "\r", "\t\n", "\n\r\n"])),
        4 => tail.replacen(' ', dice.pick(&["  ", "\t", "\n", "\n\n"]), 1),
        5 if dice.one_in(2) => tail.to_lowercase(),
        5 => tail.to_uppercase(),
        6 => tail.replace("success\n", dice.pick(&["success\n\n", "success ", "Success\n"])),
        7 => {
            tail.trim_end().to_owned() + dice.pick(&["", "\r", "\n\n\n", "\r\n\r\n", "\n ", "\n\r"])
        }
        _ => tail.to_owned(),
    };
    [if dice.one_in(16) { "\u{feff}" } else { "" }, head, &tail].concat().into()
}

fn trial(dice: &mut Dice, rules: Rules) -> Trial {
    let cases: Vec<_> = (0..=dice.below(3)).map(|_| any_case(dice, rules.edition)).collect();
    let definition = rules.edition.definition();
    let more_pieces = if definition.answer.terminator().is_none() { COUNTED_PIECES } else { &[] };
    let pieces = &[PIECES, more_pieces, more_pieces].concat();
    let mut file = |damaged: usize| {
        let text = answers(dice, &cases, rules);
        let mut bytes = laid_out(dice, &text);
        while dice.one_in(damaged) {
            dice.damage(&mut bytes, pieces);
        }
        bytes
    };
    let (mut output, answer) = (file(2), file(12));
    if dice.one_in(12) {
        output = dice.junk(pieces);
    }
    let mut input = input_text(rules.edition, &cases);
    match dice.below(60) {
        0 => input.clear(),
        1 => {
            input += dice.pick(&["0 0 0\n", "2 4 3\n", "3 5 6\n", "3 5\n", "3 5 4 1\n", "3 5 -4\n"])
        }
        2 => input += dice.pick(&["5 3 4\n", "1 1000001 1\n", "3 5 4x\n", "0 5 5\n", "3\n5 4\n"]),
        3 => input = format!("\u{feff}\n {}", input.replace('\n', " \r\n").trim_end()),
        _ => {}
    }
    Trial { rules, input: input.into(), output, answer: dice.one_in(3).then_some(answer) }
}

/// The checker as it is packaged; its slow path alone; and with a buffer so small that it ends in
/// every kind of place.
const VARIANTS: [&str; 3] = ["", "#define FAST_PATH 0\n", "#define BUFFER_SIZE 61\n"];

/// Returns each trial's verdict and the C checker's message, which all variants must share. The
/// trials are of one edition.
fn assert_agreement(trials: &[Trial]) -> Vec<(Code, String)> {
    let source = checker(Protocol::Qduoj.into(), trials[0].rules, &[]);
    let mut records = Vec::new();
    for Trial { rules, input, output, answer } in trials {
        let flags =
            [rules.goal == Goal::B, rules.shortest, rules.exact, rules.lenient, answer.is_some()];
        records.extend(flags.into_iter().flat_map(|flag| [b' ', b'0' + u8::from(flag), b' ']));
        [input, output].into_iter().chain(answer).for_each(|file| push_file(&mut records, file));
    }
    let [lines, others @ ..] = VARIANTS.map(|variant| {
        let source = format!("{variant}{source}");
        Built::driven(&source, include_str!("../support/portable/checker_driver.c"))
            .answers(&records, trials.len())
    });
    for (other, variant) in others.iter().zip(&VARIANTS[1..]) {
        lines.iter().zip(other).for_each(|(line, other)| assert_eq!(line, other, "{variant}"));
    }
    let compare = |(Trial { rules, input, output, answer }, line): (&Trial, String)| {
        let verdict = match answer {
            Some(answer) => check_with_answer(&input[..], &output[..], &answer[..], *rules),
            None => check(&input[..], &output[..], *rules),
        };
        let [case, number] = [verdict.case(), verdict.line()].map(Option::unwrap_or_default);
        let (in_c, message) = line.split_once('\t').unwrap();
        assert_eq!(
            in_c,
            format!("{} {case} {number}", verdict.code()),
            "{rules:?}\nC: {message}\nRust: {verdict}\ninput: {}\noutput: {}\nanswer: {:?}",
            input.escape_ascii(),
            output.escape_ascii(),
            answer.as_ref().map(|answer| answer.escape_ascii().to_string()),
        );
        assert!(message.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{message:?}");
        (verdict.code(), message.to_owned())
    };
    trials.iter().zip(lines).map(compare).collect()
}

fn plain_trial(rules: Rules, input: &str, output: impl Into<Vec<u8>>) -> Trial {
    Trial { rules, input: input.into(), output: output.into(), answer: None }
}

#[test]
#[ignore = "slow; CI runs it"]
fn agrees_on_right_damaged_and_junk_outputs_in_every_edition() {
    Edition::ALL.iter().for_each(|&edition| agrees_under_every_rule_set(edition));
}

fn agrees_under_every_rule_set(edition: Edition) {
    let mut dice = Dice::new(6);
    let per_rule_set = if std::env::var_os("CI").is_some() { 1500 } else { 300 };
    let rules = rule_sets(edition).flat_map(|rules| vec![rules; per_rule_set]);
    let mut trials: Vec<_> = rules.map(|rules| trial(&mut dice, rules)).collect();
    // Only the Rust checker decodes UTF-16.
    let utf16 = |file: &Vec<u8>| file.starts_with(b"\xff\xfe") || file.starts_with(b"\xfe\xff");
    trials.retain(|trial| !utf16(&trial.output) && !trial.answer.iter().any(utf16));
    let verdicts = assert_agreement(&trials);
    for rules in rule_sets(edition) {
        let mut counts = BTreeMap::new();
        for (_, (code, _)) in trials.iter().zip(&verdicts).filter(|(trial, _)| trial.rules == rules)
        {
            *counts.entry(code).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), if rules.lenient { 3 } else { 4 }, "{rules:?}: {counts:?}");
        assert!(counts.values().all(|&count| count >= per_rule_set / 50), "{rules:?}: {counts:?}");
    }
}

#[test]
fn agrees_wherever_the_buffer_ends() {
    let padded = |newlines: usize, tail: &str| {
        let output = "empty A\n".repeat(8184) + &"empty B\r\n".repeat(newlines) + tail;
        plain_trial(Rules::default(), "3 5 3\n", output)
    };
    let tails = ["pour A B\r\nfill A\r\nsuccess\r\n", "pour A B\r\rfill A\nsuccess", "pour A BB\n"];
    let trials: Vec<_> = (0..10).flat_map(|count| tails.map(|tail| padded(count, tail))).collect();
    let codes = assert_agreement(&trials).into_iter().map(|(code, _)| code);
    let expected = [Code::Accepted, Code::PresentationError, Code::WrongAnswer].repeat(10);
    assert_eq!(codes.collect::<Vec<_>>(), expected);
}

#[test]
fn says_where_and_why() {
    let (default, mut hard) = (Rules::default(), Rules::default());
    (hard.goal, hard.shortest) = (Goal::B, true);
    #[rustfmt::skip]
    let examples = [
        (hard, "fill A\nsuccess\n", r#"line 2: "success" with A=3 B=0, but jug B must hold 3; it is in the other jug"#),
        (hard, "fill A\nfill A\npour A B\nsuccess\n", "line 4: 3 moves, but the shortest answer has 2"),
        (default, "fill A\nempty A\nsuccess\n", r#"line 3: "success" with A=0 B=0, but one jug must hold 3; it was held after move 1 and then lost"#),
        (default, "fill A\n", r#"line 2: the output ends before "success", with A=3 B=0"#),
        (default, "fill\u{a0}A\n", r#"line 1: expected an instruction, found "fill\xc2\xa0A", with A=0 B=0"#),
        (default, "fill A\nsuccess\nsuccess\n", r#"line 3: the output goes on after the last case: "success""#),
        (default, "fill A \r\nsuccess\n", r#"line 1: the answer is right, but "fill A " is not spelled and laid out as in the statement"#),
    ];
    let trials = examples.map(|(rules, output, _)| plain_trial(rules, "3 5 3\n", output));
    for ((_, message), (.., expected)) in assert_agreement(&trials).into_iter().zip(examples) {
        assert!(message.starts_with("case 1") && message.ends_with(expected), "{message}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn says_what_is_wrong_with_a_count() {
    #[rustfmt::skip]
    let editions = [
        (Edition::Poj3414, "3 5 3\n", vec![
            ("2\nFILL(1)\n", "line 1: the count is 2, but the answer has fewer moves"),
            ("1\nFILL(1)\nDROP(2)\n", "line 1: the count is 1, but the answer has more moves"),
            ("impossible\n", r#"line 1: "impossible", but the case has an answer"#),
            ("-7\n", r#"line 1: expected a count of moves, found "-7""#),
            ("1\nFILL(2)\n", "line 2: the moves end with A=0 B=5, but one jug must hold 3"),
        ]),
        (Edition::Pour1, "2\n2\n3\n4\n5\n2\n3\n", vec![
            ("1\n2\n", "line 1: a count of 1, but the case has no answer"),
            ("-1\n4\n", "line 2: the output says 4, but the shortest answer has 2 moves"),
        ]),
        (Edition::P1432, "2\n3 5 3\n3 5 5\n", vec![
            ("3 1 6\n1 2\n", "line 1: the count is 3, but the answer has fewer moves"),
            ("1 1 6\n1 2\n", "line 1: the count is 1, but the answer has more moves"),
        ]),
    ];
    for (edition, input, examples) in editions {
        let trial =
            |(output, _): &(&str, _)| plain_trial(Rules::for_edition(edition), input, *output);
        let messages = assert_agreement(&Vec::from_iter(examples.iter().map(trial)));
        for ((_, message), (_, expected)) in messages.into_iter().zip(examples) {
            assert!(message.ends_with(expected), "{message}");
        }
    }
}

const JURY: &str = "fill A\nsuccess\n";
/// AC, but not the jury's; WA; PE.
const OUTPUTS: [&str; 3] =
    ["fill A\npour A B\nsuccess\n", "fill B\nsuccess\n", "fill a\nsuccess\n"];

fn checker_with_files(protocol: Protocol) -> Built {
    with_files(&checker(protocol.into(), Rules::default(), &[]))
}

fn with_files(source: &str) -> Built {
    let built = Built::new(source);
    let outputs = ["ac", "wa", "pe"].into_iter().zip(OUTPUTS);
    for (name, text) in outputs.chain([("in", "3 5 3\n"), ("ans", JURY), ("empty", "")]) {
        fs::write(built.path(name), text).unwrap();
    }
    built
}

fn assert_statuses(built: &Built, calls: &[(&str, i32)]) {
    for &(call, status) in calls {
        let (arguments, stdin) = call.split_once(" < ").unwrap_or((call, "empty"));
        let arguments: Vec<_> = arguments.split_whitespace().collect();
        let output = built.run(&arguments, &fs::read(built.path(stdin)).unwrap());
        assert_eq!(output.status.code(), Some(status), "{call}: {output:?}");
    }
}

#[test]
fn speaks_testlib() {
    let built = checker_with_files(Protocol::Testlib);
    assert_statuses(
        &built,
        &[("in ac", 0), ("--testset x in wa --group y ans", 1), ("in empty ans", 1)],
    );
    let faults = [
        "",
        "in",
        "in ac wa",
        "in ans empty",
        "in ac absent",
        "in ac .",
        "ans in",
        "in ac ans r -x",
    ];
    assert_statuses(&built, &faults.map(|call| (call, 3)));
    let prefixes = ["ok 1 case\n", "wrong answer case 1", "wrong output format case 1", "FAIL "];
    for ((name, prefix), status) in ["ac", "wa", "pe", "absent"].iter().zip(prefixes).zip(0..) {
        let output = built.run(&["in", name, "ans"], b"");
        assert_eq!(output.status.code(), Some(status));
        assert!(output.stderr.starts_with(prefix.as_bytes()), "{output:?}");
        assert_eq!(output.stdout, output.stderr);
    }
    fs::write(built.path("markup"), "<&>\n").unwrap();
    assert_statuses(&built, &[("in ac ans report", 0), ("in markup ans xml -appes", 1)]);
    assert_eq!(fs::read_to_string(built.path("report")).unwrap(), "1 case\n");
    let xml = fs::read_to_string(built.path("xml")).unwrap();
    assert!(xml.contains("outcome=\"wrong-answer\"") && xml.contains("&#60;&#38;&#62;"), "{xml}");
}

#[test]
fn speaks_kattis() {
    let built = checker_with_files(Protocol::Kattis);
    fs::create_dir(built.path("dir")).unwrap();
    assert_statuses(&built, &[("in ans dir/ < ac", 42), ("in empty dir case_sensitive < ac", 42)]);
    assert_statuses(
        &built,
        &[("in wa dir < ac", 3), ("in ans < ac", 3), ("in ans absent < ac", 42)],
    );
    assert_statuses(&built, &[("in ans dir < pe", 43), ("in ans dir < wa", 43)]);
    let message = fs::read_to_string(built.path("dir/judgemessage.txt")).unwrap();
    assert!(message.starts_with("case 1 (3 5 3), line 2: "), "{message}");
    assert_eq!(fs::read_dir(built.path("dir")).unwrap().count(), 1);
}

#[test]
fn speaks_hustoj() {
    let calls =
        [("in ans ac", 0), ("in ans wa", 1), ("in ans pe", 2), ("in wa ac", 3), ("in ac", 3)];
    assert_statuses(&checker_with_files(Protocol::Hustoj), &calls);
}

#[test]
fn speaks_qduoj() {
    let calls = [("in ac", 0), ("in wa", 1), ("in pe", 1), ("empty ac", 255), ("in ac ans", 255)];
    assert_statuses(&checker_with_files(Protocol::Qduoj), &calls);
}

#[test]
fn can_judge_a_hack_that_comes_without_an_answer() {
    let hydro = Caller { ignores_blank_answer: true, ..Protocol::Testlib.into() };
    let source = checker(hydro, Rules::default(), &[]);
    assert_statuses(
        &with_files(&source),
        &[("in ac empty", 0), ("in wa empty", 1), ("in ac wa", 3)],
    );
}

#[test]
fn can_keep_the_case_out_of_its_message() {
    let caller = Caller { hides_reason: true, ..Protocol::Testlib.into() };
    let built = with_files(&checker(caller, Rules::default(), &[]));
    for (name, message) in
        [("wa", "wrong answer case 1, line 2\n"), ("pe", "wrong output format case 1, line 1\n")]
    {
        assert_eq!(String::from_utf8_lossy(&built.run(&["in", name, "ans"], b"").stderr), message);
    }
}

#[test]
fn knows_a_groups_test_by_its_cases_however_it_was_saved() {
    let mut rules = Rules::default();
    (rules.shortest, rules.lenient) = (true, true);
    let known = KnownTest { cases: &[Case::new(3, 5, 3).unwrap()], rules };
    let built = with_files(&checker(Protocol::Testlib.into(), Rules::default(), &[known]));
    fs::write(built.path("resaved"), "\u{feff}3  5 3\r\n\r\n").unwrap();
    fs::write(built.path("unknown"), "3 7 3\n").unwrap();
    assert_statuses(&built, &[("in ac ans", 1), ("in pe ans", 0), ("resaved ac ans", 1)]);
    assert_statuses(&built, &[("unknown ac ans", 0), ("unknown pe ans", 2)]);
}
