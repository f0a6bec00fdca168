//! The source of our own solutions. Each template reads and prints in the format of any edition.

use crate::edition::{AnswerFormat, Edition, InputFormat};
use crate::simulator::{Goal, Move};
use askama::Template;

/// The side of the grid in [`Slip::SmallGrid`]. Real submissions have been seen with this size.
pub const GRID: u32 = 200;

/// What a program must know about the problem.
#[derive(Clone, Copy)]
pub struct Shape {
    input: InputFormat,
    answer: AnswerFormat,
    /// Whether A is never above B.
    is_ordered: bool,
    either_jug: bool,
}

impl Shape {
    pub fn of(edition: Edition, goal: Goal) -> Shape {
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
pub enum Slip {
    EitherJug,
    TrailingSpace,
    SmallGrid,
}

#[derive(Template)]
#[template(path = "package/solutions/bfs.cpp.txt")]
pub struct Bfs {
    pub shape: Shape,
    pub slip: Option<Slip>,
}

impl Bfs {
    /// What the program prints before the line feed that ends an answer.
    fn ending(&self) -> &'static str {
        if self.slip == Some(Slip::TrailingSpace) { " " } else { "" }
    }
}

#[derive(Template)]
#[template(path = "package/solutions/both_ways.py.txt")]
pub struct BothWays {
    pub shape: Shape,
}

#[derive(Template)]
#[template(path = "package/solutions/cycle.c.txt")]
pub struct Cycle {
    pub shape: Shape,
}

#[derive(Template)]
#[template(path = "package/solutions/no_moves.c.txt")]
pub struct NoMoves {
    pub shape: Shape,
}

/// Every program that a package of this release can hold, in any edition and under any rules.
pub fn all_our_sources() -> Vec<String> {
    let mut sources = Vec::new();
    for &edition in Edition::ALL {
        for shape in [Goal::Either, Goal::B].map(|goal| Shape::of(edition, goal)) {
            let slips = [Slip::EitherJug, Slip::TrailingSpace, Slip::SmallGrid].map(Some);
            sources.extend(
                slips.into_iter().chain([None]).map(|slip| Bfs { shape, slip }.to_string()),
            );
            sources.push(BothWays { shape }.to_string());
            sources.push(Cycle { shape }.to_string());
            sources.push(NoMoves { shape }.to_string());
        }
    }
    sources
}
