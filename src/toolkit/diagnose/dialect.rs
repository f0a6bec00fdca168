//! `dialect`: the source is written for another version of its language.

use super::diagnosis::{Diagnosis, Evidence, Kind};
use crate::toolkit::attempt::{Runner, Setup};
use crate::toolkit::build::{CompileError, SourceLine, Submission, Variant};

/// The errors that Python 3 gives for code that was written for Python 2.
const PYTHON_2: [&str; 7] = [
    "Missing parentheses in call to 'print'",
    "Missing parentheses in call to 'exec'",
    "multiple exception types must be parenthesized",
    "name 'raw_input' is not defined",
    "name 'xrange' is not defined",
    "No module named 'Queue'",
    "object has no attribute 'has_key'",
];

/// Tries the language's other standards on a source that does not compile.
pub(super) fn compile_error(
    setup: Setup,
    submission: &Submission,
    error: &CompileError,
) -> Option<Diagnosis> {
    let language = submission.language()?;
    let CompileError::Reported { first_error, place, .. } = error else { return None };
    if language.name == "Python" {
        return python_2(first_error, place);
    }
    let build = |flag| setup.builder.build(submission, Variant::WithFlag(flag), setup.cancel);
    let flag = language.dialects.iter().copied().find(|&flag| build(flag).is_ok())?;
    let variable = language.variables?[1];
    Some(Diagnosis::new(Kind::Dialect, format!("it compiles with {variable}={flag}")))
}

/// Some of Python 2 compiles as Python 3, and fails only when it runs.
pub(super) fn experiment(_: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let crash = evidence.failing.attempt.crash.as_ref()?;
    python_2(&crash.detail, &crash.place)
}

fn python_2(error: &str, place: &Option<SourceLine>) -> Option<Diagnosis> {
    let message = "this is Python 2, but it is run as Python 3";
    let is_python_2 = PYTHON_2.iter().any(|sign| error.contains(sign));
    is_python_2.then(|| Diagnosis::new(Kind::Dialect, message).at(place.clone()))
}
