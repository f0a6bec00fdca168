//! The names in each course system's export, and the rules by which it takes feedback back.

#![cfg(target_os = "linux")]

use crate::support::command::Folder;
use crate::support::course;
use crate::support::course::{Files, unzip, zip};
use jugs::toolkit::grade::{
    Export, ExportOptions, KnownIds, Letter, System, feedback_zip, source_files,
};
use std::io::Read;

/// Reads a zip for each of `exports`. They are called `1.zip`, `2.zip` and so on.
pub(super) fn read(exports: &[Files], options: ExportOptions) -> Result<Export, String> {
    let folder = Folder::new();
    let paths = (1..).zip(exports).map(|(number, files)| {
        let name = format!("{number}.zip");
        folder.write(&name, zip(files)).path(&name)
    });
    Export::read(&Vec::from_iter(paths), options).map_err(|error| format!("{error:#}"))
}

pub(super) fn export_of(files: &Files, system: Option<System>) -> Export {
    read(std::slice::from_ref(files), ExportOptions { system, ..Default::default() }).unwrap()
}

fn empty_files(paths: &[&str]) -> Files {
    paths.iter().map(|path| (path.to_string(), Vec::new())).collect()
}

pub(super) fn programs(paths: &[&str]) -> Files {
    paths.iter().map(|path| (path.to_string(), b"int main() {}".to_vec())).collect()
}

pub(super) fn export(paths: &[&str]) -> Export {
    export_of(&empty_files(paths), None)
}

pub(super) fn export_with(paths: &[&str], known_ids: KnownIds) -> Export {
    read(&[empty_files(paths)], ExportOptions { known_ids, ..Default::default() }).unwrap()
}

fn known_ids(entries: &[(&str, &str)]) -> KnownIds {
    entries.iter().map(|&(id, name)| (id.to_owned(), name.to_owned())).collect()
}

/// Each student as `name|id|late|files`.
pub(super) fn listed(export: &Export) -> Vec<String> {
    let each = export.students.iter().map(|student| {
        let id = student.owner.id.as_deref().unwrap_or("");
        let late = if student.is_late { "late" } else { "" };
        format!("{}|{id}|{late}|{}", student.owner.name, student.work.files.join(" "))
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
        "Student 10_13_assignsubmission_file_conftest.py",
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
        "student2_12_505_conftest-1.py",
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
    let wrapped = paths.iter().map(|path| (format!("class/{path}"), Vec::new())).collect();
    assert_eq!(listed(&export_of(&wrapped, None)), expected);
    assert_eq!(listed(&export(&["hw3/A_1_assignsubmission_file/a.c"])), ["A|1||a.c"]);

    let like_canvas = course::files([("hw_3_101_a.c", b""), ("hw_3_102_b.c", b"")]);
    assert_eq!(export_of(&like_canvas, Some(System::Plain)).students.len(), 2);
}

pub(super) fn returned(export: &Export) -> (Files, Vec<&str>) {
    let letter = Letter { page: "<page>".into(), text: "one\ntwo\n".into() };
    let (zip, left_out) =
        feedback_zip(export.students.iter().map(|student| (student, &letter))).unwrap();
    (unzip(&zip), left_out.iter().map(|student| student.owner.name.as_str()).collect())
}

#[test]
fn most_names_must_fit_canvas() {
    assert_eq!(export(&["hw_3_101_a.c", "b.c"]).system, System::Plain);
    assert_eq!(export(&["hw_3_101_a.c", "hw_4_102_a.c", "b.c"]).system, System::Canvas);
    // No two users of Canvas have the same ID.
    assert_eq!(export(&["ann_2024_3_hw.c", "bob_2024_3_hw.c"]).system, System::Plain);
}

#[test]
fn a_page_is_named_for_its_student_in_a_way_that_any_system_takes() {
    let export = export(&["???.c", "a-b c*d.c", "CON.c", "q\u{323}\u{307}x.c", "Zoe\u{308}.c"]);
    let pages = Vec::from_iter(export.students.iter().map(|student| student.page.clone()));
    let stems = ["student", "a-b c_d", "studentCON", "q\u{323}\u{307}x", "Zoë"];
    assert_eq!(pages, stems.map(|stem| format!("feedback/{stem}.html")));
}

#[test]
fn the_paths_of_sources_are_valid_and_distinct_on_any_system() {
    let paths =
        ["A/a.c", "A/A.c", "A/a.h", "A/a.h/b.c", "A/aux.c", "A/x./<\u{1b}>.c", "A/r.pdf", "a/a.c"];
    let export = export_of(&empty_files(&paths), Some(System::Plain));
    let placed =
        Vec::from_iter(export.students.iter().flat_map(source_files).map(|(path, _)| path));
    let expected = [
        "A/A.c",
        "A/copy 2/a.c",
        "A/copy 2/a.h",
        "A/a.h/b.c",
        "A/_ux.c",
        "A/x_/___.c",
        "a (2)/a.c",
    ];
    assert_eq!(placed, expected.map(|path| format!("sources/{path}")));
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
    let names = Vec::from_iter(files.iter().map(|(name, _)| name));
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

#[test]
fn a_number_that_ends_a_teams_name_is_not_taken_for_a_user() {
    // Two files cannot have one attachment number, and one team cannot have two users.
    let certain =
        export(&["team_1_501_9001_a.c", "team_1_501_9002_b.c", "x_7_9003_1_a.c", "x_7_9004_2_a.c"]);
    assert_eq!(listed(&certain), ["team_1|501||a.c b.c", "x|7||1_a.c 2_a.c"]);
    // The size of a number settles nothing, however close it is to the other files' numbers.
    let paths = [
        "a_501_9002_j.c",
        "b_502_9003_20240001_j.c",
        "team_3_503_9001_j.c",
        "team_4_504_text.html",
    ];
    let alone = export(&paths);
    let expected = ["a|501||j.c", "b_502|||j.c", "team_3|||j.c", "team_4|||text.html"];
    assert_eq!(listed(&alone), expected);
    assert!(alone.warnings.len() == 3 && alone.warnings[0].contains("--gradebook"));
    let with_sheet =
        export_with(&paths, known_ids(&[("502", "B"), ("503", "Student 3"), ("504", "Student 4")]));
    let expected =
        ["a|501||j.c", "b|502||20240001_j.c", "team_3|503||j.c", "team_4|504||text.html"];
    assert_eq!(listed(&with_sheet), expected);
    assert_eq!(returned(&with_sheet).0[2].0, "team_3_503_9001_feedback.c");
    let renamed = export(&["b_502_9003_20240001j.c", "team3_503_9001_j.c"]);
    assert_eq!(listed(&renamed), ["b|502||20240001j.c", "team3|503||j.c"]);

    let names = ["doejo_502_9003_2024_j.c", "team_3_503_9001_j.c"];
    let known = known_ids(&[("502", "Jo Doe"), ("503", "Student 3")]);
    assert_eq!(listed(&export_with(&names, known)), ["doejo|502||2024_j.c", "team_3|503||j.c"]);
    for unhelpful in [&[][..], &[("3", "Student 2")], &[("3", "Student 2"), ("503", "Student 3")]] {
        let unclear = export_with(&names[1..], known_ids(unhelpful));
        assert_eq!(listed(&unclear), ["team_3|||j.c"]);
        assert!(unclear.warnings[0].starts_with("the ID of team_3 is unclear"));
    }
}

#[test]
fn blackboards_names_and_its_last_attempt() {
    let export = export(&[
        "Lab_3_j_doe_attempt_2026-03-01-11-00-00.txt",
        "Lab_3_j_doe_attempt_2026-03-01-11-00-00_main.c",
        "Lab_3_j_doe_attempt_2026-03-01-11-00-00_my_jug.h",
        "Lab_3_s2_attempt_2026-02-28-23-00-00_old.c",
        "Lab_3_s2_attempt_2026-03-01-09-00-00_new.c",
        "Lab_3_s3_attempt_2026-03-01-09-00-00.txt",
    ]);
    assert_eq!(listed(&export), ["j_doe|j_doe||main.c my_jug.h", "s2|s2||new.c", "s3|s3||"]);
    let alone = |known| {
        listed(&export_with(&["Lab_j_doe_attempt_2026-03-01-11-00-00_a.c"], known_ids(known)))
    };
    assert_eq!(alone(&[("j_doe", "")]), ["j_doe|j_doe||a.c"]);
    assert_eq!(alone(&[("j_doe", ""), ("doe", "")]), ["j_doe|||a.c"]);
}

#[test]
fn a_source_is_left_out_only_if_it_is_known_to_be_a_tools() {
    let export = export(&[
        "a/build/jugs.c",
        "a/build/jugs.map",
        "a/target/build.rs",
        "b/main.py",
        "b/setup.py",
        "b/jug.config.js",
        "c/Cargo.toml",
        "c/build.rs",
        "c/src/main.rs",
        "c/target/debug/out.rs",
        ".anna/a.c",
        "nbproject/a.zip",
        ".git/config",
        "__MACOSX/a/._jugs.c",
    ]);
    let expected = [
        "a|||build/jugs.c target/build.rs",
        "b|||jug.config.js main.py setup.py",
        "c|||Cargo.toml src/main.rs",
    ];
    assert_eq!(listed(&export), expected);
    let [hidden, tools] = &export.warnings[..] else { panic!("{:?}", export.warnings) };
    assert!(hidden.contains(".anna is left out") && tools.contains("nbproject is left out"));
}

#[test]
fn names_in_a_windows_code_page_are_read() {
    for (encoding, names) in [
        (
            encoding_rs::GBK,
            ["张三_11_assignsubmission_file/a.c", "李四_12_assignsubmission_file/a.c"],
        ),
        (encoding_rs::SHIFT_JIS, ["山田/課題/表.py", "鈴木/ソース.py"]),
        (encoding_rs::BIG5, ["許功蓋/作業.c", "陳大文/作業.c"]),
    ] {
        let legacy = legacy_zip(&names.map(|name| encoding.encode(name).0.into_owned()));
        assert_eq!(listed(&legacy), listed(&export(&names)));
    }
    let western =
        legacy_zip(&[b"Zo\x89/r\x82cipient.py".to_vec(), b"M\x81ller/Gr\x94\xe1e.py".to_vec()]);
    assert_eq!(listed(&western), ["Müller|||Größe.py", "Zoë|||récipient.py"]);
    for (encoding, name) in [
        (encoding_rs::SHIFT_JIS, "課題/表.py"),
        (encoding_rs::SHIFT_JIS, "表.py"),
        (encoding_rs::GBK, "作业/倒水.py"),
        (encoding_rs::GBK, "实验.py"),
        (encoding_rs::IBM866, "задача.py"),
    ] {
        let short = legacy_zip(&[encoding.encode(&format!("a/{name}")).0.into(), b"b.c".into()]);
        assert_eq!(short.students[0].work.files, [name]);
    }
}

/// The export of a zip whose names are these bytes, and are not marked as UTF-8.
fn legacy_zip(names: &[Vec<u8>]) -> Export {
    let stand_ins = Vec::from_iter(
        ('w'..).zip(names).map(|(letter, name)| letter.to_string().repeat(name.len())),
    );
    let mut bytes = zip(&stand_ins.iter().map(|name| (name.clone(), Vec::new())).collect());
    for (stand_in, name) in stand_ins.iter().zip(names) {
        while let Some(at) = memchr::memmem::find(&bytes, stand_in.as_bytes()) {
            bytes[at..at + name.len()].copy_from_slice(name);
        }
    }
    let folder = Folder::new();
    Export::read(&[folder.write("export.zip", bytes).path("export.zip")], Default::default())
        .unwrap()
}

#[test]
fn each_system_gives_the_whole_class_the_same_files() {
    let work = |export: Files| {
        let mut students = export_of(&export, None).students;
        students.sort_by_key(|student| student.owner.id.as_ref().unwrap().parse::<u32>().unwrap());
        Vec::from_iter(
            students
                .into_iter()
                .map(|student| (student.work.files, student.work.project.is_some())),
        )
    };
    let moodle = work(course::export(|number, name, _, path| {
        format!("{name}_{number}_assignsubmission_file/{path}")
    }));
    let has_score = course::class().into_iter().map(|student| student.score.is_some());
    assert!(moodle.iter().map(|(_, has_program)| *has_program).eq(has_score));
    let older_moodle = course::export(|number, name, _, path| {
        format!("{name}_{number}_assignsubmission_file_{}{path}", ["/", ""][number % 2])
    });
    let canvas = course::export(|number, _, upload, path| {
        format!("s{number}_{number}_{}_{}", 900 + upload, path.replacen('.', "-1.", 1))
    });
    let blackboard = course::export(|number, _, _, path| {
        format!("Lab 3_{number}_attempt_2026-03-01-11-00-00_{path}")
    });
    // No student's helpers, copies or tests are taken for a section.
    let plain = course::export(|_, name, _, path| format!("{name}/{path}"));
    assert_eq!(export_of(&plain, None).students.len(), moodle.len());
    for export in [older_moodle, canvas, blackboard] {
        assert_eq!(work(export), moodle);
    }
}
