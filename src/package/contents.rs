//! What every package holds, before a judge's file arranges it.

use super::data::{self, Test};
use super::portable::{self, Call};
use super::solutions::{Solution, solutions};
use super::statement::Statement;
use super::{MIB, PackageError, Settings};
use crate::check::Code;
use crate::simulator::Case;
use crate::solve::shortest_of_solvable;
use sha2::{Digest, Sha256};
use std::cmp::Reverse;

/// The longest answer that the statement works through.
const EXAMPLE_MOVES: u64 = 12;

/// A problem, in no layout.
pub struct Contents<'a> {
    pub settings: &'a Settings,
    /// Neither list is empty.
    pub samples: Vec<Test>,
    pub secret: Vec<Test>,
    pub output_mib: u64,
    pub statement: Statement,
    /// The first is the reference solution.
    pub solutions: Vec<Solution>,
    /// The case that the statement works through.
    pub example: Case,
}

impl<'a> Contents<'a> {
    /// `untidy` is the judge's verdict on a right answer in the wrong layout.
    pub fn new(settings: &'a Settings, untidy: Code) -> Result<Contents<'a>, PackageError> {
        let (samples, secret) = data::gather(settings)?;
        let all: Vec<_> = samples.iter().chain(&secret).collect();
        let output_mib = all.iter().map(|test| output_mib(&test.cases)).max().unwrap_or(1);
        let solutions = solutions(settings, &all, untidy);
        let example = example(settings, &samples);
        let statement = Statement::new(settings, output_mib, example);
        Ok(Contents { settings, samples, secret, output_mib, statement, solutions, example })
    }

    /// The samples, then the secret tests.
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.samples.iter().chain(&self.secret)
    }

    pub fn test_count(&self) -> usize {
        self.samples.len() + self.secret.len()
    }

    /// The share of 100 points that test `number`, from 1, is worth.
    pub fn score(&self, number: usize) -> usize {
        100 * number / self.test_count() - 100 * (number - 1) / self.test_count()
    }

    /// `None` under `--exact`, where the judge's own comparison is used.
    pub fn checker(&self, call: Call) -> Option<String> {
        (!self.settings.rules.exact).then(|| portable::checker(call, self.settings.rules))
    }

    pub fn validator(&self, call: Call) -> String {
        portable::validator(call, self.settings.domain, self.settings.max_cases)
    }

    pub fn milliseconds(&self) -> u128 {
        self.settings.time_limit.as_millis()
    }

    pub fn seconds(&self) -> f64 {
        self.settings.time_limit.as_secs_f64()
    }

    /// The same for the same problem, and for no other.
    pub fn uuid(&self) -> String {
        let mut hash = Sha256::new();
        hash.update(self.statement.html(&self.samples));
        hash.update([u8::from(self.settings.rules.exact), u8::from(self.settings.rules.lenient)]);
        self.tests().for_each(|test| hash.update(format!("{}\n", test.input)));
        let digits: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        // The two 8s are the version for UUIDs of one's own making, and the standard variant.
        let [a, b, c, d, e] = [0..8, 8..12, 12..15, 15..18, 18..30].map(|range| &digits[range]);
        format!("{a}-{b}-8{c}-8{d}-{e}")
    }
}

/// Twice what the slowest sensible program prints. Pouring in either direction takes at most
/// 2(A + B) moves, and a line with CRLF at most 10 bytes.
fn output_mib(cases: &[Case]) -> u64 {
    let lines: u64 = cases.iter().map(|case| 2 * u64::from(case.a() + case.b()) + 1).sum();
    (2 * 10 * lines).div_ceil(MIB)
}

/// A case with a short answer, but not a trivial one if that can be helped. Samples come first.
fn example(settings: &Settings, samples: &[Test]) -> Case {
    let shown = samples.iter().flat_map(|test| test.cases.iter().copied());
    let moves = |case| shortest_of_solvable(case, settings.rules.goal).moves;
    let short = |case: &Case| moves(*case) <= EXAMPLE_MOVES;
    let rank = |case: &Case| Reverse(moves(*case).min(3));
    let other = || settings.domain.up_to(5).cases().filter(short).min_by_key(rank);
    let found = shown.filter(short).min_by_key(rank).or_else(other);
    found.expect("a domain with any case has a small one")
}
