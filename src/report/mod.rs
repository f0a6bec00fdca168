//! Verdicts and findings, dressed for each reader.

pub mod attempt;
pub mod audit;
pub mod html;
pub mod json;
pub mod judge;
pub mod protocol;
pub mod stress;
pub mod terminal;
