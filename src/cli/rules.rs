//! The groups of rule flags. Each means the same on every command that takes it.

use crate::check::Rules;
use crate::generate::Domain;
use crate::simulator::{Goal, MAX_CAPACITY};
use clap::builder::RangedU64ValueParser;

/// The goal group.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GoalFlag {
    /// Which jug must hold C at `success`
    #[arg(long, value_enum, ignore_case = true, default_value_t, help_heading = "Rules")]
    pub goal: Goal,
}

/// The checking group.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CheckingFlags {
    /// Reject an answer that is longer than the optimum
    #[arg(long, help_heading = "Rules")]
    pub shortest: bool,

    /// Require the jury's answer, move for move; generated data is then tie-free
    #[arg(long, help_heading = "Rules")]
    pub exact: bool,

    /// Read words, ignoring layout and letter case
    #[arg(long, conflicts_with = "strict", help_heading = "Rules")]
    pub lenient: bool,

    /// Require one instruction a line, spelled exactly
    #[arg(long, help_heading = "Rules")]
    pub strict: bool,
}

impl CheckingFlags {
    /// Strict unless `--lenient` is given.
    pub fn rules(self, GoalFlag { goal }: GoalFlag) -> Rules {
        Rules {
            goal,
            shortest: self.shortest,
            exact: self.exact,
            lenient: self.lenient,
            ..Rules::default()
        }
    }
}

/// The data group, but for `--max-cases`.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct DataFlags {
    /// The largest B
    #[arg(long, value_name = "N", default_value_t = Domain::default().max, help_heading = "Data")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_CAPACITY)))]
    pub max: u32,

    /// C may be 0
    #[arg(long, help_heading = "Data")]
    pub allow_zero: bool,

    /// Only cases with exactly one shortest answer
    #[arg(long, help_heading = "Data")]
    pub tie_free: bool,
}

impl DataFlags {
    /// The valid cases.
    pub fn domain(self, GoalFlag { goal }: GoalFlag) -> Domain {
        Domain {
            goal,
            max: self.max,
            allow_zero: self.allow_zero,
            tie_free: self.tie_free,
            ..Domain::default()
        }
    }

    /// The cases to generate for judging by `rules`: `--exact` implies `--tie-free`.
    pub fn domain_for(self, rules: Rules) -> Domain {
        Domain {
            tie_free: self.tie_free || rules.exact,
            ..self.domain(GoalFlag { goal: rules.goal })
        }
    }
}

/// `--max-cases`.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct MaxCasesFlag {
    /// The most cases in one test file
    #[arg(long, value_name = "N", default_value_t = 100, help_heading = "Data")]
    #[arg(value_parser = MaxCasesFlag::parser())]
    pub max_cases: usize,
}

impl MaxCasesFlag {
    /// Takes a number from 1.
    pub fn parser() -> RangedU64ValueParser<usize> {
        RangedU64ValueParser::new().range(1..=u32::MAX.into())
    }
}
