//! Patterns in what a program prints: `endless-output` and `wrong-count`.

use super::diagnosis::{Diagnosis, Evidence, Kind, ordinary_cases};
use crate::check::{Fault, Rejection, Step};
use crate::simulator::{Case, Direction, Goal};
use crate::solve::{pourings, shortest};
use crate::text::counted;
use crate::toolkit::attempt::{Attempt, Runner};
use itertools::Itertools;
use std::time::Duration;

/// A loop is looked for among this many moves from the start of an answer.
const MOVES_SEARCHED: usize = 30_000;
/// A sequence of moves counts as a loop once it has occurred this many times in a row.
const LEAST_ROUNDS: usize = 4;
/// How many moves of a loop a message lists.
const MOVES_LISTED: usize = 8;

/// A pattern is named only if it explains at least this many wrong counts.
const LEAST_WRONG_COUNTS: usize = 5;
const SOLVABLE_TRIED: usize = 24;
/// How many unsolvable cases are tried of each kind: C fits a jug, and C fits neither.
const UNSOLVABLE_TRIED: usize = 6;
/// A run on one small case counts as endless after this time, or after four times the time of an
/// ordinary run if that is longer.
const LEAST_TIME: Duration = Duration::from_millis(100);
const LARGEST_JUG: u32 = 30;

/// The program prints the same moves again and again, until a limit stops it.
pub(super) fn endless_output(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let attempt = &evidence.failing.attempt;
    let trail = attempt.examination.trail.as_ref()?;
    if !attempt.may_be_endless() || trail.success_line.is_some() {
        return None;
    }
    // The trail may lack its middle, so only its unbroken start is searched.
    let start = trail.steps().zip(1..).take_while(|(step, number)| step.number == *number);
    let start = start.map(|(step, _)| step).take(MOVES_SEARCHED).collect_vec();
    let (first, round) = last_loop(&start)?;
    let keeps_to_it = |step: Step| {
        let expected = &round[(step.number as usize - 1 - first) % round.len()];
        is_same_move(&step, expected)
    };
    if !trail.steps().skip(first).all(keeps_to_it) {
        return None;
    }

    let format = &runner.rules.edition.definition().answer;
    let names = round.iter().take(MOVES_LISTED).map(|step| format.name_of(step.step));
    let listed = names.chain((round.len() > MOVES_LISTED).then(|| "...".to_owned())).join(", ");
    let goal = match start.iter().find(|step| trail.goal.is_met(trail.case, step.after)) {
        Some(step) => format!("C is reached after move {}, but it does not stop", step.number),
        None => "C is never reached".to_owned(),
    };
    let message = format!(
        "on {} it repeats the same {} from move {} on, until it is stopped: {listed}; {goal}",
        trail.case,
        if round.len() == 1 { "move".to_owned() } else { counted(round.len() as u64, "move") },
        first + 1,
    );
    Some(Diagnosis::new(Kind::EndlessOutput, message))
}

fn is_same_move(one: &Step, other: &Step) -> bool {
    one.step == other.step && one.after == other.after
}

/// Finds the shortest cycle of moves that repeats at the end of `steps`. Returns the index at which
/// the repetition begins, and the cycle.
fn last_loop(steps: &[Step]) -> Option<(usize, &[Step])> {
    (1..=steps.len() / LEAST_ROUNDS).find_map(|length| {
        let pairs = steps.iter().rev().zip(steps.iter().rev().skip(length));
        let repeated = pairs.take_while(|(step, earlier)| is_same_move(step, earlier)).count();
        let first = steps.len() - repeated - length;
        let is_a_loop = repeated + length >= (LEAST_ROUNDS * length).max(steps.len() / 2);
        is_a_loop.then(|| (first, &steps[first..first + length]))
    })
}

/// A case and the number of moves that the program gives for it. `None` stands for "impossible".
type Count = (Case, Option<u64>);

/// A way of counting moves that a program may follow.
struct Method {
    /// The mistake, as the message describes it. `None` for the correct method.
    words: Option<&'static str>,
    count: fn(Case, Goal) -> Option<u64>,
}

fn one_way(case: Case, goal: Goal, direction: Direction) -> Option<u64> {
    let mut both = pourings(case, goal).into_iter().flatten();
    both.find(|pouring| pouring.direction == direction).map(|pouring| pouring.moves)
}

fn fewest(case: Case, goal: Goal) -> Option<u64> {
    shortest(case, goal).ok().map(|shortest| shortest.moves)
}

const METHODS: [Method; 8] = [
    Method { words: None, count: fewest },
    Method {
        words: Some("it only ever pours from A into B, although the other way can be shorter"),
        count: |case, goal| one_way(case, goal, Direction::AToB),
    },
    Method {
        words: Some("it only ever pours from B into A, although the other way can be shorter"),
        count: |case, goal| one_way(case, goal, Direction::BToA),
    },
    Method {
        words: Some(
            "it only ever pours from the smaller jug, although the other way can be shorter",
        ),
        count: |case, goal| {
            one_way(case, goal, if case.a <= case.b { Direction::AToB } else { Direction::BToA })
        },
    },
    Method {
        words: Some(
            "it only ever pours from the larger jug, although the other way can be shorter",
        ),
        count: |case, goal| {
            one_way(case, goal, if case.a >= case.b { Direction::AToB } else { Direction::BToA })
        },
    },
    Method {
        words: Some("it takes the longer of the two ways to pour"),
        count: |case, goal| pourings(case, goal).into_iter().flatten().map(|way| way.moves).max(),
    },
    Method {
        words: Some("it looks for C only in jug A"),
        count: |Case { a, b, c }, _| fewest(Case { a: b, b: a, c }, Goal::B),
    },
    Method { words: Some("it looks for C only in jug B"), count: |case, _| fewest(case, Goal::B) },
];

/// What the program's wrong counts have in common. Programs handle solvable and unsolvable cases in
/// different code, so each kind may have its own fault. The failing case's fault comes first.
pub(super) fn wrong_counts(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let (failing, goal) = (evidence.case()?, runner.rules.goal);
    let (attempt, is_solvable) = (&evidence.failing.attempt, failing.solvable(goal).is_ok());
    let gives_a_count = attempt.rejection().and_then(|wrong| claimed_count(&wrong.fault)).is_some();
    if !gives_a_count && (is_solvable || !misses_impossible(attempt)) {
        return None;
    }
    let problem = runner.setup.problem;
    let mut runner = runner.brief();
    let ordinary = runner.run(&ordinary_cases(problem)).ok()?;
    runner.limits.time = runner.limits.time.min(LEAST_TIME.max(4 * ordinary.cpu));
    let cases = |solvable: bool| {
        let drawn = problem.domain.up_to(LARGEST_JUG).random(1).into_iter().flatten().take(1000);
        // The failing case is among them, so that no pattern of other cases is blamed for it.
        let cases = std::iter::once(failing).chain(drawn).unique();
        cases.filter(move |case| case.solvable(goal).is_ok() == solvable)
    };
    let count = |case| {
        let attempt = if case == failing { attempt } else { &runner.run(&[case]).ok()? };
        match attempt.passed() {
            true => Some((case, fewest(case, goal))),
            false => Some((case, claimed_count(&attempt.rejection()?.fault)?)),
        }
    };
    let counts: Option<Vec<_>> = cases(true).take(SOLVABLE_TRIED).map(count).collect();
    // A program that gives no counts at all has some other fault.
    if counts.is_none() && !gives_a_count {
        return None;
    }
    let of_solvable = || of_solvable(counts.as_ref()?, goal);
    let of_unsolvable = || of_unsolvable(runner, cases(false).collect());
    // If the program fails for other reasons too, the second fault may be one of those.
    let tells_both = runner.set_aside.is_empty();
    let (first, second) = match is_solvable {
        true => (of_solvable()?, tells_both.then(of_unsolvable).flatten()),
        false => (of_unsolvable()?, tells_both.then(of_solvable).flatten()),
    };
    Some(Diagnosis::new(Kind::WrongCount, [first].into_iter().chain(second).join("; also, ")))
}

/// Whether a run on an unsolvable case fails to print the edition's word for "impossible".
fn misses_impossible(attempt: &Attempt) -> bool {
    let Some(Rejection { fault, edition, .. }) = attempt.examination.verdict.rejection() else {
        return false;
    };
    let word = edition.definition().answer.impossible.unwrap_or_default();
    let lacks_the_word = match fault {
        Fault::MissedImpossible { .. } | Fault::EarlyEnd => true,
        Fault::NotACount(text) => !String::from_utf8_lossy(text.bytes()).contains(word),
        _ => false,
    };
    lacks_the_word && (attempt.run_failure.is_none() || attempt.may_be_endless())
}

/// The count that an answer gives, if a wrong count is its only fault.
fn claimed_count(fault: &Fault) -> Option<Option<u64>> {
    match *fault {
        Fault::WrongLength { count }
        | Fault::MissedImpossible { count, .. }
        | Fault::NotShortest { moves: count, .. } => Some(Some(count)),
        Fault::FalseImpossible => Some(None),
        _ => None,
    }
}

/// Describes the counting method and constant offset that explain all `counts` of solvable cases.
fn of_solvable(counts: &[Count], goal: Goal) -> Option<String> {
    let is_right = |&(case, count): &Count| count == fewest(case, goal);
    let wrong = counts.iter().filter(|count| !is_right(count)).count();
    if wrong < LEAST_WRONG_COUNTS {
        return None;
    }
    // Many programs answer at once when C is a capacity, so a right answer there shows nothing.
    let is_shortcut =
        |count @ (case, _): &Count| is_right(count) && [case.a, case.b].contains(&case.c);
    let telling = counts.iter().filter(|count| !is_shortcut(count)).collect_vec();
    let error_of = |method: &Method| {
        let mut errors = Vec::new();
        for &&(case, count) in &telling {
            match (count, (method.count)(case, goal)) {
                (Some(count), Some(expected)) => errors.push(count as i64 - expected as i64),
                (None, None) => {}
                _ => return None,
            }
        }
        errors.into_iter().all_equal_value().ok()
    };
    let (words, error) =
        METHODS.iter().find_map(|method| Some((method.words, error_of(method)?)))?;
    let moves = counted(error.unsigned_abs(), "move");
    let offset = match error {
        0 => None,
        1.. => Some(format!("it counts {moves} too many")),
        _ => Some(format!("it counts {moves} too few")),
    };
    let pattern = words.into_iter().chain(offset.as_deref()).join(", and ");
    Some(format!("{pattern}: that explains all {wrong} wrong counts of {} tried", counts.len()))
}

/// Describes on which unsolvable `cases` the program fails to print the word for "impossible".
fn of_unsolvable(runner: Runner, cases: Vec<Case>) -> Option<String> {
    let impossible = runner.rules.edition.definition().answer.impossible?;
    let is_too_large = |case: Case| case.c > case.a.max(case.b);
    let (too_large, others): (Vec<_>, Vec<_>) = cases.iter().partition(|&&case| is_too_large(case));
    let cases =
        [too_large, others].into_iter().flat_map(|kind| kind.into_iter().take(UNSOLVABLE_TRIED));
    let runs = cases.map(|case| Some((case, runner.run(&[case]).ok()?)));
    let runs = runs.collect::<Option<Vec<_>>>()?;
    let wrong_runs = runs.iter().map(|(_, attempt)| attempt).filter(|attempt| !attempt.passed());
    if !wrong_runs.clone().all(misses_impossible) {
        return None;
    }
    let is_indivisible = |case: Case| !case.c.is_multiple_of(num_integer::gcd(case.a, case.b));
    let is_wrong_just_when = |condition: &dyn Fn(Case) -> bool| {
        runs.iter().all(|(case, attempt)| attempt.passed() != condition(*case))
    };
    let wrong = wrong_runs.clone().count();
    let when = if wrong < 3 {
        return None;
    } else if wrong == runs.len() {
        ""
    } else if is_wrong_just_when(&|case| !is_too_large(case)) {
        " when C fits a jug but is no multiple of the greatest common divisor of A and B"
    } else if is_wrong_just_when(&|case| !is_indivisible(case)) {
        " when the only obstacle is that C fits neither jug"
    } else {
        return None;
    };
    let is_endless = wrong_runs.clone().all(Attempt::may_be_endless);
    let instead = if is_endless { ", and runs on until it is stopped" } else { "" };
    Some(format!("it never prints `{impossible}`{when}{instead} ({wrong} such cases tried)"))
}
