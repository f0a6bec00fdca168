//! `jugs-check judge`: every submission on every test. A submission's verdict is decided in
//! [`Judged::code`].

mod expectation;
mod losses;
mod results;
mod roster;
mod schedule;
mod test_set;
mod timing;

pub use expectation::Expectation;
pub use losses::Loss;
pub use results::{Judged, Results, TestSummary, Timed, Timing};
pub use roster::{Entry, Roster};
pub use schedule::{Judge, Progress};
pub use test_set::TestSet;
pub use timing::MARGIN;
