//! One run of a program on some cases, and its verdict.

use crate::check::{
    AnswerFile, Code, Examination, Failure, Fault, Rejection, Rules, Verdict, examine,
};
use crate::run::{Crash, CrashKind, Ending, Excess, Limits, Obstacle, Outcome};
use crate::simulator::Case;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::time::Duration;

/// How many lines of standard error are kept.
const STDERR_LINES: usize = 12;

/// The evidence of one run. No text in it is safe to show yet.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// What went wrong with the run itself. It outranks what the checker found.
    pub mishap: Option<Mishap>,
    /// The case that brought the mishap about, where that is known.
    pub culprit: Option<Culprit>,
    /// What the checker made of the output. After a mishap, the output may lack whatever the
    /// program had not yet flushed.
    pub examination: Examination,
    /// The number of the output's last line, if a mishap cut that line off.
    pub cut_line: Option<u64>,
    /// What the runtime reported about the death of the program or of one of its threads.
    pub crash: Option<Crash>,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// Bytes of standard output.
    pub output_bytes: u64,
    /// A few lines of standard error: its last, or those that name a crash.
    pub stderr: String,
}

/// How a run went wrong, apart from its answers.
#[derive(Clone, Debug)]
pub enum Mishap {
    /// It could not be judged, through no fault of the program.
    Obstructed(Obstacle),
    /// It broke one of these limits.
    Exceeded(Excess, Limits),
    /// Its runtime reported that this many bytes of memory were not enough.
    OutOfMemory(u64),
    /// It ended otherwise than with exit status 0.
    Crashed(Ending),
}

/// What running the cases again has shown about a [`Mishap`].
#[derive(Clone, Debug)]
pub enum Culprit {
    /// The run had only this case.
    Only(Case),
    /// The case with this number, from 1, also causes the mishap when it is run alone. The attempt
    /// is that run.
    Alone(u64, Case, Box<Attempt>),
    /// No case causes the mishap alone. It happens once the input includes the case with this
    /// number and all the cases before it.
    AfterOthers(u64, Case),
    /// No case breaks the limit alone.
    AllTogether,
    /// It did not happen again.
    Unrepeatable,
}

/// How far the output of a run with a [`Mishap`] had come.
#[derive(Clone, Copy, Debug)]
pub enum Reach<'a> {
    /// Every case was answered rightly.
    Complete,
    /// Every case was answered rightly, and more followed.
    Beyond,
    /// It breaks off after this many right answers.
    BrokenOff(u64),
    /// It holds a wrong answer.
    Wrong(&'a Rejection),
}

impl Mishap {
    fn code(&self) -> Code {
        match self {
            Mishap::Obstructed(_) | Mishap::Exceeded(Excess::Patience, _) => Code::Fail,
            Mishap::Exceeded(Excess::Stack | Excess::Memory, _) | Mishap::OutOfMemory(_) => {
                Code::MemoryLimitExceeded
            }
            Mishap::Exceeded(Excess::Output | Excess::Disk, _) => Code::OutputLimitExceeded,
            Mishap::Exceeded(Excess::Time | Excess::Sleep, _) => Code::TimeLimitExceeded,
            Mishap::Exceeded(Excess::Processes, _) | Mishap::Crashed(_) => Code::RuntimeError,
        }
    }

    fn of(outcome: &Outcome, verdict: &Verdict, limits: Limits) -> Option<Mishap> {
        let crashed = !outcome.ending.is_success();
        // One thread can run out of memory while the program still exits with status 0. That counts
        // as a mishap only if the answers are wrong.
        let matters = crashed || verdict.code() == Code::WrongAnswer;
        let kind = outcome.crash.as_ref().map(|it| &it.kind);
        match outcome.excess {
            Some(excess @ (Excess::Stack | Excess::Memory)) => {
                Some(Mishap::Exceeded(excess, limits))
            }
            _ if matters && kind == Some(&CrashKind::OutOfMemory) => {
                Some(Mishap::OutOfMemory(limits.memory))
            }
            Some(excess) => Some(Mishap::Exceeded(excess, limits)),
            None => crashed.then_some(Mishap::Crashed(outcome.ending)),
        }
    }
}

impl From<Examination> for Attempt {
    fn from(examination: Examination) -> Attempt {
        let (mishap, culprit, cut_line, crash, cpu, memory, output_bytes, stderr) =
            Default::default();
        Attempt { mishap, culprit, examination, cut_line, crash, cpu, memory, output_bytes, stderr }
    }
}

impl From<Obstacle> for Attempt {
    fn from(obstacle: Obstacle) -> Attempt {
        let examination = Examination::from(Failure::new(&obstacle));
        Attempt { mishap: Some(Mishap::Obstructed(obstacle)), ..examination.into() }
    }
}

impl Attempt {
    /// Checks the `output` of a run on `cases`, which was held to `limits`.
    pub(super) fn new(
        outcome: Outcome,
        output: &mut File,
        cases: &[Case],
        answer: AnswerFile,
        (rules, limits): (Rules, Limits),
    ) -> Attempt {
        let examination = examine(cases.iter().copied().map(Ok), &mut *output, answer, rules);
        let mishap = Mishap::of(&outcome, &examination.verdict, limits);
        let line = examination.verdict.line().filter(|_| mishap.is_some());
        let Outcome { cpu, memory, output_bytes, .. } = outcome;
        let mut attempt = Attempt {
            mishap,
            cut_line: line.filter(|&line| is_unfinished(output, line)),
            stderr: last_words(&outcome),
            crash: outcome.crash,
            cpu,
            memory,
            output_bytes,
            ..examination.into()
        };
        if let ([case], Some(Reach::BrokenOff(_) | Reach::Wrong(_))) = (cases, attempt.reach()) {
            attempt.culprit = Some(Culprit::Only(*case));
        }
        attempt
    }

    /// The verdict: the worse of the run's and the checker's.
    pub fn code(&self) -> Code {
        let of_run = self.mishap.as_ref().map_or(Code::Accepted, Mishap::code);
        of_run.max(self.examination.verdict.code())
    }

    /// Whether the verdict is AC.
    pub fn passed(&self) -> bool {
        self.code() == Code::Accepted
    }

    /// Whether it was stopped for its time or its output, and so might have gone on for ever.
    pub(super) fn may_be_endless(&self) -> bool {
        matches!(self.code(), Code::TimeLimitExceeded | Code::OutputLimitExceeded)
    }

    /// The checker's rejection, if that is what the verdict rests on.
    pub fn rejection(&self) -> Option<&Rejection> {
        self.examination.verdict.rejection().filter(|_| self.mishap.is_none())
    }

    /// How far the output had come, if a crash or a limit ended the run.
    pub fn reach(&self) -> Option<Reach<'_>> {
        self.mishap.as_ref()?;
        Some(match &self.examination.verdict {
            Verdict::WrongAnswer(rejection) => match rejection.fault {
                Fault::ExtraOutput(_) => Reach::Beyond,
                Fault::EarlyEnd => Reach::BrokenOff(rejection.number - 1),
                _ if self.cut_line.is_some() => Reach::BrokenOff(rejection.number - 1),
                _ => Reach::Wrong(rejection),
            },
            Verdict::Accepted(_) | Verdict::PresentationError(_) => Reach::Complete,
            Verdict::Fail(_) => return None,
        })
    }

    /// Forgets the moves and the standard error, which take most of its memory.
    pub(super) fn drop_evidence(&mut self) {
        (self.examination.trail, self.stderr) = Default::default();
    }
}

/// Whether `line` of `output` is its last, has begun, and has no line feed.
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

/// A few lines of standard error. They are its last lines, unless a crash is named earlier than
/// that; then they start at the line that names it.
fn last_words(outcome: &Outcome) -> String {
    let lines = outcome.stderr.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let lines: Vec<_> = lines.collect();
    let report = outcome.crash.as_ref().map_or(usize::MAX, |it| it.line_of_name);
    let first = lines.partition_point(|(number, _)| *number < report);
    let rest = &lines[first.min(lines.len().saturating_sub(STDERR_LINES))..];
    let shown =
        rest.iter().take(STDERR_LINES).map(|(_, line)| &line[..line.floor_char_boundary(1000)]);
    Vec::from_iter(shown.chain((rest.len() > STDERR_LINES).then_some("..."))).join("\n")
}
