//! Test data: random cases, all cases, and a suite built from edge classes.
//!
//! ```
//! use jugs::generate::Domain;
//!
//! let mut domain = Domain::default();
//! domain.max = 30;
//! assert_eq!(domain.all()?.count(), 5601);
//! assert!(domain.random(1)?.take(100).all(|case| domain.contains(case)));
//! # Ok::<(), jugs::generate::DomainError>(())
//! ```

mod audit;
mod domain;
mod edges;
mod random;
mod save;
mod suite;
mod validate;

pub use domain::{Domain, DomainError};
pub use suite::{Test, suite};

pub(crate) use {
    edges::{likenesses, probes},
    suite::{pack, suite_without_random},
};

#[doc(hidden)]
pub use {
    audit::{Audit, Coverage},
    domain::Violation,
    edges::{Edges, cycle_moves},
    random::fresh_seed,
    save::save,
    suite::{DEFAULT_MAX_CASES, MOVES_PER_TEST, SUITE_SEED},
    validate::{Invalid, validate},
};
