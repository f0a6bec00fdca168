//! `recursion`: the stack, or the runtime's own limit on recursion, ran out.

use super::{Diagnosis, Established, Lab, found};
use crate::check::Code;
use crate::toolkit::attempt::RunFailure;
use crate::toolkit::attempt::runner::Runner;
use crate::toolkit::build::{Crash, CrashKind, SourceLine};
use crate::toolkit::process::{ExceededLimit, Size};
use std::fmt;

#[derive(Debug)]
struct Recursion {
    /// A size of stack, in bytes, that the recursion is known to exceed. It is `None` if the
    /// runtime reported the overflow by itself.
    stack: Option<u64>,
    place: Option<SourceLine>,
}

fn is_too_deep(crash: &Crash) -> bool {
    matches!(crash.kind, CrashKind::RecursionLimit | CrashKind::StackOverflow)
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    let attempt = &lab.failing.attempt;
    if let Some(crash) = attempt.crash.as_ref().filter(|it| is_too_deep(it)) {
        return found(Recursion { stack: None, place: crash.place.clone() });
    } else if lab.code() != Code::MemoryLimitExceeded {
        return None;
    }
    // The memory limit ends a program before its runtime sees the stack overflow. With a smaller
    // stack the runtime reports the overflow, and so does the address sanitizer.
    let overflow = |runner: Runner| {
        let program = runner.program.with_stack(lab.problem.limits.memory / 8);
        lab.run(Runner { program: &program, ..runner }, &lab.failing.cases)?
            .crash
            .filter(is_too_deep)
    };
    let is_stack =
        matches!(attempt.run_failure, Some(RunFailure::Exceeded(ExceededLimit::Stack, _)));
    // A sanitized program has larger frames, so its overflow alone would prove nothing.
    let runner = if is_stack { lab.sanitized().unwrap_or(lab.runner) } else { lab.runner };
    let crash = overflow(runner);
    (is_stack || crash.is_some()).then_some(())?;
    let stack = lab.problem.limits.memory / if is_stack { 2 } else { 16 };
    found(Recursion { stack: Some(stack), place: crash.and_then(|it| it.place) })
}

impl Established for Recursion {
    fn kind(&self) -> &'static str {
        "recursion"
    }

    fn place(&self) -> Option<&SourceLine> {
        self.place.as_ref()
    }
}

impl fmt::Display for Recursion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the recursion")?;
        self.place.iter().try_for_each(|place| write!(f, " through line {}", place.line))?;
        match self.stack {
            Some(bytes) => {
                write!(f, " takes more than {} of stack, and may never end", Size(bytes))
            }
            None => f.write_str(" goes deeper than the runtime allows"),
        }
    }
}
