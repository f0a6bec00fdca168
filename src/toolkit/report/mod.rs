//! Turns verdicts and findings into text for the terminal, JSON, CSV, pages and judges' protocols.

pub mod attempt;
pub mod audit;
mod foreign;
pub mod grade;
pub mod html;
pub mod json;
pub mod judge;
pub mod sentences;
pub mod stress;
pub mod terminal;
pub mod trial_json;
