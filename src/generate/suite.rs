//! A whole set of tests: samples, small cases, edge classes and random cases.

use super::edges::{EdgeClasses, Topic};
use super::{Domain, DomainError};
use crate::simulator::Case;
use crate::solve::shortest;
use std::collections::HashSet;
use std::fmt::Display;

/// The seed of a suite for which none is given.
pub const SUITE_SEED: u64 = 1005;

/// The largest number in the random cases of medium size.
const MEDIUM: u32 = 100;
/// How many tests hold cases that are uniform over the whole domain.
const UNIFORM_TESTS: usize = 4;
/// Where a test holds one case, the secret tests are filled up to this many. Judges take at most
/// 100 tests, samples included, and a setter may want to add some.
const ONE_CASE_TESTS: usize = 90;
/// How many of the `ONE_CASE_TESTS` are random.
const RANDOM_ONE_CASE_TESTS: usize = 10;

/// The cases of one input file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// Its path without extension, such as `sample/1` or `secret/07-boundaries`.
    pub name: String,
    /// At least one case.
    pub cases: Vec<Case>,
}

/// The cases of a secret test, and the words that its name ends with.
type Draft = (&'static str, Vec<Case>);

/// Samples, then secret tests from small to large, each of at most `max_cases` cases. If the
/// edition allows only one case in a test, each test has one.
///
/// The same arguments give the same suite within a release; a later release may make it stronger.
pub fn suite(domain: Domain, max_cases: usize, seed: u64) -> Result<Vec<Test>, DomainError> {
    let secret = secret_tests(domain, max_cases, seed, Share { groups: 1, is_taken: &|_| false })?;
    Ok([samples(domain, max_cases), numbered("secret", secret)].concat())
}

/// What a group's suite must know about the other groups of its problem. It matters only where a
/// test holds one case. Such a test cannot be varied to differ from another group's, and the groups
/// together could have more tests than a judge allows.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    /// How many groups there are, this one included.
    pub groups: usize,
    /// Whether a case is a test of the problem already.
    pub is_taken: &'a dyn Fn(Case) -> bool,
}

/// The secret tests of a [`suite`], before they are numbered.
pub fn secret_tests(
    domain: Domain,
    max_cases: usize,
    seed: u64,
    share: Share,
) -> Result<Vec<Draft>, DomainError> {
    let one_case = domain.edition.definition().input.one_case;
    let max_cases = if one_case { max_cases.min(1) } else { max_cases };
    let classes = EdgeClasses::new(domain, max_cases)?;
    let mut secret = if one_case {
        one_case_tests(domain, &classes, seed, share)?
    } else {
        let random = random_tests(domain, max_cases, seed)?;
        [small_and_edge_tests(domain, &classes, max_cases, seed), random].concat()
    };
    // The tests are sorted only by the order of magnitude of their numbers (up to 10, up to 100,
    // and so on), which keeps those of one topic together.
    secret
        .sort_by_key(|(_, cases)| cases.iter().map(|case| (case.size() - 1).max(1).ilog10()).max());
    Ok(secret)
}

/// Names each test `FOLDER/NUMBER-TOPIC`, so that the order of the names is that of the tests.
pub fn numbered(folder: &str, tests: Vec<(impl Display, Vec<Case>)>) -> Vec<Test> {
    let width = tests.len().to_string().len().max(2);
    let test = |((topic, cases), number)| Test {
        name: format!("{folder}/{number:0width$}-{topic}"),
        cases,
    };
    tests.into_iter().zip(1..).map(test).collect()
}

/// The files with the suite's small cases in order, and then those with its edge classes. If a test
/// holds only one case, there are more files than a judge would take.
pub fn suite_without_random(
    domain: Domain,
    max_cases: usize,
    seed: u64,
) -> Result<Vec<Vec<Case>>, DomainError> {
    let tests =
        small_and_edge_tests(domain, &EdgeClasses::new(domain, max_cases)?, max_cases, seed);
    Ok(tests.into_iter().map(|(_, cases)| cases).collect())
}

fn small_cases(domain: Domain) -> impl Iterator<Item = Case> {
    domain.up_to(domain.edition.definition().every_case_up_to).smallest_first()
}

fn small_and_edge_tests(
    domain: Domain,
    classes: &EdgeClasses,
    max_cases: usize,
    seed: u64,
) -> Vec<Draft> {
    let (zero, small): (Vec<_>, Vec<_>) = small_cases(domain).partition(|case| case.c == 0);
    let mut tests =
        Vec::from_iter(domain.pack(small.chunks(1), max_cases).map(|file| ("small", file)));

    let mut examples: Vec<_> = classes.examples(seed).collect();
    examples.extend(zero.chunks(1).map(|cases| (Topic::Zero, cases)));
    examples.sort_by_key(|(_, cases)| cases.iter().map(|case| case.by_size()).max());
    let mut used: HashSet<_> = small.chunks(1).collect();
    for topic in Topic::ALL {
        // An example is left out if an earlier test already has it. The topic `OneCase` is exempt,
        // because it tests a case that is alone in its file.
        if topic == Topic::OneCase {
            used.clear();
        }
        let sequences = examples.iter().filter(|(own, _)| *own == topic).map(|(_, cases)| *cases);
        let files = domain.pack(sequences.filter(|cases| used.insert(cases)), max_cases);
        tests.extend(files.map(|file| (topic.name(), file)));
    }
    tests
}

fn random_tests(domain: Domain, max_cases: usize, seed: u64) -> Result<Vec<Draft>, DomainError> {
    let nonzero = Domain { allow_zero: false, ..domain };
    let mut tests = Vec::new();
    let mut add = |name, domain: Domain, count| {
        let files = domain.pack(domain.random(seed)?.map(|case| [case]), max_cases);
        tests.extend(files.take(count).map(|file| (name, file)));
        Ok(())
    };
    if domain.max > MEDIUM {
        add("random-medium", nonzero.up_to(MEDIUM), 1)?;
    }
    if domain.max > domain.edition.definition().every_case_up_to {
        add("random", nonzero, UNIFORM_TESTS)?;
    }
    Ok(tests)
}

/// There are more edge classes than a judge takes tests. So a few cases are chosen that cover every
/// class between them, and the room that is left goes to random cases and further examples.
fn one_case_tests(
    domain: Domain,
    classes: &EdgeClasses,
    seed: u64,
    share: Share,
) -> Result<Vec<Draft>, DomainError> {
    // With several groups there is no room to test every small case. The small cases that matter
    // are in some edge class anyway.
    let small = small_cases(domain).filter(|_| share.groups == 1).map(|case| ("small", case));
    let cover = classes.cover(share.is_taken).into_iter().map(|(topic, case)| (topic.name(), case));
    let random = domain.random(seed)?.take(RANDOM_ONE_CASE_TESTS).map(|case| ("random", case));
    let further = classes.lightest_examples().map(|(topic, case)| (topic.name(), case));

    let mut used = HashSet::new();
    let mut is_new = |&(_, case): &(_, Case)| !(share.is_taken)(case) && used.insert(case);
    let mut tests: Vec<_> = small.chain(cover).filter(&mut is_new).collect();
    // One random case is always added, so that the tests depend on the seed.
    let room = (ONE_CASE_TESTS / share.groups).saturating_sub(tests.len()).max(1);
    tests.extend(random.chain(further).filter(is_new).take(room));
    tests.sort_by_key(|(_, case)| case.by_size());
    Ok(tests.into_iter().map(|(name, case)| (name, vec![case])).collect())
}

/// The valid cases of the published samples, and a sample with C = 0 if that is allowed.
pub fn samples(domain: Domain, max_cases: usize) -> Vec<Test> {
    let valid_cases = |sample: &&[[u32; 3]]| {
        let cases = sample.iter().map(|&[a, b, c]| Case { a, b, c });
        Vec::from_iter(cases.filter(|&case| domain.contains(case)))
    };
    let mut files = Vec::from_iter(domain.edition.definition().samples.iter().map(valid_cases));
    let small = || domain.up_to(5).cases();
    if files.iter().all(Vec::is_empty) {
        let length = |&case: &Case| shortest(case, domain.goal).ok().map(|answer| answer.moves);
        files.push(Vec::from_iter(small().filter(|case| case.c > 0).max_by_key(length)));
    }
    files.push(Vec::from_iter(small().filter(|case| case.c == 0).last()));
    let files = files.iter().flat_map(|file| domain.pack(file.chunks(1), max_cases)).zip(1..);
    files.map(|(cases, number)| Test { name: format!("sample/{number}"), cases }).collect()
}
