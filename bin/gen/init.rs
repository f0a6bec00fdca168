//! `jugs-gen init`.

use anyhow::Result;
use jugs::edition::Edition;
use jugs::generate::fresh_seed;
use jugs::toolkit::cli;
use jugs::toolkit::files::{self, shown};
use jugs::toolkit::problem::{FILE_NAME, first_file};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-gen init                               write jugs.toml
  jugs-gen init pots.toml --edition poj3414   start from another edition
  jugs-gen suite tests --problem jugs.toml    use the file, once you have edited it";

/// Write a commented problem file with a new secret seed, for use with --problem
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// The file to write; - is standard output
    #[arg(default_value = FILE_NAME)]
    file: PathBuf,

    /// The judge whose formats and constraints apply
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value_t)]
    edition: Edition,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Init {
    pub fn run(self) -> Result<ExitCode> {
        let text = first_file(self.edition, fresh_seed());
        if files::is_standard_stream(&self.file) {
            cli::print(text)?;
        } else {
            files::write_file(&self.file, text.as_bytes(), self.force)?;
            let file = shown(&self.file);
            cli::print(format_args!(
                "wrote {file}; edit it, and give it to any command with --problem\n"
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
