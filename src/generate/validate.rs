//! The strict reader: it passes only bytes that are safe to give to contestants.

use super::{Domain, Violation};
use crate::simulator::{Case, MAX_CAPACITY};
use crate::text::{Excerpt, name_of_character};
use std::io::{self, BufRead, BufReader, Read};

/// Longer than any valid line, so the first fault of a line lies within it.
const BYTES_READ_OF_A_LINE: u64 = 64;

/// The first fault of a file. `Display` gives its place and the broken rule.
#[derive(Debug, thiserror::Error)]
#[error("line {line}, column {column}: {rule}")]
pub struct Invalid {
    line: u64,
    column: usize,
    rule: Rule,
}

impl Invalid {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The byte within the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

#[derive(Debug, thiserror::Error)]
enum Rule {
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("the file is empty; it needs at least one case")]
    EmptyFile,
    #[error("a byte-order mark; save the file as plain ASCII")]
    ByteOrderMark,
    #[error("a blank line")]
    BlankLine,
    #[error("a CR; lines must end in LF alone, not CRLF")]
    CarriageReturn,
    #[error("the final newline is missing")]
    NoFinalNewline,
    #[error("a leading space")]
    LeadingSpace,
    #[error("a double space")]
    DoubleSpace,
    #[error("a trailing space")]
    TrailingSpace,
    #[error("a tab; numbers are separated by single spaces")]
    Tab,
    #[error("a sign; numbers are plain digits")]
    Sign,
    #[error("a leading zero")]
    LeadingZero,
    #[error("a number above {MAX_CAPACITY}")]
    HugeNumber,
    #[error("the line ends before {0}; it needs three numbers A B C")]
    Missing(char),
    #[error("text after C; a line holds three numbers A B C")]
    AfterC,
    #[error("{0}; only digits, spaces and LF are allowed")]
    Character(String),
    #[error("{0}")]
    Constraint(Violation),
    #[error("more than {0} cases (--max-cases)")]
    TooManyCases(usize),
}

/// Checks the bytes of a test file, in constant memory, and returns the number of its cases.
pub fn validate(
    source: impl Read,
    domain: Domain,
    max_cases: Option<usize>,
) -> Result<u64, Invalid> {
    let (mut source, mut text) = (BufReader::new(source), Vec::new());
    let mut cases = 0;
    loop {
        let at =
            |(offset, rule): (usize, Rule)| Invalid { line: cases + 1, column: offset + 1, rule };
        text.clear();
        let read = source.by_ref().take(BYTES_READ_OF_A_LINE).read_until(b'\n', &mut text);
        if read.map_err(|error| at((0, Rule::Unreadable(error))))? == 0 {
            return if cases == 0 { Err(at((0, Rule::EmptyFile))) } else { Ok(cases) };
        }
        check_line(&text, domain).map_err(at)?;
        if let Some(most) = max_cases.filter(|&most| cases == most as u64) {
            return Err(at((0, Rule::TooManyCases(most))));
        }
        cases += 1;
    }
}

/// A fault comes with its offset in `line`.
fn check_line(line: &[u8], domain: Domain) -> Result<(), (usize, Rule)> {
    let (mut numbers, mut starts, mut offset) = ([0; 3], [0; 3], 0);
    for index in 0..3 {
        let digits = line[offset..].iter().take_while(|byte| byte.is_ascii_digit());
        let len = digits.clone().count();
        if len == 0 {
            return Err(instead_of_number(line, offset));
        } else if len > 1 && line[offset] == b'0' {
            return Err((offset, Rule::LeadingZero));
        }
        let mut digits = digits.map(|digit| u32::from(digit - b'0'));
        let value = digits
            .try_fold(0, |value, digit| Some(value * 10 + digit).filter(|&it| it <= MAX_CAPACITY));
        (numbers[index], starts[index]) = (value.ok_or((offset, Rule::HugeNumber))?, offset);
        offset += len;
        let rule = match (&line[offset..], index) {
            ([b' ', ..], 0 | 1) | ([b'\n'], 2) => None,
            ([] | [b'\n'], 0 | 1) => Some(Rule::Missing(['B', 'C'][index])),
            ([], _) => Some(Rule::NoFinalNewline),
            (rest @ [b' ', ..], _) if rest.trim_ascii().is_empty() => Some(Rule::TrailingSpace),
            ([b' ', ..], _) => Some(Rule::AfterC),
            (rest, _) => Some(foreign(rest)),
        };
        rule.map_or(Ok(()), |rule| Err((offset, rule)))?;
        offset += 1;
    }
    let [a, b, c] = numbers;
    let Some(violation) = domain.violation(Case { a, b, c }) else { return Ok(()) };
    let number = match violation {
        Violation::AIsZero | Violation::AAboveB | Violation::CommonFactor(_) | Violation::Tied => 0,
        Violation::BAboveMax(_) => 1,
        Violation::CIsZero | Violation::CAboveB => 2,
    };
    Err((starts[number], Rule::Constraint(violation)))
}

fn instead_of_number(line: &[u8], offset: usize) -> (usize, Rule) {
    match (&line[offset..], offset) {
        ([b'\n'], 0) => (0, Rule::BlankLine),
        ([b' ', ..], 0) => (0, Rule::LeadingSpace),
        ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], 0) => {
            (0, Rule::ByteOrderMark)
        }
        ([] | [b'\n'], _) => (offset - 1, Rule::TrailingSpace),
        ([b' ', ..], _) => (offset, Rule::DoubleSpace),
        ([b'+' | b'-', ..], _) => (offset, Rule::Sign),
        (rest, _) => (offset, foreign(rest)),
    }
}

/// Names the character that `rest` starts with.
fn foreign(rest: &[u8]) -> Rule {
    let chunk = rest.utf8_chunks().next();
    let first = &rest[..chunk.and_then(|it| it.valid().chars().next()).map_or(1, char::len_utf8)];
    match first {
        b"\r" => Rule::CarriageReturn,
        b"\t" => Rule::Tab,
        _ => Rule::Character(
            name_of_character(first).map_or_else(|| Excerpt::of(first).to_string(), str::to_owned),
        ),
    }
}
