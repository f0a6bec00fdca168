//! Holds the real checker against the naive one.

use super::naive;
use jugs::check::{Rules, check};
use jugs::simulator::Goal;
use std::io::{self, Read};

/// Hands out its bytes in pieces of the given sizes, over and over, with a signal before each.
pub struct Pieces<'a> {
    bytes: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
    interrupted: bool,
}

impl<'a> Pieces<'a> {
    pub fn new(bytes: &'a [u8], sizes: &'a [usize]) -> Pieces<'a> {
        Pieces { bytes, sizes: sizes.iter().cycle(), interrupted: false }
    }
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let size = self.sizes.next().map_or(usize::MAX, |&size| size.max(1)).min(buffer.len());
        self.bytes.read(&mut buffer[..size])
    }
}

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
