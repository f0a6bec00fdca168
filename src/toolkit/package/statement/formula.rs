//! Formulas. A library parses each one and writes its MathML, which needs no script in a browser.
//!
//! LaTeX and Markdown get the setter's own source. That is safe because the library refuses every
//! command that it does not know, and knows none that defines a macro or opens a file.

use super::markup::{Dialect, Markup, escape, math_command};
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use math_core::{LatexToMathML, MathDisplay};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// The longest formula. The library's parser is recursive, so a huge one could overflow the stack.
const MOST_BYTES: usize = 2000;

/// Commands that are usual on the web, but that LaTeX lacks, and what LaTeX has in their place.
#[rustfmt::skip]
const WEB_COMMANDS: &[(&str, &str)] = &[
    (r"\lt", "<"), (r"\gt", ">"), (r"\N", r"\mathbb{N}"), (r"\Z", r"\mathbb{Z}"), (r"\R", r"\mathbb{R}"),
    (r"\bm", r"\boldsymbol"), (r"\mathscr", r"\mathcal"), (r"\coloneqq", ":="), (r"\infin", r"\infty"),
    (r"\degree", r"^{\circ}"), (r"\larr", r"\leftarrow"), (r"\rarr", r"\rightarrow"),
    (r"\argmax", r"\operatorname*{arg\,max}"), (r"\argmin", r"\operatorname*{arg\,min}"),
];

/// The other commands and environments that the library knows, but LaTeX with amsmath and amssymb
/// does not. A package's statement cannot load more LaTeX packages, so its LaTeX version shows such
/// a formula as text.
const NOT_IN_LATEX: &str = include_str!("not_in_latex.txt");

/// These environments start a display themselves, and LaTeX refuses them within a formula.
static DISPLAY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\begin ?\{(align|equation|gather|multline)\*?\}").expect("the pattern is valid")
});

/// Text within a formula, a command, or any one character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?<text>\\text[a-z]* ?\{[^{}]*\})|\\[a-zA-Z]+|\\?.").expect("the pattern is valid")
});

/// A formula that the library understands.
pub struct Formula {
    /// The formula's LaTeX source, on one line.
    source: String,
    mathml: String,
    is_displayed: bool,
}

impl Formula {
    /// A formula that `is_displayed` stands on a line of its own.
    pub fn parse(source: &str, is_displayed: bool) -> Result<Formula> {
        ensure!(source.len() <= MOST_BYTES, "it is longer than the limit of {MOST_BYTES} bytes");
        let words = source.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let mut source = words.filter(|word| !word.is_empty()).join(" ");
        // The library lacks this older name of `\text`.
        source = source.replace(r"\mbox{", r"\text{");
        ensure!(!source.is_empty(), "it is empty");
        // To TeX, `^^69` is the letter `i`, so this notation could spell any command.
        ensure!(!source.contains("^^"), "it has a double superscript");
        let unescaped = source.replace(r"\\", "").replace(r"\%", "").replace(r"\$", "");
        ensure!(
            !unescaped.contains('%'),
            r"`%` would hide the rest of it; write \% for a percent sign"
        );
        ensure!(!unescaped.contains('$'), r"it holds a `$`; write \$ for a dollar sign");
        // A renderer without formulas would pair it with another, and show later code as HTML.
        ensure!(!source.contains('`'), "it holds a backtick");
        ensure!(!unescaped.ends_with('\\'), "it ends in a backslash");
        let is_own_display = DISPLAY.is_match(&source);
        ensure!(
            !is_own_display
                || (source.starts_with(r"\begin")
                    && source.ends_with('}')
                    && DISPLAY.find_iter(&source).count() == 1),
            "an environment such as `align` must be the whole formula; use `aligned` within one"
        );
        // Markdown sees no formula if a space stands before the closing dollar sign.
        if source.ends_with(['<', '>', '~']) {
            source += "{}";
        }
        let is_displayed = is_displayed || is_own_display;
        let display = if is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
        let converted = LatexToMathML::default().convert_with_local_state(&source, display);
        let mathml = converted.map_err(|error| anyhow!(error.error_message()))?.mathml;
        Ok(Formula { source, mathml, is_displayed })
    }

    /// The first command or environment at which LaTeX would stop.
    pub fn command_that_latex_lacks(&self) -> Option<&'static str> {
        let source = self.source.replace(r"\begin{", r"\");
        let after_backslashes = source.split('\\').skip(1);
        let mut names = after_backslashes
            .filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_alphabetic()).next());
        names.find_map(|name| NOT_IN_LATEX.split_whitespace().find(|&lacking| lacking == name))
    }

    pub fn render(self, markup: Markup) -> String {
        let respell = |token: &Captures| match markup {
            Markup::Markdown(dialect) => token_in_markdown(token, dialect),
            _ => token_in_latex(token),
        };
        let body = TOKEN.replace_all(&self.source, respell);
        match (markup, self.is_displayed) {
            (Markup::Html, _) => self.mathml,
            (Markup::Latex, true) if DISPLAY.is_match(&body) => body.into_owned(),
            (Markup::Latex, true) => format!(r"\[ {body} \]"),
            (Markup::Markdown(_), true) => format!("\n$$\n{body}\n$$\n"),
            (Markup::Markdown(Dialect::Dmoj), false) => format!("~{body}~"),
            (_, false) => format!("${}$", body.trim_end()),
        }
    }
}

/// pdfLaTeX knows no symbols beyond ASCII, so they become commands.
fn token_in_latex(token: &Captures) -> String {
    let is_text = token.name("text").is_some();
    if let Some((_, usual)) = WEB_COMMANDS.iter().find(|(command, _)| *command == &token[0]) {
        return format!("{usual} ");
    }
    let respell = |letter: char| match math_command(letter) {
        _ if letter.is_ascii() => letter.to_string(),
        _ if is_text => escape(&letter.to_string(), Markup::Latex),
        Some(command) => format!("{command} "),
        None => format!(r"\text{{{}}}", escape(&letter.to_string(), Markup::Latex)),
    };
    token[0].chars().map(respell).collect()
}

/// Angle brackets become commands, so that no renderer takes them for HTML.
fn token_in_markdown(token: &Captures, dialect: Dialect) -> String {
    let (less, greater) =
        if token.name("text").is_some() { (r"\(\lt\)", r"\(\gt\)") } else { (r"\lt ", r"\gt ") };
    let token = token[0].replace('<', less).replace('>', greater);
    match token.as_str() {
        // This was the spacing command `\>`, before its `>` was replaced above.
        r"\\gt " => r"\:".to_owned(),
        _ if dialect == Dialect::Dmoj => token.replace('~', r"\ "),
        _ => token,
    }
}
