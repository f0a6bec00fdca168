//! Running a compiler, and telling a fault of the source from one of the machine.

use super::cache::HEADERS;
use super::language::{EXECUTABLE, Language, NATIVE, SANITIZER_FLAGS};
use super::layout::Layout;
use super::precompiled::HEADER;
use super::program::{BuildContext, Invocation};
use super::source::{OwnFile, Source};
use super::toolchain::Toolchain;
use super::{BuildError, CompileError, Program, Project, Variant};
use crate::toolkit::process::shortage::Shortage;
use crate::toolkit::process::{Cancel, CannotJudge, ExceededLimit, Limits, Outcome, os};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};
use tempfile::TempDir;

/// How much of a compiler's message is read.
const MESSAGE_BYTES: u64 = 8 * 1024;

/// A toolchain with the flags of one way of building.
#[derive(Clone, Copy)]
pub(super) struct Compiler<'a> {
    context: &'a Arc<BuildContext>,
    language: &'static Language,
    toolchain: &'a Toolchain,
    variant: Variant,
    /// The folder of a precompiled header that is read before the source.
    header: Option<&'a Path>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        context: &'a Arc<BuildContext>,
        language: &'static Language,
        toolchain: &'a Toolchain,
        variant: Variant,
    ) -> Self {
        Compiler { context, language, toolchain, variant, header: None }
    }

    pub fn sanitizes(&self) -> bool {
        let is_asked = self.context.settings.sanitize || self.variant == Variant::Sanitized;
        is_asked && self.language.has_sanitizers()
    }

    /// Where the machine allows only a small stack, a large local array crashes just as a bad
    /// pointer does. If the program touches each page of its stack, its memory tells the two apart.
    fn probes_the_stack(&self) -> bool {
        let wanted = self.context.settings.limits.memory;
        let is_short = |it: &Shortage| matches!(*it, Shortage::Stack(bytes) if bytes < wanted);
        self.language.has_sanitizers() && os::inherited_shortages().iter().any(is_short)
    }

    fn command(&self, sources: &[String]) -> Vec<OsString> {
        let Toolchain { tool, arguments, flags, .. } = self.toolchain;
        let mut ours = self.language.compile.to_vec();
        if self.language.has_sanitizers() {
            ours.extend(["-MD", "-MF", HEADERS]);
        }
        ours.extend(self.probes_the_stack().then_some("-fstack-clash-protection"));
        ours.extend(if self.sanitizes() { SANITIZER_FLAGS } else { &[] });

        let mut words = vec![tool.into()];
        words.extend(arguments.iter().map(OsString::from));
        for word in ours {
            match word {
                "{source}" => words.extend(sources.iter().map(OsString::from)),
                _ => words.push(word.into()),
            }
        }
        // The user's flags come after ours, so that they win.
        words.extend(flags.iter().cloned());
        if let Variant::WithFlag(flag) = self.variant {
            words.push(flag.into());
        }
        if let Some(folder) = self.header {
            // `-fpch-deps` lists the headers within the precompiled one, so the cache notices
            // changes.
            words.extend(["-fpch-deps".into(), "-include".into(), folder.join(HEADER).into()]);
        }
        words
    }

    /// The cache's folder for the build of `source`. Its name is a hash of everything that affects
    /// the result, except for the system's headers, which the cache checks itself.
    pub fn place(&self, source: &Source) -> PathBuf {
        let BuildContext { cache, search_paths, .. } = &**self.context;
        let (command, companion, version) =
            (self.command(&[]), self.language.companion, &self.toolchain.version);
        let Layout { tries, library, .. } = &source.layout;
        let recipe = format!("{:?}", (command, tries, library, companion, version, search_paths));
        let parts = source.parts.iter().flat_map(|it| [it.place.as_bytes(), &it.text]);
        cache.place(&Vec::from_iter(parts.chain([recipe.as_bytes()])))
    }

    /// Fails if the compiler rejects a trivial right program. It is then broken, and a contestant's
    /// compile error is not the contestant's fault.
    pub fn try_out(&self, cancel: Cancel) -> Result<(), BuildError> {
        let Language { extensions, known_good, .. } = self.language;
        let files = vec![(format!("trivial.{}", extensions[0]), known_good.as_bytes().into())];
        let project = Project::new(String::new(), PathBuf::new(), files).expect("it is a source");
        let source = Source::new(&project, None);
        let output = match self.compile(&source, None, cancel) {
            Err(BuildError::Rejected(CompileError::Reported { output, .. }, _)) => output,
            Err(BuildError::Rejected(other, _)) => other.to_string(),
            other => return other.map(drop),
        };
        let (tool, sandboxed) = (self.toolchain.tool.clone(), self.context.settings.sandbox);
        let broken = CannotJudge::CannotCompile { tool, sandboxed, output };
        Err(Shortage::of_address_space().unwrap_or(broken).into())
    }

    /// The folder of the precompiled form of `header`, if this compiler can make one.
    pub fn precompile(&self, header: &Source, cancel: Cancel) -> Option<PathBuf> {
        let is_gcc = self.toolchain.version.contains("Free Software Foundation");
        let (cache, folder) = (&self.context.cache, self.place(header));
        if is_gcc && !cache.holds(&folder) {
            let workspace = self.compile(header, None, cancel).ok()?;
            fs::rename(
                workspace.path().join(EXECUTABLE),
                workspace.path().join(format!("{HEADER}.gch")),
            )
            .ok()?;
            cache.keep(workspace, &folder).ok()?;
        }
        is_gcc.then_some(folder)
    }

    /// A folder with the finished build. If every try is rejected, the first try's error is
    /// returned.
    pub fn compile(
        &self,
        source: &Source,
        header: Option<&Path>,
        cancel: Cancel,
    ) -> Result<TempDir, BuildError> {
        let tries = &source.layout.tries;
        if header.is_some()
            && let Ok(workspace) =
                (Compiler { header, ..*self }).try_once(source, &tries[0], false, cancel)
        {
            return Ok(workspace);
        }
        let second =
            source.parts.iter().any(|it| it.second_text.is_some()).then_some((&tries[0], true));
        let mut first_error = None;
        for (words, is_second) in tries.iter().map(|it| (it, false)).chain(second) {
            match self.try_once(source, words, is_second, cancel) {
                Err(rejected @ BuildError::Rejected(CompileError::Reported { .. }, _)) => {
                    _ = first_error.get_or_insert(rejected)
                }
                Err(rejected @ BuildError::Rejected(..)) => {
                    return Err(first_error.unwrap_or(rejected));
                }
                result => return result,
            }
        }
        Err(first_error.expect("there is at least one try"))
    }

    fn try_once(
        &self,
        source: &Source,
        words: &[String],
        is_second: bool,
        cancel: Cancel,
    ) -> Result<TempDir, BuildError> {
        let workspace = self.context.cache.workspace()?;
        for part in &source.parts {
            let file = workspace.path().join(&part.place);
            file.parent().map(fs::create_dir_all).transpose()?;
            fs::write(file, part.second_text.as_ref().filter(|_| is_second).unwrap_or(&part.text))?;
        }
        if let Some([name, text]) = self.language.companion {
            fs::write(workspace.path().join(name), text)?;
        }
        for words in source.layout.library.as_deref().into_iter().chain([words]) {
            let (outcome, message) = self.run_in(workspace.path(), source, words, cancel)?;
            return Err(BuildError::from(match outcome.excess {
                Some(excess) => CompileError::TooCostly(excess),
                None if outcome.ending.is_success() => continue,
                None if message.is_empty() => CompileError::Silent(outcome.ending),
                None => reported(&message, &source.own_files),
            }));
        }
        if self.language.run == NATIVE {
            let executable = Some(workspace.path().join(EXECUTABLE)).filter(|it| it.is_file());
            let stack_bytes = self.context.settings.limits.memory;
            os::make_executable(&executable.ok_or(CompileError::Library)?, stack_bytes)?;
        }
        Ok(workspace)
    }

    /// The variable that tells the tools where in `folder` to look for the program's other files.
    fn search_path(&self, source: &Source, folder: &Path) -> Option<(String, OsString)> {
        let (variable, folders) = source.layout.search_path.as_ref()?;
        let users = self.context.search_paths.iter().filter(|it| it.0 == *variable);
        let own =
            folders.iter().map(|it| folder.join(it)).filter(|it| env::join_paths([it]).is_ok());
        let all = own.chain(users.flat_map(|it| env::split_paths(&it.1)));
        Some(((*variable).into(), env::join_paths(all).ok()?))
    }

    /// The compiler's outcome and its message.
    fn run_in(
        &self,
        folder: &Path,
        source: &Source,
        words: &[String],
        cancel: Cancel,
    ) -> Result<(Outcome, String), BuildError> {
        let BuildContext { cache, pool, .. } = &**self.context;
        let invocation = Invocation {
            words: self.command(words),
            variables: Vec::from_iter(self.search_path(source, folder)),
            readable: self
                .toolchain
                .readable
                .iter()
                .cloned()
                .chain(self.header.map(Into::into))
                .collect(),
            ..Invocation::default()
        };
        let compiler = Program::new(self.context, invocation);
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
        if outcome.excess == Some(ExceededLimit::Patience) {
            return Err(CannotJudge::Busy(job.limits.patience()).into());
        }
        // A compiler also fails when it rejects a source, so failure alone proves no shortage. Its
        // message must name the shortage, or it must have died silently in a way that fits.
        let shows = |it: &Shortage| {
            it.is_named_in(&message) || (message.is_empty() && it.explains(&outcome, false))
        };
        match pool.shortages(&job, &outcome).into_iter().find(shows) {
            Some(shortage) if !outcome.ending.is_success() => {
                Err(CannotJudge::Shortage(shortage).into())
            }
            _ => Ok((outcome, message)),
        }
    }

    /// The program that `source` has become in `folder`.
    pub fn program(&self, source: Source, folder: PathBuf) -> Program {
        let Toolchain { tool, home, variables, readable, .. } = self.toolchain;
        let layout = &source.layout;
        let fill_in = |word: &&str| {
            let word = word.replace("{source}", layout.entry()).replace("{class}", &layout.class);
            let places = [("{tool}", tool), ("{home}", home), ("{build}", &folder)];
            let placed = places.into_iter().find_map(|(name, path)| {
                let mut path = path.clone().into_os_string();
                path.push(word.strip_prefix(name)?);
                Some(path)
            });
            placed.unwrap_or(word.into())
        };
        let mut words = Vec::from_iter(self.language.run.iter().map(fill_in));
        if let Some(module) = &layout.module {
            words.splice(words.len() - 1.., ["-m".into(), module.into()]);
        }
        let invocation = Invocation {
            words,
            variables: variables
                .iter()
                .cloned()
                .chain(self.search_path(&source, &folder))
                .collect(),
            readable: readable.iter().chain([&folder]).cloned().collect(),
            language: Some(self.language),
            tuned: true,
            own_paths: vec![folder],
            has_launcher: false,
            sources: source.own_files,
        };
        Program {
            caveats: source.caveats,
            sanitized: self.sanitizes(),
            touches_its_stack: self.probes_the_stack(),
            ..Program::new(self.context, invocation)
        }
    }
}

/// Picks the first error, and the line that it is about, out of a compiler's `message`.
fn reported(message: &str, files: &[OwnFile]) -> CompileError {
    const LABELS: [&str; 4] = ["error:", "error[", "fatal:", "undefined reference"];
    let lines: Vec<_> = message.lines().collect();
    let is_labelled = |line: &&str| LABELS.iter().any(|it| line.to_ascii_lowercase().contains(it));
    // Go does not label its errors. Its first error is the first line after `# package`.
    let index = lines.iter().position(is_labelled);
    let index = index.or_else(|| lines.iter().position(|it| !it.starts_with('#'))).unwrap_or(0);
    // Most compilers name the place on that line, Rust on the next, and interpreters before it.
    let places = |lines: &[&str]| OwnFile::places_in(files, &lines.join("\n"));
    let (before, onwards) = lines.split_at(index);
    let place = places(&onwards[..onwards.len().min(2)]).into_iter().next();
    CompileError::Reported {
        first_error: OwnFile::with_own_names(files, onwards[0].trim_start()),
        place: place.or_else(|| places(before).pop()),
        output: OwnFile::with_own_names(files, message),
    }
}
