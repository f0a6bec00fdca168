//! The tests of a problem: generated ones, the setter's own, or those of a package.
//!
//! Most judges cannot tell a checker which group a test is in, so the packaged checker knows a test
//! by its cases. That works only if no two groups have the same input, which is arranged here.

use super::error::FileLine;
use super::{Problem, ProblemError};
use crate::check::Rules;
use crate::generate::{self, Share};
use crate::simulator::Case;
use crate::text::CaseReader;
use crate::toolkit::files::{self, FileError};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// How many ways are tried to make an input differ from those of the other groups.
const MOST_VARIATIONS: usize = 200;

/// One test of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemTest {
    /// Such as `sample/1` or `secret/large/04-lengths`. A package's test is named by its path
    /// there.
    pub name: String,
    /// At least one case.
    pub cases: Vec<Case>,
    /// The index of its group. A sample has none, nor has any test of a problem without groups.
    pub group: Option<usize>,
    /// Whether contestants are shown it.
    pub is_sample: bool,
}

/// The input files that a problem file names, for the top level or for one group.
#[derive(Clone, Debug, Default)]
pub(super) struct OwnTests {
    pub files: Vec<OwnTest>,
    /// Whether they take the place of the generated tests, as in a package, or are added to them.
    pub are_all: bool,
}

#[derive(Clone, Debug)]
pub(super) struct OwnTest {
    pub name: String,
    pub path: PathBuf,
    pub is_sample: bool,
}

impl OwnTests {
    /// Removes all but the samples, and returns what it removed.
    pub fn take_secret(&mut self) -> OwnTests {
        OwnTests { files: self.files.extract_if(.., |it| !it.is_sample).collect(), ..*self }
    }
}

/// The inputs so far, each with its group.
type Owners = HashMap<Vec<Case>, Option<usize>>;

impl Problem {
    /// The samples, and then the secret tests, group by group.
    pub fn tests(&self) -> Result<Vec<ProblemTest>, ProblemError> {
        let mut tests = self.samples()?;
        let mut owners = Owners::from_iter(tests.iter().map(|it| (it.cases.clone(), None)));
        let mut groups = Vec::from_iter((0..self.groups.len()).map(Some));
        groups.extend(groups.is_empty().then_some(None));
        // Groups with a small `max` have the fewest possible inputs, so they get theirs first.
        groups.sort_by_key(|&group| self.of_group(group).domain.max);
        // The setter's tests claim their inputs before any generated test does. On a clash it is
        // then the generated test that is changed.
        let own = groups.iter().map(|&group| self.own_secret_tests(group, &mut owners));
        let own: Vec<_> = own.collect::<Result<_, _>>()?;
        for (group, own) in groups.into_iter().zip(own) {
            let secret = match self.of_group(group).own_tests.are_all {
                true => own,
                false => self.generated_tests(group, own, &mut owners)?,
            };
            if let Some(place) = self.place_of(group).filter(|_| secret.is_empty()) {
                return Err(place.error("this group has no test that is not also a sample or in another group; raise its `max`"));
            }
            let test = |(name, cases)| ProblemTest { name, cases, group, is_sample: false };
            tests.extend(secret.into_iter().map(test));
        }
        tests.sort_by_key(|it| (!it.is_sample, it.group));
        Ok(tests)
    }

    /// The rules for checking an answer to the case file `input`: those of the group that has a
    /// test with these cases, or else the problem's own. The packaged checker decides in the same
    /// way.
    pub fn rules_for(&self, input: &Path) -> Result<Rules, ProblemError> {
        if self.groups.iter().all(|group| group.problem.rules == self.rules) {
            return Ok(self.rules);
        } else if files::is_standard_stream(input) || (input.exists() && !input.is_file()) {
            let cause = "it must be a regular file, because it is read twice to find its group";
            return Err(ProblemError::InFile(input.to_owned(), cause.into()));
        }
        let tests = self.tests()?;
        let longest = tests.iter().map(|it| it.cases.len()).max().unwrap_or(0);
        // If the file cannot be read, the checker will say why.
        let Ok(file) = files::open(input) else { return Ok(self.rules) };
        let cases = CaseReader::for_edition(file, self.edition(), self.rules.goal);
        let cases = Vec::from_iter(cases.take(longest + 1).map_while(Result::ok));
        Ok(self.of_group(tests.iter().find(|it| it.cases == cases).and_then(|it| it.group)).rules)
    }

    /// The group whose constraints hold for the input file `path`. That is the group which names
    /// the file, or whose folder it is in, as `suite` and `package` write them.
    pub fn group_of_file(&self, path: &Path) -> Option<usize> {
        let real = path.canonicalize().ok()?;
        let is_it = |own: &OwnTest| {
            own.path.file_name() == path.file_name()
                && own.path.canonicalize().is_ok_and(|it| it == real)
        };
        let folder = real.parent()?.file_name()?.to_str()?;
        let groups = || self.groups.iter();
        let by_name = groups().position(|group| group.problem.own_tests.files.iter().any(is_it));
        let numbered = |index: usize| format!("{:02}-{}", index + 1, self.groups[index].folder);
        by_name
            .or_else(|| groups().position(|group| group.folder == folder))
            .or_else(|| (0..self.groups.len()).find(|&index| numbered(index) == folder))
    }

    fn samples(&self) -> Result<Vec<ProblemTest>, ProblemError> {
        let mut samples = Vec::new();
        for own in self.own_tests.files.iter().filter(|it| it.is_sample) {
            samples.extend(self.read_test(own, None)?);
        }
        if !self.own_tests.are_all {
            self.domain.check()?;
            let generated = generate::samples(self.domain, self.max_cases);
            samples.extend(generated.into_iter().map(|it| (it.name, it.cases)));
        }
        let test = |(name, cases)| ProblemTest { name, cases, group: None, is_sample: true };
        Ok(samples.into_iter().map(test).collect())
    }

    fn own_secret_tests(
        &self,
        group: Option<usize>,
        owners: &mut Owners,
    ) -> Result<Vec<(String, Vec<Case>)>, ProblemError> {
        let mut tests = Vec::new();
        for own in self.of_group(group).own_tests.files.iter().filter(|it| !it.is_sample) {
            for (name, cases) in self.read_test(own, group)? {
                if let Some(cases) = self.claim(&cases, group, owners) {
                    tests.push((name, cases));
                } else if self.of_group(owners[&cases]).rules != self.of_group(group).rules {
                    let other = owners[&cases].map(|index| &self.groups[index].name);
                    let other =
                        other.map_or("a sample".into(), |name| format!("the group \"{name}\""));
                    let cause = format!(
                        "{other} has the same input under other checking flags, so a judge's checker could not tell which apply; change or remove this test"
                    );
                    return Err(ProblemError::InFile(self.path_to_show(&own.path), cause));
                }
            }
        }
        Ok(tests)
    }

    /// The group's suite, followed by its `own` tests, all under their final names.
    fn generated_tests(
        &self,
        group: Option<usize>,
        own: Vec<(String, Vec<Case>)>,
        owners: &mut Owners,
    ) -> Result<Vec<(String, Vec<Case>)>, ProblemError> {
        let Problem { domain, max_cases, .. } = *self.of_group(group);
        let seed = self.seed().wrapping_add(group.unwrap_or(0) as u64);
        let share = Share {
            groups: self.groups.len().max(1),
            is_taken: &|case| owners.contains_key(&[case][..]),
        };
        let drafts = generate::secret_tests(domain, max_cases, seed, share);
        let drafts =
            drafts.map_err(|why| self.place_of(group).map_or(why.into(), |it| it.error(why)))?;
        let claimed = drafts.into_iter().filter_map(|(topic, cases)| {
            Some((topic.to_owned(), self.claim(&cases, group, owners)?))
        });
        let folder =
            group.map_or("secret".into(), |index| format!("secret/{}", self.groups[index].folder));
        let tests = generate::numbered(&folder, claimed.chain(own).collect());
        Ok(tests.into_iter().map(|it| (it.name, it.cases)).collect())
    }

    /// Makes `cases` an input of `group` and returns it. If another group has it already, a small
    /// case is added or, if there is no room for one, the first cases move to the end. The result
    /// is `None` if no such change is possible, or if the group itself has the input already.
    fn claim(
        &self,
        cases: &[Case],
        group: Option<usize>,
        owners: &mut Owners,
    ) -> Option<Vec<Case>> {
        // Inputs must differ between groups only for a package's checker. Groups that come from no
        // problem file are never packaged, so their inputs stay as they are.
        if self.place_of(group).is_none() {
            return Some(cases.to_vec());
        } else if owners.get(cases) == Some(&group) {
            return None;
        }
        let Problem { domain, max_cases, .. } = *self.of_group(group);
        let room = if cases.len() < max_cases { MOST_VARIATIONS } else { 0 };
        let small = generate::Domain { allow_zero: false, ..domain }.smallest_first().take(room);
        let longer = small.map(|case| [cases, &[case]].concat());
        let rotated =
            (1..cases.len()).take(MOST_VARIATIONS).map(|at| [&cases[at..], &cases[..at]].concat());
        let mut variations = [cases.to_vec()].into_iter().chain(longer).chain(rotated);
        let free = variations.find(|it| !owners.contains_key(it))?;
        owners.insert(free.clone(), group);
        Some(free)
    }

    fn place_of(&self, group: Option<usize>) -> Option<&FileLine> {
        self.groups[group?].place.as_ref()
    }

    /// The cases of a setter's file, which must keep the constraints of `group`. Where the edition
    /// itself limits the cases in a test, a longer file becomes several tests.
    fn read_test(
        &self,
        own: &OwnTest,
        group: Option<usize>,
    ) -> Result<Vec<(String, Vec<Case>)>, ProblemError> {
        let (problem, file) = (self.of_group(group), self.path_to_show(&own.path));
        let source = files::open_regular(&own.path).map_err(FileError::at(&file))?;
        let mut reader = CaseReader::for_edition(source, self.edition(), self.rules.goal);
        let may_split = problem.most_cases_in_a_run().is_some() && !problem.own_tests.are_all;
        let mut cases = Vec::new();
        while let Some(case) = reader.next() {
            let case = case.map_err(|error| FileError::Cases(file.clone(), error))?;
            let cause = match problem.domain.violation(case) {
                Some(violation) => format!("`{case}` is not allowed: {violation}"),
                None if cases.len() == problem.max_cases && !may_split => {
                    format!(
                        "there are more than {} cases; split the file or raise `max-cases`",
                        problem.max_cases
                    )
                }
                None => {
                    cases.push(case);
                    continue;
                }
            };
            return Err(FileLine { file, line: reader.line() }.error(cause));
        }
        Ok(cases.chunks(problem.max_cases).map(|it| (own.name.clone(), it.to_vec())).collect())
    }
}
