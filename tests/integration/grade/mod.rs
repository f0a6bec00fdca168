//! `jugs-check grade`.

mod exports;
mod gradebooks;
mod register;
mod results;
mod same_programs;
mod term;
