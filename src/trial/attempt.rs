//! One run of a program on some cases.

use super::stderr;
use crate::check::{Answer, Code, Examination, Failure, Rejection, Rules, Verdict, examine};
use crate::interrupt::Interrupted;
use crate::run::{Cancel, Ending, Excess, Limits, Outcome, Program, Size, signal_name};
use crate::simulator::Case;
use crate::text::{case_file, printable};
use std::io;
use std::time::Duration;

/// What a program is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// What its answers must do.
    pub rules: Rules,
    /// What it may use.
    pub limits: Limits,
}

/// The verdict on one run, with its evidence. Every text is safe to print.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The verdict.
    pub code: Code,
    /// Its reason, on one line.
    pub message: String,
    /// What the checker made of the output. For MLE, OLE, TLE and RE that is only what arrived
    /// before the end, which may lack whatever the program had not flushed.
    pub examination: Examination,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output_bytes: u64,
    /// A few lines from the end of standard error.
    pub stderr: String,
}

/// Runs `program` once on `cases` and checks its output as it arrives. The cases must be solvable
/// under the goal. It may be called from any number of threads, and fails only if `cancel` says so.
pub fn attempt(
    program: &Program,
    cases: &[Case],
    answer: Answer<'_>,
    conditions: Conditions,
    cancel: Cancel,
) -> Result<Attempt, Interrupted> {
    let run = || -> io::Result<_> {
        let mut running = program.start(&case_file(cases), conditions.limits, cancel)?;
        let all = cases.iter().copied().map(Ok);
        let examination = examine(all, &mut running, answer, conditions.rules);
        Ok((running.finish()?, examination))
    };
    match run() {
        Ok((Some(outcome), examination)) => {
            let limits = program.limits(conditions.limits);
            let said = program.without_build_folder(&outcome.stderr);
            let (code, message) = decide(&outcome, &said, &examination.verdict, cases, limits);
            let Outcome { cpu, memory, output_bytes, .. } = outcome;
            let stderr = stderr::last_words(&said);
            Ok(Attempt { code, message, examination, cpu, memory, output_bytes, stderr })
        }
        Ok((None, _)) => Err(Interrupted),
        Err(error) => Ok(Attempt::failed(&format!("cannot run it: {error}"))),
    }
}

impl Attempt {
    /// A run that did not come about.
    pub(super) fn failed(reason: &str) -> Attempt {
        Attempt {
            code: Code::Fail,
            message: printable(reason),
            examination: Failure::new(reason).into(),
            cpu: Duration::ZERO,
            memory: 0,
            output_bytes: 0,
            stderr: String::new(),
        }
    }

    /// Whether the verdict is the checker's, so that [`Attempt::examination`] explains it.
    pub fn is_about_output(&self) -> bool {
        matches!(self.code, Code::WrongAnswer | Code::PresentationError)
    }
}

fn decide(
    outcome: &Outcome,
    stderr: &str,
    verdict: &Verdict,
    cases: &[Case],
    limits: Limits,
) -> (Code, String) {
    match abnormal_end(outcome, stderr, limits) {
        Some((Code::Fail, reason)) => (Code::Fail, reason),
        Some((code, reason)) if code > verdict.code() => (code, placed(&reason, verdict, cases)),
        _ => (verdict.code(), verdict.to_string()),
    }
}

fn abnormal_end(outcome: &Outcome, stderr: &str, limits: Limits) -> Option<(Code, String)> {
    let crashed = outcome.ending != Ending::Exit(0);
    let memory = Size(limits.memory);
    if crashed
        && outcome.excess.is_none_or(|excess| excess > Excess::Memory)
        && let Some(complaint) = stderr::out_of_memory(stderr)
    {
        return Some((
            Code::MemoryLimitExceeded,
            format!("needs more than {memory} ({complaint})"),
        ));
    }
    let seconds = |time: Duration| format!("{} s", time.as_secs_f64());
    Some(match outcome.excess {
        Some(Excess::Patience) => {
            let waited = seconds(limits.patience());
            (Code::Fail, format!("the machine is too busy: the run had not ended after {waited}"))
        }
        Some(Excess::Stack) => {
            (Code::MemoryLimitExceeded, format!("recursion takes more than {memory} of stack"))
        }
        Some(Excess::Memory) => (Code::MemoryLimitExceeded, format!("uses more than {memory}")),
        Some(Excess::Output) => {
            (Code::OutputLimitExceeded, format!("prints more than {}", Size(limits.output)))
        }
        Some(Excess::Disk) => {
            let (bytes, files) = (Size(Limits::SCRATCH), Limits::FILES);
            (
                Code::OutputLimitExceeded,
                format!("writes more than {bytes} or {files} files to disk"),
            )
        }
        Some(Excess::Time) => {
            (Code::TimeLimitExceeded, format!("uses more than {} of CPU", seconds(limits.time)))
        }
        Some(Excess::Sleep) => {
            let slept = seconds(limits.sleep());
            (Code::TimeLimitExceeded, format!("sleeps or waits for more than {slept}"))
        }
        Some(Excess::Processes) => {
            let (processes, threads) = (Limits::PROCESSES, Limits::THREADS);
            let reason = format!("starts more than {processes} processes or {threads} threads");
            (Code::RuntimeError, reason)
        }
        None if outcome.ending == Ending::Exit(127)
            && let Some(reason) = stderr::missing_library(stderr) =>
        {
            (Code::Fail, format!("cannot run it: {reason}; --allow-read may help"))
        }
        None if crashed => (Code::RuntimeError, crash(outcome.ending, stderr)),
        None => return None,
    })
}

fn crash(ending: Ending, stderr: &str) -> String {
    let ending = match ending {
        Ending::Exit(status) if stderr.is_empty() => format!("exit status {status} instead of 0"),
        Ending::Exit(status) => format!("exit status {status}"),
        Ending::Signal(signal) => format!("killed by {}", signal_name(signal)),
    };
    match stderr::headline(stderr) {
        Some(headline) => format!("{ending}: {headline}"),
        None => ending,
    }
}

/// Adds how far the output came. The program may have been further, with output in its buffer.
fn placed(reason: &str, verdict: &Verdict, cases: &[Case]) -> String {
    match (verdict, cases) {
        (Verdict::WrongAnswer(_), [only]) => format!("case 1 ({only}): {reason}"),
        (Verdict::WrongAnswer(wrong), _) if wrong.line == 1 && wrong.line_text().is_none() => {
            format!("{reason}; no output had arrived")
        }
        (Verdict::WrongAnswer(Rejection { number, case, .. }), _) => {
            format!("{reason}; its output is right until case {number} ({case})")
        }
        _ => format!("{reason}, though its answers are right"),
    }
}
