//! The one table of languages.
//!
//! In a command, `{source}` is the source file, `{build}` the folder that it was built in, `{tool}`
//! the interpreter, `{home}` where the toolchain lives and `{class}` the main class. `{heap}`,
//! `{young}` and `{stack}` are shares of the memory limit in KiB, and `{heap_mib}` the first in MiB.

use std::path::Path;

/// How to find a language's toolchain, and to build and run its programs.
#[derive(Debug)]
pub struct Language {
    /// As people write it.
    pub name: &'static str,
    /// The first is the usual one.
    pub extensions: &'static [&'static str],
    /// The compiler or interpreter: the first of these on `PATH`.
    pub tools: &'static [&'static str],
    /// What to install if there is none.
    pub(super) install: &'static str,
    /// The variables that name another compiler and further flags, where sanitizers apply too.
    pub(super) variables: Option<[&'static str; 2]>,
    /// Arguments that make the tool print its version and, if it may be a shim, where it lives.
    pub(super) probe: &'static [&'static str],
    pub(super) location: Location,
    /// Starts of the names in `/etc` that the toolchain reads.
    pub(super) configuration: &'static [&'static str],
    /// Whether the tool refuses a source that is not UTF-8.
    pub(super) needs_utf8: bool,
    /// A name and text to put beside the source.
    pub(super) companion: Option<[&'static str; 2]>,
    /// The variable that names a folder in which the tool keeps its standard library, compiled.
    pub(super) library_cache: Option<&'static str>,
    /// The tool's arguments. For an interpreter this checks the syntax.
    pub(super) compile: &'static [&'static str],
    pub(super) run: &'static [&'static str],
    /// A program that any working toolchain compiles.
    pub(super) known_good: &'static str,
}

/// What the probe's output says about where the real tool is.
#[derive(Debug)]
pub(super) enum Location {
    /// Nothing: it is the one on `PATH`.
    OnPath,
    /// The first line is its path.
    Executable,
    /// A line holds the toolchain's folder after this text.
    Home(&'static str),
}

/// What compilers to machine code are told to write.
pub(super) const EXECUTABLE: &str = "main";
pub(super) const NATIVE: &[&str] = &["{build}/main"];

pub(super) const SANITIZER_FLAGS: &[&str] = &[
    // Higher levels drop some stray writes unchecked, and -O0 makes right programs time out.
    "-Og",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

/// Set for every compiler and program.
pub(super) const ENVIRONMENT: &[(&str, &str)] = &[
    ("ONLINE_JUDGE", "1"),
    ("LC_ALL", "C.UTF-8"),
    // A leak is no fault on a judge, and freed memory must not count against the limit for long.
    ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=16:print_legend=0"),
    ("CCACHE_DISABLE", "1"),
    // Node.js stops if the system's file is unreadable.
    ("OPENSSL_CONF", "/dev/null"),
    // Go builds one file, and fetches nothing.
    ("CGO_ENABLED", "0"),
    ("GO111MODULE", "off"),
    ("GOENV", "off"),
    ("GOFLAGS", ""),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
    // Otherwise Go 1.23 and later start a process for statistics, and complain if they cannot.
    ("GO_TELEMETRY_CHILD", "2"),
    ("GOMAXPROCS", "2"),
    ("GOMEMLIMIT", "{heap}KiB"),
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
        compile: &["-std=gnu11", "-O2", "-w", "-DONLINE_JUDGE", "-o", EXECUTABLE, "{source}", "-lm", "-pthread"],
        known_good: "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n",
        ..USUAL
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "c++", "clang++"],
        install: "G++ or Clang (Debian: g++)",
        variables: Some(["CXX", "CXXFLAGS"]),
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
        compile: &["--edition=2021", "-O", "-Awarnings", "-Ccodegen-units=1", "-Cstrip=debuginfo", "--cfg=ONLINE_JUDGE", "-o", EXECUTABLE, "{source}"],
        known_good: "fn main() {}\n",
        ..USUAL
    },
    Language {
        name: "Python",
        extensions: &["py"],
        tools: &["python3", "pypy3"],
        install: "Python 3 (Debian: python3)",
        probe: &["-Ic", "import sys; print(sys.executable, sys.base_prefix, sys.version, sep='\\n')"],
        location: Location::Executable,
        configuration: &["python3", "pypy3"],
        needs_utf8: true,
        compile: &["-I", "-m", "py_compile", "{source}"],
        run: &["{tool}", "-I", "-B", "{build}/{source}"],
        known_good: "print()\n",
        ..USUAL
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        install: "a JDK (Debian: default-jdk-headless)",
        probe: &["-J-XshowSettings:properties", "-J-version"],
        location: Location::Home("java.home = "),
        configuration: &["java", "crypto-policies"],
        needs_utf8: true,
        compile: &["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx1g", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", ".", "{source}"],
        run: &[
            "{home}/bin/java", "-Xmx{heap}k", "-Xmn{young}k", "-Xss{stack}k", "-XX:+UseSerialGC", "-XX:-UsePerfData",
            // The virtual machine's own warnings go to standard output unless told otherwise.
            "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
            "-Djava.io.tmpdir=.", "-DONLINE_JUDGE=true", "-cp", "{build}", "{class}",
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
        install: "Node.js (Debian: nodejs)",
        probe: &["-p", "process.execPath + '\\n' + process.version"],
        location: Location::Executable,
        needs_utf8: true,
        // Judges send output to a file, where writes block. To a pipe Node.js queues them, and
        // `process.exit` would lose the queue.
        companion: Some(["blocking.cjs", "for (const { _handle } of [process.stdout, process.stderr]) _handle.setBlocking(true);\n"]),
        compile: &["--check", "{source}"],
        run: &["{tool}", "--max-old-space-size={heap_mib}", "--stack-size={stack}", "--require", "{build}/blocking.cjs", "{build}/{source}"],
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
        compile: &["-O2", "-Sg", "-l-", "-v0e", "-dONLINE_JUDGE", "-omain", "{source}"],
        known_good: "begin end.\n",
        ..USUAL
    },
];

const USUAL: Language = Language {
    name: "",
    extensions: &[],
    tools: &[],
    install: "",
    variables: None,
    probe: &["--version"],
    location: Location::OnPath,
    configuration: &[],
    needs_utf8: false,
    companion: None,
    library_cache: None,
    compile: &[],
    run: NATIVE,
    known_good: "",
};

impl Language {
    /// The language that a file's extension names, in either letter case.
    pub fn of(file: &Path) -> Option<&'static Language> {
        let extension = file.extension()?.to_str()?;
        let find = |wanted: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&wanted));
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// `.c .cpp` and so on, for messages.
    pub fn usual_extensions() -> String {
        LANGUAGES.each_ref().map(|language| format!(".{}", language.extensions[0])).join(" ")
    }

    /// The language whose toolchain has a program of this name.
    pub(super) fn with_tool(name: &str) -> Option<&'static Language> {
        let name = if name == "java" { "javac" } else { name };
        LANGUAGES.iter().find(|language| language.tools.contains(&name))
    }
}
