//! Which programs are to be judged.

use super::Expectation;
use crate::text::printable;
use crate::toolkit::build::{Language, Project, Submission};
use crate::toolkit::files::{self, distinct_name, shown};
use crate::toolkit::problem::Problem;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// A program, and the result that `--expect` requires of it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The program.
    pub submission: Submission,
    /// `None` without `--expect`.
    pub expected: Option<Expectation>,
}

/// The programs named by the command's arguments, with folders expanded.
#[derive(Debug, Default)]
pub struct Roster {
    /// In the order given, and in name order within a folder.
    pub entries: Vec<Entry>,
    /// The files in those folders that are not programs.
    pub skipped: Vec<PathBuf>,
}

impl Roster {
    /// Replaces each folder among `arguments` by the programs below it. A link in such a folder
    /// may lead out of it only to one of the paths in `allow_read`.
    pub fn find(
        arguments: Vec<Submission>,
        expect: bool,
        allow_read: &[PathBuf],
    ) -> Result<Roster> {
        let mut roster = Roster::default();
        for argument in arguments {
            for submission in roster.programs_of(argument, allow_read)? {
                let expected = match &submission {
                    Submission::File(file) | Submission::OutwardLink(file) if expect => {
                        Expectation::of(file)
                    }
                    Submission::Project(project) if expect => {
                        Expectation::of(project.name.as_ref())
                    }
                    _ => None,
                };
                ensure!(
                    !expect || expected.is_some(),
                    "--expect: {} is in no folder named for a verdict ({})",
                    printable(&submission.to_string()),
                    Expectation::FOLDERS.map(|(folder, _)| folder).join(", ")
                );
                roster.entries.push(Entry { submission, expected });
            }
        }
        Ok(roster)
    }

    /// The roster of the solutions of `problem`. `sources` gives each one's path in a folder of
    /// submissions, which sets its expected verdict. A source that is not among the setter's files
    /// is labelled "(built in)".
    pub fn of_solutions(
        problem: &Problem,
        sources: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Roster> {
        let (mut programs, mut skipped) = (Vec::new(), Vec::new());
        for (name, source) in sources {
            let own = problem
                .solutions
                .as_ref()
                .map(|folder| folder.join(&name))
                .filter(|own| own.exists());
            let path =
                own.map_or(Path::new("(built in)").join(&name), |own| problem.path_to_show(&own));
            let folder = path.ancestors().nth(name.split('/').count()).unwrap_or(&path);
            match Project::new(distinct_name(&path), folder.into(), vec![(name, source)]) {
                Some(project) => programs.push(Submission::Project(project.into())),
                None => skipped.push(path),
            }
        }
        Ok(Roster { skipped, ..Roster::find(programs, true, &[])? })
    }

    fn programs_of(
        &mut self,
        argument: Submission,
        allow_read: &[PathBuf],
    ) -> Result<Vec<Submission>> {
        let Submission::File(path) = argument else { return Ok(vec![argument]) };
        let allowed =
            Vec::from_iter(allow_read.iter().chain([&path]).flat_map(|path| path.canonicalize()));
        let leads_out = |file: &&Path| {
            file.canonicalize()
                .is_ok_and(|real| !allowed.iter().any(|folder| real.starts_with(folder)))
        };
        let mut programs = Vec::new();
        for file in files::find(&path, |_| true)?.into_iter().map(|found| found.path) {
            // A link to a folder is one entry, so that not even the names in that folder are shown.
            let within = file.ancestors().take_while(|&folder| folder != path);
            if let Some(link) = within.filter(leads_out).last() {
                programs.push(Submission::OutwardLink(link.into()));
            // An entry that is not a regular file, such as a broken link, may be someone's work. It
            // is kept, so that it gets FAIL and is not skipped.
            } else if file == path || !file.is_file() || Submission::is_program(&file) {
                programs.push(Submission::File(file));
            } else {
                self.skipped.push(file);
            }
        }
        programs.dedup();
        ensure!(
            !programs.is_empty(),
            "no programs in {}: it has no executables and no sources ({})",
            shown(&path),
            Language::usual_extensions()
        );
        Ok(programs)
    }
}
