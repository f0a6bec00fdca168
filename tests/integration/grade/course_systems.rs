//! The names in each course system's export, and the rules by which it takes grades and feedback back.

#![cfg(target_os = "linux")]

use crate::support::command::Folder;
use crate::support::course;
use crate::support::course::{Files, unzip, zip};
use jugs::toolkit::grade::{
    Export, Gradebook, GradebookChoices, Letter, Mark, System, feedback_zip,
};
use std::io::Read;

fn export_of(files: &Files, system: Option<System>) -> Export {
    let folder = Folder::new();
    folder.write("export.zip", zip(files));
    Export::read(&folder.path("export.zip"), system, &[]).unwrap()
}

fn export(paths: &[&str]) -> Export {
    export_of(&paths.iter().map(|it| (it.to_string(), Vec::new())).collect(), None)
}

/// Each student as `name|id|late|files`.
fn listed(export: &Export) -> Vec<String> {
    let each = export.students.iter().map(|it| {
        let (id, late) =
            (it.owner.id.as_deref().unwrap_or(""), if it.is_late { "late" } else { "" });
        format!("{}|{id}|{late}|{}", it.owner.name, it.work.files.join(" "))
    });
    each.collect()
}

#[test]
fn moodles_names() {
    let export = export(&[
        "Student 1_11_assignsubmission_file/src/a_1.c",
        "Student 1_11_assignsubmission_onlinetext/onlinetext.html",
        "Student 1_12_assignsubmission_file_/a.c",
        "Student 10_13_assignsubmission_file_my_file.py",
        "Student 10_13_assignsubmission_file_setup.py",
        "Student 2_ 7_14_assignsubmission_file/a.c",
        ". Student 3_15_assignsubmission_file/a.c",
        "Default group_assignsubmission_file/a.c",
        "Student 4 by mail.py",
        "__MACOSX/Student 1_11_assignsubmission_file/._a.c",
        "._Student 1_11_assignsubmission_file",
    ]);
    let expected = [
        ". Student 3|15||a.c",
        "Default group|||a.c",
        "Student 1|11||onlinetext.html src/a_1.c",
        "Student 1|12||a.c",
        "Student 2_ 7|14||a.c",
        "Student 4 by mail|||Student 4 by mail.py",
        "Student 10|13||my_file.py",
    ];
    assert_eq!(listed(&export), expected);
}

#[test]
fn canvas_names() {
    let export = export(&[
        "student1_LATE_11_501_2024_hw-3.c",
        "student1_LATE_11_502_jug-0f8fad5b-d9cb-469f-a165-70867728950e.h",
        "student2_12_503_part-1.py",
        "student2_12_504_part-2.py",
        "student2_12_505_setup-1.py",
        "student3_13_text.html",
        "student4_14_link.html",
        "7_15_506_a-1.test.js",
        "LATE_anon_x7Yz2_507_Main-8.java",
        "team_a_16_508_a.c",
        "张三_17_509_a.c",
    ]);
    let expected = [
        "7|15||a.test.js",
        "anon_x7Yz2|x7Yz2|late|Main-8.java",
        "student1|11|late|2024_hw.c jug.h",
        "student2|12||part-1.py part-2.py",
        "student3|13||text.html",
        "student4|14||link.html",
        "team_a|16||a.c",
        "张三|17||a.c",
    ];
    assert_eq!(listed(&export), expected);
    let own_number = course::files([("a_1_2_a.c", b"#include \"v-2.h\""), ("a_1_3_v-2.h", b"")]);
    assert_eq!(listed(&export_of(&own_number, None)), ["a|1||a.c v-2.h"]);
    let old_name =
        course::files([("a_1_2_a.tar-1.gz", &course::tar_gz(&course::files([("b.c", b"")])))]);
    assert_eq!(listed(&export_of(&old_name, None)), ["a|1||b.c"]);
}

#[test]
fn plain_names_also_in_a_wrapping_folder() {
    let paths = [
        "hw-login/.git/config",
        "hw-login/a.c",
        "j.1/a.c",
        "j.2.c",
        "j.2.pdf",
        "build/a.c",
        ".DS_Store",
    ];
    let expected = ["build|||a.c", "hw-login|||a.c", "j.1|||a.c", "j.2|||j.2.c j.2.pdf"];
    assert_eq!(listed(&export(&paths)), expected);
    let wrapped = paths.iter().map(|it| (format!("class/{it}"), Vec::new())).collect();
    assert_eq!(listed(&export_of(&wrapped, None)), expected);
    assert_eq!(listed(&export(&["hw3/A_1_assignsubmission_file/a.c"])), ["A|1||a.c"]);

    let like_canvas = course::files([("hw_3_101_a.c", b""), ("hw_3_102_b.c", b"")]);
    assert_eq!(export_of(&like_canvas, Some(System::Plain)).students.len(), 2);
}

fn returned(export: &Export) -> (Files, Vec<&str>) {
    let letter = Letter { page: "<page>".into(), text: "one\ntwo\n".into() };
    let (zip, left_out) = feedback_zip(export.students.iter().map(|it| (it, &letter))).unwrap();
    (unzip(&zip), left_out.iter().map(|it| it.owner.name.as_str()).collect())
}

#[test]
fn most_names_must_fit_canvas() {
    assert_eq!(export(&["hw_3_101_a.c", "b.c"]).system, System::Plain);
    assert_eq!(export(&["hw_3_101_a.c", "hw_4_102_a.c", "b.c"]).system, System::Canvas);
}

#[test]
fn a_page_is_named_for_its_student_in_a_way_that_any_system_takes() {
    let export = export(&["???.c", "a-b c*d.c", "CON.c", "q\u{323}\u{307}x.c", "Zoe\u{308}.c"]);
    let pages = Vec::from_iter(export.students.iter().map(|it| it.page.clone()));
    let stems = ["student", "a-b c_d", "studentCON", "q\u{323}\u{307}x", "Zoë"];
    assert_eq!(pages, stems.map(|it| format!("feedback/{it}.html")));
}

#[test]
fn moodles_oldest_importer_finds_each_feedback_file() {
    let export = export(&[
        "~ Student 1_ _11_assignsubmission_file/a.c",
        "Team 2-Student 2_12_assignsubmission_file_a.c",
        "Student 3_13_assignsubmission_onlinetext/onlinetext.html",
        "Default group_assignsubmission_file/a.c",
    ]);
    let (files, left_out) = returned(&export);
    let mut ids = Vec::from_iter(files.iter().map(|(path, bytes)| {
        let parts = Vec::from_iter(path.splitn(5, '_'));
        assert_eq!(parts[2..], ["assignsubmission", "file", "/feedback.html"]);
        assert!(!path.starts_with(['.', '~']) && bytes == b"<page>");
        parts[1]
    }));
    ids.sort();
    assert_eq!((ids, left_out), (vec!["11", "12", "13"], vec!["Default group"]));
}

#[test]
fn two_names_for_one_feedback_folder_cost_only_the_second() {
    let export = export(&["A.B_11_assignsubmission_file/a.c", "A,B_11_assignsubmission_file/a.c"]);
    let (files, left_out) = returned(&export);
    assert_eq!((files.len(), left_out), (1, vec!["A.B"]));
}

#[test]
fn canvas_gets_feedback_on_a_students_own_upload_and_in_its_format() {
    let export = export(&[
        "a_1_101_report.pdf",
        "a_1_102_linked.zip",
        "b_LATE_2_103_main.py",
        "c_3_104_Main-1.java",
        "d_4_105_hw.tar-1.gz",
        "e_5_text.html",
        "f_6_106_work.rar",
        "anon_x7Yz2_107_a.txt",
    ]);
    let (files, left_out) = returned(&export);
    let names = Vec::from_iter(files.iter().map(|it| &it.0));
    let expected = [
        "a_1_102_feedback.zip",
        "anon_x7Yz2_107_feedback.txt",
        "b_LATE_2_103_feedback.py",
        "c_3_104_feedback.java",
        "d_4_105_feedback.tar.gz",
    ];
    assert_eq!((names, left_out), (expected.map(String::from).iter().collect(), vec!["e", "f"]));
    assert_eq!(unzip(&files[0].1), course::files([("feedback.html", b"<page>")]));
    assert_eq!([&files[2].1[..], &files[3].1], [&b"# one\n# two\n"[..], b"// one\n// two\n"]);
    let (mut tar, mut page) =
        (tar::Archive::new(flate2::read::GzDecoder::new(&files[4].1[..])), String::new());
    tar.entries().unwrap().next().unwrap().unwrap().read_to_string(&mut page).unwrap();
    assert_eq!(page, "<page>");
}

/// The filled sheet and the warnings, or the error. The students' scores are 100, 33, none, 0 and again.
fn fill(
    export: &Export,
    sheet: impl AsRef<[u8]>,
    choices: GradebookChoices,
) -> Result<(String, Vec<String>), String> {
    let folder = Folder::new();
    folder.write("s.csv", sheet);
    let book = Gradebook::read(&folder.path("s.csv"), &choices, &export.students)
        .map_err(|it| it.to_string())?;
    let mark = |share| Mark { share, out_of: 100.0, comment: "Score: \"<b>\" & more".into() };
    let (text, later) = book.filled(
        [Some(1.0), Some(0.33), None, Some(0.0)].into_iter().cycle().map(|it| it.map(mark)),
    );
    Ok((text, book.warnings.iter().chain(&later).map(ToString::to_string).collect()))
}

/// In `marked`, each `{X}` is a cell that is empty at first and must then hold X. All else must stay.
#[track_caller]
fn fills(export: &Export, marked: &str, choices: GradebookChoices) -> Vec<String> {
    let before = String::from_iter(marked.split(['{', '}']).step_by(2));
    let (after, warnings) = fill(export, before, choices).unwrap();
    assert_eq!(after, marked.replace(['{', '}'], ""));
    warnings
}

#[track_caller]
fn refuses(export: &Export, sheet: impl AsRef<[u8]>, cause: &str) {
    let error = fill(export, sheet, Default::default()).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

fn in_column(column: &str) -> GradebookChoices {
    GradebookChoices { grade_column: Some(column.into()), ..Default::default() }
}

fn moodle() -> Export {
    export(&[
        "Student 1 Zoe\u{308}_11_assignsubmission_file/a.c",
        "Student 2 OX_12_assignsubmission_file/a.c",
        "Student 3_13_assignsubmission_file/a.pdf",
        "Student 4 张三_14_assignsubmission_file/a.c",
    ])
}

const WORKSHEET: &str = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Online text\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 14\",\"Student 4 张三\",Submitted,{0},7.50,Yes,\"Monday, 1 June 2026, 9:00 AM\",\"a; \"\"b\"\"\nc\",-,
\"Participant 11\",\"Student 1 Zoë\",Submitted,{7.5},7.50,Yes,\"Monday, 1 June 2026, 9:00 AM\",,-,<p>Well done</p>
\"Participant 1\",\"Student 5\",\"No submission\",,7.50,Yes,-,,-,
\"Participant 13\",\"Student 3\",Submitted,,7.50,Yes,-,,-,
\"Participant 12\",\"Student 2 O'X\",Submitted,{2.48},7.50,Yes,-,,-,
";

#[test]
fn moodles_worksheet_gets_its_grades_and_nothing_else() {
    assert_eq!(fills(&moodle(), WORKSHEET, Default::default()), [""; 0]);
    let german = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\r\n\
        Teilnehmer/in11;Student 1 Zoë;Abgegeben;{1000};1.000,00;-\r\nTeilnehmer/in12;Student 2 O'X;Abgegeben;{330};1.000,00;-";
    assert_eq!(
        fills(&moodle(), german, Default::default())[0],
        "Student 3 has no row in the gradebook"
    );
    let unknown_language = "标识符,全名,学号,状态,成绩,最高成绩,最后修改（成绩）\n\
        参与者 11,Student 1 Zoë,7,已提交,{20},20.00,-\n参与者 12,Student 2 OX,8,已提交,{6.6},20.00,-\n";
    fills(&moodle(), unknown_language, Default::default());
    let reordered = "Maximum grade,Grade,Status,Identifier,Last modified (grade),Full name\n10,{10},x,Participant 11,-,Student 1 Zoë\n";
    fills(&moodle(), reordered, Default::default());
    refuses(
        &moodle(),
        WORKSHEET
            .replace(['{', '}'], "")
            .replace("7.50", "\"Poor\nGood\"")
            .replace("Maximum grade", "Scale"),
        "scale of labels",
    );
}

#[test]
fn comments_are_html_for_moodle_and_never_replace_the_teachers() {
    let comment = "{\"Score: \"\"&lt;b&gt;\"\" &amp; more\"}\n";
    let marked = WORKSHEET.replace("c\",-,\n", &format!("c\",-,{comment}"));
    let choices =
        GradebookChoices { comment_column: Some("feedback comments".into()), ..Default::default() };
    fills(&moodle(), &format!("{}{comment}", marked.trim_end()), choices);
}

#[test]
fn a_teams_number_is_never_taken_for_a_participants() {
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Student 1,x,Team B,{3.3},10,-
Participant 2,Student 2,x,Team A,{10},10,-
Participant 3,Student 3,x,Team B,{3.3},10,-
Participant 4,Student 4,x,Team C,,10,-
";
    let newer =
        export(&["Team A_4_assignsubmission_file/a.c", "Team B_1_assignsubmission_file/a.c"]);
    fills(&newer, sheet, Default::default());
    let older = export(&[
        "Team A-Student 2_2_assignsubmission_file_/a.c",
        "Team B-Student 1_1_assignsubmission_file_/a.c",
    ]);
    fills(&older, &sheet.replace("3,x,Team B,{3.3}", "3,x,Team B,"), Default::default());
    let blind = "ID,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\nTeilnehmer/in7,x,{10},10,-\nTeilnehmer/in8,x,,10,-\n";
    fills(&export(&["Teilnehmerin_7_assignsubmission_file/a.c"]), blind, Default::default());
    refuses(
        &export(&["Student 9_1_assignsubmission_file/a.c"]),
        sheet,
        "a row for none of the students",
    );
}

fn canvas() -> Export {
    export(&["a_11_1_a.c", "b_LATE_12_2_a.c", "c_13_3_a.pdf", "d_14_4_a.c"])
}

const CANVAS: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,HW 3 (4711),Current Score,Final Grade
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,(read only),(read only)
\"1, Student\",11,0012,12,Class A,{20},50.00,
\"2, Student\",12,0011,11,Class A,{6.6},,
\"3, Student\",13,,,Class A,,,
\"4, Student\",14,,,Class A,EX,,
";

#[test]
fn canvass_gradebook_is_filled_by_id() {
    assert_eq!(
        fills(&canvas(), CANVAS, Default::default()),
        ["d is excused in the gradebook, and stays so"]
    );
    let two = "\u{feff}LastName;FirstName;ID;Section;Quiz (1);HW 3 (2)\r\n    Points Possible;;;;5,00;7,50\r\n1;Student;11;A;4,5;{7.5}\r\n";
    refuses(&canvas(), two, "--grade-column: 5 `Quiz (1)`, 6 `HW 3 (2)`");
    for column in ["HW 3 (2)", "hw 3", "6"] {
        fills(&canvas(), two, in_column(column));
    }
    let warnings = fill(&canvas(), two, in_column("Quiz")).unwrap().1;
    assert_eq!(warnings.last().unwrap(), "the gradebook's earlier grade for a, 4,5, is replaced");
    assert!(
        fill(&canvas(), two, in_column("ID")).unwrap_err().contains("needed for something else")
    );

    let least = "Student,ID,Section,HW 3\nStudent 1,11,A,{5}\n";
    refuses(&canvas(), least, "--max-grade");
    fills(&canvas(), least, GradebookChoices { max_grade: Some(5.0), ..Default::default() });
    let with_sums = format!("{WORKSHEET}Total,,,,37.50,,,,,\n");
    refuses(&moodle(), &with_sums, "the maximum grade is both `7.50` and `37.50`");
    refuses(&moodle(), CANVAS, "none of the students");
    refuses(&canvas(), WORKSHEET, "none of the students");
}

#[test]
fn a_sheet_of_the_teachers_own_is_filled_by_name() {
    let class = export(&["hw-one/a.c", "hw-two/a.c", "hw-zz/a.c"]);
    let classroom = "github_username,student_repository_name,points_awarded,points_available\none,hw-one,{50},50\ntwo,hw-two,{16.5},50\n";
    fills(&class, classroom, Default::default());
    let warnings = fills(&class, "Name,HW\nHW One,{100}\nhw-two,\nhw-two,\n", in_column("HW"));
    assert!(warnings[0].starts_with("it is unclear which row of the gradebook belongs to hw-two"));
    // The student 9 is not in this sheet, although someone's earlier score is 9.
    fills(
        &export(&["7.c", "8.c", "9.c"]),
        "No,Quiz,Grade\n7,8,{100}\n8,,{33}\n10,9,\n",
        Default::default(),
    );
}

#[test]
fn a_gradebook_saved_again_by_a_spreadsheet_is_read_rightly_or_refused() {
    for (export, marked) in [(moodle(), WORKSHEET), (canvas(), CANVAS)] {
        let resaved = |separator, style, terminator| {
            let mut writer = csv::WriterBuilder::new();
            let mut writer = writer
                .delimiter(separator)
                .quote_style(style)
                .terminator(terminator)
                .from_writer(Vec::new());
            for row in csv::ReaderBuilder::new()
                .has_headers(false)
                .from_reader(marked.as_bytes())
                .records()
            {
                writer.write_record(&row.unwrap()).unwrap();
            }
            String::from_utf8(writer.into_inner().unwrap())
                .unwrap()
                .replace("\"{", "{")
                .replace("}\"", "}")
        };
        for separator in *b",;\t" {
            for style in [csv::QuoteStyle::Necessary, csv::QuoteStyle::Always] {
                let (crlf, cr) = (csv::Terminator::CRLF, csv::Terminator::Any(b'\r'));
                let (plain, mark) = (resaved(separator, style, crlf), char::from(separator));
                let empty_row = mark.to_string().repeat(7) + "\r\n";
                for variant in [
                    resaved(separator, style, cr),
                    plain.trim_end_matches("\r\n").to_owned(),
                    format!("sep={mark}\r\n{plain}"),
                    format!("Homework 3{empty_row}\r\n{plain}{empty_row}"),
                    plain.replace("20.00", "20").replace("7.50", "7.5"),
                ] {
                    fills(&export, &variant, Default::default());
                }
            }
        }
        let blank = String::from_iter(marked.split(['{', '}']).step_by(2));
        let with_mark = format!("\u{feff}{}", blank.trim_start_matches('\u{feff}'));
        let utf16 = Vec::from_iter(with_mark.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(
            fill(&export, utf16, Default::default()),
            fill(&export, with_mark, Default::default())
        );
    }
    refuses(
        &moodle(),
        b"Identifier,Full name,Grade\nParticipant 11,Student 1 Zo\xeb,\n",
        "CSV UTF-8",
    );
    refuses(&moodle(), zip(&course::files([("xl/workbook.xml", b"")])), "CSV UTF-8");
    refuses(
        &canvas(),
        CANVAS.replace(",14,", ",1.23457E+16,"),
        "line 7: a spreadsheet has turned the ID",
    );
    refuses(&canvas(), CANVAS.replace("20.00", "1.000"), "unclear (`1.000`)");
    refuses(&canvas(), CANVAS.replace("Class A,{6.6}", "Class, A,"), "line 5 has 9 cells");
}
