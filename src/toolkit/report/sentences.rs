//! The evidence about programs, put into words. Every text from here is safe to print.

use super::foreign;
use crate::check::{Code, Verdict};
use crate::edition::Edition;
use crate::text::{counted, printable};
use crate::toolkit::attempt::{Attempt, Culprit, OutputProgress, RunFailure};
use crate::toolkit::build::{Caveat, CompileError, Crash, CrashKind};
use crate::toolkit::diagnose::{Diagnosis, Insights};
use crate::toolkit::judge::{Judged, Unbuilt};
use crate::toolkit::problem::Score;
use crate::toolkit::process::{CannotJudge, Ending, ExceededLimit, Limits, Size, signal_name};
use std::fmt::Display;
use std::time::Duration;

const COMPILER_LINES: usize = 30;

/// Said once, where memory errors could not be looked for.
pub const NO_SANITIZERS: &str = "note: memory errors were not looked for, as the compiler's \
    sanitizers are not installed (libasan and libubsan, or Clang's libclang-rt)";

/// The reason for a run's verdict on one line, with the checker's likely cause at its end.
pub fn of_attempt(attempt: &Attempt) -> String {
    let (reason, cause) = reason_and_cause(attempt);
    joined([reason].into_iter().chain(cause))
}

/// The reason for a run's verdict, and apart from it the likely cause.
pub fn reason_and_cause(attempt: &Attempt) -> (String, Option<String>) {
    let verdict = &attempt.examination.verdict;
    match (&attempt.run_failure, attempt.rejection()) {
        (Some(RunFailure::CannotJudge(obstacle)), _) => (safe(obstacle), None),
        (Some(run_failure), _) if verdict.code() != Code::Fail => {
            (of_mishap(attempt, run_failure), None)
        }
        (_, Some(rejection)) => {
            // A thread can die while the program still exits with status 0. Its missing output is
            // then the likeliest cause of a wrong answer.
            let death =
                attempt.crash.as_ref().filter(|_| matches!(verdict, Verdict::WrongAnswer(_)));
            let death = death.map(|it| format!("a thread died of {}", of_crash(it)));
            let cause = rejection.cause.as_ref().map(ToString::to_string);
            let (number, case, line) = (rejection.number, rejection.case, rejection.line);
            (
                format!("case {number} ({case}), line {line}: {}", rejection.problem()),
                death.or(cause),
            )
        }
        _ => (verdict.to_string(), None),
    }
}

fn of_mishap(attempt: &Attempt, run_failure: &RunFailure) -> String {
    let what = what_happened(attempt, run_failure);
    let placed = match (&attempt.culprit, attempt.reach()) {
        (Some(Culprit::Only(case)), _) => format!("case 1 ({case}): {what}"),
        (Some(Culprit::Alone(number, case, _)), _) => format!("case {number} ({case}): {what}"),
        (Some(Culprit::AfterOthers(number, case)), _) => {
            format!("case {number} ({case}), but only after the cases before it: {what}")
        }
        (Some(Culprit::AllTogether), _) => format!("{what}, though no single case does"),
        (Some(Culprit::Unrepeatable), _) => format!("{what}, which did not happen again"),
        (None, Some(OutputProgress::Complete)) => format!("{what}, though its answers are right"),
        (None, Some(OutputProgress::Beyond)) => {
            format!("{what}; it answers every case, and then prints more")
        }
        // What a program has not flushed is lost, so this does not tell which case is at fault.
        (None, Some(OutputProgress::BrokenOff(_))) if attempt.output_bytes == 0 => {
            format!("{what}; no output had arrived")
        }
        (None, Some(OutputProgress::BrokenOff(right))) => {
            format!("{what}; {} had arrived", counted(right, "right answer"))
        }
        (None, _) => what,
    };
    match attempt.reach() {
        Some(OutputProgress::Wrong(rejection)) => {
            format!("{placed}; its output also has a wrong answer, in {rejection}")
        }
        _ => placed,
    }
}

fn what_happened(attempt: &Attempt, run_failure: &RunFailure) -> String {
    let report = attempt.crash.as_ref();
    match *run_failure {
        RunFailure::CannotJudge(ref obstacle) => safe(obstacle),
        RunFailure::Exceeded(excess, limits) => of_excess(excess, limits),
        RunFailure::OutOfMemory(bytes) => {
            format!(
                "needs more than {} ({})",
                Size(bytes),
                report.map(of_crash).unwrap_or_default()
            )
        }
        RunFailure::Crashed(ending) => match (ending, report) {
            (_, Some(crash)) => format!("{}: {}", of_ending(ending), of_crash(crash)),
            (Ending::Exit(_), None) if attempt.stderr.is_empty() => {
                of_ending(ending) + " instead of 0"
            }
            (_, None) => of_ending(ending),
        },
    }
}

fn of_ending(ending: Ending) -> String {
    match ending {
        Ending::Exit(status) => format!("exit status {status}"),
        Ending::Signal(signal) => format!("killed by {}", signal_name(signal)),
    }
}

fn of_excess(excess: ExceededLimit, limits: Limits) -> String {
    let seconds = |time: Duration| format!("{} s", time.as_secs_f64());
    match excess {
        ExceededLimit::Patience => CannotJudge::Busy(limits.patience()).to_string(),
        ExceededLimit::Stack => {
            format!("recursion takes more than {} of stack", Size(limits.memory))
        }
        ExceededLimit::Memory => format!("uses more than {}", Size(limits.memory)),
        ExceededLimit::Output => format!("prints more than {}", Size(limits.output)),
        ExceededLimit::Disk => {
            format!("writes more than {} or {} files to disk", Size(Limits::SCRATCH), Limits::FILES)
        }
        ExceededLimit::Time => format!("uses more than {} of CPU", seconds(limits.time)),
        ExceededLimit::Sleep => {
            format!("sleeps or waits for more than {}", seconds(limits.sleep()))
        }
        ExceededLimit::Processes => {
            format!(
                "starts more than {} processes or {} threads",
                Limits::PROCESSES,
                Limits::THREADS
            )
        }
    }
}

fn of_crash(crash: &Crash) -> String {
    foreign::line(&crash.to_string())
}

/// The reason for a submission's verdict on one line, without the name of the test.
pub fn of_judged(judged: &Judged) -> String {
    let reason = match (&judged.unbuilt, judged.deciding()) {
        (Some(unbuilt), _) => of_unbuilt(unbuilt),
        (None, Some((_, attempt))) => of_attempt(attempt),
        (None, None) => counted(judged.passed() as u64, "test") + " passed",
    };
    with_caveats(reason, &judged.insights)
}

/// `reason`, and then what we did or chose that may be behind it.
pub fn with_caveats(reason: String, insights: &Insights) -> String {
    joined([reason].into_iter().chain(insights.caveats.iter().map(|it: &Caveat| safe(it))))
}

/// Why there was no program to run, on one line.
pub fn of_unbuilt(unbuilt: &Unbuilt) -> String {
    match unbuilt {
        Unbuilt::Rejected(error) => foreign::line(&error.to_string()),
        Unbuilt::CannotJudge(obstacle) => safe(obstacle),
    }
}

/// The first lines of the compiler's message, unless [`of_unbuilt`] says it all.
pub fn compiler_output(unbuilt: Option<&Unbuilt>) -> String {
    match unbuilt {
        Some(Unbuilt::Rejected(CompileError::Reported { output, .. })) if output.contains('\n') => {
            foreign::lines(output, COMPILER_LINES)
        }
        Some(Unbuilt::CannotJudge(CannotJudge::CannotCompile { output, .. })) => {
            foreign::lines(output, COMPILER_LINES)
        }
        _ => String::new(),
    }
}

/// The lines of standard error that a run has kept.
pub fn stderr(attempt: &Attempt) -> String {
    foreign::lines(&attempt.stderr, usize::MAX)
}

/// A diagnosis on one line.
pub fn of_diagnosis(diagnosis: &Diagnosis) -> String {
    safe(diagnosis)
}

/// A few words that submissions with the same mistake share.
pub fn kind_of_mistake(judged: &Judged) -> String {
    let Some((_, attempt)) = judged.deciding() else {
        return match judged.code() {
            Code::CompileError => "does not compile",
            Code::Fail => "could not be judged",
            _ => "",
        }
        .to_owned();
    };
    match (&attempt.run_failure, &attempt.crash) {
        (Some(RunFailure::CannotJudge(_)), _) => "could not be judged".to_owned(),
        (Some(RunFailure::OutOfMemory(bytes)), _) => format!("uses more than {}", Size(*bytes)),
        (Some(RunFailure::Exceeded(excess, limits)), _) => of_excess(*excess, *limits),
        (_, Some(Crash { kind: CrashKind::Undefined, .. })) => "undefined behaviour".to_owned(),
        (_, Some(crash)) => foreign::line(&crash.name),
        (Some(RunFailure::Crashed(ending)), None) => of_ending(*ending),
        (None, None) => {
            attempt.rejection().map_or("could not be judged", |it| it.kind()).to_owned()
        }
    }
}

/// A phrase such as `with B up to 30`. It names A and C too if they can be larger than B.
pub fn up_to(edition: Edition, size: u32) -> String {
    let constraints = edition.definition().constraints;
    let numbers = if constraints.ordered && constraints.c_fits { "B" } else { "A, B and C" };
    format!("with {numbers} up to {size}")
}

/// `mean score 72.5 of 100`, if there are any `scores`.
pub fn mean_score(scores: &[&Score]) -> Option<String> {
    let mean = scores.iter().map(|it| f64::from(it.score)).sum::<f64>() / scores.len() as f64;
    Some(format!("mean score {} of {}", (mean * 10.0).round() / 10.0, scores.first()?.max_score))
}

/// A time in milliseconds, rounded up so that a run past a limit never shows as within it.
pub fn milliseconds(time: Duration) -> u64 {
    time.as_micros().div_ceil(1000) as u64
}

/// A size in KiB, rounded up so that a run past a limit never shows as within it.
pub fn kibibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1024)
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    Vec::from_iter(parts).join("; ")
}

fn safe(evidence: impl Display) -> String {
    printable(&evidence.to_string())
}
