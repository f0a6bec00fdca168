//! A judged class for people and for spreadsheets.

mod csv;
mod terminal;

pub(super) use csv::{as_text, spreadsheet};
pub use {csv::csv, terminal::terminal};

use crate::toolkit::judge::{Judged, Results};

/// The name of the test that gave `judged` a verdict other than AC. It is not yet safe to show.
fn deciding_test<'a>(class: &'a Results, judged: &Judged) -> Option<&'a str> {
    judged.deciding().map(|(index, _)| class.tests[index].name.as_str())
}
