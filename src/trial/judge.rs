//! Every program on every test, several runs at a time.

use super::class::deciding;
use super::inquiry::Inquiry;
use super::runner::Runner;
use super::{Attempt, Class, Entry, Failing, Insights, Judged, Setup, TestSet, Unbuilt};
use crate::check::Code;
use crate::interrupt::Interrupted;
use crate::parallel;
use crate::run::{Program, RunError};
use crate::simulator::Case;
use std::num::NonZero;
use std::sync::Mutex;

/// How a class is judged.
pub struct Judge<'a> {
    /// What the programs are built with and held to.
    pub setup: Setup<'a>,
    /// What they run on.
    pub tests: &'a TestSet,
    /// Whether a program's tests end with the one that settles its verdict.
    pub fail_fast: bool,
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
    /// The verdicts do not depend on how many jobs there are.
    pub fn class(&self, entries: &[Entry]) -> Result<Class, Interrupted> {
        let tests = self.tests.cases();
        self.setup.builder.expect(entries.iter().map(|it| &it.submission));
        let mut candidates = self.stage("building", entries.iter(), |it| self.build(it, &tests))?;
        self.run_all(&mut candidates)?;

        let is_rejected =
            |it: &&mut Candidate| it.judged.deciding().is_some() && it.judged.code() != Code::Fail;
        let rejected: Vec<_> = candidates.iter_mut().filter(is_rejected).collect();
        // A few rejected programs can each use several of the jobs.
        let jobs = NonZero::new(self.setup.jobs.get() / rejected.len().max(1));
        let setup = Setup { jobs: jobs.unwrap_or(NonZero::<usize>::MIN), ..self.setup };
        self.stage("explaining", rejected.into_iter(), |candidate| {
            let inquiry = Inquiry { setup, submission: &candidate.entry.submission, tests: &tests };
            candidate.follow_up(inquiry)?;
            (self.progress)(Progress::Done(candidate.entry));
            Ok(())
        })?;
        let submissions = candidates.into_iter().map(|it| it.judged).collect();
        Ok(Class {
            problem: self.setup.problem.clone(),
            tests: self.tests.summaries(),
            submissions,
        })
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

    fn build<'a>(&self, entry: &'a Entry, tests: &[&[Case]]) -> Result<Candidate<'a>, Interrupted> {
        let Entry { submission, expected } = entry.clone();
        let inquiry = Inquiry { setup: self.setup, submission: &submission, tests };
        let (program, unbuilt, insights) = match inquiry.build()? {
            Ok(program) => (Some(program), None, Insights::default()),
            Err((unbuilt, insights)) => (None, Some(unbuilt), insights),
        };
        program.iter().for_each(|program| (self.progress)(Progress::Built(entry, program)));
        (self.progress)(Progress::Done(entry));
        let judged = Judged { submission, expected, unbuilt, tests: Vec::new(), insights };
        Ok(Candidate { entry, program, judged })
    }

    /// Runs are begun in order, so that `--fail-fast` wastes few of them.
    fn run_all(&self, candidates: &mut [Candidate]) -> Result<(), Interrupted> {
        let records: Vec<Mutex<Record>> = candidates.iter().map(|_| Mutex::default()).collect();
        let built = candidates.iter().zip(&records);
        let built = built.filter_map(|(it, record)| Some((it.entry, it.program.as_ref()?, record)));
        let runs: Vec<_> =
            built.flat_map(|it| (0..self.tests.len()).map(move |test| (it, test))).collect();
        self.stage("running", runs.into_iter(), |((entry, program, record), test)| {
            let record = || record.lock().expect("no thread panics while it holds it");
            if !(self.fail_fast && record().is_settled_before(test)) {
                let runner = Runner::new(program, self.setup.problem, self.setup.jobs);
                let attempt = self.tests.attempt(test, runner, self.setup.cancel)?;
                record().add(test, attempt, self.evidence);
            }
            (self.progress)(Progress::Done(entry));
            Ok(())
        })?;
        for (candidate, record) in candidates.iter_mut().zip(records) {
            let record = record.into_inner().expect("no thread panicked");
            candidate.judged.tests = record.attempts(self.fail_fast);
        }
        Ok(())
    }
}

impl Candidate<'_> {
    fn follow_up(&mut self, inquiry: Inquiry) -> Result<(), Interrupted> {
        let Candidate { program, judged, .. } = self;
        let (Some(program), Some((index, attempt))) = (program, judged.deciding()) else {
            return Ok(());
        };
        let mut failing =
            Failing { cases: inquiry.tests[index].to_vec(), attempt: attempt.clone() };
        match inquiry.follow_up(program, &mut failing) {
            Ok(insights) => (judged.insights, judged.tests[index]) = (insights, failing.attempt),
            Err(RunError::Obstructed(obstacle)) => {
                (judged.unbuilt, judged.tests) = (Some(Unbuilt::Obstructed(obstacle)), Vec::new());
            }
            Err(RunError::Cancelled) => return Err(Interrupted),
        }
        Ok(())
    }
}

/// The runs of one program so far, in the order of their tests.
#[derive(Default)]
struct Record {
    tests: Vec<usize>,
    attempts: Vec<Attempt>,
}

impl Record {
    /// Only the first `evidence` failing runs keep theirs. A run that is not among those now never
    /// will be, so its evidence can go at once.
    fn add(&mut self, test: usize, attempt: Attempt, evidence: usize) {
        let place = self.tests.partition_point(|&other| other < test);
        self.tests.insert(place, test);
        self.attempts.insert(place, attempt);
        let kept = [deciding(&self.attempts), self.settling()];
        let mut failures = 0;
        for (index, attempt) in self.attempts.iter_mut().enumerate() {
            failures += usize::from(!attempt.passed());
            if !kept.contains(&Some(index)) && (attempt.passed() || failures > evidence) {
                attempt.drop_evidence();
            }
        }
    }

    /// The first run after which only a FAIL could still change the verdict.
    fn settling(&self) -> Option<usize> {
        self.attempts.iter().position(|it| it.code() > Code::PresentationError)
    }

    fn is_settled_before(&self, test: usize) -> bool {
        self.settling().is_some_and(|index| self.tests[index] < test)
    }

    /// Later runs that other threads had already begun are dropped, so that timing changes nothing.
    fn attempts(mut self, fail_fast: bool) -> Vec<Attempt> {
        if let Some(last) = self.settling().filter(|_| fail_fast) {
            self.attempts.truncate(last + 1);
        }
        self.attempts
    }
}
