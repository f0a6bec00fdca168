//! One run of a program on some cases, and its verdict.

use crate::check::{
    AnswerFile, Code, Examination, Failure, Fault, Rejection, Rules, Verdict, examine,
};
use crate::simulator::Case;
use crate::toolkit::build::{CompileError, Crash, CrashKind, Outcome};
use crate::toolkit::process::{CannotJudge, Ending, ExceededLimit, Limits};
use itertools::Itertools;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::time::Duration;

/// How many lines of standard error are kept.
const STDERR_LINES: usize = 12;

/// The evidence of one run. Its texts are untrusted, and must be escaped before they are shown.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// What went wrong with the run itself. It outranks what the checker found.
    pub run_failure: Option<RunFailure>,
    /// The case that caused the run failure, if known.
    pub culprit: Option<Culprit>,
    /// What the checker made of the output. After a run failure, the output may lack whatever the
    /// program had not yet flushed.
    pub examination: Examination,
    /// The number of the output's last line, if a run failure cut that line off.
    pub cut_line: Option<u64>,
    /// What the runtime reported about the death of the program or of one of its threads.
    pub crash: Option<Crash>,
    /// All that the sanitizers reported, in order.
    pub sanitizer_reports: Vec<Crash>,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    pub output_bytes: u64,
    /// A few lines of standard error: the last lines, or the start of a crash report.
    pub stderr: String,
}

/// What tells one reason for a rejection from another. It quotes no output of the program, so a
/// student may see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reason {
    pub code: Code,
    /// The rule broken by a valid answer that is too long, badly laid out or not the jury's.
    pub broken_rule: Option<&'static str>,
}

impl Reason {
    /// An answer is not valid.
    pub const INVALID_ANSWER: Reason = Reason { code: Code::WrongAnswer, broken_rule: None };
}

/// How a run went wrong, apart from its answers.
#[derive(Clone, Debug)]
pub enum RunFailure {
    /// The run could not be judged, through no fault of the program.
    CannotJudge(CannotJudge),
    /// The run exceeded a limit. The fields are which limit, and the limits that were in force.
    Exceeded(ExceededLimit, Limits),
    /// The program's runtime reported running out of memory under this limit, in bytes.
    OutOfMemory(u64),
    /// The program did not exit with status 0.
    Crashed(Ending),
}

/// What running the cases again has shown about a [`RunFailure`].
#[derive(Clone, Debug)]
pub enum Culprit {
    /// The run had only this case.
    Only(Case),
    /// The case with this number, from 1, also causes the run failure when it is run alone. The
    /// `Attempt` is the run on that case alone.
    Alone(u64, Case, Box<Attempt>),
    /// No case causes the run failure alone. It happens once the input includes the case with this
    /// number and all the cases before it.
    AfterOthers(u64, Case),
    /// No case breaks the limit alone.
    AllTogether,
    /// The run failure did not happen again.
    Unrepeatable,
}

/// How far the output of a run with a [`RunFailure`] had come.
#[derive(Clone, Copy, Debug)]
pub enum OutputProgress<'a> {
    /// Every case was answered rightly.
    Complete,
    /// Every case was answered rightly, and more output followed.
    Beyond,
    /// The output breaks off after this many right answers.
    BrokenOff(u64),
    /// The output holds a wrong answer.
    Wrong(&'a Rejection),
}

/// Why a submission did not become a program that could be run.
#[derive(Clone, Debug)]
pub enum Unbuilt {
    /// The submission's source is at fault.
    Rejected(CompileError),
    /// The toolchain, the machine or the command line is at fault.
    CannotJudge(CannotJudge),
}

impl Unbuilt {
    /// CE or FAIL.
    pub fn code(&self) -> Code {
        match self {
            Unbuilt::Rejected(_) => Code::CompileError,
            Unbuilt::CannotJudge(_) => Code::Fail,
        }
    }
}

impl RunFailure {
    fn code(&self) -> Code {
        match self {
            RunFailure::CannotJudge(_) | RunFailure::Exceeded(ExceededLimit::Patience, _) => {
                Code::Fail
            }
            RunFailure::Exceeded(ExceededLimit::Stack | ExceededLimit::Memory, _)
            | RunFailure::OutOfMemory(_) => Code::MemoryLimitExceeded,
            RunFailure::Exceeded(ExceededLimit::Output | ExceededLimit::Disk, _) => {
                Code::OutputLimitExceeded
            }
            RunFailure::Exceeded(ExceededLimit::Time | ExceededLimit::Sleep, _) => {
                Code::TimeLimitExceeded
            }
            RunFailure::Exceeded(ExceededLimit::Processes, _) | RunFailure::Crashed(_) => {
                Code::RuntimeError
            }
        }
    }

    fn of(outcome: &Outcome, verdict: &Verdict, limits: Limits) -> Option<RunFailure> {
        let crashed = !outcome.ending.is_success();
        // One thread can run out of memory while the program still exits with status 0. That counts
        // as a run failure only if the answers are wrong.
        let matters = crashed || verdict.code() == Code::WrongAnswer;
        let kind = outcome.crash.as_ref().map(|crash| &crash.kind);
        match outcome.excess {
            Some(excess @ (ExceededLimit::Stack | ExceededLimit::Memory)) => {
                Some(RunFailure::Exceeded(excess, limits))
            }
            _ if matters && kind == Some(&CrashKind::OutOfMemory) => {
                Some(RunFailure::OutOfMemory(limits.memory))
            }
            Some(excess) => Some(RunFailure::Exceeded(excess, limits)),
            None => crashed.then_some(RunFailure::Crashed(outcome.ending)),
        }
    }
}

impl From<Examination> for Attempt {
    fn from(examination: Examination) -> Attempt {
        Attempt {
            run_failure: None,
            culprit: None,
            examination,
            cut_line: None,
            crash: None,
            sanitizer_reports: Vec::new(),
            cpu: Duration::ZERO,
            memory: 0,
            output_bytes: 0,
            stderr: String::new(),
        }
    }
}

impl From<CannotJudge> for Attempt {
    fn from(obstacle: CannotJudge) -> Attempt {
        let examination = Examination::from(Failure::new(&obstacle));
        Attempt { run_failure: Some(RunFailure::CannotJudge(obstacle)), ..examination.into() }
    }
}

impl Attempt {
    /// Checks the `output` of a run on `cases`, which was held to `limits`.
    pub(super) fn new(
        outcome: Outcome,
        output: &mut File,
        cases: &[Case],
        answer: AnswerFile,
        rules: Rules,
        limits: Limits,
    ) -> Attempt {
        let examination = examine(cases.iter().copied().map(Ok), &mut *output, answer, rules);
        let run_failure = RunFailure::of(&outcome, &examination.verdict, limits);
        let line = examination.verdict.line().filter(|_| run_failure.is_some());
        let Outcome { cpu, memory, output_bytes, .. } = outcome;
        let mut attempt = Attempt {
            run_failure,
            cut_line: line.filter(|&line| is_unfinished(output, line)),
            stderr: last_words(&outcome),
            crash: outcome.crash,
            sanitizer_reports: outcome.sanitizer_reports,
            cpu,
            memory,
            output_bytes,
            ..examination.into()
        };
        if let ([case], Some(OutputProgress::BrokenOff(_) | OutputProgress::Wrong(_))) =
            (cases, attempt.reach())
        {
            attempt.culprit = Some(Culprit::Only(*case));
        }
        attempt
    }

    /// The verdict: the worse of the run's and the checker's.
    pub fn code(&self) -> Code {
        let of_run = self.run_failure.as_ref().map_or(Code::Accepted, RunFailure::code);
        of_run.max(self.examination.verdict.code())
    }

    pub fn passed(&self) -> bool {
        self.code() == Code::Accepted
    }

    pub fn reason(&self) -> Reason {
        let of_valid_answer = self.rejection().filter(|rejection| {
            use Fault::{Differs, Layout, NotShortest};
            matches!(rejection.fault, NotShortest { .. } | Differs { .. } | Layout(_))
        });
        Reason { code: self.code(), broken_rule: of_valid_answer.map(Rejection::kind) }
    }

    /// Whether the run hit the time or output limit, and so might have gone on for ever.
    pub(crate) fn may_be_endless(&self) -> bool {
        matches!(self.code(), Code::TimeLimitExceeded | Code::OutputLimitExceeded)
    }

    /// The checker's rejection, if that is what the verdict rests on.
    pub fn rejection(&self) -> Option<&Rejection> {
        self.examination.verdict.rejection().filter(|_| self.run_failure.is_none())
    }

    /// How far the output had come, if a crash or a limit ended the run.
    pub fn reach(&self) -> Option<OutputProgress<'_>> {
        self.run_failure.as_ref()?;
        Some(match &self.examination.verdict {
            Verdict::WrongAnswer(rejection) => match rejection.fault {
                Fault::ExtraOutput(_) => OutputProgress::Beyond,
                Fault::EarlyEnd | Fault::TooFewMoves { .. } => {
                    OutputProgress::BrokenOff(rejection.number - 1)
                }
                _ if self.cut_line.is_some() => OutputProgress::BrokenOff(rejection.number - 1),
                _ => OutputProgress::Wrong(rejection),
            },
            Verdict::Accepted(_) | Verdict::PresentationError(_) => OutputProgress::Complete,
            Verdict::Fail(_) => return None,
        })
    }

    /// Drops the recorded moves and the standard error, which take most of an attempt's memory.
    pub(crate) fn drop_evidence(&mut self) {
        self.examination.trail = None;
        self.stderr = String::new();
    }
}

/// Whether line number `line` is the last of `output`, is not empty, and has no line feed.
fn is_unfinished(output: &mut File, line: u64) -> bool {
    let mut check = || {
        output.rewind()?;
        let mut output = BufReader::new(&*output);
        (1..line).try_for_each(|_| output.skip_until(b'\n').map(drop))?;
        let has_begun = output.skip_until(b'\n')? > 0;
        output.seek_relative(-i64::from(has_begun))?;
        std::io::Result::Ok(has_begun && output.fill_buf()?.first() != Some(&b'\n'))
    };
    check().unwrap_or(false)
}

/// The last few lines of standard error. If a crash is named before those lines, the excerpt starts
/// at the line that names the crash instead.
fn last_words(outcome: &Outcome) -> String {
    let lines = outcome.stderr.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let lines: Vec<_> = lines.collect();
    let report = outcome.crash.as_ref().map_or(usize::MAX, |crash| crash.line_of_name);
    let first = lines.partition_point(|(number, _)| *number < report);
    let rest = &lines[first.min(lines.len().saturating_sub(STDERR_LINES))..];
    let shown =
        rest.iter().take(STDERR_LINES).map(|(_, line)| &line[..line.floor_char_boundary(1000)]);
    shown.chain((rest.len() > STDERR_LINES).then_some("...")).join("\n")
}
