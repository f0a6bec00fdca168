//! Our own solutions in a package. Each goes into the folder for the verdict that it gets.
//!
//! No compiler runs at export. Instead we work out what each program prints, and check that.
//! tests/judges runs the programs, and checks that each gets the verdict that its folder names.

use super::data::{AnsweredTest, cycle_moves, needs_checker, output, shortest_moves};
use super::site::{Scoring, Site};
use crate::check::{Code, Rules, check};
use crate::edition::{AnswerFormat, Edition, InputFormat};
use crate::simulator::{Case, Goal, Move};
use crate::solve::pourings;
use crate::toolkit::problem::Problem;
use crate::toolkit::process::MIB;
use askama::Template;

/// One of our programs.
pub struct Solution {
    /// The folder that is named for the program's verdict, such as `accepted`.
    pub folder: &'static str,
    /// The score of a program that earns some of the points, but not all.
    pub partial_score: Option<u32>,
    pub name: &'static str,
    pub source: String,
}

/// A solution's folder and partial score, or `None` if the solution is left out.
type Filing = Option<(&'static str, Option<u32>)>;

/// The speed that the Python solution is assumed to have. CPython is several times faster, which
/// leaves the margin below the time limit that judges' tools ask for.
const PYTHON_MOVES_PER_SECOND: f64 = 250_000.0;

/// The reference solution, which is in C++, and then the others.
pub fn solutions(problem: &Problem, site: Site, tests: &[&AnsweredTest]) -> Vec<Solution> {
    let Rules { edition, goal, .. } = problem.rules;
    let all_rules = || tests.iter().map(|test| test.rules);
    let shape = Shape::of(edition, goal);
    let bfs = |mistake| Bfs { shape, mistake }.to_string();
    let mut solutions = Vec::new();
    let mut add = |filing: Filing, name, source| {
        solutions.extend(filing.map(|(folder, partial_score)| Solution {
            folder,
            partial_score,
            name,
            source,
        }));
    };
    // `tried` gives the folder for a program that is wrong under some rules. Such a program is left
    // out if no test catches it.
    let tried = |prints: &dyn Fn(Case) -> String| folder_of_wrong(problem, site, tests, prints);
    let right = |case| output(edition, shortest_moves(case, goal));
    let accepted = Some(("accepted", None));

    add(accepted, "bfs.cpp", bfs(None));
    let python = accepted.filter(|_| python_is_fast_enough(problem, tests));
    add(python, "both_ways.py", BothWays { shape }.to_string());
    let cycle = match all_rules().any(|rules| rules.shortest || rules.exact) {
        true => tried(&|case| output(edition, cycle_moves(case, goal))),
        false => accepted,
    };
    add(cycle, "cycle.c", Cycle { shape }.to_string());
    if goal == Goal::B {
        let filing = tried(&|case| output(edition, shortest_moves(case, Goal::Either)));
        add(filing, "either_jug.cpp", bfs(Some(Mistake::EitherJug)));
    }
    add(tried(&|_| output(edition, Ok(Vec::new()))), "no_moves.c", NoMoves { shape }.to_string());
    // Without a checker, the layout is up to the judge's own comparison.
    if needs_checker(problem) {
        let filing = match all_rules().all(|rules| rules.lenient) {
            true => accepted,
            false => tried(&|case| format!("{} \n", right(case).trim_end())),
        };
        add(filing, "trailing_space.cpp", bfs(Some(Mistake::TrailingSpace)));
    }
    if !problem.groups.is_empty() {
        let fits = |case: Case| case.a.max(case.b) < GRID;
        let filing = tried(&|case| if fits(case) { right(case) } else { String::new() });
        add(filing, "small_grid.cpp", bfs(Some(Mistake::SmallGrid)));
    }
    solutions
}

/// The folder for a program whose answer to each case is what `prints` returns. There is none if
/// the tests do not catch the program.
fn folder_of_wrong(
    problem: &Problem,
    site: Site,
    tests: &[&AnsweredTest],
    prints: &dyn Fn(Case) -> String,
) -> Filing {
    let verdicts = Vec::from_iter(tests.iter().map(|answered| {
        let output: String = answered.test.cases.iter().map(|&case| prints(case)).collect();
        (
            answered.test.group,
            Some(check(answered.input.as_bytes(), output.as_bytes(), answered.rules).code()),
        )
    }));
    let worst = verdicts.iter().filter_map(|(_, code)| *code).max()?;
    match problem.score(verdicts, Code::Fail) {
        Some(score) if score.score == score.max_score => None,
        Some(score) if score.is_partial() && site.scoring() != Scoring::PassFail => {
            Some(("partially_accepted", Some(score.score)))
        }
        _ if worst == Code::Accepted => None,
        _ if worst == Code::PresentationError && site.has_presentation_verdict() => {
            Some(("presentation_error", None))
        }
        _ => Some(("wrong_answer", None)),
    }
}

fn python_is_fast_enough(problem: &Problem, tests: &[&AnsweredTest]) -> bool {
    let (seconds, goal) = (problem.limits.time.as_secs_f64(), problem.rules.goal);
    let is_quick = |answered: &&AnsweredTest| {
        let solvable = answered.test.cases.iter().filter(|case| case.solvable(goal).is_ok());
        let both_ways = solvable.flat_map(|&case| pourings(case, goal)).flatten();
        both_ways.map(|pouring| pouring.moves).sum::<u64>() as f64
            <= PYTHON_MOVES_PER_SECOND * seconds
    };
    // The interpreter itself needs time to start, and memory.
    seconds >= 1.0 && problem.limits.memory >= 128 * MIB && tests.iter().all(is_quick)
}

/// The side of the grid in [`Mistake::SmallGrid`]. Real submissions have been seen with this size.
const GRID: u32 = 200;

/// What the solutions' templates must know to read and print in the edition's format.
#[derive(Clone, Copy)]
struct Shape {
    input: InputFormat,
    answer: AnswerFormat,
    /// Whether A is never above B.
    is_ordered: bool,
    either_jug: bool,
}

impl Shape {
    fn of(edition: Edition, goal: Goal) -> Shape {
        let definition = edition.definition();
        Shape {
            input: definition.input,
            answer: definition.answer,
            is_ordered: definition.constraints.ordered,
            either_jug: goal == Goal::Either,
        }
    }

    fn spellings(&self) -> [&'static str; 6] {
        Move::ALL.map(|step| self.answer.spelling(step))
    }

    /// What stands between the parts of an answer, as it is written in a string of C or Python.
    fn separator(&self) -> impl std::fmt::Display {
        self.answer.separator.escape_default()
    }
}

/// A mistake that is made on purpose in a copy of the reference solution.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mistake {
    EitherJug,
    TrailingSpace,
    SmallGrid,
}

#[derive(Template)]
#[template(path = "package/solutions/bfs.cpp.txt")]
struct Bfs {
    shape: Shape,
    mistake: Option<Mistake>,
}

impl Bfs {
    /// What the program prints before the line feed that ends an answer.
    fn ending(&self) -> &'static str {
        if self.mistake == Some(Mistake::TrailingSpace) { " " } else { "" }
    }
}

#[derive(Template)]
#[template(path = "package/solutions/both_ways.py.txt")]
struct BothWays {
    shape: Shape,
}

#[derive(Template)]
#[template(path = "package/solutions/cycle.c.txt")]
struct Cycle {
    shape: Shape,
}

#[derive(Template)]
#[template(path = "package/solutions/no_moves.c.txt")]
struct NoMoves {
    shape: Shape,
}

/// Every program that a package of this release can hold, in any edition and under any rules.
pub fn all_our_sources() -> Vec<String> {
    let mut sources = Vec::new();
    for &edition in Edition::ALL {
        for shape in [Goal::Either, Goal::B].map(|goal| Shape::of(edition, goal)) {
            let mistakes =
                [Mistake::EitherJug, Mistake::TrailingSpace, Mistake::SmallGrid].map(Some);
            sources.extend(
                mistakes
                    .into_iter()
                    .chain([None])
                    .map(|mistake| Bfs { shape, mistake }.to_string()),
            );
            sources.push(BothWays { shape }.to_string());
            sources.push(Cycle { shape }.to_string());
            sources.push(NoMoves { shape }.to_string());
        }
    }
    sources
}
