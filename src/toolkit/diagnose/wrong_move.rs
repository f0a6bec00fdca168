//! `wrong-move`: the program's answers would be right if one move worked in a certain wrong way.
//!
//! A program prints the moves that reach C in its own model of the jugs. We replay its answers
//! under many flawed models, and name a flaw only if no other explains every answer.

use super::diagnosis::{Diagnosis, Evidence, Kind};
use crate::check::{Code, Fault, Trail};
use crate::edition::Edition;
use crate::simulator::{Case, Goal, Move};
use crate::toolkit::attempt::{Reason, Runner};
use itertools::Itertools;

/// A flaw is named only if it explains at least this many wrong answers. We stop running the
/// program once twice as many are explained.
const LEAST_WRONG_ANSWERS: usize = 10;
const MOST_RUNS: usize = 120;
const LARGEST_JUG: u32 = 30;

/// A jug, as an index into levels and capacities.
type Jug = usize;
const NAMES: [&str; 2] = ["A", "B"];
const FILLS: [Move; 2] = [Move::FillA, Move::FillB];
const EMPTIES: [Move; 2] = [Move::EmptyA, Move::EmptyB];
const POURS: [Move; 2] = [Move::PourAB, Move::PourBA];

/// One way in which a program's model of the moves can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    /// The pour from this jug, or both pours, have this slip.
    Pour(Option<Jug>, Slip),
    /// Filling this jug gives it the other's capacity.
    Fill(Jug),
    PoursSwapped,
    FillsSwapped,
    EmptiesSwapped,
    JugsSwapped,
}

/// A mistake in the code of a pour. A right pour tests whether the target overflows. If so, it
/// leaves the excess in the source and fills the target. Otherwise it moves everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    /// The source's capacity is used in place of the target's. The three flags say where: in the
    /// test for overflow, in working out the excess, and in filling the target.
    Capacity([bool; 3]),
    NeverOverflows,
    SpillsTheExcess,
    /// The target is filled first, so it then seems to have no room, and the source loses nothing.
    SourceKeepsAll,
    /// The source is emptied first, so nothing is then added to the target.
    LosesTheWater,
    ForgetsTheTarget,
}

fn flaws() -> Vec<Flaw> {
    use Slip::*;
    let capacities = (1..8).map(|bits| Capacity([1, 2, 4].map(|bit| bits & bit != 0)));
    let slips = capacities.chain([
        NeverOverflows,
        SpillsTheExcess,
        SourceKeepsAll,
        LosesTheWater,
        ForgetsTheTarget,
    ]);
    let pours =
        slips.flat_map(|slip| [Some(0), Some(1), None].map(|source| Flaw::Pour(source, slip)));
    let others = [
        Flaw::Fill(0),
        Flaw::Fill(1),
        Flaw::PoursSwapped,
        Flaw::FillsSwapped,
        Flaw::EmptiesSwapped,
        Flaw::JugsSwapped,
    ];
    pours.chain(others).collect()
}

impl Flaw {
    /// The levels after `step` in a program with this flaw. They may be negative or above the
    /// capacities. `brim_overflows` says whether the program's test for overflow uses `>=` or `>`.
    fn apply(
        self,
        capacities: [i64; 2],
        mut levels: [i64; 2],
        step: Move,
        brim_overflows: bool,
    ) -> [i64; 2] {
        let (jug, swapping) = match step {
            Move::FillA | Move::FillB => (usize::from(step == Move::FillB), Flaw::FillsSwapped),
            Move::EmptyA | Move::EmptyB => {
                (usize::from(step == Move::EmptyB), Flaw::EmptiesSwapped)
            }
            Move::PourAB | Move::PourBA => (usize::from(step == Move::PourBA), Flaw::PoursSwapped),
        };
        let jug = if self == swapping || self == Flaw::JugsSwapped { 1 - jug } else { jug };
        let other = 1 - jug;
        match swapping {
            Flaw::FillsSwapped => {
                levels[jug] = capacities[if self == Flaw::Fill(jug) { other } else { jug }]
            }
            Flaw::EmptiesSwapped => levels[jug] = 0,
            _ => {
                let slip = match self {
                    Flaw::Pour(source, slip) if source.is_none_or(|source| source == jug) => {
                        Some(slip)
                    }
                    _ => None,
                };
                let capacity = |is_wrong: bool| capacities[if is_wrong { jug } else { other }];
                let [tested, excess_over, filled_to] = match slip {
                    Some(Slip::Capacity(is_wrong)) => is_wrong,
                    _ => [false; 3],
                }
                .map(capacity);
                let (source, target) = (levels[jug], levels[other]);
                let total = source + target;
                let overflows = total + i64::from(brim_overflows) > tested;
                (levels[jug], levels[other]) = match (slip, overflows) {
                    (Some(Slip::SpillsTheExcess), true) => (0, filled_to),
                    (Some(Slip::SourceKeepsAll), true) => (source, filled_to),
                    (Some(Slip::LosesTheWater), false) => (0, target),
                    (Some(Slip::ForgetsTheTarget), false) => (0, source),
                    (Some(Slip::NeverOverflows), _) | (_, false) => (0, total),
                    (_, true) => (total - excess_over, filled_to),
                };
            }
        }
        levels
    }

    /// Whether a program with the flaw `whole` has this flaw too.
    fn is_part_of(self, whole: Flaw) -> bool {
        let (Flaw::Pour(source, slip), Flaw::Pour(sources, slips)) = (self, whole) else {
            return false;
        };
        let is_among_slips = match (slip, slips) {
            (Slip::Capacity(some), Slip::Capacity(all)) => {
                some.iter().zip(all).all(|(&is, is_too)| is_too || !is)
            }
            _ => slip == slips,
        };
        is_among_slips && (sources.is_none() || source == sources)
    }

    /// Whether the answer in `trail` reaches C under this flaw.
    fn explains(self, brim_overflows: bool, trail: &Trail) -> bool {
        let Case { a, b, c } = trail.case;
        let step = |levels, step| self.apply([a.into(), b.into()], levels, step, brim_overflows);
        let [in_a, in_b] = trail
            .steps()
            .map(|played| played.step)
            .fold([0, 0], step)
            .map(|level| level == i64::from(c));
        // A program that confuses the jugs also looks for C in the other one.
        in_b || (in_a && (trail.goal == Goal::Either || self == Flaw::JugsSwapped))
    }
}

pub(super) fn wrong_move(mut runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let (failing, problem) = (evidence.case()?, runner.setup.problem);
    let lists_moves = problem.edition().definition().answer.moves.is_some();
    let attempt = &evidence.failing.attempt;
    if !lists_moves
        || attempt.may_be_endless()
        || attempt.examination.verdict.code() != Code::WrongAnswer
        || runner.set_aside.contains(&Reason::INVALID_ANSWER)
    {
        return None;
    }
    // A flawed move can also give answers that are valid but too long. Those are evidence too, so
    // the rules that would reject them are turned off.
    runner.rules.shortest = false;
    runner.rules.exact = false;
    let mut ideas = flaws().into_iter().cartesian_product([false, true]).collect_vec();
    let mut wrong_answers = 0;
    let cases = problem.domain.up_to(LARGEST_JUG).random(1).ok()?.take(MOST_RUNS);
    // Unsolvable cases are left out, because the checker records no moves for them.
    let cases = std::iter::once(failing).chain(cases).unique();
    for case in cases.filter(|case| case.solvable(runner.rules.goal).is_ok()) {
        // If the budget runs out, the answers so far may still be enough.
        let Ok(attempt) = runner.run(&[case]) else { break };
        // The moves count even if the program crashes after them, or prints more.
        let misses_c = match attempt.examination.verdict.rejection().map(|wrong| &wrong.fault) {
            Some(Fault::GoalNotMet | Fault::FalseImpossible) => true,
            None | Some(Fault::Layout(_) | Fault::ExtraOutput(_)) => false,
            // No wrong move explains any other fault.
            Some(_) => return None,
        };
        let trail = attempt.examination.trail.as_ref()?;
        // A program that finds no solution in its own model of the jugs has no moves to replay.
        if trail.moves > 0 {
            wrong_answers += usize::from(misses_c);
            ideas.retain(|&(flaw, brim_overflows)| flaw.explains(brim_overflows, trail));
        }
        if ideas.is_empty() || wrong_answers >= 2 * LEAST_WRONG_ANSWERS {
            break;
        }
    }
    if wrong_answers < LEAST_WRONG_ANSWERS {
        return None;
    }
    // If a flaw and a part of it both explain everything, the answers show only that part.
    let flaws = ideas.into_iter().map(|(flaw, _)| flaw).dedup().collect_vec();
    let has_a_part =
        |whole: Flaw| flaws.iter().any(|&part| part != whole && part.is_part_of(whole));
    let flaw = flaws.iter().filter(|&&flaw| !has_a_part(flaw)).exactly_one().ok()?;
    let message = format!(
        "{}; that explains all {wrong_answers} wrong answers that were replayed",
        flaw.describe(problem.edition())
    );
    Some(Diagnosis { blamed_moves: flaw.moves(), ..Diagnosis::new(Kind::WrongMove, message) })
}

impl Flaw {
    /// The moves that this flaw affects.
    fn moves(self) -> Vec<Move> {
        match self {
            Flaw::Pour(Some(source), _) => vec![POURS[source]],
            Flaw::Pour(None, _) | Flaw::PoursSwapped => POURS.into(),
            Flaw::Fill(jug) => vec![FILLS[jug]],
            Flaw::FillsSwapped => FILLS.into(),
            Flaw::EmptiesSwapped => EMPTIES.into(),
            // This flaw affects every move, and marking them all would not help the reader.
            Flaw::JugsSwapped => Vec::new(),
        }
    }

    fn describe(self, edition: Edition) -> String {
        let name = |step| format!("`{}`", edition.definition().answer.name_of(step));
        let swapped =
            |[x, y]: [Move; 2]| format!("the names {} and {} are swapped", name(x), name(y));
        let (source, slip) = match self {
            Flaw::Pour(source, slip) => (source, slip),
            Flaw::Fill(jug) => {
                let (fill, own, other) = (name(FILLS[jug]), NAMES[jug], NAMES[1 - jug]);
                return format!("{fill} gives jug {own} the capacity of {other}");
            }
            Flaw::PoursSwapped => return swapped(POURS),
            Flaw::FillsSwapped => return swapped(FILLS),
            Flaw::EmptiesSwapped => return swapped(EMPTIES),
            Flaw::JugsSwapped => return "jugs A and B are swapped in every move".to_owned(),
        };
        let (pour, [from, to]) = match source {
            Some(jug) => (name(POURS[jug]), [NAMES[jug], NAMES[1 - jug]]),
            None => ("each pour".to_owned(), ["the source", "the target"]),
        };
        let does = match slip {
            Slip::Capacity([in_test, in_excess, in_filling]) => {
                let uses = [
                    (in_test, "tests against"),
                    (in_excess, "computes the remaining water with"),
                    (in_filling, "fills up to"),
                ];
                let mut uses =
                    uses.into_iter().filter_map(|(is_wrong, words)| is_wrong.then_some(words));
                format!("{} {from}'s capacity instead of {to}'s", uses.join(" and "))
            }
            Slip::NeverOverflows => format!("moves all the water, even past {to}'s capacity"),
            Slip::SpillsTheExcess => {
                format!("empties {from} even when {to} has no room for all of it")
            }
            Slip::SourceKeepsAll => format!("takes nothing out of {from} when it fills {to}"),
            Slip::LosesTheWater => format!("adds nothing to {to} when it empties {from}"),
            Slip::ForgetsTheTarget => {
                format!("forgets what {to} already held when it empties {from}")
            }
        };
        format!("{pour} {does}")
    }
}
