//! `jugs-gen validate`.

use crate::support::command::{Folder, GEN, feed, run};

#[test]
fn rejects_each_fault_with_its_line_column_and_rule() {
    let (long_number, long_space) =
        (format!("3 5 {}\n", "1".repeat(100)), format!("3 5 4{}x\n", " ".repeat(100)));
    for (text, message) in [
        ("", "line 1, column 1: the file is empty"),
        ("03 5 4\n", "line 1, column 1: a leading zero"),
        ("3 5 00\n", "line 1, column 5: a leading zero"),
        ("+3 5 4\n", "line 1, column 1: a sign"),
        ("3 5 -4\n", "line 1, column 5: a sign"),
        ("3  5 4\n", "line 1, column 3: a double space"),
        (" 3 5 4\n", "line 1, column 1: a leading space"),
        ("3 5 4 \n", "line 1, column 6: a trailing space"),
        ("3 5 \n", "line 1, column 4: a trailing space"),
        ("3\t5 4\n", "line 1, column 2: a tab"),
        ("3 5 4\r\n", "line 1, column 6: a CR; lines must end in LF alone, not CRLF"),
        ("3 5 4\n\n5 7 3\n", "line 2, column 1: a blank line"),
        ("3 5 4\n\n", "line 2, column 1: a blank line"),
        ("3 5 4\n5 7 3", "line 2, column 6: the final newline is missing"),
        ("\u{feff}3 5 4\n", "line 1, column 1: a byte-order mark"),
        ("1\n3 5 4\n", "line 1, column 2: the line ends before B"),
        ("3 5\n", "line 1, column 4: the line ends before C"),
        ("3 5 4 1\n", "line 1, column 6: text after C"),
        ("3,5,4\n", "line 1, column 2: \",\"; only digits, spaces and LF are allowed"),
        ("3 ５ 4\n", "line 1, column 3: a full-width digit"),
        ("3 5 4\n\x1a", "line 2, column 1: Ctrl-Z"),
        (&long_number, "line 1, column 5: a number above 1000000"),
        (&long_space, "line 1, column 6: a trailing space"),
        ("0 5 4\n", "line 1, column 1: A must be at least 1"),
        ("5 3 2\n", "line 1, column 1: A must not be greater than B"),
        ("4 6 2\n", "line 1, column 1: A and B must be coprime, but have the common factor 2"),
        ("3 5 0\n", "line 1, column 5: C must be at least 1"),
        ("3 10 11\n", "line 1, column 6: C must not be greater than B"),
        ("3 1001 4\n", "line 1, column 3: B must be at most 1000"),
    ] {
        let ran = Folder::new().write("t.in", text).run(GEN, "validate t.in").exits(1);
        assert_eq!(ran.tells(&format!("error: t.in: {message}")).stdout, "");
    }
}

#[test]
fn follows_the_data_flags() {
    for (flags, text, fault) in [
        ("", "1 1 1\n999 1000 1000\n", None),
        ("--max 1000000", "999999 1000000 1000000\n", None),
        ("--max 4", "3 5 4\n", Some("B must be at most 4")),
        ("--allow-zero", "3 5 0\n", None),
        ("--tie-free", "1 2 1\n", None),
        ("--tie-free --goal b", "1 2 1\n", Some("two shortest answers")),
        ("", &"3 5 4\n".repeat(101), None),
        ("--max-cases 2", &"3 5 4\n".repeat(2), None),
        ("--max-cases 2", &"3 5 4\n".repeat(3), Some("line 3, column 1: more than 2 cases")),
    ] {
        feed(GEN, &format!("validate - {flags}"), text)
            .exits(fault.is_some().into())
            .tells(fault.unwrap_or(""));
    }
}

#[test]
fn reports_every_bad_file_of_a_folder_in_name_order() {
    let folder = Folder::new();
    folder
        .write("t/b/2.in", "3 5 4")
        .write("t/a.in", "")
        .write("t/c.in", "3 5 4\n5 7 3\n")
        .write("t/c.ans", "x");
    let ran = folder.run(GEN, "validate t absent t/c.in").exits(1);
    let named: Vec<_> = ran
        .stderr
        .lines()
        .map(|line| line.split(": ").nth(1).unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(named, ["t/a.in", "t/b/2.in", "absent"]);
    assert_eq!(folder.run(GEN, "validate t/c.in").exits(0).stdout, "valid: 2 cases in 1 file\n");
    run(GEN, "validate .").exits(1).tells("no tests in .");
    run(GEN, "validate").exits(2);
}

#[test]
fn serves_as_a_judges_input_validator() {
    let polygon = "--testset tests --group 1 --testOverviewLogFileName a --testMarkupFileName b --testCase 1 --testCaseFileName c";
    assert_eq!(
        feed(GEN, &format!("validate --protocol testlib {polygon}"), "3 5 4\n").exits(0).stderr,
        ""
    );
    let ran = feed(GEN, "validate --protocol testlib", "3 5 4").exits(3);
    assert_eq!(ran.stderr, "FAIL standard input: line 1, column 6: the final newline is missing\n");
    feed(GEN, "validate --protocol kattis", "3 5 4\n").exits(42);
    feed(GEN, "validate --protocol kattis", "3 5 4").exits(43);
}
