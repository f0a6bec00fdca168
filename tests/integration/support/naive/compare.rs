//! Holds the real checker against the naive one.

use super as naive;
use super::counted::Format;
use super::pieces::Pieces;
use jugs::check::{Code, Rules, Verdict, check};
use jugs::edition::Edition;
use jugs::simulator::Goal;

/// Panics unless both checkers agree on a classic `output`. Returns their verdict.
pub fn assert_agreement(
    cases: &[naive::Case],
    output: &[u8],
    rules: naive::Rules,
    sizes: &[usize],
) -> &'static str {
    let verdict = real_verdict(Edition::Classic, cases, output, rules, sizes);
    let (code, place) = naive::check(cases, output, rules);
    assert_eq!(
        (&*verdict.code().to_string(), verdict.case().zip(verdict.line())),
        (code, place),
        "{verdict}\n{cases:?}\n{rules:?}\n{}",
        output.escape_ascii()
    );
    code
}

/// The same for an `output` whose answers start with a count.
pub fn assert_agreement_in(
    format: Format,
    cases: &[naive::Case],
    output: &[u8],
    rules: naive::Rules,
    sizes: &[usize],
) -> &'static str {
    let edition =
        Edition::ALL.iter().find(|edition| edition.to_string() == format.edition).unwrap();
    let verdict = real_verdict(*edition, cases, output, rules, sizes);
    let untidy_line = verdict.line().filter(|_| verdict.code() == Code::PresentationError);
    let (code, line) = format.check(cases, output, rules);
    assert_eq!(
        (&*verdict.code().to_string(), untidy_line),
        (code, line),
        "{edition}: {verdict}\n{cases:?}\n{rules:?}\n{}",
        output.escape_ascii()
    );
    code
}

/// What the real checker says. It must be plain ASCII, and the same however the files are split.
fn real_verdict(
    edition: Edition,
    cases: &[naive::Case],
    output: &[u8],
    rules: naive::Rules,
    sizes: &[usize],
) -> Verdict {
    let mut input: String = cases.iter().map(|[a, b, c]| format!("{a} {b} {c}\n")).collect();
    if edition.definition().input.counted {
        input = format!("{}\n{input}", cases.len());
    }
    let mut real_rules = Rules::for_edition(edition);
    real_rules.goal = if rules.only_b { Goal::B } else { Goal::Either };
    (real_rules.shortest, real_rules.exact, real_rules.lenient) =
        (rules.shortest, rules.exact, rules.lenient);

    let verdict = check(input.as_bytes(), output, real_rules);
    let context = || format!("{verdict}\n{input}{real_rules:?}\n{}", output.escape_ascii());
    assert!(verdict.to_string().bytes().all(|byte| matches!(byte, b' '..=b'~')), "{}", context());
    let in_pieces =
        check(Pieces::new(input.as_bytes(), sizes), Pieces::new(output, sizes), real_rules);
    assert_eq!(in_pieces, verdict, "{}", context());
    verdict
}
