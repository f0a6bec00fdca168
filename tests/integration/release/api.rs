//! A program that uses every documented item of the library, as a user's program may.

use jugs::check::{Code, Failure, Rejection, Rules, Summary, Verdict, check, check_with_answer};
use jugs::generate::{Domain, DomainError, Test, suite};
use jugs::simulator::{Case, CaseError, Goal, MAX_CAPACITY, Move, State};
use jugs::solve::{Method, Shortest, Solver, shortest, solve};
use jugs::text::{CaseFileError, CaseReader, Excerpt, InstructionReader, Token};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Fails to compile unless each of the types has all the traits.
macro_rules! implement {
    ([$($type:ty),+]: $($traits:tt)+) => {{
        fn has<T: $($traits)+>() {}
        $(has::<$type>();)+
    }};
}

const _: fn() = || {
    type Bytes = &'static [u8];
    implement!([Case, CaseError, Goal, Move, State, Method, Shortest]: Copy + Debug + Eq);
    implement!([Code, Rules, Summary, Domain, DomainError]: Copy + Debug + Eq);
    implement!([Verdict, Rejection, Failure, Excerpt, Token, Test]: Clone + Debug + Eq);
    implement!([Case, Goal, Move, State, Code]: Hash + Display);
    implement!([Verdict, Rejection, Failure, Excerpt]: Display);
    implement!([Case, Code]: Ord);
    implement!([Goal, Method, Rules, Domain, Excerpt]: Default);
    implement!([Goal, Method]: clap::ValueEnum);
    implement!([CaseError, CaseFileError, DomainError]: Error + Send + Sync + 'static);
    implement!([CaseReader<Bytes>, InstructionReader<Bytes>]: Send + Sync + Unpin);
    implement!([
        Case, CaseError, Goal, Move, State, Method, Shortest, Solver, Code, Rules, Summary, Verdict,
        Rejection, Failure, Excerpt, Token, Domain, DomainError, Test
    ]: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
};

fn case(a: u32, b: u32, c: u32) -> Case {
    Case::new(a, b, c).unwrap()
}

#[test]
fn the_simulator() {
    const FIRST: &str = Move::FillA.as_str();
    let limit: u32 = MAX_CAPACITY;
    assert_eq!((FIRST, limit), ("fill A", 1_000_000));

    let example = case(3, 5, 4);
    let numbers: [u32; 3] = [example.a(), example.b(), example.c()];
    assert_eq!((numbers, &*example.to_string()), ([3, 5, 4], "3 5 4"));
    assert!(case(4, 4, 4) < example && case(2, 5, 5) < example && case(3, 5, 3) < example);

    assert_eq!(Case::new(0, 5, 4), Err(CaseError::Capacity(0)));
    assert_eq!(case(3, 5, 6).solvable(Goal::Either), Err(CaseError::FitsNeitherJug));
    assert_eq!(case(5, 3, 4).solvable(Goal::B), Err(CaseError::DoesNotFitB));
    assert_eq!(case(2, 4, 3).solvable(Goal::B), Err(CaseError::CommonFactor(2)));
    assert_eq!(example.solvable(Goal::B), Ok(()));

    // `Move` and `State` are exhaustive: users match and build them without a wildcard.
    let moves: [Move; 6] = Move::ALL;
    let spelled = moves.map(|step| match step {
        Move::FillA | Move::FillB | Move::EmptyA | Move::EmptyB | Move::PourAB | Move::PourBA => {
            step.to_string()
        }
    });
    assert_eq!(spelled, ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"]);
    let state = State::EMPTY.apply(example, Move::FillB).apply(example, Move::PourBA);
    assert_eq!((state, &*state.to_string()), (State { a: 3, b: 2 }, "A=3 B=2"));

    assert_eq!(Goal::default(), Goal::Either);
    assert_eq!([Goal::Either, Goal::B].map(|goal| goal.to_string()), ["either jug", "jug B"]);
    assert_eq!(
        [Goal::Either, Goal::B].map(|goal| goal.is_met(case(3, 5, 3), state)),
        [true, false]
    );
}

#[test]
fn the_solver() {
    let moves: Result<Vec<Move>, CaseError> = solve(case(2, 7, 5), Goal::B, Method::default());
    assert_eq!(moves.unwrap(), [Move::FillB, Move::PourBA]);
    assert_eq!(Method::default(), Method::Bfs);
    for (method, length) in [(Method::Bfs, 6), (Method::Formula, 6), (Method::Cycle, 8)] {
        let mut solver = Solver::new(Goal::Either, method);
        let moves: &[Move] = solver.solve(case(3, 5, 4)).unwrap();
        assert_eq!(moves.len(), length);
        assert_eq!(solver.solve(case(2, 4, 3)), Err(CaseError::CommonFactor(2)));
    }
    let Shortest { moves, tied, .. } = shortest(case(1, 2, 1), Goal::B).unwrap();
    assert_eq!((moves, tied), (2_u64, true));
    assert_eq!(shortest(case(3, 5, 6), Goal::B), Err(CaseError::FitsNeitherJug));
}

#[test]
fn the_readers() {
    let mut cases = CaseReader::new("A,B,C\r\n3,5,4\r\n2 4 3\r\n1 1 1".as_bytes(), Goal::Either);
    let first: Option<Result<Case, CaseFileError>> = cases.next();
    assert_eq!((first.unwrap().unwrap(), cases.line()), (case(3, 5, 4), 2_u64));
    let error = cases.next().unwrap().unwrap_err();
    assert_eq!(error.line(), Some(3_u64));
    assert!(error.to_string().starts_with("line 3: ") && cases.next().is_none());

    let mut reader = InstructionReader::new("fill A\nSUCCESS\n".as_bytes());
    let first: std::io::Result<Token> = reader.next_token();
    assert_eq!((first.unwrap(), reader.layout_fault()), (Token::Move(Move::FillA), None));
    assert_eq!((reader.next_token().unwrap(), reader.line()), (Token::Success, 2_u64));
    assert_eq!(reader.next_token().unwrap(), Token::End);
    let (line, text): (u64, &Excerpt) = reader.layout_fault().unwrap();
    assert_eq!((line, text.bytes(), &*text.to_string()), (2, &b"SUCCESS"[..], "\"SUCCESS\""));

    let unknown = InstructionReader::new("fill C\n".as_bytes()).next_token().unwrap();
    assert!(matches!(unknown, Token::Unknown(text) if text.bytes() == b"fill C"));
}

#[test]
fn the_checker() {
    let judged = |output: &str, rules| check("3 5 3\n".as_bytes(), output.as_bytes(), rules);
    let Rules { goal, shortest, exact, lenient, .. } = Rules::default();
    assert_eq!((goal, shortest, exact, lenient), (Goal::Either, false, false, false));

    let accepted = judged("fill A\nsuccess\n", Rules::default());
    let Verdict::Accepted(Summary { cases, moves, all_in_b, .. }) = accepted else { panic!() };
    assert_eq!((cases, moves, all_in_b), (1_u64, 1_u64, false));
    assert_eq!((accepted.rejection(), accepted.case(), accepted.line()), (None, None, None));
    assert_eq!(accepted.to_string(), "1 case, 1 move");

    let mut rules = Rules::default();
    assert!(matches!(judged("fill a success", rules), Verdict::PresentationError(_)));
    rules.lenient = true;
    assert_eq!(judged("fill a success", rules).code(), Code::Accepted);
    rules.shortest = true;
    assert_eq!(judged("fill a fill a success", rules).code(), Code::WrongAnswer);
    rules.goal = Goal::B;
    let wrong = judged("fill A\nsuccess\n", rules);
    let Verdict::WrongAnswer(rejection) = &wrong else { panic!() };
    let Rejection { number, case: rejected, line, state, .. } = *rejection;
    assert_eq!((number, rejected, line), (1_u64, case(3, 5, 3), 2_u64));
    assert_eq!((state, wrong.rejection()), (State { a: 3, b: 0 }, Some(rejection)));
    assert_eq!((wrong.case(), wrong.line()), (Some(1_u64), Some(2_u64)));
    assert_eq!(wrong.to_string(), rejection.to_string());

    let mut rules = Rules::default();
    rules.exact = true;
    let (input, output) = ("1 1 1\n".as_bytes(), "fill B\nsuccess\n".as_bytes());
    assert_eq!(check(input, output, rules).code(), Code::WrongAnswer);
    assert_eq!(check_with_answer(input, output, output, rules).code(), Code::Accepted);
    let failed = check_with_answer(input, output, std::io::empty(), rules);
    let Verdict::Fail(failure) = &failed else { panic!() };
    assert_eq!((failed.code(), failed.to_string()), (Code::Fail, Failure::to_string(failure)));
}

#[test]
fn the_verdict_codes() {
    let codes = [
        (Code::Accepted, "AC", "accepted"),
        (Code::PresentationError, "PE", "presentation error"),
        (Code::WrongAnswer, "WA", "wrong answer"),
        (Code::RuntimeError, "RE", "run-time error"),
        (Code::TimeLimitExceeded, "TLE", "time limit exceeded"),
        (Code::OutputLimitExceeded, "OLE", "output limit exceeded"),
        (Code::MemoryLimitExceeded, "MLE", "memory limit exceeded"),
        (Code::CompileError, "CE", "compile error"),
        (Code::Fail, "FAIL", "judging failed"),
    ];
    assert!(codes.is_sorted_by_key(|code| code.0));
    for (code, abbreviation, name) in codes {
        let words: &'static str = code.name();
        assert_eq!((&*code.to_string(), words), (abbreviation, name));
    }
}

#[test]
fn the_generator() {
    fn first(mut cases: impl Iterator<Item = Case> + Send + 'static) -> Option<Case> {
        cases.next()
    }
    let mut domain = Domain::default();
    let Domain { goal, max, allow_zero, tie_free, .. } = domain;
    assert_eq!((goal, max, allow_zero, tie_free), (Goal::Either, 1000_u32, false, false));
    assert_eq!(first(domain.random(1_u64).unwrap()), Some(case(249, 925, 211)));

    (domain.goal, domain.max, domain.allow_zero, domain.tie_free) = (Goal::B, 30, true, true);
    assert_eq!(first(domain.all().unwrap()), Some(case(1, 1, 0)));
    assert_eq!(domain.all().unwrap().count(), 5601 + 278 - 95);
    assert!(domain.contains(case(3, 5, 0)) && !domain.contains(case(1, 2, 1)));

    let tests: Vec<Test> = suite(domain, 7_usize, 1_u64).unwrap();
    let Test { name, cases, .. }: Test = tests[0].clone();
    let (name, cases): (String, Vec<Case>) = (name, cases);
    assert_eq!((&*name, cases[0]), ("sample/1", case(3, 5, 4)));
    assert!(tests.iter().all(|test| (1..=7).contains(&test.cases.len())));

    for (max, error) in [(0, DomainError::Empty), (MAX_CAPACITY + 1, DomainError::TooLarge)] {
        domain.max = max;
        assert_eq!(domain.all().err(), Some(error));
    }
}
