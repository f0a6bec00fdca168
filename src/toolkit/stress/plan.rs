//! Which cases a stress test tries, and in what order.

use crate::generate::{Audit, Domain, DomainError, suite, suite_without_random};
use crate::simulator::Case;
use crate::toolkit::problem::Problem;
use std::collections::HashSet;
use std::str::FromStr;
use std::time::Duration;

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
    /// All the work.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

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
    /// Which cases are valid.
    pub domain: Domain,
    /// The most cases that a failing input may have and still count as a finding.
    pub max_cases: usize,
    /// Picks the random cases.
    pub seed: u64,
    /// The part of the work to do.
    pub shard: Shard,
    /// After this time no new run starts. `None` tries every valid case instead.
    pub budget: Option<Duration>,
    /// Whether a run may have more cases than a file. In most editions a program may rely on the
    /// limit.
    pub joins_files: bool,
    /// The files before the random ones: the suite's, then the other small cases.
    opening: Vec<Vec<Case>>,
    suite_cases: u64,
    /// How many cases this shard has, at most.
    total: u64,
}

/// What the cases that passed amount to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Covered {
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
    /// Small cases, edge classes and random cases, until `budget` or the number of `cases` runs
    /// out.
    pub fn within(
        budget: Duration,
        cases: Option<u64>,
        problem: &Problem,
        seed: u64,
        shard: Shard,
    ) -> Result<Plan, DomainError> {
        let mut plan = Plan::empty(problem, seed, shard)?;
        let Plan { domain, max_cases, .. } = plan;
        let suite = suite_without_random(domain, max_cases, seed)?;
        let in_suite: HashSet<_> = suite.iter().flatten().copied().collect();
        let small = domain.up_to(plan.exhaustive()).smallest_first();
        let small = shard.of(small.filter(|case| !in_suite.contains(case)));
        plan.opening = shard.of(suite.into_iter()).collect();
        plan.suite_cases = count(&plan.opening);
        plan.opening.extend(domain.pack(small.map(|case| [case]), max_cases));
        let total = cases.map_or(u64::MAX, |cases| shard.share_of(cases));
        Ok(Plan { budget: Some(budget), total, ..plan })
    }

    /// Every valid case, the smallest first.
    pub fn all(problem: &Problem, seed: u64, shard: Shard) -> Result<Plan, DomainError> {
        let plan = Plan::empty(problem, seed, shard)?;
        Ok(Plan { total: shard.share_of(plan.domain.count_with_ties()), ..plan })
    }

    /// A plan of only these `cases`, in one run. Shrinking uses the seed 0 and not the problem's
    /// own, because its result must not give that seed away.
    pub fn of_input(problem: &Problem, cases: &[Case]) -> Result<Plan, DomainError> {
        let (plan, total) = (Plan::empty(problem, 0, Shard::WHOLE)?, cases.len() as u64);
        Ok(Plan {
            max_cases: plan.max_cases.max(cases.len()),
            budget: Some(Duration::MAX),
            opening: vec![cases.to_vec()],
            suite_cases: total,
            total,
            ..plan
        })
    }

    fn empty(problem: &Problem, seed: u64, shard: Shard) -> Result<Plan, DomainError> {
        let Problem { domain, max_cases, .. } = *problem;
        domain.check()?;
        let joins_files = problem.most_cases_in_a_run().is_none();
        let (budget, opening, suite_cases, total) = Default::default();
        Ok(Plan {
            domain,
            max_cases,
            seed,
            shard,
            budget,
            joins_files,
            opening,
            suite_cases,
            total,
        })
    }

    /// The size up to which every case is tried, both in the search and in shrinking.
    pub(super) fn exhaustive(&self) -> u32 {
        let room = EXHAUSTIVE_RUNS.saturating_mul(self.max_cases as u64);
        let fits =
            |&size: &u32| self.joins_files || self.domain.up_to(size).count_with_ties() <= room;
        (1..=EXHAUSTIVE).take_while(fits).last().unwrap_or(1)
    }

    /// The tests of a suite, on which the diagnoses try other builds and other rules.
    pub(super) fn suite(&self) -> Vec<Vec<Case>> {
        let tests = suite(self.domain, self.max_cases, self.seed).expect("the domain was checked");
        tests.into_iter().map(|test| test.cases).collect()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = Vec<Case>> + Send {
        let rest = self.domain.pack(self.cases_after_opening().map(|case| [case]), self.max_cases);
        let mut left = self.total;
        self.opening.iter().cloned().chain(rest).map_while(move |mut file| {
            file.truncate(left.try_into().unwrap_or(usize::MAX));
            left -= file.len() as u64;
            (!file.is_empty()).then_some(file)
        })
    }

    fn cases_after_opening(&self) -> Box<dyn Iterator<Item = Case> + Send> {
        let Plan { domain, shard, .. } = *self;
        if self.budget.is_none() {
            // Ties are costly to find, so a shard looks only among its own cases.
            let cases = shard.of(Domain { tie_free: false, ..domain }.smallest_first());
            return Box::new(cases.filter(move |&case| domain.contains(case)));
        }
        let seed = self.seed ^ (shard.index as u64).rotate_right(32);
        Box::new(domain.random(seed).into_iter().flatten())
    }

    /// Whether the file that comes after so many cases may be joined with others. The suite's files
    /// are each run alone, so that `stress` finds whatever `judge` would.
    pub(super) fn may_join(&self, cases_before: u64) -> bool {
        self.joins_files && cases_before >= self.suite_cases
    }

    /// About what share of the work is done.
    pub(super) fn share_done(&self, cases: u64, elapsed: Duration) -> f64 {
        let share = cases as f64 / self.total as f64;
        match self.budget {
            Some(budget) => share.max(elapsed.div_duration_f64(budget)).min(1.0),
            // The cases up to a given size grow with its cube, but their moves with its fourth
            // power.
            None => share.powf(4.0 / 3.0),
        }
    }

    /// What the first `passed` cases amount to.
    pub(super) fn covered(&self, passed: u64) -> Covered {
        let up_to = |frontier: Option<Case>| Covered {
            every_case_up_to: frontier.map_or(self.domain.max, |case| case.size() - 1),
            frontier,
            ..Covered::default()
        };
        if self.budget.is_none() {
            let in_order = if self.shard == Shard::WHOLE { passed } else { 0 };
            return up_to(self.domain.smallest_first().nth(in_order as usize));
        }
        let mut audit = Audit::new(self.domain, self.max_cases).expect("the suite was made alike");
        let (mut seen, mut left) = (HashSet::new(), passed);
        for file in &self.opening {
            let file = &file[..left.min(file.len() as u64) as usize];
            seen.extend(file.iter().filter(|&&case| audit.add(case).is_ok()).copied());
            audit.end_file();
            left -= file.len() as u64;
        }
        let classes = audit.coverage().count();
        Covered {
            edge_classes: (classes - audit.gaps(), classes),
            random_cases: left,
            ..up_to(self.domain.smallest_first().find(|case| !seen.contains(case)))
        }
    }
}

pub(super) fn count(files: &[Vec<Case>]) -> u64 {
    files.iter().map(|file| file.len() as u64).sum()
}
