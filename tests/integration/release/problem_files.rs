//! Problem files of format 1 and a package that carries one still open, whole.
//!
//! 63c92e0 wrote `problem/first.toml` with `jugs-gen init`, and `package.zip` with
//! `jugs-gen package kattis --problem problem/jugs.toml`. That problem file has every key.

use super::json::assert_keeps;
use super::running::lab;
use crate::support::command::GEN;
use crate::support::programs::Judged;

#[test]
fn init_keeps_its_flags_and_its_file_still_opens() {
    let Some(lab) = lab() else { return };
    lab.run(GEN, "init").exits(0);
    lab.run(GEN, "init jugs.toml").exits(1);
    lab.run(GEN, "init jugs.toml --edition poj3414 --force").exits(0);
    lab.run(GEN, "init -").exits(0).prints("format = ");
    let cases = |flags: &str| lab.run(GEN, &format!("--count 9 --seed 1 {flags}")).exits(0).stdout;
    assert_eq!(cases("--problem stored/problem/first.toml"), cases(""));
}

#[test]
fn the_stored_problem_and_its_package_give_the_same_scores() {
    let Some(lab) = lab() else { return };
    for problem in ["stored/problem/jugs.toml", "stored/package.zip"] {
        let ran = lab.judge(&format!("accepted/right.c --problem {problem} --json")).exits(1);
        let judged = Judged::all(&ran).remove(0);
        assert_eq!((judged.number("score"), judged.number("max_score")), (70, 100));
        assert_eq!(judged.0["groups"][0]["name"], "any answer");
    }
    let ran = lab.judge("stored/asserts.c --problem stored/package.zip --json").exits(1);
    assert_keeps("judge-scored", &ran.json());
    assert_eq!(Judged::all(&ran)[0].tests().len(), 16);
}

#[test]
fn the_stored_problem_and_its_package_export_again_with_all_that_they_hold() {
    let Some(lab) = lab() else { return };
    for (problem, out) in [("stored/problem/jugs.toml", "a"), ("stored/package.zip", "b")] {
        let ran = lab.run(GEN, &format!("package kattis --problem {problem} --out {out}")).exits(0);
        ran.prints("limits of 1.5 s, 128 MiB of memory and 8 MiB of output");
        let files = lab.names().into_iter().filter(|name| name.starts_with(&format!("{out}/")));
        let texts = files.filter_map(|name| std::fs::read_to_string(lab.path(&name)).ok());
        let texts: Vec<_> = texts.collect();
        for part in ["Stored jugs", "The setter", "cc0", "Measure the water", "3 5 4\n2 7 1\n"] {
            assert!(texts.iter().any(|text| text.contains(part)), "{problem} has lost {part:?}");
        }
        assert!(texts.contains(&lab.read("accepted/right.c")), "{problem} has lost its solution");
    }
}
