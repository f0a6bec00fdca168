//! The tests of a package: the problem's or the setter's own, each with its answer.

use crate::check::Rules;
use crate::edition::Edition;
use crate::simulator::{Case, CaseError, Goal, Move};
use crate::solve::{Method, answer_text, pourings, shortest, solve};
use crate::text::{AnswerWriter, input_text};
use crate::toolkit::problem::{Problem, ProblemTest};
use crate::toolkit::process::MIB;
use anyhow::{Result, ensure};

/// The limit on the size of all answers. A package is built in memory, and no judge takes so large
/// an upload by default.
const MAX_ANSWERS_MIB: u64 = 1024;
const MAX_TOPIC_LENGTH: usize = 40;

/// A test with its input file and the jury's answer.
pub struct AnsweredTest {
    pub test: ProblemTest,
    /// The test's position among all the tests, from 1.
    pub number: usize,
    /// The rules of its group, or the problem's own if it has no group.
    pub rules: Rules,
    /// What the test is about, if anything, in characters that every judge allows in a file's name.
    pub topic: String,
    pub input: String,
    pub answer: String,
}

/// The moves that a program prints for a case, or why it says that there are none.
pub type Moves = Result<Vec<Move>, CaseError>;

/// The samples and the secret tests, at least one of each. The tests of a group are consecutive.
pub fn answered_tests(problem: &Problem) -> Result<(Vec<AnsweredTest>, Vec<AnsweredTest>)> {
    let tests = problem.tests()?;
    ensure!(
        tests.iter().any(|test| !test.is_sample),
        "the samples hold every case, so none is left for a secret test; raise --max"
    );
    let Rules { edition, goal, .. } = problem.rules;
    let cases = tests.iter().flat_map(|test| &test.cases);
    let moves: u64 = cases.map(|&case| shortest(case, goal).map_or(0, |best| best.moves)).sum();
    ensure!(
        moves * bytes_per_move(edition) <= MAX_ANSWERS_MIB * MIB,
        "the answers would take more than the limit of {MAX_ANSWERS_MIB} MiB; lower --max or \
         --max-total, or use fewer tests"
    );
    let answered = (1..).zip(tests).map(|(number, test)| AnsweredTest {
        number,
        rules: problem.of_group(test.group).rules,
        topic: topic(match test.group {
            Some(_) => test.name.rsplit('/').next().unwrap_or_default(),
            None => &test.name,
        }),
        input: input_text(edition, &test.cases),
        answer: answer_text(edition, goal, &test.cases).expect("a valid case has an answer"),
        test,
    });
    Ok(answered.partition(|answered| answered.test.is_sample))
}

/// Whether the package needs our checker. A judge's own comparison with the answer files is enough
/// only if every test is under the same `--exact` rules.
pub fn needs_checker(problem: &Problem) -> bool {
    !problem.rules.exact || problem.groups_differ_in_rules()
}

/// The most bytes that one move adds to an output, even with CRLF.
pub fn bytes_per_move(edition: Edition) -> u64 {
    let spellings = edition.definition().answer.moves.into_iter().flatten();
    spellings.map(|spelling| (spelling.len() + "\r\n".len()) as u64).max().unwrap_or(0)
}

/// The jury's moves.
pub fn shortest_moves(case: Case, goal: Goal) -> Moves {
    solve(case, goal, Method::Formula)
}

/// Pouring from A into B until B holds C or, if C does not fit in B, until A does.
pub fn cycle_moves(case: Case, goal: Goal) -> Moves {
    case.solvable(goal)?;
    let [from_a, _] = pourings(case, if case.c > case.b { goal } else { Goal::B });
    Ok(from_a.into_iter().flat_map(|pouring| pouring.iter(case)).collect())
}

/// The answer to one case, in the format of `edition`.
pub fn output(edition: Edition, moves: Moves) -> String {
    let mut bytes = Vec::new();
    let mut writer = AnswerWriter::for_edition(&mut bytes, edition);
    let written = writer.outcome(moves.as_deref().map_err(|&why| why));
    written.and_then(|()| writer.flush()).expect("a valid case has an answer");
    String::from_utf8(bytes).expect("answers are ASCII")
}

/// The words of a test's name, without the leading folders and numbers that only serve to sort it.
fn topic(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let sorts = |word: &&str| {
        matches!(*word, "data" | "secret") || word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let words: Vec<_> = words.filter(|word| !word.is_empty()).skip_while(sorts).collect();
    let mut topic = words.join("-");
    topic.truncate(MAX_TOPIC_LENGTH);
    topic.trim_end_matches('-').to_owned()
}
