//! `jugs-check grade`.

mod exports;
mod gradebooks;
mod results;
mod same_programs;
mod term;
