//! The forgiving reader of case files.

use super::case_error::{CaseFileError, EditionHint, MAX_LINE_BYTES, Reason};
use super::case_line::{self, LARGEST_COUNT, LARGEST_NUMBER, Malformed};
use super::decoding::Decoded;
use super::{Excerpt, editions_of_input};
use crate::edition::Edition;
use crate::simulator::{Case, Goal};
use std::collections::VecDeque;
use std::io::Read;

/// A file that should start with a count is taken to have none once it starts with this many lines
/// of three numbers. Fewer such lines could still be a count and its cases, wrapped in an odd way.
const MOST_ROWS_IN_DOUBT: usize = 1000;

/// Streams the cases of a file, and ends after the first error.
///
/// It takes any line ending, UTF-8 or UTF-16 with a byte-order mark, empty rows, and spaces, tabs,
/// commas or semicolons between numbers. Lines without a digit before the first case are skipped.
/// A file without cases is an error, and so is an unsolvable case unless the edition has an answer
/// for it.
pub struct CaseReader<R> {
    rows: Rows<R>,
    edition: Edition,
    goal: Goal,
    /// The numbers on the row last read.
    row: Vec<u64>,
    /// How many numbers stand on each of the first two rows that have any. This is enough to tell
    /// which edition a file was written for.
    row_lengths: Vec<usize>,
    /// Where the edition has a count: the numbers that are read but not yet used, with their lines.
    pending: VecDeque<(u64, u64)>,
    count: Option<u64>,
    cases: u64,
    /// The line on which the latest case starts, or on which the file went wrong.
    line: u64,
    /// Where the edition has a count: the line on which the latest case ends.
    last_line: u64,
    seen_instruction: bool,
    finished: bool,
}

impl<R: Read> CaseReader<R> {
    /// Reads classic cases, which must be solvable under `goal`. `source` needs no buffering.
    pub fn new(source: R, goal: Goal) -> Self {
        CaseReader::for_edition(source, Edition::Classic, goal)
    }

    /// Reads a file of `edition`. If the file starts with a count, the numbers may be laid out in
    /// any way, but the count must agree with them. There may be more cases than the edition
    /// allows.
    pub fn for_edition(source: R, edition: Edition, goal: Goal) -> Self {
        CaseReader {
            rows: Rows::new(source),
            edition,
            goal,
            row: Vec::new(),
            row_lengths: Vec::new(),
            pending: VecDeque::new(),
            count: None,
            cases: 0,
            line: 0,
            last_line: 0,
            seen_instruction: false,
            finished: false,
        }
    }

    /// The line, from 1, on which the case last returned starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the next case has arrived already, so that asking for it cannot block.
    #[doc(hidden)]
    pub fn is_ready(&self) -> bool {
        let is_counted = self.edition.definition().input.counted;
        // After a count, each of the numbers still missing may be on a line of its own.
        let lines = if is_counted { 3_usize.saturating_sub(self.pending.len()) } else { 1 };
        self.rows.has_lines_with_digits(lines)
    }

    fn next_case(&mut self) -> Result<Option<Case>, Reason> {
        let definition = self.edition.definition();
        let numbers =
            if definition.input.counted { self.next_counted()? } else { self.next_row()? };
        let Some([a, b, c]) = numbers else {
            return match self.cases {
                1.. => Ok(None),
                0 if self.seen_instruction => Err(Reason::Instructions),
                0 if definition.input.counted => Err(Reason::NoCountedCases),
                0 => Err(Reason::NoCases),
            };
        };
        let case = Case::new(a as u32, b as u32, c as u32)?;
        if definition.answer.impossible.is_none() {
            case.solvable(self.goal).map_err(|why| match self.last_line {
                last_line if last_line > self.line => {
                    Reason::UnsolvableAcrossLines { case, why, last_line }
                }
                _ => Reason::Unsolvable(case, why),
            })?;
        }
        self.cases += 1;
        Ok(Some(case))
    }

    /// The next case of a file that has one on each line.
    fn next_row(&mut self) -> Result<Option<[u64; 3]>, Reason> {
        if !self.read_row(LARGEST_NUMBER)? {
            return Ok(None);
        }
        match self.row[..] {
            [0, 0, 0] => Err(Reason::Terminator),
            [a, b, c] => Ok(Some([a, b, c])),
            [_] if self.cases == 0 => {
                // The next row shows which edition the file is for. Errors in it are ignored.
                let line = self.line;
                drop(self.read_row(LARGEST_NUMBER));
                self.line = line;
                Err(Reason::UnwantedCount)
            }
            _ => Err(Reason::NotThreeNumbers(self.row.len())),
        }
    }

    /// The next case of a file that starts with a count.
    fn next_counted(&mut self) -> Result<Option<[u64; 3]>, Reason> {
        let Some(count) = self.count.map_or_else(|| self.read_count(), |count| Ok(Some(count)))?
        else {
            return Ok(None);
        };
        let wanted = if self.cases < count { 3 } else { 1 };
        while self.pending.len() < wanted && self.read_pending(LARGEST_NUMBER)? {}
        if let Some(&(_, line)) = self.pending.front() {
            self.line = line;
        }
        match (self.pending.len(), self.cases < count) {
            (0, false) => Ok(None),
            (_, false) => Err(Reason::TooManyCases(count)),
            (numbers @ ..3, true) => Err(Reason::TooFewCases { count, cases: self.cases, numbers }),
            (_, true) => {
                let numbers = [0, 1, 2].map(|index| self.pending[index].0);
                self.last_line = self.pending[2].1;
                self.pending.drain(..3);
                Ok(Some(numbers))
            }
        }
    }

    /// Reads the count that starts the file. A count and its cases are 3n + 1 numbers, so they
    /// cannot all stand in rows of three. We therefore read ahead until a row has another length.
    /// Otherwise, in a file without a count, the first A would be taken for the count.
    fn read_count(&mut self) -> Result<Option<u64>, Reason> {
        if !self.read_pending(LARGEST_COUNT)? {
            return Ok(None);
        }
        while self.row.len() == 3 {
            if self.pending.len() == 3 * MOST_ROWS_IN_DOUBT || !self.read_pending(LARGEST_NUMBER)? {
                return Err(Reason::MissingCount);
            }
        }
        self.count = self.pending.pop_front().map(|(count, _)| count);
        Ok(self.count)
    }

    fn read_pending(&mut self, largest_first: u64) -> Result<bool, Reason> {
        if !self.read_row(largest_first)? {
            return Ok(false);
        } else if self.row.len() == 2 && case_line::is_one_grouped_number(&self.rows.text) {
            return Err(Malformed::Grouped(Excerpt::of(&self.rows.text)).into());
        }
        self.pending.extend(self.row.iter().map(|&number| (number, self.line)));
        Ok(true)
    }

    /// Reads on to the next row with numbers, and returns `false` if there is none.
    fn read_row(&mut self, largest_first: u64) -> Result<bool, Reason> {
        loop {
            let advanced = self.rows.advance();
            self.line = self.rows.line;
            if !advanced? {
                return Ok(false);
            }
            let text = &self.rows.text;
            if self.cases == 0 && self.pending.is_empty() && case_line::is_title(text)? {
                self.seen_instruction |= self.is_instruction(text.trim_ascii());
                continue;
            }
            case_line::parse(text, largest_first, &mut self.row)?;
            if !self.row.is_empty() {
                if self.row_lengths.len() < 2 {
                    self.row_lengths.push(self.row.len());
                }
                return Ok(true);
            }
        }
    }

    fn is_instruction(&self, text: &[u8]) -> bool {
        self.edition.definition().answer.instructions().any(|known| known.as_bytes() == text)
    }

    fn error(&self, reason: Reason) -> CaseFileError {
        let hint = match reason {
            Reason::Unreadable(_) | Reason::Malformed(_) | Reason::LongLine => Vec::new(),
            _ => editions_of_input(&self.row_lengths, self.edition),
        };
        let line = (!reason.concerns_the_whole_file()).then_some(self.line);
        CaseFileError { line, reason, hint: EditionHint(hint) }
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
        Some(next?.map_err(|reason| self.error(reason)))
    }
}

/// Splits a stream at LF, CRLF or CR. It never looks past the end of a line, so that a case typed
/// at a terminal is answered at once.
struct Rows<R> {
    source: Decoded<R>,
    /// The line last read, without its ending.
    text: Vec<u8>,
    /// The number of that line, from 1.
    line: u64,
    /// Whether that line ended in CR, so that an LF right after it belongs to the same ending.
    after_cr: bool,
}

impl<R: Read> Rows<R> {
    fn new(source: R) -> Self {
        Rows { source: Decoded::new(source), text: Vec::new(), line: 0, after_cr: false }
    }

    /// Reads the next line, and returns `false` if there is none.
    fn advance(&mut self) -> Result<bool, Reason> {
        self.text.clear();
        self.line += 1;
        loop {
            let available = self.source.fill()?;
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
                return Err(Reason::LongLine);
            } else if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// Whether `count` whole lines with a digit in them have arrived already.
    fn has_lines_with_digits(&self, count: usize) -> bool {
        let mut rest = self.source.buffered().iter();
        (0..count)
            .all(|_| rest.any(u8::is_ascii_digit) && rest.any(|byte| matches!(byte, b'\r' | b'\n')))
    }
}
