//! `jugs-gen audit`.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use jugs::check::{Code, Rules, check};
use jugs::generate;
use jugs::text::{CaseReader, counted};
use jugs::toolkit::cli::{self, AuditFlags, DescribesProblem};
use jugs::toolkit::files::shown;
use jugs::toolkit::problem::{Problem, Stored, find_tests};
use jugs::toolkit::report::audit::{self, Faults};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  jugs-gen audit tests                        every *.in below a folder
  jugs-gen audit p.zip                        a package of ours, under its own rules
  jugs-gen --count 1000 | jugs-gen audit -    what random data misses
  jugs-gen audit tests --shortest --json      for a judge that wants shortest answers, as JSON";

/// Show which mistakes some test data would miss, and check its answer files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Audit {
    /// Files, folders or zips with *.in files, or packages of ours; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: AuditFlags,
}

impl Audit {
    /// The problem of `--problem`, or else that of a package among the paths. Flags override either.
    fn problem(&self) -> Result<Problem> {
        let given = self.flags.problem()?;
        let mut packages = Vec::new();
        for path in self.paths.iter().filter(|_| self.flags.file().is_none()) {
            if let Some(package) = Problem::of_package(path)? {
                packages.push(package.overridden_by(given.choices)?);
            }
        }
        let demands = |package: &Problem| {
            let Rules { shortest, exact, .. } = package.rules;
            (package.domain, package.max_cases, shortest || exact)
        };
        ensure!(
            packages.iter().map(demands).all_equal(),
            "these packages have different constraints or rules; audit each alone, or choose with --problem"
        );
        Ok(packages.into_iter().next().unwrap_or(given))
    }

    pub fn run(self) -> Result<ExitCode> {
        let problem = self.problem()?;
        let mut audit = generate::Audit::new(problem.domain, problem.max_cases)?
            .for_checker(problem.rules.shortest || problem.rules.exact);
        let mut faults = Faults::default();
        let group_of = problem.group_finder();
        for path in &self.paths {
            let (tests, left_out) = find_tests(path)?;
            cli::warn(left_out);
            for test in tests {
                faults.invalid_cases += add_input(&problem, &mut audit, &test.input)?;
                if let Some(answer) = &test.answer {
                    let is_right = is_right(group_of(&test.input), &test.input, answer)?;
                    faults.answer_files += 1;
                    faults.wrong_answer_files += u64::from(!is_right);
                }
            }
        }
        cli::print_result(match self.json {
            true => audit::json(&audit, faults),
            false => audit::text(&audit, faults),
        })?;
        let is_sound = audit.gaps() == 0 && faults.invalid_cases + faults.wrong_answer_files == 0;
        Ok(ExitCode::from(u8::from(!is_sound)))
    }
}

/// Adds the cases of `input` to `audit`. Returns how many are invalid, and reports the first.
fn add_input(problem: &Problem, audit: &mut generate::Audit, input: &Stored) -> Result<u64> {
    let name = shown(&input.path);
    let mut cases = CaseReader::for_edition(input.open()?, problem.edition(), problem.rules.goal);
    let (mut invalid, mut first) = (0, None);
    while let Some(case) = cases.next() {
        let case = case.with_context(|| name.clone())?;
        // A group may allow more than the problem does, such as C = 0.
        if let Err(violation) = audit.add(case)
            && !problem.groups.iter().any(|group| group.problem.domain.contains(case))
        {
            first.get_or_insert((cases.line(), violation));
            invalid += 1;
        }
    }
    audit.end_file();
    if let Some((line, violation)) = first {
        let count = counted(invalid, "invalid case");
        cli::note(format_args!("error: {name}: line {line}: {violation}; {count} not counted"));
    }
    Ok(invalid)
}

/// Whether the checker would take `answer` as the jury's. If not, this prints why.
fn is_right(problem: &Problem, input: &Stored, answer: &Stored) -> Result<bool> {
    let mut rules = problem.rules;
    // The checker reads the jury's answer leniently. --exact is off, because it would compare that
    // answer with the reference solver's.
    (rules.lenient, rules.exact) = (true, false);
    let verdict = check(input.open()?, answer.open()?, rules);
    if verdict.code() != Code::Accepted {
        cli::note(format_args!("error: {}: {verdict}", shown(&answer.path)));
    }
    Ok(verdict.code() == Code::Accepted)
}
