//! Reading answers that end with a terminator such as `success`, in constant memory.
//!
//! The parser here goes byte by byte, and alone decides what the text means. `prediction.rs` only
//! lets it skip lines whose meaning is already known.

use super::decoding::Decoded;
use super::layout::{LayoutFault, LineWatcher};
use super::prediction::{Predicted, Predictor};
use super::{Excerpt, is_space};
use crate::edition::{AnswerFormat, Edition};
use crate::simulator::{Case, Direction, Move, State};
use std::io::{self, Read};

/// A length in bytes that no instruction reaches, so longer text need not be read to its end.
const LONGEST_PHRASE: usize = 15;

/// What comes next in an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token {
    /// A move.
    Move(Move),
    /// `success`.
    Success,
    /// Text that is no instruction, up to the end of its line.
    Unknown(Excerpt),
    /// The end of the file.
    End,
}

impl Token {
    /// The token for an index into [`InstructionReader::instructions`].
    #[inline(always)]
    fn of_instruction(index: usize) -> Token {
        Move::ALL.get(index).map_or(Token::Success, |&step| Token::Move(step))
    }
}

/// Reads the instructions of the classic edition as words, ignoring layout and letter case, and
/// notes the first line that strict layout forbids.
pub struct InstructionReader<R> {
    source: Decoded<R>,
    /// The moves in the order of [`Move::ALL`], and then the terminator.
    instructions: [&'static str; 7],
    /// The line that the next byte is on, and what has been read of it.
    current_line: u64,
    line_text: Excerpt,
    /// The line on which the latest token starts, and what has been read of that token.
    token_line: u64,
    token_text: Excerpt,
    /// The line on which the latest instruction ends.
    last_word_line: u64,
    layout: LineWatcher,
    predictor: Predictor,
}

impl<R: Read> InstructionReader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. `source` needs no buffering.
    pub fn new(source: R) -> Self {
        let format = &Edition::Classic.definition().answer;
        let success = format.terminator().expect("classic answers end with a word");
        InstructionReader::with_format(source, format, success)
    }

    /// Reads the moves of `format`, whose answers end with `terminator`.
    pub(crate) fn with_format(source: R, format: &AnswerFormat, terminator: &'static str) -> Self {
        let spelling =
            |index| Move::ALL.get(index).map_or(terminator, |&step| format.spelling(step));
        let instructions = std::array::from_fn(spelling);
        InstructionReader {
            source: Decoded::new(source),
            instructions,
            current_line: 1,
            line_text: Excerpt::default(),
            token_line: 0,
            token_text: Excerpt::default(),
            last_word_line: 0,
            layout: LineWatcher::new(instructions),
            predictor: Predictor::new(instructions),
        }
    }

    /// The next token. After [`Token::Unknown`], where reading resumes is unspecified.
    #[inline]
    pub fn next_token(&mut self) -> io::Result<Token> {
        if self.is_at_start_of_line()
            && let Some((index, bytes)) = self.predictor.known_line(self.source.buffered())
        {
            self.pass_lines(1, bytes);
            return Ok(Token::of_instruction(index));
        }
        self.parse_token()
    }

    /// The line, from 1, on which the last token starts. The end of the file counts as being on the
    /// line after the last word.
    pub fn line(&self) -> u64 {
        self.token_line
    }

    /// The number and text of the first line so far that is not exactly one instruction.
    pub fn layout_fault(&self) -> Option<(u64, &Excerpt)> {
        self.layout.first_untidy_line()
    }

    /// Like [`InstructionReader::layout_fault`], with what is wrong with that line.
    pub(crate) fn described_layout_fault(&self) -> Option<(u64, LayoutFault)> {
        self.layout.fault()
    }

    /// Whether only white space is left.
    pub(crate) fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.skip_while(is_space)?.is_none())
    }

    /// Reads many moves at once, if the moves after `last` can be predicted. `state` is the levels
    /// after `last`. [`InstructionReader::next_token`] would give the same moves one by one.
    #[inline]
    pub(crate) fn next_predicted(
        &mut self,
        last: Move,
        case: Case,
        state: State,
    ) -> Option<Predicted> {
        let direction = Direction::of(last).filter(|_| self.is_at_start_of_line())?;
        let (predicted, bytes) =
            self.predictor.pouring(self.source.buffered(), direction, case, state);
        (predicted.moves > 0).then(|| {
            self.pass_lines(predicted.moves, bytes);
            predicted
        })
    }

    #[inline(always)]
    fn is_at_start_of_line(&self) -> bool {
        self.line_text.bytes().is_empty()
    }

    /// Moves past known lines. Their layout needs no check: each is either clean, or a copy of an
    /// earlier line whose fault was noted.
    #[inline(always)]
    fn pass_lines(&mut self, lines: u64, bytes: usize) {
        self.source.consume(bytes);
        self.current_line += lines;
        self.token_line = self.current_line - 1;
        self.last_word_line = self.token_line;
    }

    #[inline(never)]
    fn parse_token(&mut self) -> io::Result<Token> {
        if self.is_at_end()? {
            self.layout.line_ended(self.current_line, &self.line_text, false);
            self.token_line = self.last_word_line + 1;
            return Ok(Token::End);
        }
        let is_first_on_its_line = self.last_word_line < self.current_line;
        self.token_line = self.current_line;
        self.token_text.clear();
        let Some(index) = self.parse_words()? else { return self.unknown_text() };
        self.last_word_line = self.current_line;
        match self.skip_while(|byte| byte != b'\n' && is_space(byte))? {
            Some(b'\n') => {
                if is_first_on_its_line && self.token_line == self.current_line {
                    self.predictor.learn(index, self.line_text.bytes());
                }
                self.take(b'\n');
            }
            Some(_) => self.layout.line_shared(self.current_line),
            None => self.layout.line_ended(self.current_line, &self.line_text, false),
        }
        Ok(Token::of_instruction(index))
    }

    /// Reads the words of one instruction and returns its index, or `None` as soon as they cannot
    /// be one.
    fn parse_words(&mut self) -> io::Result<Option<usize>> {
        let (mut phrase, mut len) = ([0; LONGEST_PHRASE + 1], 0);
        loop {
            while let Some(byte) = self.source.peek()?.filter(|&byte| !is_space(byte)) {
                if len == LONGEST_PHRASE {
                    return Ok(None);
                }
                phrase[len] = byte;
                len += 1;
                self.take(byte);
            }
            let instructions = self.instructions.map(str::as_bytes);
            let whole =
                instructions.iter().position(|known| known.eq_ignore_ascii_case(&phrase[..len]));
            if whole.is_some() {
                return Ok(whole);
            }
            phrase[len] = b' ';
            len += 1;
            let mut starts = instructions.iter().filter_map(|known| known.get(..len));
            if !starts.any(|start| start.eq_ignore_ascii_case(&phrase[..len]))
                || self.is_at_end()?
            {
                return Ok(None);
            }
        }
    }

    /// Reads on to the end of the line, or as far as an excerpt goes.
    fn unknown_text(&mut self) -> io::Result<Token> {
        while !self.token_text.is_cut()
            && let Some(byte) = self.source.peek()?.filter(|&byte| byte != b'\n')
        {
            self.take(byte);
        }
        Ok(Token::Unknown(self.token_text.without_final_cr()))
    }

    /// Returns the first byte that is not skipped, and leaves it unread.
    fn skip_while(&mut self, skip: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.source.peek()? {
                Some(byte) if skip(byte) => self.take(byte),
                other => return Ok(other),
            }
        }
    }

    /// Consumes the next byte, which the caller has seen to be `byte`.
    #[inline]
    fn take(&mut self, byte: u8) {
        self.source.consume(1);
        self.token_text.push(byte);
        if byte == b'\n' {
            self.layout.line_ended(self.current_line, &self.line_text, true);
            self.line_text.clear();
            self.current_line += 1;
        } else {
            self.line_text.push(byte);
        }
    }
}
