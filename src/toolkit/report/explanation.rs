//! Why one run or one build got its verdict, in words.

use super::escape::{self, Name};
use super::replay::Replay;
use crate::check::{Audience, Code, Fault, Verdict};
use crate::edition::Edition;
use crate::simulator::Move;
use crate::text::{counted, printable};
use crate::toolkit::attempt::{Attempt, Culprit, OutputProgress, RunFailure, Unbuilt};
use crate::toolkit::build::{Caveat, CompileError, Crash, CrashKind, SourceLine};
use crate::toolkit::diagnose::{Diagnosis, Insights};
use crate::toolkit::files::distinct_name;
use crate::toolkit::process::{CannotJudge, Ending, ExceededLimit, Limits, Size, signal_name};
use itertools::Itertools;
use serde::Serialize;
use std::fmt::Display;
use std::time::Duration;

const COMPILER_LINES: usize = 30;

/// A verdict with everything that backs it up. Texts that do not apply are empty.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    pub code: Code,
    /// What happened, on one line.
    pub reason: String,
    /// The checker's likely cause.
    pub cause: Option<String>,
    /// What we did or chose that may be behind the verdict.
    pub caveats: Vec<String>,
    /// The diagnoses, most useful first. An accepted program can have some too.
    pub diagnoses: Vec<DiagnosisReport>,
    /// The program's input, where it is small enough to show and no secret.
    pub input: String,
    pub stderr: String,
    pub compiler_output: String,
    /// The line of the compiler's first error.
    pub compiler_line: QuotedLine,
    pub(super) run: Option<&'a Attempt>,
    audience: Audience,
}

/// A diagnosis as it is shown. The names of the fields are JSON keys.
#[derive(Clone, Debug, Serialize)]
pub struct DiagnosisReport {
    pub kind: &'static str,
    /// A short phrase for `kind`, such as "reads no input". Unlike `message`, it is the same for
    /// every program.
    #[serde(skip)]
    pub meaning: &'static str,
    pub message: String,
    #[serde(flatten)]
    pub line: QuotedLine,
    #[serde(skip)]
    blamed_moves: Vec<Move>,
}

/// A line of the user's code. It is empty where no line is known.
#[derive(Clone, Debug, Default, Serialize)]
pub struct QuotedLine {
    pub source_file: Option<Name>,
    pub source_line: Option<usize>,
    #[serde(skip)]
    pub text: String,
}

impl QuotedLine {
    pub(super) fn new(place: Option<&SourceLine>) -> QuotedLine {
        place.map_or_else(QuotedLine::default, |SourceLine { file, line, text }| QuotedLine {
            source_file: Some(Name::new(distinct_name(file))),
            source_line: Some(*line),
            text: escape::line(text),
        })
    }

    /// The file and the number of the line, if they are known.
    pub fn place(&self) -> Option<(&Name, usize)> {
        self.source_file.as_ref().zip(self.source_line)
    }
}

impl DiagnosisReport {
    fn new(diagnosis: &Diagnosis, audience: Audience) -> DiagnosisReport {
        let (kind, meaning) = diagnosis.kind.name_and_meaning();
        DiagnosisReport {
            kind,
            meaning,
            message: safe(match audience {
                Audience::Student => diagnosis.student_message(),
                _ => &diagnosis.message,
            }),
            line: QuotedLine::new(diagnosis.source_line.as_ref()),
            blamed_moves: diagnosis.blamed_moves.clone(),
        }
    }
}

impl<'a> Explanation<'a> {
    /// A verdict with a reason, and so far without evidence.
    pub fn new(code: Code, reason: impl Display, audience: Audience) -> Explanation<'a> {
        Explanation {
            code,
            reason: safe(reason),
            cause: None,
            caveats: Vec::new(),
            diagnoses: Vec::new(),
            input: String::new(),
            stderr: String::new(),
            compiler_output: String::new(),
            compiler_line: QuotedLine::default(),
            run: None,
            audience,
        }
    }

    pub fn of_run(attempt: &'a Attempt, audience: Audience) -> Explanation<'a> {
        Explanation {
            cause: likely_cause(attempt, audience),
            stderr: escape::lines(&attempt.stderr, usize::MAX),
            run: Some(attempt),
            ..Explanation::new(attempt.code(), reason(attempt, audience), audience)
        }
    }

    /// Why there was no program to run.
    pub fn of_build(unbuilt: &Unbuilt, audience: Audience) -> Explanation<'a> {
        let reason = match unbuilt {
            Unbuilt::Rejected(error) => escape::line(&error.to_string()),
            Unbuilt::CannotJudge(why) => why.to_string(),
        };
        let mut explanation = Explanation::new(unbuilt.code(), reason, audience);
        match unbuilt {
            Unbuilt::Rejected(CompileError::Reported { output, place, .. }) => {
                explanation.compiler_line = QuotedLine::new(place.as_ref());
                // A one-line compiler message is already in `reason`.
                if output.contains('\n') {
                    explanation.compiler_output =
                        escape::lines(without_notes_on_our_flags(output), COMPILER_LINES);
                }
            }
            Unbuilt::CannotJudge(CannotJudge::CannotCompile { output, .. }) => {
                explanation.compiler_output = escape::lines(output, COMPILER_LINES);
            }
            _ => {}
        }
        explanation
    }

    /// Adds the caveats and diagnoses that were found by investigating the verdict.
    #[must_use]
    pub fn with(self, insights: &Insights) -> Explanation<'a> {
        let caveats = insights.caveats.iter().filter_map(|caveat| match self.audience {
            Audience::Student => caveat_for_student(caveat),
            _ => Some(safe(caveat)),
        });
        let diagnoses =
            insights.diagnoses.iter().map(|found| DiagnosisReport::new(found, self.audience));
        Explanation { caveats: caveats.collect(), diagnoses: diagnoses.collect(), ..self }
    }

    /// The reason, the likely cause and the caveats on one line.
    pub fn message(&self) -> String {
        [&self.reason].into_iter().chain(&self.cause).chain(&self.caveats).join("; ")
    }

    /// Like `message`, for a format that shows the likely cause separately.
    pub fn message_without_cause(&self) -> String {
        [&self.reason].into_iter().chain(&self.caveats).join("; ")
    }

    /// The blocks of text that follow the message on a page, each with its title.
    pub fn sections(&self) -> Vec<(&'static str, String)> {
        let diagnoses = self.diagnoses.iter().map(|DiagnosisReport { message, line, .. }| {
            let quote = line.place().map(|(file, at)| format!("\n\n{file}:{at}\n{}", line.text));
            ("Diagnosis", message.clone() + &quote.unwrap_or_default())
        });
        let texts = [
            ("Input", &self.input),
            ("Standard error", &self.stderr),
            ("Compiler output", &self.compiler_output),
        ];
        let texts = texts.into_iter().map(|(title, text)| (title, text.trim_end().to_owned()));
        diagnoses.chain(texts.filter(|(_, text)| !text.is_empty())).collect()
    }

    /// A few words that submissions with the same mistake share. They are empty for AC.
    pub fn mistake(&self) -> String {
        let words = match (self.code, self.run) {
            (Code::Fail, _) => "could not be judged",
            (Code::CompileError, _) => "does not compile",
            (Code::Accepted, _) | (_, None) => "",
            (_, Some(attempt)) => return mistake_in(attempt),
        };
        words.to_owned()
    }

    /// The answer to the case at fault, with at most `limit` moves.
    pub(super) fn replay(&self, limit: u64) -> Option<Replay> {
        let mut replay = replay_of(self.run?, self.audience, limit)?;
        let blamed = self.diagnoses.iter().flat_map(|diagnosis| &diagnosis.blamed_moves);
        replay.blamed = blamed.map(|&step| step as u8).collect();
        Some(replay)
    }
}

/// Removes GCC's closing notes about `-Wno-` flags that it does not know. We pass some such flags
/// that only later versions of GCC need.
fn without_notes_on_our_flags(mut output: &str) -> &str {
    while let Some((earlier, last)) = output.trim_end().rsplit_once('\n')
        && (last.ends_with("intended to silence earlier diagnostics") || last == "At top level:")
    {
        output = earlier;
    }
    output
}

fn reason(attempt: &Attempt, audience: Audience) -> String {
    let verdict = &attempt.examination.verdict;
    match (&attempt.run_failure, attempt.rejection()) {
        (Some(RunFailure::CannotJudge(why)), _) => why.to_string(),
        (Some(failure), _) if verdict.code() != Code::Fail => {
            of_failed_run(attempt, failure, audience)
        }
        (_, Some(rejection)) => rejection.placed_problem(audience),
        _ => verdict.to_string(),
    }
}

fn likely_cause(attempt: &Attempt, audience: Audience) -> Option<String> {
    let rejection = attempt.rejection()?;
    match (&attempt.crash, &attempt.examination.verdict) {
        // A thread can die while the program still exits with status 0. Its missing output is then
        // the likeliest cause of a wrong answer.
        (Some(crash), Verdict::WrongAnswer(_)) => {
            Some(format!("a thread died of {}", of_crash(crash)))
        }
        _ => rejection.cause.as_ref().map(|cause| cause.describe(audience)),
    }
}

fn of_failed_run(attempt: &Attempt, failure: &RunFailure, audience: Audience) -> String {
    let what = what_happened(attempt, failure);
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
    let Some(OutputProgress::Wrong(rejection)) = attempt.reach() else { return placed };
    let cause = rejection.cause.as_ref().map(|cause| cause.describe(audience));
    let wrong = [rejection.placed_problem(audience)].into_iter().chain(cause).join("; ");
    format!("{placed}; its output also has a wrong answer, in {wrong}")
}

fn what_happened(attempt: &Attempt, failure: &RunFailure) -> String {
    let report = attempt.crash.as_ref().map(of_crash);
    match (failure, report) {
        (RunFailure::CannotJudge(why), _) => why.to_string(),
        (&RunFailure::Exceeded(limit, limits), _) => of_exceeded(limit, limits),
        (&RunFailure::OutOfMemory(bytes), report) => {
            format!("needs more than {} ({})", Size(bytes), report.unwrap_or_default())
        }
        (&RunFailure::Crashed(ending), Some(report)) => format!("{}: {report}", of_ending(ending)),
        (&RunFailure::Crashed(ending @ Ending::Exit(_)), None) if attempt.stderr.is_empty() => {
            of_ending(ending) + " instead of 0"
        }
        (&RunFailure::Crashed(ending), None) => of_ending(ending),
    }
}

fn of_ending(ending: Ending) -> String {
    match ending {
        Ending::Exit(status) => format!("exit status {status}"),
        Ending::Signal(signal) => format!("killed by {}", signal_name(signal)),
    }
}

pub fn of_exceeded(limit: ExceededLimit, limits: Limits) -> String {
    match limit {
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
            let (processes, threads) = (Limits::PROCESSES, Limits::THREADS);
            format!("starts more than {processes} processes or {threads} threads")
        }
    }
}

fn of_crash(crash: &Crash) -> String {
    escape::line(&crash.to_string())
}

fn mistake_in(attempt: &Attempt) -> String {
    match (&attempt.run_failure, &attempt.crash) {
        (Some(RunFailure::OutOfMemory(bytes)), _) => format!("uses more than {}", Size(*bytes)),
        (Some(RunFailure::Exceeded(limit, limits)), _) => of_exceeded(*limit, *limits),
        (_, Some(Crash { kind: CrashKind::Undefined, .. })) => "undefined behaviour".to_owned(),
        (_, Some(crash)) => escape::line(&crash.name),
        (Some(RunFailure::Crashed(ending)), None) => of_ending(*ending),
        _ => attempt.rejection().map_or("", |rejection| rejection.kind()).to_owned(),
    }
}

/// A student cannot give us a flag, so is told only what the program can do about a caveat.
fn caveat_for_student(caveat: &Caveat) -> Option<String> {
    let advice = match caveat {
        Caveat::NotUtf8 => "the source is not in UTF-8, so save it as UTF-8",
        Caveat::Refused(_) => "it may use only its own files, standard input and standard output",
        Caveat::RefusedCall => "it may not make some system calls, such as those for sockets",
        Caveat::LeftOut(_) => return Some(safe(caveat)),
        Caveat::Beside(_) | Caveat::Untraced => return None,
    };
    Some(advice.to_owned())
}

/// After a crash or an exceeded limit, the case at which the output stops may not be the one that
/// failed. So there is a replay only if the failing case is known.
fn replay_of(attempt: &Attempt, audience: Audience, limit: u64) -> Option<Replay> {
    match (&attempt.culprit, attempt.reach()) {
        (Some(Culprit::Alone(number, _, alone)), _) => {
            let mut replay = replay_of(alone, audience, limit)?;
            replay.number = *number;
            return Some(replay);
        }
        (Some(Culprit::Only(_)), _)
        | (_, None | Some(OutputProgress::Wrong(_) | OutputProgress::Beyond)) => {}
        _ => return None,
    }
    // If the run was cut short, the checker guessed its cause from only a part of the output.
    let cause = attempt.rejection().and_then(|rejection| rejection.cause.as_ref());
    let mut replay = Replay::of_examination(&attempt.examination, cause, audience, limit)?;
    if let Some(failure) = attempt.run_failure.as_ref().filter(|_| only_broke_off(attempt)) {
        let loss = match failure {
            RunFailure::Crashed(Ending::Exit(_)) => "",
            _ => " Output that the program had not flushed was lost, so it may have come further.",
        };
        replay.cut_off(format!("The run ended: {}.{loss}", safe(what_happened(attempt, failure))));
    }
    Some(replay)
}

/// Whether the only fault in a failed run's output is that it stops early. A cut-off last line is
/// no fault if what arrived is the start of an instruction.
fn only_broke_off(attempt: &Attempt) -> bool {
    let Some(rejection) = attempt.examination.verdict.rejection() else { return false };
    let is_broken_off = matches!(attempt.reach(), Some(OutputProgress::BrokenOff(_)));
    let (Fault::UnknownInstruction(text) | Fault::NotACount(text)) = &rejection.fault else {
        return is_broken_off;
    };
    let (text, instructions) = (text.bytes(), rejection.edition.definition().answer.instructions());
    let mut starts = instructions.filter_map(|words| words.as_bytes().get(..text.len()));
    is_broken_off && starts.any(|start| start.eq_ignore_ascii_case(text))
}

/// A phrase such as `with B up to 30`. It names A and C too if they can be larger than B.
pub fn up_to(edition: Edition, size: u32) -> String {
    let constraints = edition.definition().constraints;
    let numbers = if constraints.ordered && constraints.c_fits { "B" } else { "A, B and C" };
    format!("with {numbers} up to {size}")
}

/// A limit such as `1.5 s`.
pub fn seconds(time: Duration) -> String {
    format!("{} s", time.as_secs_f64())
}

fn safe(evidence: impl Display) -> String {
    printable(&evidence.to_string())
}
