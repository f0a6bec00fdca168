//! `jugs-check grade`: from a course system's download to grades and feedback.

use crate::FAIL;
use crate::judging::{JudgingFlags, MOST_REPLAYS, tell_of_missing_sanitizers};
use anyhow::Context;
use jugs::check::Code;
use jugs::text::printable;
use jugs::toolkit::cli::{self, DescribesProblem};
use jugs::toolkit::files::{Staging, shown};
use jugs::toolkit::grade::{Course, Export, Gradebook, GradebookChoices, System, feedback_zip};
use jugs::toolkit::judge::{Judge, TestSet};
use jugs::toolkit::problem::Problem;
use jugs::toolkit::report;
use jugs::toolkit::report::grade::Feedback;
use std::path::PathBuf;
use std::process::ExitCode;

pub const ABOUT: &str = "Grade a course's homework, from the download to the gradebook";

const EXAMPLES: &str = "\
Examples:
  jugs-check grade submissions.zip --out graded    a download from Moodle or Canvas
  jugs-check grade repos/ --out graded             a file, folder or zip for each student
  jugs-check grade hw3.zip --out graded --gradebook worksheet.csv --problem jugs.toml

DIR gets grades.csv and class.html for you, a page for each student in feedback/, and feedback.zip
and gradebook.csv to upload.

Exit status: 0 when grading is done, whatever the scores; 3 if anything was FAIL.";

const GRADES: &str = "grades.csv";
const REPORT: &str = "class.html";
const FEEDBACK_ZIP: &str = "feedback.zip";
const GRADEBOOK: &str = "gradebook.csv";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct GradeCommand {
    /// A download from Moodle or Canvas, zipped or unpacked, or a folder with a file, folder or zip
    /// for each student
    export: PathBuf,

    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Whose file names EXPORT has [default: the one that they fit]
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, hide_short_help = true)]
    system: Option<System>,

    /// Also list every test, and explain every rejection in full
    #[arg(long, short, help_heading = "Results")]
    verbose: bool,

    /// Print the results as JSON
    #[arg(long, help_heading = "Results", hide_short_help = true)]
    json: bool,

    /// Replace the results of an earlier run in DIR
    #[arg(long, help_heading = "Results", hide_short_help = true)]
    force: bool,

    /// Fill in a copy of this CSV file, as downloaded from the course system
    #[arg(long, value_name = "FILE", help_heading = "Gradebook")]
    gradebook: Option<PathBuf>,

    #[command(flatten)]
    gradebook_choices: GradebookChoices,

    #[command(flatten)]
    judging: JudgingFlags,
}

impl GradeCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (running, problem) = (&self.judging.running, self.judging.problem()?);
        let own_tests = self.judging.own_tests(&problem)?;
        let problem = problem.with_default_groups();
        let mut tests = TestSet::from(problem.tests()?);
        if let Some(own) = own_tests {
            tests = tests.with_own_in_groups(&own, &problem, Problem::GROUPS_OF_OWN_TESTS);
        }

        let others = [self.gradebook.as_deref(), running.file(), self.judging.tests.as_deref()];
        let own_files = Vec::from_iter(others.into_iter().flatten().chain([self.out.as_path()]));
        // This also begins to catch Ctrl-C, which reading a large export must heed.
        let builder = running.builder(&problem)?;
        let export = Export::read(&self.export, self.system, &own_files)?;
        let read = |path| Gradebook::read(path, &self.gradebook_choices, &export.students);
        let gradebook = self.gradebook.as_deref().map(read).transpose()?;
        gradebook.iter().flat_map(|it| &it.warnings).for_each(warn);
        self.check_writable(&export)?;

        let classes = std::slice::from_ref(&self.export);
        let course = self.judging.with_judge(&builder, &problem, &tests, classes, |judge| {
            Course::grade(export, &Judge { evidence: MOST_REPLAYS, ..judge })
        })?;
        tell_of_missing_sanitizers(&course.class);
        self.save(&course, gradebook)?;
        cli::print_result(match (self.json, self.verbose) {
            (true, _) => report::grade::json(&course),
            (_, true) => {
                report::judge::terminal(&course.class, true)
                    + "\n"
                    + &report::grade::terminal(&course)
            }
            _ => report::grade::terminal(&course),
        })?;
        cli::note(format_args!("The results are in {}.", shown(&self.out)));
        let failed = course.class.submissions.iter().any(|it| it.code() == Code::Fail);
        Ok(ExitCode::from(if failed { FAIL } else { 0 }))
    }

    /// Fails now if the results could not be written after the long work of grading.
    fn check_writable(&self, export: &Export) -> anyhow::Result<()> {
        let mut rehearsal = Staging::new(&self.out, self.force)?;
        let optional =
            [(export.system != System::Plain, FEEDBACK_ZIP), (self.gradebook.is_some(), GRADEBOOK)];
        let names = [GRADES, REPORT]
            .into_iter()
            .chain(optional.into_iter().filter(|it| it.0).map(|it| it.1));
        for name in names.chain(export.students.iter().map(|it| it.page.as_str())) {
            rehearsal.add(name, b"")?;
        }
        Ok(())
    }

    /// Writes all of the results into DIR, or none.
    fn save(&self, course: &Course, gradebook: Option<Gradebook>) -> anyhow::Result<()> {
        let mut staging = Staging::new(&self.out, self.force)?;
        staging.add(GRADES, report::grade::csv(course).as_bytes())?;
        staging.add(REPORT, report::html::course_page(course).as_bytes())?;
        let (students, grades) = (&course.export.students, course.grades());
        let feedback =
            Vec::from_iter(grades.iter().map(|it| Feedback::new(it, &course.class.problem)));
        let letters = Vec::from_iter(feedback.iter().map(Feedback::letter));
        for (student, letter) in students.iter().zip(&letters) {
            staging.add(&student.page, letter.page.as_bytes())?;
        }
        if course.export.system != System::Plain {
            let (zip, left_out) =
                feedback_zip(students.iter().zip(&letters)).context(FEEDBACK_ZIP)?;
            staging.add(FEEDBACK_ZIP, &zip)?;
            for student in left_out {
                let (name, page) = (&student.owner.name, &student.page);
                warn(format_args!(
                    "{FEEDBACK_ZIP} cannot carry feedback to {name}; send {page} yourself"
                ));
            }
        }
        if let Some(gradebook) = gradebook {
            let (filled, warnings) = gradebook.filled(feedback.iter().map(Feedback::mark));
            staging.add(GRADEBOOK, filled.as_bytes())?;
            warnings.iter().for_each(warn);
        }
        Ok(staging.commit()?)
    }
}

fn warn(warning: impl std::fmt::Display) {
    cli::note(format_args!("warning: {}", printable(&warning.to_string())));
}
