//! Writing case files and answers in the exact format of an edition.

use super::counted;
use super::padded::PaddedText;
use crate::edition::{AnswerFormat, Edition, Framing};
use crate::simulator::{Case, CaseError, Goal, Move, State};
use std::io::{self, Write};

/// The exact input that a program for `edition` gets for `cases`.
pub fn input_text(edition: Edition, cases: &[Case]) -> String {
    let mut bytes = Vec::new();
    write_input(&mut bytes, edition, || cases.len() as u64, cases.iter().copied())
        .expect("a vector takes every write");
    String::from_utf8(bytes).expect("digits and white space are ASCII")
}

/// Like [`input_text`], for cases that are too many to hold in memory. `count` gives their number,
/// and is called only if the edition prints that number.
pub fn write_input(
    mut sink: impl Write,
    edition: Edition,
    count: impl FnOnce() -> u64,
    mut cases: impl Iterator<Item = Case>,
) -> io::Result<()> {
    let format = edition.definition().input;
    if format.counted {
        writeln!(sink, "{}", count())?;
    }
    cases.try_for_each(|Case { a, b, c }| match format.numbers_per_line() {
        1 => writeln!(sink, "{a}\n{b}\n{c}"),
        _ => writeln!(sink, "{a} {b} {c}"),
    })
}

/// Buffers answers on their way to a sink. Call [`AnswerWriter::flush`] at the end.
pub struct AnswerWriter<W> {
    sink: W,
    format: &'static AnswerFormat,
    /// Each move in the order of [`Move::ALL`], with its separator.
    moves: [PaddedText; 6],
    /// What follows the moves, up to the answer's final line feed.
    ending: PaddedText,
    /// The buffer is as large as a pipe's buffer. Since `len` is a `u16`, the compiler can see that
    /// every write fits, and leaves out the bounds checks.
    buffer: Box<[u8; u16::MAX as usize + PaddedText::WIDTH]>,
    len: u16,
}

/// How many texts are appended between two checks for room in the buffer.
const TEXTS_AT_ONCE: usize = 128;

fn padded(first: &str, second: &str) -> PaddedText {
    PaddedText::new(first.as_bytes(), second.as_bytes()).expect("words and counts are short")
}

impl<W: Write> AnswerWriter<W> {
    /// Writes the answers of `edition` to `sink`, which needs no buffering.
    pub fn for_edition(sink: W, edition: Edition) -> Self {
        let format = &edition.definition().answer;
        let separator = format.separator.to_string();
        let spellings = Move::ALL.map(|step| format.spelling(step));
        let (moves, ending) = match format.framing {
            Framing::Terminator(word) => {
                (spellings.map(|words| padded(words, &separator)), padded(word, "\n"))
            }
            Framing::Count => (spellings.map(|word| padded(&separator, word)), padded("", "\n")),
        };
        AnswerWriter { sink, format, moves, ending, buffer: Box::new([0; _]), len: 0 }
    }

    /// Writes the answer that consists of `moves`.
    pub fn answer(&mut self, moves: &[Move]) -> io::Result<()> {
        if self.format.framing == Framing::Count {
            self.append(&[padded(&moves.len().to_string(), "")], [0].into_iter())?;
        }
        if self.format.moves.is_some() {
            let texts = self.moves;
            for moves in moves.chunks(TEXTS_AT_ONCE) {
                self.append(&texts, moves.iter().map(|&step| step as usize))?;
            }
        }
        self.append(&[self.ending], [0].into_iter())
    }

    /// Writes the moves of a solvable case, or else that the case has no answer. An unsolvable case
    /// is an error if the edition has no word for "impossible".
    pub fn outcome(&mut self, outcome: Result<&[Move], CaseError>) -> io::Result<()> {
        match (outcome, self.format.impossible) {
            (Ok(moves), _) => self.answer(moves),
            (Err(_), Some(word)) => self.append(&[padded(word, "\n")], [0].into_iter()),
            (Err(why), None) => Err(io::Error::other(why)),
        }
    }

    /// Appends the `texts` at `indices`, of which there are at most [`TEXTS_AT_ONCE`].
    #[inline(always)]
    fn append<const N: usize>(
        &mut self,
        texts: &[PaddedText; N],
        indices: impl Iterator<Item = usize>,
    ) -> io::Result<()> {
        let mut len = self.len;
        for text in indices.map(|index| &texts[index]) {
            // Copying the padding too makes this a single store. The next text overwrites it.
            self.buffer[len.into()..][..PaddedText::WIDTH].copy_from_slice(&text.padded);
            len = len.wrapping_add(text.len.into());
        }
        self.len = len;
        let has_room = usize::from(len) + TEXTS_AT_ONCE * PaddedText::WIDTH <= u16::MAX.into();
        if has_room { Ok(()) } else { self.flush() }
    }

    /// Writes the case, and then each move with the levels that it leaves, for people to read.
    pub fn explanation(
        &mut self,
        case: Case,
        goal: Goal,
        answer: Result<&[Move], CaseError>,
    ) -> io::Result<()> {
        self.flush()?;
        let mut sink = io::BufWriter::new(&mut self.sink);
        writeln!(sink, "jugs of {} and {}: measure {} in {goal}", case.a, case.b, case.c)?;
        let moves = answer.unwrap_or_default();
        let names = Move::ALL.map(|step| self.format.name_of(step));
        let name_width = names.iter().map(String::len).max().unwrap_or(0);
        let number_width = moves.len().to_string().len() + 2;
        let mut state = State::EMPTY;
        for (number, &step) in (1..).zip(moves) {
            state = state.apply(case, step);
            writeln!(
                sink,
                "{number:number_width$}  {:name_width$}  {state}",
                names[step as usize]
            )?;
        }
        match (answer, self.format.framing) {
            (Err(why), _) => writeln!(sink, "impossible: {why}")?,
            (Ok(_), Framing::Terminator(word)) => writeln!(sink, "{word}")?,
            (Ok(_), Framing::Count) => writeln!(sink, "{}", counted(moves.len() as u64, "move"))?,
        }
        sink.flush()
    }

    /// Passes on everything written so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer[..std::mem::take(&mut self.len).into()])?;
        self.sink.flush()
    }
}
