//! Files with which a judge's tools test the validator and the checker. The Rust validator and
//! checker decide whether each is valid, so the files follow the edition and the rules.

use super::contents::Contents;
use super::data::{cycle_moves, output, shortest_moves};
use crate::check::{Code, Rules, check};
use crate::generate::{Domain, validate};
use crate::simulator::{Case, Move};
use crate::solve::{pourings, shortest};
use crate::text::input_text;
use crate::toolkit::problem::Problem;
use itertools::Itertools;

/// An input that breaks a size limit is left out if it needs more than about this many cases.
const MAX_REPEATS: usize = 10_000;

/// An output, and whether the checker must accept it.
pub struct OutputTest {
    pub name: &'static str,
    pub input: String,
    pub answer: String,
    pub output: String,
    pub valid: bool,
}

/// Whether `input` is the text of a test in some group. Such a test follows its group's settings,
/// which may differ from the problem's.
fn is_in_a_group(contents: &Contents, input: &str) -> bool {
    contents.tests().any(|answered| answered.test.group.is_some() && answered.input == input)
}

/// Inputs that the validator must reject, by name.
pub fn invalid_inputs(contents: &Contents) -> Vec<(&'static str, String)> {
    let Problem { domain, max_cases, .. } = *contents.problem;
    let domain = Domain { max_total: Some(domain.total_limit()), ..domain };
    let format = domain.edition.definition().input;
    let count_line = if format.counted { "1\n" } else { "" };
    let one_case = |numbers: &[i128]| {
        format!("{count_line}{}\n", numbers.iter().join(&format.separator.to_string()))
    };
    let case = contents.example;
    let [a, b, c, max] = [case.a, case.b, case.c, domain.max].map(i128::from);
    let valid = one_case(&[a, b, c]);
    let mut inputs = vec![
        ("a-is-zero", one_case(&[0, 1, 1])),
        ("a-above-b", one_case(&[2, 1, 1])),
        ("a-above-limit", one_case(&[max + 1, 1, 1])),
        ("b-above-limit", one_case(&[1, max + 1, 1])),
        ("c-is-zero", one_case(&[a, b, 0])),
        ("c-above-both", one_case(&[a, b, a.max(b) + 1])),
        ("c-above-limit", one_case(&[a, b, max + 1])),
        ("c-is-negative", one_case(&[a, b, -1])),
        ("common-factor", one_case(&[2, 2, 2])),
        ("overflow", one_case(&[a, b, c + (1 << 64)])),
        ("two-numbers", one_case(&[a, b])),
        ("four-numbers", one_case(&[a, b, c, 1])),
        ("extra-count", format!("1\n{valid}")),
        ("terminator", format!("{valid}0 0 0\n")),
        ("leading-zero", format!("0{valid}")),
        ("double-space", format!("{count_line}{a}  {b} {c}\n")),
        ("blank-line", format!("{valid}\n")),
    ];
    let tie = first_tie(Domain { tie_free: false, ..domain });
    inputs.extend(tie.map(|tie| ("tie", input_text(domain.edition, &[tie]))));
    if max_cases <= MAX_REPEATS {
        inputs.push(("too-many-cases", input_text(domain.edition, &vec![case; max_cases + 1])));
    }
    if let Some(largest) =
        domain.cases_of_size(domain.max).find(|case| case.a.max(case.b) == domain.max)
    {
        let too_many = (domain.total_limit() / u64::from(domain.max)).saturating_add(1);
        if too_many <= max_cases.min(MAX_REPEATS) as u64 {
            let cases = vec![largest; too_many as usize];
            inputs.push(("total-above-limit", input_text(domain.edition, &cases)));
        }
    }
    inputs.retain(|(_, input)| {
        validate(input.as_bytes(), domain, Some(max_cases)).is_err()
            && !is_in_a_group(contents, input)
    });
    inputs
}

/// Right and wrong outputs that differ from the jury's answer.
pub fn outputs(contents: &Contents) -> Vec<OutputTest> {
    let Problem { rules, domain, .. } = *contents.problem;
    let Rules { edition, goal, .. } = rules;
    let answer_to = |case| output(edition, shortest_moves(case, goal));
    let playing = |parts: &[&[Move]]| output(edition, Ok(parts.concat()));
    let case = contents.example;
    let (answer, moves) = (answer_to(case), shortest_moves(case, goal).unwrap_or_default());
    let all_but_the_last_word =
        answer.trim_end().trim_end_matches(|letter: char| !letter.is_whitespace());
    let mut outputs = vec![
        ("move-that-changes-nothing", case, playing(&[&[Move::EmptyA], &moves])),
        ("no-moves", case, playing(&[])),
        ("water-thrown-away", case, playing(&[&moves, &[Move::EmptyA, Move::EmptyB]])),
        ("last-word-missing", case, format!("{}\n", all_but_the_last_word.trim_end())),
        ("answer-doubled", case, answer.repeat(2)),
        ("unknown-instruction", case, format!("fill C\n{answer}")),
        ("input-echoed", case, format!("{case}\n{answer}")),
        ("upper-case", case, answer.to_uppercase()),
        ("lower-case", case, answer.to_lowercase()),
        ("trailing-spaces", case, answer.lines().map(|line| format!("{line} \n")).collect()),
        ("blank-first-line", case, format!("\n{answer}")),
        ("pours-from-a", case, output(edition, cycle_moves(case, goal))),
    ];
    let small = || domain.up_to(5).cases();
    let in_a = small().find(|case| case.c == case.a && case.a < case.b);
    outputs.extend(in_a.map(|case| ("ends-in-jug-a", case, playing(&[&[Move::FillA]]))));
    if let Some(tie) = first_tie(domain) {
        let [_, from_b] = pourings(tie, goal);
        let moves = Vec::from_iter(from_b.into_iter().flat_map(|pouring| pouring.iter(tie)));
        outputs.push(("other-shortest", tie, playing(&[&moves])));
    }
    if let Some(unsolvable) = small().find(|case| case.solvable(goal).is_err()) {
        outputs.push(("false-impossible", case, answer_to(unsolvable)));
        outputs.push(("missed-impossible", unsolvable, playing(&[&[Move::FillA]])));
    }

    let tests = outputs.into_iter().map(|(name, case, output)| {
        let input = input_text(edition, &[case]);
        let valid = check(input.as_bytes(), output.as_bytes(), rules).code() == Code::Accepted;
        OutputTest { name, input, answer: answer_to(case), output, valid }
    });
    // Where only a count is printed, several of the outputs come out the same.
    tests
        .filter(|test| test.output != test.answer && !is_in_a_group(contents, &test.input))
        .unique_by(|test| (test.input.clone(), test.output.clone()))
        .collect()
}

fn first_tie(domain: Domain) -> Option<Case> {
    domain.up_to(10).cases().find(|&case| shortest(case, domain.goal).is_ok_and(|best| best.tied))
}
