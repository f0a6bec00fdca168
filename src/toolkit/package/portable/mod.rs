//! The checker and the input validator as C source, for judges that cannot run Rust.
//!
//! The C files here are the same for every edition and all rules. What varies is a header of
//! `#define` lines, which is written from the edition's definition. Both programs compile as C99
//! and as C++98 or later. [`crate::check`] and [`crate::generate`] are the authority, and the tests
//! `package::c_checker` and `package::c_validator` compare the C with them.

use crate::check::Rules;
use crate::edition::{Definition, Edition, Framing, MOST_COUNT_DIGITS};
use crate::generate::Domain;
use crate::simulator::{Case, Goal, MAX_CAPACITY};
use crate::toolkit::protocol::Protocol;
use itertools::Itertools;
use std::fmt::Debug;

/// The multipliers of a fingerprint's two hashes. Any large odd numbers would do.
const FACTORS: [u32; 2] = [0x9E37_79B1, 0x85EB_CA6B];

/// A macro's name, its value, and a comment on it. `Debug` spells numbers and strings as C does.
type Define<'a> = (&'a str, &'a dyn Debug, &'a str);

/// A test whose group has other rules or wider limits than the problem. The C recognises such a
/// test by a hash of its cases.
#[derive(Clone, Copy, Debug)]
pub struct KnownTest<'a> {
    pub cases: &'a [Case],
    pub rules: Rules,
}

/// The judge that will call a checker.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub protocol: Protocol,
    /// Whether a blank ANSWER file means "judge from the input alone", and not FAIL.
    pub ignores_blank_answer: bool,
    /// Whether the message gives only the place of a mistake. The reason quotes the secret case, so
    /// this is for judges that may show the message to contestants.
    pub hides_reason: bool,
}

impl Caller {
    /// A judge that may show the checker's message to contestants.
    pub fn showing_messages(protocol: Protocol) -> Caller {
        Caller { hides_reason: true, ..protocol.into() }
    }
}

impl From<Protocol> for Caller {
    fn from(protocol: Protocol) -> Caller {
        // Under testlib a blank ANSWER may be an empty submission that was passed in the wrong place.
        Caller {
            protocol,
            ignores_blank_answer: protocol != Protocol::Testlib,
            hides_reason: false,
        }
    }
}

/// The source of a checker that applies `rules` to every test but the `known` ones.
pub fn checker(caller: Caller, rules: Rules, known: &[KnownTest]) -> String {
    let (usage, main) = match caller.protocol {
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
    let settings: [Define; _] = [
        ("GOAL_B", &u8::from(rules.goal == Goal::B), "1: C must end in jug B. 0: in either jug"),
        ("SHORTEST", &u8::from(rules.shortest), "1: a longer answer than the optimum is wrong"),
        ("EXACT", &u8::from(rules.exact), "1: the moves must be the jury's"),
        ("LENIENT", &u8::from(rules.lenient), "1: layout and letter case do not matter"),
        ("BLANK_ANSWER_OK", &u8::from(caller.ignores_blank_answer), "0: a blank ANSWER is FAIL"),
        ("HIDE_REASON", &u8::from(caller.hides_reason), "1: a rejection does not quote the case"),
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
    let settings: [Define; _] = [
        ("MAX_NUMBER", &domain.max, "the largest A, B or C"),
        ("MAX_CASES", &max_cases.min(i32::MAX as usize), "the most cases in one file"),
        ("MAX_TOTAL", &(domain.total_limit() as f64), "the largest sum of max(A, B) in one file"),
        ("ALLOW_ZERO", &u8::from(domain.allow_zero), "1: C may be 0"),
        ("TIE_FREE", &u8::from(domain.tie_free), "1: no case may have two shortest answers"),
        ("GOAL_B", &u8::from(domain.goal == Goal::B), "1: an answer must leave C in jug B"),
        ("EXIT_VALID", &valid, "the exit status for a valid input"),
        ("EXIT_INVALID", &invalid, "the exit status for any other"),
    ];
    let parts =
        [include_str!("problem.c"), include_str!("known_tests.c"), include_str!("validating.c")];
    header("Input validator", "validator < INPUT", &settings, domain.edition, known)
        + &parts.join("\n")
}

/// Everything above the first line of C. The program's own `settings` come first, because a setter
/// may want to read or change them.
fn header(
    program: &str,
    usage: &str,
    settings: &[Define],
    edition: Edition,
    known: &[KnownTest],
) -> String {
    format!(
        "/* {program} for the two-jug pouring problem, from Jugs (MIT licence). C99, or C++98 and later.\n   \
         Usage: {usage}. */\n\n{}\n/* The formats and constraints of the edition {edition}. */\n{}\n{}\n",
        defines(settings),
        edition_tables(edition.definition()),
        known_tests(known),
    )
}

fn defines(settings: &[Define]) -> String {
    let line = |(name, value, meaning): &Define| match format!("#define {name} {value:?}") {
        define if meaning.is_empty() => define + "\n",
        define => format!("{define:32} /* {meaning} */\n"),
    };
    settings.iter().map(line).collect()
}

fn edition_tables(&Definition { input, answer, constraints, .. }: &Definition) -> String {
    let numbers: [Define; _] = [
        ("COUNTED_INPUT", &u8::from(input.counted), "1: the input starts with the number of cases"),
        ("ORDERED", &u8::from(constraints.ordered), "1: A is at most B"),
        ("COPRIME", &u8::from(constraints.coprime), "1: A and B have no common factor"),
        ("C_FITS", &u8::from(constraints.c_fits), "1: C is at most the larger capacity"),
        ("MAX_CAPACITY", &MAX_CAPACITY, "no larger number is read, whatever the limits"),
        ("COUNTED_ANSWERS", &u8::from(answer.framing == Framing::Count), "1: a count comes first"),
        ("MOST_COUNT_DIGITS", &MOST_COUNT_DIGITS, "a longer count is wrong"),
        ("LISTS_MOVES", &u8::from(answer.moves.is_some()), "0: an answer is only its count"),
    ];
    let [fill_a, fill_b, empty_a, empty_b, pour_ab, pour_ba] = answer.moves.unwrap_or_default();
    let texts: [Define; _] = [
        ("INPUT_SEPARATOR", &input.separator.to_string(), "what stands between A, B and C"),
        ("SEPARATOR", &answer.separator.to_string(), "and between the parts of an answer"),
        ("FILL_A_TEXT", &fill_a, ""),
        ("FILL_B_TEXT", &fill_b, ""),
        ("EMPTY_A_TEXT", &empty_a, ""),
        ("EMPTY_B_TEXT", &empty_b, ""),
        ("POUR_AB_TEXT", &pour_ab, ""),
        ("POUR_BA_TEXT", &pour_ba, ""),
        ("TERMINATOR_TEXT", &answer.terminator().unwrap_or_default(), "follows the last move"),
        ("IMPOSSIBLE_TEXT", &answer.impossible.unwrap_or_default(), "says that there is no answer"),
    ];
    defines(&numbers) + &defines(&texts)
}

fn known_tests(known: &[KnownTest]) -> String {
    let rows = known.iter().map(|&KnownTest { cases, rules }| {
        let [first, second] = FACTORS.map(|factor| hash(cases, factor));
        let flags = [rules.goal == Goal::B, rules.shortest, rules.exact, rules.lenient];
        let flags = flags.into_iter().map(u8::from).join(", ");
        format!(" \\\n    {{{{{first:#010x}UL, {second:#010x}UL}}, {{{flags}}}}},")
    });
    format!(
        "/* The tests with rules of their own: a hash of the cases, then GOAL_B, SHORTEST, EXACT and \
         LENIENT. */\n#define KNOWN_TEST_ROWS{}\n#define FIRST_FACTOR {:#x}UL\n\
         #define SECOND_FACTOR {:#x}UL\n",
        rows.collect::<String>(),
        FACTORS[0],
        FACTORS[1],
    )
}

/// The same as `add_to_fingerprint` in known_tests.c computes.
fn hash(cases: &[Case], factor: u32) -> u32 {
    cases.iter().flat_map(|case| [case.a, case.b, case.c]).fold(0, |hash: u32, number| {
        let hash = hash.wrapping_add(number + 1).wrapping_mul(factor);
        hash ^ (hash >> 15)
    })
}
