//! The patch of each rejected sample submission.

use super::{check, lab_with_patch_tools, patched};
use crate::support::command::project;
use itertools::Itertools;
use jugs::toolkit::build::Language;
use jugs::toolkit::files;

/// Each sample under `testdata`, and its edits with their lines. A `!` marks a fix that must be
/// called one that switches the faulty code off. "none" means none within 10 seconds.
#[rustfmt::skip]
const EXPECTED: &[(&str, &str)] = &[
    ("submissions/wrong_answer/wrong_capacity.cpp", "31: `B` to `A`"),
    ("editions/hdu1415/wrong_answer/always_from_b.py", "none"),
    ("editions/p1432/wrong_answer/both_on_a_tie.c", "27: `<=` to `<`"),
    ("editions/p1432/wrong_answer/swapped_codes.c", "12: `from` to `to`"),
    ("editions/poj3414/run_time_error/one_too_short.rs", "10: `100` to `110`, 10: `100` to `110`"),
    ("editions/poj3414/wrong_answer/equal_jugs.c", r#"! 25: `if (a == b) return puts("1\nFILL(1)") < 0;` to ``"#),
    ("editions/poj3414/wrong_answer/move_buffer_100.c", "4: `100` to `1100`"),
    ("editions/poj3414/wrong_answer/wrong_capacity.py", "15: `a` to `b`"),
    ("editions/pour1/time_limit_exceeded/c_above_both.c", "none"),
    ("editions/pour1/wrong_answer/assumes_order.c", "none"),
    ("editions/pour1/wrong_answer/gives_up.c", "8: `1000` to `400100`"),
    ("submissions/compile_error/includes_conio.c", "2: `#include <conio.h>` to ``"),
    ("submissions/memory_limit_exceeded/hoards.cpp", "5: `1` to `0`"),
    ("submissions/output_limit_exceeded/endless.c", "none"),
    ("submissions/presentation_error/trailing_space.c", "9: `fill A ` to `fill A`, 12: `empty B ` to `empty B`, 17: `pour A B ` to `pour A B`"),
    ("submissions/rejected/dfs_without_visited.cpp", "none"),
    ("submissions/rejected/endless_read.c", "5: `)` to `) != EOF`"),
    ("submissions/rejected/move_buffer_overflow.c", "5: `100` to `10100`"),
    ("submissions/rejected/waits_for_zeros.cpp", "none"),
    ("submissions/run_time_error/crash_on_c_equals_b.c", "! 30: `if (C == B && B >= 7) *nowhere = 1;` to ``"),
    ("submissions/run_time_error/exit_status.c", "26: `1` to `0`"),
    ("submissions/run_time_error/grid_200.rs", "6: `200` to `1010`, 7: `200` to `1010`"),
    ("submissions/run_time_error/reads_past_the_end.py", "none"),
    ("submissions/run_time_error/recursion_limit.py", "5: `` to `sys.setrecursionlimit(10**6)`"),
    ("submissions/time_limit_exceeded/sleeps.py", "none"),
    ("submissions/time_limit_exceeded/spins_when_c_equals_a.c", "! 28: `while (C == A && A >= 3) spins++;` to ``"),
    ("submissions/wrong_answer/char_buffer.c", "4: `10000` to `101000`"),
    ("submissions/wrong_answer/echoes_input.c", r#"27: `printf("%d %d %d\n", A, B, C);` to ``, 30: `printf("Time used = %.2f\n", (double)clock() / CLOCKS_PER_SEC);` to ``"#),
    ("submissions/wrong_answer/fifty_cases.c", "5: `50` to `1010`"),
    ("submissions/wrong_answer/missing_success.c", "18: `C` to `C || a == C`"),
    ("submissions/wrong_answer/move_buffer_100.c", "4: `100` to `10100`"),
    ("submissions/wrong_answer/move_buffer_1000.c", "4: `1000` to `10100`"),
    ("submissions/wrong_answer/move_buffer_2000.c", "4: `2000` to `10100`"),
    ("submissions/wrong_answer/reads_file.c", r#"24: `fopen("jugs_local_input.txt", "r")` to `stdin`"#),
    ("submissions/wrong_answer/stale_state.cpp", "2: `` to `#include <string.h>`, 22: `` to `memset(seen, 0, sizeof(seen));`"),
    ("submissions/wrong_answer/swapped_pours.js", "6: `pour B A` to `pour A B`, 9: `pour B A` to `pour A B`"),
    ("submissions/wrong_answer/wrong_capacity.rs", "25: `cap_b` to `cap_a`"),
    ("submissions/wrong_answer/wrong_method.py", "none"),
];

/// The edits that `fix` makes in `sample`, once the patched program has passed every small case.
fn edits_of(sample: &str, expected: &str) -> Option<String> {
    let lab = lab_with_patch_tools(Language::of(sample.as_ref()).unwrap().name)?;
    let name = sample.rsplit('/').next().unwrap();
    lab.write(name, std::fs::read(project("testdata").join(sample)).unwrap());
    let edition =
        sample.strip_prefix("editions/").map_or("classic", |rest| rest.split('/').next().unwrap());
    // A search that finds nothing uses its whole budget. One that should succeed must not run out.
    let budget = if expected == "none" { "10s" } else { "3m" };
    let output =
        check(&lab, &format!("fix {name} --edition {edition} --json --seed 1 --budget {budget}"));
    let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let Some(patch) = found["patch"].as_str() else {
        assert_eq!(output.status.code(), Some(1), "{sample}: {found}");
        return Some("none".into());
    };
    assert_eq!(output.status.code(), Some(0));
    lab.write(name, patched(&lab, name, patch.as_bytes()));
    // Under poj3414 each case has a run of its own, and there are 216,000 cases up to 60.
    let max = if edition == "poj3414" { 15 } else { 60 };
    let stressed = check(&lab, &format!("stress {name} --edition {edition} --all --max {max}"));
    assert!(stressed.status.success(), "{sample}: {stressed:?}");
    let describe = |edit: &serde_json::Value| {
        let [old, new] = ["old", "new"]
            .map(|key| edit[key].as_str().unwrap().lines().next().unwrap_or_default());
        format!("{}: `{old}` to `{new}`", edit["source_line"])
    };
    let edits = found["edits"].as_array().unwrap().iter().map(describe).join(", ");
    Some(if found["doubt"].is_null() { edits } else { format!("! {edits}") })
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_wrong_capacity_is_restored_and_the_pour_is_not_switched_off() {
    let (sample, expected) = EXPECTED[0];
    assert!(sample.ends_with("wrong_capacity.cpp"));
    edits_of(sample, expected).inspect(|edits| assert_eq!(edits, expected));
}

#[test]
fn every_rejected_sample_is_listed() {
    let is_rejected = |name: &String| !name.contains("/accepted/");
    let found = files::find(&project("testdata"), |path| Language::of(path).is_some()).unwrap();
    let samples =
        found.into_iter().map(|file| file.name).filter(is_rejected).sorted().collect_vec();
    assert_eq!(samples, EXPECTED.iter().map(|(sample, _)| *sample).sorted().collect_vec());
}

#[test]
#[ignore = "takes many minutes; .ci/run runs it"]
fn every_rejected_sample_gets_its_patch_or_none() {
    let mismatch = |&(sample, expected): &(&str, &str)| {
        let edits = edits_of(sample, expected).filter(|edits| edits != expected)?;
        Some(format!("{sample}: {edits}, and not {expected}"))
    };
    let mismatches = EXPECTED.iter().filter_map(mismatch).join("\n");
    assert!(mismatches.is_empty(), "{mismatches}");
}
