//! `jugs-gen validate`.

use anyhow::{Result, anyhow};
use jugs::generate;
use jugs::text::counted;
use jugs::toolkit::cli::{self, DescribesProblem, TestFlags};
use jugs::toolkit::files::shown;
use jugs::toolkit::problem::{Problem, Stored, TestFile, find_tests};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-gen validate tests                       every *.in below a folder
  jugs-gen validate --max-cases 100 1.in 2.in   these files, and their number of cases
  jugs-gen validate --protocol kattis < 1.in    as a judge's input validator

A file in the classic format may hold any number of cases, unless --max-cases is given.
The sum of a file's larger capacities is checked only if --max-total is given.
A package of ours is held to its own constraints, and a group's test to those of its group.";

/// Check that test files keep the constraints and the exact format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// Files, folders or zips with *.in files, or packages of ours; - is standard input
    #[arg(value_name = "PATH", required_unless_present = "protocol")]
    paths: Vec<PathBuf>,

    /// Act as this judge's input validator, on standard input unless a PATH is given
    #[arg(long, value_enum)]
    protocol: Option<Protocol>,

    #[command(flatten)]
    flags: TestFlags,

    /// What Polygon passes to a testlib validator.
    #[arg(long, hide = true, aliases = POLYGON_FLAGS, allow_hyphen_values = true)]
    testset: Vec<String>,
}

const POLYGON_FLAGS: [&str; 5] =
    ["group", "testOverviewLogFileName", "testMarkupFileName", "testCase", "testCaseFileName"];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Protocol {
    /// Exits with 0 if valid, else with 3
    Testlib,
    /// Exits with 42 if valid, else with 43
    Kattis,
}

impl Validate {
    pub fn run(self) -> Result<ExitCode> {
        let problem = self.flags.problem()?;
        let (prefix, valid, invalid) = match self.protocol {
            None => ("error:", 0, 1),
            Some(Protocol::Testlib) => ("FAIL", 0, 3),
            Some(Protocol::Kattis) => ("error:", 42, 43),
        };
        let standard_input = [PathBuf::from("-")];
        let paths = if self.paths.is_empty() { &standard_input } else { &self.paths[..] };
        let group_of = problem.group_finder();
        let count_cases_at = |path: &PathBuf| -> Result<Vec<Result<u64>>> {
            let (tests, left_out) = find_tests(path)?;
            cli::warn(left_out);
            let package =
                if self.flags.file().is_none() { Problem::of_package(path)? } else { None };
            let package = package.map(|own| own.overridden_by(problem.choices)).transpose()?;
            let group_in_package = package.as_ref().map(Problem::group_finder);
            let counts = tests.iter().map(|TestFile { input, .. }| match &group_in_package {
                Some(group_in_package) => count_cases(group_in_package(input), input),
                None => count_cases(group_of(input), input),
            });
            Ok(counts.collect())
        };
        let outcomes = paths
            .iter()
            .flat_map(|path| count_cases_at(path).unwrap_or_else(|error| vec![Err(error)]));
        let (mut files, mut cases, mut all_valid) = (0, 0, true);
        for outcome in outcomes {
            match outcome {
                Ok(count) => (files, cases) = (files + 1, cases + count),
                Err(fault) => {
                    cli::note(format_args!("{prefix} {fault:#}"));
                    all_valid = false;
                }
            }
        }
        if all_valid {
            // The exit status carries the result, so a failure to print is ignored.
            drop(cli::print(format_args!(
                "valid: {} in {}\n",
                counted(cases, "case"),
                counted(files, "file")
            )));
        }
        Ok(ExitCode::from(if all_valid { valid } else { invalid }))
    }
}

/// Checks `input` against the constraints and any size limits that the user gave, and returns the
/// number of its cases.
fn count_cases(problem: &Problem, input: &Stored) -> Result<u64> {
    let mut domain = problem.domain;
    domain.max_total = problem.choices.max_total;
    let cases = generate::validate(input.open()?, domain, problem.choices.max_cases);
    cases.map_err(|fault| anyhow!("{}: {fault}", shown(&input.path)))
}
