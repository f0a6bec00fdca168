//! From a failing input to a small one. Smaller means fewer cases, and then cases that come earlier
//! by [`Case::by_size`].

use super::plan::{exhaustive_size, is_a_valid_test, joins_files};
use super::search::Progress;
use crate::check::Code;
use crate::generate::{Domain, likenesses, probes};
use crate::simulator::Case;
use crate::solve::shortest;
use crate::toolkit::attempt::{Attempt, Budget, FailingInput, Runner};
use crate::toolkit::problem::Problem;
use crate::toolkit::process::RunError;
use itertools::Itertools;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Shrinking stops after this time.
const PATIENCE: Duration = Duration::from_secs(20);
/// A case is called the smallest only if every smaller case passes alone. That is checked only if
/// there are at most this many smaller cases.
const MOST_RUN_ALONE: usize = 1000;
/// How many of the smallest cases are tried in place of each case of a failing sequence.
const SUBSTITUTES: usize = 30;
/// All pairs from this many of the smallest cases are tried in place of a whole sequence.
const PAIRED_SUBSTITUTES: usize = 9;
/// Once the jugs are as small as they get, at most this many values of C are tried with them.
const AMOUNTS: usize = 1000;
/// In the first pass, the cases of each size are thinned out to fit one run. A second pass gives
/// each size `RUNS_PER_SIZE` runs, and stops after `SECOND_PASS_TIME` of CPU time in all.
const RUNS_PER_SIZE: usize = 10;
const SECOND_PASS_TIME: Duration = Duration::from_millis(1500);
/// Where the edition allows it, up to this many light cases share a run, to save starting the
/// program.
const MOST_JOINED: usize = 1000;
/// A finding must fail in this many fresh runs, or else the program is called flaky.
const CONFIRMATIONS: usize = 3;

/// An input that breaks the program.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The input, and its run under the true rules and limits.
    pub failing: FailingInput,
    /// The group under whose rules the input fails, or `None` for the problem's own rules.
    pub group: Option<usize>,
    pub minimality: Minimality,
    /// Whether smaller inputs were counted as passing although their layout was wrong.
    pub layout_aside: bool,
}

/// How small a failing input is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimality {
    /// It is one case, and every smaller case passes alone.
    Smallest,
    /// It is one case, and every smaller case passed, though in files with others.
    FirstInOrder,
    /// It is one case, and no smaller case that was tried fails.
    Shrunk,
    /// It is several cases, each of which passes alone.
    NeedsHistory,
    /// Shrinking was cut short.
    BestSoFar,
    /// The failure did not repeat, so this is the input as it was found.
    Flaky,
}

impl Finding {
    pub(super) fn new(
        failing: FailingInput,
        group: Option<usize>,
        minimality: Minimality,
    ) -> Finding {
        Finding { failing, group, minimality, layout_aside: false }
    }
}

/// What shrinking starts from.
pub(super) struct Shrinking<'a> {
    /// The runner with the problem's true rules and limits.
    pub runner: Runner<'a>,
    pub group: Option<usize>,
    /// Every case below this one has passed in a file with others. `None` means that all have.
    pub passed_below: Option<Case>,
    /// The CPU time of a run on the smallest case.
    pub start_up: Duration,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Shrinking<'_> {
    pub fn shrink(&self, found: FailingInput) -> Finding {
        let flaky = Finding::new(found.clone(), self.group, Minimality::Flaky);
        // The search hands over a whole batch only if its failure did not repeat.
        if !is_a_valid_test(self.runner.setup.problem, &found.cases) {
            return flaky;
        }
        (self.progress)(Progress::Shrinking(&found));
        if let Some(finding) = self.shrink_endless(&found) {
            return finding;
        }
        // Shrinking has slightly higher limits, as an input that only just breaks the true limit
        // could pass in the next run.
        let mut runner = self.runner;
        runner.limits.time = runner.limits.time.mul_f64(1.25);
        runner.limits.memory += runner.limits.memory / 20;
        // A run that is too slow is then of no interest, and need not be waited for.
        if runner.set_aside.iter().any(|reason| reason.code == Code::TimeLimitExceeded) {
            let enough = (runner.limits.time / 10).max(4 * found.attempt.cpu);
            runner.limits.time = runner.limits.time.min(enough);
        }
        let finding = self.shrink_with(runner, found, |shrinker| shrinker.shrink());
        match self.confirm(&finding.failing) {
            Ok(Some(failing)) => Finding { failing, ..finding },
            Ok(None) => flaky,
            Err(_) => Finding { minimality: Minimality::BestSoFar, ..finding },
        }
    }

    /// Shrinks under a short time limit, which finds an endless loop much sooner. Returns `None` if
    /// that does not apply, or if the shrunk case was only slow and passes the true limit.
    fn shrink_endless(&self, found: &FailingInput) -> Option<Finding> {
        let mut runner = self.runner;
        runner.limits.time = (runner.limits.time / 10).max(4 * self.start_up);
        if !found.attempt.may_be_endless() || 2 * runner.limits.time > self.runner.limits.time {
            return None;
        }
        let finding = self.shrink_with(runner, found.clone(), |shrinker| {
            shrinker.keep(shrinker.isolate(&shrinker.best)?);
            match shrinker.best.cases.len() {
                1 => shrinker.shrink_case(),
                _ => Ok(Minimality::BestSoFar),
            }
        });
        if finding.failing.cases.len() > 1 {
            return None;
        }
        Some(Finding { failing: self.confirm(&finding.failing).ok()??, ..finding })
    }

    fn shrink_with(
        &self,
        runner: Runner,
        found: FailingInput,
        strategy: fn(&mut Shrinker) -> Result<Minimality, RunError>,
    ) -> Finding {
        let deadline = Instant::now() + PATIENCE;
        let cancel = || (runner.setup.cancel)() || Instant::now() > deadline;
        let mut shrinker = Shrinker {
            shrinking: self,
            runner: runner.cancelled_by(&cancel),
            problem: runner.setup.problem,
            budget: None,
            best: found,
            joins: joins_files(runner.setup.problem),
            probed: HashSet::new(),
            spared: AtomicBool::new(false),
            untidy: AtomicBool::new(false),
        };
        let minimality = strategy(&mut shrinker).unwrap_or(Minimality::BestSoFar);
        let layout_aside = shrinker.untidy.into_inner();
        Finding { layout_aside, ..Finding::new(shrinker.best, self.group, minimality) }
    }

    /// Reruns `failing` under the true limits. The result is `None` if a rerun passes, or is only
    /// PE where the verdict was worse.
    fn confirm(&self, failing: &FailingInput) -> Result<Option<FailingInput>, RunError> {
        let least = failing.attempt.code().min(Code::WrongAnswer);
        let mut left = CONFIRMATIONS;
        loop {
            let again = self.runner.fails(failing.cases.clone(), &|again| again.code() >= least)?;
            left -= 1;
            // An endless run takes too long to repeat.
            if left == 0 || again.as_ref().is_none_or(|again| again.attempt.may_be_endless()) {
                return Ok(again);
            }
        }
    }
}

/// One pass of shrinking, under limits of its own.
struct Shrinker<'a> {
    shrinking: &'a Shrinking<'a>,
    runner: Runner<'a>,
    problem: &'a Problem,
    budget: Option<Budget>,
    best: FailingInput,
    /// Whether a run may have more cases than a test.
    joins: bool,
    /// The sizes at which every sampled case has passed in this pass.
    probed: HashSet<u32>,
    /// Whether a run passed only thanks to the margin on the limits.
    spared: AtomicBool,
    /// Whether some run was PE and was counted as passing, so that it would not replace a worse
    /// verdict.
    untidy: AtomicBool,
}

/// The sort key of an input: its number of cases, then its largest case, then all its cases.
fn size(cases: &[Case]) -> impl Ord + use<> {
    let keys = cases.iter().map(|case| case.by_size()).collect_vec();
    (cases.len(), keys.iter().max().copied(), keys)
}

impl Shrinker<'_> {
    fn shrink(&mut self) -> Result<Minimality, RunError> {
        self.keep(self.isolate(&self.best)?);
        while self.best.cases.len() > 1 {
            let before = self.best.cases.clone();
            self.shrink_sequence()?;
            if self.best.cases == before {
                return Ok(Minimality::NeedsHistory);
            }
            self.keep(self.isolate(&self.best)?);
        }
        self.shrink_case()
    }

    fn shrink_sequence(&mut self) -> Result<(), RunError> {
        let small = self.problem.domain.smallest_first().take(SUBSTITUTES).collect_vec();
        let paired = small.iter().copied().take(PAIRED_SUBSTITUTES);
        let pairs = paired.clone().cartesian_product(paired).map(|(one, other)| vec![one, other]);
        self.try_inputs(pairs.sorted_by_key(|pair| size(pair)).collect())?;

        let mut best = self.best.clone();
        let dropped = self.runner.drop_cases(&mut best, usize::MAX, &|run| self.is_failure(run));
        self.keep(Some(best));
        dropped?;

        let by_size = self.best.cases.iter().copied().sorted_by_key(|case| case.by_size());
        let (distinct, length) = (by_size.dedup().collect_vec(), self.best.cases.len());
        let repeated = small.iter().chain(distinct.iter().take(SUBSTITUTES));
        self.try_inputs(repeated.map(|&case| vec![case; length]).collect())?;
        // Equal cases are replaced together, since the failure may depend on their being equal.
        for old in distinct.into_iter().rev() {
            let with = |&new: &Case| {
                self.best.cases.iter().map(|&case| if case == old { new } else { case }).collect()
            };
            self.try_inputs(small.iter().map(with).collect())?;
        }
        Ok(())
    }

    fn shrink_case(&mut self) -> Result<Minimality, RunError> {
        let domain = self.problem.domain;
        let frontier = self.shrinking.passed_below.unwrap_or(self.case());
        // Under --all the search may have passed the usual exhaustive size. Every case is then tried
        // up to the size at which the search stopped.
        let exhaustive = exhaustive_size(self.problem).max(frontier.size());
        let cases = (frontier.size()..=exhaustive).flat_map(|size| domain.cases_of_size(size));
        self.try_cases(cases.skip_while(|&case| case.by_size() < frontier.by_size()))?;
        if self.case().size() > exhaustive {
            self.shrink_size(exhaustive + 1)?;
            return Ok(Minimality::Shrunk);
        }
        let found = self.case();
        let smaller = domain.smallest_first().take_while(|&case| case.by_size() < found.by_size());
        let smaller = smaller.take(MOST_RUN_ALONE + 1).map(|case| vec![case]).collect_vec();
        let minimality = if self.problem.max_cases == 1 && !joins_files(self.problem) {
            // Each smaller case has had a run of its own already.
            Minimality::Smallest
        } else if smaller.len() > MOST_RUN_ALONE {
            Minimality::FirstInOrder
        } else {
            self.try_inputs(smaller)?;
            Minimality::Smallest
        };
        Ok(if self.spared.load(Relaxed) { Minimality::Shrunk } else { minimality })
    }

    /// Looks for a failing case of a smaller size, but at least `least`. The neighbours of a
    /// failing case often pass, so bisection would miss many. Climbing from below also keeps the
    /// number of failing runs low, and failing runs are the slow ones.
    fn shrink_size(&mut self, least: u32) -> Result<(), RunError> {
        self.try_of_sizes(&self.sizes(least, 50), 1, likenesses)?;
        self.try_sizes(least, 1)?;
        self.try_amounts()?;

        let found = self.case();
        self.budget = Some(Budget::new(SECOND_PASS_TIME));
        let second_pass = self.try_sizes(least, RUNS_PER_SIZE);
        if !self.budget.take().is_some_and(|budget| budget.is_used_up()) {
            second_pass?;
        }
        if self.case() == found { Ok(()) } else { self.try_amounts() }
    }

    /// Tries sizes in 5% steps, then in fine steps within the last 10%, with `runs` runs per size.
    fn try_sizes(&mut self, least: u32, runs: usize) -> Result<(), RunError> {
        self.probed.clear();
        self.probe(least, 20, runs)?;
        loop {
            let size = self.case().size();
            self.probe(least.max(size - size / 10), 200, runs)?;
            if self.case().size() == size {
                return Ok(());
            }
        }
    }

    /// Tries varied cases of each of the [sizes](Self::sizes) that has not passed yet.
    fn probe(&mut self, least: u32, step: u32, runs: usize) -> Result<(), RunError> {
        let mut sizes = self.sizes(least, step);
        sizes.retain(|size| !self.probed.contains(size));
        self.try_of_sizes(&sizes, runs, probes)?;
        let failing = self.case().size();
        self.probed.extend(sizes.into_iter().filter(|&size| size < failing));
        Ok(())
    }

    /// Tries smaller values of C with the same jugs.
    fn try_amounts(&mut self) -> Result<(), RunError> {
        let Case { a, b, .. } = self.case();
        self.try_cases(self.problem.domain.cases_of((a, b)).take(AMOUNTS))
    }

    /// The sizes from `least` up to that of the best case, each larger than the last by the fraction
    /// 1 / `step`.
    fn sizes(&self, least: u32, step: u32) -> Vec<u32> {
        let best = self.case().size();
        let sizes = std::iter::successors(Some(least), |size| Some(size + 1 + size / step));
        sizes.take_while(|&size| size < best).chain([best]).collect()
    }

    /// Tries the cases that `choose` gives for each of the `sizes`. The cases of each size are
    /// thinned out to fill about `runs` runs.
    fn try_of_sizes(
        &mut self,
        sizes: &[u32],
        runs: usize,
        choose: fn(Domain, u32, Case) -> Vec<Case>,
    ) -> Result<(), RunError> {
        let (Problem { domain, max_cases, .. }, best) = (self.problem, self.case());
        self.try_cases(sizes.iter().flat_map(|&size| {
            let cases = choose(*domain, size, best);
            let stride = domain.pack(cases.chunks(1), *max_cases).count().div_ceil(runs).max(1);
            // The longest answer is the first to overrun a buffer, so thinning must not lose it.
            let moves = |&case: &Case| shortest(case, domain.goal).map_or(0, |way| way.moves);
            let longest = cases.iter().copied().max_by_key(moves);
            let is_kept =
                move |&(index, case): &(usize, Case)| index % stride == 0 || Some(case) == longest;
            cases.into_iter().enumerate().filter(is_kept).map(|(_, case)| case)
        }))
    }

    fn case(&self) -> Case {
        self.best.cases[0]
    }

    /// Keeps the first of the ascending `cases` that fails alone. They are tried many to a file.
    fn try_cases(&mut self, cases: impl Iterator<Item = Case> + Send) -> Result<(), RunError> {
        let best = self.case();
        let smaller = cases.take_while(|&case| case.by_size() < best.by_size()).collect_vec();
        let Problem { domain, max_cases, .. } = *self.problem;
        let mut most = if self.joins { max_cases.max(MOST_JOINED) } else { max_cases };
        let mut left = &smaller[..];
        while let Some(failing) =
            self.first_failing(&domain.pack(left.chunks(1), most).collect_vec())?
        {
            left =
                &left[left.partition_point(|case| case.by_size() < failing.cases[0].by_size())..];
            if failing.cases.len() > max_cases {
                if failing.may_have_added_up() {
                    self.joins = false;
                } else if self.keep(self.failing_suspect(&failing)?) {
                    break;
                }
                // The number of cases may be the cause, so retry in runs of a valid size.
                most = max_cases;
            } else if self.keep(self.isolate(&failing)?) {
                break;
            } else {
                left = &left[failing.cases.len()..];
            }
        }
        Ok(())
    }

    /// Keeps the first of `inputs` that is valid, is smaller and fails.
    fn try_inputs(&mut self, mut inputs: Vec<Vec<Case>>) -> Result<(), RunError> {
        let best = size(&self.best.cases);
        inputs.retain(|cases| size(cases) < best && is_a_valid_test(self.problem, cases));
        self.keep(self.first_failing(&inputs)?);
        Ok(())
    }

    fn isolate(&self, failing: &FailingInput) -> Result<Option<FailingInput>, RunError> {
        Ok(self.runner.isolate(failing, &|attempt| self.is_failure(attempt))?.case())
    }

    fn failing_suspect(&self, failing: &FailingInput) -> Result<Option<FailingInput>, RunError> {
        self.runner.failing_suspect(failing, &|attempt| self.is_failure(attempt))
    }

    fn first_failing(&self, inputs: &[Vec<Case>]) -> Result<Option<FailingInput>, RunError> {
        let runner = Runner { budget: self.budget.as_ref(), ..self.runner };
        runner.first_failing(inputs.iter().cloned(), &|attempt| self.is_failure(attempt))
    }

    /// Whether a run counts as failing. A PE does not count while the best input has a worse
    /// verdict, and sets `untidy`. A run that does not count but is over the problem's time or
    /// memory limit sets `spared`.
    fn is_failure(&self, attempt: &Attempt) -> bool {
        let code = attempt.code();
        let is_untidy = code == Code::PresentationError && code < self.best.attempt.code();
        let is_failure = !attempt.passed() && !is_untidy && !self.runner.is_set_aside(attempt);
        let limits = self.runner.program.limits(self.problem.limits);
        let is_over = attempt.cpu > limits.time || attempt.memory > limits.memory;
        self.untidy.fetch_or(is_untidy, Relaxed);
        self.spared.fetch_or(is_over && !is_failure, Relaxed);
        is_failure
    }

    /// Makes `failing` the best input if it is smaller than the best so far, and says whether it
    /// was.
    fn keep(&mut self, failing: Option<FailingInput>) -> bool {
        match failing {
            Some(failing) if size(&failing.cases) < size(&self.best.cases) => {
                self.best = failing;
                (self.shrinking.progress)(Progress::Shrinking(&self.best));
                true
            }
            _ => false,
        }
    }
}
