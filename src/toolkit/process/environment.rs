//! The environment variables of compilers and programs, and the user's paths that go into them.

use super::Settings;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Set for every compiler and program. `{heap}` stands for the heap's share of memory, in KiB.
pub(crate) const ALWAYS: &[(&str, &str)] = &[
    ("ONLINE_JUDGE", "1"),
    ("LC_ALL", "C.UTF-8"),
    #[cfg(windows)]
    ("PYTHONUTF8", "1"),
    // A leak is no fault on a judge, and freed memory must not count against the limit for long.
    // The last two options give a failed assertion or an uncaught exception a stack trace.
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:quarantine_size_mb=16:print_legend=0:handle_abort=1:abort_on_error=1",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ("CCACHE_DISABLE", "1"),
    // Node.js would stop if it could not read the system's OpenSSL configuration.
    ("OPENSSL_CONF", "/dev/null"),
    // Go builds without modules, and fetches nothing.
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

/// The sanitizers' variables from [`ALWAYS`], with `more` options. A later option wins.
pub(crate) fn for_sanitizers(more: &[&str]) -> Vec<(String, OsString)> {
    let of_sanitizers = ALWAYS.iter().filter(|(name, _)| name.ends_with("SAN_OPTIONS"));
    let more = more.join(":");
    let with_more = |&(name, options): &(&str, &str)| {
        (name.into(), format!("{options}:halt_on_error=1:{more}").into())
    };
    of_sanitizers.map(with_more).collect()
}

/// The sandbox hides who the user is, but some programs ask and need an answer.
const USER: &str = "contestant";

/// The variables that list folders in which compilers, the loader and runtimes look for files.
#[rustfmt::skip]
const SEARCH_PATHS: [&str; 8] = [
    "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH",
    "PYTHONPATH", "NODE_PATH", "CLASSPATH",
];

/// The `PATH` and user name that a sandboxed run of `executable` gets in place of the user's own.
pub(crate) fn for_sandbox(executable: &Path) -> [(String, OsString); 3] {
    let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
    let own = executable.parent().filter(|folder| folder.ends_with("bin"));
    let path = env::join_paths(own.into_iter().chain(system));
    let path = path.unwrap_or_else(|_| "/usr/bin:/bin".into());
    [("PATH".into(), path), ("USER".into(), USER.into()), ("LOGNAME".into(), USER.into())]
}

/// The user's search paths, made absolute because every process runs in a folder of its own.
///
/// In the sandbox, only folders that are readable anyway are kept, so no other path is revealed.
pub(crate) fn search_paths(settings: &Settings) -> Vec<(String, OsString)> {
    let is_readable = |folder: &PathBuf| {
        !settings.sandbox || settings.readable().any(|granted| folder.starts_with(granted))
    };
    let passed_on = |name: &str| {
        let value = env::var_os(name)?;
        let folders = env::split_paths(&value).filter_map(|folder| {
            dunce::canonicalize(&folder).or_else(|_| std::path::absolute(folder)).ok()
        });
        let value = env::join_paths(folders.filter(is_readable)).ok()?;
        (!value.is_empty()).then(|| (name.to_owned(), value))
    };
    SEARCH_PATHS.into_iter().filter_map(passed_on).collect()
}

/// The user's compiler `flags`, with each relative path made absolute, because the compiler runs in
/// a folder of its own.
pub(crate) fn with_absolute_paths(flags: Vec<String>) -> Vec<OsString> {
    const TAKE_A_PATH: [&str; 10] = [
        "-I",
        "-L",
        "-B",
        "-isystem",
        "-iquote",
        "-idirafter",
        "-include",
        "-imacros",
        "--sysroot=",
        "@",
    ];
    let absolute = |path: &str| std::path::absolute(path).ok().filter(|path| path.exists());
    let before = [""].into_iter().chain(flags.iter().map(String::as_str));
    let resolve = |(flag, before): (&String, &str)| {
        let joined = TAKE_A_PATH.into_iter().find_map(|start| {
            let mut word = OsString::from(start);
            word.push(absolute(flag.strip_prefix(start)?)?);
            Some(word)
        });
        // A separate word counts as a path if it follows a flag of `TAKE_A_PATH`, or if it looks
        // like a file name, such as `lib.a`.
        let is_path = TAKE_A_PATH.contains(&before) || flag.contains(['.', '/']);
        joined.or_else(|| absolute(flag).filter(|_| is_path).map(Into::into)).unwrap_or(flag.into())
    };
    flags.iter().zip(before).map(resolve).collect()
}
