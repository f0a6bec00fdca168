//! The one description of the problem that every command takes.
//!
//! A user's [`Choices`] are all optional, and come from the flags and from the problem file.
//! [`Problem::new`] fills in whatever was not chosen. It is the only place that knows the defaults,
//! and how one choice implies another. A scored problem has [`Group`]s, each of which is a smaller
//! problem of its own.

mod choices;
mod credits;
mod read;
mod score;
mod table;
mod test_data;
mod test_files;
mod write;

pub use choices::{ChoiceError, Choices, flags_of, parse_size, parse_time, set};
pub use credits::{Credits, License, ShortText, StatementLanguage};
pub use score::{GroupScore, Score};
pub use test_data::ProblemTest;
pub use test_files::{Stored, TestFile, find_tests};
pub use write::first_file;

use crate::check::Rules;
use crate::edition::Edition;
use crate::generate::{Domain, SUITE_SEED};
use crate::simulator::Case;
use crate::toolkit::files::Unpacked;
use crate::toolkit::process::Limits;
use std::path::{Path, PathBuf};
use table::FileLine;

/// The name of the problem file in a package, and the default name for `jugs-gen init`.
pub const FILE_NAME: &str = "jugs.toml";
/// The newest format of problem files that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

/// What an answer must do, which cases may be asked, and what a program may use.
#[derive(Clone, Debug)]
pub struct Problem {
    pub rules: Rules,
    /// The valid cases, and the bound on a test's total. Under `--exact` the cases are tie-free,
    /// since only one answer to a tied case would be accepted.
    pub domain: Domain,
    /// The most cases in a test that we generate or package.
    pub max_cases: usize,
    /// What one run of a program may use.
    pub limits: Limits,
    /// The user's choices, from which the fields above were derived.
    pub choices: Choices,
    /// The scored groups. Without any, the problem is pass or fail.
    pub groups: Vec<Group>,
    /// What a package says about the problem and its setter.
    pub credits: Credits,
    /// The setter's own story, as Markdown with LF line ends.
    pub statement: Option<String>,
    /// The file that holds that story.
    pub statement_path: Option<PathBuf>,
    /// The folder of the problem file. Paths in that file are relative to this folder.
    pub folder: PathBuf,
    /// The folder of the setter's solutions, which are in folders named for their verdicts.
    pub solutions: Option<PathBuf>,
    /// What the user should be told about the tests: the files that were left out.
    pub warnings: Vec<String>,
    pub test_source: TestSource,
    own_tests: Vec<TestFile>,
    /// The package that the problem was read from. A zip stays unpacked as long as this exists.
    package: Option<Unpacked>,
}

/// Where the secret tests of a problem or a group come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestSource {
    /// A suite that is made from the seed, and any tests that the key `tests` adds.
    Generated,
    /// Only the tests of `--tests`.
    Folder,
    /// Only the tests that a package's problem file lists.
    Package,
}

/// Tests that earn their points only if all of them pass.
#[derive(Clone, Debug)]
pub struct Group {
    /// The name as the setter wrote it. It is one short line.
    pub name: String,
    /// The name in characters that every judge allows in a path. No other group has the same.
    pub folder: String,
    /// At least 1.
    pub points: u32,
    /// The rules and constraints that hold for the group's tests.
    pub problem: Problem,
    /// The keys that the group itself sets. It inherits the others.
    choices: Choices,
    /// Where the problem file has the group. The default groups of `grade` are in no file.
    heading: Option<FileLine>,
}

impl Problem {
    /// The indices of the [default groups](Problem::with_default_groups) in which a teacher's own
    /// tests take the place of the generated ones.
    pub const GROUPS_OF_OWN_TESTS: &[usize] = &[1, 2];

    /// The problem that `choices` describe.
    pub fn new(choices: Choices) -> Result<Problem, ChoiceError> {
        let edition = choices.edition.unwrap_or_default();
        choices.check()?;
        let (rules, domain) = (Rules::for_edition(edition), Domain::for_edition(edition));
        let limits = Limits::default();
        let rules = Rules {
            edition,
            goal: choices.goal.unwrap_or(rules.goal),
            shortest: choices.shortest.unwrap_or(rules.shortest),
            exact: choices.exact.unwrap_or(rules.exact),
            lenient: choices.lenient.unwrap_or(rules.lenient),
        };
        let domain = Domain {
            edition,
            goal: rules.goal,
            max: choices.max.unwrap_or(domain.max),
            allow_zero: choices.allow_zero.unwrap_or(domain.allow_zero),
            tie_free: choices.tie_free == Some(true) || rules.exact,
            max_total: choices.max_total,
        };
        let limits = Limits {
            time: choices.time_limit.unwrap_or(limits.time),
            memory: choices.memory_limit.unwrap_or(limits.memory),
            output: choices.output_limit.unwrap_or(limits.output),
        };
        Ok(Problem {
            rules,
            domain,
            max_cases: choices.max_cases.unwrap_or(edition.definition().max_cases),
            limits,
            choices,
            groups: Vec::new(),
            credits: Credits::default(),
            statement: None,
            statement_path: None,
            folder: ".".into(),
            solutions: None,
            warnings: Vec::new(),
            test_source: TestSource::Generated,
            own_tests: Vec::new(),
            package: None,
        })
    }

    /// The same problem, with `choices` overriding its own. A group's own keys still win.
    pub fn overridden_by(self, choices: Choices) -> Result<Problem, ChoiceError> {
        let choices = choices.or(self.choices);
        self.with_choices(choices)
    }

    /// The same problem, with `choices` filling in whatever it leaves unset.
    pub fn defaulting_to(self, choices: Choices) -> Result<Problem, ChoiceError> {
        let choices = self.choices.or(choices);
        self.with_choices(choices)
    }

    fn with_choices(mut self, choices: Choices) -> Result<Problem, ChoiceError> {
        self.apply(choices)?;
        for group in &mut self.groups {
            group.problem.apply(group.choices.or(choices))?;
        }
        Ok(self.with_room_for_own_tests())
    }

    fn apply(&mut self, choices: Choices) -> Result<(), ChoiceError> {
        let Problem { rules, domain, max_cases, limits, .. } = Problem::new(choices)?;
        (self.rules, self.domain, self.max_cases) = (rules, domain, max_cases);
        (self.limits, self.choices) = (limits, choices);
        Ok(())
    }

    /// The problem with the groups that `grade` scores by, unless it has groups of its own. The
    /// groups `small` and `large` accept any valid answer in any layout, while the group `rules`
    /// applies the problem's own rules.
    #[must_use]
    pub fn with_default_groups(mut self) -> Problem {
        if !self.groups.is_empty() {
            return self;
        }
        // Where only a length is printed, no answer but the shortest is valid.
        let lists_moves = self.edition().definition().answer.moves.is_some();
        let any_answer = Choices {
            shortest: lists_moves.then_some(false),
            exact: Some(false),
            lenient: Some(true),
            ..Choices::default()
        };
        let small = Choices { max: Some(self.domain.max.min(20)), ..any_answer };
        let secret = Vec::from_iter(self.own_tests.extract_if(.., |file| !file.is_sample));
        for (name, points, choices, test_source, own_tests) in [
            ("small", 30, small, TestSource::Generated, Vec::new()),
            ("large", 50, any_answer, self.test_source, secret.clone()),
            ("rules", 20, Choices::default(), self.test_source, secret),
        ] {
            let problem =
                Problem::new(choices.or(self.choices)).expect("every edition takes these");
            let problem = Problem { test_source, own_tests, ..problem };
            let (name, folder) = (name.into(), name.into());
            self.groups.push(Group { name, folder, points, problem, choices, heading: None });
        }
        self.with_room_for_own_tests()
    }

    /// The problem itself, and then each group's problem.
    pub fn with_groups(&self) -> impl Iterator<Item = &Problem> {
        [self].into_iter().chain(self.groups.iter().map(|group| &group.problem))
    }

    /// The input files of the tests that are not generated, with those of the groups.
    pub fn own_inputs(&self) -> impl Iterator<Item = &Path> {
        self.with_groups().flat_map(|problem| &problem.own_tests).map(|file| &*file.input.path)
    }

    /// Whether a checker must know which group a test is in.
    pub fn groups_differ_in_rules(&self) -> bool {
        self.groups.iter().any(|group| group.problem.rules != self.rules)
    }

    /// The rules and constraints of the group with this index, or the problem's own for `None`.
    pub fn of_group(&self, group: Option<usize>) -> &Problem {
        group.map_or(self, |index| &self.groups[index].problem)
    }

    /// Fails if there are groups, as the tests of `--tests` would belong to none of them.
    pub fn refuse_groups_beside_tests_flag(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.groups.is_empty(),
            "--tests cannot be used with a problem that has groups, as its tests would belong to \
             none; give a group the key `tests` instead"
        );
        Ok(())
    }

    pub fn edition(&self) -> Edition {
        self.rules.edition
    }

    /// The seed for the random cases of the generated tests.
    pub fn seed(&self) -> u64 {
        self.choices.seed.unwrap_or(SUITE_SEED)
    }

    /// The most cases that a program may be given in one run, if the edition's programs may rely on
    /// a limit. A user's test with more must be split into several runs.
    pub fn most_cases_in_a_run(&self) -> Option<usize> {
        self.edition().definition().input.limits_cases().then_some(self.max_cases)
    }

    /// The cases of a user's file, split into runs if the edition limits the cases per run.
    pub fn runs<'a>(&self, cases: &'a [Case]) -> impl Iterator<Item = &'a [Case]> + use<'a> {
        cases.chunks(self.most_cases_in_a_run().unwrap_or(usize::MAX))
    }

    /// The cases that a user's own tests may hold without a warning. Ties are excluded only by
    /// `--tie-free` itself, because the user's answer files can settle a tie under `--exact`. The
    /// total is bounded only if `--max-total` was given.
    pub fn domain_of_own_tests(&self) -> Domain {
        let tie_free = self.choices.tie_free == Some(true);
        Domain { tie_free, max_total: self.choices.max_total, ..self.domain }
    }

    /// `path` as the user knows it: a file that was unpacked from the problem's zip is named as if
    /// the zip were a folder.
    pub fn path_to_show(&self, path: &Path) -> PathBuf {
        self.package.as_ref().map_or_else(|| path.to_owned(), |zip| zip.path_to_show(path))
    }
}

impl Default for Problem {
    fn default() -> Problem {
        Problem::new(Choices::default()).expect("the defaults agree with each other")
    }
}
