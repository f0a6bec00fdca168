//! A case, and whether it can be solved.

use super::Goal;
use num_integer::gcd;
use std::cmp::Ordering;
use std::fmt;

/// The largest jug that the toolkit takes.
pub const MAX_CAPACITY: u32 = 1_000_000;

/// Two capacities and the amount to measure. `Display` gives `A B C`.
///
/// Cases are ordered by B, then A, then C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub(crate) a: u32,
    pub(crate) b: u32,
    pub(crate) c: u32,
}

/// Why three numbers are not a case that can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    /// A capacity is 0 or above [`MAX_CAPACITY`].
    #[error("a capacity must be from 1 to {MAX_CAPACITY}, not {0}")]
    Capacity(u32),
    /// C is larger than both jugs.
    #[error("C does not fit in either jug")]
    FitsNeitherJug,
    /// C must end in jug B, which is too small.
    #[error("C must end in jug B but does not fit in it")]
    DoesNotFitB,
    /// C is not a multiple of this common factor of the capacities.
    #[error("these jugs measure only multiples of {0}, and C is not one")]
    CommonFactor(u32),
}

impl Case {
    /// A case with capacities from 1 to [`MAX_CAPACITY`]. It may still be unsolvable.
    pub fn new(a: u32, b: u32, c: u32) -> Result<Case, CaseError> {
        match [a, b].into_iter().find(|n| !(1..=MAX_CAPACITY).contains(n)) {
            Some(capacity) => Err(CaseError::Capacity(capacity)),
            None => Ok(Case { a, b, c }),
        }
    }

    /// The capacity of jug A.
    pub fn a(self) -> u32 {
        self.a
    }

    /// The capacity of jug B.
    pub fn b(self) -> u32 {
        self.b
    }

    /// The amount to measure.
    pub fn c(self) -> u32 {
        self.c
    }

    /// The largest of A, B and C, which is the least `--max` that allows the case.
    #[doc(hidden)]
    pub fn size(self) -> u32 {
        self.a.max(self.b).max(self.c)
    }

    /// A key that puts small cases first: by [`Case::size`], and then in the usual order. For
    /// classic cases, whose size is B, that is the usual order itself.
    #[doc(hidden)]
    pub fn by_size(self) -> (u32, Case) {
        (self.size(), self)
    }

    /// Says why no answer meets `goal`, if none does.
    pub fn solvable(self, goal: Goal) -> Result<(), CaseError> {
        let factor = gcd(self.a, self.b);
        if self.c > self.a.max(self.b) {
            Err(CaseError::FitsNeitherJug)
        } else if self.c > self.b && goal == Goal::B {
            Err(CaseError::DoesNotFitB)
        } else if !self.c.is_multiple_of(factor) {
            Err(CaseError::CommonFactor(factor))
        } else {
            Ok(())
        }
    }
}

impl Ord for Case {
    fn cmp(&self, other: &Case) -> Ordering {
        (self.b, self.a, self.c).cmp(&(other.b, other.a, other.c))
    }
}

impl PartialOrd for Case {
    fn partial_cmp(&self, other: &Case) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.a, self.b, self.c)
    }
}
