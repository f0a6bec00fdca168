//! One class through a whole term: the handout, grading, a late file and a dispute.

#![cfg(target_os = "linux")]

use crate::support::command::{GEN, project};
use crate::support::course::{grade, zip};
use crate::support::programs::{Lab, has};
use serde_json::{Value, json};
use std::fs;

/// Each student's name, sample submission and score. Bob copies from Ann and disguises the copy.
const CLASS: [(&str, &str, Option<u32>); 12] = [
    ("Ann Lee", "accepted/cycle.c", Some(100)),
    ("Bob Roy", "accepted/cycle.c", Some(100)),
    ("Cy Fox", "accepted/fast.c", Some(100)),
    ("Di Poe", "accepted/cycle_either.py", Some(100)),
    ("Ed Ray", "accepted/stray_write.c", Some(100)),
    ("Flo Orr", "presentation_error/trailing_space.c", Some(80)),
    ("Gus Day", "wrong_answer/move_buffer_100.c", Some(30)),
    ("Hal Kim", "wrong_answer/missing_success.c", Some(0)),
    ("Ivy Ng", "run_time_error/exit_status.c", Some(0)),
    ("Jo Wu", "wrong_answer/echoes_input.c", Some(0)),
    ("Kay Li", "wrong_answer/echoes_input.c", Some(0)),
    ("Zoë Yu", "", None),
];
const LATE: usize = 7;
const DISPUTING: usize = 6;

fn sample(name: &str) -> String {
    fs::read_to_string(project("testdata/submissions").join(name)).unwrap()
}

/// The name and text of the file that a student hands in.
fn upload(student: &str, name: &str) -> (String, String) {
    let Some((_, name_of_file)) = name.split_once('/') else {
        return ("report.pdf".into(), "%PDF-1.4".into());
    };
    match student {
        "Bob Roy" => {
            let renamed = sample(name).replace("emit", "say").replace("amount", "water");
            ("mine.c".into(), format!("// By Bob\n{}", renamed.replace("    ", "\t")))
        }
        _ => (name_of_file.into(), sample(name)),
    }
}

fn results(result: &Value) -> [&Value; 3] {
    [&result["verdict"], &result["score"], &result["groups"]]
}

#[test]
#[ignore = "slow; CI runs it"]
fn no_result_of_a_whole_term_contradicts_another() {
    let Some(lab) = Lab::new("C").filter(|_| has("Python")) else { return };
    lab.write("jugs.toml", "format = 1\nmax = 60\n");
    lab.run(GEN, "package handout --problem jugs.toml --out handout.zip").exits(0);
    let mut export = Vec::new();
    let mut worksheet = "Identifier,Full name,Grade,Maximum grade,Feedback comments\n".to_owned();
    for (id, (student, name, _)) in (1..).zip(CLASS) {
        let (file, text) = upload(student, name);
        lab.write(&format!("home/{student}/{file}"), &text);
        export.push((format!("{student}_{id}_assignsubmission_file/{file}"), text.into_bytes()));
        worksheet += &format!("Participant {id},{student},,10,\n");
    }
    lab.write("hw.zip", zip(&export)).write("sheet.csv", worksheet);
    let graded = |exports: &str| {
        let flags = "--out o --force --problem jugs.toml --no-diagnose --json \
                     --gradebook sheet.csv --comment-column 5";
        grade(&lab, &format!("{exports} {flags}")).exits(0).json()
    };

    // The students check their own work, and get the scores that the teacher gets.
    let checked = lab.judge("home --problem handout.zip --no-diagnose --json").json();
    let first = graded("hw.zip");
    for (index, (student, _, score)) in CLASS.into_iter().enumerate() {
        let result = &first["students"][index];
        assert_eq!((&result["name"], &result["score"]), (&json!(student), &json!(score)));
        if score.is_some() {
            assert_eq!(results(&checked["submissions"][index]), results(result), "{student}");
        }
    }

    // Hal mails a copy of Ann's program. The teacher grades again, with the sheet as it was filled.
    lab.write("hal_kim.c", sample("accepted/cycle.c"))
        .write("sheet.csv", lab.read("o/gradebook.csv"));
    let second = graded("hw.zip hal_kim.c");
    let students = second["students"].as_array().unwrap();
    assert_eq!((&second["seed"], students.len()), (&first["seed"], CLASS.len()));
    let (gradebook, grades) = (lab.read("o/gradebook.csv"), lab.read("o/grades.csv"));
    for (index, result) in students.iter().enumerate() {
        let (student, _, score) = CLASS[index];
        let (export, score) =
            if index == LATE { ("hal_kim.c", Some(100)) } else { ("hw.zip", score) };
        assert_eq!((&result["export"], &result["score"]), (&json!(export), &json!(score)));
        if index != LATE {
            assert_eq!(result["message"], first["students"][index]["message"]);
        }
        let page = lab.read(&format!("o/{}", result["feedback"].as_str().unwrap()));
        assert!(CLASS.iter().all(|(other, ..)| page.contains(other) == (*other == student)));
        let Some(score) = score else {
            assert!(gradebook.contains(&format!("{student},,10,\n")));
            continue;
        };
        assert!(page.contains(&format!("{score} of 100")));
        assert!(grades.contains(&format!("\"{student}\",{},\"\",{score},", index + 1)));
        let row = format!("{student},{},10,\"Score: {score} of 100.", score / 10);
        assert!(gradebook.contains(&row), "{row} in {gradebook}");
    }

    let same_as = Value::from_iter(students.iter().map(|student| student["same_as"].clone()));
    let (ann, bob, hal, jo, kay) = ("Ann Lee", "Bob Roy", "Hal Kim", "Jo Wu", "Kay Li");
    let expected =
        json!([[bob, hal], [ann, hal], [], [], [], [], [], [ann, bob], [], [kay], [jo], []]);
    assert_eq!(same_as, expected);
    assert!(grades.contains("\"hw.zip\",\"Bob Roy; Hal Kim\"\r\n"), "{grades}");
    let report = lab.read("o/class.html");
    assert!(report.contains("from hal_kim.c; the same program as Ann Lee, Bob Roy"));

    let sources =
        Vec::from_iter(lab.names().into_iter().filter(|name| name.contains("Hal Kim_8/")));
    assert_eq!(sources, ["o/sources/Hal Kim_8/hal_kim.c"]);
    assert_eq!(lab.read("o/sources/Bob Roy_2/mine.c"), lab.read("home/Bob Roy/mine.c"));

    // Gus disputes his score, and the teacher shows him the same failure again.
    let source = "'o/sources/Gus Day_7/move_buffer_100.c'";
    let flags = format!("--problem handout.zip --seed {} --no-diagnose --json", second["seed"]);
    let again = &lab.judge(&format!("{source} {flags}")).exits(1).json()["submissions"][0];
    assert_eq!(results(again), results(&students[DISPUTING]));
    assert_eq!(again["message"], students[DISPUTING]["message"]);
}
