//! Reading an answer as a stream of instructions, in constant memory.
//!
//! Words are parsed byte by byte. A line that turns out to be exactly one instruction is
//! remembered as it was spelled, so later copies of it cost one comparison.

use super::layout::Layout;
use super::spelling::{Line, LinePair};
use super::{BUFFER_SIZE, Decoded, Excerpt, SUCCESS, decoded, is_space, spellings};
use crate::simulator::{Case, Direction, Move};
use std::io::{self, Read};

/// Clearing a whole buffer takes longer than checking a short output.
const FIRST_BUFFER_SIZE: usize = 4096;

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
    /// By direction, made from `known_lines` when needed: empty and pour, and fill and pour.
    known_rounds: [Option<[LinePair; 2]>; 2],
    layout: Layout,
}

impl<R: Read> InstructionReader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. `source` needs no buffering.
    pub fn new(source: R) -> Self {
        InstructionReader {
            source: decoded(source),
            buffer: vec![0; FIRST_BUFFER_SIZE],
            start: 0,
            end: 0,
            exhausted: false,
            current_line: 1,
            line_text: Excerpt::default(),
            token_line: 0,
            token_text: Excerpt::default(),
            last_word_line: 0,
            known_lines: Line::clean(),
            known_rounds: [None; 2],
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

    /// After a pour that left `total` in the jugs, passes over the known lines that go on pouring
    /// the same way. Returns how many there were, and the total after them.
    #[inline(always)]
    pub(crate) fn pass_pouring(
        &mut self,
        direction: Direction,
        case: Case,
        mut total: u32,
    ) -> (u64, u32) {
        let [fill, empty, pour] = direction.moves();
        let cached = &mut self.known_rounds[direction as usize];
        if cached.is_none() {
            let line = |step: Move| &self.known_lines[step as usize];
            let round = |first| LinePair::new(line(first), line(pour));
            *cached = round(empty).zip(round(fill)).map(Into::into);
        }
        let unread = self.unread_lines();
        let (Some(rounds), Some(last_start)) =
            (&self.known_rounds[direction as usize], unread.len().checked_sub(2 * LinePair::WIDTH))
        else {
            return (0, total);
        };
        let (mut start, mut lines) = (0, 0);
        while start <= last_start
            && let Some(window) = unread[start..].first_chunk()
            && let ([first, _], next) = direction.round(case, total)
            && let Some(len) = rounds[usize::from(first == fill)].len_at_start_of(window)
        {
            (start, total, lines) = (start + len, next, lines + 2);
        }
        if lines > 0 {
            self.pass_lines(lines, start);
        }
        (lines, total)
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
                    (self.known_lines[index], self.known_rounds) = (line, [None; 2]);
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
            if self.end == self.buffer.len() {
                self.buffer.resize(BUFFER_SIZE, 0);
            }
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
