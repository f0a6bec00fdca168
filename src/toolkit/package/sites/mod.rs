//! One file for each layout. docs/judges.md describes them.

mod dmoj;
mod domjudge;
mod handout;
mod hustoj;
mod hydro;
mod icpc;
mod kattis;
mod luogu;
mod plain;
mod qduoj;
pub(super) mod setters_files;
mod uoj;

use super::contents::Contents;
use super::data::answered_tests;
use super::site::Site;
use super::write::Package;
use crate::text::counted;
use crate::toolkit::problem::Problem;

/// `problem` in the layout of `site`.
pub fn build(site: Site, problem: &Problem) -> anyhow::Result<Package> {
    let layout = match site {
        Site::Kattis => kattis::arrange,
        Site::Icpc => icpc::arrange,
        Site::Domjudge => domjudge::arrange,
        Site::Dmoj => dmoj::arrange,
        Site::Plain => plain::arrange,
        Site::Hydro => hydro::arrange,
        Site::Hustoj => hustoj::arrange,
        Site::Qduoj => qduoj::arrange,
        Site::Luogu => luogu::arrange,
        Site::Uoj => uoj::arrange,
        Site::Handout => return Ok(handout::arrange(problem, &answered_tests(problem)?.0)),
    };
    let contents = Contents::new(site, problem)?;
    let mut package = layout(&contents)?;
    setters_files::add(&contents, &mut package)?;
    package.warnings.extend(contents.statement.warnings());
    if !contents.needs_checker() && !site.is_like_kattis() {
        package.step(
            "With --exact there is no checker: the judge's own comparison decides about white \
             space and letter case, whatever --strict or --lenient say.",
        );
    }
    if contents.secret.iter().any(|test| test.rules != problem.rules) {
        package.step(
            "To change a test, export again. The checker knows a group's tests by their cases, and \
             judges any other input under the problem's own rules.",
        );
    }
    package.summary = summary(&contents);
    Ok(package)
}

fn summary(contents: &Contents) -> String {
    let groups = match contents.groups().count() as u64 {
        0 => String::new(),
        count => format!(" in {}", counted(count, "group")),
    };
    format!(
        "{} and {}{groups}; limits of {} s, {} MiB of memory and {} MiB of output",
        counted(contents.samples.len() as u64, "sample"),
        counted(contents.secret.len() as u64, "secret test"),
        contents.seconds(),
        contents.memory_mib(),
        contents.output_mib,
    )
}
