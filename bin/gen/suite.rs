//! `jugs-gen suite`.

use anyhow::Result;
use jugs::text::counted;
use jugs::toolkit::cli::{self, DescribesProblem, TestFlags};
use jugs::toolkit::files::shown;
use jugs::toolkit::problem::{Choices, ProblemTest};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-gen suite tests                        the default suite
  jugs-gen suite tests --goal b --tie-free    for a judge that compares with the answer files
  jugs-gen suite tests --max 100 --force      smaller jugs, in place of the last suite
  jugs-gen suite tests --problem jugs.toml    with a folder below secret/ for each group
  jugs-gen suite tests --edition poj3414      one case in each test, in the format of POJ 3414";

/// Write samples and secret tests, with answers: small cases, every edge class, random cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Suite {
    /// Gets sample/ and secret/, each with NAME.in and NAME.ans
    dir: PathBuf,

    /// Picks the random cases [default: 1005]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Replace files of the same names; others are left alone
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    flags: TestFlags,
}

impl Suite {
    pub fn run(self) -> Result<ExitCode> {
        let seed = Choices { seed: self.seed, ..Choices::default() };
        let problem = self.flags.problem()?.overridden_by(seed)?;
        let tests = problem.tests()?;
        let files = Vec::from_iter(tests.iter().map(|test| (path_of(test), &test.cases[..])));
        let others = jugs::toolkit::problem::save(&files, problem.domain, &self.dir, self.force)?;
        if let Some(first) = others.first() {
            let (count, first) = (counted(others.len() as u64, "other test"), shown(&first.path));
            cli::note(format_args!(
                "warning: left {count} in place that a judge would run too, such as {first}"
            ));
        }
        let cases = counted(tests.iter().map(|it| it.cases.len() as u64).sum(), "case");
        let tests = counted(tests.len() as u64, "test");
        cli::print(format_args!("wrote {tests} with {cases} to {}\n", shown(&self.dir)))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Where `test` goes below DIR. A package's tests are named by their paths in the package, which
/// need not start with `sample` or `secret`.
fn path_of(test: &ProblemTest) -> String {
    let folder = if test.is_sample { "sample/" } else { "secret/" };
    let name = test.name.strip_prefix("data/").unwrap_or(&test.name);
    format!("{folder}{}", name.strip_prefix(folder).unwrap_or(name))
}
