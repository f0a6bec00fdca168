//! Finding the likely cause of a rejection. This happens afterwards and never changes a verdict.
//!
//! A cause is given only if the output supports it, because a false cause is worse than none.

use super::cause::{Cause, Repair};
use super::missing_success;
use super::rejection::{Fault, Rejection};
use super::trail::{Claim, Context, Step, Trail};
use crate::edition::{AnswerFormat, Edition};
use crate::simulator::{Case, Move, State};
use crate::solve::{shortest, shortest_of_solvable};
use crate::text::{Excerpt, name_of_character, nearest_instructions};

/// The longest answer on which repairs are tried. Each try replays the rest of the answer.
const MOST_MOVES_TO_REPAIR: u64 = 200_000;

const PROMPT_ENDINGS: [char; 5] = [':', '：', '?', '？', '>'];
/// The first words, in lower case, of prompts that have none of the `PROMPT_ENDINGS`.
const PROMPT_STARTS: [&str; 6] = ["enter ", "please ", "press ", "请输入", "請輸入", "введите"];
/// The word before the number in a label such as `Case #1`, in lower case and letters only.
const LABELS: [&str; 5] = ["case", "test", "testcase", "scenario", "dataset"];

/// Why the answer in `context` has `fault`.
pub(super) fn find(fault: &Fault, context: &Context) -> Option<Cause> {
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
        Fault::UnknownInstruction(text) | Fault::NotACount(text) => {
            let next_part = match (is_terminated, trail.claim, trail.moves) {
                (false, None, _) => "count",
                (_, _, 0) => "first move",
                _ => "next move",
            };
            unknown_text(text, trail, next_part)
        }
        Fault::NotShortest { .. } | Fault::Differs { .. } => detour(trail),
        Fault::ExtraOutput(text) => extra_output(text, trail, format),
        Fault::TooManyMoves { .. }
        | Fault::FalseImpossible
        | Fault::MissedImpossible { .. }
        | Fault::WrongLength { .. }
        | Fault::Layout(_) => None,
    }
}

/// Sets the cause to "another edition's format", if `other_edition` finds such an edition. That
/// function reads more output, so it is called only if a wrong format could explain the rejection.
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

/// The cause, if what was read as this answer's count seems to belong to the previous case.
fn misplaced_count(context: &Context) -> Option<Cause> {
    let answer = context.answer;
    let previous = context.earlier_answers.last().filter(|last| last.number < answer.number)?;
    let ((line, claim), (previous_line, _)) = (answer.claim?, previous.claim?);
    let end =
        answer.steps().fold(State::EMPTY, |state, made| state.apply(previous.case, made.step));
    if is_length_of_tie(previous, claim) && previous.goal.is_met(previous.case, end) {
        Some(Cause::SecondAnswer(previous.number))
    } else {
        // If this answer's moves stay on that line too, the program prints no line breaks at all,
        // and that is a different mistake.
        let leaves_the_line = answer.steps().last().is_some_and(|step| step.line > line);
        (line == previous_line && leaves_the_line).then_some(Cause::StartsOnSharedLine)
    }
}

/// Whether the case of `trail` has two shortest answers, and `claim` is their length.
fn is_length_of_tie(trail: &Trail, claim: Claim) -> bool {
    shortest(trail.case, trail.goal)
        .is_ok_and(|best| best.tied && claim == Claim::Moves(best.moves))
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
    } else if format.instructions().any(|word| word.as_bytes().eq_ignore_ascii_case(first_word)) {
        return None;
    }
    unknown_text(text, last, "end of the output")
}

fn unmet_goal(trail: &Trail) -> Option<Cause> {
    let Trail { case, goal, state, edition, .. } = *trail;
    if state.a == case.c {
        return Some(Cause::OtherJug);
    }
    let last_held = trail.steps().filter(|step| trail.meets_goal_after(step)).last();
    if let Some(Step { number, line, .. }) = last_held {
        return Some(Cause::HeldAndLost { number, line });
    }
    let last_move = Move::ALL.into_iter().find(|&step| goal.is_met(case, state.apply(case, step)));
    let one_move_short = last_move.map(|step| Cause::OneMoveShort(step, edition));
    needless_move_in_wrong_answer(trail).or(one_move_short)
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

/// Guesses what the unknown `text` is. It stands before the `next_part` of the answer in `trail`.
fn unknown_text(text: &Excerpt, trail: &Trail, next_part: &'static str) -> Option<Cause> {
    let (format, Case { a, b, c }) = (&trail.edition.definition().answer, trail.case);
    let whole = String::from_utf8_lossy(text.bytes()).to_lowercase();
    let line = whole.lines().next()?.trim();
    let numbers = whole.split(|character: char| !character.is_ascii_digit());
    let numbers: Vec<u32> = numbers.filter_map(|digits| digits.parse().ok()).collect();
    let nearest = nearest_instructions(line, format);

    // A prompt without a line feed has the start of the answer on its line.
    let lead = before_answer(line, format).filter(|lead| lead.chars().count() > 1);
    let is_prompt = is_prompt(lead.unwrap_or(line)) && (lead.is_some() || nearest.is_empty());
    // In a script other than Latin, full-width characters are ordinary punctuation.
    let is_other_script = |letter: char| letter.is_alphabetic() && ('Ͱ'..'！').contains(&letter);
    let odd_character = name_of_character(text.bytes()).filter(|_| !line.contains(is_other_script));

    if numbers.ends_with(&[a, b, c]) && odd_character.is_none() {
        Some(Cause::EchoedInput)
    } else if is_label(line, &numbers, trail) {
        Some(Cause::CaseLabel)
    } else if is_prompt && !shows_levels(&numbers, trail) {
        Some(Cause::Prompt(next_part))
    } else if let Some(name) = odd_character {
        Some(Cause::Character(name))
    } else if !nearest.is_empty() {
        Some(Cause::NearInstruction(nearest))
    } else {
        shows_levels(&numbers, trail).then_some(Cause::TraceLine)
    }
}

/// The text before the instruction or count that ends `line`. `line` must be in lower case.
fn before_answer<'a>(line: &'a str, format: &AnswerFormat) -> Option<&'a str> {
    let before_instruction =
        format.instructions().find_map(|words| line.strip_suffix(&words.to_lowercase()));
    let before_count = line.trim_end_matches(|character| matches!(character, '0'..='9' | ' '));
    let has_count = format.terminator().is_none() && before_count.len() < line.len();
    let may_be_moves = format.separator == ' ';
    match before_instruction {
        Some(lead) if !may_be_moves => Some(lead.trim_end()),
        _ => has_count.then_some(before_count),
    }
}

fn is_prompt(text: &str) -> bool {
    // A text with only a number before its colon is more likely a step's number.
    let ends_like_one = text.ends_with(PROMPT_ENDINGS) && text.contains(char::is_alphabetic);
    ends_like_one || PROMPT_STARTS.iter().any(|start| text.starts_with(start))
}

/// Whether `line` starts like `Case #1`, with the case number of `trail` counted from 0 or from 1.
fn is_label(line: &str, numbers: &[u32], trail: &Trail) -> bool {
    let lead = line.split(|character: char| character.is_ascii_digit()).next().unwrap_or_default();
    let word: String = lead.chars().filter(|character| character.is_alphabetic()).collect();
    let is_its_number = |&number: &u32| (trail.number - 1..=trail.number).contains(&number.into());
    (LABELS.contains(&word.as_str()) || lead.trim() == "#")
        && numbers.first().is_some_and(is_its_number)
}

/// Whether `numbers` hold the levels in the jugs, as they are or after one more move.
fn shows_levels(numbers: &[u32], trail: &Trail) -> bool {
    let next_states = Move::ALL.map(|step| trail.state.apply(trail.case, step));
    let mut pairs = numbers.windows(2).map(|pair| State { a: pair[0], b: pair[1] });
    pairs.any(|levels| levels == trail.state || next_states.contains(&levels))
}

/// Why a valid answer is not the shortest, or not the only shortest.
fn detour(trail: &Trail) -> Option<Cause> {
    let shortest = shortest_of_solvable(trail.case, trail.goal);
    if trail.moves == shortest.moves {
        return shortest.tied.then_some(Cause::Tie);
    }
    let first_met = trail.steps().find(|step| trail.meets_goal_after(step));
    if let Some(Step { number, line, .. }) = first_met.filter(|step| step.number == shortest.moves)
    {
        return Some(Cause::GoesOn { number, line });
    }
    let start = trail.steps().next().map(|first| first.step);
    let better = shortest.first_move().filter(|&step| !shortest.tied && Some(step) != start);
    needless_move_in_long_answer(trail)
        .or(better.map(|step| Cause::OtherDirection(step, trail.edition)))
}

/// The first needless move of an answer that is valid but too long.
fn needless_move_in_long_answer(trail: &Trail) -> Option<Cause> {
    first_needless(trail).map(|step| blame_move(trail, step, None))
}

/// The first needless move of an answer that misses the goal. Such moves are legal, so the move is
/// blamed only if a repair at that place makes the answer right.
fn needless_move_in_wrong_answer(trail: &Trail) -> Option<Cause> {
    if !trail.is_whole() || trail.moves > MOST_MOVES_TO_REPAIR {
        return None;
    }
    let needless = first_needless(trail)?;
    let previous = trail.steps().take_while(|step| step.number < needless.number).last();
    let mends = |repair: &Repair| {
        let (start, moves) = match (*repair, previous) {
            (Repair::Replace(step), _) => (needless.before, vec![step]),
            (Repair::Insert(step), _) => (needless.before, vec![step, needless.step]),
            (Repair::ReplacePrevious(step), Some(previous)) => {
                (previous.before, vec![step, needless.step])
            }
            (Repair::ReplacePrevious(_), None) => return false,
            (Repair::Remove, _) => (needless.before, vec![]),
        };
        let rest = trail.steps().skip(needless.number as usize).map(|later| later.step);
        let play = |state: State, step| state.apply(trail.case, step);
        trail.goal.is_met(trail.case, moves.into_iter().chain(rest).fold(start, play))
    };
    let with_a_move = [Repair::Replace, Repair::Insert, Repair::ReplacePrevious];
    let with_a_move = with_a_move.into_iter().flat_map(|repair| Move::ALL.map(repair));
    let repair = [Repair::Remove].into_iter().chain(with_a_move).find(mends)?;
    Some(blame_move(trail, needless, Some(repair)))
}

/// The first move that changes nothing, or that fills or empties a partly full jug.
fn first_needless(trail: &Trail) -> Option<Step> {
    trail.steps().find(|&Step { step, before, after, .. }| {
        let wipes_out = match step {
            Move::FillA | Move::EmptyA => (1..trail.case.a).contains(&before.a),
            Move::FillB | Move::EmptyB => (1..trail.case.b).contains(&before.b),
            Move::PourAB | Move::PourBA => false,
        };
        before == after || wipes_out
    })
}

fn blame_move(trail: &Trail, needless: Step, repair: Option<Repair>) -> Cause {
    let (Step { step, number, line, .. }, edition) = (needless, trail.edition);
    if needless.before == needless.after {
        Cause::IdleMove { step, number, line, repair, edition }
    } else {
        Cause::WastefulMove { step, number, line, repair, edition }
    }
}
