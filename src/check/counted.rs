//! Reading answers that start with the number of their moves, or with a word such as `impossible`.
//!
//! Whether such an answer is right depends on its words alone: the count says how many of the next
//! words are moves. Where moves are numbers too, a wrong count then shows only as some later,
//! puzzling fault. So line breaks are tracked as well. If they disagree with a count, and the
//! output is rejected anyway, the answer shown to the user has the moves on the count's line.

use super::rejection::{Breach, Fault};
use super::trail::{Claim, Trail};
use crate::edition::AnswerFormat;
use crate::simulator::Move;
use crate::text::{Excerpt, WordReader};
use std::io::{self, Read};

/// The next thing in an answer.
pub(super) enum Event {
    /// A move, and its line.
    Move(Move, u64),
    /// The answer is complete, and ends on this line.
    End(u64),
    /// The answer cannot be read to its end.
    Broken(Breach),
}

pub(super) struct CountedAnswers<R> {
    pub words: WordReader<R>,
    format: &'static AnswerFormat,
    /// Whether the current answer's count is the first word of its line.
    starts_line: bool,
    /// The current answer up to the point where its line first disagreed with its count.
    miscounted: Option<Trail>,
    /// `miscounted` of the previous answer, if the current answer starts in the middle of its line.
    previous_miscounted: Option<Trail>,
}

impl<R: Read> CountedAnswers<R> {
    pub fn new(source: R, format: &'static AnswerFormat) -> Self {
        CountedAnswers {
            words: WordReader::new(source),
            format,
            starts_line: false,
            miscounted: None,
            previous_miscounted: None,
        }
    }

    /// Reads the next part of the answer in `trail`. The count is stored in `trail.claim`.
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
                self.read_move(line, count, trail)
            }
            Claim::Moves(_) => self.end_after_moves(line, trail),
            Claim::Impossible => self.words.end_answer().map(|()| Event::End(line)),
        }
    }

    fn read_claim(&mut self, trail: &mut Trail) -> io::Result<Option<Breach>> {
        self.words.peek()?;
        let line = self.words.next_line();
        let previous_started_line = self.starts_line;
        self.starts_line = line > self.words.last_line();
        self.previous_miscounted =
            self.miscounted.take().filter(|_| previous_started_line && !self.starts_line);

        let word = self.words.peek()?;
        let (claim, spelling) = if self.format.says_impossible(word) {
            (Claim::Impossible, self.format.impossible)
        } else if let Some(count) = self.format.count_in(word) {
            (Claim::Moves(count), None)
        } else if word.is_empty() {
            return Ok(Some((line, Fault::EarlyEnd)));
        } else {
            return Ok(Some((line, Fault::NotACount(self.words.rest_of_line()?))));
        };
        self.words.take('\n', spelling);
        trail.claim = Some((line, claim));
        Ok(match (claim, trail.case.solvable(trail.goal)) {
            (Claim::Moves(count), Err(why)) => Some((line, Fault::MissedImpossible { count, why })),
            _ => None,
        })
    }

    /// Reads one of the `count` moves that `count_line` announced.
    #[inline]
    fn read_move(&mut self, count_line: u64, count: u64, trail: &Trail) -> io::Result<Event> {
        let step = self.format.move_in(self.words.peek()?);
        let (last_line, line) = (self.words.last_line(), self.words.next_line());
        let Some(step) = step else {
            let word = self.words.peek()?;
            let could_start_an_answer =
                self.format.count_in(word).is_some() || self.format.says_impossible(word);
            let breach = if word.is_empty() || (could_start_an_answer && line > last_line) {
                (count_line, Fault::TooFewMoves { count, moves: trail.moves })
            } else {
                (line, Fault::UnknownInstruction(self.words.rest_of_line()?))
            };
            return Ok(Event::Broken(breach));
        };
        let leaves_count_line = last_line == count_line && line > count_line;
        if leaves_count_line && self.format.separator == ' ' && trail.moves > 0 {
            self.miscounted = Some(trail.clone());
        }
        self.words.take(self.format.separator, Some(self.format.spelling(step)));
        Ok(Event::Move(step, line))
    }

    fn end_after_moves(&mut self, count_line: u64, trail: &mut Trail) -> io::Result<Event> {
        self.words.end_answer()?;
        let word = self.words.peek()?;
        if self.format.move_in(word).is_some() {
            if self.format.count_in(word).is_none() {
                self.take_moves(trail, u64::MAX)?;
                return Ok(Event::Broken(miscount(trail)));
            }
            if self.starts_line && self.words.next_line() == count_line {
                self.miscounted = Some(trail.clone());
            }
        }
        Ok(Event::End(self.words.last_line()))
    }

    /// Adds the moves that come next, up to the end of `last_line`, to a rejected answer.
    fn take_moves(&mut self, trail: &mut Trail, last_line: u64) -> io::Result<()> {
        while let Some(step) = self.format.move_in(self.words.peek()?)
            && self.words.next_line() <= last_line
        {
            trail.push(step, self.words.next_line());
            self.words.take(self.format.separator, None);
        }
        Ok(())
    }

    /// Reading the answer in `trail` word by word has led to `breach`. If line breaks explain the
    /// mistake better, returns that breach instead, and updates `trail` to match.
    pub fn reread_by_lines(&mut self, trail: &mut Trail, breach: Breach) -> io::Result<Breach> {
        if let Some(previous) = self.previous_answer_by_lines(trail)? {
            *trail = previous;
        } else if let Some(miscounted) = self.miscounted.take() {
            *trail = miscounted;
        } else if let Some(text) = self.line_that_is_no_count(trail)? {
            trail.claim = None;
            return Ok((breach.0, Fault::NotACount(text)));
        } else {
            return Ok(breach);
        }
        self.take_moves(trail, count_line(trail))?;
        Ok(miscount(trail))
    }

    /// The previous answer, if its wrong count made the rejected answer in `trail` start at the
    /// wrong word. Returns `None` if the output is all on one line, as that cannot be told then.
    fn previous_answer_by_lines(&mut self, trail: &Trail) -> io::Result<Option<Trail>> {
        let Some(mut previous) = self.previous_miscounted.take() else { return Ok(None) };
        let is_at_end = self.words.peek()?.is_empty();
        let latest_line = if is_at_end { self.words.last_line() } else { self.words.next_line() };
        if latest_line == 1 {
            return Ok(None);
        }
        // What was read as the next answer, starting with its count, is the rest of this line.
        let line = count_line(&previous);
        if let Some((_, Claim::Moves(count))) = trail.claim.filter(|&(at, _)| at == line) {
            let first = self.format.move_in(count.to_string().as_bytes());
            let rest = trail.steps().take_while(|step| step.line == line).map(|step| step.step);
            first.into_iter().chain(rest).for_each(|step| previous.push(step, line));
        }
        Ok(Some(previous))
    }

    /// The text of the count's line, if that line is no count but merely starts with a number, as a
    /// line of debug output may.
    fn line_that_is_no_count(&mut self, trail: &Trail) -> io::Result<Option<Excerpt>> {
        let Some((line, Claim::Moves(count))) = trail.claim else { return Ok(None) };
        let ends_line = self.format.separator == '\n' || count == 0;
        let word = self.words.peek()?;
        let is_other_word = !word.is_empty() && self.format.move_in(word).is_none();
        let is_followed = is_other_word && self.words.next_line() == line;
        if !(self.starts_line && ends_line && trail.moves == 0 && is_followed) {
            return Ok(None);
        }
        // Lenient layout allows all the counts of an output on one line.
        let text = self.words.line_from_last_word()?;
        let could_be_counts = text.bytes().iter().all(|byte| b"0123456789- \t".contains(byte));
        let has_other_lines = line > 1 || self.words.has_later_line()?;
        Ok((has_other_lines || !could_be_counts).then_some(text))
    }

    /// The breach, if any output follows the last answer. `trail` holds that answer.
    pub fn extra_output(&mut self, trail: &mut Trail) -> io::Result<Option<Breach>> {
        if self.words.peek()?.is_empty() {
            return Ok(None);
        }
        let line = self.words.next_line();
        if self.miscounted.is_some() && line == count_line(trail) {
            self.take_moves(trail, line)?;
            return Ok(Some(miscount(trail)));
        }
        Ok(Some((line, Fault::ExtraOutput(self.words.rest_of_line()?))))
    }
}

fn count_line(trail: &Trail) -> u64 {
    trail.claim.map_or(0, |(line, _)| line)
}

/// The breach of an answer whose count is not the number of its moves.
fn miscount(trail: &Trail) -> Breach {
    let Some((line, Claim::Moves(count))) = trail.claim else {
        unreachable!("only an answer with a count has moves");
    };
    let moves = trail.moves;
    if moves < count {
        (line, Fault::TooFewMoves { count, moves })
    } else {
        (line, Fault::TooManyMoves { count, moves })
    }
}
