//! Shows results to people and to programs.
//!
//! Evidence is put into words once, in two models. A [`SubmissionReport`] is one program's result,
//! and an [`Explanation`] says why one run or build got its verdict. The terminal, JSON, CSV and
//! pages only lay these out, so they cannot disagree. Every `String` in a model is safe to print.

// Each module uses only the modules listed above it.
mod escape;

mod replay;

mod choice;
mod explanation;

mod patch;

mod results;

pub mod terminal;

pub mod html;

pub mod audit;
pub mod grade;
pub mod judge;
pub mod stress;

pub mod fix;

pub use explanation::Explanation;
pub use results::SubmissionReport;

/// The note that is printed once if there were no sanitizers to look for memory errors.
pub const NO_SANITIZERS: &str = "note: memory errors were not looked for, as the compiler's \
    sanitizers are not installed (libasan and libubsan, or Clang's libclang-rt)";
