//! Finding the size of case from which a program fails, in the terms of its own constants.
//!
//! A fixed array is as long as a capacity, or as the moves or the text of an answer. For each such
//! measure we sort many cases by it, walk down to the smallest that fails, and then see whether the
//! cases a little larger fail too. Under the wrong measure, many of them pass.

use super::Lab;
use crate::check::Verdict;
use crate::edition::Edition;
use crate::generate::{Domain, probes};
use crate::simulator::{Case, Goal};
use crate::solve::{Pouring, pourings, shortest};
use crate::toolkit::attempt::runner::Runner;
use crate::toolkit::attempt::{Attempt, FailingInput};
use std::collections::{HashMap, HashSet};

/// No student's array is shorter than this, and a failure below it is a fault of logic.
const LEAST_SIZE: u64 = 10;
/// The pool of cases to choose from has `CASES_PER_CAPACITY` random cases for each of about
/// `CAPACITIES` bounds on the capacity.
const CASES_PER_CAPACITY: usize = 24;
const CAPACITIES: u32 = 1000;
/// A sweep looks for a failing case below the smallest known one. It tries `SPREAD` cases from all
/// smaller sizes, and the `RIGHT_BELOW` cases that are nearest in size.
const SPREAD: usize = 150;
const RIGHT_BELOW: usize = 50;
/// A sweep puts up to `CASES_IN_A_RUN` cases into one run. Where a run may hold only a few cases,
/// `SPREAD` is divided by `THINNING` to save runs.
const CASES_IN_A_RUN: usize = 25;
const THINNING: usize = 5;
/// Counting the bytes of an answer means making its moves, which takes too long with larger jugs.
const LARGEST_FOR_BYTES: u32 = 2000;
/// How many cases are run alone to confirm a failing size: right at that size, within a tenth above
/// it, and spread over all larger sizes.
const SAMPLES: [usize; 3] = [4, 8, 4];

/// How a program seems to answer: the direction in which it pours (0 from A, 1 from B, `None` for
/// whichever is shorter), and the goal at which it stops.
type Habit = (Option<usize>, Goal);

#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    B,
    A,
    LargerJug,
    Moves(Habit),
    Bytes(Habit, Edition),
}

/// The size from which a program fails.
#[derive(Debug)]
pub(super) struct Onset {
    pub measure: Measure,
    /// The largest size that was tried below [`Onset::size`]. Nothing that was tried there failed.
    pub passes_up_to: u64,
    pub size: u64,
    /// A case of that size that fails.
    pub case: Case,
    /// How many cases of at least that size were tried, and how many of those fail.
    pub tried: usize,
    pub failing: usize,
}

impl Measure {
    fn of(self, case: Case) -> u64 {
        match self {
            Measure::B => case.b.into(),
            Measure::A => case.a.into(),
            Measure::LargerJug => case.a.max(case.b).into(),
            Measure::Moves(habit) => pouring(habit, case).map_or(0, |it| it.moves),
            Measure::Bytes(habit, edition) => pouring(habit, case).map_or(0, |pouring| {
                let format = &edition.definition().answer;
                let frame = format.terminator().map_or(pouring.moves.to_string().len(), str::len);
                let moves = pouring.iter(case).map(|step| format.spelling(step).len());
                moves.chain([frame]).map(|bytes| bytes as u64 + 1).sum()
            }),
        }
    }

    /// A clause such as `B is 200`, where `qualifier` may be `at most `.
    pub fn clause(self, qualifier: &str, size: u64) -> String {
        match self {
            Measure::B => format!("B is {qualifier}{size}"),
            Measure::A => format!("A is {qualifier}{size}"),
            Measure::LargerJug => format!("the larger jug is {qualifier}{size}"),
            Measure::Moves(_) => format!("an answer has {qualifier}{size} moves"),
            Measure::Bytes(..) => format!("an answer has {qualifier}{size} bytes"),
        }
    }
}

impl Onset {
    /// A clause such as `B is 200`. The length of an answer grows in steps larger than one. If
    /// there is such a gap, the clause names the last size that passes, as in
    /// `more than 100 moves`, because that is nearer to the program's constant.
    pub fn condition(&self) -> String {
        match self.size - self.passes_up_to {
            1 => self.measure.clause("", self.size),
            _ => self.measure.clause("more than ", self.passes_up_to),
        }
    }
}

/// How a program with this habit answers `case`, if it has an answer.
fn pouring((direction, goal): Habit, case: Case) -> Option<Pouring> {
    let shortest = shortest(case, goal).ok()?.pouring;
    direction.map_or(Some(shortest), |it| pourings(case, goal)[it])
}

/// The measures that can be taken of this program. How long its answer to a failing case would be
/// is known only if its answers to small cases follow one of the usual habits.
fn measures(lab: &Lab, runner: Runner) -> Vec<Measure> {
    let domain = lab.problem.domain;
    let solvable = domain.smallest_first().filter(|it| it.solvable(domain.goal).is_ok());
    let cases: Vec<_> = solvable.take(40).collect();
    let mut totals = Some((0, 0));
    for file in cases.chunks(lab.problem.max_cases) {
        let attempt = lab.run(runner, file);
        totals =
            totals.zip(attempt).and_then(|((moves, bytes), it)| match it.examination.verdict {
                Verdict::Accepted(summary) => {
                    Some((moves + summary.moves, bytes + it.output_bytes))
                }
                _ => None,
            });
    }
    let habits =
        [None, Some(0), Some(1)].into_iter().flat_map(|it| [(it, Goal::B), (it, Goal::Either)]);
    let total = |measure: Measure| cases.iter().map(|&case| measure.of(case)).sum();
    let fitting = |measure: &dyn Fn(Habit) -> Measure, sum: Option<u64>| {
        habits.clone().map(measure).find(|&it| Some(total(it)) == sum)
    };
    let of_answers = [
        fitting(&Measure::Moves, totals.map(|it| it.0)),
        fitting(&|it| Measure::Bytes(it, domain.edition), totals.map(|it| it.1))
            .filter(|_| domain.max <= LARGEST_FOR_BYTES),
    ];
    let larger = (!domain.edition.definition().constraints.ordered).then_some(Measure::LargerJug);
    let of_jugs = larger.into_iter().chain([Measure::B, Measure::A]);
    of_jugs.chain(of_answers.into_iter().flatten()).collect()
}

/// Cases of all sizes, with about as many for each capacity.
fn pool(domain: Domain, failing: Case) -> Vec<Case> {
    let step = domain.max.div_ceil(CAPACITIES) as usize;
    let largest = (1..domain.max.min(CAPACITIES)).chain((CAPACITIES..domain.max).step_by(step));
    let draw = |max: u32| {
        domain.up_to(max).random(max.into()).into_iter().flatten().take(CASES_PER_CAPACITY)
    };
    // Few random cases have the very largest size, where an array that is one too short fails.
    let at_the_limit = spread(&probes(domain, domain.max, failing), CASES_PER_CAPACITY);
    let mut seen = HashSet::new();
    let all = largest.chain([domain.max]).flat_map(draw).chain(at_the_limit);
    all.filter(|&case| seen.insert(case)).collect()
}

/// At most `count` of `items`, at even distances.
fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    items.iter().copied().step_by(items.len().div_ceil(count).max(1)).collect()
}

/// The size from which the program's runs satisfy `fail`, under the measure that fits best. The
/// lab's failing input must be a single case whose run satisfies `fail`.
pub(super) fn onset(lab: &Lab, runner: Runner, fail: &dyn Fn(&Attempt) -> bool) -> Option<Onset> {
    let mut survey = Survey { lab, runner, fail, results: HashMap::from([(lab.case()?, true)]) };
    let (pool, mut surveyed) = (pool(lab.problem.domain, lab.case()?), Vec::new());
    for measure in measures(lab, runner) {
        let mut sized: Vec<_> = pool.iter().map(|&case| (measure.of(case), case)).collect();
        sized.sort_by_key(|(size, _)| *size);
        if survey.explore(measure, &sized).is_some() {
            surveyed.push(measure);
            // No other measure could fit better than one under which nothing larger passes.
            if survey.onset(measure).is_some_and(|it| it.failing == it.tried) {
                break;
            }
        }
    }
    let onsets = surveyed.into_iter().filter_map(|measure| survey.onset(measure));
    onsets.filter(|it| 4 * it.failing >= 3 * it.tried).min_by_key(|it| it.tried - it.failing)
}

/// The largest size that counts as near `size`.
fn a_tenth_above(size: u64) -> u64 {
    size + size / 10 + 1
}

/// What has been tried so far, under any measure.
struct Survey<'a> {
    lab: &'a Lab<'a>,
    runner: Runner<'a>,
    fail: &'a dyn Fn(&Attempt) -> bool,
    /// For each case, whether it fails.
    results: HashMap<Case, bool>,
}

impl Survey<'_> {
    fn sizes(&self, measure: Measure, failing: bool) -> impl Iterator<Item = u64> {
        self.results.iter().filter(move |it| *it.1 == failing).map(move |it| measure.of(*it.0))
    }

    fn least_failing_size(&self, measure: Measure) -> Option<u64> {
        self.sizes(measure, true).min().filter(|&size| size >= LEAST_SIZE)
    }

    fn onset(&self, measure: Measure) -> Option<Onset> {
        let size = self.least_failing_size(measure)?;
        // A sanitizer sees only the first few places past an array, so a much larger case may well
        // get no report.
        let counts = |&it: &u64| !self.runner.program.is_sanitized() || it <= a_tenth_above(size);
        let (below, onwards): (Vec<_>, Vec<_>) =
            self.sizes(measure, false).filter(counts).partition(|&it| it < size);
        let failing = self.sizes(measure, true).count();
        let passes_up_to = below.into_iter().max()?;
        let of_that_size = self.results.iter().filter(|it| *it.1 && measure.of(*it.0) == size);
        let case = *of_that_size.min()?.0;
        Some(Onset { measure, passes_up_to, size, case, tried: failing + onwards.len(), failing })
    }

    /// Walks down through the `sized` cases until none below fails, then tries some from there on.
    fn explore(&mut self, measure: Measure, sized: &[(u64, Case)]) -> Option<()> {
        let spread = |cases: &[(u64, Case)], count| {
            Vec::from_iter(spread(cases, count).into_iter().map(|it| it.1))
        };
        let thinning = if self.lab.problem.max_cases < THINNING { THINNING } else { 1 };
        let (size, onwards) = loop {
            let size = self.least_failing_size(measure)?;
            let (below, onwards) = sized.split_at(sized.partition_point(|it| it.0 < size));
            let (far, near) = below.split_at(below.len().saturating_sub(RIGHT_BELOW));
            let mut sweep = [spread(far, SPREAD / thinning), spread(near, RIGHT_BELOW)].concat();
            sweep.retain(|case| !self.results.contains_key(case));
            let smaller = first_failing(self.lab, self.runner, &sweep)?;
            let passed =
                sweep.iter().take_while(|&it| smaller.as_ref().is_none_or(|s| s.cases[0] != *it));
            self.results.extend(passed.map(|&case| (case, false)));
            match smaller {
                None => break (size, onwards),
                Some(it) if it.cases.len() == 1 && (self.fail)(&it.attempt) => {
                    self.results.insert(it.cases[0], true)
                }
                // A smaller case that fails in another way leaves the onset unclear.
                Some(_) => return None,
            };
        };
        let [at_the_size, within_a_tenth, larger] = SAMPLES;
        let (first, rest) = onwards.split_at_checked(at_the_size)?;
        let (near, far) = rest.split_at(rest.partition_point(|it| it.0 <= a_tenth_above(size)));
        for case in
            [spread(first, at_the_size), spread(near, within_a_tenth), spread(far, larger)].concat()
        {
            let attempt = self.lab.run(self.runner, &[case])?;
            if attempt.passed() || (self.fail)(&attempt) {
                self.results.insert(case, !attempt.passed());
            }
        }
        Some(())
    }
}

/// The first of `cases` that fails, or a whole file if its cases fail only together. Several cases
/// share a run. The result is `Some(None)` if all pass, and `None` if the experiment must end.
fn first_failing(lab: &Lab, runner: Runner, cases: &[Case]) -> Option<Option<FailingInput>> {
    let fails = |cases: &[Case]| {
        let attempt = lab.run(runner, cases)?;
        Some((!attempt.passed()).then(|| FailingInput { cases: cases.to_vec(), attempt }))
    };
    for file in lab.problem.domain.pack(cases.chunks(1), lab.problem.max_cases.min(CASES_IN_A_RUN))
    {
        let Some(mut failing) = fails(&file)? else { continue };
        while failing.cases.len() > 1 {
            let (first, second) = failing.cases.split_at(failing.cases.len() / 2);
            match fails(first)?.map_or_else(|| fails(second), |it| Some(Some(it)))? {
                Some(half) => failing = half,
                None => break,
            }
        }
        return Some(Some(failing));
    }
    Some(None)
}
