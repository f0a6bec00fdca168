//! A program that is ready to run.

use super::cache::Cache;
use super::candidate::Candidate;
use super::crash::{Crash, split_at_sanitizer_reports};
use super::errors::Caveat;
use super::language::Language;
use super::languages::LANGUAGES;
use super::outcome::Outcome;
use super::source::OwnFile;
use crate::toolkit::process::job::{Finished, Job, Sandbox, Usage};
use crate::toolkit::process::pool::Pool;
use crate::toolkit::process::shortage::Shortage;
use crate::toolkit::process::{
    Access, Accesses, Cancel, CannotJudge, Ending, ExceededLimit, Limits, MIB, Mode, Quota,
    RunError, Settings, environment, os, sandbox,
};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many times more time and memory a sanitized program gets.
const SANITIZER_ALLOWANCE: u32 = 3;

/// What all the programs of one builder have in common.
#[derive(Debug)]
pub(super) struct BuildContext {
    pub settings: Settings,
    pub search_paths: Vec<(String, OsString)>,
    pub pool: Pool,
    /// Held here because a temporary cache must last as long as its programs.
    pub cache: Cache,
}

/// How a process is started, and what it must be able to read.
#[derive(Clone, Debug, Default)]
pub(super) struct Invocation {
    /// The command and its arguments, written so that they work from any working folder.
    pub words: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    pub readable: BTreeSet<PathBuf>,
    /// The language of the runtime, where that is known.
    pub language: Option<&'static Language>,
    /// Whether the language's [`Language::tuning`] goes after the first word.
    pub tuned: bool,
    /// The files and folders that are the program itself, as opposed to what launches it.
    pub own_paths: Vec<PathBuf>,
    /// Whether the first word is one of the user's tools, which a contestant cannot control.
    pub has_launcher: bool,
    pub sources: Vec<OwnFile>,
}

/// How a build prepares for a machine whose hard limit on the stack is below the memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StackBuild {
    Plain,
    /// The program touches each page of a large stack frame. At an overflow the whole stack is then
    /// resident, so the peak memory tells an overflow from a bad pointer.
    Probed,
    /// The linker has given the program a stack of this size, which the hard limit does not cap.
    Linked(u64),
}

/// A program that can be run any number of times, from any number of threads.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) context: Arc<BuildContext>,
    pub(super) invocation: Invocation,
    pub(super) candidate: Option<Candidate>,
    pub(super) caveats: Vec<Caveat>,
    pub(super) sanitized: bool,
    pub(super) sanitizer_options: Vec<&'static str>,
    pub(super) stack_build: StackBuild,
    /// The size of its stack in bytes, or `None` to use the memory limit.
    pub(super) stack: Option<u64>,
    /// Whether its runtime's heap is as large as the whole memory limit.
    pub(super) has_whole_heap: bool,
}

impl Program {
    pub(super) fn new(context: &Arc<BuildContext>, invocation: Invocation) -> Program {
        Program {
            context: context.clone(),
            invocation,
            candidate: None,
            caveats: Vec::new(),
            sanitized: false,
            sanitizer_options: Vec::new(),
            stack_build: StackBuild::Plain,
            stack: None,
            has_whole_heap: false,
        }
    }

    /// What it was built from, unless it is an executable or a command line.
    pub fn candidate(&self) -> Option<&Candidate> {
        self.candidate.as_ref()
    }

    /// The same program with a stack of `bytes` bytes.
    #[must_use]
    pub fn with_stack(&self, bytes: u64) -> Program {
        Program { stack: Some(bytes), ..self.clone() }
    }

    /// The same program with one more environment variable.
    #[must_use]
    pub fn with_variable(&self, name: &str, value: String) -> Program {
        let mut program = self.clone();
        program.invocation.variables.push((name.into(), value.into()));
        program
    }

    /// The same program, but a sanitizer's report may lack its source lines. Looking those up takes
    /// several times as long as a short run.
    #[must_use]
    pub fn without_symbols(&self) -> Program {
        let mut program = self.clone();
        program.sanitizer_options.push("symbolize=0");
        program
    }

    /// The same program, but it goes on after a sanitizer's report where it can.
    #[must_use]
    pub fn past_errors(&self) -> Program {
        let mut program = self.clone();
        program.sanitizer_options.push("halt_on_error=0");
        program
    }

    /// Possible causes of a rejection that are our doing, and that are known before any run.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }

    /// Whether it was built with the sanitizers.
    pub fn is_sanitized(&self) -> bool {
        self.sanitized
    }

    /// Whether it runs in the sandbox.
    pub fn is_sandboxed(&self) -> bool {
        self.context.settings.sandbox
    }

    /// Whether it is started through one of the user's own tools, such as a version manager's shim.
    pub fn has_launcher(&self) -> bool {
        self.invocation.has_launcher
    }

    /// The limits that it really runs under: `asked`, with more time and memory if it is sanitized.
    pub fn limits(&self, asked: Limits) -> Limits {
        let times = if self.sanitized { SANITIZER_ALLOWANCE } else { 1 };
        let memory = asked.memory.saturating_mul(times.into());
        Limits { time: asked.time.saturating_mul(times), memory, ..asked }
    }

    /// The file or folder through which the sandbox lets it read `path`, if there is one.
    pub fn reaches(&self, path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok().filter(|_| self.is_sandboxed())?;
        let own = self.invocation.readable.iter().map(PathBuf::as_path);
        let granted = own.chain(self.context.settings.readable());
        granted.filter_map(|grant| grant.canonicalize().ok()).find(|grant| path.starts_with(grant))
    }

    /// Runs it on `input` under [`Program::limits`] for `asked`, then lets `read` see its output.
    pub fn run<T>(
        &self,
        input: &str,
        asked: Limits,
        cancel: Cancel,
        read: impl FnOnce(Outcome, &mut File) -> T,
    ) -> Result<T, RunError> {
        self.run_once(input, asked, cancel, |outcome, output| {
            if !self.has_filled_its_share(&outcome) {
                return Ok(read(outcome, output));
            }
            // We chose the heap's size, so a full heap does not show that the limit is too small.
            let roomier = Program { has_whole_heap: true, ..self.clone() };
            roomier.run_once(input, asked, cancel, |second, second_output| {
                let fits = second.excess.is_none() && !roomier.has_filled_its_share(&second);
                if fits { read(second, second_output) } else { read(outcome, output) }
            })
        })?
    }

    /// Whether `outcome` shows that a heap which we sized was full.
    fn has_filled_its_share(&self, outcome: &Outcome) -> bool {
        !self.tuning().is_empty() && outcome.excess.is_none() && outcome.ran_out_of_memory()
    }

    fn tuning(&self) -> &'static [&'static str] {
        let Invocation { language, tuned, .. } = self.invocation;
        language.filter(|_| tuned).map_or(&[], |language| language.tuning)
    }

    fn run_once<T>(
        &self,
        input: &str,
        asked: Limits,
        cancel: Cancel,
        read: impl FnOnce(Outcome, &mut File) -> T,
    ) -> Result<T, RunError> {
        let job = self.job(self.limits(asked), Quota::PROGRAM);
        self.context.pool.run(&job, input.as_bytes(), cancel, |finished, output| {
            let outcome = self.outcome(finished);
            self.check_machine(&job, &outcome).map_err(RunError::CannotJudge)?;
            Ok(read(outcome, output))
        })?
    }

    /// Runs the program on `input` only to see which files it tries to use. The lists are empty on
    /// a system that cannot trace programs.
    pub fn trace(&self, input: &str, asked: Limits, cancel: Cancel) -> Result<Accesses, RunError> {
        let job = Job { trace: true, ..self.job(self.limits(asked), Quota::PROGRAM) };
        let Usage { traced, input_bytes, .. } =
            self.context.pool.run(&job, input.as_bytes(), cancel, |finished, _| finished.usage)?;
        // A program may reopen its input by one of these paths. Reading then does not move the file
        // position that `input_bytes` is taken from.
        let reopened = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"].map(OsString::from);
        let read_its_input =
            input_bytes > 0 || traced.iter().any(|(path, _)| reopened.contains(path));
        let mut by_launcher = Vec::from_iter(traced.into_iter().map(|(path, mode)| {
            let path = PathBuf::from(path);
            Access { refused: self.is_refused(&path, mode), path, mode }
        }));
        let own = &self.invocation.own_paths;
        let is_own = |access: &Access| own.iter().any(|own| access.path.starts_with(own));
        let by_program = match by_launcher.iter().position(is_own) {
            Some(start) => by_launcher.split_off(start),
            None => Vec::new(),
        };
        Ok(Accesses {
            by_launcher,
            by_program,
            read_its_input,
            are_unknown: !sandbox::TRACES_FILES,
        })
    }

    fn is_refused(&self, path: &Path, mode: Mode) -> bool {
        if !self.is_sandboxed() || path.is_relative() || sandbox::is_open_to_all(path) {
            return false;
        }
        match mode {
            Mode::Write => path.parent().is_some_and(Path::exists),
            Mode::Read | Mode::Execute => path.exists() && self.reaches(path).is_none(),
        }
    }

    /// Fails if the machine, and not the program, is to blame for how the run ended.
    pub(super) fn check_machine(&self, job: &Job, outcome: &Outcome) -> Result<(), CannotJudge> {
        if outcome.excess == Some(ExceededLimit::Patience) {
            return Err(CannotJudge::Busy(job.limits.patience()));
        }
        let guilty =
            self.context.pool.shortages(job, outcome.went_wrong()).into_iter().find(|shortage| {
                match (shortage, self.stack_build) {
                    (Shortage::Stack(_), StackBuild::Linked(_)) => false,
                    (_, build) => outcome.is_explained_by(shortage, build == StackBuild::Probed),
                }
            });
        guilty.map_or(Ok(()), |shortage| Err(CannotJudge::Shortage(shortage)))
    }

    pub(super) fn outcome(&self, Finished { usage, stderr }: Finished) -> Outcome {
        let Invocation { language, sources, .. } = &self.invocation;
        let stderr = self.context.cache.without_folders(&String::from_utf8_lossy(&stderr));
        // Where the language is not known, any runtime's report counts.
        let languages = language.as_ref().map_or(LANGUAGES, std::slice::from_ref);
        let read = |text: &str, ending| {
            let mut forms = languages.iter().flat_map(|language| language.crashes);
            let crash = forms.find_map(|form| form.read(text, ending, sources))?;
            Some(Crash { detail: self.with_own_names(&crash.detail), ..crash })
        };
        // A program may go on after a report and exit with 0, so assume a failing status.
        let reports = if self.sanitized { split_at_sanitizer_reports(&stderr) } else { Vec::new() };
        let reports = reports.into_iter().filter_map(|report| read(report, Ending::Exit(1)));
        Outcome {
            ending: usage.ending,
            excess: usage.excess,
            cpu: usage.cpu,
            memory: usage.memory,
            output_bytes: usage.output_bytes,
            crash: read(&stderr, usage.ending),
            sanitizer_reports: reports.collect(),
            stderr: self.with_own_names(&stderr),
        }
    }

    pub(super) fn with_own_names(&self, message: &str) -> String {
        OwnFile::with_own_names(&self.invocation.sources, message)
    }

    pub(super) fn job(&self, limits: Limits, quota: Quota) -> Job {
        let Invocation { words, variables, readable, .. } = &self.invocation;
        let BuildContext { settings, search_paths, .. } = &*self.context;
        let stack = self.stack.unwrap_or(limits.memory);
        let shares = MemoryShares::of(limits.memory, stack, self.has_whole_heap);
        let mut command = words.clone();
        command.splice(1..1, self.tuning().iter().map(|word| shares.fill_in(word)));

        let always =
            environment::ALWAYS.iter().map(|&(name, value)| (name.into(), shares.fill_in(value)));
        let mut environment: Vec<_> =
            always.chain(search_paths.iter().chain(variables).cloned()).collect();
        if self.sanitized {
            environment.extend(environment::for_sanitizers(&self.sanitizer_options));
        }
        let sandbox = settings.sandbox.then(|| {
            environment.extend(environment::for_sandbox(Path::new(&command[0])));
            let readable =
                readable.iter().chain(&settings.allow_read).map(OsString::from).collect();
            Sandbox { readable, writable: Vec::new(), quota }
        });
        Job {
            command,
            environment,
            folder: None,
            merge_streams: false,
            trace: false,
            limits,
            stack_bytes: shares.stack,
            sandbox,
        }
    }
}

/// How much of the memory limit a runtime may plan on. A garbage collector must know this, or it
/// lets garbage pile up past the limit.
struct MemoryShares {
    heap: u64,
    /// The part of the heap for new objects, which garbage soon makes resident.
    young: u64,
    stack: u64,
}

impl MemoryShares {
    fn of(limit: u64, stack: u64, has_whole_heap: bool) -> MemoryShares {
        // The shares are capped by the machine's memory. A runtime reserves its whole heap at once,
        // as the C library does each thread's stack, and the kernel refuses to reserve more than
        // there is.
        let memory = limit.min(os::installed_memory());
        // What is left of the limit is for the runtime itself.
        let heap = memory.saturating_sub(56 * MIB).max(memory / 2).max(16 * MIB);
        let (heap, young) =
            if has_whole_heap { (memory.max(heap), heap / 16) } else { (heap, heap / 8) };
        // A stack below 8 MiB might not even hold the arguments. The size is rounded up because the
        // address sanitizer needs whole pages.
        let stack = stack.min(os::installed_memory() / 2).max(8 * MIB).next_multiple_of(MIB);
        MemoryShares { heap, young, stack }
    }

    fn fill_in(&self, word: &str) -> OsString {
        // The runtime is told of a smaller stack than it has, so that Node.js notices an overflow
        // before the kernel does. Java accepts no more than 1 GiB.
        let stack = (self.stack / 8 * 7).min(1024 * MIB);
        // Node.js runs on the main thread, whose stack cannot exceed the machine's hard limit
        // (64 MiB on macOS), so we tell it of a stack that fits. Below 32 MiB we do not: a deep
        // recursion then hits the limit and gets FAIL, and is not blamed on the program.
        let allowed = hard_stack_limit().filter(|&bytes| bytes >= 32 * MIB);
        let main_stack = allowed.map_or(stack, |bytes| stack.min(bytes / 8 * 7));
        let heap = self.heap;
        let shares = [
            ("{heap}", heap >> 10),
            ("{heap_mib}", heap >> 20),
            ("{young}", self.young >> 10),
            ("{stack}", stack >> 10),
            ("{main_stack}", main_stack >> 10),
        ];
        let fill =
            |word: String, (name, share): (&str, u64)| word.replace(name, &share.to_string());
        shares.into_iter().fold(word.to_owned(), fill).into()
    }
}

/// The most stack that this machine allows a process, if it sets a limit.
pub(super) fn hard_stack_limit() -> Option<u64> {
    os::inherited_shortages().into_iter().find_map(|shortage| match shortage {
        Shortage::Stack(bytes) => Some(bytes),
        _ => None,
    })
}
