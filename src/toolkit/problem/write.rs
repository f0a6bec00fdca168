//! Writing problem files: the first one for a setter, and the one that a package carries.

use super::read::FORMAT;
use super::table::word;
use super::{Choices, Problem, ProblemTest};
use crate::edition::Edition;
use crate::toolkit::process::MIB;

/// The commented file that `jugs-gen init` writes. As it is, it gives the edition's default
/// problem.
pub fn first_file(edition: Edition) -> String {
    let definition = edition.definition();
    format!(
        include_str!("first_file.txt"),
        format = FORMAT,
        edition = edition,
        goal = word(&definition.goal),
        shortest = definition.shortest,
        exact = definition.exact,
        lenient = definition.lenient,
        max = definition.constraints.max,
        max_cases = definition.max_cases,
        seconds = definition.time_limit.as_secs(),
        mib = definition.memory_limit / MIB,
    )
}

impl Problem {
    /// The problem file for a package that holds the setter's `statement`, the folder `solutions`
    /// and the input of each of the `tests` at these paths, which start at that file's folder.
    ///
    /// It lists the tests and leaves out the seed, from which anyone could make the secret tests.
    pub fn file_for_package(
        &self,
        statement: Option<&str>,
        solutions: Option<&str>,
        tests: &[(&ProblemTest, String)],
    ) -> String {
        let credits = &self.credits;
        let mut text = format!("# For `--problem`. Judges ignore this file.\nformat = {FORMAT}\n");
        text += &lines([
            ("title", credits.title.as_ref().map(|it| quoted(it.as_str()))),
            ("author", credits.author.as_ref().map(|it| quoted(it.as_str()))),
            ("language", credits.language.map(|it| quoted(&word(&it)))),
            ("license", credits.license.map(|it| quoted(&word(&it)))),
            ("statement", statement.map(quoted)),
            ("solutions", solutions.map(quoted)),
        ]);
        text += &keys(Choices { edition: Some(self.edition()), ..self.choices });
        for group in &self.groups {
            text += &format!(
                "\n[[group]]\nname = {}\npoints = {}\n",
                quoted(&group.name),
                group.points
            );
            text += &keys(group.choices);
        }
        for (test, input) in tests {
            text += "\n[[test]]\n";
            text += &lines([
                ("input", Some(quoted(input))),
                ("group", test.group.map(|index| quoted(&self.groups[index].name))),
                ("sample", test.is_sample.then(|| "true".to_owned())),
            ]);
        }
        text
    }
}

/// A line for each choice that was made, except the seed.
fn keys(choices: Choices) -> String {
    let size = |bytes: u64| match bytes % MIB {
        0 => format!("\"{}M\"", bytes / MIB),
        _ => format!("\"{bytes}B\""),
    };
    lines([
        ("edition", choices.edition.map(|it| quoted(&word(&it)))),
        ("goal", choices.goal.map(|it| quoted(&word(&it)))),
        ("shortest", choices.shortest.map(|it| it.to_string())),
        ("exact", choices.exact.map(|it| it.to_string())),
        ("lenient", choices.lenient.map(|it| it.to_string())),
        ("max", choices.max.map(|it| it.to_string())),
        ("allow-zero", choices.allow_zero.map(|it| it.to_string())),
        ("tie-free", choices.tie_free.map(|it| it.to_string())),
        ("max-cases", choices.max_cases.map(|it| it.to_string())),
        (
            "time-limit",
            choices.time_limit.map(|it| format!("\"{}\"", humantime::format_duration(it))),
        ),
        ("memory-limit", choices.memory_limit.map(size)),
        ("output-limit", choices.output_limit.map(size)),
    ])
}

fn lines(entries: impl IntoIterator<Item = (&'static str, Option<String>)>) -> String {
    entries.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

/// `text` as a TOML string. It has no control characters, so its JSON form is valid TOML.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
