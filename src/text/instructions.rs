//! Reading an answer as a stream of instructions, in constant memory.
//!
//! Words are parsed byte by byte. A line that turns out to be exactly one instruction is
//! remembered as it was spelled, so later copies of it cost one comparison.

use super::layout::Layout;
use super::spelling::{Line, LinePair};
use super::{BUFFER_SIZE, Decoded, Excerpt, SUCCESS, decoded, is_space, spellings};
use crate::simulator::Move;
use std::io::{self, Read};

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
    /// The instruction as it is written, or nothing if this is none.
    pub(crate) fn spelling(&self) -> &'static str {
        match self {
            Token::Move(step) => step.as_str(),
            Token::Success => SUCCESS,
            Token::Unknown(_) | Token::End => "",
        }
    }

    fn of_spelling(index: usize) -> Token {
        Move::ALL.get(index).map_or(Token::Success, |&step| Token::Move(step))
    }
}

/// Reads instructions as words, ignoring layout and letter case, and notes the first line that
/// strict layout forbids.
pub struct InstructionReader<R> {
    source: Decoded<R>,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    exhausted: bool,
    /// The line of the next byte, and what has been read of it.
    current_line: u64,
    line_text: Excerpt,
    token_line: u64,
    token_text: Excerpt,
    last_word_line: u64,
    known_lines: [Line; 7],
    layout: Layout,
}

impl<R: Read> InstructionReader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. `source` needs no buffering.
    pub fn new(source: R) -> Self {
        InstructionReader {
            source: decoded(source),
            buffer: vec![0; BUFFER_SIZE],
            start: 0,
            end: 0,
            exhausted: false,
            current_line: 1,
            line_text: Excerpt::default(),
            token_line: 0,
            token_text: Excerpt::default(),
            last_word_line: 0,
            known_lines: Line::clean(),
            layout: Layout::default(),
        }
    }

    /// The next token. After [`Token::Unknown`], where reading resumes is unspecified.
    #[inline]
    pub fn next_token(&mut self) -> io::Result<Token> {
        if let Some(window) = self.unread_lines().first_chunk()
            && let Some(index) = self.known_lines.iter().position(|it| it.difference(window) == 0)
        {
            self.pass_lines(1, self.known_lines[index].len.into());
            return Ok(Token::of_spelling(index));
        }
        self.parse_token()
    }

    /// The line, from 1, on which the last token starts. The end is on the line after the last word.
    pub fn line(&self) -> u64 {
        self.token_line
    }

    /// The number and text of the first line so far that is not exactly one instruction.
    pub fn layout_fault(&self) -> Option<(u64, &Excerpt)> {
        self.layout.fault.as_ref().map(|(line, text)| (*line, text))
    }

    /// Whether only white space is left.
    pub(crate) fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.skip_while(is_space)?.is_none())
    }

    /// Passes over pairs of lines for as long as each is the one of `choices` that `predict` expects
    /// after `guess`. Returns how many pairs there were, and the guess that holds after them.
    #[inline(always)]
    pub(crate) fn pass_predicted<T: Copy>(
        &mut self,
        choices: [[Move; 2]; 2],
        mut guess: T,
        predict: impl Fn(T) -> (bool, T),
    ) -> (u64, T) {
        let line = |step: Move| &self.known_lines[step as usize];
        let [Some(no), Some(yes)] = choices.map(|[x, y]| LinePair::new(line(x), line(y))) else {
            return (0, guess);
        };
        // Left to itself, the compiler turns the look-up into a branch that is often mispredicted.
        let choices = [no, yes];
        let (choices, unread) = (std::hint::black_box(&choices), self.unread_lines());
        let Some(last_start) = unread.len().checked_sub(2 * LinePair::WIDTH) else {
            return (0, guess);
        };
        let (mut start, mut pairs) = (0, 0);
        while start <= last_start
            && let Some(window) = unread[start..].first_chunk()
            && let (choice, next) = predict(guess)
            && let Some(len) = choices[usize::from(choice)].len_at_start_of(window)
        {
            (start, guess, pairs) = (start + len, next, pairs + 1);
        }
        if pairs > 0 {
            self.pass_lines(2 * pairs, start);
        }
        (pairs, guess)
    }

    /// The buffered bytes, if they start a line.
    #[inline(always)]
    fn unread_lines(&self) -> &[u8] {
        match self.line_text.bytes() {
            [] => &self.buffer[self.start..self.end],
            _ => &[],
        }
    }

    #[inline(always)]
    fn pass_lines(&mut self, lines: u64, bytes: usize) {
        self.start += bytes;
        self.current_line += lines;
        self.token_line = self.current_line - 1;
        self.last_word_line = self.token_line;
    }

    #[inline(never)]
    fn parse_token(&mut self) -> io::Result<Token> {
        if self.skip_while(is_space)?.is_none() {
            self.layout.line_ended(self.current_line, &self.line_text, false);
            self.token_line = self.last_word_line + 1;
            return Ok(Token::End);
        }
        let alone_so_far = self.last_word_line < self.current_line;
        self.token_line = self.current_line;
        self.token_text.clear();
        let Some(index) = self.parse_words()? else {
            while !self.token_text.is_cut()
                && let Some(byte) = self.peek()?.filter(|&byte| byte != b'\n')
            {
                self.take(byte);
            }
            return Ok(Token::Unknown(self.token_text.without_final_cr()));
        };
        self.last_word_line = self.current_line;
        match self.skip_while(|byte| byte != b'\n' && is_space(byte))? {
            Some(b'\n') => {
                if alone_so_far
                    && self.token_line == self.current_line
                    && let Some(line) = Line::new(self.line_text.bytes())
                {
                    self.known_lines[index] = line;
                }
                self.take(b'\n');
            }
            Some(_) => self.layout.line_shared(self.current_line),
            None => self.layout.line_ended(self.current_line, &self.line_text, false),
        }
        Ok(Token::of_spelling(index))
    }

    /// Reads the words of one instruction and returns its index in [`spellings`].
    fn parse_words(&mut self) -> io::Result<Option<usize>> {
        let mut phrase = [0; Line::WIDTH];
        let mut len = 0;
        loop {
            while let Some(byte) = self.peek()?.filter(|&byte| !is_space(byte)) {
                if len == phrase.len() - 1 {
                    return Ok(None);
                }
                phrase[len] = byte;
                len += 1;
                self.take(byte);
            }
            let index_of = |matches: &dyn Fn(&[u8]) -> bool| {
                spellings().iter().position(|it| matches(it.as_bytes()))
            };
            if let Some(index) = index_of(&|it| it.eq_ignore_ascii_case(&phrase[..len])) {
                return Ok(Some(index));
            }
            phrase[len] = b' ';
            len += 1;
            let begun = index_of(&|it| {
                it.get(..len).is_some_and(|it| it.eq_ignore_ascii_case(&phrase[..len]))
            });
            if begun.is_none() || self.skip_while(is_space)?.is_none() {
                return Ok(None);
            }
        }
    }

    /// Returns the first byte that is not skipped, and leaves it unread.
    fn skip_while(&mut self, skip: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if skip(byte) => self.take(byte),
                other => return Ok(other),
            }
        }
    }

    #[inline]
    fn peek(&mut self) -> io::Result<Option<u8>> {
        if self.start == self.end && !self.exhausted {
            let len = self.source.read(&mut self.buffer)?;
            (self.start, self.end, self.exhausted) = (0, len, len == 0);
        }
        Ok(self.buffer[self.start..self.end].first().copied())
    }

    /// Consumes the byte that `peek` returned.
    #[inline]
    fn take(&mut self, byte: u8) {
        self.start += 1;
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
