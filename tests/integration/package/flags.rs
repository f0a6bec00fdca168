//! `jugs-gen package`: what the flags do to a package. tests/judges has the judges' own checks.

use super::support::{JUDGES, all_text, assert_says, below, export};
use crate::support::command::{CHECK, Folder, GEN, SOLVE, run};
use std::io::Read;

#[test]
fn the_same_seed_gives_the_same_bytes() {
    for judge in JUDGES {
        let [first, second] = [(); 2].map(|()| {
            let folder = Folder::new();
            folder.run(GEN, &format!("package {judge} --out jugs.zip --max 20 --seed 1")).exits(0);
            std::fs::read(folder.path("jugs.zip")).unwrap()
        });
        assert!(first == second, "{judge}");
    }
    let [first, second] = [1, 2].map(|seed| export(&format!("kattis --max 20 --seed {seed}")));
    assert_ne!(first.read("p/problem.yaml"), second.read("p/problem.yaml"), "the uuids differ");
}

#[test]
fn a_zip_holds_the_folders_files_and_has_no_time_of_its_own() {
    for (judge, prefix) in [("domjudge", ""), ("kattis", "water/"), ("icpc", "water/")] {
        let folder = export(&format!("{judge} --max 5 --seed 1"));
        folder.run(GEN, &format!("package {judge} --max 5 --seed 1 --out water.ZIP")).exits(0);
        let file = std::fs::File::open(folder.path("water.ZIP")).unwrap();
        let mut zip = zip::ZipArchive::new(file).unwrap();
        let names = below(&folder, "p/");
        assert_eq!(zip.len(), names.len());
        for name in names {
            let (mut entry, mut text) =
                (zip.by_name(&format!("{prefix}{name}")).unwrap(), String::new());
            entry.read_to_string(&mut text).unwrap();
            assert_eq!(text, folder.read(&format!("p/{name}")));
            assert_eq!(entry.last_modified().unwrap().year(), 1980);
        }
    }
}

#[test]
fn rules_change_statement_data_checker_and_solutions_together() {
    let flags = "--goal b --max 30 --allow-zero --tie-free --max-cases 20";
    let folder = export(&format!("plain {flags} --shortest --lenient"));
    let statement =
        ["**in jug B**", r"B \le 30$", r"$0 \le C", "$20$ cases", "exactly one shortest"];
    assert_says(&folder, "p/statement.md", &statement);
    assert_says(&folder, "p/statement.md", &["as few moves as possible", "are not checked"]);
    assert_says(&folder, "p/checker.cpp", &["GOAL_B 1 ", "SHORTEST 1 ", "LENIENT 1 "]);
    let limits = ["GOAL_B 1 ", "MAX_NUMBER 30 ", "ALLOW_ZERO 1 ", "TIE_FREE 1 ", "MAX_CASES 20 "];
    assert_says(&folder, "p/validator.cpp", &limits);
    assert_says(&folder, "p/solutions/accepted/bfs.cpp", &["EITHER_JUG = false"]);
    assert_says(&folder, "p/solutions/accepted/both_ways.py", &["EITHER_JUG = False"]);
    let wrong = below(&folder, "p/solutions/wrong_answer/");
    assert_eq!(wrong, ["cycle.c", "either_jug.cpp", "no_moves.c"]);
    folder.run(GEN, &format!("validate p/tests {flags}")).exits(0);
    for name in below(&folder, "p/tests/").iter().filter_map(|name| name.strip_suffix(".in")) {
        let answer = folder.run(SOLVE, &format!("--goal b p/tests/{name}.in")).exits(0).stdout;
        assert_eq!(folder.read(&format!("p/tests/{name}.out")), answer);
    }
}

#[test]
fn the_default_statement_allows_either_jug_and_any_sequence() {
    let phrases =
        ["at least one of the two jugs", "Any sequence", r"$1 \le C", "| `pour B A` | 3 | 4 |"];
    assert_says(&export("plain --max 7"), "p/statement.md", &phrases);
    let phrases =
        ["# 倒水问题", "至少有一个水壶中", "任意一个可行的序列", "| `pour B A` | 3 | 4 |"];
    assert_says(&export("plain --max 7 --language zh"), "p/statement.md", &phrases);
    let hard = export("plain --max 7 --language zh --goal b --shortest");
    assert_says(&hard, "p/statement.md", &["**水壶 B 中**", "操作次数最少"]);
}

#[test]
fn a_judge_without_a_presentation_verdict_is_lenient_unless_told_otherwise() {
    for judge in JUDGES {
        let has_verdict = matches!(judge, "plain" | "hustoj");
        for (flag, lenient) in [("", !has_verdict), ("--strict", false), ("--lenient", true)] {
            let text = all_text(&export(&format!("{judge} --max 3 {flag}")), "");
            assert!(text.contains(&format!("LENIENT {} ", u8::from(lenient))), "{judge} {flag}");
            assert_eq!(text.contains("Spell every line exactly"), !lenient, "{judge} {flag}");
        }
    }
    for (arguments, file) in [
        ("kattis", "p/submissions/accepted/trailing_space.cpp"),
        ("kattis --strict", "p/submissions/wrong_answer/trailing_space.cpp"),
        ("plain", "p/solutions/presentation_error/trailing_space.cpp"),
    ] {
        assert_says(&export(&format!("{arguments} --max 3")), file, &["\"success \""]);
    }
}

#[test]
fn exact_has_tie_free_data_and_no_checker() {
    for judge in JUDGES {
        let text = all_text(&export(&format!("{judge} --max 12 --exact")), "");
        assert!(text.contains("exactly one shortest sequence"), "{judge}");
        for trace in ["/* Checker", "checker.c", "validation: custom", "<spj"] {
            assert!(!text.contains(trace), "{judge}: {trace}");
        }
    }
    export("plain --max 12 --exact").run(GEN, "validate p/tests --tie-free").exits(0);
    let strict = export("kattis --max 3 --exact --strict");
    assert_says(
        &strict,
        "p/problem.yaml",
        &["validator_flags: case_sensitive space_change_sensitive"],
    );
}

#[test]
fn the_output_limit_leaves_room_for_the_longer_way_round() {
    let folder = Folder::new();
    folder.write("t/1.in", "999 1000 1\n".repeat(500));
    folder.run(GEN, "package kattis --out p --tests t --max-cases 500").exits(0);
    assert_says(&folder, "p/problem.yaml", &["output: 39\n"]);
    assert_says(&folder, "p/problem_statement/problem.en.tex", &["$39$ MiB"]);
    let longer = folder.run(SOLVE, "--method cycle t/1.in").exits(0).stdout;
    assert!((10 << 20..39 << 20).contains(&(2 * longer.len())), "{}", longer.len());
}

#[test]
fn limits_and_credits_reach_the_configuration() {
    let flags = "--max 3 --time-limit 0.3 --memory-limit 1G --author 'A: B' --license cc-by-sa";
    let yaml =
        ["time_limit: 0.3\n", "time_resolution: 0.3\n", "memory: 1024\n", "cc by-sa\n", "\"A: B\""];
    assert_says(&export(&format!("icpc {flags}")), "p/problem.yaml", &yaml);
    let xml = ["<time_limit unit=\"ms\"><![CDATA[300]]>", "A: B (CC BY-SA)"];
    assert_says(&export(&format!("hustoj {flags}")), "p/jugs.xml", &xml);
    assert!(
        !export("kattis --max 3 --license public-domain").read("p/problem.yaml").contains("rights")
    );
}

#[test]
fn self_test_outputs_are_filed_as_the_rules_say() {
    for (flags, valid) in [
        (
            "--lenient",
            &["move-that-changes-nothing", "other-shortest", "pours-from-a", "upper-case"][..],
        ),
        ("--strict --goal b --shortest", &["other-shortest"]),
    ] {
        let folder = export(&format!("icpc --max 9 {flags}"));
        for (group, statuses) in [("valid_output", &[0][..]), ("invalid_output", &[1, 2])] {
            let prefix = format!("p/data/{group}/");
            let files = below(&folder, &prefix);
            let names: Vec<_> = files.iter().filter_map(|name| name.strip_suffix(".in")).collect();
            assert!(
                valid.iter().all(|name| names.contains(name) == (statuses == [0])),
                "{names:?}"
            );
            for name in names {
                let files =
                    ["in", "out", "ans"].map(|kind| format!("{prefix}{name}.{kind}")).join(" ");
                let ran = folder.run(CHECK, &format!("{files} {flags}"));
                assert!(statuses.contains(&ran.status.unwrap()), "{name}: {ran:?}");
            }
        }
    }
}

#[test]
fn a_title_stays_text() {
    let title = r#"--title '<i>5% & "x" ]]>'"#;
    let plain = export(&format!("plain --max 3 {title}"));
    assert_says(&plain, "p/statement.html", &["<h1>&#60;i&#62;5% &#38; &#34;x&#34; ]]&#62;</h1>"]);
    assert_says(&plain, "p/statement.md", &["# &#60;i&#62;5% &#38; \"x\" &#93;&#93;&#62;\n"]);
    assert_says(&plain, "p/statement.tex", &[r"\textless{}i\textgreater{}5\% \& \textquotedbl{}x"]);
    let yaml = [r#"title: "<i>5% & \"x\" ]]>""#];
    assert_says(&export(&format!("hydro --max 3 {title}")), "p/jugs/problem.yaml", &yaml);
    let xml = ["<title><![CDATA[&#60;i&#62;5% &#38; &#34;x&#34; ]]&#62;]]></title>"];
    assert_says(&export(&format!("hustoj --max 3 {title}")), "p/jugs.xml", &xml);
    let xml = ["<source><![CDATA[]]]]><![CDATA[>]]></source>"];
    assert_says(&export("hustoj --max 3 --author ']]>'"), "p/jugs.xml", &xml);
}

#[test]
fn the_smallest_editions_export() {
    for flags in [
        "--max 1",
        "--max 1 --allow-zero --exact",
        "--max 2 --goal b --exact",
        "--max 4 --max-cases 1",
        "--edition poj3414 --max 2 --exact",
        "--edition pour1 --max 1 --allow-zero",
        "--edition p1432 --max 1",
    ] {
        let folder = export(&format!("icpc {flags}"));
        assert!(!below(&folder, "p/data/sample/").is_empty(), "{flags}");
        assert!(!below(&folder, "p/data/secret/").is_empty(), "{flags}");
    }
    let ran = Folder::new().run(GEN, "package icpc --out p --edition poj3414 --max 1");
    ran.exits(1).tells("none is left for a secret test");
}

#[test]
fn it_ends_with_the_steps_left() {
    for (arguments, step) in [
        ("hustoj --out jugs.xml", "g++ -o spj spj.cc"),
        ("luogu --out jugs.zip", "Add the tag \"Special Judge\""),
        ("uoj --out jugs", "1. This judge takes a zip"),
        ("kattis --out My-Jugs", "only lower-case letters and digits"),
        ("hustoj --out jugs.xml", "OJ_TIME_LIMIT_TO_TOTAL=0"),
        ("qduoj --out jugs.zip", "press \"Compile\" under Special Judge"),
        ("domjudge --out jugs.zip", "choose the contest"),
        ("icpc --out jugs --title 5%", "`bt pdf` reads the name"),
        ("dmoj --out jugs --exact", "there is no checker"),
    ] {
        run(GEN, &format!("package {arguments} --max 3")).exits(0).prints(step);
    }
    let ran = run(GEN, "package hustoj --out jugs.xml --exact --max 3").exits(0);
    assert!(!ran.stdout.contains("spj"), "{ran:?}");
}
