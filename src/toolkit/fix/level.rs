//! What the tried edits have shown: which edit is the best fix, which is to be doubted, and which is
//! worth a further edit.

use super::edit::{Change, Edit, EditKind, LIKELY};
use super::screen::{Answer, Probe, Screen};
use crate::simulator::Move;
use crate::toolkit::build::Program;
use itertools::Itertools;
use std::cmp::Reverse;

const MOST_EDITS_IN_A_ROW: usize = 3;
/// How many leads are followed from one level.
const MOST_LEADS: usize = 3;
/// The extra cost of an edit that needs a build of its own.
const COST_OF_A_BUILD: usize = 3;
/// The extra cost of an edit that follows a guess, which is an edit that no clue pointed to.
const COST_OF_A_GUESS: usize = 5;

/// A reason to suspect that a passing edit only disables the faulty code. The mildest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// It deletes a statement, or makes a condition false.
    Deletes,
    /// The program's answers are the same as without the statement that the edit is in.
    LikeDeleting,
    /// Answers that were right become longer.
    Lengthens,
    /// The program no longer prints this move.
    LosesMove(&'static str),
}

/// Where a level starts: the program as it was given, or edits that have removed some of its faults.
#[derive(Clone, Default)]
pub struct Lead {
    /// The edits that have been made.
    pub edits: Vec<Edit>,
    /// What is added to the cost of each further edit.
    pub cost: usize,
    /// Inputs that the program or an edited version has failed. With `edits`, it fails the last.
    pub counterexamples: Vec<Probe>,
}

/// The search for one more edit.
pub struct Level<'a> {
    pub lead: Lead,
    pub screen: Screen<'a>,
    /// The moves whose instructions are strings in the source.
    spelt_moves: Vec<Move>,
    /// The compiler's first error, if the program does not compile.
    pub error: Option<String>,
    /// The edits still to try, cheapest first. `switched` edits share a build, `rebuilt` do not.
    pub switched: Vec<Edit>,
    pub rebuilt: Vec<Edit>,
    /// The edits whose quick run was cut short, cheapest first. Each gets a run of its own later.
    pub slow: Vec<Trial>,
    /// The tried edits that made progress.
    pub trials: Vec<Trial>,
    leads_followed: usize,
}

/// The lists of a level's untried edits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    Rebuilt,
    Switched,
    Slow,
}

/// An edit that has been built, and its answers to the probes so far.
pub struct Trial {
    pub edit: Edit,
    /// The program and the number of the edit's switch in it. `None` if it does not compile.
    pub program: Option<(Program, usize)>,
    pub answers: Vec<Answer>,
    pub was_tested: bool,
    was_followed: bool,
}

impl Lead {
    pub fn start(counterexample: Option<Probe>) -> Lead {
        Lead { counterexamples: Vec::from_iter(counterexample), ..Lead::default() }
    }

    pub fn changes_with(&self, edit: Option<&Edit>) -> Vec<Change> {
        self.edits.iter().chain(edit).flat_map(|edit| edit.changes.clone()).collect()
    }
}

impl Trial {
    pub fn new(edit: Edit, program: Option<(Program, usize)>) -> Trial {
        Trial { edit, program, answers: Vec::new(), was_tested: false, was_followed: false }
    }

    /// An edit that has passed some probes is more likely to be slow than endless.
    pub fn cost_of_rerun(&self) -> usize {
        (self.edit.cost + COST_OF_A_BUILD + 1).saturating_sub(2 * (self.answers.len() - 1))
    }
}

impl<'a> Level<'a> {
    /// A level that has all of `switched` and `rebuilt` still to try.
    pub fn new(
        lead: Lead,
        screen: Screen<'a>,
        spelt_moves: Vec<Move>,
        error: Option<String>,
        (switched, rebuilt): (Vec<Edit>, Vec<Edit>),
    ) -> Level<'a> {
        let (slow, trials, leads_followed) = Default::default();
        Level { lead, screen, spelt_moves, error, switched, rebuilt, slow, trials, leads_followed }
    }

    /// The cost of the cheapest edit that is left, and its list.
    pub fn cheapest(&self) -> Option<(usize, Queue)> {
        let with_build = |cost| if cost > LIKELY { cost + COST_OF_A_BUILD } else { cost };
        let firsts = [
            self.switched.first().map(|edit| (edit.cost, Queue::Switched)),
            self.rebuilt.first().map(|edit| (with_build(edit.cost), Queue::Rebuilt)),
            self.slow.first().map(|trial| (trial.cost_of_rerun(), Queue::Slow)),
        ];
        firsts.into_iter().flatten().min()
    }

    pub fn next_cost(&self) -> Option<usize> {
        self.cheapest().map(|(cost, _)| self.lead.cost + cost)
    }

    fn doubt(&self, Trial { edit, answers, .. }: &Trial) -> Option<Doubt> {
        let is_like_deleting = |other: &Trial| {
            // If the program is right without the statement, an edit there that still fails has
            // only moved the fault. As a lead, it would disable the statement in two steps.
            let moves_the_fault =
                self.screen.passes(&other.answers) && !self.screen.passes(answers);
            other.edit.kind == EditKind::Deletion
                && other.edit.covers(edit)
                && (other.answers == *answers || moves_the_fault)
        };
        let lost_move = self
            .screen
            .lost_move(answers, &self.spelt_moves)
            .filter(|_| self.screen.passes(answers));
        match edit.kind {
            EditKind::KnownMend | EditKind::Leftover | EditKind::Text => None,
            _ if lost_move.is_some() => lost_move.map(Doubt::LosesMove),
            EditKind::Deletion => Some(Doubt::Deletes),
            _ if self.trials.iter().any(is_like_deleting) => Some(Doubt::LikeDeleting),
            _ => self.screen.lengthens_right_answers(answers).then_some(Doubt::Lengthens),
        }
    }

    /// The index and doubt of the untested edit that passes every probe and best keeps the intent.
    pub fn best_survivor(&self) -> Option<(usize, Option<Doubt>)> {
        let rank = |(index, trial): (usize, &Trial)| {
            let Trial { edit, answers, .. } = trial;
            let moves: u64 = answers.iter().map(|answer| answer.moves).sum();
            let deleted =
                if edit.kind == EditKind::Deletion { edit.changes[0].span.len() } else { 0 };
            (
                self.doubt(trial),
                !self.screen.keeps_right_answers(answers),
                Reverse(answers.iter().flat_map(|answer| &answer.printed).unique().count()),
                moves,
                deleted,
                edit.cost,
                index,
            )
        };
        let is_due =
            |(_, trial): &(_, &Trial)| !trial.was_tested && self.screen.passes(&trial.answers);
        let (doubt, .., index) = self.trials.iter().enumerate().filter(is_due).map(rank).min()?;
        Some((index, doubt))
    }

    /// Whether `trial` has removed one fault, and left another.
    pub fn is_a_lead(&self, Trial { edit, answers, .. }: &Trial) -> bool {
        let is_cleaner = edit.cost <= LIKELY && self.screen.is_cleaner(answers);
        let has_helped = self.error.is_some() || is_cleaner || self.screen.is_progress(answers);
        has_helped && !self.screen.passes(answers)
    }

    /// Makes a lead of the most promising edit, unless that edit was already followed. So a further
    /// lead must beat the followed ones, or wait until this level has no edits left to try.
    pub fn next_lead(&mut self) -> Option<Lead> {
        if self.lead.edits.len() + 1 == MOST_EDITS_IN_A_ROW || self.leads_followed == MOST_LEADS {
            return None;
        }
        let promise = |trial: &Trial| {
            let Trial { edit, answers, .. } = trial;
            let right_cases: u64 = answers.iter().map(|answer| answer.right_cases).sum();
            let junk = answers.first().map(|answer| answer.junk);
            (trial.program.is_some(), right_cases, Reverse(junk), Reverse(edit.cost))
        };
        let leads = self
            .trials
            .iter()
            .enumerate()
            .filter(|(_, trial)| self.is_a_lead(trial) && self.doubt(trial).is_none());
        let is_last = self.cheapest().is_none();
        let leads = leads.filter(|(_, trial)| !(is_last && trial.was_followed));
        let (index, trial) = leads.min_by_key(|(_, trial)| Reverse(promise(trial)))?;
        if trial.was_followed {
            return None;
        }
        let mut lead = self.lead.clone();
        lead.cost += if trial.edit.cost <= LIKELY { 0 } else { COST_OF_A_GUESS };
        lead.edits.push(trial.edit.clone());
        lead.counterexamples.extend(
            trial.answers.len().checked_sub(1).map(|last| self.screen.probes[last].clone()),
        );
        self.trials[index].was_followed = true;
        self.leads_followed += 1;
        Some(lead)
    }
}
