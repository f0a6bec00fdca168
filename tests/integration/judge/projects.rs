//! Programs of several files, under `--project`.

#![cfg(target_os = "linux")]

use crate::support::command::CHECK;
use crate::support::course::{class, files, unpack, uploads};
use crate::support::programs::{ANSWER, Judged, Lab, ran};
use std::fs;

/// Each right student of the made-up class who writes in `language` is accepted.
fn builds_every_shape(language: &str) {
    let Some(lab) = Lab::new(language) else { return };
    let students = class()
        .into_iter()
        .filter(|student| student.language == language && student.score == Some(100));
    let projects = students.map(|student| {
        unpack(&lab, &student.name, &student.uploads);
        format!("--project '{}' ", student.name)
    });
    let results = Judged::all(&lab.judge(&(String::from_iter(projects) + "--tests one.in --json")));
    assert!(results.len() >= 2);
    results.iter().for_each(|result| assert_eq!(result.is("AC").text("language"), language));
}

macro_rules! shapes {
    ($($test:ident: $language:literal),*) => {
        $(#[test] fn $test() { builds_every_shape($language) })*
    };
}
shapes!(c: "C", c_plus_plus: "C++", rust: "Rust", python: "Python", java: "Java", go: "Go", javascript: "JavaScript", pascal: "Pascal");

#[test]
fn the_chosen_entry_point_is_named_only_if_there_was_a_choice() {
    let Some(lab) = Lab::new("Python") else { return };
    unpack(&lab, ".", &[uploads(8), uploads(9)].concat());
    let chosen = "1 test passed; the result is that of work/jugs.py; not tried: work/main.py";
    assert_eq!(lab.result("--project work.tar.gz").text("message"), chosen);
    assert_eq!(lab.result("--project jugs-1.0.zip").text("message"), "1 test passed");
}

#[test]
fn errors_name_the_students_own_files_and_lines() {
    let Some(lab) = Lab::new("C") else { return };
    unpack(&lab, "c", &uploads(24));
    let result = lab.result("--project c");
    assert!(result.is("CE").text("message").starts_with("src/jug.c:2:"), "{result:?}");

    let Some(lab) = Lab::new("Java") else { return };
    lab.write(
        "j/App.java",
        "package p; public class App { public static void main(String[] a) { Jug.f(0); } }",
    );
    lab.write(
        "j/lib/Jug (1).java",
        "package p;\npublic class Jug { static int f(int x) { return 1 / x; } }",
    );
    let result = lab.result("--project j");
    result.is("RE").is_diagnosed(&["exception, Jug (1).java:2"]);
    assert_eq!(result.0["diagnoses"][0]["source_file"], "j/lib/Jug (1).java");
}

#[test]
fn stress_takes_a_project_and_says_how_to_repeat_it() {
    let Some(lab) = Lab::new("Python") else { return };
    unpack(&lab, "hw", &uploads(23));
    let mut stress = lab.process(CHECK);
    stress.args("stress --project hw --seed 1 --max 21 --no-diagnose".split(' '));
    ran(stress).exits(1).prints("on 1 21 1").prints("--project hw");
}

#[test]
fn a_changed_header_is_built_again() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("p/main.c", "#include <stdio.h>\n#include \"text.h\"\nint main() { printf(TEXT); }");
    lab.write("p/text.h", "#define TEXT \"success\\n\"").result("--project p").is("WA");
    lab.write("p/text.h", format!("#define TEXT \"{ANSWER}\"")).result("--project p").is("AC");
}

#[test]
fn a_project_without_a_source_says_what_it_has() {
    let Some(lab) = Lab::new("C") else { return };
    unpack(&lab, "p", &files([("a.cpp.txt", b""), ("venv/lib/b.py", b"")]));
    lab.judge("--project p")
        .exits(3)
        .tells("nothing to run in p: no source file")
        .tells("found: a.cpp.txt; left out: venv");
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_precompiled_header_changes_nothing_about_what_compiles() {
    let Some(lab) = Lab::new("C++") else { return };
    let (lab, header) = (lab.with_own_cache(), "#include <bits/stdc++.h>\n");
    let main = format!("signed main() {{ printf(\"{ANSWER}\"); }}");
    let mut sources =
        Vec::from_iter((0..4).map(|number| format!("/* {number} */ // a comment\n{header}{main}")));
    sources.push(format!("{header}{header}#define int long long\n{main}"));
    sources.push(format!("{header}int main() {{ return missing; }}"));
    sources.push(format!("// The next line is part of this comment. \\\n{header}{main}"));
    sources
        .push(format!("#define NDEBUG\n{header}{}", main.replace("printf", "assert(0); printf")));
    sources
        .iter()
        .enumerate()
        .for_each(|(at, source)| _ = lab.write(&format!("class/{at}.cpp"), source));
    let results = Judged::all(&lab.judge("class --tests one.in --json --jobs 1 --no-diagnose"));
    let verdicts = Vec::from_iter(results.iter().map(|result| result.text("verdict")));
    assert_eq!(verdicts, ["AC", "AC", "AC", "AC", "AC", "CE", "CE", "AC"]);
    assert!(!results[5].text("compiler_output").contains("everything.h"));

    let builds = fs::read_dir(lab.path("cache/jugs/builds")).unwrap();
    let lists =
        builds.map(|build| fs::read_to_string(build.unwrap().path().join("headers.d")).unwrap());
    // The header's own list names it too.
    assert_eq!(
        lists.filter(|list| list.contains("everything.h") && list.contains("stdio.h")).count(),
        1 + 5
    );
}
