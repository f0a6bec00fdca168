//! Printing random cases, or all of them.

use anyhow::{Context, Result};
use jugs::generate::Domain;
use jugs::simulator::Case;
use jugs::text::write_input;
use jugs::toolkit::cli::{CaseFlags, DescribesProblem, seed_or_fresh};
use jugs::toolkit::problem::Problem;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Random {
    /// How many cases to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    count: usize,

    /// Picks the cases, which are then the same on every platform and in every release [default: a new seed, printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    flags: CaseFlags,
}

impl Random {
    pub fn run(self) -> Result<ExitCode> {
        let Problem { domain, choices, .. } = self.flags.problem()?;
        domain.check()?;
        let cases = domain.random(seed_or_fresh(self.seed.or(choices.seed)))?.take(self.count);
        print(domain, || self.count as u64, cases)
    }
}

const EXAMPLES: &str = "\
Examples:
  jugs-gen all --max 30 > small.in              5,601 cases
  jugs-gen all --max 100 --tie-free | wc -l     how many have only one shortest answer";

/// Print every valid case, ordered by B, then A, then C
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct All {
    #[command(flatten)]
    flags: CaseFlags,
}

impl All {
    pub fn run(self) -> Result<ExitCode> {
        let domain = self.flags.problem()?.domain;
        print(domain, || domain.count(), domain.all()?)
    }
}

fn print(
    domain: Domain,
    count: impl FnOnce() -> u64,
    cases: impl Iterator<Item = Case>,
) -> Result<ExitCode> {
    let mut sink = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    let written = write_input(&mut sink, domain.edition, count, cases);
    written.and_then(|()| sink.flush()).context("standard output")?;
    Ok(ExitCode::SUCCESS)
}
