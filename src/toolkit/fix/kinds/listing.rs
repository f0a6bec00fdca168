//! What the functions that list edits share.

use crate::edition::AnswerFormat;
use crate::toolkit::build::tokens::Kind::{self as Token, Name};
use crate::toolkit::fix::edit::{Change, Edit, EditKind};
use crate::toolkit::fix::outline::Outline;
use crate::toolkit::problem::Problem;
use std::collections::HashMap;
use std::ops::Range;

const PLAIN_TYPES: &str = "bool boolean byte char int long short void";

/// What the edits depend on, apart from the source.
pub struct Clues {
    pub format: AnswerFormat,
    /// The largest capacity of a jug.
    pub max: u64,
    pub compiles: bool,
    /// Whether the program fails only on large inputs.
    pub fails_when_large: bool,
    /// Whether the program prints lines that are not part of any answer.
    pub prints_junk: bool,
    /// The files and lines that the compiler or a diagnosis names.
    pub lines: Vec<(usize, usize)>,
}

impl Clues {
    /// The clues when nothing is known of a failure.
    pub fn none(problem: &Problem) -> Clues {
        let (format, max) = (problem.edition().definition().answer, problem.domain.max.into());
        Clues {
            format,
            max,
            compiles: true,
            fails_when_large: false,
            prints_junk: false,
            lines: Vec::new(),
        }
    }
}

/// Collects the edits of one kind in one file.
pub struct Listing<'a> {
    pub source: &'a Outline,
    pub file: usize,
    pub kind: EditKind,
    pub clues: &'a Clues,
    pub edits: &'a mut Vec<Edit>,
}

impl Listing<'_> {
    pub fn add_all(
        &mut self,
        cost: usize,
        changes: impl IntoIterator<Item = (Range<usize>, String)>,
    ) {
        let changes = changes.into_iter().map(|(span, new)| Change { file: self.file, span, new });
        let edit = Edit { kind: self.kind, cost, changes: changes.collect() };
        self.edits.extend(Some(edit).filter(|edit| !edit.changes.is_empty()));
    }

    pub fn replace(&mut self, cost: usize, tokens: Range<usize>, new: impl Into<String>) {
        self.add_all(cost, [(self.source.span(tokens), new.into())]);
    }

    /// Inserts a `statement` before the one that starts with the token `at`.
    pub fn insert(&mut self, cost: usize, at: usize, statement: &str) {
        let (source, start) = (self.source, self.source.tokens[at].span.start);
        let end = if source.syntax.is_indented { "" } else { ";" };
        let gap = source.indentation(at).map_or(" ".into(), |blanks| {
            source.line_break().to_owned() + &String::from_utf8_lossy(&source.text[blanks])
        });
        let has = |text: &str| memchr::memmem::find(&source.text, text.as_bytes()).is_some();
        let lacks_header = statement.starts_with("memset")
            && !["<string.h>", "<cstring>", "stdc++.h>"].into_iter().any(has);
        let top = source.tokens[0].span.start;
        let header =
            lacks_header.then(|| (top..top, format!("#include <string.h>{}", source.line_break())));
        self.add_all(
            cost,
            [(start..start, format!("{statement}{end}{gap}"))].into_iter().chain(header),
        );
    }

    /// Deletes a statement, or replaces it with `pass` if an indented block would be left empty.
    pub fn delete(&mut self, cost: usize, tokens: Range<usize>) {
        let is_whole_block = self.source.is(tokens.start.wrapping_sub(1), Token::Indent)
            && [tokens.end, tokens.end + 1].iter().any(|&at| self.source.is(at, Token::Dedent));
        self.replace(cost, tokens, if is_whole_block { "pass" } else { "" });
    }
}

pub fn all_of(source: &Outline, kind: Token) -> impl Iterator<Item = usize> {
    (0..source.tokens.len()).filter(move |&at| source.is(at, kind))
}

/// How the name at `at` is used: whether it is a field, and the `(`, `[`, `.` or `->` after it.
/// Only a name that is used alike can replace it. `None` for a declaration or a non-variable.
pub fn usage(source: &Outline, at: usize) -> Option<(bool, &str)> {
    let before = source.word_before(at);
    let is_type = |at: usize| {
        source.is(at, Name) || PLAIN_TYPES.split(' ').any(|name| name == source.word(at))
    };
    let is_declared = at > 0 && is_type(at - 1) && source.line_of(at - 1) == source.line_of(at);
    let after = Some(source.word(at + 1)).filter(|word| ["(", "[", ".", "->", "::"].contains(word));
    let is_variable = source.is(at, Name) && !source.is(at + 1, Name) && after != Some("::");
    (is_variable && !is_declared).then(|| (matches!(before, "." | "->"), after.unwrap_or("")))
}

/// Whether the token `at` is worth editing. If the source has sites, all else is declarations.
pub fn is_in_code(source: &Outline, at: usize) -> bool {
    source.sites.is_empty() || source.site_of(&source.span(at..at + 1)).is_some()
}

/// The names that have been seen, each with the token at which it goes out of scope.
#[derive(Default)]
pub struct Scope<'a> {
    names: HashMap<&'a str, usize>,
    /// Where each open block ends.
    blocks: Vec<usize>,
    at: usize,
}

impl<'a> Scope<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.names.get(name).is_some_and(|&end| end > self.at)
    }

    pub fn pass(&mut self, source: &'a Outline, at: usize) {
        self.at = at;
        while self.blocks.pop_if(|end| *end <= at).is_some() {}
        let after = source.after(at);
        match source.word(at) {
            // Python's blocks are not scopes, and a name that is out of scope does no harm there.
            _ if source.syntax.is_indented => {}
            // A macro's parameters end with its line.
            "(" if source.word(at.wrapping_sub(2)) == "define" => {
                self.blocks.push(source.end_of_line(at));
            }
            "(" if source.word(after) == "{" => self.blocks.push(source.after(after)),
            "(" if source.word_before(at) == "for" => self.blocks.push(source.end_of_line(after)),
            "{" => self.blocks.push(after),
            _ => {}
        }
        let is_plain = source.is(at, Name) && !matches!(source.word_before(at), "." | "->");
        if is_plain && !self.has(source.word(at)) {
            self.names.insert(source.word(at), self.blocks.last().copied().unwrap_or(usize::MAX));
        }
    }
}
