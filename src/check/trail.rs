//! A bounded record of the latest answers, kept so that a rejection can be explained afterwards.

use super::Rules;
use crate::edition::Edition;
use crate::simulator::{Case, Goal, Move, State};
use crate::text::Predicted;
use std::collections::VecDeque;

/// How many [`Stretch`]es are kept from the start of an answer, and how many from its end. A
/// classic answer that pours one way needs only a handful. At worst, each move is a stretch of its
/// own.
const FIRST_STRETCHES: usize = 4096;
const LAST_STRETCHES: usize = 256;

/// How many accepted answers are kept, which is enough for a whole test of the default size.
const MOST_ANSWERS: usize = 100;
/// The limit on the sum of the kept answers' [`Trail::footprint`]s. It comes to about 2 MB.
const MOST_FOOTPRINT: usize = 25_000;

/// The moves of the answer to one case. A very long, erratic answer loses its middle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    /// The number of the case, from 1.
    pub number: u64,
    pub case: Case,
    pub edition: Edition,
    pub goal: Goal,
    /// The answer's first word (its count, or the word for "impossible") and the line that it is
    /// on. It is `None` in editions whose answers do not start with a count.
    pub claim: Option<(u64, Claim)>,
    /// How many moves were made, kept or not.
    pub moves: u64,
    /// The levels after the last move.
    pub state: State,
    /// The line of `success`, if the answer came to one.
    pub success_line: Option<u64>,
    first: Vec<Stretch>,
    last: VecDeque<Stretch>,
}

/// What the first word of an answer claims, in editions whose answers start with a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// The answer has this many moves.
    Moves(u64),
    /// The case has no answer.
    Impossible,
}

/// One move of an answer, with its place and its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Its number within the answer, from 1.
    pub number: u64,
    /// Its line in the output, from 1.
    pub line: u64,
    pub step: Move,
    pub before: State,
    pub after: State,
}

/// One move, and any moves after it that the reader predicted. The predicted moves are not stored
/// one by one, since they can be predicted again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    head: Step,
    /// The predicted moves, and the line of the first.
    tail: Option<(Predicted, u64)>,
}

impl Stretch {
    fn steps(self, case: Case) -> impl Iterator<Item = Step> {
        let tail =
            self.tail.into_iter().flat_map(move |(moves, line)| moves.iter(case).zip(line..));
        let tail = tail.scan(self.head, move |last, (step, line)| {
            let (number, before) = (last.number + 1, last.after);
            *last = Step { number, line, step, before, after: before.apply(case, step) };
            Some(*last)
        });
        std::iter::once(self.head).chain(tail)
    }
}

impl Trail {
    /// A trail that belongs to no answer yet.
    pub(super) fn new(case: Case, rules: Rules) -> Trail {
        Trail {
            number: 0,
            case,
            edition: rules.edition,
            goal: rules.goal,
            claim: None,
            moves: 0,
            state: State::EMPTY,
            success_line: None,
            first: Vec::new(),
            last: VecDeque::new(),
        }
    }

    /// A trail under the same rules that belongs to no answer yet.
    fn blank_copy(&self) -> Trail {
        Trail::new(self.case, Rules { edition: self.edition, goal: self.goal, ..Rules::default() })
    }

    /// Starts the answer to another case, reusing the memory.
    pub(super) fn restart(&mut self, number: u64, case: Case) {
        (self.number, self.case, self.claim) = (number, case, None);
        (self.moves, self.state, self.success_line) = (0, State::EMPTY, None);
        self.first.clear();
        self.last.clear();
    }

    /// Makes a move.
    #[inline]
    pub(super) fn push(&mut self, step: Move, line: u64) {
        let before = self.state;
        self.state = before.apply(self.case, step);
        self.moves += 1;
        let head = Step { number: self.moves, line, step, before, after: self.state };
        let stretch = Stretch { head, tail: None };
        if self.first.len() < FIRST_STRETCHES {
            return self.first.push(stretch);
        } else if self.last.len() == LAST_STRETCHES {
            self.last.pop_front();
        }
        self.last.push_back(stretch);
    }

    /// Makes the moves that were predicted after the one just pushed. They end on `last_line`.
    #[inline]
    pub(super) fn extend(&mut self, predicted: Predicted, last_line: u64) {
        let stretch = self.last.back_mut().or(self.first.last_mut()).expect("a move was pushed");
        stretch.tail = Some((predicted, last_line + 1 - predicted.moves));
        self.moves += predicted.moves;
        self.state = predicted.end;
    }

    /// How many stretches the trail has memory for.
    fn footprint(&self) -> usize {
        self.first.capacity() + self.last.capacity()
    }

    /// Whether the answer would be right if it ended after `step`.
    pub(super) fn meets_goal_after(&self, step: &Step) -> bool {
        self.goal.is_met(self.case, step.after)
    }

    pub(super) fn last_move(&self) -> Option<Move> {
        let stretch = self.last.back().or(self.first.last())?;
        // Predicted moves come in whole rounds, so they end with the same pour that they follow.
        Some(stretch.head.step)
    }

    /// Whether it is certain that no move was left out.
    pub(super) fn is_whole(&self) -> bool {
        self.last.len() < LAST_STRETCHES
    }

    /// The moves that were kept, in order. Their numbers jump where some were left out.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.first.iter().chain(&self.last).flat_map(|stretch| stretch.steps(self.case))
    }
}

/// The latest accepted answers, in bounded memory. The cause of a rejection can lie several cases
/// back.
#[derive(Default)]
pub(super) struct RecentAnswers {
    /// The oldest comes first.
    pub answers: VecDeque<Trail>,
    footprint: usize,
}

impl RecentAnswers {
    /// Keeps `answer`, and leaves in its place a trail whose memory can be reused.
    pub fn remember(&mut self, answer: &mut Trail) {
        self.footprint += answer.footprint();
        let mut spare = None;
        while (self.answers.len() == MOST_ANSWERS || self.footprint > MOST_FOOTPRINT)
            && let Some(oldest) = self.answers.pop_front()
        {
            self.footprint -= oldest.footprint();
            spare = Some(oldest);
        }
        let spare = spare.unwrap_or_else(|| answer.blank_copy());
        self.answers.push_back(std::mem::replace(answer, spare));
    }
}

/// What surrounds a rejected answer.
pub(super) struct Context<'a> {
    /// The accepted answers just before the rejected one.
    pub earlier_answers: &'a [Trail],
    pub answer: &'a Trail,
    /// The cases just after the rejected case.
    pub later_cases: &'a [Case],
    /// Whether the input has more cases after `later_cases`.
    pub input_goes_on: bool,
}
