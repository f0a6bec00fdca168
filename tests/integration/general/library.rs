//! What the library offers beyond the command lines.

use jugs::check::{
    AnswerFile, Code, Examination, Rules, Verdict, check, check_with_answer, examine,
};
use jugs::edition::Edition;
use jugs::generate::{Domain, validate};
use jugs::simulator::{Case, Goal, Move, State};
use jugs::solve::{Batches, Method, Solver, solve};
use jugs::text::{AnswerWriter, CaseReader, InstructionReader, Token, input_text, printable};
use std::io::{self, Read};

fn case(a: u32, b: u32, c: u32) -> Case {
    Case::new(a, b, c).unwrap()
}

fn examined(cases: &[Case], output: &str) -> Examination {
    examine(cases.iter().copied().map(Ok), output.as_bytes(), AnswerFile::None, Rules::default())
}

#[test]
fn cases_are_ordered_by_b_then_a_then_c() {
    let cases = [case(2, 3, 3), case(1, 4, 4), case(3, 4, 1), case(3, 4, 2)];
    assert!(cases.is_sorted_by(|x, y| x < y));
    assert_eq!(input_text(Edition::Classic, &cases[..2]), "2 3 3\n1 4 4\n");
}

#[test]
fn the_size_of_a_case_is_its_largest_number() {
    assert_eq!([case(9, 2, 1), case(1, 8, 2), case(2, 1, 7)].map(Case::size), [9, 8, 7]);
}

#[test]
fn a_rejection_shows_the_levels_and_the_bytes_of_its_own_line() {
    let rejected = |output: &[u8]| {
        check("2 7 5".as_bytes(), output, Rules::default()).rejection().unwrap().clone()
    };
    assert_eq!(rejected(b"fill B \npour B A\nsuccess\n").state, State { a: 0, b: 7 });
    assert_eq!(rejected(b"fill\xff").line_text().unwrap(), r"fill\xff");
}

#[test]
fn the_cycle_passes_on_a_case_that_nothing_solves() {
    let mut batches = Batches::new(Solver::new(Goal::Either, Method::Cycle));
    assert!(batches.push(case(2, 4, 3)).is_ok() && batches.push(case(5, 3, 4)).is_err());
}

#[test]
fn codes_have_names_and_an_order_of_precedence() {
    use Code::*;
    let codes = [
        Accepted,
        PresentationError,
        WrongAnswer,
        RuntimeError,
        TimeLimitExceeded,
        OutputLimitExceeded,
        MemoryLimitExceeded,
        CompileError,
        Fail,
    ];
    assert!(codes.is_sorted());
    assert_eq!(codes.map(|code| code.to_string()).join(" "), "AC PE WA RE TLE OLE MLE CE FAIL");
    assert_eq!(WrongAnswer.name(), "wrong answer");
}

#[test]
fn the_instruction_reader_gives_tokens_with_their_lines() {
    let mut reader = InstructionReader::new(&b"fill A\n\nPOUR a\nb success\nfill it up\r\n"[..]);
    let mut next = || (reader.next_token().unwrap(), reader.line());
    assert_eq!(
        [next(), next(), next()],
        [(Token::Move(Move::FillA), 1), (Token::Move(Move::PourAB), 3), (Token::Success, 4)]
    );
    assert!(matches!(next(), (Token::Unknown(text), 5) if text.bytes() == b"fill it up"));
    assert_eq!(reader.layout_fault().map(|(line, text)| (line, text.bytes())), Some((2, &b""[..])));
}

#[test]
fn a_line_of_two_instructions_is_read_whole_every_time() {
    let text = "fill A fill B\n".repeat(4);
    let mut reader = InstructionReader::new(text.as_bytes());
    for step in [Move::FillA, Move::FillB].repeat(4) {
        assert_eq!(reader.next_token().unwrap(), Token::Move(step));
    }
}

#[test]
fn a_line_with_every_bit_flipped_is_no_instruction() {
    // Known lines are matched by bit operations on a window that is padded with zeros.
    let flipped = b"fill A\n".map(|byte| !byte);
    let text = [&b"fill A\n"[..], &flipped, &[0; 32]].concat();
    let mut reader = InstructionReader::new(&text[..]);
    assert_eq!(reader.next_token().unwrap(), Token::Move(Move::FillA));
    assert!(matches!(reader.next_token().unwrap(), Token::Unknown(_)));
}

#[test]
fn a_file_of_nothing_but_a_byte_order_mark_is_empty() {
    for mark in [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"] {
        assert_eq!(InstructionReader::new(mark).next_token().unwrap(), Token::End);
    }
}

#[test]
fn a_summary_says_whether_c_always_ended_in_b() {
    let summary =
        |output: &str| match check(&b"2 7 2\n2 7 7\n"[..], output.as_bytes(), Rules::default()) {
            Verdict::Accepted(summary) => (summary.cases, summary.moves, summary.all_in_b),
            other => panic!("{other}"),
        };
    assert_eq!(summary("fill A\nsuccess\nfill B\nsuccess\n"), (2, 2, false));
    assert_eq!(summary("fill A\npour A B\nsuccess\nfill B\nsuccess\n"), (2, 3, true));
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("broken"))
    }
}

#[test]
fn a_stream_that_breaks_is_fail_and_never_an_early_end() {
    let (input, right, rules) = (&b"2 7 2\n"[..], &b"fill A\nsuccess\n"[..], Rules::default());
    assert_eq!(check(input.chain(Broken), right, rules).to_string(), "INPUT: broken");
    assert_eq!(check(input, right.chain(Broken), rules).to_string(), "OUTPUT: broken");
    assert_eq!(
        check_with_answer(input, right, right.chain(Broken), rules).to_string(),
        "ANSWER: broken"
    );
    assert_eq!(check_with_answer(input, right, right, rules).code(), Code::Accepted);
}

#[test]
fn a_trail_holds_each_move_with_its_line_and_levels() {
    for (case, goal) in [(case(99, 100, 60), Goal::B), (case(99, 100, 40), Goal::B)] {
        let moves = solve(case, goal, Method::Bfs).unwrap();
        let output =
            moves.iter().fold("fill A\nsuccess\n".to_owned(), |text, it| format!("{text}{it}\n"));
        let trail =
            examined(&[self::case(1, 1, 1), case], &(output + &"\n".repeat(70))).trail.unwrap();
        let mut state = State::EMPTY;
        let expected = moves.iter().zip(1..).map(|(&step, number)| {
            let before = state;
            state = before.apply(case, step);
            (number, number + 2, step, before, state)
        });
        assert!(
            trail
                .steps()
                .map(|step| (step.number, step.line, step.step, step.before, step.after))
                .eq(expected)
        );
    }
}

#[test]
fn a_trail_keeps_only_the_start_and_end_of_an_erratic_answer() {
    let trail = examined(&[case(3, 5, 4)], &"fill A\n".repeat(10_000)).trail.unwrap();
    assert!(trail.steps().map(|step| step.number).eq((1..=4096).chain(10_000 - 255..=10_000)));
    assert_eq!((trail.moves, trail.success_line), (10_000, None));
}

#[test]
fn a_long_answer_that_pours_one_way_is_kept_whole() {
    let case = case(9999, 10_000, 4900);
    for (method, first_move) in [(Method::Bfs, Move::FillB), (Method::Cycle, Move::FillA)] {
        assert_eq!(solve(case, Goal::B, method).unwrap()[0], first_move);
        for (goal, ending) in [(Goal::B, "\n"), (Goal::Either, " \r\n")] {
            let mut text = Vec::new();
            let mut writer = AnswerWriter::for_edition(&mut text, Edition::Classic);
            writer
                .answer(&solve(case, goal, method).unwrap())
                .and_then(|()| writer.flush())
                .unwrap();
            let trail = examined(&[case], &String::from_utf8(text).unwrap().replace('\n', ending))
                .trail
                .unwrap();
            assert!(
                trail.moves > 19_000 && trail.steps().count() as u64 == trail.moves,
                "{method:?}"
            );
        }
    }
}

#[test]
fn a_rejection_offers_its_line_its_levels_and_its_kind() {
    let rules = |shortest, exact| {
        let mut rules = Rules::default();
        (rules.shortest, rules.exact) = (shortest, exact);
        rules
    };
    let long = "x".repeat(65);
    for (output, rules, text, kind, levels) in [
        (
            "fill A\nsuccess\n",
            rules(false, false),
            Some("success"),
            "the moves do not measure C",
            (2, 0),
        ),
        ("fill A\n", rules(false, false), None, "output ends early", (2, 0)),
        ("fill B\npour B A\n", rules(false, false), None, "success is missing", (2, 5)),
        (&long[1..], rules(false, false), Some(&long[1..]), "text that is no instruction", (0, 0)),
        (
            &long,
            rules(false, false),
            Some(&format!("{}...", &long[1..])),
            "text that is no instruction",
            (0, 0),
        ),
        (
            "fill B\npour B A\nsuccess\nend",
            rules(false, false),
            Some("end"),
            "output after the last case",
            (2, 5),
        ),
        (
            "fill B\npour B A\t\nsuccess\n",
            rules(false, false),
            Some("pour B A\\t"),
            "trailing white space",
            (2, 5),
        ),
        (
            "fill B\npour B A\nempty A\nsuccess\n",
            rules(true, false),
            Some("success"),
            "longer than the shortest answer",
            (0, 5),
        ),
        (
            "fill B\npour B A\nempty A\nsuccess\n",
            rules(false, true),
            Some("empty A"),
            "valid, but not the jury's answer",
            (0, 5),
        ),
    ] {
        let verdict = check(&b"2 7 5"[..], output.as_bytes(), rules);
        let it = verdict.rejection().unwrap();
        assert_eq!(
            (it.line_text().as_deref(), it.kind(), (it.state.a, it.state.b)),
            (text, kind, levels)
        );
    }
}

#[test]
fn each_common_cause_has_a_kind_of_its_own() {
    let mut rules = Rules::default();
    rules.goal = Goal::B;
    for (output, kind) in [
        ("fill A\nsuccess\n", "C is in the other jug"),
        ("fill A\npour A B\nempty B\nsuccess\n", "C was held and then lost"),
        ("fill A\npour A B\nsuccess\nsuccess\n", "success is doubled, or an answer has no moves"),
        ("fill A\npour A B\nsuccess\nfill B\nsuccess\nsuccess\n", "success is doubled"),
        ("", "no output"),
        ("fill A\npour A B\nsuccess\n", "only the first case is answered"),
        ("fil A\n", "a misspelt instruction"),
        ("fill\u{a0}A\n", "an invisible or look-alike character"),
        ("Enter A B C: fill A\n", "a prompt or a heading"),
        ("Case #1\n", "a label for each case"),
        ("at (0, 0)\n", "a trace line"),
        ("2 7 2\n", "the input was echoed"),
    ] {
        assert_eq!(
            check(&b"2 7 2\n2 7 7\n"[..], output.as_bytes(), rules).rejection().unwrap().kind(),
            kind
        );
    }
}

#[test]
fn printable_text_keeps_letters_and_escapes_what_moves_the_cursor() {
    assert_eq!(printable("张三 é\x1b[2J\n\u{202e}"), "张三 é\\u{1b}[2J\\n\\u{202e}");
}

#[test]
fn a_cr_in_the_midst_of_a_long_line_is_not_taken_for_its_end() {
    let start = "x".repeat(63);
    let verdict = check(&b"2 7 5"[..], format!("{start}\rmore\n").as_bytes(), Rules::default());
    assert_eq!(verdict.rejection().unwrap().line_text(), Some(format!("{start}\\r...")));
}

#[test]
fn an_invalid_file_offers_its_line_and_column() {
    let fault = validate(&b"3 5 4\n3 5 0\n"[..], Domain::default(), None).unwrap_err();
    assert_eq!((fault.line(), fault.column()), (2, 5));
}

#[test]
fn the_next_case_is_ready_only_once_its_whole_line_has_arrived() {
    for (rest, ready) in [("5 7 3\n", true), ("\n5 7 3\r", true), ("5 7", false), ("\n\n", false)] {
        let text = format!("3 5 4\n{rest}");
        let mut reader = CaseReader::new(text.as_bytes(), Goal::Either);
        assert_eq!((reader.next().is_some(), reader.is_ready()), (true, ready), "{rest:?}");
    }
}

#[test]
fn batches_hold_back_some_answers_but_never_many() {
    let cores = std::thread::available_parallelism().unwrap().get();
    for (method, most_held) in [(Method::Bfs, 25 * (cores + 1) - 1), (Method::Formula, 24)] {
        let mut batches = Batches::new(Solver::new(Goal::Either, method));
        let (mut held, mut most) = (0, 0);
        for _ in 0..2 * most_held {
            // 25 of these are a batch.
            batches.push(case(1, 9999, 1)).unwrap();
            held += 1;
            let count = |_, _: Result<&[Move], _>| {
                held -= 1;
                io::Result::Ok(())
            };
            batches.deliver(false, count).unwrap();
            most = most.max(held);
        }
        assert_eq!(most, most_held, "{method:?}");
    }
}

#[test]
fn a_huge_case_is_searched_at_once_and_never_beside_another() {
    let mut batches = Batches::new(Solver::new(Goal::Either, Method::Bfs));
    let mut answered = Vec::new();
    for b in [499_998, 499_999, 300_000, 1_000_000] {
        batches.push(case(1, b, 1)).unwrap();
        let note = |case: Case, _: Result<&[Move], _>| {
            answered.push((b, case.b()));
            io::Result::Ok(())
        };
        batches.deliver(false, note).unwrap();
    }
    assert_eq!(
        answered,
        [(499_999, 499_998), (499_999, 499_999), (1_000_000, 300_000), (1_000_000, 1_000_000)]
    );
}
