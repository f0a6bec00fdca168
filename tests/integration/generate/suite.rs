//! `jugs-gen suite` and `jugs-gen audit`.

use crate::support::command::{CHECK, Folder, GEN, feed, project, run};
use jugs::generate::{Audit, Domain, Test, suite, total};
use jugs::simulator::Goal;
use std::fs;

fn files(folder: &Folder, suffix: &str) -> Vec<String> {
    folder.names().into_iter().filter(|name| name.ends_with(suffix)).collect()
}

#[test]
fn testdata_is_the_public_suite() {
    let folder = Folder::new();
    folder.run(GEN, "suite . --seed 1005").exits(0).prints("wrote ");
    let names = [files(&folder, ".in"), files(&folder, ".ans")].concat();
    let advice =
        "remove testdata/sample and testdata/secret, and run `jugs-gen suite testdata --seed 1005`";
    for name in &names {
        let committed = fs::read_to_string(project("testdata").join(name)).unwrap_or_default();
        assert!(committed == folder.read(name), "{name} differs; {advice}");
    }
    let committed = ["sample", "secret"]
        .map(|part| fs::read_dir(project("testdata").join(part)).unwrap().count());
    assert_eq!(committed.iter().sum::<usize>(), names.len(), "{advice}");
    assert!(names.iter().map(|name| folder.read(name).len()).sum::<usize>() < 3_000_000);
    assert_eq!(
        [folder.read("sample/1.in"), folder.read("sample/2.in")],
        ["3 5 4\n5 7 3\n", "2 7 5\n2 7 4\n"]
    );
}

#[test]
fn written_suites_are_valid_complete_and_answered_shortest() {
    for flags in [
        "",
        "--goal b --tie-free",
        "--max 7 --allow-zero --max-cases 3",
        "--max 1",
        "--max 100000 --goal b",
    ] {
        let folder = Folder::new();
        folder.run(GEN, &format!("suite t {flags}")).exits(0);
        folder.run(GEN, &format!("validate t {flags}")).exits(0);
        folder.run(GEN, &format!("audit t {flags}")).exits(0);
        let goal = if flags.contains("--goal b") { "b" } else { "either" };
        for input in files(&folder, ".in") {
            folder
                .run(
                    CHECK,
                    &format!("--shortest --goal {goal} {input} {}", input.replace(".in", ".ans")),
                )
                .exits(0);
        }
    }
}

fn assert_sound(tests: &[Test], domain: Domain, max_cases: usize) {
    let context = format!("{domain:?}, {max_cases} cases a file");
    assert!(
        tests[0].name.starts_with("sample/") && tests.last().unwrap().name.starts_with("secret/"),
        "{context}"
    );
    let mut audit = Audit::new(domain, max_cases).unwrap();
    for Test { name, cases, .. } in tests {
        assert!((1..=max_cases).contains(&cases.len()), "{name}: {context}");
        assert!(
            cases.iter().all(|case| (case.c() == 0) == (cases[0].c() == 0)),
            "{name}: {context}"
        );
        assert!(total(cases) <= domain.total_limit(), "{name}: {context}");
        if name.starts_with("secret/") {
            cases.iter().for_each(|&case| audit.add(case).unwrap());
            audit.end_file();
        }
        assert!(cases.iter().all(|&case| domain.contains(case)), "{name}: {context}");
    }
    let gaps: Vec<_> =
        audit.coverage().filter(|class| class.count == 0).map(|class| class.name).collect();
    assert!(gaps.is_empty(), "{gaps:?}: {context}");
    let held: std::collections::HashSet<_> = tests.iter().flat_map(|test| &test.cases).collect();
    assert!(domain.up_to(10).cases().all(|case| held.contains(&case)), "{context}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn every_suite_keeps_its_flags_and_has_no_gap() {
    for max in [1, 2, 3, 7, 11, 100, 101, 1000, 100_000, 1_000_000] {
        for (goal, tie_free) in
            [(Goal::Either, false), (Goal::Either, true), (Goal::B, false), (Goal::B, true)]
        {
            for (allow_zero, max_cases) in [(false, 100), (true, 1), (true, 100_000)] {
                let mut domain = Domain::default();
                (domain.goal, domain.max, domain.allow_zero, domain.tie_free) =
                    (goal, max, allow_zero, tie_free);
                if domain.check().is_ok() {
                    assert_sound(&suite(domain, max_cases, max.into()).unwrap(), domain, max_cases);
                }
            }
        }
    }
}

#[test]
fn the_seed_changes_the_random_cases_only() {
    let [first, second] = [1, 2].map(|seed| suite(Domain::default(), 100, seed).unwrap());
    assert_eq!(first[..5], second[..5]);
    assert_ne!(first.last().unwrap().cases, second.last().unwrap().cases);
}

#[test]
fn nothing_is_overwritten_without_force_and_nothing_else_with_it() {
    let folder = Folder::new();
    folder
        .write("t/secret/01-small.ans", "mine")
        .write("t/secret/own.in", "3 5 4\n")
        .write("t/notes.txt", "notes");
    let before = folder.names();
    folder
        .run(GEN, "suite t")
        .exits(1)
        .tells("t/secret/01-small.ans exists already; --force replaces it");
    assert_eq!((folder.names(), &*folder.read("t/secret/01-small.ans")), (before, "mine"));

    folder
        .run(GEN, "suite t --force")
        .exits(0)
        .tells("left 1 other test in place that a judge would run too, such as t/secret/own.in");
    assert!(folder.read("t/secret/01-small.ans").starts_with("fill A\n"));
    assert_eq!([folder.read("t/secret/own.in"), folder.read("t/notes.txt")], ["3 5 4\n", "notes"]);
    assert!(!folder.names().iter().any(|name| name.contains("/.jugs-")));
}

#[test]
fn force_removes_the_earlier_suite_but_no_test_that_the_user_added_or_changed() {
    let folder = Folder::new();
    let group = "[[group]]\nname = \"all\"\npoints = 1\n";
    folder.write("jugs.toml", format!("max = 30\nallow-zero = true\n{group}"));
    folder.run(GEN, "suite old --problem jugs.toml").exits(0);
    let mine = ["secret/99-random.in", "secret/all/01-small.in"];
    mine.iter().for_each(|name| _ = folder.write(&format!("old/{name}"), "2 3 1\n"));
    folder.run(GEN, "suite old --max 5 --seed 1 --force").exits(0).tells("left 2 other tests");
    folder.run(GEN, "suite new --max 5 --seed 1").exits(0);
    let mut left = folder.names();
    left.retain(|name| !folder.path(&name.replacen("old/", "new/", 1)).exists());
    left.retain(|name| folder.path(name).is_file());
    let changed = ["old/secret/all/01-small.ans", "old/secret/all/01-small.in"];
    assert_eq!(left, [&["old/secret/99-random.in"], &changed[..]].concat());

    folder.run(GEN, "suite answers --problem jugs.toml").exits(0);
    folder.write("answers/secret/all/01-small.ans", "mine");
    folder.run(GEN, "suite answers --max 5 --force").exits(0).tells("left 1 other test");
    assert_eq!(folder.read("answers/secret/all/01-small.ans"), "mine");
    folder.run(GEN, "validate old --max 5").exits(0);
}

#[test]
fn a_suite_that_fails_at_the_last_step_restores_what_it_replaced() {
    let folder = Folder::new();
    folder.write("t/sample/1.in", "mine").write("t/secret", "a file");
    let before = folder.names();
    folder
        .run(GEN, "suite t --force")
        .exits(1)
        .tells("t/secret is a file, but a folder is needed here");
    assert_eq!((folder.names(), &*folder.read("t/sample/1.in")), (before, "mine"));
}

#[test]
fn audit_shows_what_a_gap_lets_through_and_a_case_that_fills_it() {
    let ran = feed(GEN, "audit -", "3 5 4\n5 7 3\n").exits(1).prints("2 valid cases in 1 file: ");
    let row = |name: &str| {
        let cells = |line: &str| {
            Vec::from_iter(
                line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(str::to_owned),
            )
        };
        ran.stdout
            .lines()
            .map(cells)
            .find(|cells| cells.first().is_some_and(|first| first == name))
            .unwrap()
    };
    assert_eq!(row("C < A"), ["C < A", "1"]);
    assert_eq!(
        row("the longest shortest answer")[1..],
        ["any buffer, queue or stack too small", "999 1000 500"]
    );
    assert_eq!(row("the same case twice")[2], "1 1 1, then 1 1 1");
    assert_eq!(row("a file with many cases")[2], "100 cases such as 3 5 3");
}

#[test]
fn the_examples_of_an_audit_fill_its_gaps() {
    let json = feed(GEN, "audit --json --allow-zero -", "3 5 4\n5 7 3\n").exits(1).json();
    let gaps: Vec<_> =
        json["classes"].as_array().unwrap().iter().filter(|class| class["count"] == 0).collect();
    assert_eq!((json["gaps"].as_u64(), json["cases"].as_u64()), (Some(gaps.len() as u64), Some(2)));
    let folder = Folder::new();
    folder.write("own.in", "3 5 4\n5 7 3\n");
    for (index, gap) in gaps.iter().enumerate() {
        let cases = gap["example"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| format!("{} {} {}\n", case[0], case[1], case[2]));
        folder.write(&format!("{index}.in"), cases.collect::<String>());
    }
    assert_eq!(folder.run(GEN, "audit --json --allow-zero .").exits(0).json()["gaps"], 0);
}

#[test]
fn a_sequence_does_not_run_across_files() {
    let twice = |folder: &Folder, paths| {
        let json = folder.run(GEN, &format!("audit --json {paths}")).json();
        json["classes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|class| class["name"] == "the same case twice")
            .unwrap()["count"]
            .clone()
    };
    let folder = Folder::new();
    folder
        .write("once.in", "2 3 1\n")
        .write("twice.in", "2 3 1\n2 3 1\n")
        .write("apart.in", "2 3 1\n3 2 1\n2 3 1\n");
    assert_eq!(
        ["once.in once.in", "twice.in", "apart.in"].map(|paths| twice(&folder, paths)),
        [0, 1, 0]
    );
}

#[test]
fn audit_does_not_count_invalid_cases() {
    let folder = Folder::new();
    folder.run(GEN, "suite t --max 20").exits(0);
    let ran = folder
        .write("t/more.in", "3 5 4\n3 50 4\n5 3 2\n")
        .run(GEN, "audit t --max 20 --json")
        .exits(1);
    let json = ran
        .tells("t/more.in: line 2: B must be at most 20 (--max); 2 invalid cases not counted")
        .json();
    assert_eq!([&json["gaps"], &json["invalid_cases"]], [0, 2]);
    run(GEN, "audit .").exits(1).tells("no tests in .");
}

#[test]
fn audit_reads_a_package_in_every_layout_as_a_folder_or_a_zip() {
    let judges =
        ["kattis", "icpc", "domjudge", "dmoj", "plain", "hydro", "hustoj", "qduoj", "luogu", "uoj"];
    let folder = Folder::new();
    folder.run(GEN, "suite t --max 12 --seed 1").exits(0);
    let expected = folder.run(GEN, "audit t --max 12 --json").exits(0).json();
    assert_eq!(expected["answer_files"], expected["files"]);
    let outs = judges
        .into_iter()
        .flat_map(|judge| [(judge, judge.to_owned()), (judge, format!("{judge}.zip"))]);
    for (judge, out) in outs.chain([("hustoj", "one.xml".to_owned())]) {
        folder.run(GEN, &format!("package {judge} --max 12 --seed 1 --force --out {out}")).exits(0);
        let found = folder.run(GEN, &format!("audit {out} --json")).exits(0).json();
        assert_eq!(found, expected, "{out}");
    }
}

#[test]
fn audit_checks_each_answer_file_in_any_layout() {
    let folder = Folder::new();
    folder.write("t/1.in", "1 1 1\n").write("t/1.out", "FILL A success");
    folder
        .run(GEN, "audit t --max 1 --max-cases 1")
        .exits(0)
        .prints("1 answer file checked, 0 wrong");
    let ran = folder.run(GEN, "audit t --max 1 --max-cases 1 --goal b --json").exits(1);
    assert_eq!((&ran.json()["wrong_answer_files"], &ran.json()["gaps"]), (&1.into(), &0.into()));
    ran.tells("1.out: case 1 (1 1 1), line 1: ");
    folder.write("t/1.ans", "");
    folder.run(GEN, "audit t --max 1 --max-cases 1").exits(1).tells("1.ans: ").tells("is empty");
}
