//! Building the packaged C, and seeded damage to do to the files that it reads.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

/// A C program in a folder of its own.
pub struct Built {
    folder: TempDir,
}

impl Built {
    /// Builds `source` as C99 with warnings as errors, and under sanitizers where the compiler
    /// has them. With `JUGS_REQUIRE_SANITIZERS` set, it must.
    pub fn new(source: &str) -> Built {
        let built = Built { folder: TempDir::new().unwrap() };
        fs::write(built.path("program.c"), source).unwrap();
        let compile = |extra: &[&str]| {
            Command::new("cc")
                .args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o", "program"])
                .args(extra)
                .arg("program.c")
                .current_dir(&built.folder)
                .output()
                .unwrap()
        };
        let mut outcome = compile(&["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
        if !outcome.status.success() && std::env::var_os("JUGS_REQUIRE_SANITIZERS").is_none() {
            outcome = compile(&[]);
        }
        assert!(outcome.status.success(), "{}", String::from_utf8_lossy(&outcome.stderr));
        built
    }

    /// `source` with its `main` set aside for that of `driver`, which judges many files in one run.
    pub fn driven(source: &str, driver: &str) -> Built {
        let records = include_str!("records.c");
        let for_fmemopen = "#define _POSIX_C_SOURCE 200809L\n";
        Built::new(&format!(
            "{for_fmemopen}#define main packaged_main\n{source}#undef main\n{records}{driver}"
        ))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn run(&self, arguments: &[&str], stdin: &[u8]) -> Output {
        fs::write(self.path("stdin"), stdin).unwrap();
        Command::new(self.path("program"))
            .args(arguments)
            .current_dir(&self.folder)
            // The C allocates nothing, and the leak check fails where ptrace is forbidden.
            .env("ASAN_OPTIONS", "detect_leaks=0:exitcode=99")
            .env("UBSAN_OPTIONS", "exitcode=99")
            .stdin(File::open(self.path("stdin")).unwrap())
            .output()
            .unwrap()
    }

    /// The line that a driver prints for each of `count` records.
    pub fn answers(&self, records: &[u8], count: usize) -> Vec<String> {
        let output = self.run(&[], records);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let lines =
            Vec::from_iter(String::from_utf8(output.stdout).unwrap().lines().map(Into::into));
        assert_eq!(lines.len(), count);
        lines
    }
}

/// Appends a file as records.c reads it.
pub fn push_file(records: &mut Vec<u8>, bytes: &[u8]) {
    records.extend(format!("{}:", bytes.len()).bytes());
    records.extend(bytes);
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Changes, drops or repeats some bytes, or puts in one of `pieces`.
    pub fn damage(&mut self, bytes: &mut Vec<u8>, pieces: &[&[u8]]) {
        let anywhere = self.below(bytes.len() + 1);
        let line_start = |at: usize| {
            bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
        };
        let line_end = |at: usize| {
            bytes[at..]
                .iter()
                .position(|&byte| byte == b'\n')
                .map_or(bytes.len(), |length| at + length)
        };
        let at = self.pick(&[anywhere, line_start(anywhere), line_end(anywhere), 0, bytes.len()]);
        let (next, after_line) = ((at + 1).min(bytes.len()), (line_end(at) + 1).min(bytes.len()));
        let (range, new) = match self.below(10) {
            0 => (at..next, Vec::new()),
            1 => (at..next, vec![self.below(256) as u8]),
            2 => (at..next, self.pick(pieces).to_vec()),
            3 => (at..after_line, Vec::new()),
            4 => (at..at, bytes[at..after_line].to_vec()),
            5 => (at..bytes.len(), Vec::new()),
            _ => (at..at, self.pick(pieces).to_vec()),
        };
        bytes.splice(range, new);
    }

    /// Nothing but `pieces` and stray bytes.
    pub fn junk(&mut self, pieces: &[&[u8]]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for _ in 0..self.below(12) {
            if self.one_in(6) {
                bytes.push(self.below(256) as u8);
            } else {
                bytes.extend(self.pick(pieces));
            }
        }
        bytes
    }
}
