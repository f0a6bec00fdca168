//! One answer as the player needs it. scripts/frames.js reads this JSON.

use super::route::{MOST_MOVES, Route, select};
use crate::check::{Cause, Claim, Code, Examination, Fault, Rejection, Rules, Step, Trail};
use crate::edition::{AnswerFormat, Edition};
use crate::simulator::{Case, Goal, Move};
use crate::solve::shortest;
use crate::text::counted;
use serde::{Serialize, Serializer};

/// The answer to one case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    /// The number of the case, from 1.
    pub number: u64,
    #[serde(serialize_with = "as_text")]
    pub case: Case,
    #[serde(skip)]
    pub edition: Edition,
    #[serde(skip)]
    pub goal: Goal,
    /// `None` if the moves were not kept.
    pub answer: Option<Route>,
    /// Whether these are the very moves of the reference solver.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_reference: bool,
    /// Why the case has no answer, if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    unsolvable: Option<String>,
    /// Pairs of a move's number and its line. Any other move is on the line after the move before
    /// it.
    lines: Vec<(u64, u64)>,
    /// In the order of the output.
    others: Vec<OtherLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Offence>,
    /// The number of the move that the likely cause is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<u64>,
    /// The kinds of move that a diagnosis blames, by their places in [`Move::ALL`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blamed: Vec<u8>,
}

/// A line of the output that is no move, or the count that starts an answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct OtherLine {
    /// How many moves come before it.
    moves: u64,
    /// `None` for an answer that comes from no file.
    line: Option<u64>,
    /// `None` stands for the end of the output.
    text: Option<String>,
    /// What it says, if it is a count or the word for a case without an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    meaning: Option<String>,
}

/// Where the rejection is, and what it says.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Offence {
    #[serde(flatten)]
    row: OffendingRow,
    /// The line as it was written, if its layout is the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
    problem: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
enum OffendingRow {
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
        let (answer, is_reference, lines, others, fault, clue, blamed) = Default::default();
        let unsolvable = case.solvable(goal).err().map(|why| why.to_string());
        Replay {
            number,
            case,
            edition,
            goal,
            answer,
            is_reference,
            unsolvable,
            lines,
            others,
            fault,
            clue,
            blamed,
        }
    }

    fn format(&self) -> &'static AnswerFormat {
        &self.edition.definition().answer
    }

    /// The solver's answer, which comes from no file and so has no lines. There are no `moves` if
    /// the case cannot be solved.
    pub fn of_solver(number: u64, case: Case, moves: Option<&[Move]>, rules: Rules) -> Replay {
        let mut replay = Replay::blank(number, case, rules.edition, rules.goal);
        let claim = moves.map_or(Claim::Impossible, |it| Claim::Moves(it.len() as u64));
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

    /// The examined answer of a run with the verdict `code`, with at most `limit` moves.
    pub fn of_examination(examination: &Examination, code: Code, limit: u64) -> Option<Replay> {
        let rejection = examination.verdict.rejection();
        let Some(trail) = &examination.trail else {
            return rejection.map(|it| Replay::blank(it.number, it.case, it.edition, it.goal));
        };
        let mut replay = Replay::without_moves(trail);
        // If the run was cut short, the checker guessed its cause from only a part of the output.
        let is_whole = examination.verdict.code() == code;
        let cause = rejection.filter(|_| is_whole).and_then(|it| it.cause.as_ref());
        replay.clue = cause.and_then(|cause| clue(cause, trail));
        let offending = rejection.map(|rejection| replay.mark(rejection, trail));
        let notable: Vec<_> = offending.into_iter().chain(replay.clue).collect();
        Some(replay.with_moves(trail, &notable, limit))
    }

    /// A replay of `trail` that has no moves yet. It holds only the count or the terminator, if the
    /// answer has one.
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
        let follows = |x: &Step, y: &Step| y.line - x.line == y.number - x.number;
        self.lines = steps.chunk_by(follows).map(|it| (it[0].number, it[0].line)).collect();
        self.answer = Some(Route::new(&steps, trail.moves));
        let moves = trail.steps().map(|it| it.step);
        self.is_reference = is_reference(trail.case, trail.goal, trail.moves, moves);
        self
    }

    /// Marks every move of these kinds as one that a diagnosis blames.
    #[must_use]
    pub fn blaming(self, moves: &[Move]) -> Replay {
        Replay { blamed: moves.iter().map(|&step| step as u8).collect(), ..self }
    }

    /// Takes note that the run crashed or was stopped in the middle of the output's line `line`.
    ///
    /// If that is the offending line, and what arrived of it is the start of an instruction, the
    /// program did nothing wrong there. The line is then shown as cut off.
    #[must_use]
    pub fn cut_off_in(mut self, line: u64, examination: &Examination) -> Replay {
        if let Some(rejection) = examination.verdict.rejection().filter(|it| it.line == line)
            && let Fault::UnknownInstruction(text) | Fault::NotACount(text) = &rejection.fault
            && starts_an_instruction(self.format(), text.bytes())
            && let Some(offence) = &mut self.fault
        {
            offence.problem =
                "This line is cut off: the run ended before the rest of it arrived.".into();
        }
        self
    }

    /// Marks the offending line, and returns how many moves have been made there.
    fn mark(&mut self, rejection: &Rejection, trail: &Trail) -> u64 {
        let (line, state, format) = (rejection.line, rejection.state, self.format());
        let on_line = || trail.steps().filter(|it| it.line == line);
        let step = match rejection.fault {
            Fault::GoalNotMet if format.terminator().is_none() => on_line().last(),
            Fault::Differs { found, .. } => {
                on_line().find(|it| it.after == state && format.spelling(it.step) == found)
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
        let count_or_terminator = self.others.first().filter(|it| it.line == Some(line));
        let (row, moves) = match (step, count_or_terminator) {
            (Some(step), _) => (OffendingRow::Move(step.number), step.number),
            (None, Some(other)) if !is_new_text => (OffendingRow::Other(0), other.moves),
            _ => {
                let earlier = || trail.steps().take_while(|it| it.line < line).last();
                let moves =
                    if is_new_text { trail.moves } else { earlier().map_or(0, |it| it.number) };
                let index = self.others.partition_point(|it| it.line <= Some(line));
                let text = rejection.line_text();
                self.others
                    .insert(index, OtherLine { moves, line: Some(line), text, meaning: None });
                (OffendingRow::Other(index), moves)
            }
        };
        let written =
            rejection.line_text().filter(|_| matches!(rejection.fault, Fault::Layout(..)));
        self.fault = Some(Offence { row, written, problem: rejection.problem() });
        moves
    }
}

fn starts_an_instruction(format: &AnswerFormat, text: &[u8]) -> bool {
    let mut starts = format.instructions().filter_map(|it| it.as_bytes().get(..text.len()));
    starts.any(|start| start.eq_ignore_ascii_case(text))
}

/// The number of the move that `cause` is about, if it is about one.
fn clue(cause: &Cause, trail: &Trail) -> Option<u64> {
    match *cause {
        Cause::HeldAndLost { number, .. }
        | Cause::GoesOn { number, .. }
        | Cause::IdleMove { number, .. }
        | Cause::WastefulMove { number, .. } => Some(number),
        Cause::MissingSuccess(line) => {
            let meets_goal = |it: &Step| trail.goal.is_met(trail.case, it.after);
            trail.steps().find(|it| it.line == line && meets_goal(it)).map(|it| it.number)
        }
        _ => None,
    }
}

fn is_reference(case: Case, goal: Goal, total: u64, moves: impl Iterator<Item = Move>) -> bool {
    shortest(case, goal).is_ok_and(|it| it.moves == total && moves.eq(it.pouring.iter(case)))
}

fn as_text<S: Serializer>(case: &Case, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(case)
}
