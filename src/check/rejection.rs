//! The evidence for WA and PE, and its wording.

use super::cause::{Audience, Cause};
use super::trail::Trail;
use crate::edition::{AnswerFormat, Edition, MOST_COUNT_DIGITS};
use crate::simulator::{Case, CaseError, Goal, Move, State};
use crate::solve::shortest_of_solvable;
use crate::text::{Excerpt, LayoutFault, counted};
use std::fmt;

/// How many moves of a shortest answer a message lists.
const MOVES_LISTED: usize = 8;

/// Where and why an output was rejected. `Display` gives one line of ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// The number of the case, from 1.
    pub number: u64,
    /// The case itself.
    pub case: Case,
    /// The offending line of the output, from 1.
    pub line: u64,
    /// What the jugs held there.
    pub state: State,
    #[doc(hidden)]
    pub edition: Edition,
    #[doc(hidden)]
    pub goal: Goal,
    #[doc(hidden)]
    pub fault: Fault,
    #[doc(hidden)]
    pub cause: Option<Cause>,
    pub(super) last_move: Option<Move>,
}

/// A broken rule, and the line that it is reported on.
pub(super) type Breach = (u64, Fault);

/// The rule that an output broke.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Fault {
    /// The answer ended without the goal being met.
    GoalNotMet,
    /// This text is no instruction.
    UnknownInstruction(Excerpt),
    /// The output ended before the case's `success` or, where answers start with a count, before
    /// that count.
    EarlyEnd,
    /// This text follows the last answer.
    ExtraOutput(Excerpt),
    /// The answer is valid, but has more `moves` than the `shortest`.
    NotShortest { moves: u64, shortest: u64 },
    /// The answer is valid, but has the instruction `found` where the jury's has `expected`.
    Differs { found: &'static str, expected: &'static str },
    /// This text stands where the answer's count should.
    NotACount(Excerpt),
    /// Fewer `moves` follow than the `count` says.
    TooFewMoves { count: u64, moves: u64 },
    /// More `moves` follow than the `count` says.
    TooManyMoves { count: u64, moves: u64 },
    /// Only a length is wanted, and `count` is not that of a shortest answer.
    WrongLength { count: u64 },
    /// The answer calls a solvable case impossible.
    FalseImpossible,
    /// The answer starts with a `count`, although the case is unsolvable for the reason `why`.
    MissedImpossible { count: u64, why: CaseError },
    /// The words are right, but this line breaks the strict layout.
    Layout(LayoutFault),
}

#[doc(hidden)]
impl Rejection {
    /// A rejection of the answer in `trail` as it stands, still without a cause.
    pub(super) fn of(trail: &Trail, line: u64, fault: Fault) -> Rejection {
        let Trail { number, case, edition, goal, state, .. } = *trail;
        let last_move = trail.last_move();
        Rejection { number, case, line, state, edition, goal, fault, cause: None, last_move }
    }

    fn format(&self) -> &'static AnswerFormat {
        &self.edition.definition().answer
    }

    /// The offending line, safe to print, unless the output ended before it. If a whole answer is
    /// on that line, only the offending part is returned.
    pub fn line_text(&self) -> Option<String> {
        let format = self.format();
        Some(match &self.fault {
            Fault::GoalNotMet | Fault::NotShortest { .. }
                if let Some(word) = format.terminator() =>
            {
                word.to_owned()
            }
            Fault::GoalNotMet => {
                self.last_move.map_or("0", |step| format.spelling(step)).to_owned()
            }
            Fault::NotShortest { moves: count, .. }
            | Fault::TooFewMoves { count, .. }
            | Fault::TooManyMoves { count, .. }
            | Fault::WrongLength { count }
            | Fault::MissedImpossible { count, .. } => count.to_string(),
            Fault::UnknownInstruction(text)
            | Fault::ExtraOutput(text)
            | Fault::NotACount(text)
            | Fault::Layout(LayoutFault { text, .. }) => text.readable(),
            Fault::Differs { found, .. } => (*found).to_owned(),
            Fault::FalseImpossible => format.impossible?.to_owned(),
            Fault::EarlyEnd => return None,
        })
    }

    /// The case, the line and what is wrong there, without the cause.
    pub fn placed_problem(&self, audience: Audience) -> String {
        let Rejection { number, case, line, .. } = self;
        format!("case {number} ({case}), line {line}: {}", self.problem(audience))
    }

    /// What is wrong with the offending line, without its place or cause.
    pub fn problem(&self, audience: Audience) -> String {
        let quote = |text: &Excerpt| match audience {
            Audience::Judge => text.to_string(),
            Audience::User | Audience::Student => text.quoted_readably(),
        };
        let names_flags = audience != Audience::Student;
        let Rejection { case, state, goal, .. } = *self;
        let needed = format!("{} is needed in {goal}", case.c);
        let (terminator, impossible) = (self.format().terminator(), self.format().impossible);
        let impossible = impossible.unwrap_or_default();
        let complaint = match (&self.fault, terminator) {
            (Fault::GoalNotMet, Some(word)) => format!("{word} with {state}, but {needed}"),
            (Fault::GoalNotMet, None) => format!("the moves end with {state}, but {needed}"),
            (Fault::UnknownInstruction(text), _) => {
                format!("{} is not an instruction ({state}, {needed})", quote(text))
            }
            (Fault::EarlyEnd, None) => "output ends early, before this case's answer".to_owned(),
            (Fault::EarlyEnd, _) if goal.is_met(case, state) => {
                format!("output ends early with {state}")
            }
            (Fault::EarlyEnd, _) => format!("output ends early with {state}, but {needed}"),
            (Fault::ExtraOutput(text), Some(word)) => {
                format!("{} follows the last {word} ({state})", quote(text))
            }
            (Fault::ExtraOutput(text), None) => format!("{} follows the last answer", quote(text)),
            (Fault::NotShortest { moves, shortest }, _) => {
                let is_a_flag = names_flags && !self.edition.definition().shortest;
                let rule = if is_a_flag { "--shortest needs" } else { "a shortest answer has" };
                format!("{} to reach {state}, but {rule} {shortest}", counted(*moves, "move"))
            }
            (Fault::Differs { found, expected }, _) => {
                let rule = match names_flags {
                    true => "--exact needs the jury's",
                    false => "the expected answer has",
                };
                format!("valid, but \"{found}\" ({state}) where {rule} \"{expected}\"")
            }
            (Fault::NotACount(text), _) => self.not_a_count(text.bytes(), &quote(text)),
            (Fault::TooFewMoves { count, moves } | Fault::TooManyMoves { count, moves }, _) => {
                format!("the count is {count}, but the answer has {}", counted(*moves, "move"))
            }
            (Fault::WrongLength { count }, _) => {
                format!("the output says {count}, but {}", self.right_answer())
            }
            (Fault::FalseImpossible, _) => {
                format!(
                    "\"{impossible}\" says that there is no answer, but {}",
                    self.right_answer()
                )
            }
            (Fault::MissedImpossible { count, .. }, _) => {
                format!("the output says {}, but {}", counted(*count, "move"), self.right_answer())
            }
            (Fault::Layout(LayoutFault { untidiness, text }), _) => {
                let place =
                    if text.bytes().is_empty() { String::new() } else { format!(" in {text}") };
                let remedy = if names_flags { "--lenient accepts it" } else { untidiness.remedy() };
                format!("{}{place}; {remedy}", untidiness.describe())
            }
        };
        complaint + &self.right_length()
    }

    fn not_a_count(&self, bytes: &[u8], text: &str) -> String {
        let word = bytes.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let is_number = |digits: &[u8]| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
        match (word, self.format().impossible) {
            ([b'-', digits @ ..], _) if is_number(digits) => {
                format!("the count {text} is negative")
            }
            ([b'0', _, ..], _) if is_number(word) => format!("the count {text} has a leading zero"),
            _ if is_number(word) && word.len() > MOST_COUNT_DIGITS => {
                format!("the count {text} is huge: over {MOST_COUNT_DIGITS} digits")
            }
            (_, Some(word)) => format!("{text} is neither a count of moves nor \"{word}\""),
            (_, None) => format!("{text} is not a count of moves"),
        }
    }

    /// A last clause that gives the right answer, for editions that print only a length. Their
    /// output has no moves to show what went wrong, so the clause is added to the messages that do
    /// not already state the answer.
    fn right_length(&self) -> String {
        match self.fault {
            Fault::NotACount(_) | Fault::EarlyEnd if self.format().moves.is_none() => {
                format!(", and {}", self.right_answer())
            }
            _ => String::new(),
        }
    }

    /// A clause that shows a shortest answer, or says why there is none.
    fn right_answer(&self) -> String {
        let (case, goal, format) = (self.case, self.goal, self.format());
        if let Err(why) = case.solvable(goal) {
            return format!("the answer is \"{}\": {why}", format.impossible.unwrap_or_default());
        }
        let way = shortest_of_solvable(case, goal).pouring;
        let moves: Vec<_> =
            way.iter(case).take(MOVES_LISTED).map(|step| format.name_of(step)).collect();
        let (source, target) = way.direction.orient('A', 'B');
        let rest = match way.moves > MOVES_LISTED as u64 {
            true => format!(", and so on from {source} into {target}, until {}", way.end),
            false => String::new(),
        };
        let moves =
            if moves.is_empty() { "the jugs start empty".to_owned() } else { moves.join(", ") };
        format!("a shortest way takes {}: {moves}{rest}", counted(way.moves, "move"))
    }

    /// A few words that rejections of the same kind share.
    pub fn kind(&self) -> &'static str {
        match &self.fault {
            Fault::NotShortest { .. } => "longer than the shortest answer",
            Fault::Differs { .. } => "valid, but not the jury's answer",
            Fault::Layout(fault) => fault.untidiness.describe(),
            _ if let Some(kind) = self.cause.as_ref().and_then(Cause::kind) => kind,
            Fault::GoalNotMet => "the moves do not measure C",
            Fault::UnknownInstruction(_) => "text that is no instruction",
            Fault::EarlyEnd => "output ends early",
            Fault::ExtraOutput(_) => "output after the last case",
            Fault::NotACount(_) => "text that is no count",
            Fault::TooFewMoves { .. } | Fault::TooManyMoves { .. } => {
                "the count disagrees with the moves"
            }
            Fault::WrongLength { .. } => "not the length of a shortest answer",
            Fault::FalseImpossible => "a solvable case is called impossible",
            Fault::MissedImpossible { .. } => "an impossible case gets an answer",
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.placed_problem(Audience::Judge))?;
        self.cause.iter().try_for_each(|cause| write!(f, "; {cause}"))
    }
}
