//! A judged class for people, for programs and for spreadsheets.

mod csv;
mod json;
mod terminal;

pub use {csv::csv, json::json, terminal::terminal};

use crate::trial::{Class, Judged};
use std::time::Duration;

/// The name of the test that gave `judged` a verdict other than AC. Not escaped.
fn deciding_test<'a>(class: &'a Class, judged: &Judged) -> Option<&'a str> {
    judged.deciding().map(|(index, _)| class.tests[index].name.as_str())
}

/// Rounded up, so that a run past a limit never shows as within it.
fn milliseconds(time: Duration) -> u64 {
    time.as_micros().div_ceil(1000) as u64
}

fn kibibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1024)
}
