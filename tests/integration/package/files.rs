//! `jugs-gen package`: a setter's own tests, bad flags, and what happens to files.

use super::support::{GROUPS, below, export, with_problem};
use crate::support::command::{Folder, GEN};

#[test]
fn own_tests_are_normalised_and_answered_anew() {
    let folder = Folder::new();
    folder.write("t/Big one #2.IN", "\u{feff}A,B,C\r\n2,7,5\r\n,,\r\n2,7,4");
    folder.write("t/Big one #2.ans", "wrong\n").write("t/secret/07.in", "1 2 2\n");
    folder.write("t/sample1.in", "3 5 3\n").write("t/oversampled.in", "1 1 1\n");
    folder
        .run(GEN, "package kattis --out p --tests t")
        .exits(0)
        .prints("1 sample and 3 secret tests");
    assert_eq!(folder.read("p/data/sample/1.ans"), "fill A\nsuccess\n");
    assert_eq!(folder.read("p/data/secret/01-Big-one-2.in"), "2 7 5\n2 7 4\n");
    assert!(
        folder.read("p/data/secret/01-Big-one-2.ans").starts_with("fill B\npour B A\nsuccess\n")
    );
    assert_eq!(folder.read("p/data/secret/02-oversampled.in"), "1 1 1\n");
    assert_eq!(folder.read("p/data/secret/03.in"), "1 2 2\n");
}

#[test]
fn own_tests_without_a_sample_get_the_usual_ones() {
    let folder = Folder::new();
    folder.write("samples/cases.csv", "7;9;1\n");
    folder.run(GEN, "package kattis --out p --tests samples/cases.csv").exits(0);
    assert_eq!(folder.read("p/data/sample/1.in"), "3 5 4\n5 7 3\n");
    assert_eq!(folder.read("p/data/secret/01-cases.in"), "7 9 1\n");
}

#[test]
fn a_saved_suite_gives_the_same_package_as_a_generated_one() {
    let folder = Folder::new();
    folder.run(GEN, "suite t --max 30 --seed 1").exits(0);
    folder.run(GEN, "package domjudge --max 30 --out own.zip --tests t").exits(0);
    folder.run(GEN, "package domjudge --max 30 --seed 1 --out made.zip").exits(0);
    let [own, made] = ["own.zip", "made.zip"].map(|zip| std::fs::read(folder.path(zip)).unwrap());
    assert!(own == made);
}

#[test]
fn a_bad_test_is_refused_with_its_place_and_nothing_is_written() {
    for (name, cases, flags, message) in [
        (
            "1.in",
            "3 5 4\n\n1 2 1\n",
            "--exact --goal b",
            "1.in: line 3: `1 2 1` is not allowed: the case has two shortest answers, and --exact",
        ),
        ("1.in", "2 4 2\n", "", "line 1: `2 4 2` is not allowed: A and B must be coprime"),
        ("1.in", "3 5 0\n", "", "without --allow-zero"),
        ("1.in", "2 51 1\n", "--max 50", "B must be at most 50"),
        ("1.in", "1\n3 5 4\n", "", "1.in: line 1: one number alone"),
        ("1.in", "3 5 4\n3 5 1\n", "--max-cases 1", "raise --max-cases"),
        ("1.in", "", "", "no cases"),
        ("1.txt", "3 5 4\n", "", "no tests in t"),
        ("sample.in", "3 5 4\n", "", "t holds only samples"),
        ("1.in", &"999999 1000000 500000\n".repeat(100), "--max 1000000", "limit of 1024 MiB"),
    ] {
        let folder = Folder::new();
        folder.write(&format!("t/{name}"), cases);
        folder
            .run(GEN, &format!("package plain --out p --tests t {flags}"))
            .exits(1)
            .tells(message);
        assert_eq!(folder.names(), ["t".to_owned(), format!("t/{name}")]);
    }
}

#[test]
fn bad_flags_are_refused() {
    for (arguments, status, message) in [
        ("codeforces", 2, "possible values: kattis"),
        ("plain --title ' '", 2, "it is empty"),
        ("plain --author 'a\nb'", 2, "must be one line"),
        (&format!("plain --title {}", "x".repeat(129)), 2, "longer than 128"),
        ("plain --time-limit 1500us", 2, "whole milliseconds"),
        ("plain --memory-limit 1500K", 2, "whole MiB"),
        ("plain --tests t --seed 1", 2, "cannot be used with"),
        ("plain --tests absent", 1, "absent: "),
        ("plain --max 1 --exact", 1, "leave no case"),
        ("uoj --max 3 --time-limit 1.5", 1, "whole seconds"),
        ("qduoj --max 3 --time-limit 61", 1, "at most 60 s"),
    ] {
        let folder = Folder::new();
        folder.run(GEN, &format!("package {arguments} --out p")).exits(status).tells(message);
        assert!(folder.names().is_empty());
    }
    crate::support::command::run(GEN, "package plain --out -").exits(1).tells("not `-`");
}

#[test]
fn nothing_is_replaced_without_force_and_nothing_else_with_it() {
    for (judge, out, file) in [
        ("plain", "p", "p/validator.cpp"),
        ("uoj", "p.zip", "p.zip"),
        ("hustoj", "p.xml", "p.xml"),
        ("luogu", "p.zip", "p.zip"),
        ("luogu", "p.zip", "p-extras/validator.cpp"),
    ] {
        let folder = Folder::new();
        let before = folder.write(file, "mine").write("p/notes", "mine").names();
        let command = format!("package {judge} --max 3 --out {out}");
        folder.run(GEN, &command).exits(1).tells(&format!("{file} exists already; --force"));
        assert_eq!((folder.names(), folder.read(file)), (before, "mine".to_owned()));
        folder.run(GEN, &format!("{command} --force")).exits(0);
        assert_ne!(std::fs::read(folder.path(file)).unwrap(), b"mine");
        assert_eq!(folder.read("p/notes"), "mine");
    }
}

#[test]
fn force_leaves_nothing_of_an_earlier_export() {
    for (judge, out) in [("kattis", "p"), ("hydro", "p"), ("luogu", "p"), ("hustoj", "p.xml")] {
        let folder = with_problem(&format!("statement = \"s.md\"\n{GROUPS}"));
        folder.write("s.md", "My story.\n").write("a/.keep", "").write("b/.keep", "");
        folder.run(GEN, &format!("package {judge} --problem jugs.toml --out a/{out}")).exits(0);
        for parent in ["a", "b"] {
            let command =
                format!("package {judge} --max 3 --seed 1 --exact --force --out {parent}/{out}");
            assert_eq!(folder.run(GEN, &command).exits(0).stderr, "", "{judge}");
        }
        assert_eq!(below(&folder, "a/"), below(&folder, "b/"), "{judge}");
    }
}

#[test]
fn force_keeps_and_points_out_what_the_user_put_into_an_earlier_export() {
    let folder = export("kattis --max 12");
    let mine = [
        "p/data/secret/99-random.in",
        "p/output_validators/checker/checker.cpp",
        "p/submissions/accepted/mine.py",
    ];
    mine.iter().for_each(|file| _ = folder.write(file, "1 1 1\n"));
    let ran = folder.run(GEN, "package kattis --max 3 --out p --force --exact").exits(0);
    ran.tells("warning: left 3 other files").tells(" in place; the judge may use those too");
    assert_eq!(mine.map(|file| folder.read(file)), ["1 1 1\n"; 3]);

    let before = folder.names();
    folder.run(GEN, "package plain --max 3 --out p --force").exits(1).tells("for another judge");
    assert_eq!(folder.names(), before);
}

#[test]
fn force_removes_no_story_or_test_that_was_edited_within_the_package() {
    let folder = Folder::new();
    folder.write("jugs.toml", "format = 1\nmax = 12\nstatement = 's.md'").write("s.md", "Old.\n");
    folder.run(GEN, "package kattis --problem jugs.toml --out p").exits(0);
    folder.write("p/story.md", "Edited.\n");
    folder.run(GEN, "package kattis --max 12 --out p --force").exits(0).tells("warning: left ");
    assert_eq!(folder.read("p/story.md"), "Edited.\n");

    let mut tests = folder.names().into_iter().filter(|name| name.starts_with("p/data/secret/"));
    let last = tests.rfind(|name| name.ends_with(".in")).unwrap();
    folder.write(&last, "7 11 6\n");
    folder.run(GEN, "package kattis --max 3 --out p --force").exits(1).tells("changed by hand");
    assert_eq!(folder.read(&last), "7 11 6\n");
}

#[test]
fn force_removes_the_old_copy_of_a_solution_that_has_moved() {
    for (judge, solutions) in [("domjudge", "p/submissions"), ("hydro", "p/jugs/solutions")] {
        let folder = Folder::new();
        let command = format!("package {judge} --problem jugs.toml --out p --force");
        for path in ["one/accepted/mine.py", "two/wrong_answer/renamed.py"] {
            let problem = format!("format = 1\nmax = 3\nsolutions = '{}'", &path[..3]);
            folder.write("jugs.toml", problem).write(path, "print()\n");
            assert!(!folder.run(GEN, &command).exits(0).stderr.contains("warning"));
        }
        let exists = |path| folder.path(&format!("{solutions}/{path}")).exists();
        assert!(exists("wrong_answer/renamed.py") && !exists("accepted/mine.py"));
    }
}

#[test]
fn domjudge_needs_the_score_of_the_setters_own_partial_solution() {
    let folder = Folder::new();
    folder.write("jugs.toml", "format = 1\nmax = 3\nsolutions = 's'");
    for (source, is_asked) in [("print()\n", true), ("# @EXPECTED_SCORE@: 40\n", false)] {
        folder.write("s/partially_accepted/mine.py", source);
        let ran = folder.run(GEN, "package domjudge --problem jugs.toml --out p.zip --force");
        assert_eq!(ran.exits(0).stdout.contains("@EXPECTED_SCORE@"), is_asked);
    }
}

#[test]
fn force_refuses_a_package_whose_problem_file_lies_elsewhere() {
    for (earlier, later) in [("hydro", "kattis"), ("kattis", "hydro"), ("plain", "luogu")] {
        let command = format!("package {later} --max 3 --out p --force");
        export(&format!("{earlier} --max 3"))
            .run(GEN, &command)
            .exits(1)
            .tells("for another judge");
    }
}

#[test]
fn a_file_in_place_of_a_folder_or_the_reverse_leaves_everything_as_it_was() {
    for (file, out, message) in [
        ("p", "p", "p is a file, but a folder is needed"),
        ("p/solutions", "p", "p/solutions is a file, but a folder is needed"),
        ("p.zip/x", "p.zip", "p.zip is a folder, but a file is needed"),
        ("x", "absent/p.zip", "absent/p.zip: "),
    ] {
        let folder = Folder::new();
        let before = folder.write(file, "mine").names();
        folder
            .run(GEN, &format!("package plain --max 3 --force --out {out}"))
            .exits(1)
            .tells(message);
        assert_eq!(folder.names(), before);
    }
}

#[test]
fn extras_go_beside_the_upload() {
    let folder = Folder::new();
    folder.run(GEN, "package luogu --max 3 --out a/p/").exits(0).prints("wrote a/p-extras");
    assert!(folder.read("a/p-extras/statement.md").starts_with("# Jugs\n"));
    assert!(!folder.path("a/p/statement.md").exists());
    folder.run(GEN, "package hustoj --max 3 --out h.xml").exits(0).prints("wrote h-extras");
    assert!(folder.read("h-extras/validator.cpp").contains("MAX_NUMBER 3 "));
}
