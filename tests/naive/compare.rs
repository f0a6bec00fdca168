//! Holds the real checker against the naive one.

#[path = "pieces.rs"]
mod pieces;

use super::naive;
use jugs::check::{Rules, check};
use jugs::simulator::Goal;
use pieces::Pieces;

/// Panics unless both checkers agree, however `output` is split. Returns their verdict.
pub fn assert_agreement(
    cases: &[naive::Case],
    output: &[u8],
    rules: naive::Rules,
    sizes: &[usize],
) -> &'static str {
    let input: String = cases.iter().map(|[a, b, c]| format!("{a} {b} {c}\n")).collect();
    let mut real_rules = Rules::default();
    real_rules.goal = if rules.only_b { Goal::B } else { Goal::Either };
    (real_rules.shortest, real_rules.exact, real_rules.lenient) =
        (rules.shortest, rules.exact, rules.lenient);

    let verdict = check(input.as_bytes(), output, real_rules);
    let (code, place) = naive::check(cases, output, rules);
    let context = || format!("{verdict}\n{input}{rules:?}\n{}", output.escape_ascii());
    assert_eq!(
        (&*verdict.code().to_string(), verdict.case().zip(verdict.line())),
        (code, place),
        "{}",
        context()
    );
    assert!(verdict.to_string().bytes().all(|byte| matches!(byte, b' '..=b'~')), "{}", context());

    let in_pieces =
        check(Pieces::new(input.as_bytes(), sizes), Pieces::new(output, sizes), real_rules);
    assert_eq!(in_pieces, verdict, "{}", context());
    code
}
