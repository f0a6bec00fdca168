//! One file for each layout. docs/judges.md describes them.

mod bounds;
mod dmoj;
mod domjudge;
mod hustoj;
mod hydro;
mod icpc;
mod kattis;
mod luogu;
mod plain;
mod qduoj;
pub(super) mod setters_files;
mod uoj;

use super::write::Upload;
use super::{AnsweredTest, Contents, Package, PackageError};
use crate::text::counted;

/// A judge, or a format that several take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Site {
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

/// The nearest that a site can come to scoring groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scoring {
    /// A group earns its points only if all its tests pass, which is what the problem file means.
    ByGroup,
    /// Each test earns a part of its group's points.
    ByTest,
    /// There are no points, and every test must pass.
    PassFail,
}

impl Site {
    /// Whether it can tell a contestant that only the layout is wrong.
    pub fn has_presentation_verdict(self) -> bool {
        matches!(self, Site::Plain | Site::Hustoj)
    }

    pub(super) fn scoring(self) -> Scoring {
        match self {
            Site::Icpc => Scoring::PassFail,
            Site::Qduoj => Scoring::ByTest,
            _ => Scoring::ByGroup,
        }
    }

    /// Whether it is the problem package format, or built on it. Those judges' built-in comparison
    /// can be told whether to mind layout and letter case.
    fn is_like_kattis(self) -> bool {
        matches!(self, Site::Kattis | Site::Icpc | Site::Domjudge)
    }

    fn upload(self) -> Upload {
        match self {
            Site::Kattis | Site::Icpc => Upload::NamedFolder,
            Site::Dmoj | Site::Plain | Site::Hustoj => Upload::Files,
            Site::Domjudge | Site::Hydro | Site::Qduoj | Site::Luogu | Site::Uoj => Upload::Zip,
        }
    }

    pub(super) fn arrange(self, contents: &Contents) -> Result<Package, PackageError> {
        let mut package = match self {
            Site::Kattis => kattis::arrange(contents),
            Site::Icpc => icpc::arrange(contents),
            Site::Domjudge => domjudge::arrange(contents),
            Site::Dmoj => dmoj::arrange(contents),
            Site::Plain => plain::arrange(contents),
            Site::Hydro => hydro::arrange(contents),
            Site::Hustoj => hustoj::arrange(contents),
            Site::Qduoj => qduoj::arrange(contents)?,
            Site::Luogu => luogu::arrange(contents)?,
            Site::Uoj => uoj::arrange(contents)?,
        };
        bounds::warn_of_excess(self, contents, &mut package);
        setters_files::add(self, contents, &mut package)?;
        if !contents.options.needs_checker() && !self.is_like_kattis() {
            package.step(
                "With --exact there is no checker: the judge's own comparison decides about white \
                 space and letter case, whatever --strict or --lenient say.",
            );
        }
        if contents.secret.iter().any(|test| test.rules != contents.options.problem.rules) {
            package.step(
                "To change a test, export again. The checker knows a group's tests by their cases, \
                 and judges any other input under the problem's own rules.",
            );
        }
        package.upload = self.upload();
        let groups = match contents.groups().count() as u64 {
            0 => String::new(),
            count => format!(" in {}", counted(count, "group")),
        };
        package.summary = format!(
            "{} and {}{groups}; limits of {} s, {} MiB of memory and {} MiB of output",
            counted(contents.samples.len() as u64, "sample"),
            counted(contents.secret.len() as u64, "secret test"),
            contents.seconds(),
            contents.options.memory_mib(),
            contents.output_mib,
        );
        Ok(package)
    }
}

impl Package {
    /// Adds each test as `NAME.in` and `NAME.{answer}`. `name` gets its place among `tests`, from
    /// 1.
    fn add_tests<'a>(
        &mut self,
        tests: impl IntoIterator<Item = &'a AnsweredTest>,
        answer: &str,
        name: impl Fn(usize, &AnsweredTest) -> String,
    ) {
        for (place, test) in (1..).zip(tests) {
            let name = name(place, test);
            self.files.add(format!("{name}.in"), &*test.input);
            self.files.add(format!("{name}.{answer}"), &*test.answer);
            self.input_paths.insert(test.number, format!("{name}.in"));
        }
    }
}

/// The tests to package for a judge that cannot give a test 0 points. With groups, the samples earn
/// nothing, so they are left out and appear only in the statement.
fn scored_tests<'a>(contents: &'a Contents) -> Vec<&'a AnsweredTest> {
    contents.tests().filter(|it| !(contents.has_groups() && it.test.is_sample)).collect()
}

/// Divides `points` among `count` tests as evenly as whole numbers allow.
fn shares(points: u64, count: usize) -> impl Iterator<Item = u64> {
    let count = count as u64;
    (1..=count).map(move |place| points * place / count - points * (place - 1) / count)
}

/// `number` with leading zeros, so that the names of `count` numbered files sort in order.
fn padded(number: usize, count: usize) -> String {
    format!("{number:0width$}", width = count.to_string().len().max(2))
}

/// Users' text as a quoted YAML string. Every JSON string is also valid YAML.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
