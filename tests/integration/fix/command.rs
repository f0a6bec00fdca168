//! The command, on a program that is quick to build.

use super::{check, fix, lab_with_patch_tools, patched};
use crate::support::command::{CHECK, project};
use crate::support::course::grade;
use crate::support::programs::{Lab, ran};
use serde_json::{Value, json};

/// Small jugs and a low limit keep each run short, even an endless one.
const SMALL: &str = "--max 12 --output-limit 256K";

const RIGHT: &str = r#"#include <stdio.h>
int main(void) {
    int A, B, C;
    while (scanf("%d %d %d", &A, &B, &C) == 3) {
        int b = 0;
        while (b != C) {
            puts("fill A\npour A B");
            b += A; /* COMMENT */
            if (b > B) {
                puts("empty B\npour A B");
                b -= B;
            }
        }
        puts("success");
    }
}"#;

fn json_of(lab: &Lab, arguments: &str, status: i32) -> Value {
    let output = fix(lab, &format!("{arguments} {SMALL} --json"));
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_slip_is_mended_at_its_line_and_the_file_is_left_alone() {
    let Some(lab) = lab_with_patch_tools("C") else { return };
    let wrong = RIGHT.replace("b -= B", "b -= A");
    lab.write("sol.c", &wrong);
    let found = json_of(&lab, "sol.c", 0);
    let edit = json!({"source_file": "sol.c", "source_line": 11, "old": "A", "new": "B"});
    assert_eq!((&found["verdict"], &found["edits"]), (&json!("OLE"), &json!([edit])));
    assert_eq!((lab.read("sol.c"), &found["doubt"]), (wrong, &Value::Null));
    let patch = found["patch"].as_str().unwrap();
    assert_eq!(patched(&lab, "sol.c", patch.as_bytes()), RIGHT.as_bytes());
    assert!(lab.is_clean());
    let said = String::from_utf8(fix(&lab, &format!("sol.c {SMALL}")).stderr).unwrap();
    let indentation = " ".repeat(16);
    assert!(
        said.contains(&format!("| {indentation}b -= A;\n   | {indentation}     ^\n")),
        "{said}"
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_forgotten_statement_gets_a_line_of_its_own() {
    let Some(lab) = lab_with_patch_tools("C") else { return };
    let stale = RIGHT
        .replace("B, C;", "B, C, b = 0;")
        .replace("int b = 0;", "b = 0;\n        fflush(stdout);");
    let right = stale.replace('\n', "\r\n");
    lab.write("sol.c", right.replace("        b = 0;\r\n", ""));
    let found = fix(&lab, &format!("sol.c {SMALL} --no-diagnose"));
    assert_eq!(patched(&lab, "sol.c", &found.stdout), right.as_bytes(), "{found:?}");
    assert!(String::from_utf8_lossy(&found.stderr).contains("insert `b = 0;` before this line"));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_program_that_is_slow_to_start_and_endless_is_mended() {
    let Some(lab) = lab_with_patch_tools("C") else { return };
    // Clearing the grid takes longer than a quick run may, and no run of the program ever ends.
    let start =
        "static volatile int grid[4000000];\n    for (int i = 0; i < 4000000; i++) grid[i] = 0;";
    let right = RIGHT.replace("int A, B, C;", &format!("int A, B, C;\n    {start}"));
    let right = right.replace(
        "int b = 0;",
        "int b = 0;\n        for (int wait = 0; wait < 3; grid[0]++) wait += 2;",
    );
    lab.write("sol.c", right.replace("wait += 2", "wait = 2"));
    let found = fix(&lab, &format!("sol.c {SMALL} --no-diagnose"));
    let mended = String::from_utf8(patched(&lab, "sol.c", &found.stdout)).unwrap();
    lab.write("sol.c", mended);
    assert!(check(&lab, &format!("judge sol.c {SMALL} --no-diagnose")).status.success());
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_very_long_expression_does_not_hold_up_the_other_edits() {
    let Some(lab) = lab_with_patch_tools("C") else { return };
    let sum = format!("int b = 0, unused = {}0;", "A * B + C - ".repeat(1500));
    let right = RIGHT.replace("int b = 0;", &sum);
    lab.write("sol.c", right.replace("b -= B", "b -= A"));
    let found = fix(&lab, &format!("sol.c {SMALL} --no-diagnose"));
    assert_eq!(patched(&lab, "sol.c", &found.stdout), right.as_bytes(), "{found:?}");
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_patch_keeps_the_files_name_encoding_and_line_ends() {
    let Some(lab) = lab_with_patch_tools("C") else { return };
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 3] = [
        ("my hw/a b.c", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        ("倒水.c", |text| encoding_rs::GBK.encode(&text.replace("COMMENT", "倒水")).0.into()),
        ("wide.c", |text| {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        }),
    ];
    for (name, save) in ways {
        // The two lines are so near the ends that the patch has the mark and the last line.
        let wrong = RIGHT.replace("int main", "void main").replace("success", "sucess");
        let wrong = wrong.replace("fill A", "fillA");
        lab.write(name, save(&wrong));
        let found = fix(&lab, &format!("'{name}' {SMALL} --no-diagnose"));
        assert_eq!(patched(&lab, name, &found.stdout), save(RIGHT), "{found:?}");
    }
}

#[test]
fn an_edit_that_only_switches_the_fault_off_is_called_that() {
    let Some(lab) = Lab::new("C") else { return };
    // `B >= 8` would pass the smallest failing input, and `A == B` would never hold.
    let fault = "if (C == B && B >= 7) return 0;";
    lab.write("sol.c", RIGHT.replace("int b = 0;", &format!("int b = 0;\n        {fault}")));
    let found = json_of(&lab, "sol.c --no-diagnose", 0);
    assert_eq!(found["edits"][0]["old"], fault);
    assert_eq!(found["doubt"], "this only switches the faulty code off");
}

#[test]
fn a_right_program_and_a_wrong_method_get_no_patch() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("right.c", RIGHT);
    lab.write("wrong.c", "int main(void) { return puts(\"fill B\\nsuccess\") < 0; }\n");
    for (file, status, verdict, words) in [
        ("right.c", 0, "AC", "there is nothing to fix"),
        ("wrong.c", 1, "WA", "no small fix was found: tried "),
    ] {
        let found = json_of(&lab, &format!("{file} --no-diagnose"), status);
        assert_eq!((&found["verdict"], &found["patch"]), (&json!(verdict), &Value::Null));
        assert_eq!(found["edits"], json!([]));
        assert!(found["message"].as_str().unwrap().contains(words), "{found}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_test_of_only_one_jug_is_extended_to_the_other() {
    let Some(lab) = lab_with_patch_tools("Python") else { return };
    let source = project("testdata/editions/poj3414/accepted/to_the_end.py");
    let with = |test| std::fs::read_to_string(&source).unwrap().replace("c not in (x, y)", test);
    lab.write("pots.py", with("y != c"));
    let found = fix(&lab, &format!("pots.py --edition poj3414 {SMALL} --no-diagnose"));
    let mended = String::from_utf8(patched(&lab, "pots.py", &found.stdout)).unwrap();
    assert_eq!(mended, with("y != c and x != c"), "{found:?}");
}

#[test]
fn a_program_for_another_site_gets_that_advice_and_no_search() {
    let Some(lab) = Lab::new("C") else { return };
    let source = project("testdata/editions/poj3414/wrong_answer/equal_jugs.c");
    lab.write("pots.c", std::fs::read(source).unwrap());
    let found = json_of(&lab, "pots.c", 1);
    assert!(found["message"].as_str().unwrap().ends_with("give --edition poj3414"), "{found}");
    assert_eq!(found["edits_tried"], 0);
    let judged = check(&lab, &format!("judge pots.c {SMALL}"));
    assert!(!String::from_utf8_lossy(&judged.stderr).contains("to look for a fix"));

    // An output of numbers alone has the shape of POUR1's, but may come from a one-line bug.
    lab.write(
        "counts.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); while (n--) puts(\"6\"); }",
    );
    let judged = lab.judge("counts.c --edition p1432");
    judged.prints("try --edition pour1").tells("to look for a fix");
}

#[test]
fn what_cannot_be_edited_or_judged_is_named() {
    let Some(lab) = Lab::new("C") else { return };
    let padding = "/* Nothing is to be seen here. */\n".repeat(10_000);
    lab.write("long.c", padding + &RIGHT.replace("b -= B", "b -= A"));
    let message = json_of(&lab, "long.c --no-diagnose", 1)["message"].to_string();
    assert!(message.contains("left out long.c, as only 256 KiB"), "{message}");
    assert_eq!(json_of(&lab, "missing.c", 3)["verdict"], "FAIL");
    let refused = check(&lab, "fix --cmd true");
    assert_eq!(refused.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("fix needs a program's source"));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_rejection_ends_with_the_command_that_mends_a_project() {
    let Some(lab) = lab_with_patch_tools("C") else { return };
    lab.write("hw/main.c", "int solve(void);\nint main(void) { return solve(); }\n");
    let helper = RIGHT.replace("int main", "int solve").replace("\n}", "\n    return 0;\n}");
    lab.write("hw/jugs.c", helper.replace("b > B", "b < B"));
    let arguments = format!("--project hw {SMALL} --no-diagnose");
    for command in ["judge", "stress"] {
        let mut process = lab.process(CHECK);
        process.arg(command).args(arguments.split(' '));
        let stderr = ran(process).exits(1).stderr;
        assert!(
            stderr.ends_with(&format!("to look for a fix: jugs-check fix {arguments}\n")),
            "{stderr}"
        );
    }
    assert_eq!(patched(&lab, "hw/jugs.c", &fix(&lab, &arguments).stdout), helper.as_bytes());
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_teacher_gets_the_patch_and_the_student_only_the_line() {
    let Some(lab) = lab_with_patch_tools("C") else { return };
    lab.write("class/ann.c", RIGHT).write("class/bob.c", RIGHT.replace("b > B", "b < B"));
    let grade = |flags| {
        grade(&lab, &format!("class --out o {SMALL} --no-diagnose --json {flags}")).exits(0).json()
    };
    let students = grade("--fix --fix-budget 10m")["students"].clone();
    let [ann, bob] = [&students[0], &students[1]];
    assert_eq!((&ann["fix"], &bob["fix"]["edits"][0]["new"]), (&Value::Null, &json!(">")));
    let patch = lab.read("o/fixes/bob.patch");
    assert_eq!(bob["fix"]["patch"], patch);
    assert_eq!(
        patched(&lab, "class/bob.c", patch.replace("/bob.c", "/class/bob.c").as_bytes()),
        RIGHT.as_bytes()
    );

    let (report, page) = (lab.read("o/class.html"), lab.read("o/feedback/bob.html"));
    let mended_line = "if (b &#62; B)";
    assert!(report.contains(mended_line));
    assert!(page.contains("a small change at line 9 of bob.c") && !page.contains(mended_line));

    // Without the flag the score is the same, and no patch is left behind.
    assert_eq!(grade("--force")["students"][1]["score"], bob["score"]);
    assert!(!lab.path("o/fixes/bob.patch").exists());
}
