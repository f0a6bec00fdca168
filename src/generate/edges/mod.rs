//! Edge classes: the kinds of case, sequence and file that expose mistakes. One table drives
//! `suite`, `audit` and `stress`.

mod candidates;
mod class;
mod facts;
mod table;

pub use candidates::{likenesses, probes};
pub(super) use {
    class::{EdgeClass, Topic},
    facts::CaseFacts,
};

use super::random::Stream;
use super::{Domain, DomainError};
use crate::simulator::Case;
use class::Shape;
use std::cmp::Reverse;

/// A file counts as having many cases from this number on, even if it may hold more.
const MANY_CASES: usize = 1000;
/// Sequences are made from this many of the smallest candidates, and from those with the largest B.
const SMALL_CASES_PAIRED: usize = 30;
/// This many of the smallest unsolvable candidates are used for sequences too.
const UNSOLVABLE_CASES_PAIRED: usize = 10;

/// The edge classes that can occur in a domain.
pub(super) struct EdgeClasses {
    domain: Domain,
    pub classes: Vec<PossibleClass>,
}

/// An edge class that can occur, with the members that show it.
pub(super) struct PossibleClass {
    pub class: EdgeClass,
    /// What a member must reach: the greatest measure, or the number of cases that is "many".
    bound: u64,
    /// Single cases or sequences, from the least effort to the most. There is at least one.
    members: Vec<Vec<Case>>,
}

impl EdgeClasses {
    /// The classes that files of at most `max_cases` cases from `domain` can show.
    pub fn new(domain: Domain, max_cases: usize) -> Result<EdgeClasses, DomainError> {
        domain.check()?;
        if max_cases == 0 {
            return Err(DomainError::Empty);
        }
        let candidates = candidates::candidates(domain);
        let classic = candidates.iter().filter(|it| it.c > 0 && it.is_classic()).enumerate();
        let classic = classic.filter(|(index, it)| *index < SMALL_CASES_PAIRED || it.b == it.max);
        let unsolvable =
            candidates.iter().filter(|it| !it.is_solvable()).take(UNSOLVABLE_CASES_PAIRED);
        let paired: Vec<_> = classic.map(|(_, it)| it).chain(unsolvable).copied().collect();
        Ok(EdgeClasses::among(domain, &candidates, &paired, max_cases))
    }

    /// The classes with a member among `candidates`, or a sequence of those that are `paired`.
    fn among(
        domain: Domain,
        candidates: &[CaseFacts],
        paired: &[CaseFacts],
        max_cases: usize,
    ) -> EdgeClasses {
        let classes = table::classes(domain.edition).into_iter().filter_map(|class| {
            let admitted = candidates.iter().filter(|it| class.topic.admits(it));
            let bound = match class.shape {
                Shape::Greatest(measure) => admitted.map(measure).max().filter(|&it| it > 0)?,
                _ => max_cases.min(MANY_CASES) as u64,
            };
            let mut possible = PossibleClass { class, bound, members: Vec::new() };
            possible.members = possible.members_among(candidates, paired);
            possible.members.retain(|cases| domain.fits(cases, max_cases));
            possible
                .members
                .sort_by_cached_key(|cases| (super::total(cases), domain.effort(cases)));
            (!possible.members.is_empty()).then_some(possible)
        });
        EdgeClasses { domain, classes: classes.collect() }
    }

    /// Up to three members of each class: the lightest, a random one and a heavy one. The last two
    /// are left out unless they are light enough to share a file with others.
    pub fn examples(&self, seed: u64) -> impl Iterator<Item = (Topic, &[Case])> {
        let mut stream = Stream::new(seed);
        self.classes.iter().flat_map(move |possible| {
            let light = self.light_members(possible);
            let chosen = [possible.members.first(), stream.pick(light), light.last()];
            chosen.into_iter().flatten().map(|cases| (possible.class.topic, &cases[..]))
        })
    }

    /// The lightest member of each class. The classes must be those for files of one case.
    pub fn lightest_examples(&self) -> impl Iterator<Item = (Topic, Case)> {
        self.classes.iter().map(|it| (it.class.topic, it.example()[0]))
    }

    /// A few cases, of high effort where possible, that cover every class between them. A class is
    /// skipped if `is_taken` holds for all its members. The classes must have been made for files
    /// of one case.
    pub fn cover(&self, is_taken: impl Fn(Case) -> bool) -> Vec<(Topic, Case)> {
        // The members of a rare class often belong to common ones too, so rare classes choose
        // first.
        let mut uncovered = Vec::from_iter(&self.classes);
        uncovered.sort_by_key(|it| Reverse(it.members.len()));
        let mut chosen = Vec::new();
        while let Some(possible) = uncovered.pop() {
            let free = possible.members.iter().map(|cases| cases[0]).filter(|&it| !is_taken(it));
            let covered = |facts: &CaseFacts| {
                uncovered.iter().filter(|it| it.holds_case(None, facts)).count()
            };
            // Of the members that cover the most other classes, this takes the heaviest.
            if let Some(best) = free.map(|it| CaseFacts::of(it, self.domain)).max_by_key(covered) {
                uncovered.retain(|it| !it.holds_case(None, &best));
                chosen.push((possible.class.topic, best.case));
            }
        }
        chosen
    }

    fn light_members<'a>(&self, possible: &'a PossibleClass) -> &'a [Vec<Case>] {
        let is_light = |cases: &Vec<Case>| super::total(cases) <= self.domain.total_limit() / 4;
        &possible.members[..possible.members.partition_point(is_light)]
    }
}

impl PossibleClass {
    /// The member that takes the least effort.
    pub fn example(&self) -> &[Case] {
        &self.members[0]
    }

    /// Whether `case`, after `previous` in its file, is in the class.
    pub fn holds_case(&self, previous: Option<&CaseFacts>, case: &CaseFacts) -> bool {
        let admits = |case| self.class.topic.admits(case);
        admits(case)
            && match &self.class.shape {
                Shape::Case(test) => test(case),
                Shape::Greatest(measure) => measure(case) >= self.bound,
                Shape::Pair(test) => previous.is_some_and(|it| admits(it) && test(it, case)),
                Shape::OneCase | Shape::ManyCases => false,
            }
    }

    /// Whether a file of so many cases is in the class.
    pub fn holds_file(&self, cases: u64) -> bool {
        match self.class.shape {
            Shape::OneCase => cases == 1,
            Shape::ManyCases => cases >= self.bound.max(2),
            _ => false,
        }
    }

    fn members_among(&self, candidates: &[CaseFacts], paired: &[CaseFacts]) -> Vec<Vec<Case>> {
        let small = || paired.iter().take(SMALL_CASES_PAIRED);
        match self.class.shape {
            Shape::Case(_) | Shape::Greatest(_) => {
                let members = candidates.iter().filter(|it| self.holds_case(None, it));
                members.map(|it| vec![it.case]).collect()
            }
            Shape::Pair(_) => {
                let pairs = paired.iter().flat_map(|x| paired.iter().map(move |y| (x, y)));
                let members = pairs.filter(|(x, y)| self.holds_case(Some(x), y));
                members.map(|(x, y)| vec![x.case, y.case]).collect()
            }
            Shape::OneCase => {
                Vec::from_iter(small().max_by_key(|it| it.moves).map(|it| vec![it.case]))
            }
            Shape::ManyCases => {
                let cases = small().rev().map(|it| it.case).cycle();
                let file: Vec<_> = cases.take(self.bound as usize).collect();
                Vec::from_iter(self.holds_file(file.len() as u64).then_some(file))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::Edition;
    use crate::simulator::Goal;
    use std::collections::HashSet;

    fn summary(found: &EdgeClasses, keep: impl Fn(&PossibleClass) -> bool) -> Vec<(&str, u64)> {
        found.classes.iter().filter(|it| keep(it)).map(|it| (&*it.class.name, it.bound)).collect()
    }

    fn domains(edition: Edition, max: u32) -> impl Iterator<Item = Domain> {
        let flags =
            [Goal::Either, Goal::B].into_iter().flat_map(|goal| [(goal, false), (goal, true)]);
        flags.map(move |(goal, tie_free)| Domain {
            edition,
            goal,
            max,
            allow_zero: true,
            tie_free,
            max_total: None,
        })
    }

    fn all_facts(domain: Domain) -> Vec<CaseFacts> {
        domain.cases().map(|case| CaseFacts::of(case, domain)).collect()
    }

    fn assert_candidates_suffice(domain: Domain) {
        let single =
            |it: &PossibleClass| matches!(it.class.shape, Shape::Case(_) | Shape::Greatest(_));
        let from_candidates = EdgeClasses::among(domain, &candidates::candidates(domain), &[], 1);
        let from_all = EdgeClasses::among(domain, &all_facts(domain), &[], 1);
        assert_eq!(summary(&from_candidates, single), summary(&from_all, single), "{domain:?}");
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
        for domain in (1..=9).flat_map(|max| domains(Edition::Classic, max)) {
            let sequence = |it: &PossibleClass| it.class.topic == Topic::Sequences;
            let found = EdgeClasses::new(domain, 2).unwrap();
            let possible = EdgeClasses::among(domain, &[], &all_facts(domain), 2);
            assert_eq!(summary(&found, sequence), summary(&possible, sequence), "{domain:?}");
        }
    }

    #[test]
    fn every_class_occurs_in_some_large_domain_under_a_name_of_its_own() {
        let domains = [
            (Edition::Classic, Goal::Either),
            (Edition::Pour1, Goal::Either),
            (Edition::Pour1, Goal::B),
        ];
        let found = domains.into_iter().flat_map(|(edition, goal)| {
            let domain = Domain {
                edition,
                goal,
                max: 200_000,
                allow_zero: true,
                tie_free: false,
                max_total: None,
            };
            EdgeClasses::new(domain, 100).unwrap().classes.into_iter().map(|it| it.class.name)
        });
        let found: HashSet<_> = found.collect();
        let names = Vec::from_iter(table::classes(Edition::Classic).into_iter().map(|it| it.name));
        let missing: Vec<_> = names.iter().filter(|it| !found.contains(*it)).collect();
        assert_eq!((missing, found.len()), (vec![], names.len()));
    }
}
