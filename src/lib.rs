//! The two-jug pouring problem: simulate it, solve it, check answers and generate test data.
//!
//! ```
//! use jugs::check::{Code, Rules, check};
//! use jugs::simulator::{Case, Goal};
//! use jugs::solve::{Method, solve};
//!
//! let moves = solve(Case::new(3, 5, 4)?, Goal::Either, Method::Bfs)?;
//! let output: String = moves.iter().map(|step| format!("{step}\n")).collect();
//! let output = output + "success\n";
//!
//! let verdict = check("3 5 4\n".as_bytes(), output.as_bytes(), Rules::default());
//! assert_eq!(verdict.code(), Code::Accepted);
//! assert_eq!(verdict.to_string(), "1 case, 6 moves");
//! # Ok::<(), jugs::simulator::CaseError>(())
//! ```
//!
//! What these pages document stays compatible in every later release. Hidden items serve the
//! binaries and may change.

// Each module uses only the modules listed above it.
pub mod simulator;

pub mod edition;

pub mod text;

#[doc(hidden)]
pub mod parallel;

pub mod solve;

pub mod check;

pub mod generate;

#[doc(hidden)]
pub mod toolkit;
