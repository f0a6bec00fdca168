//! The order of a project's candidates, which is settled before anything is built.

use itertools::Itertools;
use jugs::toolkit::build::Project;
use std::sync::Arc;

const HELLO: &str = "int main() { puts(\"Hello\"); }";
const READER: &str = "int main() { scanf(\"%d\", &a); }";

fn project(files: &[(&str, &str)]) -> Arc<Project> {
    let files = files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec()));
    Arc::new(Project::new(String::new(), "".into(), files.collect()).unwrap())
}

fn candidates(files: &[(&str, &str)]) -> Vec<String> {
    project(files).candidates().iter().map(ToString::to_string).collect()
}

#[test]
fn entry_points_are_listed_with_the_likeliest_first() {
    let guarded = "if __name__ == '__main__':\n    print(1)\n";
    let java = "public class Jugs { public static void main(String[] a) {} }";
    #[rustfmt::skip]
    let rows: [(&[_], &[_]); 6] = [
        (&[("a.c", HELLO), ("main.c", "int main() {}")], &["main.c", "a.c"]),
        // Reading counts through any number of helpers, but not through another program.
        (&[("a.c", HELLO), ("z.c", "int main() { f(); }"), ("f.c", "void f() { g(); }"),
            ("g.c", "void g() { scanf(); }")], &["z.c", "a.c"]),
        (&[("a.c", HELLO), ("b.c", "int main() { g(); }"),
            ("c.c", "void g() {} int main() { scanf(); }")], &["c.c", "a.c", "b.c"]),
        // A module comes last, even with a demonstration of its own, unless only tests import it.
        (&[("run.py", "import jugs\n"), ("jugs.py", guarded)], &["run.py", "jugs.py"]),
        (&[("jugs.py", "print(1)\n"), ("test_jugs.py", "import jugs\n")], &["jugs.py"]),
        (&[("Jugs.java", java), ("Jugs - Copy.java", &java.replace("{}", "{ }"))], &["Jugs.java"]),
    ];
    for (files, entry_points) in rows {
        assert_eq!(project(files).entry_points(), entry_points, "{files:?}");
    }
}

#[test]
fn a_likely_program_gets_its_other_standards_before_an_unlikely_one_is_built() {
    let order = candidates(&[("a.c", HELLO), ("b.c", READER)]);
    let place = |name: &str| order.iter().position(|candidate| candidate == name).unwrap();
    assert!(place("b.c") == 0 && place("b.c as C++") < place("a.c"), "{order:?}");
}

#[test]
fn a_package_is_imported_by_the_name_of_its_folder() {
    let python =
        [("a.py", "print(1)\n"), ("z.py", "import io2\n"), ("io2/__init__.py", "x = 'pour'\n")];
    assert_eq!(project(&python).entry_points(), ["z.py", "a.py"]);
    let go = [
        ("a/main.go", "package main\nfunc main() {}\n"),
        ("z/main.go", "package main\nimport _ \"hw/jugs\"\nfunc main() {}\n"),
        ("jugs/solve.go", "package jugs\nconst Move = \"pour\"\n"),
    ];
    assert_eq!(project(&go).entry_points(), ["z/main.go", "a/main.go"]);
}

#[test]
fn a_build_has_what_its_headers_use_but_no_test_and_no_other_programs_file() {
    let order = candidates(&[
        ("main.c", "#include \"run.h\"\nint main() { scanf(); run(); }"),
        ("run.h", "static void run() { step(); }"),
        ("step.c", "void step() {}"),
        ("test_step.c", "void check() {}"),
        ("old/main.c", HELLO),
        ("old/unused.c", "void unused() {}"),
    ]);
    assert_eq!(order[0], "main.c + step.c");
    let has_a_stranger = |name: &String| name.contains("test_step") || name.contains("unused");
    assert!(
        !order.iter().filter(|name| name.starts_with("main.c")).any(has_a_stranger),
        "{order:?}"
    );
}

#[test]
fn a_source_is_tried_in_each_language_that_takes_it_and_in_no_other() {
    let candidates = project(&[("a.c", READER)]).candidates();
    let languages = candidates.iter().map(|candidate| candidate.language.name);
    assert_eq!(Vec::from_iter(languages.dedup()), ["C", "C++", "C"]);
}
