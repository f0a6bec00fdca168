//! `jugs-check grade`, from the export to the folder of results.

#![cfg(target_os = "linux")]

use crate::support::command::CHECK;
use crate::support::course::{class, export, files, grade, tar_gz, unpack, unzip, uploads, zip};
use crate::support::programs;
use crate::support::programs::{Lab, eventually, has};
use flate2::write::GzEncoder;
use jugs::toolkit::build::LANGUAGES;
use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::process::Stdio;

/// Few and small tests, which still tell the class's mistakes apart.
const QUICK: &str = "--max 30 --seed 1005 --no-diagnose";

fn students(lab: &Lab, arguments: &str) -> Vec<Value> {
    let ran = grade(lab, &format!("{arguments} --out out --json")).exits(0);
    ran.json()["students"].as_array().unwrap().clone()
}

fn column(students: &[Value], key: &str) -> Value {
    students.iter().map(|student| student[key].clone()).collect()
}

/// Grades `export`, which holds the students of the made-up class with these `numbers`.
fn gets_the_right_scores(lab: &Lab, arguments: &str, numbers: &[usize]) -> Vec<Value> {
    let students = students(lab, &format!("export {QUICK} {arguments}"));
    let scores = Value::from_iter(numbers.iter().map(|number| json!(class()[number - 1].score)));
    assert_eq!(column(&students, "score"), scores, "{:#}", column(&students, "message"));
    for student in &students {
        assert_eq!(student["verdict"].is_null(), student["score"].is_null());
        let page = lab.read(&format!("out/{}", student["feedback"].as_str().unwrap()));
        assert!(page.contains("</html>"));
    }
    assert!(lab.is_clean());
    students
}

/// Grades a zip of three students, in which `name` gives each upload's path as for [`export`].
fn three_students(name: impl Fn(usize, &str, usize, &str) -> String) -> Option<(Lab, Vec<Value>)> {
    const NUMBERS: [usize; 3] = [2, 6, 26];
    let lab = Lab::new("C").filter(|_| has("Java"))?;
    let mut files = export(|number, student, upload, path| match NUMBERS.contains(&number) {
        true => name(number, student, upload, path),
        false => String::new(),
    });
    files.retain(|(path, _)| !path.is_empty());
    lab.write("export", zip(&files)).write("few.in", "3 5 4\n1 21 1\n29 30 15\n");
    let students = gets_the_right_scores(&lab, "--tests few.in", &NUMBERS);
    Some((lab, students))
}

#[test]
fn students_in_a_moodle_zip() {
    let name = |number, student: &str, _, path: &str| {
        format!("{student}_{}_assignsubmission_file/{path}", 500 + number)
    };
    let Some((lab, students)) = three_students(name) else { return };
    assert_eq!([&students[1]["name"], &students[1]["id"]], ["Student 6 张三", "506"]);
    let returned = unzip(&fs::read(lab.path("out/feedback.zip")).unwrap());
    assert_eq!(returned.len(), 3);
    assert_eq!(returned[1].0, "Student 6 张三_506_assignsubmission_file_/feedback.html");
    assert_eq!(returned[1].1, lab.read("out/feedback/Student 6 张三_506.html").as_bytes());
}

#[test]
#[ignore = "slow; CI runs it"]
fn students_in_a_canvas_zip() {
    let name = |number, student: &str, upload, path: &str| {
        let student = student.to_lowercase().replace(' ', "");
        let late = if number == 2 { "_LATE" } else { "" };
        format!("{student}{late}_{}_{upload}_{}", 900 + number, path.replacen('.', "-1.", 1))
    };
    let Some((_, students)) = three_students(name) else { return };
    assert_eq!((&students[0]["id"], &students[0]["late"]), (&json!("902"), &json!(true)));
    assert_eq!(students[0]["files"], json!(["Makefile", "jug.c", "jug.h", "main.c"]));
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_whole_class_as_a_plain_folder() {
    let has_all = |_: &Lab| LANGUAGES.iter().all(|language| has(language.name));
    let Some(lab) = Lab::new("C").filter(has_all) else { return };
    let export = export(|number, name, _, path| match number {
        3 | 24 => format!("{name}.zip"),
        25 => format!("{name}.c"),
        _ => format!("{name}/{path}"),
    });
    unpack(&lab, "export", &export);
    let students = gets_the_right_scores(&lab, "", &Vec::from_iter(1..=30));
    assert_eq!(
        column(&students, "name"),
        Value::from_iter(class().into_iter().map(|student| student.name))
    );
    assert_eq!(
        column(students[20]["groups"].as_array().unwrap(), "verdict"),
        json!(["AC", "AC", "PE"])
    );
    assert!(!lab.path("out/feedback.zip").exists());
    let (sheet, report) = (lab.read("out/grades.csv"), lab.read("out/class.html"));
    assert!(
        sheet.contains("\"Student 21\",\"\",\"\",80,100,\"PE\",\"Python\",\"spaces.py\","),
        "{sheet}"
    );
    for (number, reason) in [
        (4, "the result is that of solution.cpp; not tried: main.cpp"),
        (26, "found: solution.pdf"),
        (27, "`work.rar` is unreadable"),
        (28, "`linked.zip/main.c` is a link"),
    ] {
        let page = lab.read(&format!("out/feedback/Student {number}.html"));
        assert!([&sheet, &report, &page].iter().all(|text| text.contains(reason)), "{reason}");
    }
    assert!(lab.read("out/feedback/Student 24.html").contains("src/jug.c:2:"));
}

/// It is in Rust because shrinking takes hundreds of runs, and an interpreter is slow to start.
const TELLTALE: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let cases: Vec<&[u32]> = numbers.chunks(3).collect();
    let secret = format!("SAW[{}]", text.trim().replace('\n', "/"));
    if CONDITION {
        eprintln!("{secret}"); ACTION;
    }
    for case in cases {
        let (mut a, mut b) = (0, 0);
        while b != case[2] {
            let n = a.min(case[1] - b);
            if a == 0 { a = case[0]; println!("fill A") }
            else if n == 0 { b = 0; println!("empty B") }
            else { a -= n; b += n; println!("pour A B") }
        }
        println!("success");
    }
}"#;

#[test]
fn a_student_sees_no_secret_test_whatever_the_program_prints_or_opens() {
    let Some(lab) = Lab::new("Rust") else { return };
    let (large, many) = ("cases.iter().any(|case| case[1] > 20)", "cases.len() > 5");
    let (panics, prints) = (r#"panic!("{secret}")"#, r#"println!("{secret}")"#);
    let opens = r#"std::fs::File::open(format!("/{secret:.200}.txt")).expect(&secret)"#;
    let programs = [(large, panics), (large, opens), (many, panics), (many, prints), (many, opens)];
    let mut worksheet = "Identifier,Full name,Grade,Maximum grade,Feedback comments\n".to_owned();
    for (at, (condition, action)) in (1..).zip(programs) {
        let source = TELLTALE.replace("CONDITION", condition).replace("ACTION", action);
        lab.write(&format!("class/Student {at}_{at}_assignsubmission_file/a.rs"), source);
        worksheet += &format!("Participant {at},Student {at},,10.00,\n");
    }
    lab.write("w.csv", worksheet);
    let students =
        students(&lab, "class --max 30 --seed 987654321 --gradebook w.csv --comment-column 5");
    assert!(students[2]["message"].as_str().unwrap().contains("SAW["), "the teacher sees it");

    let returned = unzip(&fs::read(lab.path("out/feedback.zip")).unwrap());
    let mut texts =
        Vec::from_iter(returned.into_iter().map(|(_, bytes)| String::from_utf8(bytes).unwrap()));
    texts.extend(lab.read("out/gradebook.csv").lines().skip(1).map(str::to_owned));
    assert_eq!(texts.len(), 2 * programs.len());
    for (at, text) in texts.iter().enumerate().map(|(at, text)| (at % programs.len(), text)) {
        let seen =
            Vec::from_iter(text.split("SAW[").skip(1).map(|rest| rest.split(']').next().unwrap()));
        match at {
            0 | 1 => {
                assert!(!seen.is_empty() && seen.iter().all(|input| *input == "1 21 1"), "{seen:?}")
            }
            _ => assert!(seen.is_empty() && text.contains("an input of 6 cases"), "{text:.9000}"),
        }
        assert_eq!(
            text.matches("Student ").count(),
            text.matches(&format!("Student {}", at + 1)).count()
        );
        assert!(!text.contains("987654321") && !text.contains("secret/"));
    }
    assert!(
        texts[0].contains("id=\"player\"")
            && texts[0].contains("line 7 fails with panic: SAW[1 21 1]")
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_secret_test_that_cannot_be_shrunk_is_not_shown() {
    let Some(lab) = Lab::new("Rust") else { return };
    let source = TELLTALE.replace("CONDITION", "numbers == [577, 811, 333]");
    let source = source.replace("ACTION", "std::process::exit(1)");
    lab.write("class/a.rs", source).write("tests/1.in", "577 811 333\n");
    assert_eq!(students(&lab, "class --tests tests --no-diagnose")[0]["score"], 30);
    let page = lab.read("out/feedback/a.html");
    assert!(page.contains("an input of 1 case") && !page.contains("577"));
}

#[test]
fn the_problem_file_sets_the_groups() {
    let Some(lab) = Lab::new("C") else { return };
    let groups = "format = 1\n[[group]]\nname = '<tiny>'\npoints = 2\nmax = 9\n\
        [[group]]\nname = 'best'\npoints = 5\nmax = 12\nshortest = true\n";
    lab.write("class/jugs.toml", groups);
    unpack(&lab, "class/Student 1", &uploads(1));
    let ran = grade(&lab, "class --out class/out --problem class/jugs.toml").exits(0);
    ran.prints("2  WA       Student 1").prints("1 student: mean score 2 of 7");
    let page = lab.read("class/out/feedback/Student 1.html");
    assert!(
        page.contains("2 of 7") && page.contains("a shortest answer") && !page.contains("<tiny>")
    );

    // The results and the problem file lie in the export, but are no students.
    grade(&lab, "class --out class/out --problem class/jugs.toml").exits(3).tells("--force");
    grade(&lab, "class --out class/out --problem class/jugs.toml --force")
        .exits(0)
        .prints("1 student:");
}

#[test]
fn a_missing_toolchain_is_fail_and_costs_no_points() {
    let Some(lab) = Lab::new("C") else { return };
    unpack(&lab, "class/Student 1", &uploads(1));
    lab.write("sheet.csv", "Name,Grade\nStudent 1,\n");
    let mut command = lab.process(CHECK);
    command
        .args("grade class --out out --gradebook sheet.csv --json".split(' '))
        .env("CC", "no-such-cc");
    let student = &programs::ran(command).exits(3).json()["students"][0];
    assert_eq!((&student["verdict"], &student["score"]), (&json!("FAIL"), &Value::Null));
    assert_eq!(lab.read("out/gradebook.csv"), lab.read("sheet.csv"));
}

#[test]
fn names_stay_text_in_pages_sheets_and_file_names() {
    let Some(lab) = Lab::new("C") else { return };
    let names =
        ["=HYPERLINK(1)", "<img src=x onerror=alert(1)>", "A", "a", "nul", "\u{1b}[2J", "-rf #%?"];
    for (name, number) in names.into_iter().zip([30, 26].into_iter().cycle()) {
        unpack(&lab, &format!("class/{name}"), &uploads(number));
    }
    let ran = grade(&lab, &format!("class --out out {QUICK}")).exits(0);
    assert!(!ran.stdout.contains('\u{1b}'));
    assert!(lab.read("out/grades.csv").contains("\n\"'=HYPERLINK(1)\""));
    let pages =
        Vec::from_iter(lab.names().into_iter().filter(|name| name.starts_with("out/feedback/")));
    let stems = Vec::from_iter(
        pages.iter().map(|page| &page["out/feedback/".len()..page.len() - ".html".len()]),
    );
    assert_eq!(
        stems,
        ["2J", "A", "HYPERLINK_1", "a (2)", "img src_x onerror_alert_1", "rf", "studentnul"]
    );
    assert!(
        pages.iter().chain([&"out/class.html".into()]).all(|page| !lab.read(page).contains("<img"))
    );
}

#[test]
fn bad_arguments_are_refused_before_anything_is_written() {
    let Some(lab) = Lab::new("C") else { return };
    unpack(&lab, "class/Student 1", &uploads(1));
    lab.write("empty/.DS_Store", "").write("s.csv", "Name,HW 1,HW 2\nStudent 1,,\n");
    for (arguments, cause) in [
        ("empty", "no students in empty"),
        ("one.in", "one.in: it is neither a zip nor a tar.gz"),
        ("class --cmd true", "--cmd"),
        ("class --gradebook s.csv", "--grade-column: 1 `Name`, 2 `HW 1`, 3 `HW 2`"),
    ] {
        grade(&lab, &format!("{arguments} --out out")).exits(3).tells(cause);
        assert!(!lab.path("out").exists());
    }
}

const TEN_GB: u64 = 10 << 30;

/// A gzip file may consist of many parts, so the same MiB of zeros is compressed only once.
fn huge_tar_gz(path: &str) -> Vec<u8> {
    let gzip = |bytes: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let mut header = tar::Header::new_gnu();
    header.set_path(path).unwrap();
    header.set_size(TEN_GB);
    header.set_cksum();
    [gzip(header.as_bytes()), gzip(&vec![0; 1 << 20]).repeat((TEN_GB >> 20) as usize + 1)].concat()
}

fn huge_zip(extension: &str) -> Vec<u8> {
    let (mut zip, first) = (zip::ZipWriter::new(Cursor::new(Vec::new())), format!("0.{extension}"));
    zip.start_file(&first, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(&vec![0; 10 << 20]).unwrap();
    (1..1024)
        .for_each(|number| zip.deep_copy_file(&first, &format!("{number}.{extension}")).unwrap());
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_bad_archive_costs_only_its_own_student() {
    let Some(lab) = Lab::new("C") else { return };
    let source = &uploads(1)[0].1[..];
    let nested = (0..4).fold(zip(&uploads(1)), |inner, _| zip(&files([("a.zip", &inner)])));
    let crowded = (0..2001).map(|number| (format!("{number}.txt"), Vec::new())).collect();
    let bad = [
        (zip(&files([("a.c", source), ("../../escaped.c", b"")])), "would leave its folder"),
        (zip(&files([("a.c", source), ("..\\escaped.c", b"")])), "would leave its folder"),
        (
            zip(&files([("a.c", source), (lab.path("escaped.c").to_str().unwrap(), b"")])),
            "would leave its folder",
        ),
        (zip(&files([("a.c -> ../../one.in", b"")])), "is a link"),
        (tar_gz(&files([("up -> ..", b""), ("up/escaped.c", b"")])), "is a link"),
        (huge_tar_gz("a.c"), "of archives"),
        (huge_tar_gz("venv/a"), "of archives"),
        (huge_zip("c"), "of source code"),
        (huge_zip("dat"), "of files"),
        (nested, "archives nested more than 3 deep"),
        (zip(&crowded), "more than 2000 files"),
        (zip(&uploads(1))[..200].to_vec(), "is unreadable"),
    ];
    (1..)
        .zip(&bad)
        .for_each(|(at, (bytes, _))| _ = lab.write(&format!("class/Student {at}.zip"), bytes));
    unpack(&lab, "class/right", &uploads(1));
    std::os::unix::fs::symlink("right", lab.path("class/thief")).unwrap();
    File::create(lab.path("class/vast.c")).unwrap().set_len(TEN_GB).unwrap();

    let mut command = lab.process(CHECK);
    command.args(format!("grade class --out out --json {QUICK}").split(' '));
    let mut child = command.stdout(File::create(lab.path("printed")).unwrap()).spawn().unwrap();
    eventually("grading ends", || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        peak.inspect(|kib| assert!(kib.parse::<u64>().unwrap() < 200 << 10, "{kib} KiB")).is_none()
    });
    assert!(child.wait().unwrap().success());
    let printed: Value = serde_json::from_str(&lab.read("printed")).unwrap();
    let (right, refused) = printed["students"].as_array().unwrap().split_first().unwrap();
    assert_eq!(right["score"], 100);
    let reasons =
        Vec::from_iter(bad.iter().map(|(_, reason)| *reason).chain(["is a link", "of files"]));
    assert_eq!(refused.len(), reasons.len());
    for (student, reason) in refused.iter().zip(reasons) {
        assert!(
            student["score"].is_null() && student["message"].as_str().unwrap().contains(reason),
            "{student}"
        );
    }
    let escaped = Vec::from_iter(lab.names().into_iter().filter(|name| name.contains("escaped")));
    assert_eq!(escaped, ["out/sources/Student 5/up/escaped.c"]);
    assert!(lab.is_clean() && !lab.path("out/sources/Student 5/up").is_symlink());
}

#[test]
fn a_rejection_counts_only_if_every_file_was_read_and_names_the_sources_left_out() {
    let Some(lab) = Lab::new("C") else { return };
    let (right, wrong) = (&uploads(1)[0].1[..], &b"int main() {}"[..]);
    let class = files([
        ("a/jugs.c", right),
        ("a/README -> README.md", b""),
        ("a/venv/x.py", b""),
        ("b/old.c", wrong),
        ("b/final.rar", b"Rar!"),
        ("c/old.c", wrong),
        ("c/jugs.c -> ../a/jugs.c", b""),
        ("d/old.c", wrong),
        ("d/old.o", b""),
        ("d/venv/jugs.py", b""),
        ("e/old.c", wrong),
        ("e/compile_commands.json -> build/compile_commands.json", b""),
        ("e/output.txt.gz", b""),
    ]);
    lab.write("class.zip", zip(&class));
    let students = students(&lab, "class.zip --max 5 --no-diagnose");
    assert_eq!(column(&students, "score"), json!([100, null, null, 0, 0]));
    let endings = [
        "`README` is a link, and links are not followed",
        "it may hold the program, as the other files get WA; found: final.rar, old.c",
        "it may hold the program, as the other files get WA; found: jugs.c, old.c",
        "; left out: venv",
    ];
    for (student, ending) in students.iter().zip(endings) {
        assert!(student["message"].as_str().unwrap().ends_with(ending), "{student}");
    }
}

#[test]
fn grading_again_names_an_export_that_is_no_longer_given() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("class/a.pdf", "").write("late/a.pdf", "").write("class/B/b.pdf", "");
    let graded = |exports| grade(&lab, &format!("{exports} --out o --force --max 5")).exits(0);
    graded("class late --section class/B").prints("2 students");
    assert!(!graded("./class late/ --section class/B").stderr.contains("warning"));
    let mut elsewhere = lab.process(CHECK);
    let again = "grade ../class . --section ../class/B --out ../o --force --max 5";
    elsewhere.args(again.split(' ')).current_dir(lab.path("late"));
    assert!(!programs::ran(elsewhere).exits(0).stderr.contains("warning"));
    graded("class late/ --section class/B");
    grade(&lab, "late --out o").exits(3).tells("give the earlier exports again");
    graded("class --section class/B").tells("graded before, but not this time: late/\n");
}

#[test]
fn the_gradebook_tells_a_new_student_from_a_misnamed_file() {
    let Some(lab) = Lab::new("C") else { return };
    let sheet = "Identifier,Full name,Grade,Maximum grade\n\
                 Participant 1,Ann Marie Lee,,10\nParticipant 2,Cy Fox,,10\n";
    let right = &uploads(1)[0].1;
    lab.write("s.csv", sheet).write("hw/Ann Lee_1_assignsubmission_file/a.c", "int main() {}");
    let graded = |exports: &str| {
        grade(&lab, &format!("{exports} --out o --force --gradebook s.csv --max 5 --no-diagnose"))
    };
    lab.write("cy_fox.c", right).write("Ann Marie Lee.c", right);
    graded("hw cy_fox.c").exits(0);
    assert!(lab.read("o/gradebook.csv").ends_with("Lee,0,10\nParticipant 2,Cy Fox,10,10\n"));
    graded("hw 'Ann Marie Lee.c'").exits(3).tells("no earlier export has `Ann Marie Lee`");

    // Cy may be in the team, whose earlier work would then keep its score.
    lab.write("teams/Team A_1_assignsubmission_file/a.c", "int main() {}");
    graded("teams cy_fox.c").exits(3).tells("no earlier export has `cy_fox`");
    lab.write("other/eve.c", right);
    graded("hw --section other").exits(0).tells("eve has no row in the gradebook");

    lab.write("hw/lee_hw3.c", right);
    graded("hw").exits(3).tells("it has no row for `lee_hw3`, which was added to the export");
    graded("hw --student lee_hw3").exits(0).tells("lee_hw3 has no row in the gradebook");
}

#[test]
fn ctrl_c_leaves_no_results() {
    let Some(lab) = Lab::new("C") else { return };
    lab.c("class/a.c", "pause();");
    let mut command = lab.process(CHECK);
    command.args("grade class --out new/out --time-limit 60".split(' ')).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    eventually("the program runs", || lab.processes() > 0);
    let id = rustix::process::Pid::from_child(&child);
    rustix::process::kill_process(id, rustix::process::Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!lab.path("new").exists() && lab.is_clean());
}

#[test]
fn force_replaces_the_earlier_results_as_a_whole_and_nothing_else() {
    let Some(lab) = Lab::new("C") else { return };
    for (number, name) in [(1, "Ann"), (2, "Bob")] {
        unpack(&lab, &format!("class/{name}_{number}_assignsubmission_file"), &uploads(26));
    }
    lab.write("s.csv", "Name,Grade\nAnn,\nBob,\n").write("other/Cy.pdf", "");
    let results = || Vec::from_iter(lab.names().into_iter().filter(|name| name.starts_with("o/")));
    // Version 0.1 wrote no grading.json.
    for has_record in [true, false] {
        grade(&lab, "class --out o --force --gradebook s.csv --max 5").exits(0);
        if !has_record {
            fs::remove_file(lab.path("o/grading.json")).unwrap();
        }
        lab.write("o/feedback/notes.txt", "mine").write("o/gradebook.csv", "Name,Grade\nAnn,A\n");
        let before = results();
        for reading in [
            "class --gradebook o/gradebook.csv",
            "class --gradebook ./o/../o/gradebook.csv",
            "o/feedback",
        ] {
            grade(&lab, &format!("{reading} --out o --force --max 5"))
                .exits(3)
                .tells("is read by this command");
        }
        assert_eq!(
            (results(), lab.read("o/gradebook.csv").as_str()),
            (before, "Name,Grade\nAnn,A\n")
        );

        grade(&lab, "other --out o --force --max 5")
            .exits(0)
            .tells("no longer in the results: Ann (1), Bob (2)")
            .tells("removed from the earlier results: feedback.zip, gradebook.csv, feedback/Ann_1");
        let left = [
            "class.html",
            "feedback",
            "feedback/Cy.html",
            "feedback/notes.txt",
            "grades.csv",
            "grading.json",
        ];
        assert_eq!(results(), left.map(|name| format!("o/{name}")));
    }

    lab.write("o/grading.json", r#"{"students": [], "exports": {}, "files": ["../s.csv"]}"#);
    grade(&lab, "other --out o --force --max 5").exits(0);
    assert!(lab.path("s.csv").exists());
    // Results that lie beside the students' work are no students the next time.
    for _ in 0..2 {
        grade(&lab, "other --out other --force --max 5").exits(0).prints("1 student");
    }
}

#[test]
fn a_new_seed_is_kept_in_the_folder_and_used_again() {
    let Some(lab) = Lab::new("C") else { return };
    lab.write("class/a.pdf", "");
    let graded = |flags| grade(&lab, &format!("class --max 5 --force --json {flags}")).exits(0);
    let seed = |flags| graded(flags).json()["seed"].as_u64().unwrap();
    let first = graded("--out o");
    let new = first.json()["seed"].as_u64().unwrap();
    first.tells(&format!("seed: {new}\n"));
    assert_eq!((seed("--out o"), seed("--out o --tests one.in")), (new, new));
    assert_ne!(seed("--out other"), new);
    assert_eq!((seed("--out o --seed 7 --tests one.in"), seed("--out o")), (7, 7));

    lab.write("seeded.toml", "format = 1\nseed = 8\n");
    assert_eq!(seed("--out o --problem seeded.toml"), 8);
    lab.write("o/grading.json", "{");
    grade(&lab, "class --out o --force").exits(3).tells("grading.json is damaged");
}
