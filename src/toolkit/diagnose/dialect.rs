//! `dialect`: the source is written for another standard, another version of its language, or
//! Windows.

use super::diagnosis::{Diagnosis, Evidence, Kind};
use crate::check::Code;
use crate::toolkit::attempt::{Runner, is_rejected};
use crate::toolkit::build::{Candidate, CompileError, SourceLine, Variant};

const ONLY_ON_WINDOWS: &str = "exists only on Windows";
const OF_VISUAL_STUDIO: &str = "is a file that Visual Studio makes, and it was not handed in";

/// The headers that a program from Windows includes, and why no judge has them.
const WINDOWS_HEADERS: [(&str, &str); 8] = [
    ("conio.h", ONLY_ON_WINDOWS),
    ("windows.h", ONLY_ON_WINDOWS),
    ("io.h", ONLY_ON_WINDOWS),
    ("tchar.h", ONLY_ON_WINDOWS),
    ("direct.h", ONLY_ON_WINDOWS),
    ("process.h", ONLY_ON_WINDOWS),
    ("pch.h", OF_VISUAL_STUDIO),
    ("stdafx.h", OF_VISUAL_STUDIO),
];

#[rustfmt::skip]
const WINDOWS_NAMES: [&str; 12] = [
    "scanf_s", "sscanf_s", "printf_s", "sprintf_s", "gets_s", "strcpy_s", "strcat_s", "fopen_s",
    "freopen_s", "_getch", "getch", "__int64",
];

/// Reports the language standard that `candidate` is built under, if it is not the default.
pub(super) fn standard_used(candidate: &Candidate) -> Option<Diagnosis> {
    let standard = candidate.standard?;
    let plain = format!("it fails when built as usual, so it is judged as {}", standard.name);
    let flag = standard.flags.iter().find(|flag| flag.starts_with('-'));
    let message = flag.map_or(plain.clone(), |flag| format!("{plain} ({flag})"));
    Some(Diagnosis { for_student: Some(plain), ..Diagnosis::new(Kind::Dialect, message) })
}

/// Explains the compiler's first error, if it is about something that only another system has.
pub(super) fn compile_error(candidate: &Candidate, error: &CompileError) -> Option<Diagnosis> {
    let CompileError::Reported { first_error, place, .. } = error else { return None };
    if !candidate.language.has_sanitizers() {
        return other_version(candidate, first_error, place);
    }
    let found = |line: SourceLine, what: String| {
        Some(Diagnosis::new(Kind::Dialect, format!("line {} {what}", line.line)).at(Some(line)))
    };
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "_./".contains(letter);
    let words = Vec::from_iter(first_error.split(|letter| !is_in_word(letter)));
    let is_named = |name: &str| words.iter().any(|word| word.eq_ignore_ascii_case(name));
    let is_missing = first_error.contains("No such file") || first_error.contains("not found");
    if let Some((header, why)) = WINDOWS_HEADERS.into_iter().find(|(header, _)| is_named(header))
        && is_missing
    {
        return found(place.clone()?, format!("includes {header}, which {why}"));
    }
    if let Some(name) = WINDOWS_NAMES.into_iter().find(|name| is_named(name)) {
        // The linker's error has no line.
        let line = place.clone().or_else(|| Some(candidate.replace(name, name)?.0))?;
        return found(line, format!("uses {name}, which {ONLY_ON_WINDOWS}"));
    }
    let (line, _) = candidate.replace("void main", "int")?;
    let is_about_main = is_named("main") && first_error.contains("must return");
    found(line, "declares `void main`, but `main` must return `int`".into())
        .filter(|_| is_about_main)
}

/// Finds dialect faults that show only at run time. Some Python 2 code compiles as Python 3 and
/// then crashes. In C, `void main` compiles, but leaves an arbitrary exit status.
pub(super) fn experiment(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let candidate = runner.program.candidate()?;
    if let Some(crash) = &evidence.failing.attempt.crash {
        return other_version(candidate, &crash.detail, &crash.place);
    } else if evidence.code() != Code::RuntimeError || !candidate.language.has_sanitizers() {
        return None;
    }
    let (line, mended) = candidate.replace("void main", "int")?;
    let program = runner.setup.builder.build(&mended, Variant::Usual, runner.setup.cancel).ok()?;
    let mended = Runner { program: &program, ..runner };
    let failure = mended.fails(evidence.failing.cases.clone(), &is_rejected).ok()?;
    let still = match failure.map(|failing| failing.attempt.code()) {
        Some(Code::RuntimeError) => return None,
        Some(code) => format!("the verdict is {}", code.name()),
        None => "this input passes".to_owned(),
    };
    let message = format!(
        "line {} declares `void main`, which leaves the exit status to chance; with `int main`, {still}",
        line.line
    );
    Some(Diagnosis::new(Kind::Dialect, message).at(Some(line)))
}

fn other_version(
    candidate: &Candidate,
    error: &str,
    place: &Option<SourceLine>,
) -> Option<Diagnosis> {
    let name = candidate.language.standard_behind(error)?.name;
    let message = format!("this is {name}, but it is run as a later version");
    Some(Diagnosis::new(Kind::Dialect, message).at(place.clone()))
}
