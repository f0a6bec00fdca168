//! Finding a compiler or interpreter, and the files that it needs.

use super::language::{Language, Location};
use std::collections::BTreeSet;
use std::env::consts::ARCH;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The parts of an installation that it reads. Never all of it: it may be `/usr` or a home folder.
const PARTS: &[&str] =
    &["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg", "share/nodejs", "etc/fpc.cfg"];
/// Further parts, of a toolchain that has a folder to itself. Debian makes some of them links.
const HOME_PARTS: &[&str] =
    &["conf", "jre", "release", "src", "pkg", "pkg/include", "pkg/tool", "go.env", "VERSION"];

/// A tool as it can be run in the sandbox: past any shim, which would need the user's files.
#[derive(Clone, Debug)]
pub(super) struct Toolchain {
    pub tool: PathBuf,
    /// Words that `CC` has after the compiler's name.
    pub arguments: Vec<String>,
    /// From `CFLAGS` or `CXXFLAGS`.
    pub flags: Vec<String>,
    pub home: PathBuf,
    pub readable: BTreeSet<PathBuf>,
    /// Changes when the tool does.
    pub version: String,
}

impl Toolchain {
    /// The user's toolchain for `language`, or what to do about its absence.
    pub fn find(language: &Language) -> Result<Toolchain, String> {
        let [mut chosen, flags] = match language.variables {
            Some([compiler, flags]) => [words_of(compiler)?, words_of(flags)?],
            None => Default::default(),
        };
        let tool = if chosen.is_empty() {
            language.tools.iter().find_map(|name| which::which(name).ok()).ok_or_else(|| {
                let Language { name, tools, install, .. } = language;
                format!("{name} needs `{}`, which is not on PATH; install {install}", tools[0])
            })?
        } else {
            let name = chosen.remove(0);
            let variable = language.variables.unwrap_or_default()[0];
            which::which(&name)
                .map_err(|_| format!("{variable} names `{name}`, which is not found"))?
        };
        Ok(Toolchain { flags, ..Toolchain::probe(language, &tool, chosen)? })
    }

    /// Asks `tool`, one of `language`'s, about itself.
    pub fn probe(language: &Language, tool: &Path, arguments: Vec<String>) -> Result<Self, String> {
        let broken = |why: &str| {
            let install = language.install;
            format!("{} does not work ({}); install {install}", tool.display(), why.trim())
        };
        let mut tool = std::path::absolute(tool).map_err(|error| broken(&error.to_string()))?;
        // `javac` passes what follows -J to `java`, which a command line may name directly.
        let direct = if tool.ends_with("java") { "-J" } else { "" };
        // This is not sandboxed, and shims obey files in the working folder, such as
        // rust-toolchain.toml, which may be a contestant's.
        let output = Command::new(&tool)
            .args(&arguments)
            .args(language.probe.iter().map(|word| word.strip_prefix(direct).unwrap_or(word)))
            .current_dir("/")
            .env("GOTOOLCHAIN", "local")
            .stdin(Stdio::null())
            .output()
            .map_err(|error| broken(&error.to_string()))?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if !output.status.success() {
            return Err(broken(said.lines().next().unwrap_or("it fails without a message")));
        }

        let mut readable = BTreeSet::new();
        let mut home = PathBuf::new();
        match language.location {
            Location::OnPath => {}
            Location::Executable => {
                let mut paths = said.lines().map(Path::new).filter(|path| path.is_absolute());
                tool = paths.next().ok_or_else(|| broken("it does not say where it is"))?.into();
                readable.extend(paths.flat_map(|base| parts(base, PARTS)));
            }
            Location::Home(label) => {
                let folder = said.lines().find_map(|line| line.trim_start().strip_prefix(label));
                home = folder.ok_or_else(|| broken("it does not say where it is"))?.into();
                // Java 8 names its runtime, which lies inside the toolchain.
                if home.ends_with("jre") {
                    home.pop();
                }
                tool = home.join("bin").join(language.tools[0]);
                readable.extend(parts(&home, HOME_PARTS));
            }
        }
        readable.extend(installation_of(&tool));
        readable.extend(configuration(language));
        let changed = tool.metadata().and_then(|metadata| metadata.modified()).ok();
        let version = format!("{changed:?} {said}");
        Ok(Toolchain { tool, arguments, flags: Vec::new(), home, readable, version })
    }
}

/// An executable, and if it is installed in a `bin` folder, the libraries that belong to it.
pub(super) fn installation_of(executable: &Path) -> BTreeSet<PathBuf> {
    let mut readable = BTreeSet::from([executable.to_owned()]);
    for file in [executable.to_owned()].into_iter().chain(executable.canonicalize()) {
        let Some(folder) = file.parent().filter(|folder| folder.ends_with("bin")) else { continue };
        let Some(prefix) = folder.parent() else { continue };
        readable.extend(parts(prefix, PARTS));
        // GCC keeps its assembler and headers in a folder named for the target.
        let is_target = |name: &str| name.starts_with(ARCH) && name.contains("-linux-");
        readable.extend(entries(prefix, is_target));
    }
    readable
}

/// `PATH` for a process whose first word is `executable`.
pub(super) fn search_path(executable: &Path) -> OsString {
    let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
    let own = executable.parent().filter(|folder| folder.ends_with("bin"));
    env::join_paths(own.into_iter().chain(system)).unwrap_or_else(|_| "/usr/bin:/bin".into())
}

fn parts<'a>(prefix: &'a Path, names: &'a [&str]) -> impl Iterator<Item = PathBuf> + 'a {
    names.iter().map(|name| prefix.join(name)).filter(|part| part.exists())
}

fn configuration(language: &Language) -> Vec<PathBuf> {
    let is_its = |name: &str| language.configuration.iter().any(|start| name.starts_with(start));
    entries(Path::new("/etc"), is_its)
}

fn entries(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    all.filter(|path| path.file_name().and_then(OsStr::to_str).is_some_and(&wanted)).collect()
}

fn words_of(variable: &str) -> Result<Vec<String>, String> {
    let value = env::var_os(variable).unwrap_or_default();
    shlex::split(&value.to_string_lossy()).ok_or(format!("{variable} has an unclosed quote"))
}
