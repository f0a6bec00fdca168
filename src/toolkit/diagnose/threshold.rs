//! `threshold`: nothing fails below a certain size, and most of what is larger does.

use super::measure::{Onset, onset};
use super::{Diagnosis, Established, Lab, found};
use crate::check::Code;
use crate::simulator::Case;
use crate::toolkit::attempt::FailingInput;
use crate::toolkit::process::RunError;
use std::fmt;

/// A failure within fewer cases than this is put down to state that one case leaves for the next,
/// and not to the number of cases.
const LEAST_CASES: usize = 5;

#[derive(Debug)]
enum Threshold {
    OfACase(Onset),
    /// The program fails once the input has this many cases, whichever cases they are.
    OfCases(usize),
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    // Each failing run would take a whole time limit, and the size would depend on the machine.
    if matches!(lab.code(), Code::PresentationError | Code::TimeLimitExceeded) {
        return None;
    }
    if lab.each_passes_alone { of_cases(lab) } else { of_a_case(lab) }
}

fn of_a_case(lab: &Lab) -> Option<Diagnosis> {
    found(Threshold::OfACase(onset(lab, lab.runner, &|attempt| !attempt.passed())?))
}

fn of_cases(lab: &Lab) -> Option<Diagnosis> {
    let fails = |cases: Vec<Case>| {
        let attempt = lab.run(lab.runner, &cases).ok_or(RunError::Cancelled)?;
        Ok((!attempt.passed()).then_some(FailingInput { cases, attempt }))
    };
    let count = lab.failing.clone().shortest_start(fails).ok()?.cases.len();
    (count >= LEAST_CASES).then_some(())?;
    // The number of cases is the cause only if quite different cases fail at the same number.
    for max in [8, 30] {
        let cases: Vec<_> = lab.problem.domain.up_to(max).random(1).ok()?.take(count).collect();
        let passes = |count: usize| lab.passes(lab.runner, [cases[..count].to_vec()]);
        (passes(count - 1)? && !passes(count)?).then_some(())?;
    }
    found(Threshold::OfCases(count))
}

impl Established for Threshold {
    fn kind(&self) -> &'static str {
        "threshold"
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Threshold::OfACase(onset @ Onset { failing, tried, .. }) => write!(
                f,
                "it starts to fail when {}: nothing that was tried fails while {}, and from there on \
                 {failing} of {tried} cases do",
                onset.measure.clause("", onset.size),
                onset.measure.clause("at most ", onset.passes_up_to),
            ),
            Threshold::OfCases(count) => {
                let suffix = match (count % 100, count % 10) {
                    (11..=13, _) | (_, 0 | 4..) => "th",
                    (_, 1) => "st",
                    (_, 2) => "nd",
                    _ => "rd",
                };
                let passing = count - 1;
                write!(
                    f,
                    "it fails from the {count}{suffix} case on: of three different inputs, each passes with its first {passing} cases and fails with one more"
                )
            }
        }
    }
}
