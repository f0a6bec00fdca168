//! Rust. Cargo is not run, so a project gets no dependencies and no build script.

use crate::toolkit::build::crash::CrashKind::{Exception, OutOfMemory, StackOverflow};
use crate::toolkit::build::crash::Ends::{Aborted, Anyhow};
use crate::toolkit::build::crash::Form;
use crate::toolkit::build::language::{EXECUTABLE, Language, Location, Standard};
use crate::toolkit::build::layout::{BuildFile, Layout};
use crate::toolkit::build::paths::{folder, stem};
use crate::toolkit::build::synopsis::{Synopsis, Tokenized, captures};
use crate::toolkit::build::tokens::{Quote, Syntax};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use toml::de::DeTable;

pub static LANGUAGE: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    syntax: Syntax {
        comments_nest: true,
        quotes: &[
            Quote::raw("r##\"", "\"##"),
            Quote::raw("r#\"", "\"#"),
            Quote::raw("r\"", "\""),
            Quote::multiline("\"", "\""),
            Quote { is_character: true, ..Quote::line("'", "'") },
        ],
        keywords: "as bool break char const continue crate dyn else enum f32 f64 false fn for \
            i8 i16 i32 i64 i128 if impl in isize let loop match mod move mut pub ref return \
            self Self static str struct super trait true type u8 u16 u32 u64 u128 unsafe use \
            usize where while",
        ..Syntax::LIKE_C
    },
    synopsis,
    needs_utf8: true,
    tools: &["rustc"],
    install: "Rust, with rustup",
    probe: &["--print", "sysroot"],
    location: Location::Home(""),
    known_good: "fn main() {}\n",
    lay_out,
    compile: &[
        "-O",
        "-Awarnings",
        "-Ccodegen-units=1",
        "-Cstrip=debuginfo",
        "--cfg=ONLINE_JUDGE",
        "{source}",
    ],
    standards: &[
        Standard::new("Rust 2024", &["--edition=2024"]),
        Standard::new("Rust 2015", &["--edition=2015"]),
    ],
    linker_prefix: Some("-Clink-arg="),
    crashes: CRASHES,
    ..Language::USUAL
};

const MODULE: &str = r"\bmod\s+([^\s;{]+)\s*;";

fn synopsis(code: &Tokenized) -> Synopsis {
    let modules = captures(MODULE, code.text).into_iter().chain(["lib"]);
    Synopsis {
        has_main: code.has(&["fn main ("]),
        reads_input: code.has(&["stdin"]),
        imports: modules.map(str::to_owned).collect(),
        ..Synopsis::default()
    }
}

fn lay_out(layout: &mut Layout) {
    let BuildFile { path, text, .. } = layout.manifest("Cargo.toml").cloned().unwrap_or_default();
    let manifest = DeTable::parse(&text).ok();
    let value = |table, key| {
        manifest.as_ref()?.get_ref().get(table)?.get_ref().get(key)?.get_ref().as_str()
    };
    if layout.flags.is_empty() {
        layout.flags.push(format!("--edition={}", value("package", "edition").unwrap_or("2021")));
    }
    let library = format!("{}src/lib.rs", folder(&path));
    if let Some(name) = value("lib", "name").or(value("package", "name"))
        && layout.files[1..].iter().any(|file| file.path == library)
    {
        // The library is built as a shared one, because the compiler makes a static library by a
        // rename between folders, which the sandbox refuses.
        let (name, file) = (name.replace('-', "_"), format!("{DLL_PREFIX}own{DLL_SUFFIX}"));
        layout.flags.extend(["-Cprefer-dynamic".into(), "-Crpath".into()]);
        let own = [
            "--crate-type=dylib".into(),
            format!("--crate-name={name}"),
            format!("-o{file}"),
            library,
        ];
        layout.library = Some([&layout.flags[..], &own].concat());
        layout.flags.push(format!("--extern={name}={file}"));
    }
    layout.flags.extend(["--crate-name=main", "-o", EXECUTABLE].map(str::to_owned));
    rename_modules(layout);
}

/// Gives the file of each module the spelling that its `mod` item has.
fn rename_modules(layout: &mut Layout) {
    let (find, mut renamed) = (layout.finder(), Vec::new());
    for BuildFile { path, text, .. } in &layout.files {
        let (beside, below) = (folder(path), format!("{}{}/", folder(path), stem(path)));
        for name in captures(MODULE, text) {
            let paths = [beside, &below]
                .map(|folder| [format!("{folder}{name}.rs"), format!("{folder}{name}/mod.rs")]);
            let mut paths = paths.into_iter().flatten();
            renamed.extend(paths.find_map(|wanted| Some((find(&wanted)?, wanted))));
        }
    }
    let renamed = std::collections::HashMap::<_, _>::from_iter(renamed);
    for file in &mut layout.files {
        file.path = renamed.get(&file.path).unwrap_or(&file.path).clone();
    }
}

#[rustfmt::skip]
const CRASHES: &[Form] = &[
    Form::new(Aborted, OutOfMemory, "memory allocation of", r"(?<name>memory allocation) (?<detail>of \d+ bytes failed)\n"),
    Form::new(Aborted, StackOverflow, "has overflowed its stack", r"thread '.*'.* has overflowed its stack\nfatal runtime error: (?<name>stack overflow)"),
    Form::new(Anyhow, Exception, " panicked at ", r"thread '.*'.* (?<name>panic)ked at .+:\d+:\d+:\n(?<detail>.*)"),
];
