//! `jugs-gen package` in other editions, and from a problem file. tests/judges runs the results.

use super::support::{GROUPS, JUDGES, assert_says, below, with_problem};
use crate::support::command::{CHECK, Folder, GEN, SOLVE};

#[test]
fn each_editions_statement_gives_its_formats_and_constraints_in_both_languages() {
    #[rustfmt::skip]
    let editions: [(_, &[_], [&[_]; 2]); 4] = [
        ("hdu1415", &["`success`", r"$1 \le A \le B \le 1000$", "$32$ MiB"],
            [&["**in jug B**", "exactly one shortest"], &["**水壶 B 中**", "唯一"]]),
        ("poj3414", &["`POUR(2,1)`", "`impossible`", r"$1 \le A, B \le 100$", r"C \le \max(A, B)$", "```\n6\nFILL(2)\n"],
            [&["holds one case", "as few moves"], &["只有一组数据", "操作次数最少"]]),
        ("pour1", &["`-1`", r"$1 \le C \le 40000$", r"T \le 100$", "```\n2\n5\n2\n3\n2\n3\n4\n```"],
            [&["Find the fewest moves", "each on a line of its own"], &["最少需要多少次", "单独占一行"]]),
        ("p1432", &[r"T \le 30$", "```\n6 2 5 3 5 2 5\n6 1 6 1 6 4 6\n```"],
            [&["| `5` | pour from jug B into jug A |\n| `6` |"], &["| `5` | 从水壶 B 倒入水壶 A |"]]),
    ];
    for (edition, in_both, in_each) in editions {
        for (language, phrases) in ["en", "zh"].into_iter().zip(in_each) {
            let folder = Folder::new();
            let flags = format!("--edition {edition} --language {language}");
            folder.run(GEN, &format!("package plain --out p {flags}")).exits(0);
            assert_says(&folder, "p/statement.md", &[in_both, phrases].concat());
            assert_eq!(folder.read("p/statement.md").contains("success"), edition == "hdu1415");
        }
    }
}

#[test]
fn each_editions_tests_and_self_tests_are_what_our_own_tools_say() {
    for edition in ["hdu1415", "poj3414", "pour1", "p1432"] {
        let (folder, flags) = (Folder::new(), format!("--edition {edition}"));
        folder.run(GEN, &format!("package icpc --out p --max 9 {flags}")).exits(0);
        folder.run(GEN, &format!("validate p/data/secret --max 9 {flags}")).exits(0);
        let answer = folder.run(SOLVE, &format!("p/data/sample/1.in {flags}")).exits(0).stdout;
        assert_eq!(folder.read("p/data/sample/1.ans"), answer);
        for (group, status) in [("valid_output", 0), ("invalid_output", 1)] {
            let prefix = format!("p/data/{group}/");
            let files = below(&folder, &prefix);
            let names: Vec<_> = files.iter().filter_map(|name| name.strip_suffix(".in")).collect();
            assert!(names.len() >= 2, "{edition}: {names:?}");
            for name in names {
                folder
                    .run(CHECK, &format!("{prefix}{name}.in {prefix}{name}.out --lenient {flags}"))
                    .exits(status);
            }
        }
    }
}

#[test]
fn a_file_with_more_cases_than_the_edition_allows_becomes_several_tests() {
    let folder = Folder::new();
    folder.write("t/a.in", "2 2 1\n7 3 5\n");
    folder.run(GEN, "package kattis --out p --edition poj3414 --tests t").exits(0);
    assert_eq!(folder.read("p/data/secret/01-a.ans"), "impossible\n");
    assert_eq!(folder.read("p/data/secret/02-a.in"), "7 3 5\n");
}

#[test]
fn the_statement_has_the_setters_story_and_our_table_of_groups() {
    let folder = with_problem(&format!("statement = \"s.md\"\n{GROUPS}"));
    folder.write(
        "s.md",
        "\u{feff}A <b>cook</b> needs $C \\le 10^3$.\r\n\\input{x} $\\input{x}$ $^^5c$\r\n",
    );
    folder.run(GEN, "package plain --out p --problem jugs.toml").exits(0).prints(" earn 30, ");
    let story = [
        "A &#60;b&#62;cook",
        "<mi>C</mi><mo>≤</mo><msup><mn>10</mn><mn>3</mn></msup>",
        "<td>小 *one*</td>",
    ];
    assert_says(&folder, "p/statement.html", &story);
    let rows =
        [r"| large | 50 | $A, B, C \le 12$ |", r"| 20 | $A, B, C \le 12$; **fewest moves** |"];
    assert_says(&folder, "p/statement.md", &[&rows[..], &["| `pour B A` | pour from"]].concat());
    let latex = folder.read("p/statement.tex");
    assert!(!latex.contains(r"\input{x}") && !latex.contains("^^") && !latex.contains("unmarked"));
}

#[test]
fn hydro_gets_named_samples_and_no_equal_neighbours_in_a_table() {
    let folder = Folder::new();
    folder.run(GEN, "package hydro --out p --max 7").exits(0);
    assert_says(&folder, "p/jugs/problem.md", &["```input1\n3 5 4\n", "```output2\n"]);
    let text = folder.read("p/jugs/problem.md");
    let rows = text.lines().filter(|line| line.starts_with("| `"));
    let rows: Vec<Vec<_>> = rows.map(|row| row.trim_matches('|').split('|').collect()).collect();
    assert!(rows.len() > 6);
    for (above, row) in rows.iter().zip(&rows[1..]) {
        assert!(row.windows(2).all(|pair| pair[0] != pair[1]), "{row:?}");
        assert!(above.iter().zip(row).all(|(x, y)| x != y), "{row:?}");
    }
}

#[test]
fn every_package_is_a_problem_that_exports_the_same_again_and_hides_its_seed() {
    for judge in JUDGES {
        let folder = with_problem(&format!("statement = \"s.md\"\nsolutions = \"mine\"\n{GROUPS}"));
        folder.write("s.md", "My story.\n").write("mine/wrong_answer/own.py", "print(1)\n");
        folder.run(GEN, &format!("package {judge} --out first.zip --problem jugs.toml")).exits(0);
        folder.run(GEN, &format!("package {judge} --out a/p --problem jugs.toml")).exits(0);
        folder.run(GEN, &format!("package {judge} --out b/p --problem first.zip")).exits(0);
        let files = below(&folder, "a/");
        assert!(files.iter().any(|name| name.ends_with("/wrong_answer/own.py")), "{judge}");
        for file in files {
            let text = folder.read(&format!("a/{file}"));
            assert!(!text.contains("987654321"), "{judge}: {file}");
            assert!(text == folder.read(&format!("b/{file}")), "{judge}: {file}");
        }
    }
}

#[test]
fn a_judge_without_groups_gets_its_nearest_form_and_says_so() {
    let folder = with_problem(GROUPS);
    folder.run(GEN, "package icpc --out i --problem jugs.toml").exits(0).prints("pass or fail");
    assert_says(&folder, "i/statement/problem.en.tex", &["all of them must pass"]);
    assert!(!folder.read("i/statement/problem.en.tex").contains("Points"));
    assert!(folder.path("i/submissions/wrong_answer/cycle.c").exists());
    folder.run(GEN, "package qduoj --out q --problem jugs.toml").exits(0).prints("has no groups");
    assert_says(&folder, "q/1/problem.json", &["\"OI\"", "divided among its tests"]);
    assert!(folder.path("q/1/solutions/partially_accepted/cycle.c").exists());
}

#[test]
fn domjudge_is_told_the_score_of_a_partial_solution_and_needs_an_ascii_name() {
    let folder = with_problem(GROUPS);
    assert_eq!(folder.run(GEN, "package domjudge --out d --problem jugs.toml").exits(0).stderr, "");
    assert_says(&folder, "d/submissions/partially_accepted/cycle.c", &["@EXPECTED_SCORE@: 80\n"]);
    let ran = folder.run(GEN, "package domjudge --out 倒水.zip --problem jugs.toml");
    ran.exits(0).tells("refuses a name without an ASCII letter or digit");
    folder.run(GEN, "package kattis --out k --problem d").exits(0);
    assert_eq!(below(&folder, "k/submissions/partially_accepted/"), ["cycle.c"]);
}

#[test]
fn a_score_that_would_differ_gets_a_warning() {
    for (judge, from, to, warning) in [
        ("uoj", "points = 50", "points = 5", "add up to 55 points, but UOJ gives 100"),
        ("qduoj", "points = 50", "points = 1", "all points are multiplied by"),
        ("dmoj", "lenient = true", "", "the package ignores layout"),
    ] {
        let command = format!("package {judge} --out p --problem jugs.toml");
        with_problem(&GROUPS.replace(from, to)).run(GEN, &command).exits(0).tells(warning);
        assert_eq!(with_problem(GROUPS).run(GEN, &command).exits(0).stderr, "");
    }
}

#[test]
fn a_package_that_the_judge_could_not_use_is_written_only_on_request() {
    let folder = Folder::new();
    (0..101).for_each(|number| _ = folder.write(&format!("many/{number}.in"), "1 1 1\n"));
    for (arguments, excess) in [
        ("hydro --max 3 --memory-limit 513", "in MiB is 513, and by default Hydro allows 512"),
        ("hydro --tests many/1.in --time-limit 21", "Hydro allows 60. Give --time-limit 20."),
        ("hydro --tests many", "number of tests is 103, and by default Hydro allows 100"),
        ("qduoj --max 3 --memory-limit 2G", "is 2048, and by default QDUOJ allows 1024"),
    ] {
        let command = format!("package {arguments} --out p.zip");
        folder.run(GEN, &command).exits(1).tells(excess).tells("give --exceed-bounds");
        folder.run(GEN, &format!("{command} --exceed-bounds")).exits(0).tells(excess);
        std::fs::remove_file(folder.path("p.zip")).unwrap();
    }
}

#[test]
fn the_default_time_limit_is_lowered_until_hydro_takes_its_sum() {
    let folder = Folder::new();
    folder.run(GEN, "package hydro --edition poj3414 --out p").exits(0).tells("lowered to 0.6 s");
    assert_says(&folder, "p/jugs/testdata/config.yaml", &["time: 600ms\n"]);
    assert_says(&folder, "p/jugs/jugs.toml", &["time-limit = \"600ms\""]);
    assert_says(&folder, "p/jugs/problem.md", &["$0.6$"]);
    folder.run(GEN, "package hydro --edition poj3414 --out q --exceed-bounds").exits(0);
    assert_says(&folder, "q/jugs/testdata/config.yaml", &["time: 1000ms\n"]);
}

#[test]
fn above_100_tests_each_is_still_worth_a_point() {
    let folder = Folder::new();
    (0..101).for_each(|number| _ = folder.write(&format!("many/{number}.in"), "1 1 1\n"));
    for (judge, file, score, count) in [
        ("luogu", "config.yml", "score: 1\n", 103),
        ("dmoj", "init.yml", "points: 1}", 103),
        ("qduoj", "1/problem.json", "\"score\": 1,", 103),
        ("hydro", "jugs/testdata/config.yaml", "score: 103\n", 1),
    ] {
        folder
            .run(GEN, &format!("package {judge} --tests many --exceed-bounds --out {judge}"))
            .exits(0);
        assert_eq!(
            folder.read(&format!("{judge}/{file}")).matches(score).count(),
            count,
            "{judge}"
        );
    }
}

#[test]
fn hustoj_shows_the_samples_after_the_first_in_its_hint() {
    for toml in [GROUPS, "max = 12"] {
        let folder = with_problem(toml);
        folder
            .run(GEN, "package hustoj --problem jugs.toml --out p.xml")
            .exits(0)
            .prints("2 samples");
        let second =
            format!("Sample input 2</h2>\n<pre>{}</pre>", folder.read("p-extras/tests/02.in"));
        assert_says(&folder, "p.xml", &[&second]);
    }
}

#[test]
fn a_limit_beyond_a_judges_bound_gets_a_warning_with_that_bound() {
    let folder = Folder::new();
    folder.write("long/1.in", "999 1000 1\n".repeat(500));
    (0..101).for_each(|number| _ = folder.write(&format!("many/{number}.in"), "1 1 1\n"));
    for (arguments, warning) in [
        ("hydro --tests long --max-cases 500", "is 39, and by default Hydro allows 32"),
        ("hydro --edition poj3414", "later uploads and hacks fail"),
        ("qduoj --tests long --max-cases 500", "QDUOJ allows 16"),
        ("uoj --tests many", "above 100 tests UOJ gives no partial points"),
        (&format!("hustoj --max 3 --author {}", "x".repeat(101)), "cut to 100 characters"),
    ] {
        folder
            .run(GEN, &format!("package {arguments} --out p.zip --force"))
            .exits(0)
            .tells(warning);
    }
    for judge in JUDGES {
        let ran =
            folder.run(GEN, &format!("package {judge} --max 20 --seed 1 --out p.zip --force"));
        assert_eq!(ran.exits(0).stderr, "", "{judge}");
    }
}

#[test]
fn flags_replace_the_files_keys_and_tests_do_not_go_with_groups() {
    let folder =
        with_problem(&format!("title = \"Mine\"\nauthor = \"Me\"\ntime-limit = 3\n{GROUPS}"));
    folder.write("t/1.in", "1 1 1\n");
    folder
        .run(GEN, "package icpc --out p --problem jugs.toml --title Ours --memory-limit 99")
        .exits(0);
    assert_says(
        &folder,
        "p/problem.yaml",
        &["\"Ours\"", "\"Me\"", "time_limit: 3.0", "memory: 99"],
    );
    let ran = folder.run(GEN, "package icpc --out q --problem jugs.toml --tests t");
    assert!(ran.status != Some(0) && ran.stderr.contains("--tests"), "{ran:?}");
}

#[test]
fn the_setters_solutions_are_kept_beside_ours_and_ours_are_filed_anew() {
    let folder = with_problem(&format!("solutions = \"mine\"\n{GROUPS}"));
    folder.write("mine/accepted/bfs.cpp", "// mine\n").write("mine/partially_accepted/a.py", "1\n");
    folder.run(GEN, "package kattis --out k --problem jugs.toml").exits(0);
    // This judge has no partial scores.
    folder.run(GEN, "package icpc --out i --problem k").exits(0);
    assert_eq!(folder.read("i/submissions/accepted/bfs.cpp"), "// mine\n");
    assert_says(&folder, "i/submissions/accepted/jugs_bfs.cpp", &["Breadth-first search"]);
    assert!(folder.path("k/submissions/partially_accepted/cycle.c").exists());
    assert!(!folder.path("i/submissions/partially_accepted").exists());
    assert!(folder.path("i/submissions/wrong_answer/cycle.c").exists());
    assert_eq!(folder.read("i/submissions/rejected/a.py"), "1\n");
}
