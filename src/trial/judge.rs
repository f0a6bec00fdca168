//! Every program on every test, several runs at a time.

use super::class::deciding;
use super::{Attempt, Class, Conditions, Entry, Judged, TestSet, Unbuilt};
use crate::check::Code;
use crate::interrupt::Interrupted;
use crate::run::{BuildError, Builder, Cancel, Program};
use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// How a class is judged.
pub struct Judge<'a> {
    /// Builds and confines the programs.
    pub builder: &'a Builder,
    /// What they run on.
    pub tests: &'a TestSet,
    /// What they are held to.
    pub conditions: Conditions,
    /// How many builds or runs go on at one time.
    pub jobs: NonZero<usize>,
    /// Whether a program's tests end with the one that settles its verdict.
    pub fail_fast: bool,
    /// How many failing runs of each program keep their evidence, besides the deciding one.
    pub evidence: usize,
    /// Ends the work early.
    pub cancel: Cancel<'a>,
    /// Is told of each step, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// A step of the work.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// This many builds begin.
    Building(usize),
    /// A build is over, and gave this program if it succeeded.
    Built(&'a Entry, Option<&'a Program>),
    /// This many runs begin.
    Running(usize),
    /// A run is over, or is not needed.
    Ran(&'a Entry),
}

impl Judge<'_> {
    /// The verdicts do not depend on [`Judge::jobs`].
    pub fn class(&self, entries: &[Entry]) -> Result<Class, Interrupted> {
        let tests = self.tests.summaries();
        let builds = self.build(entries)?;
        let ready = builds.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref().ok()?)));
        let runs: Vec<_> =
            ready.flat_map(|program| (0..tests.len()).map(move |test| (program, test))).collect();
        let records: Vec<Mutex<Record>> = entries.iter().map(|_| Mutex::default()).collect();
        (self.progress)(Progress::Running(runs.len()));
        self.in_parallel(&runs, |&((index, program), test)| {
            let record = || records[index].lock().expect("no thread panics while it holds it");
            if !(self.fail_fast && record().is_settled_before(test)) {
                let attempt = self.tests.attempt(test, program, self.conditions, self.cancel)?;
                record().add(test, attempt, self.evidence);
            }
            (self.progress)(Progress::Ran(&entries[index]));
            Ok(())
        })?;

        let results = builds.into_iter().zip(records).map(|(build, record)| {
            let record = record.into_inner().expect("no thread panicked");
            build.map(|_| record.attempts(self.fail_fast))
        });
        let submissions = entries.iter().zip(results).map(|(entry, it)| Judged::new(entry, it));
        Ok(Class { conditions: self.conditions, submissions: submissions.collect(), tests })
    }

    fn build(&self, entries: &[Entry]) -> Result<Vec<Result<Program, Unbuilt>>, Interrupted> {
        (self.progress)(Progress::Building(entries.len()));
        self.in_parallel(entries, |entry| {
            let build: Result<_, BuildError> = self.builder.build(&entry.submission, self.cancel);
            (self.progress)(Progress::Built(entry, build.as_ref().ok()));
            match build {
                Ok(program) => Ok(Ok(program)),
                Err(error) => Unbuilt::new(error).map(Err),
            }
        })
    }

    /// Items are begun in order, so that `--fail-fast` wastes few runs.
    fn in_parallel<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, Interrupted> + Sync,
    ) -> Result<Vec<R>, Interrupted> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let worker = || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(item) = items.get(index).filter(|_| !(self.cancel)())
                && let Ok(result) = work(item)
            {
                done.lock().expect("pushing does not panic").push((index, result));
            }
        };
        thread::scope(|scope| {
            (0..self.jobs.get().min(items.len())).for_each(|_| drop(scope.spawn(worker)));
        });
        let mut done = done.into_inner().expect("pushing does not panic");
        if done.len() < items.len() || (self.cancel)() {
            return Err(Interrupted);
        }
        done.sort_by_key(|(index, _)| *index);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }
}

/// The runs of one program so far, in the order of their tests.
#[derive(Default)]
struct Record {
    tests: Vec<usize>,
    attempts: Vec<Attempt>,
}

impl Record {
    /// A run that is not among the first to fail now never will be, so its bulky evidence can go.
    fn add(&mut self, test: usize, attempt: Attempt, evidence: usize) {
        let place = self.tests.partition_point(|&other| other < test);
        self.tests.insert(place, test);
        self.attempts.insert(place, attempt);
        let kept = [deciding(&self.attempts), self.settling()];
        let mut failures = 0;
        for (index, attempt) in self.attempts.iter_mut().enumerate() {
            let failed = attempt.code != Code::Accepted;
            failures += usize::from(failed);
            if !(kept.contains(&Some(index)) || failed && failures <= evidence) {
                (attempt.examination.trail, attempt.stderr) = Default::default();
            }
        }
    }

    /// The first run after which no other can change the verdict, FAIL aside.
    fn settling(&self) -> Option<usize> {
        self.attempts.iter().position(|it| it.code > Code::PresentationError)
    }

    fn is_settled_before(&self, test: usize) -> bool {
        self.settling().is_some_and(|index| self.tests[index] < test)
    }

    /// Runs that other threads had begun already are dropped, so that timing changes nothing.
    fn attempts(mut self, fail_fast: bool) -> Vec<Attempt> {
        if let Some(last) = self.settling().filter(|_| fail_fast) {
            self.attempts.truncate(last + 1);
        }
        self.attempts
    }
}
