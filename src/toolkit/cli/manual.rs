//! Shell completions and man pages.

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use std::io;

/// `--completions` and `--man`.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct ManualFlags {
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true, hide_short_help = true)]
    completions: Option<Shell>,

    /// Print the man page
    #[arg(long, exclusive = true, hide_short_help = true)]
    man: bool,
}

impl ManualFlags {
    /// Prints what was asked for, if anything was.
    pub fn print<Cli: clap::CommandFactory>(self) -> Option<io::Result<()>> {
        if self.completions.is_none() && !self.man {
            return None;
        }
        let (mut command, mut text) = (Cli::command(), Vec::new());
        let name = command.get_name().to_owned();
        let written = match self.completions {
            Some(shell) => {
                clap_complete::generate(shell, &mut command, name, &mut text);
                Ok(())
            }
            None => write_man_page(command, &mut text),
        };
        Some(written.and_then(|()| super::print(String::from_utf8_lossy(&text))))
    }
}

/// One page for the binary, with a section for each subcommand.
fn write_man_page(command: Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let write_usage = |man: &Man, page: &mut Vec<u8>| {
        man.render_synopsis_section(page)?;
        man.render_description_section(page)?;
        man.render_options_section(page)
    };
    let man = Man::new(command.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    write_usage(&man, page)?;
    write_examples(&command, ".SH", page);
    for subcommand in command.get_subcommands() {
        let mut sections = Vec::new();
        write_usage(&Man::new(subcommand.clone()), &mut sections)?;
        let title = format!("{} {}", command.get_name(), subcommand.get_name()).to_uppercase();
        let sections = String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"{title}\"\n{sections}").bytes());
        write_examples(subcommand, ".SS", page);
    }
    Ok(())
}

/// Writes the after-help text as EXAMPLES, in a no-fill block so that its columns stay aligned.
fn write_examples(command: &Command, heading: &str, page: &mut Vec<u8>) {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let text = text.trim_start_matches("Examples:\n").replace('\\', "\\e").replace('-', "\\-");
    page.extend(format!("{heading} EXAMPLES\n.nf\n{text}\n.fi\n").bytes());
}
