//! A problem file is refused with a plain line, or means the same after a package has carried it.

#![no_main]

mod file;

use jugs::toolkit::problem::{FILE_NAME, Problem};

/// It is read as a package, so that no path in it leads out of its folder.
fn read(bytes: &[u8]) -> Result<Problem, impl std::fmt::Debug + std::fmt::Display + use<>> {
    Problem::read(file::saved(FILE_NAME, bytes).parent().unwrap())
}

fn meaning(problem: &Problem) -> String {
    let Problem { rules, domain, max_cases, limits, credits, groups, .. } = problem;
    let groups = Vec::from_iter(
        groups.iter().map(|group| (&group.name, group.points, meaning(&group.problem))),
    );
    format!("{rules:?} {domain:?} {max_cases} {limits:?} {credits:?} {groups:?}")
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| match read(data) {
    Ok(problem) => {
        let carried = problem.file_for_package(None, None, &[]);
        assert_eq!(meaning(&read(carried.as_bytes()).unwrap()), meaning(&problem));
    }
    Err(error) => file::assert_fit_to_show(error),
});
