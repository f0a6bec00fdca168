//! What a teacher gives to students. It is made from the samples alone, so that no secret test and
//! no solution can get into it.

use crate::text::counted;
use crate::toolkit::package::contents;
use crate::toolkit::package::data::AnsweredTest;
use crate::toolkit::package::site::Site;
use crate::toolkit::package::statement::Statement;
use crate::toolkit::package::write::Package;
use crate::toolkit::problem::{FILE_NAME, Problem};

pub fn arrange(problem: &Problem, samples: &[AnsweredTest]) -> Package {
    let problem = problem.clone().with_default_groups();
    let example = contents::example(&problem, samples);
    let statement = Statement::new(&problem, Site::Handout, problem.limits.output, example);

    let mut package = Package::new(Site::Handout);
    package.add_tests(samples, "out", |position, _| format!("samples/{position}"));
    package.files.add("statement.html", statement.html(samples));
    package.files.add("statement.md", statement.markdown(samples));
    package.files.add_pictures("", &statement);
    // A problem file that lists no tests makes `judge` generate its own.
    package.files.add(FILE_NAME, problem.file_for_package(None, None, &[]));

    package.warnings = statement.warnings();
    package.summary = format!(
        "{} and {}, without secret tests or solutions",
        counted(samples.len() as u64, "sample"),
        counted(problem.groups.len() as u64, "group"),
    );
    package.step("Give it to the students. The statement tells them how to check their own work.");
    package.step(
        "Run `jugs-check grade` with the same --problem and flags as this command, so that the \
         grades follow the same rules.",
    );
    package
}
