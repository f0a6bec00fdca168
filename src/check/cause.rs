//! The likely cause of a rejection. It is worked out afterwards and never changes a verdict.
//!
//! A cause is given only where the output bears it out, because a false cause is worse than none.

use super::{Claim, Fault, Rejection, Repair, Step, Trail, missing_success, needless_move};
use crate::edition::{AnswerFormat, Edition};
use crate::simulator::{Case, Move, State};
use crate::solve::{shortest, shortest_of_solvable};
use crate::text::{Excerpt, name_of_character, nearest_instructions};

/// Who reads a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// An online judge, which takes only ASCII.
    Judge,
    /// Whoever typed the command. Text of any script is quoted as it is.
    User,
    /// The author of a graded program, who cannot change our flags and is not told of them.
    Student,
}

/// What probably went wrong in the program. A variant that names a move holds the edition, which
/// says how to spell it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error("C is in the other jug")]
    OtherJug,
    #[error("C was held after move {number} (line {line}) and then lost")]
    HeldAndLost { number: u64, line: u64 },
    #[error("success is missing after line {0}")]
    MissingSuccess(u64),
    #[error("success is doubled")]
    DoubledSuccess,
    #[error("success is doubled, or this answer has no moves")]
    BareSuccess,
    #[error("the output is empty")]
    EmptyOutput,
    #[error("only the first case is answered; read cases until the input ends")]
    OneCaseOnly,
    #[error("there are more answers than cases; check the test for the end of the input")]
    ExtraAnswer,
    #[error("did you mean \"{}\"?", .0.join("\" or \""))]
    NearInstruction(Vec<&'static str>),
    #[error("it holds {0}")]
    Character(&'static str),
    #[error("the input was echoed, or the files are swapped")]
    EchoedInput,
    #[error("{} changes nothing{}", place(*.edition, *.step, *.number, *.line), remedy(*.edition, *.repair))]
    IdleMove { step: Move, number: u64, line: u64, repair: Option<Repair>, edition: Edition },
    #[error("{} wipes out a measured amount{}", place(*.edition, *.step, *.number, *.line), remedy(*.edition, *.repair))]
    WastefulMove { step: Move, number: u64, line: u64, repair: Option<Repair>, edition: Edition },
    #[error("one more move, {}, would reach it", quoted(*.1, *.0))]
    OneMoveShort(Move, Edition),
    #[error("the goal is already met after move {number} (line {line})")]
    GoesOn { number: u64, line: u64 },
    #[error("starting with {} is shorter", quoted(*.1, *.0))]
    OtherDirection(Move, Edition),
    #[error("this case has two shortest answers, which --tie-free data avoids")]
    Tie,
    #[error("case {0} has two shortest answers, and gets a second one; print only one")]
    SecondAnswer(u64),
    #[error("the count is missing before the moves")]
    MissingCount,
    #[error("this answer starts on the line of the one before it")]
    StartsOnSharedLine,
    #[error("the output is in the format of {}; try --edition {}", .0.definition().title, .0)]
    OtherEdition(Edition),
}

fn quoted(edition: Edition, step: Move) -> String {
    format!("\"{}\"", edition.definition().answer.name_of(step))
}

/// Names a move for a message: by its line or, where a whole answer is on one line, by its number.
fn place(edition: Edition, step: Move, number: u64, line: u64) -> String {
    match edition.definition().answer.separator {
        '\n' => format!("{} on line {line}", quoted(edition, step)),
        _ => format!("move {number}, {},", quoted(edition, step)),
    }
}

fn remedy(edition: Edition, repair: Option<Repair>) -> String {
    let change = match repair {
        None => return String::new(),
        Some(Repair::Remove) => "without it".to_owned(),
        Some(Repair::Replace(step)) => format!("with {} in its place", quoted(edition, step)),
        Some(Repair::Insert(step)) => format!("with {} before it", quoted(edition, step)),
        Some(Repair::ReplacePrevious(step)) => {
            format!("with {} in place of the move before it", quoted(edition, step))
        }
    };
    format!(", and {change} the moves would measure C")
}

impl Cause {
    /// The same as `Display`, but without our flags for a student.
    pub fn describe(&self, audience: Audience) -> String {
        match (self, audience) {
            (Cause::Tie, Audience::Student) => {
                "this case has two shortest answers, and only one of them is expected".to_owned()
            }
            (Cause::OtherEdition(edition), Audience::Student) => {
                let title = edition.definition().title;
                format!("the output is in the format of {title}, another version of this problem")
            }
            _ => self.to_string(),
        }
    }

    /// A few words for the causes that name a mistake better than the broken rule does.
    pub(super) fn kind(&self) -> Option<&'static str> {
        Some(match self {
            Cause::OtherJug => "C is in the other jug",
            Cause::HeldAndLost { .. } => "C was held and then lost",
            Cause::MissingSuccess(_) => "success is missing",
            Cause::DoubledSuccess => "success is doubled",
            Cause::BareSuccess => "success is doubled, or an answer has no moves",
            Cause::EmptyOutput => "no output",
            Cause::OneCaseOnly => "only the first case is answered",
            Cause::NearInstruction(_) => "a misspelt instruction",
            Cause::Character(_) => "an invisible character",
            Cause::EchoedInput => "the input was echoed",
            Cause::SecondAnswer(_) => "two answers to one case",
            Cause::MissingCount => "the count is missing",
            Cause::OtherEdition(_) => "the format of another edition",
            _ => return None,
        })
    }
}

/// What surrounds a rejected answer.
pub(super) struct Context<'a> {
    /// The answers just before it, which were accepted.
    pub earlier_answers: &'a [Trail],
    pub answer: &'a Trail,
    /// The cases just after its own.
    pub later_cases: &'a [Case],
    /// Whether the input has more cases than those.
    pub input_goes_on: bool,
}

/// Why the answer in `context` has `fault`.
pub(super) fn likely_cause(fault: &Fault, context: &Context) -> Option<Cause> {
    let trail = context.answer;
    let format = &trail.edition.definition().answer;
    let is_terminated = format.terminator().is_some();
    let lost_its_place = || match is_terminated {
        true => missing_success::find(fault, context).map(Cause::MissingSuccess),
        false => misplaced_count(context),
    };
    match fault {
        Fault::GoalNotMet if is_terminated && trail.moves == 0 && trail.number > 1 => {
            Some(Cause::BareSuccess)
        }
        Fault::GoalNotMet => lost_its_place().or_else(|| unmet_goal(trail)),
        Fault::EarlyEnd => lost_its_place().or_else(|| early_end(trail)),
        Fault::TooFewMoves { .. } => lost_its_place(),
        Fault::NotACount(text) if format.move_in(text.bytes()).is_some() => {
            Some(Cause::MissingCount)
        }
        Fault::UnknownInstruction(text) | Fault::NotACount(text) => unknown_text(text, trail),
        Fault::NotShortest { .. } | Fault::Differs { .. } => detour(trail),
        Fault::ExtraOutput(text) => extra_output(text, trail, format),
        Fault::TooManyMoves { .. }
        | Fault::FalseImpossible
        | Fault::MissedImpossible { .. }
        | Fault::WrongLength { .. }
        | Fault::Layout(_) => None,
    }
}

/// Makes the output's format the cause, if `other_edition` finds it to be another edition's. That
/// reads more of the output, so it is asked only about rejections that a wrong format can explain.
pub(super) fn blame_other_edition(
    rejection: &mut Rejection,
    other_edition: impl FnOnce() -> Option<Edition>,
) {
    let may_be_the_format = match rejection.edition.definition().answer.terminator() {
        Some(_) => rejection.number == 1 && matches!(rejection.fault, Fault::UnknownInstruction(_)),
        // Another edition's count can pass for the whole first answer.
        None => rejection.number <= 2,
    };
    if may_be_the_format
        && rejection.cause != Some(Cause::EchoedInput)
        && let Some(edition) = other_edition()
    {
        rejection.cause = Some(Cause::OtherEdition(edition));
    }
}

/// Signs that what was read as this answer's count belongs to the case before.
fn misplaced_count(context: &Context) -> Option<Cause> {
    let (previous, answer) = (context.earlier_answers.last()?, context.answer);
    let ((line, claim), (previous_line, _)) = (answer.claim?, previous.claim?);
    let end = answer.steps().fold(State::EMPTY, |state, it| state.apply(previous.case, it.step));
    if is_length_of_tie(previous, claim) && previous.goal.is_met(previous.case, end) {
        Some(Cause::SecondAnswer(previous.number))
    } else {
        // If this answer's moves stay on that line too, the program prints no line breaks at all,
        // and that is a different mistake.
        let leaves_the_line = answer.steps().last().is_some_and(|it| it.line > line);
        (line == previous_line && leaves_the_line).then_some(Cause::StartsOnSharedLine)
    }
}

/// Whether the case of `trail` has two shortest answers, and `claim` is their length.
fn is_length_of_tie(trail: &Trail, claim: Claim) -> bool {
    shortest(trail.case, trail.goal).is_ok_and(|it| it.tied && claim == Claim::Moves(it.moves))
}

fn extra_output(text: &Excerpt, last: &Trail, format: &AnswerFormat) -> Option<Cause> {
    let bytes = text.bytes();
    let first_word = bytes.split(u8::is_ascii_whitespace).next()?;
    if let Some(terminator) = format.terminator() {
        if bytes == terminator.as_bytes() {
            return Some(Cause::DoubledSuccess);
        } else if format.move_in(bytes).is_some() {
            return Some(Cause::ExtraAnswer);
        }
    } else if let Some(count) = format.count_in(first_word) {
        return is_length_of_tie(last, Claim::Moves(count))
            .then_some(Cause::SecondAnswer(last.number));
    } else if format.instructions().any(|it| it.as_bytes().eq_ignore_ascii_case(first_word)) {
        return None;
    }
    unknown_text(text, last)
}

fn unmet_goal(trail: &Trail) -> Option<Cause> {
    let Trail { case, goal, state, edition, .. } = *trail;
    if state.a == case.c {
        return Some(Cause::OtherJug);
    }
    let last_held = trail.steps().filter(|it| trail.meets_goal_after(it)).last();
    if let Some(Step { number, line, .. }) = last_held {
        return Some(Cause::HeldAndLost { number, line });
    }
    let last_move = Move::ALL.into_iter().find(|&step| goal.is_met(case, state.apply(case, step)));
    let one_move_short = last_move.map(|step| Cause::OneMoveShort(step, edition));
    needless_move::in_wrong_answer(trail).or(one_move_short)
}

fn early_end(trail: &Trail) -> Option<Cause> {
    let reads_to_the_end = !trail.edition.definition().input.limits_cases();
    match (trail.steps().last(), trail.number) {
        (Some(last), _) => {
            trail.meets_goal_after(&last).then_some(Cause::MissingSuccess(last.line))
        }
        (None, 1) => Some(Cause::EmptyOutput),
        (None, 2) if reads_to_the_end => Some(Cause::OneCaseOnly),
        (None, _) => None,
    }
}

fn unknown_text(text: &Excerpt, trail: &Trail) -> Option<Cause> {
    let (line, Case { a, b, c }) = (String::from_utf8_lossy(text.bytes()), trail.case);
    let numbers =
        line.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<u32>().ok());
    if let Some(name) = name_of_character(text.bytes()) {
        Some(Cause::Character(name))
    } else if numbers.collect::<Vec<_>>().ends_with(&[a, b, c]) {
        Some(Cause::EchoedInput)
    } else {
        let nearest =
            nearest_instructions(line.lines().next()?, &trail.edition.definition().answer);
        (!nearest.is_empty()).then_some(Cause::NearInstruction(nearest))
    }
}

/// Why a valid answer is not the shortest, or not the only shortest.
fn detour(trail: &Trail) -> Option<Cause> {
    let shortest = shortest_of_solvable(trail.case, trail.goal);
    if trail.moves == shortest.moves {
        return shortest.tied.then_some(Cause::Tie);
    }
    let first_met = trail.steps().find(|step| trail.meets_goal_after(step));
    if let Some(Step { number, line, .. }) = first_met.filter(|it| it.number == shortest.moves) {
        return Some(Cause::GoesOn { number, line });
    }
    let start = trail.steps().next().map(|it| it.step);
    let better = shortest.first_move().filter(|&it| !shortest.tied && Some(it) != start);
    needless_move::in_long_answer(trail)
        .or(better.map(|it| Cause::OtherDirection(it, trail.edition)))
}
