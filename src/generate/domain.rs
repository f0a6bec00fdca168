//! The constraints on test data.

use super::random::Stream;
use crate::edition::{Constraints, Edition};
use crate::simulator::{Case, Goal, MAX_CAPACITY};
use crate::solve::shortest;
use num_integer::gcd;

/// The valid cases. In the classic edition, `0 < A <= B <= max`, `0 < C <= B` and `gcd(A, B) = 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Domain {
    /// Decides how A, B and C must relate. [`Domain::for_edition`] sets the other fields to match.
    pub edition: Edition,
    /// Decides which answers are shortest, and so which cases are tied.
    pub goal: Goal,
    /// The largest A, B or C, at most [`MAX_CAPACITY`]. The default is 1000.
    pub max: u32,
    /// C may be 0.
    pub allow_zero: bool,
    /// No valid case has two shortest answers.
    pub tie_free: bool,
    /// The largest sum, over the cases of one test, of the larger capacity. It must be at least
    /// `max`. `None` stands for the edition's default, which is at least twice `max`.
    pub max_total: Option<u64>,
}

impl Default for Domain {
    fn default() -> Domain {
        Domain::for_edition(Edition::default())
    }
}

/// Why no data can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DomainError {
    /// No case is valid, or no test may hold one.
    #[error("these data flags leave no case; raise --max or drop --tie-free")]
    Empty,
    /// [`Domain::max_total`] leaves no room for a case with the largest jug.
    #[error("--max-total is below --max")]
    TotalBelowMax,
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
    #[error("A must be at most {0} (--max)")]
    AAboveMax(u32),
    #[error("B must be at least 1")]
    BIsZero,
    #[error("B must be at most {0} (--max)")]
    BAboveMax(u32),
    #[error("A and B must be coprime, but have the common factor {0}")]
    CommonFactor(u32),
    #[error("C must be at least 1 (without --allow-zero)")]
    CIsZero,
    #[error("C must not be greater than B")]
    CAboveB,
    #[error("C must not be greater than both A and B")]
    CAboveBoth,
    #[error("C must be at most {0} (--max)")]
    CAboveMax(u32),
    #[error("the case has two shortest answers (--tie-free, which --exact implies)")]
    Tied,
}

impl Violation {
    /// Which of the three numbers a message points at, from 0.
    pub(super) fn culprit(self) -> usize {
        use Violation::*;
        match self {
            AIsZero | AAboveB | AAboveMax(_) | CommonFactor(_) | Tied => 0,
            BIsZero | BAboveMax(_) => 1,
            CIsZero | CAboveB | CAboveBoth | CAboveMax(_) => 2,
        }
    }
}

impl Domain {
    /// The cases that the edition's own site may ask.
    pub fn for_edition(edition: Edition) -> Domain {
        let definition = edition.definition();
        let (goal, max) = (definition.goal, definition.constraints.max);
        Domain {
            edition,
            goal,
            max,
            allow_zero: false,
            tie_free: definition.exact,
            max_total: None,
        }
    }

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
        // Drawing A, B and C uniformly up to `max` and dropping the invalid cases leaves the valid
        // ones uniform.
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
        if self.total_limit() < self.max.into() {
            return Err(DomainError::TotalBelowMax);
        }
        self.cases().next().map(drop).ok_or(DomainError::Empty)
    }

    /// The first constraint that `case` breaks.
    pub fn violation(self, case: Case) -> Option<Violation> {
        let (Case { a, b, c }, Constraints { ordered, coprime, c_fits, .. }) =
            (case, self.constraints());
        Some(if a == 0 {
            Violation::AIsZero
        } else if ordered && a > b {
            Violation::AAboveB
        } else if !ordered && a > self.max {
            Violation::AAboveMax(self.max)
        } else if b == 0 {
            Violation::BIsZero
        } else if b > self.max {
            Violation::BAboveMax(self.max)
        } else if c < self.least_c() {
            Violation::CIsZero
        } else if c_fits && c > a.max(b) {
            if ordered { Violation::CAboveB } else { Violation::CAboveBoth }
        } else if c > self.max {
            Violation::CAboveMax(self.max)
        } else if coprime && let factor @ 2.. = gcd(a, b) {
            Violation::CommonFactor(factor)
        } else if self.excludes_tie(case) {
            Violation::Tied
        } else {
            return None;
        })
    }

    /// The valid pairs of capacities, ordered by B, then A.
    pub fn jugs(self) -> impl Iterator<Item = (u32, u32)> + Send {
        let Constraints { ordered, coprime, .. } = self.constraints();
        (1..=self.max).flat_map(move |b| {
            let capacities = 1..=if ordered { b } else { self.max };
            capacities.filter(move |&a| !coprime || gcd(a, b) == 1).map(move |a| (a, b))
        })
    }

    /// The valid cases with these capacities, which must be valid, ordered by C.
    pub fn cases_of(self, (a, b): (u32, u32)) -> impl Iterator<Item = Case> + Send {
        let greatest_c = if self.constraints().c_fits { a.max(b) } else { self.max };
        let cases = (self.least_c()..=greatest_c).map(move |c| Case { a, b, c });
        cases.filter(move |&case| !self.excludes_tie(case))
    }

    /// The same constraints, with no number above `max` either.
    #[must_use]
    pub fn up_to(self, max: u32) -> Domain {
        Domain { max: self.max.min(max), ..self }
    }

    /// Like [`Domain::all`], but simply empty if no case is valid.
    pub fn cases(self) -> impl Iterator<Item = Case> + Send {
        self.jugs().flat_map(move |jugs| self.cases_of(jugs))
    }

    /// Every valid case, ordered by [`Case::by_size`].
    pub fn smallest_first(self) -> impl Iterator<Item = Case> + Send {
        (1..=self.max).flat_map(move |size| self.cases_of_size(size))
    }

    /// The valid cases whose largest number is `size`, in ascending order.
    pub fn cases_of_size(self, size: u32) -> impl Iterator<Item = Case> + Send {
        let Constraints { ordered, c_fits, .. } = self.constraints();
        let capacities = if ordered && c_fits { size..=size } else { 1..=size };
        let jugs = capacities.flat_map(move |b| (1..=size).map(move |a| (a, b)));
        // If neither capacity equals `size`, C must.
        let amounts = move |a: u32, b| if a.max(b) == size { 0..=size } else { size..=size };
        let cases = jugs.flat_map(move |(a, b)| amounts(a, b).map(move |c| Case { a, b, c }));
        cases.filter(move |&case| self.contains(case))
    }

    /// How many cases are valid. Under [`Domain::tie_free`], this has to look at each of them.
    pub fn count(self) -> u64 {
        if self.tie_free { self.cases().count() as u64 } else { self.count_with_ties() }
    }

    /// How many cases are valid if ties are allowed.
    pub fn count_with_ties(self) -> u64 {
        let Constraints { ordered, coprime, c_fits, .. } = self.constraints();
        // `partners[n]` is how many capacities from 1 to n may be paired with a jug of capacity n.
        let mut partners: Vec<u64> = (0..=u64::from(self.max)).collect();
        if coprime {
            // This sieve turns each number into its Euler totient.
            for larger in 1..partners.len() {
                let totient = partners[larger];
                partners
                    .iter_mut()
                    .step_by(larger)
                    .skip(2)
                    .for_each(|multiple| *multiple -= totient);
            }
        }
        let cases = (1..=self.max).map(|larger| {
            let partners = partners[larger as usize];
            let equal_jugs = u64::from(!coprime || larger == 1);
            let jugs = if ordered { partners } else { 2 * partners - equal_jugs };
            jugs * u64::from(if c_fits { larger } else { self.max } + 1 - self.least_c())
        });
        cases.sum()
    }

    /// The largest [`total`] of a test: [`Domain::max_total`], or else the default.
    pub fn total_limit(self) -> u64 {
        let default = self.edition.definition().max_total.max(2 * u64::from(self.max));
        self.max_total.unwrap_or(default)
    }

    /// Whether `cases` are few and small enough for one test.
    pub fn fits(self, cases: &[Case], max_cases: usize) -> bool {
        cases.len() <= max_cases && total(cases) <= self.total_limit()
    }

    /// Fills one test after another with `sequences` of cases. A sequence is never split, so it
    /// must fit in a test.
    pub fn pack(
        self,
        sequences: impl Iterator<Item: AsRef<[Case]>>,
        max_cases: usize,
    ) -> impl Iterator<Item = Vec<Case>> {
        let mut sequences = sequences.peekable();
        std::iter::from_fn(move || {
            let mut test = sequences.next()?.as_ref().to_vec();
            let mut sum = total(&test);
            while let Some(sequence) = sequences.next_if(|sequence| {
                sum += total(sequence.as_ref());
                test.len() + sequence.as_ref().len() <= max_cases && sum <= self.total_limit()
            }) {
                test.extend(sequence.as_ref());
            }
            Some(test)
        })
    }

    pub(super) fn constraints(self) -> Constraints {
        self.edition.definition().constraints
    }

    fn least_c(self) -> u32 {
        u32::from(!self.allow_zero)
    }

    fn excludes_tie(self, case: Case) -> bool {
        self.tie_free && shortest(case, self.goal).is_ok_and(|answer| answer.tied)
    }
}

/// The sum of the larger capacities, which `--max-total` bounds. The work of an ordinary program is
/// proportional to it.
pub fn total(cases: &[Case]) -> u64 {
    cases.iter().map(|case| u64::from(case.a.max(case.b))).sum()
}
