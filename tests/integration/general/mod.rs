//! What holds for several commands.

mod case_files;
mod command_line;
mod docs;
mod editions;
mod library;
mod windows;
mod write_failures;
