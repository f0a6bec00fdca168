//! The constraints on test data.

use super::random::Stream;
use crate::simulator::{Case, Goal, MAX_CAPACITY};
use crate::solve::shortest_of_solvable;
use num_integer::gcd;

/// The valid cases: `0 < A <= B <= max`, `0 < C <= B` and `gcd(A, B) = 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Domain {
    /// Decides which answers are shortest, and so which cases are tied.
    pub goal: Goal,
    /// The largest B, at most [`MAX_CAPACITY`]. The default is 1000.
    pub max: u32,
    /// C may be 0.
    pub allow_zero: bool,
    /// Only cases with exactly one shortest answer are valid.
    pub tie_free: bool,
}

impl Default for Domain {
    fn default() -> Domain {
        Domain { goal: Goal::default(), max: 1000, allow_zero: false, tie_free: false }
    }
}

/// Why no data can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DomainError {
    /// No case is valid, or no test may hold one.
    #[error("these data flags leave no case; raise --max or drop --tie-free")]
    Empty,
    /// The largest B is above [`MAX_CAPACITY`].
    #[error("--max is above the limit of {MAX_CAPACITY}")]
    TooLarge,
}

/// The constraint that three numbers break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Violation {
    #[error("A must be at least 1")]
    AIsZero,
    #[error("A must not be greater than B")]
    AAboveB,
    #[error("B must be at most {0} (--max)")]
    BAboveMax(u32),
    #[error("A and B must be coprime, but have the common factor {0}")]
    CommonFactor(u32),
    #[error("C must be at least 1 (without --allow-zero)")]
    CIsZero,
    #[error("C must not be greater than B")]
    CAboveB,
    #[error("the case has two shortest answers (--tie-free)")]
    Tied,
}

impl Domain {
    /// Whether `case` is valid.
    pub fn contains(self, case: Case) -> bool {
        self.violation(case).is_none()
    }

    /// Every valid case, ordered by B, then A, then C.
    pub fn all(self) -> Result<impl Iterator<Item = Case> + Send, DomainError> {
        self.check()?;
        Ok(self.cases())
    }

    /// Endless cases, uniform over all valid ones. A seed gives the same cases on every platform
    /// and in every release.
    pub fn random(self, seed: u64) -> Result<impl Iterator<Item = Case> + Send, DomainError> {
        self.check()?;
        let mut stream = Stream::new(seed);
        let (capacities, least_c) = (u64::from(self.max), self.least_c());
        let amounts = u64::from(self.max + 1 - least_c);
        // A uniform point of the enclosing box, kept if it is valid.
        let points = std::iter::repeat_with(move || {
            let point = stream.below(capacities * capacities * amounts);
            let (jugs, c) = (point / amounts, point % amounts);
            let (a, b) = (jugs % capacities, jugs / capacities);
            Case { a: a as u32 + 1, b: b as u32 + 1, c: c as u32 + least_c }
        });
        Ok(points.filter(move |&case| self.contains(case)))
    }
}

#[doc(hidden)]
impl Domain {
    /// Fails unless data can be generated.
    pub fn check(self) -> Result<(), DomainError> {
        if self.max > MAX_CAPACITY {
            return Err(DomainError::TooLarge);
        }
        self.cases().next().map(drop).ok_or(DomainError::Empty)
    }

    /// The first constraint that `case` breaks.
    pub fn violation(self, case: Case) -> Option<Violation> {
        let Case { a, b, c } = case;
        Some(if a == 0 {
            Violation::AIsZero
        } else if a > b {
            Violation::AAboveB
        } else if b > self.max {
            Violation::BAboveMax(self.max)
        } else if c < self.least_c() {
            Violation::CIsZero
        } else if c > b {
            Violation::CAboveB
        } else if let factor @ 2.. = gcd(a, b) {
            Violation::CommonFactor(factor)
        } else if self.excludes_tie(case) {
            Violation::Tied
        } else {
            return None;
        })
    }

    /// The valid pairs of capacities, ordered by B, then A.
    pub fn jugs(self) -> impl Iterator<Item = (u32, u32)> + Send {
        (1..=self.max).flat_map(|b| (1..=b).filter(move |&a| gcd(a, b) == 1).map(move |a| (a, b)))
    }

    /// The valid cases with these capacities, which must be valid, ordered by C.
    pub fn cases_of(self, (a, b): (u32, u32)) -> impl Iterator<Item = Case> + Send {
        let cases = (self.least_c()..=b).map(move |c| Case { a, b, c });
        cases.filter(move |&case| !self.excludes_tie(case))
    }

    /// The same constraints, with B at most `max` too.
    #[must_use]
    pub fn up_to(self, max: u32) -> Domain {
        Domain { max: self.max.min(max), ..self }
    }

    /// Every valid case, if there are any.
    pub fn cases(self) -> impl Iterator<Item = Case> + Send {
        self.jugs().flat_map(move |jugs| self.cases_of(jugs))
    }

    /// How many cases are valid if ties are allowed.
    pub fn count_with_ties(self) -> u64 {
        // Euler's totient of each B, by a sieve, is the number of its As.
        let mut totients: Vec<u64> = (0..=u64::from(self.max)).collect();
        for b in 1..totients.len() {
            let totient = totients[b];
            totients.iter_mut().step_by(b).skip(2).for_each(|multiple| *multiple -= totient);
        }
        totients
            .iter()
            .zip(u64::from(self.allow_zero)..)
            .map(|(jugs, amounts)| jugs * amounts)
            .sum()
    }

    fn least_c(self) -> u32 {
        u32::from(!self.allow_zero)
    }

    fn excludes_tie(self, case: Case) -> bool {
        self.tie_free && shortest_of_solvable(case, self.goal).tied
    }
}
