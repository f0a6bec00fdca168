//! Explanations are true, and diagnoses name the bug.

#![cfg(target_os = "linux")]

use crate::support::command::{CHECK, project};
use crate::support::programs::{Judged, Lab, has, has_sanitizers, ran, sample};
use jugs::toolkit::build::Language;

/// How each diagnosis of each sample begins. A sample that is not listed gets none.
#[rustfmt::skip]
const EXPECTED: &[(&str, &[&str])] = &[
    ("global_move.cpp", &["dialect: it fails when built as usual, so it is judged as C++98 (-std=gnu++98)"]),
    ("includes_conio.c", &["dialect, includes_conio.c:2: line 2 includes conio.h"]),
    ("trailing_space.c", &["other-rules: it passes with --lenient"]),
    ("dfs_without_visited.cpp", &["recursion, dfs_without_visited.cpp:18"]),
    ("endless.c", &["endless-output: on 3 5 4 it repeats the same 7 moves from move 1 on"]),
    ("sleeps.py", &["reads-no-input: after 1 s it has still not read any input"]),
    ("endless_read.c", &["end-of-input: it never stops at the end of the input"]),
    ("waits_for_zeros.cpp", &["end-of-input: it waits for a final `0 0 0`"]),
    ("reads_past_the_end.py", &["end-of-input, reads_past_the_end.py:3: it reads past the end"]),
    ("move_buffer_overflow.c", &["memory-error, move_buffer_overflow.c:1"]),
    ("crash_on_c_equals_b.c", &["memory-error, crash_on_c_equals_b.c:30: line 30 has undefined"]),
    ("grid_200.rs", &[
        "exception, grid_200.rs:26: line 26 fails with panic: index out of bounds",
        "threshold: it starts to fail when B is 200: nothing that was tried fails while B is at most 199",
    ]),
    ("recursion_limit.py", &["recursion, recursion_limit.py:13: the recursion through line 13"]),
    ("char_buffer.c", &["threshold: it starts to fail when an answer has 1000"]),
    ("move_buffer_100.c", &["threshold: it starts to fail when an answer has 102 moves: nothing that was tried fails while an answer has at most 100 moves"]),
    ("move_buffer_1000.c", &["threshold: it starts to fail when an answer has 1002 moves"]),
    ("move_buffer_2000.c", &["threshold: it starts to fail when an answer has 2002 moves"]),
    ("fifty_cases.c", &["threshold: it fails from the 51st case on"]),
    ("reads_file.c", &["reads-a-file: it opens `jugs_local_input.txt` instead of reading"]),
    ("stale_state.cpp", &["history: each case passes alone, so the fault is in what one case leaves"]),
    ("wrong_capacity.cpp", &["wrong-move: `pour B A` tests against B's capacity instead of A's;"]),
    ("wrong_capacity.rs", &["wrong-move: `pour B A` tests against B's capacity instead of A's;"]),
    ("swapped_pours.js", &["wrong-move: the names `pour A B` and `pour B A` are swapped"]),
];

/// A last diagnosis that depends on the machine: how this program fails is up to its compiler.
const ON_SOME_MACHINES: [(&str, &str); 1] =
    [("move_buffer_overflow.c", "threshold: it starts to fail when an answer has 1")];

#[test]
#[ignore = "slow; CI runs it"]
fn every_sample_submission_gets_the_verdict_of_its_folder_and_its_diagnoses() {
    let Some(lab) = Lab::new("C").filter(|_| has_sanitizers()) else { return };
    let all = jugs::toolkit::files::find(&project("testdata/submissions"), |_| true).unwrap();
    assert!(EXPECTED.iter().all(|(name, _)| all.iter().any(|file| file.path.ends_with(name))));
    let usable =
        Vec::from_iter(all.iter().filter(|file| has(Language::of(&file.path).unwrap().name)));
    let names = Vec::from_iter(usable.iter().map(|file| sample(&file.name)));
    let results = Judged::all(
        &lab.judge(&format!("--expect --fail-fast --json {}", names.join(" "))).exits(0),
    );
    assert_eq!(results.len(), usable.len());
    for (found, result) in usable.iter().zip(results) {
        let expected = EXPECTED.iter().find(|(name, _)| found.path.ends_with(name));
        let mut expected = expected.map_or(Vec::new(), |(_, starts)| starts.to_vec());
        let further = ON_SOME_MACHINES.iter().find(|(name, _)| found.path.ends_with(name));
        expected.extend(further.filter(|_| result.diagnoses().len() > 1).map(|(_, start)| start));
        result.is_diagnosed(&expected);
    }
}

fn stress(lab: &Lab, arguments: &str) -> crate::support::command::Ran {
    let mut command = lab.process(CHECK);
    command.args(["stress", "--seed=1", "--budget=1h"]).args(shlex::split(arguments).unwrap());
    ran(command)
}

#[test]
fn stress_warns_of_a_memory_error_in_a_program_that_passes() {
    let Some(lab) = Lab::new("C").filter(|_| has_sanitizers()) else { return };
    let arguments = format!("{} --cases 500", sample("accepted/stray_write.c"));
    let passed = stress(&lab, &arguments).exits(0).prints("accepted on 500 cases");
    let passed =
        passed.prints("warning: line 9 writes outside `seen` (declared on line 3) once B is 40\n");
    passed.prints("stray_write.c:9:13\n").prints("9 |             ((volatile int *)seen)[b] = 1;");
    let quiet = stress(&lab, &format!("{arguments} --no-diagnose --json")).exits(0);
    Judged(quiet.json()).is_diagnosed(&[]);
}

#[test]
fn a_compiler_without_sanitizers_costs_only_that_diagnosis() {
    let Some(lab) = Lab::new("C") else { return };
    lab.script("bin/cc", r#"case "$*" in *-fsanitize*) exit 1;; esac; exec /usr/bin/cc "$@""#);
    let compiler = lab.path("bin/cc");
    lab.c("a.c", "*(volatile int *) 0 = 1;");
    let ran = lab.judge_with(&[("CC", compiler.to_str().unwrap())], "a.c --tests one.in");
    ran.exits(1).prints("RE on one").tells("note: memory errors were not looked for");
}

#[test]
fn a_fault_of_the_search_itself_gets_the_flags_that_would_pass() {
    let Some(lab) = Lab::new("C") else { return };
    let solve = format!("--cmd \"'{}'\"", crate::support::command::SOLVE);
    for (program, flags, passes) in [
        (sample("accepted/cycle.c"), "--shortest", "it passes without --shortest"),
        (solve.clone(), "--goal b", "it passes with --goal either"),
        (
            solve.replace("'\"", "' --goal b\""),
            "--shortest",
            "it looks for C only in jug B: it passes with --goal b",
        ),
        (
            sample("presentation_error/trailing_space.c"),
            "--exact",
            "it passes with --lenient and without --exact",
        ),
    ] {
        let ran = lab.judge(&format!("{program} {flags} --max 20 --json")).exits(1);
        Judged::all(&ran)[0].is_diagnosed(&[&format!("other-rules: {passes} (")]);
    }
}

/// A right program that keeps all its output until the end, and does `fault` on the case 5 7 3.
fn failing_late(lab: &Lab, fault: &str) {
    let statements = r#"
        static char kept[1 << 20];
        setvbuf(stdout, kept, _IOFBF, sizeof kept);
        for (int a, b, c; scanf("%d %d %d", &a, &b, &c) == 3; puts("success")) {
            if (a == 5 && b == 7) { FAULT }
            for (int x = 0, y = 0; y != c; puts("pour A B")) {
                if (x == 0) { x = a; puts("fill A"); } else { y = 0; puts("empty B"); }
                int poured = x < b - y ? x : b - y;
                x -= poured;
                y += poured;
            }
            if (a == 399) fflush(stdout), printf("fill A\nfill "), fflush(stdout), printf("A\nempty A\n");
        }
        return 0;"#;
    lab.c("late.c", &statements.replace("FAULT", fault));
    lab.write("one.in", "2 3 2\n399 400 200\n2 3 2\n5 7 3\n");
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_case_behind_a_crash_or_a_broken_limit_is_found_by_running_again() {
    let Some(lab) = Lab::new("C") else { return };
    for (fault, verdict) in [
        ("abort();", "RE"),
        ("for (;;) {}", "TLE"),
        ("touch(99);", "MLE"),
        ("for (;;) puts(\"fill A\");", "OLE"),
    ] {
        failing_late(&lab, fault);
        let limits = "--time-limit 0.3 --memory-limit 32 --output-limit 1";
        let result = lab.result(&format!("late.c {limits} --no-diagnose --html a.html --force"));
        assert!(result.is(verdict).text("message").starts_with("case 4 (5 7 3): "), "{result:?}");
        let page = lab.read("a.html");
        assert!(
            page.contains(r#""number":4,"case":[5,7,3]"#) && !page.contains("not an instruction")
        );
    }
    failing_late(&lab, "static int n; if (++n == 2) abort();");
    lab.write("one.in", "5 7 1\n2 3 2\n5 7 3\n2 3 2\n");
    lab.result("late.c").is("RE").says("case 3 (5 7 3), but only after the cases before it");
    failing_late(&lab, "static int n; burn(0.2 * ++n);");
    lab.write("one.in", "5 7 1\n5 7 2\n5 7 3\n");
    lab.result("late.c --time-limit 0.5").is("TLE").says("of CPU, though no single case does");
}

#[test]
fn a_wrong_answer_before_a_crash_is_mentioned_too() {
    let Some(lab) = Lab::new("C") else { return };
    let statements = r#"for (int a; scanf("%d %*d %*d", &a) == 1; puts("success"), fflush(0)) if (a == 5) abort();"#;
    let result = lab.c("a.c", statements).write("one.in", "3 5 4\n5 7 3\n").result("a.c");
    result
        .is("RE")
        .says("case 2 (5 7 3): killed")
        .says("also has a wrong answer, in case 1 (3 5 4)");
}

#[test]
#[ignore = "slow; CI runs it"]
fn messages_name_the_users_own_file_and_show_its_line() {
    let Some(lab) = Lab::new("C++") else { return };
    let mut programs = vec![
        ("hw3.cpp", "int main() {\n  return nothing;\n}", 2),
        ("hw3.rs", "fn main() {\n  nothing();\n}", 2),
        ("crash.rs", "fn main() {\n\n  None::<u8>.unwrap();\n}", 3),
        ("hw3.py", "import json\n\njson.loads('x')\n", 3),
        (
            "hw3.java",
            "public class Jugs { public static void main(String[] a) {\n a[1] = null;\n} }",
            2,
        ),
        ("hw3.go", "package main\nfunc main() {\n  panic(7)\n}", 3),
        ("hw3.js", "\nnull.x\n", 2),
        ("hw3.pas", "var a: longint;\nbegin read(a);\n write(1 div (a - 3))\nend.", 3),
    ];
    programs.retain(|(name, ..)| has(Language::of(name.as_ref()).unwrap().name));
    for (name, source, line) in programs {
        let ran = lab.write(name, source).judge(&format!("{name} --tests one.in")).exits(1);
        let quoted = format!("{line} | {}\n", source.lines().nth(line - 1).unwrap());
        let ran = ran.prints(&format!("--> {name}:{line}:")).prints(&quoted);
        let alias = format!("main.{}", name.split_once('.').unwrap().1);
        assert!(
            !ran.stdout.contains(&alias) && !ran.stdout.contains("Jugs.java"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_spreadsheet_and_the_pages_have_the_diagnosis_and_one_rounding() {
    let Some(lab) = Lab::new("Python") else { return };
    lab.write("class/a.py", "[][0]").write("class/b.py", "1 // 0").write("class/c.py", "\n2 // 0");
    let results = Judged::all(&lab.judge("class --tests one.in --json --csv a.csv --html a.html"));
    let (sheet, page) = (lab.read("a.csv"), lab.read("a.html"));
    let row =
        r#""exception","line 1 fails with IndexError: list index out of range","class/a.py",1"#;
    assert!(sheet.contains(row) && page.contains("line 1 fails with IndexError"), "{sheet}");
    for cause in ["IndexError</span><i></i><b>1<", "ZeroDivisionError</span><i></i><b>2<"] {
        assert!(page.contains(cause), "no {cause}");
    }
    for time in results.iter().map(|result| result.number("cpu_ms")) {
        assert!(
            sheet.contains(&format!(",0,1,{time},"))
                && page.contains(&format!("data-ms=\"{time}\""))
        );
    }
    stress(&lab, "class/a.py --html b.html").exits(1).prints("diagnosis: line 1 fails with");
    assert!(lab.read("b.html").contains("line 1 fails with IndexError"));
}

#[test]
fn the_line_to_reproduce_works_in_a_new_shell_and_stays_short() {
    let Some(lab) = Lab::new("C") else { return };
    let mut command = lab.process(CHECK);
    command.args(["stress", "--seed=1"]).env("CFLAGS", "-DMOST=70 -O1");
    command.arg(project("testdata/submissions/wrong_answer/fifty_cases.c"));
    let found = ran(command).exits(1).prints("on 1 1 1, 71 times");
    let line = found.stdout.lines().last().unwrap().strip_prefix("to reproduce: ").unwrap();
    assert!(line.len() < 400, "{line}");
    let mut shell = lab.process("sh");
    shell.arg("-c").arg(line.replace("jugs-check judge", &format!("'{CHECK}' judge")));
    ran(shell).exits(1).prints("case 71 (1 1 1)");
}

#[test]
fn a_slow_right_program_gets_no_remark_from_our_own_batches() {
    let Some(lab) = Lab::new("C") else { return };
    // Its first cases cost nothing, so the batches grow until they break the time limit.
    failing_late(&lab, "");
    let slow = "static int n; if (++n > 100) burn((n - 100) * 0.002);";
    let source = lab.read("late.c").replace("if (a == 5 && b == 7) {  }", slow);
    assert!(source.contains(slow));
    lab.write("slow.c", source);
    let passed = stress(&lab, "slow.c --cases 4000 --time-limit 0.2 --no-diagnose --json").exits(0);
    assert_eq!(passed.json()["remarks"], serde_json::json!([]));
}
