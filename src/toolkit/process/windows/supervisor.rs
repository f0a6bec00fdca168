//! Running one program and watching it, from the thread that asked for the run.

use super::family::Family;
use super::stack;
use crate::toolkit::process::job::{Finished, Job, Tail, Usage};
use crate::toolkit::process::meter::Meter;
use crate::toolkit::process::{Cancel, Ending, ExceededLimit, MIB, sandbox};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, mem, thread};
use tempfile::TempDir;
use windows_sys::Win32::Foundation::{
    STATUS_DLL_NOT_FOUND, STATUS_ENTRYPOINT_NOT_FOUND, STATUS_INVALID_IMAGE_FORMAT,
    STATUS_STACK_OVERFLOW,
};

const INTERVAL: Duration = Duration::from_millis(10);
/// A program that gets no CPU time for this long counts as sleeping, and not as waiting for a core.
const LONGEST_WAIT_FOR_A_CORE: Duration = Duration::from_secs(1);
/// How far the job object's memory limit lies above our own. Our limit counts only pages that were
/// touched, as on Linux, while a job object counts untouched pages too. The job object's limit only
/// stops a program that grows too fast for our polling.
const SPARE_COMMITTED: u64 = 4096 * MIB;
const OVERFLOW: Ending = Ending::Signal(STATUS_STACK_OVERFLOW);

#[derive(Debug)]
pub struct Supervisor {
    /// The program's standard output. It is a regular file, as on a judge.
    pub output: File,
}

impl Supervisor {
    pub const IS_REUSABLE: bool = true;

    pub fn start(_executable: &Path) -> io::Result<Supervisor> {
        Ok(Supervisor { output: sandbox::output_file()? })
    }

    /// Runs `job` on `input`. Returns `None` if the run was cancelled.
    ///
    /// An executable that we did not build has the small stack that its linker chose. If that stack
    /// overflows, a copy of the executable with a large stack is run. The original goes first
    /// because some programs need the files that lie beside them.
    pub fn run(&mut self, job: &Job, input: &[u8], cancel: Cancel) -> io::Result<Option<Finished>> {
        let original = Path::new(&job.command[0]);
        let Some(first) = self.run_as(Command::new(original), job, input, cancel)? else {
            return Ok(None);
        };
        if first.usage.ending != OVERFLOW || first.usage.excess.is_some() {
            return Ok(Some(first));
        }
        let folder = TempDir::with_prefix("jugs-copy-")?;
        let copy = with_large_stack(original, folder.path(), job.stack_bytes)?;
        let first_output = mem::replace(&mut self.output, sandbox::output_file()?);
        let Some(second) = self.run_as(copy, job, input, cancel)? else { return Ok(None) };
        // A copy may refuse to start away from its folder, as the `python.exe` of a virtual
        // environment does. The first run's overflow is then the result to report.
        let Usage { ending, excess, input_bytes, .. } = second.usage;
        if matches!(ending, Ending::Exit(1..)) && excess.is_none() && input_bytes == 0 {
            self.output = first_output;
            return Ok(Some(first));
        }
        Ok(Some(second))
    }

    fn run_as(
        &self,
        mut command: Command,
        job: &Job,
        input: &[u8],
        cancel: Cancel,
    ) -> io::Result<Option<Finished>> {
        let scratch = TempDir::with_prefix("jugs-run-")?;
        let folder = job.folder.as_ref().map_or(scratch.path(), Path::new);
        let mut input = sandbox::input_file(input)?;
        let (mut stderr, their_stderr) = io::pipe()?;
        command.args(&job.command[1..]).current_dir(folder).envs(job.environment.iter().cloned());
        command.envs(["TMP", "TEMP", "TMPDIR"].map(|name| (name, folder)));
        command.stdin(input.try_clone()?).stdout(self.output.try_clone()?).stderr(their_stderr);
        if job.merge_streams {
            command.stderr(self.output.try_clone()?);
        }
        // Standard error is emptied meanwhile, or a program that fills the pipe would hang.
        let reader = thread::Builder::new().spawn(move || {
            let mut tail = Tail::default();
            io::copy(&mut stderr, &mut tail).map(|_| Vec::from(tail))
        })?;
        let executable = Path::new(command.get_program()).to_owned();
        let family = Family::start(command, job.limits.memory.saturating_add(SPARE_COMMITTED))?;
        let Some(mut usage) = self.watch(family, job, &mut input, cancel)? else { return Ok(None) };

        let stderr = reader.join().expect("copying does not panic")?;
        // Runtimes end their lines with CR LF here, but the patterns for crash reports expect LF.
        let stderr = String::from_utf8_lossy(&stderr).replace("\r\n", "\n");
        if usage.ending == OVERFLOW
            && stack::size(&executable).is_ok_and(|stack| stack >= job.limits.memory)
        {
            usage.excess = Some(ExceededLimit::Stack);
        }
        if let Ending::Signal(
            STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT,
        ) = usage.ending
        {
            let advice = "put its compiler's `bin` folder first on PATH, or link it with -static";
            return Err(io::Error::other(format!("a DLL is missing or does not fit; {advice}")));
        }
        Ok(Some(Finished { usage, stderr: stderr.into() }))
    }

    /// Returns once the program has exited, broken a limit or been cancelled, and all its processes
    /// have ended.
    fn watch(
        &self,
        mut family: Family,
        job: &Job,
        input: &mut File,
        cancel: Cancel,
    ) -> io::Result<Option<Usage>> {
        let output_bytes = || self.output.metadata().map(|file| file.len());
        let mut meter = Meter::new(job.limits, INTERVAL);
        let (mut last_cpu, mut last_progress) = (Duration::ZERO, Instant::now());
        let mut excess = None;
        while excess.is_none() && !family.ends_within(INTERVAL) {
            if cancel() {
                return family.end().map(|_| None);
            }
            let (cpu, memory) = family.spent()?;
            if cpu > last_cpu {
                (last_cpu, last_progress) = (cpu, Instant::now());
            }
            meter.count_time(last_progress.elapsed() < LONGEST_WAIT_FOR_A_CORE);
            meter.record(cpu, memory);
            excess = meter.excess(output_bytes()?);
        }
        // Deep recursion passes the memory limit just before the stack overflows. We wait a moment
        // for the overflow, because it tells the user more than the memory limit does.
        if excess == Some(ExceededLimit::Memory) {
            family.ends_within(10 * INTERVAL);
        }
        let ending = super::ending(family.end()?);
        let (cpu, memory) = family.spent()?;
        meter.record(cpu, memory);
        Ok(Some(meter.usage(ending, excess, output_bytes()?, input.stream_position()?)))
    }
}

/// Copies `original` to `folder` with a stack of `bytes`, and returns a command for the copy. Its
/// `PATH` lets the copy find the libraries beside the original.
fn with_large_stack(original: &Path, folder: &Path, bytes: u64) -> io::Result<Command> {
    let copy = folder.join(original.file_name().unwrap_or_default());
    fs::write(&copy, fs::read(original)?)?;
    stack::set_size(&copy, bytes)?;
    let mut path = OsString::from(original.parent().unwrap_or(folder));
    path.extend([";".into(), env::var_os("PATH").unwrap_or_default()]);
    let mut command = Command::new(copy);
    command.env("PATH", path);
    Ok(command)
}
