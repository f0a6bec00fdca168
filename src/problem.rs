//! The one description of the problem that every command takes.
//!
//! A user's [`Choices`] are all optional. [`Problem::new`] fills in whatever was not chosen, and is
//! the only place that knows the defaults and how one choice implies another.

use crate::check::Rules;
use crate::edition::Edition;
use crate::generate::Domain;
use crate::run::Limits;
use crate::simulator::Goal;
use std::time::Duration;

/// What a user chose about the problem. Each field is the flag of the same name, and `None` means
/// that the flag was not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the help of each flag documents its field")]
pub struct Choices {
    pub edition: Option<Edition>,
    pub goal: Option<Goal>,
    pub shortest: Option<bool>,
    pub exact: Option<bool>,
    /// `--strict` is `Some(false)`.
    pub lenient: Option<bool>,
    pub max: Option<u32>,
    pub allow_zero: Option<bool>,
    pub tie_free: Option<bool>,
    pub max_cases: Option<usize>,
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    /// In bytes.
    pub output_limit: Option<u64>,
}

impl Choices {
    /// These choices, with those of `fallback` wherever none was made.
    #[must_use]
    pub fn or(self, fallback: Choices) -> Choices {
        Choices {
            edition: self.edition.or(fallback.edition),
            goal: self.goal.or(fallback.goal),
            shortest: self.shortest.or(fallback.shortest),
            exact: self.exact.or(fallback.exact),
            lenient: self.lenient.or(fallback.lenient),
            max: self.max.or(fallback.max),
            allow_zero: self.allow_zero.or(fallback.allow_zero),
            tie_free: self.tie_free.or(fallback.tie_free),
            max_cases: self.max_cases.or(fallback.max_cases),
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            output_limit: self.output_limit.or(fallback.output_limit),
        }
    }

    /// These choices, with the time and memory limits of the edition's own site wherever none was
    /// chosen. Packages use them. Local judging does not, as the sites allow more to Java and Python.
    #[must_use]
    pub fn or_edition_limits(self) -> Choices {
        let definition = self.edition.unwrap_or_default().definition();
        self.or(Choices {
            time_limit: Some(definition.time_limit),
            memory_limit: Some(definition.memory_limit),
            ..Choices::default()
        })
    }

    fn check_against(self, edition: Edition) -> Result<(), ChoiceError> {
        let definition = edition.definition();
        let refuse = |flag, reason| Err(ChoiceError { flag, edition, reason });
        let lists_moves = definition.answer.moves.is_some();
        if self.exact == Some(true) && !lists_moves {
            refuse("--exact", "its answers list no moves to compare")
        } else if self.tie_free == Some(true) && !lists_moves {
            refuse("--tie-free", "its answers list no moves, so ties do not show")
        } else if self.max_cases.is_some_and(|most| most > 1) && definition.input.one_case {
            refuse("--max-cases", "each of its tests holds exactly one case")
        } else {
            Ok(())
        }
    }
}

/// A flag that cannot apply to the edition. It counts as a bad command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{flag} cannot apply to the edition {edition}: {reason}")]
pub struct ChoiceError {
    /// The flag as it is written.
    pub flag: &'static str,
    /// The edition that was chosen.
    pub edition: Edition,
    /// Why they do not go together.
    pub reason: &'static str,
}

/// What an answer must do, which cases may be asked, and what a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What an answer must do.
    pub rules: Rules,
    /// The valid cases. Under `--exact` they are tie-free, since only one answer to a tied case
    /// would be accepted.
    pub domain: Domain,
    /// The most cases in a test that we generate or package.
    pub max_cases: usize,
    /// What one run of a program may use.
    pub limits: Limits,
    /// What the fields above were made from.
    pub choices: Choices,
}

impl Problem {
    /// The problem that `choices` describe.
    pub fn new(choices: Choices) -> Result<Problem, ChoiceError> {
        let edition = choices.edition.unwrap_or_default();
        choices.check_against(edition)?;
        let (rules, domain) = (Rules::for_edition(edition), Domain::for_edition(edition));
        let limits = Limits::default();
        let rules = Rules {
            edition,
            goal: choices.goal.unwrap_or(rules.goal),
            shortest: choices.shortest.unwrap_or(rules.shortest),
            exact: choices.exact.unwrap_or(rules.exact),
            lenient: choices.lenient.unwrap_or(rules.lenient),
        };
        let domain = Domain {
            edition,
            goal: rules.goal,
            max: choices.max.unwrap_or(domain.max),
            allow_zero: choices.allow_zero.unwrap_or(domain.allow_zero),
            tie_free: choices.tie_free == Some(true) || rules.exact,
        };
        let limits = Limits {
            time: choices.time_limit.unwrap_or(limits.time),
            memory: choices.memory_limit.unwrap_or(limits.memory),
            output: choices.output_limit.unwrap_or(limits.output),
        };
        let max_cases = choices.max_cases.unwrap_or(edition.definition().max_cases);
        Ok(Problem { rules, domain, max_cases, limits, choices })
    }

    /// The edition, which decides the formats.
    pub fn edition(&self) -> Edition {
        self.rules.edition
    }

    /// The most cases that a program may be given in one run, if the edition's programs may rely on
    /// a limit. A user's test with more must be split into several runs.
    pub fn most_cases_in_a_run(&self) -> Option<usize> {
        self.edition().definition().input.limits_cases().then_some(self.max_cases)
    }

    /// The cases that a user's own tests may hold without a warning. Ties are excluded only by
    /// `--tie-free` itself, because the user's answer files can settle a tie under `--exact`.
    pub fn domain_of_own_tests(&self) -> Domain {
        Domain { tie_free: self.choices.tie_free == Some(true), ..self.domain }
    }
}

impl Default for Problem {
    fn default() -> Problem {
        Problem::new(Choices::default()).expect("the defaults agree with each other")
    }
}
