//! The edits of `fix`, made in right programs. The suite must reject each one that is wrong.

use crate::support::command::{CHECK, project};
use crate::support::programs::Lab;
use itertools::Itertools;
use jugs::check::Code;
use jugs::edition::Edition;
use jugs::toolkit::attempt::{Runner, Setup, is_rejected};
use jugs::toolkit::build::{Builder, Candidates, Language, Program, Submission};
use jugs::toolkit::fix::{Patch, for_each_mutant};
use jugs::toolkit::problem::{Choices, Problem};
use jugs::toolkit::process::Settings;
use jugs::toolkit::stress::{Plan, Shard, Stress};
use std::num::NonZero;
use std::sync::Mutex;
use std::time::Duration;

/// Right programs that start quickly, as each has hundreds of edits.
const SAMPLES: [(Edition, &str); 5] = [
    (Edition::Classic, "submissions/accepted/cycle.c"),
    (Edition::Hdu1415, "editions/hdu1415/accepted/shortest_into_b.py"),
    (Edition::Poj3414, "editions/poj3414/accepted/one_case.cpp"),
    (Edition::Pour1, "editions/pour1/accepted/two_cycles.c"),
    (Edition::P1432, "editions/p1432/accepted/two_cycles.c"),
];

/// How long an edit that passes the suite is stress-tested, on other tests and random cases.
const STRESS_TIME: Duration = Duration::from_secs(1);

/// The edits of `sample` that pass the suite although they are wrong.
fn survivors(edition: Edition, sample: &str) -> Vec<String> {
    let problem = Problem::new(Choices { edition: Some(edition), ..Choices::default() }).unwrap();
    let settings =
        Settings { supervisor: CHECK.into(), limits: problem.limits, ..Settings::default() };
    let builder = Builder::new(settings).unwrap().temporary().unwrap();
    let jobs = std::thread::available_parallelism().unwrap();
    let setup =
        Setup { builder: &builder, problem: &problem, jobs, diagnose: false, cancel: &|| false };
    let submission = Submission::File(project("testdata").join(sample));
    let right = Candidates::<()>::of(&submission).build_next(&builder, &|| false).unwrap().unwrap();

    let suite = problem.tests().unwrap().into_iter().map(|test| test.cases).collect_vec();
    let plan = Plan::within(Some(STRESS_TIME), None, &problem, 2, Shard::WHOLE).unwrap();
    let (counts, survivors) = (Mutex::new([0; 2]), Mutex::new(Vec::new()));
    let visit = |patch: &Patch, mutant: &Program| {
        let setup = Setup { jobs: NonZero::<usize>::MIN, ..setup };
        let runner = Runner::new(setup, mutant);
        // Most edits loop for ever on the first test, which a right program answers at once.
        let mut hasty = runner.brief();
        hasty.limits.time /= 4;
        let is_killed = hasty.fails(suite[0].clone(), &is_rejected).unwrap().is_some()
            || runner.first_failing(suite.iter().cloned(), &is_rejected).unwrap().is_some();
        counts.lock().unwrap()[usize::from(is_killed)] += 1;
        if is_killed {
            return;
        }
        let stressed = Stress { setup, plan: &plan, progress: &|_| {} }.test(mutant);
        // The build is not optimised, so a broken limit says nothing about the edit.
        let is_wrong = matches!(stressed.code(), Code::WrongAnswer | Code::RuntimeError);
        if let Some(finding) = stressed.finding().filter(|_| is_wrong) {
            let mut edits = patch
                .edits
                .iter()
                .map(|edit| format!("line {}: `{}` to `{}`", edit.line.line, edit.old, edit.new));
            let input = finding.failing.cases.iter().join(", ");
            survivors
                .lock()
                .unwrap()
                .push(format!("{sample}, {}, fails on {input}", edits.join(", ")));
        }
    };
    for_each_mutant(setup, right.candidate().unwrap(), visit).unwrap();
    let ([passed, killed], survivors) =
        (counts.into_inner().unwrap(), survivors.into_inner().unwrap());
    println!(
        "{sample}: the suite rejects {killed} edits and accepts {passed}; wrong: {survivors:#?}"
    );
    assert!(killed > 100 && passed > 0, "{sample}");
    survivors
}

#[test]
#[ignore = "takes many minutes; .ci/run runs it"]
fn the_suite_rejects_every_edit_that_makes_a_right_program_wrong() {
    let can_run =
        |(_, sample): &(_, &str)| Lab::new(Language::of(sample.as_ref()).unwrap().name).is_some();
    let samples = SAMPLES.into_iter().filter(can_run);
    let survivors = samples.flat_map(|(edition, sample)| survivors(edition, sample)).join("\n");
    assert!(survivors.is_empty(), "{survivors}");
}
