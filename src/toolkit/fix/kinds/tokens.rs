//! Edits of one operator, type, variable or number.

use super::listing::{Listing, Scope, all_of, is_in_code, usage};
use crate::toolkit::build::tokens::Kind::{self as Token, Name, Number};
use crate::toolkit::fix::outline::Outline;
use itertools::Itertools;
use std::collections::HashMap;

/// Rows of a token, its replacements, and the cost of the first. Each later replacement adds 1.
type Substitutes = &'static [(&'static str, &'static [&'static str], usize)];

#[rustfmt::skip]
pub const OPERATORS: Substitutes = &[
    ("<", &["<=", ">", "!=", ">=", "=="], 2), ("<=", &["<", ">=", "==", ">"], 2),
    (">", &[">=", "<", "!=", "<=", "=="], 2), (">=", &[">", "<=", "==", "<"], 2),
    ("==", &["!=", "=", ">=", "<=", ">", "<"], 2), ("!=", &["==", "<", ">"], 2),
    ("===", &["!=="], 2), ("!==", &["==="], 2), ("<>", &["="], 2),
    ("&&", &["||"], 2), ("||", &["&&"], 2), ("and", &["or"], 2), ("or", &["and"], 2),
    ("+", &["-", "*"], 2), ("-", &["+"], 2), ("*", &["+"], 5), ("/", &["%", "//"], 3),
    ("%", &["/"], 3), ("//", &["%"], 3), ("++", &["--"], 4), ("--", &["++"], 4),
    ("+=", &["-=", "="], 2), ("-=", &["+=", "="], 2), ("=", &["==", "+=", "-="], 3),
    ("true", &["false"], 3), ("false", &["true"], 3), ("True", &["False"], 3), ("False", &["True"], 3),
    ("min", &["max"], 2), ("max", &["min"], 2), ("front", &["back"], 3), ("back", &["front"], 3),
    ("pop", &["popleft"], 3), ("popleft", &["pop"], 3), ("&", &["&&"], 5), ("|", &["||"], 5),
    ("break", &["continue"], 3), ("continue", &["break"], 3),
    ("if", &["while"], 7), ("while", &["if"], 8),
];

#[rustfmt::skip]
pub const TYPES: Substitutes = &[
    ("char", &["int"], 5), ("byte", &["int"], 4), ("short", &["int"], 4), ("bool", &["int"], 7),
    ("int", &["long", "long long"], 9), ("integer", &["longint"], 4), ("i8", &["i32"], 4),
    ("u8", &["u32"], 4), ("i16", &["i32"], 4), ("u16", &["u32"], 4), ("i32", &["i64"], 9),
];

/// At most this many other variables are tried in place of a variable, the nearest first.
const MOST_RIVALS: usize = 10;
/// So many of those are also tried as a further term.
const MOST_TERMS: usize = 4;

pub fn substitutes(listing: &mut Listing, table: Substitutes) {
    let source = listing.source;
    for at in 0..source.tokens.len() {
        let row = table.iter().find(|(old, ..)| *old == source.word(at));
        // Outside `source.sites`, these symbols are nearly always in a declaration or `#include`.
        let is_punctuation = matches!(source.word(at), "<" | ">" | "*" | "/" | "=" | "++" | "&")
            && !is_in_code(source, at);
        let Some((_, others, cost)) = row.filter(|_| !is_punctuation) else { continue };
        // A comparison is no statement, and Java would need one more build to say so.
        let site = source.site_of(&source.span(at..at + 1)).map(|site| &source.sites[site]);
        let assigns = source.word(at) == "=" && site.is_some_and(|site| site.is_statement);
        for (rank, &new) in others.iter().enumerate().filter(|(_, new)| !assigns || **new != "==") {
            listing.replace(cost + rank, at..at + 1, new);
        }
    }
}

pub fn negations(listing: &mut Listing) {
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

/// Whether the token `at` ends an expression, so that a term can follow it.
fn ends_sum(source: &Outline, at: usize) -> bool {
    matches!(source.word(at + 1), ")" | "]" | "," | ";") || source.is(at + 1, Token::Newline)
}

/// The token that ends a test such as `a == C` or `now.a != C`, and what makes the test cover `other`
/// too. `at` is the `a`.
fn test_of_both(source: &Outline, at: usize, other: &str) -> Option<(usize, String)> {
    let (comparison, goal) = (source.word(at + 1), source.word(at + 2));
    let joint = match (comparison, source.syntax.is_indented) {
        ("==", true) => "or",
        ("==", false) => "||",
        ("!=", true) => "and",
        ("!=", false) => "&&",
        _ => return None,
    };
    let owner = match source.word_before(at) {
        dot @ ("." | "->") => format!("{}{dot}", source.word(at.wrapping_sub(2))),
        _ => String::new(),
    };
    let is_whole = source.is(at + 2, Name) && matches!(source.word(at + 3), ")" | ":" | "{");
    (is_whole && other != goal)
        .then(|| (at + 2, format!("{goal} {joint} {owner}{other} {comparison} {goal}")))
}

/// Replaces a variable, a field or a literal 0 with another variable or field, adds or subtracts
/// another variable, or tests another variable too.
pub fn variables(listing: &mut Listing) {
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
            let is_value = !is_zero && !is_field && after.is_empty() && source.word(at + 1) != "=";
            let most = if after == "(" { 2 } else { MOST_RIVALS };
            for (rank, new) in rivals.take(most).enumerate() {
                let is_twin = new.len() + old.len() < 100 && strsim::osa_distance(old, new) == 1;
                let cost = if is_twin { 2 } else { 3 } + rank / 3;
                let cost = cost + if is_zero || after == "(" { 3 } else { 0 };
                // `x - x` and `x < x` are constants, which nobody means to write.
                let repeats = |sign: usize, other: usize| {
                    matches!(source.word(sign), "-" | "<" | "==")
                        && source.word(other) == new
                        && !matches!(source.word(other + 1), "." | "[")
                        && source.word_before(other) != "."
                };
                if is_field
                    || !(repeats(at + 1, at + 2) || repeats(at.wrapping_sub(1), at.wrapping_sub(2)))
                {
                    listing.replace(cost, at..at + 1, new);
                }
                if let Some((end, both)) = test_of_both(source, at, new).filter(|_| !is_zero) {
                    listing.replace(cost + 1, end..end + 1, both);
                }
                if is_value && rank < MOST_TERMS && ends_sum(source, at) {
                    listing.replace(5 + rank / 2, at..at + 1, format!("{old} - {new}"));
                    listing.replace(6 + rank / 2, at..at + 1, format!("{old} + {new}"));
                }
            }
            if is_value {
                listing.replace(6, at..at + 1, "0");
            }
        }
        scope.pass(source, at);
    }
}

/// Swaps two nearby values or signs on one line, as in `seen[b][a]` or `f(a + d, b - d)`.
pub fn exchanges(listing: &mut Listing) {
    let source = listing.source;
    let is_value = |&at: &usize| {
        let is_name = usage(source, at).is_some_and(|(_, after)| after.is_empty());
        source.is(at, Token::String)
            || ((is_name || source.is(at, Number)) && is_in_code(source, at))
    };
    let values = (0..source.tokens.len()).filter(is_value).collect_vec();
    let signs = all_of(source, Token::Symbol)
        .filter(|&at| matches!(source.word(at), "+" | "-" | "+=" | "-="));
    let signs = signs.collect_vec();
    let tails = [&values, &signs]
        .into_iter()
        .flat_map(|list| (1..list.len()).map(|next| (list[next - 1], &list[next..])));
    for (one, later) in tails {
        for (&other, cost) in later.iter().zip([4, 7]) {
            let [first, second] = [one, other].map(|at| source.word(at).to_owned());
            let role = |at| (source.is(at, Token::String), source.word_before(at) == ".");
            let is_alike = role(one) == role(other);
            if is_alike && first != second && source.line_of(one) == source.line_of(other) {
                let changes = [(one, second), (other, first)];
                listing.add_all(cost, changes.map(|(at, new)| (source.span(at..at + 1), new)));
            }
        }
    }
}

/// Makes a number or a variable larger or smaller by one.
pub fn numbers(listing: &mut Listing) {
    let source = listing.source;
    for at in 0..source.tokens.len() {
        let (before, word) = (source.word_before(at), source.word(at));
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
        if ends_value && ends_sum(source, at) && is_in_code(source, at) {
            listing.replace(6, at..at + 1, format!("{word} + 1"));
            listing.replace(6, at..at + 1, format!("{word} - 1"));
        }
    }
}
