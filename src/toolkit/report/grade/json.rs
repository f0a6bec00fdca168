//! The JSON of `grade`. Each struct's fields are the keys, in their order.

use super::teachers_message;
use crate::toolkit::grade::Course;
use crate::toolkit::problem::GroupScore;
use crate::toolkit::report::trial_json::{DiagnosisJson, diagnoses, one_line};
use serde::Serialize;

#[derive(Serialize)]
struct CourseJson<'a> {
    students: Vec<StudentJson<'a>>,
}

#[derive(Serialize)]
struct StudentJson<'a> {
    name: &'a str,
    id: Option<&'a str>,
    late: bool,
    files: &'a [String],
    entry_point: Option<&'a str>,
    language: Option<&'static str>,
    verdict: Option<String>,
    message: String,
    score: Option<u32>,
    max_score: u32,
    groups: Vec<GroupScore>,
    diagnoses: Vec<DiagnosisJson>,
    feedback: &'a str,
}

/// What `grade --json` prints.
pub fn json(course: &Course) -> String {
    let students = course.grades().into_iter().map(|grade| StudentJson {
        name: &grade.student.owner.name,
        id: grade.student.owner.id.as_deref(),
        late: grade.student.is_late,
        files: &grade.student.work.files,
        entry_point: grade.student.work.project.as_ref().map(|it| it.entry()),
        language: grade.judged.and_then(|it| it.submission.language()).map(|it| it.name),
        verdict: grade.code().map(|it| it.to_string()),
        message: teachers_message(&grade),
        score: grade.score.as_ref().map(|it| it.score),
        max_score: course.max_score(),
        groups: grade.score.map(|it| it.groups).unwrap_or_default(),
        diagnoses: grade.judged.map(|it| diagnoses(&it.insights)).unwrap_or_default(),
        feedback: &grade.student.page,
    });
    one_line(&CourseJson { students: students.collect() })
}
