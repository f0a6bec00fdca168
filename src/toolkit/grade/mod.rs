//! Grading a course: from a course system's download to each student's program and score, and from
//! the scores to the teacher's gradebook.
//!
//! No archive of a student's is ever unpacked into a folder. Its files are read into memory under
//! stated limits, and are written out only under names that have been checked.

mod columns;
mod container;
mod declarations;
mod export;
pub mod folder;
mod gradebook;
mod grading;
mod naming;
mod parcel;
mod register;
mod rows;
mod sheet;
mod sources;
mod student;
mod tools;
mod work;

pub use columns::Columns;
pub use export::{Export, ExportOptions};
pub use gradebook::{Gradebook, GradebookChoices, Mark};
pub use grading::{Course, Grade};
pub use naming::{KnownIds, Owner, System};
pub use parcel::{Letter, feedback_zip};
pub use sources::{fingerprint, source_files};
pub use student::Student;
pub use work::{Work, project};
