//! Which candidate (way to build a submission) counted, and what became of the other candidates.

use super::escape::Name;
use crate::check::Code;
use crate::text::printable;
use crate::toolkit::build::{Candidate, Choice, MOST_CANDIDATES};
use crate::toolkit::files::listed;
use itertools::Itertools;
use serde::Serialize;

/// The JSON keys about candidates.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ChoiceReport {
    /// The candidates that were tried. The one that counted comes first.
    pub candidates: Vec<CandidateReport>,
    pub untried_candidates: Vec<Name>,
    /// The candidates described in words, if there was a choice to make.
    #[serde(skip)]
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CandidateReport {
    /// The entry point comes first.
    pub sources: Vec<Name>,
    /// The class that was started, in Java.
    pub class: Option<Name>,
    pub standard: Option<&'static str>,
    pub verdict: Code,
}

impl ChoiceReport {
    /// `verdict` is that of the candidate that counted.
    pub fn new(choice: &Choice, verdict: Code) -> ChoiceReport {
        let report = |candidate: &Candidate, verdict| CandidateReport {
            sources: candidate.sources.iter().map(Name::new).collect(),
            class: candidate.class.as_ref().map(Name::new),
            standard: candidate.standard.map(|standard| standard.name),
            verdict,
        };
        let counted = choice.counted.iter().map(|counted| report(counted, verdict));
        let others = choice.others.iter().map(|(other, verdict)| report(other, *verdict));
        ChoiceReport {
            candidates: counted.chain(others).collect(),
            untried_candidates: choice.untried.iter().map(Name::new).collect(),
            note: note(choice, verdict),
        }
    }
}

fn note(Choice { counted, others, untried, copies }: &Choice, verdict: Code) -> Option<String> {
    let tried =
        Vec::from_iter(others.iter().map(|(other, verdict)| format!("{other} ({verdict})")));
    let not_tried = match verdict {
        Code::Accepted => "not tried".to_owned(),
        _ => format!("not tried, as the limit is {MOST_CANDIDATES} candidates"),
    };
    let label = if counted.is_some() { "also tried" } else { "tried" };
    let lists = [(label, &tried), (&not_tried, untried), ("left out as a copy", copies)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let rest = lists.map(|(label, names)| format!("{label}: {}", listed(names))).join("; ");
    match counted {
        _ if rest.is_empty() => None,
        Some(counted) => Some(printable(&format!("the result is that of {counted}; {rest}"))),
        None => Some(printable(&rest)),
    }
}
