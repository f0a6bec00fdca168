//! An example of a program's failure that its author may see, although the tests are secret.
//!
//! A program can copy its input into its output, an exception or the name of a file. So nothing
//! from a run on a test is kept here. The failing test is shrunk, and the evidence comes from runs
//! on what is left, provided that this is too little to give the test away.

use super::{Conclusion, Finding, Minimality, Plan, Stress};
use crate::check::Code;
use crate::simulator::Case;
use crate::toolkit::attempt::{FailingInput, Setup};
use crate::toolkit::build::{SourceLine, Submission};
use crate::toolkit::diagnose::Insights;
use crate::toolkit::interrupt::Interrupted;

const MOST_CASES_SHOWN: usize = 3;
/// These kinds of diagnosis are in our own words throughout. The others may quote the program.
const QUOTING_NOTHING: [&str; 5] =
    ["end-of-input", "other-rules", "wrong-move", "threshold", "history"];

/// What a student may be told about a failure. The insights in it give away no secret test either.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant documents its fields")]
pub enum Counterexample {
    /// A few cases with a run on just those, and whether no smaller input fails.
    Shown { failing: Box<FailingInput>, is_smallest: bool, insights: Insights },
    /// The verdict on so many cases, the size of the largest, and the line at which it went wrong.
    Described { code: Code, cases: usize, size: u32, place: Option<SourceLine>, insights: Insights },
    /// The failure did not come about again.
    Unrepeatable,
}

impl Counterexample {
    /// Shrinks the `test` that `submission` has failed under `setup`. If the result is itself a
    /// secret test, as `is_secret` tells, it is shown only if it is the smallest failing case.
    /// Shrinking any other test would then have led to it too.
    pub fn find(
        setup: Setup,
        submission: &Submission,
        test: &[Case],
        is_secret: impl Fn(&[Case]) -> bool,
    ) -> Result<Counterexample, Interrupted> {
        let Ok(plan) = Plan::of_input(setup.problem, test) else {
            return Ok(Counterexample::Unrepeatable);
        };
        let stressed = Stress { setup, plan: &plan, progress: &|_| {} }.run(submission)?;
        if (setup.cancel)() {
            return Err(Interrupted);
        }
        let (Conclusion::Found(finding), mut insights) = (stressed.conclusion, stressed.insights)
        else {
            return Ok(Counterexample::Unrepeatable);
        };
        let Finding { failing, standing, layout_aside } = *finding;
        let is_first = matches!(standing, Minimality::Smallest | Minimality::FirstInOrder);
        if standing == Minimality::Flaky {
            return Ok(Counterexample::Unrepeatable);
        } else if failing.cases.len() <= MOST_CASES_SHOWN
            && (is_first || !is_secret(&failing.cases))
        {
            let is_smallest = standing == Minimality::Smallest && !layout_aside;
            return Ok(Counterexample::Shown { failing: Box::new(failing), is_smallest, insights });
        }
        let place = insights.diagnoses.iter().find_map(|it| it.place().cloned());
        insights.diagnoses.retain(|it| QUOTING_NOTHING.contains(&it.kind()));
        insights.caveats.clear();
        let size = failing.cases.iter().map(|it| it.size()).max().unwrap_or(0);
        let (code, cases) = (failing.attempt.code(), failing.cases.len());
        Ok(Counterexample::Described { code, cases, size, place, insights })
    }
}
