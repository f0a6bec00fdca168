//! Our own solutions in a package. Each goes into the folder for the verdict that it gets.
//!
//! No compiler runs at export. Instead we work out what each program prints, and check that.
//! tests/judges runs the programs themselves and holds them to their folders.

mod sources;

pub use sources::all_our_sources;

use super::data::{cycle_moves, output, shortest_moves};
use super::{AnsweredTest, Options, Scoring, Site};
use crate::check::{Code, Rules, check};
use crate::simulator::{Case, Goal};
use crate::solve::pourings;
use sources::{Bfs, BothWays, Cycle, GRID, NoMoves, Shape, Slip};

/// One of our programs.
pub struct Solution {
    /// It is named for the program's verdict.
    pub folder: &'static str,
    pub name: &'static str,
    pub source: String,
}

/// The speed that the Python solution is assumed to have. CPython is several times faster, which
/// leaves the margin below the time limit that judges' tools ask for.
const PYTHON_MOVES_PER_SECOND: f64 = 250_000.0;

/// The reference solution, which is in C++, and then the others.
pub fn solutions(options: &Options, site: Site, tests: &[&AnsweredTest]) -> Vec<Solution> {
    let Rules { edition, goal, .. } = options.problem.rules;
    let all_rules = || tests.iter().map(|test| test.rules);
    let shape = Shape::of(edition, goal);
    let bfs = |slip| Bfs { shape, slip }.to_string();
    let mut solutions = Vec::new();
    let mut add = |folder: Option<&'static str>, name, source| {
        solutions.extend(folder.map(|folder| Solution { folder, name, source }));
    };
    // `tried` gives the folder for a program that is wrong under some rules. Such a program is left
    // out if no test catches it.
    let tried = |prints: &dyn Fn(Case) -> String| folder_of_wrong(options, site, tests, prints);
    let right = |case| output(edition, shortest_moves(case, goal));
    let accepted = Some("accepted");

    add(accepted, "bfs.cpp", bfs(None));
    let python = accepted.filter(|_| python_is_fast_enough(options, tests));
    add(python, "both_ways.py", BothWays { shape }.to_string());
    let cycle = match all_rules().any(|it| it.shortest || it.exact) {
        true => tried(&|case| output(edition, cycle_moves(case, goal))),
        false => accepted,
    };
    add(cycle, "cycle.c", Cycle { shape }.to_string());
    if goal == Goal::B {
        let folder = tried(&|case| output(edition, shortest_moves(case, Goal::Either)));
        add(folder, "either_jug.cpp", bfs(Some(Slip::EitherJug)));
    }
    add(tried(&|_| output(edition, Ok(Vec::new()))), "no_moves.c", NoMoves { shape }.to_string());
    // Without a checker, the layout is up to the judge's own comparison.
    if options.needs_checker() {
        let folder = match all_rules().all(|it| it.lenient) {
            true => accepted,
            false => tried(&|case| format!("{} \n", right(case).trim_end())),
        };
        add(folder, "trailing_space.cpp", bfs(Some(Slip::TrailingSpace)));
    }
    if !options.problem.groups.is_empty() {
        let fits = |case: Case| case.a.max(case.b) < GRID;
        let folder = tried(&|case| if fits(case) { right(case) } else { String::new() });
        add(folder, "small_grid.cpp", bfs(Some(Slip::SmallGrid)));
    }
    solutions
}

/// The folder for a program whose answer to each case is what `prints` returns. There is none if
/// the tests do not catch the program.
fn folder_of_wrong(
    options: &Options,
    site: Site,
    tests: &[&AnsweredTest],
    prints: &dyn Fn(Case) -> String,
) -> Option<&'static str> {
    let verdicts = Vec::from_iter(tests.iter().map(|it| {
        let output: String = it.test.cases.iter().map(|&case| prints(case)).collect();
        (it.test.group, Some(check(it.input.as_bytes(), output.as_bytes(), it.rules).code()))
    }));
    let worst = verdicts.iter().filter_map(|(_, code)| *code).max()?;
    match options.problem.score(verdicts, Code::Fail) {
        Some(score) if score.score == score.max_score => None,
        Some(score) if score.is_partial() && site.scoring() != Scoring::PassFail => {
            Some("partially_accepted")
        }
        _ if worst == Code::Accepted => None,
        _ if worst == Code::PresentationError && site.has_presentation_verdict() => {
            Some("presentation_error")
        }
        _ => Some("wrong_answer"),
    }
}

fn python_is_fast_enough(options: &Options, tests: &[&AnsweredTest]) -> bool {
    let (seconds, goal) = (options.time_limit().as_secs_f64(), options.problem.rules.goal);
    let is_quick = |it: &&AnsweredTest| {
        let solvable = it.test.cases.iter().filter(|case| case.solvable(goal).is_ok());
        let both_ways = solvable.flat_map(|&case| pourings(case, goal)).flatten();
        both_ways.map(|it| it.moves).sum::<u64>() as f64 <= PYTHON_MOVES_PER_SECOND * seconds
    };
    // The interpreter itself needs time to start, and memory.
    seconds >= 1.0 && options.memory_mib() >= 128 && tests.iter().all(is_quick)
}
