//! What a user can choose about the problem, with a flag or with a key of the problem file.

use crate::edition::Edition;
use crate::simulator::Goal;
use crate::toolkit::process::MIB;
use std::time::Duration;

const LONGEST_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const LARGEST_SIZE: u64 = 1 << 40;

/// What a user chose about the problem. Each field is the flag or key of the same name, and
/// `None` means that it was not given.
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
    pub seed: Option<u64>,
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

    pub(super) fn check_against(self, edition: Edition) -> Result<(), ChoiceError> {
        let definition = edition.definition();
        let refuse = |flag, reason| Err(ChoiceError { flag, edition, reason });
        let lists_moves = definition.answer.moves.is_some();
        if self.exact == Some(true) && !lists_moves {
            refuse("exact", "its answers list no moves to compare")
        } else if self.shortest == Some(false) && !lists_moves {
            refuse("shortest", "its answers are the fewest moves, so this cannot be turned off")
        } else if self.tie_free == Some(true) && !lists_moves {
            refuse("tie-free", "its answers list no moves, so ties do not show")
        } else if self.max_cases.is_some_and(|most| most > 1) && definition.input.one_case {
            refuse("max-cases", "each of its tests holds exactly one case")
        } else {
            Ok(())
        }
    }
}

/// A flag that cannot apply to the edition. It counts as a bad command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("--{flag} cannot apply to the edition {edition}: {reason}")]
pub struct ChoiceError {
    /// The flag without its dashes, which is also its key in a problem file.
    pub flag: &'static str,
    /// The edition that was chosen.
    pub edition: Edition,
    /// Why they do not go together.
    pub reason: &'static str,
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
