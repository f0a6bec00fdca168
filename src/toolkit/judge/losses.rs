//! The different reasons for which a program loses points, each with an example for its author.

use super::results::{Judged, Results};
use super::roster::Entry;
use super::schedule::{Judge, Progress};
use crate::check::Code;
use crate::simulator::Case;
use crate::toolkit::attempt::{Reason, Setup};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::stress::Counterexample;
use itertools::Itertools;
use std::cmp::Reverse;
use std::num::NonZero;

/// One reason for which a program fails tests.
#[derive(Clone, Debug)]
pub struct Loss {
    pub reason: Reason,
    /// The indices of the groups that fail for this reason. Empty if only a sample fails.
    pub groups: Vec<usize>,
    /// What those groups are worth. A group can fail for several reasons.
    pub points: u32,
    pub example: Counterexample,
}

impl Loss {
    /// Whether `other` is this fault again. One bug often shows both as a wrong answer and as a
    /// crash, and the diagnoses tell whether it does here.
    fn is_same_fault(&self, other: &Loss) -> bool {
        let is_open_to_doubt = |loss: &Loss| {
            loss.reason == Reason::INVALID_ANSWER || loss.reason.code == Code::RuntimeError
        };
        let causes = self.example.diagnoses().first().zip(other.example.diagnoses().first());
        let has_same_cause =
            causes.is_some_and(|(own, other)| own.is_same_fault(other) && !own.may_be_harmless);
        self.reason == other.reason
            || (has_same_cause && is_open_to_doubt(self) && is_open_to_doubt(other))
    }
}

impl Judge<'_> {
    /// For each of the `entries`, why it fails tests, with the costliest reason first. `class` has
    /// their results, in the same order.
    pub fn losses(
        &self,
        entries: &[Entry],
        class: &Results,
    ) -> Result<Vec<Vec<Loss>>, Interrupted> {
        let rejected = class.submissions.iter().filter(|judged| judged.is_rejected());
        let jobs = self.jobs_for_each(rejected.count());
        self.stage("shrinking", entries.iter().zip(&class.submissions), |(entry, judged)| {
            let losses = self.losses_of(judged, jobs);
            (self.progress)(Progress::Done(entry));
            losses
        })
    }

    fn losses_of(&self, judged: &Judged, jobs: NonZero<usize>) -> Result<Vec<Loss>, Interrupted> {
        let Some(program) = judged.program.as_ref().filter(|_| judged.is_rejected()) else {
            return Ok(Vec::new());
        };
        let group_of = |test: usize| self.tests.get(test).group;
        let is_secret =
            |cases: &[Case]| self.tests.iter().any(|test| !test.is_sample && test.cases == cases);
        // A sample may have stricter rules than any group, so the samples come last.
        let failures = judged.runs().filter(|(_, run)| !run.passed());
        let failures = failures.sorted_by_key(|&(test, _)| group_of(test).is_none()).collect_vec();
        let firsts = failures.iter().map(|&(test, run)| (test, run.reason()));
        let firsts = firsts.unique_by(|&(_, reason)| reason).collect_vec();

        let mut losses = Vec::<Loss>::new();
        for &(test, reason) in &firsts {
            let alike = failures.iter().filter(|(_, run)| run.reason() == reason);
            let groups = alike.filter_map(|&(test, _)| group_of(test)).collect();
            let others = firsts.iter().map(|&(_, other)| other).filter(|&other| other != reason);
            let problem = self.tests.problem_of(test, self.setup.problem);
            let (setup, cases) =
                (Setup { problem, jobs, ..self.setup }, &self.tests.get(test).cases);
            let example =
                Counterexample::find(setup, program, cases, &others.collect_vec(), is_secret)?;
            // Shrinking may end at a reason that no test has shown.
            let reason = example.reason().unwrap_or(reason);
            let mut loss = Loss { reason, groups, points: 0, example };
            if let Some(same) = losses.iter_mut().find(|earlier| earlier.is_same_fault(&loss)) {
                same.groups.extend(loss.groups);
            } else {
                losses.iter().for_each(|earlier| loss.example.drop_diagnoses_of(&earlier.example));
                losses.push(loss);
            }
        }
        for Loss { groups, points, .. } in &mut losses {
            groups.sort_unstable();
            groups.dedup();
            *points = groups.iter().map(|&group| self.setup.problem.groups[group].points).sum();
        }
        losses.sort_by_key(|loss| Reverse(loss.points));
        Ok(losses)
    }
}
