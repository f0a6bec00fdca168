//! Splits a source into tokens, in any of the languages.
//!
//! It works on bytes, so a source may be in any encoding that extends ASCII, and a token's span is
//! its place in the file. Any bytes give some tokens, in linear time.

use std::collections::HashSet;
use std::ops::Range;

/// The symbols of more than one character, with the longest first.
const OPERATORS: [&str; 32] = [
    "===", "!==", "<<=", ">>=", "//=", "..=", "==", "!=", "<=", ">=", "<>", "&&", "||", "++", "--",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", ":=", "<<", ">>", "->", "=>", "::", "..", "//",
    "**",
];

/// The lexical rules of a language.
#[derive(Debug)]
pub struct Syntax {
    /// What starts a comment that ends with its line.
    pub line_comment: &'static str,
    /// What opens and closes each other kind of comment.
    pub block_comments: &'static [[&'static str; 2]],
    /// Whether a block comment may contain another.
    pub comments_nest: bool,
    /// The kinds of string literal. The first that fits is taken.
    pub quotes: &'static [Quote],
    /// The reserved words and built-in types, separated by spaces.
    pub keywords: &'static str,
    /// Whether keywords and names are the same in either letter case.
    pub ignores_case: bool,
    /// Whether line ends and indentation delimit statements and blocks.
    pub is_indented: bool,
    /// How `fix` puts many edits into one build. With `None`, each edit is built separately.
    pub switch: Option<Switch>,
}

/// The language in which run-time switches between edits are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// C, which serves C++ too.
    C,
    /// Java.
    Java,
    /// Python 3.
    Python,
}

/// A kind of string or character literal.
#[derive(Debug)]
pub struct Quote {
    /// What opens the literal, with any prefix.
    pub open: &'static str,
    /// What closes it.
    pub close: &'static str,
    /// Whether a backslash escapes the next character.
    pub escapes: bool,
    /// Whether it may contain line ends.
    pub is_multiline: bool,
    /// Whether it holds one character only. Before a longer word, `open` starts a Rust lifetime.
    pub is_character: bool,
    /// What opens an interpolated expression, which `}` closes.
    pub interpolation: Option<&'static str>,
}

impl Quote {
    /// A literal on one line, with escapes.
    pub const fn line(open: &'static str, close: &'static str) -> Quote {
        let (escapes, is_multiline, is_character) = (true, false, false);
        Quote { open, close, escapes, is_multiline, is_character, interpolation: None }
    }

    /// A literal on any number of lines, with escapes.
    pub const fn multiline(open: &'static str, close: &'static str) -> Quote {
        Quote { is_multiline: true, ..Quote::line(open, close) }
    }

    /// A literal on any number of lines, without escapes.
    pub const fn raw(open: &'static str, close: &'static str) -> Quote {
        Quote { escapes: false, ..Quote::multiline(open, close) }
    }

    /// The same literal with expressions between `open` and `}`.
    pub const fn interpolating(self, open: &'static str) -> Quote {
        Quote { interpolation: Some(open), ..self }
    }
}

impl Syntax {
    /// The comments and literals of C, on which most languages build.
    pub const LIKE_C: Syntax = Syntax {
        line_comment: "//",
        block_comments: &[["/*", "*/"]],
        comments_nest: false,
        quotes: &[Quote::line("\"", "\""), Quote::line("'", "'")],
        keywords: "",
        ignores_case: false,
        is_indented: false,
        switch: None,
    };
}

/// What a token is. Comments and white space are not tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An identifier that is not a keyword.
    Name,
    /// One of [`Syntax::keywords`].
    Keyword,
    /// A numeric literal, with any suffix.
    Number,
    /// A string or character literal with its quotes, or a part of one between interpolations.
    String,
    /// An operator or a punctuation mark.
    Symbol,
    /// The end of a statement's last line. This kind and the next two occur only in an indented
    /// language, and their spans are empty.
    Newline,
    /// The start of an indented block.
    Indent,
    /// The end of an indented block.
    Dedent,
}

/// One token of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: Kind,
    /// Its bytes in the source.
    pub span: Range<usize>,
}

/// The tokens of `source`, in order.
pub fn tokenize(source: &[u8], syntax: &Syntax) -> Vec<Token> {
    let at = if source.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let keywords = syntax.keywords.split_whitespace().map(str::as_bytes).collect();
    let (tokens, brackets, indents) = Default::default();
    let mut lexer = Lexer { source, syntax, keywords, at, tokens, brackets, indents };
    // Where the line starts, until its first token is found.
    let mut line_start = Some(at);
    while let Some(&byte) = source.get(lexer.at) {
        if matches!(byte, b'\n' | b'\r') && lexer.brackets.is_empty() {
            lexer.end_line();
            lexer.at += 1;
            line_start = Some(lexer.at);
        } else if !lexer.skip_blank() {
            if let Some(start) = line_start.take() {
                lexer.indent_to(lexer.at - start);
            }
            lexer.token();
        }
    }
    lexer.end_line();
    lexer.indent_to(0);
    lexer.tokens
}

struct Lexer<'a> {
    source: &'a [u8],
    syntax: &'a Syntax,
    keywords: HashSet<&'static [u8]>,
    at: usize,
    tokens: Vec<Token>,
    /// The open brackets. The entry for an interpolation holds the literal that resumes after it.
    brackets: Vec<Option<&'a Quote>>,
    /// The widths of the open indented blocks.
    indents: Vec<usize>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.source[self.at..]
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text.as_bytes());
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn eat_while(&mut self, fits: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| fits(byte)).count();
    }

    /// Skips one blank, line continuation or comment, if one is next.
    fn skip_blank(&mut self) -> bool {
        if self.rest()[0].is_ascii_whitespace() {
            self.at += 1;
            return true;
        }
        if self.eat(self.syntax.line_comment) {
            self.eat_while(|byte| !matches!(byte, b'\n' | b'\r'));
            return true;
        }
        let Some([open, close]) =
            self.syntax.block_comments.iter().find(|[open, _]| self.eat(open))
        else {
            return self.eat("\\\n") || self.eat("\\\r\n");
        };
        let mut depth = 1;
        while depth > 0 && self.at < self.source.len() {
            if self.eat(close) {
                depth -= 1;
            } else if self.syntax.comments_nest && self.eat(open) {
                depth += 1;
            } else {
                self.at += 1;
            }
        }
        true
    }

    fn token(&mut self) {
        let (start, first) = (self.at, self.rest()[0]);
        let kind = if let Some(quote) = self.opening_quote() {
            self.string(quote)
        } else if first.is_ascii_digit() {
            self.number()
        } else if is_in_word(first) {
            self.word()
        } else {
            self.symbol()
        };
        self.tokens.push(Token { kind, span: start..self.at });
    }

    /// Consumes an opening quote, or the `}` that ends an interpolation and resumes its literal.
    fn opening_quote(&mut self) -> Option<&'a Quote> {
        if matches!(self.brackets.last(), Some(Some(_))) && self.eat("}") {
            return self.brackets.pop().flatten();
        }
        // A Rust lifetime starts with `'`, just as a character literal does.
        let is_lifetime = matches!(self.rest(), [_, first, second, ..]
            if first.is_ascii() && is_in_word(*first) && *second != b'\'');
        let quotes = self.syntax.quotes.iter();
        quotes
            .filter(|quote| !(quote.is_character && is_lifetime))
            .find(|quote| self.eat(quote.open))
    }

    /// Reads the rest of a literal. If unclosed, it ends with the line (the source, if multiline).
    fn string(&mut self, quote: &'a Quote) -> Kind {
        while let Some(&byte) = self.rest().first() {
            if self.eat(quote.close) || (byte == b'\n' && !quote.is_multiline) {
                break;
            }
            if quote.interpolation == Some("{") && self.eat("{{") {
                continue;
            }
            if quote.interpolation.is_some_and(|open| self.eat(open)) {
                self.brackets.push(Some(quote));
                break;
            }
            let is_escape = quote.escapes && byte == b'\\';
            if !(is_escape && self.eat("\\\r\n")) {
                self.at = self.source.len().min(self.at + 1 + usize::from(is_escape));
            }
        }
        Kind::String
    }

    fn number(&mut self) -> Kind {
        self.eat_while(is_in_word);
        // A fraction, or one of C++'s digit separators.
        while let [b'.' | b'\'', b'0'..=b'9', ..] = self.rest() {
            self.at += 1;
            self.eat_while(is_in_word);
        }
        Kind::Number
    }

    fn word(&mut self) -> Kind {
        let start = self.at;
        self.eat_while(is_in_word);
        let word = &self.source[start..self.at];
        let is_keyword = match self.syntax.ignores_case {
            true => self.keywords.contains(&word.to_ascii_lowercase()[..]),
            false => self.keywords.contains(word),
        };
        if is_keyword { Kind::Keyword } else { Kind::Name }
    }

    fn symbol(&mut self) -> Kind {
        match self.rest() {
            [b'(' | b'[' | b'{', ..] => self.brackets.push(None),
            [b')' | b']' | b'}', ..] => _ = self.brackets.pop(),
            // An escape in one of JavaScript's regular expressions.
            [b'\\', next, ..] if next.is_ascii_graphic() => self.at += 1,
            _ if OPERATORS.iter().any(|operator| self.eat(operator)) => return Kind::Symbol,
            _ => {}
        }
        self.at += 1;
        Kind::Symbol
    }

    fn end_line(&mut self) {
        if self.tokens.last().is_some_and(|last| last.kind != Kind::Newline) {
            self.mark(Kind::Newline);
        }
    }

    fn indent_to(&mut self, width: usize) {
        while self.indents.pop_if(|open| *open > width).is_some() {
            self.mark(Kind::Dedent);
        }
        if width > self.indents.last().copied().unwrap_or(0) {
            self.indents.push(width);
            self.mark(Kind::Indent);
        }
    }

    /// Adds an empty token right after the last one, if the language is indented.
    fn mark(&mut self, kind: Kind) {
        if self.syntax.is_indented {
            let end = self.tokens.last().map_or(0, |last| last.span.end);
            self.tokens.push(Token { kind, span: end..end });
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}
