//! Which cell of a gradebook gets each grade, and when a sheet is refused.

#![cfg(target_os = "linux")]

use super::exports::{export, export_with};
use crate::support::command::Folder;
use crate::support::course::{self, zip};
use jugs::toolkit::grade::{Columns, Export, Gradebook, GradebookChoices, Mark};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

/// The students' shares of the full score, in turn.
const SHARES: [Option<f64>; 4] = [Some(1.0), Some(0.33), None, Some(0.0)];

/// The filled sheet and the warnings, or the error.
fn fill(
    export: &Export,
    sheet: impl AsRef<[u8]>,
    choices: GradebookChoices,
) -> Result<(String, Vec<String>), String> {
    let folder = Folder::new();
    folder.write("s.csv", sheet);
    let columns = Columns::read(&folder.path("s.csv"));
    let book = columns.and_then(|columns| Gradebook::new(columns, &choices, &export.students));
    let book = book.map_err(|error| error.to_string())?;
    let mark =
        |share| Mark { share, out_of: 100.0, comment: "Score: 1 of 2. \"<b>\" & more".into() };
    let (text, later) = book.filled(SHARES.into_iter().cycle().map(|share| share.map(mark)));
    Ok((text, book.warnings.iter().chain(&later).cloned().collect()))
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

fn out_of(maximum: f64) -> GradebookChoices {
    GradebookChoices { max_grade: Some(maximum), ..Default::default() }
}

fn with_names_in(column: &str) -> GradebookChoices {
    GradebookChoices { name_column: Some(column.into()), ..Default::default() }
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
    let zero = "some releases of Moodle do not import a grade of 0; after the upload, check Student 4 张三";
    assert_eq!(fills(&moodle(), WORKSHEET, Default::default()), [zero]);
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
    let comment = "{\"Score: 1 of 2. \"\"&lt;b&gt;\"\" &amp; more (graded by Jugs)\"}\n";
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
    fills(&canvas(), least, out_of(5.0));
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

#[test]
fn a_marker_or_a_partner_never_gets_the_students_row() {
    let sheet = "Identifier,Full name,Status,Marker,Grade,Maximum grade,Last modified (grade)
Participant 11,Student 1,Submitted,,{10},10,-
Participant 12,Student 2,No submission,Tutor,,10,-
";
    let with_tutor =
        export(&["Student 1_11_assignsubmission_file/j.c", "Tutor_99_assignsubmission_file/j.c"]);
    assert_eq!(
        fills(&with_tutor, sheet, Default::default()),
        ["Tutor has no row in the gradebook"]
    );
    fills(&export(&["Student 1.c", "Tutor.c"]), sheet, Default::default());
    // A site may put a number before the name, or the family name first.
    for name in ["s001 Student 1", "1, Student"] {
        fills(
            &export(&[&format!("{name}_11_assignsubmission_file/j.c")]),
            sheet,
            Default::default(),
        );
    }

    fills(&with_tutor, &sheet.replace("Student 1", "s001 Student 1"), Default::default());
    let team = export(&["1_11_assignsubmission_file/j.c"]);
    refuses(&team, sheet, "none of the students");

    let class = export(&["ann.c", "bob.c"]);
    let pairs = "Partner,Name,Grade\nbob,ann,{100}\nann,cy,\n";
    fills(&class, pairs, Default::default());
    let renamed = pairs.replace("Name", "Who");
    refuses(&class, &renamed, "--name-column: 1 `Partner`, 2 `Who`");
    fills(&class, &renamed, with_names_in("who"));
    let numbered = export(&["1.c", "2.c"]);
    refuses(&numbered, "No,ID,Grade\n1,2,\n2,7,\n", "--name-column: 1 `No`, 2 `ID`");
    refuses(&numbered, "Name,Quiz,Grade\nann,1,\nbob,2,\n", "--name-column: 2 `Quiz`");
    refuses(&export(&["1.2.c"]), "Name,Grade\n12,\n", "none of the students");
}

#[test]
fn moodles_teams_are_found_only_in_the_column_of_teams() {
    let sheet = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Student 1,R&D,{3.3},10,-
Participant 2,Student 2,C,{10},10,-
Participant 3,Student 3,C++,,10,-
";
    let teams = export(&["Ramp;D_7_assignsubmission_file/a.c", "C_8_assignsubmission_file/a.c"]);
    fills(&teams, sheet, Default::default());
    // A team may be named after a member. That is unclear only if the team has other members.
    let named = export(&["Student 2_2_assignsubmission_file/a.c"]);
    let alone = sheet.replace("{3.3}", "").replace(",C,", ",Student 2,");
    fills(&named, &alone, Default::default());
    refuses(&named, alone.replace("{10}", "").replace("C++", "Student 2"), "unclear");
    let translated = sheet.replace("Group", "Ryhmä");
    refuses(
        &teams,
        &translated,
        "which column has the teams? Give its heading or number with --name-column: 3 `Ryhmä`",
    );
    fills(&teams, &translated, with_names_in("3"));
    refuses(&export(&["D_9_assignsubmission_file/a.c"]), &translated, "from the same course");
}

#[test]
fn a_column_without_a_known_heading_must_have_most_of_the_names() {
    let class = |size| export(&["ann.c", "bob.c", "cy.c", "dee.c", "eve.c"][..size]);
    let question = "--name-column: 2 `Who`";
    fills(&class(1), "Who,Grade\nann,{100}\n", Default::default());
    refuses(&class(1), "Room,Who,Grade\nx,ann,\n", question);
    fills(&class(3), "Room,Who,Grade\nx,ann,{100}\nx,bob,{33}\n", Default::default());
    refuses(&class(4), "Room,Who,Grade\nx,ann,\nx,bob,\n", question);
    fills(&class(5), "Room,Who,Grade\nx,ann,{100}\nx,bob,{33}\nx,cy,\n", Default::default());
}

#[test]
fn the_maximum_is_stated_or_asked_for() {
    let class = export(&["student1.c"]);
    fills(&class, "Name,Grade,Points Available\nstudent1,{10},10\n", Default::default());
    fills(&class, "Name,HW 1,HW 2\nstudent1,7,{100}\nstudent2,9,\n", in_column("HW 2"));
    for sheet in [
        "Name,Grade,Von\nstudent1,{10},10\nstudent2,,10\n",
        "Name,Grade,Max\nstudent1,{10},10\nstudent2,,12\n",
        "Name,Grade\nstudent1,{10}\nstudent2,8\n",
        "Name,Grade,Out of\nstudent1,{10},10\n",
        "Name,Grade\nMaximum,10\nstudent1,{10}\n",
        "Marks out of 10,\nName,Grade\nstudent1,{10}\n",
        "Name,Quiz,Maximum grade,Maximum grade,Grade\nstudent1,,5,10,{10}\n",
    ] {
        refuses(&class, String::from_iter(sheet.split(['{', '}']).step_by(2)), "--max-grade");
        fills(&class, sheet, out_of(10.0));
    }
    for sheet in ["Name,Lab /10\nstudent1,\n", "Name,Lab,Grade,Maximum grade\nstudent1,,,5\n"] {
        assert!(fill(&class, sheet, in_column("2")).unwrap_err().contains("--max-grade"));
    }
}

#[test]
fn a_column_that_the_course_system_would_not_import_is_refused() {
    let worksheet = String::from_iter(WORKSHEET.split(['{', '}']).step_by(2));
    let spaced = worksheet.replace("7.50", "Poor   Good").replace("Maximum grade", "Skala");
    let single = worksheet.replace("7.50", "Done").replace("Maximum grade", "Scale");
    for sheet in [spaced, single] {
        assert!(fill(&moodle(), sheet, out_of(10.0)).unwrap_err().contains("scale of labels"));
    }
    refuses(&canvas(), CANVAS.replace("HW 3", "Lab Final Score"), "`Final Score` in its heading");
    assert!(
        fill(&canvas(), CANVAS, in_column("Final Grade")).unwrap_err().contains("does not import")
    );
}

#[test]
fn canvas_ids_that_are_in_doubt_fill_no_row() {
    let sheet = "Student,ID,Section,Jugs (7)\n    Points Possible,,,10\nStudent 1,501,S,{10}\nStudent 2,3,S,\nStudent 3,503,S,{3.3}\n";
    let paths = ["student1_501_9002_j.c", "team_3_503_9001_j.c"];
    let known_ids =
        [("501", "Student 1"), ("503", "Student 3")].map(|(id, name)| (id.into(), name.into()));
    fills(&export_with(&paths, known_ids.into()), sheet, Default::default());
    for other in ["student1_501_text.html", paths[0]] {
        let warnings =
            fills(&export(&[other, paths[1]]), &sheet.replace("{3.3}", ""), Default::default());
        assert!(warnings[0].contains("unclear which row of the gradebook belongs to team_3"));
    }
    let by_name = "Name,Grade\nstudent1,{100}\nteam_3,\n";
    fills(&export(&paths), by_name, Default::default());
    refuses(&export(&["anon_503_9001_j.c"]), sheet, "none of the students");
}

#[test]
fn blackboards_sheet_and_a_sheet_of_names_for_any_export() {
    let sheet =
        "Last Name,First Name,Username,Lab 3 [Total Pts: 20 Score] |4711\nDoe,Jo,j_doe,{20}\n";
    let folder = Folder::new();
    let known_ids = Columns::read(&folder.write("s.csv", sheet).path("s.csv")).unwrap().known_ids();
    let class = export_with(&["Lab 3_j_doe_attempt_2026-03-01-11-00-00_a.c"], known_ids);
    fills(&class, sheet, Default::default());
    fills(&class, sheet, in_column("Lab 3"));
    refuses(&class, sheet.replace("Score", "Percentage"), "--max-grade");
    fills(&moodle(), "Name,Grade\nStudent 2 O'X,{33}\n", Default::default());
    fills(
        &export(&["doejo_11_1_a.c"]),
        "Name,ID,Grade\n\"Doe, Jo\",7,{100}\nRoy,11,\n",
        Default::default(),
    );
}

#[test]
fn our_comment_is_replaced_with_its_grade_and_the_teachers_words_stay() {
    let regraded = |comment: &str, comment_column: Option<&str>| {
        let sheet = format!("Name,Grade,Maximum grade,Note\nann,0,10,{comment}\n");
        let choices = GradebookChoices {
            comment_column: comment_column.map(Into::into),
            ..Default::default()
        };
        let (filled, warnings) = fill(&export(&["ann.c"]), sheet, choices).unwrap();
        (filled.split_once("\nann,10,10,").unwrap().1.trim().to_owned(), warnings)
    };
    let new = r#"Score: 1 of 2. ""<b>"" & more (graded by Jugs)"#;
    for column in [Some("Note"), None] {
        let edited = "See me. Score: 0 of 100. It fails. (graded by Jugs) Bring your laptop.";
        assert_eq!(regraded(edited, column).0, format!("\"See me. {new} Bring your laptop.\""));
        assert_eq!(regraded("Score: 8 of 10. Well done", column).0, "Score: 8 of 10. Well done");
        let unsigned = "Score: 0 of 100. Your program does not compile.";
        let (comment, warnings) = regraded(unsigned, column);
        assert_eq!(comment, format!("\"{new}\""));
        assert!(warnings[1].ends_with(unsigned));
    }
}

/// A sheet's columns, each with its heading first, and then a cell for each of `people`.
fn columns_for(kind: &str, people: &[(usize, &str)]) -> Vec<Vec<String>> {
    let column = |heading: &str, cell: &dyn Fn(usize, &str) -> String| {
        let cells = people.iter().map(|&(id, name)| cell(id, name));
        Vec::from_iter([heading.to_owned()].into_iter().chain(cells))
    };
    let constant = |heading, text: &str| column(heading, &|_, _| text.to_owned());
    let names = |heading| column(heading, &|_, name| name.to_owned());
    let ids = |heading, word: &str| column(heading, &|id, _| format!("{word}{id}"));
    match kind {
        "moodle" => vec![
            ids("Identifier", "Participant "),
            names("Full name"),
            constant("Grade", ""),
            constant("Maximum grade", "20"),
            constant("Last modified (grade)", "-"),
        ],
        "canvas" => {
            let mut columns = vec![
                names("Student"),
                ids("ID", ""),
                constant("Section", "A"),
                constant("Lab (7)", ""),
            ];
            for (column, cell) in columns.iter_mut().zip(["Points Possible", "", "", "20"]) {
                column.push(cell.to_owned());
            }
            columns
        }
        _ => vec![names("Name"), constant("Grade", ""), constant("Points available", "20")],
    }
}

#[test]
fn a_shuffled_sheet_with_other_columns_and_headings_is_filled_rightly_or_not_at_all() {
    let mut random = ChaCha8Rng::seed_from_u64(21);
    let (mut right, mut warned, mut refused) = (0, 0, 0);
    for _ in 0..1500 {
        let kind = *["moodle", "canvas", "own"].choose(&mut random).unwrap();
        let names = [["ann", "bob", "cy", "di", "ed", "flo"], ["6", "5", "4", "3", "2", "1"]];
        let mut people = Vec::from_iter((1..).zip(*names.choose(&mut random).unwrap()));
        // Some hand nothing in, and some have no row. The first does both.
        people.shuffle(&mut random);
        let everyone = people.clone();
        let is_plain = random.random_bool(0.3);
        let paths = people[..random.random_range(1..=6)].iter().map(|(id, name)| match kind {
            "moodle" if !is_plain => format!("{name}_{id}_assignsubmission_file/a.c"),
            "canvas" if !is_plain => format!("{name}_{id}_{}_a.c", 900 + id),
            _ => format!("{name}.c"),
        });
        let paths = Vec::from_iter(paths);
        let export = export(&Vec::from_iter(paths.iter().map(String::as_str)));
        people.retain(|person| *person == everyone[0] || random.random_bool(0.8));
        people.shuffle(&mut random);

        let mut columns = columns_for(kind, &people);
        let mut grades = if kind == "own" {
            1
        } else if kind == "moodle" {
            2
        } else {
            3
        };
        for (column, letter) in columns.iter_mut().zip('A'..) {
            if random.random_bool(0.15) {
                column[0] = format!("Spalte {letter}");
            }
        }
        for _ in 0..random.random_range(0..4) {
            let heading = *["Marker", "Partner", "Quiz", "Weight"].choose(&mut random).unwrap();
            let cells = (1..columns[0].len()).map(|_| match heading {
                "Quiz" => random.random_range(1..8).to_string(),
                "Weight" => "5".to_owned(),
                _ => everyone.choose(&mut random).unwrap().1.to_owned(),
            });
            let column = Vec::from_iter([heading.to_owned()].into_iter().chain(cells));
            let at = random.random_range(0..=columns.len());
            columns.insert(at, column);
            grades += usize::from(at <= grades);
        }
        let text = |columns: &[Vec<String>]| {
            let line =
                |row: usize| Vec::from_iter(columns.iter().map(|cells| &*cells[row])).join(",");
            String::from_iter((0..columns[0].len()).map(|row| line(row) + "\n"))
        };
        let sheet = text(&columns);
        let choices = GradebookChoices {
            grade_column: random.random_bool(0.5).then(|| (grades + 1).to_string()),
            ..Default::default()
        };
        let Ok((filled, warnings)) = fill(&export, &sheet, choices) else {
            refused += 1;
            continue;
        };
        for (student, share) in export.students.iter().zip(SHARES.into_iter().cycle()) {
            let name = &student.owner.name;
            let is_warned_of = warnings.iter().any(|warning| {
                warning.starts_with(&format!("{name} has no row"))
                    || warning.contains(&format!("belongs to {name}"))
            });
            let row = people.iter().position(|(_, listed)| listed == name);
            assert!(is_warned_of || row.is_some(), "{name} of {paths:?} in\n{filled}");
            if let (false, Some(row), Some(share)) = (is_warned_of, row, share) {
                columns[grades][row + 1] = format!("{}", (share * 2000.0).round() / 100.0);
                right += 1;
            }
            warned += usize::from(is_warned_of);
        }
        assert_eq!(filled, text(&columns), "{paths:?} in\n{sheet}");
    }
    assert!(right > 1500 && warned > 100 && refused > 100, "{right} {warned} {refused}");
}
