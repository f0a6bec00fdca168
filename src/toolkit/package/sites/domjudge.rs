//! DOMjudge: a legacy package with a time limit and a statement that DOMjudge can show.

use super::kattis;
use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::write::Package;
use anyhow::Result;

pub fn arrange(contents: &Contents) -> Result<Package> {
    // DOMjudge adds up the groups without further flags, and warns of any unknown flag.
    let mut package = kattis::legacy_package(contents, "sum");
    package.files.add("domjudge-problem.ini", format!("timelimit = {}\n", contents.seconds()));
    package.files.add("problem.html", contents.statement.html(&contents.samples));
    if contents.has_groups() {
        package.step(
            "Use DOMjudge 10 or later, and a contest whose scoreboard type is \"score\". Earlier \
             versions do not score groups.",
        );
    }
    package.step(
        "On the jury's import page, choose the contest and import the zip. Its name becomes the \
         problem's id, and problem.yaml must be at its top level. Teams see the problem as soon as \
         that contest has started.",
    );
    Ok(package)
}
