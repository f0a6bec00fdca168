//! The one table of languages.
//!
//! A new language is a row of [`LANGUAGES`], a row in `project.rs` for how a program starts, and
//! rows in `crash.rs` for how its runtime reports a crash.
//!
//! In a command, `{source}` is the entry point (or all that `layout.rs` gives a compiler),
//! `{build}` the folder that it was built in, `{tool}` the interpreter, `{home}` where the
//! toolchain lives and `{class}` the main class. In the tuning, `{heap}`, `{young}` and `{stack}`
//! are shares of the memory limit in KiB, and `{heap_mib}` is the heap in MiB.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

/// How to find a language's toolchain, and to build and run its programs.
#[derive(Debug)]
pub struct Language {
    /// The language's name as people write it, such as `C++`. Other tables refer to it by this
    /// name.
    pub name: &'static str,
    /// The extensions of its source files, with the usual one first.
    pub extensions: &'static [&'static str],
    /// The compiler or interpreter: the first of these on `PATH`.
    pub tools: &'static [&'static str],
    /// The names by which a command line may start its runtime, each without a version number.
    pub(super) runtimes: &'static [&'static str],
    /// What a message tells the user to install if none of the tools is found.
    pub install: &'static str,
    /// The variables that name another compiler and further flags. Only C and C++ have them.
    pub variables: Option<[&'static str; 2]>,
    /// Flags that select an older or a newer standard, for a source that ours rejects.
    pub dialects: &'static [&'static str],
    /// Arguments that make the tool print its version and, if it may be a shim, where it lives.
    pub(super) probe: &'static [&'static str],
    pub(super) location: Location,
    /// The toolchain may read the files in `/etc` whose names start with one of these.
    pub(super) configuration: &'static [&'static str],
    /// Whether the tool refuses a source that is not UTF-8.
    pub(super) needs_utf8: bool,
    /// A pattern for the start of a source that names its own encoding, with that name as a group.
    pub(super) encoding_declaration: Option<&'static str>,
    /// The name and the text of a file to put beside the source.
    pub(super) companion: Option<[&'static str; 2]>,
    /// The variable that names a folder in which the tool keeps its standard library, compiled.
    pub(super) library_cache: Option<&'static str>,
    /// The tool's arguments. For an interpreter this checks the syntax.
    pub(super) compile: &'static [&'static str],
    pub(super) run: &'static [&'static str],
    /// Options that fit the runtime to the limits, however the program was handed in.
    pub(super) tuning: &'static [&'static str],
    /// A program that any working toolchain compiles.
    pub(super) known_good: &'static str,
}

/// What the probe's output says about where the real tool is.
#[derive(Debug)]
pub(super) enum Location {
    /// Nothing: it is the one on `PATH`.
    OnPath,
    /// The first line is the tool's path. Further lines may name the installation that a virtual
    /// environment is based on, and say where the user's own packages are.
    Executable,
    /// A line holds the toolchain's folder after this text.
    Home(&'static str),
}

/// The name of the executable that a compiler to machine code is told to write.
pub(super) const EXECUTABLE: &str = if cfg!(windows) { "main.exe" } else { "main" };
pub(super) const NATIVE: &[&str] =
    &[if cfg!(windows) { "{build}/main.exe" } else { "{build}/main" }];

pub(super) const SANITIZER_FLAGS: &[&str] = &[
    // At a higher level the compiler removes some stray writes before they can be checked, and at
    // -O0 right programs run out of time.
    "-Og",
    "-g",
    "-fsanitize=address,undefined",
    // This check would fire before the address sanitizer, whose report is more informative.
    "-fno-sanitize=object-size",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

/// Every language that can be judged from source.
#[rustfmt::skip]
pub static LANGUAGES: [Language; 8] = [
    Language {
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "cc", "clang"],
        install: "GCC or Clang (Debian: gcc)",
        variables: Some(["CC", "CFLAGS"]),
        dialects: &["-std=gnu89", "-std=gnu2x"],
        compile: &[
            "-std=gnu11", "-O2", "-w", "-DONLINE_JUDGE", "-o", EXECUTABLE, "{source}", "-lm", "-pthread",
            // GCC 14 and Clang 16 reject these habits, of which judges' older compilers only warn.
            "-Wno-implicit-int", "-Wno-implicit-function-declaration", "-Wno-int-conversion",
            "-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-return-type",
            "-Wno-declaration-missing-parameter-type",
        ],
        known_good: "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n",
        ..USUAL
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "c++", "clang++"],
        install: "G++ or Clang (Debian: g++)",
        variables: Some(["CXX", "CXXFLAGS"]),
        dialects: &["-std=gnu++98", "-std=gnu++11", "-std=gnu++20", "-std=gnu++2b"],
        compile: &["-std=gnu++17", "-O2", "-w", "-DONLINE_JUDGE", "-o", EXECUTABLE, "{source}", "-pthread"],
        known_good: "#include <string>\nint main() { return std::string().size() != 0; }\n",
        ..USUAL
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        install: "Rust, with rustup",
        probe: &["--print", "sysroot"],
        location: Location::Home(""),
        needs_utf8: true,
        compile: &["-O", "-Awarnings", "-Ccodegen-units=1", "-Cstrip=debuginfo", "--cfg=ONLINE_JUDGE", "{source}"],
        known_good: "fn main() {}\n",
        ..USUAL
    },
    Language {
        name: "Python",
        extensions: &["py"],
        // On Windows `python3`, and often `python`, is a stub that only opens the Microsoft Store.
        tools: if cfg!(windows) { &["py", "python", "python3", "pypy3"] } else { &["python3", "pypy3"] },
        install: "Python 3 (Debian: python3)",
        runtimes: &["python", "pypy"],
        // A command line may name Python 2, so this must work there too. It writes bytes, as
        // `print` would spell a path in the code page of Windows.
        probe: &["-Ec", "import os, site, sys; os.write(1, getattr(os, 'fsencode', str)('\\n'.join([sys.executable, getattr(sys, 'base_prefix', ''), sys.version] + ['PYTHONUSERBASE=' + site.getuserbase(), 'packages: ' + site.getusersitepackages()] * bool(site.ENABLE_USER_SITE))))"],
        location: Location::Executable,
        configuration: &["python3", "pypy3"],
        needs_utf8: true,
        encoding_declaration: Some(r"\A(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)"),
        compile: &["-I", "-m", "py_compile", "{source}"],
        run: &["{tool}", "-B", "{build}/{source}"],
        known_good: "print()\n",
        ..USUAL
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        runtimes: &["java"],
        install: "a JDK (Debian: default-jdk-headless)",
        probe: &["-J-XshowSettings:properties", "-J-version"],
        location: Location::Home("java.home = "),
        configuration: &["java", "crypto-policies"],
        needs_utf8: true,
        compile: &["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx1g", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", ".", "{source}"],
        run: &["{home}/bin/java", "-DONLINE_JUDGE=true", "-cp", "{build}", "{class}"],
        tuning: &[
            "-Xmx{heap}k", "-Xmn{young}k", "-Xss{stack}k", "-XX:+UseSerialGC", "-XX:-UsePerfData",
            "-Djava.io.tmpdir=.", "-XX:+ExitOnOutOfMemoryError",
            // The virtual machine's own warnings go to standard output unless told otherwise.
            "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
        ],
        known_good: "class Main { public static void main(String[] arguments) {} }\n",
        ..USUAL
    },
    Language {
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        install: "Go (Debian: golang-go)",
        probe: &["env", "GOROOT", "GOVERSION"],
        location: Location::Home(""),
        needs_utf8: true,
        compile: &["build", "-tags=ONLINE_JUDGE", "-o", EXECUTABLE, "{source}"],
        library_cache: Some("GOCACHE"),
        known_good: "package main\nimport (\"bufio\"; \"fmt\")\nfunc main() { fmt.Println(bufio.ErrTooLong) }\n",
        ..USUAL
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        runtimes: &["node", "nodejs"],
        install: "Node.js (Debian: nodejs)",
        probe: &["-p", "process.execPath + '\\n' + process.version"],
        location: Location::Executable,
        needs_utf8: true,
        // Otherwise a package.json in some folder above the cache would decide what kind of module
        // it is.
        companion: Some(["package.json", "{}\n"]),
        compile: &["--check", "{source}"],
        run: &["{tool}", "{build}/{source}"],
        tuning: &["--max-old-space-size={heap_mib}", "--stack-size={stack}"],
        known_good: "console.log();\n",
        ..USUAL
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "pp", "dpr", "lpr"],
        tools: &["fpc"],
        install: "Free Pascal (Debian: fp-compiler)",
        probe: &["-iW"],
        configuration: &["fpc"],
        compile: &["-O2", "-Sg", "-gl", "-l-", "-v0e", "-dONLINE_JUDGE", "-FE.", if cfg!(windows) { "-omain.exe" } else { "-omain" }, "{source}"],
        known_good: "begin end.\n",
        ..USUAL
    },
];

const USUAL: Language = Language {
    name: "",
    extensions: &[],
    tools: &[],
    runtimes: &[],
    install: "",
    variables: None,
    dialects: &[],
    probe: &["--version"],
    location: Location::OnPath,
    configuration: &[],
    needs_utf8: false,
    encoding_declaration: None,
    companion: None,
    library_cache: None,
    compile: &[],
    run: NATIVE,
    tuning: &[],
    known_good: "",
};

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.name == other.name
    }
}

impl Eq for Language {}

impl Language {
    /// The language that a file's extension names, in either letter case.
    pub fn of(file: &Path) -> Option<&'static Language> {
        let extension = file.extension()?.to_str()?;
        let find = |wanted: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&wanted));
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// The usual extension of each language, as in `.c .cpp`, for messages.
    pub fn usual_extensions() -> String {
        LANGUAGES.each_ref().map(|language| format!(".{}", language.extensions[0])).join(" ")
    }

    /// Whether its compilers take GCC's flags, and so those for the sanitizers.
    pub fn has_sanitizers(&self) -> bool {
        self.variables.is_some()
    }

    /// The language whose runtime has this name, such as `java` or `python3.12`.
    pub(super) fn with_runtime(name: &str) -> Option<&'static Language> {
        let name = name.strip_suffix(EXE_SUFFIX).unwrap_or(name);
        let name = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        LANGUAGES.iter().find(|language| language.runtimes.contains(&name))
    }
}
