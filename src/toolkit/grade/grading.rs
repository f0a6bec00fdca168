//! Each student's result: what `judge` makes of the program, and why it loses points.

use super::export::{Export, Student};
use super::sources::fingerprint;
use crate::toolkit::build::Submission;
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::judge::{Entry, Judge, Judged, Loss, Results};
use crate::toolkit::problem::Score;
use itertools::Itertools;

/// A graded export.
#[derive(Debug)]
pub struct Course {
    pub export: Export,
    /// The results of the students who have a program, in the export's order.
    pub class: Results,
    /// For each of those, why the program failed tests.
    losses: Vec<Vec<Loss>>,
    /// For each of those, the fingerprint of the candidate that counted.
    fingerprints: Vec<Option<[u8; 32]>>,
}

/// One student's result.
#[derive(Clone, Debug)]
pub struct Grade<'a> {
    pub student: &'a Student,
    /// It is `None` if there was nothing to run. It may quote secret tests.
    pub judged: Option<&'a Judged>,
    /// It is `None` in that case too, and after a FAIL, which is not the student's fault.
    pub score: Option<Score>,
    /// What the student may see of the failures, the costliest first.
    pub losses: &'a [Loss],
    /// The others whose program is the same apart from names, comments and layout. No student may
    /// see this.
    pub same_as: Vec<&'a Student>,
}

impl Course {
    pub fn grade(export: Export, judge: &Judge) -> Result<Course, Interrupted> {
        let projects = export.students.iter().filter_map(|student| student.work.project.clone());
        let entry = |project| Entry { submission: Submission::Project(project), expected: None };
        let entries = Vec::from_iter(projects.map(entry));
        let class = judge.class(&entries)?;
        let losses = judge.losses(&entries, &class)?;
        let counted = class.submissions.iter().map(|judged| judged.choice.counted.as_ref());
        let fingerprints = counted.map(|candidate| candidate.map(fingerprint)).collect();
        Ok(Course { export, class, losses, fingerprints })
    }

    /// Every student's result, in the export's order.
    pub fn grades(&self) -> Vec<Grade<'_>> {
        let students = &self.export.students;
        let with_programs = students.iter().filter(|student| student.work.project.is_some());
        let authors = self.fingerprints.iter().zip(with_programs).into_group_map();
        let mut indices = 0..self.class.submissions.len();
        let grades = students.iter().map(|student| {
            let index = student.work.project.as_ref().and_then(|_| indices.next());
            let judged = index.map(|index| &self.class.submissions[index]);
            let same = index.map(|index| &self.fingerprints[index]).filter(|print| print.is_some());
            let same = same.into_iter().flat_map(|print| &authors[print]).copied();
            Grade {
                student,
                judged,
                score: judged.and_then(|judged| judged.score.clone()),
                losses: index.map_or(&[], |index| &self.losses[index]),
                same_as: same.filter(|other| other.file_stem != student.file_stem).collect(),
            }
        });
        grades.collect()
    }
}
