//! Pascal, with Free Pascal.

use crate::toolkit::build::crash::CrashKind::{Exception, OutOfMemory, StackOverflow};
use crate::toolkit::build::crash::Ends::Failing;
use crate::toolkit::build::crash::Form;
use crate::toolkit::build::language::{Language, Standard};
use crate::toolkit::build::layout::Layout;
use crate::toolkit::build::paths::{folded, is_header};
use crate::toolkit::build::synopsis::{Synopsis, Tokenized, captures};
use crate::toolkit::build::tokens::{Quote, Syntax};

pub static LANGUAGE: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr", "lpr"],
    syntax: Syntax {
        block_comments: &[["{", "}"], ["(*", "*)"]],
        quotes: &[Quote { escapes: false, ..Quote::line("'", "'") }],
        keywords: "and array begin boolean byte case char const div do downto else end false \
            for function goto if implementation in int64 integer interface label longint mod \
            nil not of or procedure program record repeat set shl shr string then to true type \
            unit until uses var while with word xor",
        ignores_case: true,
        ..Syntax::LIKE_C
    },
    synopsis,
    tools: &["fpc"],
    install: "Free Pascal (Debian: fp-compiler)",
    probe: &["-iW"],
    configuration: &["fpc"],
    known_good: "begin end.\n",
    lay_out,
    compile: &["-O2", "-Sg", "-gl", "-l-", "-v0e", "-dONLINE_JUDGE", "-FE.", OUTPUT, "{source}"],
    standards: &[
        Standard::new("Object Pascal", &["-Mobjfpc"]),
        Standard::new("Delphi", &["-Mdelphi"]),
    ],
    crashes: CRASHES,
    omits_folders: true,
    ..Language::USUAL
};

const OUTPUT: &str = if cfg!(windows) { "-omain.exe" } else { "-omain" };

fn synopsis(code: &Tokenized) -> Synopsis {
    let lower_case = code.text.to_lowercase();
    let code = Tokenized::new(code.path, &lower_case, &LANGUAGE.syntax);
    let units =
        captures(r"\buses\s([^;]*)", code.text).into_iter().flat_map(|list| list.split(','));
    Synopsis {
        has_main: code.has(&["end ."]) && !matches!(code.tokens[0], "unit" | "library"),
        reads_input: code.has(&["read", "readln"]),
        imports: units.map(|unit| unit.trim().to_owned()).collect(),
        ..Synopsis::default()
    }
}

/// Puts code files under lower-case names, which the compiler tries for a unit or an include file
/// however the source spells it, and adds their folders to the search paths.
fn lay_out(layout: &mut Layout) {
    let is_code = |name: &str| LANGUAGE.takes(name.as_ref()) || is_header(name);
    for file in layout.files.iter_mut().filter(|file| is_code(&file.path)) {
        file.path = folded(&file.path);
    }
    for folder in layout.folders(is_code) {
        layout.flags.extend([format!("-Fu{folder}"), format!("-Fi{folder}")]);
    }
}

/// The pattern of every runtime error's report. Only the error's name tells the kinds apart.
const REPORT: &str = r"(?:An unhandled exception occurred at \$\w+:\n)?(?<name>Runtime error \d+|E[A-Z]\w+)(?: at \$\w+|: (?<detail>.*))\n  \$\w+";

const CRASHES: &[Form] = &[
    Form::new(Failing, StackOverflow, "Runtime error 202 at", REPORT),
    Form::new(Failing, StackOverflow, "EStackOverflow: ", REPORT),
    Form::new(Failing, OutOfMemory, "Runtime error 203 at", REPORT),
    Form::new(Failing, OutOfMemory, "EOutOfMemory: ", REPORT),
    Form::new(Failing, Exception, " at $", REPORT),
];
