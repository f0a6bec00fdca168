//! Every program on every test, several runs at a time.

use super::{Entry, Judged, Results, TestSet, Timing};
use crate::check::Code;
use crate::parallel;
use crate::simulator::Case;
use crate::toolkit::attempt::{Attempt, FailingInput, Runner, Setup, Unbuilt};
use crate::toolkit::build::Program;
use crate::toolkit::diagnose::{self, Insights};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::process::RunError;
use crate::toolkit::stress::Counterexample;
use std::num::NonZero;
use std::sync::Mutex;

/// How a class is judged.
pub struct Judge<'a> {
    /// What the programs are built with and held to.
    pub setup: Setup<'a>,
    /// What they run on.
    pub tests: &'a TestSet,
    /// Whether to skip a group's remaining tests once a program's verdict for that group is
    /// settled.
    pub fail_fast: bool,
    /// Whether to measure the [`Timing`].
    pub timing: bool,
    /// How many failing runs of each program keep their evidence, besides the deciding one.
    pub evidence: usize,
    /// Is told of each step, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// A step of the work.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// The stage of this name begins, and has this many steps.
    Begins(&'static str, usize),
    /// A build has given this program.
    Built(&'a Entry, &'a Program),
    /// A step for this entry is over, or is not needed.
    Done(&'a Entry),
}

/// A submission on its way through the stages.
struct Candidate<'a> {
    entry: &'a Entry,
    program: Option<Program>,
    judged: Judged,
}

impl Judge<'_> {
    /// Builds and judges all `entries`. The verdicts do not depend on how many jobs there are.
    pub fn class(&self, entries: &[Entry]) -> Result<Results, Interrupted> {
        self.setup.builder.expect(entries.iter().map(|it| &it.submission));
        let mut candidates = self.stage("building", entries.iter(), |it| self.build(it))?;
        self.run_all(&mut candidates)?;

        let rejected = Vec::from_iter(candidates.iter_mut().filter(|it| it.judged.is_rejected()));
        let jobs = self.jobs_for_each(rejected.len());
        self.stage("explaining", rejected.into_iter(), |candidate| {
            self.follow_up(candidate, jobs)?;
            (self.progress)(Progress::Done(candidate.entry));
            Ok(())
        })?;

        let (programs, submissions): (Vec<_>, Vec<_>) =
            candidates.into_iter().map(|it| (it.program, self.scored(it.judged))).unzip();
        let (problem, tests) = (self.setup.problem.clone(), self.tests.summaries());
        let class = Results { problem, tests, submissions, timing: None };
        let measure = || Timing::measure(&class, &programs, self.tests, self.setup);
        Ok(Results { timing: self.timing.then(measure).transpose()?, ..class })
    }

    /// For each of the `entries` that has failed a test in `class`, what its author may see of
    /// that.
    pub fn examples(
        &self,
        entries: &[Entry],
        class: &Results,
    ) -> Result<Vec<Option<Counterexample>>, Interrupted> {
        let jobs =
            self.jobs_for_each(class.submissions.iter().filter(|it| it.is_rejected()).count());
        let is_secret =
            |cases: &[Case]| self.tests.iter().any(|it| !it.is_sample && it.cases == cases);
        self.stage("shrinking", entries.iter().zip(&class.submissions), |(entry, judged)| {
            let example = judged.deciding().filter(|_| judged.is_rejected()).map(|(index, _)| {
                let problem = self.tests.problem_of(index, self.setup.problem);
                let (setup, test) = (Setup { problem, jobs, ..self.setup }, self.tests.get(index));
                Counterexample::find(setup, &entry.submission, &test.cases, is_secret)
            });
            (self.progress)(Progress::Done(entry));
            example.transpose()
        })
    }

    /// How many jobs each of `programs` may use, so that no job is idle when there are few
    /// programs.
    fn jobs_for_each(&self, programs: usize) -> NonZero<usize> {
        NonZero::new(self.setup.jobs.get() / programs.max(1)).unwrap_or(NonZero::<usize>::MIN)
    }

    fn stage<T, R: Send>(
        &self,
        name: &'static str,
        items: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<R, Interrupted> + Sync,
    ) -> Result<Vec<R>, Interrupted> {
        (self.progress)(Progress::Begins(name, items.len()));
        let unless_cancelled =
            |item| if (self.setup.cancel)() { Err(Interrupted) } else { work(item) };
        parallel::try_map(self.setup.jobs, items, |item, _| unless_cancelled(item))
    }

    fn build<'a>(&self, entry: &'a Entry) -> Result<Candidate<'a>, Interrupted> {
        let Entry { submission, expected } = entry.clone();
        let (program, unbuilt, insights) = match diagnose::build(self.setup, &submission)? {
            Ok(program) => (Some(program), None, Insights::default()),
            Err((unbuilt, insights)) => (None, Some(unbuilt), insights),
        };
        program.iter().for_each(|program| (self.progress)(Progress::Built(entry, program)));
        (self.progress)(Progress::Done(entry));
        let tests = vec![None; self.tests.iter().len()];
        let judged = Judged { submission, expected, unbuilt, tests, score: None, insights };
        Ok(Candidate { entry, program, judged })
    }

    /// Runs are begun in order, so that `--fail-fast` wastes few of them.
    fn run_all(&self, candidates: &mut [Candidate]) -> Result<(), Interrupted> {
        let built = candidates.iter_mut().filter_map(|Candidate { entry, program, judged }| {
            Some((*entry, program.as_ref()?, Mutex::new(judged)))
        });
        let (built, tests) = (Vec::from_iter(built), 0..self.tests.iter().len());
        let runs =
            Vec::from_iter(built.iter().flat_map(|it| tests.clone().map(move |test| (it, test))));
        self.stage("running", runs.into_iter(), |((entry, program, judged), test)| {
            let judged = || judged.lock().expect("no thread panics while it holds it");
            if !self.is_needless(&judged(), test) {
                let runner = Runner::new(self.setup, program).in_group(self.tests.get(test).group);
                let attempt = self.tests.attempt(test, runner)?;
                self.record(&mut judged(), test, attempt);
            }
            (self.progress)(Progress::Done(entry));
            Ok(())
        })?;
        Ok(())
    }

    /// Under `--fail-fast`, a test is needless after a run of its group that is worse than PE. From
    /// then on only a FAIL could still change that group's verdict.
    fn is_needless(&self, judged: &Judged, test: usize) -> bool {
        let group = |test| self.tests.get(test).group;
        let mut earlier = judged.runs().take_while(|&(other, _)| other < test);
        self.fail_fast
            && earlier.any(|(other, it)| {
                it.code() > Code::PresentationError && group(other) == group(test)
            })
    }

    fn record(&self, judged: &mut Judged, test: usize, attempt: Attempt) {
        judged.tests[test] = Some(attempt);
        // Other threads may have begun runs that have now become needless. Dropping those keeps the
        // results independent of timing.
        let needless = judged.runs().map(|it| it.0).filter(|&it| self.is_needless(judged, it));
        Vec::from_iter(needless).into_iter().for_each(|test| judged.tests[test] = None);

        // To save memory, only the first few failures and the deciding run keep their evidence. The
        // first run that is worse than PE keeps it too: a later FAIL decides for now, but
        // `--fail-fast` may still drop that FAIL.
        let first_serious = judged.runs().find(|(_, it)| it.code() > Code::PresentationError);
        let kept = [judged.deciding(), first_serious].map(|it| Some(it?.0));
        let mut failures = 0;
        for (index, attempt) in judged.tests.iter_mut().enumerate() {
            let Some(attempt) = attempt else { continue };
            failures += usize::from(!attempt.passed());
            if !kept.contains(&Some(index)) && (attempt.passed() || failures > self.evidence) {
                attempt.drop_evidence();
            }
        }
    }

    /// Looks into the deciding run, under the rules of its group.
    fn follow_up(
        &self,
        candidate: &mut Candidate,
        jobs: NonZero<usize>,
    ) -> Result<(), Interrupted> {
        let Candidate { entry, program, judged } = candidate;
        let (Some(program), Some((index, attempt))) = (program, judged.deciding()) else {
            return Ok(());
        };
        let (whole, test) = (self.setup.problem, self.tests.get(index));
        let problem = whole.of_group(test.group);
        let alike = self.tests.iter().filter(|it| whole.of_group(it.group).rules == problem.rules);
        let alike = Vec::from_iter(alike.map(|test| &test.cases[..]));
        let runner = Runner::new(Setup { problem, jobs, ..self.setup }, program);
        let mut failing = FailingInput { cases: test.cases.clone(), attempt: attempt.clone() };
        match diagnose::explain(runner, &entry.submission, &alike, &mut failing) {
            Ok(insights) => {
                (judged.insights, judged.tests[index]) = (insights, Some(failing.attempt))
            }
            Err(RunError::CannotJudge(obstacle)) => {
                judged.unbuilt = Some(Unbuilt::CannotJudge(obstacle));
                judged.tests.fill(None);
            }
            Err(RunError::Cancelled) => return Err(Interrupted),
        }
        Ok(())
    }

    fn scored(&self, judged: Judged) -> Judged {
        let codes = judged.tests.iter().map(|it| it.as_ref().map(Attempt::code));
        let tests = self.tests.iter().map(|it| it.group).zip(codes);
        Judged { score: self.setup.problem.score(tests, judged.code()), ..judged }
    }
}
