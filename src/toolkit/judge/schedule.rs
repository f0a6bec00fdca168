//! Every program on every test, several runs at a time.

use super::{Entry, Judged, Results, TestSet, Timing};
use crate::check::Code;
use crate::parallel;
use crate::toolkit::attempt::{Attempt, FailingInput, Runner, Setup, Unbuilt};
use crate::toolkit::build::{BuildError, Candidates, Choice, Program};
use crate::toolkit::diagnose::{self, Insights};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::problem::Score;
use crate::toolkit::process::RunError;
use itertools::Itertools;
use std::num::NonZero;
use std::sync::Mutex;

/// How a class is judged.
pub struct Judge<'a> {
    /// The builder, problem and other settings for the programs.
    pub setup: Setup<'a>,
    /// The tests that the programs run on.
    pub tests: &'a TestSet,
    /// Whether to skip a group's remaining tests once a program's verdict for that group is
    /// settled.
    pub fail_fast: bool,
    /// Whether to measure the [`Timing`].
    pub timing: bool,
    /// How many failing runs of each program keep their evidence, besides the deciding one.
    pub evidence: usize,
    /// Called at each step, from any thread.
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

impl Judge<'_> {
    /// Builds and judges all `entries`. The verdicts do not depend on how many jobs there are.
    pub fn class(&self, entries: &[Entry]) -> Result<Results, Interrupted> {
        self.setup.builder.precompile_for(entries.iter().map(|entry| &entry.submission));
        let mut submissions = self.best_candidates(entries)?;

        let rejected =
            entries.iter().zip(&mut submissions).filter(|(_, judged)| judged.is_rejected());
        let rejected = Vec::from_iter(rejected);
        let jobs = self.jobs_for_each(rejected.len());
        self.stage("explaining", rejected.into_iter(), |(entry, judged)| {
            self.follow_up(judged, jobs)?;
            (self.progress)(Progress::Done(entry));
            Ok(())
        })?;
        for Judged { choice, unbuilt, insights, .. } in &mut submissions {
            diagnose::explain_build(self.setup, choice, unbuilt.as_ref(), insights);
        }

        let (problem, tests) = (self.setup.problem.clone(), self.tests.summaries());
        let class = Results { problem, tests, submissions, timing: None };
        let measure = || Timing::measure(&class, self.tests, self.setup);
        Ok(Results { timing: self.timing.then(measure).transpose()?, ..class })
    }

    /// The results of each entry's best candidate. Each round tries one more candidate of every
    /// entry that has not passed yet, so an ordinary class takes one round.
    fn best_candidates(&self, entries: &[Entry]) -> Result<Vec<Judged>, Interrupted> {
        let mut all = Vec::from_iter(entries.iter().map(|entry| Candidates::of(&entry.submission)));
        while all.iter().any(Candidates::may_have_next) {
            let open =
                entries.iter().zip(&mut all).filter(|(_, candidates)| candidates.may_have_next());
            let built =
                self.stage("building", Vec::from_iter(open).into_iter(), |(entry, candidates)| {
                    let built = candidates.build_next(self.setup.builder, self.setup.cancel);
                    let judged = built.map(|built| self.untested(entry, built)).transpose()?;
                    (self.progress)(Progress::Done(entry));
                    Ok(judged.map(|judged| (entry, candidates, judged)))
                })?;
            let mut round = Vec::from_iter(built.into_iter().flatten());
            self.run_all(round.iter_mut().map(|(entry, _, judged)| (*entry, judged)))?;
            for (_, candidates, mut judged) in round {
                judged.score = self.score(&judged);
                let (code, points) =
                    (judged.code(), judged.score.as_ref().map_or(0, |score| score.score));
                let crash = judged.deciding().and_then(|(_, attempt)| attempt.crash.clone());
                candidates.record(judged, code, points, crash.as_ref());
            }
        }
        let best = all.into_iter().map(Candidates::finish);
        Ok(best.map(|(judged, choice)| Judged { choice, ..judged }).collect())
    }

    /// How many jobs each of `programs` may use, so that no job is idle when there are few
    /// programs.
    pub(super) fn jobs_for_each(&self, programs: usize) -> NonZero<usize> {
        NonZero::new(self.setup.jobs.get() / programs.max(1)).unwrap_or(NonZero::<usize>::MIN)
    }

    pub(super) fn stage<T, R: Send>(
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

    /// The results of a build, before any test has run.
    fn untested(
        &self,
        entry: &Entry,
        built: Result<Program, BuildError>,
    ) -> Result<Judged, Interrupted> {
        let (program, unbuilt, insights) = match built {
            Ok(program) => (Some(program), None, Insights::default()),
            Err(error) => {
                let (unbuilt, insights) = diagnose::unbuilt(error)?;
                (None, Some(unbuilt), insights)
            }
        };
        program.iter().for_each(|program| (self.progress)(Progress::Built(entry, program)));
        let Entry { submission, expected } = entry.clone();
        let (choice, tests) = (Choice::default(), vec![None; self.tests.iter().len()]);
        Ok(Judged { submission, expected, choice, program, unbuilt, tests, score: None, insights })
    }

    /// Runs each built program on each test. Runs start in order, so that `--fail-fast` wastes few.
    fn run_all<'a>(
        &self,
        round: impl Iterator<Item = (&'a Entry, &'a mut Judged)>,
    ) -> Result<(), Interrupted> {
        let built = round.filter_map(|(entry, judged)| {
            Some((entry, judged.program.clone()?, Mutex::new(judged)))
        });
        let built = Vec::from_iter(built);
        let runs = Vec::from_iter(built.iter().cartesian_product(0..self.tests.iter().len()));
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
            && earlier.any(|(other, run)| {
                run.code() > Code::PresentationError && group(other) == group(test)
            })
    }

    fn record(&self, judged: &mut Judged, test: usize, attempt: Attempt) {
        judged.tests[test] = Some(attempt);
        // Other threads may have begun runs that have now become needless. Dropping those keeps the
        // results independent of timing.
        let needless =
            judged.runs().map(|(test, _)| test).filter(|&test| self.is_needless(judged, test));
        Vec::from_iter(needless).into_iter().for_each(|test| judged.tests[test] = None);

        // To save memory, only the first few failures and the deciding run keep their evidence. The
        // first run that is worse than PE keeps it too: a later FAIL decides for now, but
        // `--fail-fast` may still drop that FAIL.
        let first_serious = judged.runs().find(|(_, run)| run.code() > Code::PresentationError);
        let kept = [judged.deciding(), first_serious].map(|run| Some(run?.0));
        let mut failures = 0;
        for (index, attempt) in judged.tests.iter_mut().enumerate() {
            let Some(attempt) = attempt else { continue };
            failures += usize::from(!attempt.passed());
            if !kept.contains(&Some(index)) && (attempt.passed() || failures > self.evidence) {
                attempt.drop_evidence();
            }
        }
    }

    /// Diagnoses the run that decided the verdict, under the rules of its test's group.
    fn follow_up(&self, judged: &mut Judged, jobs: NonZero<usize>) -> Result<(), Interrupted> {
        let (Some(program), Some((index, attempt))) = (&judged.program, judged.deciding()) else {
            return Ok(());
        };
        let (whole, test) = (self.setup.problem, self.tests.get(index));
        let problem = whole.of_group(test.group);
        let alike =
            self.tests.iter().filter(|other| whole.of_group(other.group).rules == problem.rules);
        let alike = Vec::from_iter(alike.map(|test| &test.cases[..]));
        let runner = Runner::new(Setup { problem, jobs, ..self.setup }, program);
        let mut failing = FailingInput { cases: test.cases.clone(), attempt: attempt.clone() };
        // A crash on another test costs points too, so the sandbox must not be its cause either.
        let crash = judged.runs().find(|(_, run)| diagnose::may_be_a_refusal(run));
        let crash = crash.filter(|&(other, _)| other != index && judged.score.is_some());
        let checked = crash.map_or(Ok(()), |(other, run)| {
            let (cases, attempt) = (self.tests.get(other).cases.clone(), run.clone());
            diagnose::check_sandbox(runner, &FailingInput { cases, attempt })
        });
        match checked.and_then(|()| diagnose::explain(runner, &alike, &mut failing)) {
            Ok(insights) => {
                (judged.insights, judged.tests[index]) = (insights, Some(failing.attempt))
            }
            Err(RunError::CannotJudge(why)) => {
                (judged.unbuilt, judged.score) = (Some(Unbuilt::CannotJudge(why)), None);
                judged.tests.fill(None);
            }
            Err(RunError::Cancelled) => return Err(Interrupted),
        }
        Ok(())
    }

    fn score(&self, judged: &Judged) -> Option<Score> {
        let codes = judged.tests.iter().map(|run| run.as_ref().map(Attempt::code));
        let tests = self.tests.iter().map(|test| test.group).zip(codes);
        self.setup.problem.score(tests, judged.code()).filter(|_| judged.code() != Code::Fail)
    }
}
