//! Right programs in the style of students, each with one slip that `fix` must undo.

use super::{fix, lab_with_patch_tools, patched};
use crate::support::command::project;
use jugs::toolkit::build::Language;

/// A program under `testdata/slips/accepted`, a part of it, and that part with the slip.
#[rustfmt::skip]
const SLIPS: &[(&str, &str, &str)] = &[
    ("queue.c", "&B, &C)", "&B, C)"),
    ("queue.c", "if (k == 0) return;", "if (k == 0); return;"),
    ("queue.c", "head++;", "head++"),
    ("queue.c", "for (i = 0; i < tail", "for (i = 1; i < tail"),
    ("queue.c", "b < A - a ? b : A - a", "b < A - a ? b : A - b"),
    ("queue.c", "a + t, b - t", "a - t, b + t"),
    ("parents.py", "min(b, cap_a - a)", "min(b, cap_a)"),
    ("Main.java", "other.water +=", "other.water =+"),
    // Answers that were right become longer, but only by their last move. That is no detour.
    ("macros.cpp", "i>=0", "i>0"),
    ("macros.cpp", "\"pour A B\",\"pour B A\"", "\"pour B A\",\"pour A B\""),
    ("macros.cpp", "        q.pop();\n", ""),
    ("parents.py", "steps.reverse()", "steps.reverse"),
    ("parents.py", "not in parent:", "not in parent"),
    ("parents.py", "    print(", "print("),
    ("Main.java", "this.capacity =", "capacity ="),
    ("Main.java", "\"fill \"", "\"fill\""),
    ("Main.java", "while (sc.has", "if (sc.has"),
    // Nearly every edit of this program is as endless as the slip.
    ("Main.java", "a.empty()", "b.empty()"),
];

#[test]
#[ignore = "takes minutes; .ci/run runs it"]
fn each_slip_is_undone_without_a_doubt() {
    for (name, part, slip) in SLIPS {
        let language = Language::of(name.as_ref()).unwrap().name;
        let Some(lab) = lab_with_patch_tools(language) else { continue };
        let right = std::fs::read_to_string(project("testdata/slips/accepted").join(name)).unwrap();
        assert_eq!(right.matches(part).count(), 1, "{part}");
        lab.write(name, right.replace(part, slip));
        let found = fix(&lab, &format!("{name} --no-diagnose"));
        let said = String::from_utf8_lossy(&found.stderr);
        assert!(found.status.success() && !said.contains("warning"), "{slip}: {said}");
        let mended = String::from_utf8(patched(&lab, name, &found.stdout)).unwrap();
        assert_eq!(mended, right, "{slip}");
    }
}
