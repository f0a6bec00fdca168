//! A suite and a saved failure that the release wrote still open, whole.
//!
//! They came from `jugs-gen suite suite --max 7` and
//! `jugs-check stress wrong.c --all --max 9 --save failure.in`.

use crate::support::command::{CHECK, Folder, GEN, SOLVE, project, run};
use std::fs;
use std::path::PathBuf;

/// The path of a file that the release wrote, or of a program that it was given.
pub fn stored(name: &str) -> PathBuf {
    project("tests/integration/release/stored").join(name)
}

pub fn suite_inputs() -> Vec<PathBuf> {
    let paths =
        walkdir::WalkDir::new(stored("suite")).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "in")).collect()
}

#[test]
fn every_stored_case_is_valid() {
    let mut inputs = suite_inputs();
    inputs.extend([stored("failure.in"), stored("problem/extra/own.in")]);
    let cases: usize =
        inputs.iter().map(|input| fs::read_to_string(input).unwrap().lines().count()).sum();
    let folder = shlex::try_quote(stored("").to_str().unwrap()).unwrap().into_owned();
    let ran = run(GEN, &format!("validate {folder} --max 7 --max-cases 100")).exits(0);
    ran.prints(&format!("{cases} cases in {} files", inputs.len()));
}

#[test]
fn the_stored_answers_are_accepted_and_are_still_the_solvers() {
    let inputs = suite_inputs();
    assert!(inputs.len() > 2);
    for input in inputs {
        let folder = Folder::new();
        folder.write("t.in", fs::read(&input).unwrap());
        folder.write("t.ans", fs::read(input.with_extension("ans")).unwrap());
        folder.run(CHECK, "t.in t.ans t.ans --shortest").exits(0);
        assert_eq!(folder.run(SOLVE, "t.in").exits(0).stdout, folder.read("t.ans"));
    }
}
