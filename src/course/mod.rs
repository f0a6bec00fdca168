//! Grading a course: from a course system's download to each student's program and score, and from
//! the scores to the teacher's gradebook.
//!
//! Nothing that a student hands in is ever unpacked into a folder here. Files are read into memory
//! under stated limits, and only the builder writes them out, under names that have been checked.

mod container;
mod project;
mod tools;
mod work;

pub use container::Format;
pub use project::{ProjectError, project};
pub use work::{Ungraded, Work};
