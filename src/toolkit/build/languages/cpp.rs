//! C++.

use super::c_family;
use crate::toolkit::build::language::{EXECUTABLE, Language, Standard};
use crate::toolkit::build::tokens::{Quote, Switch, Syntax};

pub static LANGUAGE: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    syntax: Syntax {
        quotes: &[Quote::raw("R\"(", ")\""), Quote::line("\"", "\""), Quote::line("'", "'")],
        keywords: "and auto bool break case catch char class const constexpr continue decltype \
            default delete do double else enum explicit extern false float for friend goto if \
            inline int long mutable namespace new noexcept not nullptr operator or private \
            protected public register return short signed sizeof static static_cast struct \
            switch template this throw true try typedef typename union unsigned using virtual \
            void volatile while",
        switch: Some(Switch::C),
        ..Syntax::LIKE_C
    },
    synopsis: |code| c_family::synopsis(code, &LANGUAGE.syntax),
    tools: &["g++", "c++", "clang++"],
    install: "G++ or Clang (Debian: g++)",
    variables: Some(["CXX", "CXXFLAGS"]),
    known_good: "#include <string>\nint main() { return std::string().size() != 0; }\n",
    lay_out: c_family::lay_out,
    compile: COMPILE,
    standards: &[
        Standard::new("C++98", &["-std=gnu++98"]),
        Standard::new("C++20", &["-std=gnu++20"]),
        Standard::new("C++11", &["-std=gnu++11"]),
        Standard::new("C++23", &["-std=gnu++2b"]),
    ],
    linker_prefix: Some(""),
    precompiles: true,
    crashes: c_family::CRASHES,
    ..Language::USUAL
};

#[rustfmt::skip]
const COMPILE: &[&str] = &[
    "-std=gnu++17", "-O2", "-w", "-DONLINE_JUDGE", "-o", EXECUTABLE, "{source}", "-pthread",
    // Clang rejects `register` in C++17, where GCC only warns.
    "-Wno-register",
];
