//! An example of a program's failure that its author may see, although the tests are secret.
//!
//! A program can copy its input into its output, an exception or the name of a file. So nothing
//! from a run on a test is kept here. The failing test is shrunk, and the evidence comes from runs
//! on the shrunk input, provided that this input is too small to give the test away.

use super::plan::exhaustive_size;
use super::{Conclusion, Finding, Minimality, Plan, Stress};
use crate::generate::total;
use crate::simulator::Case;
use crate::toolkit::attempt::{FailingInput, Reason, RunFailure, Runner, Setup};
use crate::toolkit::build::{Program, SourceLine};
use crate::toolkit::diagnose::{Diagnosis, Insights};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::process::{ExceededLimit, Limits};

const MOST_CASES_SHOWN: usize = 3;

/// What a student may be told about a failure. The insights in it give away no secret test either.
#[derive(Clone, Debug)]
pub enum Counterexample {
    /// A few cases with a run on just those, and whether no smaller input fails.
    Shown { failing: Box<FailingInput>, is_smallest: bool, insights: Insights },
    /// Only a summary, because showing the input would give a secret test away.
    Described {
        reason: Reason,
        /// The limit that the run broke, if it broke one.
        exceeded: Option<(ExceededLimit, Limits)>,
        cases: usize,
        /// A round number that no case exceeds in size.
        size: u32,
        /// The line at which the program went wrong.
        place: Option<SourceLine>,
        insights: Insights,
    },
    /// The failure did not happen again.
    Unrepeatable,
}

impl Counterexample {
    /// Shrinks the `test` that `program` has failed under `setup`. If the result is itself a secret
    /// test, as `is_secret` tells, it is shown only if it is the smallest failing case. That case
    /// reveals nothing, because shrinking any other test would have led to it too.
    ///
    /// The example shows none of the program's other reasons for failing, which are `set_aside`.
    pub fn find(
        setup: Setup,
        program: &Program,
        test: &[Case],
        set_aside: &[Reason],
        is_secret: impl Fn(&[Case]) -> bool,
    ) -> Result<Counterexample, Interrupted> {
        // A teacher's own test may be larger than the problem allows, and must still be shrunk.
        let mut problem = setup.problem.clone();
        problem.max_cases = problem.max_cases.max(test.len());
        problem.domain.max_total = Some(problem.domain.total_limit().max(total(test)));
        let setup = Setup { problem: &problem, ..setup };
        let Ok(plan) = Plan::of_input(&problem, test) else {
            return Ok(Counterexample::Unrepeatable);
        };
        let runner = Runner { set_aside, ..Runner::new(setup, program) };
        let stressed = Stress { setup, plan: &plan, progress: &|_| {} }.test_with(runner);
        if (setup.cancel)() {
            return Err(Interrupted);
        }
        let (Conclusion::Found(finding), mut insights) = (stressed.conclusion, stressed.insights)
        else {
            return Ok(Counterexample::Unrepeatable);
        };
        let Finding { failing, minimality, layout_aside, .. } = *finding;
        // `FirstInOrder` ran the smaller cases together. If such a run stopped at a failure that is
        // set aside, its later cases were never tried.
        let is_first = minimality == Minimality::Smallest
            || (minimality == Minimality::FirstInOrder && set_aside.is_empty());
        if minimality == Minimality::Flaky {
            return Ok(Counterexample::Unrepeatable);
        } else if failing.cases.len() <= MOST_CASES_SHOWN
            && !failing.cases.iter().any(|&case| gives_away(case, test, &plan))
            && (is_first || !is_secret(&failing.cases))
        {
            let is_smallest =
                minimality == Minimality::Smallest && !layout_aside && set_aside.is_empty();
            return Ok(Counterexample::Shown { failing: Box::new(failing), is_smallest, insights });
        }
        let place = insights.diagnoses.iter().find_map(|diagnosis| diagnosis.source_line.clone());
        insights.diagnoses.retain(|diagnosis| !diagnosis.kind.may_quote_the_program());
        insights.caveats.clear();
        let FailingInput { cases, attempt } = failing;
        let exceeded = match attempt.run_failure {
            Some(RunFailure::Exceeded(limit, limits)) => Some((limit, limits)),
            _ => None,
        };
        let size = cases.iter().map(|case| case.size()).max().unwrap_or(0).max(1);
        let round = size.next_multiple_of(10_u32.pow(size.ilog10()));
        let size = if size <= problem.domain.max { round.min(problem.domain.max) } else { round };
        let (reason, cases) = (attempt.reason(), cases.len());
        Ok(Counterexample::Described { reason, exceeded, cases, size, place, insights })
    }

    /// The reason for which the example fails.
    pub fn reason(&self) -> Option<Reason> {
        match self {
            Counterexample::Shown { failing, .. } => Some(failing.attempt.reason()),
            Counterexample::Described { reason, .. } => Some(*reason),
            Counterexample::Unrepeatable => None,
        }
    }

    /// The example's diagnoses, the most useful first.
    pub fn diagnoses(&self) -> &[Diagnosis] {
        match self {
            Counterexample::Shown { insights, .. } | Counterexample::Described { insights, .. } => {
                &insights.diagnoses
            }
            Counterexample::Unrepeatable => &[],
        }
    }

    /// Drops the diagnoses that `other` has too.
    pub fn drop_diagnoses_of(&mut self, other: &Counterexample) {
        if let Counterexample::Shown { insights, .. } | Counterexample::Described { insights, .. } =
            self
        {
            let told = other.diagnoses();
            insights.diagnoses.retain(|own| !told.iter().any(|told| told.is_same_fault(own)));
        }
    }
}

/// Whether `case` tells something about `test`, because shrinking has kept one of its cases, or the
/// jugs of one. Small cases tell nothing, as shrinking tries them all whatever the test is. Nor do
/// the cases of the `plan`'s own tests, which anyone can generate.
fn gives_away(case: Case, test: &[Case], plan: &Plan) -> bool {
    let public = plan.tests(None).concat();
    let has_jugs =
        |cases: &[Case]| cases.iter().any(|other| (other.a, other.b) == (case.a, case.b));
    let keeps_case = test.contains(&case) && !public.contains(&case);
    let keeps_jugs = has_jugs(test) && !has_jugs(&public);
    case.size() > exhaustive_size(&plan.problem) && (keeps_case || keeps_jugs)
}
