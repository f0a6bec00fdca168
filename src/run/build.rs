//! From a submission to a program.

use super::cache::Cache;
use super::command::{self, Resolved};
use super::language::{EXECUTABLE, LANGUAGES, Language, NATIVE, SANITIZER_FLAGS};
use super::platform::Pool;
use super::program::Built;
use super::source::Source;
use super::toolchain::Toolchain;
use super::{Cancel, Ending, Excess, Limits, Program, Running, Size, platform, signal_name};
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, fs};
use tempfile::TempDir;

const MESSAGE_BYTES: u64 = 8 * 1024;

/// How programs are built and confined.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether compilers and programs run in the sandbox.
    pub sandbox: bool,
    /// Whether C and C++ are built with the address and undefined-behaviour sanitizers.
    pub sanitize: bool,
    /// More files and folders that they may read.
    pub allow_read: Vec<PathBuf>,
    /// An executable that calls [`supervise_if_asked`](super::supervise_if_asked).
    pub supervisor: PathBuf,
}

impl Default for Settings {
    fn default() -> Settings {
        let supervisor = "/proc/self/exe".into();
        Settings { sandbox: true, sanitize: false, allow_read: Vec::new(), supervisor }
    }
}

/// Why no program at all can be run.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// This is another system.
    #[error("running programs needs Linux; use WSL 2, a container or a virtual machine")]
    NotLinux,
    /// The kernel lacks something.
    #[error(
        "this system cannot sandbox programs: {0}; to run programs that you trust, pass --no-sandbox"
    )]
    NoSandbox(&'static str),
    /// A path in [`Settings::allow_read`] leads nowhere.
    #[error("--allow-read {}: {}", .0.display(), .1)]
    AllowRead(PathBuf, io::Error),
    /// Not even a temporary folder can be made.
    #[error("cannot make a folder to build in: {0}")]
    Cache(io::Error),
}

/// What a user hands in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Submission {
    /// A source file or an executable.
    File(PathBuf),
    /// A command line, split into words without a shell.
    Command(String),
}

impl Submission {
    /// Whether `file` is a source in a known language or an executable.
    pub fn is_program(file: &Path) -> bool {
        Language::of(file).is_some() || command::is_program(file)
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Submission::File(file) => file.display().fmt(f),
            Submission::Command(line) => line.fmt(f),
        }
    }
}

/// Why a submission did not become a program. The texts are not yet safe to show.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    /// The source is at fault; this is the compiler's message.
    #[error("{0}")]
    Rejected(String),
    /// The toolchain, the machine or the command line is at fault.
    #[error("{0}")]
    Failed(String),
    /// The caller cancelled.
    #[error("interrupted")]
    Cancelled,
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> BuildError {
        BuildError::Failed(format!("cannot build it: {error}"))
    }
}

/// Builds submissions, from any number of threads.
#[derive(Debug)]
pub struct Builder {
    settings: Arc<Settings>,
    pool: Arc<Pool>,
    cache: Arc<Cache>,
    toolchains: HashMap<&'static str, Findings>,
}

/// What is learnt about a toolchain once, when first needed.
#[derive(Debug, Default)]
struct Findings {
    toolchain: OnceLock<Result<Toolchain, String>>,
    works: OnceLock<Result<(), BuildError>>,
}

impl Builder {
    /// Fails if this system cannot do what `settings` ask.
    pub fn new(mut settings: Settings) -> Result<Builder, SetupError> {
        super::check_support(settings.sandbox)?;
        for path in &mut settings.allow_read {
            *path =
                path.canonicalize().map_err(|error| SetupError::AllowRead(path.clone(), error))?;
        }
        // A build that may include the user's own headers can change while its source does not.
        let sees_headers = !settings.allow_read.is_empty() || !settings.sandbox;
        let cache = Cache::new(!sees_headers).map_err(SetupError::Cache)?;
        Ok(Builder {
            pool: Arc::new(Pool::new(settings.supervisor.clone())),
            settings: Arc::new(settings),
            cache: Arc::new(cache),
            toolchains: LANGUAGES.iter().map(|it| (it.name, Findings::default())).collect(),
        })
    }

    /// Compiles `submission` if it is a source that has not been compiled this way before.
    pub fn build(&self, submission: &Submission, cancel: Cancel) -> Result<Program, BuildError> {
        let resolved = match submission {
            Submission::Command(line) => Resolved::command_line(line),
            Submission::File(file) => match Language::of(file) {
                Some(language) => return self.build_source(file, language, cancel),
                None if file.is_file() && !platform::is_executable(file) => Err(not_a_program()),
                None => Resolved::executable(file),
            },
        };
        let Resolved { words, readable } = resolved.map_err(BuildError::Failed)?;
        Ok(self.program(words, readable))
    }

    fn program(&self, command: Vec<OsString>, readable: BTreeSet<PathBuf>) -> Program {
        let (settings, pool) = (self.settings.clone(), self.pool.clone());
        Program { command, readable, settings, pool, built: None }
    }

    fn build_source(
        &self,
        file: &Path,
        language: &'static Language,
        cancel: Cancel,
    ) -> Result<Program, BuildError> {
        let source = Source::read(file, language).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => BuildError::Rejected(error.to_string()),
            _ => BuildError::Failed(format!("cannot read {}: {error}", file.display())),
        })?;
        let findings = &self.toolchains[language.name];
        let toolchain = findings.toolchain.get_or_init(|| Toolchain::find(language));
        let toolchain = toolchain.as_ref().map_err(|why| BuildError::Failed(why.clone()))?;

        let command = self.compiler(language, toolchain, &source).command;
        let recipe = (command, language.companion, &toolchain.version);
        let folder = self.cache.place(&[format!("{recipe:?}").as_bytes(), &source.text]);
        if !self.cache.holds(&folder) {
            let works = || findings.works.get_or_init(|| self.try_out(language, toolchain, cancel));
            // Compiling the library takes long, and must not count against a contestant.
            if language.library_cache.is_some() {
                works().clone()?;
            }
            let compiled = self.compile(language, toolchain, &source, cancel);
            if let Err(BuildError::Rejected(_)) = compiled {
                works().clone()?;
            }
            self.cache.keep(compiled?, &folder)?;
        }

        let fill = |word: &&str| {
            let places =
                [("{tool}", &toolchain.tool), ("{home}", &toolchain.home), ("{build}", &folder)];
            let word = word.replace("{source}", &source.name).replace("{class}", &source.class);
            let placed = places.into_iter().find_map(|(name, path)| {
                let mut path = path.clone().into_os_string();
                path.push(word.strip_prefix(name)?);
                Some(path)
            });
            placed.unwrap_or(word.into())
        };
        let command = language.run.iter().map(fill).collect();
        let mut readable = toolchain.readable.clone();
        readable.insert(folder.clone());
        let built = Some(Built { language, cache: self.cache.clone() });
        Ok(Program { built, ..self.program(command, readable) })
    }

    /// A compiler that rejects a right program says nothing about the contestant's.
    fn try_out(
        &self,
        language: &Language,
        toolchain: &Toolchain,
        cancel: Cancel,
    ) -> Result<(), BuildError> {
        let source = Source::new(language.known_good.into(), language.extensions[0], language);
        match self.compile(language, toolchain, &source, cancel) {
            Err(BuildError::Rejected(message)) => {
                let hint = match self.settings.sandbox {
                    true => " (if it needs files of its own, pass --allow-read)",
                    false => "",
                };
                let tool = toolchain.tool.display();
                let what = format!("{tool} cannot compile even a trivial program{hint}");
                Err(BuildError::Failed(format!("{what}\n{message}")))
            }
            other => other.map(drop),
        }
    }

    fn compiler(&self, language: &Language, toolchain: &Toolchain, source: &Source) -> Program {
        let mut words = toolchain.arguments.clone();
        words.extend(language.compile.iter().map(|word| word.replace("{source}", &source.name)));
        if self.settings.sanitize && language.variables.is_some() {
            words.extend(SANITIZER_FLAGS.iter().map(|&flag| flag.to_owned()));
        }
        // The user's flags come last, so that they win.
        words.extend(toolchain.flags.iter().cloned());
        let mut command = vec![toolchain.tool.clone().into()];
        command.extend(words.into_iter().map(Into::into));
        self.program(command, toolchain.readable.clone())
    }

    fn compile(
        &self,
        language: &Language,
        toolchain: &Toolchain,
        source: &Source,
        cancel: Cancel,
    ) -> Result<TempDir, BuildError> {
        let workspace = self.cache.workspace()?;
        fs::write(workspace.path().join(&source.name), &source.text)?;
        if let Some([name, text]) = language.companion {
            fs::write(workspace.path().join(name), text)?;
        }
        let compiler = self.compiler(language, toolchain, source);
        let mut job = compiler.job(Limits::COMPILER, Limits::COMPILER_SCRATCH);
        job.folder = Some(workspace.path().into());
        job.merge_streams = true;
        job.stack_bytes = Limits::COMPILER_STACK;
        if let Some(variable) = language.library_cache {
            let shared = self.cache.for_library(language.extensions[0])?.into_os_string();
            job.sandbox.iter_mut().for_each(|sandbox| sandbox.writable.push(shared.clone()));
            job.environment.push((variable.into(), shared));
        }

        let mut running = Running::start(&self.pool, &job, &[], cancel)?;
        let mut message = Vec::new();
        running.by_ref().take(MESSAGE_BYTES).read_to_end(&mut message)?;
        let outcome = running.finish()?.ok_or(BuildError::Cancelled)?;
        let message = self.cache.without_folders(String::from_utf8_lossy(&message).trim_end());
        let executable = workspace.path().join(EXECUTABLE);
        let why = match (outcome.excess, outcome.ending) {
            (Some(excess), _) => return Err(stopped_compiler(excess)),
            (None, Ending::Exit(0)) if language.run != NATIVE => return Ok(workspace),
            (None, Ending::Exit(0)) if executable.is_file() => {
                platform::make_executable(&executable)?;
                return Ok(workspace);
            }
            (None, Ending::Exit(0)) => "the source is a library, not a program".to_owned(),
            _ if message.contains("No space left on device") => {
                return Err(io::Error::from(io::ErrorKind::StorageFull).into());
            }
            _ if !message.is_empty() => message,
            (None, Ending::Exit(status)) => format!("the compiler exited with status {status}"),
            (None, Ending::Signal(signal)) => format!("the compiler got {}", signal_name(signal)),
        };
        Err(BuildError::Rejected(why))
    }
}

fn stopped_compiler(excess: Excess) -> BuildError {
    let Limits { time, memory, output } = Limits::COMPILER;
    let limit = match excess {
        Excess::Patience => return BuildError::Failed("the machine is too busy to compile".into()),
        Excess::Time | Excess::Sleep => format!("{} s", time.as_secs()),
        Excess::Stack | Excess::Memory => format!("{} of memory", Size(memory)),
        Excess::Output => format!("{} of messages", Size(output)),
        Excess::Disk => format!("{} in {} files", Size(Limits::COMPILER_SCRATCH), Limits::FILES),
        Excess::Processes => format!("{} processes", Limits::PROCESSES),
    };
    BuildError::Rejected(format!("compiling takes more than the limit of {limit}"))
}

fn not_a_program() -> String {
    let extensions = Language::usual_extensions();
    format!("it is neither executable nor a source in a known language ({extensions})")
}
