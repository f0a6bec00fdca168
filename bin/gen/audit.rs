//! `jugs-gen audit`.

use anyhow::{Context, Result};
use jugs::cli::{self, DescribesProblem, TestFlags};
use jugs::files::{self, FileError, shown};
use jugs::problem::Problem;
use jugs::text::{CaseReader, counted};
use jugs::{generate, report};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-gen audit tests                        every *.in below a folder
  jugs-gen --count 1000 | jugs-gen audit -    what random data misses
  jugs-gen audit --max 100 --json 1.in        for smaller jugs, as JSON";

/// Show which edge classes some test data covers, and what its gaps would let through
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Audit {
    /// Files, or folders with *.in files below them; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: TestFlags,
}

impl Audit {
    pub fn run(self) -> Result<ExitCode> {
        let problem = self.flags.problem()?;
        let mut audit = generate::Audit::new(problem.domain, problem.max_cases)?;
        let mut invalid_cases = 0;
        for path in &self.paths {
            for file in files::find_inputs(path)? {
                invalid_cases += Self::add_file(&problem, &mut audit, &file.path)?;
            }
        }
        cli::print_result(match self.json {
            true => format!("{:#}\n", report::audit::json(&audit, invalid_cases)),
            false => report::audit::text(&audit),
        })?;
        Ok(ExitCode::from(u8::from(audit.gaps() > 0 || invalid_cases > 0)))
    }

    /// Returns the number of invalid cases, and tells of the first.
    fn add_file(problem: &Problem, audit: &mut generate::Audit, path: &Path) -> Result<u64> {
        let mut cases = CaseReader::for_edition(
            files::open(path).map_err(FileError::at(path))?,
            problem.edition(),
            problem.rules.goal,
        );
        let (mut invalid, mut first) = (0, None);
        while let Some(case) = cases.next() {
            if let Err(violation) = audit.add(case.with_context(|| shown(path))?) {
                first.get_or_insert((cases.line(), violation));
                invalid += 1;
            }
        }
        audit.end_file();
        if let Some((line, violation)) = first {
            let (path, count) = (shown(path), counted(invalid, "invalid case"));
            cli::note(format_args!("error: {path}: line {line}: {violation}; {count} not counted"));
        }
        Ok(invalid)
    }
}
