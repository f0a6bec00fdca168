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
mod suite;
mod validate;

pub use domain::{Domain, DomainError};
pub use suite::{Test, suite};

pub(crate) use suite::{Share, numbered, samples, secret_tests, suite_without_random};

#[doc(hidden)]
pub use {
    audit::{Audit, Coverage},
    domain::{Violation, total},
    edges::{likenesses, probes},
    random::fresh_seed,
    suite::SUITE_SEED,
    validate::{Invalid, validate},
};
