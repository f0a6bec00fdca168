//! The tests of a problem: generated ones, the setter's own, or those of a package.
//!
//! Most judges cannot tell a checker which group a test is in, so the packaged checker knows a test
//! by its cases. So the groups get different inputs, unless a setter's own test cannot be varied.

use super::table::FileLine;
use super::test_files::{Stored, TestFile, find_tests};
use super::{Problem, TestSource};
use crate::check::Rules;
use crate::generate::{self, Domain, Share, Violation, total};
use crate::simulator::Case;
use crate::text::{CaseReader, printable};
use crate::toolkit::files::{self, shown};
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

/// How many ways are tried to make an input differ from those of the other groups.
const MOST_VARIATIONS: usize = 200;

/// One test of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemTest {
    /// Such as `sample/1` or `secret/large/04-lengths`. A packaged test is named by its path.
    pub name: String,
    /// At least one case.
    pub cases: Vec<Case>,
    /// The index of its group. A sample has none, nor has any test of a problem without groups.
    pub group: Option<usize>,
    pub is_sample: bool,
}

/// The name and the cases of a test.
type Named = (String, Vec<Case>);

/// The inputs so far, each with its group.
type Owners = HashMap<Vec<Case>, Option<usize>>;

impl Problem {
    /// The samples, and then the secret tests, group by group.
    pub fn tests(&self) -> Result<Vec<ProblemTest>> {
        let mut tests = self.samples()?;
        let mut owners = Owners::from_iter(tests.iter().map(|test| (test.cases.clone(), None)));
        let mut groups = Vec::from_iter((0..self.groups.len()).map(Some));
        if groups.is_empty() {
            groups.push(None);
        }
        // Groups with a small `max` have the fewest possible inputs, so they choose first.
        groups.sort_by_key(|&group| self.of_group(group).domain.max);
        // The setter's tests claim their inputs before any generated test does. On a clash it is
        // then the generated test that is changed.
        let own = groups.iter().map(|&group| self.own_secret_tests(group, &mut owners));
        let own: Vec<_> = own.collect::<Result<_>>()?;
        for (group, own) in groups.into_iter().zip(own) {
            let secret = match self.of_group(group).test_source {
                TestSource::Generated => self.generated_tests(group, own, &mut owners)?,
                TestSource::Folder | TestSource::Package => own,
            };
            if let Some(heading) = self.heading_of(group).filter(|_| secret.is_empty()) {
                return Err(heading.error("this group has no test that is not also a sample or in another group; raise its `max`"));
            }
            let test = |(name, cases)| ProblemTest { name, cases, group, is_sample: false };
            tests.extend(secret.into_iter().map(test));
        }
        tests.sort_by_key(|test| (!test.is_sample, test.group));
        Ok(tests)
    }

    /// The same problem with the tests of `--tests PATH` in place of its own. The files that were
    /// left out are named in [`Problem::warnings`].
    pub fn with_tests(mut self, path: &Path) -> Result<Problem> {
        self.refuse_groups_beside_tests_flag()?;
        let (mut files, left_out) = find_tests(path)?;
        if let [file] = &mut files[..]
            && file.input.path == path
        {
            // The folders in the path of a single file say nothing about the test.
            file.name = last_part(&file.name).to_owned();
            file.input.buffer()?;
        }
        ensure!(
            files.iter().any(|file| !file.is_sample),
            "{} holds only samples; a package also needs a test without `sample` in its path",
            shown(path)
        );
        (self.own_tests, self.test_source) = (files, TestSource::Folder);
        self.warnings = Vec::from_iter(left_out);
        let choices = self.choices;
        Ok(self.with_choices(choices)?)
    }

    /// The rules for checking an answer to the case file `input`. If a test has the same cases, its
    /// group's rules apply, as in the packaged checker. Otherwise the group whose folder holds the
    /// file decides, and failing that the problem's own rules apply.
    pub fn rules_for(&self, input: &Path) -> Result<Rules> {
        if !self.groups_differ_in_rules() {
            return Ok(self.rules);
        }
        ensure!(
            !files::is_standard_stream(input) && (input.is_file() || !input.exists()),
            "{}: it must be a regular file, because it is read twice to find its group",
            shown(input)
        );
        let tests = self.tests()?;
        let longest = tests.iter().map(|test| test.cases.len()).max().unwrap_or(0);
        // If the file cannot be read, the checker will say why.
        let Ok(file) = files::open(input) else { return Ok(self.rules) };
        let cases = self.first_cases(file, longest + 1);
        let known = tests.iter().find(|test| test.cases == cases);
        Ok(self
            .of_group(known.map_or_else(|| self.group_of_folder(input), |test| test.group))
            .rules)
    }

    /// A function that gives the rules and constraints for a stored input. They are those of the
    /// group that has these cases among its own tests, or else of the group whose folder holds the
    /// file, or else the problem's own.
    pub fn group_finder<'a>(&'a self) -> impl Fn(&Stored) -> &'a Problem {
        let mut owners = Owners::new();
        for (index, group) in self.groups.iter().enumerate() {
            for file in &group.problem.own_tests {
                let Ok(cases) = file.input.cases(self.domain, |_| None) else { continue };
                owners.entry(cases).or_insert(Some(index));
            }
        }
        let longest = owners.keys().map(Vec::len).max();
        move |input| {
            let longest = longest.filter(|_| input.can_be_read_twice());
            let cases =
                longest.and_then(|most| Some(self.first_cases(input.open().ok()?, most + 1)));
            let owner = cases.and_then(|cases| *owners.get(&cases)?);
            self.of_group(owner.or_else(|| self.group_of_folder(&input.path)))
        }
    }

    fn first_cases(&self, input: impl Read, most: usize) -> Vec<Case> {
        let cases = CaseReader::for_edition(input, self.edition(), self.rules.goal);
        cases.take(most).map_while(Result::ok).collect()
    }

    /// The group in whose folder the file `path` lies, as `suite` and `package` name the folders.
    fn group_of_folder(&self, path: &Path) -> Option<usize> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent()?.file_name()?.to_str()?;
        let numbered = |index: usize| format!("{:02}-{}", index + 1, self.groups[index].folder);
        let plain = self.groups.iter().position(|group| group.folder == folder);
        plain.or_else(|| (0..self.groups.len()).find(|&index| numbered(index) == folder))
    }

    /// If `max-total` was not given, raises it to the total of the setter's heaviest test. A test
    /// that cannot be read is skipped here, and reported when the tests are needed.
    pub(super) fn with_room_for_own_tests(mut self) -> Problem {
        let totals = self.with_groups().filter_map(|problem| {
            let limit = problem.domain.total_limit();
            let files = problem.own_tests.iter().filter(|_| problem.choices.max_total.is_none());
            let cases = files.filter_map(|file| file.input.cases(problem.domain, |_| None).ok());
            let heaviest = cases.filter_map(|cases| problem.runs(&cases).map(total).max()).max();
            heaviest.filter(|&heaviest| heaviest > limit)
        });
        let Some(heaviest) = totals.max() else { return self };
        let raise = |problem: &mut Problem| {
            if problem.choices.max_total.is_none() && problem.domain.total_limit() < heaviest {
                problem.domain.max_total = Some(heaviest);
            }
        };
        self.groups.iter_mut().for_each(|group| raise(&mut group.problem));
        raise(&mut self);
        self
    }

    /// The usual samples, and then the setter's own. The samples of a package or of `--tests` take
    /// the place of the usual ones.
    fn samples(&self) -> Result<Vec<ProblemTest>> {
        let mut own = Vec::new();
        for problem in self.with_groups() {
            for file in problem.own_tests.iter().filter(|file| file.is_sample) {
                // A package does not say which group a sample came from, so any group may allow it.
                let mut readings = self.with_groups().map(|group| group.read_own_test(file));
                let allowed = readings.find(Result::is_ok);
                own.extend(allowed.unwrap_or_else(|| problem.read_own_test(file))?);
            }
        }
        let samples = match self.test_source {
            TestSource::Package => own,
            TestSource::Folder if !own.is_empty() => own,
            TestSource::Folder | TestSource::Generated => {
                self.domain.check()?;
                let usual = generate::samples(self.domain, self.max_cases).into_iter();
                let mut samples = Vec::from_iter(usual.map(|test| (test.name, test.cases)));
                for (_, cases) in own {
                    if samples.iter().all(|(_, other)| *other != cases) {
                        samples.push((format!("sample/{}", samples.len() + 1), cases));
                    }
                }
                samples
            }
        };
        let test = |(name, cases)| ProblemTest { name, cases, group: None, is_sample: true };
        Ok(samples.into_iter().map(test).collect())
    }

    fn own_secret_tests(&self, group: Option<usize>, owners: &mut Owners) -> Result<Vec<Named>> {
        let (problem, mut tests) = (self.of_group(group), Vec::new());
        for file in problem.own_tests.iter().filter(|file| !file.is_sample) {
            for (name, cases) in problem.read_own_test(file)? {
                if let Some(cases) = self.claim(&cases, group, owners) {
                    tests.push((name, cases));
                } else if self.of_group(owners[&cases]).rules != problem.rules {
                    let other = owners[&cases].map_or("a sample".into(), |index| {
                        format!("the group \"{}\"", printable(&self.groups[index].name))
                    });
                    bail!(
                        "{}: {other} has the same input under other checking flags, so a judge's checker could not tell which apply; change or remove this test",
                        shown(&file.input.path)
                    );
                } else if owners[&cases] != group {
                    // The rules are the same, so the checker need not tell the two tests apart.
                    tests.push((name, cases));
                }
            }
        }
        Ok(tests)
    }

    /// The group's suite, followed by its `own` tests, all under their final names.
    fn generated_tests(
        &self,
        group: Option<usize>,
        own: Vec<Named>,
        owners: &mut Owners,
    ) -> Result<Vec<Named>> {
        let Problem { domain, max_cases, .. } = *self.of_group(group);
        let seed = self.seed().wrapping_add(group.unwrap_or(0) as u64);
        let share = Share {
            groups: self.groups.len().max(1),
            is_taken: &|case| owners.contains_key(&[case][..]),
        };
        let drafts = generate::secret_tests(domain, max_cases, seed, share).map_err(|why| {
            self.heading_of(group).map_or(why.into(), |heading| heading.error(why))
        })?;
        let claimed = drafts.into_iter().filter_map(|(topic, cases)| {
            Some((topic.to_owned(), self.claim(&cases, group, owners)?))
        });
        let own = own.into_iter().map(|(name, cases)| (last_part(&name).to_owned(), cases));
        let folder =
            group.map_or("secret".into(), |index| format!("secret/{}", self.groups[index].folder));
        let tests = generate::numbered(&folder, claimed.chain(own).collect());
        Ok(tests.into_iter().map(|test| (test.name, test.cases)).collect())
    }

    /// Claims `cases` as an input of `group`, and returns the input. If another group has that
    /// input, a small case is added or, if there is no room for one, the cases are reordered.
    /// Returns `None` if no such change is possible, or if `group` itself has the input already.
    fn claim(
        &self,
        cases: &[Case],
        group: Option<usize>,
        owners: &mut Owners,
    ) -> Option<Vec<Case>> {
        // Inputs must differ between groups only for a package's checker. Groups that come from no
        // problem file need no such checker, so their inputs stay as they are.
        if self.heading_of(group).is_none() {
            return Some(cases.to_vec());
        } else if owners.get(cases) == Some(&group) {
            return None;
        }
        let Problem { domain, max_cases, .. } = *self.of_group(group);
        let small = Domain { allow_zero: false, ..domain }.smallest_first().take(MOST_VARIATIONS);
        let longer = small.map(|case| [cases, &[case]].concat());
        let longer = longer.take_while(|cases| domain.fits(cases, max_cases));
        let rotated =
            (1..cases.len()).take(MOST_VARIATIONS).map(|at| [&cases[at..], &cases[..at]].concat());
        let mut variations = [cases.to_vec()].into_iter().chain(longer).chain(rotated);
        let free = variations.find(|cases| !owners.contains_key(cases))?;
        owners.insert(free.clone(), group);
        Some(free)
    }

    fn heading_of(&self, group: Option<usize>) -> Option<&FileLine> {
        self.groups[group?].heading.as_ref()
    }

    /// The tests in a setter's file, which must keep the constraints.
    fn read_own_test(&self, file: &TestFile) -> Result<Vec<Named>> {
        let cases = file.input.cases(self.domain, |case| match self.domain.violation(case)? {
            Violation::Tied if self.rules.exact => {
                Some("the case has two shortest answers, and --exact would reject one".into())
            }
            violation => Some(violation.to_string()),
        })?;
        let (path, max_cases) = (shown(&file.input.path), self.max_cases);
        // A package's tests are known by their paths, so they are never split.
        let runs = match self.test_source {
            TestSource::Package => vec![&cases[..]],
            _ => self.runs(&cases).collect(),
        };
        let test = |cases: &[Case]| {
            ensure!(
                cases.len() <= max_cases,
                "{path}: more than {max_cases} cases, which is the most that the statement allows; split the file or raise --max-cases"
            );
            let (total, limit) = (total(cases), self.domain.total_limit());
            ensure!(
                total <= limit,
                "{path}: the larger capacities add up to {total}, but the statement allows {limit}; split the file or raise --max-total"
            );
            Ok((file.name.clone(), cases.to_vec()))
        };
        runs.into_iter().map(test).collect()
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or(name)
}
