//! One answer as the program printed it, with the levels after each move and the place of the
//! fault. The terminal shows a few of its rows, and html/scripts/frames.js reads it as JSON.

use crate::check::{Audience, Cause, Claim, Examination, Fault, Rejection, Rules, Step, Trail};
use crate::edition::{AnswerFormat, Edition};
use crate::simulator::{Case, Goal, Move, State};
use crate::solve::shortest;
use crate::text::counted;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::ops::Not;

/// The most moves of one answer that a page holds. Pouring one way never takes more than 4,000
/// within the problem's own constraints.
pub const MOST_MOVES: u64 = 10_000;

/// The answer to one case.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    /// The number of the case, from 1.
    pub number: u64,
    #[serde(serialize_with = "as_numbers")]
    pub case: Case,
    #[serde(skip)]
    pub edition: Edition,
    /// Whether C must end in jug B.
    #[serde(skip_serializing_if = "Not::not")]
    pub only_b: bool,
    /// `None` if the moves were not kept.
    pub answer: Option<Route>,
    /// Whether these are the very moves of the reference solver.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_reference: bool,
    /// Why the case has no answer, if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    unsolvable: Option<String>,
    /// The lines that are not moves, in the order of the output.
    pub others: Vec<OtherLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Offence>,
    /// Whether the fault is only that the run ended, so that no line of the output is to blame.
    #[serde(skip_serializing_if = "Not::not")]
    pub is_cut_off: bool,
    /// The number of the move that the likely cause is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<u64>,
    /// The kinds of move that a diagnosis blames, by their places in [`Move::ALL`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blamed: Vec<u8>,
}

/// A line of the output that is no move, or the count that starts an answer.
#[derive(Clone, Debug, Serialize)]
pub struct OtherLine {
    /// How many moves come before it.
    pub moves: u64,
    /// `None` for an answer that comes from no file.
    pub line: Option<u64>,
    /// `None` stands for the end of the output.
    pub text: Option<String>,
    /// The line's meaning, if it is a count or the word for a case without an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    meaning: Option<String>,
}

/// Where the rejection is, and what it says.
#[derive(Clone, Debug, Serialize)]
pub struct Offence {
    #[serde(flatten)]
    pub row: OffendingRow,
    /// The line as it was written, if its layout is the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<String>,
    pub problem: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum OffendingRow {
    /// A move, by its number.
    Move(u64),
    /// One of the other lines, by its index.
    Other(usize),
}

impl OtherLine {
    fn terminator(format: &AnswerFormat, moves: u64, line: Option<u64>) -> Option<OtherLine> {
        Some(OtherLine { moves, line, text: Some(format.terminator()?.to_owned()), meaning: None })
    }

    fn claim(format: &AnswerFormat, claim: Claim, line: Option<u64>) -> OtherLine {
        let (text, meaning) = match claim {
            Claim::Moves(count) => {
                (count.to_string(), format!("it takes {}", counted(count, "move")))
            }
            Claim::Impossible => {
                (format.impossible.unwrap_or_default().to_owned(), "there is no way".to_owned())
            }
        };
        let meaning = Some(format!("The answer says that {meaning}."));
        OtherLine { moves: 0, line, text: Some(text), meaning }
    }
}

impl Replay {
    fn blank(number: u64, case: Case, edition: Edition, goal: Goal) -> Replay {
        Replay {
            number,
            case,
            edition,
            only_b: goal == Goal::B,
            answer: None,
            is_reference: false,
            unsolvable: case.solvable(goal).err().map(|why| why.to_string()),
            others: Vec::new(),
            fault: None,
            is_cut_off: false,
            clue: None,
            blamed: Vec::new(),
        }
    }

    pub fn format(&self) -> &'static AnswerFormat {
        &self.edition.definition().answer
    }

    /// The solver's answer. There are no `moves` if the case cannot be solved.
    pub fn of_solver(number: u64, case: Case, moves: Option<&[Move]>, rules: Rules) -> Replay {
        let mut replay = Replay::blank(number, case, rules.edition, rules.goal);
        let claim = moves.map_or(Claim::Impossible, |moves| Claim::Moves(moves.len() as u64));
        let moves = moves.unwrap_or_default().iter().copied();
        let (format, total) = (replay.format(), moves.len() as u64);
        let terminator = OtherLine::terminator(format, total, None);
        replay.others = vec![terminator.unwrap_or_else(|| OtherLine::claim(format, claim, None))];
        replay.answer = Some(Route::played(case, moves.clone(), total, MOST_MOVES));
        replay.is_reference = is_reference(case, rules.goal, total, moves);
        replay
    }

    /// A right answer of an output.
    pub fn of_trail(trail: &Trail) -> Replay {
        Replay::without_moves(trail).with_moves(trail, &[], MOST_MOVES)
    }

    /// The examined answer, with at most `limit` moves. The move of the likely `cause` is marked.
    pub fn of_examination(
        examination: &Examination,
        cause: Option<&Cause>,
        audience: Audience,
        limit: u64,
    ) -> Option<Replay> {
        let rejection = examination.verdict.rejection();
        let Some(trail) = &examination.trail else {
            let Rejection { number, case, edition, goal, .. } = *rejection?;
            return Some(Replay::blank(number, case, edition, goal));
        };
        let mut replay = Replay::without_moves(trail);
        replay.clue = cause.and_then(|cause| clue(cause, trail));
        let offending = rejection.map(|rejection| replay.mark(rejection, trail, audience));
        let notable: Vec<_> = offending.into_iter().chain(replay.clue).collect();
        Some(replay.with_moves(trail, &notable, limit))
    }

    /// Marks the output as cut off by the end of the run, and not as wrong. The replay then stops
    /// after the last text that arrived, and says `why`.
    pub fn cut_off(&mut self, why: String) {
        let (Some(offence), Some(route)) = (&mut self.fault, &self.answer) else { return };
        let is_at_end = match offence.row {
            OffendingRow::Other(index) => self.others[index].meaning.is_none(),
            OffendingRow::Move(_) => false,
        };
        if !is_at_end {
            offence.row = OffendingRow::Other(self.others.len());
            self.others.push(OtherLine {
                moves: route.total,
                line: None,
                text: None,
                meaning: None,
            });
        }
        offence.problem = why;
        self.is_cut_off = true;
    }

    /// A replay that so far holds only the count or the terminator of `trail`.
    fn without_moves(trail: &Trail) -> Replay {
        let mut replay = Replay::blank(trail.number, trail.case, trail.edition, trail.goal);
        let format = replay.format();
        let claim = trail.claim.map(|(line, claim)| OtherLine::claim(format, claim, Some(line)));
        let terminator = |line| OtherLine::terminator(format, trail.moves, Some(line));
        replay.others.extend(claim.or(trail.success_line.and_then(terminator)));
        replay
    }

    /// Keeps at most `limit` moves, which include those around the `notable` ones.
    fn with_moves(mut self, trail: &Trail, notable: &[u64], limit: u64) -> Replay {
        let steps = select(trail.steps(), trail.moves, notable, limit);
        self.answer = Some(Route { total: trail.moves, steps, has_lines: true });
        let moves = trail.steps().map(|step| step.step);
        self.is_reference = is_reference(trail.case, trail.goal, trail.moves, moves);
        self
    }

    /// Marks the offending line, and returns how many moves have been made there.
    fn mark(&mut self, rejection: &Rejection, trail: &Trail, audience: Audience) -> u64 {
        let (line, state, format) = (rejection.line, rejection.state, self.format());
        let on_line = || trail.steps().filter(|step| step.line == line);
        let step = match rejection.fault {
            Fault::GoalNotMet if format.terminator().is_none() => on_line().last(),
            Fault::Differs { found, .. } => {
                on_line().find(|step| step.after == state && format.spelling(step.step) == found)
            }
            Fault::Layout(..) => on_line().next(),
            _ => None,
        };
        // These faults are about text that follows all the moves and is not in the replay yet.
        let is_new_text = matches!(
            rejection.fault,
            Fault::UnknownInstruction(_)
                | Fault::EarlyEnd
                | Fault::ExtraOutput(_)
                | Fault::NotACount(_)
        );
        let count_or_terminator = self.others.first().filter(|other| other.line == Some(line));
        let (row, moves) = match (step, count_or_terminator) {
            (Some(step), _) => (OffendingRow::Move(step.number), step.number),
            (None, Some(other)) if !is_new_text => (OffendingRow::Other(0), other.moves),
            _ => {
                let earlier = || trail.steps().take_while(|step| step.line < line).last();
                let moves =
                    if is_new_text { trail.moves } else { earlier().map_or(0, |step| step.number) };
                let index = self.others.partition_point(|other| other.line <= Some(line));
                let text = rejection.line_text();
                self.others
                    .insert(index, OtherLine { moves, line: Some(line), text, meaning: None });
                (OffendingRow::Other(index), moves)
            }
        };
        let written =
            rejection.line_text().filter(|_| matches!(rejection.fault, Fault::Layout(..)));
        self.fault = Some(Offence { row, written, problem: rejection.problem(audience) });
        moves
    }
}

/// The number of the move that `cause` is about, if it is about one.
fn clue(cause: &Cause, trail: &Trail) -> Option<u64> {
    match *cause {
        Cause::HeldAndLost { number, .. }
        | Cause::GoesOn { number, .. }
        | Cause::IdleMove { number, .. }
        | Cause::WastefulMove { number, .. } => Some(number),
        Cause::MissingSuccess(line) => {
            let ends_answer =
                |step: &Step| step.line == line && trail.goal.is_met(trail.case, step.after);
            trail.steps().find(ends_answer).map(|step| step.number)
        }
        _ => None,
    }
}

fn is_reference(case: Case, goal: Goal, total: u64, moves: impl Iterator<Item = Move>) -> bool {
    shortest(case, goal).is_ok_and(|best| best.moves == total && moves.eq(best.pouring.iter(case)))
}

fn as_numbers<S: Serializer>(case: &Case, serializer: S) -> Result<S::Ok, S::Error> {
    [case.a, case.b, case.c].serialize(serializer)
}

/// The moves of an answer with the levels that they leave, cut down to what a page can hold.
#[derive(Clone, Debug)]
pub struct Route {
    /// How many moves the answer has, kept or not.
    pub total: u64,
    pub steps: Vec<Step>,
    /// Whether the steps come from a file, so that their lines mean something.
    has_lines: bool,
}

impl Route {
    /// Plays `total` moves from empty jugs, and keeps `limit` of them from the start and the end.
    pub fn played(case: Case, moves: impl Iterator<Item = Move>, total: u64, limit: u64) -> Route {
        let steps = (1..).zip(moves).scan(State::EMPTY, |state, (number, step)| {
            let before = std::mem::replace(state, state.apply(case, step));
            Some(Step { number, line: number, step, before, after: *state })
        });
        Route { total, steps: select(steps, total, &[], limit), has_lines: false }
    }
}

/// To keep pages small, the steps are written in two compact lists.
///
/// - `segments` has a triple for each run of moves without a gap: how many moves come before it;
///   one digit for each move, which is its place in [`Move::ALL`]; and the levels of A and B, first
///   before the run and then after each move.
/// - `lines` has pairs of a move's number and its line. Any other move is on the line after the
///   move before it.
impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let segments = self.steps.chunk_by(|x, y| x.number + 1 == y.number).map(|run| {
            let moves: String = run.iter().map(|step| char::from(b'0' + step.step as u8)).collect();
            let states = [run[0].before].into_iter().chain(run.iter().map(|step| step.after));
            let levels: Vec<_> = states.flat_map(|state| [state.a, state.b]).collect();
            (run[0].number - 1, moves, levels)
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("total", &self.total)?;
        map.serialize_entry("segments", &Vec::from_iter(segments))?;
        if self.has_lines {
            let runs = self.steps.chunk_by(|x, y| y.line - x.line == y.number - x.number);
            let starts = runs.map(|run| (run[0].number, run[0].line));
            map.serialize_entry("lines", &Vec::from_iter(starts))?;
        }
        map.end()
    }
}

/// At most `limit` of `total` steps: the first, the last, and those around each move in `notable`.
fn select(steps: impl Iterator<Item = Step>, total: u64, notable: &[u64], limit: u64) -> Vec<Step> {
    if total <= limit {
        return steps.collect();
    }
    let mut centres: Vec<_> = notable.iter().map(|&number| number.max(1)).collect();
    centres.extend([1, total]);
    centres.sort_unstable();
    centres.dedup();
    let width = (limit / centres.len() as u64).max(1);
    let windows = centres.into_iter().map(|centre| {
        let first = centre.saturating_sub(width / 2).clamp(1, total + 1 - width);
        first..first + width
    });
    let windows: Vec<_> = windows.collect();
    steps.filter(|step| windows.iter().any(|window| window.contains(&step.number))).collect()
}
