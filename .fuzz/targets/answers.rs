//! The instruction reader and the checker, fast path included, against the naive checker.

#![no_main]
#![allow(dead_code, reason = "each target uses its own part of the naive checker")]

#[path = "../../tests/integration/support/naive/mod.rs"]
mod naive;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[flags, piece, a, b, c, ref script @ ..] = data else { return };
    let [only_b, shortest, exact, lenient, second_case, ..] =
        [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);
    let [a, b] = [a, b].map(|size| u32::from(size % 24) + 1);
    let cases = &[[a, b, u32::from(c) % (b + 1)], [2, 7, 5]][..1 + usize::from(second_case)];
    let answers: Option<Vec<_>> = cases.iter().map(|&case| naive::solve(case, only_b)).collect();
    let Some(answers) = answers else { return };

    // Random bytes would hardly ever be an answer long enough for the fast path. So the bytes from
    // 0x80 to 0x9f stand for the next lines of the right one.
    let (mut right, mut output) = (answers.iter().flatten(), Vec::new());
    for &byte in script {
        if let 0x80..=0x9f = byte {
            let ending = ["\n", "\r\n", " \n", ""][usize::from(byte & 3)];
            let lines = right.by_ref().take(1 << (byte >> 2 & 7));
            lines.for_each(|line| output.extend([*line, ending].concat().bytes()));
        } else {
            output.push(byte);
        }
    }
    let rules = naive::Rules { only_b, shortest, exact, lenient };
    naive::compare::assert_agreement(cases, &output, rules, &[piece.into(), 1]);
});
