//! Edge classes: the kinds of case, sequence and file that expose mistakes. One table drives
//! `suite`, `audit` and `stress`.

mod candidates;
mod facts;
mod table;

pub use candidates::{likenesses, probes};
pub use facts::cycle_moves;
pub(super) use {
    facts::Facts,
    table::{Class, Group},
};

use super::random::Stream;
use super::{Domain, DomainError, MOVES_PER_TEST};
use crate::simulator::Case;
use table::Shape;

/// So many cases make a file "many", if a file may hold more.
const MANY_CASES: usize = 1000;
/// Sequences are made of the cases with the largest B and this many of the smallest.
const SMALL_CASES_PAIRED: usize = 30;

/// The edge classes that can occur in a domain.
pub struct Edges {
    pub(super) edges: Vec<Edge>,
}

/// A class, and the cases or runs of cases that are known to be in it.
pub(super) struct Edge {
    pub class: Class,
    /// The greatest measure, or the number of cases that makes a file "many".
    bound: u64,
    /// At least one, those with the shortest cycles first.
    members: Vec<Vec<Case>>,
}

pub(super) fn total_cycle_moves(cases: &[Case]) -> u64 {
    cases.iter().copied().map(cycle_moves).sum()
}

impl Edges {
    /// The classes that files of at most `max_cases` cases from `domain` can show.
    pub fn new(domain: Domain, max_cases: usize) -> Result<Edges, DomainError> {
        domain.check()?;
        if max_cases == 0 {
            return Err(DomainError::Empty);
        }
        let candidates = candidates::candidates(domain);
        let nonzero = candidates.iter().filter(|it| it.c > 0).enumerate();
        let paired = nonzero.filter(|(index, it)| *index < SMALL_CASES_PAIRED || it.b == it.max);
        let paired: Vec<_> = paired.map(|(_, it)| *it).collect();
        Ok(Edges::among(&candidates, &paired, max_cases))
    }

    fn among(candidates: &[Facts], paired: &[Facts], max_cases: usize) -> Edges {
        let edges = table::classes().into_iter().filter_map(|class| {
            let bound = match class.shape {
                Shape::Greatest(measure) => candidates.iter().map(measure).max()?,
                _ => max_cases.min(MANY_CASES) as u64,
            };
            let mut edge = Edge { class, bound, members: Vec::new() };
            edge.members = edge.members_among(candidates, paired);
            edge.members.retain(|cases| cases.len() <= max_cases);
            edge.members.sort_by_cached_key(|cases| total_cycle_moves(cases));
            (!edge.members.is_empty()).then_some(edge)
        });
        Edges { edges: edges.collect() }
    }

    /// How many classes there are.
    pub fn count(&self) -> usize {
        self.edges.len()
    }

    /// Up to three members of each class. A run of several cases must be kept together.
    pub fn examples(&self, seed: u64) -> impl Iterator<Item = &[Case]> {
        self.grouped_examples(seed).map(|(_, cases)| cases)
    }

    /// The lightest member, and of those that can share a file, the heaviest and a random one.
    pub(super) fn grouped_examples(&self, seed: u64) -> impl Iterator<Item = (Group, &[Case])> {
        let mut stream = Stream::new(seed);
        self.edges.iter().flat_map(move |edge| {
            let light =
                edge.members.partition_point(|it| total_cycle_moves(it) <= MOVES_PER_TEST / 4);
            let light = &edge.members[..light];
            let chosen = [edge.members.first(), stream.pick(light), light.last()];
            chosen.into_iter().flatten().map(|cases| (edge.class.group, &cases[..]))
        })
    }
}

impl Edge {
    /// The lightest member.
    pub fn example(&self) -> &[Case] {
        &self.members[0]
    }

    /// Whether `case`, after `previous` in its file, is in the class.
    pub fn holds_case(&self, previous: Option<&Facts>, case: &Facts) -> bool {
        (case.c == 0) == (self.class.group == Group::Zero)
            && match &self.class.shape {
                Shape::Case(test) => test(case),
                Shape::Greatest(measure) => measure(case) >= self.bound,
                Shape::Pair(test) => previous.is_some_and(|it| it.c > 0 && test(it, case)),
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

    fn members_among(&self, candidates: &[Facts], paired: &[Facts]) -> Vec<Vec<Case>> {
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
                let small = paired.iter().take(SMALL_CASES_PAIRED);
                Vec::from_iter(small.max_by_key(|it| it.shortest.moves).map(|it| vec![it.case]))
            }
            Shape::ManyCases => {
                let small = paired.iter().take(SMALL_CASES_PAIRED).rev().map(|it| it.case);
                let file: Vec<_> = small.cycle().take(self.bound as usize).collect();
                Vec::from_iter(self.holds_file(file.len() as u64).then_some(file))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulator::Goal;

    fn summary(edges: &Edges, keep: impl Fn(&Edge) -> bool) -> Vec<(&str, u64)> {
        edges.edges.iter().filter(|it| keep(it)).map(|it| (&*it.class.name, it.bound)).collect()
    }

    fn domains(max: u32) -> impl Iterator<Item = Domain> {
        let flags =
            [Goal::Either, Goal::B].into_iter().flat_map(|goal| [(goal, false), (goal, true)]);
        flags.map(move |(goal, tie_free)| Domain { goal, max, allow_zero: true, tie_free })
    }

    fn all_facts(domain: Domain) -> Vec<Facts> {
        domain.cases().map(|case| Facts::of(case, domain)).collect()
    }

    #[test]
    fn candidates_hold_every_class_of_single_cases_that_can_occur() {
        for domain in (1..=36).chain([51, 52, 53, 63, 64, 65, 66]).flat_map(domains) {
            let single = |it: &Edge| matches!(it.class.shape, Shape::Case(_) | Shape::Greatest(_));
            let from_candidates = Edges::among(&candidates::candidates(domain), &[], 1);
            let from_all = Edges::among(&all_facts(domain), &[], 1);
            assert_eq!(summary(&from_candidates, single), summary(&from_all, single), "{domain:?}");
        }
    }

    #[test]
    fn candidates_hold_every_sequence_that_can_occur() {
        for domain in (1..=9).flat_map(domains) {
            let all: Vec<_> = all_facts(domain).into_iter().filter(|it| it.c > 0).collect();
            let sequence = |it: &Edge| it.class.group == Group::Sequences;
            let (found, possible) = (Edges::new(domain, 2).unwrap(), Edges::among(&[], &all, 2));
            assert_eq!(summary(&found, sequence), summary(&possible, sequence), "{domain:?}");
        }
    }

    #[test]
    fn every_class_occurs_in_a_large_domain_under_a_name_of_its_own() {
        let domain = Domain { max: 200_000, allow_zero: true, ..Domain::default() };
        let edges = Edges::new(domain, 100).unwrap();
        let found: std::collections::HashSet<_> =
            edges.edges.iter().map(|it| &it.class.name).collect();
        let missing: Vec<_> = table::classes()
            .into_iter()
            .map(|it| it.name)
            .filter(|it| !found.contains(it))
            .collect();
        assert_eq!((missing, found.len()), (vec![], table::classes().len()));
    }
}
