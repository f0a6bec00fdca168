//! The forgiving reader of case files.

use super::case_line::{self, Malformed};
use super::{BUFFER_SIZE, Decoded, decoded, spellings};
use crate::simulator::{Case, CaseError, Goal};
use std::io::{self, BufRead, BufReader, Read};
use std::{error, fmt};

const MAX_LINE_BYTES: usize = 64 * 1024;

/// Why a case file cannot be used. `Display` gives the line and the cause.
#[derive(Debug)]
pub struct CaseFileError {
    line: Option<u64>,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("{0}")]
    Malformed(#[from] Malformed),
    #[error("{0}")]
    OutOfRange(#[from] CaseError),
    #[error("`{0}` has no answer: {1}")]
    Unsolvable(Case, CaseError),
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("no cases; expected a line `A B C` for each")]
    NoCases,
    #[error("no cases, but instructions; the files may be swapped")]
    Instructions,
}

impl CaseFileError {
    /// The line at fault, from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for CaseFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.problem),
            None => self.problem.fmt(f),
        }
    }
}

impl error::Error for CaseFileError {}

/// Streams the solvable cases of a file, and ends after the first error.
///
/// It takes any line ending, UTF-8 or UTF-16 with a byte-order mark, empty rows, and spaces, tabs,
/// commas or semicolons between numbers. Lines without a digit before the first case are skipped.
/// A file without cases is an error.
pub struct CaseReader<R> {
    source: BufReader<Decoded<R>>,
    goal: Goal,
    text: Vec<u8>,
    line: u64,
    after_cr: bool,
    seen_case: bool,
    seen_instruction: bool,
    finished: bool,
}

impl<R: Read> CaseReader<R> {
    /// Reads cases that must be solvable under `goal`. `source` needs no buffering.
    pub fn new(source: R, goal: Goal) -> Self {
        CaseReader {
            source: BufReader::with_capacity(BUFFER_SIZE, decoded(source)),
            goal,
            text: Vec::new(),
            line: 0,
            after_cr: false,
            seen_case: false,
            seen_instruction: false,
            finished: false,
        }
    }

    /// The line, from 1, of the case last returned.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the next case has arrived already, so that asking for it cannot block.
    #[doc(hidden)]
    pub fn is_ready(&self) -> bool {
        let mut rest = self.source.buffer().iter();
        rest.any(u8::is_ascii_digit) && rest.any(|byte| matches!(byte, b'\r' | b'\n'))
    }

    fn next_case(&mut self) -> Result<Option<Case>, Problem> {
        while self.read_line()? {
            let Some([a, b, c]) = case_line::parse(&self.text, !self.seen_case)? else {
                let text = self.text.trim_ascii();
                self.seen_instruction |= spellings().iter().any(|it| it.as_bytes() == text);
                continue;
            };
            let case = Case::new(a, b, c)?;
            case.solvable(self.goal).map_err(|why| Problem::Unsolvable(case, why))?;
            self.seen_case = true;
            return Ok(Some(case));
        }
        match (self.seen_case, self.seen_instruction) {
            (true, _) => Ok(None),
            (false, true) => Err(Problem::Instructions),
            (false, false) => Err(Problem::NoCases),
        }
    }

    /// Never looks past a line's end, so that a typed case is answered at once.
    fn read_line(&mut self) -> Result<bool, Problem> {
        self.text.clear();
        self.line += 1;
        loop {
            let available = self.source.fill_buf()?;
            if available.is_empty() {
                return Ok(!self.text.is_empty());
            }
            if std::mem::take(&mut self.after_cr) && available[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\r', b'\n', available);
            let len = end.unwrap_or(available.len());
            self.text.extend_from_slice(&available[..len]);
            self.after_cr = available.get(len) == Some(&b'\r');
            self.source.consume(len + usize::from(end.is_some()));
            if self.text.len() > MAX_LINE_BYTES {
                return Err(Problem::LongLine);
            } else if end.is_some() {
                return Ok(true);
            }
        }
    }
}

impl<R: Read> Iterator for CaseReader<R> {
    type Item = Result<Case, CaseFileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let next = self.next_case().transpose();
        self.finished = !matches!(next, Some(Ok(_)));
        Some(next?.map_err(|problem| {
            let whole_file = matches!(
                problem,
                Problem::Unreadable(_) | Problem::NoCases | Problem::Instructions
            );
            let line = (!whole_file).then_some(self.line);
            CaseFileError { line, problem }
        }))
    }
}
