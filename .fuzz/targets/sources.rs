//! What we read in a program and in its crash report: the entry point, the layout of the build,
//! Java's classes, and the line that a report names.

#![no_main]

use jugs::toolkit::build::{Crash, Project, Source};
use jugs::toolkit::process::Ending;
use std::collections::BTreeMap;

#[rustfmt::skip]
const PATHS: [&str; 20] = [
    "a.c", "src/b.c", "inc/a.h", "a.cpp", "A.java", "p/B.java", "a.py", "p/__init__.py", "p/b.py",
    "a.js", "b.js", "a.go", "m/b.go", "go.mod", "src/main.rs", "src/lib.rs", "Cargo.toml", "a.pas",
    "U.pas", "test_a.py",
];

// The input is standard error, and then files. Each starts with `~` and a letter for its path.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.split(|&it| it == b'~');
    let stderr = String::from_utf8_lossy(parts.next().unwrap());
    let files = BTreeMap::from_iter(parts.filter_map(|part| {
        let (&choice, text) = part.split_first()?;
        Some((
            PATHS[usize::from(choice.wrapping_sub(b'a')) % PATHS.len()].to_owned(),
            text.to_vec(),
        ))
    }));
    let has_source = files.keys().any(|it| Project::is_code(it) && !it.ends_with(".h"));
    let project = Project::new(String::new(), "".into(), files.clone().into_iter().collect());
    assert_eq!(project.is_some(), has_source);
    let Some(project) = project else { return };

    let source = Source::new(&project, None);
    for ending in [Ending::Exit(1), Ending::Exit(2), Ending::Exit(3), Ending::Signal(6)] {
        let Some(crash) = Crash::read(&stderr, ending, None, &source.own_files) else { continue };
        assert!(stderr.split('\n').nth(crash.line_of_name).unwrap().contains(&crash.name));
        assert!(crash.place.is_none_or(|it| files.contains_key(it.file.to_str().unwrap())));
    }
});
