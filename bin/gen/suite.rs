//! `jugs-gen suite`.

use anyhow::Result;
use itertools::Itertools;
use jugs::solve::write_answers;
use jugs::text::{counted, input_text};
use jugs::toolkit::cli::{self, DescribesProblem, TestFlags};
use jugs::toolkit::files::{self, Found, Staging, shown};
use jugs::toolkit::problem::{Choices, Problem, ProblemTest};
use sha2::{Digest, Sha256};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The hash and the path of each file that `suite` wrote, in the format of `sha256sum`. By these
/// `--force` tells the earlier suite from tests that the user has added or changed.
const CHECKSUMS: &str = "secret/.sha256";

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

    /// Replace an earlier suite and any files of the same names; leave other files alone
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

    /// Writes NAME.in and NAME.ans for each test, in place of the earlier suite. On an error, no
    /// test is written or removed.
    fn save(&self, tests: &[ProblemTest], problem: &Problem) -> Result<()> {
        let (edition, goal) = (problem.edition(), problem.rules.goal);
        let mut staging = Staging::new(&self.dir, self.force)?;
        for test in tests {
            let (path, input) = (path_of(test), input_text(edition, &test.cases));
            staging.add(format!("{path}.in"), input.as_bytes())?;
            staging.add_with(format!("{path}.ans"), |file| {
                write_answers(file, edition, goal, &test.cases)
            })?;
        }
        let (earlier, others) = self.inputs_besides(tests);
        for input in earlier {
            staging.remove(&input.name)?;
            staging.remove(Path::new(&input.name).with_extension("ans"))?;
        }
        staging.commit()?;
        let checksums = tests.iter().flat_map(|test| self.checksums(&path_of(test))).join("");
        files::write_file(&self.dir.join(CHECKSUMS), checksums.as_bytes(), true)?;
        if let Some(first) = others.first() {
            let (count, first) = (counted(others.len() as u64, "other test"), shown(&first.path));
            cli::warn([format!(
                "left {count} in place that a judge would run too, such as {first}"
            )]);
        }
        Ok(())
    }

    /// The inputs in DIR that `tests` do not replace: those of the earlier suite, and the others.
    fn inputs_besides(&self, tests: &[ProblemTest]) -> (Vec<Found>, Vec<Found>) {
        let new: HashSet<_> = tests.iter().map(|test| path_of(test) + ".in").collect();
        let mut inputs = files::find_inputs(&self.dir).unwrap_or_default();
        inputs.retain(|file| file.name.starts_with("sample/") || file.name.starts_with("secret/"));
        inputs.retain(|file| !new.contains(&file.name));
        let checksums = read(&self.dir.join(CHECKSUMS));
        let checksums = String::from_utf8_lossy(&checksums);
        let earlier: HashSet<_> = checksums.split_inclusive('\n').collect();
        inputs.into_iter().partition(|file| {
            let test = file.name.strip_suffix(".in").unwrap_or(&file.name);
            self.checksums(test).iter().all(|line| earlier.contains(&line[..]))
        })
    }

    /// The lines of `CHECKSUMS` for the input and the answer of `test`, as they are now.
    fn checksums(&self, test: &str) -> [String; 2] {
        [".in", ".ans"].map(|extension| {
            let digest = Sha256::digest(read(&self.dir.join(format!("{test}{extension}"))));
            format!("{:02x}  {test}{extension}\n", digest.iter().format(""))
        })
    }
}

/// The bytes of a regular file, or none if it cannot be read.
fn read(path: &Path) -> Vec<u8> {
    if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() }
}

/// Where `test` goes below DIR. A package's tests are named by their paths in the package, which
/// need not start with `sample` or `secret`.
fn path_of(test: &ProblemTest) -> String {
    let folder = if test.is_sample { "sample/" } else { "secret/" };
    let name = test.name.strip_prefix("data/").unwrap_or(&test.name);
    format!("{folder}{}", name.strip_prefix(folder).unwrap_or(name))
}
