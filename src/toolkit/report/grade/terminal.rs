//! What `grade` prints for people.

use super::remarks;
use crate::text::{counted, printable};
use crate::toolkit::grade::{Course, Grade, System};
use crate::toolkit::report::sentences;
use crate::toolkit::report::terminal::table;

/// A table of the students, the remarks on their files, and a summary.
pub fn terminal(course: &Course) -> String {
    let (grades, width) =
        (course.grades(), course.max_score().to_string().len().max("score".len()));
    let row = |grade: &Grade| {
        let diagnosis = grade.judged.and_then(|it| it.insights.diagnoses.first());
        let cause = grade.judged.map_or("nothing to run".to_owned(), sentences::kind_of_mistake);
        [
            format!(
                "{:>width$}",
                grade.score.as_ref().map_or("-".into(), |it| it.score.to_string())
            ),
            grade.code().map_or("-".into(), |it| it.to_string()),
            printable(&grade.student.owner.name)
                + if grade.student.is_late { " (late)" } else { "" },
            cause + &diagnosis.map(|it| format!(" ({})", it.kind())).unwrap_or_default(),
        ]
    };
    let note = |grade: &Grade| {
        let failure = grade.judged.filter(|_| grade.score.is_none()).map(sentences::of_judged);
        let parts = Vec::from_iter(failure.into_iter().chain(remarks(grade)));
        (!parts.is_empty())
            .then(|| format!("{}: {}\n", printable(&grade.student.owner.name), parts.join("; ")))
    };
    let students = table(["score", "verdict", "student", "cause"], grades.iter().map(row));
    let notes = String::from_iter(grades.iter().filter_map(note));
    let parts = [students, notes, summary(course, &grades)];
    Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("\n")
}

fn summary(course: &Course, grades: &[Grade]) -> String {
    let source = match course.export.system {
        System::Moodle => " from Moodle",
        System::Canvas => " from Canvas",
        System::Plain => "",
    };
    let scores = Vec::from_iter(grades.iter().filter_map(|it| it.score.as_ref()));
    let ungraded = grades.len() - scores.len();
    let parts = sentences::mean_score(&scores)
        .into_iter()
        .chain((ungraded > 0).then(|| format!("{ungraded} not graded")));
    format!(
        "{}{source}: {}\n",
        counted(grades.len() as u64, "student"),
        Vec::from_iter(parts).join("; ")
    )
}
