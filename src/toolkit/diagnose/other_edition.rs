//! `other-edition`: the program is written for another edition of the puzzle.

use super::{Diagnosis, Established, Lab, found};
use crate::check::{Code, Rules};
use crate::edition::Edition;
use crate::simulator::{Case, Goal};
use crate::text::counted;
use crate::toolkit::attempt::runner::Runner;
use std::fmt;

#[derive(Debug)]
enum OtherEdition {
    /// The program passes the samples of this edition, but fails those of the chosen one.
    InFormat(Edition),
    /// This edition has the same formats as the chosen one, and under its rules the program passes
    /// all tests. The number is how many tests there are.
    InRules(Edition, usize),
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    (lab.code() > Code::PresentationError).then_some(())?;
    let own = lab.problem.edition();
    let formats = |edition: Edition| (edition.definition().input, edition.definition().answer);
    let others = Edition::ALL.iter().copied().filter(|&it| it != own);
    let (alike, unlike): (Vec<_>, Vec<_>) = others.partition(|&it| formats(it) == formats(own));

    if !passes_samples(lab, own)? {
        for edition in unlike {
            if passes_samples(lab, edition)? {
                return found(OtherEdition::InFormat(edition));
            }
        }
        return None;
    }
    for edition in alike {
        // The user's own rule flags would still hold after a change of edition.
        let Ok(problem) = lab.changed_problem(|it| it.edition = Some(edition)) else { continue };
        if lab.passes_all_under(problem.rules, |_| true)? {
            return found(OtherEdition::InRules(edition, lab.inquiry.tests.len()));
        }
    }
    None
}

/// Whether it gives some valid answer to each published sample of `edition`, in that edition's
/// words.
fn passes_samples(lab: &Lab, edition: Edition) -> Option<bool> {
    let mut runner = Runner { rules: Rules::for_edition(edition), ..lab.runner.brief() };
    (runner.rules.goal, runner.rules.lenient) = (Goal::Either, true);
    (runner.rules.shortest, runner.rules.exact) = (false, false);
    // A program often loops for ever on the input of another edition.
    runner.limits.time = runner.limits.time.min(Runner::BRIEF_TIME / 2);
    let cases = |sample: &&[[u32; 3]]| sample.iter().map(|&[a, b, c]| Case { a, b, c }).collect();
    lab.passes(runner, edition.definition().samples.iter().map(cases))
}

impl Established for OtherEdition {
    fn kind(&self) -> &'static str {
        "other-edition"
    }
}

impl fmt::Display for OtherEdition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            OtherEdition::InFormat(edition) => write!(
                f,
                "it is written for {}, whose sample it answers rightly; try --edition {edition}",
                edition.definition().title
            ),
            OtherEdition::InRules(edition, tests) => write!(
                f,
                "it solves {}: it passes with --edition {edition} ({} tried)",
                edition.definition().title,
                counted(tests as u64, "test")
            ),
        }
    }
}
