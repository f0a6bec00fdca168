//! A student's page explains each reason for lost points, in the student's terms.

#![cfg(target_os = "linux")]

use crate::support::course::grade;
use crate::support::page::data;
use crate::support::programs::Lab;

/// Pours from A into B. That is always valid, and often not the shortest way.
const POURS: &str = r#"#include <stdio.h>
int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) {
        BEFORE;
        for (int a = 0, b = 0, n; b != C;)
            if (a == 0) a = A, puts("fill A");
            else if (b == B) b = 0, puts("empty B");
            else n = a < B - b ? a : B - b, a -= n, b += n, puts("pour A B");
        puts("success");
        AFTER;
    }
}"#;

/// The page of a program that runs some statements `before` and `after` each answer.
fn page(lab: &Lab, before: &str, after: &str, flags: &str) -> String {
    lab.write("class/a.c", POURS.replace("BEFORE", before).replace("AFTER", after));
    grade(lab, &format!("class --out out --force --seed 1 {flags}")).exits(0);
    let page = lab.read("out/feedback/a.html");
    let text = text_of(&page);
    let folder = lab.path("").display().to_string();
    for ours in
        [" --", " -std", "-Wno", "other-rules", "secret/", "/tmp/", folder.trim_end_matches('/')]
    {
        assert!(!text.contains(ours), "{ours}: {text}");
    }
    page
}

/// What the page says, and the data of its replays.
fn text_of(page: &str) -> &str {
    let (_, body) = page.split_once("<main>").unwrap();
    body.split("<script type=\"module\">").next().unwrap()
}

#[track_caller]
fn assert_in_order(page: &str, texts: &[&str]) {
    let mut rest = text_of(page);
    for text in texts {
        let found = rest.split_once(text);
        rest = found.unwrap_or_else(|| panic!("no {text:?} in its place: {}", text_of(page))).1;
    }
}

#[test]
fn each_reason_for_lost_points_is_explained_with_the_costliest_first() {
    let Some(lab) = Lab::new("C") else { return };
    let page = page(&lab, "if (B > 20) C = B", "", "--max 30 --shortest");
    assert_in_order(
        &page,
        &[
            "loses 70 points, for 2 reasons",
            "wrong answer in the groups large, rules, worth 70 points",
            "1 21 1",
            "(longer than the shortest answer) in the group rules, worth 20 points",
            "but a shortest answer has 1",
        ],
    );
    assert!(!page.contains("The smallest"));
    assert_eq!(data(&page)["replays"].as_array().unwrap().len(), 2);
}

#[test]
fn a_limit_gets_its_own_example_although_smaller_cases_fail_otherwise() {
    let Some(lab) = Lab::new("C") else { return };
    let groups = "format = 1\n[[group]]\nname = 'tiny'\npoints = 1\nmax = 5\n\
        [[group]]\nname = 'big'\npoints = 9\nmax = 9\n";
    lab.write("p.toml", groups);
    let before = r#"while (B == 9) puts("fill A"); if (B == 3) C = B"#;
    let page = page(&lab, before, "", "--problem p.toml --output-limit 1M");
    assert_in_order(
        &page,
        &[
            "wrong answer in the groups tiny, big, worth 10 points",
            "output limit exceeded in the group big, worth 9 points",
            "shows this is 1 9 1.",
            "prints more than 1 MiB",
            "it repeats the same move",
        ],
    );
}

#[test]
fn a_wrong_answer_and_a_crash_in_one_group_each_get_only_their_own_diagnosis() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("p.toml", "format = 1\n[[group]]\nname = 'all'\npoints = 9\nmax = 200\n");
    let before = "if (B > 100) return 3; if (B > 12) C = 0";
    let page = page(&lab, before, "", "--problem p.toml");
    assert_in_order(
        &page,
        &[
            "for 2 reasons",
            "wrong answer in the",
            "starts to fail when B is 13",
            "run-time error in",
        ],
    );
    let (_, crash) = text_of(&page).split_once("run-time error in").unwrap();
    assert!(crash.contains("exit status 3") && !crash.contains("starts to fail"), "{crash}");
}

#[test]
fn a_missed_end_of_input_is_not_blamed_for_a_crash() {
    let Some(lab) = Lab::new("C") else { return };
    let source = POURS.replace("(scanf(\"%d %d %d\", &A, &B, &C) == 3)", "(!feof(stdin))");
    let before = r#"scanf("%d %d %d", &A, &B, &C); if (B == 9) return 3"#;
    lab.write("class/a.c", source.replace("BEFORE", before).replace("AFTER", ""));
    grade(&lab, "class --out out --seed 1 --max 9").exits(0);
    let page = lab.read("out/feedback/a.html");
    let (_, crash) = text_of(&page).split_once("run-time error in").unwrap();
    let missed = "misses the end of the input";
    assert!(text_of(&page).contains(missed), "{}", text_of(&page));
    let crash = crash.split("wrong answer in").next().unwrap();
    assert!(crash.contains("exit status 3") && !crash.contains(missed), "{crash}");
}

#[test]
fn one_overrun_that_shows_as_a_wrong_answer_and_as_a_crash_is_one_reason() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("p.toml", "format = 1\n[[group]]\nname = 'all'\npoints = 9\nmax = 200\n");
    let before =
        "static volatile char seen[13]; (void)seen[B]; if (B > 100) return 3; if (B > 12) C = 0";
    let page = page(&lab, before, "", "--problem p.toml");
    assert_in_order(&page, &["loses 9 points.", "wrong answer in the", "reads outside `seen`"]);
    assert!(!page.contains("run-time error in"));
}

#[test]
fn the_teacher_is_told_of_a_fault_that_costs_more_than_the_first() {
    let Some(lab) = Lab::new("C") else { return };
    let groups = "format = 1\n[[group]]\nname = 'tidy'\npoints = 1\nmax = 7\nshortest = true\n\
        [[group]]\nname = 'big'\npoints = 9\nmax = 9\n";
    lab.write("p.toml", groups);
    lab.write("class/a.c", POURS.replace("BEFORE", "if (B == 9) return 3").replace("AFTER", ""));
    grade(&lab, "class --out out --seed 1 --problem p.toml")
        .exits(0)
        .prints("longer than the shortest answer")
        .prints("the costliest fault is another, run-time error, worth 9 points");
}

#[test]
fn no_case_of_a_secret_test_is_shown_nor_its_jugs() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("tests/1.in", "47 83 61\n50 99 3\n");
    for condition in ["A == 47 && B == 83 && C == 61", "A == 47 && B == 83"] {
        let before = format!("if ({condition}) C = 0");
        let page = page(&lab, &before, "", "--tests tests --max 99 --no-diagnose");
        assert_in_order(&page, &["an input of 1 case with B up to 90, which is not shown"]);
        assert!(!text_of(&page).contains("83"), "{}", text_of(&page));
    }
}

#[test]
fn a_fault_of_layout_is_told_with_what_to_change() {
    let Some(lab) = Lab::new("C") else { return };
    let page = page(&lab, "", r#"puts("")"#, "--max 9");
    assert_in_order(&page, &["loses 20 points.", "a blank line; print no blank lines"]);
}

#[test]
fn a_sample_that_fails_does_not_contradict_a_full_score() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("p.toml", "format = 1\n[[group]]\nname = 'tiny'\npoints = 100\nmax = 4\n");
    let page = page(&lab, "if (B > 4) C = B", "", "--problem p.toml");
    assert_in_order(
        &page,
        &["100 of 100", "earns every point, but", "in a sample, which carries no points"],
    );
}

#[test]
fn a_crash_is_not_blamed_on_the_output_that_was_lost_with_it() {
    let Some(lab) = Lab::new("C") else { return };
    let page = page(&lab, "", "*(volatile int *)0 = 1", "--max 9");
    assert_in_order(&page, &["run-time error in the groups small, large, rules", "SIGSEGV"]);
    let replay = &data(&page)["replays"][0];
    assert_eq!(replay["isCutOff"], true);
    assert!(replay["fault"]["problem"].as_str().unwrap().contains("not flushed was lost"));
}

#[test]
fn a_compile_error_has_no_notes_on_our_flags() {
    let Some(lab) = Lab::new("C") else { return };
    let page = page(&lab, "undeclared = 1", "", "--max 9");
    assert_in_order(&page, &["does not compile", "Compiler output", "a.c:5:", "undeclared"]);
    assert!(!page.contains("At top level"));
}
