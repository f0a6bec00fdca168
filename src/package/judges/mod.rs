//! One file for each layout. docs/judges.md describes them.

mod dmoj;
mod domjudge;
mod hustoj;
mod hydro;
mod icpc;
mod kattis;
mod luogu;
mod plain;
mod qduoj;
mod uoj;

use super::write::{Files, Upload};
use super::{Contents, Package, PackageError, Test};
use crate::text::counted;

/// A judge, or a format that several take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// Kattis and problemtools: the legacy problem package format
    Kattis,
    /// BAPCtools: the 2025-09 problem package format
    Icpc,
    /// DOMjudge
    Domjudge,
    /// DMOJ
    Dmoj,
    /// Tests, checker, validator and statement, for Polygon or by hand
    Plain,
    /// Hydro
    Hydro,
    /// HUSTOJ, as FPS XML
    Hustoj,
    /// QDUOJ
    Qduoj,
    /// Luogu
    Luogu,
    /// UOJ
    Uoj,
}

impl Judge {
    /// Whether it can tell a contestant that only the layout is wrong.
    pub fn has_presentation_verdict(self) -> bool {
        matches!(self, Judge::Plain | Judge::Hustoj)
    }

    /// Whether its built-in comparison can be told to mind layout and letter case, or not to.
    fn has_adjustable_comparison(self) -> bool {
        matches!(self, Judge::Kattis | Judge::Icpc | Judge::Domjudge)
    }

    fn upload(self) -> Upload {
        match self {
            Judge::Kattis | Judge::Icpc => Upload::NamedFolder,
            Judge::Dmoj | Judge::Plain | Judge::Hustoj => Upload::Files,
            Judge::Domjudge | Judge::Hydro | Judge::Qduoj | Judge::Luogu | Judge::Uoj => {
                Upload::Zip
            }
        }
    }

    pub(super) fn arrange(self, contents: &Contents) -> Result<Package, PackageError> {
        let mut package = match self {
            Judge::Kattis => kattis::arrange(contents),
            Judge::Icpc => icpc::arrange(contents),
            Judge::Domjudge => domjudge::arrange(contents),
            Judge::Dmoj => dmoj::arrange(contents),
            Judge::Plain => plain::arrange(contents),
            Judge::Hydro => hydro::arrange(contents),
            Judge::Hustoj => hustoj::arrange(contents),
            Judge::Qduoj => qduoj::arrange(contents)?,
            Judge::Luogu => luogu::arrange(contents)?,
            Judge::Uoj => uoj::arrange(contents)?,
        };
        if contents.settings.rules.exact && !self.has_adjustable_comparison() {
            package.step(
                "With --exact there is no checker: the judge's own comparison decides about white \
                 space and letter case, whatever --strict or --lenient say.",
            );
        }
        package.upload = self.upload();
        package.summary = format!(
            "{} and {}; limits of {} s, {} MiB of memory and {} MiB of output",
            counted(contents.samples.len() as u64, "sample"),
            counted(contents.secret.len() as u64, "secret test"),
            contents.seconds(),
            contents.settings.memory_mib,
            contents.output_mib,
        );
        Ok(package)
    }
}

/// Adds each test as `NAME.in` and `NAME.{answer}`. `name` gets its number, from 1.
fn add_tests<'a>(
    files: &mut Files,
    tests: impl IntoIterator<Item = &'a Test>,
    answer: &str,
    name: impl Fn(usize, &Test) -> String,
) {
    for (number, test) in (1..).zip(tests) {
        let name = name(number, test);
        files.add(format!("{name}.in"), &*test.input);
        files.add(format!("{name}.{answer}"), &*test.answer);
    }
}

/// Adds the solutions below `folder`, each in a folder named for its verdict.
fn add_solutions(files: &mut Files, contents: &Contents, folder: &str) {
    for solution in &contents.solutions {
        files.add(format!("{folder}/{}", solution.path()), &*solution.source);
    }
}

/// `number` with enough zeros before it for `count` names to sort.
fn padded(number: usize, count: usize) -> String {
    format!("{number:0width$}", width = count.to_string().len().max(2))
}

/// Users' text as a YAML scalar. A JSON string is one.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
