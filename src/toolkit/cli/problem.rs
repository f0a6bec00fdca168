//! The flags that describe the problem. Each means the same on every command that takes it.
//!
//! A command flattens the one struct that holds the groups which affect it:
//!
//! | Struct | goal | checking | data | `--max-cases` |
//! |---|---|---|---|---|
//! | [`SolverFlags`] | yes | | | |
//! | [`CheckerFlags`] | yes | yes | | |
//! | [`CaseFlags`] | yes | | yes | |
//! | [`TestFlags`] | yes | | yes | yes |
//! | [`ProblemFlags`] | yes | yes | yes | yes |
//!
//! No flag has a default here, because a flag that is not given must leave the problem file's key in
//! force. [`Problem::new`] supplies the defaults.

use crate::edition::Edition;
use crate::simulator::{Goal, MAX_CAPACITY};
use crate::toolkit::problem::{ChoiceError, Choices, Problem};
use clap::builder::RangedU64ValueParser;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The exit status of `jugs-gen` or `jugs-solve`, after telling of any error. It is 2 if the flags
/// contradict each other, as for any other bad command line, and 1 for other errors.
pub fn exit_status_of_tool(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    let is_bad_command_line = outcome.as_ref().is_err_and(|error| error.is::<ChoiceError>());
    super::exit_status(outcome, if is_bad_command_line { 2 } else { 1 })
}

/// A set of flags that says something about the problem.
pub trait DescribesProblem {
    /// The flags that were given.
    fn choices(&self) -> Choices;

    /// The argument of `--problem`.
    fn file(&self) -> Option<&Path>;

    /// The problem of `--problem` or else the default one, with these flags in place of its keys.
    fn problem(&self) -> anyhow::Result<Problem> {
        let problem = self.file().map(Problem::read).transpose()?.unwrap_or_default();
        Ok(problem.overridden_by(self.choices())?)
    }
}

/// The problem file, the edition and the goal, which every command takes.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct SolverFlags {
    /// A problem file, or a package of ours as a folder or zip; a flag replaces its key of that name
    #[arg(long, value_name = "PATH", help_heading = "Rules")]
    problem: Option<PathBuf>,

    /// Whose formats and constraints apply; it also sets the defaults of other flags [default: classic]
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, help_heading = "Rules")]
    edition: Option<Edition>,

    /// Which jug must hold C at the end [default: either, or the edition's]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Rules")]
    goal: Option<Goal>,
}

impl DescribesProblem for SolverFlags {
    fn choices(&self) -> Choices {
        Choices { edition: self.edition, goal: self.goal, ..Choices::default() }
    }

    fn file(&self) -> Option<&Path> {
        self.problem.as_deref()
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
struct CheckingGroup {
    /// Reject an answer that is longer than the optimum
    #[arg(long, help_heading = "Rules")]
    shortest: bool,

    /// Require the jury's answer, move for move; generated data is then tie-free
    #[arg(long, help_heading = "Rules", hide_short_help = true)]
    exact: bool,

    /// Read words, ignoring layout and letter case
    #[arg(long, conflicts_with = "strict", help_heading = "Rules")]
    lenient: bool,

    /// Require the exact layout and letter case
    #[arg(long, help_heading = "Rules", hide_short_help = true)]
    strict: bool,
}

impl CheckingGroup {
    fn choices(&self) -> Choices {
        Choices {
            shortest: self.shortest.then_some(true),
            exact: self.exact.then_some(true),
            lenient: (self.lenient || self.strict).then_some(self.lenient),
            ..Choices::default()
        }
    }
}

/// The flags of a command that checks an output.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CheckerFlags {
    #[command(flatten)]
    solver: SolverFlags,

    #[command(flatten)]
    checking: CheckingGroup,
}

impl DescribesProblem for CheckerFlags {
    fn choices(&self) -> Choices {
        self.solver.choices().or(self.checking.choices())
    }

    fn file(&self) -> Option<&Path> {
        self.solver.file()
    }
}

/// The flags of a command that prints cases.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CaseFlags {
    #[command(flatten)]
    solver: SolverFlags,

    /// The largest capacity [default: 1000, or the edition's]
    #[arg(long, value_name = "N", help_heading = "Data")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_CAPACITY)))]
    max: Option<u32>,

    /// C may be 0
    #[arg(long, help_heading = "Data", hide_short_help = true)]
    allow_zero: bool,

    /// Only cases with exactly one shortest answer
    #[arg(long, help_heading = "Data", hide_short_help = true)]
    tie_free: bool,
}

impl DescribesProblem for CaseFlags {
    fn choices(&self) -> Choices {
        Choices {
            max: self.max,
            allow_zero: self.allow_zero.then_some(true),
            tie_free: self.tie_free.then_some(true),
            ..self.solver.choices()
        }
    }

    fn file(&self) -> Option<&Path> {
        self.solver.file()
    }
}

/// The flags of a command that writes or examines test files.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct TestFlags {
    #[command(flatten)]
    case_flags: CaseFlags,

    /// The most cases in one test file [default: 100, or the edition's]
    #[arg(long, value_name = "N", help_heading = "Data")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=u32::MAX.into()))]
    #[arg(hide_short_help = true)]
    max_cases: Option<usize>,
}

impl DescribesProblem for TestFlags {
    fn choices(&self) -> Choices {
        Choices { max_cases: self.max_cases, ..self.case_flags.choices() }
    }

    fn file(&self) -> Option<&Path> {
        self.case_flags.file()
    }
}

/// The flags of a command that both makes tests and checks outputs.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct ProblemFlags {
    #[command(flatten)]
    test_flags: TestFlags,

    #[command(flatten)]
    checking: CheckingGroup,
}

impl DescribesProblem for ProblemFlags {
    fn choices(&self) -> Choices {
        self.test_flags.choices().or(self.checking.choices())
    }

    fn file(&self) -> Option<&Path> {
        self.test_flags.file()
    }
}
