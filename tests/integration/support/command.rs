//! Runs our binaries in a scratch folder.

use assert_cmd::Command;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub const GEN: &str = env!("CARGO_BIN_EXE_jugs-gen");
pub const SOLVE: &str = env!("CARGO_BIN_EXE_jugs-solve");
pub const CHECK: &str = env!("CARGO_BIN_EXE_jugs-check");

/// A path in the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty working folder, removed at the end.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Folder {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    /// Every file and folder below, hidden ones too, in name order.
    pub fn names(&self) -> Vec<String> {
        let walk = walkdir::WalkDir::new(self.0.path()).min_depth(1).sort_by_file_name();
        let paths = walk.into_iter().map(|entry| entry.unwrap().into_path());
        paths
            .map(|path| {
                path.strip_prefix(self.0.path()).unwrap().to_string_lossy().replace('\\', "/")
            })
            .collect()
    }

    /// `binary` with `arguments`, which are split as a shell would.
    pub fn command(&self, binary: &str, arguments: &str) -> Command {
        let mut command = Command::new(binary);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, binary: &str, arguments: &str) -> Ran {
        self.feed(binary, arguments, "")
    }

    pub fn feed(&self, binary: &str, arguments: &str, stdin: impl Into<Vec<u8>>) -> Ran {
        Ran::of(self.command(binary, arguments).write_stdin(stdin))
    }
}

/// Runs a command that needs no files.
pub fn feed(binary: &str, arguments: &str, stdin: impl Into<Vec<u8>>) -> Ran {
    Folder::new().feed(binary, arguments, stdin)
}

pub fn run(binary: &str, arguments: &str) -> Ran {
    feed(binary, arguments, "")
}

/// How a command ended.
#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("we print only UTF-8");
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(
            self.status,
            Some(status),
            "\nstdout: {:.2000}\nstderr: {:.2000}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(self.stdout.contains(text), "no {text:?} on stdout:\n{:.4000}", self.stdout);
        self
    }

    #[track_caller]
    pub fn tells(self, text: &str) -> Ran {
        assert!(self.stderr.contains(text), "no {text:?} on stderr:\n{:.4000}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|why| panic!("{why}: {self:?}"))
    }
}
