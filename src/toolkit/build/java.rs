//! What a Java source must be called, and which of its classes is to be started.

use std::path::Path;

/// The classes that a source declares.
#[derive(Default)]
pub(super) struct Classes {
    /// The name of the package followed by a dot, or nothing if the source declares no package.
    package: String,
    public: Option<String>,
    /// The classes with `public static void main(String[])`, which every Java can start.
    classic: Vec<String>,
    /// The classes with a `main` that only Java 25 and later can start.
    modern: Vec<String>,
}

impl Classes {
    pub fn of(text: &str) -> Classes {
        let (tokens, mut classes) = (tokens(text), Classes::default());
        // One entry for each brace that is still open. If the brace began a type, the entry has the
        // keyword (such as `class`) and the type's name.
        let mut open: Vec<Option<(&str, &str)>> = Vec::new();
        let (mut declared, mut is_public, mut is_static) = (None, false, false);
        for (index, &token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                ("package", rest) if open.is_empty() => {
                    let words = rest.iter().copied().take_while(|&it| it != ";");
                    classes.package = words.chain(["."]).collect();
                }
                ("public", _) => is_public = true,
                ("static", _) => is_static = true,
                ("class" | "interface" | "enum" | "record", &[name, ..])
                    if name.starts_with(in_word) =>
                {
                    declared = Some((token, name));
                    if is_public && open.is_empty() {
                        classes.public.get_or_insert_with(|| name.to_owned());
                    }
                }
                // A class inside a method cannot be started by its name.
                ("void", ["main", "(", rest @ ..])
                    if let Some(types) = open.iter().copied().collect::<Option<Vec<_>>>()
                        && let Some((kind, _)) = types.last() =>
                {
                    let name = Vec::from_iter(types.iter().map(|it| it.1)).join("$");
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

    /// `javac` wants a file to be named for its public class.
    pub fn file_stem(&self) -> &str {
        self.public.as_deref().unwrap_or("Main")
    }

    /// Where `javac` looks for these classes, without the extension, if their file is `own_stem`.
    pub fn path(&self, own_stem: &str) -> String {
        let path = self.package.replace('.', "/") + self.public.as_deref().unwrap_or(own_stem);
        // A package that is mistyped is left for the compiler to complain of.
        let is_fit =
            self.package.len() < 200 && self.package.chars().all(|it| in_word(it) || it == '.');
        if is_fit { path } else { own_stem.to_owned() }
    }

    /// The full name of the class to start, and whether it is merely the first of several.
    pub fn to_start(&self, own_file: &Path) -> (String, bool) {
        let startable = if self.classic.is_empty() { &self.modern } else { &self.classic };
        let own_stem = own_file.file_stem().and_then(|it| it.to_str());
        let mut preferred = [self.public.as_deref(), own_stem, Some("Main")].into_iter().flatten();
        let (class, is_a_guess) = match preferred.find(|name| startable.iter().any(|it| it == name))
        {
            Some(name) => (name, false),
            None => {
                (startable.first().map_or(self.file_stem(), String::as_str), startable.len() > 1)
            }
        };
        (format!("{}{class}", self.package), is_a_guess)
    }
}

/// Whether the parameters at the start of `tokens` are one array of strings.
fn takes_strings(tokens: &[&str]) -> bool {
    let parameters: String = tokens.iter().copied().take_while(|&it| it != ")").collect();
    let dimensions = parameters.matches("[]").count() + parameters.matches("...").count();
    parameters.contains("String") && dimensions == 1 && !parameters.contains(',')
}

fn in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Words and single signs, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((start, end)) = SKIPPED.iter().find(|(start, _)| text.starts_with(start)) {
            let mut rest = text[start.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(end) {
                if rest.next() == Some('\\') && first != '/' {
                    rest.next();
                }
            }
            text = rest.as_str().strip_prefix(end).unwrap_or_default();
            continue;
        }
        let word = text.find(|character| !in_word(character)).unwrap_or(text.len());
        let (token, rest) = text.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::Classes;

    #[test]
    fn finds_the_file_name_and_the_class_to_start() {
        for (text, stem, class) in [
            ("public final class Jugs { MAIN }", "Jugs", "Jugs"),
            ("class Node {} class Solver { MAIN }", "Main", "Solver"),
            ("package zoj.p1005; public class P { MAIN }", "P", "zoj.p1005.P"),
            ("class Old { MAIN } public class New { MAIN }", "New", "New"),
            ("class Old { MAIN } class Main { MAIN } class Own { MAIN }", "Main", "Own"),
            ("class Old { MAIN } class Main { MAIN }", "Main", "Main"),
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
            ("/* never closed", "Main", "Main"),
        ] {
            let classes =
                Classes::of(&text.replace("MAIN", "public static void main(String[] a) {}"));
            let found = (classes.file_stem(), classes.to_start("Own.java".as_ref()));
            assert_eq!(found, (stem, (class.to_owned(), false)), "{text}");
        }
    }
}
