//! C.

use super::c_family;
use crate::toolkit::build::language::{EXECUTABLE, Language, Standard};
use crate::toolkit::build::tokens::{Switch, Syntax};

pub static LANGUAGE: Language = Language {
    name: "C",
    extensions: &["c"],
    syntax: Syntax {
        keywords: "auto bool break case char const continue default do double else enum extern \
            false float for goto if inline int long register restrict return short signed \
            sizeof static struct switch true typedef union unsigned void volatile while",
        switch: Some(Switch::C),
        ..Syntax::LIKE_C
    },
    synopsis: |code| c_family::synopsis(code, &LANGUAGE.syntax),
    tools: &["gcc", "cc", "clang"],
    install: "GCC or Clang (Debian: gcc)",
    variables: Some(["CC", "CFLAGS"]),
    known_good: "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n",
    lay_out: c_family::lay_out,
    compile: COMPILE,
    standards: &[Standard::new("C89", &["-std=gnu89"]), Standard::new("C23", &["-std=gnu2x"])],
    linker_prefix: Some(""),
    crashes: c_family::CRASHES,
    ..Language::USUAL
};

#[rustfmt::skip]
const COMPILE: &[&str] = &[
    "-std=gnu11", "-O2", "-w", "-DONLINE_JUDGE", "-o", EXECUTABLE, "{source}", "-lm", "-pthread",
    // GCC 14 and Clang 16 make errors of these warnings, but judges' older compilers do not.
    "-Wno-implicit-int", "-Wno-implicit-function-declaration", "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-return-type",
    "-Wno-declaration-missing-parameter-type",
];
