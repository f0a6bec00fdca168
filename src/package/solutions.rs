//! The programs that travel with a package, filed by what the tests make of them.

use super::Test;
use crate::check::{Code, Rules, check};
use crate::simulator::{Goal, Move};
use crate::solve::{Method, solve};
use crate::text::AnswerWriter;

/// A program and its verdict.
pub struct Solution {
    pub name: &'static str,
    pub source: String,
    pub accepted: bool,
}

impl Solution {
    /// Its path in a folder of submissions.
    pub fn path(&self) -> String {
        format!("{}/{}", if self.accepted { "accepted" } else { "wrong_answer" }, self.name)
    }
}

const BFS: &str = include_str!("solutions/bfs.cpp");

/// The reference solution, in C++, and then the others.
pub fn solutions(rules: Rules, tests: &[&Test]) -> Vec<Solution> {
    let aimed = |source: &str| match rules.goal {
        Goal::Either => source.to_owned(),
        Goal::B => source
            .replace("EITHER_JUG = true", "EITHER_JUG = false")
            .replace("EITHER_JUG = True", "EITHER_JUG = False"),
    };
    let mut solutions = Vec::new();
    let mut add = |name, source, accepted| solutions.push(Solution { name, source, accepted });
    add("bfs.cpp", aimed(BFS), true);
    add("both_ways.py", aimed(include_str!("solutions/both_ways.py")), true);

    let passes = |method| tests.iter().all(|test| accepts(rules, test, method));
    let cycle_passes = passes(Some((Goal::B, Method::Cycle)));
    // A longer answer is not right under these rules just because no test shows it.
    if !(cycle_passes && (rules.shortest || rules.exact)) {
        add("cycle.c", include_str!("solutions/cycle.c").to_owned(), cycle_passes);
    }
    if rules.goal == Goal::B && !passes(Some((Goal::Either, Method::Formula))) {
        add("either_jug.cpp", format!("// Wrong: stops when C is in jug A.\n{BFS}"), false);
    }
    if !passes(None) {
        add("no_moves.c", include_str!("solutions/no_moves.c").to_owned(), false);
    }
    solutions
}

/// Whether `test` accepts the answers of a method, or without one no moves at all.
fn accepts(rules: Rules, test: &Test, method: Option<(Goal, Method)>) -> bool {
    let output = answers(test.cases.iter().map(|&case| {
        method.and_then(|(goal, method)| solve(case, goal, method).ok()).unwrap_or_default()
    }));
    check(test.input.as_bytes(), output.as_bytes(), rules).code() == Code::Accepted
}

/// The output that gives each list of moves, with its `success`.
pub fn answers(lists: impl IntoIterator<Item = Vec<Move>>) -> String {
    let mut bytes = Vec::new();
    let mut writer = AnswerWriter::new(&mut bytes);
    let written = lists.into_iter().try_for_each(|moves| writer.answer(&moves));
    written.and_then(|()| writer.flush()).expect("a vector takes every write");
    String::from_utf8(bytes).expect("instructions are ASCII")
}
