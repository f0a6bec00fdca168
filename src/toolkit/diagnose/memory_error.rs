//! `memory-error`: a build with the sanitizers reports undefined behaviour.

use super::diagnosis::{Array, Diagnosis, Evidence, Kind};
use super::threshold::{Onset, onset};
use crate::check::Code;
use crate::toolkit::attempt::{Attempt, Runner};
use crate::toolkit::build::{Crash, CrashKind};

fn is_undefined(crash: &Crash) -> bool {
    matches!(crash.kind, CrashKind::BadAccess { .. } | CrashKind::Undefined)
}

/// Whether a sanitizer has reported a memory error or other undefined behaviour.
pub(super) fn is_reported(attempt: &Attempt) -> bool {
    attempt.crash.as_ref().is_some_and(is_undefined)
}

pub(super) fn memory_error(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    if evidence.code() <= Code::PresentationError {
        return None;
    }
    let runner = evidence.with_sanitizers(runner)?;
    // A run that may be endless would use up the time limit and find nothing more.
    let mut first = runner;
    first.limits.time /= if evidence.failing.attempt.may_be_endless() { 10 } else { 1 };
    let report = first.run(&evidence.failing.cases).ok()?.crash.filter(is_undefined)?;
    let quick = Runner { program: &runner.program.without_symbols(), ..runner };
    // The message names a line and a size together, so the line is taken from a run on a case of
    // that size.
    let at_the_onset = onset(quick, evidence, &is_reported).and_then(|onset| {
        let report = runner.run(&[onset.case]).ok()?.crash.filter(is_undefined)?;
        Some(describe(report, Some(onset)))
    });
    Some(at_the_onset.unwrap_or_else(|| describe(report, None)))
}

fn describe(report: Crash, onset: Option<Onset>) -> Diagnosis {
    let Crash { kind, name, detail, place, .. } = report;
    let mut array = None;
    let does = match kind {
        CrashKind::BadAccess { writes: Some(writes), variable } => {
            let verb = if writes { "writes" } else { "reads" };
            array = Some(Array { name: variable.clone(), declaration: None });
            match variable {
                _ if !name.contains("-buffer-") => {
                    format!("{verb} memory that is not its own ({name})")
                }
                Some(variable) => format!("{verb} outside `{variable}`"),
                None => format!("{verb} outside an array ({name})"),
            }
        }
        CrashKind::BadAccess { .. } => format!("misuses memory ({name})"),
        _ if name == "Assertion" => format!("misuses a container (the library's check {detail})"),
        _ => format!("has undefined behaviour ({detail})"),
    };
    let subject = place.as_ref().map_or("it".to_owned(), |place| format!("line {}", place.line));
    let once = onset.as_ref().map(|onset| format!(" once {}", onset.condition()));
    let message = format!("{subject} {does}{}", once.unwrap_or_default());
    let threshold = onset.map(|onset| onset.passes_up_to);
    Diagnosis { array, threshold, ..Diagnosis::new(Kind::MemoryError, message).at(place) }
}
