//! Go.

use crate::toolkit::build::crash::CrashKind::{Exception, OutOfMemory, RecursionLimit};
use crate::toolkit::build::crash::Ends::With;
use crate::toolkit::build::crash::Form;
use crate::toolkit::build::language::{EXECUTABLE, Language, Location};
use crate::toolkit::build::layout::{BuildFile, Layout};
use crate::toolkit::build::paths::{file_name, folded, folder};
use crate::toolkit::build::synopsis::{Synopsis, Tokenized, captures};
use crate::toolkit::build::tokens::{Quote, Syntax};
use std::collections::HashMap;

pub static LANGUAGE: Language = Language {
    name: "Go",
    extensions: &["go"],
    syntax: Syntax {
        quotes: &[Quote::raw("`", "`"), Quote::line("\"", "\""), Quote::line("'", "'")],
        keywords: "bool break byte case chan const continue default defer else fallthrough \
            false float64 for func go goto if import int int8 int16 int32 int64 interface map \
            nil package range return rune select string struct switch true type uint uint8 \
            uint16 uint32 uint64 var",
        ..Syntax::LIKE_C
    },
    synopsis,
    needs_utf8: true,
    tools: &["go"],
    install: "Go (Debian: golang-go)",
    probe: &["env", "GOROOT", "GOVERSION"],
    location: Location::Home(""),
    known_good: "package main\nimport (\"bufio\"; \"fmt\")\nfunc main() { fmt.Println(bufio.ErrTooLong) }\n",
    lay_out,
    compile: &["build", "-tags=ONLINE_JUDGE", "-o", EXECUTABLE, "{source}"],
    library_cache: Some("GOCACHE"),
    crashes: CRASHES,
    ..Language::USUAL
};

/// Matches each imported path that contains a `/`, as the paths of a module's own packages do.
const IMPORT: &str = r#"(?m)^(?:import)?[ \t(]*(?:[\w.]+[ \t]+)?"([^"\s]+/[^"\s]+)""#;

fn synopsis(code: &Tokenized) -> Synopsis {
    let defines = captures(r"(?m)^(?:func(?:\s*\([^)]*\))?|type|var|const)\s+(\w+)", code.text);
    Synopsis {
        has_main: code.has(&["func main ("]),
        reads_input: code.has(&["Stdin", "fmt . Scan", "fmt . Scanf", "fmt . Scanln"]),
        imports: captures(IMPORT, code.text)
            .into_iter()
            .map(|path| file_name(path).into())
            .collect(),
        scope: Some(folder(code.path).into()),
        defines: defines
            .into_iter()
            .filter(|name| !matches!(*name, "init" | "_"))
            .map(str::to_owned)
            .collect(),
        uses: code.names().map(|(_, name)| name.to_owned()).collect(),
        ..Synopsis::default()
    }
}

/// Lays a module out in Go's older `GOPATH` style. Our toolchain, which may be older than the
/// student's, then need not read `go.mod`, and nothing is ever fetched.
fn lay_out(layout: &mut Layout) {
    let Some(BuildFile { path, text, .. }) = layout.manifest("go.mod").cloned() else { return };
    let modules = captures(r#"(?m)^module\s+"?(\w[\w.~-]{0,99}(?:/\w[\w.~-]{0,99}){0,9})"#, &text);
    let Some(module) = modules.first() else { return };
    let imports = layout.files.iter().flat_map(|file| captures(IMPORT, &file.text));
    let spellings =
        HashMap::<_, _>::from_iter(imports.map(|import| (folded(import), import.to_owned())));
    layout.files.retain(|file| file.path.starts_with(folder(&path)) && file.path != path);
    for file in &mut layout.files {
        let within = format!("{module}/{}", &file.path[folder(&path).len()..]);
        let package = folder(&within).trim_end_matches('/');
        let package = spellings.get(&folded(package)).map_or(package, String::as_str);
        file.path = format!("src/{package}/{}", file_name(&within));
    }
    layout.search_path = Some(("GOPATH", vec![String::new()]));
}

#[rustfmt::skip]
const CRASHES: &[Form] = &[
    Form::new(With(2), OutOfMemory, "out of memory", r"(?m)^(?<name>fatal error): (?<detail>(?:runtime: )?out of memory).*\n\n(?:runtime stack:|goroutine )"),
    Form::new(With(2), RecursionLimit, "stack overflow", r"(?m)^fatal error: (?<name>stack overflow)\n\nruntime stack:"),
    Form::new(With(2), Exception, "goroutine ", r"(?<name>panic|fatal error): (?<detail>.*)\n(?:.+\n)*\ngoroutine \d+ "),
];
