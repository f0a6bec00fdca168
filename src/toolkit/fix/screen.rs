//! Quick runs on a few inputs, which reject nearly every edit and show what the others change.

use super::switches;
use crate::check::{AnswerFile, Rules, Verdict, examine};
use crate::parallel;
use crate::simulator::{Case, Goal, Move};
use crate::solve::shortest;
use crate::text::input_text;
use crate::toolkit::attempt::Setup;
use crate::toolkit::build::Program;
use crate::toolkit::build::tokens::Switch;
use crate::toolkit::process::{ExceededLimit, Limits, RunError};
use itertools::Itertools;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::ops::Range;
use std::time::Duration;

/// This many cases up to size `SMALL` are run alone, to learn which the program answers rightly.
const SMALL_CASES: usize = 16;
const SMALL: u32 = 10;
/// A probe of a greater [weight](Probe::weight) is slow to run.
const HEAVY: u32 = 200;
/// A run on a small case that takes this long is taken to be endless.
const ENDLESS: Duration = Duration::from_millis(500);
/// An edited program gets twice the time that the unedited program takes, plus this much.
const SLACK: Duration = Duration::from_millis(30);
/// Most edits of an endless program are endless too. So where edits share a process, their first run
/// gets only this much slack, and a little more for each further case.
const QUICK_SLACK: Duration = Duration::from_millis(6);
/// The most time that the unedited program gets in such a process.
const QUICK_TIME: Duration = Duration::from_millis(200);

/// The input of one run, and the rules for its answers.
#[derive(Clone, PartialEq)]
pub struct Probe {
    pub cases: Vec<Case>,
    pub rules: Rules,
}

/// What a program printed on one probe.
#[derive(Clone, Default, PartialEq)]
pub struct Answer {
    pub is_right: bool,
    /// How many cases the program answered rightly before any fault.
    pub right_cases: u64,
    /// How many moves the program made, if its output is right.
    pub moves: u64,
    /// The moves in the output, whether it is right or not.
    pub printed: Vec<Move>,
    /// How many distinct output lines are not part of any answer. `None` if there is no output.
    pub junk: Option<usize>,
    /// Whether a quick run ran out of time. With more time, the answer may be right.
    pub was_cut_short: bool,
    hash: u64,
}

/// The inputs that a program's edits are screened on, and the unedited program's answers.
pub struct Screen<'a> {
    setup: Setup<'a>,
    pub probes: Vec<Probe>,
    /// The index of the first probe that the program fails.
    failing: usize,
    /// The indices of the probes whose cases the program answers rightly, when each is run alone.
    right: Range<usize>,
    /// The program's answers to those probes.
    right_answers: Vec<Answer>,
    /// The program's answers to the small cases that it fails.
    wrong_answers: Vec<Answer>,
    /// The CPU time that the program takes for a small case.
    pace: Duration,
}

#[derive(Default)]
struct Run {
    output: Vec<u8>,
    /// Whether the program exited with status 0 and within the limits.
    has_ended: bool,
    /// `None` if the run was stopped for its time or its memory.
    cpu: Option<Duration>,
    was_cut_short: bool,
}

impl Probe {
    /// Roughly how much work this probe is, in units of one small case.
    fn weight(&self) -> u32 {
        let weights = self.cases.iter().map(|case| case.size().div_ceil(SMALL).saturating_pow(2));
        weights.fold(0, u32::saturating_add).max(1)
    }

    /// How many moves a search that aims for jug B takes for all cases.
    fn fewest_moves_into_b(&self) -> u64 {
        let answers = self.cases.iter().filter_map(|&case| shortest(case, Goal::B).ok());
        answers.map(|answer| answer.moves).sum()
    }

    fn check(&self, output: &[u8], has_ended: bool) -> Answer {
        let format = self.rules.edition.definition().answer;
        let lines = output.split(|&byte| byte == b'\n' || char::from(byte) == format.separator);
        let lines = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect_vec();
        let is_junk = |line: &&&[u8]| {
            let is_instruction = format.instructions().any(|text| text.as_bytes() == **line);
            let is_count = format.terminator().is_none() && format.count_in(line).is_some();
            !is_instruction && !is_count && !line.is_empty()
        };
        let mut answer = Answer {
            printed: lines.iter().filter_map(|line| format.move_in(line.trim_ascii())).collect(),
            junk: (!output.is_empty()).then(|| lines.iter().filter(is_junk).unique().count()),
            hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(output),
            ..Answer::default()
        };
        let cases = self.cases.iter().copied().map(Ok);
        match examine(cases, output, AnswerFile::None, self.rules).verdict {
            Verdict::Accepted(summary) if has_ended => {
                (answer.is_right, answer.right_cases, answer.moves) =
                    (true, summary.cases, summary.moves);
            }
            other => answer.right_cases = other.case().map_or(0, |case| case - 1),
        }
        answer
    }
}

impl<'a> Screen<'a> {
    /// Builds the screen by running `program` on small cases. `program` is `None` if it did not
    /// compile. It must fail the last of the `counterexamples`, an input of the problem in `setup`.
    pub fn new(
        setup: Setup<'a>,
        program: Option<&Program>,
        counterexamples: &[Probe],
    ) -> Result<Screen<'a>, RunError> {
        let (domain, rules) = (setup.problem.domain, setup.problem.rules);
        let sample = |max| {
            let cases = domain.up_to(max).random(0).into_iter().flatten().take(10 * SMALL_CASES);
            cases.unique().take(SMALL_CASES).sorted_by_key(|case| case.size()).collect_vec()
        };
        let probe = |cases: &[Case]| Probe { cases: cases.into(), rules };
        let probes =
            |cases: &[Case]| cases.chunks(setup.problem.max_cases).map(probe).collect_vec();
        let (right_answers, wrong_answers, pace) = (Vec::new(), Vec::new(), ENDLESS / 2);
        let mut screen = Screen {
            setup,
            probes: Vec::new(),
            failing: 0,
            right: 0..0,
            right_answers,
            wrong_answers,
            pace,
        };

        // The smallest failing case is the likeliest to show only one of several faults.
        let known = counterexamples.iter().filter(|probe| probe.weight() == 1);
        let known =
            known.flat_map(|probe| probe.cases.clone()).filter(|&case| domain.contains(case));
        let small = known.chain(sample(SMALL)).unique().collect_vec();
        let runs = screen.run_alone(program, &small)?;
        let times = runs.iter().filter_map(|run| run.cpu).sorted().collect_vec();
        screen.pace = times.get(times.len() / 2).copied().unwrap_or_else(|| start_up(program));
        let (mut right, mut outputs, mut wrong) = (Vec::new(), Vec::new(), Vec::new());
        for (case, run) in small.into_iter().zip(runs) {
            let answer = probe(&[case]).check(&run.output, run.has_ended);
            if answer.is_right {
                right.push(case);
                outputs.push(run.output);
            } else {
                wrong.push((case, answer));
            }
        }
        // Stray text spoils an answer whatever else is fixed, so cases that show it come first.
        wrong.sort_by_key(|(_, answer)| answer.junk.unwrap_or(0) == 0);
        let (wrong, wrong_answers): (Vec<_>, _) = wrong.into_iter().unzip();
        screen.wrong_answers = wrong_answers;
        screen.probes = probes(&right);
        for (probe, outputs) in screen.probes.iter().zip(outputs.chunks(setup.problem.max_cases)) {
            screen.right_answers.push(probe.check(&outputs.concat(), true));
        }

        // The failing input rejects most edits, so it comes first unless it is slow to run.
        let failing = wrong.first().map(|&case| probe(&[case])).or(counterexamples.last().cloned());
        let (failing, count) = (failing.unwrap_or_else(|| probe(&right)), screen.probes.len());
        (screen.failing, screen.right) =
            if failing.weight() > HEAVY { (count, 0..count) } else { (0, 1..count + 1) };
        screen.probes.insert(screen.failing, failing);
        let others = [wrong.get(1..).unwrap_or_default(), &sample(3 * SMALL)].map(probes).concat();
        others.into_iter().chain(counterexamples.to_vec()).for_each(|probe| screen.add(probe));
        Ok(screen)
    }

    fn run_alone(&self, program: Option<&Program>, cases: &[Case]) -> Result<Vec<Run>, RunError> {
        let (mut runs, rules) = (Vec::<Run>::new(), self.setup.problem.rules);
        for cases in cases.chunks(self.setup.jobs.get()) {
            // Each endless run takes long, and a few are enough to learn from.
            let program =
                program.filter(|_| runs.iter().filter(|run| run.cpu.is_none()).count() < 4);
            runs.extend(parallel::try_map(self.setup.jobs, cases.iter(), |&case, _| {
                let (probe, Some(program)) = (Probe { cases: vec![case], rules }, program) else {
                    return Ok(Run::default());
                };
                self.run(program, &probe, self.limits(&probe))
            })?);
        }
        Ok(runs)
    }

    pub fn add(&mut self, probe: Probe) {
        if !self.probes.contains(&probe) {
            self.probes.push(probe);
        }
    }

    fn limits(&self, probe: &Probe) -> Limits {
        let Limits { time, memory, output } = self.setup.problem.limits;
        let bytes = probe.cases.iter().map(|case| 16_384 + 1024 * u64::from(case.size())).sum();
        let time = time.min((2 * self.pace + SLACK).saturating_mul(probe.weight()));
        Limits { time, memory, output: output.min(bytes) }
    }

    fn run(&self, program: &Program, probe: &Probe, limits: Limits) -> Result<Run, RunError> {
        if (self.setup.cancel)() {
            return Err(RunError::Cancelled);
        }
        let input = input_text(probe.rules.edition, &probe.cases);
        let run = program.run(&input, limits, self.setup.cancel, |outcome, file| {
            let mut output = Vec::new();
            let has_ended = outcome.excess.is_none() && outcome.ending.is_success();
            let has_ended = file.read_to_end(&mut output).is_ok() && has_ended;
            // Reaching the time or memory limit is slow, but the low output limit comes soon.
            let was_slow = outcome.excess.is_some_and(|limit| limit != ExceededLimit::Output)
                || outcome.ran_out_of_memory();
            Run { output, has_ended, cpu: (!was_slow).then_some(outcome.cpu), was_cut_short: false }
        });
        match run {
            // An edit may ask for what this machine cannot give, such as a huge array.
            Err(RunError::CannotJudge(_)) => Ok(Run::default()),
            run => run,
        }
    }

    /// Whether the `switched` program still fails a probe when no edit is switched on. The fault may
    /// vanish, as this build is not optimised. If the build is slower, the edits get more time.
    pub fn shows_fault(&mut self, switched: &Program) -> Result<bool, RunError> {
        let unedited = switches::select(switched, &[0]);
        for probe in &self.probes[self.failing..] {
            let limits = self.limits(probe);
            let run =
                self.run(&unedited, probe, Limits { time: limits.time.max(ENDLESS), ..limits })?;
            let cpu = run.cpu.filter(|_| run.has_ended).unwrap_or_default();
            self.pace = self.pace.max(cpu / probe.weight());
            if !probe.check(&run.output, run.has_ended).is_right {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs one or more edits from the start of `numbers` on `probe`, and returns a run for each.
    fn run_some(
        &self,
        program: &Program,
        probe: &Probe,
        numbers: &[usize],
    ) -> Result<Vec<Run>, RunError> {
        let mut limits = self.limits(probe);
        if program.is_sanitized() {
            limits.time = limits.time.max(ENDLESS);
        }
        if numbers.len() > 1 && probe.weight() <= HEAVY {
            let slack = QUICK_SLACK + QUICK_SLACK * probe.weight() / 4;
            let all = switches::select(program, &[&[0], numbers].concat())
                .with_variable("JUGS_INPUT", input_text(probe.rules.edition, &probe.cases))
                .with_variable("JUGS_MICROS", limits.time.min(QUICK_TIME).as_micros().to_string())
                .with_variable("JUGS_SLACK", slack.as_micros().to_string())
                .with_variable("JUGS_BYTES", limits.output.to_string());
            let (time, output) = (limits.time + Duration::from_secs(2), 100 * limits.output);
            let Run { output, .. } = self.run(&all, probe, Limits { time, output, ..limits })?;
            let run = |record: &[u8]| {
                let [output @ .., sign, 0] = record else { return None };
                let (has_ended, was_cut_short) = (*sign == b'+', *sign == b'?');
                Some(Run { output: output.into(), has_ended, cpu: None, was_cut_short })
            };
            let records = output.split_inclusive(|&byte| byte == 0).skip(1).take(numbers.len());
            let runs = records.map_while(run).collect_vec();
            if !runs.is_empty() {
                return Ok(runs);
            }
        }
        Ok(vec![self.run(&switches::select(program, &numbers[..1]), probe, limits)?])
    }

    /// Runs each edit of `program` on its remaining probes, until the edit fails one. Each of
    /// `edits` is the number of a switch and that edit's answers so far.
    pub fn advance(
        &self,
        program: &Program,
        edits: &mut [(usize, &mut Vec<Answer>)],
    ) -> Result<(), RunError> {
        for (index, probe) in self.probes.iter().enumerate() {
            let is_due = |answers: &[Answer]| answers.len() == index && all_right(answers);
            let mut waiting = edits.iter_mut().filter(|(_, answers)| is_due(answers)).collect_vec();
            while !waiting.is_empty() {
                let numbers = waiting.iter().map(|(number, _)| *number).collect_vec();
                for Run { output, has_ended, was_cut_short, .. } in
                    self.run_some(program, probe, &numbers)?
                {
                    let answer = Answer { was_cut_short, ..probe.check(&output, has_ended) };
                    waiting.remove(0).1.push(answer);
                }
            }
        }
        Ok(())
    }

    /// Whether the program passes every small case, and fails only on a larger input.
    pub fn fails_when_large(&self) -> bool {
        self.wrong_answers.is_empty() && self.probes[self.failing].weight() > 3
    }

    pub fn prints_junk(&self) -> bool {
        self.wrong_answers.iter().any(|answer| answer.junk > Some(0))
    }

    pub fn passes(&self, answers: &[Answer]) -> bool {
        answers.len() == self.probes.len() && all_right(answers)
    }

    /// Whether an edit with these `answers` passes the failing input, and breaks no right answer.
    pub fn is_progress(&self, answers: &[Answer]) -> bool {
        answers.get(..=self.right.len()).is_some_and(all_right)
    }

    /// Whether the edit prints fewer lines that are no part of any answer.
    pub fn is_cleaner(&self, answers: &[Answer]) -> bool {
        let junk = |answers: &[Answer]| answers.first().and_then(|answer| answer.junk);
        junk(answers).zip(junk(&self.wrong_answers)).is_some_and(|(new, old)| new < old)
    }

    /// Whether the edit leaves the answers that were right exactly as they were.
    pub fn keeps_right_answers(&self, answers: &[Answer]) -> bool {
        answers.get(self.right.clone()) == Some(&self.right_answers)
    }

    /// Whether answers that were right become longer, by a detour and not by added moves. If most
    /// answers were wrong, the right ones may be luck, and show nothing.
    pub fn lengthens_right_answers(&self, answers: &[Answer]) -> bool {
        let is_detour = |((new, old), probe): ((&Answer, &Answer), &Probe)| {
            let mut later = new.printed.iter();
            new.moves > old.moves
                && new.moves != probe.fewest_moves_into_b()
                && !old.printed.iter().all(|step| later.contains(step))
        };
        let pairs =
            answers.get(self.right.clone()).unwrap_or_default().iter().zip(&self.right_answers);
        self.wrong_answers.len() <= SMALL_CASES * 2 / 3
            && pairs.zip(&self.probes[self.right.clone()]).any(is_detour)
    }

    /// A move that the program prints only before the edit, unless the edit also adds a new move.
    /// If the program printed few answers, the moves that its source `spells` stand in for them.
    pub fn lost_move(&self, answers: &[Answer], spells: &[Move]) -> Option<&'static str> {
        let prints =
            |answers: &[Answer], step| answers.iter().any(|answer| answer.printed.contains(step));
        let silent = self.wrong_answers.iter().filter(|answer| answer.printed.is_empty());
        let spells = if silent.count() > SMALL_CASES / 2 { spells } else { &[] };
        let printed = |step| {
            prints(&self.right_answers, step)
                || prints(&self.wrong_answers, step)
                || spells.contains(step)
        };
        let gains = Move::ALL.iter().any(|step| prints(answers, step) && !printed(step));
        let lost =
            Move::ALL.iter().find(|step| !gains && printed(step) && !prints(answers, step))?;
        Some(self.setup.problem.edition().definition().answer.spelling(*lost))
    }
}

fn all_right(answers: &[Answer]) -> bool {
    answers.iter().all(|answer| answer.is_right)
}

/// The time to allow for a small case when no run of the program has ended.
fn start_up(program: Option<&Program>) -> Duration {
    match program.and_then(|program| program.candidate()?.language.syntax.switch) {
        Some(Switch::C) => SLACK / 2,
        Some(Switch::Python) => 2 * SLACK,
        Some(Switch::Java) | None => ENDLESS / 2,
    }
}
