//! `jugs-check judge`: build programs, run them on tests and check them.

use crate::FAIL;
use crate::judging::{JudgingFlags, MOST_REPLAYS, tell_of_missing_sanitizers};
use crate::reproduce::suggest_fix;
use anyhow::ensure;
use clap::ArgMatches;
use jugs::check::Code;
use jugs::text::{counted, printable};
use jugs::toolkit::cli::{self, DescribesProblem, ProgramFlags};
use jugs::toolkit::files::{self, is_standard_stream, shown};
use jugs::toolkit::judge::{Judge, Judged, MARGIN, Results, Roster};
use jugs::toolkit::{interrupt, package, report};
use std::path::PathBuf;
use std::process::ExitCode;

pub const ABOUT: &str = "Compile programs, run them on tests in a sandbox and check their answers";

const EXAMPLES: &str = "\
Examples:
  jugs-check judge sol.cpp                       judge a program on the built-in suite
  jugs-check judge class/ --csv grades.csv       judge every program in a folder
  jugs-check judge sol.py --tests data/          use the *.in files below data/
  jugs-check judge submissions/ --expect         check each against its folder's name
  jugs-check judge --project hw3.zip             judge a folder or zip as one program
  jugs-check judge --problem jugs.toml --expect  check the setter's solutions and time limit
  jugs-check judge --cmd 'pypy3 sol.py'          run a command line
  CXXFLAGS=-std=c++11 jugs-check judge sol.cpp   allow only this standard

Exit status: 0 if nothing is wrong, 1 if a program is rejected or misses --expect, 3 for FAIL.";

const MOST_SKIPPED_NAMED: usize = 10;

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct JudgeCommand {
    /// A source file, an executable, or a
    /// folder of them
    #[arg(value_name = "PROGRAM", required_unless_present_any = ["cmd", "project", "expect"])]
    programs: Vec<PathBuf>,

    /// Check that each program gets the verdict that its folder names, such as accepted or
    /// wrong_answer. Without a PROGRAM, check the problem file's solutions
    #[arg(long)]
    expect: bool,

    /// List every test, and explain every rejection in full
    #[arg(long, short, help_heading = "Results")]
    verbose: bool,

    /// Print the results as JSON
    #[arg(long, help_heading = "Results", hide_short_help = true)]
    json: bool,

    /// Write a CSV file with a row for each program; - prints it in place of the table
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    csv: Option<PathBuf>,

    /// Write a page with every verdict, and a replay of each wrong answer
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    html: Option<PathBuf>,

    /// Replace an existing file
    #[arg(long, help_heading = "Results", hide_short_help = true)]
    force: bool,

    #[command(flatten)]
    other_programs: ProgramFlags,

    #[command(flatten)]
    judging: JudgingFlags,
}

type Format = fn(&Results) -> String;

impl JudgeCommand {
    /// `given` has the arguments as the user gave them.
    pub fn run(self, given: &ArgMatches) -> anyhow::Result<ExitCode> {
        self.check_reports()?;
        let (running, problem) = (&self.judging.running, self.judging.problem()?);
        let programs = self.other_programs.submissions(self.programs.clone())?;
        let of_the_setter = programs.is_empty();
        ensure!(
            !of_the_setter || running.file().is_some(),
            "--expect needs a PROGRAM, or a --problem whose solutions it can judge"
        );
        let roster = match of_the_setter {
            true => Roster::of_solutions(&problem, package::solutions_of(&problem)?)?,
            false => Roster::find(programs, self.expect, &running.allow_read)?,
        };
        tell_of_skipped(&roster.skipped);
        let tests = match self.judging.own_tests(&problem)? {
            Some(tests) => tests,
            None => problem.tests()?.into(),
        };
        let builder = running.builder_for_own_code(&problem)?;
        let evidence = if self.html.is_some() { MOST_REPLAYS } else { 0 };
        let class =
            self.judging.with_judge(&builder, &problem, &tests, &self.programs, |judge| {
                Judge { timing: of_the_setter, evidence, ..judge }.class(&roster.entries)
            })?;
        tell_of_missing_sanitizers(&class);

        let failed = class.submissions.iter().any(|judged| judged.code() == Code::Fail);
        let rejected = !class.submissions.iter().all(Judged::is_as_wanted);
        let delivered = self.deliver(&class)?;
        if class.timing.is_some_and(|timing| timing.is_tight(problem.limits.time)) {
            cli::note(format_args!(
                "warning: the time limit is at most {MARGIN} times the slowest accepted run, so a \
                 right program may break it on a slower judge; raise `time-limit`"
            ));
        }
        let is_for_people = !self.json && !self.reports().any(|(path, _)| is_standard_stream(path));
        for judged in
            class.submissions.iter().filter(|judged| is_for_people && !judged.is_as_wanted())
        {
            if judged.insights.written_for().is_none()
                && suggest_fix(&judged.submission, judged.code(), &judged.choice, given, &builder)
            {
                break;
            }
        }
        Ok(ExitCode::from(if failed || !delivered { FAIL } else { rejected.into() }))
    }

    fn reports(&self) -> impl Iterator<Item = (&PathBuf, Format)> {
        let all =
            [(&self.csv, report::judge::csv as Format), (&self.html, report::html::class_page)];
        all.into_iter().filter_map(|(path, format)| Some((path.as_ref()?, format)))
    }

    fn check_reports(&self) -> anyhow::Result<()> {
        let mut taken = Vec::from_iter(self.json.then(|| PathBuf::from("-")));
        for (path, _) in self.reports() {
            let mut place = path.clone();
            if !is_standard_stream(path) {
                files::check_writable(path, self.force)?;
                place = std::path::absolute(path)?;
            }
            let name = printable(&path.to_string_lossy());
            ensure!(!taken.contains(&place), "two kinds of results would both go to `{name}`");
            taken.push(place);
        }
        Ok(())
    }

    /// Writes and prints the results, and returns whether all of that succeeded. If one result
    /// cannot be written, the others still are.
    fn deliver(&self, class: &Results) -> anyhow::Result<bool> {
        let (printed, saved): (Vec<_>, Vec<_>) =
            self.reports().partition(|(path, _)| is_standard_stream(path));
        // Files come first, as a pager may keep us waiting.
        let save = |(path, format): (&PathBuf, Format)| {
            Ok(files::write_file(path, format(class).as_bytes(), self.force)?)
        };
        let mut outcomes: Vec<anyhow::Result<()>> = saved.into_iter().map(save).collect();
        interrupt::check()?;
        outcomes.push(cli::print_result(match printed.first() {
            Some((_, format)) => format(class),
            None if self.json => report::judge::json(class),
            None => report::judge::terminal(class, self.verbose),
        }));
        let errors = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        errors.for_each(|error| cli::note(format_args!("error: {error:#}")));
        Ok(outcomes.iter().all(Result::is_ok))
    }
}

/// Names the files that were skipped, so that a source saved as `sol.cpp.txt` is not overlooked.
fn tell_of_skipped(skipped: &[PathBuf]) {
    if skipped.is_empty() {
        return;
    }
    let mut names: Vec<_> =
        skipped.iter().take(MOST_SKIPPED_NAMED).map(|path| shown(path)).collect();
    names.extend((skipped.len() > names.len()).then(|| "...".to_owned()));
    let count = counted(skipped.len() as u64, "file");
    cli::note(format_args!(
        "note: skipped {count}, neither source nor executable: {}",
        names.join(", ")
    ));
}
