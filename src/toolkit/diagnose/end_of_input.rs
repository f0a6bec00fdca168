//! `end-of-input`: the program answers its cases, but does not stop when the input does.

use super::{Diagnosis, Established, Lab, found};
use crate::check::{Cause, Code, Fault, Rejection};
use crate::simulator::Case;
use crate::toolkit::attempt::runner::Runner;
use crate::toolkit::attempt::{Attempt, OutputProgress};
use crate::toolkit::build::SourceLine;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::Cancel;
use std::fmt;

/// What runtimes raise on reading past the end, and on nothing else that a solution does.
const READING_ERRORS: [&str; 2] = ["EOFError", "java.util.NoSuchElementException"];

#[derive(Debug)]
struct EndOfInput {
    symptom: Symptom,
    place: Option<SourceLine>,
}

#[derive(Debug, thiserror::Error)]
enum Symptom {
    #[error("it waits for a final `0 0 0`, and passes with one, but the input simply ends")]
    WantsZeros,
    #[error(
        "it never stops at the end of the input: it answers every case, and then prints on and on"
    )]
    PrintsForEver,
    #[error("it never stops at the end of the input: it answers every case, and then does not end")]
    Hangs,
    #[error(
        "it misses the end of the input: it answers every case, and then one that is not there"
    )]
    AnswersOneMore,
    #[error("it reads past the end of the input, after it has answered every case")]
    ReadsPastTheEnd,
    #[error(
        "it takes what follows the last line break for one more case, and passes without that break"
    )]
    TripsOverLastBreak,
}

/// Two small cases with nothing special about them. With two, a `success` that is doubled in every
/// answer is not taken for one more answer at the end. An edition may allow only one.
fn ordinary_cases(problem: &Problem) -> Vec<Case> {
    let (domain, count) = (problem.domain, problem.most_cases_in_a_run().map_or(2, |it| it.min(2)));
    let usual = [(3, 5, 4), (5, 7, 3)].into_iter().filter_map(|(a, b, c)| Case::new(a, b, c).ok());
    usual.filter(|&case| domain.contains(case)).chain(domain.smallest_first()).take(count).collect()
}

/// Whether more instructions follow the last answer, and not just some remark.
fn goes_on(attempt: &Attempt) -> bool {
    matches!(
        attempt.examination.verdict.rejection(),
        Some(Rejection {
            fault: Fault::ExtraOutput(_),
            cause: Some(Cause::ExtraAnswer | Cause::DoubledSuccess),
            ..
        })
    )
}

/// Whether the program answers on and on after the end of its input, which a very short run shows.
pub(crate) fn never_stops(runner: Runner, problem: &Problem, cancel: Cancel) -> bool {
    let attempt = runner.brief().run(&ordinary_cases(problem), cancel);
    attempt.is_ok_and(|it| it.code() == Code::OutputLimitExceeded && goes_on(&it))
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    let (runner, cases) = (lab.runner.brief(), ordinary_cases(lab.problem));
    let input = runner.input(&cases);
    let plain =
        lab.run_on(runner, &input, &cases).filter(|it| it.code() > Code::PresentationError)?;
    let passes_on =
        |input: &str| Some(lab.run_on(runner, input, &cases)?.code() <= Code::PresentationError);
    let is_complete = matches!(plain.reach(), Some(OutputProgress::Complete));
    let crash = plain.crash.as_ref();
    let symptom = if passes_on(&format!("{input}0 0 0\n"))? {
        Symptom::WantsZeros
    } else if goes_on(&plain) && plain.may_be_endless() {
        Symptom::PrintsForEver
    } else if goes_on(&plain) && cases.len() > 1 {
        Symptom::AnswersOneMore
    } else if is_complete && plain.code() == Code::TimeLimitExceeded {
        Symptom::Hangs
    } else if is_complete && crash.is_some_and(|it| READING_ERRORS.contains(&it.name.as_str())) {
        Symptom::ReadsPastTheEnd
    } else if passes_on(input.trim_end())? {
        Symptom::TripsOverLastBreak
    } else {
        return None;
    };
    found(EndOfInput { symptom, place: crash.and_then(|it| it.place.clone()) })
}

impl Established for EndOfInput {
    fn kind(&self) -> &'static str {
        "end-of-input"
    }

    fn place(&self) -> Option<&SourceLine> {
        self.place.as_ref()
    }
}

impl fmt::Display for EndOfInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symptom.fmt(f)
    }
}
