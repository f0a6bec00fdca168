//! `memory-error`: a build with the sanitizers reports undefined behaviour.
//!
//! Many programs have a stray access that does no harm. So the program runs on past each report,
//! and an error that also occurs on cases that pass is blamed last.

use super::diagnosis::{Diagnosis, Evidence, Kind, ordinary_cases, with_sanitizers};
use super::threshold::{Onset, onset};
use crate::check::Code;
use crate::toolkit::attempt::{Attempt, Runner};
use crate::toolkit::build::{Array, Crash, CrashKind};
use std::time::Duration;

/// The lowest time limit of a sanitized run, before the sanitizers' extra allowance. Most of this
/// time goes into looking up the source lines of a report.
const LEAST_TIME: Duration = Duration::from_millis(400);

/// The memory errors and other undefined behaviour that a run has shown, in order.
fn errors(attempt: &Attempt) -> impl Iterator<Item = &Crash> {
    // A failed bounds check in the C++ library is not a sanitizer report, but a crash.
    let failed_check = attempt.crash.iter().filter(|crash| crash.name == "Assertion");
    let reports = attempt.sanitizer_reports.iter().chain(failed_check);
    reports
        .filter(|report| matches!(report.kind, CrashKind::BadAccess { .. } | CrashKind::Undefined))
}

pub(super) fn is_reported(attempt: &Attempt) -> bool {
    errors(attempt).next().is_some()
}

pub(super) fn memory_error(usual: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let attempt = &evidence.failing.attempt;
    if evidence.code() <= Code::PresentationError {
        return None;
    }
    let sanitized = with_sanitizers(usual, evidence.sanitized)?;
    let mut thorough = Runner { program: &sanitized.program.past_errors(), ..sanitized };
    // A run may be endless, or become so after an error. More time would bring no more reports.
    thorough.limits.time = match attempt.may_be_endless() {
        true => usual.limits.time / 10,
        false => usual.limits.time.min(LEAST_TIME.max(2 * attempt.cpu)),
    };
    let failing = thorough.run(&evidence.failing.cases).ok()?;
    errors(&failing).next()?;

    let harmless = errors_of_a_passing_run(usual, thorough).unwrap_or_default();
    let is_harmful = |error: &Crash| !harmless.iter().any(|other| is_same_error(error, other));
    let Some(error) = leading_error(&failing, is_harmful) else {
        let mut diagnosis = describe(leading_error(&failing, |_| true)?, None);
        diagnosis.message += "; it does that on cases that pass too, so it may not be the cause";
        return Some(Diagnosis { may_be_harmless: true, ..diagnosis });
    };

    let program = if harmless.is_empty() { sanitized.program } else { thorough.program };
    let quick = Runner { program: &program.without_symbols(), ..thorough };
    let onset = onset(quick, evidence, &|attempt| errors(attempt).any(is_harmful));
    // The message names a line and a size together, so the line is taken from a run on a case of
    // that size.
    let at_the_onset = onset.and_then(|onset| {
        let attempt = thorough.run(&[onset.case]).ok()?;
        Some(describe(leading_error(&attempt, is_harmful)?, Some(onset)))
    });
    Some(at_the_onset.unwrap_or_else(|| describe(error, None)))
}

/// What the `sanitized` build reports on a small input that the `usual` build passes.
fn errors_of_a_passing_run(usual: Runner, sanitized: Runner) -> Option<Vec<Crash>> {
    let problem = usual.setup.problem;
    let inputs = [ordinary_cases(problem), problem.domain.smallest_first().take(1).collect()];
    let passes = |cases: &&Vec<_>| usual.brief().run(cases).is_ok_and(|attempt| attempt.passed());
    let cases = inputs.iter().find(passes)?;
    let mut found = Vec::from_iter(errors(&sanitized.run(cases).ok()?).cloned());
    if !found.is_empty() {
        // The search for the smallest failing size runs without debug symbols. Its reports name
        // other lines or none, so the harmless errors are needed in that form too.
        let quick = Runner { program: &sanitized.program.without_symbols(), ..sanitized };
        found.extend(errors(&quick.run(cases).ok()?).cloned());
    }
    Some(found)
}

/// Whether two reports differ only in their numbers.
fn is_same_error(one: &Crash, other: &Crash) -> bool {
    let words = |error: &Crash| {
        let words = error.detail.split(' ').filter(|word| !word.starts_with("0x"));
        words.collect::<String>().replace(|letter: char| letter.is_ascii_digit(), "")
    };
    let writes =
        |error: &Crash| matches!(error.kind, CrashKind::BadAccess { writes: Some(true), .. });
    one.place == other.place
        && one.name == other.name
        && writes(one) == writes(other)
        && words(one) == words(other)
}

/// The first error of `attempt` for which `counts` is true. If both sanitizers report the same
/// line, the report that names the array is preferred.
fn leading_error(attempt: &Attempt, counts: impl Fn(&Crash) -> bool) -> Option<&Crash> {
    let mut errors = errors(attempt).filter(|error| counts(error));
    let first = errors.next()?;
    let names_the_array = |next: &&Crash| {
        first.kind == CrashKind::Undefined
            && next.place == first.place
            && matches!(next.kind, CrashKind::BadAccess { array: Some(_), .. })
    };
    Some(errors.next().filter(names_the_array).unwrap_or(first))
}

fn describe(error: &Crash, onset: Option<Onset>) -> Diagnosis {
    let Crash { kind, name, detail, place, .. } = error;
    let does = match kind {
        CrashKind::BadAccess { writes: Some(writes), array } => {
            let verb = if *writes { "writes" } else { "reads" };
            match array {
                Some(array) => format!("{verb} outside {}", name_of(array, error)),
                None if name.contains("-buffer-") => format!("{verb} outside an array ({name})"),
                None => format!("{verb} memory that is not its own ({name})"),
            }
        }
        CrashKind::BadAccess { .. } => format!("misuses memory ({name})"),
        _ if name == "Assertion" => format!("misuses a container (the library's check {detail})"),
        _ => format!("has undefined behaviour ({detail})"),
    };
    let subject = place.as_ref().map_or("it".to_owned(), |place| format!("line {}", place.line));
    let once = onset.as_ref().map(|onset| format!(" once {}", onset.condition()));
    let message = format!("{subject} {does}{}", once.unwrap_or_default());
    let array = match kind {
        CrashKind::BadAccess { array, .. } => array.as_deref().cloned(),
        _ => None,
    };
    let threshold = onset.map(|onset| onset.passes_up_to);
    Diagnosis { array, threshold, ..Diagnosis::new(Kind::MemoryError, message).at(place.clone()) }
}

/// A phrase such as `` `plan` (declared on line 3) ``.
fn name_of(array: &Array, error: &Crash) -> String {
    let (name, verb) = match &array.name {
        Some(name) => (format!("`{name}`"), "declared"),
        None => ("an array".to_owned(), "allocated"),
    };
    let Some(declaration) = &array.declaration else { return name };
    let is_same_file = error.place.as_ref().is_some_and(|place| place.file == declaration.file);
    let file = match declaration.file.file_name() {
        Some(file) if !is_same_file => format!(" of {}", file.display()),
        _ => String::new(),
    };
    format!("{name} ({verb} on line {}{file})", declaration.line)
}
