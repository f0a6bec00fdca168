//! `jugs-gen package`.

use anyhow::{Error, Result, bail, ensure};
use jugs::toolkit::cli::{self, DescribesProblem, ProblemFlags};
use jugs::toolkit::files::{is_standard_stream, shown};
use jugs::toolkit::package::{self, Site};
use jugs::toolkit::problem::{Choices, Credits, Problem, TestSource};
use jugs::toolkit::process::MIB;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  jugs-gen package domjudge --out jugs.zip                     ready to import
  jugs-gen package kattis --out jugs --goal b --shortest       a BFS exercise, as a folder
  jugs-gen package hustoj --out jugs.xml --language zh         with the Chinese statement
  jugs-gen package hydro --out jugs.zip --problem jugs.toml    with your groups and statement
  jugs-gen package dmoj --out pots --edition poj3414           in another edition
  jugs-gen package plain --out jugs --tests my-tests --exact   your own cases, and no checker
  jugs-gen package handout --out hw3.zip --problem jugs.toml   for students, without secrets

Only hustoj, plain and handout have a verdict for wrong layout, so they follow the edition's
default. The other judges are --lenient unless you give --strict.";

/// Write a problem ready to import: statement, tests, checker, validator, solutions and limits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Package {
    /// The judge to export for, or `handout` for students
    #[arg(value_enum, value_name = "JUDGE", ignore_case = true)]
    site: Site,

    /// Where to write: NAME.zip, NAME.xml for hustoj, or a folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,

    /// Use the test inputs in this folder instead of generated tests; answers are computed
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// Picks the random cases [default: a new one, told on standard error]
    #[arg(long, value_name = "S", conflicts_with = "tests")]
    seed: Option<u64>,

    /// Replace an earlier export; your own files are left alone
    #[arg(long)]
    force: bool,

    /// Write a package that exceeds the judge's default bounds, for a judge that has raised them
    #[arg(long, hide_short_help = true)]
    exceed_bounds: bool,

    /// Time for one test; a bare number is seconds [default: the edition's, 2s for classic]
    #[arg(long, value_name = "TIME", help_heading = "Problem")]
    #[arg(value_parser = |text: &str| whole_milliseconds(cli::parse_time(text)?))]
    time_limit: Option<Duration>,

    /// Memory for one test; a bare number is MiB [default: the edition's, 256M for classic]
    #[arg(long, value_name = "SIZE", help_heading = "Problem")]
    #[arg(value_parser = |text: &str| whole_mib(cli::parse_size(text)?))]
    memory_limit: Option<u64>,

    #[command(flatten)]
    credits: Credits,

    #[command(flatten)]
    flags: ProblemFlags,
}

fn whole_milliseconds(time: Duration) -> Result<Duration, String> {
    // A number of seconds such as 0.3 is not exact in binary.
    let rounded = Duration::from_millis((time.as_secs_f64() * 1000.0).round() as u64);
    let whole = !rounded.is_zero() && time.abs_diff(rounded) < Duration::from_micros(1);
    whole
        .then_some(rounded)
        .ok_or_else(|| "judges take a time limit in whole milliseconds".to_owned())
}

fn whole_mib(bytes: u64) -> Result<u64, String> {
    bytes
        .is_multiple_of(MIB)
        .then_some(bytes)
        .ok_or_else(|| "judges take a memory limit in whole MiB".into())
}

impl Package {
    /// The problem as the setter chose it. Flags override the problem file.
    fn chosen_problem(&self) -> Result<Problem> {
        let Package { seed, time_limit, memory_limit, .. } = *self;
        let flags = Choices { seed, time_limit, memory_limit, ..Choices::default() };
        let mut problem = self.flags.problem()?.overridden_by(flags)?;
        problem.credits = self.credits.clone().or(problem.credits);
        if let Some(path) = &self.tests {
            problem = problem.with_tests(path)?;
            cli::warn(&problem.warnings);
        }
        Ok(problem)
    }

    /// The package, which keeps the judge's bounds unless the user has waived them.
    fn build(&self, chosen: Problem) -> Result<package::Package> {
        // A handout keeps the defaults of `grade`, and has no secret tests that would need a seed.
        if self.site == Site::Handout {
            return package::build(self.site, &chosen);
        }
        let has_time_limit = chosen.choices.time_limit.is_some();
        let problem = cli::with_secret_seed(self.with_defaults_for_judge(chosen)?, None)?;
        let mut package = package::build(self.site, &problem)?;
        if self.exceed_bounds {
            return Ok(package);
        }
        let time_limit = package.time_limit_that_fits.filter(|_| !has_time_limit);
        if time_limit.is_some() {
            let lower = Choices { time_limit, ..Choices::default() };
            package = package::build(self.site, &problem.overridden_by(lower)?)?;
        }
        if let Some(excess) = package.exceeded_bounds.first() {
            bail!("{excess} If your judge allows more, give --exceed-bounds.");
        }
        if let Some(seconds) = time_limit.map(|limit| limit.as_secs_f64()) {
            cli::note(format_args!(
                "note: the time limit is lowered to {seconds} s, because {} bounds its sum over all tests",
                self.site.name()
            ));
        }
        Ok(package)
    }

    /// Whatever the setter did not choose gets a default that suits the judge and the edition.
    fn with_defaults_for_judge(&self, chosen: Problem) -> Result<Problem> {
        let lenient = (!self.site.has_presentation_verdict()).then_some(true);
        let suitable = Choices { edition: Some(chosen.edition()), lenient, ..Choices::default() };
        let was_strict = !chosen.rules.lenient;
        let problem = chosen.defaulting_to(suitable.or_edition_limits())?;
        if was_strict && problem.rules.lenient && !problem.groups.is_empty() {
            cli::note(
                "warning: this judge has no presentation verdict, so the package ignores layout, \
                 while `jugs-check judge` minds it. Set `lenient` in the problem file to make their \
                 scores agree.",
            );
        }
        // The flags' parsers reject fractional limits, but a problem file may still have them.
        let limits = Choices {
            time_limit: Some(whole_milliseconds(problem.limits.time).map_err(Error::msg)?),
            memory_limit: Some(whole_mib(problem.limits.memory).map_err(Error::msg)?),
            ..Choices::default()
        };
        Ok(problem.overridden_by(limits)?)
    }

    pub fn run(self) -> Result<ExitCode> {
        let out = &self.out;
        ensure!(!is_standard_stream(out), "--out needs the name of a folder or a zip, not `-`");
        let problem = self.chosen_problem()?;
        let package = self.build(problem.clone())?;
        if problem.test_source != TestSource::Package {
            for own_file in self.flags.file().into_iter().chain(problem.statement_path.as_deref()) {
                package.refuse_to_change(own_file, out)?;
            }
        }
        let earlier = if self.force { package::earlier_export(&package, out)? } else { None };
        package.write(out, self.force, earlier.as_ref())?;

        cli::warn(package.warnings(out));
        let mut text = format!("wrote {}: {}\n", shown(out), package.summary);
        if let Some(extras) = package.extras_folder(out) {
            text +=
                &format!("wrote {}: the parts that the upload has no place for\n", shown(&extras));
        }
        text += "\nWhat is left to do:\n";
        for (number, step) in (1..).zip(package.steps(out)) {
            text += &format!("  {number}. {step}\n");
        }
        cli::print(text)?;
        Ok(ExitCode::SUCCESS)
    }
}
