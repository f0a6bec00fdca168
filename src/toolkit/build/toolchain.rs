//! Finding a compiler or interpreter, and the files that it needs.

use super::language::{Language, Location};
use crate::toolkit::process::environment::with_absolute_paths;
use crate::toolkit::process::shortage::Shortage;
use crate::toolkit::process::{CannotJudge, Shell};
use std::collections::BTreeSet;
use std::env::consts::ARCH;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The parts of an installation that a tool may read. It never gets the whole installation, as that
/// may be `/usr` or a home folder.
const PARTS: &[&str] =
    &["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg", "share/nodejs", "etc/fpc.cfg"];
/// More parts that may be read if a toolchain has its own home folder. Debian makes some of them
/// links to other places, so subfolders of `pkg` must be listed separately.
const HOME_PARTS: &[&str] =
    &["conf", "jre", "release", "src", "pkg", "pkg/include", "pkg/tool", "go.env", "VERSION"];

/// A compiler or interpreter as it can be run in the sandbox. This is the real tool and not a
/// version manager's shim, which would need the user's files.
#[derive(Clone, Debug)]
pub(super) struct Toolchain {
    pub tool: PathBuf,
    /// Words that `CC` has after the compiler's name.
    pub arguments: Vec<String>,
    /// From `CFLAGS` or `CXXFLAGS`.
    pub flags: Vec<OsString>,
    /// What its programs need in their environment to find the user's own packages.
    pub variables: Vec<(String, OsString)>,
    pub home: PathBuf,
    pub readable: BTreeSet<PathBuf>,
    /// A text that changes whenever the tool is replaced or updated.
    pub version: String,
}

impl Toolchain {
    /// The user's toolchain for `language`. If it is missing, the error says what to do.
    pub fn find(language: &'static Language) -> Result<Toolchain, CannotJudge> {
        let [mut chosen, flags] = match language.variables {
            Some([compiler, flags]) => [words_of(compiler)?, words_of(flags)?],
            None => Default::default(),
        };
        let tool = if chosen.is_empty() {
            let found = language.tools.iter().find_map(|name| which::which(name).ok());
            let Language { name, tools, install, .. } = *language;
            found.ok_or(CannotJudge::NoToolchain { language: name, tool: tools[0], install })?
        } else {
            let name = chosen.remove(0);
            let variable = language.variables.unwrap_or_default()[0];
            which::which(&name).map_err(|_| CannotJudge::NoSuchCompiler { variable, name })?
        };
        Ok(Toolchain {
            flags: with_absolute_paths(flags),
            ..Toolchain::probe(language, &tool, chosen, language.probe)?
        })
    }

    /// Whether the user's own flags name a standard of the language.
    pub fn fixes_the_standard(&self) -> bool {
        let flags = self.flags.iter().filter_map(|flag| flag.to_str());
        let mut words = flags.chain(self.arguments.iter().map(String::as_str));
        words.any(|word| word == "-ansi" || word.trim_start_matches('-').starts_with("std="))
    }

    /// Runs `tool` with the arguments `probe` to learn its version and where it is installed.
    pub fn probe(
        language: &'static Language,
        tool: &Path,
        arguments: Vec<String>,
        probe: &[&str],
    ) -> Result<Self, CannotJudge> {
        let broken = |said: &str| CannotJudge::BrokenToolchain {
            install: language.install,
            tool: tool.into(),
            said: said.trim().into(),
        };
        let mut tool = std::path::absolute(tool).map_err(|error| broken(&error.to_string()))?;
        // The probe runs in `/`, because it is not sandboxed. A version manager's shim obeys files
        // in the working folder, such as rust-toolchain.toml, and those could be a contestant's.
        let output = Command::new(&tool)
            .args(&arguments)
            .args(probe)
            .current_dir("/")
            .env("GOTOOLCHAIN", "local")
            .stdin(Stdio::null())
            .output()
            .map_err(|error| broken(&error.to_string()))?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if !output.status.success() {
            let broken = || broken(said.lines().next().unwrap_or("it fails without a message"));
            return Err(Shortage::of_address_space().map_or_else(broken, CannotJudge::Shortage));
        }

        let mut readable = BTreeSet::new();
        let (mut home, mut variables) = (PathBuf::new(), Vec::new());
        match language.location {
            Location::OnPath => {}
            Location::Executable => {
                let mut paths = said.lines().map(Path::new).filter(|path| path.is_absolute());
                tool = paths.next().ok_or_else(|| broken("it does not say where it is"))?.into();
                readable.extend(paths.flat_map(|base| parts(base, PARTS)));
                let labelled = |label| said.lines().find_map(|line| line.strip_prefix(label));
                // Packages from `pip install --user` count as part of the toolchain.
                if let Some((base, packages)) =
                    labelled("PYTHONUSERBASE=").zip(labelled("packages: "))
                {
                    variables.push(("PYTHONUSERBASE".into(), base.into()));
                    readable.insert(packages.into());
                }
            }
            Location::Home(label) => {
                let folder = said.lines().find_map(|line| line.trim_start().strip_prefix(label));
                home = folder.ok_or_else(|| broken("it does not say where it is"))?.into();
                // Java 8 reports its runtime's folder, `jre`, which is inside the JDK.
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
        Ok(Toolchain { tool, arguments, flags: Vec::new(), variables, home, readable, version })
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

fn words_of(variable: &'static str) -> Result<Vec<String>, CannotJudge> {
    let value = env::var_os(variable).unwrap_or_default();
    Shell::of_user().split(&value.to_string_lossy()).ok_or(CannotJudge::UnclosedQuote(variable))
}
