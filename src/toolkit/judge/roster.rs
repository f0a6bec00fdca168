//! Which programs are to be judged.

use super::Expectation;
use crate::text::printable;
use crate::toolkit::build::{Language, Project, Submission};
use crate::toolkit::files::{self, FileError, distinct_name, shown};
use crate::toolkit::problem::Problem;
use std::path::{Path, PathBuf};

/// A program, and what `--expect` holds it to.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The program.
    pub submission: Submission,
    /// `None` without `--expect`.
    pub expected: Option<Expectation>,
}

/// The programs that some arguments stand for.
#[derive(Debug, Default)]
pub struct Roster {
    /// In the order given, and in name order within a folder.
    pub entries: Vec<Entry>,
    /// Files in the folders that are no programs.
    pub skipped: Vec<PathBuf>,
}

/// Why there is nothing to judge.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RosterError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(
        "no programs in {}: it has no executables and no sources ({})",
        shown(.0), Language::usual_extensions()
    )]
    NoPrograms(PathBuf),
    #[error(
        "--expect: {} is in no folder named for a verdict ({})",
        printable(&.0.to_string()), Expectation::FOLDERS.map(|it| it.0).join(", ")
    )]
    NoExpectation(Submission),
}

impl Roster {
    /// Replaces each folder among `arguments` by the programs below it.
    pub fn find(arguments: Vec<Submission>, expect: bool) -> Result<Roster, RosterError> {
        let mut roster = Roster::default();
        for argument in arguments {
            for submission in roster.programs_of(argument)? {
                let expected = match &submission {
                    Submission::File(file) if expect => Expectation::of(file),
                    Submission::Project(it) if expect => Expectation::of(it.name.as_ref()),
                    _ => None,
                };
                if expect && expected.is_none() {
                    return Err(RosterError::NoExpectation(submission));
                }
                roster.entries.push(Entry { submission, expected });
            }
        }
        Ok(roster)
    }

    /// The `sources` that belong to `problem`, by their paths in a folder of submissions. Each is
    /// held to its folder. Those that are not among the setter's files are called built in.
    pub fn of_solutions(
        problem: &Problem,
        sources: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Roster, RosterError> {
        let (mut programs, mut skipped) = (Vec::new(), Vec::new());
        for (name, source) in sources {
            let own = problem.solutions.as_ref().map(|it| it.join(&name)).filter(|it| it.exists());
            let path =
                own.map_or(Path::new("(built in)").join(&name), |it| problem.path_to_show(&it));
            let folder = path.ancestors().nth(name.split('/').count()).unwrap_or(&path);
            match Project::new(distinct_name(&path), folder.into(), vec![(name, source)]) {
                Some(project) => programs.push(Submission::Project(project.into())),
                None => skipped.push(path),
            }
        }
        Ok(Roster { skipped, ..Roster::find(programs, true)? })
    }

    fn programs_of(&mut self, argument: Submission) -> Result<Vec<Submission>, RosterError> {
        let Submission::File(path) = argument else { return Ok(vec![argument]) };
        let all = files::find(&path, |_| true)?.into_iter().map(|found| found.path);
        // An entry that is not a regular file, such as a broken link, may be someone's work. It is
        // kept, so that it gets FAIL and is not skipped.
        let (programs, others): (Vec<_>, Vec<_>) =
            all.partition(|file| *file == path || !file.is_file() || Submission::is_program(file));
        if programs.is_empty() {
            return Err(RosterError::NoPrograms(path));
        }
        self.skipped.extend(others);
        Ok(programs.into_iter().map(Submission::File).collect())
    }
}
