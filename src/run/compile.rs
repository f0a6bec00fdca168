//! Running a compiler, and telling a fault of the source from one of the machine.

use super::cache::HEADERS;
use super::language::{EXECUTABLE, Language, NATIVE, SANITIZER_FLAGS};
use super::program::{Invocation, Workshop};
use super::shortage::Shortage;
use super::source::{OwnFile, Source};
use super::toolchain::Toolchain;
use super::{
    BuildError, Cancel, CompileError, Excess, Limits, Obstacle, Outcome, Program, Variant, platform,
};
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// So much of a compiler's message is read.
const MESSAGE_BYTES: u64 = 8 * 1024;

/// A toolchain with the flags of one way of building.
pub(super) struct Compiler<'a> {
    workshop: &'a Arc<Workshop>,
    language: &'static Language,
    toolchain: &'a Toolchain,
    variant: Variant,
}

impl<'a> Compiler<'a> {
    pub fn new(
        workshop: &'a Arc<Workshop>,
        language: &'static Language,
        toolchain: &'a Toolchain,
        variant: Variant,
    ) -> Self {
        Compiler { workshop, language, toolchain, variant }
    }

    pub fn sanitizes(&self) -> bool {
        let is_asked = self.workshop.settings.sanitize || self.variant == Variant::Sanitized;
        is_asked && self.language.has_sanitizers()
    }

    /// Where the machine allows only a small stack, a large local array crashes just as a bad pointer
    /// does. If the program touches each page of its stack, its memory tells the two apart.
    fn probes_the_stack(&self) -> bool {
        let wanted = self.workshop.settings.limits.memory;
        let is_short = |it: &Shortage| matches!(*it, Shortage::Stack(bytes) if bytes < wanted);
        self.language.has_sanitizers() && platform::inherited_shortages().iter().any(is_short)
    }

    fn command(&self, source: &Source) -> Vec<OsString> {
        let Toolchain { tool, arguments, flags, .. } = self.toolchain;
        let mut ours = self.language.compile.to_vec();
        if self.language.has_sanitizers() {
            ours.extend(["-MD", "-MF", HEADERS]);
        }
        ours.extend(self.probes_the_stack().then_some("-fstack-clash-protection"));
        ours.extend(if self.sanitizes() { SANITIZER_FLAGS } else { &[] });

        let mut words = vec![tool.into()];
        words.extend(arguments.iter().map(OsString::from));
        words.extend(ours.iter().map(|word| word.replace("{source}", &source.file.alias).into()));
        // The user's flags come after ours, so that they win.
        words.extend(flags.iter().cloned());
        if let Variant::WithFlag(flag) = self.variant {
            words.push(flag.into());
        }
        words
    }

    /// All that decides what a build comes to, apart from the source's text and the headers.
    pub fn recipe(&self, source: &Source) -> String {
        let (command, companion) = (self.command(source), self.language.companion);
        format!("{:?}", (command, companion, &self.toolchain.version, &self.workshop.search_paths))
    }

    /// Fails if it rejects a right program. Its rejection of a contestant's then says nothing.
    pub fn try_out(&self, cancel: Cancel) -> Result<(), BuildError> {
        let Language { extensions, known_good, .. } = self.language;
        let name = Path::new("trivial").with_extension(extensions[0]);
        let source = Source::new(&name, known_good.as_bytes().into(), self.language, None);
        let output = match self.compile(&source, cancel) {
            Err(BuildError::Rejected(CompileError::Reported { output, .. }, _)) => output,
            Err(BuildError::Rejected(other, _)) => other.to_string(),
            other => return other.map(drop),
        };
        let (tool, sandboxed) = (self.toolchain.tool.clone(), self.workshop.settings.sandbox);
        let broken = Obstacle::CannotCompile { tool, sandboxed, output };
        Err(Shortage::of_address_space().unwrap_or(broken).into())
    }

    /// A folder with the finished build.
    pub fn compile(&self, source: &Source, cancel: Cancel) -> Result<TempDir, BuildError> {
        match (self.compile_text(source, &source.text, cancel), &source.second_text) {
            (Err(rejected @ BuildError::Rejected(..)), Some(text)) => {
                self.compile_text(source, text, cancel).map_err(|_| rejected)
            }
            (result, _) => result,
        }
    }

    fn compile_text(
        &self,
        source: &Source,
        text: &[u8],
        cancel: Cancel,
    ) -> Result<TempDir, BuildError> {
        let workspace = self.workshop.cache.workspace()?;
        fs::write(workspace.path().join(&source.file.alias), text)?;
        if let Some([name, text]) = self.language.companion {
            fs::write(workspace.path().join(name), text)?;
        }
        let (outcome, message) = self.run_in(workspace.path(), source, cancel)?;
        let executable = workspace.path().join(EXECUTABLE);
        Err(BuildError::from(match outcome.excess {
            Some(excess) => CompileError::TooCostly(excess),
            None if outcome.ending.is_success() && self.language.run != NATIVE => {
                return Ok(workspace);
            }
            None if outcome.ending.is_success() && executable.is_file() => {
                platform::make_executable(&executable)?;
                return Ok(workspace);
            }
            None if outcome.ending.is_success() => CompileError::Library,
            None if message.is_empty() => CompileError::Silent(outcome.ending),
            None => reported(&message, &source.file),
        }))
    }

    /// The compiler's outcome and its message.
    fn run_in(
        &self,
        folder: &Path,
        source: &Source,
        cancel: Cancel,
    ) -> Result<(Outcome, String), BuildError> {
        let Workshop { cache, pool, .. } = &**self.workshop;
        let (words, readable) = (self.command(source), self.toolchain.readable.clone());
        let compiler =
            Program::new(self.workshop, Invocation { words, readable, ..Default::default() });
        let mut job = compiler.job(Limits::COMPILER, Limits::COMPILER_SCRATCH);
        (job.folder, job.merge_streams) = (Some(folder.into()), true);
        job.stack_bytes = Limits::COMPILER_STACK;
        if let Some(variable) = self.language.library_cache {
            let shared = cache.for_library(self.language.extensions[0])?.into_os_string();
            job.sandbox.iter_mut().for_each(|sandbox| sandbox.writable.push(shared.clone()));
            job.environment.push((variable.into(), shared));
        }

        let (outcome, message) = pool.run(&job, &[], cancel, |finished, output| {
            let mut message = Vec::new();
            output.take(MESSAGE_BYTES).read_to_end(&mut message)?;
            io::Result::Ok((compiler.outcome(finished), message))
        })??;
        let message = cache.without_folders(String::from_utf8_lossy(&message).trim_end());
        if outcome.excess == Some(Excess::Patience) {
            return Err(Obstacle::Busy(job.limits.patience()).into());
        }
        // A compiler that rejects a source fails too, so its mere failure shows no shortage.
        let shows = |it: &Shortage| {
            it.is_named_in(&message) || (message.is_empty() && it.explains(&outcome, false))
        };
        match pool.shortages(&job, &outcome).into_iter().find(shows) {
            Some(shortage) if !outcome.ending.is_success() => {
                Err(Obstacle::Shortage(shortage).into())
            }
            _ => Ok((outcome, message)),
        }
    }

    /// The program that `source` has become in `folder`.
    pub fn program(&self, source: Source, folder: PathBuf) -> Program {
        let Toolchain { tool, home, variables, readable, .. } = self.toolchain;
        let fill_in = |word: &&str| {
            let word =
                word.replace("{source}", &source.file.alias).replace("{class}", &source.class);
            let places = [("{tool}", tool), ("{home}", home), ("{build}", &folder)];
            let placed = places.into_iter().find_map(|(name, path)| {
                let mut path = path.clone().into_os_string();
                path.push(word.strip_prefix(name)?);
                Some(path)
            });
            placed.unwrap_or(word.into())
        };
        let invocation = Invocation {
            words: self.language.run.iter().map(fill_in).collect(),
            variables: variables.clone(),
            readable: readable.iter().chain([&folder]).cloned().collect(),
            language: Some(self.language),
            tuned: true,
            own_paths: vec![folder],
            has_launcher: false,
            sources: vec![source.file],
        };
        Program {
            caveats: source.caveats,
            sanitized: self.sanitizes(),
            touches_its_stack: self.probes_the_stack(),
            ..Program::new(self.workshop, invocation)
        }
    }
}

/// Picks the first error, and the line that it is about, out of a compiler's `message`.
fn reported(message: &str, file: &OwnFile) -> CompileError {
    const LABELS: [&str; 4] = ["error:", "error[", "fatal:", "undefined reference"];
    let lines: Vec<_> = message.lines().collect();
    let is_labelled = |line: &&str| LABELS.iter().any(|it| line.to_ascii_lowercase().contains(it));
    // Go labels nothing, and begins with the name of the package.
    let index = lines.iter().position(is_labelled);
    let index = index.or_else(|| lines.iter().position(|it| !it.starts_with('#'))).unwrap_or(0);
    // Most compilers name the place on that line, Rust on the next, and interpreters before it.
    let places = |lines: &[&str]| OwnFile::places_in(std::slice::from_ref(file), &lines.join("\n"));
    let (before, onwards) = lines.split_at(index);
    let place = places(&onwards[..onwards.len().min(2)]).into_iter().next();
    CompileError::Reported {
        first_error: file.with_own_name(onwards[0].trim_start()),
        place: place.or_else(|| places(before).pop()),
        output: file.with_own_name(message),
    }
}
