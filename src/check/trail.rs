//! A bounded record of one answer, kept so that a rejection can be explained afterwards.

use crate::simulator::{Case, Direction, Goal, Move, State};
use std::collections::VecDeque;

/// Real answers take a handful of stretches, and at worst one a move.
const FIRST_STRETCHES: usize = 4096;
const LAST_STRETCHES: usize = 256;

/// The moves of the answer to one case. Of a very long and erratic answer, the middle is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    /// The number of the case, from 1.
    pub number: u64,
    /// The case itself.
    pub case: Case,
    /// Which jug must hold C.
    pub goal: Goal,
    /// How many moves were made, kept or not.
    pub moves: u64,
    /// The levels after the last move.
    pub state: State,
    /// The line of `success`, if the answer came to one.
    pub success_line: Option<u64>,
    first: Vec<Stretch>,
    last: VecDeque<Stretch>,
}

/// One move of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Its number within the answer, from 1.
    pub number: u64,
    /// Its line in the output, from 1.
    pub line: u64,
    /// The move.
    pub step: Move,
    /// The levels before it.
    pub before: State,
    /// The levels after it.
    pub after: State,
}

/// A move and, on the lines after a pour, `further` moves that go on pouring the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    head: Step,
    further: u64,
    further_line: u64,
}

impl Stretch {
    fn steps(self, case: Case) -> impl Iterator<Item = Step> {
        let Stretch { head, further, further_line } = self;
        let walk = Direction::of(head.step)
            .into_iter()
            .flat_map(move |it| it.walk(case, head.after.total()));
        let rest = (0..further).zip(walk).scan(head.after, move |state, (index, step)| {
            let before = *state;
            *state = before.apply(case, step);
            let (number, line) = (head.number + 1 + index, further_line + index);
            Some(Step { number, line, step, before, after: *state })
        });
        std::iter::once(head).chain(rest)
    }
}

impl Trail {
    pub(super) fn new(case: Case, goal: Goal) -> Trail {
        let (first, last) = Default::default();
        Trail {
            number: 0,
            case,
            goal,
            moves: 0,
            state: State::EMPTY,
            success_line: None,
            first,
            last,
        }
    }

    /// Starts the answer to another case, reusing the memory.
    pub(super) fn restart(&mut self, number: u64, case: Case) {
        (self.number, self.case) = (number, case);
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
        let stretch = Stretch { head, further: 0, further_line: 0 };
        if self.first.len() < FIRST_STRETCHES {
            return self.first.push(stretch);
        } else if self.last.len() == LAST_STRETCHES {
            self.last.pop_front();
        }
        self.last.push_back(stretch);
    }

    /// Notes that the pour just pushed went on for `moves` more, a line each, up to `last_line`.
    pub(super) fn prolong(&mut self, moves: u64, last_line: u64, state: State) {
        if let Some(stretch) = self.last.back_mut().or(self.first.last_mut()) {
            (stretch.further, stretch.further_line) = (moves, last_line + 1 - moves);
        }
        self.moves += moves;
        self.state = state;
    }

    /// The moves that were kept, in order. Their numbers jump where some were left out.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.first.iter().chain(&self.last).flat_map(|stretch| stretch.steps(self.case))
    }

    /// The moves from the first on, up to any that was left out.
    pub(super) fn unbroken_steps(&self) -> impl Iterator<Item = Step> {
        self.steps().zip(1..).map_while(|(step, number)| (step.number == number).then_some(step))
    }

    /// The last `count` moves kept on lines before `line`.
    pub fn steps_before(&self, line: u64, count: usize) -> Vec<Step> {
        let mut last = VecDeque::new();
        for step in self.steps().take_while(|step| step.line < line) {
            last.push_back(step);
            if last.len() > count {
                last.pop_front();
            }
        }
        last.into()
    }
}
