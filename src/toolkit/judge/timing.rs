//! Whether the time limit is fair: how near to it a setter's own solutions run, from both sides.

use super::TestSet;
use super::results::{Judged, Results, Timed, Timing};
use crate::check::Code;
use crate::toolkit::attempt::{Runner, Setup};
use crate::toolkit::build::Program;
use crate::toolkit::interrupt::Interrupted;
use std::time::Duration;

/// A time limit is tight unless it is more than this many times the slowest accepted run. A program
/// that breaks the limit is run again with this many times the limit.
pub const MARGIN: u32 = 2;

impl Timing {
    pub(super) fn measure(
        class: &Results,
        tests: &TestSet,
        setup: Setup,
    ) -> Result<Timing, Interrupted> {
        let mut timing = Timing { slowest_accepted: None, fastest_over_limit: None };
        for (submission, judged) in class.submissions.iter().enumerate() {
            let timed = |(cpu, test)| Timed { cpu, submission, test };
            if judged.code() == Code::Accepted {
                let slowest = judged.runs().map(|(test, run)| (run.cpu, test)).max().map(timed);
                timing.slowest_accepted = timing.slowest_accepted.max(slowest);
            } else if let Some(program) = &judged.program {
                let slowest = time_needed(judged, program, tests, setup)?.map(timed);
                timing.fastest_over_limit =
                    timing.fastest_over_limit.into_iter().chain(slowest).min();
            }
        }
        Ok(timing)
    }

    /// Whether a right program that is a little slower than the setter's would break `limit`.
    pub fn is_tight(&self, limit: Duration) -> bool {
        self.slowest_accepted.is_some_and(|run| limit <= MARGIN * run.cpu)
    }
}

/// The longest time that `judged` takes on a test where it broke the limit, and that test. The
/// first runs were stopped at the limit, so those tests are run again with a higher limit.
fn time_needed(
    judged: &Judged,
    program: &Program,
    tests: &TestSet,
    setup: Setup,
) -> Result<Option<(Duration, usize)>, Interrupted> {
    let mut slowest = None;
    for (test, _) in judged.runs().filter(|(_, run)| run.code() == Code::TimeLimitExceeded) {
        let mut runner = Runner::new(setup, program).in_group(tests.get(test).group);
        runner.limits.time *= MARGIN;
        let attempt = tests.attempt(test, runner)?;
        if attempt.code() == Code::TimeLimitExceeded {
            // A program that sleeps is stopped without having used the time.
            return Ok(Some((attempt.cpu.max(runner.limits.time), test)));
        }
        slowest = slowest.max(Some((attempt.cpu, test)));
    }
    Ok(slowest)
}
