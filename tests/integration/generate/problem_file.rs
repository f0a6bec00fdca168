//! The problem file: `init`, `--problem`, its errors, the tests of groups, and scores.

use crate::support::command::{CHECK, Folder, GEN, SOLVE};
use jugs::check::Code;
use jugs::edition::Edition;
use jugs::generate::{Audit, suite};
use jugs::simulator::Goal;
use jugs::toolkit::problem::{Choices, Problem, ProblemTest};
use std::collections::HashSet;
use std::io::Write;
use std::time::Duration;

const GROUPS: &str = "format = 1\nmax = 40\n\
    [[group]]\nname = \"small\"\npoints = 30\nmax = 20\n\
    [[group]]\nname = \"large\"\npoints = 50\n\
    [[group]]\nname = \"shortest\"\npoints = 20\nshortest = true\n";

fn with_file(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("jugs.toml", text);
    folder
}

fn read(folder: &Folder) -> Problem {
    Problem::read(&folder.path("jugs.toml")).unwrap_or_else(|why| panic!("{why}"))
}

fn zip(folder: &Folder, name: &str, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path(name)).unwrap());
    for (path, text) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn the_first_file_adds_only_a_seed_and_leniency_to_the_default_problem_and_each_of_its_keys_works()
{
    for &edition in Edition::ALL {
        let folder = Folder::new();
        folder.run(GEN, &format!("init --edition {edition}")).exits(0).prints("wrote jugs.toml");
        let untouched = read(&folder);
        let seed = Some(untouched.seed());
        let usual =
            Choices { edition: Some(edition), seed, lenient: Some(true), ..Choices::default() };
        let usual = Problem::new(usual).unwrap();
        let facts = |problem: &Problem| {
            let Problem { rules, mut domain, max_cases, .. } = *problem;
            domain.max_total = Some(domain.total_limit());
            (rules, domain, max_cases, problem.seed())
        };
        assert_eq!((untouched.choices, untouched.groups.len()), (usual.choices, 0));

        let is_key = |line: &&str| line.starts_with("[[") || line.split(' ').nth(1) == Some("=");
        let text = folder.read("jugs.toml");
        let lines = text.lines().map(|line| line.strip_prefix("# ").filter(is_key).unwrap_or(line));
        folder.write("jugs.toml", Vec::from_iter(lines).join("\n")).write("statement.md", "Hi");
        folder.write("solutions/accepted/a.py", "").write("extra/1.in", "");
        let full = read(&folder);
        assert_eq!((facts(&full), full.groups.len()), (facts(&usual), 2));
    }
}

#[test]
fn init_replaces_nothing_without_force() {
    let folder = with_file("mine");
    folder.run(GEN, "init").exits(1).tells("--force");
    folder.run(GEN, "init -").exits(0).prints("\nformat = 1\n");
    assert_eq!(folder.read("jugs.toml"), "mine");
    folder.run(GEN, "init --force").exits(0);
    let first = read(&folder);
    let usual = Problem::new(Choices { seed: Some(first.seed()), ..Choices::default() }).unwrap();
    assert_eq!(first.tests().unwrap(), usual.tests().unwrap());
    folder.run(GEN, "init --force").exits(0);
    assert_ne!(read(&folder).seed(), first.seed());
}

#[test]
fn a_problem_without_groups_has_the_usual_suite() {
    for edition in [Edition::Classic, Edition::Pour1] {
        let choices = Choices { edition: Some(edition), max: Some(30), ..Choices::default() };
        let problem = Problem::new(choices).unwrap();
        let usual = suite(problem.domain, problem.max_cases, problem.seed()).unwrap();
        let tests = problem.tests().unwrap().into_iter().map(|test| (test.name, test.cases));
        assert!(tests.eq(usual.into_iter().map(|test| (test.name, test.cases))));
    }
}

/// What is stored in format 1 must open in every later release, so this text never changes.
#[test]
fn a_stored_file_of_format_1_means_what_it_meant_however_it_is_saved() {
    const STORED: &str = r#"format = 1
edition = "uva571"
title = "倒水"
author = "A. Setter"
language = "zh"
license = "cc-by"
goal = "b"
strict = false
max = 500
max-cases = 50
allow-zero = true
time-limit = "1500ms"
memory-limit = 64
output-limit = "8M"
seed = 18446744073709551615
statement = "statement.md"
solutions = "solutions"

[[group]]
name = "small"
points = 30
max = 20
tie-free = true

[[group]]
name = "large"
points = 50
tests = "extra"
exact = true

[[group]]
name = "shortest"
points = 20
shortest = true
lenient = false
"#;
    let windows = STORED.replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [STORED.into(), format!("\u{feff}{windows}").into_bytes(), windows.into(), utf16] {
        let folder = with_file(bytes);
        folder.write("statement.md", "\u{feff}One\r\ntwo\r\n").write("extra/a.in", "3 5 4\n");
        folder.write("solutions/accepted/a.py", "");
        let problem = read(&folder);
        let expected = Choices {
            edition: Some(Edition::Classic),
            goal: Some(Goal::B),
            lenient: Some(true),
            max: Some(500),
            max_cases: Some(50),
            allow_zero: Some(true),
            time_limit: Some(Duration::from_millis(1500)),
            memory_limit: Some(64 << 20),
            output_limit: Some(8 << 20),
            seed: Some(u64::MAX),
            ..Choices::default()
        };
        assert_eq!(problem.choices, expected);
        let credits = &problem.credits;
        let names = [&credits.title, &credits.author].map(|text| text.as_ref().unwrap().as_str());
        assert_eq!(names, ["倒水", "A. Setter"]);
        assert_eq!(
            (credits.language.unwrap().code(), credits.license.unwrap().key()),
            ("zh", "cc by")
        );
        assert_eq!(problem.statement.as_deref(), Some("One\ntwo\n"));
        assert_eq!(problem.solutions, Some(folder.path("solutions")));
        let groups =
            problem.groups.iter().map(|group| (&*group.name, group.points, group.problem.choices));
        assert_eq!(
            Vec::from_iter(groups),
            [
                ("small", 30, Choices { max: Some(20), tie_free: Some(true), ..expected }),
                ("large", 50, Choices { exact: Some(true), ..expected }),
                (
                    "shortest",
                    20,
                    Choices { shortest: Some(true), lenient: Some(false), ..expected }
                ),
            ]
        );
    }
}

#[test]
fn a_mistake_gives_file_line_and_cause() {
    let group = "[[group]]\nname = \"a\"\npoints = 1\n";
    for (text, message) in [
        (
            "format = 1\ntime_limit = 1",
            "2: unknown key `time_limit`; the nearest known key is `time-limit`",
        ),
        ("\n[[groups]]", "2: unknown key `groups`; the nearest known key is `group`"),
        ("no-sandbox = true", "1: unknown key `no-sandbox`"),
        (
            "colour = 1\nformat = 2",
            "2: this is format 2, but this release of Jugs reads only format 1",
        ),
        ("\nmax = \"2O\"", "2: `max`: expected a whole number from 1 to 1000000"),
        ("max = [20]", "1: `max` must be a number, true, false or text in quotes"),
        (
            "\nmax-total = 999",
            "2: `max-total` must be at least the largest capacity, which is 1000",
        ),
        ("edition = \"poj3414\"\nmax-total = 500", "2: `max-total` cannot apply to the edition"),
        ("max =\u{a0}9", "1: `max =\u{a0}9` is not valid TOML: it holds a no-break space"),
        ("max = -1", "1: `max`: expected a whole number"),
        ("shortest = \"yes\"", "1: `shortest`: expected one of true, false"),
        ("goal = \"a\"", "1: `goal`: expected one of either, b"),
        ("\n\ngoal = b", "3: `goal = b` is not valid TOML: "),
        ("max = 1\nmax = 2", "2: `max = 2` is not valid TOML: duplicate key"),
        ("time-limit = \"fast\"", "1: `time-limit`: expected a time from 1ms to 24h"),
        ("title = \"\\u001b[2J\"", "1: `title`: it must be one line"),
        ("lenient = true\nstrict = true", "2: `strict` and `lenient` are opposites"),
        ("edition = \"pour1\"\nexact = true", "2: `exact` cannot apply to the edition pour1"),
        ("edition = \"pour1\"\nshortest = false", "2: `shortest` cannot apply"),
        ("\nstatement = \"s.md\"", "2: `statement`: there is no \"s.md\""),
        ("solutions = \"jugs.toml\"", "1: `solutions`: jugs.toml is not a folder"),
        ("[group]\nname = \"a\"", "1: `group` must be written [[group]]"),
        ("\n[[group]]\nname = \"a\"", "2: this group needs the key `points`"),
        (&format!("{group}tests = \"extra\""), "4: `tests`: there is no \"extra\""),
        (&format!("{group}tests = \".\""), "4: `tests`: no tests in "),
        (&format!("{group}goal = \"b\""), "4: `goal` is the same for all groups; move it above"),
        (&format!("{group}tie-free = true\nmax = 1"), "5: these keys leave no case"),
        (&format!("{group}{group}"), "5: the group on line 1 is called \"a\" too"),
        (
            &format!("edition = \"poj3414\"\nmax = 1\n{group}"),
            "3: this group has no test that is not also a sample or in another group",
        ),
    ] {
        let folder = with_file(text);
        folder
            .run(GEN, "suite t --problem jugs.toml")
            .exits(1)
            .tells(&format!("jugs.toml: line {message}"));
        assert_eq!(folder.names(), ["jugs.toml"]);
    }
    with_file(b"title = \"\xb5\xb9\"")
        .run(SOLVE, "--problem jugs.toml")
        .exits(1)
        .tells("save it as UTF-8");
    with_file("").run(SOLVE, "--problem jugs.toml").exits(1).tells("jugs.toml: it has no keys");
    with_file("max = 0").run(CHECK, "a b --problem jugs.toml").exits(3).tells("jugs.toml: line 1");
}

#[test]
fn a_file_is_read_only_when_named_and_flags_replace_its_top_level_keys() {
    let folder = with_file(format!("goal = \"b\"\nseed = 7\n{GROUPS}"));
    let answer = |flags| folder.feed(SOLVE, flags, "3 5 3\n").exits(0).stdout;
    assert_eq!(answer(""), "fill A\nsuccess\n");
    assert_eq!(answer("--problem jugs.toml"), "fill A\npour A B\nsuccess\n");
    assert_eq!(answer("--problem jugs.toml --goal either"), answer(""));
    assert_eq!(folder.run(GEN, "--problem jugs.toml"), folder.run(GEN, "--seed 7 --max 40"));
    folder.run(GEN, "all --problem jugs.toml --edition pour1 --tie-free").exits(2);

    let problem =
        read(&folder).overridden_by(Choices { max: Some(9), ..Choices::default() }).unwrap();
    assert_eq!(
        Vec::from_iter(problem.groups.iter().map(|group| group.problem.domain.max)),
        [20, 9, 9]
    );
}

#[test]
fn no_two_groups_share_an_input_and_each_keeps_its_edge_classes() {
    for edition in ["classic", "poj3414", "pour1", "p1432"] {
        let problem = read(&with_file(format!("edition = \"{edition}\"\n{GROUPS}")));
        let tests = problem.tests().unwrap();
        assert!(tests.len() <= 100, "{edition}: {}", tests.len());
        assert_eq!(
            HashSet::<_>::from_iter(tests.iter().map(|test| &test.cases)).len(),
            tests.len()
        );
        assert_eq!(HashSet::<_>::from_iter(tests.iter().map(|test| &test.name)).len(), tests.len());
        for (index, group) in problem.groups.iter().enumerate() {
            let Problem { domain, max_cases, .. } = group.problem;
            let mut audit = Audit::new(domain, max_cases).unwrap();
            for test in tests.iter().filter(|test| test.group == Some(index)) {
                assert!(test.cases.len() <= max_cases);
                test.cases.iter().for_each(|&case| audit.add(case).unwrap());
                audit.end_file();
            }
            // A class whose only members another group has taken is lost, where inputs cannot vary.
            let gaps = Vec::from_iter(audit.coverage().filter(|class| class.count == 0));
            let lost =
                gaps.iter().filter(|gap| !tests.iter().any(|test| test.cases == gap.example));
            assert_eq!(
                Vec::from_iter(lost.map(|gap| gap.name)),
                [""; 0],
                "{edition}, {}",
                group.name
            );
            assert!(edition == "poj3414" || gaps.len() <= 1, "{edition}, {}", group.name);
        }
    }
}

#[test]
fn a_setters_tests_are_added_and_held_to_their_groups_constraints() {
    let folder = with_file(
        GROUPS.replace("max = 20\n", "max = 20\ntests = \"extra\"\n") + "tests = \"extra\"",
    );
    folder.write("extra/mine.in", "A,B,C\r\n7,19,3\r\n");
    folder.run(GEN, "suite t --problem jugs.toml").exits(0);
    let mine = Vec::from_iter(folder.names().into_iter().filter(|name| name.ends_with("-mine.in")));
    assert!(mine[0].starts_with("t/secret/shortest/") && mine[1].starts_with("t/secret/small/"));
    assert_eq!([folder.read(&mine[0]), folder.read(&mine[1])], ["7 19 3\n1 1 1\n", "7 19 3\n"]);
    folder.run(GEN, "validate t --problem jugs.toml").exits(0);

    folder.write("extra/mine.in", "7 19 3\n7 23 3\n").write("t/secret/small/x.in", "7 23 3\n");
    let message = "mine.in: line 2: `7 23 3` is not allowed: B must be at most 20";
    folder.run(GEN, "suite u --problem jugs.toml").exits(1).tells(message);
    folder.run(GEN, "validate t --problem jugs.toml").exits(1).tells("x.in: line 1");

    folder.write("extra/mine.in", "7 19 3\n");
    let ran = folder.run(GEN, "suite u --problem jugs.toml --max-cases 1").exits(1);
    ran.tells("mine.in: the group \"small\" has the same input under other checking flags");
}

#[test]
fn a_setters_test_that_cannot_be_varied_stays_in_each_of_its_groups() {
    let group = |name| format!("[[group]]\nname = \"{name}\"\npoints = 1\ntests = \"own\"\n");
    let folder = with_file(format!("edition = \"poj3414\"\nmax = 9\n{}{}", group("a"), group("b")));
    // The second case is also the sample.
    folder.write("own/1.in", "7 9 4\n").write("own/2.in", "3 5 4\n");
    folder.run(GEN, "package plain --problem jugs.toml --out p").exits(0);
    for problem in [read(&folder), Problem::read(&folder.path("p")).unwrap()] {
        let tests = problem.tests().unwrap();
        let groups_of = |case: &str| {
            let tests = tests.iter().filter(|test| test.cases[0].to_string() == case);
            Vec::from_iter(tests.map(|test| test.group))
        };
        assert_eq!(groups_of("7 9 4"), [Some(0), Some(1)]);
        assert_eq!(groups_of("3 5 4"), [None, Some(0), Some(1)]);
    }
}

#[test]
fn the_checker_knows_a_groups_test_by_its_cases() {
    let folder = with_file(GROUPS);
    folder.run(GEN, "suite t --problem jugs.toml").exits(0);
    folder.write("hack.in", "3 5 4\n");
    for (input, status) in
        [("t/secret/large/01-small.in", 0), ("t/secret/shortest/01-small.in", 1), ("hack.in", 0)]
    {
        folder.write("copy", folder.read(input).replace('\n', "\r\n"));
        folder.write("long", folder.run(SOLVE, "copy --method cycle").exits(0).stdout);
        folder.run(CHECK, "copy long --problem jugs.toml").exits(status);
    }
}

#[test]
fn a_group_earns_its_points_only_if_all_its_tests_pass() {
    use Code::*;
    let problem = read(&with_file(GROUPS));
    let groups = [None, Some(0), Some(0), Some(1), Some(1), Some(2)];
    let score = |codes: [Option<Code>; 6]| {
        problem.score(groups.into_iter().zip(codes), CompileError).unwrap()
    };
    let partial = score(
        [WrongAnswer, Accepted, Accepted, PresentationError, RuntimeError, PresentationError]
            .map(Some),
    );
    let expected = serde_json::json!({"score": 30, "max_score": 100, "groups": [
        {"name": "small", "verdict": "AC", "score": 30, "max_score": 30},
        {"name": "large", "verdict": "RE", "score": 0, "max_score": 50},
        {"name": "shortest", "verdict": "PE", "score": 0, "max_score": 20},
    ]});
    assert_eq!((serde_json::to_value(&partial).unwrap(), partial.is_partial()), (expected, true));
    let (full, none) = (score([Some(Accepted); 6]), score([Some(WrongAnswer); 6]));
    assert_eq!(
        [(full.score, full.is_partial()), (none.score, none.is_partial())],
        [(100, false), (0, false)]
    );
    let unfinished = score([Some(Accepted), Some(Accepted), None, None, None, None]);
    assert_eq!((unfinished.score, unfinished.groups[0].verdict), (0, CompileError));
    assert_eq!(Problem::default().score([(None, Some(Accepted))], Fail), None);
}

#[test]
fn the_default_groups_take_any_valid_answer_except_the_last() {
    for &edition in Edition::ALL {
        let choices = Choices { edition: Some(edition), max: Some(30), ..Choices::default() };
        let problem = Problem::new(choices).unwrap().with_default_groups();
        let [small, large, own] = [0, 1, 2].map(|index| &problem.groups[index].problem);
        assert_eq!((small.domain.max, large.domain.max, own.rules), (20, 30, problem.rules));
        assert!(large.rules.lenient && !large.rules.exact && small.rules == large.rules);
        assert_eq!(large.rules.shortest, edition == Edition::Pour1);
        let tests =
            problem.tests().unwrap().into_iter().map(|test| (test.group, Some(Code::Accepted)));
        assert_eq!(problem.score(tests, Code::Fail).unwrap().score, 100);
    }
}

#[test]
fn a_package_carries_the_same_problem_and_tests_without_the_seed() {
    let header =
        "seed = 987654321\ntitle = 'A \"b\" \\'\ntime-limit = 0.3\nmemory-limit = \"1500K\"\n";
    let folder = with_file(format!("{header}{}", GROUPS.replace("small", "小")));
    let problem = read(&folder);
    let tests = problem.tests().unwrap();
    let listed = Vec::from_iter(tests.iter().map(|test| (test, format!("{}.in", test.name))));
    let text = problem.file_for_package(None, None, &listed);
    assert!(!text.contains("987654321"));
    let inputs = listed.iter().map(|(test, path)| {
        (format!("p/{path}"), jugs::text::input_text(Edition::Classic, &test.cases))
    });
    let files = Vec::from_iter(inputs.chain([("p/jugs.toml".into(), text)]));
    files.iter().for_each(|(path, text)| {
        _ = folder.write(path, text).write(&path.replacen("p/", "q-extras/", 1), text)
    });
    zip(&folder, "p.zip", &Vec::from_iter(files.iter().map(|(path, text)| (&**path, &**text))));
    zip(&folder, "q.zip", &[("config.yml", "")]);
    folder.write("q.xml", "<fps/>");
    for path in ["p", "p.zip", "q.zip", "q.xml"] {
        let carried = Problem::read(&folder.path(path)).unwrap();
        assert_eq!(
            (carried.rules, carried.domain, carried.limits),
            (problem.rules, problem.domain, problem.limits)
        );
        assert_eq!(carried.credits.title.as_ref().unwrap().as_str(), "A \"b\" \\");
        assert!(carried.groups[2].problem.rules.shortest && carried.groups[0].name == "小");
        assert_eq!(carried.tests().unwrap(), tests);
    }
}

/// Like the setter's file above, this is stored data, so the text never changes.
#[test]
fn a_stored_packages_file_of_format_1_gives_its_tests() {
    let stored = "format = 1\nedition = \"classic\"\n[[group]]\nname = \"all\"\npoints = 5\n\
        [[test]]\ninput = \"01.in\"\nsample = true\n[[test]]\ninput = \"t/02.in\"\ngroup = \"all\"\n";
    let folder = Folder::new();
    zip(&folder, "p.zip", &[("jugs.toml", stored), ("01.in", "3 5 4\n"), ("t/02.in", "1 2 1\n")]);
    let tests = Problem::read(&folder.path("p.zip")).unwrap().tests().unwrap();
    let facts = |test: &ProblemTest| {
        format!("{} {} {:?} {}", test.name, test.cases[0], test.group, test.is_sample)
    };
    assert_eq!(
        Vec::from_iter(tests.iter().map(facts)),
        ["01 3 5 4 None true", "t/02 1 2 1 Some(0) false"]
    );
    folder.run(GEN, "suite s --problem p.zip").exits(0);
    assert_eq!(folder.read("s/secret/t/02.in"), "1 2 1\n");
}

#[test]
fn a_packages_paths_stay_inside_it() {
    let folder = Folder::new();
    folder.write("s.md", "Hi").write("p/jugs.toml", "statement = \"../s.md\"");
    folder.run(GEN, "all --max 1 --problem p/jugs.toml").exits(0);
    folder
        .run(GEN, "all --max 1 --problem p")
        .exits(1)
        .tells("line 1: `statement`: a package's paths must stay inside it");
    zip(
        &folder,
        "a.zip",
        &[("jugs.toml", &format!("statement = '{}'", folder.path("s.md").display()))],
    );
    folder
        .run(GEN, "all --max 1 --problem a.zip")
        .exits(1)
        .tells("jugs.toml: line 1: `statement`: a package's paths");
    zip(&folder, "b.zip", &[("jugs.toml", ""), ("../x", "")]);
    folder
        .run(GEN, "all --max 1 --problem b.zip")
        .exits(1)
        .tells("b.zip: a path in it leads outside it");
    zip(&folder, "c.zip", &[("1.in", "")]);
    folder.run(GEN, "all --max 1 --problem c.zip").exits(1).tells("c.zip: it holds no jugs.toml");
}
