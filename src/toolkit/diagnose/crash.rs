//! What a runtime reports when a program dies: `exception` and `recursion`.

use super::diagnosis::{Diagnosis, Evidence, Kind, with_sanitizers};
use crate::check::Code;
use crate::toolkit::attempt::{RunFailure, Runner};
use crate::toolkit::build::{Crash, CrashKind};
use crate::toolkit::process::{ExceededLimit, Size};

/// An uncaught exception, a panic or a failed assertion, in any thread.
pub(super) fn exception(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let attempt = &evidence.failing.attempt;
    let crash = attempt.crash.as_ref().filter(|crash| crash.kind == CrashKind::Exception)?;
    // Hitting these limits makes a system call fail. The line that made the call is not at fault.
    if let Some(RunFailure::Exceeded(limit, _)) = attempt.run_failure
        && matches!(limit, ExceededLimit::Output | ExceededLimit::Disk | ExceededLimit::Processes)
    {
        return None;
    }
    // C++ does not say where an exception was thrown, but its sanitized build does.
    let place = crash.place.clone().or_else(|| {
        let again =
            with_sanitizers(runner, evidence.sanitized)?.run(&evidence.failing.cases).ok()?.crash?;
        again.place.filter(|_| again.name == crash.name)
    });
    let message = match &place {
        Some(place) => format!("line {} fails with {crash}", place.line),
        None => format!("it fails with {crash}"),
    };
    Some(Diagnosis::new(Kind::Exception, message).at(place))
}

/// The stack, or the runtime's own limit on recursion, ran out.
pub(super) fn recursion(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let is_too_deep =
        |crash: &Crash| matches!(crash.kind, CrashKind::RecursionLimit | CrashKind::StackOverflow);
    let found = |crash: Option<Crash>, what: &str| {
        let place = crash.and_then(|crash| crash.place);
        let message = match &place {
            Some(place) => format!("the recursion through line {} {what}", place.line),
            None => format!("the recursion {what}"),
        };
        Some(Diagnosis::new(Kind::Recursion, message).at(place))
    };
    let attempt = &evidence.failing.attempt;
    if attempt.crash.as_ref().is_some_and(is_too_deep) {
        return found(attempt.crash.clone(), "goes deeper than the runtime allows");
    } else if evidence.code() != Code::MemoryLimitExceeded {
        return None;
    }
    // The memory limit ends a program before its runtime sees the stack overflow. With a smaller
    // stack the runtime reports the overflow, and so does the address sanitizer. A sanitized
    // program has larger frames, so it serves only to find the line of a known overflow.
    let is_stack =
        matches!(attempt.run_failure, Some(RunFailure::Exceeded(ExceededLimit::Stack, _)));
    let runner = if is_stack {
        with_sanitizers(runner, evidence.sanitized).unwrap_or(runner)
    } else {
        runner
    };
    let memory = runner.limits.memory;
    let again = Runner { program: &runner.program.with_stack(memory / 8), ..runner }
        .run(&evidence.failing.cases);
    let crash = again.ok().and_then(|again| again.crash).filter(is_too_deep);
    if !is_stack && crash.is_none() {
        return None;
    }
    let stack = Size(memory / if is_stack { 2 } else { 16 });
    found(crash, &format!("takes more than {stack} of stack, and may never end"))
}
