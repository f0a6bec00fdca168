//! Plain `jugs-check`: one output, under a judge's protocol.

use crate::hints;
use jugs::check::{Audience, Code, Examination, Failure, Rules};
use jugs::toolkit::attempt::Attempt;
use jugs::toolkit::cli::{self, CheckerFlags, DescribesProblem, PageFlags};
use jugs::toolkit::files::shown;
use jugs::toolkit::protocol::{Call, Protocol, first_line};
use jugs::toolkit::report::{Explanation, html, terminal};
use same_file::Handle;
use serde_json::json;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Output {
    #[arg(
        value_name = "FILE",
        help = "INPUT OUTPUT [ANSWER], or the files that --protocol names; - is standard input"
    )]
    files: Vec<PathBuf>,

    /// Take the arguments and give the exit statuses that this judge uses
    #[arg(long, value_enum, default_value_t)]
    protocol: Protocol,

    /// Print the verdict as JSON on standard output
    #[arg(long, help_heading = "Results")]
    json: bool,

    #[command(flatten)]
    page: PageFlags,

    #[command(flatten)]
    flags: CheckerFlags,

    /// Write testlib's report file as XML.
    #[arg(long, hide = true)]
    appes: bool,

    /// Polygon passes these to a testlib checker. They are ignored.
    #[arg(long, hide = true, alias = "group", allow_hyphen_values = true)]
    testset: Vec<String>,
}

impl Output {
    pub fn run(self) -> ExitCode {
        let (call, rules) = match self.prepare() {
            Ok(prepared) => prepared,
            Err(failure) => return self.conclude(&failure.into()),
        };
        let mut answers = self.page.path().map(|_| html::AnswersPage::default());
        let examination = call.examine(rules, &mut |trail| {
            answers.iter_mut().for_each(|page| page.add_checked(trail))
        });
        let status = self.conclude(&examination);
        if let Err(why) = call.leave_feedback(&examination.verdict, self.appes, self.page.force) {
            cli::note(format_args!("warning: the message could not be left for the judge: {why}"));
        }
        let page = || match answers.filter(|_| examination.verdict.code() == Code::Accepted) {
            Some(answers) => answers.of_accepted(&examination.verdict, &shown(call.output)),
            None => {
                let attempt = Attempt::from(examination.clone());
                let explanation = Explanation::of_run(&attempt, Audience::User);
                html::verdict_page(&explanation, &shown(call.output), Vec::new())
            }
        };
        if let Err(why) = self.page.write(page) {
            cli::note(format_args!("warning: the page could not be written: {why}"));
        }
        status
    }

    /// The checker's file arguments, and the rules that apply to the INPUT file.
    fn prepare(&self) -> Result<(Call<'_>, Rules), Failure> {
        let problem = self.flags.problem().map_err(Failure::new)?;
        self.page.check_writable().map_err(Failure::new)?;
        let call = self.protocol.call(&self.files)?;
        Ok((call, problem.rules_for(call.input).map_err(Failure::new)?))
    }

    fn conclude(&self, examination: &Examination) -> ExitCode {
        let status = announce(examination, self.protocol, self.json);
        if examination.verdict.code() != Code::Accepted {
            hints::for_files(&self.files).into_iter().for_each(cli::note);
        }
        status
    }
}

/// Prints the verdict and returns its exit status. A failure to print does not change the status.
pub fn announce(examination: &Examination, protocol: Protocol, as_json: bool) -> ExitCode {
    let verdict = &examination.verdict;
    let line = first_line(verdict);
    cli::note(&line);
    if io::stderr().is_terminal() && verdict.rejection().is_some() {
        let attempt = Attempt::from(examination.clone());
        let explanation = Explanation::of_run(&attempt, Audience::User);
        cli::note(terminal::evidence(&explanation, terminal::LAST_MOVES).trim_end());
    }
    if as_json {
        let json = json!({
            "verdict": verdict.code(),
            "message": verdict.to_string(),
            "case": verdict.case(),
            "line": verdict.line(),
        });
        drop(cli::print(format_args!("{json}\n")));
    } else if Handle::stdout().ok() != Handle::stderr().ok() {
        // DMOJ, Hydro and oj show standard output, while the other judges show standard error. So
        // the line goes to both, unless they end in the same place.
        drop(cli::print(line + "\n"));
    }
    ExitCode::from(protocol.exit_status(verdict.code()))
}
