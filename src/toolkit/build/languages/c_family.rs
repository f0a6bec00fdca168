//! What C and C++ have in common.

use crate::toolkit::build::crash::CrashKind::{Exception, OutOfMemory, StackOverflow, Undefined};
use crate::toolkit::build::crash::Ends::{Aborted, Failing};
use crate::toolkit::build::crash::{BAD_ACCESS, Form};
use crate::toolkit::build::layout::{BuildFile, Layout};
use crate::toolkit::build::paths::{file_name, folded, folders_above, is_header, joined, stem};
use crate::toolkit::build::synopsis::{Synopsis, Tokenized, captures, regex};
use crate::toolkit::build::tokens::{Kind, Syntax};
use itertools::Itertools;
use std::collections::HashMap;

const INCLUDE: &str = r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<](.+?)[">]"#;
const DIRECTIVE: &str = r"(?m)^[ \t]*#(?:.*\\\r?\n)*.*";
/// The folders that a student's own build would have passed with `-I`.
const INCLUDE_FOLDERS: [&str; 4] = ["include", "includes", "inc", "headers"];
/// The folder for the headers that we generate for misspelt includes: if a source includes `Jug.h`
/// but the file is `jug.h`, a `Jug.h` here includes the real file. The folder is deep so that a
/// name such as `../Jug.h` still lands inside `forwarding/`.
const FORWARDING: &str = "forwarding/_/_/_/_/";

pub fn synopsis(code: &Tokenized, syntax: &Syntax) -> Synopsis {
    // A name without an extension, such as `<queue>`, is the standard library's.
    let paths = captures(INCLUDE, code.text).into_iter().filter(|path| path.contains('.'));
    let imports = Vec::from_iter(paths.map(|path| file_name(&folded(path)).to_owned()));
    let mut synopsis = Synopsis {
        has_main: code.has(&["main ("]),
        reads_input: code.has(&["cin", "scanf", "scanf_s", "getchar", "gets", "stdin"]),
        scope: Some(String::new()),
        ..Synopsis::default()
    };
    for (index, name) in code.names() {
        let is_type = index > 0 && matches!(code.tokens[index - 1], "class" | "struct");
        if is_type || code.tokens.get(index + 1) == Some(&"(") {
            synopsis.uses.insert(name.into());
        }
    }
    let without_directives = regex(DIRECTIVE).replace_all(code.text, "");
    read_globals(&Tokenized::new(code.path, &without_directives, syntax), &mut synopsis);
    synopsis.defines.remove("main");

    // `jug.c` usually belongs to `jug.h`, even if a syntax error hides what it defines.
    let headers = imports.iter().filter(|name| is_header(name));
    synopsis.uses.extend(headers.map(|name| format!("{}.h", stem(name))));
    if !is_header(code.path) {
        synopsis.defines.insert(format!("{}.h", folded(stem(code.path))));
    }
    Synopsis { imports, ..synopsis }
}

/// Notes the functions and variables that `code` defines for other sources, and the variables that
/// it declares `extern`. A method counts as defining its class.
fn read_globals(code: &Tokenized, synopsis: &mut Synopsis) {
    let (mut depth, mut start) = (0_usize, 0);
    // The variables of the current declaration, and the function that it declares, if any.
    let (mut variables, mut function) = (Vec::new(), None);
    for (index, &token) in code.tokens.iter().enumerate() {
        let declaration = &code.tokens[start..index];
        let has = |words: &[&str]| declaration.iter().any(|token| words.contains(token));
        match token {
            "{" | ";" if depth == 0 => {
                let is_namespace = has(&["namespace"]) || declaration == ["extern", "\"C\""];
                if token == ";" && has(&["extern"]) {
                    synopsis.uses.extend(variables.drain(..));
                } else if !is_namespace
                    && !has(&["static", "inline", "template", "typedef", "using"])
                {
                    synopsis.defines.extend(function.filter(|_| token == "{"));
                    // In C++ each source has its own copy of a constant.
                    let is_shared = has(&["extern"]) || !has(&["const", "constexpr"]);
                    synopsis.defines.extend(variables.drain(..).filter(|_| is_shared));
                }
                depth += usize::from(token == "{" && !is_namespace);
                (variables, function, start) = (Vec::new(), None, index + 1);
            }
            "{" | "(" | "[" => depth += 1,
            "}" | ")" | "]" => depth = depth.saturating_sub(1),
            _ if depth > 0 || function.is_some() || code.kinds[index] != Kind::Name => {}
            _ => match (declaration, code.tokens.get(index + 1).copied()) {
                ([.., "=" | "class" | "struct"], _) => {}
                ([.., class, "::"] | [.., class, "::", "~"], Some("(")) => {
                    function = Some((*class).to_owned());
                }
                (_, Some("(")) => function = Some(token.to_owned()),
                (_, Some("=" | "[" | "," | ";")) => variables.push(token.to_owned()),
                _ => {}
            },
        }
    }
}

pub fn lay_out(layout: &mut Layout) {
    // A student's header may be named like one of the system's, such as `string.h`. With
    // `-idirafter`, the system's is found first.
    let (included, others): (Vec<_>, Vec<_>) = (layout.folders(is_header).into_iter())
        .partition(|folder| INCLUDE_FOLDERS.contains(&file_name(folder)));
    layout.flags.extend(included.iter().map(|folder| format!("-I{folder}")));
    if !cfg!(windows) && forward_other_spellings(layout, &[&included[..], &others].concat()) {
        layout.flags.push(format!("-idirafter{FORWARDING}"));
    }
    layout.flags.extend(others.iter().map(|folder| format!("-idirafter{folder}")));
}

/// Adds a forwarding header for each `#include` that would find its file only on Windows or macOS,
/// as with the wrong letter case. Returns whether any header was added.
fn forward_other_spellings(layout: &mut Layout, searched: &[String]) -> bool {
    let (find, depth) = (layout.finder(), FORWARDING.matches('/').count());
    let holders = holders_by_include(layout, searched);
    let includes = layout
        .files
        .iter()
        .flat_map(|file| captures(INCLUDE, &file.text).into_iter().map(|name| (name, &file.path)));
    let forwarding = includes.unique_by(|&(name, _)| name).filter_map(|(name, includer)| {
        let holders = joined("", &folded(name)).and_then(|name| holders.get(&name));
        let holders = holders.into_iter().flatten().map(|&index| searched[index].as_str());
        let folders = folders_above(includer).chain(holders);
        let mut paths = folders.filter_map(|folder| joined(folder, name));
        let (wanted, found) = paths.find_map(|path| Some((path.clone(), find(&path)?)))?;
        let is_spelt_otherwise = wanted != found || name.contains('\\');
        let stays_inside = name.matches("..").count() < depth && name.len() < 200;
        let text = format!("#include \"{}{found}\"\n", "../".repeat(depth));
        (is_spelt_otherwise && stays_inside).then(|| (format!("{FORWARDING}{name}"), text))
    });
    let forwarding = Vec::from_iter(forwarding);
    for (path, text) in &forwarding {
        layout.add(path.clone(), text);
    }
    !forwarding.is_empty()
}

/// For each folded name that an `#include` could find in the `searched` folders, the indices of the
/// folders that have it, in order.
fn holders_by_include(layout: &Layout, searched: &[String]) -> HashMap<String, Vec<usize>> {
    let indices = HashMap::<_, _>::from_iter(searched.iter().map(String::as_str).zip(0..));
    let holders = layout.files.iter().flat_map(|BuildFile { path, .. }| {
        path.match_indices('/').filter_map(|(slash, _)| {
            Some((folded(&path[slash + 1..]), *indices.get(&path[..slash])?))
        })
    });
    holders.sorted_by_key(|&(_, index)| index).into_group_map()
}

#[rustfmt::skip]
pub const CRASHES: &[Form] = &[
    Form::new(Aborted, OutOfMemory, "std::bad_alloc", r"(?:terminate called after throwing an instance of '|terminating \w+ (?:to )?uncaught exception of type )(?<name>std::bad_alloc)"),
    Form::new(Aborted, Exception, "terminat", r"(?:terminate called after throwing an instance of '|terminating \w+ (?:to )?uncaught exception of type )(?<name>[^'\s]*[^'\s:])(?:.*'\n  what\(\):  |: )?(?<detail>[^'\n].*)?"),
    Form::new(Aborted, Exception, "Assertion `", r".+:\d+: .*(?<name>Assertion) (?<detail>`.*' failed)"),
    // The wording of a failed assertion in the C libraries of Windows and macOS.
    Form::new(Aborted, Exception, "Assertion failed: ", r"(?<name>Assertion failed): (?<detail>.*?), (?:function .*, )?file .*, line \d+"),
    // The C++ library's own assertions, such as bounds checks, use a different opening quote.
    Form::new(Aborted, Undefined, "Assertion '", r".+:\d+: .*(?<name>Assertion) (?<detail>'.*' failed)"),
    Form::new(Failing, OutOfMemory, "AddressSanitizer", r"==\d+==ERROR: (?<name>AddressSanitizer): (?<detail>allocator is out of memory|out of memory|requested allocation size)"),
    Form::new(Failing, StackOverflow, "AddressSanitizer", r"==\d+==ERROR: AddressSanitizer: (?<name>stack-overflow)"),
    Form::new(Failing, BAD_ACCESS, "AddressSanitizer", r"==\d+==ERROR: AddressSanitizer: (?:attempting )?(?<name>[a-z][a-z-]+|SEGV|BUS)\b"),
    Form::new(Failing, Undefined, ": runtime error: ", r".+:\d+(?::\d+)?: (?<name>runtime error): (?<detail>.*)"),
];
