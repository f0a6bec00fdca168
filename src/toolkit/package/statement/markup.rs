//! The three markups of a statement, and writing users' text so that it stays text in each.

use unicode_normalization::char::decompose_compatible;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Html,
    Latex,
    Markdown(Dialect),
}

/// The ways in which judges' Markdown differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Common,
    /// An inline formula stands between tildes.
    Dmoj,
    /// Samples need named fences, and equal neighbours in a table are merged.
    Hydro,
}

impl Markup {
    /// Of three spellings, the one that belongs to this markup.
    pub fn choose<T>(self, html: T, latex: T, markdown: T) -> T {
        match self {
            Markup::Html => html,
            Markup::Latex => latex,
            Markup::Markdown(_) => markdown,
        }
    }
}

/// Symbols that setters type directly, each followed by its spelling in a LaTeX formula. Typed
/// directly, most of them make pdfLaTeX fail, and LuaLaTeX leaves them out.
const MATH_SYMBOLS: &str = r"
    ≤\le ≥\ge ⩽\leqslant ⩾\geqslant ≦\leqq ≧\geqq ≠\ne ≈\approx ≡\equiv ≢\not\equiv ∼\sim ≪\ll ≫\gg
    ∣\mid ∤\nmid −- ×\times ÷\div ±\pm ∓\mp ·\cdot ⋅\cdot ∗\ast ∘\circ ⊕\oplus ⊗\otimes ′{}' ⋯\cdots
    ∈\in ∉\notin ⊂\subset ⊆\subseteq ⊃\supset ⊇\supseteq ∪\cup ∩\cap ∖\setminus ∅\emptyset ∞\infty
    ∀\forall ∃\exists ¬\neg ∧\wedge ∨\vee ∑\sum ∏\prod √\surd ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil
    ⟨\langle ⟩\rangle ←\leftarrow →\to ↔\leftrightarrow ↑\uparrow ↓\downarrow ↦\mapsto ⇐\Leftarrow
    ⇒\Rightarrow ⇔\Leftrightarrow ✓\checkmark ℓ\ell ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q} ℝ\mathbb{R}
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu
    ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta
    Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢ";

/// How a LaTeX formula spells `symbol`, if that is a mathematical symbol beyond ASCII.
pub fn math_command(symbol: char) -> Option<String> {
    if symbol.is_ascii() {
        return None;
    }
    for (scripts, mark) in [(SUPERSCRIPTS, '^'), (SUBSCRIPTS, '_')] {
        if scripts.contains(symbol) {
            let mut plain = symbol;
            decompose_compatible(symbol, |letter| {
                plain = if letter == '−' { '-' } else { letter }
            });
            return Some(format!("{{}}{mark}{plain}"));
        }
    }
    MATH_SYMBOLS.split_whitespace().find_map(|entry| entry.strip_prefix(symbol)).map(Into::into)
}

/// Whether LaTeX can print `letter` without the setter having to choose a font.
pub fn is_in_latex_fonts(letter: char) -> bool {
    let is_latin = letter <= 'ž' && !"ĦħĸĿŀŉŦŧ".contains(letter);
    is_latin
        || "ȘșȚț–—‘’‚“”„†‡•…‰‹›€™".contains(letter)
        || letter.is_whitespace()
        || is_invisible(letter)
        || math_command(letter).is_some()
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub fn is_chinese(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{d7af}' | '\u{f900}'..='\u{ffef}') && !is_invisible(letter)
}

/// Escapes a user's text, so that nothing in it is read as markup.
pub fn escape(text: &str, markup: Markup) -> String {
    let escaped = text.char_indices().map(|(offset, letter)| match (markup, letter) {
        // Neither XML nor LaTeX can hold control characters.
        _ if letter.is_control() && letter != '\n' => " ".to_owned(),
        (Markup::Latex, _) => letter_in_latex(letter, &text[..offset]),
        (Markup::Html, '<' | '>' | '&' | '"' | '\'')
        | (Markup::Markdown(_), '<' | '>' | '&' | '\\' | '`' | '*' | '_' | '[' | ']')
        | (Markup::Markdown(_), '#' | '$' | '~' | '|') => format!("&#{};", u32::from(letter)),
        // Some renderers turn a URL into a link, and would take our escapes for a part of the URL.
        (Markup::Markdown(_), ':') if text[offset..].starts_with("://") => "&#58;".to_owned(),
        (Markup::Markdown(_), '.') if text[..offset].ends_with("www") => "&#46;".to_owned(),
        // At the start of a line, these would make a list or a heading.
        (Markup::Markdown(_), '-' | '+' | '=') if offset == 0 => format!("\\{letter}"),
        _ => letter.to_string(),
    });
    escaped.collect()
}

fn letter_in_latex(letter: char, before: &str) -> String {
    match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        '"' => "\\textquotedbl{}".to_owned(),
        // After `\item` or the end of a table's row, a bracket would start an optional argument.
        '`' | '[' => format!("\\mbox{{{letter}}}"),
        // TeX would join a pair of these into a dash or a double quote.
        '-' | ',' | '\'' if before.ends_with(letter) => format!("\\mbox{{}}{letter}"),
        '\u{2000}'..='\u{200a}' | '\u{202f}' => "\\,".to_owned(),
        _ if is_invisible(letter) => String::new(),
        _ => math_command(letter).map_or(letter.to_string(), |command| format!("\\({command}\\)")),
    }
}
