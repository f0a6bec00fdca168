//! Every flag, exit status, file and JSON key of `grade`.

use super::json::assert_keeps;
use super::running::lab;
use super::stored::stored;
use crate::support::command::{CHECK, Ran};
use crate::support::programs::{Lab, ran};

fn class() -> Option<Lab> {
    let lab = lab()?;
    for name in ["asserts.c", "right.c"] {
        lab.write(&format!("class/{name}"), std::fs::read(stored(name)).unwrap());
    }
    Some(lab)
}

fn grade(lab: &Lab, arguments: &str) -> Ran {
    let mut command = lab.process(CHECK);
    command.arg("grade").args(shlex::split(arguments).unwrap());
    ran(command)
}

#[test]
fn grade_keeps_its_files_and_keys() {
    let Some(lab) = class() else { return };
    assert_keeps("grade", &grade(&lab, "class --out o --max 7 --json").exits(0).json());
    let columns = "name,id,late,score,max_score,verdict,language,entry_point,message,diagnosis,\
                   diagnosis_message,feedback,small,large,rules";
    let sheet = lab.read("o/grades.csv").replace(['\u{feff}', '"'], "");
    assert!(sheet.starts_with(columns), "{sheet}");
    assert!(lab.path("o/class.html").is_file() && lab.path("o/feedback/right.html").is_file());
}

#[test]
fn grade_keeps_its_flags_and_statuses() {
    let Some(lab) = class() else { return };
    lab.write("sheet.csv", "Name,Points,Remark\nright,,\nasserts,,\n");
    let rules =
        "--edition classic --goal b --lenient --max 5 --allow-zero --tie-free --max-cases 9";
    let running = "--time-limit 5s --memory-limit 512M --output-limit 8M --allow-read one.in \
                   --jobs 2 --fail-fast --no-diagnose --source-encoding gbk";
    let sheet = "--gradebook sheet.csv --grade-column Points --max-grade 10 --comment-column 3";
    grade(&lab, &format!("class --out o --system plain --seed 1 -v {rules} {running} {sheet}"))
        .exits(0);
    let filled = lab.read("o/gradebook.csv");
    assert!(filled.contains("\nright,10,") && filled.contains("\nasserts,0,"), "{filled}");

    grade(&lab, "class --out o --max 5").exits(3);
    grade(&lab, "class --out o --force --max 5 --tests one.in --no-diagnose --no-sandbox").exits(0);
    grade(&lab, "class --out p --problem stored/problem/jugs.toml --no-diagnose").exits(0);
    grade(&lab, "class --out q --no-such-flag").exits(3);
}
