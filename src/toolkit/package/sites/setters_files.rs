//! The files that an importer ignores but the setter needs: the solutions, and the problem file
//! with all that it points to. With them a package can be given to `--problem`.

use crate::toolkit::files::{self, FileError};
use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::site::{Scoring, Site};
use crate::toolkit::package::solutions::{Solution, all_our_sources};
use crate::toolkit::package::write::{Package, padded};
use crate::toolkit::problem::{Choices, FILE_NAME, Problem};
use crate::toolkit::process::MIB;
use std::collections::BTreeMap;
use std::io::Read;

/// The setter's own Markdown, without its comments.
pub const STORY: &str = "story.md";

/// DOMjudge does not know the folder `partially_accepted`. It reads the score that it should expect
/// from a comment that starts like this.
const EXPECTED_SCORE: &str = "/* @EXPECTED_SCORE@: ";

pub fn add(contents: &Contents, package: &mut Package) -> anyhow::Result<()> {
    let (files, folder, input_paths) = match contents.site {
        // The uploads for these two judges have no place for extra files.
        Site::Hustoj | Site::Luogu => (&mut package.extras, "", None),
        Site::Hydro => (&mut package.files, "jugs/", Some(&package.input_paths)),
        Site::Qduoj => (&mut package.files, "1/", Some(&package.input_paths)),
        _ => (&mut package.files, "", Some(&package.input_paths)),
    };
    let solutions = if contents.site.is_like_kattis() { "submissions" } else { "solutions" };
    let mut lacks_a_score = false;
    for (path, source) in all_solutions(contents)? {
        lacks_a_score |= path.starts_with("partially_accepted/")
            && !String::from_utf8_lossy(&source).contains("@EXPECTED_SCORE@");
        files.add(format!("{folder}{solutions}/{path}"), source);
    }
    let story = contents.statement.story.as_ref();
    if let Some(story) = story {
        files.add(format!("{folder}{STORY}"), &*story.source);
        files.add_pictures(folder, &contents.statement);
    }

    let mut tests = Vec::new();
    for answered in contents.tests() {
        let path = match input_paths.and_then(|paths| paths.get(&answered.number)) {
            Some(path) => path[folder.len()..].to_owned(),
            None => {
                let name = format!("tests/{}", padded(answered.number, contents.test_count()));
                files.add(format!("{folder}{name}.in"), &*answered.input);
                files.add(format!("{folder}{name}.out"), &*answered.answer);
                name + ".in"
            }
        };
        tests.push((&answered.test, path));
    }
    let output_limit =
        Choices { output_limit: Some(contents.output_mib * MIB), ..Choices::default() };
    let problem = contents.problem.clone().overridden_by(output_limit)?;
    let text = problem.file_for_package(story.map(|_| STORY), Some(solutions), &tests);
    files.add(format!("{folder}{FILE_NAME}"), text);
    if lacks_a_score && contents.site == Site::Domjudge {
        package.step(
            "DOMjudge does not know the folder partially_accepted. So that it can check your own \
             solutions there, give each a comment such as `@EXPECTED_SCORE@: 40`.",
        );
    }
    Ok(())
}

/// The sources that a package of `problem` holds. Each is filed under the verdict or the score that
/// `judge` must give it.
pub fn solutions_of(problem: &Problem) -> anyhow::Result<BTreeMap<String, Vec<u8>>> {
    Ok(all_solutions(&Contents::new(Site::Plain, problem)?)?)
}

/// The setter's solutions and ours, by their paths in a folder of submissions.
fn all_solutions(contents: &Contents) -> Result<BTreeMap<String, Vec<u8>>, FileError> {
    let mut solutions = BTreeMap::new();
    if let Some(folder) = &contents.problem.solutions {
        // If the problem was read from a package, the folder holds our solutions too. They are left
        // out, because their verdict folders were chosen for that package's rules and judge.
        let ours = all_our_sources();
        for file in files::find(folder, |_| true)? {
            let mut source = Vec::new();
            files::open_regular(&file.path)
                .and_then(|mut opened| opened.read_to_end(&mut source))
                .map_err(FileError::at(&file.path))?;
            let path = match file.name.strip_prefix("partially_accepted/") {
                Some(name) if contents.site.scoring() == Scoring::PassFail => {
                    format!("rejected/{name}")
                }
                _ => file.name,
            };
            let program = without_expected_score(&source);
            if !ours.iter().any(|our_source| our_source.as_bytes() == program) {
                solutions.insert(path, source);
            }
        }
    }
    for Solution { folder, name, source, partial_score } in &contents.solutions {
        let mut name = name.to_string();
        while solutions.contains_key(&format!("{folder}/{name}")) {
            name.insert_str(0, "jugs_");
        }
        let source = match partial_score {
            Some(score) if contents.site == Site::Domjudge => {
                format!("{EXPECTED_SCORE}{score}\n */\n{source}")
            }
            _ => source.clone(),
        };
        solutions.insert(format!("{folder}/{name}"), source.into());
    }
    Ok(solutions)
}

/// `source` without the two lines of our comment for DOMjudge, if it starts with them.
fn without_expected_score(source: &[u8]) -> &[u8] {
    match source.starts_with(EXPECTED_SCORE.as_bytes()) {
        true => source.splitn(3, |&byte| byte == b'\n').last().unwrap_or(source),
        false => source,
    }
}
