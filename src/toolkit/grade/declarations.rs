//! The names that a source declares. Only these can be renamed: any other name is a library's, and
//! `min` is not `max`.
//!
//! A declaration that is missed only hides a copy, whereas a library's name that is taken for the
//! student's own could make two different programs the same. So the patterns are strict.

use super::naming::regex;
use crate::toolkit::build::Language;
use crate::toolkit::build::tokens::{Kind, Syntax, tokenize};
use regex_lite::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

/// How a family of languages declares names.
struct Grammar {
    extensions: &'static [&'static str],
    /// Whether a type stands before the name that it declares.
    is_type_first: bool,
    /// Patterns for the text of [`spaced_tokens`], in which `NAME` stands for any name. The one group
    /// of each is a declared name, or a list of declarations with commas between them.
    patterns: &'static [&'static str],
}

const PRIMITIVE: &str =
    "(?:auto|bool|boolean|byte|char|double|float|int|long|short|signed|unsigned|void)";
/// A type in C, C++ or Java, with the modifiers before it and the stars after it.
const TYPE: &str = concat!(
    "(?:(?:@ NAME|abstract|const|constexpr|enum|extern|final|inline|private|protected|public|",
    "register|static|struct|typedef|virtual|volatile|template < [^;(){}]* >) )*",
    r"(?:(?:PRIMITIVE )+|(?:NAME (?:::|\.) )*NAME (?:< [^;(){}=]* >>? )?(?::: NAME )?)",
    r"(?:(?:[*&]|\*\*|&&|\[ \]|const) )*",
);

const GRAMMARS: [Grammar; 6] = [
    Grammar {
        extensions: &["c", "cpp", "java"],
        is_type_first: true,
        patterns: &[
            r" (?:[;{}]|for \(|try \(|(?:public|private|protected) :) (TYPE(?:NAME|(?:NAME [=,(\[:]|\[ NAME ,)[^;{]*?)) [;{]",
            r" (?:NAME|\]|catch|operator \S+) \( (TYPE(?:NAME)[^;(){}]*) \) (?:const |throws [^;{]*)?\{",
            r" PRIMITIVE (?:[*&] )*(NAME) [=,;()\[{:]",
            r" (?:class|enum|interface|namespace|struct|union) (NAME) (?:[{:]|extends|implements) ",
            r" (?:# @define|goto|typename) (NAME) [^:]",
            r" # @define NAME \( (NAME(?: , NAME)+) \)",
            r" using (NAME) = ",
            r" enum [^;{(]*\{ ([^;}]*)",
            r" \} ((?:\* )?NAME (?:[,\[] [^;(){}]*)?);",
        ],
    },
    Grammar {
        extensions: &["py"],
        is_type_first: false,
        patterns: &[
            r" (?:def|class|as) (NAME)",
            r" def NAME \( ([^;]*)",
            r" lambda ([^:;]*)",
            r" for ([^:;]*?) in ",
            r" ; ((?:\( )?NAME(?: , NAME)*)(?: \))? [=:] ",
            r" (?:=|@self \.) (NAME) = ",
            r" (NAME) := ",
        ],
    },
    Grammar {
        extensions: &["js"],
        is_type_first: false,
        patterns: &[
            r" (?:function|class) (NAME)",
            r" (?:let|const|var) ((?:NAME|\[).*?) (?:;|let|const|var) ",
            r" (?:function|catch) (?:NAME )?\( ([^(){]*)",
            r" \( ([^(){]*) \) => ",
            r" (NAME) => ",
            r" [{};] (NAME) \( [^()]*\) \{",
            r" [{};] NAME \( ([^(){]*) \) \{",
            r" this \. (NAME) = ",
        ],
    },
    Grammar {
        extensions: &["go"],
        is_type_first: false,
        patterns: &[
            r" (?:func|type|package) (NAME)",
            r" func \( [^()]* \) (NAME) \(",
            r" func (?:NAME )?\( ([^()]*)",
            r" func \( [^()]* \) NAME \( ([^()]*)",
            r" (?:var|const|struct \{) (NAME(?: , NAME)*)",
            r" (NAME(?: , NAME)*) := ",
            r" (NAME) (?:\[ \] )*(?:u?int\d*|bool|byte|string) ",
            r" (?:u?int\d*|bool|byte|string) (NAME(?: , NAME)+) (?:u?int\d*|bool|byte|string) ",
        ],
    },
    Grammar {
        extensions: &["rs"],
        is_type_first: false,
        patterns: &[
            r" (?:fn|struct|enum|trait|mod|type) (NAME)",
            r" (?:let|for) ([^=;{]*?) (?:[=;]|in) ",
            r" (?:[{(,]|const|static) (?:pub |mut )*(NAME) : ",
            r" [(,=] (?:move )?\| ([^|;]*) \|",
            r" enum NAME \{ ([^}]*)",
        ],
    },
    Grammar {
        extensions: &["pas"],
        is_type_first: false,
        patterns: &[
            r" (?:program|unit|procedure|function) (NAME)",
            r" (?:[;(]|var|const|record) (NAME(?: , NAME)*) : [^0]",
            r" (?:;|const|type) (NAME) = ",
        ],
    },
];

/// The names that `source` declares, in lower case if `language` ignores case.
pub(super) fn declared_names(source: &[u8], language: &Language) -> HashSet<String> {
    static PATTERNS: LazyLock<[Vec<Regex>; GRAMMARS.len()]> = LazyLock::new(|| {
        let expanded = |pattern: &&str| {
            let pattern = pattern.replace("TYPE", TYPE);
            regex(&pattern.replace("PRIMITIVE", PRIMITIVE).replace("NAME", r"@\S+"))
        };
        GRAMMARS.map(|grammar| grammar.patterns.iter().map(expanded).collect())
    });
    let (text, mut names) = (spaced_tokens(source, &language.syntax), HashSet::new());
    let grammars = GRAMMARS.iter().zip(&*PATTERNS);
    for (grammar, patterns) in
        grammars.filter(|(grammar, _)| grammar.extensions.contains(&language.extensions[0]))
    {
        for pattern in patterns {
            // What follows one declaration may be what introduces the next.
            let mut start = 0;
            while let Some(list) = pattern.captures_at(&text, start).and_then(|found| found.get(1))
            {
                names.extend(names_in_list(list.as_str(), grammar.is_type_first));
                start = text[..list.end()].trim_end().len();
            }
        }
    }
    // Python calls methods such as `__lt__` by their names.
    names.retain(|name: &String| !name.starts_with("__"));
    names
}

/// The tokens of `source` with a space around each. A name is marked as `@name`, and every literal
/// is `0`. A semicolon starts the text, and ends each line of Python and each directive of C.
fn spaced_tokens(source: &[u8], syntax: &Syntax) -> String {
    let (mut text, mut end, mut is_in_directive) = (" ; ".to_owned(), 0, false);
    for token in tokenize(source, syntax) {
        let gap = source.get(end..token.span.start).unwrap_or_default();
        if is_in_directive && gap.contains(&b'\n') {
            text += "; ";
            is_in_directive = false;
        }
        end = token.span.end;
        let mut word = String::from_utf8_lossy(&source[token.span]).into_owned();
        if syntax.ignores_case {
            word.make_ascii_lowercase();
        }
        is_in_directive |= word == "#";
        text += &match token.kind {
            Kind::Name => format!("@{word} "),
            Kind::Keyword | Kind::Symbol => format!("{word} "),
            Kind::Number | Kind::String => "0 ".to_owned(),
            Kind::Newline | Kind::Indent | Kind::Dedent => "; ".to_owned(),
        };
    }
    text + "; "
}

/// The declared names in a list such as `int a = f(x, y), *b` or `(a, b), c: T`. Each item declares
/// its first name that is not a type's.
fn names_in_list(list: &str, is_type_first: bool) -> Vec<String> {
    let words = Vec::from_iter(list.split_whitespace());
    let (mut names, mut brackets) = (Vec::new(), Vec::new());
    // The number of open brackets around the current item, once its name is past.
    let mut named_at = None;
    for (index, &word) in words.iter().enumerate() {
        match word {
            "(" | "[" | "{" | "<" => brackets.push(word),
            ">" | ">>" => word.chars().for_each(|_| _ = brackets.pop_if(|open| *open == "<")),
            ")" | "]" | "}" => {
                // A `<` that is still open was a comparison.
                while brackets.pop_if(|open| *open == "<").is_some() {}
                if brackets.pop().is_none() {
                    break;
                }
            }
            "," => named_at = named_at.filter(|&depth| brackets.len() > depth),
            "=" | ":" => named_at = Some(named_at.unwrap_or(usize::MAX).min(brackets.len())),
            _ => {}
        }
        let Some(name) = word.strip_prefix('@').filter(|name| !name.is_empty()) else { continue };
        let is_type = match words[index + 1..] {
            ["::" | "." | "<", ..] => true,
            ["*" | "**" | "&" | "&&" | "const", ..] => is_type_first,
            ["[", "]", next, ..] => is_type_first && !matches!(next, "=" | ","),
            ["(" | "{", ..] => !is_type_first,
            [next, ..] => {
                is_type_first && (next.starts_with('@') || next.starts_with(char::is_alphabetic))
            }
            [] => false,
        };
        let is_qualified = index > 0 && matches!(words[index - 1], "::" | ".");
        if named_at.is_none() && !is_type && !is_qualified && brackets.last() != Some(&"<") {
            names.push(name.to_owned());
            named_at = Some(brackets.len());
        }
    }
    names
}
