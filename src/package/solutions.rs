//! The programs that travel with a package, filed by what the tests make of them.

use super::data::output;
use super::{Settings, Test};
use crate::check::{Code, Rules, check};
use crate::simulator::{Case, Goal, Move};
use crate::solve::{Method, pourings, solve};

/// A program and its verdict.
pub struct Solution {
    pub name: &'static str,
    pub source: String,
    pub verdict: Code,
}

impl Solution {
    /// Its path in a folder of submissions.
    pub fn path(&self) -> String {
        format!("{}/{}", self.verdict.name().replace(' ', "_"), self.name)
    }
}

const BFS: &str = include_str!("solutions/bfs.cpp");

/// CPython makes several times as many, which leaves the margin that judges' tools ask for.
const PYTHON_MOVES_PER_SECOND: f64 = 250_000.0;

/// The reference solution, in C++, and then the others. `untidy` is the judge's verdict on a
/// right answer in the wrong layout.
pub fn solutions(settings: &Settings, tests: &[&Test], untidy: Code) -> Vec<Solution> {
    let rules = settings.rules;
    let aimed = |source: &str| match rules.goal {
        Goal::Either => source.to_owned(),
        Goal::B => source
            .replace("EITHER_JUG = true", "EITHER_JUG = false")
            .replace("EITHER_JUG = True", "EITHER_JUG = False"),
    };
    let mut solutions = Vec::new();
    let mut add = |name, source, verdict| solutions.push(Solution { name, source, verdict });
    add("bfs.cpp", aimed(BFS), Code::Accepted);
    if python_is_fast_enough(settings, tests) {
        add("both_ways.py", aimed(include_str!("solutions/both_ways.py")), Code::Accepted);
    }

    let cycle = include_str!("solutions/cycle.c").to_owned();
    let by = |goal, method| move |case| solve(case, goal, method).unwrap_or_default();
    // A wrong program is left out if no test shows that it is wrong.
    if !rules.shortest && !rules.exact {
        add("cycle.c", cycle, Code::Accepted);
    } else if is_caught(rules, tests, by(Goal::B, Method::Cycle)) {
        add("cycle.c", cycle, Code::WrongAnswer);
    }
    if rules.goal == Goal::B && is_caught(rules, tests, by(Goal::Either, Method::Formula)) {
        let source = format!("// Wrong: it also stops when C is in jug A.\n{BFS}");
        add("either_jug.cpp", source, Code::WrongAnswer);
    }
    if is_caught(rules, tests, |_| Vec::new()) {
        add("no_moves.c", include_str!("solutions/no_moves.c").to_owned(), Code::WrongAnswer);
    }
    // Without a checker, layout is up to the judge.
    if !rules.exact {
        let source = aimed(BFS).replace("\"success\"", "\"success \"");
        let source = format!("// Right moves, but a space after each success.\n{source}");
        add("trailing_space.cpp", source, if rules.lenient { Code::Accepted } else { untidy });
    }
    solutions
}

/// Whether some test rejects the program that gives these moves.
fn is_caught(rules: Rules, tests: &[&Test], moves: impl Fn(Case) -> Vec<Move>) -> bool {
    tests.iter().any(|test| {
        let output = output(test.cases.iter().map(|&case| moves(case)));
        check(test.input.as_bytes(), output.as_bytes(), rules).code() != Code::Accepted
    })
}

fn python_is_fast_enough(settings: &Settings, tests: &[&Test]) -> bool {
    let seconds = settings.time_limit.as_secs_f64();
    let is_quick = |test: &&Test| {
        let both_ways = test.cases.iter().flat_map(|&case| pourings(case, settings.rules.goal));
        let moves: u64 = both_ways.flatten().map(|it| it.moves).sum();
        moves as f64 <= PYTHON_MOVES_PER_SECOND * seconds
    };
    // The interpreter itself needs time to start, and memory.
    seconds >= 1.0 && settings.memory_mib >= 128 && tests.iter().all(is_quick)
}
