//! Faults in how a program reads: `reads-a-file`, `reads-no-input` and `end-of-input`.

use super::diagnosis::{Diagnosis, Evidence, Kind, ordinary_cases};
use crate::check::{Cause, Code, Fault, Rejection};
use crate::simulator::Case;
use crate::toolkit::attempt::{Attempt, InputEnd, OutputProgress, RunFailure, Runner};
use crate::toolkit::files::distinct_name;
use crate::toolkit::process::Mode;
use itertools::Itertools;
use std::path::Path;

/// Exceptions that a solution raises only by reading past the end of its input.
const READING_ERRORS: [&str; 2] = ["EOFError", "java.util.NoSuchElementException"];

/// The program uses a file of its own, which a judge does not give it.
pub(super) fn reads_a_file(_: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let (attempt, accesses) = (&evidence.failing.attempt, evidence.accesses);
    let opened = |mode| {
        let files = accesses.by_program.iter().filter(move |access| access.mode == mode);
        files.map(|access| &*access.path).filter(|path| is_for_data(path))
    };
    // Many programs look for a file and fall back on standard input, and some keep a log.
    let input = opened(Mode::Read).next().filter(|_| !accesses.read_its_input);
    let crash = attempt.crash.as_ref();
    let is_named_by_the_crash = |path: &&Path| {
        let names = |name| crash.is_some_and(|crash| crash.detail.contains(name));
        path.is_relative() && path.to_str().is_some_and(names)
    };
    let was_written = |path: &&Path| opened(Mode::Write).any(|written| written == *path);
    let missed = opened(Mode::Read).filter(|path| !was_written(path)).find(is_named_by_the_crash);

    // A program that crashed on opening a file might otherwise have read standard input too, so the
    // message must not say that it reads the file instead.
    let crashed = matches!(attempt.run_failure, Some(RunFailure::Crashed(_)));
    let message = if let Some(file) = missed.or(input.filter(|_| crashed)) {
        let when = if accesses.read_its_input { "" } else { " before it reads standard input" };
        let why = match file.is_relative() {
            true => "; as on a judge, it runs in an empty folder",
            false => "",
        };
        format!("it tries to open `{}`, and fails{when}{why}", distinct_name(file))
    } else {
        let is_silent =
            attempt.output_bytes == 0 && (attempt.run_failure.is_none() || input.is_some());
        let output = opened(Mode::Write).next().filter(|_| is_silent);
        if input.is_none() && output.is_none() {
            return None;
        }
        let uses = [(input, "reading standard input"), (output, "writing to standard output")];
        let mut uses = uses.into_iter().filter_map(|(file, stream)| {
            Some(format!("`{}` instead of {stream}", distinct_name(file?)))
        });
        format!("it opens {}", uses.join(", and "))
    };
    Some(Diagnosis::new(Kind::ReadsAFile, message).at(crash.and_then(|crash| crash.place.clone())))
}

/// Whether `path` looks like a program's own input or output file. Runtimes look for many files
/// too, but not in the working folder and not with these extensions.
fn is_for_data(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named_so = ["txt", "in", "inp", "out", "dat"].iter().any(|&known| extension == known);
    // Python also tries to open names such as `<string>`, to quote them in a traceback.
    let is_a_name = path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"<"));
    is_named_so || (path.is_relative() && is_a_name)
}

/// The program never looks at its input.
pub(super) fn reads_no_input(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let (attempt, accesses) = (&evidence.failing.attempt, evidence.accesses);
    if accesses.read_its_input || accesses.are_unknown || attempt.crash.is_some() {
        return None;
    }
    let message = match evidence.code() {
        Code::TimeLimitExceeded => {
            let seconds = runner.brief().limits.time.as_secs_f64();
            format!("after {seconds} s it has still not read any input")
        }
        Code::WrongAnswer => {
            // A program can map its input into memory, which the trace does not show as reading.
            let usual = runner.output_on(&runner.input(&evidence.failing.cases)).ok()?;
            if usual != runner.output_on("").ok()? {
                return None;
            }
            "it reads no input: it prints the same when the input is empty".to_owned()
        }
        _ => return None,
    };
    Some(Diagnosis::new(Kind::ReadsNoInput, message))
}

/// The program answers its cases, but does not stop when the input does.
pub(super) fn end_of_input(runner: Runner, _: &Evidence) -> Option<Diagnosis> {
    if runner.input_end != InputEnd::Usual {
        return None;
    }
    let (runner, problem) = (runner.brief(), runner.setup.problem);
    let cases = ordinary_cases(problem);
    let plain = runner.run(&cases).ok()?;
    if plain.code() <= Code::PresentationError || runner.is_set_aside(&plain) {
        return None;
    }
    let found = |message: &str, input_end| {
        let place = plain.crash.as_ref().and_then(|crash| crash.place.clone());
        Some(Diagnosis { input_end, ..Diagnosis::new(Kind::EndOfInput, message).at(place) })
    };
    // A different input end helps if the program then stops cleanly, even after wrong answers.
    let helps = |input_end| {
        let changed = Runner { input_end, ..runner }.run(&cases).ok()?;
        let stops_sooner = plain.run_failure.is_some() || changed.output_bytes < plain.output_bytes;
        Some(changed.passed() || (changed.run_failure.is_none() && stops_sooner))
    };
    if helps(InputEnd::Zeros)? && stops_at_zeros(runner, &cases)? {
        let message = "it waits for a final `0 0 0`, but the input simply ends";
        return found(message, Some(InputEnd::Zeros));
    }
    // A wrong answer hides what follows it from the checker, so the smallest cases are tried too.
    let smallest = problem.domain.smallest_first().take(cases.len()).collect_vec();
    let rejection = plain.examination.verdict.rejection();
    let is_hidden = rejection.is_some_and(|rejection| rejection.fault == Fault::GoalNotMet);
    let attempt = if is_hidden { &runner.run(&smallest).ok()? } else { &plain };
    if let Some(symptom) = symptom(attempt, cases.len()) {
        // A loop that tests `feof` goes wrong only because of the input's last line break.
        let needs_no_break = plain.run_failure.is_none() && helps(InputEnd::NoLineBreak)?;
        return found(symptom, needs_no_break.then_some(InputEnd::NoLineBreak));
    }
    if helps(InputEnd::NoLineBreak)? {
        let message = "it takes what follows the last line break for one more case";
        return found(message, Some(InputEnd::NoLineBreak));
    }
    None
}

/// Whether the program ignores the cases that follow a line `0 0 0`. This is false for a program
/// that merely treats `0 0 0` as another case.
fn stops_at_zeros(runner: Runner, cases: &[Case]) -> Option<bool> {
    let input = runner.input(cases);
    let with_more = runner.output_on(&format!("{input}0 0 0\n{input}0 0 0\n")).ok()?;
    Some(with_more == runner.output_on(&format!("{input}0 0 0\n")).ok()?)
}

/// What the program does wrong after it has answered all its `cases` rightly.
fn symptom(attempt: &Attempt, cases: usize) -> Option<&'static str> {
    let goes_on = matches!(
        attempt.examination.verdict.rejection(),
        Some(Rejection {
            fault: Fault::ExtraOutput(_),
            cause: Some(Cause::ExtraAnswer | Cause::DoubledSuccess),
            ..
        })
    );
    let is_complete = matches!(attempt.reach(), Some(OutputProgress::Complete));
    let crash = attempt.crash.as_ref();
    Some(if goes_on && attempt.may_be_endless() {
        "it never stops at the end of the input: it answers every case, and then prints on and on"
    } else if goes_on && cases > 1 {
        "it misses the end of the input: it answers every case, and then one that is not there"
    } else if is_complete && attempt.code() == Code::TimeLimitExceeded {
        "it never stops at the end of the input: it answers every case, and then does not end"
    } else if is_complete && crash.is_some_and(|crash| READING_ERRORS.contains(&&*crash.name)) {
        "it reads past the end of the input, after it has answered every case"
    } else {
        return None;
    })
}
