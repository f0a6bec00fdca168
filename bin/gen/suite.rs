//! `jugs-gen suite`.

use anyhow::Result;
use jugs::solve::write_answers;
use jugs::text::{counted, input_text};
use jugs::toolkit::cli::{self, DescribesProblem, TestFlags};
use jugs::toolkit::files::{self, Staging, shown};
use jugs::toolkit::problem::{Choices, Problem, ProblemTest};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-gen suite tests                        a new secret suite
  jugs-gen suite tests --seed 1005            the public suite, which `jugs-check judge` uses
  jugs-gen suite tests --goal b --tie-free    for a judge that compares with the answer files
  jugs-gen suite tests --max 100 --force      smaller jugs, in place of the last suite
  jugs-gen suite tests --problem jugs.toml    with a folder below secret/ for each group
  jugs-gen suite tests --edition poj3414      one case in each test, in the format of POJ 3414";

/// Write samples and secret tests, with answers: small cases, every edge class, random cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Suite {
    /// Where to write sample/ and secret/, each with NAME.in and NAME.ans
    dir: PathBuf,

    /// Picks the random cases [default: a new seed, printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Replace files that have the same names, and leave other files alone
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    flags: TestFlags,
}

impl Suite {
    pub fn run(self) -> Result<ExitCode> {
        let seed = Choices { seed: self.seed, ..Choices::default() };
        let given = self.flags.problem()?.overridden_by(seed)?;
        let problem = cli::with_secret_seed(given.clone(), None)?;
        let tests = problem.tests()?;
        self.save(&tests, &problem)?;
        self.warn_of_other_tests(&tests);
        if problem.groups_differ_in_rules() && problem.choices.seed != given.choices.seed {
            cli::note(format_args!(
                "note: add `seed = {}` to the problem file, so that `jugs-check` knows the group \
                 of a test that has been moved out of its folder",
                problem.seed()
            ));
        }
        let cases = counted(tests.iter().map(|test| test.cases.len() as u64).sum(), "case");
        let tests = counted(tests.len() as u64, "test");
        cli::print(format_args!("wrote {tests} with {cases} to {}\n", shown(&self.dir)))?;
        Ok(ExitCode::SUCCESS)
    }

    /// Writes NAME.in and NAME.ans for each test. On an error, no file is written.
    fn save(&self, tests: &[ProblemTest], problem: &Problem) -> Result<()> {
        let (edition, goal) = (problem.edition(), problem.rules.goal);
        let mut staging = Staging::new(&self.dir, self.force)?;
        for test in tests {
            let (path, cases) = (path_of(test), &test.cases);
            staging.add(format!("{path}.in"), input_text(edition, cases).as_bytes())?;
            staging.add_with(format!("{path}.ans"), |file| {
                write_answers(file, edition, goal, cases)
            })?;
        }
        Ok(staging.commit()?)
    }

    fn warn_of_other_tests(&self, tests: &[ProblemTest]) {
        let ours: HashSet<_> = tests.iter().map(|test| path_of(test) + ".in").collect();
        let is_input = |path: &Path| path.extension().is_some_and(|suffix| suffix == "in");
        let mut others = files::find(&self.dir, is_input).unwrap_or_default();
        others.retain(|file| file.name.starts_with("sample/") || file.name.starts_with("secret/"));
        others.retain(|file| !ours.contains(&file.name));
        if let Some(first) = others.first() {
            let (count, first) = (counted(others.len() as u64, "other test"), shown(&first.path));
            cli::warn([format!(
                "left {count} in place that a judge would run too, such as {first}"
            )]);
        }
    }
}

/// Where `test` goes below DIR. A package's tests are named by their paths in the package, which
/// need not start with `sample` or `secret`.
fn path_of(test: &ProblemTest) -> String {
    let folder = if test.is_sample { "sample/" } else { "secret/" };
    let name = test.name.strip_prefix("data/").unwrap_or(&test.name);
    format!("{folder}{}", name.strip_prefix(folder).unwrap_or(name))
}
