//! Grading a course: from a course system's download to each student's program and score, and from
//! the scores to the teacher's gradebook.
//!
//! Nothing that a student hands in is ever unpacked into a folder here. Files are read into memory
//! under stated limits, and only the builder writes them out, under names that have been checked.

mod columns;
mod container;
mod export;
mod gradebook;
mod grading;
mod naming;
mod parcel;
mod project;
mod rows;
mod sheet;
mod tools;
mod work;

pub use export::{Export, ExportError, Student};
pub use gradebook::{Gradebook, GradebookChoices, GradebookError, Mark};
pub use grading::{Course, Grade};
pub use naming::{Owner, System};
pub use parcel::{Letter, feedback_zip};
pub use project::{ProjectError, project};
pub use work::{Ungraded, Work};
