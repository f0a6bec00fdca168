//! `jugs-check judge`: programs, tests, rules and exit statuses.

#![cfg(target_os = "linux")]

use crate::support::command::SOLVE;
use crate::support::programs::{ANSWER, Judged, Lab, sample};

#[test]
fn the_pouring_cycle_is_right_but_neither_shortest_nor_the_jurys() {
    let Some(lab) = Lab::new("C") else { return };
    let cycle = sample("accepted/cycle.c");
    lab.judge(&cycle).exits(0).prints("AC");
    let shortest = lab.judge(&format!("{cycle} --shortest")).exits(1);
    shortest.prints("WA on sample/1: case 1 (3 5 4), line 9: 8 moves").prints("--shortest needs 6");
    let exact = lab.judge(&format!("{cycle} --exact")).exits(1);
    exact.prints(r#"valid, but "fill A" (A=3 B=0) where --exact needs the jury's "fill B""#);
}

#[test]
fn the_suite_follows_the_rules() {
    let Some(lab) = Lab::new("Rust") else { return };
    let solve = |flags: &str, rules: &str| {
        lab.judge(&format!("--cmd \"'{SOLVE}' {flags}\" --max 40 {rules}"))
    };
    solve("", "--exact --shortest --allow-zero").exits(0);
    solve("", "--goal b").exits(1).prints("needed in jug B");
    solve("--goal b", "--goal b --exact").exits(0);
    solve("", "--max-cases 1 --verbose").exits(0).prints(" 1 case, ");
    lab.script("a", "").judge("a --max 1 --tie-free").exits(3).tells("leave no case");
}

/// Answers `3 5 4` rightly, `3 5 1` in a bad layout, `3 5 2` wrongly, and crashes on the rest.
fn moody(lab: &Lab, cases: &[u32]) {
    let commands = r"read a b c; case $c in
        4) ;;
        1) printf 'fill A\npour A B\nfill A\npour A B \nsuccess\n'; exit;;
        2) sleep 0.2; echo success; exit;;
        *) exit 1;;
    esac";
    lab.script("moody", commands);
    for (test, c) in cases.iter().enumerate() {
        lab.write(&format!("tests/{test}.in"), format!("3 5 {c}\n"));
    }
}

#[test]
fn the_first_failing_test_decides_but_pe_only_if_nothing_is_worse() {
    let Some(lab) = Lab::new("Rust") else { return };
    moody(&lab, &[4, 1, 2, 3, 4]);
    for jobs in [1, 5] {
        let judge = |flag| {
            Judged::all(&lab.judge(&format!("moody --tests tests --json -j{jobs} {flag}")).exits(1))
                .remove(0)
        };
        let all = judge("");
        assert_eq!(all.is("WA").has("test", "2").tests(), ["AC", "PE", "WA", "RE", "AC"]);
        assert_eq!(all.number("passed"), 2);
        assert_eq!(judge("--fail-fast").is("WA").tests(), ["AC", "PE", "WA"]);
    }
    moody(&lab, &[4, 1, 4, 1, 4]);
    lab.judge("moody --tests tests").exits(1).prints("PE on 1: ").prints("3/5");
    lab.judge("moody --tests tests --lenient").exits(0);
}

#[test]
fn expect_holds_each_program_to_its_folder() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("s/accepted/a", "")
        .script("s/rejected/deep/b", "exit 1")
        .script("s/wrong_answer/c", "exit");
    lab.judge("s --tests one.in --expect").exits(0).prints("all as expected");
    lab.judge("s --tests one.in").exits(1);
    lab.script("s/rejected/d", "").script("s/wrong_answer/e", "exit 1");
    let missed = lab.judge("s --tests one.in --expect").exits(1).prints("2 not as expected");
    missed
        .prints("s/rejected/d: AC (expected rejected)")
        .prints("s/wrong_answer/e: RE (expected WA)");
    lab.script("s/other/f", "");
    lab.judge("s --expect").exits(3).tells("s/other/f is in no folder named for a verdict");
}

#[test]
#[ignore = "slow; CI runs it"]
fn grades_a_class_of_200_with_awkward_names() {
    let Some(lab) = Lab::new("C") else { return };
    let name = |number: usize| format!("class/{number:03} 张三 #{number} (final)");
    for number in 0..200 {
        match number % 5 {
            0 => lab.c(&(name(number) + ".c"), ""),
            1 => lab.c(&(name(number) + "/main.c"), "return 0;"),
            2 => lab.c(&(name(number) + ".c"), "abort();"),
            3 => lab.script(&name(number), "echo"),
            _ => lab.script(&(name(number) + ".sh"), ""),
        };
    }
    lab.write("class/README.md", "# Week 3")
        .write("class/.DS_Store", "")
        .write("class/__MACOSX/._a.c", "");
    let ran = lab.judge("class --tests one.in --json").exits(1);
    assert_eq!(
        ran.stderr,
        "note: skipped 1 file, neither source nor executable: class/README.md\n"
    );
    let results = Judged::all(&ran);
    assert_eq!(results.len(), 200);
    for (number, result) in results.iter().enumerate() {
        result.has("path", &name(number)).is(["AC", "WA", "RE", "PE", "AC"][number % 5]);
    }
}

#[test]
fn tests_are_named_by_their_paths_and_read_as_people_save_them() {
    let Some(lab) = Lab::new("Rust") else { return };
    let utf16: Vec<u8> = "\u{feff}3\t5\t4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    lab.write("t/b/第 1.v2.in", utf16).write("t/a.IN", "A;B;C\r3;5;4\r").write("t/a.ans", "unread");
    let ran = lab.script("a", "").judge("a --tests t --json").exits(0);
    let tests = &ran.json()["submissions"][0]["tests"];
    assert_eq!(
        [&tests[0]["name"], &tests[1]["name"], &tests[2]],
        [&"a".into(), &"b/第 1.v2".into(), &serde_json::Value::Null]
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn tests_outside_the_data_flags_get_a_warning() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.write("t/1.in", "3 5 4\n2 4 2\n3 5 0\n");
    let judge = |flags| lab.judge(&format!("'{SOLVE}' --tests t {flags}")).exits(0);
    judge("").tells("warning: the tests have 2 cases outside the constraints; in 1, 2 4 2: A and B must be coprime");
    judge("--max-cases 2").tells("warning: test 1 has 3 cases, more than 2");
    lab.write("t/1.in", "3 5 0\n");
    assert_eq!(judge("--allow-zero").stderr, "");
}

#[test]
fn exact_follows_the_jurys_answer_where_there_is_one() {
    let Some(lab) = Lab::new("Rust") else { return };
    let longer = format!("fill B\n{}", ANSWER.replace(r"\n", "\n"));
    lab.script("reference", "").script("longer", "echo fill B").write("t/1.in", "3 5 4");
    let verdicts = || {
        let results = Judged::all(&lab.judge("reference longer --tests t --exact --json"));
        [0, 1].map(|index| results[index].text("verdict").to_owned())
    };
    assert_eq!(verdicts(), ["AC", "WA"]);
    lab.write("t/1.out", &longer);
    assert_eq!(verdicts(), ["WA", "AC"]);
    lab.write("t/1.ans", "");
    assert_eq!(verdicts(), ["AC", "WA"]);
    lab.write("t/1.ans", &longer);
    assert_eq!(verdicts(), ["WA", "AC"]);
    lab.write("t/1.ans", "success\n");
    lab.judge("reference --tests t --exact").exits(3).tells("t/1.ans: ANSWER: case 1");
    let blank = lab.write("t/1.ans", "\r\n").judge("reference --tests t --exact");
    blank.exits(0).tells("t/1.ans is empty, so the reference solver's answer counts");
}

#[test]
fn bad_arguments_are_fail_before_any_work() {
    let Some(lab) = Lab::new("Rust") else { return };
    lab.script("a", "").write("empty/README", "").write("bad/1.in", "3 5 4\n3 5\n");
    for (arguments, words) in [
        ("", "PROGRAM"),
        ("a missing.c", "missing.c: No such file"),
        ("a empty", "no programs in empty"),
        ("a --tests empty", "no tests in empty"),
        ("a --tests bad", "bad/1.in: line 2"),
        ("a --time-limit 0", "from 1ms to 24h"),
        ("a --memory-limit 268435456", "a bare number is MiB"),
        ("a --jobs 0", "from 1 to 128"),
        ("--cmd ./a --expect", "no folder named for a verdict"),
    ] {
        let ran = lab.judge(arguments).exits(3);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains(words) && !said.contains("passed"), "{arguments}: {said}");
    }
}
