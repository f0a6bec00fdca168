//! The forgiving reader of case files, through each command that uses it.

use crate::support::command::{CHECK, Folder, GEN, SOLVE, feed};
use jugs::simulator::Goal;
use jugs::text::CaseReader;

fn utf16(text: &str, encode: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(encode).collect()
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_result() {
    let clean = feed(SOLVE, "", "3 5 4\n7 701 300\n").exits(0);
    let texts = [
        "3 5 4\r\n7 701 300\r\n",
        "3 5 4\r7 701 300\r",
        "3 5 4\n7 701 300",
        "\u{feff}3 5 4\n7 701 300\n",
        "\n\n  3\t5   4 \n\t\n7 701 300\n\n",
        "A,B,C\r\n3,5,4\r\n,,\r\n7,701,300\r\n",
        "a;b;c\n3;5;4;\n7; 701; 300\n",
        "sep=,\n\"A\",\"B\",\"C\"\n\"3\",\"5\",\"4\"\n\"\",\"\",\"\"\n\"7\",\"701\",\"300\"\n",
        "倒水问题\nJugs, my tests\n03 005 4\n7, 701, 300\n",
    ];
    let saved = texts.iter().map(|text| text.as_bytes().to_vec());
    let saved =
        saved.chain([u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(texts[5], order)));
    for bytes in saved.chain([b"K\xe4nnchen\n3 5 4\n7 701 300\n".to_vec()]) {
        let folder = Folder::new();
        folder.write("t.in", &bytes).write("t.out", &clean.stdout);
        assert_eq!(folder.run(SOLVE, "t.in"), clean, "{}", bytes.escape_ascii());
        folder.run(CHECK, "--exact t.in t.out").exits(0).tells("ok 2 cases");
        folder.run(GEN, "audit t.in").prints("2 valid cases in 1 file");
    }
}

#[test]
fn a_malformed_file_gives_file_line_and_cause() {
    let long_line = format!("3 5 4\n{}", " ".repeat(70_000));
    for (text, message) in [
        ("2\n3 5 4\n5 7 3\n", "line 1: one number alone; case files do not start with a count"),
        ("3 5 4\n7\n", "line 2: expected three numbers A B C, found 1"),
        ("3 5 4\r\n5 7\r\n", "line 2: expected three numbers A B C, found 2"),
        ("3 5 4\r\r5 7 3 1\r", "line 3: expected three numbers A B C, found 4"),
        ("3 5 4\n0 0 0\n", "line 2: `0 0 0` is no case"),
        ("3 5 -4\n", "line 1: \"-4\" is negative"),
        ("3 5.0 4\n", "line 1: \"5.0\" is a decimal number"),
        ("3 1e3 4\n", "line 1: \"1e3\" is not a whole number"),
        ("3 5 -x\n", "line 1: \"-x\" is not a whole number"),
        ("3 5 -inf\n", "line 1: \"-inf\" is not a whole number"),
        ("3 5 a.b\n", "line 1: \"a.b\" is not a whole number"),
        ("3 5 \"4\n", "line 1: \"\\\"4\" is not a whole number"),
        ("３ ５ ４\n", "line 1: \"\\xef\\xbc\\x93\" holds a full-width digit"),
        ("3，5，4\n", "line 1: \"3\\xef\\xbc\\x8c5\\xef\\xbc\\x8c4\" holds a full-width character"),
        ("3\u{a0}5 4\n", "line 1: \"3\\xc2\\xa05\" holds a no-break space"),
        (
            "3\0 \x005\0 \x004\0\n\0",
            "line 1: \"3\\x00\" holds a NUL byte (UTF-16 needs its byte-order mark)",
        ),
        ("7 1,000\n", "line 1: \"7 1,000\" may hold a thousands separator"),
        ("7;1,000;3\n", "line 1: \"7;1,000;3\" may hold a thousands separator"),
        ("7,\"1,000\",3\n", "line 1: \"7,\\\"1,000\\\",3\" may hold a thousands separator"),
        ("B,A,C\n5,3,4\n", "line 1: the header \"B,A,C\" names the columns in another order"),
        ("3 5 4\nthe end\n", "line 2: \"the\" is not a whole number"),
        ("3 99999999999999999999 4\n", "line 1: \"99999999999999999999\" is above the limit"),
        (&long_line, "line 2: the line is longer than the limit of 65536 bytes"),
        ("", "no cases; expected a line `A B C` for each"),
        ("A,B,C\n", "no cases; expected"),
        ("fill A\nsuccess\n", "no cases, but instructions; the files may be swapped"),
    ] {
        let folder = Folder::new();
        folder.write("t.in", text).write("t.out", "");
        folder.run(SOLVE, "t.in").exits(1).tells(&format!("error: t.in: {message}"));
        folder.run(GEN, "audit t.in").exits(1).tells(&format!("error: t.in: {message}"));
        folder.run(CHECK, "t.in t.out").exits(3).tells(&format!("FAIL INPUT t.in: {message}"));
    }
}

#[test]
fn commas_alone_separate_even_before_leading_zeros() {
    assert_eq!(feed(SOLVE, "", "3,005,004\n"), feed(SOLVE, "", "3 5 4\n").exits(0));
}

#[test]
fn a_line_may_be_as_long_as_the_limit() {
    feed(SOLVE, "", format!("3 5 4{}\n", " ".repeat(65_531))).exits(0);
    feed(SOLVE, "", format!("3 5 4{}\n", " ".repeat(65_532))).exits(1);
}

#[test]
fn the_reader_knows_its_line_and_ends_after_an_error() {
    let mut reader = CaseReader::new("title\n3 5 4\n\n4 6 3\n2 7 5\n".as_bytes(), Goal::Either);
    let case = reader.next().unwrap().unwrap();
    assert_eq!((case.a(), case.b(), case.c(), reader.line()), (3, 5, 4, 2));
    assert_eq!(reader.next().unwrap().unwrap_err().line(), Some(4));
    assert!(reader.next().is_none());
    assert_eq!(CaseReader::new(&b""[..], Goal::B).next().unwrap().unwrap_err().line(), None);
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    let folder = Folder::new();
    folder.write("tests/1.in", "3 5 4\n");
    folder.run(SOLVE, "absent.in").exits(1).tells("error: absent.in: ");
    folder.run(SOLVE, "tests").exits(1).tells("error: tests: ");
}
