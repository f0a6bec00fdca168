//! Building and running the edits, the likeliest first.
//!
//! A [`Level`] is the search for one more edit. The first level starts from the program as it was
//! given. An edit that removes one fault but not all is a [`Lead`], from which a further level
//! starts. Each step goes to whichever level or lead is cheapest.

use super::confirm::{Confirmer, Passed};
use super::edit::{Change, Edit, EditKind, LIKELY};
use super::kinds::{self, Clues};
use super::level::{Doubt, Lead, Level, Queue, Trial};
use super::screen::Screen;
use super::sources::Sources;
use super::switches::{self, MOST_SWITCHES};
use crate::parallel;
use crate::simulator::Move;
use crate::toolkit::attempt::Setup;
use crate::toolkit::build::{BuildError, Builder, CompileError, Program, SourceLine, Variant};
use crate::toolkit::process::RunError;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Instant;

/// How many of the edits in one build a thread takes at a time.
const SHARE: usize = 100;
/// A fix with at most this many changes has each dropped in turn, to see whether it is needed.
const MOST_DROPPED: usize = 12;

/// Changes that have passed the full test.
pub struct Found {
    pub changes: Vec<Change>,
    pub doubt: Option<Doubt>,
    pub passed: Passed,
}

pub struct Search<'a> {
    /// The setup, with the problem of the test group in which the program fails.
    pub setup: Setup<'a>,
    /// The builder whose cache has the program as it was given.
    pub first_builder: &'a Builder,
    pub sources: &'a Sources,
    pub confirmer: &'a Confirmer<'a>,
    /// The lines that the diagnoses name.
    pub lines: &'a [SourceLine],
    /// From this time on, an edit with a doubt is good enough.
    pub settle_at: Instant,
    /// Called with the number of edits tried so far.
    pub progress: &'a (dyn Fn(usize) + Sync),
    /// How many edits of each kind have been tried.
    pub tried: BTreeMap<EditKind, usize>,
}

impl<'a> Search<'a> {
    /// The best fix, or `None` once every edit has been tried.
    pub fn run(&mut self, start: Lead) -> Result<Option<Found>, RunError> {
        let (mut levels, mut leads) = (vec![self.open(start)?], Vec::<Lead>::new());
        loop {
            let costs = levels
                .iter()
                .enumerate()
                .filter_map(|(index, level)| Some((level.next_cost()?, Reverse(index))));
            let (next, lead) = (costs.min(), leads.iter().position_min_by_key(|lead| lead.cost));
            let is_over = next.is_none() && lead.is_none();
            let takes_doubts = is_over || Instant::now() >= self.settle_at;
            for level in &mut levels {
                if let Some(found) = self.test_survivors(level, takes_doubts)? {
                    return Ok(Some(found));
                }
            }
            let known = leads.len();
            leads.extend(levels.iter_mut().filter_map(Level::next_lead));
            // A guess is followed only once the likelier single edits have been tried.
            let goes_first = |&lead: &usize| {
                next.is_none_or(|(cost, _)| cost > LIKELY && cost >= 2 * leads[lead].cost)
            };
            if leads.len() > known {
                continue;
            } else if let Some(lead) = lead.filter(goes_first) {
                levels.push(self.open(leads.remove(lead))?);
            } else if let Some((_, Reverse(index))) = next {
                self.step(&mut levels[index])?;
            } else {
                return Ok(None);
            }
        }
    }

    fn build(
        &self,
        changes: &[Change],
        variant: Variant,
    ) -> Result<Result<Program, CompileError>, RunError> {
        let builder = if changes.is_empty() { self.first_builder } else { self.setup.builder };
        match builder.build(&self.sources.edited(changes), variant, self.setup.cancel) {
            Ok(program) => Ok(Ok(program)),
            Err(BuildError::Rejected(error, _)) => Ok(Err(error)),
            Err(BuildError::CannotJudge(why)) => Err(RunError::CannotJudge(why)),
            Err(BuildError::Cancelled) => Err(RunError::Cancelled),
        }
    }

    /// Looks at the program after the edits of `lead`, and lists the edits that may follow.
    fn open(&self, lead: Lead) -> Result<Level<'a>, RunError> {
        let base = lead.changes_with(None);
        let built = self.build(&base, Variant::Usual)?;
        let screen = Screen::new(self.setup, built.as_ref().ok(), &lead.counterexamples)?;
        let error_line = match &built {
            Err(CompileError::Reported { place, .. }) => place.as_ref(),
            _ => None,
        };
        let mut lines =
            Vec::from_iter(self.lines.iter().filter_map(|line| self.sources.locate(line)));
        // A compiler often notices a fault only on the next line.
        if let Some((file, line)) = error_line.and_then(|line| self.sources.locate(line)) {
            lines.extend([(file, line), (file, line.saturating_sub(1))]);
        }
        let clues = Clues {
            compiles: built.is_ok(),
            fails_when_large: screen.fails_when_large(),
            prints_junk: screen.prints_junk(),
            lines,
            ..Clues::none(self.setup.problem)
        };
        let mut edits = kinds::list(&self.sources.outlines, &clues);
        edits.retain(|edit| {
            !edit.changes.iter().cartesian_product(&base).any(|(new, old)| new.overlaps(old))
        });
        let can_switch = |edit: &Edit| built.is_ok() && switches::can_switch(edit, self.sources);
        let edits = edits.into_iter().partition(can_switch);
        let error = built.err().map(|error| error.to_string());
        let is_spelt = |&step: &Move| {
            self.sources
                .outlines
                .iter()
                .any(|source| source.has_string(clues.format.spelling(step)))
        };
        let spelt_moves = Move::ALL.into_iter().filter(is_spelt).collect();
        Ok(Level::new(lead, screen, spelt_moves, error, edits))
    }

    /// Tries the cheapest few edits of `level`.
    fn step(&mut self, level: &mut Level) -> Result<(), RunError> {
        let (cost, queue) = level.cheapest().expect("the level has edits left");
        let take = |list: &mut Vec<Edit>, most| {
            let file = list[0].file();
            let is_alike =
                |edit: &mut Edit| edit.file() == file && (edit.cost <= LIKELY) == (cost <= LIKELY);
            list.extract_if(.., is_alike).take(most).collect()
        };
        let jobs = self.setup.jobs.get();
        match queue {
            Queue::Switched => {
                let edits = take(&mut level.switched, MOST_SWITCHES);
                let trials = self.build_together(level, edits)?;
                self.run_trials(level, SHARE.min(trials.len().div_ceil(jobs)), trials)?;
            }
            Queue::Rebuilt => {
                let edits = take(&mut level.rebuilt, jobs);
                self.run_trials(level, 1, self.build_each(level, edits)?)?;
            }
            Queue::Slow => {
                let trials = level.slow.drain(..level.slow.len().min(4 * jobs)).collect();
                self.run_trials(level, 1, trials)?;
            }
        }

        // To tell whether an edit only disables a statement, we must also try deleting it.
        let is_open_to_doubt =
            |trial: &&Trial| trial.edit.cost > LIKELY || level.screen.passes(&trial.answers);
        let survivors = level.trials.iter().filter(is_open_to_doubt);
        let survivors = survivors.map(|trial| trial.edit.clone()).collect_vec();
        let is_needed = |edit: &mut Edit| {
            edit.kind == EditKind::Deletion
                && survivors.iter().any(|survivor| edit.covers(survivor))
        };
        let mut deletions = level.switched.extract_if(.., is_needed).collect_vec();
        deletions.extend(level.rebuilt.extract_if(.., is_needed));
        self.run_trials(level, 1, self.build_each(level, deletions)?)
    }

    /// Screens `trials`, of which each `share` run in one process, and keeps those that may help.
    fn run_trials(
        &mut self,
        level: &mut Level,
        share: usize,
        mut trials: Vec<Trial>,
    ) -> Result<(), RunError> {
        let (screen, kinds) = (&level.screen, std::sync::Mutex::new(&mut self.tried));
        parallel::try_map(self.setup.jobs, trials.chunks_mut(share.max(1)), |trials, _| {
            let new = trials.iter().filter(|trial| trial.answers.is_empty());
            let new = new.map(|trial| trial.edit.kind).collect_vec();
            for trial in &mut *trials {
                trial.answers.pop_if(|answer| answer.was_cut_short);
            }
            advance(screen, trials)?;
            let mut tried = kinds.lock().expect("no worker panics");
            new.into_iter().for_each(|kind| *tried.entry(kind).or_default() += 1);
            (self.progress)(tried.values().sum());
            Ok::<_, RunError>(())
        })?;
        let is_slow =
            |trial: &mut Trial| trial.answers.last().is_some_and(|last| last.was_cut_short);
        level.slow.extend(trials.extract_if(.., is_slow));
        level.slow.sort_by_key(Trial::cost_of_rerun);
        trials.retain(|trial| level.is_a_lead(trial) || screen.is_progress(&trial.answers));
        level.trials.extend(trials);
        Ok(())
    }

    fn build_together(&self, level: &mut Level, edits: Vec<Edit>) -> Result<Vec<Trial>, RunError> {
        let base = level.lead.changes_with(None);
        let mut switched = switches::build(self.setup, self.sources, &base, edits)?;
        let mut trials = Vec::new();
        if let Some((program, edits)) = switched.built {
            if level.screen.shows_fault(&program)? {
                let trial = |(edit, number)| Trial::new(edit, Some((program.clone(), number)));
                trials.extend(edits.into_iter().zip(1..).map(trial));
            } else {
                switched.unswitchable.extend(edits.into_iter().chain(level.switched.drain(..)));
            }
        }
        level.rebuilt.extend(switched.unswitchable);
        level.rebuilt.sort_by_key(|edit| edit.cost);
        Ok(trials)
    }

    fn build_each(&self, level: &Level, edits: Vec<Edit>) -> Result<Vec<Trial>, RunError> {
        let trials = parallel::try_map(self.setup.jobs, edits.into_iter(), |edit, _| {
            Ok::<_, RunError>(
                match self.build(&level.lead.changes_with(Some(&edit)), Variant::Usual)? {
                    Ok(program) => Some(Trial::new(edit, Some((program, 0)))),
                    // A likely edit may have removed the first of several errors.
                    Err(error) => {
                        let is_another =
                            level.error.as_ref().is_some_and(|old| *old != error.to_string());
                        (is_another && edit.cost <= LIKELY).then(|| Trial::new(edit, None))
                    }
                },
            )
        })?;
        Ok(trials.into_iter().flatten().collect())
    }

    /// Puts the edits that have passed every probe to the full test, the best first.
    fn test_survivors(
        &self,
        level: &mut Level,
        takes_doubts: bool,
    ) -> Result<Option<Found>, RunError> {
        while let Some((index, doubt)) =
            level.best_survivor().filter(|(_, doubt)| takes_doubts || doubt.is_none())
        {
            level.trials[index].was_tested = true;
            let edit = level.trials[index].edit.clone();
            if let Some((changes, passed)) = self.confirm(level, &edit)? {
                return Ok(Some(Found { changes, doubt, passed }));
            }
            // The input that this edit failed is now a probe, which may reject other edits cheaply.
            let screen = &level.screen;
            parallel::try_map(self.setup.jobs, level.trials.chunks_mut(1), |trial, _| {
                advance(screen, trial)
            })?;
        }
        Ok(None)
    }

    /// Runs the full test on the lead's edits plus `edit`, dropping changes that prove needless.
    fn confirm(
        &self,
        level: &mut Level,
        edit: &Edit,
    ) -> Result<Option<(Vec<Change>, Passed)>, RunError> {
        let all = level.lead.changes_with(Some(edit));
        // An array that is too small may well give right answers, unless the sanitizers watch it.
        let resizes = level.lead.edits.iter().chain([edit]).any(|edit| edit.kind == EditKind::Size);
        let variant = if resizes && self.confirmer.can_sanitize(&self.sources.edited(&all)) {
            Variant::Sanitized
        } else {
            Variant::Usual
        };
        let mut failed = Vec::new();
        while !failed.contains(&all) {
            if !failed.is_empty() && !self.passes(&level.screen, &all, variant)? {
                break;
            }
            let needed = self.needed(&level.screen, &all, variant)?;
            let changes = if failed.contains(&needed) { all.clone() } else { needed };
            match self.confirmer.test(&self.sources.edited(&changes))? {
                Ok(passed) => return Ok(Some((changes, passed))),
                Err(counterexample) => {
                    counterexample.into_iter().for_each(|probe| level.screen.add(probe))
                }
            }
            failed.push(changes);
        }
        Ok(None)
    }

    /// The `changes` that are each needed to pass the probes, or all if that subset does not pass.
    fn needed(
        &self,
        screen: &Screen,
        changes: &[Change],
        variant: Variant,
    ) -> Result<Vec<Change>, RunError> {
        if !(2..=MOST_DROPPED).contains(&changes.len()) {
            return Ok(changes.into());
        }
        let needed = parallel::try_map(self.setup.jobs, changes.iter(), |change, _| {
            let others = changes.iter().filter(|&other| other != change).cloned().collect_vec();
            Ok::<_, RunError>((!self.passes(screen, &others, variant)?).then(|| change.clone()))
        })?;
        let needed = needed.into_iter().flatten().collect_vec();
        let suffices =
            needed.len() + 1 >= changes.len() || self.passes(screen, &needed, variant)?;
        Ok(if suffices && !needed.is_empty() { needed } else { changes.into() })
    }

    fn passes(
        &self,
        screen: &Screen,
        changes: &[Change],
        variant: Variant,
    ) -> Result<bool, RunError> {
        let Ok(program) = self.build(changes, variant)? else { return Ok(false) };
        let mut answers = Vec::new();
        screen.advance(&program.without_symbols(), &mut [(0, &mut answers)])?;
        Ok(screen.passes(&answers))
    }
}

/// Runs `trials`, which share one program, on the probes that they have not yet had.
fn advance(screen: &Screen, trials: &mut [Trial]) -> Result<(), RunError> {
    let Some((program, _)) = trials[0].program.clone() else { return Ok(()) };
    let numbered =
        trials.iter_mut().filter_map(|trial| Some((trial.program.as_ref()?.1, &mut trial.answers)));
    screen.advance(&program, &mut numbered.collect_vec())
}
