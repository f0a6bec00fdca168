//! An example of a program's failure that its author may see, although the tests are secret.
//!
//! A program can copy its input into its output, an exception or the name of a file. So nothing
//! from a run on a test is kept here. The failing test is shrunk, and the evidence comes from runs
//! on the shrunk input, provided that this input is too small to give the test away.

use super::{Conclusion, Finding, Minimality, Plan, Stress};
use crate::check::Code;
use crate::generate::total;
use crate::simulator::Case;
use crate::toolkit::attempt::{Attempt, FailingInput, RunFailure, Setup};
use crate::toolkit::build::{Program, SourceLine};
use crate::toolkit::diagnose::Insights;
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
        code: Code,
        /// The limit that the run broke, if it broke one.
        exceeded: Option<(ExceededLimit, Limits)>,
        cases: usize,
        /// The size of the largest case.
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
    pub fn find(
        setup: Setup,
        program: &Program,
        test: &[Case],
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
        let stressed = Stress { setup, plan: &plan, progress: &|_| {} }.test(program);
        if (setup.cancel)() {
            return Err(Interrupted);
        }
        let (Conclusion::Found(finding), mut insights) = (stressed.conclusion, stressed.insights)
        else {
            return Ok(Counterexample::Unrepeatable);
        };
        let Finding { failing, minimality, layout_aside, .. } = *finding;
        let is_first = matches!(minimality, Minimality::Smallest | Minimality::FirstInOrder);
        if minimality == Minimality::Flaky {
            return Ok(Counterexample::Unrepeatable);
        } else if failing.cases.len() <= MOST_CASES_SHOWN
            && (is_first || !is_secret(&failing.cases))
        {
            let is_smallest = minimality == Minimality::Smallest && !layout_aside;
            return Ok(Counterexample::Shown { failing: Box::new(failing), is_smallest, insights });
        }
        let place = insights.diagnoses.iter().find_map(|diagnosis| diagnosis.source_line.clone());
        insights.diagnoses.retain(|diagnosis| !diagnosis.kind.may_quote_the_program());
        insights.caveats.clear();
        Ok(Counterexample::describe(&failing.cases, &failing.attempt, place, insights))
    }

    /// A counterexample that gives only the verdict of `attempt` and the size of its `cases`.
    pub fn described(cases: &[Case], attempt: &Attempt) -> Counterexample {
        Counterexample::describe(cases, attempt, None, Insights::default())
    }

    fn describe(
        cases: &[Case],
        attempt: &Attempt,
        place: Option<SourceLine>,
        insights: Insights,
    ) -> Counterexample {
        let exceeded = match attempt.run_failure {
            Some(RunFailure::Exceeded(limit, limits)) => Some((limit, limits)),
            _ => None,
        };
        let size = cases.iter().map(|case| case.size()).max().unwrap_or(0);
        let (code, cases) = (attempt.code(), cases.len());
        Counterexample::Described { code, exceeded, cases, size, place, insights }
    }
}
