//! Edits of whole statements, and the mends of well-known mistakes.

use super::listing::{Clues, Listing, Scope, all_of, usage};
use crate::toolkit::build::tokens::Kind::{self as Token, Keyword, Name};
use crate::toolkit::build::tokens::Switch;
use crate::toolkit::fix::edit::LIKELY;
use crate::toolkit::fix::outline::Outline;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// The names that show that a statement prints.
const PRINTING: &str = "printf puts putchar cout print println Println Printf write writeln log";
/// The names that show that a statement redirects a stream or waits for the user.
const LOCAL_HABITS: &str = "freopen open setIn setOut system getch _getch Sleep";
const READING: [&str; 4] = ["scanf", "cin", "hasNext", "hasNextInt"];
/// At most this many variables are reset at the start of a block.
const MOST_RESETS: usize = 20;
const WINDOWS_HEADERS: [&str; 5] = ["conio.h", "windows.h", "tchar.h", "pch.h", "stdafx.h"];

pub fn known_mends(listing: &mut Listing) {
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
            ("scanf", "(") => {
                let is_bare = |&name: &usize| {
                    (source.word_before(name), source.is(name, Name)) == (",", true)
                };
                for name in source.outer(at + 2..after_call).filter(is_bare) {
                    listing.replace(LIKELY, name..name + 1, format!("&{}", source.word(name)));
                }
            }
            // A stray `;` is the whole body of the statement.
            ("if" | "for" | "while", "(")
                if source.word(after_call) == ";" && source.word_before(at) != "}" =>
            {
                listing.replace(LIKELY, after_call..after_call + 1, "");
            }
            // Only the first case is read.
            ("if", "(") if (at..after_call).any(|at| READING.contains(&source.word(at))) => {
                listing.replace(LIKELY, at..at + 1, "while");
            }
            ("=", "+") => listing.replace(LIKELY, at..at + 2, "+="),
            // A parameter hides the field that was meant.
            (name, "=")
                if name == source.word(at + 2)
                    && source.word(at + 3) == ";"
                    && source.word_before(at) != "." =>
            {
                let this = if source.syntax.switch == Some(Switch::C) { "this->" } else { "this." };
                listing.replace(LIKELY, at..at + 1, format!("{this}{name}"));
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
        let end = source.line_break();
        let imports = (0..at).any(|at| (source.word(at), source.word(at + 1)) == ("import", "sys"));
        let import = if imports { String::new() } else { format!("import sys{end}") };
        let start = source.tokens[at].span.start;
        let cost = if listing.clues.fails_when_large { 0 } else { 6 };
        listing
            .add_all(cost, [(start..start, format!("{import}sys.setrecursionlimit(10**6){end}"))]);
    }
}

/// Adds what is missing at the end of a line: the brackets of a call or, in a program that does not
/// compile, one symbol.
pub fn punctuation(listing: &mut Listing) {
    let source = listing.source;
    for at in 0..source.tokens.len() {
        let (word, next) = (source.word(at), at + 1);
        let ends_line = source.is(next, Token::Newline)
            || (next < source.tokens.len() && source.line_of(next) > source.line_of(at));
        if !ends_line || matches!(word, "" | ";" | "{" | "," | ":") {
            continue;
        }
        let ends: &[&str] = match (listing.clues.compiles, source.syntax.is_indented) {
            (true, true) if source.word_before(at) == "." => &["()"],
            (true, _) => &[],
            (false, true) => &[":", ")"],
            (false, false) => &[";", ")"],
        };
        for end in ends {
            listing.replace(2, at..next, format!("{word}{end}"));
        }
    }
}

/// Whether the token `at` opens the parameters of a function whose body returns no value.
fn returns_nothing(source: &Outline, at: usize) -> bool {
    let body = source.after(at);
    let returns_value = |at| source.word(at) == "return" && source.word(at + 1) != ";";
    (source.word(at), source.word(body)) == ("(", "{")
        && !(body..source.after(body)).any(returns_value)
}

/// Deletes a statement that opens a file, or that may print debug output or a prompt.
pub fn leftovers(listing: &mut Listing) {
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
pub fn deletions(listing: &mut Listing) {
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

/// Moves a line at the start or the end of an indented block to another depth.
pub fn indentations(listing: &mut Listing) {
    let source = listing.source;
    let is_border = |at| source.is(at, Token::Indent) || source.is(at, Token::Dedent);
    let starts = (0..source.tokens.len()).filter(|&at| !source.word(at).is_empty());
    let lines = starts.filter_map(|at| Some((at, source.indentation(at)?))).collect_vec();
    let depths = lines.iter().map(|(_, blanks)| &source.text[blanks.clone()]);
    let depths = depths.unique().take(8).collect_vec();
    for (at, blanks) in lines.into_iter().filter(|_| source.syntax.is_indented) {
        let end = source.end_of_line(at);
        if (is_border(at.wrapping_sub(1)) || is_border(end + 1)) && source.word_before(end) != ":" {
            for depth in depths.iter().filter(|&&depth| *depth != source.text[blanks.clone()]) {
                let new = format!("{}{}", String::from_utf8_lossy(depth), source.word(at));
                listing.add_all(4, [(blanks.start..source.tokens[at].span.end, new)]);
            }
        }
    }
}

/// Inserts a forgotten `break` in a `switch`, or the forgotten `pop` of a queue.
pub fn omissions(listing: &mut Listing) {
    let source = listing.source;
    let mut has_pop = all_of(source, Name).any(|at| source.word(at).starts_with("pop"));
    let mut has_left_case = false;
    for at in 0..source.tokens.len() {
        match source.word(at) {
            "break" | "continue" | "return" => has_left_case = true,
            "case" | "default" => {
                if !has_left_case && source.word_before(at) == ";" {
                    listing.replace(LIKELY, at - 1..at, "; break;");
                }
                has_left_case = false;
            }
            "front" | "top" if !has_pop && source.word_before(at) == "." => {
                let (queue, next) = (source.word(at.wrapping_sub(2)), source.end_of_line(at));
                if next < source.tokens.len() {
                    listing.insert(LIKELY, next, &format!("{queue}.pop()"));
                }
                has_pop = true;
            }
            _ => {}
        }
    }
}

/// Inserts the reset of a variable, an array or a collection at the start of a block.
pub fn resets(listing: &mut Listing) {
    let (source, mut scope) = (listing.source, Scope::default());
    let is_c = source.syntax.switch == Some(Switch::C);
    let reset = |at| {
        let (name, (is_field, after)) = (source.word(at), usage(source, at)?);
        let is_changed = matches!(source.word(at + 1), "=" | "++" | "+=");
        match after {
            _ if is_field => None,
            "[" if is_c => Some((name, format!("memset({name}, 0, sizeof({name}))"))),
            "." | "[" => Some((name, format!("{name}.clear()"))),
            _ => is_changed.then(|| (name, format!("{name} = 0"))),
        }
    };
    let resets = all_of(source, Name).filter_map(reset).unique().take(MOST_RESETS).collect_vec();
    let uses = all_of(source, Name).into_group_map_by(|&at| source.word(at));
    let simple = source.statements.iter().filter(|statement| statement.is_removable);
    let simple = simple.filter(|statement| statement.condition.is_none());
    let simple: HashSet<_> = simple.map(|statement| statement.tokens.start).collect();
    // The first statement of each block that is not a declaration, and the end of that block.
    let mut block_ends = HashMap::new();
    for at in 0..source.tokens.len() {
        let (is_indent, end) = (source.is(at, Token::Indent), source.after(at));
        if is_indent || source.word(at) == "{" {
            let first = source.outer(at + 1..end).find(|at| is_indent || simple.contains(at));
            block_ends.extend(first.map(|first| (first, end)));
        }
        if let Some(&end) = block_ends.get(&at) {
            for (name, statement) in resets.iter().filter(|(name, _)| scope.has(name)) {
                // A reset may work in other places too, but belongs where the variable is used.
                let next_use = uses[name].get(uses[name].partition_point(|&other| other < at));
                let is_used_here = next_use.is_some_and(|&other| other < end);
                listing.insert(if is_used_here { 5 } else { 6 }, at, statement);
            }
        }
        scope.pass(source, at);
    }
}
