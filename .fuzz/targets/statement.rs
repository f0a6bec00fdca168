//! Whatever a setter's Markdown holds, no tag or command of its own gets into a statement, except
//! for mathematics.

#![no_main]

use jugs::toolkit::package::{Dialect, Markup, render};
use pulldown_cmark::{Event, Options, Parser};

const TAGS: &str = "p h strong em blockquote pre code ol ul li table tr th td br hr sup sub i span \
    math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub msup \
    msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd";
/// The commands with which LaTeX would read a file, run a program or define another command.
const FORBIDDEN: &str = "input include includegraphics openin read write immediate directlua def \
    gdef edef let csname catcode newcommand renewcommand usepackage special";

/// Whether the letters at the start of `rest` are one of `words`.
fn is_among(words: &str, rest: &str) -> bool {
    let word = rest.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap();
    words.split(' ').any(|known| known == word)
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    let rendered = |markup| render(source, markup, &|_| None);
    for tag in rendered(Markup::Html).split('<').skip(1) {
        assert!(is_among(TAGS, tag.trim_start_matches('/')), "{tag:?}");
    }
    // Two backslashes end a line, and start no command. `^^` would spell any character.
    let latex = rendered(Markup::Latex).replace(r"\\", " ");
    assert!(!latex.contains("^^"), "{latex:?}");
    for command in latex.split('\\').skip(1) {
        assert!(!is_among(FORBIDDEN, command), "{latex:?}");
    }
    for dialect in [Dialect::Common, Dialect::Dmoj, Dialect::Hydro] {
        let markdown = rendered(Markup::Markdown(dialect));
        let mut events = Parser::new_ext(&markdown, Options::ENABLE_TABLES);
        assert!(
            !events.any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_))),
            "{markdown}"
        );
    }
});
