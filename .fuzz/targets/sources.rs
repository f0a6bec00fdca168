//! What we read in a program and in its crash report: the entry point, the layout of the build,
//! Java's classes, and the line that a report names.

#![no_main]

use jugs::toolkit::build::{LANGUAGES, Project};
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
    let mut parts = data.split(|&byte| byte == b'~');
    let stderr = String::from_utf8_lossy(parts.next().unwrap());
    let files = BTreeMap::from_iter(parts.filter_map(|part| {
        let (&choice, text) = part.split_first()?;
        Some((
            PATHS[usize::from(choice.wrapping_sub(b'a')) % PATHS.len()].to_owned(),
            text.to_vec(),
        ))
    }));
    let has_source = files.keys().any(|path| Project::is_code(path) && !path.ends_with(".h"));
    let project = Project::new(String::new(), "".into(), files.clone().into_iter().collect());
    assert_eq!(project.is_some(), has_source);
    let Some(project) = project else { return };

    let candidates = std::sync::Arc::new(project).candidates();
    assert!(!candidates.is_empty());
    for candidate in &candidates[..candidates.len().min(8)] {
        let layout = candidate.layout(None);
        assert_eq!(layout.entry().own_path, candidate.entry());
        assert!(layout.files.iter().all(|file| stays_inside(&file.path)));

        let own_files = candidate.own_files(&layout);
        for ending in [Ending::Exit(1), Ending::Exit(2), Ending::Exit(3), Ending::Signal(6)] {
            let mut forms = LANGUAGES.iter().flat_map(|language| language.crashes);
            let Some(crash) = forms.find_map(|form| form.read(&stderr, ending, &own_files)) else {
                continue;
            };
            assert!(stderr.split('\n').nth(crash.line_of_name).unwrap().contains(&crash.name));
            assert!(crash.place.is_none_or(|line| files.contains_key(line.file.to_str().unwrap())));
        }
    }
});

fn stays_inside(path: &str) -> bool {
    let step = |depth: usize, part| match part {
        "" | "." => Some(depth),
        ".." => depth.checked_sub(1),
        _ => Some(depth + 1),
    };
    !path.starts_with('/') && !path.contains('\0') && path.split('/').try_fold(0, step).is_some()
}
