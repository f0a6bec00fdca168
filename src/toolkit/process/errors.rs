//! Why a submission did not become a program, or a run did not come about.
//!
//! These hold file names and compilers' words as they came, so escape them before they are shown.

use super::shortage::Shortage;
use super::{Access, Ending, ExceededLimit, Limits, Size, signal_name};
use crate::toolkit::build::{Caveat, Language, SourceLine};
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
#[allow(missing_docs, reason = "each message documents its variant")]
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
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum CannotJudge {
    #[error("{} needs `{}`, which is not on PATH; install {}", .0.name, .0.tools[0], .0.install)]
    NoToolchain(&'static Language),
    #[error("{variable} names `{name}`, which is not found")]
    NoSuchCompiler { variable: &'static str, name: String },
    #[error("{} does not work ({said}); install {}", .tool.display(), .language.install)]
    BrokenToolchain { language: &'static Language, tool: PathBuf, said: String },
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
    #[error(
        "it is neither executable nor a source in a known language ({})",
        Language::usual_extensions()
    )]
    NotAProgram,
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
    Shortage(Shortage),
    #[error("the machine is too busy: the run had not ended after {} s", .0.as_secs_f64())]
    Busy(Duration),
    #[error("cannot build it: {0}")]
    CannotBuild(String),
    #[error("cannot run it: {0}")]
    CannotRun(String),
}

/// What is wrong with a source that does not compile.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum CompileError {
    #[error("{first_error}")]
    Reported { first_error: String, place: Option<SourceLine>, output: String },
    #[error("the source is larger than the limit of {0}")]
    TooLarge(Size),
    #[error("the source is a library, not a program")]
    Library,
    #[error("compiling takes more than the limit of {}", compilers_limit(*.0))]
    TooCostly(ExceededLimit),
    #[error("{}", silent_end(*.0))]
    Silent(Ending),
}

fn compilers_limit(excess: ExceededLimit) -> String {
    let Limits { time, memory, output } = Limits::COMPILER;
    match excess {
        ExceededLimit::Time | ExceededLimit::Sleep | ExceededLimit::Patience => {
            format!("{} s", time.as_secs())
        }
        ExceededLimit::Stack | ExceededLimit::Memory => format!("{} of memory", Size(memory)),
        ExceededLimit::Output => format!("{} of messages", Size(output)),
        ExceededLimit::Disk => {
            format!("{} in {} files", Size(Limits::COMPILER_SCRATCH), Limits::FILES)
        }
        ExceededLimit::Processes => format!("{} processes", Limits::PROCESSES),
    }
}

fn silent_end(ending: Ending) -> String {
    match ending {
        Ending::Exit(status) => format!("the compiler exited with status {status}"),
        Ending::Signal(signal) => format!("the compiler got {}", signal_name(signal)),
    }
}

/// Why a submission did not become a program.
#[derive(Clone, Debug)]
pub enum BuildError {
    /// The source does not compile. The caveats are choices of ours that may have caused that.
    Rejected(CompileError, Box<[Caveat]>),
    /// The toolchain, the machine or the command line is at fault.
    CannotJudge(CannotJudge),
    /// The caller cancelled.
    Cancelled,
}

/// Why a run has no outcome.
#[derive(Clone, Debug)]
pub enum RunError {
    /// The program could not be started, or the machine did not let it finish.
    CannotJudge(CannotJudge),
    /// The caller cancelled.
    Cancelled,
}

impl From<CannotJudge> for BuildError {
    fn from(obstacle: CannotJudge) -> BuildError {
        BuildError::CannotJudge(obstacle)
    }
}

impl From<CompileError> for BuildError {
    fn from(error: CompileError) -> BuildError {
        BuildError::Rejected(error, Box::default())
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> BuildError {
        Shortage::behind(&error)
            .unwrap_or_else(|| CannotJudge::CannotBuild(error.to_string()))
            .into()
    }
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> RunError {
        let obstacle = Shortage::behind(&error);
        RunError::CannotJudge(obstacle.unwrap_or_else(|| CannotJudge::CannotRun(error.to_string())))
    }
}

impl From<RunError> for BuildError {
    fn from(error: RunError) -> BuildError {
        match error {
            RunError::CannotJudge(obstacle) => BuildError::CannotJudge(obstacle),
            RunError::Cancelled => BuildError::Cancelled,
        }
    }
}
