//! Every flag, exit status and JSON key of `judge` and `stress`, and judging on stored files.

use super::json::assert_keeps;
use super::stored::stored;
use crate::support::command::{CHECK, Ran};
use crate::support::programs::{Judged, Lab, ran};

const LIMITS: &str = "--time-limit 5s --memory-limit 512M --output-limit 8M --allow-read one.in";
const RULES: &str = "--goal b --strict --max 5 --allow-zero --tie-free --max-cases 10";

/// A folder with `accepted/right.c`, `wrong.c` and the files that the release wrote.
pub fn lab() -> Option<Lab> {
    let lab = Lab::new("C")?;
    for (name, source) in [("accepted/right.c", "right.c"), ("wrong.c", "wrong.c")] {
        lab.write(name, std::fs::read(stored(source)).unwrap());
    }
    std::os::unix::fs::symlink(stored(""), lab.path("stored")).unwrap();
    Some(lab)
}

pub fn stress(lab: &Lab, arguments: &str) -> Ran {
    let mut command = lab.process(CHECK);
    command.arg("stress").args(shlex::split(arguments).unwrap());
    ran(command)
}

#[test]
fn judge_keeps_its_flags_and_statuses() {
    let Some(lab) = lab() else { return };
    let reports = "--csv grades.csv --html class.html";
    lab.judge(&format!("accepted {RULES} {LIMITS} --jobs 2 --expect --verbose {reports}")).exits(0);
    lab.judge(&format!("accepted --tests one.in {reports}")).exits(3);
    lab.judge(&format!("wrong.c --max 9 --fail-fast -v -j 1 --force {reports}")).exits(1);
    lab.judge("accepted/right.c --tests one.in --lenient --no-sandbox").exits(0);
    lab.judge("accepted/right.c --tests one.in --shortest").exits(1);
    lab.judge("accepted/right.c --tests one.in --exact").exits(1);
    lab.judge("--cmd true --tests one.in --sanitize").exits(1);
    lab.judge("--cmd no-such-program --tests one.in").exits(3);
    lab.judge("wrong.c --no-such-flag").exits(3);

    let columns = "path,language,verdict,expected,passed,tests,cpu_ms,memory_kib,test,message,";
    let sheet = lab.read("grades.csv").replace(['\u{feff}', '"'], "");
    assert!(sheet.starts_with(columns), "{sheet}");
}

#[test]
fn stress_keeps_its_flags_and_statuses() {
    let Some(lab) = lab() else { return };
    let right = "accepted/right.c";
    stress(&lab, &format!("{right} --seed 1 --cases 50 --budget 1m {RULES} {LIMITS}")).exits(0);
    stress(&lab, &format!("{right} --all --max 5 --shard 1/2 --jobs 2 --lenient")).exits(0);
    stress(&lab, &format!("{right} --all --max 5 --shortest -j 1 --no-sandbox")).exits(1);
    stress(&lab, &format!("{right} --all --max 5 --exact --save bug.in --html bug.html")).exits(1);
    stress(&lab, "--cmd true --all --max 2 --save bug.in").exits(3);
    stress(&lab, "--cmd true --all --max 2 --save bug.in --force --sanitize").exits(1);
    stress(&lab, "wrong.c --no-such-flag").exits(3);
}

#[test]
fn the_json_of_judge_and_stress_keeps_its_keys() {
    let Some(lab) = lab() else { return };
    assert_keeps("judge", &lab.judge("wrong.c --tests stored/failure.in --json").json());
    assert_keeps("stress-failed", &stress(&lab, "wrong.c --all --max 9 --json").json());
    assert_keeps("stress-passed", &stress(&lab, "accepted/right.c --all --max 5 --json").json());
}

#[test]
fn programs_are_judged_on_a_stored_suite_and_a_stored_failure() {
    let Some(lab) = lab() else { return };
    let inputs = super::stored::suite_inputs().len();
    for (tests, count) in [("stored/suite", inputs), ("stored/failure.in", 1)] {
        let ran = lab.judge(&format!("accepted/right.c wrong.c --tests {tests} --json")).exits(1);
        let judged = Judged::all(&ran);
        assert_eq!(judged[0].is("AC").tests().len(), count);
        assert_eq!(judged[1].is("WA").tests().len(), count);
    }
}

#[test]
fn diagnoses_keep_their_kinds_and_their_flags() {
    let Some(lab) = lab() else { return };
    let kind = |arguments: &str| {
        let ran = lab.judge(&format!("{arguments} --json")).exits(1);
        ran.json()["submissions"][0]["diagnoses"][0]["kind"].as_str().map(str::to_owned)
    };
    for (expected, arguments) in [
        (Some("exception"), "stored/asserts.c --tests one.in --source-encoding gbk"),
        (Some("other-rules"), "accepted/right.c --max 5 --shortest"),
        (Some("other-edition"), "accepted/right.c --edition p1432 --max 5"),
        (None, "stored/asserts.c --tests one.in --no-diagnose"),
    ] {
        assert_eq!(kind(arguments).as_deref(), expected, "{arguments}");
    }
}

#[test]
fn a_folder_is_one_program_under_project() {
    let Some(lab) = lab() else { return };
    lab.judge("--project accepted --tests one.in").exits(0);
    stress(&lab, "--project accepted --all --max 3").exits(0);
}
