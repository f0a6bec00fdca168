//! JavaScript, on Node.js.

use crate::toolkit::build::crash::CrashKind::{Exception, OutOfMemory, RecursionLimit};
use crate::toolkit::build::crash::Ends::{Aborted, Failing};
use crate::toolkit::build::crash::Form;
use crate::toolkit::build::language::{Language, Location, Standard};
use crate::toolkit::build::layout::Layout;
use crate::toolkit::build::paths::{file_name, folded, folder, joined};
use crate::toolkit::build::synopsis::{Synopsis, Tokenized, captures, regex};
use crate::toolkit::build::tokens::{Quote, Syntax};
use regex_lite::Captures;

pub static LANGUAGE: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    syntax: Syntax {
        quotes: &[
            Quote::multiline("`", "`").interpolating("${"),
            Quote::line("\"", "\""),
            Quote::line("'", "'"),
        ],
        keywords: "async await break case catch class const continue default delete do else \
            export extends false finally for function if import in instanceof let new null of \
            return static super switch this throw true try typeof undefined var void while \
            yield",
        ..Syntax::LIKE_C
    },
    synopsis,
    is_script: true,
    needs_utf8: true,
    tools: &["node", "nodejs"],
    install: "Node.js (Debian: nodejs)",
    runtimes: &["node", "nodejs"],
    probe: &["-p", "process.execPath + '\\n' + process.version"],
    location: Location::Executable,
    known_good: "console.log();\n",
    lay_out,
    compile: &["--check", "{source}"],
    // This "flag" is not passed to Node.js: `lay_out` writes it to `package.json`.
    standards: &[Standard::new("an ES module", &[r#"{"type": "module"}"#])],
    run: &["{tool}", "{start}"],
    tuning: &["--max-old-space-size={heap_mib}", "--stack-size={main_stack}"],
    crashes: CRASHES,
    ..Language::USUAL
};

/// Matches an import of one of the project's own files.
const IMPORT: &str = r#"\b(?:require|import|from)[\s(]*["'](\.[^"'\n]*)"#;

fn synopsis(code: &Tokenized) -> Synopsis {
    let imports = captures(IMPORT, code.text).into_iter().map(folded);
    Synopsis {
        has_main: code.has(&["require . main"]),
        reads_input: code.text.contains("stdin") || code.has(&["readFileSync ( 0"]),
        imports: imports.map(|path| file_name(&path).to_owned()).collect(),
        ..Synopsis::default()
    }
}

fn lay_out(layout: &mut Layout) {
    respell_imports(layout);
    // Otherwise a `package.json` in some folder above the cache would decide what kind of module
    // the program is.
    let manifest = layout.flags.pop().unwrap_or("{}".into());
    layout.add("package.json".into(), &manifest);
}

/// Rewrites each import that would find its file only on Windows or macOS, as with the wrong case.
fn respell_imports(layout: &mut Layout) {
    let (find, import) = (layout.finder(), regex(IMPORT));
    for file in layout.files.iter_mut().filter(|file| LANGUAGE.takes(file.path.as_ref())) {
        let respelt = |name: &str| {
            let path = joined(folder(&file.path), name)?;
            let mut paths =
                ["", ".js", ".json", "/index.js"].into_iter().map(|end| path.clone() + end);
            let (found, wanted) = paths.find_map(|wanted| Some((find(&wanted)?, wanted)))?;
            let up = "../".repeat(file.path.matches('/').count());
            (found != wanted || name.contains('\\')).then(|| format!("./{up}{found}"))
        };
        let text = import.replace_all(&file.text, |groups: &Captures| {
            let (whole, name) = (&groups[0], &groups[1]);
            whole[..whole.len() - name.len()].to_owned() + &respelt(name).unwrap_or(name.into())
        });
        file.bytes = text.into_owned().into_bytes();
    }
}

#[rustfmt::skip]
const CRASHES: &[Form] = &[
    Form::new(Aborted, OutOfMemory, "heap out of memory", r"(?m)^FATAL ERROR: .* (?<name>JavaScript heap out of memory)$"),
    Form::new(Failing, RecursionLimit, "Maximum call stack", r"(?m)^(?<name>RangeError)(?: \[\w+\])?: (?<detail>Maximum call stack size exceeded)\n    at (?s:.*)\nNode\.js v"),
    Form::new(Failing, Exception, "\nNode.js v", r"(?m)^ *\^+\n+(?<report>(?<name>\w+)(?: \[\w+\])?: (?<detail>.*)\n(?:.*\n)*?    at (?s:.*))"),
];
