//! Which edge classes some test data covers.

use super::edges::{CaseFacts, PossibleClass};
use super::{Domain, DomainError, EdgeClasses, Violation};
use crate::simulator::Case;

/// Counts the members of each edge class, case by case, in constant memory.
pub struct Audit {
    domain: Domain,
    classes: Vec<PossibleClass>,
    /// How many members of each class were seen.
    counts: Vec<u64>,
    previous: Option<CaseFacts>,
    cases_in_file: u64,
    /// How many files were read.
    pub files: u64,
    /// How many valid cases they held.
    pub cases: u64,
}

/// How well one class is covered.
pub struct Coverage<'a> {
    /// What is special about the class.
    pub name: &'a str,
    /// The mistake that goes unnoticed if the data has no member of the class.
    pub exposes: &'a str,
    /// How many cases, sequences or files of the data are in it.
    pub count: u64,
    /// Cases that are in it, in the order in which a file must hold them.
    pub example: &'a [Case],
}

impl Audit {
    /// Starts with every class that can occur uncovered.
    pub fn new(domain: Domain, max_cases: usize) -> Result<Audit, DomainError> {
        let classes = EdgeClasses::new(domain, max_cases)?.classes;
        let counts = vec![0; classes.len()];
        Ok(Audit { domain, classes, counts, previous: None, cases_in_file: 0, files: 0, cases: 0 })
    }

    /// Counts the next case of the current file, unless it is invalid.
    pub fn add(&mut self, case: Case) -> Result<(), Violation> {
        let previous = self.previous.take();
        self.cases_in_file += 1;
        if let Some(violation) = self.domain.violation(case) {
            return Err(violation);
        }
        let facts = self.previous.insert(CaseFacts::of(case, self.domain));
        for (possible, count) in self.classes.iter().zip(&mut self.counts) {
            *count += u64::from(possible.holds_case(previous.as_ref(), facts));
        }
        self.cases += 1;
        Ok(())
    }

    /// Ends the current file. A sequence does not run on into the next.
    pub fn end_file(&mut self) {
        for (possible, count) in self.classes.iter().zip(&mut self.counts) {
            *count += u64::from(possible.holds_file(self.cases_in_file));
        }
        (self.previous, self.cases_in_file) = (None, 0);
        self.files += 1;
    }

    /// Every class that can occur, in the order of the table.
    pub fn coverage(&self) -> impl Iterator<Item = Coverage<'_>> {
        self.classes.iter().zip(&self.counts).map(|(possible, &count)| Coverage {
            name: &possible.class.name,
            exposes: &possible.class.exposes,
            count,
            example: possible.example(),
        })
    }

    /// How many classes are not covered.
    pub fn gaps(&self) -> usize {
        self.counts.iter().filter(|&&count| count == 0).count()
    }
}
