//! The strict reader: it passes only bytes that are safe to give to contestants.

use super::{Domain, Violation, total};
use crate::simulator::{Case, MAX_CAPACITY};
use crate::text::{EditionHint, Excerpt, editions_of_input, name_of_character};
use std::io::{self, BufRead, BufReader, Read};

/// Only this much of a line is read. It is longer than any valid line, so a line's first flaw
/// always lies within it.
const BYTES_READ_OF_A_LINE: u64 = 64;

/// The first flaw of a file. `Display` gives its place and the broken rule.
#[derive(Debug, thiserror::Error)]
#[error("line {line}, column {column}: {flaw}{hint}")]
pub struct Invalid {
    line: u64,
    column: usize,
    flaw: Flaw,
    hint: EditionHint,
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
enum Flaw {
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
    #[error("a number above {0}")]
    HugeNumber(u32),
    #[error("the line ends before {0}; it needs three numbers A B C")]
    Missing(&'static str),
    #[error("text after C; a line holds three numbers A B C")]
    AfterC,
    #[error("{0}; only digits, spaces and LF are allowed")]
    Character(String),
    #[error("{0}")]
    Constraint(Violation),
    #[error("more than {0} cases (--max-cases)")]
    TooManyCases(usize),
    #[error("the larger capacities add up to more than {0} (--max-total)")]
    TooHeavy(u64),
    #[error("a second case; in this edition a test holds one")]
    SecondCase,
    #[error("text after {0}, which must be alone on its line")]
    NotAlone(&'static str),
    #[error("the count is 0; a file needs at least one case")]
    ZeroCount,
    #[error("the count is {count}, but the file ends before case {case} is complete")]
    EarlyEnd { count: u64, case: u64 },
    #[error("the count is {0}, but the file goes on after that many cases")]
    AfterLastCase(u64),
}

/// Checks the bytes of a test file, in constant memory, and returns the number of its cases.
///
/// Without `max_cases`, a file may hold as many cases as its edition's format allows. The sum of
/// the larger capacities is checked only if [`Domain::max_total`] is given.
pub fn validate(
    source: impl Read,
    domain: Domain,
    max_cases: Option<usize>,
) -> Result<u64, Invalid> {
    let mut lines =
        Lines { source: BufReader::new(source), text: Vec::new(), line: 0, lengths: Vec::new() };
    check_file(&mut lines, domain, max_cases).map_err(|(place, flaw)| {
        // A flaw in the first line stops the reading before the line that tells editions apart.
        if lines.line == 1 {
            drop(lines.advance());
        }
        let hint = EditionHint(editions_of_input(&lines.lengths, domain.edition));
        Invalid { line: place.line, column: place.offset + 1, flaw, hint }
    })
}

/// A line, from 1, and a byte within it, from 0.
#[derive(Clone, Copy, Default)]
struct Position {
    line: u64,
    offset: usize,
}

type Checked<T> = Result<T, (Position, Flaw)>;

fn check_file(
    lines: &mut Lines<impl Read>,
    domain: Domain,
    max_cases: Option<usize>,
) -> Checked<u64> {
    let definition = domain.edition.definition();
    let input = definition.input;
    let most = max_cases.or(input.limits_cases().then_some(definition.max_cases));
    let too_many = |most| if input.one_case { Flaw::SecondCase } else { Flaw::TooManyCases(most) };
    if !lines.advance()? {
        return Err((lines.start(), Flaw::EmptyFile));
    }
    let mut count = None;
    if input.counted {
        let mut number = [(0, Position::default())];
        lines.numbers(&["the count"], u32::MAX, &mut number)?;
        let [(number, place)] = number;
        match most {
            _ if number == 0 => return Err((place, Flaw::ZeroCount)),
            Some(most) if number as usize > most => return Err((place, too_many(most))),
            _ => count = Some(u64::from(number)),
        }
        lines.advance()?;
    }
    let (mut cases, mut sum) = (0, 0);
    while !lines.text.is_empty() || count.is_some_and(|count| cases < count) {
        let start = lines.start();
        if count == Some(cases) {
            let is_blank = lines.text == b"\n";
            return Err((
                start,
                if is_blank { Flaw::BlankLine } else { Flaw::AfterLastCase(cases) },
            ));
        }
        let early_end = Flaw::EarlyEnd { count: count.unwrap_or(0), case: cases + 1 };
        sum += total(&[check_case(lines, domain, early_end)?]);
        if let Some(most) = most.filter(|&most| cases == most as u64) {
            return Err((start, too_many(most)));
        }
        if let Some(limit) = domain.max_total.filter(|&limit| sum > limit) {
            return Err((start, Flaw::TooHeavy(limit)));
        }
        cases += 1;
        lines.advance()?;
    }
    Ok(cases)
}

/// Checks the case that starts on the current line, and stops on its last line.
fn check_case(lines: &mut Lines<impl Read>, domain: Domain, early_end: Flaw) -> Checked<Case> {
    let per_line = domain.edition.definition().input.numbers_per_line();
    let mut numbers = [(0, Position::default()); 3];
    for (index, (names, numbers)) in
        ["A", "B", "C"].chunks(per_line).zip(numbers.chunks_mut(per_line)).enumerate()
    {
        if index > 0 {
            lines.advance()?;
        }
        if lines.text.is_empty() {
            return Err((lines.start(), early_end));
        }
        lines.numbers(names, MAX_CAPACITY, numbers)?;
    }
    let [a, b, c] = numbers.map(|(number, _)| number);
    match domain.violation(Case { a, b, c }) {
        Some(violation) => Err((numbers[violation.culprit()].1, Flaw::Constraint(violation))),
        None => Ok(Case { a, b, c }),
    }
}

struct Lines<R> {
    source: BufReader<R>,
    /// The start of the current line, with its line feed. It is empty at the end of the file.
    text: Vec<u8>,
    line: u64,
    /// How many numbers each of the first two lines holds.
    lengths: Vec<usize>,
}

impl<R: Read> Lines<R> {
    /// Reads the next line, and returns `false` if there is none.
    fn advance(&mut self) -> Checked<bool> {
        self.text.clear();
        self.line += 1;
        let read =
            self.source.by_ref().take(BYTES_READ_OF_A_LINE).read_until(b'\n', &mut self.text);
        read.map_err(|error| (self.start(), Flaw::Unreadable(error)))?;
        if self.line <= 2 && !self.text.is_empty() {
            let words = self.text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            self.lengths.push(words.filter(|word| word.iter().all(u8::is_ascii_digit)).count());
        }
        Ok(!self.text.is_empty())
    }

    fn start(&self) -> Position {
        Position { line: self.line, offset: 0 }
    }

    /// Checks that the current line is one number up to `largest` for each of `names`, and stores
    /// them with their places.
    fn numbers(
        &self,
        names: &'static [&'static str],
        largest: u32,
        numbers: &mut [(u32, Position)],
    ) -> Checked<()> {
        let (text, mut offset) = (&self.text[..], 0);
        let at = |(offset, flaw)| (Position { line: self.line, offset }, flaw);
        for (index, number) in numbers.iter_mut().enumerate() {
            let len = text[offset..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            if len == 0 {
                return Err(at(instead_of_number(text, offset)));
            } else if len > 1 && text[offset] == b'0' {
                return Err(at((offset, Flaw::LeadingZero)));
            }
            let value = text[offset..][..len].iter().try_fold(0_u32, |value, digit| {
                value
                    .checked_mul(10)?
                    .checked_add((digit - b'0').into())
                    .filter(|&value| value <= largest)
            });
            let value = value.ok_or_else(|| at((offset, Flaw::HugeNumber(largest))))?;
            *number = (value, Position { line: self.line, offset });
            offset += len;
            let flaw = match (&text[offset..], names.get(index + 1)) {
                ([b' ', ..], Some(_)) | ([b'\n'], None) => None,
                ([] | [b'\n'], Some(name)) => Some(Flaw::Missing(name)),
                ([], None) => Some(Flaw::NoFinalNewline),
                (rest @ [b' ', ..], _) if rest.trim_ascii().is_empty() => Some(Flaw::TrailingSpace),
                ([b' ', ..], _) if names.len() == 1 => Some(Flaw::NotAlone(names[0])),
                ([b' ', ..], _) => Some(Flaw::AfterC),
                (rest, _) => Some(foreign(rest)),
            };
            if let Some(flaw) = flaw {
                return Err(at((offset, flaw)));
            }
            offset += 1;
        }
        Ok(())
    }
}

/// What stands at `offset` where a number should, and the offset to report it at.
fn instead_of_number(line: &[u8], offset: usize) -> (usize, Flaw) {
    match (&line[offset..], offset) {
        ([b'\n'], 0) => (0, Flaw::BlankLine),
        ([b' ', ..], 0) => (0, Flaw::LeadingSpace),
        ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], 0) => {
            (0, Flaw::ByteOrderMark)
        }
        ([] | [b'\n'], _) => (offset - 1, Flaw::TrailingSpace),
        ([b' ', ..], _) => (offset, Flaw::DoubleSpace),
        ([b'+' | b'-', ..], _) => (offset, Flaw::Sign),
        (rest, _) => (offset, foreign(rest)),
    }
}

/// Names the character that `rest` starts with.
fn foreign(rest: &[u8]) -> Flaw {
    let chunk = rest.utf8_chunks().next();
    let first =
        &rest[..chunk.and_then(|chunk| chunk.valid().chars().next()).map_or(1, char::len_utf8)];
    match first {
        b"\r" => Flaw::CarriageReturn,
        b"\t" => Flaw::Tab,
        _ => Flaw::Character(
            name_of_character(first).map_or_else(|| Excerpt::of(first).to_string(), str::to_owned),
        ),
    }
}
