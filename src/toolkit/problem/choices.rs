//! The settings of a problem. Each is declared once, in [`Choices`], and that declaration gives its
//! flag, its help and its key in a problem file.

use crate::edition::{Edition, MIB};
use crate::simulator::{Goal, MAX_CAPACITY};
use clap::{Args, Command, ValueEnum};
use serde::{Serialize, Serializer};
use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const LARGEST_SIZE: u64 = 1 << 40;
/// This allows 100 cases with the largest jugs.
const LARGEST_TOTAL: u64 = 100 * MAX_CAPACITY as u64;

/// What a user chose about the problem. `None` means that neither the flag nor the key was given.
/// No field has a default here, because a missing flag must leave the problem file's key in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Args, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Choices {
    /// The judge whose formats and constraints apply; it sets the defaults of the other flags
    /// [default: classic]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Rules")]
    #[serde(serialize_with = "as_word")]
    pub edition: Option<Edition>,

    /// Which jug must hold C at the end [default: either, or the edition's]
    #[arg(long, ignore_case = true, help_heading = "Rules")]
    #[serde(serialize_with = "as_word")]
    pub goal: Option<Goal>,

    /// Reject an answer that is longer than the optimum
    #[arg(long, help_heading = "Rules")]
    pub shortest: Option<bool>,

    /// Require the jury's answer, move for move; generated data is then tie-free
    #[arg(long, help_heading = "Rules", hide_short_help = true)]
    pub exact: Option<bool>,

    /// Read words, ignoring layout and letter case
    #[arg(long, help_heading = "Rules")]
    pub lenient: Option<bool>,

    /// The largest capacity [default: 1000, or the edition's]
    #[arg(long, value_name = "N", help_heading = "Data")]
    #[arg(value_parser = |text: &str| parse_number(text, 1, MAX_CAPACITY))]
    pub max: Option<u32>,

    /// C may be 0
    #[arg(long, help_heading = "Data", hide_short_help = true)]
    pub allow_zero: Option<bool>,

    /// Only cases with exactly one shortest answer
    #[arg(long, help_heading = "Data", hide_short_help = true)]
    pub tie_free: Option<bool>,

    /// The most cases in one test [default: 100, or the edition's]
    #[arg(long, value_name = "N", help_heading = "Data", hide_short_help = true)]
    #[arg(value_parser = |text: &str| parse_number(text, 1, u32::MAX as usize))]
    pub max_cases: Option<usize>,

    /// The largest sum, over the cases of one test, of the larger capacity [default: 30000 or the
    /// edition's, and at least twice --max]
    #[arg(long, value_name = "N", help_heading = "Data", hide_short_help = true)]
    #[arg(value_parser = |text: &str| parse_number(text, 1, LARGEST_TOTAL))]
    pub max_total: Option<u64>,

    /// Picks the random cases. Each command declares this flag itself, because their defaults
    /// differ. It is never written into a package, as anyone could make the secret tests from it.
    #[arg(long, value_parser = |text: &str| parse_number(text, 0, u64::MAX))]
    #[serde(skip)]
    pub seed: Option<u64>,

    /// CPU time for one run, such as 2, 1.5s or 500ms [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Running")]
    #[serde(serialize_with = "as_time")]
    pub time_limit: Option<Duration>,

    /// Resident memory, and the size of the stack, such as 256 (MiB), 65536K or 1G [default: 256M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Running")]
    #[serde(serialize_with = "as_size")]
    pub memory_limit: Option<u64>,

    /// Standard output of one run [default: 64M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Running")]
    #[arg(hide_short_help = true)]
    #[serde(serialize_with = "as_size")]
    pub output_limit: Option<u64>,
}

impl Choices {
    /// These choices, with each unset one taken from `fallback`.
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
            max_total: self.max_total.or(fallback.max_total),
            seed: self.seed.or(fallback.seed),
            time_limit: self.time_limit.or(fallback.time_limit),
            memory_limit: self.memory_limit.or(fallback.memory_limit),
            output_limit: self.output_limit.or(fallback.output_limit),
        }
    }

    /// These choices, with the time and memory limits of the edition's own site wherever none was
    /// chosen. Packages use these limits. Local judging does not, because the sites give Java and
    /// Python more than they state.
    #[must_use]
    pub fn or_edition_limits(self) -> Choices {
        let definition = self.edition.unwrap_or_default().definition();
        self.or(Choices {
            time_limit: Some(definition.time_limit),
            memory_limit: Some(definition.memory_limit),
            ..Choices::default()
        })
    }

    /// Fails if the choices contradict the edition or each other.
    pub(super) fn check(self) -> Result<(), ChoiceError> {
        let edition = self.edition.unwrap_or_default();
        let definition = edition.definition();
        let refuse = |flag, why| Err(ChoiceError::not_for_edition(flag, edition, why));
        let lists_moves = definition.answer.moves.is_some();
        let max = self.max.unwrap_or(definition.constraints.max);
        if self.exact == Some(true) && !lists_moves {
            refuse("exact", "its answers list no moves to compare")
        } else if self.shortest == Some(false) && !lists_moves {
            refuse("shortest", "its answers are the fewest moves, so this cannot be turned off")
        } else if self.tie_free == Some(true) && !lists_moves {
            refuse("tie-free", "its answers list no moves, so ties do not show")
        } else if self.max_cases.is_some_and(|most| most > 1) && definition.input.one_case {
            refuse("max-cases", "each of its tests holds exactly one case")
        } else if self.max_total.is_some() && definition.input.one_case {
            refuse("max-total", "each of its tests holds exactly one case")
        } else if self.max_total.is_some_and(|total| total < max.into()) {
            let reason = format!("must be at least the largest capacity, which is {max} (--max)");
            Err(ChoiceError { flag: "max-total", reason })
        } else {
            Ok(())
        }
    }
}

/// A flag that contradicts the edition or another setting. It counts as a bad command line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("--{flag} {reason}")]
pub struct ChoiceError {
    /// The flag without its dashes, which is also its key in a problem file.
    pub flag: &'static str,
    /// The rest of the sentence that starts with the flag.
    pub reason: String,
}

impl ChoiceError {
    pub fn not_for_edition(flag: &'static str, edition: Edition, why: &str) -> ChoiceError {
        ChoiceError { flag, reason: format!("cannot apply to the edition {edition}: {why}") }
    }
}

/// The flags that a struct of settings declares. Their long names are also problem-file keys.
pub fn flags_of<Settings: Args>() -> Command {
    Settings::augment_args(Command::new("").no_binary_name(true))
}

/// Sets one of the `settings` as `--KEY=TEXT` would. An error says what the setting takes.
pub fn set<Settings: Args>(settings: &mut Settings, key: &str, text: &str) -> Result<(), String> {
    let mut flags = flags_of::<Settings>();
    let parsed = flags.try_get_matches_from_mut([format!("--{key}={text}")]);
    parsed.and_then(|matches| settings.update_from_arg_matches(&matches)).map_err(|error| {
        if let Some(reason) = error.source() {
            return reason.to_string();
        }
        let flag = flags.get_arguments().find(|flag| flag.get_long() == Some(key));
        let words = flag.map(clap::Arg::get_possible_values).unwrap_or_default();
        let words = Vec::from_iter(words.iter().map(|word| word.get_name()));
        format!("expected one of {}", words.join(", "))
    })
}

pub(super) fn parse_number<N>(text: &str, least: N, most: N) -> Result<N, String>
where
    N: FromStr + PartialOrd + Display,
{
    let number = text.parse().ok().filter(|number| &least <= number && number <= &most);
    number.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
}

/// Reads a time from 1 ms to a day. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| (Duration::from_millis(1)..=LONGEST_TIME).contains(time))
        .ok_or_else(|| "expected a time from 1ms to 24h, such as 2, 1.5s or 500ms".to_owned())
}

/// Reads a size up to 1 TiB. K, M and G are binary, and a bare number is MiB.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let size = parse_size::Config::new().with_binary().with_default_factor(MIB).parse_size(text);
    size.ok().filter(|size| (1..=LARGEST_SIZE).contains(size)).ok_or_else(|| {
        "expected a size from 1B to 1024G, such as 256M or 65536K; a bare number is MiB".to_owned()
    })
}

/// How a flag or a key spells `value`.
pub(super) fn word(value: &impl ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().to_owned()
}

pub(super) fn as_word<S: Serializer>(
    value: &Option<impl ValueEnum>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(word).serialize(serializer)
}

fn as_time<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| humantime::format_duration(time).to_string()).serialize(serializer)
}

fn as_size<S: Serializer>(size: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    let text = size.map(|bytes| match bytes % MIB {
        0 => format!("{}M", bytes / MIB),
        _ => format!("{bytes}B"),
    });
    text.serialize(serializer)
}
