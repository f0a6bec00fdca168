//! Files with which a judge's tools test the validator and the checker. The Rust validator and
//! checker say on which side each belongs, so they follow the rules.

use super::data::{best_moves, output};
use super::{Contents, Settings};
use crate::check::{Code, check};
use crate::generate::{Domain, validate};
use crate::simulator::{Case, Goal, Move};
use crate::solve::{Method, shortest_of_solvable, solve};
use crate::text::{SUCCESS, case_file};

/// Above this, a file with one case too many is not worth its size.
const MAX_REPEATS: usize = 10_000;

/// An output, and whether the checker must accept it.
pub struct OutputTest {
    pub name: &'static str,
    pub input: String,
    pub answer: String,
    pub output: String,
    pub valid: bool,
}

/// Inputs that the validator must reject, by name.
pub fn invalid_inputs(contents: &Contents) -> Vec<(&'static str, String)> {
    let Settings { domain, max_cases, .. } = *contents.settings;
    let case = contents.example;
    let (a, b, c) = (case.a(), case.b(), case.c());
    let mut inputs = vec![
        ("a-is-zero", "0 1 1\n".to_owned()),
        ("a-above-b", "2 1 1\n".to_owned()),
        ("b-above-limit", format!("1 {} 1\n", domain.max + 1)),
        ("c-is-zero", format!("{a} {b} 0\n")),
        ("c-above-b", format!("{a} {b} {}\n", b + 1)),
        ("c-is-negative", format!("{a} {b} -1\n")),
        ("common-factor", "2 2 2\n".to_owned()),
        ("overflow", format!("{a} {b} {}\n", u128::from(c) + (1 << 64))),
        ("two-numbers", format!("{a} {b}\n")),
        ("four-numbers", format!("{case} 1\n")),
        ("case-count", format!("1\n{case}\n")),
        ("terminator", format!("{case}\n0 0 0\n")),
        ("leading-zero", format!("0{case}\n")),
        ("double-space", format!("{a}  {b} {c}\n")),
        ("blank-line", format!("{case}\n\n{case}\n")),
    ];
    inputs.extend(
        first_tie(Domain { tie_free: false, ..domain }).map(|it| ("tie", case_file(&[it]))),
    );
    if max_cases <= MAX_REPEATS {
        inputs.push(("too-many-cases", case_file(&vec![case; max_cases + 1])));
    }
    inputs.retain(|(_, input)| validate(input.as_bytes(), domain, Some(max_cases)).is_err());
    inputs
}

/// Right and wrong outputs that differ from the jury's answer.
pub fn outputs(contents: &Contents) -> Vec<OutputTest> {
    let Settings { rules, domain, .. } = *contents.settings;
    let answer_to = |case| output([best_moves(case, rules.goal)]);
    let case = contents.example;
    let answer = answer_to(case);
    let mut outputs = vec![
        ("move-that-changes-nothing", case, format!("{}\n{answer}", Move::EmptyA)),
        ("no-moves", case, format!("{SUCCESS}\n")),
        ("water-thrown-away", case, answer.replace(SUCCESS, "empty A\nempty B\nsuccess")),
        ("success-missing", case, answer.replace("success\n", "")),
        ("success-doubled", case, format!("{answer}{SUCCESS}\n")),
        ("unknown-instruction", case, format!("fill C\n{answer}")),
        ("input-echoed", case, format!("{case}\n{answer}")),
        ("upper-case", case, answer.to_uppercase()),
        ("trailing-spaces", case, answer.replace('\n', " \n")),
        ("blank-first-line", case, format!("\n{answer}")),
    ];
    let cycle = solve(case, Goal::B, Method::Cycle).into_iter();
    outputs.extend(cycle.map(|moves| ("pours-from-a", case, output([moves]))));
    let in_a = domain.up_to(5).cases().find(|it| it.c() == it.a() && it.a() < it.b());
    outputs.extend(in_a.map(|it| ("ends-in-jug-a", it, output([vec![Move::FillA]]))));
    outputs.extend(first_tie(domain).map(|it| ("other-shortest", it, from_b(it, rules.goal))));

    let tests = outputs.into_iter().map(|(name, case, output)| {
        let input = case_file(&[case]);
        let valid = check(input.as_bytes(), output.as_bytes(), rules).code() == Code::Accepted;
        OutputTest { name, input, answer: answer_to(case), output, valid }
    });
    tests.filter(|test| test.output != test.answer).collect()
}

fn first_tie(domain: Domain) -> Option<Case> {
    domain.up_to(10).cases().find(|&case| shortest_of_solvable(case, domain.goal).tied)
}

/// The output that pours from B into A.
fn from_b(case: Case, goal: Goal) -> String {
    let [_, from_b] = crate::solve::pourings(case, goal);
    output(from_b.map(|pouring| pouring.iter(case).collect()))
}
