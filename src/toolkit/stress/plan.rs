//! Which cases a stress test tries, and in what order.

use crate::generate::{Audit, Domain, suite, suite_without_random};
use crate::simulator::Case;
use crate::toolkit::problem::{Choices, Problem};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashSet;
use std::str::FromStr;
use std::time::Duration;

/// How long a search takes unless the user says otherwise.
const DEFAULT_BUDGET: Duration = Duration::from_secs(10);
/// Groups with different rules take turns at the random cases, with this many files each.
const FILES_IN_A_TURN: usize = 50;
/// After the edge classes, every case up to size `EXHAUSTIVE` is tried. Where files cannot be
/// joined, that size is lowered until the cases fit into `EXHAUSTIVE_RUNS` runs.
const EXHAUSTIVE: u32 = 30;
const EXHAUSTIVE_RUNS: u64 = 750;

/// One of several equal parts of the work. `Display` gives `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// This shard's part of `items`.
    fn of<I: Iterator>(self, items: I) -> impl Iterator<Item = I::Item> {
        items.skip(self.index).step_by(self.count)
    }

    fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index as u64).div_ceil(self.count as u64)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => {
                Ok(Shard { index: number - 1, count })
            }
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

/// The cases of a stress test.
#[derive(Clone, Debug)]
pub struct Plan {
    pub problem: Problem,
    /// Picks the random cases.
    pub seed: u64,
    pub shard: Shard,
    extent: Extent,
    /// How long the search takes if the user gives no budget.
    default_budget: Duration,
    /// `None` for the top level, then each group whose settings differ from all earlier groups'.
    groups: Vec<Option<usize>>,
    /// The tests that the diagnoses try.
    suite: Vec<File>,
    /// This shard's share of the tests that `judge` runs.
    judges_tests: Vec<File>,
    /// The edge classes and small cases that `judges_tests` lack. They run before the random cases.
    opening: Vec<File>,
}

/// When a search ends.
#[derive(Clone, Copy, Debug)]
enum Extent {
    /// When the user's `budget` or number of `cases` runs out, or else after the default budget.
    Within { budget: Option<Duration>, cases: Option<u64> },
    /// After every valid case, of which there are about this many.
    All { cases: u64 },
}

/// The cases of one valid test.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct File {
    pub cases: Vec<Case>,
    /// The group whose rules apply.
    pub group: Option<usize>,
    /// Whether it may share a run with other files.
    pub may_join: bool,
}

/// The coverage of the cases that passed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Covered {
    /// Whether all of `judge`'s tests passed.
    pub judges_tests: bool,
    /// Every valid case up to this [size](Case::size) passed.
    pub every_case_up_to: u32,
    /// Every valid case that is smaller than this one passed.
    pub(super) frontier: Option<Case>,
    /// How many edge classes were tried, and how many can occur.
    pub edge_classes: (usize, usize),
    /// How many cases were drawn uniformly.
    pub random_cases: u64,
}

impl Plan {
    /// The tests of `judge`, edge classes, small cases and random cases, until `budget` or the
    /// number of `cases` runs out. The default budget never cuts the tests of `judge` short.
    pub fn within(
        budget: Option<Duration>,
        cases: Option<u64>,
        problem: &Problem,
        seed: u64,
        shard: Shard,
    ) -> Result<Plan> {
        let cases = cases.map(|cases| shard.share_of(cases));
        let mut plan = Plan::new(problem, seed, shard, Extent::Within { budget, cases })?;
        for &group in &plan.groups {
            let problem = problem.of_group(group);
            let Problem { domain, max_cases, .. } = *problem;
            let tests = plan.suite.iter().filter(|test| test.group == group);
            let mut tried: HashSet<_> = tests.clone().flat_map(|test| &test.cases).collect();
            let mut edges = suite_without_random(domain, max_cases, seed)?;
            edges.retain(|cases| tests.clone().all(|test| test.cases != *cases));
            tried.extend(edges.iter().flatten());

            let small = domain.up_to(exhaustive_size(problem)).smallest_first();
            let small = shard.of(small.filter(|case| !tried.contains(case)));
            let small = files_of(problem, group, small).collect_vec();
            let edges = edges.into_iter().map(|cases| File { cases, group, may_join: false });
            plan.opening.extend(shard.of(edges).chain(small));
        }
        Ok(plan)
    }

    /// Every valid case, the smallest first, and then the tests of `judge`.
    pub fn all(problem: &Problem, seed: u64, shard: Shard) -> Result<Plan> {
        let plan = Plan::new(problem, seed, shard, Extent::All { cases: 0 })?;
        let count = |&group| shard.share_of(problem.of_group(group).domain.count_with_ties());
        Ok(Plan { extent: Extent::All { cases: plan.groups.iter().map(count).sum() }, ..plan })
    }

    /// A plan of only these `cases`, in one run. Its diagnoses use tests generated from seed 0,
    /// because results on the problem's own tests could give those secret tests away.
    pub(super) fn of_input(problem: &Problem, cases: &[Case]) -> Result<Plan> {
        let file = |cases| File { cases, group: None, may_join: false };
        let suite = suite(problem.domain, problem.max_cases, 0)?;
        Ok(Plan {
            problem: problem.clone(),
            seed: 0,
            shard: Shard::WHOLE,
            extent: Extent::Within { budget: None, cases: Some(cases.len() as u64) },
            default_budget: DEFAULT_BUDGET,
            groups: vec![None],
            suite: suite.into_iter().map(|test| file(test.cases)).collect(),
            judges_tests: vec![file(cases.to_vec())],
            opening: Vec::new(),
        })
    }

    fn new(problem: &Problem, seed: u64, shard: Shard, extent: Extent) -> Result<Plan> {
        problem.domain.check()?;
        let terms = |group| {
            let Problem { rules, domain, max_cases, limits, .. } = *problem.of_group(group);
            (rules, domain, max_cases, limits)
        };
        let all_groups = || std::iter::once(None).chain((0..problem.groups.len()).map(Some));
        let first_alike =
            |group| all_groups().find(|&other| terms(other) == terms(group)).flatten();
        let tests_of = |problem: &Problem| -> Result<Vec<File>> {
            // The samples go last, so that the smallest cases come first.
            let tests = problem.tests()?.into_iter().sorted_by_key(|test| test.is_sample);
            let files = tests.map(|test| File {
                cases: test.cases,
                group: first_alike(test.group),
                may_join: false,
            });
            Ok(files.collect())
        };
        // `judge` uses the problem's own seed unless it is given one. The tests of both seeds are
        // run, so that the search finds whatever `judge` would find, with `seed` or without it.
        let choices = Choices { seed: Some(seed), ..Choices::default() };
        let suite = tests_of(&problem.clone().overridden_by(choices)?)?;
        let both = suite.iter().cloned().chain(tests_of(problem)?).unique();
        Ok(Plan {
            problem: problem.clone(),
            seed,
            shard,
            extent,
            default_budget: DEFAULT_BUDGET,
            groups: all_groups().map(first_alike).unique().collect(),
            judges_tests: shard.of(both).collect(),
            suite,
            opening: Vec::new(),
        })
    }

    /// The plan for seeking a worse fault after a PE. The program is rejected anyway, so the plan
    /// has no random cases unless the user has said how long to search.
    pub(super) fn for_second_search(&self) -> Plan {
        let Extent::Within { budget: None, cases: None } = self.extent else { return self.clone() };
        let cases = Some(count(&self.judges_tests) + count(&self.opening));
        Plan { extent: Extent::Within { budget: None, cases }, ..self.clone() }
    }

    /// The same plan with another default budget.
    #[must_use]
    pub fn lasting(self, default_budget: Duration) -> Plan {
        Plan { default_budget, ..self }
    }

    /// Whether the plan has every valid case.
    pub fn is_all(&self) -> bool {
        matches!(self.extent, Extent::All { .. })
    }

    /// The tests that have the rules of `group`. The diagnoses try other builds and rules on them.
    pub fn tests(&self, group: Option<usize>) -> Vec<&[Case]> {
        let rules = |group| self.problem.of_group(group).rules;
        let alike = self.suite.iter().filter(|test| rules(test.group) == rules(group));
        alike.map(|test| &test.cases[..]).collect()
    }

    /// All files, in order.
    pub(super) fn files(&self) -> Box<dyn Iterator<Item = File> + Send + '_> {
        let tests = self.judges_tests.iter().cloned();
        let Extent::Within { cases, .. } = self.extent else {
            let every_case = self.groups.iter().flat_map(|&group| self.every_case(group));
            return Box::new(every_case.chain(tests));
        };
        let mut streams = self.groups.iter().map(|&group| self.random_files(group)).collect_vec();
        let random = (0..streams.len()).cycle().flat_map(|turn| [turn; FILES_IN_A_TURN]);
        let random = random.map_while(move |turn| streams[turn].next());
        let mut left = cases.unwrap_or(u64::MAX);
        Box::new(tests.chain(self.opening.iter().cloned()).chain(random).map_while(
            move |mut file| {
                file.cases.truncate(left.try_into().unwrap_or(usize::MAX));
                left -= file.cases.len() as u64;
                (!file.cases.is_empty()).then_some(file)
            },
        ))
    }

    fn every_case(&self, group: Option<usize>) -> impl Iterator<Item = File> + Send {
        let problem = self.problem.of_group(group);
        // Ties are costly to find, so a shard looks only among its own cases.
        let cases = self.shard.of(Domain { tie_free: false, ..problem.domain }.smallest_first());
        files_of(problem, group, cases.filter(|&case| problem.domain.contains(case)))
    }

    fn random_files(&self, group: Option<usize>) -> impl Iterator<Item = File> + Send {
        let problem = self.problem.of_group(group);
        let seed = self.seed ^ (self.shard.index as u64).rotate_right(32);
        files_of(problem, group, problem.domain.random(seed).into_iter().flatten())
    }

    /// Whether the search must end, given the `elapsed` time and the number of `cases` run so far.
    pub(super) fn is_out_of_time(&self, cases: u64, elapsed: Duration) -> bool {
        match self.extent {
            Extent::All { .. } => false,
            Extent::Within { budget: Some(budget), .. } => cases > 0 && elapsed >= budget,
            Extent::Within { budget: None, .. } => {
                cases >= count(&self.judges_tests) && elapsed >= self.default_budget
            }
        }
    }

    /// About what share of the work is done.
    pub(super) fn share_done(&self, passed: u64, elapsed: Duration) -> f64 {
        let share = match self.extent {
            Extent::Within { budget, cases } => {
                let of_cases = passed as f64 / cases.unwrap_or(u64::MAX) as f64;
                of_cases.max(elapsed.div_duration_f64(budget.unwrap_or(self.default_budget)))
            }
            // The number of cases up to a given size grows with the cube of the size, but their
            // total moves grow with its fourth power.
            Extent::All { cases } => (passed as f64 / cases as f64).powf(4.0 / 3.0),
        };
        share.min(1.0)
    }

    /// How many cases to report for a search that ran `passed` cases and found nothing. Under
    /// `--all`, the tests of `judge` only repeat cases, so they are not counted.
    pub(super) fn cases_in_a_pass(&self, passed: u64) -> u64 {
        if self.is_all() { passed - count(&self.judges_tests) } else { passed }
    }

    /// The coverage of the first `passed` cases of the plan.
    pub(super) fn covered(&self, passed: u64) -> Covered {
        let Problem { domain, max_cases, .. } = self.problem;
        let up_to = |frontier: Option<Case>| Covered {
            judges_tests: passed >= count(&self.judges_tests),
            every_case_up_to: frontier.map_or(domain.max, |case| case.size() - 1),
            frontier,
            ..Covered::default()
        };
        if self.is_all() {
            let in_order = if self.shard == Shard::WHOLE { passed } else { 0 };
            return up_to(domain.smallest_first().nth(in_order as usize));
        }
        let mut audit = Audit::new(domain, max_cases).expect("the suite was made alike");
        let (mut seen, mut left) = (HashSet::new(), passed);
        for file in self.judges_tests.iter().chain(&self.opening) {
            let cases = &file.cases[..left.min(file.cases.len() as u64) as usize];
            left -= cases.len() as u64;
            if file.group.is_none() {
                seen.extend(cases.iter().filter(|&&case| audit.add(case).is_ok()).copied());
                audit.end_file();
            }
        }
        let classes = audit.coverage().count();
        Covered {
            edge_classes: (classes - audit.gaps(), classes),
            random_cases: left,
            ..up_to(domain.smallest_first().find(|case| !seen.contains(case)))
        }
    }
}

/// Whether a run may have more cases than a test. Most editions promise a limit, so it may not.
pub(super) fn joins_files(problem: &Problem) -> bool {
    problem.most_cases_in_a_run().is_none()
}

/// Whether `cases` are few and small enough for one test of `problem`.
pub(super) fn is_a_valid_test(problem: &Problem, cases: &[Case]) -> bool {
    problem.domain.fits(cases, problem.max_cases)
}

/// The size up to which every case is tried, both in the search and in shrinking.
pub(super) fn exhaustive_size(problem: &Problem) -> u32 {
    let room = EXHAUSTIVE_RUNS.saturating_mul(problem.max_cases as u64);
    let fits =
        |&size: &u32| joins_files(problem) || problem.domain.up_to(size).count_with_ties() <= room;
    (1..=EXHAUSTIVE).take_while(fits).last().unwrap_or(1)
}

fn files_of(
    problem: &Problem,
    group: Option<usize>,
    cases: impl Iterator<Item = Case> + Send,
) -> impl Iterator<Item = File> + Send {
    let may_join = joins_files(problem);
    let files = problem.domain.pack(cases.map(|case| [case]), problem.max_cases);
    files.map(move |cases| File { cases, group, may_join })
}

pub(super) fn count(files: &[File]) -> u64 {
    files.iter().map(|file| file.cases.len() as u64).sum()
}
