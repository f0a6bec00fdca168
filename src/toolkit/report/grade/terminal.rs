//! What `grade` prints for people.

use crate::check::Code;
use crate::text::counted;
use crate::toolkit::grade::{Course, System};
use crate::toolkit::report::results::{ScoreReport, StudentReport};
use crate::toolkit::report::terminal::table;
use itertools::Itertools;

/// A table of the students, the remarks on their files, and a summary.
pub fn terminal(course: &Course) -> String {
    let students = StudentReport::all(course);
    let parts = [
        table(["score", "verdict", "student", "cause"], students.iter().map(row)),
        students.iter().filter_map(note).collect(),
        summary(course, &students),
    ];
    parts.iter().filter(|part| !part.is_empty()).join("\n")
}

fn row(student: &StudentReport) -> [String; 4] {
    let width = student.score.max_score.to_string().len().max("score".len());
    let score = student.score.score.map_or("-".into(), |score| score.to_string());
    let mistake = student.submission.as_ref().map(|report| report.explanation.mistake());
    let diagnosis = student.diagnoses.first().map(|diagnosis| format!(" ({})", diagnosis.kind));
    let cause = mistake.unwrap_or("not graded".into()) + &diagnosis.unwrap_or_default();
    [
        format!("{score:>width$}"),
        student.verdict.map_or("-".into(), |code| code.to_string()),
        student.name.to_string() + if student.late { " (late)" } else { "" },
        cause.trim_start().to_owned(),
    ]
}

/// The cause of a FAIL or the choice among candidates, and the remarks on the student's files.
fn note(student: &StudentReport) -> Option<String> {
    let mut failed = student.submission.iter().filter(|report| report.verdict == Code::Fail);
    let reason = failed.next().map(|report| &report.message).or(student.choice.note.as_ref());
    let standard = student.choice.candidates.first().and_then(|counted| counted.standard);
    let standard = standard.map(|name| format!("judged as {name}"));
    let text = standard.iter().chain(reason).chain(&student.remarks).join("; ");
    (!text.is_empty()).then(|| format!("{}: {text}\n", student.name))
}

fn summary(course: &Course, students: &[StudentReport]) -> String {
    let source = match course.export.system {
        System::Plain => String::new(),
        system => format!(" from {system:?}"),
    };
    let mean = ScoreReport::mean(students.iter().map(|student| &student.score));
    let ungraded = students.iter().filter(|student| student.score.score.is_none()).count();
    let ungraded = (ungraded > 0).then(|| format!("{ungraded} not graded"));
    let students = counted(students.len() as u64, "student");
    format!("{students}{source}: {}\n", mean.into_iter().chain(ungraded).format("; "))
}
