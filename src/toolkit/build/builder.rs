//! Turns a candidate, an executable or a command line into a program that is ready to run.

use super::cache::Cache;
use super::candidate::Candidate;
use super::command;
use super::compile::Compiler;
use super::errors::BuildError;
use super::language::Language;
use super::precompiled::Precompiled;
use super::program::{BuildContext, Invocation, Program};
use super::project::Submission;
use super::toolchain::Toolchain;
use crate::toolkit::interrupt;
use crate::toolkit::process::pool::Pool;
use crate::toolkit::process::{self, Cancel, CannotJudge, Settings, SetupError, environment, os};
use encoding_rs::Encoding;
use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{Arc, Mutex, OnceLock};

/// What a candidate is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// As the user's settings and variables say.
    Usual,
    /// With the sanitizers, in a language that has them.
    Sanitized,
    /// Built as fast as possible, and reporting all compile errors. No verdict rests on a draft.
    Draft,
}

/// Builds submissions, from any number of threads.
#[derive(Debug)]
pub struct Builder {
    context: Arc<BuildContext>,
    /// Keyed by the first name in each language's `tools`.
    toolchains: Mutex<HashMap<&'static str, Arc<KnownToolchain>>>,
    precompiled: Precompiled,
}

/// What is learnt about a toolchain once, when it is first needed.
#[derive(Debug, Default)]
struct KnownToolchain {
    toolchain: OnceLock<Result<Toolchain, CannotJudge>>,
    /// Whether the toolchain compiles a trivial program: first without sanitizers, then with.
    works: [OnceLock<Result<(), BuildError>>; 2],
}

impl KnownToolchain {
    fn find(&self, language: &'static Language) -> Result<&Toolchain, CannotJudge> {
        self.toolchain.get_or_init(|| Toolchain::find(language)).as_ref().map_err(Clone::clone)
    }

    fn check(&self, compiler: Compiler, cancel: Cancel) -> Result<(), BuildError> {
        self.works[usize::from(compiler.sanitizes)].get_or_init(|| compiler.try_out(cancel)).clone()
    }
}

impl Builder {
    /// Fails if this system cannot do what `settings` ask. Also makes Ctrl-C set a flag instead of
    /// ending the process.
    pub fn new(mut settings: Settings) -> Result<Builder, SetupError> {
        os::shed_inherited_limits();
        process::check_support(settings.sandbox)?;
        // Catch Ctrl-C, because from here on there can be scratch folders to remove first.
        interrupt::catch();
        for path in &mut settings.allow_read {
            *path =
                path.canonicalize().map_err(|error| SetupError::AllowRead(path.clone(), error))?;
        }
        // A compiler that can read the user's own files may depend on one without our knowing. Such
        // a build could go stale unnoticed, so it is not kept for later commands.
        let is_sealed_off = settings.sandbox && settings.allow_read.is_empty();
        let context = BuildContext {
            cache: Cache::new(is_sealed_off).map_err(SetupError::Cache)?,
            pool: Pool::new(settings.supervisor.clone()),
            search_paths: environment::search_paths(&settings),
            settings,
        };
        Ok(Builder {
            context: Arc::new(context),
            toolchains: Mutex::default(),
            precompiled: Precompiled::default(),
        })
    }

    /// A builder with the same settings and a temporary cache. The cache is deleted once that
    /// builder and all its programs are dropped.
    pub fn temporary(&self) -> Result<Builder, SetupError> {
        let BuildContext { settings, search_paths, .. } = &*self.context;
        let context = BuildContext {
            cache: Cache::new(false).map_err(SetupError::Cache)?,
            pool: Pool::new(settings.supervisor.clone()),
            search_paths: search_paths.clone(),
            settings: settings.clone(),
        };
        let toolchains = Mutex::default();
        Ok(Builder { context: Arc::new(context), toolchains, precompiled: Precompiled::default() })
    }

    /// Arranges for `bits/stdc++.h` to be precompiled if enough of `submissions` include it.
    pub fn precompile_for<'a>(&self, submissions: impl Iterator<Item = &'a Submission>) {
        self.precompiled.plan_for(submissions);
    }

    /// The user's environment variables that affect how a program is built and run.
    pub fn variables_in_effect(&self, language: Option<&Language>) -> Vec<(String, OsString)> {
        let names = language.and_then(|language| language.variables).into_iter().flatten();
        let of_compiler = names.filter_map(|name| Some((name.into(), std::env::var_os(name)?)));
        of_compiler.chain(self.context.search_paths.iter().cloned()).collect()
    }

    pub(super) fn source_encoding(&self) -> Option<&'static Encoding> {
        self.context.settings.source_encoding
    }

    /// The program of a `submission` that needs no building: an executable or a command line.
    pub(super) fn prebuilt(
        &self,
        submission: &Submission,
        cancel: Cancel,
    ) -> Result<Program, BuildError> {
        let invocation = match submission {
            Submission::Command(line) => Invocation::of_command_line(line)?,
            Submission::OutwardLink(_) => return Err(CannotJudge::OutwardLink.into()),
            Submission::File(file) if !file.is_file() || os::is_executable(file) => {
                Invocation::of_executable(file)?
            }
            _ => {
                return Err(
                    CannotJudge::NotAProgram { extensions: Language::usual_extensions() }.into()
                );
            }
        };
        let program = Program::new(&self.context, invocation);
        command::check_libraries(&program, cancel)?;
        Ok(program)
    }

    fn toolchain_of(&self, language: &Language) -> Arc<KnownToolchain> {
        let mut toolchains = self.toolchains.lock().expect("no thread panics while it holds it");
        toolchains.entry(language.tools[0]).or_default().clone()
    }

    /// Whether the user's compiler flags select a language standard for the source at `path`.
    pub(super) fn fixes_the_standard(&self, path: &str) -> bool {
        Language::of(path.as_ref()).is_some_and(|language| {
            self.toolchain_of(language).find(language).is_ok_and(Toolchain::fixes_the_standard)
        })
    }

    /// Compiles `candidate`, unless the cache has that build.
    pub fn build(
        &self,
        candidate: &Candidate,
        variant: Variant,
        cancel: Cancel,
    ) -> Result<Program, BuildError> {
        let (language, cache) = (candidate.language, &self.context.cache);
        let known = self.toolchain_of(language);
        let compiler = Compiler::new(
            &self.context,
            language,
            known.find(language)?,
            variant == Variant::Sanitized,
            variant == Variant::Draft,
        );
        let layout = candidate.layout(self.source_encoding());
        let (own_files, mut caveats) =
            (candidate.own_files(&layout), candidate.caveats(&layout, self.source_encoding()));

        let folder = compiler.cache_entry(&layout);
        if !cache.holds(&folder) {
            // The trial build fills the cache of the compiled standard library. That takes long,
            // and must not count against a contestant.
            if language.library_cache.is_some() {
                known.check(compiler, cancel)?;
            }
            let may_use_header = language.precompiles && variant == Variant::Usual;
            let header =
                may_use_header.then(|| self.precompiled.folder_for(&layout, compiler, cancel));
            match compiler.compile(&layout, &own_files, header.flatten(), cancel) {
                Ok(workspace) => cache.keep(workspace, &folder)?,
                Err(BuildError::Rejected(error, _)) => {
                    known.check(compiler, cancel)?;
                    caveats.extend(compiler.hidden_header(&error));
                    return Err(BuildError::Rejected(error, caveats.into()));
                }
                Err(other) => return Err(other),
            }
        }
        let program = compiler.program(&layout, own_files, folder);
        Ok(Program { candidate: Some(candidate.clone()), caveats, ..program })
    }
}
