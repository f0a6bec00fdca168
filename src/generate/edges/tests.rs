//! Checks that the few candidate cases cover every edge class that the whole domain would.

use super::*;
use crate::edition::Edition;
use crate::generate::suite;
use crate::simulator::Goal;
use std::collections::HashSet;

/// The name and the bound of each class that can be shown by these cases and passes `keep`.
fn summary(
    domain: Domain,
    candidates: &[CaseFacts],
    paired: &[CaseFacts],
    keep: fn(&Shape) -> bool,
) -> Vec<(String, u64)> {
    let pool = Pool { domain, max_cases: 2, candidates, paired };
    let classes = table::classes(domain).into_iter().filter(|class| keep(&class.shape));
    let classes = classes.filter_map(|class| pool.possible(class));
    classes.map(|possible| (possible.class.name, possible.bound)).collect()
}

fn domains(edition: Edition, max: u32) -> impl Iterator<Item = Domain> {
    let flags = [Goal::Either, Goal::B].into_iter().cartesian_product([false, true]);
    let usual = Domain::for_edition(edition);
    flags.map(move |(goal, tie_free)| Domain { goal, max, allow_zero: true, tie_free, ..usual })
}

fn all_facts(domain: Domain) -> Vec<CaseFacts> {
    domain.cases().map(|case| CaseFacts::of(case, domain)).collect()
}

fn assert_candidates_suffice(domain: Domain) {
    let is_single = |shape: &Shape| matches!(shape, Shape::Case(_) | Shape::Greatest(_));
    let [from_candidates, from_all] = [candidates::candidates(domain), all_facts(domain)]
        .map(|cases| summary(domain, &cases, &[], is_single));
    assert_eq!(from_candidates, from_all, "{domain:?}");
}

#[test]
fn candidates_hold_every_class_of_single_cases_that_can_occur() {
    let sizes = (1..=36).chain([51, 52, 53, 63, 64, 65, 66]);
    sizes.flat_map(|max| domains(Edition::Classic, max)).for_each(assert_candidates_suffice);
}

#[test]
fn candidates_do_so_in_the_other_editions_too() {
    for edition in [Edition::Poj3414, Edition::Pour1] {
        (12..=21).flat_map(|max| domains(edition, max)).for_each(assert_candidates_suffice);
    }
    assert_candidates_suffice(Domain::for_edition(Edition::Poj3414));
}

#[test]
fn candidates_hold_every_sequence_that_can_occur() {
    let is_pair = |shape: &Shape| matches!(shape, Shape::Pair(_));
    for domain in (1..=9).flat_map(|max| domains(Edition::Classic, max)) {
        let found = EdgeClasses::new(domain, 2).unwrap().classes.into_iter();
        let found = found.filter(|possible| is_pair(&possible.class.shape));
        let found = found.map(|possible| (possible.class.name, possible.bound)).collect_vec();
        assert_eq!(found, summary(domain, &[], &all_facts(domain), is_pair), "{domain:?}");
    }
}

#[test]
fn every_class_occurs_in_some_large_domain_under_a_name_of_its_own() {
    let large = |edition, goal| Domain {
        goal,
        max: 200_000,
        allow_zero: true,
        ..Domain::for_edition(edition)
    };
    let domains = [
        large(Edition::Classic, Goal::Either),
        large(Edition::Pour1, Goal::Either),
        large(Edition::Pour1, Goal::B),
    ];
    let found = domains.iter().flat_map(|&domain| EdgeClasses::new(domain, 100).unwrap().classes);
    let found: HashSet<_> = found.map(|possible| possible.class.name).collect();
    let names = table::classes(domains[0]).into_iter().map(|class| class.name).collect_vec();
    let missing = names.iter().filter(|name| !found.contains(*name)).collect_vec();
    assert_eq!((missing, found.len()), (vec![], names.len()));
}

fn wrong_searches(domain: Domain) -> impl Iterator<Item = (String, WrongSearch)> {
    table::classes(domain).into_iter().filter_map(|class| match class.shape {
        Shape::Defeats(search) => Some((class.name, search)),
        _ => None,
    })
}

/// Each of the `cases` that has an answer, with the length of the shortest.
fn solvable(cases: impl Iterator<Item = Case>, goal: Goal) -> Vec<(Case, u64)> {
    cases.filter_map(|case| Some((case, shortest(case, goal).ok()?.moves))).collect()
}

/// The worst that `search` does on the `sample`, in which cases with the same jugs are adjacent.
fn worst_on(sample: &[(Case, u64)], search: WrongSearch, goal: Goal) -> Outcome {
    let by_jugs = sample.chunk_by(|(first, _), (next, _)| (first.a, first.b) == (next.a, next.b));
    let worst = by_jugs.filter(|cases| search.can_fail(cases[0].0)).flat_map(|cases| {
        let outcome_of = search.outcomes(cases[0].0, goal);
        cases.iter().map(move |&(case, fewest)| outcome_of(case, fewest))
    });
    worst.max().unwrap_or(Outcome::Shortest)
}

/// Asserts that each suite makes each wrong search do as badly as a sample does. The sample has
/// `sample_size` cases: all the cases of some random pairs of jugs.
fn assert_suites_defeat_every_search(domain: Domain, seeds: u64, sample_size: usize) {
    let definition = domain.edition.definition();
    let secret_cases = |seed| {
        let tests = suite(domain, definition.max_cases, seed).unwrap();
        assert!(tests.len() <= 100, "{domain:?}: {} tests", tests.len());
        let secret = tests.into_iter().filter(|test| test.name.starts_with("secret/"));
        solvable(secret.flat_map(|test| test.cases), domain.goal)
    };
    let suites = (0..seeds).map(secret_cases).collect_vec();
    let jugs = domain.random(1).unwrap().map(|case| (case.a, case.b));
    let sample =
        solvable(jugs.flat_map(|jugs| domain.cases_of(jugs)).take(sample_size), domain.goal);
    let worst_possible = definition.answer.moves.map_or(Outcome::Longer, |_| Outcome::NoAnswer);
    for (name, search) in wrong_searches(domain) {
        let is_caught = |wanted| {
            suites.iter().all(|cases| {
                cases
                    .iter()
                    .any(|&(case, fewest)| search.outcome(case, domain.goal, fewest) >= wanted)
            })
        };
        if !is_caught(worst_possible) {
            let worst = worst_on(&sample, search, domain.goal).min(worst_possible);
            assert!(is_caught(worst), "{name} gives {worst:?}, but not in the suite of {domain:?}");
        }
    }
}

#[test]
fn the_suite_of_each_edition_and_seed_defeats_every_search_that_random_cases_do() {
    for &edition in Edition::ALL {
        assert_suites_defeat_every_search(Domain::for_edition(edition), 20, 20_000);
    }
}

#[test]
#[ignore = "takes minutes; run it in a release build"]
fn so_does_the_suite_under_other_flags_against_a_million_cases() {
    for edition in [Edition::Classic, Edition::Poj3414, Edition::Pour1] {
        for max in [12, 20, 100, 257, 1000, 40_000] {
            for goal in [Goal::Either, Goal::B] {
                let domain = Domain { goal, max, ..Domain::for_edition(edition) };
                assert_suites_defeat_every_search(domain, 1, 1_000_000);
            }
        }
    }
}

#[test]
fn one_search_for_all_amounts_agrees_with_a_search_for_each() {
    for goal in [Goal::Either, Goal::B] {
        let domain = Domain { goal, max: 256, ..Domain::for_edition(Edition::Poj3414) };
        let jugs = domain.up_to(7).jugs().chain([(11, 10), (31, 12), (3, 256)]);
        for ((a, b), (name, search)) in
            jugs.collect_vec().into_iter().cartesian_product(wrong_searches(domain).collect_vec())
        {
            // Unlike `outcome`, this runs the search even where `can_fail` sees no need.
            let outcome_of = search.outcomes(Case { a, b, c: 0 }, goal);
            for (case, fewest) in solvable(domain.cases_of((a, b)), goal) {
                let outcome = search.outcome(case, goal, fewest);
                assert_eq!(outcome_of(case, fewest), outcome, "{name} on {case}");
            }
        }
    }
}
