//! Which edge classes some test data covers.

use super::edges::Facts;
use super::{Domain, DomainError, Edges, Violation};
use crate::simulator::Case;

/// Counts the members of each edge class, case by case, in constant memory.
pub struct Audit {
    domain: Domain,
    edges: Edges,
    counts: Vec<u64>,
    previous: Option<Facts>,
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
    /// The mistake that passes data without it.
    pub exposes: &'a str,
    /// How many cases, sequences or files of the data are in it.
    pub count: u64,
    /// Cases that are in it, in the order in which a file must hold them.
    pub example: &'a [Case],
}

impl Audit {
    /// Starts with every class that can occur uncovered.
    pub fn new(domain: Domain, max_cases: usize) -> Result<Audit, DomainError> {
        let edges = Edges::new(domain, max_cases)?;
        let counts = vec![0; edges.count()];
        Ok(Audit { domain, edges, counts, previous: None, cases_in_file: 0, files: 0, cases: 0 })
    }

    /// Counts the next case of the current file, unless it is invalid.
    pub fn add(&mut self, case: Case) -> Result<(), Violation> {
        let previous = self.previous.take();
        self.cases_in_file += 1;
        if let Some(violation) = self.domain.violation(case) {
            return Err(violation);
        }
        let facts = self.previous.insert(Facts::of(case, self.domain));
        for (edge, count) in self.edges.edges.iter().zip(&mut self.counts) {
            *count += u64::from(edge.holds_case(previous.as_ref(), facts));
        }
        self.cases += 1;
        Ok(())
    }

    /// Ends the current file. A sequence does not run on into the next.
    pub fn end_file(&mut self) {
        for (edge, count) in self.edges.edges.iter().zip(&mut self.counts) {
            *count += u64::from(edge.holds_file(self.cases_in_file));
        }
        (self.previous, self.cases_in_file) = (None, 0);
        self.files += 1;
    }

    /// Every class that can occur, in the order of the table.
    pub fn coverage(&self) -> impl Iterator<Item = Coverage<'_>> {
        self.edges.edges.iter().zip(&self.counts).map(|(edge, &count)| Coverage {
            name: &edge.class.name,
            exposes: &edge.class.exposes,
            count,
            example: edge.example(),
        })
    }

    /// How many classes are not covered.
    pub fn gaps(&self) -> usize {
        self.counts.iter().filter(|&&count| count == 0).count()
    }
}
