//! The files that an importer ignores but the setter needs: the solutions, and the problem file
//! with all that it points to. With them a package can be given to `--problem`.

use super::{Scoring, Site, padded};
use crate::toolkit::files::{self, FileError};
use crate::toolkit::package::solutions::{Solution, all_our_sources};
use crate::toolkit::package::{Contents, MIB, Package, PackageError};
use crate::toolkit::problem::{Choices, FILE_NAME};
use std::collections::BTreeMap;
use std::io::Read;

/// The setter's own Markdown, as it was written.
const STORY: &str = "story.md";

pub fn add(site: Site, contents: &Contents, package: &mut Package) -> Result<(), PackageError> {
    let (files, folder, input_paths) = match site {
        // These two uploads have no place for anything else.
        Site::Hustoj | Site::Luogu => (&mut package.extras, "", None),
        Site::Hydro => (&mut package.files, "jugs/", Some(&package.input_paths)),
        Site::Qduoj => (&mut package.files, "1/", Some(&package.input_paths)),
        _ => (&mut package.files, "", Some(&package.input_paths)),
    };
    let problem = &contents.options.problem;
    let solutions = if site.is_like_kattis() { "submissions" } else { "solutions" };
    for (path, source) in all_solutions(site, contents)? {
        files.add(format!("{folder}{solutions}/{path}"), source);
    }
    if let Some(story) = &problem.statement {
        files.add(format!("{folder}{STORY}"), &**story);
    }

    let tests =
        contents.tests().map(|it| match input_paths.and_then(|paths| paths.get(&it.number)) {
            Some(path) => (&it.test, path[folder.len()..].to_owned()),
            None => {
                let name = format!("tests/{}", padded(it.number, contents.test_count()));
                files.add(format!("{folder}{name}.in"), &*it.input);
                files.add(format!("{folder}{name}.out"), &*it.answer);
                (&it.test, name + ".in")
            }
        });
    let tests: Vec<_> = tests.collect();
    let output_limit =
        Choices { output_limit: Some(contents.output_mib * MIB), ..Choices::default() };
    let story = problem.statement.as_ref().map(|_| STORY);
    let text = problem.clone().overridden_by(output_limit)?.file_for_package(
        story,
        Some(solutions),
        &tests,
    );
    files.add(format!("{folder}{FILE_NAME}"), text);
    Ok(())
}

/// The setter's solutions and ours, by their paths in a folder of submissions.
pub fn all_solutions(
    site: Site,
    contents: &Contents,
) -> Result<BTreeMap<String, Vec<u8>>, FileError> {
    let mut solutions = BTreeMap::new();
    if let Some(folder) = &contents.options.problem.solutions {
        // If the problem was read from a package, the folder holds our solutions too. They are left
        // out, because they were filed by the rules and the judge of that package.
        let ours = all_our_sources();
        for file in files::find(folder, |_| true)? {
            let mut source = Vec::new();
            let read =
                files::open_regular(&file.path).and_then(|mut it| it.read_to_end(&mut source));
            read.map_err(FileError::at(&file.path))?;
            let path = match file.name.strip_prefix("partially_accepted/") {
                Some(name) if site.scoring() == Scoring::PassFail => format!("rejected/{name}"),
                _ => file.name,
            };
            if !ours.iter().any(|it| it.as_bytes() == source) {
                solutions.insert(path, source);
            }
        }
    }
    for Solution { folder, name, source } in &contents.solutions {
        let mut name = name.to_string();
        while solutions.contains_key(&format!("{folder}/{name}")) {
            name.insert_str(0, "jugs_");
        }
        solutions.insert(format!("{folder}/{name}"), source.clone().into());
    }
    Ok(solutions)
}
