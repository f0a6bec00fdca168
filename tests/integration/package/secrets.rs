//! What must not reach contestants and students: the judges' settings, and the handout.

use super::support::{GROUPS, all_text, assert_says, below, export, with_problem};
use crate::support::command::{Folder, GEN, run};

#[test]
fn each_judge_is_kept_from_showing_tests_and_the_checkers_message() {
    let hydro = export("hydro --max 3");
    assert_says(&hydro, "p/jugs/problem.yaml", &["\nhidden: true\n"]);
    assert_says(&hydro, "p/jugs/testdata/config.yaml", &["\ndetail: case\n"]);
    assert_says(
        &export("dmoj --max 3"),
        "p/init.yml",
        &["feedback: false", "output_prefix_length: 0"],
    );
    for judge in ["hydro", "hustoj", "luogu", "uoj", "plain"] {
        let text = all_text(&export(&format!("{judge} --max 3")), "p/");
        assert!(text.contains("#define HIDE_REASON 1 "), "{judge}");
    }
    for (judge, step) in [
        ("uoj", "restrict both settings"),
        ("hustoj", "$OJ_SHOW_DIFF=false"),
        ("hustoj", "judge.conf in the problem's data folder"),
        ("hydro", "starts hidden: make it visible"),
        ("plain", "set HIDE_REASON to 0"),
    ] {
        run(GEN, &format!("package {judge} --max 3 --out p")).exits(0).prints(step);
    }
}

#[test]
fn a_test_in_a_secret_folder_is_no_sample_whatever_its_name() {
    let folder = with_problem("tests = \"t\"\n");
    folder.write("t/secret/sample2.in", "17 53 11\n").write("t/Secret/samples/1.in", "17 53 12\n");
    folder.write("t/secret/3.in", "2 3 1\n").write("t/sample1.in", "17 53 13\n");
    for (arguments, statement, shows_sample) in [
        ("domjudge --tests t", "problem.html", true),
        ("plain --tests t/secret", "statement.md", false),
        ("handout --problem jugs.toml", "statement.md", true),
    ] {
        let out = arguments.split(' ').next().unwrap();
        folder.run(GEN, &format!("package {arguments} --max 53 --out {out}")).exits(0);
        let text = folder.read(&format!("{out}/{statement}"));
        let shown = ["17 53 11", "17 53 12", "17 53 13"].map(|case| text.contains(case));
        assert_eq!(shown, [false, false, shows_sample], "{arguments}");
    }
    folder.run(GEN, "package plain --tests t/secret/sample2.in --out lone").exits(0);
    assert!(!folder.read("lone/statement.md").contains("17 53 11"));
}

#[test]
fn a_handout_has_no_seed_secret_test_or_solution() {
    let own_tests = GROUPS.replace("points = 50\n", "points = 50\nmax = 999\ntests = \"t\"\n");
    let folder = with_problem(&format!("statement = \"s.md\"\nsolutions = \"mine\"\n{own_tests}"));
    folder
        .write("s.md", "My story. <!-- my hint -->\n")
        .write("mine/accepted/a.py", "# my solution\n");
    folder.write("t/1.in", "617 953 411\n");
    folder.run(GEN, "package kattis --problem jugs.toml --out k.zip").exits(0);
    folder.run(GEN, "package hustoj --problem jugs.toml --out h.xml").exits(0);
    for (out, flags) in [
        ("a", "--problem jugs.toml"),
        ("b", "--problem k.zip"),
        ("c", "--problem h.xml"),
        ("d", "--seed 987654321"),
        ("e", "--tests t"),
    ] {
        let ran = folder.run(GEN, &format!("package handout {flags} --out {out}")).exits(0);
        assert_eq!(ran.stderr, "", "{flags}");
        let mut names = below(&folder, &format!("{out}/"));
        names.retain(|name| !name.starts_with("samples/"));
        assert_eq!(names, ["jugs.toml", "statement.html", "statement.md"]);
        let text = all_text(&folder, &format!("{out}/"));
        for secret in
            ["987654321", "seed", "617 953", "my hint", "my solution", "tests =", "[[test]]"]
        {
            assert!(!text.contains(secret), "{flags}: {secret}");
        }
        assert_eq!(folder.read(&format!("{out}/samples/1.in")), "3 5 4\n5 7 3\n");
    }
    let phrases = ["My story.", "| large | 50 |", "jugs-check judge sol.c --problem jugs.toml"];
    assert_says(&folder, "a/statement.md", &phrases);
    assert_says(&folder, "d/statement.md", &["| small | 30 |", "| large | 50 |", "| rules | 20 |"]);
}

#[test]
fn a_handout_is_not_written_beside_other_files() {
    let folder = Folder::new();
    folder.run(GEN, "package plain --max 3 --out p").exits(0);
    let before = all_text(&folder, "p/");
    folder
        .run(GEN, "package handout --out p --force")
        .exits(1)
        .tells("which students would get too");
    assert!(all_text(&folder, "p/") == before);
    folder.run(GEN, "package handout --out q").exits(0);
    folder.run(GEN, "package handout --out q --force --shortest").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn the_handouts_self_check_scores_by_the_groups_of_grade() {
    use crate::support::programs::{Lab, sample};
    let Some(lab) = Lab::new("C") else { return };
    lab.run(GEN, "package handout --max 30 --shortest --out h.zip").exits(0);
    let programs =
        ["accepted/cycle.c", "presentation_error/trailing_space.c", "wrong_answer/echoes_input.c"];
    for (program, score) in programs.into_iter().zip([80, 80, 0]) {
        let ran = lab.judge(&format!("{} --problem h.zip --json --no-diagnose", sample(program)));
        assert_eq!(ran.json()["submissions"][0]["score"], score, "{program}: {ran:?}");
    }
}
