//! The two-jug pouring problem: simulate it and solve it.

// Each module uses only those above it.
pub mod simulator;

pub mod text;

pub mod solve;

#[doc(hidden)]
pub mod run;

#[doc(hidden)]
pub mod trial;

#[doc(hidden)]
pub mod package;
