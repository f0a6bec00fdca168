//! `jugs-check fix`.

mod command;
mod samples;
mod slips;
mod suite_strength;

use crate::support::command::CHECK;
use crate::support::programs::{Lab, skip};
use std::process::{Command, Output};

/// A lab for a test that calls [`patched`].
fn lab_with_patch_tools(language: &str) -> Option<Lab> {
    if let Some(tool) = ["patch", "git"].into_iter().find(|tool| which::which(tool).is_err()) {
        skip(&format!("`{tool}` is not on PATH"));
        return None;
    }
    Lab::new(language)
}

/// Runs `jugs-check` in `lab`. A patch need not be UTF-8, so the output stays bytes.
fn check(lab: &Lab, arguments: &str) -> Output {
    lab.process(CHECK).args(shlex::split(arguments).unwrap()).output().unwrap()
}

/// Runs `fix` with a budget that a busy machine does not exhaust.
fn fix(lab: &Lab, arguments: &str) -> Output {
    check(lab, &format!("fix {arguments} --seed 1 --budget 10m"))
}

/// The file `name` of `lab` after `patch`. Both `patch` and `git apply` must give the same.
#[track_caller]
fn patched(lab: &Lab, name: &str, patch: &[u8]) -> Vec<u8> {
    let original = std::fs::read(lab.path(name)).unwrap();
    lab.write("fix.patch", patch);
    let [by_patch, by_git] = ["patch -p1 -i fix.patch", "git apply fix.patch"].map(|line| {
        let mut words = line.split(' ');
        let mut tool = Command::new(words.next().unwrap());
        let ran = tool.args(words).current_dir(lab.path("")).output().unwrap();
        assert!(ran.status.success(), "{line}: {ran:?}\n{}", String::from_utf8_lossy(patch));
        let edited = std::fs::read(lab.path(name)).unwrap();
        lab.write(name, &original);
        edited
    });
    assert_eq!(by_patch, by_git);
    by_patch
}
