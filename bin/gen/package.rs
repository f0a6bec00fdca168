//! `jugs-gen package`.

use anyhow::{Result, ensure};
use jugs::cli::{self, CheckingFlags, DataFlags, GoalFlag, MaxCasesFlag};
use jugs::files::{is_standard_stream, shown};
use jugs::generate::SUITE_SEED;
use jugs::package::{self, Judge, Language, License, Line, MIB, Settings};
use jugs::text::{counted, printable};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  jugs-gen package domjudge --out jugs.zip                     ready to import
  jugs-gen package kattis --out jugs --goal b --shortest       a BFS exercise, as a folder
  jugs-gen package hustoj --out jugs.xml --language zh         with the Chinese statement
  jugs-gen package plain --out jugs --tests my-tests --exact   your own cases, and no checker

Layout is --strict for hustoj and plain. The others have no presentation verdict, so they
are --lenient unless --strict is given.";

/// Write a problem ready to import: statement, tests, checker, validator, solutions and limits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Package {
    /// Whose layout to write
    #[arg(value_enum, ignore_case = true)]
    judge: Judge,

    /// A zip if it ends in .zip, for hustoj the XML file if it ends in .xml, or else a folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,

    /// Use the *.in files below this folder in place of generated tests; answers are made anew
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// Picks the random cases
    #[arg(long, value_name = "S", default_value_t = SUITE_SEED, conflicts_with = "tests")]
    seed: u64,

    /// Replace files of the same names; others are left alone
    #[arg(long)]
    force: bool,

    /// Time for one test; a bare number is seconds
    #[arg(long, value_name = "TIME", default_value = "2s", help_heading = "Problem")]
    #[arg(value_parser = whole_milliseconds)]
    time_limit: Duration,

    /// Memory for one test; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value = "256M", help_heading = "Problem")]
    #[arg(value_parser = whole_mib)]
    memory_limit: u64,

    /// The statement's language
    #[arg(long, value_enum, ignore_case = true, default_value = "en", help_heading = "Problem")]
    language: Language,

    /// The problem's name [default: Jugs, or its Chinese name]
    #[arg(long, value_name = "TEXT", help_heading = "Problem")]
    title: Option<Line>,

    /// Who set the problem [default: The Jugs contributors]
    #[arg(long, value_name = "TEXT", help_heading = "Problem")]
    author: Option<Line>,

    /// The terms on which others may use the problem
    #[arg(long, value_enum, ignore_case = true, default_value = "permission")]
    #[arg(help_heading = "Problem")]
    license: License,

    #[command(flatten)]
    goal: GoalFlag,

    #[command(flatten)]
    checking: CheckingFlags,

    #[command(flatten)]
    data: DataFlags,

    #[command(flatten)]
    max_cases: MaxCasesFlag,
}

fn whole_milliseconds(text: &str) -> Result<Duration, String> {
    let time = cli::parse_time(text)?;
    // A number of seconds such as 0.3 is not exact in binary.
    let rounded = Duration::from_millis((time.as_secs_f64() * 1000.0).round() as u64);
    let whole = !rounded.is_zero() && time.abs_diff(rounded) < Duration::from_micros(1);
    whole.then_some(rounded).ok_or_else(|| "judges take whole milliseconds".to_owned())
}

fn whole_mib(text: &str) -> Result<u64, String> {
    let bytes = cli::parse_size(text)?;
    bytes.is_multiple_of(MIB).then_some(bytes / MIB).ok_or_else(|| "judges take whole MiB".into())
}

impl Package {
    pub fn run(self) -> Result<ExitCode> {
        let out = &self.out;
        ensure!(!is_standard_stream(out), "--out needs the name of a folder or a zip, not `-`");
        let mut rules = self.checking.rules(self.goal);
        rules.lenient |= !self.checking.strict && !self.judge.has_presentation_verdict();
        let settings = Settings {
            rules,
            domain: self.data.domain_for(rules),
            max_cases: self.max_cases.max_cases,
            seed: self.seed,
            tests: self.tests,
            time_limit: self.time_limit,
            memory_mib: self.memory_limit,
            language: self.language,
            title: self.title,
            author: self.author,
            license: self.license,
        };
        let package = package::build(self.judge, &settings)?;
        package.write(out, self.force)?;

        let others = package.strangers(out);
        if let Some(first) = others.first() {
            let (count, first) = (counted(others.len() as u64, "other file"), printable(first));
            cli::note(format_args!(
                "warning: left {count} in place that the judge may use too, such as {first}"
            ));
        }
        let mut text = format!("wrote {}: {}\n", shown(out), package.summary());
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
