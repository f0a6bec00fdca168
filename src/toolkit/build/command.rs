//! Programs that need no building: executables and command lines.

use super::errors::BuildError;
use super::language::Language;
use super::program::{Invocation, Program};
use super::project::{Submission, read_source, to_utf8};
use super::source::OwnFile;
use super::toolchain::{Toolchain, installation_of};
use crate::toolkit::files::{distinct_name, open_regular};
use crate::toolkit::process::os::{EXECUTABLE_MARKS, is_executable};
use crate::toolkit::process::{Cancel, CannotJudge, Limits, RunError, Shell};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf, is_separator};

impl Invocation {
    pub fn of_command_line(line: &str) -> Result<Invocation, CannotJudge> {
        let words =
            Shell::of_user().split(line).ok_or(CannotJudge::UnclosedQuote("the command line"))?;
        let (first, rest) = words.split_first().ok_or(CannotJudge::EmptyCommand)?;
        let name = first.rsplit(is_separator).next().unwrap_or(first);
        // On Windows people leave out `.exe`.
        let completed = PathBuf::from(format!("{first}{EXE_SUFFIX}"));
        let path = if completed.is_file() { &completed } else { Path::new(first) };
        let mut invocation = match on_path(name) {
            found if first == name => Invocation::of_tool(name, &found?)?,
            Ok(found) if found == path => Invocation::of_tool(name, path)?,
            // A runtime that is not on PATH may be a contestant's, so we do not run it to ask where
            // it is installed.
            _ if Language::with_runtime(name).is_some() => Invocation {
                has_launcher: true,
                own_paths: Vec::new(),
                ..Invocation::of_executable(path)?
            },
            _ => Invocation::of_executable(path)?,
        };
        for word in rest {
            match std::path::absolute(word).ok().filter(|file| file.exists()) {
                Some(file) => invocation.push_own(Path::new(word), file),
                None => invocation.words.push(word.into()),
            }
        }
        // Our heap sizes could contradict the user's `-X` options, and Java would refuse to start.
        invocation.tuned &= !rest.iter().any(|word| word.starts_with("-X"));
        Ok(invocation)
    }

    pub fn of_executable(file: &Path) -> Result<Invocation, CannotJudge> {
        let unreadable = |error: io::Error| CannotJudge::Unreadable(file.into(), error.to_string());
        let start = start_of(file).map_err(unreadable)?;
        if !is_executable(file) {
            return Err(CannotJudge::NotExecutable(file.into()));
        }
        let mut invocation = match start.strip_prefix(b"#!") {
            Some(line) => Invocation::of_interpreter(&String::from_utf8_lossy(line))?,
            None if is_native(&start) => Invocation::default(),
            None => return Err(CannotJudge::UnknownFormat(file.into())),
        };
        invocation.push_own(file, std::path::absolute(file).map_err(unreadable)?);
        Ok(invocation)
    }

    /// The interpreter that a script's `#!` line names. A contestant wrote that line, so it must
    /// not make us run anything outside the sandbox, or make more files readable. We therefore
    /// probe the interpreter only if it is on the user's `PATH`.
    fn of_interpreter(line: &str) -> Result<Invocation, CannotJudge> {
        let words = line.lines().next().unwrap_or_default().split_whitespace();
        let mut words = words.skip_while(|&word| word.ends_with("/env") || word == "-S");
        let first = words.next().ok_or(CannotJudge::NoInterpreter)?;
        let name = first.rsplit('/').next().unwrap_or(first);
        let mut invocation = match on_path(name) {
            Ok(found) if first == name || found == Path::new(first) => {
                Invocation::of_tool(name, &found)?
            }
            _ if first == name => return Err(CannotJudge::InterpreterNotOnPath(name.into())),
            _ => Invocation { words: vec![first.into()], ..Invocation::default() },
        };
        let arguments = invocation.words.len();
        invocation.words.extend(words.map(OsString::from));
        // If the `#!` line adds arguments, the contestant controls what the tool does before it
        // gets to the script, so the tool no longer counts as the user's launcher.
        invocation.has_launcher &= invocation.words.len() == arguments;
        Ok(invocation)
    }

    /// The invocation of one of the user's tools, which is called `name` and is at `path`.
    fn of_tool(name: &str, path: &Path) -> Result<Invocation, CannotJudge> {
        let unreadable = |error: io::Error| CannotJudge::Unreadable(path.into(), error.to_string());
        let path = std::path::absolute(path).map_err(unreadable)?;
        let launcher = Invocation { has_launcher: true, ..Invocation::default() };
        let Some(language) = Language::with_runtime(name) else {
            return Ok(Invocation {
                readable: installation_of(&path),
                words: vec![path.into()],
                ..launcher
            });
        };
        let probe = language.runtime_probe.unwrap_or(language.probe);
        let Toolchain { tool, variables, readable, .. } =
            Toolchain::probe(language, &path, Vec::new(), probe)?;
        // A separate runtime, such as `java`, lies beside the compiler that the probe finds.
        let tool = if language.runtime_probe.is_some() { tool.with_file_name(name) } else { tool };
        let (words, language) = (vec![tool.into()], Some(language));
        Ok(Invocation { words, variables, readable, language, tuned: true, ..launcher })
    }

    /// Appends `file`, one of the program's own files, as a word. `typed` is how the user wrote it.
    fn push_own(&mut self, typed: &Path, file: PathBuf) {
        self.words.push(file.clone().into());
        self.sources.extend(source_in_place(typed, &file));
        // Some runtimes follow links before they open a file.
        self.own_paths.extend(file.canonicalize().into_iter().chain([file.clone()]));
        self.readable.insert(file);
    }
}

/// Describes the source at `path`, which an interpreter runs in place under the name `alias`.
fn source_in_place(path: &Path, alias: &Path) -> Option<OwnFile> {
    Language::of(path)?;
    let text = String::from_utf8_lossy(&to_utf8(&read_source(path).ok()?, None)).into();
    let name = distinct_name(path.file_name()?.as_ref());
    Some(OwnFile { path: path.into(), name, alias: alias.to_str()?.into(), text })
}

fn on_path(name: &str) -> Result<PathBuf, CannotJudge> {
    which::which(name).map_err(|_| match Path::new(name).is_file() {
        true => CannotJudge::OnlyInThisFolder(name.into()),
        false => CannotJudge::NotOnPath(name.into()),
    })
}

/// Fails if the system's loader cannot find a library that the executable needs.
///
/// The loader would report a missing library during the run, but any program could print the same
/// words. `ldd` asks the loader in the sandbox without running the program.
pub(super) fn check_libraries(program: &Program, cancel: Cancel) -> Result<(), BuildError> {
    let executable = &program.invocation.words[0];
    let is_elf = start_of(executable.as_ref()).is_ok_and(|start| start.starts_with(b"\x7fELF"));
    let Some(ldd) = which::which("ldd").ok().filter(|_| is_elf && !program.has_launcher()) else {
        return Ok(());
    };
    let words = vec![ldd.into(), executable.clone()];
    let ldd = Program::new(&program.context, Invocation { words, ..program.invocation.clone() });
    let said = ldd.run("", Limits::default(), cancel, |outcome, output| {
        io::read_to_string(output).unwrap_or_default() + &outcome.stderr
    });
    let said = match said {
        Err(RunError::Cancelled) => return Err(BuildError::Cancelled),
        said => said.unwrap_or_default(),
    };
    let is_missing = |line: &&str| line.ends_with("=> not found") || line.contains("' not found (");
    let missing = said.lines().find(is_missing);
    missing.map_or(Ok(()), |line| Err(CannotJudge::Unloadable(line.trim().into()).into()))
}

impl Submission {
    /// Whether `file` is a source in a known language, a native executable or a `#!` script. The
    /// execute permission alone says little, as on a Windows drive every file has it.
    pub fn is_program(file: &Path) -> bool {
        let is_runnable = |start: Vec<u8>| is_native(&start) || start.starts_with(b"#!");
        Language::of(file).is_some()
            || (is_executable(file) && start_of(file).is_ok_and(is_runnable))
    }
}

fn is_native(start: &[u8]) -> bool {
    EXECUTABLE_MARKS.iter().any(|mark| start.starts_with(mark))
}

fn start_of(file: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    open_regular(file)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}
