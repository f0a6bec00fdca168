//! Writing problem files: the first one for a setter, and the one that a package carries.

use super::choices::word;
use super::{Choices, FORMAT, Problem, ProblemTest};
use crate::edition::{Edition, MIB};
use serde::Serialize;
use serde_json::json;

/// The commented file that `jugs-gen init` writes.
pub fn first_file(edition: Edition, seed: u64) -> String {
    let definition = edition.definition();
    let max_total = match definition.input.one_case {
        true => String::new(),
        false => format!(
            "# max-total = {}    # the largest sum of the larger capacities in one test\n",
            definition.max_total
        ),
    };
    format!(
        include_str!("first_file.txt"),
        format = FORMAT,
        edition = edition,
        seed = seed,
        goal = word(&definition.goal),
        shortest = definition.shortest,
        exact = definition.exact,
        max = definition.constraints.max,
        max_cases = definition.max_cases,
        max_total = max_total,
        seconds = definition.time_limit.as_secs(),
        mib = definition.memory_limit / MIB,
    )
}

impl Problem {
    /// The problem file for a package. `statement`, `solutions` and the strings in `tests` are the
    /// paths of the story, the solutions' folder and the inputs, relative to that file's folder.
    ///
    /// It has no seed. If it lists no `tests`, it describes a problem with generated tests.
    pub fn file_for_package(
        &self,
        statement: Option<&str>,
        solutions: Option<&str>,
        tests: &[(&ProblemTest, String)],
    ) -> String {
        // `max-total` may have been raised to fit a heavy test. If the tests are listed, reading
        // the file raises it again. If not, the file must state the raised value.
        let states_totals = tests.is_empty() && self.domain.max_total != self.choices.max_total;
        let choice_lines = |choices: Choices, problem: &Problem| match states_totals {
            true => lines(Choices { max_total: Some(problem.domain.total_limit()), ..choices }),
            false => lines(choices),
        };
        let mut text = format!("# For `--problem`. Judges ignore this file.\nformat = {FORMAT}\n");
        text += &lines(&self.credits);
        text += &lines(json!({"statement": statement, "solutions": solutions}));
        text += &choice_lines(Choices { edition: Some(self.edition()), ..self.choices }, self);
        for group in &self.groups {
            text += "\n[[group]]\n";
            text += &lines(json!({"name": group.name, "points": group.points}));
            text += &choice_lines(group.choices, &group.problem);
        }
        for (test, input) in tests {
            text += "\n[[test]]\n";
            text += &lines(json!({
                "input": input,
                "group": test.group.map(|index| &self.groups[index].name),
                "sample": test.is_sample.then_some(true),
            }));
        }
        text
    }
}

/// A line `KEY = VALUE` for each field that has a value. The values are numbers, booleans and text
/// without control characters, which JSON and TOML spell in the same way.
fn lines(fields: impl Serialize) -> String {
    let fields = json!(fields);
    let given = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    given.map(|(key, value)| format!("{key} = {value}\n")).collect()
}
