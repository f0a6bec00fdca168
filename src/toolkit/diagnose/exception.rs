//! `exception`: an uncaught exception, a panic or a failed assertion, in any thread.

use super::{Diagnosis, Established, Lab, found};
use crate::toolkit::build::{Crash, CrashKind, SourceLine};
use std::fmt;

#[derive(Debug)]
struct Exception(Crash);

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    let mut crash =
        lab.failing.attempt.crash.clone().filter(|it| it.kind == CrashKind::Exception)?;
    // C++ does not say where an exception was thrown, but its sanitized build does.
    if crash.place.is_none()
        && let Some(same) = lab.sanitizers_report().filter(|it| it.name == crash.name)
    {
        crash.place.clone_from(&same.place);
    }
    found(Exception(crash))
}

impl Established for Exception {
    fn kind(&self) -> &'static str {
        "exception"
    }

    fn place(&self) -> Option<&SourceLine> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "line {} fails with {}", place.line, self.0),
            None => write!(f, "it fails with {}", self.0),
        }
    }
}
