//! From a submission to a program.

use super::cache::Cache;
use super::compile::Compiler;
use super::language::{LANGUAGES, Language};
use super::precompiled::Precompiled;
use super::program::{BuildContext, Invocation};
use super::source::Source;
use super::toolchain::Toolchain;
use super::{BuildError, Program, Project, command};
use crate::toolkit::files::distinct_name;
use crate::toolkit::interrupt;
use crate::toolkit::process::pool::Pool;
use crate::toolkit::process::{Cancel, CannotJudge, Settings, SetupError, environment, os};
use std::collections::HashMap;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// What a user hands in. `Display` gives its path or command line, which is not yet safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Submission {
    /// A source file or an executable.
    File(PathBuf),
    /// Several files that are one program.
    Project(Arc<Project>),
    /// A command line, which is split into words without a shell.
    Command(String),
}

impl Submission {
    /// Whether `file` is a source in a known language or an executable.
    pub fn is_program(file: &Path) -> bool {
        Language::of(file).is_some() || command::is_program(file)
    }

    /// Its language, if it is a source.
    pub fn language(&self) -> Option<&'static Language> {
        match self {
            Submission::File(file) => Language::of(file),
            Submission::Project(project) => Some(project.language),
            Submission::Command(_) => None,
        }
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Submission::File(file) => distinct_name(file).fmt(f),
            Submission::Project(project) => project.name.fmt(f),
            Submission::Command(line) => line.fmt(f),
        }
    }
}

/// A way of building a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// As the user's settings and variables say.
    Usual,
    /// With the sanitizers, in a language that has them.
    Sanitized,
    /// With this flag after all others.
    WithFlag(&'static str),
}

/// Builds submissions, from any number of threads.
#[derive(Debug)]
pub struct Builder {
    context: Arc<BuildContext>,
    toolchains: HashMap<&'static str, KnownToolchain>,
    precompiled: Precompiled,
}

/// What is learnt about a toolchain once, when it is first needed.
#[derive(Debug, Default)]
struct KnownToolchain {
    toolchain: OnceLock<Result<Toolchain, CannotJudge>>,
    /// Whether it compiles a trivial program: without the sanitizers, and with them.
    works: [OnceLock<Result<(), BuildError>>; 2],
}

impl Builder {
    /// Fails if this system cannot do what `settings` ask. After that, Ctrl-C is only noted.
    pub fn new(mut settings: Settings) -> Result<Builder, SetupError> {
        os::shed_inherited_limits();
        crate::toolkit::process::check_support(settings.sandbox)?;
        // From here on there can be scratch folders to remove before the command ends.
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
        let toolchains = LANGUAGES.iter().map(|it| (it.name, KnownToolchain::default())).collect();
        Ok(Builder { context: Arc::new(context), toolchains, precompiled: Precompiled::default() })
    }

    /// Prepares for building all of `submissions`, where that saves time.
    pub fn expect<'a>(&self, submissions: impl Iterator<Item = &'a Submission>) {
        self.precompiled.expect(submissions);
    }

    /// The user's environment variables that have a say in how `submission` is built and run.
    pub fn variables_in_effect(&self, submission: &Submission) -> Vec<(String, OsString)> {
        let names = submission.language().and_then(|it| it.variables).into_iter().flatten();
        let of_compiler = names.filter_map(|name| Some((name.into(), std::env::var_os(name)?)));
        of_compiler.chain(self.context.search_paths.iter().cloned()).collect()
    }

    /// Compiles `submission` if it is a source that has not been compiled this way before.
    pub fn build(
        &self,
        submission: &Submission,
        variant: Variant,
        cancel: Cancel,
    ) -> Result<Program, BuildError> {
        let invocation = match submission {
            Submission::Command(line) => Invocation::of_command_line(line)?,
            Submission::Project(project) => return self.build_project(project, variant, cancel),
            Submission::File(file) => match Language::of(file) {
                Some(_) => return self.build_project(&Project::of_file(file)?, variant, cancel),
                None if file.is_file() && !os::is_executable(file) => {
                    return Err(CannotJudge::NotAProgram.into());
                }
                None => Invocation::of_executable(file)?,
            },
        };
        let program = Program::new(&self.context, invocation);
        command::check_libraries(&program, cancel)?;
        Ok(program)
    }

    fn build_project(
        &self,
        project: &Project,
        variant: Variant,
        cancel: Cancel,
    ) -> Result<Program, BuildError> {
        let (source, language) =
            (Source::new(project, self.context.settings.source_encoding), project.language);
        let known = &self.toolchains[language.name];
        let toolchain = known.toolchain.get_or_init(|| Toolchain::find(language));
        let toolchain = toolchain.as_ref().map_err(CannotJudge::clone)?;
        let compiler = Compiler::new(&self.context, language, toolchain, variant);

        let cache = &self.context.cache;
        let folder = compiler.place(&source);
        if !cache.holds(&folder) {
            let works = || match variant {
                // A rejection may be due to the extra flag, so it does not show a broken toolchain.
                Variant::WithFlag(_) => Ok(()),
                _ => {
                    let works = &known.works[usize::from(compiler.sanitizes())];
                    works.get_or_init(|| compiler.try_out(cancel)).clone()
                }
            };
            // Compiling the standard library takes long, and must not count against a contestant.
            if language.library_cache.is_some() {
                works()?;
            }
            let make = |header: &Source| compiler.precompile(header, cancel);
            let header =
                (variant == Variant::Usual).then(|| self.precompiled.folder_for(&source, make));
            match compiler.compile(&source, header.flatten(), cancel) {
                Ok(workspace) => cache.keep(workspace, &folder)?,
                Err(BuildError::Rejected(error, _)) => {
                    works()?;
                    return Err(BuildError::Rejected(error, source.caveats.into()));
                }
                Err(other) => return Err(other),
            }
        }
        Ok(compiler.program(source, folder))
    }
}
