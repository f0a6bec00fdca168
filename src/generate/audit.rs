//! Which edge classes some test data covers.

use super::edges::{CaseFacts, EdgeClasses, Outcome, PossibleClass};
use super::{Domain, DomainError, Violation};
use crate::simulator::Case;

/// Counts the members of each edge class, case by case. Its memory does not grow with the data.
pub struct Audit {
    domain: Domain,
    tallies: Vec<Tally>,
    previous: Option<CaseFacts>,
    /// How many files were read.
    pub files: u64,
    /// How many valid cases they held.
    pub cases: u64,
}

struct Tally {
    possible: PossibleClass,
    /// How many members were seen.
    count: u64,
    /// The weights of the current file's cases, added up.
    weight: u64,
}

/// How well one class is covered.
pub struct Coverage<'a> {
    /// What is special about the class.
    pub name: &'a str,
    /// The mistake that goes unnoticed if the data has no member of the class.
    pub exposes: &'a str,
    /// How many cases, sequences or files of the data are in the class. The class of a wrong search
    /// counts at most 1, because the search is run only until it first fails.
    pub count: u64,
    /// The cases of one member of the class, in the order in which a file must hold them.
    pub example: &'a [Case],
}

impl Audit {
    /// Starts with every class that can occur uncovered.
    pub fn new(domain: Domain, max_cases: usize) -> Result<Audit, DomainError> {
        let classes = EdgeClasses::new(domain, max_cases)?.classes.into_iter();
        let tallies = classes.map(|possible| Tally { possible, count: 0, weight: 0 }).collect();
        Ok(Audit { domain, tallies, previous: None, files: 0, cases: 0 })
    }

    /// Judges the wrong searches by one checker's rules. If that checker `needs_shortest` answers,
    /// a search is defeated once its answer is too long. If not, it is defeated only if it finds
    /// none. Without this call, the data must defeat each search under both rules, as a suite does.
    #[must_use]
    pub fn for_checker(mut self, needs_shortest: bool) -> Audit {
        if needs_shortest {
            let defeats =
                self.tallies.iter_mut().filter_map(|tally| tally.possible.defeat.as_mut());
            defeats.for_each(|defeat| *defeat = Outcome::Longer);
        } else {
            self.tallies.retain(|tally| tally.possible.defeat != Some(Outcome::Longer));
        }
        self
    }

    /// Counts the next case of the current file, unless it is invalid.
    pub fn add(&mut self, case: Case) -> Result<(), Violation> {
        let previous = self.previous.take();
        if let Some(violation) = self.domain.violation(case) {
            return Err(violation);
        }
        let facts = self.previous.insert(CaseFacts::of(case, self.domain));
        for Tally { possible, count, weight } in &mut self.tallies {
            if possible.defeat.is_none() || *count == 0 {
                *count += u64::from(possible.holds_case(previous.as_ref(), facts));
            }
            *weight = weight.saturating_add(possible.weight(facts));
        }
        self.cases += 1;
        Ok(())
    }

    /// Ends the current file. A sequence of cases cannot span two files.
    pub fn end_file(&mut self) {
        for Tally { possible, count, weight } in &mut self.tallies {
            *count += u64::from(possible.holds_file(std::mem::take(weight)));
        }
        self.previous = None;
        self.files += 1;
    }

    /// Every class that can occur, in the order of the table.
    pub fn coverage(&self) -> impl Iterator<Item = Coverage<'_>> {
        self.tallies.iter().map(|Tally { possible, count, .. }| Coverage {
            name: &possible.class.name,
            exposes: &possible.class.exposes,
            count: *count,
            example: possible.example(),
        })
    }

    /// How many classes are not covered.
    pub fn gaps(&self) -> usize {
        self.tallies.iter().filter(|tally| tally.count == 0).count()
    }
}
