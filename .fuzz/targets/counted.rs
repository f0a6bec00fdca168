//! The checker against the naive one, in an edition whose answers start with a count. The variable
//! `EDITION` picks one; without it, each input does.

#![no_main]
#![allow(dead_code, reason = "each target uses its own part of the naive checker")]

#[path = "../../tests/integration/support/naive/mod.rs"]
mod naive;

use naive::counted::{FORMATS, Format};
use std::sync::LazyLock;

static CHOSEN: LazyLock<Option<Format>> = LazyLock::new(|| {
    let name = std::env::var("EDITION").ok()?;
    Some(
        FORMATS.into_iter().find(|format| format.edition == name).expect("the edition has a count"),
    )
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[flags, piece, a, b, c, ref script @ ..] = data else { return };
    let [only_b, shortest, exact, lenient, second_case, ..] =
        [0, 1, 2, 3, 4].map(|bit| flags >> bit & 1 == 1);
    let format = CHOSEN.unwrap_or(FORMATS[usize::from(flags >> 5) % FORMATS.len()]);
    let first = [a % 12 + 1, b % 12 + 1, c % 14].map(u32::from);
    let cases = &[first, [2, 7, 5]][..1 + usize::from(second_case)];
    let Some(right) = format.output(cases, only_b) else { return };

    // Random bytes would hardly ever be an answer. So the bytes from 0x80 to 0x9f stand for the next
    // words of the right one, each with the white space that should follow it or with some other.
    let (mut right, mut output) = (right.split_inclusive([' ', '\n']), Vec::new());
    for &byte in script {
        if let 0x80..=0x9f = byte {
            let ending = [None, Some("\r\n"), Some(" "), Some("")][usize::from(byte & 3)];
            for word in right.by_ref().take(1 << (byte >> 2 & 7)) {
                output.extend(
                    ending.map_or([word, ""], |ending| [word.trim(), ending]).concat().bytes(),
                );
            }
        } else {
            output.push(byte);
        }
    }
    let rules = naive::Rules { only_b, shortest, exact, lenient };
    naive::compare::assert_agreement_in(format, cases, &output, rules, &[piece.into(), 1]);
});
