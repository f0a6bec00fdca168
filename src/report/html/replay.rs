//! One answer as the player needs it. scripts/frames.js reads this JSON.

use super::route::{Route, select};
use crate::check::{Cause, Code, Examination, Fault, Rejection, Step, Trail};
use crate::simulator::{Case, Goal, Move};
use crate::solve::shortest_of_solvable;
use crate::text::SUCCESS;
use serde::{Serialize, Serializer};

/// The answer to one case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    /// The number of the case, from 1.
    pub number: u64,
    #[serde(serialize_with = "as_text")]
    pub case: Case,
    /// `None` if the moves were not kept.
    pub answer: Option<Route>,
    /// Whether these are the very moves of the reference solver.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_reference: bool,
    /// A move and its line, wherever that does not follow from the move before it.
    lines: Vec<(u64, u64)>,
    others: Vec<Other>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Offence>,
    /// The move that the likely cause is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<u64>,
}

/// A line that is no move: how many moves come before it, its number, and its text, which the end
/// of the output lacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Other(u64, Option<u64>, Option<String>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Offence {
    #[serde(flatten)]
    place: Place,
    /// The line as it was written, if its layout is the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
    problem: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
enum Place {
    /// By its number.
    Move(u64),
    /// By its index.
    Other(usize),
}

impl Replay {
    fn blank(number: u64, case: Case) -> Replay {
        let (answer, is_reference, lines, others, fault, clue) = Default::default();
        Replay { number, case, answer, is_reference, lines, others, fault, clue }
    }

    /// A right answer that comes from no file, and so has no lines.
    pub fn of_solution(number: u64, case: Case, goal: Goal, moves: &[Move], limit: u64) -> Replay {
        let total = moves.len() as u64;
        Replay {
            answer: Some(Route::played(case, moves.iter().copied(), total, limit)),
            is_reference: is_reference(case, goal, total, moves.iter().copied()),
            others: vec![Other(total, None, Some(SUCCESS.to_owned()))],
            ..Replay::blank(number, case)
        }
    }

    /// The examined answer of a run with the verdict `code`, with at most `limit` moves.
    pub fn of_examination(examination: &Examination, code: Code, limit: u64) -> Option<Replay> {
        let rejection = examination.verdict.rejection();
        let Some(trail) = &examination.trail else {
            return rejection.map(|it| Replay::blank(it.number, it.case));
        };
        let mut replay = Replay::blank(trail.number, trail.case);
        let success = |line| Other(trail.moves, Some(line), Some(SUCCESS.to_owned()));
        replay.others.extend(trail.success_line.map(success));
        replay.clue = likely_cause(examination, code).and_then(|cause| clue(cause, trail));
        let offending = rejection.map(|rejection| replay.mark(rejection, trail));

        let notable: Vec<_> = offending.into_iter().chain(replay.clue).collect();
        let steps = select(trail.steps(), trail.moves, &notable, limit);
        let follows = |x: &Step, y: &Step| y.line - x.line == y.number - x.number;
        replay.lines = steps.chunk_by(follows).map(|it| (it[0].number, it[0].line)).collect();
        replay.answer = Some(Route::new(&steps, trail.moves));
        replay.is_reference =
            is_reference(trail.case, trail.goal, trail.moves, trail.steps().map(|it| it.step));
        Some(replay)
    }

    /// Takes note that the run crashed or was stopped in the middle of the output's line `line`.
    ///
    /// If that is the offending line, and what arrived of it is the start of an instruction, the
    /// program did nothing wrong there. The line is then shown as cut off.
    #[must_use]
    pub fn cut_off_in(mut self, line: u64, examination: &Examination) -> Replay {
        if let Some(rejection) = examination.verdict.rejection().filter(|it| it.line == line)
            && let Fault::UnknownInstruction(text) = &rejection.fault
            && starts_an_instruction(text.bytes())
            && let Some(offence) = &mut self.fault
        {
            offence.problem =
                "This line is cut off: the run ended before the rest of it arrived.".into();
        }
        self
    }

    /// Marks the offending line, and returns how many moves have been made there.
    fn mark(&mut self, rejection: &Rejection, trail: &Trail) -> u64 {
        let Rejection { line, state, .. } = *rejection;
        let on_line = || trail.steps().filter(|it| it.line == line);
        let (step, may_be_success) = match rejection.fault {
            Fault::GoalNotMet | Fault::NotShortest { .. } => (None, true),
            Fault::Differs { found, .. } => {
                (on_line().find(|it| it.after == state && it.step.as_str() == found), true)
            }
            Fault::Layout(..) => (on_line().next(), true),
            _ => (None, false),
        };
        let (place, moves) = if let Some(step) = step {
            (Place::Move(step.number), step.number)
        } else if may_be_success && trail.success_line == Some(line) {
            (Place::Other(0), trail.moves)
        } else {
            let earlier = || trail.steps().take_while(|it| it.line < line).last();
            let moves =
                if may_be_success { earlier().map_or(0, |it| it.number) } else { trail.moves };
            let index = self.others.partition_point(|it| it.1 <= Some(line));
            self.others.insert(index, Other(moves, Some(line), rejection.line_text()));
            (Place::Other(index), moves)
        };
        let written =
            rejection.line_text().filter(|_| matches!(rejection.fault, Fault::Layout(..)));
        self.fault = Some(Offence { place, written, problem: rejection.problem() });
        moves
    }
}

fn starts_an_instruction(text: &[u8]) -> bool {
    let start_of = |instruction: &'static str| instruction.as_bytes().get(..text.len());
    let instructions = Move::ALL.map(Move::as_str).into_iter().chain([SUCCESS]);
    instructions.filter_map(start_of).any(|start| start.eq_ignore_ascii_case(text))
}

/// The checker's guess, unless the run was cut short: then it saw only a part of the output.
fn likely_cause(examination: &Examination, code: Code) -> Option<&Cause> {
    examination.verdict.rejection().filter(|_| examination.verdict.code() == code)?.cause.as_ref()
}

fn clue(cause: &Cause, trail: &Trail) -> Option<u64> {
    let on_line = |line| trail.steps().filter(move |it| it.line == line);
    let step = match *cause {
        Cause::HeldAndLost { number, .. } | Cause::GoesOn { number, .. } => return Some(number),
        Cause::MissingSuccess(line) => {
            on_line(line).find(|it| trail.goal.is_met(trail.case, it.after))
        }
        Cause::IdleMove { step, line, .. } | Cause::WastefulMove { step, line, .. } => {
            on_line(line).find(|it| it.step == step)
        }
        _ => None,
    };
    step.map(|it| it.number)
}

fn is_reference(case: Case, goal: Goal, total: u64, moves: impl Iterator<Item = Move>) -> bool {
    let shortest = shortest_of_solvable(case, goal);
    shortest.moves == total && moves.eq(shortest.pouring.iter(case))
}

fn as_text<S: Serializer>(case: &Case, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(case)
}
