//! DOMjudge: a legacy package with a time limit and a statement that DOMjudge can show.

use super::kattis;
use crate::package::{Contents, Package};

pub fn arrange(contents: &Contents) -> Package {
    let mut package = Package { files: kattis::legacy_files(contents), ..Package::default() };
    package.files.add("domjudge-problem.ini", format!("timelimit = {}\n", contents.seconds()));
    package.files.add("problem.html", contents.statement.html(&contents.samples));
    package.step(
        "Import the zip on the jury's import page. Its name becomes the problem's id, and \
         problem.yaml must be at its top level.",
    );
    package.step("Add the problem to a contest.");
    package
}
