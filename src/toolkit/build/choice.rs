//! Trying the candidates of one submission, and choosing the one that counts.
//!
//! A command calls [`Candidates::build_next`], tests the resulting program, and reports back with
//! [`Candidates::record`], until no candidate is left.

use super::builder::{Builder, Variant};
use super::candidate::Candidate;
use super::crash::Crash;
use super::errors::{BuildError, CompileError};
use super::language::Language;
use super::program::Program;
use super::project::Submission;
use super::survey::{Likelihood, MOST_CANDIDATES, Planned, Survey};
use crate::check::Code;
use crate::toolkit::process::{Cancel, CannotJudge};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// Which candidate counted, and what became of the others.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// The candidate that counted. `None` for an executable, a command line or an unreadable
    /// source, and if there were too many candidates to give a verdict.
    pub counted: Option<Candidate>,
    /// The other candidates that were tried, with their verdicts.
    pub others: Vec<(Candidate, Code)>,
    /// The names of the candidates left untried, because another passed or there are too many.
    pub untried: Vec<String>,
    /// The files that were skipped as copies, such as `Jugs2.java` with the class of `Jugs.java`.
    pub copies: Vec<String>,
}

impl Choice {
    /// The language that the submission was judged as.
    pub fn language(&self) -> Option<&'static Language> {
        Some(self.counted.as_ref()?.language)
    }
}

/// The candidates of one submission, with a result `R` for each that has been tried.
#[derive(Debug)]
pub struct Candidates<R> {
    /// The submission, until it has been read.
    unread: Option<Submission>,
    waiting: VecDeque<Planned>,
    /// The highest likelihood among the plausible candidates that are past the limit.
    past_the_limit: Option<Likelihood>,
    /// The candidate that is being tested.
    current: Option<(Option<Candidate>, Likelihood)>,
    tried: Vec<Tried<R>>,
    choice: Choice,
}

#[derive(Debug)]
struct Tried<R> {
    candidate: Option<Candidate>,
    likelihood: Likelihood,
    code: Code,
    /// The verdict and points by which it is ranked.
    standing: (Code, u32),
    /// Whether its crash shows that the program is written for another language standard.
    has_symptom: bool,
    result: R,
}

impl<R> Candidates<R> {
    /// The candidates of `submission`, which is not read until the first build.
    pub fn of(submission: &Submission) -> Candidates<R> {
        Candidates {
            unread: Some(submission.clone()),
            waiting: VecDeque::new(),
            past_the_limit: None,
            current: None,
            tried: Vec::new(),
            choice: Choice::default(),
        }
    }

    /// Whether [`Candidates::build_next`] may give another program.
    pub fn may_have_next(&self) -> bool {
        let has_passed = self.tried.last().is_some_and(|last| last.code == Code::Accepted);
        let has_more = !self.waiting.is_empty() || self.past_the_limit.is_some();
        self.unread.is_some() || (has_more && !has_passed)
    }

    /// Builds the next candidate. The first call always gives a program or an error.
    pub fn build_next(
        &mut self,
        builder: &Builder,
        cancel: Cancel,
    ) -> Option<Result<Program, BuildError>> {
        if let Some(submission) = self.unread.take() {
            let project = match submission.project() {
                Ok(Some(project)) => project,
                Ok(None) => return Some(builder.prebuilt(&submission, cancel)),
                Err(error) => return Some(Err(error)),
            };
            let survey = Survey::of(&project, builder.source_encoding());
            let (planned, surplus) = survey.plan();
            let likelihoods = surplus.iter().map(|&(_, likelihood)| likelihood);
            self.past_the_limit = likelihoods.filter(|likelihood| likelihood.is_plausible()).max();
            self.waiting = planned.into();
            self.choice.untried = surplus.into_iter().map(|(name, _)| name).collect();
            self.choice.copies = survey.copies;
        }
        while self.may_have_next() {
            let Some(planned) = self.waiting.pop_front() else {
                // The candidates past the limit stand as one that could not be judged.
                self.current = Some((None, self.past_the_limit.take()?));
                return Some(Err(CannotJudge::TooManyCandidates(MOST_CANDIDATES).into()));
            };
            let is_other_standard = planned.candidate.standard.is_some();
            if is_other_standard && builder.fixes_the_standard(planned.candidate.entry()) {
                continue;
            }
            let built = builder.build(&planned.candidate, Variant::Usual, cancel);
            if is_other_standard && built.as_ref().is_err_and(BuildError::lacks_a_toolchain) {
                continue;
            }
            // A fallback's compile error is dropped: the usual build's error is the one to fix.
            if planned.is_fallback() && matches!(built, Err(BuildError::Rejected(..))) {
                continue;
            }
            let is_an_error_in_the_text =
                matches!(built, Err(BuildError::Rejected(CompileError::Reported { .. }, _)));
            if !is_an_error_in_the_text && built.is_err() {
                self.drop_fallbacks(&planned.candidate, None);
            }
            self.current = Some((Some(planned.candidate), planned.likelihood));
            return Some(built);
        }
        None
    }

    /// Records the last program's result. `crash` is its runtime's report, if it crashed.
    pub fn record(&mut self, result: R, code: Code, points: u32, crash: Option<&Crash>) {
        let (candidate, likelihood) = self.current.take().unwrap_or_default();
        let mut has_symptom = false;
        if let Some(candidate) = candidate.as_ref().filter(|_| code != Code::CompileError) {
            has_symptom = crash
                .is_some_and(|crash| candidate.language.standard_behind(&crash.detail).is_some());
            self.drop_fallbacks(candidate, crash);
        }
        let standing = (code, points);
        self.tried.push(Tried { candidate, likelihood, code, standing, has_symptom, result });
    }

    /// If different programs were tried and none passed, ranks each by the verdict and points that
    /// `judge` gives for its result, if it gives any.
    pub fn rank_by(&mut self, judge: impl Fn(&R) -> Option<(Code, u32)>) {
        let candidates = self.tried.iter().filter_map(|tried| tried.candidate.as_ref());
        let has_rivals = candidates.tuple_windows().any(|(one, next)| !one.has_sources_of(next));
        if has_rivals && self.tried.iter().all(|tried| tried.code != Code::Accepted) {
            for tried in &mut self.tried {
                tried.standing = judge(&tried.result).unwrap_or(tried.standing);
            }
        }
    }

    /// Drops the candidates that would be needed only if `settled` did not compile. A candidate
    /// stays if `crash` suggests that the program was written for that candidate's standard.
    fn drop_fallbacks(&mut self, settled: &Candidate, crash: Option<&Crash>) {
        self.waiting.retain(|Planned { candidate, is_last_resort, .. }| {
            let is_called_for = candidate
                .standard
                .zip(crash)
                .is_some_and(|(standard, crash)| standard.is_behind(&crash.detail));
            let is_fallback =
                *is_last_resort || (candidate.sources == settled.sources && !is_called_for);
            !(candidate.starts_like(settled) && is_fallback)
        });
    }

    /// The result that counts. At least one must have been recorded.
    pub fn finish(mut self) -> (R, Choice) {
        let merit = |tried: &Tried<R>| {
            let (code, points) = tried.standing;
            let right_answers = (code <= Code::PresentationError).then_some(Reverse(code));
            (points, right_answers, tried.likelihood, !tried.has_symptom, Reverse(code))
        };
        let indices = 0..self.tried.len();
        let mut best =
            indices.rev().max_by_key(|&index| merit(&self.tried[index])).expect("one was tried");
        // A candidate that could not be judged might have done better, so then there is no grade.
        let might_be_better = |tried: &Tried<R>| {
            tried.code == Code::Fail && tried.likelihood >= self.tried[best].likelihood
        };
        if self.tried[best].standing.0 != Code::Accepted {
            best = self.tried.iter().position(might_be_better).unwrap_or(best);
        }

        let counted = self.tried.remove(best);
        // The counted program under another standard is not listed among the other candidates.
        let is_rival = |other: &Candidate| {
            counted.candidate.as_ref().is_none_or(|counted| !counted.has_sources_of(other))
        };
        let others = self
            .tried
            .into_iter()
            .filter_map(|tried| Some((tried.candidate.filter(is_rival)?, tried.code)));
        self.choice.others = others.collect();
        let waiting = self.waiting.iter().filter(|planned| !planned.is_fallback());
        self.choice.untried.splice(..0, waiting.map(|planned| planned.candidate.to_string()));
        (counted.result, Choice { counted: counted.candidate, ..self.choice })
    }
}
