//! Problems ready to import into a judge.
//!
//! An export has three steps. The setter's [`Options`] become `Contents`: the tests, the statement
//! and the solutions, which are the same for every judge. Then the file under `sites/` for the
//! chosen [`Site`] arranges those as a [`Package`]. Last, that is written as a folder or a zip.

mod contents;
mod data;
mod options;
pub mod portable;
mod self_tests;
mod sites;
mod solutions;
mod statement;
mod write;

pub use options::Options;
pub use sites::Site;
pub use write::Package;

use crate::toolkit::files::FileError;
use crate::toolkit::problem::{ChoiceError, Problem};
use crate::toolkit::process::MIB;
use contents::Contents;
use data::AnsweredTest;
use sites::Scoring;
use std::collections::BTreeMap;

/// Why there is no package.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PackageError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Problem(#[from] anyhow::Error),
    #[error(transparent)]
    Choice(#[from] ChoiceError),
    #[error("the samples hold every case, so none is left for a secret test; raise --max")]
    TooFewCases,
    #[error(
        "the answers would take more than the limit of {0} MiB; lower --max or --max-cases, or use fewer tests"
    )]
    TooLarge(u64),
    #[error("{0}")]
    SiteLimit(&'static str),
}

/// The problem that `options` describe, in the layout of `site`.
pub fn build(site: Site, options: &Options) -> Result<Package, PackageError> {
    site.arrange(&Contents::new(options, site)?)
}

/// The sources that a package of `problem` holds, the setter's and ours, by their paths in a folder
/// of submissions. Each is filed under the verdict or the score that `judge` must give it.
pub fn solutions_of(problem: &Problem) -> Result<BTreeMap<String, Vec<u8>>, PackageError> {
    let (site, options) = (Site::Plain, Options { problem: problem.clone() });
    Ok(sites::setters_files::all_solutions(site, &Contents::new(&options, site)?)?)
}
