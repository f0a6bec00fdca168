//! Whatever a setter's Markdown holds, no tag or command of its own gets into a statement.

#![no_main]
#![allow(dead_code, reason = "the target uses only the translation")]

#[path = "../../src/toolkit/package/statement/escape.rs"]
mod escape;
#[path = "../../src/toolkit/package/statement/markup.rs"]
mod markup;

use markup::{Dialect, Markup, render};
use pulldown_cmark::{Event, Options, Parser};

const TAGS: &str = "p h strong em blockquote pre code ol ul li table tr th td br hr sup sub i";
const COMMANDS: &str = "subsection textbf emph texttt begin end item hline mbox newline bigskip \
    allowbreak textbackslash textasciitilde textasciicircum textless textgreater textbar \
    textquotedbl le leq ge geq ne neq times cdot dots ldots max min gcd";

/// The letters at the start of `rest` must be one of the `known` words.
fn assert_among(known: &str, rest: &str) {
    let word = rest.split(|it: char| !it.is_ascii_alphabetic()).next().unwrap();
    assert!(word.is_empty() || known.split(' ').any(|it| it == word), "{rest:?}");
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    for tag in render(source, Markup::Html).split('<').skip(1) {
        assert_among(TAGS, tag.trim_start_matches('/'));
    }
    // Two backslashes end a line, and start no command.
    for command in render(source, Markup::Latex).replace(r"\\", " ").split('\\').skip(1) {
        assert_among(COMMANDS, command);
    }
    for dialect in [Dialect::Common, Dialect::Dmoj, Dialect::Hydro] {
        let markdown = render(source, Markup::Markdown(dialect));
        let mut events = Parser::new_ext(&markdown, Options::ENABLE_TABLES);
        assert!(
            !events.any(|it| matches!(it, Event::Html(_) | Event::InlineHtml(_))),
            "{markdown}"
        );
    }
});
