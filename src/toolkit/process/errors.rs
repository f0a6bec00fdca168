//! Why a program could not be run.
//!
//! These errors hold raw file names and compiler output, so escape them before they are shown.

use super::Access;
use super::shortage::Shortage;
use crate::toolkit::files::distinct_name;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

const SYSTEM: &str = cfg_select! {
    target_os = "linux" => "Linux",
    target_os = "macos" => "macOS",
    windows => "Windows",
    _ => "native",
};

/// Why no program at all can be run.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(
        "this system has no sandbox, so a program can read, change and delete your files; \
         to run programs that you trust, pass --no-sandbox"
    )]
    Unconfined,
    #[error(
        "this system cannot sandbox programs: {0}; to run programs that you trust, pass --no-sandbox"
    )]
    NoSandbox(&'static str),
    #[error("--allow-read {}: {}", .0.display(), .1)]
    AllowRead(PathBuf, io::Error),
    #[error("cannot make a folder to build in: {0}")]
    Cache(io::Error),
}

/// What keeps a program from being judged, through no fault of its own.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CannotJudge {
    #[error("{language} needs `{tool}`, which is not on PATH; install {install}")]
    NoToolchain { language: &'static str, tool: &'static str, install: &'static str },
    #[error("{variable} names `{name}`, which is not found")]
    NoSuchCompiler { variable: &'static str, name: String },
    #[error("{} does not work ({said}); install {install}", .tool.display())]
    BrokenToolchain { tool: PathBuf, said: String, install: &'static str },
    #[error(
        "{} cannot compile even a trivial program{}",
        .tool.display(),
        if *.sandboxed { " (if it needs files of its own, pass --allow-read)" } else { "" }
    )]
    CannotCompile { tool: PathBuf, sandboxed: bool, output: String },
    #[error("{0} has an unclosed quote")]
    UnclosedQuote(&'static str),
    #[error("the command line is empty")]
    EmptyCommand,
    #[error("`{0}` is not on PATH")]
    NotOnPath(String),
    #[error("`{0}` is not on PATH; for the file in this folder, write ./{0}")]
    OnlyInThisFolder(String),
    #[error("its #! line names no interpreter")]
    NoInterpreter,
    #[error("its interpreter `{0}` is not on PATH")]
    InterpreterNotOnPath(String),
    #[error("it is neither executable nor a source in a known language ({extensions})")]
    NotAProgram { extensions: String },
    #[error(
        "it is a link that leads out of the folder; name it on the command line, or pass --allow-read"
    )]
    OutwardLink,
    #[cfg_attr(unix, error("{} is not executable; `chmod +x` makes it so", distinct_name(.0)))]
    #[cfg_attr(windows, error("{} is not an .exe file", distinct_name(.0)))]
    NotExecutable(PathBuf),
    #[error("{} is neither a {SYSTEM} program nor a #! script", distinct_name(.0))]
    UnknownFormat(PathBuf),
    #[error("cannot read {}: {}", distinct_name(.0), .1)]
    Unreadable(PathBuf, String),
    #[error("cannot run it: the system's loader says \"{0}\"; --allow-read may help")]
    Unloadable(String),
    #[error("the command never got to the program, as {0}")]
    LauncherRefused(Access),
    #[error("{0}")]
    NeedsSharedMemory(Access),
    #[error("{0}")]
    Shortage(Shortage),
    #[error("the machine is too busy: the run had not ended after {} s", .0.as_secs_f64())]
    Busy(Duration),
    #[error("its build needs more than {0} files, with one for each misspelt include")]
    TooManyFiles(usize),
    #[error(
        "it has more than {0} candidates, and an untried one may be right; \
         remove the files that are not part of the program"
    )]
    TooManyCandidates(usize),
    #[error("cannot build it: {0}")]
    CannotBuild(String),
    #[error("cannot run it: {0}")]
    CannotRun(String),
}

/// Why a run has no outcome.
#[derive(Clone, Debug)]
pub enum RunError {
    /// The program could not be started, or the machine did not let it finish.
    CannotJudge(CannotJudge),
    /// The caller cancelled.
    Cancelled,
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> RunError {
        let shortage = Shortage::behind(&error).map(CannotJudge::Shortage);
        RunError::CannotJudge(shortage.unwrap_or_else(|| CannotJudge::CannotRun(error.to_string())))
    }
}
