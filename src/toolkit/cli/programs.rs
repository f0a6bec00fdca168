//! The flags that name a program in another way than by its file.

use crate::text::printable;
use crate::toolkit::build::Submission;
use crate::toolkit::files::shown;
use crate::toolkit::grade;
use std::path::PathBuf;

/// Programs that are given as a command line or as several files.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct ProgramFlags {
    /// Run this command line as a program: split into words without a shell, and with the files
    /// that it names made readable
    #[arg(long, value_name = "COMMAND")]
    cmd: Vec<String>,

    /// Run this folder, zip or tar.gz as one program of several files
    #[arg(long, value_name = "PATH")]
    pub project: Vec<PathBuf>,
}

impl ProgramFlags {
    /// The PROGRAM arguments, then each `--project` and each `--cmd`.
    pub fn submissions(
        &self,
        paths: impl IntoIterator<Item = PathBuf>,
    ) -> anyhow::Result<Vec<Submission>> {
        let mut submissions = Vec::from_iter(paths.into_iter().map(Submission::File));
        for path in &self.project {
            let work = grade::project(path)?;
            for remark in work.remarks() {
                super::note(format_args!("note: {}: {}", shown(path), printable(&remark)));
            }
            submissions.extend(work.project.map(Submission::Project));
        }
        submissions.extend(self.cmd.iter().cloned().map(Submission::Command));
        Ok(submissions)
    }
}
