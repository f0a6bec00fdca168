//! Programs that need no building: executables and command lines.

use super::language::Language;
use super::platform::is_executable;
use super::toolchain::{Toolchain, installation_of};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Words that work from any folder, and the files that they need.
pub(super) struct Resolved {
    pub words: Vec<OsString>,
    pub readable: BTreeSet<PathBuf>,
}

impl Resolved {
    pub fn command_line(line: &str) -> Result<Resolved, String> {
        let words = shlex::split(line).ok_or("the command line has an unclosed quote")?;
        let (first, rest) = words.split_first().ok_or("the command line is empty")?;
        let mut resolved = if first.contains('/') {
            Resolved::executable(Path::new(first))?
        } else {
            Resolved::installed(first)?
        };
        for word in rest {
            match std::path::absolute(word).ok().filter(|file| file.exists()) {
                Some(file) => resolved.push_file(file),
                None => resolved.words.push(word.into()),
            }
        }
        Ok(resolved)
    }

    pub fn executable(file: &Path) -> Result<Resolved, String> {
        let unusable = |error: io::Error| format!("{}: {error}", file.display());
        let start = start_of(file).map_err(unusable)?;
        if !is_executable(file) {
            return Err(format!("{} is not executable; `chmod +x` makes it so", file.display()));
        }
        let mut resolved = Resolved { words: Vec::new(), readable: BTreeSet::new() };
        if let Some(line) = start.strip_prefix(b"#!") {
            resolved = Resolved::interpreter(&String::from_utf8_lossy(line))?;
        } else if !start.starts_with(ELF) {
            return Err(format!("{} is neither a Linux program nor a #! script", file.display()));
        }
        resolved.push_file(std::path::absolute(file).map_err(unusable)?);
        Ok(resolved)
    }

    /// The script is a contestant's, so the line must not get anything run or made readable outside
    /// the sandbox: only a program that the user has on `PATH` is looked into.
    fn interpreter(line: &str) -> Result<Resolved, String> {
        let words = line.lines().next().unwrap_or_default().split_whitespace();
        let mut words = words.skip_while(|&word| word.ends_with("/env") || word == "-S");
        let first = words.next().ok_or("its #! line names no interpreter")?;
        let name = first.rsplit('/').next().unwrap_or(first);
        let mut resolved = match which::which(name) {
            Ok(found) if first == name || found == Path::new(first) => Resolved::installed(name)?,
            _ if first == name => return Err(format!("its interpreter `{name}` is not on PATH")),
            _ => Resolved { words: vec![first.into()], readable: BTreeSet::new() },
        };
        resolved.words.extend(words.map(OsString::from));
        Ok(resolved)
    }

    fn installed(name: &str) -> Result<Resolved, String> {
        let found = which::which(name).ok().and_then(|found| std::path::absolute(found).ok());
        let found = found.ok_or_else(|| match Path::new(name).is_file() {
            true => format!("`{name}` is not on PATH; for the file in this folder, write ./{name}"),
            false => format!("`{name}` is not on PATH"),
        })?;
        let Some(language) = Language::with_tool(name) else {
            return Ok(Resolved { readable: installation_of(&found), words: vec![found.into()] });
        };
        let toolchain = Toolchain::probe(language, &found, Vec::new())?;
        let tool =
            if name == "java" { toolchain.tool.with_file_name(name) } else { toolchain.tool };
        Ok(Resolved { words: vec![tool.into()], readable: toolchain.readable })
    }

    fn push_file(&mut self, file: PathBuf) {
        self.words.push(file.clone().into());
        self.readable.insert(file);
    }
}

const ELF: &[u8] = b"\x7fELF";

/// Whether `file` looks like something that Linux runs. The permission alone says little: on a
/// Windows drive every file has it.
pub(super) fn is_program(file: &Path) -> bool {
    is_executable(file)
        && start_of(file).is_ok_and(|it| it.starts_with(ELF) || it.starts_with(b"#!"))
}

fn start_of(file: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(file)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}
