//! The edits that are tried. To add a kind, write a function and give it a row in `KINDS`.

mod listing;
mod literals;
mod statements;
mod tokens;

pub use listing::Clues;

use super::edit::{Change, Edit, EditKind, LIKELY};
use super::outline::Outline;
use itertools::Itertools;
use listing::Listing;
use std::cmp::Reverse;
use std::collections::HashMap;

type Lister = fn(&mut Listing);

const KINDS: [(EditKind, Lister); 15] = [
    (EditKind::KnownMend, statements::known_mends),
    (EditKind::KnownMend, statements::punctuation),
    (EditKind::Size, literals::sizes),
    (EditKind::Text, literals::texts),
    (EditKind::Leftover, statements::leftovers),
    (EditKind::Operator, |listing| tokens::substitutes(listing, tokens::OPERATORS)),
    (EditKind::Operator, tokens::negations),
    (EditKind::Variable, tokens::variables),
    (EditKind::Variable, tokens::exchanges),
    (EditKind::Number, tokens::numbers),
    (EditKind::Type, |listing| tokens::substitutes(listing, tokens::TYPES)),
    (EditKind::Indentation, statements::indentations),
    (EditKind::Insertion, statements::omissions),
    (EditKind::Insertion, statements::resets),
    (EditKind::Deletion, statements::deletions),
];

/// Every edit of `files`, the likeliest first. If the program does not compile, the list has only the likely
/// edits and the edits on the lines in `clues`.
pub fn list(files: &[Outline], clues: &Clues) -> Vec<Edit> {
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
        clues.compiles || !is_a_guess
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
            EditKind::Size | EditKind::Indentation | EditKind::Deletion => continue,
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
