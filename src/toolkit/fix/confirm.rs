//! The full test that an edited program must pass before its edit is offered.

use super::screen::Probe;
use crate::simulator::Case;
use crate::toolkit::attempt::{Attempt, FailingInput, Runner, Setup, is_rejected};
use crate::toolkit::build::{BuildError, Candidate, Crash, Program, SourceLine, Variant};
use crate::toolkit::process::RunError;
use crate::toolkit::stress::{Conclusion, Covered, Plan, Progress, Stress, Stressed};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// The time allowed for shrinking a failing input. It is short, as this only speeds up later runs.
const SHRINKING: Duration = Duration::from_secs(1);
/// After the stress test, every case up to this size is run, for at most this long.
const SWEEP_SIZE: u32 = 60;
const SWEEP_TIME: Duration = Duration::from_secs(5);

/// What an edited program has passed.
#[derive(Clone, Debug)]
pub struct Passed {
    /// How many cases the stress test ran, among them the tests of every group.
    pub cases: u64,
    pub covered: Covered,
    pub sanitizers: Sanitizers,
}

/// What the sanitizers reported when an edited program ran the tests.
#[derive(Clone, Debug)]
pub enum Sanitizers {
    /// The language or the compiler has no sanitizers.
    Absent,
    Silent,
    /// The sanitizers give this report, as they did before the edit.
    AsBefore(Box<Crash>),
}

pub struct Confirmer<'a> {
    pub setup: Setup<'a>,
    pub plan: &'a Plan,
    /// The program as it was given.
    pub original: &'a Candidate,
    /// The lines that the diagnoses blame for the failure.
    pub blamed: &'a [SourceLine],
    /// When the search's budget ends.
    pub deadline: Instant,
}

/// Calls `run` with a stress test that is cancelled `patience` after it finds its first failure.
pub fn stress<T>(
    setup: Setup,
    plan: &Plan,
    patience: Duration,
    run: impl FnOnce(Stress) -> T,
) -> T {
    let failed_at = OnceLock::<Instant>::new();
    let cancel =
        || (setup.cancel)() || failed_at.get().is_some_and(|time| time.elapsed() > patience);
    let progress = |step: Progress| {
        if matches!(step, Progress::Shrinking(_)) {
            failed_at.get_or_init(Instant::now);
        }
    };
    run(Stress { setup: Setup { cancel: &cancel, ..setup }, plan, progress: &progress })
}

impl Confirmer<'_> {
    /// Whether `edited` can be built with the sanitizers.
    pub fn can_sanitize(&self, edited: &Candidate) -> bool {
        matches!(self.sanitized(edited), Ok(Some(_)))
    }

    fn build(&self, candidate: &Candidate, variant: Variant) -> Result<Option<Program>, RunError> {
        match self.setup.builder.build(candidate, variant, self.setup.cancel) {
            Err(BuildError::Cancelled) => Err(RunError::Cancelled),
            built => Ok(built.ok()),
        }
    }

    /// What `edited` has passed, or else the input that it fails, if there is one.
    pub fn test(&self, edited: &Candidate) -> Result<Result<Passed, Option<Probe>>, RunError> {
        let Some(program) = self.build(edited, Variant::Usual)? else { return Ok(Err(None)) };
        let (setup, problem) = (Setup { diagnose: false, ..self.setup }, self.setup.problem);
        let Stressed { conclusion, cases_run, mut covered, .. } =
            stress(setup, self.plan, SHRINKING, |stress| stress.test(&program));
        let probe = |cases, group| Some(Probe { cases, rules: problem.of_group(group).rules });
        match conclusion {
            Conclusion::Passed if covered.judges_tests => {}
            Conclusion::Found(finding) => {
                return Ok(Err(probe(finding.failing.cases, finding.group)));
            }
            Conclusion::Interrupted => return Err(RunError::Cancelled),
            _ => return Ok(Err(None)),
        }

        // The sweep of small cases must leave time for the sanitizers, or the fix would be lost.
        let now = Instant::now();
        let end = now + SWEEP_TIME.min(self.deadline.saturating_duration_since(now) / 3);
        for size in covered.every_case_up_to + 1..=SWEEP_SIZE.min(problem.domain.max) {
            let cases = problem.domain.cases_of_size(size).map(|case| [case]);
            let files =
                problem.domain.pack(cases, problem.max_cases).take_while(|_| Instant::now() < end);
            if let Some(failing) =
                Runner::new(setup, &program).first_failing(files, &is_rejected)?
            {
                return Ok(Err(probe(failing.cases, None)));
            } else if Instant::now() >= end {
                break;
            }
            covered.every_case_up_to = size;
        }
        Ok(match self.sanitize(edited)? {
            Ok(sanitizers) => Ok(Passed { cases: cases_run, covered, sanitizers }),
            Err(cases) => Err(probe(cases, None)),
        })
    }

    /// Runs the tests with the sanitizers. The inner `Err` is a test that causes a report that the
    /// original program lacks, or a report on a line that the diagnoses blame.
    fn sanitize(&self, edited: &Candidate) -> Result<Result<Sanitizers, Vec<Case>>, RunError> {
        let Some(program) = self.sanitized(edited)? else { return Ok(Ok(Sanitizers::Absent)) };
        let (runner, tests) = (Runner::new(self.setup, &program), self.plan.tests(None));
        let mut old_reports: Vec<Crash> = Vec::new();
        loop {
            let is_new = |report: &Crash| !old_reports.iter().any(|old| is_alike(old, report));
            let has_new = |run: &Attempt| run.sanitizer_reports.iter().any(is_new);
            let inputs = tests.iter().map(|test| test.to_vec());
            let Some(FailingInput { cases, attempt }) = runner.first_failing(inputs, &has_new)?
            else {
                let first = old_reports.into_iter().next();
                return Ok(Ok(
                    first.map_or(Sanitizers::Silent, |old| Sanitizers::AsBefore(old.into()))
                ));
            };
            let Some(original) = self.sanitized(self.original)? else { return Ok(Err(cases)) };
            let mut before = Runner::new(self.setup, &original).run(&cases)?.sanitizer_reports;
            before.retain(|old| old.place.as_ref().is_some_and(|line| !self.blamed.contains(line)));
            for report in attempt.sanitizer_reports {
                match before.iter().find(|old| is_alike(old, &report)) {
                    Some(old) => old_reports.push(old.clone()),
                    None => return Ok(Err(cases)),
                }
            }
        }
    }

    /// The sanitized build of `candidate`, or `None` if there are no sanitizers or the build fails.
    fn sanitized(&self, candidate: &Candidate) -> Result<Option<Program>, RunError> {
        if !candidate.language.has_sanitizers() {
            return Ok(None);
        }
        Ok(self.build(candidate, Variant::Sanitized)?.map(|program| program.past_errors()))
    }
}

/// Whether two reports match. Lines are compared by their text, as an edit may move them.
fn is_alike(one: &Crash, other: &Crash) -> bool {
    let line = |report: &Crash| report.place.as_ref().map(|place| place.text.clone());
    one.name == other.name && line(one) == line(other)
}
