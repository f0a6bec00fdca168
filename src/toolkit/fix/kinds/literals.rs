//! Edits of array sizes and of strings.

use super::listing::{Clues, Listing, all_of};
use crate::toolkit::build::tokens::Kind::{self as Token, Number};
use crate::toolkit::fix::edit::LIKELY;
use itertools::Itertools;

/// Enlarges constants that may be array sizes: singly, with those of similar value, or all at once.
pub fn sizes(listing: &mut Listing) {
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
pub fn texts(listing: &mut Listing) {
    let (source, instructions) =
        (listing.source, listing.clues.format.instructions().collect_vec());
    let costs =
        instructions.iter().map(|&other| (other, if source.has_string(other) { 4 } else { 2 }));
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
        // A verb gets the name of its jug at run time, and needs a space before it.
        if instructions.iter().any(|text| text.starts_with(&format!("{inside} "))) {
            replace(misspelt, inside, &format!("{inside} "));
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
