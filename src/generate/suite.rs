//! A whole set of tests: samples, small cases, edge classes and random cases.

use super::edges::{Group, total_cycle_moves};
use super::{Domain, DomainError, Edges};
use crate::simulator::Case;
use std::collections::HashSet;

/// The seed of a suite for which none is given.
pub const SUITE_SEED: u64 = 1005;
/// The most cases in a test, unless the user says otherwise.
pub const DEFAULT_MAX_CASES: usize = 100;
/// The most moves that the longer pouring cycle takes in a test, unless one case or sequence needs
/// more. That is 500 KB, which even a program that flushes every line prints within a second.
pub const MOVES_PER_TEST: u64 = 60_000;

const SAMPLES: [[[u32; 3]; 2]; 2] = [[[3, 5, 4], [5, 7, 3]], [[2, 7, 5], [2, 7, 4]]];
/// Every case up to this B is in the suite.
const SMALL: u32 = 10;
const MEDIUM: u32 = 100;
const UNIFORM_TESTS: usize = 4;

/// The cases of one input file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// Its path without extension, such as `sample/1` or `secret/07-boundaries`.
    pub name: String,
    /// At least one case.
    pub cases: Vec<Case>,
}

/// Samples, then secret tests from small to large, each of at most `max_cases` cases.
///
/// The same arguments give the same suite within a release; a later release may make it stronger.
pub fn suite(domain: Domain, max_cases: usize, seed: u64) -> Result<Vec<Test>, DomainError> {
    let mut secret = small_and_edge_files(domain, max_cases, seed)?;
    let nonzero = Domain { allow_zero: false, ..domain };
    let (medium, uniform) =
        (("random-medium", nonzero.up_to(MEDIUM), 1), ("random", nonzero, UNIFORM_TESTS));
    for (least_max, (topic, domain, tests)) in [(MEDIUM, medium), (SMALL, uniform)] {
        if nonzero.max > least_max {
            let files = pack(domain.random(seed)?.map(|case| [case]), max_cases);
            secret.extend(files.take(tests).map(|file| (topic, file)));
        }
    }

    // Sorting by the digits of B alone keeps the files of a topic together.
    secret.sort_by_key(|(_, cases)| cases.iter().map(|it| (it.b - 1).max(1).ilog10()).max());
    let samples = samples(domain, max_cases).into_iter().zip(1..);
    let samples = samples.map(|(cases, number)| Test { name: format!("sample/{number}"), cases });
    let width = secret.len().to_string().len().max(2);
    let secret = secret.into_iter().zip(1..);
    let secret = secret.map(|((topic, cases), number)| Test {
        name: format!("secret/{number:0width$}-{topic}"),
        cases,
    });
    Ok(samples.chain(secret).collect())
}

/// The suite's small cases in order, then its edge classes.
pub fn suite_without_random(
    domain: Domain,
    max_cases: usize,
    seed: u64,
) -> Result<Vec<Vec<Case>>, DomainError> {
    Ok(small_and_edge_files(domain, max_cases, seed)?.into_iter().map(|(_, file)| file).collect())
}

/// Each file comes with its topic.
fn small_and_edge_files(
    domain: Domain,
    max_cases: usize,
    seed: u64,
) -> Result<Vec<(&'static str, Vec<Case>)>, DomainError> {
    let edges = Edges::new(domain, max_cases)?;
    let mut all = Vec::new();
    let mut add =
        |topic, files: Vec<Vec<Case>>| all.extend(files.into_iter().map(|it| (topic, it)));

    let (zero, small): (Vec<_>, Vec<_>) = domain.up_to(SMALL).cases().partition(|it| it.c == 0);
    add("small", pack(small.chunks(1), max_cases).collect());
    let mut examples: Vec<_> = edges.grouped_examples(seed).collect();
    examples.extend(zero.chunks(1).map(|it| (Group::Zero, it)));
    examples.sort_by_key(|(_, cases)| cases.iter().max());
    // A single case is needed only once.
    let mut seen: HashSet<_> = small.chunks(1).collect();
    for (group, topic) in TOPICS {
        let runs = examples.iter().filter(|it| it.0 == group).map(|it| it.1);
        if group == Group::OneCase {
            seen.clear();
        }
        add(topic, pack(runs.filter(|run| seen.insert(run)), max_cases).collect());
    }
    Ok(all)
}

const TOPICS: [(Group, &str); 8] = [
    (Group::Zero, "zero"),
    (Group::Boundaries, "boundaries"),
    (Group::Answers, "directions-and-ties"),
    (Group::Capacities, "capacities"),
    (Group::Lengths, "lengths"),
    (Group::Sequences, "sequences"),
    (Group::OneCase, "one-case"),
    (Group::ManyCases, "many-cases"),
];

/// The usual samples as far as they are valid, and a sample of C = 0 where that is allowed.
fn samples(domain: Domain, max_cases: usize) -> Vec<Vec<Case>> {
    let usual = SAMPLES.map(|file| file.map(|[a, b, c]| Case { a, b, c }));
    let mut files =
        Vec::from(usual.map(|it| Vec::from_iter(it.into_iter().filter(|&it| domain.contains(it)))));
    let small = || domain.up_to(5).cases();
    if files.iter().all(Vec::is_empty) {
        let nonzero = small().filter(|it| it.c > 0);
        files.push(Vec::from_iter(
            nonzero.max_by_key(|&it| crate::solve::shortest_of_solvable(it, domain.goal).moves),
        ));
    }
    files.push(Vec::from_iter(small().filter(|it| it.c == 0).last()));
    files.iter().flat_map(|file| file.chunks(max_cases)).map(<[Case]>::to_vec).collect()
}

/// Fills one file after another with runs of cases, which are never split.
pub fn pack(
    runs: impl Iterator<Item: AsRef<[Case]>>,
    max_cases: usize,
) -> impl Iterator<Item = Vec<Case>> {
    let mut runs = runs.peekable();
    std::iter::from_fn(move || {
        let mut file = runs.next()?.as_ref().to_vec();
        let mut moves = total_cycle_moves(&file);
        while let Some(run) = runs.next_if(|run| {
            moves += total_cycle_moves(run.as_ref());
            file.len() + run.as_ref().len() <= max_cases && moves <= MOVES_PER_TEST
        }) {
            file.extend(run.as_ref());
        }
        Some(file)
    })
}
