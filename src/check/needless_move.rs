//! Finding the first move that no shortest answer would make, and what was meant in its place.

use super::{Cause, Step, Trail};
use crate::simulator::{Move, State};

/// The longest answer on which repairs are tried. Each try replays the rest of it.
const MOST_MOVES: u64 = 200_000;

/// A change to one move, at or just before a needless one, with which an answer measures C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// Make this move in place of the needless one.
    Replace(Move),
    /// Make this move before the needless one.
    Insert(Move),
    /// Make this move in place of the one before the needless one.
    ReplacePrevious(Move),
    /// Leave the needless move out.
    Remove,
}

/// The first needless move of an answer that is valid but too long.
pub(super) fn in_long_answer(trail: &Trail) -> Option<Cause> {
    first_needless(trail).map(|step| cause(trail, step, None))
}

/// The first needless move of an answer that misses the goal. Such moves are legal, so one is
/// blamed only if a repair there is shown to mend the answer.
pub(super) fn in_wrong_answer(trail: &Trail) -> Option<Cause> {
    if !trail.is_whole() || trail.moves > MOST_MOVES {
        return None;
    }
    let needless = first_needless(trail)?;
    let previous = trail.steps().take_while(|it| it.number < needless.number).last();
    let mends = |repair: &Repair| {
        let (start, moves) = match (*repair, previous) {
            (Repair::Replace(step), _) => (needless.before, vec![step]),
            (Repair::Insert(step), _) => (needless.before, vec![step, needless.step]),
            (Repair::ReplacePrevious(step), Some(it)) => (it.before, vec![step, needless.step]),
            (Repair::ReplacePrevious(_), None) => return false,
            (Repair::Remove, _) => (needless.before, vec![]),
        };
        let rest = trail.steps().skip(needless.number as usize).map(|it| it.step);
        let play = |state: State, step| state.apply(trail.case, step);
        trail.goal.is_met(trail.case, moves.into_iter().chain(rest).fold(start, play))
    };
    let with_a_move = [Repair::Replace, Repair::Insert, Repair::ReplacePrevious];
    let with_a_move = with_a_move.into_iter().flat_map(|repair| Move::ALL.map(repair));
    let repair = [Repair::Remove].into_iter().chain(with_a_move).find(mends)?;
    Some(cause(trail, needless, Some(repair)))
}

/// A needless move changes nothing, or fills or empties a jug that is partly full.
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

fn cause(trail: &Trail, needless: Step, repair: Option<Repair>) -> Cause {
    let (Step { step, number, line, .. }, edition) = (needless, trail.edition);
    if needless.before == needless.after {
        Cause::IdleMove { step, number, line, repair, edition }
    } else {
        Cause::WastefulMove { step, number, line, repair, edition }
    }
}
