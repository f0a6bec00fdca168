//! Problems ready to import into a judge.
//!
//! [`Settings`] become `Contents`, which are the same for every judge. A file under `judges/`
//! only arranges them, as a [`Package`] that is then written as a folder or a zip.

mod contents;
mod data;
mod judges;
pub mod portable;
mod self_tests;
mod settings;
mod solutions;
mod statement;
mod write;

pub use judges::Judge;
pub use settings::{Language, License, Line, Settings};
pub use write::Package;

use crate::check::Code;
use crate::files::{FileError, shown};
use crate::generate::DomainError;
use crate::simulator::Case;
use contents::Contents;
use data::Test;
use std::path::PathBuf;

/// The unit of judges' limits.
pub const MIB: u64 = 1 << 20;

/// Why there is no package.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PackageError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Domain(#[from] DomainError),
    #[error("{}: line {line}: `{case}` is not allowed: {why}", shown(.path))]
    BadCase { path: PathBuf, line: u64, case: Case, why: String },
    #[error("{}: more than {} cases, which is the most that the statement allows; split the file or raise --max-cases", shown(.0), .1)]
    TooManyCases(PathBuf, usize),
    #[error("{} holds only samples; a package also needs a test without `sample` in its path", shown(.0))]
    OnlySamples(PathBuf),
    #[error(
        "the answers would take more than the limit of {0} MiB; lower --max or --max-cases, or use fewer tests"
    )]
    TooLarge(u64),
    #[error("{0}")]
    JudgeLimit(&'static str),
}

/// The problem that `settings` describe, in the layout of `judge`.
pub fn build(judge: Judge, settings: &Settings) -> Result<Package, PackageError> {
    let untidy =
        if judge.has_presentation_verdict() { Code::PresentationError } else { Code::WrongAnswer };
    judge.arrange(&Contents::new(settings, untidy)?)
}
