//! The tests of a package: the problem's or the setter's own, each with its answer.

use super::{MIB, Options, PackageError};
use crate::check::Rules;
use crate::edition::Edition;
use crate::simulator::{Case, CaseError, Goal, Move};
use crate::solve::{Method, answer_text, pourings, shortest, solve};
use crate::text::{AnswerWriter, input_text};
use crate::toolkit::problem::ProblemTest;

/// A package is put together in memory, and no judge takes an upload of this size by default.
const MAX_ANSWERS_MIB: u64 = 1024;
const MAX_TOPIC_LENGTH: usize = 40;

/// A test with its input file and the jury's answer.
pub struct AnsweredTest {
    pub test: ProblemTest,
    /// Its place among all the tests, from 1.
    pub number: usize,
    /// The rules of its group, or the problem's own if it has no group.
    pub rules: Rules,
    /// What it is about, in characters that every judge allows in a file's name. It may be empty.
    pub topic: String,
    pub input: String,
    pub answer: String,
}

/// The moves that a program prints for a case, or why it says that there are none.
pub type Moves = Result<Vec<Move>, CaseError>;

/// The samples and the secret tests, of each at least one. The tests of a group stand together.
pub fn gather(options: &Options) -> Result<(Vec<AnsweredTest>, Vec<AnsweredTest>), PackageError> {
    let problem = &options.problem;
    let tests = problem.tests()?;
    if tests.iter().all(|test| test.is_sample) {
        return Err(PackageError::TooFewCases);
    }
    let Rules { edition, goal, .. } = problem.rules;
    let cases = tests.iter().flat_map(|it| &it.cases);
    let moves: u64 = cases.map(|&case| shortest(case, goal).map_or(0, |it| it.moves)).sum();
    if moves * bytes_per_move(edition) > MAX_ANSWERS_MIB * MIB {
        return Err(PackageError::TooLarge(MAX_ANSWERS_MIB));
    }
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
    Ok(answered.partition(|it| it.test.is_sample))
}

/// The most that one move adds to an output, even with CRLF.
pub fn bytes_per_move(edition: Edition) -> u64 {
    let spellings = edition.definition().answer.moves.into_iter().flatten();
    spellings.map(|it| (it.len() + "\r\n".len()) as u64).max().unwrap_or(0)
}

/// The jury's moves.
pub fn shortest_moves(case: Case, goal: Goal) -> Moves {
    solve(case, goal, Method::Formula)
}

/// Pouring from A into B until B holds C or, if C does not fit in B, until A does.
pub fn cycle_moves(case: Case, goal: Goal) -> Moves {
    case.solvable(goal)?;
    let [from_a, _] = pourings(case, if case.c > case.b { goal } else { Goal::B });
    Ok(from_a.into_iter().flat_map(|it| it.iter(case)).collect())
}

/// The answer to one case, in the format of `edition`.
pub fn output(edition: Edition, moves: Moves) -> String {
    let mut bytes = Vec::new();
    let mut writer = AnswerWriter::for_edition(&mut bytes, edition);
    let written = writer.outcome(moves.as_deref().map_err(|&why| why));
    written.and_then(|()| writer.flush()).expect("a valid case has an answer");
    String::from_utf8(bytes).expect("answers are ASCII")
}

/// The words of a name, without the folders and numbers that only sort it.
fn topic(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric());
    let sorts = |word: &&str| {
        matches!(*word, "data" | "secret") || word.bytes().all(|it| it.is_ascii_digit())
    };
    let words: Vec<_> = words.filter(|word| !word.is_empty()).skip_while(sorts).collect();
    let mut topic = words.join("-");
    topic.truncate(MAX_TOPIC_LENGTH);
    topic.trim_end_matches('-').to_owned()
}
