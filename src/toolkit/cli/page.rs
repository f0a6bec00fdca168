//! The flags that ask for an HTML replay page.

use crate::toolkit::files::{self, FileError, is_standard_stream};
use clap::builder::{PathBufValueParser, TypedValueParser};
use std::path::PathBuf;

/// `--html` and `--force`.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct PageFlags {
    /// Write a page that replays the moves, to open in a browser
    #[arg(long, value_name = "FILE", value_parser = file_to_write(), help_heading = "Results")]
    html: Option<PathBuf>,

    /// Replace an existing file
    #[arg(long, help_heading = "Results", hide_short_help = true)]
    pub force: bool,
}

/// A parser that accepts any path but `-`, for a command that needs standard output itself.
pub fn file_to_write() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match is_standard_stream(&path) {
        true => Err("standard output is in use; name a file"),
        false => Ok(path),
    })
}

impl PageFlags {
    pub fn path(&self) -> Option<&PathBuf> {
        self.html.as_ref()
    }

    /// Fails now if the page could not be written later.
    pub fn check_writable(&self) -> Result<(), FileError> {
        self.html.iter().try_for_each(|path| files::check_writable(path, self.force))
    }

    /// Writes the page, if one is asked for.
    pub fn write(&self, page: impl FnOnce() -> String) -> Result<(), FileError> {
        let Some(path) = &self.html else { return Ok(()) };
        files::write_file(path, page().as_bytes(), self.force)
    }
}
