//! A graded course: for the teacher, who may see everything, and for each student, who may not.

mod feedback;
mod json;
mod sheet;
mod terminal;

pub use {feedback::Feedback, json::json, sheet::csv, terminal::terminal};

use super::sentences;
use crate::text::printable;
use crate::toolkit::grade::Grade;

/// What was chosen or passed over in a student's files. If nothing was run, the first says why.
pub(super) fn remarks(grade: &Grade) -> Vec<String> {
    grade.student.work.remarks().iter().map(|it| printable(it)).collect()
}

/// The reason for a result on one line, followed by the remarks. It may quote a secret test.
fn teachers_message(grade: &Grade) -> String {
    Vec::from_iter(grade.judged.map(sentences::of_judged).into_iter().chain(remarks(grade)))
        .join("; ")
}
