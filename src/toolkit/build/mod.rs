//! From a submission to the programs that it can be built into.

mod builder;
mod cache;
mod command;
mod compile;
mod crash;
mod java;
mod language;
mod layout;
mod precompiled;
mod program;
mod project;
pub(super) mod source;
mod toolchain;

pub use super::process::errors::{BuildError, CompileError};
pub use builder::{Builder, Submission, Variant};
pub use crash::{Crash, CrashKind};
pub use language::{LANGUAGES, Language};
pub use program::{Caveat, Program};
pub use project::Project;
pub use source::{Source, SourceLine};
