//! Turns a submission into the programs that can be built from it.
//!
//! What a student hands in can often be built in more than one way: it has several entry points,
//! two files define one function, or it needs another standard of its language. Each way is a
//! [`Candidate`]. `survey` lists them, [`Candidates`] has them tried in turn, and the best counts.

mod builder;
mod cache;
mod candidate;
mod choice;
mod command;
mod compile;
mod crash;
mod errors;
mod language;
mod languages;
mod layout;
mod outcome;
mod paths;
mod precompiled;
mod program;
mod project;
mod source;
mod survey;
mod synopsis;
pub mod tokens;
mod toolchain;

pub use builder::{Builder, Variant};
pub use candidate::Candidate;
pub use choice::{Candidates, Choice};
pub use crash::{Array, Crash, CrashKind};
pub use errors::{BuildError, Caveat, CompileError};
pub use language::{Language, Standard};
pub use languages::LANGUAGES;
pub use outcome::Outcome;
pub use program::Program;
pub use project::{Project, Submission};
pub use source::SourceLine;
pub use survey::MOST_CANDIDATES;
