//! Finding where a `success` is missing.
//!
//! Without it, two answers are read as one, and each later answer is checked against the case
//! before its own. Such answers can pass by luck, so the rejection may come many cases after the
//! mistake. The search here therefore replays the latest answers under every reading that puts a
//! `success` back somewhere. A reading is reported only if it makes all those answers right.

use super::rejection::Fault;
use super::trail::Context;
use crate::simulator::{Case, Goal, Move, State};

/// The most readings that are followed at a time. Real outputs have two or three.
const MOST_READINGS: usize = 32;
/// The most moves that are replayed, which keeps a rejection quick.
const MOST_MOVES: u64 = 4_000_000;

/// One way to divide the moves so far among the cases.
#[derive(Clone, Copy)]
struct Reading {
    /// The index of the case that the latest move belongs to.
    case: usize,
    state: State,
    /// Whether the latest move brought C into a jug that may hold it. Real answers end with such a
    /// move, while moves that were cut at a wrong place seldom do.
    has_just_arrived: bool,
    /// The line after which this reading first inserts a missing `success`. It is `None` for the
    /// reading that takes the output as it was printed.
    missing_after: Option<u64>,
}

impl Reading {
    fn next_case(self) -> Reading {
        Reading { case: self.case + 1, state: State::EMPTY, has_just_arrived: false, ..self }
    }

    fn play(&mut self, case: Case, goal: Goal, step: Move) {
        let (old, new) = (self.state, self.state.apply(case, step));
        let arrives = |old, new| old != new && new == case.c;
        self.has_just_arrived =
            goal.is_met(case, new) && (arrives(old.a, new.a) || arrives(old.b, new.b));
        self.state = new;
    }

    /// Whether this reading's current answer could end here.
    fn may_end(&self, case: Case, goal: Goal) -> bool {
        match self.missing_after {
            None => goal.is_met(case, self.state),
            Some(_) => self.has_just_arrived,
        }
    }
}

/// The line after which the first `success` is missing, if inserting the missing ones would make
/// `fault` go away.
pub(super) fn find(fault: &Fault, context: &Context) -> Option<u64> {
    let mut budget = MOST_MOVES;
    let newest_first = context.earlier_answers.iter().chain([context.answer]).rev();
    let mut answers = Vec::new();
    for answer in newest_first {
        if answer.moves > budget || !answer.is_whole() {
            break;
        }
        budget -= answer.moves;
        answers.push(answer);
    }
    answers.reverse();
    let cases = Vec::from_iter(
        answers.iter().map(|answer| answer.case).chain(context.later_cases.iter().copied()),
    );
    let goal = answers.first()?.goal;

    let start =
        Reading { case: 0, state: State::EMPTY, has_just_arrived: false, missing_after: None };
    let (mut readings, mut last_line) = (vec![start], 0);
    for answer in &answers {
        for step in answer.steps() {
            if step.number > 1 && matches!(step.step, Move::FillA | Move::FillB) {
                branch(&mut readings, &cases, goal, last_line);
            }
            if let Some(line) = drop_those_out_of_cases(&mut readings, &cases, context) {
                return Some(line);
            }
            readings
                .iter_mut()
                .for_each(|reading| reading.play(cases[reading.case], goal, step.step));
            last_line = step.line;
        }
        // An output that ends right after a `success` has no further answer to end.
        if answer.success_line.is_some() || answer.moves > 0 {
            readings.retain(|reading| {
                cases.get(reading.case).is_some_and(|&case| reading.may_end(case, goal))
            });
            readings.iter_mut().for_each(|reading| *reading = reading.next_case());
        }
    }
    // An output that ends early is mended only by a reading that answers every case.
    readings.retain(|reading| *fault != Fault::EarlyEnd || reading.case == cases.len());
    readings.sort_by_key(|reading| reading.case);
    readings.iter().find_map(|reading| reading.missing_after)
}

/// For each reading whose answer could end after `line`, adds a copy in which it does end there.
fn branch(readings: &mut Vec<Reading>, cases: &[Case], goal: Goal, line: u64) {
    for index in 0..readings.len() {
        let reading = readings[index];
        if cases.get(reading.case).is_some_and(|&case| reading.may_end(case, goal)) {
            let missing_after = reading.missing_after.or(Some(line));
            readings.push(Reading { missing_after, ..reading.next_case() });
        }
    }
    // The oldest readings have gone longest without ending an answer, so they are the least likely.
    readings.drain(..readings.len().saturating_sub(MOST_READINGS));
}

/// Drops the readings that have answered every known case before the moves are over. If the input
/// has more cases still, such a reading is almost certain, so its `missing_after` is returned.
fn drop_those_out_of_cases(
    readings: &mut Vec<Reading>,
    cases: &[Case],
    context: &Context,
) -> Option<u64> {
    let finished = readings.iter().find(|reading| reading.case == cases.len()).copied()?;
    readings.retain(|reading| reading.case < cases.len());
    finished.missing_after.filter(|_| context.input_goes_on)
}
