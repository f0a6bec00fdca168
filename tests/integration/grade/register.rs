//! Who the entries of the exports are: students, sections, late work, or a question for the user.

#![cfg(target_os = "linux")]

use super::exports::{export, export_of, listed, programs, read, returned};
use crate::support::command::Folder;
use crate::support::course::zip;
use jugs::toolkit::grade::{Export, ExportOptions, System};

#[test]
fn a_class_is_never_taken_for_one_student() {
    let error = |paths| read(&[programs(paths)], Default::default()).unwrap_err();
    let nested = error(&["Lab 3/list.txt", "Lab 3/Work/ann/j.c", "Lab 3/Work/bob/j.c"]);
    assert!(nested.contains("1.zip/Lab 3/Work, unpacked") && nested.contains("--system plain"));
    assert!(error(&["solution.c", "Work/ann.c", "Work/bob.c"]).contains("1.zip/Work,"));
    assert!(error(&["x/y/main.c", "x/y/Work/ann.c", "x/y/Work/bob.c"]).contains("x/y/Work,"));
    let sections = error(&["A/ann.c", "A/bob.c", "B/cy.c", "B/di.c"]);
    assert!(sections.contains("1.zip/A ") && sections.contains("1.zip/B,"), "{sections}");
    let beside = error(&["ann.c", "bob/main.c", "Tuesday/cy.c", "Tuesday/di/main.c"]);
    assert!(beside.contains("in `Tuesday`,") && beside.contains("1.zip/Tuesday,"), "{beside}");
    assert!(error(&["ann.c", "B/lab1/cy.c", "B/lab1/di.c", "B/lab2/ed.c"]).contains("B/lab1,"));
    assert!(error(&["A/1.c", "A/2.c", "B/1.c", "B/2.c"]).contains("in `A`, `B`,"));
    let added = error(&["Ann_1_assignsubmission_file/a.c", "Mail/cy.c", "Mail/di.c"]);
    assert!(added.contains("in `Mail`,") && !added.contains("--system"), "{added}");
    assert!(error(&["lab_3_2024001_ann.c", "lab_3_2024002_bob.c"]).contains("--system canvas"));

    let students = |paths, system| export_of(&programs(paths), system).students.len();
    assert_eq!(students(&["A/ann.c", "A/bob.c", "B/cy.c", "B/di.c"], Some(System::Plain)), 2);
    assert_eq!(
        students(&["ann/week1/a.c", "ann/week2/a.c", "bob/week1/a.c", "bob/week2/a.c"], None),
        2
    );
    assert_eq!(students(&["ann/a.c", "ann/a - Copy.c", "bob/b.c"], None), 2);
    let leftovers = ["ann/jugs.c", "ann/jugs - Copy.c", "bob/pouring.c", "bob/old/main.c"];
    assert_eq!(students(&leftovers, None), 2);
    assert_eq!(
        students(&["x/y/A_1_assignsubmission_file/a.c", "x/y/B_2_assignsubmission_file/a.c"], None),
        2
    );
}

#[test]
fn the_user_says_whether_an_entry_is_a_section_or_a_student() {
    let folder = Folder::new();
    for path in ["c/ann.c", "c/bob/pour.c", "c/bob/sort.c", "c/B/ann.c", "c/B/di.c", "c/late/di.c"]
    {
        folder.write(path, "int main() {}");
    }
    let read = |sections: &[&str]| {
        let sections = sections.iter().map(|path| folder.path(path)).collect();
        let options = ExportOptions { sections, ..declaring(&["Bob"]) };
        Export::read(&[folder.path("c"), folder.path("c/late")], options)
    };
    let export = read(&["c/B"]).unwrap();
    assert_eq!(listed(&export), ["ann|||ann.c", "ann|||ann.c", "bob|||pour.c sort.c", "di|||di.c"]);
    assert!(export.students[3].export.ends_with("late"));
    let error = read(&[]).unwrap_err().to_string();
    assert!(error.contains("c/B has work that is named after ann.") && error.contains("--section"));
    assert!(read(&["c/B", "c/./B"]).unwrap_err().to_string().contains("given twice"));
}

fn declaring(students: &[&str]) -> ExportOptions {
    ExportOptions {
        students: students.iter().map(|&name| name.into()).collect(),
        ..Default::default()
    }
}

#[test]
fn a_later_name_is_a_new_student_only_if_that_is_certain_or_declared() {
    let moodle = ["Ann Lee_1_assignsubmission_file/a.c", "Bob Roy_2_assignsubmission_file/a.c"];
    let count = |first: &[&str], later: &[&str], declared: &[&str]| {
        let export = read(&[programs(first), programs(later)], declaring(declared));
        export.map(|export| export.students.len())
    };
    for later in ["Anne Lee.c", "Lee, Ann.c", "alee/main.c", "ann.rar", "annl_7_901_a.c"] {
        let error = count(&moodle, &[later], &[]).unwrap_err();
        assert!(
            error.contains("no earlier export has `") && error.contains("--student"),
            "{error}"
        );
    }
    assert!(count(&["Anne Lee.c"], &moodle, &[]).unwrap_err().contains("`Ann Lee`, `Bob Roy`."));
    assert!(count(&moodle, &["Cy.c", "Anne.c"], &["cy"]).unwrap_err().contains("has `Anne`."));

    assert_eq!(count(&moodle, &["Cy/main.c", "Cy/jug.c"], &["cy"]), Ok(3));
    assert_eq!(count(&moodle, &["Cy_3_assignsubmission_file/a.c"], &[]), Ok(3));
    assert_eq!(count(&["ann.c"], &["ann.c", "cy.c"], &[]), Ok(2));
}

#[test]
fn later_work_without_a_source_replaces_no_program() {
    let exports = [programs(&["ada.c", "bob.c"]), programs(&["ada.pdf", "bob.rar"])];
    let merged = read(&exports, Default::default()).unwrap();
    assert_eq!(listed(&merged), ["ada|||ada.c", "bob|||bob.rar"]);
    assert!(
        merged.warnings[0].ends_with("ada.pdf has no source, so the earlier work of ada counts")
    );
    let attempts = export(&[
        "Lab_s1_attempt_2026-03-01-09-00-00_old.c",
        "Lab_s1_attempt_2026-03-02-09-00-00_new.c",
        "Lab_s1_attempt_2026-03-03-09-00-00_report.pdf",
        "Lab_s1_attempt_2026-03-04-09-00-00_jug.h",
    ]);
    assert_eq!(listed(&attempts), ["s1|s1||jug.h new.c report.pdf"]);
    let mut report = programs(&["ada/report.pdf"]);
    report.push(("ada/output.txt.gz".into(), Vec::new()));
    let merged = read(&[programs(&["ada.c"]), report], Default::default()).unwrap();
    assert_eq!(listed(&merged), ["ada|||ada.c"]);
}

#[test]
fn later_work_replaces_the_same_students_earlier_work() {
    let first = programs(&[
        "Ann Lee_1_assignsubmission_file/old.c",
        "Bob Roy_2_assignsubmission_file/old.c",
        "Wei Wang_3_assignsubmission_file/old.c",
        "Wei Wang_4_assignsubmission_file/old.c",
    ]);
    let with = |later| read(&[first.clone(), programs(later)], declaring(&["Cy"]));
    let merged = with(&["ann_lee.c", "Wei Wang_4_assignsubmission_file/new.c", "Cy.c"]).unwrap();
    let expected = [
        "Ann Lee|1||ann_lee.c",
        "Bob Roy|2||old.c",
        "Cy|||Cy.c",
        "Wei Wang|3||old.c",
        "Wei Wang|4||new.c",
    ];
    assert_eq!(listed(&merged), expected);
    let is_later = merged.students.iter().map(|student| student.export.ends_with("2.zip"));
    assert_eq!(Vec::from_iter(is_later), [true, false, true, false, true]);
    assert!(merged.warnings.is_empty());

    // A zip of one student's folder is not taken for a class.
    assert_eq!(listed(&with(&["Bob Roy/a.c", "Bob Roy/b.c"]).unwrap())[1], "Bob Roy|2||a.c b.c");
    assert!(with(&["wei wang.c"]).unwrap_err().contains("fits Wei Wang (3) and Wei Wang (4)"));
    assert!(with(&["ann_lee.c", "AnnLee.c"]).unwrap_err().contains("both fit Ann Lee (1)"));
}

#[test]
fn work_that_came_by_mail_is_matched_with_canvass_spelling_of_the_name() {
    let canvas = programs(&["leeann_1_901_a.c", "royjo_2_902_a.c", "joroy_3_903_a.c"]);
    let with = |later| read(&[canvas.clone(), programs(later)], Default::default());
    let merged = with(&["Ann Lee.c"]).unwrap();
    assert_eq!(listed(&merged), ["joroy|3||a.c", "leeann|1||Ann Lee.c", "royjo|2||a.c"]);
    assert_eq!(returned(&merged).0[1].0, "leeann_1_901_feedback.c");
    assert!(with(&["jo_roy.c"]).unwrap_err().contains("fits joroy (3) and royjo (2)"));

    // Elsewhere, two orders of the words may be two people.
    let plain = read(&[programs(&["Jo Roy.c"]), programs(&["Roy Jo.c"])], Default::default());
    assert!(plain.unwrap_err().contains("no earlier export has `Roy Jo`"));
}

#[test]
fn late_work_within_an_export_is_not_taken_for_another_student() {
    let ann = "Ann Lee_1_assignsubmission_file/a.c";
    let error = |exports: &[&[&str]], system| {
        let exports = Vec::from_iter(exports.iter().map(|paths| programs(paths)));
        read(&exports, ExportOptions { system, ..Default::default() }).unwrap_err()
    };
    for late in ["ann_lee.c", "late/Ann Lee.c", "mail/ann-lee/main.c"] {
        for system in [None, Some(System::Moodle)] {
            let error = error(&[&[ann, late]], system);
            assert!(error.contains("has work that is named after Ann Lee (1)."), "{error}");
        }
    }
    assert!(error(&[&["bob.c", "late/bob.c"]], None).contains("named after bob."));
    let stale = error(&[&[ann, "late/Cy.c"], &["late/Cy.c", "late/Ann Lee.c"]], None);
    assert!(stale.contains("2.zip/late has work that is named after Ann Lee (1)."), "{stale}");
    assert!(error(&[&[ann, "B/cy.c", "B/di.c"]], Some(System::Moodle)).contains("in `B`,"));

    let students =
        |paths, declared| read(&[programs(paths)], declaring(declared)).unwrap().students;
    assert_eq!(students(&["bob.c", "ann/bob.c"], &["ann"]).len(), 2);
    assert_eq!(students(&["template.c", "ann/template.c"], &[]).len(), 2);
    assert_eq!(students(&["jugs.c", "ann/jugs.c", "bob/bob.c"], &[]).len(), 3);
}

#[test]
fn folders_that_are_given_one_by_one_do_not_replace_each_other() {
    let exports = [programs(&["main.c"]), programs(&["main.c"])];
    let error = read(&exports, Default::default()).unwrap_err();
    assert!(error.contains("`main` seems to be a program's name"), "{error}");
    assert_eq!(read(&exports, declaring(&["main"])).unwrap().students.len(), 1);
    let again = [programs(&["ann.c", "solution.c"]), programs(&["ann.c", "solution.c"])];
    assert_eq!(read(&again, Default::default()).unwrap().students.len(), 2);
}

#[test]
fn a_forgotten_source_can_be_handed_in_later() {
    let merged =
        |first, later| read(&[programs(first), programs(later)], Default::default()).unwrap();
    assert_eq!(listed(&merged(&["ann.pdf", "bob.c"], &["ann.c"])), ["ann|||ann.c", "bob|||bob.c"]);
    let both = merged(&["Bob Ray.c"], &["Bob Ray.pdf", "bob_ray.c"]);
    assert_eq!(listed(&both), ["Bob Ray|||bob_ray.c"]);
    assert!(both.warnings[0].ends_with("2.zip/bob_ray.c counts"), "{:?}", both.warnings);
}

#[test]
fn an_archive_beside_its_unpacked_copy_is_no_further_student() {
    let folder = Folder::new();
    folder.write("c/ann.zip", zip(&programs(&["assignment.c"])));
    folder.write("c/ann/assignment.c", "int main() {}");
    let export = Export::read(&[folder.path("c")], Default::default()).unwrap();
    assert_eq!(listed(&export), ["ann|||ann.zip/assignment.c assignment.c"]);

    let ann = "Ann Lee_1_assignsubmission_file/a.c";
    folder.write("m/all.zip", zip(&programs(&[ann]))).write(&format!("m/{ann}"), "int main() {}");
    let sections = vec![folder.path("m/all.zip")];
    let error = Export::read(&[folder.path("m")], ExportOptions { sections, ..Default::default() });
    assert!(error.unwrap_err().to_string().contains("so that is no --section"));
}
