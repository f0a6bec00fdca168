//! Faults that show only on large or multi-case inputs: `threshold` and `history`.
//!
//! A fixed-size array may overflow with a jug's capacity, or with the moves or bytes of an answer.
//! For each such measure we sort many cases by it, walk down to the smallest that fails, and then
//! see whether slightly larger cases fail too. Under the wrong measure, many of them pass.

use super::diagnosis::{Diagnosis, Evidence, Kind, ordinary_cases};
use crate::check::{Code, Verdict};
use crate::edition::Edition;
use crate::generate::{Domain, probes};
use crate::simulator::{Case, Goal};
use crate::solve::{Pouring, pourings, shortest};
use crate::toolkit::attempt::{Attempt, Runner, is_rejected};
use itertools::Itertools;
use std::collections::HashMap;

/// No student's array is shorter than this, so a failure at a smaller size is a logic error.
const LEAST_SIZE: u64 = 10;
/// A failure within fewer cases than this is put down to state that one case leaves for the next,
/// and not to the number of cases.
const LEAST_CASES: usize = 5;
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
/// Counting an answer's bytes means generating its moves, which is too slow for jugs above this.
const LARGEST_FOR_BYTES: u32 = 2000;
/// How many cases are run alone to confirm a failing size: right at that size, within a tenth above
/// it, and spread over all larger sizes.
const SAMPLES: [usize; 3] = [4, 8, 4];

/// Nothing fails below a certain size, and most of what is larger does.
pub(super) fn threshold(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    // After TLE each failing run takes a whole time limit, and the size depends on the machine.
    if matches!(evidence.code(), Code::PresentationError | Code::TimeLimitExceeded) {
        return None;
    } else if evidence.each_passes_alone {
        return too_many_cases(runner, evidence);
    }
    let Onset { measure, size, passes_up_to, failing, tried, case } =
        onset(runner, evidence, &is_rejected)?;
    // If the case at the threshold fails for another reason, the threshold is that other fault's.
    if !runner.set_aside.is_empty() && runner.is_set_aside(&runner.run(&[case]).ok()?) {
        return None;
    }
    let message = format!(
        "it starts to fail when {}: nothing that was tried fails while {}, but {failing} of \
         {tried} larger cases do",
        measure.clause("", size),
        measure.clause("at most ", passes_up_to),
    );
    Some(Diagnosis { threshold: Some(passes_up_to), ..Diagnosis::new(Kind::Threshold, message) })
}

/// The program fails once the input has a certain number of cases, whichever cases they are.
fn too_many_cases(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    let count = runner.shortest_prefix(evidence.failing.clone(), &is_rejected).ok()?.cases.len();
    if count < LEAST_CASES {
        return None;
    }
    let passing = count - 1;
    // The number of cases is the cause only if quite different cases fail at the same number.
    for max in [8, 30] {
        let domain = runner.setup.problem.domain.up_to(max);
        let cases = domain.random(max.into()).ok()?.take(count).collect_vec();
        if !runner.run(&cases[..passing]).ok()?.passed() || runner.run(&cases).ok()?.passed() {
            return None;
        }
    }
    let suffix = match (count % 100, count % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    let message = format!(
        "it fails from the {count}{suffix} case on: of three different inputs, each passes with \
         its first {passing} cases and fails with one more"
    );
    Some(Diagnosis { threshold: Some(passing as u64), ..Diagnosis::new(Kind::Threshold, message) })
}

/// Each case passes alone, but not after the others.
pub(super) fn history(runner: Runner, evidence: &Evidence) -> Option<Diagnosis> {
    if !evidence.each_passes_alone || evidence.code() <= Code::PresentationError {
        return None;
    }
    // A program that fails only now and then would also pass each case alone.
    let again = runner.run(&evidence.failing.cases).ok()?;
    if again.code() != evidence.code() {
        return None;
    }
    let conclusion = if evidence.failing.may_have_added_up() {
        "so what they cost adds up to more than the limit"
    } else if again.run_failure.is_none() && answers_only_the_first(runner)? {
        "but it prints nothing for any case after the first"
    } else {
        "so the fault is in what one case leaves for the next"
    };
    Some(Diagnosis::new(Kind::History, format!("each case passes alone, {conclusion}")))
}

/// Whether adding cases after the first adds nothing to the output. The smallest case goes first,
/// because it leaves the least state behind that could suppress the later answers.
fn answers_only_the_first(runner: Runner) -> Option<bool> {
    let problem = runner.setup.problem;
    let mut cases = problem.domain.smallest_first().take(1).collect_vec();
    let alone = runner.output_on(&runner.input(&cases)).ok()?;
    cases.extend(ordinary_cases(problem).into_iter().take(problem.max_cases - 1));
    Some(runner.output_on(&runner.input(&cases)).ok()? == alone)
}

/// How a program seems to answer: the direction in which it pours (0 from A, 1 from B, `None` for
/// whichever is shorter), and the goal at which it stops.
type Habit = (Option<usize>, Goal);

#[derive(Clone, Copy, Debug)]
enum Measure {
    B,
    A,
    LargerJug,
    Moves(Habit),
    Bytes(Habit, Edition),
}

/// The size from which a program fails.
#[derive(Debug)]
pub(super) struct Onset {
    measure: Measure,
    size: u64,
    /// The largest size below `size` that was tried. No tried case of this size or less failed.
    pub passes_up_to: u64,
    /// A failing case of that `size`.
    pub case: Case,
    /// How many cases of at least that size were tried, and how many of those fail.
    tried: usize,
    failing: usize,
}

impl Measure {
    fn of(self, case: Case) -> u64 {
        match self {
            Measure::B => case.b.into(),
            Measure::A => case.a.into(),
            Measure::LargerJug => case.a.max(case.b).into(),
            Measure::Moves(habit) => pouring(habit, case).map_or(0, |pouring| pouring.moves),
            Measure::Bytes(habit, edition) => pouring(habit, case).map_or(0, |pouring| {
                let format = &edition.definition().answer;
                let frame = format.terminator().map_or(pouring.moves.to_string().len(), str::len);
                let moves = pouring.iter(case).map(|step| format.spelling(step).len());
                moves.chain([frame]).map(|bytes| bytes as u64 + 1).sum()
            }),
        }
    }

    /// A clause such as `B is 200`, where `qualifier` may be `at most `.
    fn clause(self, qualifier: &str, size: u64) -> String {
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
    direction.map_or(Some(shortest), |index| pourings(case, goal)[index])
}

/// The measures of size that apply to this program.
fn measures(runner: Runner) -> Vec<Measure> {
    let domain = runner.setup.problem.domain;
    let mut measures = Vec::new();
    if !domain.edition.definition().constraints.ordered {
        measures.push(Measure::LargerJug);
    }
    measures.extend([Measure::B, Measure::A]);

    // The length of the program's answer to a failing case can be predicted only if its answers to
    // small cases follow one of the usual habits.
    let solvable = domain.smallest_first().filter(|case| case.solvable(domain.goal).is_ok());
    let cases = solvable.take(40).collect_vec();
    let (mut moves, mut bytes) = (0, 0);
    for file in cases.chunks(runner.setup.problem.max_cases) {
        let Ok(attempt) = runner.run(file) else { return measures };
        let Verdict::Accepted(summary) = attempt.examination.verdict else { return measures };
        moves += summary.moves;
        bytes += attempt.output_bytes;
    }
    let habits = [None, Some(0), Some(1)].into_iter().cartesian_product([Goal::B, Goal::Either]);
    let total = |measure: Measure| cases.iter().map(|&case| measure.of(case)).sum::<u64>();
    measures.extend(habits.clone().map(Measure::Moves).find(|&measure| total(measure) == moves));
    if domain.max <= LARGEST_FOR_BYTES {
        let mut in_bytes = habits.map(|habit| Measure::Bytes(habit, domain.edition));
        measures.extend(in_bytes.find(|&measure| total(measure) == bytes));
    }
    measures
}

/// Cases of all sizes, with about as many for each capacity.
fn pool(domain: Domain, failing: Case) -> Vec<Case> {
    let step = domain.max.div_ceil(CAPACITIES) as usize;
    let largest = (1..domain.max.min(CAPACITIES)).chain((CAPACITIES..domain.max).step_by(step));
    let draw = |max: u32| {
        domain.up_to(max).random(max.into()).into_iter().flatten().take(CASES_PER_CAPACITY)
    };
    // Few random cases have the maximum size, the only size at which an off-by-one array fails.
    let at_the_limit = probes(domain, domain.max, failing);
    let drawn = largest.chain([domain.max]).flat_map(draw);
    drawn.chain(spread(&at_the_limit, CASES_PER_CAPACITY)).unique().collect()
}

/// At most `count` of `cases`, evenly spaced.
fn spread(cases: &[Case], count: usize) -> impl Iterator<Item = Case> {
    cases.iter().copied().step_by(cases.len().div_ceil(count).max(1))
}

/// The size from which the program's runs satisfy `is_failure`, under the measure that fits best.
/// The run on the case in `evidence` must satisfy `is_failure`.
pub(super) fn onset(
    runner: Runner,
    evidence: &Evidence,
    is_failure: &(dyn Fn(&Attempt) -> bool + Sync),
) -> Option<Onset> {
    let case = evidence.case()?;
    let mut survey = Survey { runner, is_failure, fails: HashMap::from([(case, true)]) };
    let pool = pool(runner.setup.problem.domain, case);
    let mut surveyed = Vec::new();
    for measure in measures(runner) {
        let mut sorted = pool.clone();
        sorted.sort_by_cached_key(|&case| measure.of(case));
        if survey.explore(measure, &sorted).is_some() {
            surveyed.push(measure);
            // No other measure could fit better than one under which nothing larger passes.
            if survey.onset(measure).is_some_and(|onset| onset.failing == onset.tried) {
                break;
            }
        }
    }
    let onsets = surveyed.into_iter().filter_map(|measure| survey.onset(measure));
    let clear = onsets.filter(|onset| 4 * onset.failing >= 3 * onset.tried);
    clear.min_by_key(|onset| onset.tried - onset.failing)
}

/// The largest size that counts as near `size`.
fn a_tenth_above(size: u64) -> u64 {
    size + size / 10 + 1
}

/// What has been tried so far, under any measure.
struct Survey<'a> {
    runner: Runner<'a>,
    is_failure: &'a (dyn Fn(&Attempt) -> bool + Sync),
    fails: HashMap<Case, bool>,
}

impl Survey<'_> {
    /// The tried cases that failed if `failing` is true, or else those that passed. Each is paired
    /// with its size by `measure`.
    fn sized(&self, measure: Measure, failing: bool) -> impl Iterator<Item = (u64, Case)> {
        let cases = self.fails.iter().filter(move |&(_, &fails)| fails == failing);
        cases.map(move |(&case, _)| (measure.of(case), case))
    }

    fn smallest_failing(&self, measure: Measure) -> Option<(u64, Case)> {
        self.sized(measure, true).min().filter(|&(size, _)| size >= LEAST_SIZE)
    }

    fn onset(&self, measure: Measure) -> Option<Onset> {
        let (size, case) = self.smallest_failing(measure)?;
        let passing = self.sized(measure, false).map(|(size, _)| size);
        let (below, mut onwards): (Vec<_>, Vec<_>) = passing.partition(|&passing| passing < size);
        // A sanitizer guards only the first few elements past an array, so a much larger case may
        // well get no report.
        if self.runner.program.is_sanitized() {
            onwards.retain(|&passing| passing <= a_tenth_above(size));
        }
        let failing = self.sized(measure, true).count();
        let passes_up_to = below.into_iter().max()?;
        Some(Onset { measure, passes_up_to, size, case, tried: failing + onwards.len(), failing })
    }

    /// Walks down the `sorted` cases to the smallest failing size, then samples from that size up.
    fn explore(&mut self, measure: Measure, sorted: &[Case]) -> Option<()> {
        let count_below = |size| sorted.partition_point(|&case| measure.of(case) < size);
        let thinning = if self.runner.setup.problem.max_cases < THINNING { THINNING } else { 1 };
        let size = loop {
            let (size, _) = self.smallest_failing(measure)?;
            let below = &sorted[..count_below(size)];
            let (far, near) = below.split_at(below.len().saturating_sub(RIGHT_BELOW));
            let sweep = spread(far, SPREAD / thinning).chain(near.iter().copied());
            let sweep = sweep.filter(|case| !self.fails.contains_key(case)).collect_vec();
            if !self.sweep(&sweep)? {
                break size;
            }
        };
        let [at_the_size, within_a_tenth, larger] = SAMPLES;
        let (first, rest) = sorted[count_below(size)..].split_at_checked(at_the_size)?;
        let (near, far) =
            rest.split_at(rest.partition_point(|&case| measure.of(case) <= a_tenth_above(size)));
        let samples = spread(near, within_a_tenth).chain(spread(far, larger));
        for case in first.iter().copied().chain(samples) {
            let attempt = self.runner.run(&[case]).ok()?;
            self.fails.insert(case, (self.is_failure)(&attempt));
        }
        Some(())
    }

    /// Runs `cases`, several in a run, up to the first that fails, and says whether one did. The
    /// result is `None` if cases fail only together, which leaves the onset unclear.
    fn sweep(&mut self, cases: &[Case]) -> Option<bool> {
        let problem = self.runner.setup.problem;
        let files = problem.domain.pack(cases.chunks(1), problem.max_cases.min(CASES_IN_A_RUN));
        let failing = match self.runner.first_failing(files, self.is_failure).ok()? {
            Some(file) => Some(self.runner.isolate(&file, self.is_failure).ok()?.case()?.cases[0]),
            None => None,
        };
        let passed = cases.iter().take_while(|&&case| Some(case) != failing);
        self.fails.extend(passed.map(|&case| (case, false)));
        self.fails.extend(failing.map(|case| (case, true)));
        Some(failing.is_some())
    }
}
