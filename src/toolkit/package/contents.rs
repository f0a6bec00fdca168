//! What every package holds, before a module in `sites/` arranges it for one judge.

use super::data::{AnsweredTest, answered_tests, bytes_per_move, needs_checker};
use super::portable::{self, Caller, KnownTest};
use super::site::Site;
use super::solutions::{Solution, solutions};
use super::statement::Statement;
use crate::simulator::Case;
use crate::solve::shortest;
use crate::toolkit::problem::{Group, Problem};
use crate::toolkit::process::MIB;
use crate::toolkit::protocol::Protocol;
use itertools::Itertools;
use sha2::{Digest, Sha256};
use std::cmp::Reverse;

/// The longest answer that the statement works through.
const EXAMPLE_MOVES: u64 = 12;

/// The parts of a package that are the same in every layout.
pub struct Contents<'a> {
    pub site: Site,
    pub problem: &'a Problem,
    /// Neither `samples` nor `secret` is empty.
    pub samples: Vec<AnsweredTest>,
    pub secret: Vec<AnsweredTest>,
    pub output_mib: u64,
    pub statement: Statement<'a>,
    /// The first is the reference solution.
    pub solutions: Vec<Solution>,
    /// The case that the statement works through. It can be solved.
    pub example: Case,
}

impl<'a> Contents<'a> {
    /// The statement and the solutions depend on what `site` is able to score and to report.
    pub fn new(site: Site, problem: &'a Problem) -> anyhow::Result<Contents<'a>> {
        let (samples, secret) = answered_tests(problem)?;
        let all = samples.iter().chain(&secret).collect_vec();
        let needed = all.iter().map(|test| output_bytes(test)).max().unwrap_or(1);
        let output_mib = problem.choices.output_limit.unwrap_or(needed).div_ceil(MIB);
        let solutions = solutions(problem, site, &all);
        let example = example(problem, &samples);
        let statement = Statement::new(problem, site, output_mib * MIB, example);
        Ok(Contents { site, problem, samples, secret, output_mib, statement, solutions, example })
    }

    /// The samples, then the secret tests.
    pub fn tests(&self) -> impl Iterator<Item = &AnsweredTest> {
        self.samples.iter().chain(&self.secret)
    }

    /// The tests for a judge that cannot give a test 0 points. With groups, the samples earn
    /// nothing, so they are left out and appear only in the statement.
    pub fn scored_tests(&self) -> Vec<&AnsweredTest> {
        if self.has_groups() { self.secret.iter().collect() } else { self.tests().collect() }
    }

    pub fn test_count(&self) -> usize {
        self.samples.len() + self.secret.len()
    }

    pub fn has_groups(&self) -> bool {
        !self.problem.groups.is_empty()
    }

    /// Each group with its tests, in order.
    pub fn groups(&self) -> impl Iterator<Item = (&Group, &[AnsweredTest])> {
        let runs = self.secret.chunk_by(|x, y| x.test.group == y.test.group);
        runs.filter_map(|tests| Some((&self.problem.groups[tests[0].test.group?], tests)))
    }

    pub fn total_points(&self) -> u64 {
        self.groups().map(|(group, _)| u64::from(group.points)).sum()
    }

    /// The points that the tests share if there are no groups. Judges take only whole points, so
    /// this is more than 100 if a test would otherwise be worth 0.
    pub fn points_without_groups(&self) -> u64 {
        self.test_count().max(100) as u64
    }

    /// The tests that the checker or the validator would misjudge under the problem's own settings.
    fn known_tests(&self) -> Vec<KnownTest<'_>> {
        let Problem { rules, domain, max_cases, .. } = *self.problem;
        let tests = self
            .tests()
            .map(|answered| KnownTest { cases: &answered.test.cases, rules: answered.rules });
        let is_valid = |cases: &[Case]| {
            domain.fits(cases, max_cases) && cases.iter().all(|&case| domain.contains(case))
        };
        tests.filter(|test| test.rules != rules || !is_valid(test.cases)).collect()
    }

    pub fn needs_checker(&self) -> bool {
        needs_checker(self.problem)
    }

    /// The checker's source, or `None` where the judge's own comparison is used.
    pub fn checker(&self, caller: impl Into<Caller>) -> Option<String> {
        let source = || portable::checker(caller.into(), self.problem.rules, &self.known_tests());
        self.needs_checker().then(source)
    }

    pub fn validator(&self, protocol: Protocol) -> String {
        let Problem { domain, max_cases, .. } = *self.problem;
        portable::validator(protocol, domain, max_cases, &self.known_tests())
    }

    pub fn milliseconds(&self) -> u128 {
        self.problem.limits.time.as_millis()
    }

    pub fn seconds(&self) -> f64 {
        self.problem.limits.time.as_secs_f64()
    }

    pub fn memory_mib(&self) -> u64 {
        self.problem.limits.memory / MIB
    }

    /// An identifier that is made from the statement and the tests, so that exporting the same
    /// problem again gives the same one.
    pub fn uuid(&self) -> String {
        let rules = self.problem.rules;
        let mut hash = Sha256::new();
        hash.update(self.statement.html(&self.samples));
        hash.update([u8::from(rules.exact), u8::from(rules.lenient)]);
        self.tests().for_each(|test| hash.update(format!("{}\n", test.input)));
        let digits = format!("{:02x}", hash.finalize().iter().format(""));
        // In the format string, the `8` before `{c}` is the UUID version for a custom scheme, and
        // the `8` before `{d}` marks the standard variant.
        let [a, b, c, d, e] = [0..8, 8..12, 12..15, 15..18, 18..30].map(|range| &digits[range]);
        format!("{a}-{b}-8{c}-8{d}-{e}")
    }
}

/// The output limit that a test needs, which is twice what the wordiest sensible program prints.
/// Pouring in either direction takes at most 2(A + B) moves, and an answer has one more short line.
fn output_bytes(answered: &AnsweredTest) -> u64 {
    const SHORT_LINE: u64 = 10;
    let per_move = bytes_per_move(answered.rules.edition);
    let cases = answered.test.cases.iter();
    2 * cases.map(|case| 2 * u64::from(case.a + case.b) * per_move + SHORT_LINE).sum::<u64>()
}

/// A case for the worked example: one with a short answer, but not a trivial answer if possible.
/// Cases from the samples are preferred.
pub fn example(problem: &Problem, samples: &[AnsweredTest]) -> Case {
    let shown = samples.iter().flat_map(|sample| sample.test.cases.iter().copied());
    let moves =
        |case: &Case| shortest(*case, problem.rules.goal).map_or(u64::MAX, |best| best.moves);
    let is_short = |case: &Case| moves(case) <= EXAMPLE_MOVES;
    let rank = |case: &Case| Reverse(moves(case).min(3));
    let small = || problem.domain.up_to(5).cases().filter(is_short).min_by_key(rank);
    let found = shown.filter(is_short).min_by_key(rank).or_else(small);
    // Only a tie-free domain of tiny jugs has no case that can be solved.
    found.unwrap_or(Case { a: 1, b: 1, c: 1 })
}
