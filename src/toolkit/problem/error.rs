//! Why a problem cannot be used.

use crate::generate::DomainError;
use crate::text::printable;
use crate::toolkit::files::{FileError, shown};
use std::fmt::Display;
use std::path::PathBuf;

/// Why a problem cannot be read, or has no tests.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ProblemError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Domain(#[from] DomainError),
    #[error("{}: line {line}: {}", shown(.file), printable(.cause))]
    AtLine { file: PathBuf, line: u64, cause: String },
    #[error("{}: {}", shown(.0), printable(.1))]
    InFile(PathBuf, String),
    #[error(
        "--tests cannot be used with a problem that has groups, as its tests would belong to none; \
         give a group the key `tests` instead"
    )]
    TestsBesideGroups,
}

/// A line of a file.
#[derive(Clone, Debug)]
pub(super) struct FileLine {
    pub file: PathBuf,
    pub line: u64,
}

impl FileLine {
    pub fn error(&self, cause: impl Display) -> ProblemError {
        ProblemError::AtLine { file: self.file.clone(), line: self.line, cause: cause.to_string() }
    }
}
