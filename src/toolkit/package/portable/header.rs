//! The `#define` lines that tell the C which problem it serves.

use super::KnownTest;
use crate::edition::{Definition, Edition, Framing, MOST_COUNT_DIGITS};
use crate::simulator::{Case, Goal, MAX_CAPACITY};

/// A macro's name, its value, and a comment on it.
type Setting<'a, T> = (&'a str, T, &'a str);

/// The multipliers of a fingerprint's two hashes. Any large odd numbers would do.
const FACTORS: [u32; 2] = [0x9E37_79B1, 0x85EB_CA6B];

/// Everything above the first line of C. The program's own `settings` come first, because a setter
/// may want to read or change them.
pub fn header(
    program: &str,
    usage: &str,
    settings: &[Setting<u64>],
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

fn defines(settings: &[Setting<impl std::fmt::Debug>]) -> String {
    let line = |(name, value, meaning): &Setting<_>| match format!("#define {name} {value:?}") {
        define if meaning.is_empty() => define + "\n",
        define => format!("{define:32} /* {meaning} */\n"),
    };
    settings.iter().map(line).collect()
}

fn edition_tables(&Definition { input, answer, constraints, .. }: &Definition) -> String {
    let numbers: [Setting<u64>; _] = [
        ("COUNTED_INPUT", input.counted.into(), "1: the input starts with the number of cases"),
        ("ORDERED", constraints.ordered.into(), "1: A is at most B"),
        ("COPRIME", constraints.coprime.into(), "1: A and B have no common factor"),
        ("C_FITS", constraints.c_fits.into(), "1: C is at most the larger capacity"),
        ("MAX_CAPACITY", MAX_CAPACITY.into(), "no larger number is read, whatever the limits"),
        ("COUNTED_ANSWERS", (answer.framing == Framing::Count).into(), "1: a count comes first"),
        ("MOST_COUNT_DIGITS", MOST_COUNT_DIGITS as u64, "a longer count is wrong"),
        ("LISTS_MOVES", answer.moves.is_some().into(), "0: an answer is only its count"),
    ];
    let [fill_a, fill_b, empty_a, empty_b, pour_ab, pour_ba] = answer.moves.unwrap_or_default();
    let texts = [
        ("INPUT_SEPARATOR", &*input.separator.to_string(), "what stands between A, B and C"),
        ("SEPARATOR", &*answer.separator.to_string(), "and between the parts of an answer"),
        ("FILL_A_TEXT", fill_a, ""),
        ("FILL_B_TEXT", fill_b, ""),
        ("EMPTY_A_TEXT", empty_a, ""),
        ("EMPTY_B_TEXT", empty_b, ""),
        ("POUR_AB_TEXT", pour_ab, ""),
        ("POUR_BA_TEXT", pour_ba, ""),
        ("TERMINATOR_TEXT", answer.terminator().unwrap_or_default(), "follows the last move"),
        ("IMPOSSIBLE_TEXT", answer.impossible.unwrap_or_default(), "says that there is no answer"),
    ];
    defines(&numbers) + &defines(&texts)
}

fn known_tests(known: &[KnownTest]) -> String {
    let rows = known.iter().map(|&KnownTest { cases, rules }| {
        let [first, second] = FACTORS.map(|factor| hash(cases, factor));
        let flags = [rules.goal == Goal::B, rules.shortest, rules.exact, rules.lenient];
        let flags = flags.map(|flag| u8::from(flag).to_string()).join(", ");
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
