//! The edits that are tried. To add a kind, write a function and give it a row in `KINDS`.

use super::edit::{Change, Edit, EditKind, LIKELY};
use super::outline::Outline;
use crate::edition::AnswerFormat;
use crate::toolkit::build::tokens::Kind::{self as Token, Keyword, Name, Number};
use crate::toolkit::build::tokens::Switch;
use crate::toolkit::problem::Problem;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

type Lister = fn(&mut Listing);

const KINDS: [(EditKind, Lister); 11] = [
    (EditKind::KnownMend, known_mends),
    (EditKind::Size, sizes),
    (EditKind::Text, texts),
    (EditKind::Leftover, leftovers),
    (EditKind::Operator, |listing| substitutes(listing, OPERATORS)),
    (EditKind::Operator, negations),
    (EditKind::Variable, variables),
    (EditKind::Variable, exchanges),
    (EditKind::Number, numbers),
    (EditKind::Type, |listing| substitutes(listing, TYPES)),
    (EditKind::Deletion, deletions),
];

/// Rows of a token, its replacements, and the cost of the first. Each later replacement adds 1.
type Substitutes = &'static [(&'static str, &'static [&'static str], usize)];

#[rustfmt::skip]
const OPERATORS: Substitutes = &[
    ("<", &["<=", ">", ">=", "!="], 2), ("<=", &["<", ">=", ">", "=="], 2),
    (">", &[">=", "<", "<=", "!="], 2), (">=", &[">", "<=", "<", "=="], 2),
    ("==", &["!=", ">=", "<=", ">", "<", "="], 2), ("!=", &["==", "<", ">"], 2),
    ("===", &["!=="], 2), ("!==", &["==="], 2), ("<>", &["="], 2),
    ("&&", &["||"], 2), ("||", &["&&"], 2), ("and", &["or"], 2), ("or", &["and"], 2),
    ("+", &["-", "*"], 2), ("-", &["+"], 2), ("*", &["+"], 5), ("/", &["%", "//"], 3),
    ("%", &["/"], 3), ("//", &["%"], 3), ("++", &["--"], 4), ("--", &["++"], 4),
    ("+=", &["-=", "="], 2), ("-=", &["+=", "="], 2), ("=", &["+=", "-=", "=="], 5),
    ("true", &["false"], 3), ("false", &["true"], 3), ("True", &["False"], 3), ("False", &["True"], 3),
    ("min", &["max"], 2), ("max", &["min"], 2), ("front", &["back"], 3), ("back", &["front"], 3),
    ("pop", &["popleft"], 3), ("break", &["continue"], 3), ("continue", &["break"], 3),
    ("if", &["while"], 7), ("while", &["if"], 8),
];

#[rustfmt::skip]
const TYPES: Substitutes = &[
    ("char", &["int"], 5), ("byte", &["int"], 4), ("short", &["int"], 4), ("bool", &["int"], 7),
    ("int", &["long", "long long"], 9), ("integer", &["longint"], 4), ("i8", &["i32"], 4),
    ("u8", &["u32"], 4), ("i16", &["i32"], 4), ("u16", &["u32"], 4), ("i32", &["i64"], 9),
];

/// The names that show that a statement prints.
const PRINTING: &str = "printf puts putchar cout print println Println Printf write writeln log";
/// The names that show that a statement redirects a stream or waits for the user.
const LOCAL_HABITS: &str = "freopen open setIn setOut system getch _getch Sleep";
const WINDOWS_HEADERS: [&str; 5] = ["conio.h", "windows.h", "tchar.h", "pch.h", "stdafx.h"];
/// At most this many other variables are tried in place of a variable, the nearest first.
const MOST_RIVALS: usize = 10;

/// What the edits depend on, apart from the source.
pub struct Clues {
    pub format: AnswerFormat,
    /// The largest capacity of a jug.
    pub max: u64,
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
        Clues { format, max, fails_when_large: false, prints_junk: false, lines: Vec::new() }
    }
}

/// Every edit of `files`, the likeliest first. If `compiles` is false, the list has only the likely
/// edits and the edits on the lines in `clues`.
pub fn list(files: &[Outline], clues: &Clues, compiles: bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (file, source) in files.iter().enumerate() {
        for (kind, lister) in KINDS {
            lister(&mut Listing { source, file, kind, clues, edits: &mut edits });
        }
    }
    edits.extend(in_like_places(&edits, files));
    edits.retain_mut(|edit| {
        let line = |change: &Change| (change.file, files[change.file].line_at(change.span.start));
        let is_named = edit.changes.iter().any(|change| clues.lines.contains(&line(change)));
        let is_a_guess = edit.cost > LIKELY && !is_named;
        edit.cost += if is_a_guess { 2 } else { 0 };
        compiles || !is_a_guess
    });
    // If several places are plainly wrong, only an edit of all can pass, so wider edits go first.
    let reach = |edit: &Edit| if edit.cost <= LIKELY { edit.changes.len() } else { 0 };
    edits.sort_by_key(|edit| (edit.cost, Reverse(reach(edit))));
    edits.into_iter().unique_by(|edit| edit.changes.clone()).collect()
}

/// Joins edits that make the same change: in each two consecutive places, and in all places.
fn in_like_places(edits: &[Edit], files: &[Outline]) -> Vec<Edit> {
    let mut alike: HashMap<_, Vec<&Edit>> = HashMap::new();
    for edit in edits.iter().filter(|edit| edit.changes.len() == 1 && edit.cost < 5) {
        let Change { file, span, new } = &edit.changes[0];
        let (source, old) = (&files[*file], &files[*file].text[span.clone()]);
        let likeness = match edit.kind {
            EditKind::Size | EditKind::Deletion => continue,
            EditKind::KnownMend | EditKind::Text if edit.cost == 0 => (&[][..], "", 0),
            // Debug prints tend to start alike, and unlike the statements that print the answer.
            EditKind::Leftover => (&old[..old.len().min(7)], "", 0),
            EditKind::Variable => (old, &new[..], source.line_at(span.start)),
            _ => (old, &new[..], 0),
        };
        alike.entry((*file, edit.kind, likeness)).or_default().push(edit);
    }
    let mut joined = Vec::new();
    for group in alike.values().sorted_by_key(|group| group[0].changes[0].place()) {
        for part in group.windows(2).chain([&group[..]]).filter(|part| part.len() > 1) {
            let changes = Vec::from_iter(part.iter().map(|edit| edit.changes[0].clone()));
            let Edit { kind, cost, .. } = *part[0];
            // An author who confuses two instructions has probably done so everywhere.
            let is_likely = (cost <= LIKELY || kind == EditKind::Text) && part.len() == group.len();
            if changes.iter().tuple_windows().all(|(one, next)| one.span.end <= next.span.start) {
                joined.push(Edit { kind, cost: if is_likely { cost } else { cost + 4 }, changes });
            }
        }
    }
    joined
}

/// Collects the edits of one kind in one file.
struct Listing<'a> {
    source: &'a Outline,
    file: usize,
    kind: EditKind,
    clues: &'a Clues,
    edits: &'a mut Vec<Edit>,
}

impl Listing<'_> {
    fn add_all(&mut self, cost: usize, changes: impl IntoIterator<Item = (Range<usize>, String)>) {
        let changes = changes.into_iter().map(|(span, new)| Change { file: self.file, span, new });
        let edit = Edit { kind: self.kind, cost, changes: changes.collect() };
        self.edits.extend(Some(edit).filter(|edit| !edit.changes.is_empty()));
    }

    fn replace(&mut self, cost: usize, tokens: Range<usize>, new: impl Into<String>) {
        self.add_all(cost, [(self.source.span(tokens), new.into())]);
    }

    /// Deletes a statement, or replaces it with `pass` if an indented block would be left empty.
    fn delete(&mut self, cost: usize, tokens: Range<usize>) {
        let is_whole_block = self.source.is(tokens.start.wrapping_sub(1), Token::Indent)
            && [tokens.end, tokens.end + 1].iter().any(|&at| self.source.is(at, Token::Dedent));
        self.replace(cost, tokens, if is_whole_block { "pass" } else { "" });
    }
}

fn all_of(source: &Outline, kind: Token) -> impl Iterator<Item = usize> {
    (0..source.tokens.len()).filter(move |&at| source.is(at, kind))
}

fn known_mends(listing: &mut Listing) {
    let source = listing.source;
    for at in 0..source.tokens.len() {
        let after_call = source.after(at + 1);
        match (source.word(at), source.word(at + 1)) {
            ("void", "main") if source.word_before(at) != "static" => {
                listing.replace(0, at..at + 1, "int");
            }
            ("scanf_s", _) => listing.replace(0, at..at + 1, "scanf"),
            ("#", "include") => {
                let line = at..source.end_of_line(at);
                let text = String::from_utf8_lossy(&source.text[source.span(line.clone())]);
                if WINDOWS_HEADERS.iter().any(|header| text.to_lowercase().contains(header)) {
                    listing.replace(0, line, "");
                }
            }
            // At the end of the input `scanf` returns -1, which counts as true.
            ("scanf", "(") if matches!(source.word(after_call), ")" | "&&") => {
                listing.replace(LIKELY, after_call - 1..after_call, ") != EOF");
            }
            ("fopen", "(") if source.word(at + 3) == "," => {
                let stream = if source.word(at + 4).contains('r') { "stdin" } else { "stdout" };
                listing.replace(LIKELY, at..after_call, stream);
            }
            ("open", "(") if source.syntax.is_indented && source.is(at + 2, Token::String) => {
                let descriptor = if source.word(at + 4).contains('w') { "1" } else { "0" };
                listing.replace(LIKELY, at + 2..at + 3, descriptor);
            }
            // In C++, leaving a non-void function without returning a value is undefined behaviour.
            ("int" | "bool", name) if name != "main" && returns_nothing(source, at + 2) => {
                listing.replace(LIKELY, at..at + 1, "void");
            }
            ("input", "(") if after_call > at + 3 => listing.replace(0, at + 1..after_call, "()"),
            _ => {}
        }
    }
    let first_function = all_of(source, Keyword).find(|&at| {
        matches!(source.word(at), "def" | "class")
            && (at == 0 || source.text[source.tokens[at].span.start - 1] == b'\n')
    });
    if let Some(at) = first_function.filter(|_| source.syntax.is_indented) {
        let end = if source.text.contains(&b'\r') { "\r\n" } else { "\n" };
        let imports = (0..at).any(|at| (source.word(at), source.word(at + 1)) == ("import", "sys"));
        let import = if imports { String::new() } else { format!("import sys{end}") };
        let start = source.tokens[at].span.start;
        let cost = if listing.clues.fails_when_large { 0 } else { 6 };
        listing
            .add_all(cost, [(start..start, format!("{import}sys.setrecursionlimit(10**6){end}"))]);
    }
}

/// Whether the token `at` opens the parameters of a function whose body returns no value.
fn returns_nothing(source: &Outline, at: usize) -> bool {
    let body = source.after(at);
    let returns_value = |at| source.word(at) == "return" && source.word(at + 1) != ";";
    (source.word(at), source.word(body)) == ("(", "{")
        && !(body..source.after(body)).any(returns_value)
}

/// Enlarges constants that may be array sizes: singly, with those of similar value, or all at once.
fn sizes(listing: &mut Listing) {
    let (source, Clues { max, fails_when_large, .. }) = (listing.source, listing.clues);
    let value = |at| Some((source.span(at..at + 1), source.word(at).parse::<u32>().ok()?.into()));
    let numbers = all_of(source, Number).filter_map(value);
    let sizes: Vec<(_, u64)> = numbers.filter(|&(_, size)| size >= 10).take(100).collect();
    let cost = |more| if *fails_when_large { more } else { more + 6 };
    // Sizes with room for a jug's levels, an answer's moves, its text, and all pairs of levels.
    let side = max + 10;
    let ample = [side, 10 * side, 100 * side, side.saturating_mul(side)];
    for (span, size) in &sizes {
        let siblings = sizes.iter().filter(|(_, other)| other.abs_diff(*size) <= size / 10);
        for (step, new) in ample.iter().filter(|&new| new > size).enumerate() {
            let grown =
                siblings.clone().map(|(span, old)| (span.clone(), new.max(old).to_string()));
            listing.add_all(cost(step.min(LIKELY)), grown);
            listing.add_all(cost(2 + step), [(span.clone(), new.to_string())]);
        }
    }
    for factor in [2, 10, 100] {
        let larger = |size: u64| (size * factor).max(side).to_string();
        let grown = sizes.iter().map(|(span, size)| (span.clone(), larger(*size)));
        listing.add_all(cost(LIKELY), grown);
    }
}

/// Fixes a misspelt instruction in a string literal, or replaces it with another instruction.
fn texts(listing: &mut Listing) {
    let (source, instructions) =
        (listing.source, listing.clues.format.instructions().collect_vec());
    let is_in_source = |text: &str| memchr::memmem::find(&source.text, text.as_bytes()).is_some();
    let costs = instructions.iter().map(|&other| (other, if is_in_source(other) { 4 } else { 2 }));
    let costs = costs.collect_vec();
    let misspelt = if listing.clues.prints_junk { 0 } else { 2 };
    for at in all_of(source, Token::String) {
        let literal = source.word(at);
        let Some(open) = literal.find(['"', '\'', '`', '}']) else { continue };
        let Some(inside) = literal.get(open + 1..literal.len() - 1) else { continue };
        let mut replace = |cost, part: &str, new: &str| {
            let start = part.as_ptr().addr() - source.text.as_ptr().addr();
            listing.add_all(cost, [(start..start + part.len(), new.to_owned())]);
        };
        for line in inside.split("\\n").filter(|line| line.len() < 200).take(20) {
            if instructions.contains(&line) {
                for &(other, cost) in costs.iter().filter(|(other, _)| *other != line) {
                    replace(cost, line, other);
                }
                continue;
            }
            for (wrong, right) in misspellings(line, &instructions) {
                replace(misspelt, wrong, right);
            }
            for word in line.split(|letter: char| !letter.is_alphanumeric()) {
                let jugs = [("A", "B"), ("B", "A"), ("1", "2"), ("2", "1")];
                jugs.iter()
                    .filter(|(jug, _)| *jug == word)
                    .for_each(|(_, new)| replace(3, word, new));
            }
        }
        match inside.strip_suffix("\\n") {
            Some(line) => replace(5, inside, line),
            None => replace(4, inside, &format!("{inside}\\n")),
        }
    }
}

/// The misspelt instructions or instruction words in `line`, each with its right spelling.
fn misspellings<'a>(line: &'a str, instructions: &[&'static str]) -> Vec<(&'a str, &'static str)> {
    let words = |text: &'a str| {
        text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2)
    };
    let letters =
        |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let nearest = |text: &str, right: &[&'static str], most: usize| {
        let distance = |right: &&str| strsim::osa_distance(&letters(text), &letters(right));
        right.iter().copied().min_by_key(distance).filter(|right| distance(right) <= most)
    };
    let known = instructions.iter().flat_map(|text| text.split([' ', '(']).next()).collect_vec();
    // A format string or a bare verb may get the name of a jug at run time.
    let is_a_start = line.contains(['%', '{'])
        || known.iter().any(|word| letters(word) == letters(line) && !instructions.contains(word));
    match nearest(line, instructions, 1).filter(|_| !is_a_start && line.len() > 2) {
        Some(right) => vec![(line, right)],
        None => {
            let unknown = words(line).filter(|word| !known.contains(word));
            unknown
                .filter_map(|word| Some((word, nearest(word, &known, word.len().min(5) / 2)?)))
                .collect()
        }
    }
}

/// Deletes a statement that opens a file, or that may print debug output or a prompt.
fn leftovers(listing: &mut Listing) {
    let (source, Clues { format, prints_junk, .. }) = (listing.source, listing.clues);
    for statement in source.statements.iter().filter(|statement| statement.is_removable) {
        let words = || statement.tokens.clone().map(|at| source.word(at));
        let has = |names: &str| words().any(|word| names.split(' ').contains(&word));
        let is_answer = |word: &str| format.instructions().any(|text| word.contains(text));
        let is_simple = !source.is(statement.tokens.start, Keyword);
        let may_be_junk = || *prints_junk && has(PRINTING) && !words().any(is_answer);
        if is_simple && (has(LOCAL_HABITS) || may_be_junk()) {
            listing.delete(LIKELY, statement.tokens.clone());
        }
    }
}

/// Deletes a statement or, where that would break the syntax, makes its condition false.
fn deletions(listing: &mut Listing) {
    let never = match listing.source.syntax.switch {
        Some(Switch::C) => "0",
        Some(Switch::Python) => "False",
        Some(Switch::Java) | None => "false",
    };
    for statement in &listing.source.statements {
        if statement.is_removable {
            listing.delete(3, statement.tokens.clone());
        } else if let Some(condition) = &statement.condition {
            listing.replace(3, condition.clone(), never);
        }
    }
}

fn substitutes(listing: &mut Listing, table: Substitutes) {
    let source = listing.source;
    for at in 0..source.tokens.len() {
        let row = table.iter().find(|(old, ..)| *old == source.word(at));
        // Outside `source.sites`, these symbols are nearly always in a declaration or `#include`.
        let is_punctuation = matches!(source.word(at), "<" | ">" | "*" | "/" | "=" | "++")
            && !source.sites.is_empty()
            && source.site_of(&source.span(at..at + 1)).is_none();
        let Some((_, others, cost)) = row.filter(|_| !is_punctuation) else { continue };
        for (rank, &new) in others.iter().enumerate() {
            listing.replace(cost + rank, at..at + 1, new);
        }
    }
}

fn negations(listing: &mut Listing) {
    let source = listing.source;
    for at in 0..source.tokens.len().saturating_sub(1) {
        let (span, word) = (source.span(at..at + 1), source.word(at));
        let starts_test = matches!(source.word_before(at), "if" | "elif" | "while" | "&&" | "||")
            || matches!(source.word(at.wrapping_sub(2)), "if" | "while");
        match word {
            "!" | "not" => {
                listing.add_all(3, [(span.start..source.tokens[at + 1].span.start, String::new())]);
            }
            "in" if source.word_before(at) != "not" => listing.replace(4, at..at + 1, "not in"),
            _ if starts_test && source.is(at, Name) => {
                let not = if source.syntax.is_indented { "not " } else { "!" };
                listing.replace(5, at..at + 1, format!("{not}{word}"));
            }
            _ => {}
        }
    }
}

/// How the name at `at` is used: whether it is a field, and the `(`, `[`, `.` or `->` after it.
/// Only a name that is used alike can replace it. `None` for a declaration or a non-variable.
fn usage(source: &Outline, at: usize) -> Option<(bool, &str)> {
    let before = source.word_before(at);
    let is_type =
        |at: usize| source.is(at, Name) || TYPES.iter().any(|row| row.0 == source.word(at));
    let is_declared = at > 0 && is_type(at - 1) && source.line_of(at - 1) == source.line_of(at);
    let after = Some(source.word(at + 1)).filter(|word| ["(", "[", ".", "->", "::"].contains(word));
    let is_variable = source.is(at, Name) && !source.is(at + 1, Name) && after != Some("::");
    (is_variable && !is_declared).then(|| (matches!(before, "." | "->"), after.unwrap_or("")))
}

/// Whether the token `at` is worth editing. If the source has sites, all else is declarations.
fn is_in_code(source: &Outline, at: usize) -> bool {
    source.sites.is_empty() || source.site_of(&source.span(at..at + 1)).is_some()
}

/// Replaces a variable, a field or a literal 0 with another variable or field.
fn variables(listing: &mut Listing) {
    let source = listing.source;
    let mut uses: HashMap<_, Vec<usize>> = HashMap::new();
    for at in all_of(source, Name).filter(|&at| is_in_code(source, at)) {
        uses.entry(usage(source, at)).or_default().push(at);
    }
    let mut scope = Scope::default();
    for at in 0..source.tokens.len() {
        let (old, is_zero) = (source.word(at), source.word(at) == "0");
        let usage = if is_zero { Some((false, "")) } else { usage(source, at) };
        if let Some((is_field, after)) = usage.filter(|_| is_in_code(source, at)) {
            let alike = uses.get(&usage).map_or(&[][..], Vec::as_slice);
            let (earlier, later) = alike.split_at(alike.partition_point(|&other| other < at));
            let near = earlier.iter().rev().interleave(later).take(200).map(|&at| source.word(at));
            // A library function is never declared here, and is seldom confused with another.
            let rivals = near.filter(|&new| new != old && (is_field || scope.has(new))).unique();
            let most = if after == "(" { 2 } else { MOST_RIVALS };
            for (rank, new) in rivals.take(most).enumerate() {
                let is_twin = new.len() == old.len() && strsim::hamming(old, new) == Ok(1);
                let cost = if is_twin { 2 } else { 3 } + rank / 3;
                listing.replace(
                    cost + if is_zero || after == "(" { 3 } else { 0 },
                    at..at + 1,
                    new,
                );
            }
            if !is_zero && !is_field && after.is_empty() && source.word(at + 1) != "=" {
                listing.replace(6, at..at + 1, "0");
            }
        }
        scope.pass(source, at);
    }
}

/// The names that have been seen, each with the token at which it goes out of scope.
#[derive(Default)]
struct Scope<'a> {
    names: HashMap<&'a str, usize>,
    /// Where each open block ends.
    blocks: Vec<usize>,
    at: usize,
}

impl<'a> Scope<'a> {
    fn has(&self, name: &str) -> bool {
        self.names.get(name).is_some_and(|&end| end > self.at)
    }

    fn pass(&mut self, source: &'a Outline, at: usize) {
        self.at = at;
        while self.blocks.pop_if(|end| *end <= at).is_some() {}
        let after = source.after(at);
        match source.word(at) {
            // Python's blocks are not scopes, and a name that is out of scope does no harm there.
            _ if source.syntax.is_indented => {}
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

/// Swaps two nearby values on one line, as in `b - a`, `f(b, a)` or `seen[b][a]`.
fn exchanges(listing: &mut Listing) {
    let source = listing.source;
    let is_value = |&at: &usize| {
        let is_name = usage(source, at).is_some_and(|(_, after)| after.is_empty());
        (is_name || source.is(at, Number) || source.is(at, Token::String)) && is_in_code(source, at)
    };
    let values = (0..source.tokens.len()).filter(is_value).collect_vec();
    for (index, &one) in values.iter().enumerate() {
        for (&other, cost) in values[index + 1..].iter().zip([4, 7]) {
            let [first, second] = [one, other].map(|at| source.word(at).to_owned());
            let is_alike = source.is(one, Token::String) == source.is(other, Token::String);
            if is_alike && first != second && source.line_of(one) == source.line_of(other) {
                let changes = [(one, second), (other, first)];
                listing.add_all(cost, changes.map(|(at, new)| (source.span(at..at + 1), new)));
            }
        }
    }
}

/// Makes a number or a variable larger or smaller by one.
fn numbers(listing: &mut Listing) {
    let source = listing.source;
    for at in 0..source.tokens.len() {
        let (before, word, after) = (source.word_before(at), source.word(at), source.word(at + 1));
        if let Ok(number) = word.parse::<i32>().map(i64::from) {
            if number == 1 && matches!(before, "+" | "-") && at >= 2 {
                let term = source.tokens[at - 2].span.end..source.tokens[at].span.end;
                listing.add_all(2, [(term, String::new())]);
            }
            listing.replace(3, at..at + 1, (number + 1).to_string());
            listing.replace(3, at..at + 1, (number - 1).to_string());
            continue;
        }
        let ends_value =
            word == ")" || usage(source, at).is_some_and(|(_, after)| after.is_empty());
        let ends_sum = matches!(after, ")" | "]" | "," | ";") || source.is(at + 1, Token::Newline);
        if ends_value && ends_sum && is_in_code(source, at) {
            listing.replace(6, at..at + 1, format!("{word} + 1"));
            listing.replace(6, at..at + 1, format!("{word} - 1"));
        }
    }
}
