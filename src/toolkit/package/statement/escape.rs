//! Writing users' text and formulas so that no markup takes them for commands.

use super::{Dialect, Markup};
use regex_lite::Regex;
use std::sync::LazyLock;

/// The only LaTeX commands that a formula may use, and how each looks in HTML.
const SYMBOLS: [(&str, &str); 13] = [
    (r"\le", "&le;"),
    (r"\leq", "&le;"),
    (r"\ge", "&ge;"),
    (r"\geq", "&ge;"),
    (r"\ne", "&ne;"),
    (r"\neq", "&ne;"),
    (r"\times", "&times;"),
    (r"\cdot", "&middot;"),
    (r"\dots", "&hellip;"),
    (r"\ldots", "&hellip;"),
    (r"\max", "max"),
    (r"\min", "min"),
    (r"\gcd", "gcd"),
];

/// A formula's smallest parts: a command, a superscript or subscript, or any one character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)\\[a-zA-Z]+|[\^_](?:[0-9a-zA-Z]|\{[0-9a-zA-Z+-]+\})|.").expect("it is valid")
});

/// The formula `source` in `markup`, or `None` if it holds more than simple arithmetic. The HTML
/// needs no script, which a judge's page might not run.
pub fn formula(source: &str, markup: Markup) -> Option<String> {
    let tokens = TOKEN.find_iter(source).map(|token| {
        let token = token.as_str();
        let (html, markdown) = match token.as_bytes() {
            [b'\\', ..] => (SYMBOLS.iter().find(|it| it.0 == token)?.1.to_owned(), token),
            [b'^', _, ..] => (format!("<sup>{}</sup>", token[1..].trim_matches(['{', '}'])), token),
            [b'_', _, ..] => (format!("<sub>{}</sub>", token[1..].trim_matches(['{', '}'])), token),
            [b'a'..=b'z' | b'A'..=b'Z'] => (format!("<i>{token}</i>"), token),
            b" " => ("&nbsp;".to_owned(), token),
            b"<" => ("&lt;".to_owned(), r"\lt "),
            b">" => ("&gt;".to_owned(), r"\gt "),
            [byte] if b"0123456789+-=(),./".contains(byte) => (token.to_owned(), token),
            _ => return None,
        };
        Some(markup.choose(&*html, token, markdown).to_owned())
    });
    let body = tokens.collect::<Option<String>>().filter(|it| !it.trim().is_empty())?;
    let mark = match markup {
        Markup::Html => "",
        Markup::Markdown(Dialect::Dmoj) => "~",
        _ => "$",
    };
    Some(format!("{mark}{}{mark}", body.trim()))
}

/// Users' text, written so that it stays text.
pub fn escape(text: &str, markup: Markup) -> String {
    let escaped = text.char_indices().map(|(offset, character)| match (markup, character) {
        (Markup::Latex, '#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{character}"),
        (Markup::Latex, '\\') => "\\textbackslash{}".to_owned(),
        (Markup::Latex, '~') => "\\textasciitilde{}".to_owned(),
        (Markup::Latex, '^') => "\\textasciicircum{}".to_owned(),
        (Markup::Latex, '<') => "\\textless{}".to_owned(),
        (Markup::Latex, '>') => "\\textgreater{}".to_owned(),
        (Markup::Latex, '|') => "\\textbar{}".to_owned(),
        (Markup::Latex, '"') => "\\textquotedbl{}".to_owned(),
        // After `\item` or the end of a table's row, a bracket would start an optional argument.
        (Markup::Latex, '`' | '[') => format!("\\mbox{{{character}}}"),
        (Markup::Html, '<' | '>' | '&' | '"' | '\'')
        | (Markup::Markdown(_), '<' | '>' | '&' | '\\' | '`' | '*' | '_' | '[' | ']')
        | (Markup::Markdown(_), '#' | '$' | '~' | '|') => format!("&#{};", u32::from(character)),
        // Some renderers make a link of an address, and would take our escapes for a part of it.
        (Markup::Markdown(_), ':') if text[offset..].starts_with("://") => "&#58;".to_owned(),
        (Markup::Markdown(_), '.') if text[..offset].ends_with("www") => "&#46;".to_owned(),
        // At the start of a line, these would make a list or a heading.
        (Markup::Markdown(_), '-' | '+' | '=') if offset == 0 => format!("\\{character}"),
        // Neither XML nor LaTeX can hold these.
        _ if character.is_control() && character != '\n' => " ".to_owned(),
        _ => character.to_string(),
    });
    let escaped: String = escaped.collect();
    match markup {
        // TeX would join these pairs into dashes and double quotes. The list is applied twice,
        // because one pass over `---` finds only the first of the two overlapping pairs.
        Markup::Latex => [("--", r"-\mbox{}-"), (",,", r",\mbox{},"), ("''", r"'\mbox{}'")]
            .repeat(2)
            .iter()
            .fold(escaped, |text, (pair, apart)| text.replace(pair, apart)),
        _ => escaped,
    }
}
