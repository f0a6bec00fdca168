//! Each student's result: what `judge` makes of the program, and why it loses points.

use super::export::{Export, Student};
use crate::check::Code;
use crate::toolkit::build::Submission;
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::judge::{Entry, Judge, Judged, Loss, Results};
use crate::toolkit::problem::Score;

/// A graded export.
#[derive(Debug)]
pub struct Course {
    /// Who handed in what.
    pub export: Export,
    /// The results of the students who have a program, in the export's order.
    pub class: Results,
    /// For each of those, why the program failed tests.
    losses: Vec<Vec<Loss>>,
}

/// One student's result.
#[derive(Clone, Debug)]
pub struct Grade<'a> {
    /// Whose it is.
    pub student: &'a Student,
    /// It is `None` if there was nothing to run. It may quote secret tests.
    pub judged: Option<&'a Judged>,
    /// It is `None` in that case too, and after a FAIL, which is not the student's fault.
    pub score: Option<Score>,
    /// What the student may see of the failures, the costliest first.
    pub losses: &'a [Loss],
}

impl Course {
    /// Has `judge` judge every program in `export`.
    pub fn grade(export: Export, judge: &Judge) -> Result<Course, Interrupted> {
        let projects = export.students.iter().filter_map(|it| it.work.project.clone());
        let entries =
            projects.map(|it| Entry { submission: Submission::Project(it), expected: None });
        let entries = Vec::from_iter(entries);
        let class = judge.class(&entries)?;
        let losses = judge.losses(&entries, &class)?;
        Ok(Course { export, class, losses })
    }

    /// Every student's result, in the export's order.
    pub fn grades(&self) -> Vec<Grade<'_>> {
        let mut results = self.class.submissions.iter().zip(&self.losses);
        let each = self.export.students.iter().map(|student| {
            let result = student.work.project.as_ref().and_then(|_| results.next());
            let judged = result.map(|(judged, _)| judged);
            let score = judged.and_then(|judged| judged.score.clone());
            Grade { student, judged, score, losses: result.map_or(&[], |(_, losses)| losses) }
        });
        each.collect()
    }

    /// The points of all groups.
    pub fn max_score(&self) -> u32 {
        self.class.problem.groups.iter().map(|it| it.points).sum()
    }
}

impl Grade<'_> {
    /// The verdict, unless there was nothing to run.
    pub fn code(&self) -> Option<Code> {
        self.judged.map(Judged::code)
    }
}
