//! `memory-error`: a build with the sanitizers reports undefined behaviour.

use super::measure::{Onset, onset};
use super::{Diagnosis, Established, Lab, found};
use crate::check::Code;
use crate::simulator::Case;
use crate::toolkit::attempt::Attempt;
use crate::toolkit::attempt::budget::Budget;
use crate::toolkit::attempt::runner::Runner;
use crate::toolkit::build::{BuildError, Crash, CrashKind, Program, SourceLine, Variant};
use crate::toolkit::diagnose::Insights;
use crate::toolkit::diagnose::inquiry::Inquiry;
use crate::toolkit::process::Accesses;
use std::fmt;
use std::time::Instant;

#[derive(Debug)]
struct MemoryError {
    report: Crash,
    onset: Option<Onset>,
}

fn is_undefined(crash: &Crash) -> bool {
    matches!(crash.kind, CrashKind::BadAccess { .. } | CrashKind::Undefined)
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    (lab.code() > Code::PresentationError).then_some(())?;
    let report = lab.sanitizers_report().filter(|it| is_undefined(it))?.clone();
    let (runner, reports) =
        (lab.sanitized()?, |it: &Attempt| it.crash.as_ref().is_some_and(is_undefined));
    let quick = Runner { program: &runner.program.without_symbols(), ..runner };
    // The message names a line and a size together, so the line is taken from a run on a case of
    // that size.
    let at_the_onset = onset(lab, quick, &reports).and_then(|onset| {
        let report = lab.run(runner, &[onset.case])?.crash.filter(is_undefined)?;
        Some(MemoryError { report, onset: Some(onset) })
    });
    found(at_the_onset.unwrap_or(MemoryError { report, onset: None }))
}

/// Runs the sanitized build of a program that has passed, for about one time limit.
pub(crate) fn in_passing_program(inquiry: &Inquiry, program: &Program) -> Insights {
    let (setup, mut insights) = (inquiry.setup, Insights::default());
    if program.is_sanitized() || inquiry.submission.language().is_none_or(|it| !it.has_sanitizers())
    {
        return insights;
    }
    let sanitized = setup.builder.build(inquiry.submission, Variant::Sanitized, setup.cancel);
    insights.lacked_sanitizers = matches!(sanitized, Err(BuildError::CannotJudge(_)));
    let Ok(sanitized) = sanitized else { return insights };

    let runner = Runner::new(&sanitized, setup.problem, setup.jobs);
    let deadline = Instant::now() + setup.problem.limits.time;
    let reports = |cases: Vec<Case>, cancel: &(dyn Fn() -> bool + Sync)| {
        Ok(runner
            .fails(cases, cancel)?
            .filter(|it| it.attempt.crash.as_ref().is_some_and(is_undefined)))
    };
    let tests = inquiry.tests.iter().map(|it| it.to_vec());
    let is_over = || (setup.cancel)() || Instant::now() > deadline;
    if let Ok(Some(failing)) = runner.first_failing(tests, &is_over, reports) {
        let inputs = failing.single_cases(|cases| reports(cases, setup.cancel));
        let single =
            inputs.and_then(|it| runner.first_failing(it.into_iter(), setup.cancel, reports));
        let (witness, accesses) = (single.ok().flatten().unwrap_or(failing), Accesses::default());
        let budget = Budget::new(Budget::DIAGNOSES);
        let runner = Runner { budget: Some(&budget), ..runner };
        insights
            .diagnoses
            .extend(experiment(&Lab::new(inquiry, runner, &witness, &accesses, false)));
    }
    insights
}

impl Established for MemoryError {
    fn kind(&self) -> &'static str {
        "memory-error"
    }

    fn place(&self) -> Option<&SourceLine> {
        self.report.place.as_ref()
    }
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Crash { kind, name, detail, place, .. } = &self.report;
        match place {
            Some(place) => write!(f, "line {} ", place.line)?,
            None => f.write_str("it ")?,
        }
        match kind {
            CrashKind::BadAccess { writes: Some(writes), variable } => {
                let verb = if *writes { "writes" } else { "reads" };
                match variable {
                    _ if !name.contains("-buffer-") => {
                        write!(f, "{verb} memory that is not its own ({name})")
                    }
                    Some(variable) => write!(f, "{verb} outside `{variable}`"),
                    None => write!(f, "{verb} outside an array ({name})"),
                }
            }
            CrashKind::BadAccess { .. } => write!(f, "misuses memory ({name})"),
            _ if name == "Assertion" => {
                write!(f, "misuses a container (the library's check {detail})")
            }
            _ => write!(f, "has undefined behaviour ({detail})"),
        }?;
        self.onset.iter().try_for_each(|onset| write!(f, " once {}", onset.condition()))
    }
}
