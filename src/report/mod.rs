//! Verdicts and findings, dressed for each reader.

pub mod audit;
pub mod json;
pub mod protocol;
pub mod terminal;
