//! The likely cause of a rejection. It is worked out afterwards and never changes a verdict.

use super::{Fault, Step, Trail};
use crate::simulator::{Case, Direction, Move, State};
use crate::solve::shortest_of_solvable;
use crate::text::{Excerpt, Token, name_of_character, nearest_instructions};

/// How many moves that meet the goal are tried as the place of a missing `success`.
const PLACES_TRIED: usize = 8;

/// What probably went wrong in the program.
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
    #[error(
        "\"{step}\" on line {line} changes nothing, so a move may be missing or wrong before it"
    )]
    IdleMove { step: Move, line: u64 },
    #[error(
        "\"{step}\" on line {line} wipes out a measured amount, so a move may be missing or wrong before it"
    )]
    WastefulMove { step: Move, line: u64 },
    #[error("one more move, \"{0}\", would reach it")]
    OneMoveShort(Move),
    #[error("the goal is already met after move {number} (line {line})")]
    GoesOn { number: u64, line: u64 },
    #[error("starting with \"{0}\" is shorter")]
    OtherDirection(Move),
    #[error("this case has two shortest answers, which --tie-free data avoids")]
    Tie,
}

impl Cause {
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
            _ => return None,
        })
    }
}

/// Why the answer in `trail` has `fault`, given the answer before it and the case after it.
pub(super) fn of_answer(
    fault: &Fault,
    trail: &Trail,
    previous: &Trail,
    next: Option<Case>,
) -> Option<Cause> {
    let missing_success = || {
        let here = next.and_then(|next| runs_into(trail, next));
        let earlier = || runs_into(previous, trail.case).filter(|it| it.ends_there);
        here.or_else(earlier).map(|it| Cause::MissingSuccess(it.line))
    };
    match fault {
        Fault::GoalNotMet if trail.moves == 0 && trail.number > 1 => Some(Cause::BareSuccess),
        Fault::GoalNotMet => missing_success().or_else(|| unmet_goal(trail)),
        Fault::EarlyEnd => missing_success().or_else(|| early_end(trail)),
        Fault::UnknownInstruction(text) => unknown_text(text, trail.case),
        Fault::NotShortest { .. } | Fault::Differs { .. } => detour(trail),
        Fault::ExtraOutput(_) | Fault::Layout(_) => None,
    }
}

/// Why `token` follows the last answer.
pub(super) fn of_extra_output(token: &Token, last: &Trail) -> Option<Cause> {
    match token {
        Token::Success => Some(Cause::DoubledSuccess),
        Token::Unknown(text) => unknown_text(text, last.case),
        _ => Some(Cause::ExtraAnswer),
    }
}

fn meets_goal(trail: &Trail, step: &Step) -> bool {
    trail.goal.is_met(trail.case, step.after)
}

/// The place where one answer seems to run into the next.
struct Seam {
    line: u64,
    /// Whether the second answer is complete exactly where the moves end.
    ends_there: bool,
}

/// Finds a move that meets the goal and after which the moves, played from empty jugs, answer `next`
/// and then end or start afresh.
fn runs_into(trail: &Trail, next: Case) -> Option<Seam> {
    let starts_answer = |step| matches!(step, Move::FillA | Move::FillB);
    let places = trail.unbroken_steps().zip(trail.unbroken_steps().skip(1));
    let places = places.filter(|(step, then)| meets_goal(trail, step) && starts_answer(then.step));
    let seams = places.take(PLACES_TRIED).filter_map(|(place, _)| {
        let (mut state, mut ends_there, mut runs_on) = (State::EMPTY, false, false);
        for later in trail.unbroken_steps().skip(place.number as usize) {
            runs_on |= ends_there && starts_answer(later.step);
            let before = state;
            state = before.apply(next, later.step);
            // An answer ends with the move that brings C about, not with one that lets it be.
            let [in_a, in_b] = [(before.a, state.a), (before.b, state.b)]
                .map(|(old, new)| old != new && new == next.c);
            ends_there = (in_a || in_b) && trail.goal.is_met(next, state);
        }
        (ends_there || runs_on).then_some(Seam { line: place.line, ends_there })
    });
    seams.min_by_key(|seam| !seam.ends_there)
}

fn unmet_goal(trail: &Trail) -> Option<Cause> {
    let Trail { case, goal, state, .. } = *trail;
    if state.a == case.c {
        return Some(Cause::OtherJug);
    } else if let Some(Step { number, line, .. }) =
        trail.steps().filter(|it| meets_goal(trail, it)).last()
    {
        return Some(Cause::HeldAndLost { number, line });
    }
    let last_move = Move::ALL.into_iter().find(|&step| goal.is_met(case, state.apply(case, step)));
    first_needless_move(trail).or(last_move.map(Cause::OneMoveShort))
}

/// The first move that no shortest answer would make.
fn first_needless_move(trail: &Trail) -> Option<Cause> {
    trail.steps().find_map(|Step { step, line, before, after, .. }| {
        let (level, capacity) =
            if before.a != after.a { (before.a, trail.case.a) } else { (before.b, trail.case.b) };
        if before == after {
            Some(Cause::IdleMove { step, line })
        } else if Direction::of(step).is_none() && (1..capacity).contains(&level) {
            Some(Cause::WastefulMove { step, line })
        } else {
            None
        }
    })
}

fn early_end(trail: &Trail) -> Option<Cause> {
    match (trail.steps_before(u64::MAX, 1).pop(), trail.number) {
        (Some(last), _) => meets_goal(trail, &last).then_some(Cause::MissingSuccess(last.line)),
        (None, 1) => Some(Cause::EmptyOutput),
        (None, 2) => Some(Cause::OneCaseOnly),
        (None, _) => None,
    }
}

fn unknown_text(text: &Excerpt, case: Case) -> Option<Cause> {
    let line = String::from_utf8_lossy(text.bytes());
    let numbers =
        line.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<u32>().ok());
    if let Some(name) = name_of_character(text.bytes()) {
        Some(Cause::Character(name))
    } else if numbers.collect::<Vec<_>>().ends_with(&[case.a, case.b, case.c]) {
        Some(Cause::EchoedInput)
    } else {
        let nearest = nearest_instructions(line.lines().next()?);
        (!nearest.is_empty()).then_some(Cause::NearInstruction(nearest))
    }
}

/// Why a valid answer is not the shortest, or not the only shortest.
fn detour(trail: &Trail) -> Option<Cause> {
    let shortest = shortest_of_solvable(trail.case, trail.goal);
    let first_met = trail.steps().find(|step| meets_goal(trail, step));
    if trail.moves == shortest.moves {
        shortest.tied.then_some(Cause::Tie)
    } else if let Some(Step { number, line, .. }) =
        first_met.filter(|it| it.number == shortest.moves)
    {
        Some(Cause::GoesOn { number, line })
    } else {
        let start = trail.steps().next().map(|it| it.step);
        let better = shortest.first_move().filter(|&it| !shortest.tied && Some(it) != start);
        first_needless_move(trail).or(better.map(Cause::OtherDirection))
    }
}
