//! `jugs-check` as each judge calls it.

use crate::support::command::{CHECK, Folder};

/// The files of a test, with an output for AC, WA and PE.
fn test() -> Folder {
    let folder = Folder::new();
    folder
        .write("in", "2 7 5\n")
        .write("bad-in", "2 7\n")
        .write("empty", "")
        .write("feedback/.keep", "");
    folder
        .write("ans", "fill B\npour B A\nsuccess\n")
        .write("ac", "fill B\npour B A\nempty A\nsuccess\n");
    folder.write("wa", "<fill>\n").write("pe", "fill B\npour B A \nsuccess\n");
    folder
}

#[test]
fn each_protocol_has_its_order_of_arguments_and_its_exit_statuses() {
    let folder = test();
    for (arguments, statuses) in [
        ("IN OUT ans", [0, 1, 2, 3]),
        ("--protocol testlib IN OUT", [0, 1, 2, 3]),
        ("--protocol kattis IN ans feedback/", [42, 43, 43, 3]),
        ("--protocol hustoj IN ans OUT", [0, 1, 2, 3]),
        ("--protocol qduoj IN OUT", [0, 1, 1, 255]),
    ] {
        let calls = [
            ("in", "ac", "ok "),
            ("in", "wa", "wrong answer "),
            ("in", "pe", "wrong output format "),
            ("bad-in", "ac", "FAIL "),
        ];
        for ((input, output, prefix), status) in calls.into_iter().zip(statuses) {
            let arguments = arguments.replace("IN", input).replace("OUT", output);
            let ran = folder.feed(CHECK, &arguments, folder.read(output)).exits(status);
            assert!(
                ran.stderr.starts_with(prefix) && ran.stdout == ran.stderr,
                "{arguments}: {ran:?}"
            );
        }
    }
}

#[test]
fn a_bad_command_line_is_fail_under_every_protocol() {
    let folder = test();
    for (arguments, status) in [
        ("", 3),
        ("in", 3),
        ("in ac ans report more", 3),
        ("--goal c in ac", 3),
        ("--lenient --strict in ac", 3),
        ("--protocol cms in ac", 3),
        ("--protocol kattis in ans", 3),
        ("--protocol kattis in ans ac", 3),
        ("--protocol kattis in ans feedback shortest", 3),
        ("--protocol hustoj in ac", 3),
        ("--protocol qduoj in ac ans", 255),
        ("--protocol qduoj --unknown in ac", 255),
        ("--unknown --protocol=qduoj in ac", 255),
    ] {
        let ran = folder.run(CHECK, arguments).exits(status);
        assert!(ran.stderr.starts_with("FAIL "), "{arguments}: {ran:?}");
    }
}

#[test]
fn an_empty_answer_is_fail_only_under_testlib() {
    let folder = test();
    folder.run(CHECK, "in ans empty").exits(3);
    folder.run(CHECK, "--protocol hustoj in empty ac").exits(0);
    folder.run(CHECK, "--protocol hustoj --exact in empty ac").exits(1);
    folder.run(CHECK, "--protocol hustoj in wa ac").exits(3);
    folder.feed(CHECK, "--protocol kattis in empty feedback", folder.read("ac")).exits(42);
}

#[test]
fn testlib_writes_its_report_as_text_or_xml() {
    let folder = test();
    folder.run(CHECK, "--testset tests in ac --group 1 ans report").exits(0);
    assert_eq!(folder.read("report"), "1 case, 3 moves");
    for (output, flag, outcome) in [
        ("ac", "-appes", "accepted"),
        ("pe", "-APPES", "presentation-error"),
        ("absent", "-appes", "fail"),
        ("wa", "-appes", "wrong-answer"),
    ] {
        folder.run(CHECK, &format!("in {output} ans report {flag}"));
        let start =
            format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome=\"{outcome}\">");
        assert!(folder.read("report").starts_with(&start), "{}", folder.read("report"));
    }
    assert!(folder.read("report").contains("&quot;&lt;fill&gt;&quot; is not an instruction"));
}

#[test]
fn a_report_replaces_only_an_earlier_report_unless_forced() {
    let folder = test();
    folder
        .write("2.in", "3 5 4")
        .write("d.c", "case 1:\nbreak;\n")
        .write("one.py", "print('1 case, 2 moves')")
        .write("notes", "case 1 is hard\n")
        .write("pom.xml", "<?xml version=\"1.0\"?><project></project>\n")
        .write("in", "2 7 5")
        .write("long", "case ".repeat(1000));
    for report in ["2.in", "./ac", "./in", "d.c", "one.py", "notes", "pom.xml", "long"] {
        let before = folder.read(report);
        folder.run(CHECK, &format!("in ac ans {report}")).exits(0).tells("is no earlier report");
        assert_eq!(folder.read(report), before);
    }
    for arguments in
        ["in ac ans notes --force", "in wa ans notes", "bad-in ac ans notes", "in ac ans notes"]
    {
        let ran = folder.run(CHECK, arguments);
        assert!(ran.stderr.ends_with(&format!(" {}\n", folder.read("notes"))), "{ran:?}");
    }
}

#[test]
fn kattis_gets_the_whole_message_for_judges_and_no_test_data_for_teams() {
    let folder = test();
    folder
        .feed(
            CHECK,
            "--protocol kattis in ans feedback case_sensitive --lenient",
            folder.read("pe"),
        )
        .exits(42);
    assert_eq!(folder.read("feedback/judgemessage.txt"), "ok 1 case, 2 moves\n");
    assert!(!folder.path("feedback/teammessage.txt").exists());
    let ran =
        folder.feed(CHECK, "--protocol kattis in ans feedback", "fill B\npour B A\n").exits(43);
    assert_eq!(folder.read("feedback/judgemessage.txt"), ran.stderr);
    assert_eq!(folder.read("feedback/teammessage.txt"), "success is missing\n");
    folder.feed(CHECK, "--protocol kattis in ans feedback", folder.read("ans")).exits(42);
    assert!(!folder.path("feedback/teammessage.txt").exists());
}

#[test]
fn a_message_that_cannot_be_written_leaves_the_exit_status_alone() {
    let folder = test();
    folder.run(CHECK, "in pe ans absent/report").exits(2).tells("warning: ");
    folder.feed(CHECK, "--protocol kattis in ans absent", folder.read("ac")).exits(42);
    for (output, status) in [("ac", 0), ("wa", 1), ("pe", 2)] {
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(CHECK);
        command.args([folder.path("in"), folder.path(output)]).arg("--json");
        assert_eq!(
            command.stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap().code(),
            Some(status)
        );
    }
}

#[test]
fn the_message_is_not_repeated_where_both_streams_end_in_one_place() {
    let folder = test();
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut command = std::process::Command::new(CHECK);
    command
        .args([folder.path("in"), folder.path("ac")])
        .stdout(log.try_clone().unwrap())
        .stderr(log);
    assert!(command.status().unwrap().success());
    assert_eq!(folder.read("log"), "ok 1 case, 3 moves\n");
}
