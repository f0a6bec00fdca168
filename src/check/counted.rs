//! Answers that start with the number of their moves, or with a word such as `impossible`.
//!
//! Whether such an answer is right depends on its words alone: the count says how many of the next
//! words are moves. Where moves are numbers too, a wrong count then shows only as some later,
//! puzzling fault. So the lines are watched as well, and if they disagree with the count of an
//! answer that is rejected anyway, that is what the user is told.

use super::player::{Breach, Event};
use super::{Claim, Fault, Trail};
use crate::edition::AnswerFormat;
use crate::text::WordReader;
use std::io::{self, Read};

pub(super) struct CountedAnswers<R> {
    pub words: WordReader<R>,
    format: &'static AnswerFormat,
    /// How the lines of the current answer disagree with its count, if they do.
    miscount: Option<Breach>,
}

impl<R: Read> CountedAnswers<R> {
    pub fn new(source: R, format: &'static AnswerFormat) -> Self {
        CountedAnswers { words: WordReader::new(source), format, miscount: None }
    }

    /// Reads on in the answer that `trail` holds so far, and notes its claim there.
    #[inline]
    pub fn next_event(&mut self, trail: &mut Trail) -> io::Result<Event> {
        let Some((line, claim)) = trail.claim else {
            return match self.read_claim(trail)? {
                Some(breach) => Ok(Event::Broken(breach)),
                None => self.next_event(trail),
            };
        };
        match claim {
            Claim::Moves(count) if self.format.moves.is_some() && trail.moves < count => {
                self.read_move(line, count, trail.moves)
            }
            Claim::Moves(count) => self.end_after_moves(line, count),
            Claim::Impossible => self.words.end_answer().map(|()| Event::End(line)),
        }
    }

    fn read_claim(&mut self, trail: &mut Trail) -> io::Result<Option<Breach>> {
        self.miscount = None;
        let word = self.words.peek()?;
        let (claim, spelling) = if self.format.says_impossible(word) {
            (Claim::Impossible, self.format.impossible)
        } else if let Some(count) = self.format.count_in(word) {
            (Claim::Moves(count), None)
        } else if word.is_empty() {
            return Ok(Some((self.words.next_line(), Fault::EarlyEnd)));
        } else {
            return Ok(Some((
                self.words.next_line(),
                Fault::NotACount(self.words.rest_of_line()?),
            )));
        };
        self.words.take('\n', spelling);
        let line = self.words.last_line();
        trail.claim = Some((line, claim));
        Ok(match (claim, trail.case.solvable(trail.goal)) {
            (Claim::Moves(count), Err(why)) => Some((line, Fault::MissedImpossible { count, why })),
            _ => None,
        })
    }

    /// Reads the move after the first `moves` of the `count` that `count_line` announced.
    #[inline]
    fn read_move(&mut self, count_line: u64, count: u64, moves: u64) -> io::Result<Event> {
        let step = self.format.move_in(self.words.peek()?);
        let (last_line, line) = (self.words.last_line(), self.words.next_line());
        let too_few = || (count_line, Fault::TooFewMoves { count, moves });
        let Some(step) = step else {
            let word = self.words.peek()?;
            let could_start_an_answer =
                self.format.count_in(word).is_some() || self.format.says_impossible(word);
            return Ok(Event::Broken(
                if word.is_empty() || (could_start_an_answer && line > last_line) {
                    too_few()
                } else {
                    (line, Fault::UnknownInstruction(self.words.rest_of_line()?))
                },
            ));
        };
        if self.format.separator == ' ' && moves > 0 && last_line == count_line && line > count_line
        {
            self.miscount = Some(too_few());
        }
        self.words.take(self.format.separator, Some(self.format.spelling(step)));
        Ok(Event::Move(step, line))
    }

    fn end_after_moves(&mut self, count_line: u64, count: u64) -> io::Result<Event> {
        self.words.end_answer()?;
        let word = self.words.peek()?;
        if self.format.move_in(word).is_some() {
            let too_many = (count_line, Fault::TooManyMoves { count });
            if self.format.count_in(word).is_none() {
                return Ok(Event::Broken(too_many));
            } else if self.words.next_line() == count_line {
                self.miscount = Some(too_many);
            }
        }
        Ok(Event::End(self.words.last_line()))
    }

    /// The better explanation for a rejection of the current answer, if its lines offer one.
    pub fn suspected_miscount(&self) -> Option<Breach> {
        self.miscount.clone()
    }

    /// Whatever follows the last answer.
    pub fn extra_output(&mut self) -> io::Result<Option<Breach>> {
        if self.words.peek()?.is_empty() {
            return Ok(None);
        } else if let Some(too_many @ (_, Fault::TooManyMoves { .. })) = self.suspected_miscount() {
            return Ok(Some(too_many));
        }
        Ok(Some((self.words.next_line(), Fault::ExtraOutput(self.words.rest_of_line()?))))
    }
}
