//! `jugs-check grade`: from a course system's download to grades and feedback.

use crate::FAIL;
use crate::judging::{JudgingFlags, MOST_REPLAYS, tell_of_missing_sanitizers};
use anyhow::Context;
use jugs::check::Code;
use jugs::generate::fresh_seed;
use jugs::text::printable;
use jugs::toolkit::cli::{self, DescribesProblem};
use jugs::toolkit::files::shown;
use jugs::toolkit::fix::Fixer;
use jugs::toolkit::grade::folder::{
    FEEDBACK_ZIP, GRADEBOOK, GRADES, REPORT, ResultsFolder, patch_file,
};
use jugs::toolkit::grade::{
    Columns, Course, Export, ExportOptions, Gradebook, GradebookChoices, System, feedback_zip,
    source_files,
};
use jugs::toolkit::judge::{Judge, TestSet};
use jugs::toolkit::problem::Problem;
use jugs::toolkit::report;
use jugs::toolkit::report::grade::Feedback;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

pub const ABOUT: &str = "Grade a course's homework, from the download to the gradebook";

const EXAMPLES: &str = "\
Examples:
  jugs-check grade submissions.zip --out graded    a download from Moodle, Canvas or Blackboard
  jugs-check grade repos/ --out graded             a file, folder or zip for each student
  jugs-check grade hw3.zip --out graded --gradebook worksheet.csv --problem jugs.toml
  jugs-check grade hw3.zip late/ --out graded --force    again, with work that came later

DIR gets grades.csv and class.html for you, and each student's page in feedback/ and sources \
in sources/. Upload feedback.zip and gradebook.csv to the course system.

Exit status: 0 when grading is done, whatever the scores; 3 if anything was FAIL.";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = EXAMPLES, mut_arg("seed", seed_flag))]
pub struct GradeCommand {
    /// A course system's download, zipped or unpacked; a folder with a file, folder or zip for each
    /// student; or one student's source file. Work in a later EXPORT replaces the student's earlier
    /// work
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<PathBuf>,

    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The course system that made EXPORT [default: the one that the file names fit]
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, hide_short_help = true)]
    system: Option<System>,

    /// A further export whose students are in no other, such as another section's folder. It may lie
    /// within the first EXPORT
    #[arg(long = "section", value_name = "EXPORT", hide_short_help = true)]
    sections: Vec<PathBuf>,

    /// Take the file or folder NAME (without its extension) as one student, where `grade` would
    /// otherwise ask
    #[arg(long = "student", value_name = "NAME", hide_short_help = true)]
    students: Vec<String>,

    /// Look for a small edit that makes each rejected program right; you get the patch, and the
    /// student only the line
    #[arg(long, help_heading = "Results")]
    fix: bool,

    /// How long --fix searches for each program
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = cli::parse_time)]
    #[arg(requires = "fix", help_heading = "Results", hide_short_help = true)]
    fix_budget: Duration,

    /// Also list every test, and explain every rejection in full
    #[arg(long, short, help_heading = "Results")]
    verbose: bool,

    /// Print the results as JSON
    #[arg(long, help_heading = "Results", hide_short_help = true)]
    json: bool,

    /// Replace the earlier results in DIR as a whole; your own files there stay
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

/// Adapts `--seed` for `grade`, where it may be combined with `--tests`: the group `small` is
/// generated even then.
fn seed_flag(flag: clap::Arg) -> clap::Arg {
    flag.conflicts_with(clap::builder::Resettable::Reset)
        .help("Picks the random cases of the tests [default: the one kept in DIR, or a new one]")
}

impl GradeCommand {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (running, problem) = (&self.judging.running, self.judging.problem()?);
        let folder = ResultsFolder::open(&self.out, self.force)?;
        let own_tests = self.judging.own_tests(&problem)?;
        let problem = cli::with_secret_seed(problem.with_default_groups(), folder.seed())?;
        let mut tests = TestSet::from(problem.tests()?);
        if let Some(own) = own_tests {
            tests = tests.with_own_in_groups(&own, &problem, Problem::GROUPS_OF_OWN_TESTS);
        }

        // Creating the builder starts catching Ctrl-C, so reading a large export can be stopped.
        let builder = running.builder(&problem)?;
        let (export, gradebook) = self.read(&folder)?;

        let exports = [&self.exports[..], &self.sections].concat();
        let course = self.judging.with_judge(&builder, &problem, &tests, &exports, |judge| {
            let mut course = Course::grade(export, &Judge { evidence: MOST_REPLAYS, ..judge })?;
            if self.fix {
                let seed = problem.choices.seed.unwrap_or_else(fresh_seed);
                course.find_fixes(&judge, &Fixer::new(judge.setup, self.fix_budget, seed)?)?;
            }
            anyhow::Ok(course)
        })?;
        tell_of_missing_sanitizers(&course.class);
        let (files, students) = (result_files(&course, gradebook)?, &course.export.students);
        folder.save(&files, students, &exports, problem.choices.seed)?.iter().for_each(warn);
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
        let failed = course.class.submissions.iter().any(|judged| judged.code() == Code::Fail);
        Ok(ExitCode::from(if failed { FAIL } else { 0 }))
    }

    /// Reads the exports and the gradebook, and makes sure that the results can be written.
    fn read(&self, folder: &ResultsFolder) -> anyhow::Result<(Export, Option<Gradebook>)> {
        let judging = &self.judging;
        let own_files =
            [self.gradebook.as_deref(), judging.running.file(), judging.tests.as_deref()];
        let own_files = own_files.into_iter().flatten();
        let columns = self.gradebook.as_deref().map(Columns::read).transpose()?;
        let options = ExportOptions {
            system: self.system,
            own_files: own_files.clone().map(Path::to_owned).chain(folder.own_files()).collect(),
            known_ids: columns.as_ref().map(Columns::known_ids).unwrap_or_default(),
            sections: self.sections.clone(),
            students: self.students.clone(),
        };
        let export = Export::read(&self.exports, options)?;
        export.warnings.iter().for_each(warn);
        let gradebook = columns.zip(self.gradebook.as_deref()).map(|(columns, path)| {
            Gradebook::new(columns, &self.gradebook_choices, &export.students).context(shown(path))
        });
        let gradebook = gradebook.transpose()?;
        gradebook.iter().flat_map(|gradebook| &gradebook.warnings).for_each(warn);

        let mut names = vec![GRADES.to_owned(), REPORT.to_owned()];
        names.extend(export.system.takes_feedback().then(|| FEEDBACK_ZIP.to_owned()));
        names.extend(gradebook.as_ref().map(|_| GRADEBOOK.to_owned()));
        names.extend(export.students.iter().map(|student| student.page.clone()));
        names.extend(export.students.iter().flat_map(source_files).map(|(name, _)| name));
        names.extend(export.students.iter().filter(|_| self.fix).map(patch_file));
        let exports = self.exports.iter().chain(&self.sections).map(PathBuf::as_path);
        let inputs = Vec::from_iter(own_files.chain(exports));
        folder.check(&names, &inputs)?;
        Ok((export, gradebook))
    }
}

/// Each file of the results, by its path within DIR.
fn result_files(
    course: &Course,
    gradebook: Option<Gradebook>,
) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    let mut files = vec![
        (GRADES.to_owned(), report::grade::csv(course).into_bytes()),
        (REPORT.to_owned(), report::html::course_page(course).into_bytes()),
    ];
    let (students, grades) = (&course.export.students, course.grades());
    let feedback =
        Vec::from_iter(grades.iter().map(|grade| Feedback::new(grade, &course.class.problem)));
    let letters = Vec::from_iter(feedback.iter().map(Feedback::letter));
    if course.export.system.takes_feedback() {
        let (zip, left_out) = feedback_zip(students.iter().zip(&letters)).context(FEEDBACK_ZIP)?;
        files.push((FEEDBACK_ZIP.to_owned(), zip));
        for student in left_out {
            let (name, page) = (&student.owner.name, &student.page);
            warn(format_args!(
                "{FEEDBACK_ZIP} cannot carry feedback to {name}; send {page} yourself"
            ));
        }
    }
    for (student, letter) in students.iter().zip(letters) {
        files.push((student.page.clone(), letter.page.into_bytes()));
        files.extend(source_files(student).into_iter().map(|(name, bytes)| (name, bytes.into())));
    }
    for grade in &grades {
        files.extend(grade.fix.map(|fix| (patch_file(grade.student), fix.patch.unified(""))));
    }
    if let Some(gradebook) = gradebook {
        let (filled, warnings) = gradebook.filled(feedback.iter().map(Feedback::mark));
        files.push((GRADEBOOK.to_owned(), filled.into_bytes()));
        warnings.iter().for_each(warn);
    }
    Ok(files)
}

fn warn(warning: impl std::fmt::Display) {
    cli::note(format_args!("warning: {}", printable(&warning.to_string())));
}
