//! The checker and the input validator as C source, for judges that cannot run Rust.
//!
//! The C files here are the same for every edition and all rules. What varies is a header of
//! `#define` lines, which `header.rs` writes from the edition's definition. Both programs compile
//! as C99 and as C++98 or later. [`crate::check`] and [`crate::generate`] are the authority, and
//! tests/portable_checker.rs and tests/portable_validator.rs hold the C to them.

mod header;

use crate::check::Rules;
use crate::generate::Domain;
use crate::simulator::{Case, Goal};
use crate::toolkit::protocol::Protocol;
use header::header;

/// A test whose group has other rules or wider limits than the problem. The C recognises it by its
/// cases.
#[derive(Clone, Copy, Debug)]
pub struct KnownTest<'a> {
    /// Its cases, in order.
    pub cases: &'a [Case],
    /// The rules of its group.
    pub rules: Rules,
}

/// What a checker makes of an ANSWER file that holds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankAnswer {
    /// The verdict is FAIL.
    Fails,
    /// The output is judged from the input alone.
    IsIgnored,
}

impl BlankAnswer {
    /// The usual choice for `protocol`. Under testlib a blank ANSWER fails, because it may really
    /// be an empty submission that was passed in the wrong place.
    pub fn under(protocol: Protocol) -> BlankAnswer {
        if protocol == Protocol::Testlib { BlankAnswer::Fails } else { BlankAnswer::IsIgnored }
    }
}

/// The source of a checker that answers `protocol`. It applies `rules` to every test but the
/// `known`.
pub fn checker(
    protocol: Protocol,
    blank: BlankAnswer,
    rules: Rules,
    known: &[KnownTest],
) -> String {
    let (usage, main) = match protocol {
        Protocol::Testlib => (
            "checker INPUT OUTPUT [ANSWER]; exits with 0 AC, 1 WA, 2 PE or 3 FAIL",
            include_str!("main_testlib.c"),
        ),
        Protocol::Kattis => (
            "checker INPUT ANSWER FEEDBACK_DIR < OUTPUT; exits with 42 AC, 43 WA or 3 FAIL",
            include_str!("main_kattis.c"),
        ),
        Protocol::Hustoj => (
            "spj INPUT ANSWER OUTPUT; exits with 0 AC, 1 WA, 2 PE or 3 FAIL",
            include_str!("main_hustoj.c"),
        ),
        Protocol::Qduoj => {
            ("spj INPUT OUTPUT; exits with 0 AC, 1 WA or 255 FAIL", include_str!("main_qduoj.c"))
        }
    };
    let ignores_blank = blank == BlankAnswer::IsIgnored;
    let settings = [
        ("GOAL_B", (rules.goal == Goal::B).into(), "1: C must end in jug B. 0: in either jug"),
        ("SHORTEST", rules.shortest.into(), "1: a longer answer than the optimum is wrong"),
        ("EXACT", rules.exact.into(), "1: the moves must be the jury's"),
        ("LENIENT", rules.lenient.into(), "1: layout and letter case do not matter"),
        ("BLANK_ANSWER_OK", ignores_blank.into(), "1: a blank ANSWER is ignored. 0: it is FAIL"),
    ];
    let parts = [
        include_str!("problem.c"),
        include_str!("known_tests.c"),
        include_str!("reading.c"),
        include_str!("playing.c"),
        include_str!("messages.c"),
        include_str!("answers.c"),
        include_str!("judging.c"),
        main,
    ];
    header("Checker", usage, &settings, rules.edition, known) + &parts.join("\n")
}

/// The source of a validator for files of at most `max_cases` cases from `domain`. It also passes
/// the `known` tests.
pub fn validator(
    protocol: Protocol,
    domain: Domain,
    max_cases: usize,
    known: &[KnownTest],
) -> String {
    let (valid, invalid) = if protocol == Protocol::Kattis { (42, 43) } else { (0, 3) };
    let settings = [
        ("MAX_NUMBER", domain.max.into(), "the largest A, B or C"),
        ("MAX_CASES", max_cases.min(i32::MAX as usize) as u64, "the most cases in one file"),
        ("ALLOW_ZERO", domain.allow_zero.into(), "1: C may be 0"),
        ("TIE_FREE", domain.tie_free.into(), "1: no case may have two shortest answers"),
        ("GOAL_B", (domain.goal == Goal::B).into(), "1: an answer must leave C in jug B"),
        ("EXIT_VALID", valid, "the exit status for a valid input"),
        ("EXIT_INVALID", invalid, "the exit status for any other"),
    ];
    let parts =
        [include_str!("problem.c"), include_str!("known_tests.c"), include_str!("validating.c")];
    header("Input validator", "validator < INPUT", &settings, domain.edition, known)
        + &parts.join("\n")
}
