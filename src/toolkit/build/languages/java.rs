//! Java.

use crate::toolkit::build::crash::CrashKind::{Exception, OutOfMemory, RecursionLimit};
use crate::toolkit::build::crash::Ends::{Anyhow, With};
use crate::toolkit::build::crash::Form;
use crate::toolkit::build::language::{Language, Location};
use crate::toolkit::build::layout::{FOLDER, Layout};
use crate::toolkit::build::paths::{extension, folder, stem};
use crate::toolkit::build::synopsis::{Synopsis, Tokenized};
use crate::toolkit::build::tokens::{Quote, Switch, Syntax};
use itertools::Itertools;

pub static LANGUAGE: Language = Language {
    name: "Java",
    extensions: &["java"],
    syntax: Syntax {
        quotes: &[
            Quote::multiline("\"\"\"", "\"\"\""),
            Quote::line("\"", "\""),
            Quote::line("'", "'"),
        ],
        keywords: "abstract assert boolean break byte case catch char class continue default \
            do double else enum extends false final finally float for if implements import \
            instanceof int interface long new null package private protected public return \
            short static super switch synchronized this throw throws true try void volatile \
            while",
        switch: Some(Switch::Java),
        ..Syntax::LIKE_C
    },
    synopsis,
    needs_utf8: true,
    tools: &["javac"],
    install: "a JDK (Debian: default-jdk-headless)",
    runtimes: &["java"],
    probe: &["-J-XshowSettings:properties", "-J-version"],
    runtime_probe: Some(&["-XshowSettings:properties", "-version"]),
    location: Location::Home("java.home = "),
    configuration: &["java", "crypto-policies"],
    known_good: "class Main { public static void main(String[] arguments) {} }\n",
    lay_out,
    compile: COMPILE,
    run: &["{home}/bin/java", "-DONLINE_JUDGE=true", "-cp", "{build}", "{start}"],
    tuning: TUNING,
    crashes: CRASHES,
    omits_folders: true,
    ..Language::USUAL
};

#[rustfmt::skip]
const COMPILE: &[&str] = &[
    "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx1g",
    "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", ".", "{source}",
];

#[rustfmt::skip]
const TUNING: &[&str] = &[
    "-Xmx{heap}k", "-Xmn{young}k", "-Xss{stack}k", "-XX:+UseSerialGC", "-XX:-UsePerfData",
    "-Djava.io.tmpdir=.", "-XX:+ExitOnOutOfMemoryError",
    // The virtual machine's own warnings go to standard output unless told otherwise.
    "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
];

#[rustfmt::skip]
const CRASHES: &[Form] = &[
    // The virtual machine is told to exit when its heap is full, in whichever thread.
    Form::new(With(3), OutOfMemory, "Terminating due to", r"Terminating due to (?<name>java\.lang\.OutOfMemoryError): (?<detail>.*)\n\z"),
    Form::new(Anyhow, OutOfMemory, "OutOfMemoryError", r#"Exception in thread ".*" (?<name>java\.lang\.OutOfMemoryError): (?<detail>Java heap space|GC overhead.*)\n"#),
    Form::new(Anyhow, RecursionLimit, "StackOverflowError", r#"Exception in thread ".*" (?<name>java\.lang\.StackOverflowError)\n"#),
    Form::new(Anyhow, Exception, "Exception in thread", r#"Exception in thread "[^"\n]*" (?<name>[\w.$]+)(?:: (?<detail>.*))?\n"#),
];

fn synopsis(code: &Tokenized) -> Synopsis {
    let (classes, own_stem) = (Classes::of(code), stem(code.path));
    // A file that declares the class `Jugs` under another file name is a copy of `Jugs.java`.
    let named_for = match &classes.public {
        _ if classes.top_level.iter().any(|class| class == own_stem) => &[],
        Some(public) => std::slice::from_ref(public),
        None => &classes.top_level[..],
    };
    Synopsis {
        main_classes: classes.to_start(own_stem),
        reads_input: code.has(&["System . in", "IO . readln"]),
        scope: Some(String::new()),
        originals: named_for
            .iter()
            .map(|class| format!("{}{class}.java", folder(code.path)))
            .collect(),
        defines: classes.top_level.iter().cloned().collect(),
        uses: code.names().map(|(_, name)| name.to_owned()).collect(),
        ..Synopsis::default()
    }
}

/// Moves and renames each source to match its package and its public class, as `javac` demands.
fn lay_out(layout: &mut Layout) {
    let is_alone = layout.files.len() == 1;
    for file in layout.files.iter_mut().filter(|file| extension(&file.path) == ".java") {
        let classes = Classes::of(&Tokenized::new(&file.own_path, &file.text, &LANGUAGE.syntax));
        let own_stem = if is_alone { "Main" } else { stem(&file.own_path) };
        let name = classes.public.as_deref().unwrap_or(own_stem);
        // A package that is mistyped is left for the compiler to complain of.
        let is_valid = classes.package.len() < 200
            && classes.package.split('.').all(|part| part.chars().all(in_word));
        let package = if is_valid { classes.package.replace('.', "/") } else { String::new() };
        file.path =
            if is_alone { format!("{name}.java") } else { format!("{FOLDER}{package}{name}.java") };
        // Without any `main`, the runtime says what is missing.
        layout.start.get_or_insert_with(|| vec![format!("{}{name}", classes.package)]);
    }
    if !is_alone {
        // This lets the compiler find any other class that it needs, in the file named after it.
        layout.flags.extend(["-sourcepath".into(), FOLDER.into()]);
    }
}

/// The classes that a source declares.
#[derive(Default)]
struct Classes {
    /// The name of the package followed by a dot, or nothing if the source declares no package.
    package: String,
    public: Option<String>,
    /// The classes that are not inside another.
    top_level: Vec<String>,
    /// The classes with `public static void main(String[])`, which every Java can start.
    classic: Vec<String>,
    /// The classes with a `main` that only Java 25 and later can start.
    modern: Vec<String>,
}

impl Classes {
    fn of(code: &Tokenized) -> Classes {
        let (tokens, mut classes) = (&code.tokens, Classes::default());
        // One entry for each brace that is still open. If the brace began a type, the entry has the
        // keyword (such as `class`) and the type's name.
        let mut open: Vec<Option<(&str, &str)>> = Vec::new();
        let (mut declared, mut is_public, mut is_static) = (None, false, false);
        for (index, &token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                ("package", rest) if open.is_empty() => {
                    let words = rest.iter().copied().take_while(|&word| word != ";");
                    classes.package = words.chain(["."]).collect();
                }
                ("public", _) => is_public = true,
                ("static", _) => is_static = true,
                ("class" | "interface" | "enum" | "record", &[name, ..])
                    if name.starts_with(in_word) =>
                {
                    declared = Some((token, name));
                    if open.is_empty() {
                        classes.top_level.push(name.to_owned());
                        classes.public = classes.public.or(is_public.then(|| name.to_owned()));
                    }
                }
                // A class inside a method cannot be started by its name.
                ("void", ["main", "(", rest @ ..])
                    if let Some(types) = open.iter().copied().collect::<Option<Vec<_>>>()
                        && let Some((kind, _)) = types.last() =>
                {
                    let name = Vec::from_iter(types.iter().map(|(_, name)| *name)).join("$");
                    let is_classic = is_static && (is_public || *kind == "interface");
                    match takes_strings(rest) {
                        true if is_classic => classes.classic.push(name),
                        true => classes.modern.push(name),
                        false => classes.modern.extend(rest.starts_with(&[")"]).then_some(name)),
                    }
                }
                ("{", _) => open.push(declared.take()),
                ("}", _) => drop(open.pop()),
                _ => {}
            }
            if matches!(token, "{" | "}" | ";") {
                (is_public, is_static) = (false, false);
            }
        }
        classes
    }

    /// The full names of the main classes of this source, the likeliest first. `own_stem` is the
    /// stem of its file.
    fn to_start(&self, own_stem: &str) -> Vec<String> {
        let startable = if self.classic.is_empty() { &self.modern } else { &self.classic };
        let usual = [self.public.as_deref(), Some(own_stem), Some("Main")];
        let place = |class: &&String| usual.iter().take_while(|&&name| name != Some(class)).count();
        startable
            .iter()
            .sorted_by_key(place)
            .map(|class| format!("{}{class}", self.package))
            .collect()
    }
}

/// Whether the parameters at the start of `tokens` are one array of strings.
fn takes_strings(tokens: &[&str]) -> bool {
    let parameters: String = tokens.iter().copied().take_while(|&token| token != ")").collect();
    let dimensions = parameters.matches("[]").count() + parameters.matches("...").count();
    parameters.contains("String") && dimensions == 1 && !parameters.contains(',')
}

fn in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

#[cfg(test)]
mod tests {
    use super::{Classes, LANGUAGE, Tokenized};

    #[test]
    fn finds_the_file_name_and_the_class_to_start() {
        for (text, stem, class) in [
            ("public final class Jugs { MAIN }", "Jugs", "Jugs"),
            ("class Node {} class Solver { MAIN }", "Main", "Solver"),
            ("package zoj.p1005; public class P { MAIN }", "P", "zoj.p1005.P"),
            ("class Old { MAIN } public class New { MAIN }", "New", "New Old"),
            ("class Old { MAIN } class Main { MAIN } class Own { MAIN }", "Main", "Own Main Old"),
            ("class Old { MAIN } class Main { MAIN }", "Main", "Main Old"),
            ("public class A { public static class B { MAIN } }", "A", "A$B"),
            ("// public class X {\n/* public class Y */ class Z { MAIN }", "Main", "Z"),
            ("class Q { char c = '}'; String s = \"\\\"}\"; MAIN }", "Main", "Q"),
            ("public class 水壶 { Object o = int.class; MAIN }", "水壶", "水壶"),
            ("public class A { void main() {} } class B { MAIN }", "A", "B"),
            ("public class A { static void main(String[] a) {} } class B { MAIN }", "A", "B"),
            ("public class A { public static void main(int a) {} } class B { MAIN }", "A", "B"),
            ("class A { void f() { new A() { MAIN }; } } class B { MAIN }", "Main", "B"),
            ("class A {} interface B { static void main(String... a) {} }", "Main", "B"),
            ("class A {} class B { static public void main(final String a[]) {} }", "Main", "B"),
            ("class A {} class B { void main() {} }", "Main", "B"),
            ("class A { MAIN } class B { MAIN }", "Main", "A B"),
            ("/* never closed", "Main", ""),
        ] {
            let text = text.replace("MAIN", "public static void main(String[] a) {}");
            let classes = Classes::of(&Tokenized::new("Own.java", &text, &LANGUAGE.syntax));
            assert_eq!(classes.public.as_deref().unwrap_or("Main"), stem, "{text}");
            assert_eq!(classes.to_start("Own").join(" "), class, "{text}");
        }
    }
}
