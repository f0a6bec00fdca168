//! `jugs-check grade`.

mod exports;
mod gradebooks;
mod results;
