//! From a failing input to a small one. Smaller means fewer cases, and then cases that come earlier
//! by [`Case::by_size`].

use super::{Progress, Stress};
use crate::check::Code;
use crate::generate::{Domain, likenesses, probes};
use crate::simulator::Case;
use crate::solve::shortest;
use crate::toolkit::attempt::FailingInput;
use crate::toolkit::attempt::runner::{Runner, Sought};
use crate::toolkit::process::{Cancel, RunError};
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
/// The cases of one size are thinned out until they take about this many runs.
const RUNS_PER_SIZE: usize = 10;
/// A finding must fail in this many fresh runs, or else the program is called flaky.
const CONFIRMATIONS: usize = 3;

/// An input that breaks the program.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The input, and its run under the true rules and limits.
    pub failing: FailingInput,
    /// What is known of it.
    pub standing: Minimality,
    /// Whether smaller inputs were counted as passing although their layout was wrong.
    pub layout_aside: bool,
}

/// What was established about a failing input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimality {
    /// It is one case, and every smaller case passes alone.
    Smallest,
    /// It is one case, and every smaller case passed, though in files with others.
    FirstInOrder,
    /// It is one case, and none that was tried is smaller.
    Shrunk,
    /// It is several cases, each of which passes alone.
    NeedsHistory,
    /// Shrinking was cut short.
    BestSoFar,
    /// The failure did not repeat, so this is the input as it was found.
    Flaky,
}

struct Shrinker<'a> {
    stress: &'a Stress<'a>,
    runner: Runner<'a>,
    domain: Domain,
    cancel: Cancel<'a>,
    best: FailingInput,
    /// Whether a run passed only thanks to the margin on the limits.
    spared: AtomicBool,
    /// Whether some run was PE and was counted as passing, so that it would not replace a worse
    /// verdict.
    untidy: AtomicBool,
}

/// Shrinks the input `found`. Every case before `frontier` is known to pass in a file with others,
/// and without a frontier that holds for every case.
pub(super) fn shrink(
    stress: &Stress,
    runner: Runner,
    found: FailingInput,
    frontier: Option<Case>,
) -> Finding {
    let flaky =
        Finding { failing: found.clone(), standing: Minimality::Flaky, layout_aside: false };
    // The search hands over a whole batch only if its failure did not repeat.
    if found.cases.len() > stress.plan.max_cases {
        return flaky;
    }
    let deadline = Instant::now() + PATIENCE;
    let mut shrinker = Shrinker {
        stress,
        runner: with_margin(runner),
        domain: stress.plan.domain,
        cancel: &|| (stress.setup.cancel)() || Instant::now() > deadline,
        best: found.clone(),
        spared: AtomicBool::new(false),
        untidy: AtomicBool::new(false),
    };
    (stress.progress)(Progress::Shrinking(&found));
    let standing = shrinker.shrink(frontier).unwrap_or(Minimality::BestSoFar);
    let finding =
        Finding { failing: shrinker.best, standing, layout_aside: shrinker.untidy.into_inner() };
    confirm(runner, finding, stress.setup.cancel).unwrap_or(flaky)
}

/// Slightly higher limits to shrink against. An input that only just breaks the true limit could
/// pass in the next run.
fn with_margin(mut runner: Runner) -> Runner {
    let limits = &mut runner.limits;
    limits.time = limits.time.mul_f64(1.25);
    limits.memory += limits.memory / 20;
    runner
}

/// `None` if a fresh run under the true limits passes, or has only its layout wrong this time.
fn confirm(runner: Runner, mut finding: Finding, cancel: Cancel) -> Option<Finding> {
    let code = finding.failing.attempt.code();
    for _ in 0..if code == Code::TimeLimitExceeded { 1 } else { CONFIRMATIONS } {
        match runner.run(&finding.failing.cases, cancel) {
            Ok(attempt) if attempt.code() < code.min(Code::WrongAnswer) => return None,
            Ok(attempt) => finding.failing.attempt = attempt,
            Err(_) => return Some(Finding { standing: Minimality::BestSoFar, ..finding }),
        }
    }
    Some(finding)
}

fn size(cases: &[Case]) -> impl Ord + use<> {
    let keys = Vec::from_iter(cases.iter().map(|it| it.by_size()));
    (cases.len(), keys.iter().max().copied(), keys)
}

impl Shrinker<'_> {
    fn shrink(&mut self, frontier: Option<Case>) -> Result<Minimality, RunError> {
        self.keep(self.isolate(&self.best)?);
        while self.best.cases.len() > 1 {
            let before = self.best.cases.clone();
            self.shrink_sequence()?;
            if self.best.cases == before {
                break;
            }
            self.keep(self.isolate(&self.best)?);
        }
        match self.best.cases.len() {
            1 => self.shrink_case(frontier),
            _ => Ok(Minimality::NeedsHistory),
        }
    }

    fn shrink_sequence(&mut self) -> Result<(), RunError> {
        let small: Vec<_> = self.domain.smallest_first().take(SUBSTITUTES).collect();
        let paired = &small[..small.len().min(PAIRED_SUBSTITUTES)];
        let mut pairs: Vec<_> =
            paired.iter().flat_map(|&x| paired.iter().map(move |&y| vec![x, y])).collect();
        pairs.sort_by_key(|it| size(it));
        self.try_inputs(pairs)?;

        let mut best = self.best.clone();
        let dropped = best.drop_cases(usize::MAX, |cases| self.fails(cases, self.cancel));
        self.keep(Some(best));
        dropped?;

        let mut distinct = self.best.cases.clone();
        distinct.sort_by_key(|it| it.by_size());
        distinct.dedup();
        let len = self.best.cases.len();
        let repeated = small.iter().chain(distinct.iter().take(SUBSTITUTES));
        self.try_inputs(repeated.map(|&case| vec![case; len]).collect())?;
        // Equal cases change together, since being equal may be the point.
        for old in distinct.into_iter().rev() {
            let with = |new: &Case| {
                self.best.cases.iter().map(|&it| if it == old { *new } else { it }).collect()
            };
            self.try_inputs(small.iter().map(with).collect())?;
        }
        Ok(())
    }

    fn shrink_case(&mut self, frontier: Option<Case>) -> Result<Minimality, RunError> {
        let (domain, plan) = (self.domain, self.stress.plan);
        let frontier = frontier.unwrap_or(self.case());
        // Under --all the search may have come beyond the plan's exhaustive size. The frontier then
        // lies in the file that failed, so we go on up to its size.
        let exhaustive = plan.exhaustive().max(frontier.size());
        let cases = (frontier.size()..=exhaustive).flat_map(|size| domain.cases_of_size(size));
        self.try_cases(cases.skip_while(|&case| case.by_size() < frontier.by_size()))?;
        if self.case().size() > exhaustive {
            self.shrink_size(exhaustive + 1)?;
            return Ok(Minimality::Shrunk);
        }
        let found = self.case();
        let smaller = domain.smallest_first().take_while(|&case| case != found);
        let smaller: Vec<_> = smaller.take(MOST_RUN_ALONE + 1).map(|case| vec![case]).collect();
        let standing = if plan.max_cases == 1 && !plan.joins_files {
            // Each of them has had a run of its own already.
            Minimality::Smallest
        } else if smaller.len() > MOST_RUN_ALONE {
            Minimality::FirstInOrder
        } else {
            self.try_inputs(smaller)?;
            Minimality::Smallest
        };
        Ok(if self.spared.load(Relaxed) { Minimality::Shrunk } else { standing })
    }

    /// Looks for a failing case of a smaller size, but at least `least`. The neighbours of a
    /// failing case often pass, so halving would miss many. Climbing from below also keeps the
    /// number of failing runs low, and those are the slow ones.
    fn shrink_size(&mut self, least: u32) -> Result<(), RunError> {
        self.climb(least, 50, likenesses)?;
        self.climb(least, 20, probes)?;
        loop {
            let size = self.case().size();
            self.climb(least.max(size - size / 10), 200, probes)?;
            if self.case().size() == size {
                let Case { a, b, .. } = self.case();
                return self.try_cases(self.domain.cases_of((a, b)).take(AMOUNTS));
            }
        }
    }

    /// Tries sizes from `least` up to that of the best case, each larger than the last by the
    /// fraction 1 / `step`. `choose` gives the cases of a size.
    fn climb(
        &mut self,
        least: u32,
        step: u32,
        choose: fn(Domain, u32, Case) -> Vec<Case>,
    ) -> Result<(), RunError> {
        let (domain, best, max_cases) = (self.domain, self.case(), self.stress.plan.max_cases);
        let sizes = std::iter::successors(Some(least), |size| Some(size + 1 + size / step));
        let sizes = sizes.take_while(|&size| size < best.size()).chain([best.size()]);
        self.try_cases(sizes.flat_map(|size| {
            let cases = choose(domain, size, best);
            let runs = domain.pack(cases.chunks(1), max_cases).count();
            let stride = runs.div_ceil(RUNS_PER_SIZE).max(1);
            // The longest answer is the first to overrun a buffer, so thinning must not lose it.
            let moves = |&case: &Case| shortest(case, domain.goal).map_or(0, |it| it.moves);
            let longest = cases.iter().copied().max_by_key(moves);
            let is_kept =
                move |&(index, case): &(usize, Case)| index % stride == 0 || Some(case) == longest;
            cases.into_iter().enumerate().filter(is_kept).map(|(_, case)| case)
        }))
    }

    fn case(&self) -> Case {
        self.best.cases[0]
    }

    /// Keeps the first of `cases`, which ascend, that fails alone. They are tried many to a file.
    fn try_cases(&mut self, cases: impl Iterator<Item = Case> + Send) -> Result<(), RunError> {
        let best = self.case();
        let smaller = cases.take_while(|&case| case.by_size() < best.by_size()).map(|case| [case]);
        let mut files: Vec<_> = self.domain.pack(smaller, self.stress.plan.max_cases).collect();
        while let Some(failing) = self.first_failing(&files)? {
            if self.keep(self.isolate(&failing)?) {
                break;
            }
            files.drain(
                ..files.partition_point(|file| size(&file[..1]) <= size(&failing.cases[..1])),
            );
        }
        Ok(())
    }

    /// Keeps the first of `inputs` that is smaller and fails.
    fn try_inputs(&mut self, mut inputs: Vec<Vec<Case>>) -> Result<(), RunError> {
        let best = size(&self.best.cases);
        inputs.retain(|it| size(it) < best);
        self.keep(self.first_failing(&inputs)?);
        Ok(())
    }

    /// A case of `failing` that fails alone.
    fn isolate(&self, failing: &FailingInput) -> Sought {
        if failing.cases.len() == 1 {
            return Ok(Some(failing.clone()));
        }
        self.first_failing(&failing.single_cases(|cases| self.fails(cases, self.cancel))?)
    }

    fn first_failing(&self, inputs: &[Vec<Case>]) -> Sought {
        self.runner.first_failing(inputs.iter().cloned(), self.cancel, |cases, cancel| {
            self.fails(cases, cancel)
        })
    }

    fn fails(&self, cases: Vec<Case>, cancel: Cancel) -> Sought {
        if cancel() {
            return Err(RunError::Cancelled);
        }
        let attempt = self.runner.run(&cases, cancel)?;
        let limits = self.runner.program.limits(self.stress.setup.problem.limits);
        let over = attempt.cpu > limits.time || attempt.memory > limits.memory;
        let is_untidy =
            attempt.code() == Code::PresentationError && attempt.code() < self.best.attempt.code();
        self.untidy.fetch_or(is_untidy, Relaxed);
        let failing = (!attempt.passed() && !is_untidy).then_some(FailingInput { cases, attempt });
        self.spared.fetch_or(over && failing.is_none(), Relaxed);
        Ok(failing)
    }

    /// Makes `failing` the best input if it is smaller than the best so far, and says whether it
    /// was.
    fn keep(&mut self, failing: Option<FailingInput>) -> bool {
        let Some(failing) = failing.filter(|it| size(&it.cases) < size(&self.best.cases)) else {
            return false;
        };
        self.best = failing;
        (self.stress.progress)(Progress::Shrinking(&self.best));
        true
    }
}
