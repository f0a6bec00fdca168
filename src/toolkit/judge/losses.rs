//! The different reasons for which a program loses points, each with an example for its author.

use super::results::{Judged, Results};
use super::roster::Entry;
use super::schedule::{Judge, Progress};
use crate::check::{Code, Fault};
use crate::simulator::Case;
use crate::toolkit::attempt::{Attempt, Setup};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::stress::Counterexample;
use itertools::Itertools;
use std::cmp::Reverse;
use std::num::NonZero;

/// One reason for which a program fails tests.
#[derive(Clone, Debug)]
pub struct Loss {
    pub symptom: Symptom,
    /// The indices of the groups that fail for this reason. Empty if only a sample fails.
    pub groups: Vec<usize>,
    /// What those groups are worth. A group can fail for several reasons.
    pub points: u32,
    pub example: Counterexample,
}

/// What tells one reason from another. It quotes no program output, so a student may see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symptom {
    pub code: Code,
    /// The rule broken by a valid answer that is too long, badly laid out or not the jury's.
    pub broken_rule: Option<&'static str>,
}

impl Symptom {
    fn of(attempt: &Attempt) -> Symptom {
        let of_valid_answer = attempt.rejection().filter(|rejection| {
            use Fault::{Differs, Layout, NotShortest};
            matches!(rejection.fault, NotShortest { .. } | Differs { .. } | Layout(_))
        });
        Symptom { code: attempt.code(), broken_rule: of_valid_answer.map(|valid| valid.kind()) }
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
        let reasons = telling_runs(&failures, group_of);
        let mut told = reasons.iter().map(|(_, run)| Symptom::of(run)).collect_vec();

        let mut losses = Vec::new();
        for (test, run) in reasons {
            let mut symptom = Symptom::of(run);
            let alike = failures.iter().filter(|(_, other)| Symptom::of(other) == symptom);
            let groups = alike.filter_map(|&(test, _)| group_of(test)).unique().collect_vec();
            let points = groups.iter().map(|&group| self.setup.problem.groups[group].points).sum();

            let problem = self.tests.problem_of(test, self.setup.problem);
            let (setup, cases) =
                (Setup { problem, jobs, ..self.setup }, &self.tests.get(test).cases);
            let mut example = Counterexample::find(setup, program, cases, is_secret)?;
            // Shrinking accepts any failure, so it may end at the example of another reason.
            if let Counterexample::Shown { failing, .. } = &example {
                let found = Symptom::of(&failing.attempt);
                if found != symptom && told.contains(&found) {
                    example = Counterexample::described(cases, run);
                } else {
                    symptom = found;
                    told.push(found);
                }
            }
            losses.push(Loss { symptom, groups, points, example });
        }
        losses.sort_by_key(|loss| Reverse(loss.points));
        Ok(losses)
    }
}

/// Picks one of `failures` for each reason. One bug often shows both as a wrong answer and as a
/// crash, so within a group those two verdicts count as one reason.
fn telling_runs<'a>(
    failures: &[(usize, &'a Attempt)],
    group_of: impl Fn(usize) -> Option<usize>,
) -> Vec<(usize, &'a Attempt)> {
    let reason = |run: &Attempt| match Symptom::of(run) {
        Symptom { code: Code::WrongAnswer | Code::RuntimeError, broken_rule: None } => None,
        symptom => Some(symptom),
    };
    let of_groups =
        failures.iter().copied().unique_by(|&(test, run)| (group_of(test), reason(run)));
    of_groups.unique_by(|(_, run)| Symptom::of(run)).collect()
}
