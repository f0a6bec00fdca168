//! Python 3, and Python 2 where it is installed.

use crate::toolkit::build::crash::CrashKind::{Exception, OutOfMemory, RecursionLimit};
use crate::toolkit::build::crash::Ends::{Anyhow, With};
use crate::toolkit::build::crash::Form;
use crate::toolkit::build::language::{Language, Location, Standard};
use crate::toolkit::build::layout::Layout;
use crate::toolkit::build::paths::folders_above;
use crate::toolkit::build::synopsis::{Synopsis, Tokenized, captures, regex};
use crate::toolkit::build::tokens::{Quote, Switch, Syntax};

pub static LANGUAGE: Language = Language {
    // On Windows `python3`, and often `python`, is a stub that only opens the Microsoft Store.
    tools: if cfg!(windows) {
        &["py", "python", "python3", "pypy3"]
    } else {
        &["python3", "pypy3"]
    },
    install: "Python 3 (Debian: python3)",
    configuration: &["python3", "pypy3"],
    lay_out: |layout| {
        lay_out(layout);
        add_import_hook(layout);
    },
    compile: &["-I", "-m", "py_compile", "{source}"],
    standards: &[Standard {
        name: "Python 2",
        flags: &[],
        language: Some(&PYTHON_2),
        symptoms: &[
            "Missing parentheses in call to 'print'",
            "Missing parentheses in call to 'exec'",
            "multiple exception types must be parenthesized",
            "name 'raw_input' is not defined",
            "name 'xrange' is not defined",
            "No module named 'Queue'",
            "object has no attribute 'has_key'",
        ],
    }],
    ..EITHER
};

static PYTHON_2: Language = Language {
    tools: &["python2", "python2.7", "pypy2"],
    install: "Python 2",
    configuration: &["python2", "pypy"],
    lay_out,
    compile: &["-Es", "-m", "py_compile", "{source}"],
    ..EITHER
};

const EITHER: Language = Language {
    name: "Python",
    extensions: &["py"],
    syntax: Syntax {
        line_comment: "#",
        block_comments: &[],
        quotes: &[
            Quote::multiline("f\"\"\"", "\"\"\"").interpolating("{"),
            Quote::multiline("f'''", "'''").interpolating("{"),
            Quote::line("f\"", "\"").interpolating("{"),
            Quote::line("f'", "'").interpolating("{"),
            Quote::multiline("\"\"\"", "\"\"\""),
            Quote::multiline("'''", "'''"),
            Quote::line("\"", "\""),
            Quote::line("'", "'"),
        ],
        keywords: "False None True and as assert async await break class continue def del elif \
            else except finally for from global if import in is lambda nonlocal not or pass \
            raise return try while with yield",
        is_indented: true,
        switch: Some(Switch::Python),
        ..Syntax::LIKE_C
    },
    synopsis,
    is_script: true,
    needs_utf8: true,
    encoding_declaration: Some(r"\A(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)"),
    runtimes: &["python", "pypy"],
    probe: &["-Ec", PROBE],
    location: Location::Executable,
    known_good: "print()\n",
    run: &["{tool}", "-B", "{start}"],
    crashes: CRASHES,
    ..Language::USUAL
};

/// Prints Python's paths and version as bytes, since `print` would use Windows's code page.
const PROBE: &str = "import os, site, sys; os.write(1, getattr(os, 'fsencode', str)('\\n'.join([sys.executable, getattr(sys, 'base_prefix', ''), sys.version] + ['PYTHONUSERBASE=' + site.getuserbase(), 'packages: ' + site.getusersitepackages()] * bool(site.ENABLE_USER_SITE))))";

fn synopsis(code: &Tokenized) -> Synopsis {
    let lines = captures(r"(?m)^[ \t]*(?:from|import)[ \t](.*\([^)]*\)|.*)", code.text);
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let names = lines.into_iter().flat_map(|line| line.split(|character| !is_in_name(character)));
    Synopsis {
        has_main: code.has(&["'__main__'", "\"__main__\""]),
        reads_input: code.has(&["stdin", "input", "raw_input", "fileinput", "open ( 0"]),
        imports: names.map(str::to_owned).collect(),
        ..Synopsis::default()
    }
}

fn lay_out(layout: &mut Layout) {
    if !layout.files[1..].iter().any(|file| file.path.ends_with(".py")) {
        return;
    }
    let entry = layout.entry();
    let mut folders = Vec::from_iter(folders_above(&entry.path).map(str::to_owned));
    let is_package = |folder: &&String| {
        layout.files.iter().any(|file| file.path.strip_prefix(*folder) == Some("__init__.py"))
    };
    let packages = folders.iter().take_while(is_package).count();
    let is_relative = regex(r"(?m)^[ \t]*from[ \t]*\.").is_match(&entry.text);
    let module = &entry.path[folders[packages.max(1)].len()..entry.path.len() - ".py".len()];
    if (packages > 0 || is_relative) && !module.contains('.') {
        layout.start = Some(vec!["-m".into(), module.replace('/', ".")]);
    }
    // Editors run a file with the project's root on the import path, and imports rely on that.
    folders.reverse();
    layout.search_path = Some(("PYTHONPATH", folders));
}

/// Adds `sitecustomize.py`, which Python runs at startup. It lets imports ignore letter case.
fn add_import_hook(layout: &mut Layout) {
    if layout.search_path.is_some() {
        layout.add("sitecustomize.py".into(), include_str!("sitecustomize.py"));
    }
}

const TRACEBACK: &str = "Traceback (most recent call last):";

#[rustfmt::skip]
const CRASHES: &[Form] = &[
    Form::new(With(1), OutOfMemory, "MemoryError", r"(?s:.*)(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>MemoryError)(?:: (?<detail>.*))?)\n\z").innermost_last(),
    Form::new(Anyhow, OutOfMemory, "MemoryError", r"Exception in thread .*:\n(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>MemoryError))\b").innermost_last(),
    Form::new(Anyhow, RecursionLimit, "maximum recursion depth", r"(?:Exception in thread .*:\n)(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>RecursionError|RuntimeError): (?<detail>maximum recursion depth.*))").innermost_last(),
    // This traceback is often so long that its heading is cut from the standard error that we keep.
    Form::new(With(1), RecursionLimit, "maximum recursion depth", r#"(?m)^(?:  File ".*\n(?:    .*\n|  \[.*\n)*)+(?<name>RecursionError|RuntimeError): (?<detail>maximum recursion depth.*)\n\z"#).innermost_last(),
    Form::new(With(1), Exception, TRACEBACK, r"(?s:.*)(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>[\w.]+)(?:: (?<detail>.*))?)").innermost_last(),
    Form::new(Anyhow, Exception, TRACEBACK, r"Exception in thread .*:\n(?<report>Traceback \(most recent call last\):\n(?:  .*\n)+(?<name>[\w.]+)(?:: (?<detail>.*))?)").innermost_last(),
];
