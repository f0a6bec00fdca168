//! Why a program fails, as opposed to how.
//!
//! Each diagnosis comes from an experiment: another build, another input, a replay under other
//! rules, or a reading of the runtime's own report. None guesses from the source's text, and none
//! changes a verdict. An experiment that is in any doubt finds nothing.
//!
//! To add a diagnosis, give it a [`Kind`], write its experiment, and add a row to `EXPERIMENTS`.

mod answers;
mod crash;
mod diagnosis;
mod dialect;
mod input;
mod memory_error;
mod other_problem;
mod sandbox;
mod threshold;
mod wrong_move;

pub use diagnosis::{Diagnosis, Kind};
pub use sandbox::{check_sandbox, may_be_a_refusal};

use crate::check::Code;
use crate::edition::Edition;
use crate::simulator::Case;
use crate::text::counted;
use crate::toolkit::attempt::{
    Attempt, Budget, Culprit, FailingInput, InputEnd, Isolated, OutputProgress, Runner, Setup,
    Unbuilt, is_rejected,
};
use crate::toolkit::build::{BuildError, Caveat, Choice, Program};
use crate::toolkit::interrupt::Interrupted;
use crate::toolkit::process::{Accesses, RunError};
use diagnosis::{Evidence, ordinary_cases, with_sanitizers};
use std::cell::OnceCell;
use std::time::Duration;

/// The CPU time that the experiments on one program may take together.
const BUDGET: Duration = Duration::from_secs(5);

/// An experiment also returns `None` if the budget is used up or the user has cancelled.
type Experiment = fn(Runner, &Evidence) -> Option<Diagnosis>;

/// Whether the experiments go on after one has found something.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    /// The diagnosis explains the failure in full. Later experiments would only find symptoms.
    Stop,
    GoOn,
}

/// The experiments on a program that fails on some input, the most useful first.
const EXPERIMENTS: &[(Experiment, Then)] = &[
    (dialect::experiment, Then::Stop),
    (input::reads_a_file, Then::Stop),
    (input::reads_no_input, Then::Stop),
    (other_problem::other_format, Then::Stop),
    (input::end_of_input, Then::Stop),
    (other_problem::other_rules, Then::Stop),
    (other_problem::other_editions_rules, Then::Stop),
    (wrong_move::wrong_move, Then::Stop),
    (answers::wrong_counts, Then::Stop),
    (memory_error::memory_error, Then::GoOn),
    (crash::recursion, Then::Stop),
    (crash::exception, Then::GoOn),
    (answers::endless_output, Then::Stop),
    (threshold::threshold, Then::Stop),
    (threshold::history, Then::Stop),
];

/// What is known about a verdict beyond its immediate evidence.
#[derive(Clone, Debug, Default)]
pub struct Insights {
    /// Choices or restrictions of the judge itself that may have caused a rejection.
    pub caveats: Vec<Caveat>,
    /// The diagnoses, the most useful first.
    pub diagnoses: Vec<Diagnosis>,
    /// Whether memory errors could not be looked for, as the compiler has no sanitizers.
    pub lacked_sanitizers: bool,
}

impl Insights {
    /// The other edition that the program is written for, if so. No small edit helps then.
    pub fn written_for(&self) -> Option<Edition> {
        self.diagnoses.iter().find_map(|diagnosis| diagnosis.written_for)
    }
}

/// Splits a build `error` into why there is no program, and the caveats that may explain it.
pub fn unbuilt(error: BuildError) -> Result<(Unbuilt, Insights), Interrupted> {
    match error {
        BuildError::Cancelled => Err(Interrupted),
        BuildError::CannotJudge(why) => Ok((Unbuilt::CannotJudge(why), Insights::default())),
        BuildError::Rejected(error, caveats) => Ok((
            Unbuilt::Rejected(error),
            Insights { caveats: caveats.into(), ..Insights::default() },
        )),
    }
}

/// Adds a diagnosis about the build of the chosen candidate: that it needed another language
/// standard, or why it does not compile here.
pub fn explain_build(
    setup: Setup,
    choice: &Choice,
    unbuilt: Option<&Unbuilt>,
    insights: &mut Insights,
) {
    let Some(candidate) = choice.counted.as_ref().filter(|_| setup.diagnose) else { return };
    insights.diagnoses.extend(match unbuilt {
        Some(Unbuilt::Rejected(error)) => dialect::compile_error(candidate, error),
        _ => dialect::standard_used(candidate),
    });
}

/// Runs the program again to explain `failing`. `tests` are the tests that it must pass.
///
/// Two questions are asked even under `--no-diagnose`, because the verdict's own message needs their
/// answers: whether the sandbox was in the way, and which case caused a crash or broke a limit.
/// That case is recorded in `failing`. [`RunError::CannotJudge`] means that the failure was not the
/// program's fault after all.
pub fn explain(
    runner: Runner,
    tests: &[&[Case]],
    failing: &mut FailingInput,
) -> Result<Insights, RunError> {
    let (accesses, caveats) = sandbox::trace(runner, failing)?;
    let mut insights = Insights { caveats, ..Insights::default() };

    let budget = Budget::new(BUDGET);
    let mut runner = Runner { budget: Some(&budget), ..runner };
    // A wrong layout makes every run fail, which would hide a worse fault from the experiments.
    let sets_layout_aside =
        !runner.rules.lenient && failing.attempt.code() > Code::PresentationError;
    runner.rules.lenient |= sets_layout_aside;
    let isolated = find_culprit(runner, failing);

    if runner.setup.diagnose {
        let sanitized = OnceCell::new();
        let evidence = Evidence {
            tests,
            failing,
            each_passes_alone: false,
            accesses: &accesses,
            sanitized: &sanitized,
        };
        insights.diagnoses = experiment(runner, evidence, isolated);
        look_for_a_second_fault(runner, evidence, sets_layout_aside, &mut insights.diagnoses);
        insights.lacked_sanitizers = lacks_sanitizers(&sanitized);
    }
    if (runner.setup.cancel)() { Err(RunError::Cancelled) } else { Ok(insights) }
}

/// Looks for what a judge may yet reject in a program that passed `tests`.
pub fn check_passing(runner: Runner, tests: &[&[Case]]) -> Insights {
    let mut insights = hidden_memory_error(runner, tests);
    insights.diagnoses.extend(other_problem::letter_case(runner, tests));
    insights
}

/// Runs the sanitized build of a program that passed `tests` on them, for about one time limit.
fn hidden_memory_error(runner: Runner, tests: &[&[Case]]) -> Insights {
    if runner.program.is_sanitized() {
        return Insights::default();
    }
    let sanitized = OnceCell::new();
    let Some(runner) = with_sanitizers(runner, &sanitized) else {
        return Insights { lacked_sanitizers: lacks_sanitizers(&sanitized), ..Insights::default() };
    };
    let budget = Budget::new(runner.limits.time);
    let runner = Runner { budget: Some(&budget), ..runner };
    let inputs = tests.iter().map(|test| test.to_vec());
    let found = runner.first_failing(inputs, &memory_error::is_reported);
    let Ok(Some(failing)) = found else { return Insights::default() };

    let budget = Budget::new(BUDGET);
    let runner = Runner { budget: Some(&budget), ..runner };
    let single = runner.isolate(&failing, &memory_error::is_reported).ok().and_then(Isolated::case);
    let evidence = Evidence {
        tests,
        failing: single.as_ref().unwrap_or(&failing),
        each_passes_alone: false,
        accesses: &Accesses::default(),
        sanitized: &sanitized,
    };
    let diagnoses = Vec::from_iter(memory_error::memory_error(runner, &evidence));
    Insights { diagnoses, ..Insights::default() }
}

fn lacks_sanitizers(built: &OnceCell<Result<Program, BuildError>>) -> bool {
    matches!(built.get(), Some(Err(BuildError::CannotJudge(_))))
}

/// Looks for a case of `failing` that gets the same verdict alone. After a crash or a broken limit,
/// it records the [`Culprit`] in `failing`. In other runs it looks only if diagnoses are on.
fn find_culprit(runner: Runner, failing: &mut FailingInput) -> Option<Isolated> {
    let code = failing.attempt.code();
    let fails_alike = |attempt: &Attempt| attempt.code() == code;
    let broke_off = matches!(
        failing.attempt.reach(),
        Some(OutputProgress::BrokenOff(_) | OutputProgress::Wrong(_))
    );
    if !broke_off || failing.cases.len() == 1 {
        return runner.setup.diagnose.then(|| runner.isolate(failing, &fails_alike).ok()).flatten();
    }
    // Confirming a TLE takes a whole time limit, so this search has its own budget.
    let budget = Budget::new(BUDGET + 2 * runner.program.limits(runner.limits).time);
    let runner = Runner { budget: Some(&budget), ..runner };
    let isolated = runner.isolate(failing, &fails_alike).ok()?;
    let after_others = || {
        let Some(again) = runner.fails(failing.cases.clone(), &fails_alike).ok()? else {
            return Some(Culprit::Unrepeatable);
        };
        let cases = runner.shortest_prefix(again, &fails_alike).ok()?.cases;
        Some(Culprit::AfterOthers(cases.len() as u64, *cases.last()?))
    };
    failing.attempt.culprit = match &isolated {
        Isolated::Case(single) => {
            let case = single.cases[0];
            let index = failing.cases.iter().position(|&other| other == case)?;
            Some(Culprit::Alone(index as u64 + 1, case, Box::new(single.attempt.clone())))
        }
        _ if failing.may_have_added_up() => Some(Culprit::AllTogether),
        _ => after_others(),
    };
    Some(isolated)
}

/// Runs the experiments, on the `isolated` case if there is one.
fn experiment(runner: Runner, evidence: Evidence, isolated: Option<Isolated>) -> Vec<Diagnosis> {
    let evidence = match &isolated {
        Some(Isolated::Case(single)) => Evidence { failing: single, ..evidence },
        Some(Isolated::EachPasses) => Evidence { each_passes_alone: true, ..evidence },
        Some(Isolated::OtherFailures) | None => evidence,
    };
    let mut diagnoses = Vec::new();
    for &(experiment, then) in EXPERIMENTS {
        let Some(diagnosis) = experiment(runner, &evidence) else { continue };
        diagnoses.push(diagnosis);
        if then == Then::Stop {
            break;
        }
    }
    diagnoses.sort_by_key(|diagnosis| diagnosis.may_be_harmless);
    diagnoses
}

/// Adds the faults that the first fault hides. If the program expects another end of input, it is
/// tested again with that end. If the experiments ignored its output layout, the layout is checked.
fn look_for_a_second_fault(
    runner: Runner,
    evidence: Evidence,
    layout_was_set_aside: bool,
    diagnoses: &mut Vec<Diagnosis>,
) -> Option<()> {
    let input_end = diagnoses.first().and_then(|first| first.input_end);
    let runner = Runner { input_end: input_end.unwrap_or(InputEnd::Usual), ..runner };
    let condition = match runner.input_end {
        InputEnd::Usual => None,
        InputEnd::Zeros => Some("with a final `0 0 0`"),
        InputEnd::NoLineBreak => Some("without the last line break"),
    };
    let mut strict = runner;
    strict.rules.lenient &= !layout_was_set_aside;

    if let Some(condition) = condition {
        // The original failing input may be a secret test, so only `evidence.tests` are searched.
        let tests = evidence.tests.iter().map(|test| test.to_vec());
        if let Some(failing) = runner.first_failing(tests, &is_rejected).ok()? {
            let code = failing.attempt.code();
            let isolated = runner.isolate(&failing, &|attempt| attempt.code() == code).ok();
            let single = match &isolated {
                Some(Isolated::Case(single)) => &**single,
                _ => &failing,
            };
            let mut further = vec![Diagnosis::new(Kind::SecondFault, still_fails(single))];
            further.extend(experiment(
                runner,
                Evidence { failing: &failing, ..evidence },
                isolated,
            ));
            further.iter_mut().for_each(|diagnosis| diagnosis.qualify(condition));
            diagnoses.extend(further);
        } else if strict.first_failing(evidence.all_inputs(), &is_rejected).ok()?.is_none() {
            let tests = counted(evidence.tests.len() as u64, "test");
            diagnoses[0].message += &format!("; {condition} it passes ({tests} tried)");
        }
    }
    // A program that never ends would take a whole time limit here, and show no layout.
    let is_silent = condition.is_none() && !evidence.accesses.read_its_input;
    if !layout_was_set_aside || (is_silent && evidence.failing.attempt.may_be_endless()) {
        return None;
    }
    // These brief runs are made even if the experiments have used up the budget. One case is tried
    // alone too, because a wrong second answer would outrank the layout.
    let strict = Runner { budget: None, ..strict.brief() };
    let cases = ordinary_cases(runner.setup.problem);
    let mut attempt = strict.run(&cases).ok()?;
    if attempt.examination.verdict.case() == Some(2) && attempt.code() == Code::WrongAnswer {
        attempt = strict.run(&cases[..1]).ok()?;
    }
    let verdict = &attempt.examination.verdict;
    let layout = verdict.rejection().filter(|_| verdict.code() == Code::PresentationError)?;
    for diagnosis in diagnoses.iter_mut() {
        if matches!(diagnosis.kind, Kind::Threshold | Kind::History) {
            diagnosis.qualify("layout aside");
        }
    }
    if !runner.is_set_aside(&attempt) {
        let message = format!("the layout of its output is wrong too: {}", layout.kind());
        diagnoses.push(Diagnosis::new(Kind::SecondFault, message));
    }
    Some(())
}

/// A clause such as `it still fails: wrong answer on 1 7 5 (C was held and then lost)`.
fn still_fails(FailingInput { cases, attempt }: &FailingInput) -> String {
    let mut clause = format!("it still fails: {}", attempt.code().name());
    if let [case] = cases[..] {
        clause += &format!(" on {case}");
    }
    if let Some(rejection) = attempt.rejection() {
        clause += &format!(" ({})", rejection.kind());
    }
    clause
}
