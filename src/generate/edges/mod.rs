//! Edge classes: the kinds of case, sequence and file that expose mistakes. One table drives
//! `suite`, `audit` and `stress`.

mod candidates;
mod class;
mod facts;
mod searches;
mod table;

pub use candidates::{likenesses, probes};
pub(super) use {class::Topic, facts::CaseFacts, searches::Outcome};

use super::random::Stream;
use super::{Domain, DomainError, total};
use crate::simulator::Case;
use crate::solve::shortest;
use class::{EdgeClass, Shape};
use itertools::Itertools;
use searches::WrongSearch;
use std::cmp::Reverse;

/// A file counts as having many cases from this number on, even if it may hold more.
const MANY_CASES: usize = 1000;
/// Sequences are made from this many of the smallest candidates, and from those with the largest B.
const SMALL_CASES_PAIRED: usize = 30;
/// This many of the smallest unsolvable candidates are used for sequences too.
const UNSOLVABLE_CASES_PAIRED: usize = 10;
/// A wrong search is run on at most this many pairs of jugs, from the smallest that it can fail on.
const JUGS_SEARCHED: usize = 50;
/// For each pair of jugs, a wrong search is tried on at most this many evenly spread values of C.
const AMOUNTS_TRIED: usize = 2000;
/// A wrong search is run until it fails on this many cases, so that each group can get its own.
const DEFEATS_WANTED: usize = 8;
/// A search is slow on large jugs, so it is tried on other classes' members only up to this size.
const LARGEST_JUG_RETRIED: u64 = 1000;

/// The edge classes that can occur in a domain.
pub(super) struct EdgeClasses {
    domain: Domain,
    pub classes: Vec<PossibleClass>,
}

/// An edge class that can occur, with the members that show it.
pub(super) struct PossibleClass {
    pub class: EdgeClass,
    /// The least value that a member must have: a case's measure, or the sum of a file's weights.
    bound: u64,
    /// For the class of a wrong search, how badly that search must do on a member.
    pub defeat: Option<Outcome>,
    /// Cases, sequences or files, lightest first, by their sums of larger capacities. Never empty.
    members: Vec<Vec<Case>>,
}

/// The cases among which the members of the classes are sought.
struct Pool<'a> {
    domain: Domain,
    max_cases: usize,
    candidates: &'a [CaseFacts],
    /// The cases that sequences are made from.
    paired: &'a [CaseFacts],
}

impl EdgeClasses {
    /// The classes that files of at most `max_cases` cases from `domain` can show.
    pub fn new(domain: Domain, max_cases: usize) -> Result<EdgeClasses, DomainError> {
        domain.check()?;
        if max_cases == 0 {
            return Err(DomainError::Empty);
        }
        let candidates = &candidates::candidates(domain);
        let classic = candidates.iter().filter(|case| case.c > 0 && case.is_classic()).enumerate();
        let classic =
            classic.filter(|(index, case)| *index < SMALL_CASES_PAIRED || case.b == case.max);
        let unsolvable =
            candidates.iter().filter(|case| !case.is_solvable()).take(UNSOLVABLE_CASES_PAIRED);
        let paired = &classic.map(|(_, case)| case).chain(unsolvable).copied().collect_vec();
        Ok(Pool { domain, max_cases, candidates, paired }.classes())
    }

    /// Up to three members of each class: the lightest, a random one and a heavy one. The last two
    /// are left out unless they are light enough to share a file with others.
    pub fn examples(&self, seed: u64) -> impl Iterator<Item = (Topic, &[Case])> {
        let mut stream = Stream::new(seed);
        let is_light = |cases: &Vec<Case>| total(cases) <= self.domain.total_limit() / 4;
        self.classes.iter().flat_map(move |PossibleClass { class, members, .. }| {
            let light = &members[..members.partition_point(is_light)];
            let chosen = [members.first(), stream.pick(light), light.last()];
            chosen.into_iter().flatten().map(|cases| (class.topic, &cases[..]))
        })
    }

    /// The lightest member of each class. The classes must be those for files of one case.
    pub fn lightest_examples(&self) -> impl Iterator<Item = (Topic, Case)> {
        self.classes.iter().map(|possible| (possible.class.topic, possible.example()[0]))
    }

    /// A few cases, heavy ones where possible, that cover every class between them. A class is
    /// skipped if `is_taken` holds for all its members. The classes must be those for files of one
    /// case.
    pub fn cover(&self, is_taken: impl Fn(Case) -> bool) -> Vec<(Topic, Case)> {
        let mut chosen: Vec<(Topic, CaseFacts)> = Vec::new();
        // A case that was chosen for another class often defeats a search too, so searches come last.
        let (searches, others): (Vec<_>, Vec<_>) =
            self.classes.iter().partition(|possible| possible.defeat.is_some());
        for mut uncovered in [others, searches] {
            let small = chosen.iter().map(|(_, case)| case);
            let small = small.filter(|case| case.larger_jug() <= LARGEST_JUG_RETRIED);
            uncovered.retain(|possible| !small.clone().any(|case| possible.holds_case(None, case)));
            // The members of a rare class often belong to common ones too, so rare classes choose
            // first.
            uncovered.sort_by_key(|possible| Reverse(possible.members.len()));
            while let Some(possible) = uncovered.pop() {
                let free = possible.members.iter().map(|cases| cases[0]);
                let free = free.filter(|&case| !is_taken(case));
                let covered = |case: &CaseFacts| match possible.defeat {
                    Some(_) => 0,
                    None => uncovered.iter().filter(|other| other.holds_case(None, case)).count(),
                };
                // Of the members that cover the most other classes, this takes the heaviest.
                let best = free.map(|case| CaseFacts::of(case, self.domain)).max_by_key(covered);
                if let Some(best) = best {
                    uncovered.retain(|other| !other.holds_case(None, &best));
                    chosen.push((possible.class.topic, best));
                }
            }
        }
        chosen.into_iter().map(|(topic, facts)| (topic, facts.case)).collect()
    }
}

impl PossibleClass {
    /// The lightest member.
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
                Shape::Defeats(search) => {
                    Some(search.outcome(case.case, case.goal, case.moves)) >= self.defeat
                }
                Shape::Pair(test) => {
                    previous.is_some_and(|first| admits(first) && test(first, case))
                }
                Shape::OneCase | Shape::ManyCases | Shape::Full(_) => false,
            }
    }

    /// What `case` adds to the sum that decides whether its file is in the class.
    pub fn weight(&self, case: &CaseFacts) -> u64 {
        match self.class.shape {
            Shape::OneCase | Shape::ManyCases => 1,
            Shape::Full(measure) => measure(case),
            _ => 0,
        }
    }

    /// Whether a file is in the class, if the weights of its cases have this `sum`.
    pub fn holds_file(&self, sum: u64) -> bool {
        match self.class.shape {
            Shape::OneCase => sum == 1,
            Shape::ManyCases | Shape::Full(_) => sum >= self.bound,
            _ => false,
        }
    }
}

impl Pool<'_> {
    fn classes(&self) -> EdgeClasses {
        let classes = table::classes(self.domain).into_iter();
        EdgeClasses {
            domain: self.domain,
            classes: classes.filter_map(|class| self.possible(class)).collect(),
        }
    }

    /// `class` with its members, unless it has none.
    fn possible(&self, class: EdgeClass) -> Option<PossibleClass> {
        let admitted = || self.candidates.iter().filter(|case| class.topic.admits(case));
        let alone = |case: &CaseFacts| member([case]);
        let (mut bound, mut defeat) = (0, None);
        let mut members = match &class.shape {
            Shape::Case(test) => admitted().filter(|case| test(case)).map(alone).collect(),
            Shape::Greatest(measure) => {
                bound = admitted().map(measure).max().filter(|&greatest| greatest > 0)?;
                admitted().filter(|case| measure(case) == bound).map(alone).collect()
            }
            Shape::Defeats(search) => {
                let (worst, cases) = self.defeats(*search);
                defeat = Some(worst);
                cases.into_iter().map(|case| alone(&CaseFacts::of(case, self.domain))).collect()
            }
            Shape::Pair(test) => {
                let paired = self.paired.iter().filter(|case| class.topic.admits(case));
                let pairs = paired.clone().cartesian_product(paired);
                let pairs = pairs.filter(|(first, next)| test(first, next));
                pairs.map(|(first, next)| member([first, next])).collect()
            }
            Shape::OneCase => vec![alone(self.small().max_by_key(|case| case.moves)?)],
            Shape::ManyCases => {
                let file = self.many_cases()?;
                bound = file.len() as u64;
                vec![(0, file)]
            }
            Shape::Full(measure) => {
                let greatest = admitted().max_by_key(|case| (measure(case), case.cycle_from_a))?;
                let file = self.full_file(greatest, *measure)?;
                // Other people's data need not have the same cases, so nearly this sum will do.
                bound = nearly(file.iter().map(measure).sum());
                vec![member(&file)]
            }
        };
        members.retain(|(_, cases)| self.domain.fits(cases, self.max_cases));
        members.sort_by_key(|(moves, cases)| (total(cases), *moves));
        let members = members.into_iter().map(|(_, cases)| cases).collect_vec();
        (!members.is_empty()).then_some(PossibleClass { class, bound, defeat, members })
    }

    fn small(&self) -> impl DoubleEndedIterator<Item = &CaseFacts> + Clone {
        self.paired.iter().take(SMALL_CASES_PAIRED)
    }

    /// As many small cases as a file may hold, if that is more than one.
    fn many_cases(&self) -> Option<Vec<Case>> {
        let count = self.max_cases.min(MANY_CASES);
        let mut file = self.small().rev().map(|facts| facts.case).cycle().take(count).collect_vec();
        if !self.domain.fits(&file, count) {
            let smallest = [self.small().next()?.case];
            file = self.domain.pack(std::iter::repeat(smallest), count).next()?;
        }
        (file.len() > 1).then_some(file)
    }

    /// As many cases with the jugs of `greatest` as a file may hold, if that is more than one. The
    /// cases differ in C as far as that hardly lowers the `measure`, so that a program gains
    /// nothing by remembering its answers.
    fn full_file(
        &self,
        greatest: &CaseFacts,
        measure: fn(&CaseFacts) -> u64,
    ) -> Option<Vec<CaseFacts>> {
        let room = self.domain.total_limit() / greatest.larger_jug();
        let count = room.min(self.max_cases as u64) as u32;
        let amounts = greatest.case.c.saturating_sub(count).max(1)
            ..=greatest.case.c + count.min(self.domain.max);
        let cases =
            amounts.map(|c| Case { c, ..greatest.case }).filter(|&case| self.domain.contains(case));
        let cases = cases
            .map(|case| CaseFacts::of(case, self.domain))
            .filter(|case| case.is_solvable() && measure(case) >= nearly(measure(greatest)))
            .sorted_by_key(|case| Reverse((measure(case), case.cycle_from_a)));
        (count > 1).then(|| cases.cycle().take(count as usize).collect())
    }

    /// The worst outcome that was found for `search`, and some cases that give that outcome.
    fn defeats(&self, search: WrongSearch) -> (Outcome, Vec<Case>) {
        let Domain { edition, goal, .. } = self.domain;
        // Where only the length is printed, a longer answer is as wrong as none.
        let lists_moves = edition.definition().answer.moves.is_some();
        let worst_possible = if lists_moves { Outcome::NoAnswer } else { Outcome::Longer };
        let jugs = self.candidates.iter().map(|facts| Case { c: 0, ..facts.case }).dedup();
        let jugs = jugs.filter(|&jugs| search.can_fail(jugs)).unique().take(JUGS_SEARCHED);
        let (mut worst, mut cases) = (Outcome::Longer, Vec::new());
        for jugs in jugs {
            let outcome_of = search.outcomes(jugs, goal);
            let cases_of_jugs = self.domain.up_to(jugs.size()).cases_of((jugs.a, jugs.b));
            let step = (jugs.size() as usize).div_ceil(AMOUNTS_TRIED);
            for case in cases_of_jugs.filter(|case| case.c > 0).step_by(step) {
                let Ok(fewest) = shortest(case, goal) else { continue };
                let outcome = outcome_of(case, fewest.moves).min(worst_possible);
                if outcome > worst {
                    (worst, cases) = (outcome, Vec::new());
                }
                if outcome == worst && cases.len() < DEFEATS_WANTED {
                    cases.push(case);
                }
                if worst == worst_possible && cases.len() == DEFEATS_WANTED {
                    return (worst, cases);
                }
            }
        }
        (worst, cases)
    }
}

/// Returns `cases` as a member of a class, with a number that breaks ties when members are sorted.
/// That number is the sum, over the cases, of the moves of the longer pouring cycle.
fn member<'a>(cases: impl IntoIterator<Item = &'a CaseFacts> + Copy) -> (u64, Vec<Case>) {
    let moves = cases.into_iter().map(|case| case.cycle_from_a.max(case.cycle_from_b)).sum();
    (moves, cases.into_iter().map(|facts| facts.case).collect())
}

/// Nine tenths of `value`, rounded up.
fn nearly(value: u64) -> u64 {
    value - value / 10
}

#[cfg(test)]
mod tests;
