//! Why a submission did not become a program.
//!
//! These errors hold raw file names and compiler output, so escape them before they are shown.

use super::source::SourceLine;
use crate::toolkit::process::shortage::Shortage;
use crate::toolkit::process::{
    Access, CannotJudge, Ending, ExceededLimit, Limits, Quota, RunError, Size, signal_name,
};
use std::io;

/// Something that we did or chose, and that may be why a right program is rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Caveat {
    #[error("the source is not UTF-8, and --source-encoding can name its encoding")]
    NotUtf8,
    #[error("{0} is not in the build, which has no documents or pictures and only 16 MiB of data")]
    LeftOut(String),
    #[error("it is built alone, without the {0} beside it; --project builds a whole folder")]
    Beside(String),
    #[error("{0}")]
    Refused(Access),
    #[error(
        "the sandbox refuses some system calls, such as those for sockets, which --no-sandbox allows"
    )]
    RefusedCall,
    #[error(
        "only on Linux can we see whether it opens a file in place of standard input or output"
    )]
    Untraced,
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
            format!("{} in {} files", Size(Quota::COMPILER.bytes), Quota::COMPILER.files)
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

impl BuildError {
    /// Whether the language's tools are missing or do not work.
    pub(super) fn lacks_a_toolchain(&self) -> bool {
        use CannotJudge::{BrokenToolchain, CannotCompile, NoSuchCompiler, NoToolchain};
        matches!(
            self,
            BuildError::CannotJudge(
                NoToolchain { .. }
                    | NoSuchCompiler { .. }
                    | BrokenToolchain { .. }
                    | CannotCompile { .. }
            )
        )
    }
}

impl From<CannotJudge> for BuildError {
    fn from(cause: CannotJudge) -> BuildError {
        BuildError::CannotJudge(cause)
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
            .map(CannotJudge::Shortage)
            .unwrap_or_else(|| CannotJudge::CannotBuild(error.to_string()))
            .into()
    }
}

impl From<RunError> for BuildError {
    fn from(error: RunError) -> BuildError {
        match error {
            RunError::CannotJudge(cause) => BuildError::CannotJudge(cause),
            RunError::Cancelled => BuildError::Cancelled,
        }
    }
}
