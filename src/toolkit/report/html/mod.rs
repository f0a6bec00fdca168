//! Self-contained pages: the replay of an answer, and the report on a class.
//!
//! The templates hold a page's text. Its replays are embedded as JSON, in which the simulator has
//! worked out every water level, so the scripts only draw. docs/pages.md states what a page leaves
//! out to stay small.

mod class;
mod explanations;
mod page;
pub(super) mod player;

pub use class::{class_page, course_page};
pub use page::{AnswersPage, verdict_page};
