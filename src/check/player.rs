//! Playing a stream of answers on the simulator, case by case.

use super::{Fault, Rejection, Rules, Trail};
use crate::simulator::{Case, Direction, Goal};
use crate::solve::shortest_of_solvable;
use crate::text::{Excerpt, InstructionReader, Token};
use std::io::{self, Read};

pub(super) struct Player<'a> {
    pub reader: InstructionReader<&'a mut dyn Read>,
    /// The current answer so far, and the one before it.
    pub trail: Trail,
    pub previous: Trail,
    /// The token that ended the current answer.
    ending: Option<Token>,
}

impl<'a> Player<'a> {
    pub fn new(source: &'a mut dyn Read, first_case: Case, goal: Goal) -> Player<'a> {
        let trail = Trail::new(first_case, goal);
        Player {
            reader: InstructionReader::new(source),
            previous: trail.clone(),
            trail,
            ending: None,
        }
    }

    pub fn start(&mut self, case: Case) {
        std::mem::swap(&mut self.trail, &mut self.previous);
        self.trail.restart(self.previous.number + 1, case);
        self.ending = None;
    }

    /// Plays one instruction. Once the answer has ended, returns what ended it.
    #[inline]
    pub fn step(&mut self) -> io::Result<Token> {
        if let Some(ending) = &self.ending {
            return Ok(ending.clone());
        }
        let token = self.reader.next_token()?;
        if let Token::Move(step) = token {
            self.trail.push(step, self.reader.line());
        } else {
            self.trail.success_line = (token == Token::Success).then_some(self.reader.line());
            self.ending = Some(token.clone());
        }
        Ok(token)
    }

    /// Plays the rest of the answer and says which rule it breaks, the jury's answer aside.
    #[inline(never)]
    pub fn finish(&mut self, rules: Rules) -> io::Result<Option<Rejection>> {
        let fault = loop {
            match self.step()? {
                // A constant direction lets each loop be compiled without tests of it.
                Token::Move(step) => match Direction::of(step) {
                    Some(Direction::AToB) => self.keep_pouring(Direction::AToB),
                    Some(Direction::BToA) => self.keep_pouring(Direction::BToA),
                    None => {}
                },
                Token::Success => break self.fault_at_success(rules),
                Token::Unknown(text) => break Some(Fault::UnknownInstruction(text)),
                Token::End => break Some(Fault::EarlyEnd),
            }
        };
        Ok(fault.map(|fault| self.rejection(fault)))
    }

    /// Rejects anything after the last answer.
    pub fn expect_end(&mut self) -> io::Result<Option<(Token, Rejection)>> {
        let token = self.reader.next_token()?;
        let text = match &token {
            Token::End => return Ok(None),
            Token::Unknown(text) => text.clone(),
            known => Excerpt::of(known.spelling().as_bytes()),
        };
        Ok(Some((token, self.rejection(Fault::ExtraOutput(text)))))
    }

    /// `fault` at the token just read.
    pub fn rejection(&self, fault: Fault) -> Rejection {
        let Trail { number, case, goal, state, .. } = self.trail;
        Rejection { number, case, line: self.reader.line(), state, goal, fault, cause: None }
    }

    /// Nearly every answer pours one way throughout, and to confirm a guess of the next lines is
    /// much faster than to recognise them.
    #[inline(always)]
    fn keep_pouring(&mut self, direction: Direction) {
        let Trail { case, state, .. } = self.trail;
        let (moves, total) = self.reader.pass_pouring(direction, case, state.total());
        self.trail.prolong(moves, self.reader.line(), direction.levels(case, total));
    }

    fn fault_at_success(&self, rules: Rules) -> Option<Fault> {
        let Trail { case, state, moves, .. } = self.trail;
        if !rules.goal.is_met(case, state) {
            return Some(Fault::GoalNotMet);
        }
        let shortest = rules.shortest.then(|| shortest_of_solvable(case, rules.goal).moves)?;
        (moves > shortest).then_some(Fault::NotShortest { moves, shortest })
    }
}
