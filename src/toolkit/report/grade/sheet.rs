//! `grades.csv`.

use super::teachers_message;
use crate::toolkit::grade::{Course, Grade};
use crate::toolkit::report::judge::{as_text, spreadsheet};
use crate::toolkit::report::sentences;

#[rustfmt::skip]
const COLUMNS: [&str; 12] = [
    "name", "id", "late", "score", "max_score", "verdict", "language", "entry_point", "message",
    "diagnosis", "diagnosis_message", "feedback",
];

/// A row for each student. After the fixed columns comes one for each group, with its score.
pub fn csv(course: &Course) -> String {
    let groups = course.class.problem.groups.iter().map(|it| it.name.as_str());
    let header = COLUMNS.into_iter().chain(groups).map(as_text).collect();
    spreadsheet([header].into_iter().chain(course.grades().iter().map(|it| row(course, it))))
}

fn row(course: &Course, grade: &Grade) -> Vec<String> {
    let Grade { student, judged, score, .. } = grade;
    let diagnosis = judged.and_then(|it| it.insights.diagnoses.first());
    let fixed: [Option<String>; COLUMNS.len()] = [
        Some(as_text(&student.owner.name)),
        student.owner.id.clone(),
        student.is_late.then(|| "late".to_owned()),
        score.as_ref().map(|it| it.score.to_string()),
        Some(course.max_score().to_string()),
        grade.code().map(|it| it.to_string()),
        judged.and_then(|it| it.submission.language()).map(|it| it.name.to_owned()),
        student.work.project.as_ref().map(|it| as_text(it.entry())),
        Some(as_text(&teachers_message(grade))),
        diagnosis.map(|it| it.kind().to_owned()),
        diagnosis.map(|it| as_text(&sentences::of_diagnosis(it))),
        Some(as_text(&student.page)),
    ];
    let mut row = Vec::from(fixed.map(Option::unwrap_or_default));
    row.extend(score.iter().flat_map(|it| &it.groups).map(|it| it.score.to_string()));
    row.resize(COLUMNS.len() + course.class.problem.groups.len(), String::new());
    row
}
