//! What every package holds, before a judge's file arranges it.

use super::portable::{self, Call};
use super::solutions::{Solution, solutions};
use super::statement::Statement;
use super::tests::{self, Test};
use super::{MIB, PackageError, Settings};
use crate::simulator::{Case, Move};
use crate::solve::{Method, solve};
use sha2::{Digest, Sha256};

/// The longest answer that the statement works through.
const EXAMPLE_MOVES: usize = 12;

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
    /// A small case and its shortest answer.
    pub example: (Case, Vec<Move>),
}

impl<'a> Contents<'a> {
    pub fn new(settings: &'a Settings) -> Result<Contents<'a>, PackageError> {
        let (samples, secret) = tests::gather(settings)?;
        let all: Vec<_> = samples.iter().chain(&secret).collect();
        let output_mib = all.iter().map(|test| output_mib(&test.cases)).max().unwrap_or(1);
        let solutions = solutions(settings.rules, &all);
        let example = example(settings, &samples);
        let statement = Statement::new(settings, output_mib, example.0, &example.1);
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

/// A sample case that is short but not trivial, or failing that one that every domain has.
fn example(settings: &Settings, samples: &[Test]) -> (Case, Vec<Move>) {
    let answered = |case| Some((case, solve(case, settings.rules.goal, Method::Formula).ok()?));
    let short = samples.iter().flat_map(|test| &test.cases).filter_map(|&case| answered(case));
    let short = short.filter(|(_, moves)| moves.len() <= EXAMPLE_MOVES);
    short
        .min_by_key(|(_, moves)| moves.len() < 3)
        .or_else(|| {
            let small = [(3, 5, 4), (1, 2, 2), (1, 1, 1), (1, 1, 0)].into_iter();
            let small = small.filter_map(|(a, b, c)| Case::new(a, b, c).ok());
            small.filter(|&case| settings.domain.contains(case)).find_map(answered)
        })
        .expect("a domain with any case has one of these")
}
