//! Where a problem's tests come from: a secret seed, a package, or the setter's own files.

use crate::support::command::{Folder, GEN, Ran};
use itertools::Itertools;
use std::fs;

fn seed_told(ran: &Ran) -> &str {
    ran.stderr.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap()
}

/// The text of each input below `prefix`, in the order of their names.
fn inputs(folder: &Folder, prefix: &str) -> Vec<String> {
    let names = folder.names().into_iter();
    let names = names.filter(|name| name.starts_with(prefix) && name.ends_with(".in"));
    names.map(|name| folder.read(&name)).collect()
}

#[test]
fn secret_tests_get_a_new_seed_that_is_told_and_repeats_them() {
    for command in ["suite", "package kattis --out"] {
        let folder = Folder::new();
        let [first, _] =
            ["a", "b"].map(|out| folder.run(GEN, &format!("{command} {out} --max 20")).exits(0));
        let seed = seed_told(&first);
        let again = folder.run(GEN, &format!("{command} c --max 20 --seed {seed}")).exits(0);
        folder.write("jugs.toml", format!("max = 20\nseed = {seed}"));
        let by_file = folder.run(GEN, &format!("{command} d --problem jugs.toml")).exits(0);
        assert_eq!([again.stderr, by_file.stderr], ["", ""]);
        let [a, b, c, d] = ["a/", "b/", "c/", "d/"].map(|prefix| inputs(&folder, prefix));
        assert!(a != b && a == c && a == d, "{command}");
    }
}

#[test]
fn a_package_keeps_its_own_tests_and_refuses_a_seed() {
    let folder = Folder::new();
    folder.run(GEN, "package domjudge --max 12 --out old.zip").exits(0);
    for command in ["suite t", "package domjudge --out new.zip"] {
        let ran = folder.run(GEN, &format!("{command} --problem old.zip --seed 99")).exits(2);
        ran.tells("--seed cannot apply to a package");
        assert_eq!(folder.run(GEN, &format!("{command} --problem old.zip")).exits(0).stderr, "");
    }
    let [old, new] = ["old.zip", "new.zip"].map(|name| fs::read(folder.path(name)).unwrap());
    assert!(old == new);
}

#[test]
fn validate_reads_the_tests_in_a_packages_zip() {
    let folder = Folder::new();
    folder.write("t/1.in", "3 7 2\n2 9 1\n");
    for out in ["kattis --out p.zip", "hydro --out p.zip", "hustoj --out p.xml"] {
        folder.run(GEN, &format!("package {out} --tests t --force")).exits(0);
        let path = out.rsplit(' ').next().unwrap();
        folder.run(GEN, &format!("validate {path}")).exits(0).prints("6 cases in 3 files");
        folder.run(GEN, &format!("validate {path} --max 8")).exits(1).tells("B must be at most 8");
    }
}

#[test]
fn a_package_is_validated_and_audited_under_its_own_rules() {
    let folder = Folder::new();
    folder.run(GEN, "package qduoj --edition poj3414 --max 9 --out d/pots").exits(0);
    folder.run(GEN, "package hustoj --allow-zero --max 9 --out zero.xml").exits(0);
    folder.run(GEN, "validate d/pots zero.xml").exits(0);
    folder.run(GEN, "audit d/pots").exits(0);
    folder.run(GEN, "audit d/pots zero.xml").exits(1).tells("different constraints");
    folder.run(GEN, "package hustoj --allow-zero --max 9 --shortest --out short.xml").exits(0);
    folder.run(GEN, "audit zero.xml short.xml").exits(1).tells("different constraints or rules");
    folder.write("classic.toml", "format = 1");
    folder.run(GEN, "validate zero.xml --problem classic.toml").exits(1).tells("--allow-zero");
    // A package's rules do not reach the tests beside it.
    folder.write("d/mine.in", "2 4 2\n");
    folder.run(GEN, "validate d").exits(1).tells("mine.in: line 1");
}

#[test]
fn a_numbered_file_is_a_test_and_whatever_is_left_out_is_named() {
    let folder = Folder::new();
    folder.write("own/01", "2 3 1\n").write("own/01.a", "fill B\npour B A\nsuccess\n");
    folder.write("own/02.txt", "2 5 1\n").write("own/03.in", "2 7 1\n");
    folder.write("jugs.toml", "max = 7\ntests = \"own\"");
    for (out, source) in [("a", "--tests own"), ("b", "--problem jugs.toml")] {
        let ran = folder.run(GEN, &format!("package plain --out {out} {source}")).exits(0);
        ran.tells("warning: left out 1 file in ").tells("own: 02.txt; a test is named");
        let tests = inputs(&folder, &format!("{out}/"));
        assert_eq!(tests[tests.len() - 2..], ["2 3 1\n", "2 7 1\n"], "{source}");
    }
    folder.run(GEN, "validate own").exits(0).prints("2 cases in 2 files").tells("02.txt");
    folder.run(GEN, "audit own").exits(1).prints("1 answer file checked, 0 wrong").tells("02.txt");
}

#[test]
fn tests_in_a_folder_named_sample_are_samples_under_the_key_too() {
    let group = "[[group]]\nname = \"all\"\npoints = 1\n";
    for heading in ["", group] {
        let folder = Folder::new();
        folder.write("jugs.toml", format!("max = 12\n{heading}tests = \"own\""));
        folder.write("own/sample/1.in", "5 11 1\n7 12 3\n").write("own/2.in", "7 11 1\n5 12 3\n");
        folder.run(GEN, "suite t --problem jugs.toml").exits(0);
        let [samples, secret] = ["t/sample/", "t/secret/"].map(|prefix| inputs(&folder, prefix));
        let places =
            |text| [&samples, &secret].map(|tests| tests.iter().contains(&String::from(text)));
        assert_eq!(places("5 11 1\n7 12 3\n"), [true, false], "{heading}");
        assert_eq!(places("7 11 1\n5 12 3\n"), [false, true], "{heading}");
    }
}
