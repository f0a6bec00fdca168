//! Running a compiler, and telling a fault of the source from one of the machine.

use super::cache::HEADERS;
use super::candidate::Candidate;
use super::errors::{BuildError, Caveat, CompileError};
use super::language::{EXECUTABLE, Language, NATIVE};
use super::layout::Layout;
use super::outcome::Outcome;
use super::program::{BuildContext, Invocation, Program, StackBuild, hard_stack_limit};
use super::source::OwnFile;
use super::synopsis::captures;
use super::tokens::Switch;
use super::toolchain::Toolchain;
use crate::toolkit::process::shortage::Shortage;
use crate::toolkit::process::{
    Access, Cancel, CannotJudge, ExceededLimit, Limits, MIB, Mode, Quota, os,
};
use std::env::consts::OS;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};
use tempfile::TempDir;

/// How many bytes of a compiler's output are read. A draft needs all errors, so it gets more.
const MESSAGE_BYTES: u64 = 8 * 1024;
const DRAFT_MESSAGE_BYTES: u64 = 8 * MIB;
/// The most files that a compiler is given, with the forwarding headers that we add.
const MOST_FILES: usize = 10_000;
/// The header that we precompile. GCC reads `HEADER.gch` in its place, if the flags are the same.
pub(super) const HEADER: &str = "everything.h";
/// The largest stack that Apple's linker takes for arm64.
const LARGEST_LINKED_STACK: u64 = 512 * MIB;

const SANITIZER_FLAGS: &[&str] = &[
    // At a higher level the compiler removes some stray writes before they can be checked, and at
    // -O0 right programs run out of time.
    "-Og",
    "-g",
    "-fsanitize=address,undefined",
    // This check would fire before the address sanitizer, whose report is more informative.
    "-fno-sanitize=object-size",
    // This lets the options of each run decide whether it stops at the first report.
    "-fsanitize-recover=address,undefined",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

/// A toolchain with the flags of one way of building.
#[derive(Clone, Copy)]
pub(super) struct Compiler<'a> {
    context: &'a Arc<BuildContext>,
    pub language: &'static Language,
    toolchain: &'a Toolchain,
    pub sanitizes: bool,
    is_draft: bool,
    stack_build: StackBuild,
    /// The folder of a precompiled header that is read before the source.
    header: Option<&'a Path>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        context: &'a Arc<BuildContext>,
        language: &'static Language,
        toolchain: &'a Toolchain,
        sanitizes: bool,
        is_draft: bool,
    ) -> Self {
        let sanitizes = (sanitizes || context.settings.sanitize) && language.has_sanitizers();
        let stack_build =
            stack_build(OS, language, context.settings.limits.memory, hard_stack_limit());
        Compiler { context, language, toolchain, sanitizes, is_draft, stack_build, header: None }
    }

    /// The command that compiles `words`, which are a layout's flags and sources.
    fn command(&self, words: &[String]) -> Vec<OsString> {
        let Toolchain { tool, arguments, flags, .. } = self.toolchain;
        let ours = our_arguments(OS, self.language, self.sanitizes, self.stack_build, words);
        let mut command = vec![tool.into()];
        command.extend(arguments.iter().chain(&ours).map(OsString::from));
        command.extend(self.draft_flags().iter().map(OsString::from));
        // The user's flags come after ours, so that they win.
        command.extend(flags.iter().cloned());
        if let Some(folder) = self.header {
            // `-fpch-deps` lists the headers within the precompiled one, so the cache notices
            // changes.
            command.extend(["-fpch-deps".into(), "-include".into(), folder.join(HEADER).into()]);
        }
        command
    }

    /// Extra flags for a draft: skip optimisation, and lift Clang's and `javac`'s cap on errors.
    fn draft_flags(&self) -> &'static [&'static str] {
        match self.language.syntax.switch.filter(|_| self.is_draft) {
            Some(Switch::C) if self.toolchain.version.contains("clang") => {
                &["-O0", "-ferror-limit=0"]
            }
            // GCC would otherwise report an error within a macro at the definition of the macro.
            Some(Switch::C) => &["-O0", "-ftrack-macro-expansion=0"],
            Some(Switch::Java) => &["-Xmaxerrs", "10000"],
            Some(Switch::Python) | None => &[],
        }
    }

    /// The cache's folder for the build of `layout`. Its name is a hash of everything that affects
    /// the result, except for the system's headers, which the cache checks itself.
    pub fn cache_entry(&self, layout: &Layout) -> PathBuf {
        let BuildContext { cache, search_paths, .. } = &**self.context;
        let command = self.command(&layout.words());
        let recipe =
            format!("{:?}", (command, &layout.library, &self.toolchain.version, search_paths));
        let files = layout.files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]);
        cache.entry(&Vec::from_iter(files.chain([recipe.as_bytes()])))
    }

    /// Fails if the compiler rejects a trivial, valid program. The compiler is then broken, and a
    /// compile error is not the contestant's fault.
    pub fn try_out(&self, cancel: Cancel) -> Result<(), BuildError> {
        let trivial = Candidate::of_text(self.language, self.language.known_good).layout(None);
        let output = match self.compile(&trivial, &[], None, cancel) {
            Err(BuildError::Rejected(CompileError::Reported { output, .. }, _)) => output,
            Err(BuildError::Rejected(other, _)) => other.to_string(),
            other => return other.map(drop),
        };
        let (tool, sandboxed) = (self.toolchain.tool.clone(), self.context.settings.sandbox);
        let broken = CannotJudge::CannotCompile { tool, sandboxed, output };
        Err(Shortage::of_address_space().map_or(broken, CannotJudge::Shortage).into())
    }

    /// The folder of the precompiled form of `header`, if this compiler can make one.
    pub fn precompile(&self, header: &Layout, cancel: Cancel) -> Option<PathBuf> {
        let is_gcc = self.toolchain.version.contains("Free Software Foundation");
        let (cache, folder) = (&self.context.cache, self.cache_entry(header));
        if is_gcc && !cache.holds(&folder) {
            let workspace = self.compile(header, &[], None, cancel).ok()?;
            let compiled = workspace.path().join(format!("{HEADER}.gch"));
            fs::rename(workspace.path().join(EXECUTABLE), compiled).ok()?;
            cache.keep(workspace, &folder).ok()?;
        }
        is_gcc.then_some(folder)
    }

    /// Builds `layout` and returns the new folder. Errors use the user's names for `own_files`.
    pub fn compile(
        &self,
        layout: &Layout,
        own_files: &[OwnFile],
        header: Option<&Path>,
        cancel: Cancel,
    ) -> Result<TempDir, BuildError> {
        if layout.files.len() > MOST_FILES {
            return Err(CannotJudge::TooManyFiles(MOST_FILES).into());
        }
        if header.is_some()
            && let Ok(workspace) =
                (Compiler { header, ..*self }).compile(layout, own_files, None, cancel)
        {
            return Ok(workspace);
        }
        let workspace = self.context.cache.workspace()?;
        for file in &layout.files {
            let path = workspace.path().join(&file.path);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, &file.bytes)?;
        }
        for words in layout.library.iter().chain([&layout.words()]) {
            let (outcome, message) = self.run_in(workspace.path(), layout, words, cancel)?;
            return Err(BuildError::from(match outcome.excess {
                Some(excess) => CompileError::TooCostly(excess),
                None if outcome.ending.is_success() => continue,
                None if message.is_empty() => CompileError::Silent(outcome.ending),
                None => reported(&message, own_files),
            }));
        }
        if self.language.run == NATIVE {
            let executable = Some(workspace.path().join(EXECUTABLE)).filter(|path| path.is_file());
            let stack_bytes = self.context.settings.limits.memory;
            os::make_executable(&executable.ok_or(CompileError::Library)?, stack_bytes)?;
        }
        Ok(workspace)
    }

    /// A caveat if the line of `error` includes a header that exists in one of the user's include
    /// folders but that the sandbox hides.
    pub fn hidden_header(&self, error: &CompileError) -> Option<Caveat> {
        let CompileError::Reported { place: Some(place), .. } = error else { return None };
        let name = captures(r#"#\s*include\s*["<](.+?)[">]"#, &place.text).pop()?;
        let variables = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(env::var_os);
        let listed = variables.iter().flatten().flat_map(env::split_paths);
        // Each folder among the flags is absolute, so it starts at the first `/`.
        let flags = self.toolchain.flags.iter().filter_map(|flag| flag.to_str());
        let flagged = flags.filter_map(|flag| Some(PathBuf::from(&flag[flag.find('/')?..])));
        let mut folders = listed.chain(flagged).filter_map(|folder| folder.canonicalize().ok());
        let path = folders.find_map(|folder| {
            folder.join(name).canonicalize().ok().filter(|path| path.starts_with(folder))
        })?;
        let settings = &self.context.settings;
        let refused = settings.sandbox && !settings.readable().any(|grant| path.starts_with(grant));
        refused.then_some(Caveat::Refused(Access { path, mode: Mode::Read, refused }))
    }

    /// The variable that tells the tools where in `folder` to look for the program's other files.
    fn search_path(&self, layout: &Layout, folder: &Path) -> Option<(String, OsString)> {
        let (variable, folders) = layout.search_path.as_ref()?;
        let users = self.context.search_paths.iter().filter(|(name, _)| name == variable);
        let own = folders
            .iter()
            .map(|own| folder.join(own))
            .filter(|path| env::join_paths([path]).is_ok());
        let all = own.chain(users.flat_map(|(_, value)| env::split_paths(value)));
        Some(((*variable).into(), env::join_paths(all).ok()?))
    }

    /// Runs the compiler on `words` in `folder`, and returns its outcome and what it printed.
    fn run_in(
        &self,
        folder: &Path,
        layout: &Layout,
        words: &[String],
        cancel: Cancel,
    ) -> Result<(Outcome, String), BuildError> {
        let BuildContext { cache, pool, .. } = &**self.context;
        let invocation = Invocation {
            words: self.command(words),
            variables: Vec::from_iter(self.search_path(layout, folder)),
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
        let mut job = compiler.job(Limits::COMPILER, Quota::COMPILER);
        (job.folder, job.merge_streams) = (Some(folder.into()), true);
        job.stack_bytes = Limits::COMPILER_STACK;
        if let Some(variable) = self.language.library_cache {
            let shared = cache.for_library(self.language.extensions[0])?.into_os_string();
            job.sandbox.iter_mut().for_each(|sandbox| sandbox.writable.push(shared.clone()));
            job.environment.push((variable.into(), shared));
        }

        let (outcome, message) = pool.run(&job, &[], cancel, |finished, output| {
            let mut message = Vec::new();
            let most = if self.is_draft { DRAFT_MESSAGE_BYTES } else { MESSAGE_BYTES };
            output.take(most).read_to_end(&mut message)?;
            io::Result::Ok((compiler.outcome(finished), message))
        })??;
        let message = cache.without_folders(String::from_utf8_lossy(&message).trim_end());
        if outcome.excess == Some(ExceededLimit::Patience) {
            return Err(CannotJudge::Busy(job.limits.patience()).into());
        }
        // A compiler also fails when it rejects a source, so failure alone proves no shortage. Its
        // message must name the shortage, or the shortage must explain its silent death.
        let shows = |shortage: &Shortage| {
            shortage.is_named_in(&message)
                || (message.is_empty() && outcome.is_explained_by(shortage, false))
        };
        match pool.shortages(&job, outcome.went_wrong()).into_iter().find(shows) {
            Some(shortage) if !outcome.ending.is_success() => {
                Err(CannotJudge::Shortage(shortage).into())
            }
            _ => Ok((outcome, message)),
        }
    }

    /// The runnable program for the finished build of `layout` in `folder`.
    pub fn program(&self, layout: &Layout, own_files: Vec<OwnFile>, folder: PathBuf) -> Program {
        let Toolchain { tool, home, variables, readable, .. } = self.toolchain;
        let start = layout.start.clone();
        let start = start.unwrap_or_else(|| vec![format!("{{build}}/{}", layout.entry().path)]);
        let fill_in = |word: String| {
            let places = [("{tool}", tool), ("{home}", home), ("{build}", &folder)];
            let placed = places.into_iter().find_map(|(name, path)| {
                let mut path = path.clone().into_os_string();
                path.push(word.strip_prefix(name)?);
                Some(path)
            });
            placed.unwrap_or(word.into())
        };
        let invocation = Invocation {
            words: expanded(self.language.run, "{start}", &start)
                .into_iter()
                .map(fill_in)
                .collect(),
            variables: variables.iter().cloned().chain(self.search_path(layout, &folder)).collect(),
            readable: readable.iter().chain([&folder]).cloned().collect(),
            language: Some(self.language),
            tuned: true,
            own_paths: vec![folder],
            has_launcher: false,
            sources: own_files,
        };
        let (sanitized, stack_build) = (self.sanitizes, self.stack_build);
        Program { sanitized, stack_build, ..Program::new(self.context, invocation) }
    }
}

/// How to prepare a program's stack when building for the system `os`. The program may use `memory`
/// bytes of stack, but the machine may set a lower `hard_limit`.
fn stack_build(os: &str, language: &Language, memory: u64, hard_limit: Option<u64>) -> StackBuild {
    // macOS limits the stack to 64 MiB, and its Clang ignores the flag for stack probes.
    if os == "macos" && language.linker_prefix.is_some() {
        StackBuild::Linked(memory.clamp(8 * MIB, LARGEST_LINKED_STACK).next_multiple_of(MIB))
    } else if language.has_sanitizers() && hard_limit.is_some_and(|bytes| bytes < memory) {
        StackBuild::Probed
    } else {
        StackBuild::Plain
    }
}

/// The arguments that we give to the compiler on the system `os`.
fn our_arguments(
    os: &str,
    language: &Language,
    sanitizes: bool,
    stack: StackBuild,
    words: &[String],
) -> Vec<String> {
    let mut template = language.compile.to_vec();
    // Microsoft's C library has no `m.lib`, and MinGW needs none.
    template.retain(|&word| word != "-lm" || os != "windows");
    if language.has_sanitizers() {
        template.extend(["-MD", "-MF", HEADERS]);
    }
    template.extend(if sanitizes { SANITIZER_FLAGS } else { &[] });
    let mut arguments = expanded(&template, "{source}", words);
    arguments.extend(match stack {
        StackBuild::Plain => None,
        StackBuild::Probed => Some("-fstack-clash-protection".into()),
        StackBuild::Linked(bytes) => {
            language.linker_prefix.map(|prefix| format!("{prefix}-Wl,-stack_size,{bytes:#x}"))
        }
    });
    arguments
}

/// `template`, with each element that equals `name` replaced by all of `words`.
fn expanded(template: &[&str], name: &str, words: &[String]) -> Vec<String> {
    let expand = |&word: &&str| if word == name { words.to_vec() } else { vec![word.to_owned()] };
    template.iter().flat_map(expand).collect()
}

/// Picks the first error, and the line that it is about, out of a compiler's `message`.
fn reported(message: &str, files: &[OwnFile]) -> CompileError {
    const LABELS: [&str; 4] = ["error:", "error[", "fatal:", "undefined reference"];
    let lines: Vec<_> = message.lines().collect();
    let is_labelled =
        |line: &&str| LABELS.iter().any(|label| line.to_ascii_lowercase().contains(label));
    // Go does not label its errors. Its first error is the first line after `# package`.
    let index = lines.iter().position(is_labelled);
    let index = index.or_else(|| lines.iter().position(|line| !line.starts_with('#'))).unwrap_or(0);
    // Most compilers give the source position on the error's own line, Rust on the next line, and
    // interpreters on an earlier line.
    let places = |lines: &[&str]| OwnFile::places_in(files, &lines.join("\n"));
    let (before, onwards) = lines.split_at(index);
    let place = places(&onwards[..onwards.len().min(2)]).into_iter().next();
    CompileError::Reported {
        first_error: OwnFile::with_own_names(files, onwards[0].trim_start()),
        place: place.or_else(|| places(before).pop()),
        output: OwnFile::with_own_names(files, message),
    }
}

#[cfg(test)]
mod tests {
    use super::{Language, MIB, our_arguments, stack_build};

    /// The arguments for `file` on `os`, under a hard limit on the stack like that of macOS.
    fn arguments(os: &str, file: &str, memory: u64) -> Vec<String> {
        let language = Language::of(file.as_ref()).unwrap();
        let stack = stack_build(os, language, memory * MIB, Some(63 * MIB));
        our_arguments(os, language, false, stack, &[file.into()])
    }

    #[test]
    fn on_macos_the_linker_sizes_the_stack() {
        let last = |os, file, memory| arguments(os, file, memory).pop().unwrap();
        assert_eq!(last("macos", "a.c", 256), "-Wl,-stack_size,0x10000000");
        assert_eq!(last("macos", "a.cpp", 2048), "-Wl,-stack_size,0x20000000");
        assert_eq!(last("macos", "a.rs", 32), "-Clink-arg=-Wl,-stack_size,0x2000000");
        assert_eq!(last("macos", "a.py", 256), "a.py");
        assert_eq!(last("linux", "a.c", 256), "-fstack-clash-protection");
        assert_eq!(last("linux", "a.c", 32), "headers.d");
    }

    #[test]
    fn windows_gets_no_maths_library_and_clang_takes_register() {
        let has = |os, file, flag: &str| arguments(os, file, 256).contains(&flag.into());
        assert!(has("linux", "a.c", "-lm") && !has("windows", "a.c", "-lm"));
        assert!(has("macos", "a.cpp", "-Wno-register"));
    }
}
