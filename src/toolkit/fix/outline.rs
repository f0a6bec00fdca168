//! The little that edits must know of a source's structure: its brackets, its statements, and the
//! expressions that a run-time switch can replace.
//!
//! There is no grammar, so some of this will be wrong for an unusual source. That can only lose an
//! edit, because an edit counts for nothing until the edited source has been built and has passed.

use crate::toolkit::build::tokens::{Kind, Switch, Syntax, Token, tokenize};
use std::ops::Range;

/// A source and its structure. Tokens are known by their indices.
pub struct Outline {
    pub text: Vec<u8>,
    pub syntax: &'static Syntax,
    pub tokens: Vec<Token>,
    /// For each token, the index of the token that closes it, or its own if it opens nothing.
    closers: Vec<usize>,
    line_ends: Vec<usize>,
    pub statements: Vec<Statement>,
    /// The parts where an edit can be switched on at run time, in order. They do not overlap.
    pub sites: Vec<Site>,
}

/// A statement that declares nothing.
pub struct Statement {
    pub tokens: Range<usize>,
    /// The tokens of the condition, if this is an `if` or a loop.
    pub condition: Option<Range<usize>>,
    /// False if an `else` follows, or if this is the body of another statement and has no braces.
    pub is_removable: bool,
}

/// A part that a run-time switch can replace: an expression, or a statement that declares nothing.
pub struct Site {
    pub span: Range<usize>,
    pub is_statement: bool,
}

impl Outline {
    /// `None` if the source has more than `most_tokens`.
    pub fn new(text: Vec<u8>, syntax: &'static Syntax, most_tokens: usize) -> Option<Outline> {
        let tokens = Some(tokenize(&text, syntax)).filter(|tokens| tokens.len() <= most_tokens)?;
        let (mut closers, mut open) = (Vec::from_iter(0..tokens.len()), Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            match (token.kind, &text[token.span.clone()]) {
                (Kind::Indent, _) | (Kind::Symbol, b"(" | b"[" | b"{") => open.push(at),
                (Kind::Dedent, _) | (Kind::Symbol, b")" | b"]" | b"}") => {
                    closers[open.pop().unwrap_or(at)] = at;
                }
                _ => {}
            }
        }
        let line_ends = memchr::memchr_iter(b'\n', &text).collect();
        let (statements, sites) = Default::default();
        let mut outline = Outline { text, syntax, tokens, closers, line_ends, statements, sites };
        match syntax.switch {
            Some(Switch::C | Switch::Java) => outline.read_statements(),
            Some(Switch::Python) | None => outline.read_lines(),
        }
        outline.sites.sort_by_key(|site| site.span.start);
        Some(outline)
    }

    /// The text of a token. It is empty if there is no such token, or the text is not UTF-8.
    pub fn word(&self, at: usize) -> &str {
        let bytes = self.tokens.get(at).map(|token| &self.text[token.span.clone()]);
        str::from_utf8(bytes.unwrap_or_default()).unwrap_or_default()
    }

    pub fn word_before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    /// The index after the token `at`, or after the whole bracket or block that this token opens.
    pub fn after(&self, at: usize) -> usize {
        self.closers.get(at).unwrap_or(&at) + 1
    }

    /// The bytes of one or more tokens.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end
    }

    /// The index of the first token that starts at or after the byte at `offset`.
    pub fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.span.start < offset)
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    pub fn line_of(&self, at: usize) -> usize {
        self.line_at(self.tokens[at].span.start)
    }

    /// The bytes between the start of the line and the token `at`, if they are all blank.
    pub fn indentation(&self, at: usize) -> Option<Range<usize>> {
        let end = self.tokens[at].span.start;
        let blanks = self.text[..end].iter().rev().take_while(|byte| b" \t".contains(byte));
        let start = end - blanks.count();
        (start == 0 || self.text[start - 1] == b'\n').then_some(start..end)
    }

    /// Whether a string literal contains `text`.
    pub fn has_string(&self, text: &str) -> bool {
        (0..self.tokens.len()).any(|at| self.is(at, Kind::String) && self.word(at).contains(text))
    }

    /// What ends the source's lines.
    pub fn line_break(&self) -> &'static str {
        let before_first =
            self.line_ends.first().and_then(|end| self.text.get(end.wrapping_sub(1)));
        if before_first == Some(&b'\r') { "\r\n" } else { "\n" }
    }

    /// The index of the site that contains all of `span`.
    pub fn site_of(&self, span: &Range<usize>) -> Option<usize> {
        let index = self.sites.partition_point(|site| site.span.start <= span.start);
        index.checked_sub(1).filter(|&index| span.end <= self.sites[index].span.end)
    }

    /// The tokens of `range` that are not inside a bracket that opens within it.
    pub fn outer(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(range.start), |&at| Some(self.after(at)));
        all.take_while(move |&at| at < range.end)
    }

    /// The parts of `range` between the outer tokens that are separators.
    fn split(&self, range: Range<usize>, separates: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        let ends = self.outer(range.clone()).filter(|&at| separates(at)).chain([range.end]);
        ends.scan(range.start, |start, end| Some(std::mem::replace(start, end + 1)..end)).collect()
    }

    /// The index of the first token past the line of the token `start`. A bracket that opens on
    /// that line extends the line to where the bracket closes.
    pub fn end_of_line(&self, start: usize) -> usize {
        let ends_line = |&at: &usize| {
            self.is(at, Kind::Newline) || (at > start && self.line_of(at) > self.line_of(at - 1))
        };
        self.outer(start..self.tokens.len()).find(ends_line).unwrap_or(self.tokens.len())
    }

    /// Treats each line, with the block that it opens, as a statement.
    fn read_lines(&mut self) {
        for start in 0..self.tokens.len() {
            let is_first = start == 0 || self.line_of(start) > self.line_of(start - 1);
            let is_branch = matches!(self.word(start), "if" | "elif");
            let is_jump = matches!(self.word(start), "break" | "continue" | "return");
            if !is_first || !(self.is(start, Kind::Name) || is_branch || is_jump) {
                continue;
            }
            let mut end = self.end_of_line(start);
            let colon = self.outer(start..end).find(|&at| is_branch && self.word(at) == ":");
            let condition = colon.map(|colon| start + 1..colon).filter(|tokens| !tokens.is_empty());
            if self.is(end + 1, Kind::Indent) {
                end = self.after(end + 1);
            }
            let next = self.word(end + usize::from(self.is(end, Kind::Newline)));
            let is_removable = !is_branch || !matches!(next, "else" | "elif");
            self.statements.push(Statement { tokens: start..end, condition, is_removable });
        }
    }

    /// Reads a source whose statements end with `;` and whose blocks are in braces.
    fn read_statements(&mut self) {
        let (mut at, mut depth) = (0, 0);
        let is_cpp = self.syntax.keywords.contains("namespace");
        while at < self.tokens.len() {
            depth += isize::from(self.word(at) == "{") - isize::from(self.word(at) == "}");
            at = match (self.word(at), self.word(at + 1)) {
                ("#", _) => self.end_of_line(at),
                ("{" | "}" | ";" | ":" | "else" | "do" | "try", _) | (_, ":") => at + 1,
                ("case", _) => at + 2,
                ("if" | "while" | "for" | "switch", "(") => self.read_header(at),
                _ => {
                    let end = self.end_of_simple_statement(at);
                    let has = |word| (at..end).any(|at| self.word(at) == word);
                    match (self.word(end), depth) {
                        // An array of characters takes only a plain string.
                        (";", _) if has("char") && has("[") && !has("*") => {}
                        (";", 1..) => self.read_simple_statement(at..end),
                        // Outside functions, C allows only constants. C++ allows a table of strings.
                        (";", _) if is_cpp && has("=") && (has("string") || has("char")) => {
                            self.read_initializers(at..end);
                        }
                        _ => {}
                    }
                    end.max(at + 1)
                }
            };
        }
    }

    /// The next `;`, or the start of a block if a function or a type is defined here.
    fn end_of_simple_statement(&self, start: usize) -> usize {
        let is_end = |&at: &usize| match self.word(at) {
            "{" => {
                self.word_before(at) == ")" || (at..self.after(at)).any(|at| self.word(at) == ";")
            }
            word => matches!(word, ";" | "}" | "#"),
        };
        self.outer(start..self.tokens.len()).find(is_end).unwrap_or(self.tokens.len())
    }

    /// Reads `if (...)` or the like, and returns the first token of its body.
    fn read_header(&mut self, start: usize) -> usize {
        let body = self.after(start + 1);
        let inside = start + 2..body - 1;
        let condition = match &self.split(inside.clone(), |at| self.word(at) == ";")[..] {
            [first, condition, step] => {
                self.read_initializers(first.clone());
                self.read_initializers(step.clone());
                condition.clone()
            }
            _ if self.word(start) == "for" => return body,
            _ => inside,
        };
        // Java's flow analysis must still see that `while (true)` never ends, so it gets no switch.
        if condition.is_empty() || self.word(condition.start) == "true" {
            return body;
        }
        self.read_expression(condition.clone());
        let end = self.after(match self.word(body) {
            "{" => body,
            _ => self.end_of_simple_statement(body),
        });
        let has_body = self.word(body) != ";" && end <= self.tokens.len();
        if has_body && self.word(start) != "switch" {
            let tokens = start - usize::from(self.word_before(start) == "else")..end;
            let is_removable = self.word(end) != "else" && self.word_before(start) != ")";
            self.statements.push(Statement { tokens, condition: Some(condition), is_removable });
        }
        body
    }

    /// Records a statement that has no body. `tokens` does not include the `;`.
    fn read_simple_statement(&mut self, tokens: Range<usize>) {
        if self.word(tokens.start) == "return" {
            let span = self.span(tokens.start..tokens.end + 1);
            return self.sites.push(Site { span, is_statement: true });
        }
        if self.is_declaration(tokens.clone()) {
            return self.read_initializers(tokens);
        }
        let tokens = tokens.start..tokens.end + 1;
        self.sites.push(Site { span: self.span(tokens.clone()), is_statement: true });
        let is_removable = !matches!(self.word_before(tokens.start), ")" | "else");
        self.statements.push(Statement { tokens, condition: None, is_removable });
    }

    /// Whether the statement starts with a type and a name.
    fn is_declaration(&self, tokens: Range<usize>) -> bool {
        let start = tokens.start;
        let head = self.outer(tokens).take_while(|&at| !matches!(self.word(at), "=" | "(" | "<<"));
        head.skip(1).any(|at| match self.word(at) {
            "<" => true,
            _ if !self.is(at, Kind::Name) => false,
            _ if matches!(self.word_before(at), "*" | "&" | "]") => at > start + 1,
            _ => self.is(at - 1, Kind::Name) || self.is(at - 1, Kind::Keyword),
        }) || self.word(start) == "auto"
    }

    /// Reads the values in a list such as `int a = 1, b{2}, c(3)`.
    fn read_initializers(&mut self, tokens: Range<usize>) {
        let is_constant = matches!(self.word(tokens.start), "const" | "constexpr" | "static");
        // The comma in `pair<int, int>` starts no new variable.
        let separates = |at| {
            self.word(at) == "," && !self.is(at + 1, Kind::Keyword) && self.word(at + 2) != ">"
        };
        for variable in self.split(tokens, separates) {
            let starts_value = |&at: &usize| matches!(self.word(at), "=" | "{" | "(");
            let Some(at) = self.outer(variable.clone()).find(starts_value) else { continue };
            match self.word(at) {
                // A numeric constant may be an array's size, so it gets no run-time switch.
                "=" if is_constant && self.is(at + 1, Kind::Number) => {}
                // A reference must stay bound to an element, so only the indices are switched.
                "=" if self.word_before(at.wrapping_sub(1)) == "&" => {
                    let indices = self.outer(at..variable.end).filter(|&at| self.word(at) == "[");
                    let indices = Vec::from_iter(indices.flat_map(|at| self.items(at)));
                    indices.into_iter().for_each(|index| self.read_expression(index));
                }
                "=" => self.read_expression(at + 1..variable.end),
                _ => self.items(at).into_iter().for_each(|item| self.read_expression(item)),
            }
        }
    }

    /// Reads an expression or, as braces cannot be switched, each item of a list in braces.
    fn read_expression(&mut self, tokens: Range<usize>) {
        let mut unread = vec![tokens];
        while let Some(tokens) = unread.pop() {
            if tokens.is_empty() {
                continue;
            }
            match self.word(tokens.start) {
                "{" => unread.extend(self.items(tokens.start)),
                _ => self.sites.push(Site { span: self.span(tokens), is_statement: false }),
            }
        }
    }

    fn items(&self, bracket: usize) -> Vec<Range<usize>> {
        self.split(bracket + 1..self.after(bracket) - 1, |at| self.word(at) == ",")
    }
}
