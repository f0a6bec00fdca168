//! Writing case files and answers.

use super::SUCCESS;
use super::spelling::Line;
use crate::simulator::{Case, Goal, Move, State};
use std::io::{self, Write};

/// The clean case file that holds `cases`.
pub fn case_file(cases: &[Case]) -> String {
    cases.iter().map(|case| format!("{case}\n")).collect()
}

/// `1 case`, `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Buffers answers on their way to a sink. Call [`AnswerWriter::flush`] at the end.
pub struct AnswerWriter<W> {
    sink: W,
    lines: [Line; 7],
    /// As large as a pipe's by default. No `len` is out of its bounds, so none is tested.
    buffer: Box<[u8; u16::MAX as usize + Line::WIDTH]>,
    len: u16,
}

/// After so many lines, the buffer is emptied unless as many more are sure to fit.
const LINES_AT_ONCE: usize = 128;

impl<W: Write> AnswerWriter<W> {
    /// Writes to `sink`, which needs no buffering.
    pub fn new(sink: W) -> Self {
        AnswerWriter { sink, lines: Line::clean(), buffer: Box::new([0; _]), len: 0 }
    }

    /// Writes `moves` and `success`.
    pub fn answer(&mut self, moves: &[Move]) -> io::Result<()> {
        for moves in moves.chunks(LINES_AT_ONCE) {
            self.append(moves.iter().map(|&step| step as usize))?;
        }
        self.append([Move::ALL.len()].into_iter())
    }

    /// Takes at most [`LINES_AT_ONCE`] indices into [`Line::clean`].
    #[inline(always)]
    fn append(&mut self, instructions: impl Iterator<Item = usize>) -> io::Result<()> {
        let (buffer, lines) = (&mut *self.buffer, &self.lines);
        let mut len = self.len;
        for line in instructions.map(|index| &lines[index]) {
            // Copying the padding too makes this one store; the next line overwrites it.
            buffer[len.into()..][..Line::WIDTH].copy_from_slice(&line.bytes);
            len = len.wrapping_add(line.len.into());
        }
        self.len = len;
        if usize::from(len) + LINES_AT_ONCE * Line::WIDTH > usize::from(u16::MAX) {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Writes the case, then each move with the levels that it leaves, for people to read.
    pub fn explanation(&mut self, case: Case, goal: Goal, moves: &[Move]) -> io::Result<()> {
        self.flush()?;
        let mut sink = io::BufWriter::new(&mut self.sink);
        writeln!(sink, "jugs of {} and {}: measure {} in {goal}", case.a, case.b, case.c)?;
        let width = moves.len().to_string().len() + 2;
        let mut state = State::EMPTY;
        for (number, &step) in (1..).zip(moves) {
            state = state.apply(case, step);
            writeln!(sink, "{number:width$}  {step:8}  {state}")?;
        }
        writeln!(sink, "{SUCCESS}")?;
        sink.flush()
    }

    /// Passes on everything written so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer[..std::mem::take(&mut self.len).into()])?;
        self.sink.flush()
    }
}
