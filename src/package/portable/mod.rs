//! The checker and the input validator as C source, for judges that cannot run Rust.
//!
//! Both compile as C99 and as C++98 or later. [`crate::check`] and [`crate::generate`] are the
//! authority; tests/portable_checker.rs and tests/portable_validator.rs hold the C to them.

use crate::check::Rules;
use crate::generate::Domain;
use crate::simulator::{Goal, MAX_CAPACITY};

/// How a judge calls a checker and reads its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// `INPUT OUTPUT [ANSWER]`; 0, 1, 2 or 3.
    Testlib,
    /// `INPUT ANSWER FEEDBACK_DIR < OUTPUT`; 42 or 43.
    Kattis,
    /// `INPUT ANSWER OUTPUT`; 0, 1, 2 or 3.
    Hustoj,
    /// `INPUT OUTPUT`; 0, 1 or 255.
    Qduoj,
}

/// The source of a checker that answers `call` under `rules`.
pub fn checker(call: Call, rules: Rules) -> String {
    let (usage, main) = match call {
        Call::Testlib => (
            "checker INPUT OUTPUT [ANSWER]; exits with 0 AC, 1 WA, 2 PE or 3 FAIL",
            include_str!("main_testlib.c"),
        ),
        Call::Kattis => (
            "checker INPUT ANSWER FEEDBACK_DIR < OUTPUT; exits with 42 AC, 43 WA or 3 FAIL",
            include_str!("main_kattis.c"),
        ),
        Call::Hustoj => (
            "spj INPUT ANSWER OUTPUT; exits with 0 AC, 1 WA, 2 PE or 3 FAIL",
            include_str!("main_hustoj.c"),
        ),
        Call::Qduoj => {
            ("spj INPUT OUTPUT; exits with 0 AC, 1 WA or 255 FAIL", include_str!("main_qduoj.c"))
        }
    };
    let settings = [
        ("GOAL_B", (rules.goal == Goal::B).into(), "1: C must end in jug B. 0: in either jug"),
        ("SHORTEST", rules.shortest.into(), "1: a longer answer than the optimum is wrong"),
        ("EXACT", rules.exact.into(), "1: the moves must be the jury's"),
        ("LENIENT", rules.lenient.into(), "1: layout and letter case do not matter"),
        ("MAX_CAPACITY", MAX_CAPACITY.into(), "a larger number in the input is the jury's fault"),
    ];
    let parts = [
        include_str!("problem.c"),
        include_str!("reading.c"),
        include_str!("playing.c"),
        include_str!("messages.c"),
        include_str!("judging.c"),
        main,
    ];
    header("Checker", usage, &settings) + &spellings() + &parts.join("\n")
}

/// The source of a validator for files of at most `max_cases` cases from `domain`.
pub fn validator(call: Call, domain: Domain, max_cases: usize) -> String {
    let (valid, invalid) = if call == Call::Kattis { (42, 43) } else { (0, 3) };
    let settings = [
        ("MAX_B", domain.max.into(), "the largest capacity"),
        ("MAX_CASES", max_cases.min(i32::MAX as usize) as u64, "the most cases in one file"),
        ("ALLOW_ZERO", domain.allow_zero.into(), "1: C may be 0"),
        ("TIE_FREE", domain.tie_free.into(), "1: each case must have only one shortest answer"),
        ("GOAL_B", (domain.goal == Goal::B).into(), "1: an answer must leave C in jug B"),
        ("EXIT_VALID", valid, "the exit status for a valid input"),
        ("EXIT_INVALID", invalid, "and for any other"),
    ];
    header("Input validator", "validator < INPUT", &settings)
        + &[include_str!("problem.c"), include_str!("validating.c")].join("\n")
}

fn spellings() -> String {
    let names = ["FILL_A", "FILL_B", "EMPTY_A", "EMPTY_B", "POUR_AB", "POUR_BA", "TERMINATOR"];
    let texts =
        names.into_iter().zip(crate::edition::Edition::Classic.definition().answer.instructions());
    let defines: String =
        texts.map(|(name, text)| format!("#define {name}_TEXT {text:?}\n")).collect();
    format!("/* How an answer is spelled. */\n{defines}#define SEPARATOR \"\\n\"\n\n")
}

fn header(what: &str, usage: &str, settings: &[(&str, u64, &str)]) -> String {
    let defines = settings.iter().map(|(name, value, meaning)| {
        format!("{:28} /* {meaning} */\n", format!("#define {name} {value}"))
    });
    format!(
        "/* {what} for the two-jug pouring problem, from Jugs (MIT licence). C99, or C++98 and later.\n   \
         Usage: {usage}. */\n\n{}\n",
        defines.collect::<String>()
    )
}
