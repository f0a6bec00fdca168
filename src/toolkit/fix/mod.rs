//! `jugs-check fix`: the search for a small edit that makes a rejected program right.
//!
//! Edits are listed from the source's tokens, without a grammar. Most go into one build behind
//! run-time switches, and quick runs reject nearly all of them. Those steps are only filters: an
//! edit is offered once the edited source, built in the usual way, has passed the full test.

// Each module uses only the modules listed above it.
mod edit;
mod outline;

mod kinds;
mod sources;

mod switches;

mod screen;

mod confirm;
mod level;

mod search;

pub use confirm::{Passed, Sanitizers};
pub use edit::EditKind;
pub use level::Doubt;
pub use sources::{LineEdit, MOST_BYTES, MOST_TOKENS, Patch};

use crate::check::Code;
use crate::edition::Edition;
use crate::toolkit::attempt::Setup;
use crate::toolkit::build::{Candidate, Program, Submission};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::{CannotJudge, RunError};
use crate::toolkit::stress::{Conclusion, Plan, Shard, Stressed};
use anyhow::Result;
use confirm::Confirmer;
use itertools::Itertools;
use level::Lead;
use screen::Probe;
use search::Search;
use sources::Sources;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// How long a stress test goes on, unless the tests of `judge` take longer.
const STRESS_TIME: Duration = Duration::from_secs(2);

/// How to look for fixes.
pub struct Fixer<'a> {
    setup: Setup<'a>,
    /// The stress test of the program, and of its edits.
    pub plan: Plan,
    /// The wall-clock time for one program, including the stress test of the unedited program.
    pub budget: Duration,
}

/// What came of looking for a fix.
#[derive(Clone, Debug)]
pub struct FixResult {
    /// The stress test of the program as it was given.
    pub stressed: Stressed,
    pub ending: Ending,
    /// How many edits of each kind were run.
    pub tried: BTreeMap<EditKind, usize>,
    /// The paths of the sources that were too large to edit.
    pub too_large: Vec<String>,
}

/// How a search ended.
#[derive(Clone, Debug)]
pub enum Ending {
    /// The program is right or could not be judged, so no edit was tried.
    NotRejected,
    /// The program is written for this other edition, so no edit was tried.
    OtherEdition(Edition),
    Fixed(Box<Fix>),
    /// Every edit was tried.
    Exhausted,
    OutOfTime,
    /// The edits could not be built or run.
    CannotJudge(CannotJudge),
}

/// A patch with which the program has passed the full test.
#[derive(Clone, Debug)]
pub struct Fix {
    pub patch: Patch,
    /// The program after the patch.
    pub edited: Candidate,
    pub doubt: Option<Doubt>,
    pub passed: Passed,
}

impl<'a> Fixer<'a> {
    /// `seed` picks the random cases.
    pub fn new(setup: Setup<'a>, budget: Duration, seed: u64) -> Result<Fixer<'a>> {
        let plan =
            Plan::within(None, None, setup.problem, seed, Shard::WHOLE)?.lasting(STRESS_TIME);
        Ok(Fixer { setup, plan, budget })
    }

    /// Tests `submission`, and looks for a fix if it is rejected. `progress` is told how many edits
    /// have been tried.
    pub fn run(
        &self,
        submission: &Submission,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<FixResult> {
        let started = Instant::now();
        let cancel = || (self.setup.cancel)() || started.elapsed() >= self.budget;
        let setup = Setup { cancel: &cancel, ..self.setup };
        // Shrinking and diagnoses must leave time for the edits. But a project of several files may
        // have a later candidate that is right, so a project's stress test is not cut short.
        let is_one_file =
            matches!(submission.project(), Ok(Some(project)) if project.files.len() == 1);
        let patience = if is_one_file { self.budget / 10 } else { self.budget };
        let stressed =
            confirm::stress(setup, &self.plan, patience, |stress| stress.run(submission));
        let (tried, too_large) = Default::default();
        let stressed = stressed.unwrap_or_else(|Interrupted| Conclusion::Interrupted.into());
        let mut result = FixResult { stressed, ending: Ending::NotRejected, tried, too_large };
        let is_rejected = !matches!(result.stressed.code(), Code::Accepted | Code::Fail);
        if let Some(edition) = result.stressed.insights.written_for() {
            result.ending = Ending::OtherEdition(edition);
        } else if let Some(candidate) =
            result.stressed.choice.counted.clone().filter(|_| is_rejected)
        {
            // Hundreds of edited programs must not stay in the user's cache.
            let builder = &setup.builder.temporary()?;
            self.search(Setup { builder, ..setup }, &candidate, started, progress, &mut result);
        } else if is_rejected {
            result.ending = Ending::Exhausted;
        } else if !result.stressed.is_complete() && cancel() {
            result.ending = Ending::OutOfTime;
        }
        if (self.setup.cancel)() { Err(Interrupted.into()) } else { Ok(result) }
    }

    fn search(
        &self,
        setup: Setup,
        original: &Candidate,
        started: Instant,
        progress: &(dyn Fn(usize) + Sync),
        result: &mut FixResult,
    ) {
        let (sources, finding) = (Sources::new(original), result.stressed.finding());
        let diagnoses = result.stressed.insights.diagnoses.iter();
        let blamed = diagnoses.clone().filter_map(|diagnosis| diagnosis.source_line.clone());
        let declared =
            diagnoses.filter_map(|diagnosis| diagnosis.array.as_ref()?.declaration.clone());
        let lines = &blamed.chain(declared).collect_vec();
        let problem = setup.problem.of_group(finding.and_then(|finding| finding.group));
        let failing = finding
            .map(|finding| Probe { cases: finding.failing.cases.clone(), rules: problem.rules });

        let (settle_at, deadline) = (started + self.budget / 2, started + self.budget);
        let confirmer = &Confirmer { setup, plan: &self.plan, original, blamed: lines, deadline };
        let (setup, tried) = (Setup { problem, ..setup }, BTreeMap::new());
        let mut search = Search {
            setup,
            first_builder: self.setup.builder,
            sources: &sources,
            confirmer,
            lines,
            settle_at,
            progress,
            tried,
        };
        result.ending = match search.run(Lead::start(failing)) {
            Ok(Some(search::Found { changes, doubt, passed })) => {
                let (patch, edited) = (sources.patch(&changes), sources.edited(&changes));
                Ending::Fixed(Box::new(Fix { patch, edited, doubt, passed }))
            }
            Ok(None) => Ending::Exhausted,
            Err(RunError::Cancelled) => Ending::OutOfTime,
            Err(RunError::CannotJudge(why)) => Ending::CannotJudge(why),
        };
        (result.tried, result.too_large) = (search.tried, sources.too_large.clone());
    }
}

impl FixResult {
    pub fn fix(&self) -> Option<&Fix> {
        match &self.ending {
            Ending::Fixed(fix) => Some(fix),
            _ => None,
        }
    }

    /// Whether the program or its edits could not be judged.
    pub fn is_fail(&self) -> bool {
        self.stressed.code() == Code::Fail || matches!(self.ending, Ending::CannotJudge(_))
    }
}

/// Every edit that could be tried on `candidate`, whether it compiles or not.
pub fn every_edit(candidate: &Candidate, problem: &Problem) -> impl Iterator<Item = Patch> {
    let sources = Sources::new(candidate);
    let edits = kinds::list(&sources.outlines, &kinds::Clues::none(problem));
    edits.into_iter().map(move |edit| sources.patch(&edit.changes))
}

/// Calls `visit` for every edit of `candidate` that can go behind a switch, with a build in which
/// that edit is switched on. A right program thus yields mutants for mutation testing of test data.
pub fn for_each_mutant(
    setup: Setup,
    candidate: &Candidate,
    visit: impl Fn(&Patch, &Program) + Sync,
) -> Result<(), RunError> {
    let (sources, problem) = (Sources::new(candidate), setup.problem);
    let mut edits = kinds::list(&sources.outlines, &kinds::Clues::none(problem));
    edits.retain(|edit| edit.file() == 0 && switches::can_switch(edit, &sources));
    for edits in edits.chunks(switches::MOST_SWITCHES) {
        let Some((program, edits)) = switches::build(setup, &sources, &[], edits.into())?.built
        else {
            continue;
        };
        crate::parallel::try_map(setup.jobs, edits.iter().zip(1..), |(edit, number), _| {
            visit(&sources.patch(&edit.changes), &switches::select(&program, &[number]));
            Ok::<_, RunError>(())
        })?;
    }
    Ok(())
}
