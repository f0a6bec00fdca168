//! A program is judged as its author ran it, whatever lies beside it and whichever standard it
//! needs.

#![cfg(target_os = "linux")]

use crate::support::command::CHECK;
use crate::support::course::grade;
use crate::support::programs::{Judged, Lab, ran, skip};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use std::fs;
use std::os::unix::fs::symlink;

const C_SOLVE: &str = r#"#include <stdio.h>
void solve(int a, int b, int c) {
    int x = 0, y = 0;
    while (y != c) {
        int t = x < b - y ? x : b - y;
        if (x == 0) { x = a; puts("fill A"); }
        else if (y == b) { y = 0; puts("empty B"); }
        else { x -= t; y += t; puts("pour A B"); }
    }
    puts("success");
}
"#;
const C_MAIN: &str = r#"#include <stdio.h>
void solve(int, int, int);
int main() { int a, b, c; while (scanf("%d %d %d", &a, &b, &c) == 3) solve(a, b, c); return 0; }
"#;
const PY_SOLVE: &str = r#"def solve(a, b, c):
    x = y = 0
    while y != c:
        t = min(x, b - y)
        print("fill A" if x == 0 else "empty B" if y == b else "pour A B")
        x, y = (a, y) if x == 0 else (x, 0) if y == b else (x - t, y + t)
    print("success")
"#;
const PY_MAIN: &str = "import sys\nfor line in sys.stdin:\n    solve(*map(int, line.split()))\n";
const JAVA_SOLVE: &str = r#"public class Jugs { static void solve(int a, int b, int c) {
    for (int x = 0, y = 0; y != c;) {
        int t = Math.min(x, b - y);
        if (x == 0) { x = a; System.out.println("fill A"); }
        else if (y == b) { y = 0; System.out.println("empty B"); }
        else { x -= t; y += t; System.out.println("pour A B"); }
    }
    System.out.println("success");
} }"#;
const JAVA_MAIN: &str = "public class Main { public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    while (in.hasNextInt()) Jugs.solve(in.nextInt(), in.nextInt(), in.nextInt());
} }";
/// The answer to `one.in`, for languages in which only the build is in question.
const PRINTED: &str = crate::support::programs::ANSWER;

fn wrong(source: &str) -> String {
    source.replace("empty B", "empty A")
}

/// Writes `files` into the folder `name`.
fn project(lab: &Lab, name: &str, files: &[(&str, &str)]) {
    files.iter().for_each(|(path, text)| _ = lab.write(&format!("{name}/{path}"), text));
}

/// The result of the project that has `files`.
fn result(lab: &Lab, files: &[(&str, &str)]) -> Judged {
    _ = fs::remove_dir_all(lab.path("hw"));
    project(lab, "hw", files);
    lab.result("--project hw")
}

#[test]
fn grade_judge_and_stress_agree_on_the_candidate_that_counts() {
    let Some(lab) = Lab::new("C") else { return };
    let (whole, stale) = (C_SOLVE.to_owned() + C_MAIN, wrong(C_SOLVE));
    let old = wrong(&whole);
    project(&lab, "class/a", &[("final.c", &whole), ("copy.c", &old), ("old/main.c", &old)]);
    project(&lab, "class/b", &[("main.c", C_MAIN), ("s.c", &stale), ("s_new.c", C_SOLVE)]);
    project(&lab, "class/c", &[("jugs.c", &old), ("main.c", "int main() { return 0; }")]);
    let expected = [
        ("a", "AC", json!(["final.c"]), "final.c; also tried: copy.c (WA); not tried: old/main.c"),
        ("b", "AC", json!(["main.c", "s_new.c"]), "also tried: main.c + s.c (WA)"),
        ("c", "WA", json!(["jugs.c"]), "the result is that of jugs.c; also tried: main.c (WA)"),
    ];
    let graded = grade(&lab, "class --out o --json --no-diagnose --max 20").json();
    for (index, (name, verdict, sources, note)) in expected.into_iter().enumerate() {
        let student = &graded["students"][index];
        assert_eq!(student["score"].as_u64().unwrap() > 0, verdict == "AC");
        let flags = format!("--project class/{name} --json --no-diagnose --max 20");
        let mut stress = lab.process(CHECK);
        stress.args(format!("stress {flags} --cases 200").split(' '));
        let judged = lab.judge(&flags).json();
        for result in [&judged["submissions"][0], &ran(stress).json()] {
            assert_eq!(result["verdict"], verdict, "{result:#}");
            assert_eq!(result["candidates"][0]["sources"], sources);
            assert!(result["message"].as_str().unwrap().contains(note), "{result:#}");
        }
        assert_eq!(student["candidates"][0]["sources"], sources);
        assert_eq!(student["entry_point"], sources[0]);
    }
}

#[test]
fn an_ordinary_project_has_one_candidate_even_if_it_is_wrong() {
    let Some(lab) = Lab::new("C") else { return };
    let lab = lab.with_own_cache();
    project(&lab, "hw", &[("main.c", C_MAIN), ("lib/jug.c", &wrong(C_SOLVE)), ("notes.txt", "")]);
    let judged = lab.result("--project hw --no-diagnose");
    assert_eq!(judged.is("WA").0["candidates"].as_array().unwrap().len(), 1);
    assert_eq!(judged.0["untried_candidates"], json!([]));
    assert_eq!(fs::read_dir(lab.path("cache/jugs/builds")).unwrap().count(), 1);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_java_class_is_in_the_file_of_its_name_whatever_copies_lie_beside_it() {
    let Some(lab) = Lab::new("Java") else { return };
    let (right, wrong) = (JAVA_SOLVE, &wrong(JAVA_SOLVE)[..]);
    for (own, copy, verdict) in [(right, wrong, "AC"), (wrong, right, "WA")] {
        let files = [
            ("Main.java", JAVA_MAIN),
            ("Jugs.java", own),
            ("J.java", copy),
            ("Jugs - Copy.java", copy),
        ];
        result(&lab, &files).is(verdict).says("left out as a copy: J.java, Jugs - Copy.java");
    }
    // Neither file has the class's name, so both are tried. A script is named like the package.
    let [main, first, second] = [JAVA_MAIN, wrong, right].map(|text| format!("package p; {text}"));
    let files = [
        ("src/Main.java", &main[..]),
        ("src/Jugs (1).java", &first),
        ("src/Jugs (2).java", &second),
        ("p", "#!/bin/sh"),
    ];
    result(&lab, &files).is("AC").says("that of src/Main.java + src/Jugs (2).java");
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_helper_script_does_not_stand_in_for_the_program() {
    let Some(lab) = Lab::new("Python") else { return };
    let (whole, count) =
        (PY_SOLVE.to_owned() + PY_MAIN, "import sys\nprint(len(sys.stdin.read()))");
    result(&lab, &[("check.py", count), ("jugs.py", &whole)]).is("AC");
    result(&lab, &[("main.py", "import jugs\nprint('plot')"), ("jugs.py", &whole)]).is("AC");
    // The rejection that is shown is the solution's, although the helper's verdict ranks higher.
    let crashing = whole + "1 / 0\n";
    result(&lab, &[("check.py", count), ("jugs.py", &crashing)]).is("RE").says("ZeroDivision");
}

#[test]
fn another_standard_or_language_is_tried_unless_the_user_has_fixed_one() {
    let Some(lab) = Lab::new("C++") else { return };
    let whole = C_SOLVE.to_owned() + C_MAIN;
    for (name, start, standard) in [
        ("old.cpp", "#include <vector>\nusing namespace std;\nint data[9], *p = data;\n", "C++98"),
        ("new.cpp", "template <class T> concept Any = true;\n", "C++20"),
        ("mixed.c", "#include <cstdio>\n", "C++"),
        ("UPPER.C", "int class;\n", "C"),
    ] {
        let judged = lab.write(name, start.to_owned() + &whole).result(name);
        let dialect =
            format!("dialect: it fails when built as usual, so it is judged as {standard}");
        assert_eq!(
            judged.is("AC").is_diagnosed(&[&dialect]).0["candidates"][0]["standard"],
            standard
        );
    }
    lab.result_with(&[("CXXFLAGS", "-std=c++17")], "new.cpp").is("CE").is_diagnosed(&[]);
    // An old program that is wrong gets its real verdict and diagnosis at once.
    lab.write("wrong.c", "int restrict = 1;\n".to_owned() + &whole.replace("return 0", "return 7"));
    assert!(lab.result("wrong.c").is("RE").diagnoses().pop().unwrap().starts_with("dialect"));
}

#[test]
fn other_languages_have_other_standards_too() {
    for (language, name, text, standard) in [
        ("JavaScript", "a.js", format!("import fs from 'fs'; fs.writeSync(1, '{PRINTED}');"), None),
        (
            "Rust",
            "a.rs",
            format!("fn main() {{ let async = \"{PRINTED}\"; print!(\"{{}}\", async); }}"),
            Some("Rust 2015"),
        ),
        (
            "Pascal",
            "a.pas",
            format!(
                "function f: string; begin result := '{}' end; begin write(f) end.",
                PRINTED.replace(r"\n", "'#10'")
            ),
            Some("Object Pascal"),
        ),
    ] {
        let Some(lab) = Lab::new(language) else { continue };
        let judged = lab.write(name, text).result(name);
        // A recent Node.js detects an ES module by itself.
        let used = judged.is("AC").0["candidates"][0]["standard"].as_str();
        assert!(standard.is_none() || used == standard, "{used:?}");
    }
}

#[test]
fn python_2_is_tried_where_it_is_installed() {
    let Some(lab) = Lab::new("Python") else { return };
    lab.write("print.py", format!("print '{PRINTED}'.strip()"));
    lab.write("input.py", format!("raw_input()\nprint('{PRINTED}'.strip())"));
    // Whatever this machine has, these tools do not work.
    for tool in ["python2", "python2.7", "pypy2"] {
        lab.script(&format!("broken/{tool}"), "exit 127");
    }
    let path = format!("{}:{}", lab.path("broken").display(), std::env::var("PATH").unwrap());
    for (name, verdict) in [("print.py", "CE"), ("input.py", "RE")] {
        let judged = lab.result_with(&[("PATH", &path)], name);
        assert!(judged.is(verdict).diagnoses()[0].contains("this is Python 2"));
    }
    if !lab.process("python2").arg("-V").output().is_ok_and(|output| output.status.success()) {
        return skip("`python2` is not on PATH");
    }
    for name in ["print.py", "input.py"] {
        lab.result(name)
            .is("AC")
            .is_diagnosed(&["dialect: it fails when built as usual, so it is judged as Python 2"]);
    }
    // The crash under Python 3 is not this program's fault, even though its other verdict is worse.
    lab.write("flood.py", "raw_input()\nwhile True: print('fill A' + '\\nfill A' * 999)");
    lab.result("flood.py").is("OLE");
}

#[test]
fn names_are_found_as_on_windows_and_macos() {
    let Some(lab) = Lab::new("C") else { return };
    for (include, header) in [
        ("jug.h", "src/Jug.H"),
        (r"inc\jug.h", "src/inc/jug.h"),
        ("../LIB/jug.h", "lib/jug.h"),
        ("e\u{301}.h", "src/\u{e9}.h"),
    ] {
        let main = format!("#include \"{include}\"\n{C_MAIN}");
        result(&lab, &[("src/main.c", &main), (header, C_SOLVE)]).is("AC");
    }
    let main = format!("#include \"jug.h\"\n{C_MAIN}");
    result(&lab, &[("main.c", &main), ("Jug.h", C_SOLVE), ("JUG.h", C_SOLVE)]).is("CE");
    // The system's header still comes first.
    let main = format!("#include \"string.h\"\n{C_SOLVE}{C_MAIN}");
    result(&lab, &[("main.c", &main), ("String.h", "#error")]).is("AC");

    let Some(lab) = Lab::new("Python") else { return };
    for (import, module) in [("r\u{e9}cipient", "re\u{301}cipient.py"), ("lib.jug", "Lib/Jug.py")] {
        let main = format!("import queue\nfrom {import} import solve\n{PY_MAIN}");
        let others = [("Lib/__init__.py", ""), ("Queue.py", "1 / 0")];
        result(&lab, &[&[("main.py", &main[..]), (module, PY_SOLVE)], &others[..]].concat())
            .is("AC");
    }
}

#[test]
fn names_are_found_so_in_the_other_languages_too() {
    let text = format!("\"{PRINTED}\"");
    let in_pascal = format!("write('{}')", PRINTED.replace(r"\n", "'#10'"));
    for (language, files) in [
        (
            "JavaScript",
            [
                ("a.js", r"process.stdout.write(require('.\\LIB\\text'))"),
                ("lib/Text.js", &format!("module.exports = {text}")),
                ("x", ""),
            ],
        ),
        (
            "Rust",
            [
                ("src/main.rs", "mod text; fn main() { print!(\"{}\", text::T) }"),
                ("src/Text.rs", &format!("pub const T: &str = {text};")),
                ("x", ""),
            ],
        ),
        (
            "Go",
            [
                (
                    "a.go",
                    "package main\nimport \"m/text\"\nimport \"fmt\"\nfunc main() { fmt.Print(text.T) }",
                ),
                ("Text/t.go", &format!("package text\nconst T = {text}")),
                ("go.mod", "module m"),
            ],
        ),
        (
            "Pascal",
            [("a.pas", r"begin {$I inc\text.inc} end."), ("Inc/Text.inc", &in_pascal), ("x", "")],
        ),
    ] {
        let Some(lab) = Lab::new(language) else { continue };
        result(&lab, &files).is("AC");
    }
}

#[test]
fn a_data_file_is_in_the_build_or_is_named_as_missing() {
    let Some(lab) = Lab::new("Python") else { return };
    let main = format!("open(__file__[:-7] + 'table.txt').read()\n{PY_SOLVE}{PY_MAIN}");
    result(&lab, &[("main.py", &main), ("table.txt", &"1".repeat(40_000))]).is("AC");
    let judged = result(&lab, &[("main.py", &main), ("table.txt", &"1".repeat(17 << 20))]);
    assert!(
        !judged.is("RE").says("table.txt is not in the build").text("message").contains("cache")
    );
}

#[test]
fn cargos_manifest_is_read_as_toml() {
    let Some(lab) = Lab::new("Rust") else { return };
    let manifest = "\u{feff}[[bin]]\nname = 'cli'\n[package]\n# edition = \"2015\"\nname = 'my-jugs'\nedition = '2021'\n";
    let library = format!("pub async fn unused() {{}} pub const T: &str = \"{PRINTED}\";");
    let main = "fn main() { print!(\"{}\", my_jugs::T) }";
    let files = [("Cargo.toml", manifest), ("src/main.rs", main), ("src/lib.rs", &library)];
    result(&lab, &files).is("AC").is_diagnosed(&[]);
}

#[test]
fn what_only_windows_has_is_named_with_its_line() {
    let Some(lab) = Lab::new("C++") else { return };
    let whole = C_SOLVE.to_owned() + C_MAIN;
    let void_main = whole.replace("int main", "void main").replace("return 0;", "");
    for (name, text, verdict, diagnosis) in [
        (
            "a.c",
            format!("\n#include <Windows.h>\n{whole}"),
            "CE",
            "a.c:2: line 2 includes windows.h, which exists only",
        ),
        (
            "b.c",
            format!("#include \"pch.h\"\n{whole}"),
            "CE",
            "b.c:1: line 1 includes pch.h, which is a file that Visual",
        ),
        ("c.c", whole.replace("scanf", "scanf_s"), "CE", "c.c:14: line 14 uses scanf_s"),
        ("d.cpp", void_main.clone(), "CE", "d.cpp:14: line 14 declares `void main`"),
        (
            "e.c",
            void_main,
            "RE",
            "e.c:14: line 14 declares `void main`, which leaves the exit status",
        ),
    ] {
        lab.write(name, text)
            .result(name)
            .is(verdict)
            .is_diagnosed(&[&format!("dialect, {diagnosis}")]);
    }
}

#[test]
fn a_header_that_the_sandbox_hides_names_the_flag() {
    let Some(lab) = Lab::new("C").filter(|_| !cfg!(feature = "posix")) else { return };
    lab.write("lib/jug.h", C_SOLVE).write("a.c", format!("#include <jug.h>\n{C_MAIN}"));
    for variable in [("C_INCLUDE_PATH", "lib"), ("CFLAGS", "-Ilib")] {
        lab.result_with(&[variable], "a.c").is("CE").says("lib/jug.h, which --allow-read allows");
        lab.result_with(&[variable], "a.c --allow-read lib").is("AC");
    }
}

#[test]
fn at_most_eight_candidates_are_built_and_the_rest_are_named() {
    let Some(lab) = Lab::new("C") else { return };
    let lab = lab.with_own_cache();
    (0..500).for_each(|number| {
        _ = lab.write(&format!("hw/{number}.c"), format!("int main() {{ return {number}; }}"))
    });
    let judged = lab.result("--project hw --no-diagnose");
    judged.is("WA").says("not tried, as the limit is 8 candidates: 8.c, 9.c").says("and 484 more");
    assert_eq!(fs::read_dir(lab.path("cache/jugs/builds")).unwrap().count(), 8);
    // A program that looks like a solution is among the eight, wherever its name sorts.
    lab.write("hw/z/zz.c", C_SOLVE.to_owned() + C_MAIN).result("--project hw").is("AC");
}

#[test]
fn a_likely_candidate_past_the_limit_leaves_no_score() {
    let Some(lab) = Lab::new("C") else { return };
    let whole = C_SOLVE.to_owned() + C_MAIN;
    for version in 1..=8 {
        lab.write(&format!("entries/v{version}.c"), format!("// {version}\n{}", wrong(&whole)));
        lab.write(&format!("helpers/v{version}.c"), wrong(C_SOLVE));
    }
    // Another week's homework is less likely than the versions that were tried.
    lab.write("entries/sum.c", C_MAIN.replace("solve(a, b, c)", ""));
    lab.result("--project entries --no-diagnose").is("WA").says("8 candidates: sum.c");

    lab.write("entries/v10.c", &whole).write("helpers/v10.c", C_SOLVE);
    lab.write("helpers/main.c", C_MAIN);
    for (project, untried) in [("entries", "v10.c"), ("helpers", "main.c + v10.c")] {
        let judged = lab.result(&format!("--project {project}"));
        judged.is("FAIL").says("an untried one may be right").says("v8.c (WA)");
        assert_eq!(judged.0["untried_candidates"][0], untried);
        assert_eq!(judged.0["candidates"].as_array().unwrap().len(), 8);
    }

    // Reading input is sign enough of a solution, where no source has the word "pour".
    for version in 1..=9 {
        lab.write(
            &format!("mute/v{version}.c"),
            format!("// {version}\nint getchar();\nint main() {{ getchar(); }}"),
        );
    }
    lab.result("--project mute --no-diagnose").is("FAIL");
}

#[test]
fn failed_builds_do_not_use_up_the_limit() {
    let Some(lab) = Lab::new("C++") else { return };
    let modern = format!("template <class T> concept Any = true;\n{C_SOLVE}{C_MAIN}");
    for version in 1..=3 {
        lab.write(&format!("hw/v{version}.cpp"), format!("// {version}\n{}", wrong(&modern)));
    }
    lab.write("hw/v4.cpp", &modern).result("--project hw").is("AC").says("v4.cpp as C++20");
}

#[test]
fn every_file_and_folder_of_a_large_project_is_in_the_build() {
    let Some(lab) = Lab::new("C") else { return };
    let mut main = String::new();
    for number in 0..700 {
        lab.write(&format!("hw/lib/{number}/part{number}.h"), "");
        let name = if number % 2 == 0 { "part" } else { "Part" };
        main += &format!("#include \"{name}{number}.h\"\n");
    }
    lab.write("hw/main.c", main + C_SOLVE + C_MAIN).result("--project hw").is("AC");

    let spellings = (0..101 * 100).map(|number| {
        format!("#include \"{}x{}/../A.h\"\n", "./".repeat(number % 50), number / 50)
    });
    let main = String::from_iter(spellings) + C_SOLVE + C_MAIN;
    result(&lab, &[("main.c", &main), ("a.h", "")]).is("FAIL").says("more than 10000 files");
}

#[test]
fn stress_shows_the_rejected_candidate_that_judge_shows() {
    let Some(lab) = Lab::new("C") else { return };
    let whole = C_SOLVE.to_owned() + C_MAIN;
    let right_if_small = whole.replace("int x = 0,", "if (b > 5) return; int x = 0,");
    project(&lab, "hw", &[("a.c", &wrong(&whole)), ("b.c", &right_if_small)]);
    let group = |name, max| format!("[[group]]\nname = '{name}'\npoints = 50\nmax = {max}\n");
    lab.write("two.toml", format!("lenient = true\n{}{}", group("small", 5), group("large", 9)));
    let flags = "--project hw --problem two.toml --json --no-diagnose";
    let mut stress = lab.process(CHECK);
    stress.args(format!("stress {flags}").split(' '));
    for result in [&lab.judge(flags).json()["submissions"][0], &ran(stress).json()] {
        assert_eq!(result["verdict"], "WA");
        assert_eq!(result["candidates"][0]["sources"], json!(["b.c"]), "{result:#}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_likely_candidate_that_cannot_be_judged_leaves_no_score() {
    let Some(lab) = Lab::new("Python") else { return };
    project(
        &lab,
        "hw",
        &[
            ("a.py", &wrong(&(PY_SOLVE.to_owned() + PY_MAIN))),
            ("b.c", &(C_SOLVE.to_owned() + C_MAIN)),
        ],
    );
    lab.result_with(&[("CC", "no-such-cc")], "--project hw").is("FAIL").says("a.py (WA)");
    // A stray file in a language without a toolchain does not cost the grade.
    lab.write("hw/b.c", "int main() {}");
    lab.result_with(&[("CC", "no-such-cc")], "--project hw").is("WA").says("b.c (FAIL)");
}

#[test]
fn a_link_in_a_folder_of_submissions_must_stay_inside() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("private/key.c", "SECRET").write("class/a.c", C_SOLVE.to_owned() + C_MAIN);
    for (target, link) in [("a.c", "b.c"), ("../private/key.c", "c.c"), ("../private", "d")] {
        symlink(target, lab.path("class").join(link)).unwrap();
    }
    let verdicts = |arguments| {
        let ran = lab.judge(&format!("{arguments} --tests one.in --json --no-diagnose"));
        (
            Vec::from_iter(
                Judged::all(&ran).iter().map(|judged| judged.text("verdict").to_owned()),
            )
            .join(" "),
            ran.stdout,
        )
    };
    let (found, report) = verdicts("class");
    assert_eq!(found, "AC AC FAIL FAIL");
    assert!(!report.contains("SECRET") && !report.contains("key.c"), "{report}");
    assert_eq!(verdicts("class --allow-read private").0, "AC AC CE CE");
    assert_eq!(verdicts("class/c.c").0, "CE");
}

#[test]
fn a_source_encoding_leaves_sources_in_utf_8_alone() {
    let Some(lab) = Lab::new("C") else { return };
    let text = format!("// 倒水\n{C_SOLVE}{C_MAIN}");
    let in_utf_16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    lab.write("plain.c", text).write("wide.c", in_utf_16);
    for arguments in [
        "plain.c --source-encoding utf-16le",
        "plain.c --source-encoding iso-2022-jp",
        "wide.c --source-encoding utf-16le",
    ] {
        lab.result(arguments).is("AC");
    }
}

#[test]
fn a_second_byte_is_no_backslash() {
    let Some(lab) = Lab::new("C") else { return };
    let (start, end) = C_SOLVE.split_once("        if (x == 0)").unwrap();
    for (encoding, line) in [
        (encoding_rs::BIG5, "// 成功"),
        (encoding_rs::SHIFT_JIS, "// 可能"),
        (encoding_rs::BIG5, "char *word = \"成功\";"),
        (encoding_rs::GBK, "char *word = \"\\\"倒水\\\"\";"),
        (encoding_rs::WINDOWS_1252, "char *word = \"\\\"café\\\" à moi\";"),
    ] {
        let text = format!("{start}{line}\r\nif (x == 0){end}{C_MAIN}");
        lab.write("a.c", encoding.encode(&text).0).result("a.c").is("AC");
    }
}

#[test]
fn each_main_class_of_a_java_source_is_tried() {
    let Some(lab) = Lab::new("Java") else { return };
    let stub = "Jugs { public static void main(String[] words) {}";
    let text = JAVA_SOLVE.replace("Jugs {", stub) + &JAVA_MAIN.replace("public class", "class");
    let judged = lab.write("Jugs.java", text).result("Jugs.java");
    judged.is("AC").says("that of Jugs.java (class Main); also tried: Jugs.java (WA)");
}

#[test]
fn a_lone_source_that_needs_the_file_beside_it_names_the_flag() {
    let Some(lab) = Lab::new("C").and_then(|_| Lab::new("Python")) else { return };
    lab.write("c/jug.h", C_SOLVE).write("c/a.c", format!("#include \"jug.h\"\n{C_MAIN}"));
    lab.result("c/a.c").is("CE").says("without the jug.h beside it; --project");
    lab.write("d/Jug.h", C_SOLVE).write("d/a.c", format!("#include \"Jug.h\"\n{C_MAIN}"));
    lab.result("d/a.c").is("CE").says("without the Jug.h beside it; --project");
    lab.write("py/jug.py", PY_SOLVE).write("py/a.py", format!("from jug import *\n{PY_MAIN}"));
    lab.result("py/a.py").is("RE").says("without the jug.py beside it; --project");
}

#[test]
fn leftovers_never_lower_the_score() {
    let Some(lab) = Lab::new("C").and_then(|_| Lab::new("Python")).and_then(|_| Lab::new("Java"))
    else {
        return;
    };
    let py_main = format!("from jug import solve\n{PY_MAIN}");
    let (c_whole, py_whole) = (C_SOLVE.to_owned() + C_MAIN, PY_SOLVE.to_owned() + PY_MAIN);
    let programs: [&[(&str, &str)]; 5] = [
        &[("jugs.c", &c_whole)],
        &[("hw3.c", C_MAIN), ("solver.c", C_SOLVE)],
        &[("jugs.py", &py_whole)],
        &[("run.py", &py_main), ("jug.py", PY_SOLVE)],
        &[("Main.java", JAVA_MAIN), ("Jugs.java", JAVA_SOLVE)],
    ];
    let strays = [
        ("main.c", "#include <stdio.h>\nint main() { puts(\"Hello\"); }"),
        ("sum.c", "#include <stdio.h>\nint main() { int a; scanf(\"%d\", &a); }"),
        ("scratch.c", "int half_written( {"),
        ("gcd.c", "int a, b; int gcd(int x, int y) { return y ? gcd(y, x % y) : x; }"),
        ("main.py", "print(sum(map(int, input().split())))"),
        ("plot.py", "import matplotlib"),
        ("test_jugs.py", "import unittest\nunittest.main()"),
        ("Draft.java", "class Draft { int x = ; }"),
        ("index.js", "console.log(1)"),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(21);
    for (student, files) in programs.into_iter().cycle().take(10).enumerate() {
        let home = format!("class/{student}/{}", ["", "hw3/"].choose(&mut random).unwrap());
        for _ in 0..random.random_range(3..12) {
            let (path, text) = strays.choose(&mut random).unwrap();
            let folder = ["", "week1/", "week2/src/", "hw3/"].choose(&mut random).unwrap();
            lab.write(&format!("class/{student}/{folder}{path}"), text);
        }
        for _ in 0..random.random_range(1..4) {
            let (path, text) = files.choose(&mut random).unwrap();
            let (stem, extension) = path.split_once('.').unwrap();
            let copy = ["# - Copy", "#_old", "a#", "old/#", "v1/#"].choose(&mut random).unwrap();
            lab.write(&format!("{home}{}.{extension}", copy.replace('#', stem)), wrong(text));
        }
        project(&lab, &home, files);
    }
    lab.write("jugs.toml", "lenient = true\n[[group]]\nname = 'all'\npoints = 100\nmax = 4\n");
    let graded =
        grade(&lab, "class --system plain --problem jugs.toml --out o --json --seed 1").json();
    let students = graded["students"].as_array().unwrap();
    assert_eq!(students.len(), 10);
    students.iter().for_each(|student| assert_eq!(student["score"], 100, "{student:#}"));
}
