//! A graded course: for the teacher, who may see everything, and for each student, who may not.

mod feedback;
mod terminal;

pub use {feedback::Feedback, terminal::terminal};

use super::escape::{Name, Spreadsheet, as_text, json_line};
use super::results::StudentReport;
use crate::toolkit::grade::Course;
use itertools::Itertools;
use serde_json::json;

/// What `grade --json` prints.
pub fn json(course: &Course) -> String {
    let seed = course.class.problem.choices.seed;
    json_line(&json!({ "students": StudentReport::all(course), "seed": seed }))
}

/// `grades.csv`. Scripts may count on a column's place, so new columns go at the end.
pub fn csv(course: &Course) -> String {
    let students = StudentReport::all(course);
    let mut sheet = Spreadsheet::new(&students);
    sheet.text("name", |student| Some(&student.name));
    // An ID of digits stays a number, so that a lookup matches it with the course system's sheet.
    sheet.values("id", |student| {
        let id = student.id.as_ref()?.to_string();
        Some(if id.bytes().all(|byte| byte.is_ascii_digit()) { id } else { as_text(&id) })
    });
    sheet.values("late", |student| student.late.then_some("late"));
    sheet.values("score", |student| student.score.score);
    sheet.values("max_score", |student| Some(student.score.max_score));
    sheet.values("verdict", |student| student.verdict);
    sheet.values("language", |student| student.language);
    sheet.text("entry_point", |student| student.entry_point.as_ref());
    sheet.text("message", |student| Some(&student.message));
    sheet.values("diagnosis", |student| Some(student.diagnoses.first()?.kind));
    sheet.text("diagnosis_message", |student| Some(&student.diagnoses.first()?.message));
    sheet.text("feedback", |student| Some(&student.feedback));
    for (index, group) in course.class.problem.groups.iter().enumerate() {
        sheet.values(&Name::new(&group.name).to_string(), |student| student.score.of_group(index));
    }
    sheet.text("export", |student| Some(&student.export));
    sheet.text("same_as", |student| Some(student.same_as.iter().join("; ")));
    sheet.finish()
}
