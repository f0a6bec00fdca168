//! A program that is ready to run.

use super::cache::Cache;
use super::job::{Job, Sandbox};
use super::language::{ENVIRONMENT, Language};
use super::limits::MIB;
use super::platform::{Pool, SYSTEM_PATHS};
use super::toolchain::search_path;
use super::{Cancel, Limits, Running, Settings};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How much more time and memory a sanitized program gets.
const SANITIZER_ALLOWANCE: u32 = 3;

/// A program that can be run any number of times, from any number of threads.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) command: Vec<OsString>,
    pub(super) readable: BTreeSet<PathBuf>,
    pub(super) settings: Arc<Settings>,
    pub(super) pool: Arc<Pool>,
    /// `None` for an executable or a command line.
    pub(super) built: Option<Built>,
}

#[derive(Clone, Debug)]
pub(super) struct Built {
    pub language: &'static Language,
    /// A temporary cache must last as long as its programs.
    pub cache: Arc<Cache>,
}

impl Program {
    /// Its language, if it was built from source.
    pub fn language(&self) -> Option<&'static Language> {
        self.built.as_ref().map(|built| built.language)
    }

    /// What it printed, without the folder that it was built in, which stack traces name.
    pub fn without_build_folder(&self, text: &str) -> String {
        self.built.as_ref().map_or_else(|| text.to_owned(), |it| it.cache.without_folders(text))
    }

    /// The limits that apply to it when `asked` are asked for: sanitizers cost time and memory.
    pub fn limits(&self, asked: Limits) -> Limits {
        if !self.settings.sanitize || self.language().is_none_or(|it| it.variables.is_none()) {
            return asked;
        }
        Limits {
            time: asked.time.saturating_mul(SANITIZER_ALLOWANCE),
            memory: asked.memory.saturating_mul(SANITIZER_ALLOWANCE.into()),
            ..asked
        }
    }

    /// The folder through which the sandbox lets it read `path`, if there is one.
    pub fn reaches(&self, path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok().filter(|_| self.settings.sandbox)?;
        let granted = self.readable.iter().chain(&self.settings.allow_read).map(PathBuf::as_path);
        let all = granted.chain(SYSTEM_PATHS.iter().map(Path::new));
        all.filter_map(|it| it.canonicalize().ok()).find(|it| path.starts_with(it) && it.is_dir())
    }

    /// Starts it on `input`, under [`Program::limits`] for `asked`.
    pub fn start<'a>(
        &'a self,
        input: &str,
        asked: Limits,
        cancel: Cancel<'a>,
    ) -> io::Result<Running<'a>> {
        let mut job = self.job(self.limits(asked), Limits::SCRATCH);
        if self.built.is_some() {
            job.command.iter_mut().for_each(|word| fill_in_memory(word, job.limits));
        }
        Running::start(&self.pool, &job, input.as_bytes(), cancel)
    }

    pub(super) fn job(&self, limits: Limits, scratch_bytes: u64) -> Job {
        let mut environment: Vec<(String, OsString)> =
            ENVIRONMENT.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        environment.iter_mut().for_each(|(_, value)| fill_in_memory(value, limits));
        let sandbox = self.settings.sandbox.then(|| {
            environment.push(("PATH".into(), search_path(Path::new(&self.command[0]))));
            let readable = self.readable.iter().chain(&self.settings.allow_read);
            let readable = readable.map(OsString::from).collect();
            Sandbox { readable, writable: Vec::new(), scratch_bytes }
        });
        Job {
            command: self.command.clone(),
            environment,
            folder: None,
            merge_streams: false,
            limits,
            stack_bytes: limits.memory,
            sandbox,
        }
    }
}

/// A collector must know the limit, or it lets garbage pile up past it.
fn fill_in_memory(word: &mut OsString, limits: Limits) {
    let Some(text) = word.to_str().filter(|text| text.contains('{')) else { return };
    // The rest is for the runtime itself.
    let heap = limits.memory.saturating_sub(56 * MIB).max(limits.memory / 2).max(16 * MIB);
    // Java takes no more than 1 GiB, and Node.js must notice an overflow before the kernel does.
    let stack = (limits.memory / 8 * 7).clamp(MIB, 1024 * MIB);
    let shares =
        [("{heap}", heap), ("{heap_mib}", heap >> 10), ("{young}", heap / 8), ("{stack}", stack)];
    let fill =
        |text: String, (name, bytes): (&str, u64)| text.replace(name, &(bytes >> 10).to_string());
    *word = shares.into_iter().fold(text.to_owned(), fill).into();
}
