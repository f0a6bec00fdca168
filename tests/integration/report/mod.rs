//! The formats of a result: the terminal, JSON, CSV and pages.

mod agreement;
mod class_page;
mod feedback;
mod judge;
mod replay_page;
