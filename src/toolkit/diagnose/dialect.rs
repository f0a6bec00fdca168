//! `dialect`: the source is written for another version of its language.

use super::{Diagnosis, Established, Lab, found};
use crate::toolkit::build::{CompileError, SourceLine, Variant};
use crate::toolkit::diagnose::inquiry::Inquiry;
use std::fmt;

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

#[derive(Debug)]
enum Dialect {
    Standard { variable: &'static str, flag: &'static str },
    Python2(Option<SourceLine>),
}

/// Tries the language's other standards on a source that does not compile.
pub(crate) fn compile_error(inquiry: &Inquiry, error: &CompileError) -> Option<Diagnosis> {
    let (language, setup) = (inquiry.submission.language()?, inquiry.setup);
    let CompileError::Reported { first_error, place, .. } = error else { return None };
    if language.name == "Python" {
        return python_2(first_error, place);
    }
    let build =
        |flag| setup.builder.build(inquiry.submission, Variant::WithFlag(flag), setup.cancel);
    let flag = language.dialects.iter().copied().find(|&flag| build(flag).is_ok())?;
    found(Dialect::Standard { variable: language.variables?[1], flag })
}

/// Some of Python 2 compiles as Python 3, and fails only when it runs.
pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    let crash = lab.failing.attempt.crash.as_ref()?;
    python_2(&crash.detail, &crash.place)
}

fn python_2(error: &str, place: &Option<SourceLine>) -> Option<Diagnosis> {
    PYTHON_2.iter().find(|it| error.contains(*it))?;
    found(Dialect::Python2(place.clone()))
}

impl Established for Dialect {
    fn kind(&self) -> &'static str {
        "dialect"
    }

    fn place(&self) -> Option<&SourceLine> {
        match self {
            Dialect::Standard { .. } => None,
            Dialect::Python2(place) => place.as_ref(),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Dialect::Standard { variable, flag } => write!(f, "it compiles with {variable}={flag}"),
            Dialect::Python2(_) => f.write_str("this is Python 2, but it is run as Python 3"),
        }
    }
}
