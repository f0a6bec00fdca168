//! Whether the sandbox made a program fail by denying it a file or a system call.

use super::diagnosis::ordinary_cases;
use crate::check::{Code, Fault};
use crate::toolkit::attempt::{Attempt, FailingInput, RunFailure, Runner};
use crate::toolkit::build::Caveat;
use crate::toolkit::process::{Access, Accesses, CannotJudge, Mode, RunError};

/// Runs the program once more to trace its file accesses. Returns the accesses, and the caveats:
/// choices or restrictions of the judge that may have caused the failure.
pub(super) fn trace(
    runner: Runner,
    failing: &FailingInput,
) -> Result<(Accesses, Vec<Caveat>), RunError> {
    let (program, setup, attempt) = (runner.program, runner.setup, &failing.attempt);
    let mut caveats = program.caveats().to_vec();
    let rejection = attempt.examination.verdict.rejection();
    let ends_early = rejection.is_some_and(|rejection| rejection.fault == Fault::EarlyEnd);
    let may_be_refused = ends_early || attempt.code() == Code::RuntimeError;
    if attempt.code() <= Code::PresentationError || !(may_be_refused || setup.diagnose) {
        return Ok((Accesses::default(), caveats));
    }
    // A program that hangs on one case opens the same files on other cases, and then ends sooner.
    let input = match attempt.code() {
        Code::TimeLimitExceeded => runner.input(&ordinary_cases(setup.problem)),
        _ => runner.input(&failing.cases),
    };
    let accesses = program.trace(&input, runner.brief().limits, setup.cancel)?;

    if may_be_refused && program.is_sandboxed() {
        if program.has_launcher() {
            check_launcher(attempt, &accesses).map_err(RunError::CannotJudge)?;
        }
        match refusal(attempt, &accesses) {
            // Python's `multiprocessing` is a fair way to solve the problem, and we cannot allow it.
            Some(Caveat::Refused(access))
                if is_below(&access, &["/dev/shm"]) && may_be_a_refusal(attempt) =>
            {
                return Err(RunError::CannotJudge(CannotJudge::NeedsSharedMemory(access)));
            }
            caveat => caveats.extend(caveat),
        }
    }
    if setup.diagnose && attempt.output_bytes == 0 && accesses.are_unknown {
        caveats.push(Caveat::Untraced);
    }
    Ok((accesses, caveats))
}

/// Whether `attempt` crashed as a program does when it is denied a file. One that has caught the
/// denial, and then raised another exception, has a fault of its own.
pub fn may_be_a_refusal(attempt: &Attempt) -> bool {
    attempt.code() == Code::RuntimeError
        && attempt.crash.as_ref().is_none_or(|crash| crash.name == "PermissionError")
}

/// Fails if the sandbox, and not the program, is to blame for `failing`.
pub fn check_sandbox(runner: Runner, failing: &FailingInput) -> Result<(), RunError> {
    trace(runner, failing).map(drop)
}

/// The denied accesses that could matter, the latest first. Runtimes routinely read `/proc`, `/sys`
/// and the terminal, and carry on if access is denied.
fn notable_refusals(accesses: &[Access]) -> impl Iterator<Item = &Access> {
    let is_routine = |access: &Access| is_below(access, &["/proc", "/sys", "/dev/tty"]);
    accesses.iter().rev().filter(move |access| access.refused && !is_routine(access))
}

fn is_below(access: &Access, folders: &[&str]) -> bool {
    folders.iter().any(|folder| access.path.starts_with(folder))
}

/// Fails if the user's launcher, such as a version manager's shim, gave up because the sandbox
/// refused it a file. No line of the program has run by then, so a contestant cannot fake this.
fn check_launcher(attempt: &Attempt, accesses: &Accesses) -> Result<(), CannotJudge> {
    let gave_up =
        matches!(attempt.run_failure, Some(RunFailure::Crashed(_))) && attempt.output_bytes == 0;
    if !gave_up || !accesses.by_program.is_empty() {
        return Ok(());
    }
    // Every shell and runtime tries to read system settings at startup, so those do not count.
    let mut refusals = notable_refusals(&accesses.by_launcher);
    match refusals.find(|access| !is_below(access, &["/etc", "/usr/share"])) {
        Some(access) => Err(CannotJudge::LauncherRefused(access.clone())),
        None => Ok(()),
    }
}

/// The last thing that the sandbox refused the program, if that may have mattered.
fn refusal(attempt: &Attempt, accesses: &Accesses) -> Option<Caveat> {
    let crash = attempt.crash.as_ref();
    // This is how the C library and Node.js spell the error of a system call that is not allowed.
    let names_a_refused_call =
        |text: &str| text.contains("Function not implemented") || text.contains("ENOSYS");
    if names_a_refused_call(&attempt.stderr)
        || crash.is_some_and(|crash| names_a_refused_call(&crash.detail))
    {
        return Some(Caveat::RefusedCall);
    }
    // Python tries to list the script's folder on every import. That refusal matters only if a
    // module was then not found.
    let lacks_a_module = crash.is_some_and(|crash| crash.name == "ModuleNotFoundError");
    let matters =
        |access: &&Access| access.mode != Mode::Read || lacks_a_module || !access.path.is_dir();
    notable_refusals(&accesses.by_program).find(matters).cloned().map(Caveat::Refused)
}
