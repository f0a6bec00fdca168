//! The formats of a result: the terminal, JSON, CSV and pages.

mod class_page;
mod judge;
mod replay_page;
