//! What we must know about a language. Each file in `languages/` fills this in for one.
//!
//! In a command, `{source}` stands for the layout's flags and sources, `{start}` for the entry
//! point, `{build}` for the folder of the build, `{tool}` for the interpreter and `{home}` for the
//! toolchain's folder. In `tuning`, `{heap}`, `{young}`, `{stack}` and `{main_stack}` are shares of
//! the memory limit in KiB, and `{heap_mib}` is the heap in MiB.

use super::crash::Form;
use super::layout::Layout;
use super::synopsis::{Synopsis, Tokenized};
use super::tokens::Syntax;

/// The name of the executable that a compiler to machine code is told to write.
pub(super) const EXECUTABLE: &str = if cfg!(windows) { "main.exe" } else { "main" };
/// The command that runs that executable.
pub(super) const NATIVE: &[&str] =
    &[if cfg!(windows) { "{build}/main.exe" } else { "{build}/main" }];

/// How to read, build and run the programs of one language.
#[derive(Debug)]
pub struct Language {
    /// The language's name as people write it, such as `C++`.
    pub name: &'static str,
    /// The extensions of its source files, with the usual one first.
    pub extensions: &'static [&'static str],
    /// How its sources are split into tokens.
    pub syntax: Syntax,
    pub(super) synopsis: fn(&Tokenized) -> Synopsis,
    /// Whether a program can start in any source, without a `main`.
    pub is_script: bool,
    /// Whether the tool refuses a source that is not UTF-8.
    pub(super) needs_utf8: bool,
    /// A pattern for the start of a source that names its own encoding, with that name as a group.
    pub(super) encoding_declaration: Option<&'static str>,

    /// Names for the compiler or interpreter. The first that is found on `PATH` is used.
    pub tools: &'static [&'static str],
    /// What a message tells the user to install if none of the tools is found.
    pub(super) install: &'static str,
    /// The environment variables for the user's compiler and flags. Only C and C++ have them.
    pub variables: Option<[&'static str; 2]>,
    /// The names by which a command line may start its runtime, each without a version number.
    pub(super) runtimes: &'static [&'static str],
    /// Arguments that make the tool print its version and, if it may be a shim, where it lives.
    pub(super) probe: &'static [&'static str],
    /// Like `probe`, but for a runtime that is separate from the compiler, as `java` is.
    pub(super) runtime_probe: Option<&'static [&'static str]>,
    pub(super) location: Location,
    /// The toolchain may read the files in `/etc` whose names start with one of these.
    pub(super) configuration: &'static [&'static str],
    /// A program that any working toolchain compiles.
    pub(super) known_good: &'static str,

    /// Adjusts a build to the rules of the language's tools.
    pub(super) lay_out: fn(&mut Layout),
    /// The tool's arguments. For an interpreter this checks the syntax.
    pub(super) compile: &'static [&'static str],
    /// The other standards, which are tried in this order on a source that does not compile.
    pub(super) standards: &'static [Standard],
    /// What goes before a flag for the system's linker, if the compiler passes such flags on.
    pub(super) linker_prefix: Option<&'static str>,
    /// Whether `bits/stdc++.h` may be precompiled for it.
    pub(super) precompiles: bool,
    /// The variable that names a folder in which the tool keeps its standard library, compiled.
    pub(super) library_cache: Option<&'static str>,

    pub(super) run: &'static [&'static str],
    /// Options that fit the runtime to the limits, however the program was handed in.
    pub(super) tuning: &'static [&'static str],
    /// The forms of its runtime's crash reports. The first that matches counts.
    pub crashes: &'static [Form],
    /// Whether its tools name a source without its folder.
    pub(super) omits_folders: bool,
}

/// A standard or version of a language other than our default.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    /// Its name as people write it, such as `C++98`.
    pub name: &'static str,
    /// The compiler's flags that select it.
    pub flags: &'static [&'static str],
    /// The language to build it as, if it needs other tools, as Python 2 does.
    pub(super) language: Option<&'static Language>,
    /// Parts of the error messages that the default tools give for a program in this standard, at
    /// compile time or at run time.
    pub(super) symptoms: &'static [&'static str],
}

/// What the probe's output says about where the real tool is.
#[derive(Debug)]
pub(super) enum Location {
    /// Nothing: the tool on `PATH` is the real tool.
    OnPath,
    /// The first line is the tool's path. Further lines may name the installation that a virtual
    /// environment is based on, and say where the user's own packages are.
    Executable,
    /// A line holds the toolchain's folder after this text.
    Home(&'static str),
}

impl Language {
    /// The default for each field that a language's file does not set.
    pub(super) const USUAL: Language = Language {
        name: "",
        extensions: &[],
        syntax: Syntax::LIKE_C,
        synopsis: |_| Synopsis::default(),
        is_script: false,
        needs_utf8: false,
        encoding_declaration: None,
        tools: &[],
        install: "",
        variables: None,
        runtimes: &[],
        probe: &["--version"],
        runtime_probe: None,
        location: Location::OnPath,
        configuration: &[],
        known_good: "",
        lay_out: |_| {},
        compile: &[],
        standards: &[],
        linker_prefix: None,
        precompiles: false,
        library_cache: None,
        run: NATIVE,
        tuning: &[],
        crashes: &[],
        omits_folders: false,
    };

    /// Whether its compilers take GCC's flags, including the flags for the sanitizers.
    pub fn has_sanitizers(&self) -> bool {
        self.variables.is_some()
    }

    /// The non-default standard that the program was written for, if `error` reveals one.
    pub fn standard_behind(&self, error: &str) -> Option<&'static Standard> {
        self.standards.iter().find(|standard| standard.is_behind(error))
    }
}

impl Standard {
    pub(super) const fn new(name: &'static str, flags: &'static [&'static str]) -> Standard {
        Standard { name, flags, language: None, symptoms: &[] }
    }

    pub(super) fn is_behind(&self, error: &str) -> bool {
        self.symptoms.iter().any(|symptom| error.contains(symptom))
    }
}
