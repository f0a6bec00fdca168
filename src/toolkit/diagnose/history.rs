//! `history`: each case passes alone, but not after the others.

use super::{Diagnosis, Established, Lab, found};
use crate::check::{Cause, Code};

#[derive(Debug, thiserror::Error)]
enum History {
    #[error("each case passes alone, but it answers only the first case of an input")]
    FirstCaseOnly,
    #[error("each case passes alone, so what they cost adds up to more than the limit")]
    AddsUp,
    #[error("each case passes alone, so the fault is in what one case leaves for the next")]
    LeftOver,
}

pub(super) fn experiment(lab: &Lab) -> Option<Diagnosis> {
    (lab.each_passes_alone && lab.code() > Code::PresentationError).then_some(())?;
    // A program that fails only now and then would also pass each case alone.
    let again = lab.run(lab.runner, &lab.failing.cases).filter(|it| it.code() == lab.code())?;
    found(match again.rejection().and_then(|it| it.cause.as_ref()) {
        _ if lab.failing.may_have_added_up() => History::AddsUp,
        Some(Cause::OneCaseOnly) => History::FirstCaseOnly,
        _ => History::LeftOver,
    })
}

impl Established for History {
    fn kind(&self) -> &'static str {
        "history"
    }
}
