//! Each student's result: what `judge` makes of the program, and why it loses points.

use super::export::Export;
use super::sources::fingerprint;
use super::student::Student;
use crate::check::Code;
use crate::toolkit::attempt::Setup;
use crate::toolkit::build::Submission;
use crate::toolkit::fix::{Fix, Fixer};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::judge::{Entry, Judge, Judged, Loss, Progress, Results};
use crate::toolkit::problem::Score;
use itertools::Itertools;

/// A graded export.
#[derive(Debug)]
pub struct Course {
    pub export: Export,
    /// The results of the students who have a program, in the export's order.
    pub class: Results,
    /// For each result in `class`, why the program failed tests.
    losses: Vec<Vec<Loss>>,
    /// For each result in `class`, the fingerprint of the candidate that counted.
    fingerprints: Vec<Option<[u8; 32]>>,
    /// For each result in `class`, the fix that [`Course::find_fixes`] has found.
    fixes: Vec<Option<Fix>>,
}

/// One student's result.
#[derive(Clone, Debug)]
pub struct Grade<'a> {
    pub student: &'a Student,
    /// The judge's results, which may quote secret tests. `None` if there was nothing to run, or
    /// if a rejection does not count because a file could not be read.
    pub judged: Option<&'a Judged>,
    /// `None` without `judged`, and after a FAIL, which is not the student's fault.
    pub score: Option<Score>,
    /// What the student may see of the failures, the costliest first.
    pub losses: &'a [Loss],
    /// The other students whose program is the same apart from names, comments and layout. No
    /// student may see this.
    pub same_as: Vec<&'a Student>,
    /// A fix for the program. The student may see only which lines it changes.
    pub fix: Option<&'a Fix>,
}

impl Course {
    pub fn grade(mut export: Export, judge: &Judge) -> Result<Course, Interrupted> {
        let mut class = judge.class(&entries(&export))?;
        let works = export.students.iter_mut().map(|student| &mut student.work);
        let mut works = works.filter(|work| work.project.is_some());
        class.submissions.retain(|judged| {
            let work = works.next().expect("each result is that of one program");
            if is_rejected(judged) {
                work.reject(judged.code());
            }
            work.graded_project().is_some()
        });
        let entries = entries(&export);
        let losses = judge.losses(&entries, &class)?;
        let counted = class.submissions.iter().map(|judged| judged.choice.counted.as_ref());
        let fingerprints = counted.map(|candidate| candidate.map(fingerprint)).collect();
        let fixes = vec![None; entries.len()];
        Ok(Course { export, class, losses, fingerprints, fixes })
    }

    /// Looks for a fix of each rejected program. No result changes.
    pub fn find_fixes(&mut self, judge: &Judge, fixer: &Fixer) -> anyhow::Result<()> {
        let results = self.class.submissions.iter().zip(&mut self.fixes);
        let rejected = results.filter(|(judged, _)| is_rejected(judged)).collect_vec();
        let quiet_judge =
            Judge { setup: Setup { diagnose: false, ..judge.setup }, progress: &|_| {}, ..*judge };
        (judge.progress)(Progress::Begins("fixing", rejected.len()));
        for (judged, slot) in rejected {
            if let Some(fix) = fixer.run(&judged.submission, &|_| {})?.fix() {
                // The fixer does not know the tests of `--tests`, so the fix is judged again.
                let submission = Submission::Project(fix.edited.project.clone());
                let edited = quiet_judge.class(&[Entry { submission, expected: None }])?;
                *slot = (edited.submissions[0].code() == Code::Accepted).then(|| fix.clone());
            }
            (judge.progress)(Progress::Done(&Entry {
                submission: judged.submission.clone(),
                expected: None,
            }));
        }
        Ok(())
    }

    /// Every student's result, in the export's order.
    pub fn grades(&self) -> Vec<Grade<'_>> {
        let students = &self.export.students;
        let with_programs =
            students.iter().filter(|student| student.work.graded_project().is_some());
        let authors = self.fingerprints.iter().zip(with_programs).into_group_map();
        let mut indices = 0..self.class.submissions.len();
        let grades = students.iter().map(|student| {
            let index = student.work.graded_project().and_then(|_| indices.next());
            let judged = index.map(|index| &self.class.submissions[index]);
            let same = index.map(|index| &self.fingerprints[index]).filter(|print| print.is_some());
            let same = same.into_iter().flat_map(|print| &authors[print]).copied();
            Grade {
                student,
                judged,
                score: judged.and_then(|judged| judged.score.clone()),
                losses: index.map_or(&[], |index| &self.losses[index]),
                fix: index.and_then(|index| self.fixes[index].as_ref()),
                same_as: same.filter(|other| other.file_stem != student.file_stem).collect(),
            }
        });
        grades.collect()
    }
}

/// The programs of the students who have one.
fn entries(export: &Export) -> Vec<Entry> {
    let projects =
        export.students.iter().filter_map(|student| student.work.graded_project().cloned());
    projects
        .map(|project| Entry { submission: Submission::Project(project), expected: None })
        .collect()
}

fn is_rejected(judged: &Judged) -> bool {
    !matches!(judged.code(), Code::Accepted | Code::Fail)
}
