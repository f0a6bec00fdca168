//! Playing a stream of answers on the simulator, and finding the first rule that each one breaks.

use super::Rules;
use super::counted::{CountedAnswers, Event};
use super::rejection::{Breach, Fault, Rejection};
use super::trail::{Claim, Trail};
use crate::edition::Framing;
use crate::simulator::{Case, Move};
use crate::solve::shortest_of_solvable;
use crate::text::{Excerpt, InstructionReader, LayoutFault, Token};
use std::io::{self, Read};

/// One reader for each kind of [`Framing`].
enum Reader<R> {
    Terminated(Box<InstructionReader<R>>),
    Counted(Box<CountedAnswers<R>>),
}

pub(super) struct Player<R> {
    reader: Reader<R>,
    rules: Rules,
    /// The current answer so far.
    pub trail: Trail,
    /// How many answers have been started.
    answers: u64,
    /// Once the current answer has ended: the line of its end, or why it is broken.
    ending: Option<Result<u64, Breach>>,
}

impl<R: Read> Player<R> {
    pub fn new(source: R, first_case: Case, rules: Rules) -> Player<R> {
        let format = &rules.edition.definition().answer;
        let reader = match format.framing {
            Framing::Terminator(word) => {
                Reader::Terminated(Box::new(InstructionReader::with_format(source, format, word)))
            }
            Framing::Count => Reader::Counted(Box::new(CountedAnswers::new(source, format))),
        };
        Player { reader, rules, trail: Trail::new(first_case, rules), answers: 0, ending: None }
    }

    /// Starts on the answer to `case`.
    pub fn start(&mut self, case: Case) {
        self.answers += 1;
        self.trail.restart(self.answers, case);
        self.ending = None;
    }

    /// Plays one move and returns it, or returns `None` once the answer has ended.
    #[inline]
    pub fn step(&mut self) -> io::Result<Option<Move>> {
        if self.ending.is_some() {
            return Ok(None);
        }
        let event = match &mut self.reader {
            Reader::Counted(reader) => reader.next_event(&mut self.trail)?,
            Reader::Terminated(reader) => match (reader.next_token()?, reader.line()) {
                (Token::Move(step), line) => Event::Move(step, line),
                (Token::Success, line) => Event::End(*self.trail.success_line.insert(line)),
                (Token::Unknown(text), line) => {
                    Event::Broken((line, Fault::UnknownInstruction(text)))
                }
                (Token::End, line) => Event::Broken((line, Fault::EarlyEnd)),
            },
        };
        self.ending = Some(match event {
            Event::Move(step, line) => {
                self.trail.push(step, line);
                return Ok(Some(step));
            }
            Event::End(line) => Ok(line),
            Event::Broken(breach) => Err(breach),
        });
        Ok(None)
    }

    /// Plays the rest of the answer, and returns the rule that it breaks. The one rule that is not
    /// checked here is `--exact`, which needs the jury's answer.
    pub fn finish(&mut self) -> io::Result<Option<Rejection>> {
        while let Some(step) = self.step()? {
            if let Reader::Terminated(reader) = &mut self.reader
                && let Some(moves) = reader.next_predicted(step, self.trail.case, self.trail.state)
            {
                self.trail.extend(moves, reader.line());
            }
        }
        let breach = match self.ending.as_ref().expect("the answer has ended") {
            Ok(line) => self.breach_of_complete_answer(*line),
            Err(breach) => Some(breach.clone()),
        };
        let Some(mut breach) = breach else { return Ok(None) };
        if let Reader::Counted(reader) = &mut self.reader {
            breach = reader.reread_by_lines(&mut self.trail, breach)?;
        }
        Ok(Some(self.rejection(breach)))
    }

    fn breach_of_complete_answer(&self, last_line: u64) -> Option<Breach> {
        let Trail { case, state, moves, claim, .. } = self.trail;
        let Rules { edition, goal, .. } = self.rules;
        let shortest = || shortest_of_solvable(case, goal).moves;
        match claim {
            Some((line, Claim::Impossible)) => {
                case.solvable(goal).is_ok().then_some((line, Fault::FalseImpossible))
            }
            Some((line, Claim::Moves(count))) if edition.definition().answer.moves.is_none() => {
                (count != shortest()).then_some((line, Fault::WrongLength { count }))
            }
            _ if !goal.is_met(case, state) => Some((last_line, Fault::GoalNotMet)),
            _ if self.rules.shortest && moves > shortest() => {
                let line = claim.map_or(last_line, |(line, _)| line);
                Some((line, Fault::NotShortest { moves, shortest: shortest() }))
            }
            _ => None,
        }
    }

    /// Rejects anything after the last answer.
    pub fn expect_end(&mut self) -> io::Result<Option<Rejection>> {
        let format = &self.rules.edition.definition().answer;
        let breach = match &mut self.reader {
            Reader::Counted(reader) => reader.extra_output(&mut self.trail)?,
            Reader::Terminated(reader) => {
                let text = match reader.next_token()? {
                    Token::End => None,
                    Token::Unknown(text) => Some(text),
                    Token::Move(step) => Some(Excerpt::of(format.spelling(step).as_bytes())),
                    Token::Success => format.terminator().map(|word| Excerpt::of(word.as_bytes())),
                };
                text.map(|text| (reader.line(), Fault::ExtraOutput(text)))
            }
        };
        Ok(breach.map(|breach| self.rejection(breach)))
    }

    /// Whether only white space is left.
    pub fn is_at_end(&mut self) -> io::Result<bool> {
        match &mut self.reader {
            Reader::Counted(reader) => Ok(reader.words.peek()?.is_empty()),
            Reader::Terminated(reader) => reader.is_at_end(),
        }
    }

    /// The line of the move last played or, once the answer has ended, of its end.
    pub fn line(&self) -> u64 {
        match &self.reader {
            Reader::Counted(reader) => reader.words.last_line(),
            Reader::Terminated(reader) => reader.line(),
        }
    }

    /// Whether a line so far breaks the strict layout.
    pub fn is_untidy(&self) -> bool {
        match &self.reader {
            Reader::Counted(reader) => reader.words.layout_fault().is_some(),
            Reader::Terminated(reader) => reader.layout_fault().is_some(),
        }
    }

    /// The first line that breaks the strict layout.
    pub fn layout_fault(&self) -> Option<(u64, LayoutFault)> {
        match &self.reader {
            Reader::Counted(reader) => reader.words.layout_fault().cloned(),
            Reader::Terminated(reader) => reader.described_layout_fault(),
        }
    }

    /// A rejection of the current answer as it stands, still without a cause.
    pub fn rejection(&self, (line, fault): Breach) -> Rejection {
        Rejection::of(&self.trail, line, fault)
    }
}
